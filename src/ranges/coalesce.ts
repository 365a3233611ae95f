import { sortedOrder } from '../keys/sort.ts';
import { between, compareEnds, isEmpty, type RowRange } from './range.ts';

/**
 * Merges ranges that overlap, or that meet at a key which either holds, and returns them in key order. Empty ranges are
 * dropped.
 *
 *   [a, k) [k, z)      one range
 *   [a, k) (k, z)      two: k is left out
 *   [a, k] [k\x00, z)  two, as in the connector, though no key lies between
 */
export function coalesce(ranges: readonly RowRange[]): RowRange[] {
  const held = ranges.filter((range) => !isEmpty(range));
  const order = sortedOrder(held.map((range) => range.start));
  const merged: RowRange[] = [];
  for (let at = 0; at < order.length; at++) {
    let next = held[order[at]!]!;
    // The sort knows keys only, so `(k` may stand before `[k`. Ranges with one start key always merge: do that first.
    while (next.startOpen && at + 1 < order.length && held[order[at + 1]!]!.start === next.start) {
      const twin = held[order[++at]!]!;
      const { end, endClosed } = compareEnds(twin, next) > 0 ? twin : next;
      next = between(next.start, twin.startOpen, end, endClosed);
    }
    const last = merged[merged.length - 1];
    if (last === undefined || !reaches(last, next)) merged.push(next);
    else if (compareEnds(next, last) > 0) {
      merged[merged.length - 1] = between(last.start, last.startOpen, next.end, next.endClosed);
    }
  }
  return merged;
}

function reaches(earlier: RowRange, later: RowRange): boolean {
  if (earlier.end === '') return true;
  return earlier.endClosed || !later.startOpen ? later.start <= earlier.end : later.start < earlier.end;
}
