import type { FindingCode } from '../../core/base/finding.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { count, number, quote } from '../../core/base/words.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { complement, intersectCoalesced } from '../../core/ranges/intersect.ts';
import { type RowRange } from '../../core/ranges/range.ts';
import type { Layout } from '../../layout/layout.ts';
import { MOST_TOLD } from '../../layout/tell/lines.ts';
import { type Difference, differencesByParts, holdsFittingKeys, inBytes } from './differences.ts';
import { valuesOf, type Job } from './job.ts';

export interface ReadComparison {
  readonly dropped: readonly RowRange[];
  readonly kept: readonly RowRange[];
  readonly added: readonly RowRange[];
}

export interface ComparisonSummary {
  readonly headline: string;
  /** The first few of each. */
  readonly added: readonly Difference[];
  readonly dropped: readonly Difference[];
  readonly unlisted: number;
}

/** How many differences of each sign a summary lists, and how many the page can open. */
const MOST_LISTED = 4;
export const MOST_OPENED = 500;

export function compareReads(before: readonly RowRange[], after: readonly RowRange[]): ReadComparison {
  // No row has the empty key, so a range that holds only that is no difference.
  const only = (side: readonly RowRange[], other: readonly RowRange[]): RowRange[] =>
    intersectCoalesced(side, complement(other)).filter(({ end, endClosed }) => end !== '\0' || endClosed);
  return { dropped: only(before, after), kept: intersectCoalesced(before, after), added: only(after, before) };
}

/** With a layout, ranges that differ in one part make one difference. */
export function summarise(comparison: ReadComparison, most = MOST_LISTED, layout?: Layout): ComparisonSummary {
  const { added, dropped, kept } = comparison;
  const total = added.length + dropped.length;
  if (!layout || total === 0 || total > MOST_TOLD) {
    const [more, fewer] = [added, dropped].map((ranges) => ranges.slice(0, most).map(inBytes)) as [
      Difference[],
      Difference[],
    ];
    return {
      headline: headlineOf(added.length, dropped.length),
      added: more,
      dropped: fewer,
      unlisted: total - more.length - fewer.length,
    };
  }
  const read = kept.length <= MOST_TOLD ? coalesce([...kept, ...added]) : added;
  const [more, fewer] = [added, dropped].map((ranges) =>
    differencesByParts(
      layout,
      ranges.filter((range) => holdsFittingKeys(layout, range)),
      read,
      kept.length <= MOST_TOLD ? kept : [],
    ),
  ) as [Difference[], Difference[]];
  return {
    headline: headlineByParts(more, fewer),
    added: more.slice(0, most),
    dropped: fewer.slice(0, most),
    unlisted: Math.max(0, more.length - most) + Math.max(0, fewer.length - most),
  };
}

const LONGEST_HEADLINE = 80;

function headlineByParts(added: readonly Difference[], dropped: readonly Difference[]): string {
  const [only, other] = [...added, ...dropped];
  if (!only) return 'Reads the same keys, of those that fit the layout';
  if (!other && only.parts && only.range.length <= LONGEST_HEADLINE)
    return `${added.length > 0 ? 'Adds' : 'Drops'} ${only.range}`;
  const differences = count(added.length + dropped.length, 'difference');
  return added.length > 0 && dropped.length > 0
    ? differences
    : `${differences}, nothing ${added.length > 0 ? 'dropped' : 'added'}`;
}

function headlineOf(added: number, dropped: number): string {
  if (added === 0) return dropped === 0 ? 'Reads the same keys' : `Drops ${count(dropped, 'range')}`;
  return `Adds ${count(added, 'range')}${dropped === 0 ? '' : `, drops ${number(dropped)}`}`;
}

/** The job that this one is compared with. */
export interface Baseline {
  readonly job: Job;
  readonly findings: readonly PlacedFinding[];
  /** Null while either side has an error. */
  readonly comparison: ReadComparison | null;
  /** Why the comparison is less than sure. */
  readonly caveats: readonly string[];
  readonly isProbable: boolean;
}

const CAVEATS: Partial<Record<FindingCode, string>> = {
  uncertain: 'is only probable',
  'upper-bound': 'is only an upper bound',
  'lost-bytes': 'has lost bytes',
};

type ComparedJob = Job & { readonly hasFailed: boolean; readonly findings: readonly PlacedFinding[] };

export function compareWithBaseline(after: ComparedJob, before: ComparedJob): Baseline {
  const caveatsOf = (name: string, { findings, choice, rowFilters }: ComparedJob): string[] => {
    const { names = [], chosen = '' } = choice ?? {};
    return [
      ...new Set(findings.flatMap(({ code }) => (CAVEATS[code] ? [`${name} ${CAVEATS[code]}.`] : []))),
      ...(rowFilters.length > 0 ? [`${name} drops some rows after reading them, which is not compared.`] : []),
      ...(names.length > 1 ? [`${name} has ${names.length} scans, and only ${quote(chosen)} is compared.`] : []),
    ];
  };
  return {
    job: before,
    findings: before.findings,
    comparison: before.hasFailed || after.hasFailed ? null : compareReads(before.read, after.read),
    caveats: [
      ...caveatsOf('The baseline', before),
      ...caveatsOf('The job', after),
      ...([before, after].every((side) => valuesOf(side).length > 0) ? ['Both sides take the same values.'] : []),
    ],
    isProbable: [...before.findings, ...after.findings].some(({ code }) => code === 'uncertain'),
  };
}

export function summariseBaseline(
  { comparison, isProbable }: Baseline,
  most?: number,
  layout?: Layout,
): ComparisonSummary | null {
  const summary = comparison && summarise(comparison, most, layout);
  return summary && isProbable
    ? { ...summary, headline: `Probably ${summary.headline.replace(/^./, (letter) => letter.toLowerCase())}` }
    : summary;
}
