import type { Diagnostic } from '../core/base/finding.ts';
import { count, number, quote } from '../core/base/words.ts';
import { formatKey, quoteKey } from '../core/keys/escaped.ts';
import { sharedBytes, type Key } from '../core/keys/key.ts';
import { prefixEnd } from '../core/keys/key.ts';
import type { RowRange } from '../core/ranges/range.ts';
import { cutKey, whyMisfit } from './cut.ts';
import type { Layout } from './layout.ts';
import { wrongSalt } from './write-key.ts';

/* How well a plan's keys fit a layout. */

/** Some of a plan's keys, all of one kind. */
export interface KeyGroup {
  /** What one is called. */
  readonly noun: string;
  readonly keys: readonly Key[];
  /** How many there are, where `keys` are only some. */
  readonly total?: number;
  /** Bounds and samples may stop inside a part, and only a bound says nothing of where a key ends. */
  readonly stops: 'never' | 'sometimes' | 'usually';
}

/** Of each group, only so many are tried. */
export const MOST_TRIED = 2000;

/** At most `size` items, at even steps. */
export function evenSample<Item>(items: readonly Item[], size: number): readonly Item[] {
  const step = items.length / size;
  return step <= 1 ? items : Array.from({ length: size }, (_, at) => items[Math.floor(at * step)]!);
}

export function keyGroup(noun: string, keys: readonly Key[], stops: KeyGroup['stops']): KeyGroup {
  return {
    noun,
    keys: evenSample(keys, MOST_TRIED).filter((key) => key !== ''),
    total: keys.length > MOST_TRIED ? keys.length : undefined,
    stops,
  };
}

const MOST_RANGES_TRIED = 250;

/** An end such as `acme$` or `acme#~` only says that a prefix ends there, and is no key. */
export function boundGroup(ranges: readonly RowRange[]): KeyGroup {
  const isOfPrefix = ({ start, end }: RowRange): boolean =>
    /(?:~|\xff)$/.test(end) ||
    (sharedBytes(start, end) === end.length - 1 &&
      end === prefixEnd(start.slice(0, end.length) as Key) &&
      /[^\da-z]$/i.test(start.slice(0, end.length))) ||
    /[$;}`]$/.test(end);
  const keys = evenSample(ranges, MOST_RANGES_TRIED).flatMap((range) => [
    range.start,
    ...(isOfPrefix(range) ? [] : [range.end]),
  ]);
  return {
    noun: 'bound',
    keys: [...new Set(keys)].filter((key) => key !== ''),
    total: ranges.length > MOST_RANGES_TRIED ? 2 * ranges.length : undefined,
    stops: 'usually',
  };
}

export interface LayoutFit {
  readonly tried: number;
  readonly misfits: readonly Key[];
  /** Those that fit, with another salt than the layout gives them. */
  readonly missalted: readonly Key[];
  /** Such as "fits all 61 samples". Empty without keys. */
  readonly inWords: string;
}

export function fitOf(layout: Layout, groups: readonly KeyGroup[]): LayoutFit {
  const filled = groups.filter(({ keys }) => keys.length > 0);
  const [misfits, missalted]: [Key[], Key[]] = [[], []];
  for (const { keys, stops } of filled) {
    for (const key of keys) {
      const { fit, pieces } = cutKey(layout, key);
      if (fit === 'none' || (fit === 'start' && stops === 'never')) misfits.push(key);
      // A bound stands in every bucket, whatever its values.
      else if (stops !== 'usually' && wrongSalt(layout, pieces)) missalted.push(key);
    }
  }
  const tried = filled.reduce((sum, { keys }) => sum + keys.length, 0);
  const keys =
    count(tried, filled.length === 1 ? filled[0]!.noun : 'key') + (filled.some(({ total }) => total) ? ' tried' : '');
  const all = tried === 1 ? 'the' : 'all';
  const inWords = misfits.length === 0 ? `fits ${all} ${keys}` : `fits ${number(tried - misfits.length)} of ${keys}`;
  return { tried, misfits, missalted, inWords: tried === 0 ? '' : inWords };
}

export function fitFindings(layout: Layout, { tried, misfits, missalted }: LayoutFit): Diagnostic[] {
  const share = (some: readonly Key[], one: string, many: string): string =>
    `${number(some.length)} of ${count(tried, 'key')} ${some.length === 1 ? one : many}`;
  const ofMisfit = (key: Key): Diagnostic => ({
    code: 'layout-misfit',
    title: `${share(misfits, 'does', 'do')} not fit the layout`,
    detail: `The first is ${quoteKey(key)}: ${whyMisfit(layout, key, cutKey(layout, key))}. Such keys are shown as bytes.`,
    proof: formatKey(key),
  });
  const ofSalt = (key: Key): Diagnostic => ({
    code: 'layout-misfit',
    title: `${share(missalted, 'has', 'have')} another ${quote(wrongSalt(layout, cutKey(layout, key).pieces)!.name)} than the layout gives`,
    detail: `The first is ${quoteKey(key)}. A query by parts looks in another bucket, and misses it. Check the hash and the number of buckets.`,
    proof: formatKey(key),
  });
  return [...misfits.slice(0, 1).map(ofMisfit), ...missalted.slice(0, 1).map(ofSalt)];
}
