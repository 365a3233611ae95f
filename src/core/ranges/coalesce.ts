import { itemsAt } from '../base/search.ts';
import { compareHeads, type Heads, headsOf, raiseEmpty, sharedDepth, wordsInOrder } from '../keys/heads.ts';
import { EMPTY_KEY, type Key } from '../keys/key.ts';
import { sortedOrder } from '../keys/sort.ts';
import { FEW_RANGES, MANY_RANGES, rangesNear } from './near.ts';
import { compareEnds, isEmpty, spanning, type RowRange } from './range.ts';

/**
 * Merges ranges that overlap, or that meet at a key which either holds, and returns them in key order. Empty ranges are
 * dropped.
 *
 *   [a, k) [k, z)      one range
 *   [a, k) (k, z)      two: k is left out
 *   [a, k] [k\x00, z)  two, as in the connector, though no key lies between
 */
export function coalesce(ranges: readonly RowRange[]): RowRange[] {
  return coalesceInOrder(ranges).merged;
}

export interface Ordered {
  readonly merged: RowRange[];
  /** The indexes of the ranges, in the order of their starts. */
  readonly order: Uint32Array;
  readonly hasEmpty: boolean;
  /** How many bytes all the bounds share, the unbounded ones aside. */
  readonly depth: number;
  /** The index of the range that a merged one is, unless it spans several. */
  originOf(this: void, at: number): number | undefined;
  /** Whether the range at a place in the order starts where the one before does. Most often it need not look at the keys. */
  repeatsStart(this: void, at: number): boolean;
}

export function coalesceInOrder(ranges: readonly RowRange[]): Ordered {
  const { starts, ends } = boundHeads(ranges);
  const order = sortedOrder(starts.keys, starts);
  const startWords = wordsInOrder(starts, order);
  const repeatsStart = (at: number): boolean =>
    compareHeads(startWords, at - 1, startWords, at) === 0 && starts.keys[order[at - 1]!] === starts.keys[order[at]!];
  closedStartsFirst(ranges, order, repeatsStart);
  const { firsts, lasts, hasEmpty } = sweep(ranges, order, startWords, wordsInOrder(ends, order));
  // Apart from the sweep, whose branches would make the processor wait for each cache miss in turn.
  const merged = itemsAt(ranges, firsts);
  for (let at = 0; at < merged.length; at++)
    if (firsts[at] !== lasts[at]) merged[at] = spanning(merged[at]!, ranges[lasts[at]!]!);
  const originOf = (at: number): number | undefined => (firsts[at] === lasts[at] ? firsts[at] : undefined);
  return { merged, order, hasEmpty, depth: starts.depth, originOf, repeatsStart };
}

/** Of coalesced unions. A few ranges are put into a long union by searching, which spares sorting it again. */
export function unionAll(unions: readonly (readonly RowRange[])[]): readonly RowRange[] {
  const total = unions.reduce((sum, { length }) => sum + length, 0);
  const long = total > MANY_RANGES ? unions.findIndex(({ length }) => length >= total - FEW_RANGES) : -1;
  if (long < 0) return coalesce(unions.flat());
  return unions.toSpliced(long, 1).flat().reduce(withRange, unions[long]!);
}

function withRange(union: readonly RowRange[], range: RowRange): readonly RowRange[] {
  const { from, to, first, last } = rangesNear(union, range);
  return union.toSpliced(from, to - from, ...coalesce([...first, range, ...last]));
}

/** For each merged range, the index of the range that starts it, and of the one that reaches furthest. */
interface Merges {
  readonly firsts: Uint32Array;
  readonly lasts: Uint32Array;
  readonly hasEmpty: boolean;
}

/** The words of the heads are in key order already. */
function sweep(ranges: readonly RowRange[], order: Uint32Array, starts: Int32Array, ends: Int32Array): Merges {
  const firsts = new Uint32Array(order.length);
  const lasts = new Uint32Array(order.length);
  const rangeAt = (at: number): RowRange => ranges[order[at]!]!;
  let count = 0;
  let hasEmpty = false;
  for (let next = 0, furthest = 0; next < order.length; next++) {
    const length = compareHeads(ends, next, starts, next);
    if (length < 0 || (length === 0 && isEmpty(rangeAt(next)))) {
      hasEmpty = true;
      continue;
    }
    const gap = count === 0 ? 1 : compareHeads(starts, next, ends, furthest);
    if (gap > 0 || (gap === 0 && !reaches(rangeAt(furthest), rangeAt(next)))) firsts[count++] = order[next]!;
    else if ((compareHeads(ends, next, ends, furthest) || compareEnds(rangeAt(next), rangeAt(furthest))) <= 0) continue;
    furthest = next;
    lasts[count - 1] = order[next]!;
  }
  return { firsts: firsts.subarray(0, count), lasts: lasts.subarray(0, count), hasEmpty };
}

function boundHeads(ranges: readonly RowRange[]): { starts: Heads; ends: Heads } {
  const startKeys = Array<Key>(ranges.length);
  const endKeys = Array<Key>(ranges.length);
  for (let at = 0; at < ranges.length; at++) {
    startKeys[at] = ranges[at]!.start;
    endKeys[at] = ranges[at]!.end;
  }
  const depth = Math.min(
    sharedDepth(startKeys),
    sharedDepth(endKeys),
    sharedDepth([startKeys, endKeys].map((keys) => keys.find(Boolean) ?? EMPTY_KEY)),
  );
  const ends = headsOf(endKeys, depth);
  raiseEmpty(ends);
  return { starts: headsOf(startKeys, depth), ends };
}

/** The sort knows keys only, so `(k` may stand before `[k`. */
function closedStartsFirst(
  ranges: readonly RowRange[],
  order: Uint32Array,
  repeatsStart: Ordered['repeatsStart'],
): void {
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && repeatsStart(to)) to++;
    if (to - from > 1)
      order.subarray(from, to).sort((a, b) => Number(ranges[a]!.startOpen) - Number(ranges[b]!.startOpen) || a - b);
  }
}

function reaches(earlier: RowRange, later: RowRange): boolean {
  if (earlier.end === '') return true;
  return earlier.endClosed || !later.startOpen ? later.start <= earlier.end : later.start < earlier.end;
}
