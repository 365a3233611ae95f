import { number } from '../../core/base/words.ts';
import { formatBareKey, readableKey } from '../../core/keys/escaped.ts';
import { joinKeys, keyOfBytes, prefixEnd, sliceKey, type Key } from '../../core/keys/key.ts';
import { readableRange } from '../../core/ranges/notation.ts';
import { isSingleKey, type RowRange } from '../../core/ranges/range.ts';
import type { Wording } from '../../core/ranges/wording.ts';
import { cutKey } from '../cut.ts';
import { formatBytes, formatPartValue, type NumberEncoding } from '../encodings/encoding.ts';
import type { Layout, Part } from '../layout.ts';
import { boundsOfTexts, unionOf, valuesOf, type Condition, type Conditions } from '../query/conditions.ts';
import { boxesOf } from './boxes.ts';
import { endsOf, type ToldLine } from './lines.ts';

/* Keys and ranges in a person's own words, such as "tenant acme, device 100 to 198". */

export interface SpokenPart {
  /** Its index in the layout. */
  readonly part: number;
  readonly name: string;
  readonly value: string;
}

const MOST_ITEMS = 6;

const orEmpty = (text: string): string => text || "''";

function speakCondition({ encoding }: Part, condition: Condition): string {
  const said = (value: Key | bigint): string => orEmpty(formatPartValue(encoding, value));
  const items =
    'texts' in condition
      ? condition.texts.map((texts) => {
          const { start, startOpen, end, endClosed } = boundsOfTexts(texts);
          if (valuesOf({ texts: [texts] })) return said(start);
          if (!startOpen && !endClosed && start !== '' && end === prefixEnd(start)) return `${said(start)}…`;
          const [lower, upper] = [
            `${startOpen ? 'after ' : ''}${said(start)}`,
            end !== null && `${endClosed ? '' : 'before '}${said(end)}`,
          ];
          if (!upper) return startOpen ? lower : `from ${lower} onwards`;
          if (start === '' && !startOpen) return endClosed ? `up to ${upper}` : upper;
          return `${lower} to ${upper}`;
        })
      : (unionOf([condition], encoding.sorts) as typeof condition).intervals.map((interval) => {
          if (interval[0] === interval[1]) return said(interval[0]);
          const [low, high] = endsOf(encoding as NumberEncoding, interval);
          if (low === undefined)
            return interval[1] === -1n && !(encoding as NumberEncoding).clock
              ? 'below 0'
              : `up to ${high ?? said(interval[1])}`;
          if (high === undefined) return `from ${low}`;
          return low === high ? low : `${low} to ${high}`;
        });
  const shown =
    items.length > MOST_ITEMS
      ? [...items.slice(0, MOST_ITEMS - 2), `${number(items.length - MOST_ITEMS + 2)} more`]
      : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} or ${shown.at(-1)}`;
}

function spokenConditions({ parts }: Layout, conditions: Conditions): SpokenPart[] {
  return conditions.flatMap((condition, part) =>
    condition ? { part, name: parts[part]!.name, value: speakCondition(parts[part]!, condition) } : [],
  );
}

/** Undefined for a key that does not fit. Only a bound or a sample may stop early, and a part that it stops in ends in "…". */
export function spokenKey(layout: Layout, key: Key, mayStop: boolean): SpokenPart[] | undefined {
  const { fit, pieces, end } = cutKey(layout, key);
  if (fit === 'none' || (fit === 'start' && !mayStop)) return undefined;
  const { parts } = layout;
  const whole = pieces.map((piece, part) => ({
    part,
    name: parts[part]!.name,
    value: orEmpty(formatBytes(parts[part]!.encoding, piece)!),
  }));
  const next = parts[pieces.length];
  if (!next || end >= key.length || end < layout.lead.length) return whole.length > 0 ? whole : undefined;
  const { width, kind, isReadable } = next.encoding;
  // Among the keys that fit, a number that is cut short stands just where the same with zeros does.
  const padded =
    width !== undefined && kind !== 'text' && !isReadable
      ? formatBytes(next.encoding, key.slice(end).padEnd(width, '\0') as Key)
      : undefined;
  if (padded !== undefined && 2 * (key.length - end) > width!)
    return [...whole, { part: pieces.length, name: next.name, value: padded }];
  const rest = (isReadable ? readableKey : formatBareKey)(sliceKey(key, end));
  return [...whole, { part: pieces.length, name: next.name, value: `${rest}…` }];
}

/** The prefix that a bound such as `acme$` lies right after, if that prefix is whole parts and the bound itself is not. */
export function prefixBefore(layout: Layout, bound: Key): Key | undefined {
  const last = bound.charCodeAt(bound.length - 1);
  const isWholeParts = (key: Key): boolean => {
    const { fit, end, pieces } = cutKey(layout, key);
    return fit !== 'none' && end === key.length && pieces.length > 0;
  };
  const before = last > 0 ? joinKeys(sliceKey(bound, 0, -1), keyOfBytes([last - 1])) : undefined;
  return before !== undefined && !isWholeParts(bound) && isWholeParts(before) ? before : undefined;
}

export function sentenceOf(parts: readonly SpokenPart[]): string {
  return parts.map(({ name, value }) => `${name} ${value}`).join(', ');
}

/** Undefined when a bound does not fit. */
export function spokenRange(layout: Layout, range: RowRange): SpokenPart[] | undefined {
  if (isSingleKey(range)) return spokenKey(layout, range.start, false);
  const [box, other] = boxesOf(layout, range) ?? [];
  return box && box.length > 0 && !other ? spokenConditions(layout, box) : spokenBounds(layout, range);
}

/** What both bounds share, and then where the range starts and ends, as the keys sort. */
function spokenBounds(layout: Layout, { start, startOpen, end, endClosed }: RowRange): SpokenPart[] | undefined {
  const [afterStart, afterEnd] = [start, end].map((bound) => prefixBefore(layout, bound));
  const [from, to] = [afterStart ?? start, afterEnd ?? end].map((bound) =>
    bound === '' ? [] : spokenKey(layout, bound, true),
  );
  if (!from || !to || from.length + to.length === 0) return undefined;
  let shared = 0;
  while (shared < Math.min(from.length, to.length) && from[shared]!.value === to[shared]!.value) shared++;
  const isEndOfShared = shared === to.length && afterEnd !== undefined;
  const isStartOfShared = shared === from.length && afterStart === undefined && !startOpen;
  if (shared > 0 && ((shared === from.length && !isStartOfShared) || (shared === to.length && !isEndOfShared)))
    shared--;
  // A bound with later parts lies inside its first value, some of which is then read.
  const side = (own: readonly SpokenPart[], lead: string, within: readonly [string, string]): string[] => {
    const [first, ...later] = own.slice(shared);
    if (!first) return [];
    return [
      later.length > 0 ? `${within[0]} ${first.value} (${within[1]} ${sentenceOf(later)})` : `${lead} ${first.value}`,
    ];
  };
  const upper =
    endClosed || afterEnd !== undefined
      ? side(to, 'up to', ['up to', 'ending with'])
      : side(to, 'before', ['up to', 'ending before']);
  const lower =
    startOpen || afterStart !== undefined
      ? side(from, 'after', ['from', 'starting after'])
      : side(from, 'from', ['from', 'starting at']);
  const isOpenEnded = upper.length === 0 && lower[0]?.startsWith('from');
  const value = [...lower, ...(isOpenEnded ? ['onwards'] : upper)].join(
    lower.length > 0 && upper[0]?.startsWith('before') ? ' to ' : ' ',
  );
  return [
    ...from.slice(0, shared),
    ...(value === '' ? [] : [{ part: shared, name: layout.parts[shared]!.name, value }]),
  ];
}

export function spokenLine(layout: Layout, { conditions, range }: ToldLine): SpokenPart[] | undefined {
  return conditions ? spokenConditions(layout, conditions) : spokenRange(layout, range);
}

/** What does not fit stays in bytes. */
export function wordingOf(layout: Layout): Wording {
  const key = (own: Key, mayStop: boolean): string | undefined => {
    const parts = spokenKey(layout, own, mayStop);
    return parts && sentenceOf(parts);
  };
  return {
    key: (own) => key(own, false) ?? readableKey(own),
    bound(own) {
      const before = prefixBefore(layout, own);
      return before === undefined ? (key(own, true) ?? readableKey(own)) : `the end of ${key(before, true)}`;
    },
    range(range) {
      const parts = spokenRange(layout, range);
      return parts ? sentenceOf(parts) : readableRange(range);
    },
  };
}
