import { groupBy } from '../../core/base/search.ts';
import { hexEscape } from '../../core/keys/escaped.ts';
import { prefixEnd, type Key } from '../../core/keys/key.ts';
import { formatRange } from '../../core/ranges/notation.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import { PLACEHOLDER_BRACE } from '../../text/templates/marks.ts';
import { formatPartValue, type Interval, type NumberEncoding } from '../encodings/encoding.ts';
import { abbreviationsOf } from '../encodings/times.ts';
import type { Layout, Part } from '../layout.ts';
import { writeQueryValue } from '../query/clauses.ts';
import { boundsOfTexts, meets, unionOf, valuesOf, type Condition, type Conditions } from '../query/conditions.ts';
import { computedAt, writeValue } from '../write-key.ts';
import { boxesOf, type Box } from './boxes.ts';

/* Any ranges, told by parts. Reading the lines back selects the same keys, among those that fit the layout. */

/** Past this, ranges are only counted. */
export const MOST_TOLD = 1000;

/** Each condition is a list of values, or else one stretch of them. */
interface ToldQuery {
  readonly conditions: Conditions;
  /** The first of the ranges that it tells. */
  readonly range: RowRange;
}

/** Without conditions, it is a range that parts cannot say. */
export type ToldLine = ToldQuery | { readonly conditions?: undefined; readonly range: RowRange };

interface Merging extends ToldQuery {
  /** Set when a salt is left out because the other values give it. They must then stay a list. */
  readonly impliesSalt: boolean;
}

export function tell(layout: Layout, ranges: readonly RowRange[]): ToldLine[] {
  const untold: ToldLine[] = [];
  let lines = ranges.flatMap((range): Merging[] => {
    const boxes = boxesOf(layout, range);
    if (boxes?.[0]?.length) return boxes.map((box) => ({ ...withoutImpliedSalts(layout, box), range }));
    untold.push({ range });
    return [];
  });
  for (let before = Infinity; lines.length < before;) {
    before = lines.length;
    for (let at = layout.parts.length - 1; at >= 0; at--) lines = mergedAt(lines, at);
  }
  const told = lines.flatMap((line) => sayable(layout, line)).map((line) => withoutEveryBucket(layout, line));
  const order = new Map(ranges.map((range, at) => [range, at]));
  return [...told, ...untold].sort((a, b) => order.get(a.range)! - order.get(b.range)!);
}

/** The bytes of each part that has one value. */
function piecesOf({ parts }: Layout, conditions: Conditions): (Key | undefined)[] {
  return parts.map((part, at) => {
    const [value, other] = (conditions[at] && valuesOf(conditions[at])) ?? [];
    return value !== undefined && other === undefined ? (writeValue(part, value) as Key) : undefined;
  });
}

function withoutImpliedSalts(layout: Layout, box: Box): Omit<Merging, 'range'> {
  const pieces = layout.parts.some(({ salt }) => salt?.compute) ? piecesOf(layout, box) : [];
  const isImplied = (at: number): boolean =>
    at < box.length - 1 && pieces[at] !== undefined && computedAt(layout, pieces, at) === pieces[at];
  const conditions = box.map((condition, at) => (isImplied(at) ? undefined : condition));
  return { conditions, impliesSalt: conditions.includes(undefined) };
}

function nameOf(condition: Condition | undefined): string {
  if (!condition) return '';
  return 'texts' in condition ? condition.texts.map(formatRange).join() : condition.intervals.join(';');
}

/** Lines that differ only in the part at `at` become one. */
function mergedAt(lines: readonly Merging[], at: number): Merging[] {
  const others = ({ conditions }: Merging): string =>
    conditions.map((each, part) => (part === at && each ? '?' : nameOf(each))).join('\n');
  return [...groupBy(lines, others).values()].map(([first, ...rest]) => {
    if (rest.length === 0 || !first!.conditions[at]) return first!;
    const union = unionOf(
      [first!, ...rest].map(({ conditions }) => conditions[at]!),
      true,
    );
    return { ...first!, conditions: first!.conditions.with(at, union) };
  });
}

/** Only the last condition may be a stretch, since the ranges would not hold what follows one. */
function sayable({ parts }: Layout, { conditions, range, impliesSalt }: Merging): ToldQuery[] {
  const last = conditions.length - 1;
  const listed = conditions.map((condition, at) =>
    condition && (at < last || impliesSalt) ? asList(condition) : condition,
  );
  const isInput = parts.some(({ salt }) => salt?.input === last || salt?.input === 'rest');
  const final = impliesSalt && isInput ? listed[last]! : conditions[last]!;
  return piecesOfCondition(final, parts[last]!).map((piece) => ({ conditions: listed.with(last, piece), range }));
}

/** A merged list of values, with its neighbours apart again. */
function asList(condition: Condition): Condition {
  const values = 'intervals' in condition ? valuesOf(condition, MOST_TOLD * 4) : undefined;
  return values ? { intervals: values.map((value) => [value as bigint, value as bigint]) } : condition;
}

/** One list of the single values, and each stretch alone. */
function piecesOfCondition(condition: Condition, { encoding }: Part): Condition[] {
  const each: Condition[] =
    'texts' in condition
      ? condition.texts.map((texts) => ({ texts: [texts] }))
      : condition.intervals.map((interval) => ({ intervals: [interval] }));
  const isListed = (piece: Condition): boolean => valuesOf(piece, encoding.sorts ? 0 : MOST_TOLD * 4) !== undefined;
  const listed = each.filter(isListed);
  return [
    ...(listed.length > 0 ? [unionOf(listed.map(asList), false)] : []),
    ...each.filter((piece) => !isListed(piece)),
  ];
}

/** A query that names no salt reads every bucket, unless its values give the bucket. */
function withoutEveryBucket(layout: Layout, { conditions, range }: ToldQuery): ToldQuery {
  const listed = layout.parts.map((_, at) => (conditions[at] && valuesOf(conditions[at]) ? ('' as Key) : undefined));
  const isEveryBucket = (condition: Condition | undefined, at: number): boolean => {
    const { salt, encoding } = layout.parts[at]!;
    if (!condition || !salt?.values || at === conditions.length - 1 || computedAt(layout, listed, at) !== undefined)
      return false;
    return (
      valuesOf(condition)?.length === salt.values.length &&
      salt.values.every((bytes) => meets(condition, encoding.read(bytes)!))
    );
  };
  return {
    conditions: conditions.map((condition, at) => (isEveryBucket(condition, at) ? undefined : condition)),
    range,
  };
}

/** The ends of a stretch, each as short as says the same. An end is undefined where it is that of all values. */
export function endsOf({ limits, format, parse, clock }: NumberEncoding, interval: Interval): (string | undefined)[] {
  return interval.map((value, side) => {
    if (value === limits[side] && (clock || value !== 0n)) return undefined;
    const full = format(value);
    return (clock ? abbreviationsOf(full) : []).find((short) => parse(short)?.[side] === value) ?? full;
  });
}

function writeCondition({ name, encoding }: Part, condition: Condition): string {
  const written = (value: Key | bigint): string => writeQueryValue(formatPartValue(encoding, value));
  const values = valuesOf(condition);
  if (values)
    return values.length === 1 ? `${name} = ${written(values[0]!)}` : `${name} in (${values.map(written).join(', ')})`;
  if ('intervals' in condition) {
    const [low, high] = endsOf(encoding as NumberEncoding, condition.intervals[0]!).map(
      (end) => end && writeQueryValue(end),
    );
    if (low === undefined) return `${name} <= ${high ?? written(condition.intervals[0]![1])}`;
    if (high === undefined) return `${name} >= ${low}`;
    return low === high ? `${name} = ${low}` : `${name} between ${low} and ${high}`;
  }
  const { start, startOpen, end, endClosed } = boundsOfTexts(condition.texts[0]!);
  if (!startOpen && !endClosed && start !== '' && end === prefixEnd(start))
    return `${name} starts with ${written(start)}`;
  if (!startOpen && endClosed && start !== '') return `${name} between ${written(start)} and ${written(end!)}`;
  const lower =
    start !== '' || startOpen || end === null ? [`${name} ${startOpen ? '>' : '>='} ${written(start)}`] : [];
  return [...lower, ...(end === null ? [] : [`${name} ${endClosed ? '<=' : '<'} ${written(end)}`])].join(' and ');
}

/** A line of the `parts` format. */
function writeLine({ parts }: Layout, { conditions, range }: ToldLine): string {
  const line = conditions
    ?.flatMap((condition, at) => (condition ? writeCondition(parts[at]!, condition) : []))
    .join(' and ');
  return (line ?? formatRange(range)).replace(PLACEHOLDER_BRACE, hexEscape);
}

export function toldLines(layout: Layout, ranges: readonly RowRange[]): string[] {
  return tell(layout, ranges).map((line) => writeLine(layout, line));
}
