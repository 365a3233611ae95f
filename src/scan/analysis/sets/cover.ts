import { groupBy, sharedLength } from '../../../core/base/search.ts';
import { list, quote } from '../../../core/base/words.ts';
import { coalesce } from '../../../core/ranges/coalesce.ts';
import { intersectCoalesced, subtract } from '../../../core/ranges/intersect.ts';
import {
  compareEnds,
  compareStarts,
  endPosition,
  isSingleKey,
  type RowRange,
  spanning,
  startPosition,
} from '../../../core/ranges/range.ts';
import { cutKey } from '../../../layout/cut.ts';
import type { Layout } from '../../../layout/layout.ts';
import { inEveryBucket, saltIndex } from '../../../layout/tell/buckets.ts';
import { compareReads } from '../comparison.ts';

/* Whether some jobs read each key of a whole once. Overlaps merge inside one job, and never between jobs. */

/** A job of a set, or the whole that they should read. */
export interface SetMember {
  readonly name: string;
  /** Empty after an error. */
  readonly read: readonly RowRange[];
  /** Why it is not known to read just those keys, as the end of a sentence about it. */
  readonly doubt: string | null;
  readonly hasFailed: boolean;
  readonly isFiltered: boolean;
  readonly table: string | undefined;
  readonly instance: string | undefined;
  readonly project: string | undefined;
  /** Which text it is in, and which of that text's scans and commands it is. */
  readonly place: { readonly text: string; readonly scan: string | null; readonly command: number | null };
}

export interface Cover {
  readonly whole: SetMember | undefined;
  /** In the order of their first keys. */
  readonly jobs: readonly SetMember[];
  /** What the jobs read together. */
  readonly read: readonly RowRange[];
  /** The three lists are empty while a job or the whole has an error. */
  readonly missed: readonly RowRange[];
  readonly twice: readonly RowRange[];
  readonly extra: readonly RowRange[];
  /** Why the answer is no proof, in sentences. */
  readonly doubts: readonly string[];
}

export function coverOf(whole: SetMember | undefined, members: readonly SetMember[], layout?: Layout): Cover {
  const jobs = members.toSorted((a, b) =>
    a.read[0] && b.read[0] ? compareStarts(a.read[0], b.read[0]) : b.read.length - a.read.length,
  );
  const all = whole ? [whole, ...jobs] : jobs;
  const mismatches = (['table', 'instance', 'project'] as const).flatMap((level) => {
    const named = [
      ...groupBy(
        all.filter((each) => each[level] !== undefined),
        (each) => each[level]!,
      ),
    ];
    const sides = named.map(([name, [first]]) => `${quote(first!.name)} reads ${quote(name)}`);
    return named.length > 1 ? `They do not read one ${level}: ${list(sides)}.` : [];
  });
  const doubts = [...all.flatMap(({ name, doubt }) => (doubt ? `${quote(name)} ${doubt}.` : [])), ...mismatches];
  const read = coalesce(jobs.flatMap((job) => job.read));
  if (all.some(({ hasFailed }) => hasFailed)) return { whole, jobs, read, missed: [], twice: [], extra: [], doubts };
  const parts = jobs
    .flatMap((member, job) => member.read.map((range) => ({ range, job })))
    .sort((a, b) => compareStarts(a.range, b.range));
  const { shared, between } = jointsOf(parts);

  const { dropped = withinBuckets(between, read, layout), added = [] } = whole ? compareReads(whole.read, read) : {};
  return { whole, jobs, read, missed: dropped, twice: compareReads([], coalesce(shared)).added, extra: added, doubts };
}

/**
 * Where ranges in key order overlap, and the gaps from one job on to a later one. Other gaps are a job's own, or lie where
 * the jobs start over, as they do in each bucket of a salt.
 */
function jointsOf(parts: readonly { range: RowRange; job: number }[]): { shared: RowRange[]; between: RowRange[] } {
  const [shared, between]: [RowRange[], RowRange[]] = [[], []];
  let [furthest] = parts;
  for (const part of parts.slice(1)) {
    const [reached, { range }] = [furthest!.range, part];
    shared.push(...intersectCoalesced([reached], [range]));
    if (compareEnds(range, reached) <= 0) continue;
    if (part.job > furthest!.job) between.push(...subtract([spanning(reached, range)], [reached, range]));
    furthest = part;
  }
  return { shared, between };
}

/** From one bucket of a salt on to a later one, only what other buckets read is missed. Under an unknown hash, all of that is. */
function withinBuckets(gaps: RowRange[], read: readonly RowRange[], layout: Layout | undefined): RowRange[] {
  const saltAt = layout ? saltIndex(layout) : -1;
  if (!layout || saltAt < 0) return gaps;
  const elsewhere = inEveryBucket(layout, read);
  const between = gaps.flatMap((gap) => {
    const [low, high] = [gap.start, gap.end].map((bound) => cutKey(layout, bound).pieces);
    return sharedLength(low!, high!) === saltAt && elsewhere !== read ? intersectCoalesced([gap], elsewhere) : gap;
  });
  // Whoever asks for one row knows its bucket.
  const anywhere = layout.parts[saltAt]!.salt!.compute ? [] : read.filter((range) => !isSingleKey(range));
  return coalesce([...between, ...subtract(inEveryBucket(layout, anywhere), read)]);
}

export function isExact({ missed, twice, extra }: Cover): boolean {
  return missed.length + twice.length + extra.length === 0;
}

export function jobsReading({ jobs }: Cover, range: RowRange): SetMember[] {
  return jobs.filter(({ read }) => intersectCoalesced(read, [range]).length > 0);
}

/** The jobs that end right before a range, and that start right after it. */
export function jobsAround(
  { jobs }: Cover,
  range: RowRange,
): { before: SetMember | undefined; after: SetMember | undefined } {
  const [start, end] = [startPosition(range), endPosition(range)];
  return {
    before: start === '' ? undefined : jobs.find(({ read }) => read.some((each) => endPosition(each) === start)),
    after: end === '' ? undefined : jobs.find(({ read }) => read.some((each) => startPosition(each) === end)),
  };
}
