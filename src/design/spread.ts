import type { Key } from '../core/keys/key.ts';
import type { RankedKeys } from './ranked.ts';

/* How keys, and writes over time, fall into splits. */

export interface Spread {
  readonly points: readonly Key[];
  /** Distinct keys in each split. */
  readonly counts: Float64Array;
  /** Set when the points leave most keys in a few splits: how few, and their share. */
  readonly crowding: { readonly splits: number; readonly share: number } | undefined;
  /** Undefined when the order of the writes is not known, or they are too few. */
  readonly writes: Writes | undefined;
  readonly isHot: boolean;
}

interface Writes {
  /** The heat map: for each stretch of time, each split's share of its writes. */
  readonly shares: Float64Array;
  readonly rows: number;
  /** How many splits are busy at one time. */
  readonly busy: number;
  /** The busiest split's share at one time, on average. */
  readonly topShare: number;
  /** Set when nearly every key sorts beyond all that were written a while before it. */
  readonly trend: { readonly way: 'rising' | 'falling'; readonly share: number } | undefined;
}

export const FEWEST_KEYS = 30;
const NEARLY_ALL = 0.9;
const SMALLEST_WINDOW = 16;
const MOST_ROWS = 16;
const MOST_CELLS = 2_000_000;
const TREND_STEPS = 16;

export function spreadOver(keys: RankedKeys, points: readonly Key[], sequence: Uint32Array | null): Spread {
  const splitOfRank = new Uint32Array(keys.distinct);
  const counts = new Float64Array(points.length + 1);
  for (let split = 0, from = 0; split < counts.length; split++) {
    const to = split < points.length ? keys.below(points[split]!) : keys.distinct;
    splitOfRank.fill(split, from, to);
    counts[split] = to - from;
    from = to;
  }
  const ranks = sequence && sequence.length >= FEWEST_KEYS ? sequence.map((index) => keys.ranks[index]!) : undefined;
  const writes = ranks && writesOf(ranks, splitOfRank, counts.length);
  const crowding = keys.distinct >= FEWEST_KEYS && points.length > 0 ? crowdingOf(counts, keys.distinct) : undefined;
  // Where nearly all keys are in one split, it is hot in any order.
  const isHot = writes
    ? areHot(writes, ranks.length, counts.length)
    : crowding?.splits === 1 && crowding.share >= NEARLY_ALL;
  return { points, counts, crowding, writes, isHot };
}

/** Halfway from a fair share to all, and further for what chance alone does to few keys. */
function farAbove(fairShare: number, keys: number): number {
  return Math.min(NEARLY_ALL, (1 + fairShare) / 2 + 1 / Math.sqrt(keys));
}

function thriceFair(splits: number): number {
  return Math.max(0.25, 3 / splits);
}

function crowdingOf(counts: Float64Array, keys: number): Spread['crowding'] {
  const fullest = counts.toSorted().reverse();
  const shareOf = (splits: number): number => fullest.subarray(0, splits).reduce((sum, own) => sum + own, 0) / keys;
  const quarter = Math.ceil(counts.length / 4);
  const isOneFull = counts.length >= 6 && shareOf(1) > Math.min(0.5, thriceFair(counts.length) + 1 / Math.sqrt(keys));
  const areFewFull = keys >= 4 * counts.length && shareOf(quarter) >= farAbove(quarter / counts.length, keys);
  const isAllInOne = shareOf(1) >= NEARLY_ALL;
  if (!isOneFull && !areFewFull && !isAllInOne) return undefined;
  if (!areFewFull) return { splits: 1, share: shareOf(1) };
  let splits = 0;
  let held = 0;
  while (splits < quarter && held < 0.8 * shareOf(quarter) * keys) held += fullest[splits++]!;
  return { splits, share: held / keys };
}

/** About half of what a split holds: long enough to span one writer's batch, and short enough to stay inside a split. */
function windowOf(writes: number, splits: number): number {
  return Math.max(SMALLEST_WINDOW, Math.floor(writes / Math.max(2 * splits, 8)));
}

function areHot({ busy, topShare, trend }: Writes, writes: number, splits: number): boolean {
  if (trend) return true;
  if (splits === 1) return false;
  const chance = 1 / Math.sqrt(windowOf(writes, splits));
  const isOneBusy = topShare >= Math.min(farAbove(1 / splits, writes), thriceFair(splits) + chance);
  return isOneBusy || (busy <= 8 && 6 * busy <= splits);
}

function writesOf(ranks: Uint32Array, splitOfRank: Uint32Array, splits: number): Writes {
  const splitOf = ranks.map((rank) => splitOfRank[rank]!);
  const windows = Math.floor(ranks.length / windowOf(ranks.length, splits));
  const inWindow = new Uint32Array(splits);
  // If n splits are equally busy, one pair of a window's writes in n meets in the same split.
  let pairs = 0;
  let pairsTogether = 0;
  let tops = 0;
  for (const window of stretchesOf(splitOf, windows)) {
    let top = 0;
    for (const split of window) {
      pairsTogether += inWindow[split]!;
      inWindow[split]!++;
      top = Math.max(top, inWindow[split]!);
    }
    for (const split of window) inWindow[split] = 0;
    pairs += (window.length * (window.length - 1)) / 2;
    tops += top;
  }
  const trend = trendOf(ranks);
  // A window spans several splits where each has few keys, though the writes are in one at a time.
  const isTooFine = trend !== undefined && ranks.length < 2 * SMALLEST_WINDOW * splits;
  const busy = isTooFine ? 1 : Math.min(splits, Math.max(1, Math.round(pairs / pairsTogether)));
  return { ...heatOf(splitOf, splits), busy, topShare: tops / ranks.length, trend };
}

function* stretchesOf(items: Uint32Array, count: number): Generator<Uint32Array> {
  for (let at = 0; at < count; at++)
    yield items.subarray(Math.floor((at * items.length) / count), Math.floor(((at + 1) * items.length) / count));
}

function heatOf(splitOf: Uint32Array, splits: number): Pick<Writes, 'shares' | 'rows'> {
  const rows = Math.max(1, Math.floor(Math.min(MOST_ROWS, splitOf.length / SMALLEST_WINDOW, MOST_CELLS / splits)));
  const shares = new Float64Array(rows * splits);
  let rowStart = 0;
  for (const stretch of stretchesOf(splitOf, rows)) {
    for (const split of stretch) shares[rowStart + split]! += 1 / stretch.length;
    rowStart += splits;
  }
  return { shares, rows };
}

/** Each stretch is set against all before the last, so that writes which are a little out of order do not hide a trend. */
function trendOf(ranks: Uint32Array): Writes['trend'] {
  const stretches = [...stretchesOf(ranks, TREND_STEPS)];
  let lowest = Infinity;
  let highest = -1;
  let above = 0;
  let below = 0;
  let compared = 0;
  for (let at = 2; at < stretches.length; at++) {
    for (const rank of stretches[at - 2]!) {
      lowest = Math.min(lowest, rank);
      highest = Math.max(highest, rank);
    }
    for (const rank of stretches[at]!) {
      if (rank > highest) above++;
      if (rank < lowest) below++;
    }
    compared += stretches[at]!.length;
  }
  const share = Math.max(above, below) / compared;
  return share >= NEARLY_ALL ? { way: above > below ? 'rising' : 'falling', share } : undefined;
}
