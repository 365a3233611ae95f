import { firstWhere, sharedLength } from '../../../core/base/search.ts';
import { type Key, prefixEnd, sliceKey } from '../../../core/keys/key.ts';
import { cutKey, startsOf } from '../../../layout/cut.ts';
import type { Layout } from '../../../layout/layout.ts';

/* Where to cut a job, so that its largest piece is as small as it can be. */

/** What a job reads, in the smallest portions that a boundary can part, in key order. */
export interface Portions {
  /** The first key that each could hold. */
  readonly starts: readonly Key[];
  /** A key from which on each holds no data. */
  endOf(this: void, portion: number): Key;
  /** The weight before each, and last that of all. */
  readonly before: Float64Array;
}

/** How much larger the largest piece may grow, for boundaries that lie between whole parts. */
const ALLOWANCE_FOR_PARTS = 1.1;

/** Of an even share. A piece is only made smaller than this where all the boundaries then have fewer parts. */
const SMALL_PIECE = 0.75;

interface Boundary {
  readonly key: Key;
  /** The first portion after it. */
  readonly portion: number;
  /** The weight before the piece that it opens. That piece may also take from the portion before. */
  readonly from: number;
  /** How many parts its key has. Fewer are better. */
  readonly depth: number;
}

/** At most one fewer than there are portions. */
export function chooseBoundaries(portions: Portions, wanted: number, layout: Layout | undefined): Key[] {
  const pieces = Math.min(wanted, portions.starts.length);
  if (pieces < 2) return [];
  const least = leastLargest(portions.before, pieces);
  if (!layout) return boundariesWithin(portions, pieces, { smallest: 0, limit: least }, layout).map(({ key }) => key);
  const depthOf = (all: readonly Boundary[]): number => all.reduce((sum, { depth }) => sum + depth, 0);
  const roundest = (smallest: number): Boundary[] => {
    const within = (limit: number): Boundary[] => boundariesWithin(portions, pieces, { smallest, limit }, layout);
    const [tight, loose] = [within(least), within(least * ALLOWANCE_FOR_PARTS)];
    return depthOf(loose) < depthOf(tight) ? loose : tight;
  };
  const deepest = (all: readonly Boundary[]): number => Math.max(...all.map(({ depth }) => depth));
  const [even, uneven] = [roundest(SMALL_PIECE), roundest(0)];
  return (deepest(uneven) < deepest(even) ? uneven : even).map(({ key }) => key);
}

/** For each number of pieces, the first portion from which so many, of at most `limit` each, reach the end. */
function earliestStarts(before: Float64Array, pieces: number, limit: number): number[] {
  const earliest = [before.length - 1];
  for (let taken = 0; taken < pieces; taken++) {
    const end = earliest[taken]!;
    earliest.push(firstWhere(0, end, (at) => before[end]! - before[at]! <= limit));
  }
  return earliest;
}

/** Weights are whole numbers, so the search ends on the very least. */
function leastLargest(before: Float64Array, pieces: number): number {
  let [tooSmall, enough] = [-1, before.at(-1)!];
  for (;;) {
    const middle = Math.floor((tooSmall + enough) / 2);
    if (middle <= tooSmall || middle >= enough) return enough;
    if (earliestStarts(before, pieces, middle)[pieces] === 0) enough = middle;
    else tooSmall = middle;
  }
}

/** Each goes as near to an even share of what is left as the limit lets it, or to a whole part within that limit. */
function boundariesWithin(
  portions: Portions,
  pieces: number,
  { smallest, limit }: { smallest: number; limit: number },
  layout: Layout | undefined,
): Boundary[] {
  const { starts, before } = portions;
  const earliest = earliestStarts(before, pieces, limit);
  const boundaries: Boundary[] = [];
  for (let left = pieces - 1; left > 0; left--) {
    const { portion: opening = 0, from = 0 } = boundaries.at(-1) ?? {};
    const first = Math.max(opening + 1, earliest[left]!);
    const last = firstWhere(first, starts.length - left + 1, (at) => before[at]! - from > limit) - 1;
    const even = from + (before.at(-1)! - from) / (left + 1);
    const distance = (portion: number): number => Math.abs(before[portion]! - even);
    const above = firstWhere(first, last, (at) => before[at]! >= even);
    const portion = above > first && distance(above - 1) < distance(above) ? above - 1 : above;
    const fits = (each: Boundary): boolean =>
      each.portion >= first &&
      each.portion <= last &&
      before[each.portion]! - from >= smallest * (even - from) &&
      before[Math.max(each.portion + 1, earliest[left - 1]!)]! - each.from <= limit;
    const [round] = (layout ? boundariesByParts(portions, portion, layout) : [])
      .filter(fits)
      .sort((a, b) => a.depth - b.depth || distance(a.portion) - distance(b.portion));
    const depth = (layout?.parts.length ?? 0) + 1;
    boundaries.push(round ?? { key: starts[portion]!, portion, from: before[portion]!, depth });
  }
  return boundaries;
}

/** For each number of leading parts, the nearest places before and after a portion at which those parts change. */
function boundariesByParts({ starts, endOf, before }: Portions, near: number, layout: Layout): Boundary[] {
  const leadOf = (key: Key, depth: number): Key | undefined => {
    const { pieces } = cutKey(layout, key);
    return pieces.length < depth ? undefined : sliceKey(key, 0, startsOf(layout, pieces)[depth]);
  };
  const firstFrom = (key: Key): number => firstWhere(0, starts.length, (at) => starts[at]! >= key);
  return layout.parts.slice(1).flatMap((_, part) => {
    const depth = part + 1;
    const lead = leadOf(starts[near]!, depth);
    if (!lead) return [];
    return [firstFrom(lead), firstFrom(prefixEnd(lead))].flatMap((portion) => {
      const key = portion > 0 && portion < starts.length ? leadOf(starts[portion]!, depth) : undefined;
      // Before the first sample, the table may have nothing but keys with the same parts.
      if (!key || key <= starts[portion - 1]! || starts[portion - 1] === '') return [];
      const share = key >= endOf(portion - 1) ? 0 : shareOfLastValue(layout, part, starts[portion - 1]!, key);
      return { key, portion, from: before[portion]! - share * (before[portion]! - before[portion - 1]!), depth };
    });
  });
}

/** How much of what lies between two keys has the later one's value of a part. Only numbers say that it is less than all. */
function shareOfLastValue(layout: Layout, part: number, earlier: Key, later: Key): number {
  const { encoding } = layout.parts[part]!;
  const [low, high] = [earlier, later].map((key) => cutKey(layout, key).pieces) as [Key[], Key[]];
  if ((encoding.kind !== 'integer' && encoding.kind !== 'time') || low.length <= part || sharedLength(low, high) < part)
    return 1;
  return 1 / Math.max(1, Math.abs(Number(encoding.read(high[part]!)! - encoding.read(low[part]!)!)));
}
