import { applyEdits, difference } from '../../core/base/edits.ts';
import { count, list, quote } from '../../core/base/words.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { isSameUnion, isWithin, subtract } from '../../core/ranges/intersect.ts';
import {
  asHalfOpen,
  compareEnds,
  compareStarts,
  isEmpty,
  isSingleKey,
  isWholeTable,
  prefixRange,
  type RowRange,
  spanning,
} from '../../core/ranges/range.ts';
import { AS_BYTES } from '../../core/ranges/wording.ts';
import { MOST_TOLD, toldLines } from '../../layout/tell/lines.ts';
import { wordingOf } from '../../layout/tell/spoken.ts';
import { type ScanAnalysis, shownLayout } from '../analysis/analyse.ts';
import { compareReads } from '../analysis/comparison.ts';
import { holdsFittingKeys } from '../analysis/differences.ts';
import { type Job, readJob } from '../analysis/job.ts';
import { sizeOfRanges, sizesOf } from '../analysis/sizes.ts';
import { readByParts } from '../explain/by-parts.ts';
import { sizeInWords } from '../explain/sets.ts';
import { shapeOf } from '../model/ranges.ts';
import { partsFormat } from '../readers/parts.ts';
import { MOST_ADDED } from './around-keys.ts';
import { checkCandidates } from './checked-writer.ts';
import { unionIn } from './intended.ts';
import type { CheckedEdit, EditOutcome, RangeEdit, Refusal } from './model.ts';
import { writeRangeEdit } from './write-range.ts';

/* Makes a job read more. Each step is an edit like a drag, so it is read back before the next. */

export type Widening = { readonly written: CheckedEdit; readonly said: string } | { readonly why: string };

/** A text that cannot name one key may take the range that holds only it, or else its prefix. */
function admit(job: Job, list: RangeEdit['list'], range: RowRange): EditOutcome {
  const ranges = isSingleKey(range) ? [range, asHalfOpen(range), prefixRange(range.start)] : [range];
  const tries = ranges.map((each) => editsFor(job, list, each));
  const exact = tries.flatMap((each) => each.exact);
  const refusals: Refusal[] = [];
  for (const edit of [...exact, ...tries.flatMap(({ wider }) => wider)]) {
    const outcome = writeRangeEdit(job, edit);
    if (!('why' in outcome)) return outcome;
    refusals.push(outcome);
  }
  // Why the plainest range of its own cannot be written says the most.
  return refusals[exact.length - 1]!;
}

/** A neighbour that the range touches, or a range of its own. Failing those, a neighbour that reaches over the gap. */
function editsFor(job: Job, list: RangeEdit['list'], range: RowRange): { exact: RangeEdit[]; wider: RangeEdit[] } {
  const items = (list === 'configured' ? job.configured : (job.second ?? [])).filter((item) => !isEmpty(item.range));
  const [before, after] = [
    items.filter((item) => compareStarts(item.range, range) < 0).sort((a, b) => compareEnds(b.range, a.range))[0],
    items.filter((item) => compareStarts(item.range, range) >= 0).sort((a, b) => compareStarts(a.range, b.range))[0],
  ];
  const stretched = [before, after].flatMap((item) => {
    if (!item) return [];
    const both = coalesce([item.range, range]);
    const edit: RangeEdit = {
      of: 'range',
      list,
      before: { range: item.range, at: item.from },
      after: { range: spanning(both[0]!, both.at(-1)!), kind: 'range' },
    };
    return { edit, touches: both.length === 1 };
  });
  const editsWhere = (touches: boolean): RangeEdit[] =>
    stretched.filter((each) => each.touches === touches).map(({ edit }) => edit);
  return {
    exact: [...editsWhere(true), { of: 'range', list, before: null, after: shapeOf(range) }],
    wider: editsWhere(false),
  };
}

/** A job that has no range yet, and so reads nothing or everything, then reads just these. */
export function widen(analysis: ScanAnalysis, ranges: readonly RowRange[]): Widening {
  const asQuery = firstQuery(analysis, ranges);
  if (!asQuery && ranges.length > MOST_ADDED)
    return {
      why: `That takes ${count(ranges.length, 'more range')}, and Keyspan adds at most ${MOST_ADDED} at once. Copy the keys, and read them in a job of their own.`,
    };
  const isOpen = analysis.isBlank || (analysis.written === null && isWholeTable(analysis.read));
  if (!isOpen && isWithin(ranges, analysis.read)) return { why: 'The job reads that already.' };
  const widened =
    asQuery ?? (isOpen ? undefined : withMoreQueries(analysis, ranges)) ?? stepByStep(analysis, ranges, isOpen);
  if ('why' in widened) return widened;
  const { job, written } = widened;
  const added = isOpen ? job.read : subtract(job.read, analysis.read);
  const layout = shownLayout(analysis);
  const byParts = layout && added.length > 2 ? readByParts(layout, added) : undefined;
  const line = byParts?.details.length === 0 ? (byParts.lines ?? quote(byParts.what!)) : undefined;
  const told =
    line ??
    list(
      added.slice(0, 2).map((range) => quote((layout ? wordingOf(layout) : AS_BYTES).range(range))),
      2,
      added.length,
    );
  const amount = isOpen ? '' : growthInWords(analysis, job.read);
  return {
    written: { ...written, edits: [difference(analysis.source, job.source)] },
    said: [`The job now ${isOpen ? '' : 'also '}reads ${told}.`, amount, written.note].filter(Boolean).join(' '),
  };
}

/** A whole value of a part can be far more than the keys that asked for it. Empty where the samples give no sizes. */
function growthInWords(analysis: ScanAnalysis, read: readonly RowRange[]): string {
  const sizes = sizesOf(analysis);
  const [before, after] = [analysis.read, read].map((ranges) => sizeInWords(sizeOfRanges(analysis, sizes, ranges)));
  return before && after && before !== after ? `It read ${before}, and now reads ${after}.` : '';
}

interface Widened {
  readonly job: Job;
  readonly written: CheckedEdit;
}

/** With a layout and no job, ranges in every bucket become one line. */
function firstQuery(
  { isBlank, layout, source, request }: ScanAnalysis,
  ranges: readonly RowRange[],
): Widened | undefined {
  if (!isBlank || !layout || ranges.length < 2 || ranges.length > MOST_TOLD) return undefined;
  const wanted = coalesce(ranges);
  const insert = `${source.trim() === '' || source.endsWith('\n') ? '' : '\n'}${toldLines(layout.layout, wanted).join('\n')}`;
  const job = readJob({ ...request, format: undefined, source: source + insert });
  const edits = [{ from: source.length, to: source.length, insert }];
  return isSameUnion(job.read, wanted)
    ? { job, written: { field: 'source', edits, note: null, range: null, dropsFormat: true } }
    : undefined;
}

/** Beside a query by parts they become lines of their own, all at once, so that one line can serve every bucket. */
function withMoreQueries(job: Job, ranges: readonly RowRange[]): Widened | undefined {
  const { scan, format, layout, read, rowFilters } = job;
  if (format !== partsFormat || scan.kind !== 'ranges' || !layout) return undefined;
  const changes = ranges.map((range) => ({ list: 'configured', item: undefined, after: shapeOf(range) }) as const);
  const isMet = (written: Job): boolean => {
    const { added, dropped } = compareReads(coalesce([...read, ...ranges]), written.read);
    return ![...added, ...dropped].some((range) => holdsFittingKeys(layout.layout, range));
  };
  const candidates = scan.edit?.(changes, { added: [], dropped: [] }) ?? [];
  const [best] = checkCandidates(job, candidates, {
    isMet,
    holdsIn: ({ after }) => isWithin(ranges, after.read),
  }).passed;
  const note = rowFilters.length > 0 ? 'The new lines have none of your other conditions.' : null;
  return best && { job: best.written, written: { field: 'source', edits: best.edits, note, range: null } };
}

function stepByStep(start: Job, ranges: readonly RowRange[], isOpen: boolean): Widened | { why: string } {
  let job = start;
  let last: CheckedEdit | undefined;
  let dropsFormat = false;
  for (const range of ranges)
    for (const list of ['configured', 'filter'] as const) {
      const isFirst = isOpen && job === start && list === 'configured';
      if (!isFirst && isWithin([range], unionIn(job, list))) continue;
      const step = admit(job, list, range);
      if ('why' in step) return { why: step.why };
      last = step;
      dropsFormat ||= step.dropsFormat === true;
      job = readJob({
        ...job.request,
        ...(dropsFormat && { format: undefined }),
        source: applyEdits(job.source, step.edits),
      });
    }
  return { job, written: { ...last!, ...(dropsFormat && { dropsFormat }) } };
}
