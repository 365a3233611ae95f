import { collapse, type Diagnostic } from '../../../core/base/finding.ts';
import { groupBy } from '../../../core/base/search.ts';
import { list, quote } from '../../../core/base/words.ts';
import type { RowRange } from '../../../core/ranges/range.ts';
import type { Layout } from '../../../layout/layout.ts';
import { MOST_TOLD } from '../../../layout/tell/lines.ts';
import { wordingOf } from '../../../layout/tell/spoken.ts';
import { MOST_OPENED } from '../comparison.ts';
import { type Difference, differencesByParts, holdsFittingKeys, inBytes } from '../differences.ts';
import { type Cover, jobsAround, jobsReading } from './cover.ts';

/* What is wrong with a set of jobs, in words. */

export interface CoverFault {
  readonly kind: 'missed' | 'twice' | 'extra';
  readonly difference: Difference;
  /** The jobs that it lies between, or that read it. */
  readonly jobs: string;
}

/** The first few of each kind, by parts where there is a layout. */
export function faultsOf(cover: Cover, layout: Layout | undefined, most: number): CoverFault[] {
  return (['missed', 'twice', 'extra'] as const).flatMap((kind) => {
    const ranges = cover[kind];
    if (ranges.length > MOST_TOLD || !layout)
      return ranges
        .slice(0, most)
        .map((range) => ({ kind, difference: inBytes(range), jobs: jobsAt(cover, kind, range) }));
    // Ranges that the same jobs are to blame for are told together, as those in the buckets of a salt are.
    const blamed = [...groupBy(ranges, (range) => jobsAt(cover, kind, range))].slice(0, most);
    return blamed
      .flatMap(([jobs, own]) => toldTogether(layout, own).map((difference) => ({ kind, difference, jobs })))
      .slice(0, most);
  });
}

/** In no more lines than there are ranges. */
function toldTogether(layout: Layout, ranges: readonly RowRange[]): Difference[] {
  const fitting = ranges.filter((range) => holdsFittingKeys(layout, range));
  const alone = (range: RowRange): Difference => {
    const [first, other] = differencesByParts(layout, [range], [], []);
    return first && !other
      ? first
      : { ...(first ?? inBytes(range)), range: wordingOf(layout).range(range), parts: undefined };
  };
  const together = differencesByParts(layout, fitting, [], []);
  return [
    ...(together.length < fitting.length ? together : fitting.map(alone)),
    ...ranges.flatMap((range) =>
      fitting.includes(range) ? [] : { ...inBytes(range), cause: 'No key of the layout lies there' },
    ),
  ];
}

export function jobsAt(cover: Cover, kind: CoverFault['kind'], range: RowRange): string {
  if (kind !== 'missed') return `read by ${list(jobsReading(cover, range).map(({ name }) => quote(name)))}`;
  const { before, after } = jobsAround(cover, range);
  if (before && after)
    return before === after
      ? `between two ranges of ${quote(before.name)}`
      : `between ${quote(before.name)} and ${quote(after.name)}`;
  if (before) return `after ${quote(before.name)}`;
  return after ? `before ${quote(after.name)}` : 'not next to any job’s range';
}

export function coverFindings(cover: Cover, layout: Layout | undefined): Diagnostic[] {
  const faults = faultsOf(cover, layout, MOST_OPENED);
  const ofKind = (wanted: CoverFault['kind']): CoverFault[] => faults.filter(({ kind }) => kind === wanted);
  return [
    ...collapse(ofKind('missed'), ({ difference: { range, key }, jobs }) => ({
      code: 'job-gap',
      title: `No job reads ${quote(range)}`,
      detail: `The gap lies ${jobs}.`,
      proof: key,
    })),
    ...collapse(ofKind('twice'), ({ difference: { range, key }, jobs }) => ({
      code: 'job-overlap',
      title: `More than one job reads ${quote(range)}`,
      detail: `It is ${jobs}. Ranges merge inside one job, but never between jobs.`,
      proof: key,
    })),
  ];
}
