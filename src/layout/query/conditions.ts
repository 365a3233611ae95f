import { caught, syntaxError } from '../../core/base/finding.ts';
import { compare, firstWhere } from '../../core/base/search.ts';
import { quote } from '../../core/base/words.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import { prefixEnd, sliceKey, successor, type Key } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { intersect, rangeHolding } from '../../core/ranges/intersect.ts';
import { between, isSingleKey, singleKey, type RowRange } from '../../core/ranges/range.ts';
import { clamp, type Interval, type NumberEncoding, type PartValue } from '../encodings/encoding.ts';
import { spanOfTyped } from '../encodings/times.ts';
import type { Layout, Part } from '../layout.ts';
import { exampleValue } from '../write-key.ts';
import type { QueryClause, TypedValue } from './clauses.ts';

/* What a query asks of each part, in the part's values and not in its bytes. */

/** Both lists are ordered, and their items do not overlap. */
export type Condition = { readonly texts: readonly RowRange[] } | { readonly intervals: readonly Interval[] };

/** By the index of the part. Undefined where any value will do. */
export type Conditions = readonly (Condition | undefined)[];

/* In a range, the empty key means "unbounded". So that a text may be empty, each stands there behind one more byte. */
const MARK = 'v' as Key;
const PAST_ALL = prefixEnd(MARK);

export interface TextRange {
  readonly start: Key;
  readonly startOpen: boolean;
  /** Null for none. */
  readonly end: Key | null;
  readonly endClosed: boolean;
}

export function textRange({
  start = '' as Key,
  startOpen = false,
  end = null,
  endClosed = false,
}: Partial<TextRange>): RowRange {
  return between((MARK + start) as Key, startOpen, end === null ? PAST_ALL : ((MARK + end) as Key), endClosed);
}

export function boundsOfTexts({ start, startOpen, end, endClosed }: RowRange): TextRange {
  return { start: sliceKey(start, 1), startOpen, end: end === PAST_ALL ? null : sliceKey(end, 1), endClosed };
}

function textsStartingWith(start: Key): RowRange {
  return textRange({ start, end: prefixEnd(start) || null });
}

export function oneValue(value: PartValue): Condition {
  return typeof value === 'bigint' ? { intervals: [[value, value]] } : { texts: [singleKey((MARK + value) as Key)] };
}

export function meets(condition: Condition, value: PartValue): boolean {
  if ('texts' in condition) return rangeHolding(condition.texts, (MARK + value) as Key) >= 0;
  const { intervals } = condition;
  const interval = intervals[firstWhere(0, intervals.length, (at) => intervals[at]![1] >= (value as bigint))];
  return interval !== undefined && interval[0] <= (value as bigint);
}

/** Those that only touch stay apart unless `joinsNeighbours`, since a list of values gives other ranges than an interval. */
export function unionOf(conditions: readonly Condition[], joinsNeighbours: boolean): Condition {
  if ('texts' in conditions[0]!)
    return { texts: coalesce(conditions.flatMap((each) => ('texts' in each ? each.texts : []))) };
  const intervals: Interval[] = [];
  const all = conditions.flatMap((each) => ('intervals' in each ? each.intervals : []));
  for (const [low, high] of all.sort((a, b) => compare(a[0], b[0]))) {
    const last = intervals.at(-1);
    if (!last || low > last[1] + (joinsNeighbours ? 1n : 0n)) intervals.push([low, high]);
    else if (high > last[1]) intervals[intervals.length - 1] = [last[0], high];
  }
  return { intervals };
}

function bothOf(one: Condition, other: Condition): Condition {
  if ('texts' in one) return { texts: intersect(one.texts, (other as typeof one).texts) };
  return {
    intervals: one.intervals.flatMap((own) => (other as typeof one).intervals.flatMap((each) => clamp(own, each))),
  };
}

/** Each value that meets a condition. Undefined when an interval or a range holds more than `most` in all. */
export function valuesOf(condition: Condition, most = 0): PartValue[] | undefined {
  if ('texts' in condition) {
    const isOne = (range: RowRange): boolean =>
      isSingleKey(range) || (!range.startOpen && !range.endClosed && range.end === successor(range.start));
    return condition.texts.every(isOne) ? condition.texts.map(({ start }) => sliceKey(start, 1)) : undefined;
  }
  const total = condition.intervals.reduce((sum, [low, high]) => sum + high - low + 1n, 0n);
  if (total > Math.max(most, condition.intervals.length)) return undefined;
  return condition.intervals.flatMap(([low, high]) =>
    Array.from({ length: Number(high - low) + 1 }, (_, at) => low + BigInt(at)),
  );
}

/** A clause on a part that the layout lacks is passed over. Throws an InputError that points at a value which does not fit. */
export function conditionsOf(clauses: readonly QueryClause[], { parts }: Layout): Conditions {
  return parts.map((part) => {
    const own = clauses.filter(({ name }) => name === part.name).map((clause) => conditionOf(clause, part));
    return own.length > 0 ? own.reduce(bothOf) : undefined;
  });
}

function conditionOf(clause: QueryClause, part: Part): Condition {
  const { encoding } = part;
  if (encoding.kind === 'text') return { texts: coalesce(textsOf(clause, part)) };
  const intervals = intervalsOf(clause, part, encoding).flatMap((each) => clamp(each, encoding.limits));
  return unionOf([{ intervals }], false);
}

function textsOf(clause: QueryClause, { name }: Part): RowRange[] {
  const texts = clause.values.map((value) => {
    const text = caught(() => parseEscaped(value.text));
    if (text instanceof Error)
      throw syntaxError(`${quote(value.text)} is not a value of ${quote(name)}`, value, text.message);
    return text;
  });
  const [first, second] = texts as [Key, Key];
  switch (clause.operator) {
    case '=':
      return texts.map((text) => textRange({ start: text, end: text, endClosed: true }));
    case 'starts with':
      return [textsStartingWith(first)];
    case 'between':
      if (first > second) throw backwards(clause, ', as text');
      return [textRange({ start: first, end: second, endClosed: true })];
    case '<':
    case '<=':
      return [textRange({ end: first, endClosed: clause.operator === '<=' })];
    default:
      return [textRange({ start: first, startOpen: clause.operator === '>' })];
  }
}

function backwards(clause: QueryClause, how = ''): Error {
  const [first, second] = clause.values.map(({ text }) => quote(text));
  return syntaxError(`${first} comes after ${second}${how}`, clause, 'BETWEEN takes the lower value first.');
}

function intervalsOf(clause: QueryClause, { name }: Part, encoding: NumberEncoding): Interval[] {
  const { operator, values } = clause;
  if (operator === 'starts with' && encoding.kind !== 'time')
    throw syntaxError(
      `${quote(name)} is not text, so STARTS WITH does not work on it`,
      clause,
      'Use BETWEEN, or make it “text” in the layout.',
    );
  const parse = (value: TypedValue): Interval => {
    const interval = encoding.parse(value.text);
    if (interval) return interval;
    throw syntaxError(
      `${quote(value.text)} is not a value of ${quote(name)}`,
      value,
      `Write it like ${quote(exampleValue(encoding))}.`,
    );
  };
  const named = values.map(parse);
  const [low, high] = named[0]!;
  const [least, most] = encoding.limits;
  if (operator === 'between' && low > named[1]![1] && low <= high) throw backwards(clause);
  // A date stands for its whole day, so a query that starts or ends within the day wants it.
  const isWithinOne = encoding.clock !== undefined && low === high;
  const beyond = (step: bigint): bigint => (isWithinOne && !isEdge(encoding, values[0]!.text, step) ? 0n : step);
  switch (operator) {
    case 'between':
      return [[low, named[1]![1]]];
    case '<':
      return [[least, low + beyond(-1n)]];
    case '<=':
      return [[least, high]];
    case '>':
      return [[high + beyond(1n), most]];
    case '>=':
      return [[low, most]];
    default:
      return named;
  }
}

/** Whether a typed time reaches to the start, or to the end, of the one value that holds it. */
function isEdge(encoding: NumberEncoding, text: string, side: bigint): boolean {
  const { clock, parse, read } = encoding;
  const span = spanOfTyped(text, clock!);
  const [count] = parse(text)!;
  if (!span || read(text as Key) !== undefined) return true;
  return side < 0n ? span[0] === clock!.nanosOf(count) : span[1] + 1n >= clock!.nanosOf(count + 1n);
}
