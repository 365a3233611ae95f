import { attempt, syntaxError, type Diagnostic } from '../core/base/finding.ts';
import { checkCount } from '../core/base/limits.ts';
import { joinKeys, keyOfBytes, sharedBytes, sliceKey, type Key } from '../core/keys/key.ts';
import { pointsOfAlgorithm } from '../tables/samples/split-algorithms.ts';
import type { KeyedRows } from './keyed-rows.ts';
import type { RankedKeys } from './ranked.ts';
import type { DesignRequest } from './state.ts';
import { readTypedPoints } from './typed-points.ts';

/* Split points. A point is the first key of the split after it. */

export interface Splitting {
  /** Null for balanced ones, which go by the keys. */
  readonly points: readonly Key[] | null;
  /** How many splits are asked for. */
  readonly count: number;
  readonly diagnostics: readonly Diagnostic[];
}

export function splittingOf({
  splitBy,
  splitCount,
  splits,
}: Pick<DesignRequest, 'splitBy' | 'splitCount' | 'splits'>): Splitting {
  const diagnostics: Diagnostic[] = [];
  const points = attempt(diagnostics, () => {
    if (splitBy === 'typed') return readTypedPoints(splits, diagnostics);
    if (splitCount < 2) throw syntaxError('The number of splits is at least 2');
    checkCount(splitCount, 'samples');
    return pointsOfAlgorithm(splitBy, splitCount);
  });
  return {
    points: points ?? null,
    count: points ? points.length + 1 : splitCount,
    diagnostics: diagnostics.map((each) => ({ ...each, input: 'splits' })),
  };
}

/** The splits differ by at most one distinct key. There are fewer where there are not enough keys. */
export function balancedPoints(keys: RankedKeys, wanted: number, from = 0, to = keys.distinct): Key[] {
  const splits = Math.min(wanted, to - from);
  return Array.from({ length: Math.max(0, splits - 1) }, (_, at) => {
    const rank = from + Math.floor(((at + 1) * (to - from)) / splits);
    return shortestBetween(keys.keyOfRank(rank - 1), keys.keyOfRank(rank));
  });
}

/**
 * Where a time follows a salt, a point inside a bucket holds a date, and later rows all fall on one side of it. So each edge of
 * a bucket is a point, as far as the splits go. Undefined for any other key.
 */
export function bucketPoints({ cut: { layout }, ranked }: KeyedRows, wanted: number): Key[] | undefined {
  const [first, second] = layout.parts;
  if (!first?.salt?.values || second?.encoding.kind !== 'time') return undefined;
  const starts = first.salt.values.map((bytes) => joinKeys(layout.lead, bytes)).sort();
  const share = (at: number, of: number, among: number): number => Math.floor((at * of) / among);
  if (wanted <= starts.length)
    return Array.from({ length: wanted - 1 }, (_, at) => starts[share(at + 1, starts.length, wanted)]!);
  return starts.flatMap((start, at) => {
    const [from, to] = [ranked.below(start), at + 1 < starts.length ? ranked.below(starts[at + 1]!) : ranked.distinct];
    const inner = balancedPoints(
      ranked,
      share(at + 1, wanted, starts.length) - share(at, wanted, starts.length),
      from,
      to,
    );
    return at === 0 ? inner : [start, ...inner];
  });
}

/** Above `low` and at most `high`. It ends in a letter or a digit where it can, which every tool takes as it is. */
function shortestBetween(low: Key, high: Key): Key {
  const shared = sharedBytes(low, high);
  const floor = shared < low.length ? low.charCodeAt(shared) : -1;
  const top = high.charCodeAt(shared);
  let last = top;
  while (last > floor && !/[\da-z]/i.test(String.fromCharCode(last))) last--;
  return joinKeys(sliceKey(high, 0, shared), keyOfBytes([last > floor ? last : top]));
}
