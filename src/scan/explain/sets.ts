import type { Verdict } from '../../core/base/verdict.ts';
import { count, list, quote, size } from '../../core/base/words.ts';
import { type RowRange, spanning } from '../../core/ranges/range.ts';
import { AS_BYTES } from '../../core/ranges/wording.ts';
import type { Layout } from '../../layout/layout.ts';
import { saltIndex } from '../../layout/tell/buckets.ts';
import { MOST_TOLD } from '../../layout/tell/lines.ts';
import { wordingOf } from '../../layout/tell/spoken.ts';
import { type ScanAnalysis, shownLayout } from '../analysis/analyse.ts';
import { type CoverFault, faultsOf } from '../analysis/sets/cover-findings.ts';
import { type Cover, isExact, type SetMember } from '../analysis/sets/cover.ts';
import type { JobCut, Piece } from '../analysis/sets/cutting.ts';
import { memberOf } from '../analysis/sets/members.ts';
import { laneOfMember } from '../analysis/sets/set-lanes.ts';
import type { SizeOfRanges } from '../analysis/sizes.ts';
import { scansIn } from '../model/reading.ts';
import { bucketByBucket, readByParts } from './by-parts.ts';

/* A set of jobs, and a job that is cut into one, in words. */

export function coverHeadline(cover: Cover, layout: Layout | undefined): string {
  const { whole, jobs, doubts } = cover;
  if ([whole, ...jobs].some((each) => each?.hasFailed)) return 'Keyspan cannot tell whether the jobs read every key';
  const faults = faultsOf(cover, layout, MOST_TOLD);
  const amountOf = (wanted: CoverFault['kind']): number =>
    cover[wanted].length > MOST_TOLD ? cover[wanted].length : faults.filter(({ kind }) => kind === wanted).length;
  const found = [
    cover.missed.length > 0 && count(amountOf('missed'), 'gap'),
    cover.twice.length > 0 && count(amountOf('twice'), 'overlap'),
    cover.extra.length > 0 && `${count(amountOf('extra'), 'range')} outside the target`,
  ].filter((each) => each !== false);
  const verb = (plural: string, singular: string): string =>
    `${doubts.length > 0 ? 'probably ' : ''}${jobs.length === 1 ? singular : plural}`;
  const subject = jobs.length === 1 ? 'The job' : `The ${count(jobs.length, 'job')}`;
  if (found.length > 0) return `${subject} ${verb('have', 'has')} ${list(found)}`;
  return whole
    ? `${subject} ${verb('read', 'reads')} each key of the target once`
    : `${subject} ${verb('have', 'has')} no gap and no overlap between them`;
}

/** What the headline leaves unsaid. */
export function coverCaveats({ whole, jobs, doubts }: Cover): string[] {
  const filtered = jobs.filter(({ isFiltered }) => isFiltered).map(({ name }) => quote(name));
  return [
    ...doubts,
    ...(whole
      ? []
      : ['No target says what should be read, so keys before the first job and after the last are not checked.']),
    ...(filtered.length > 0
      ? [`A filter in ${list(filtered)} may drop rows after they are read, which is not compared.`]
      : []),
  ];
}

const MOST_CAVEATS = 3;

export function coverVerdict(cover: Cover, layout: Layout | undefined, ofJob: Verdict): Verdict {
  const hasFailed = [cover.whole, ...cover.jobs].some((each) => each?.hasFailed);
  const isProof = isExact(cover) && cover.doubts.length === 0;
  return {
    kind: hasFailed ? 'refused' : cover.doubts.length > 0 ? 'probable' : 'known',
    headline: coverHeadline(cover, layout),
    detail: coverCaveats(cover).slice(0, MOST_CAVEATS).join(' '),
    withoutFindings: isProof ? ofJob.withoutFindings : 'The job in the editor has no findings of its own.',
  };
}

export const FAULT_NAMES: Readonly<Record<CoverFault['kind'], string>> = {
  missed: 'Gap',
  twice: 'Overlap',
  extra: 'Outside',
};

const RANGES_NAMED = 2;

/** Some ranges in one line. */
export function rangesInWords(ranges: readonly RowRange[], layout: Layout | undefined): string {
  const told = layout && readByParts(layout, ranges, true);
  const inOneLine = told?.details.length === 0 ? told.what : undefined;
  // One range may hold whole buckets of a salt, and their number does not say which.
  if (inOneLine !== undefined && (ranges.length > 1 || saltIndex(layout!) !== 0)) return inOneLine;
  const byBucket = layout && bucketByBucket(layout, ranges);
  if (byBucket) return byBucket;
  const said = (layout ? wordingOf(layout) : AS_BYTES).range;
  if (ranges.length <= RANGES_NAMED) return ranges.map(said).join('; ') || 'nothing';
  const lines = layout && saltIndex(layout) >= 0 ? told?.lines : undefined;
  return lines ?? `${count(ranges.length, 'range')} in ${said(spanning(ranges[0]!, ranges.at(-1)!))}`;
}

/** Such as "about 3.2 GiB" or "216 keys". Empty when neither is known. */
export function pieceAmount(piece: Piece, { basis }: JobCut): string {
  if (basis === 'keys' || piece.bytes === null) return piece.keys > 0 ? count(piece.keys, 'listed key') : '';
  return sizeInWords(piece);
}

/** Empty for a size that is not known. */
export function sizeInWords({ bytes, isUpperBound }: SizeOfRanges): string {
  return bytes === null ? '' : `${isUpperBound ? 'at most' : 'about'} ${size(bytes)}`;
}

/** What whoever runs the pieces must know. */
export function cuttingCaveats(analysis: ScanAnalysis): string[] {
  const doubt = memberOf('', analysis).doubt;
  const others = scansIn(analysis.reading).filter(({ read }) => read() !== analysis.scan && !read().isOnlyWritten);
  return [
    ...(analysis.cutting?.shortfall ? [analysis.cutting.shortfall] : []),
    ...(doubt ? [`The job ${doubt}. The same holds for each piece.`] : []),
    ...(others.length > 0
      ? [
          `Each piece keeps the text’s other ${others.length === 1 ? 'scan' : 'scans'}, ${list(others.map(({ name }) => quote(name)))}.`,
        ]
      : []),
  ];
}

export interface CuttingResult {
  readonly rows: readonly { readonly reads: string; readonly amount: string }[];
  readonly basis: JobCut['basis'];
  readonly caveats: readonly string[];
}

export function cuttingResult(analysis: ScanAnalysis): CuttingResult | null {
  const { cutting } = analysis;
  const layout = shownLayout(analysis);
  const rows = cutting?.pieces.map((piece) => ({
    reads: rangesInWords(piece.read, layout),
    amount: pieceAmount(piece, cutting),
  }));
  return cutting && { rows: rows!, basis: cutting.basis, caveats: cuttingCaveats(analysis) };
}

export interface SetResult {
  readonly jobs: readonly (Pick<SetMember, 'name' | 'place' | 'doubt'> & {
    readonly reads: string;
    readonly lane: string;
  })[];
  readonly shown: number;
  readonly faults: readonly CoverFault[];
}

const MOST_FAULTS = 50;

export function setResult(analysis: ScanAnalysis): SetResult | null {
  if (!analysis.set) return null;
  const { cover, shown } = analysis.set;
  const layout = shownLayout(analysis);
  const jobs = cover.jobs.map((job) => {
    const { name, place, doubt, read, hasFailed } = job;
    return { name, place, doubt, reads: hasFailed ? '' : rangesInWords(read, layout), lane: laneOfMember(job) };
  });
  return { jobs, shown, faults: faultsOf(cover, layout, MOST_FAULTS) };
}
