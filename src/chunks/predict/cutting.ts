import { atScale, formatDecimal, type Decimal } from '../../core/base/decimal.ts';
import { firstWhere } from '../../core/base/search.ts';
import { compareValues, type SplitValue, type StringOrder } from '../keys/split-value.ts';
import type { ColumnType } from './column-type.ts';

/* How Flink CDC's splitter cuts a table. */

export interface Figures {
  readonly type: ColumnType;
  /** Null for an empty table. */
  readonly extent: { readonly min: SplitValue; readonly max: SplitValue } | null;
  readonly rows: bigint;
  readonly chunkSize: number;
  readonly lowerBound: number;
  readonly upperBound: number;
  /** An older release makes one chunk when the rows are no more than the step, and not than the chunk size. */
  readonly isOlderRelease: boolean;
}

export const DEFAULTS = { chunkSize: 8096, lowerBound: 0.05, upperBound: 1000 } as const;
export const LARGEST_INT = 2 ** 31 - 1;
const FACTOR_DIGITS = 4;

export type Cutting =
  | { readonly method: 'single'; readonly why: 'empty' | 'one-value' }
  | {
      readonly method: 'single';
      readonly why: 'few-rows' | 'wide-step';
      readonly factor: number;
      readonly step: number;
    }
  | { readonly method: 'even'; readonly factor: number; readonly step: number; readonly chunks: bigint }
  /** A type that cannot be split evenly has no factor. */
  | { readonly method: 'uneven'; readonly factor: number | null };

/** Two numbers as whole multiples of one unit, and how many of that unit make one. */
export function inOneUnit(one: SplitValue, other: SplitValue): [bigint, bigint, unitsInOne: bigint] {
  const [a, b] = [one.value as Decimal, other.value as Decimal];
  const scale = Math.max(0, a.scale, b.scale);
  return [atScale(a, scale), atScale(b, scale), 10n ** BigInt(scale)];
}

export function cuttingOf({ type, extent, rows, chunkSize, lowerBound, upperBound, isOlderRelease }: Figures): Cutting {
  if (!extent) return { method: 'single', why: 'empty' };
  if (compareValues(extent.min, extent.max) === 0) return { method: 'single', why: 'one-value' };
  if (!type.hasFactor) return { method: 'uneven', factor: null };
  const [min, max, one] = inOneUnit(extent.min, extent.max);
  // The factor is rounded up to its last digit.
  const dividend = (max - min + one) * 10n ** BigInt(FACTOR_DIGITS);
  const divisor = rows * one;
  const factor =
    rows === 0n
      ? Infinity
      : Number(formatDecimal({ unscaled: (dividend + divisor - 1n) / divisor, scale: FACTOR_DIGITS }));
  if (factor < lowerBound || factor > upperBound) return { method: 'uneven', factor };
  const step = Math.min(LARGEST_INT, Math.max(1, Math.trunc(factor * chunkSize)));
  if (rows <= (isOlderRelease ? step : chunkSize)) return { method: 'single', why: 'few-rows', factor, step };
  const chunks = (max - min) / (BigInt(step) * one) + 1n;
  return chunks === 1n
    ? { method: 'single', why: 'wide-step', factor, step }
    : { method: 'even', factor, step, chunks };
}

export function evenBoundaries(min: SplitValue, step: number, chunks: number): SplitValue[] {
  const [first, , one] = inOneUnit(min, min);
  const width = BigInt(step) * one;
  const scale = String(one).length - 1;
  return Array.from({ length: chunks - 1 }, (_, at): SplitValue => {
    const value = { unscaled: first + BigInt(at + 1) * width, scale };
    return { type: min.type, kind: 'number', value, text: formatDecimal(value) };
  });
}

/** A column's keys in the database's order. */
export interface SortedKeys {
  readonly keys: readonly SplitValue[];
  readonly order: StringOrder | undefined;
}

/** How many keys lie below a value. */
export function keysBelow({ keys, order }: SortedKeys, value: SplitValue): number {
  return firstWhere(0, keys.length, (at) => compareValues(keys[at]!, value, order) >= 0);
}

/** Each boundary is `stride` keys past the last, which is one less than the chunk size. For a sample it is a fraction. */
export function unevenBoundaries(
  sorted: SortedKeys,
  { min, max }: NonNullable<Figures['extent']>,
  stride: number,
): SplitValue[] {
  const { keys, order } = sorted;
  const boundaries: SplitValue[] = [];
  let last = min;
  /** The fraction of a key that the strides so far have left over. */
  let owed = 0;
  for (let first = keysBelow(sorted, last); first < keys.length; first = keysBelow(sorted, last)) {
    const isPast = (at: number): boolean => compareValues(keys[at]!, last, order) > 0;
    const reach = Math.min(keys.length - 1, first + Math.floor(stride + owed));
    const next = keys[isPast(reach) ? reach : firstWhere(reach, keys.length, isPast)];
    // The database finds the boundary, but Java compares it with the maximum.
    if (!next || compareValues(next, max) >= 0) break;
    boundaries.push(next);
    last = next;
    owed = (stride + owed) % 1;
  }
  return boundaries;
}

/** How many values a whole-numbered key can take. */
export function valuesBetween({ type, extent }: Figures): bigint | undefined {
  if (type.field !== 'integer' || !extent) return undefined;
  const [min, max] = inOneUnit(extent.min, extent.max);
  return max - min + 1n;
}

/** Of an uneven split. The largest key of one chunk's query is the first of the next. */
export function chunksOfRows(rows: bigint, chunkSize: number): bigint {
  const rowsEach = BigInt(Math.max(1, chunkSize - 1));
  return (rows + rowsEach - 1n) / rowsEach || 1n;
}

/** Exact but for an uneven split. That has no more chunks than keys, and the largest key starts none. */
export function likelyCount(figures: Figures, cutting: Cutting): bigint {
  if (cutting.method !== 'uneven') return cutting.method === 'even' ? cutting.chunks : 1n;
  const byRows = chunksOfRows(figures.rows, figures.chunkSize);
  const values = valuesBetween(figures);
  return values !== undefined && values <= byRows ? values - 1n : byRows;
}
