import { groupBy } from '../../core/base/search.ts';
import { joinKeys, prefixEnd, sliceKey, type Key } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { intersectCoalesced } from '../../core/ranges/intersect.ts';
import { between, isSameRange, prefixRange, type RowRange } from '../../core/ranges/range.ts';
import { cutKey } from '../cut.ts';
import { formatBytes } from '../encodings/encoding.ts';
import { endsItself, type Layout } from '../layout.ts';
import { joinPieces } from '../write-key.ts';

/* Ranges, bucket by bucket of a salt. With the salt cut out of their keys, those of all buckets lie on one axis. */

export interface Bucket {
  /** Its value, as a person reads it. */
  readonly name: string;
  readonly bytes: Key;
  /** Without the salt. */
  readonly ranges: readonly RowRange[];
}

/** Of the prefixes that stand before a salt, only so many are looked at. */
const MOST_PREFIXES = 200;

/** The index of the first salt that has few values and more parts after it, or -1. */
export function saltIndex({ parts }: Layout): number {
  const at = parts.findIndex(({ salt }) => salt?.values);
  return at >= 0 && at < parts.length - 1 && parts.slice(0, at + 1).every(endsItself) ? at : -1;
}

/** The layout of keys whose salt is cut out. */
export function withoutSalt(layout: Layout): Layout {
  const parts = layout.parts.toSpliced(saltIndex(layout), 1).map((part) => ({ ...part, salt: undefined }));
  return { ...layout, parts };
}

/** `ranges` are coalesced. Where parts stand before the salt, only the values that some bound names are covered. */
export function bucketsOf(layout: Layout, ranges: readonly RowRange[]): Bucket[] {
  const at = saltIndex(layout);
  const { salt, encoding, ending } = layout.parts[at]!;
  const prefixes = at === 0 ? [layout.lead] : prefixesBefore(layout, at, ranges);
  return salt!.values!.map((bytes) => ({
    name: formatBytes(encoding, bytes)!,
    bytes,
    ranges: prefixes.flatMap((prefix) => {
      const lead = joinKeys(prefix, bytes, ending);
      const unsalted = (key: Key): Key => (prefix + sliceKey(key, lead.length)) as Key;
      return intersectCoalesced([prefixRange(lead)], ranges)
        .filter(({ end }) => end !== lead)
        .map(({ start, startOpen, end, endClosed }) =>
          end.startsWith(lead)
            ? between(unsalted(start), startOpen, unsalted(end), endClosed)
            : between(unsalted(start), startOpen, prefixEnd(prefix), false),
        );
    }),
  }));
}

function prefixesBefore(layout: Layout, at: number, ranges: readonly RowRange[]): Key[] {
  const prefixes = new Set<Key>();
  for (const bound of ranges.flatMap(({ start, end }) => [start, end])) {
    const { pieces } = cutKey(layout, bound);
    if (pieces.length > at) prefixes.add(joinPieces(layout, pieces.slice(0, at)));
    if (prefixes.size >= MOST_PREFIXES) break;
  }
  return [...prefixes].sort();
}

/** Buckets that are read alike, the largest group first. */
export function alikeBuckets(buckets: readonly Bucket[]): Bucket[][] {
  const groups = [
    ...groupBy(buckets, ({ ranges }) => `${ranges.length} ${ranges[0]?.start} ${ranges.at(-1)?.end}`).values(),
  ].flatMap((similar) => {
    const alike: Bucket[][] = [];
    for (const bucket of similar) {
      const own = alike.find(([first]) => first!.ranges.every((range, at) => isSameRange(range, bucket.ranges[at]!)));
      if (own) own.push(bucket);
      else alike.push([bucket]);
    }
    return alike;
  });
  return groups.sort(
    (a, b) => Number(b[0]!.ranges.length > 0) - Number(a[0]!.ranges.length > 0) || b.length - a.length,
  );
}

/** Such as "0 to 2, 4 and 7". */
export function bucketNames(all: readonly Bucket[], some: readonly Bucket[]): string[] {
  const chosen = new Set(some);
  const runs: Bucket[][] = [];
  for (const [at, bucket] of all.entries()) {
    if (!chosen.has(bucket)) continue;
    if (!chosen.has(all[at - 1]!)) runs.push([]);
    runs.at(-1)!.push(bucket);
  }
  return runs.flatMap((run) =>
    run.length > 2 ? `${run[0]!.name} to ${run.at(-1)!.name}` : run.map(({ name }) => name),
  );
}

/** A range from `bucketsOf`, as it is in one bucket. */
export function withSaltIn(
  layout: Layout,
  { bytes }: Pick<Bucket, 'bytes'>,
  { start, startOpen, end, endClosed }: RowRange,
): RowRange {
  const at = saltIndex(layout);
  const prefix = at === 0 ? layout.lead : joinPieces(layout, cutKey(withoutSalt(layout), start).pieces.slice(0, at));
  const lead = joinKeys(prefix, bytes, layout.parts[at]!.ending);
  const salted = (key: Key): Key => joinKeys(lead, sliceKey(key, prefix.length));
  return end !== '' && end.startsWith(prefix)
    ? between(salted(start), startOpen, salted(end), endClosed)
    : between(salted(start), startOpen, prefixEnd(lead), false);
}

/** A range without its salt, as it is in each bucket. */
export function inAllBuckets(layout: Layout, range: RowRange): RowRange[] {
  return layout.parts[saltIndex(layout)]!.salt!.values!.map((bytes) => withSaltIn(layout, { bytes }, range));
}

const MOST_IN_EVERY_BUCKET = 20_000;

/** What any bucket has of some coalesced ranges, in all the buckets. Past a limit, the ranges as they are. */
export function inEveryBucket(layout: Layout, ranges: readonly RowRange[]): readonly RowRange[] {
  if (saltIndex(layout) < 0 || ranges.length > MOST_IN_EVERY_BUCKET) return ranges;
  const buckets = bucketsOf(layout, ranges);
  const unsalted = coalesce(buckets.flatMap((bucket) => bucket.ranges));
  if (unsalted.length * buckets.length > MOST_IN_EVERY_BUCKET) return ranges;
  return coalesce([
    ...ranges,
    ...buckets.flatMap((bucket) => unsalted.map((range) => withSaltIn(layout, bucket, range))),
  ]);
}

/** A key of one bucket on the axis that all share. Undefined for one that is in no bucket. */
export function keyWithoutSalt(layout: Layout, key: Key): { bytes: Key; key: Key } | undefined {
  const [bytes] = cutKey(layout, key).pieces;
  const { lead, parts } = layout;
  return bytes === undefined
    ? undefined
    : { bytes, key: joinKeys(lead, sliceKey(key, lead.length + bytes.length + parts[0]!.ending.length)) };
}
