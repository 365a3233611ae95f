import { tooLarge } from '../../core/base/limits.ts';
import { count, quote } from '../../core/base/words.ts';
import { joinKeys, prefixEnd, type Key } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { halfOpen, singleKey, type RowRange } from '../../core/ranges/range.ts';
import { cutKey } from '../cut.ts';
import type { NumberEncoding } from '../encodings/encoding.ts';
import type { Layout, Part } from '../layout.ts';
import { computedAt, joinPieces, Misfit, withoutEmptyTail, writeValue } from '../write-key.ts';
import { boundsOfTexts, meets, valuesOf, type Condition, type Conditions } from './conditions.ts';
import { lieTogether, numberRanges, textRanges, type PartPosition } from './part-ranges.ts';

/* A query's ranges. Each leading part with known values lengthens the prefix; the first other one ends it. */

export interface QueryRanges {
  /** Coalesced. */
  readonly ranges: readonly RowRange[];
  /** What is done about a salt, or about bytes that do not sort like their values. */
  readonly notes: readonly string[];
  /** The index of the part that ends the prefix. */
  readonly stopsAt: number;
  /** The indexes of the parts whose conditions the ranges cannot hold, so that rows are read and then dropped. */
  readonly filtered: readonly number[];
}

const MOST_RANGES = 10_000;

/** Throws past the limit. */
export function rangesOf(conditions: Conditions, layout: Layout): QueryRanges {
  const { parts } = layout;
  const listed = parts.map((part, at) => listedBytes(conditions[at], part));
  const lastAsked = conditions.findLastIndex(Boolean);
  const isComputed = parts.map(
    (_, at) =>
      !conditions[at] &&
      computedAt(
        layout,
        listed.map((values) => values && ('' as Key)),
        at,
      ) !== undefined,
  );
  const isEveryBucket = (at: number): boolean =>
    !conditions[at] && !isComputed[at] && at < lastAsked && parts[at]!.salt?.values !== undefined;
  const isKnown = (at: number): boolean =>
    listed[at] !== undefined || (at < lastAsked && isComputed[at]!) || isEveryBucket(at);
  const stopsAt = [...parts.keys()].find((at) => !isKnown(at)) ?? parts.length;
  const inputs = new Set(parts.slice(0, stopsAt).flatMap(({ salt }, at) => (isComputed[at] ? salt!.input! : [])));
  const choices = parts.map(({ salt }, at) => {
    if (at < stopsAt && isEveryBucket(at)) return salt!.values;
    return at < stopsAt || inputs.has(at) || inputs.has('rest') ? listed[at] : undefined;
  });
  const ranges: RowRange[] = [];
  for (const chosen of combinationsOf(choices)) {
    const pieces = chosen.slice(0, stopsAt).map((piece, at) => piece ?? computedAt(layout, chosen, at)!);
    ranges.push(...rangesAfter(layout, pieces, conditions[stopsAt]));
    checkSize(ranges.length);
  }
  const isHeld = (at: number): boolean =>
    at === stopsAt
      ? isExact(conditions[at]!, parts[at]!)
      : at < stopsAt && (stopsAt === parts.length || parts[at]!.tail === undefined);
  const buckets = parts.filter((_, at) => at < stopsAt && isEveryBucket(at));
  return {
    ranges: coalesce(ranges),
    notes: [
      ...buckets.map(({ name, salt }) => `It reads all ${count(salt!.values!.length, 'bucket')} of ${quote(name)}.`),
      ...orderNotes(conditions[stopsAt], parts[stopsAt]),
    ],
    stopsAt,
    filtered: [...parts.keys()].filter((at) => conditions[at] && !isHeld(at)),
  };
}

function checkSize(ranges: number): void {
  if (ranges > MOST_RANGES)
    throw tooLarge('The query needs more ranges than the limit of 10,000', 'Ask for fewer values.');
}

/** A salt may stand before the part that it is of, so all values are chosen first. */
function combinationsOf(choices: readonly (readonly Key[] | undefined)[]): (Key | undefined)[][] {
  let combinations: (Key | undefined)[][] = [[]];
  for (const values of choices) {
    checkSize(combinations.length * (values?.length ?? 1));
    combinations = combinations.flatMap((earlier) => (values ?? [undefined]).map((value) => [...earlier, value]));
  }
  return combinations;
}

/** The bytes of each value, where the condition lists them. One that the part cannot hold is in no key. */
function listedBytes(condition: Condition | undefined, part: Part): Key[] | undefined {
  const values = condition && valuesOf(condition, part.salt?.values?.length);
  const isHeld = (bytes: Key | Misfit): bytes is Key =>
    !(bytes instanceof Misfit) && part.salt?.values?.includes(bytes) !== false;
  return values?.map((value) => writeValue(part, value)).filter(isHeld);
}

function rangesAfter(layout: Layout, pieces: readonly Key[], condition: Condition | undefined): RowRange[] {
  const part = layout.parts[pieces.length];
  const shortest = joinPieces(layout, pieces);
  if (!part) return shortest === '' ? [] : [singleKey(shortest)];
  const prefix = layout.dropsEmptyTail
    ? joinKeys(...pieces.flatMap((piece, at) => [piece, layout.parts[at]!.ending]))
    : shortest;
  const position: PartPosition = { layout, part, prefix };
  const { encoding } = part;
  const mayEndHere =
    layout.dropsEmptyTail && shortest !== '' && (!condition || ('texts' in condition && meets(condition, '' as Key)));
  const ended = mayEndHere ? [singleKey(withoutEmptyTail(layout, prefix))] : [];
  if (condition && 'texts' in condition && encoding.sorts)
    return [...ended, ...condition.texts.flatMap((texts) => textRanges(position, texts))];
  if (condition && 'intervals' in condition && (encoding as NumberEncoding).runs.length > 0)
    return condition.intervals.flatMap((interval) => numberRanges(position, interval, encoding as NumberEncoding));
  const start = layout.dropsEmptyTail
    ? (prefix.slice(0, -part.ending.length || -layout.parts[0]!.ending.length) as Key)
    : prefix;
  return [...ended, halfOpen(start, prefixEnd(prefix))];
}

function isExact(condition: Condition, part: Part): boolean {
  const { encoding } = part;
  if ('texts' in condition) return condition.texts.every((texts) => lieTogether(part, boundsOfTexts(texts)));
  return (
    part.tail === undefined &&
    (encoding.sorts || (encoding.width !== undefined && (encoding as NumberEncoding).runs.length > 0))
  );
}

function orderNotes(condition: Condition | undefined, part: Part | undefined): string[] {
  if (!condition || !part) return [];
  const { encoding } = part;
  const name = quote(part.name);
  if (encoding.kind === 'text' || encoding.runs.length === 0)
    return encoding.sorts ? [] : [`The bytes of ${name} do not sort like its values, so it narrows nothing.`];
  if (encoding.width === undefined && !encoding.sorts)
    return [`${name} is not padded, so 10 sorts before 9: each length has a range, which holds longer numbers too.`];
  const [[low, high]] = encoding.runs as [readonly [bigint, bigint]];
  if (encoding.write(low) > encoding.write(high))
    return [`${name} is reversed, so the ${encoding.clock ? 'later time' : 'larger value'} starts the range.`];
  const isOnBothSides = encoding.runs.length > 1 && meets(condition, -1n) && meets(condition, 0n);
  return isOnBothSides ? [`Negative values of ${name} sort last, and have a range of their own.`] : [];
}

/** Undefined for a key that does not fit the layout, which has no values to ask about. */
export function matches(conditions: Conditions, layout: Layout, key: Key): boolean | undefined {
  const { fit, pieces } = cutKey(layout, key);
  if (fit !== 'whole') return undefined;
  return conditions.every(
    (condition, at) => !condition || meets(condition, layout.parts[at]!.encoding.read(pieces[at]!)!),
  );
}
