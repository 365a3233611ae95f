import { parseTimestamp } from '../../core/base/calendar.ts';
import { messageOf, syntaxError } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { intersect, rangeHolding } from '../../core/ranges/intersect.ts';
import { between, prefixRange, singleKey, type RowRange } from '../../core/ranges/range.ts';
import { passing } from '../../core/sql/comparisons.ts';
import { TIME_FORMATS, timeFormatNamed } from '../../layout/digit-times.ts';
import { codecOf } from '../../layout/layout.ts';
import type { Part } from '../parts/parts.ts';
import { isNumberCodec, type Codec, type NumberCodec, type PartValue } from '../parts/values.ts';
import { clausesOf, type QueryClause } from './clauses.ts';

/* What a query asks of each part, in the part's values and not in its bytes. */

/** Both ends are included. */
export type Interval = readonly [low: bigint, high: bigint];

/** `codec` is that of the present layout, which the values are of. */
export type Condition =
  | { readonly codec: Codec; readonly texts: readonly RowRange[] }
  | { readonly codec: NumberCodec; readonly intervals: readonly Interval[] };

/** By the part's name. */
export type Conditions = ReadonlyMap<string, Condition>;

export function conditionsOf(text: string, parts: readonly Part[]): Conditions {
  const conditions = new Map<string, Condition>();
  const names = parts.map(({ name }) => name);
  for (const clause of clausesOf(text, names)) {
    const part = parts[clause.part]!;
    const { codec, name } = part;
    const earlier = conditions.get(name);
    if (isNumberCodec(codec)) {
      const own = intervalsOf(clause, part, codec);
      conditions.set(name, {
        codec,
        intervals: earlier && 'intervals' in earlier ? common(earlier.intervals, own) : own,
      });
    } else {
      const own = coalesce(textsOf(clause, part));
      conditions.set(name, { codec, texts: earlier && 'texts' in earlier ? intersect(earlier.texts, own) : own });
    }
  }
  return conditions;
}

export function meets(condition: Condition, value: PartValue): boolean {
  if ('texts' in condition) return rangeHolding(condition.texts, value as Key) >= 0;
  return condition.intervals.some(([low, high]) => low <= (value as bigint) && (value as bigint) <= high);
}

function common(left: readonly Interval[], right: readonly Interval[]): Interval[] {
  return left.flatMap((one) => right.flatMap((other) => clamp(one, other)));
}

export function clamp([low, high]: Interval, [least, most]: Interval): Interval[] {
  const both = [low > least ? low : least, high < most ? high : most] as const;
  return both[0] <= both[1] ? [both] : [];
}

function textsOf({ operator, values }: QueryClause, { name, codec, stored }: Part): RowRange[] {
  if (codec.holds === 'other' && operator !== '=')
    throw syntaxError(
      `The bytes of ${quote(name)} do not sort like its values`,
      undefined,
      `As a ${stored.type}, it takes only = and IN.`,
    );
  const keys = values.map((value) => {
    try {
      return stored.kind === 'hash' || codec.holds === 'other' ? codecOf(stored).write(value) : parseEscaped(value);
    } catch (error) {
      throw syntaxError(`${quote(value)} is no value of ${quote(name)}`, undefined, messageOf(error));
    }
  });
  const first = keys[0]!;
  switch (operator) {
    case '=':
      return keys.map(singleKey);
    case 'starts with':
      return [prefixRange(first)];
    case 'between':
      if (first > keys[1]!) throw backwards(values, ', as text');
      return [between(first, false, keys[1]!, true)];
    default:
      return passing(operator, first);
  }
}

function backwards([first, second]: readonly string[], how = ''): Error {
  return syntaxError(
    `${quote(first!)} comes after ${quote(second!)}${how}`,
    undefined,
    'BETWEEN takes the lower value first.',
  );
}

function intervalsOf({ operator, values }: QueryClause, part: Part, codec: NumberCodec): Interval[] {
  const named = values.map((value) => (codec.holds === 'time' ? timeNamed(value, part) : numberNamed(value, part)));
  const [low, high] = named[0]!;
  const [least, most] = codec.limits;
  if (operator === 'starts with' && codec.holds === 'number')
    throw syntaxError(
      `${quote(part.name)} is a number, which takes no STARTS WITH`,
      undefined,
      'Say that it holds text.',
    );
  if (operator === 'between' && low > named[1]![1]) throw backwards(values);
  const asked: Record<QueryClause['operator'], Interval[]> = {
    '=': named,
    'starts with': named,
    between: [[low, named.at(-1)![1]]],
    '<': [[least, low - 1n]],
    '<=': [[least, high]],
    '>': [[high + 1n, most]],
    '>=': [[low, most]],
  };
  // A date stands for its whole day, so a query that starts at noon wants it.
  const startOfUnit = (value: bigint): bigint => codec.read(codec.write(value))!;
  return asked[operator].flatMap((each) => clamp(each, codec.limits)).map(([from, to]) => [startOfUnit(from), to]);
}

function numberNamed(text: string, { name }: Part): Interval {
  if (!/^[+-]?\d+$/.test(text))
    throw syntaxError(
      `${quote(name)} holds whole numbers, and ${quote(text)} is none`,
      undefined,
      'If it is text, say so under Holds.',
    );
  return [BigInt(text), BigInt(text)];
}

/** A time stands for all of its last unit: `2026-03-04` for that day. */
function timeNamed(text: string, { name, stored }: Part): Interval {
  const iso = text.replace(' ', 'T').replace(/Z$/, '');
  const own = timeFormatNamed(stored.holds);
  for (const format of own ? [own, ...TIME_FORMATS] : TIME_FORMATS) {
    const start = format.read(text) ?? format.read(iso);
    if (start !== undefined) return [start, format.after(start) - 1n];
  }
  const nanos = parseTimestamp(text);
  if (nanos === null)
    throw syntaxError(
      `${quote(name)} holds times, and ${quote(text)} is none`,
      undefined,
      'Write it as in the key, or like “2026-03-04T05:06”.',
    );
  return [nanos / 1000n, nanos / 1000n + (text.includes('.') ? 0n : 999_999n)];
}
