import { applyEdits, difference } from '../../core/base/edits.ts';
import { sharedLength } from '../../core/base/search.ts';
import { count, list, quote } from '../../core/base/words.ts';
import { joinKeys, type Key, prefixEnd, sharedBytes, sliceKey } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { intersectCoalesced, isWithin, subtract } from '../../core/ranges/intersect.ts';
import {
  compareEnds,
  compareStarts,
  halfOpen,
  isEmpty,
  isWholeTable,
  prefixRange,
  type RowRange,
  singleKey,
  spanning,
} from '../../core/ranges/range.ts';
import { AS_BYTES } from '../../core/ranges/wording.ts';
import { cutKey, startsOf } from '../../layout/cut.ts';
import type { Layout } from '../../layout/layout.ts';
import { inEveryBucket } from '../../layout/tell/buckets.ts';
import { wordingOf } from '../../layout/tell/spoken.ts';
import { type ScanAnalysis, shownLayout } from '../analysis/analyse.ts';
import { type Job, readJob } from '../analysis/job.ts';
import { groupedKeys } from '../analysis/listed/groups.ts';
import { readByParts } from '../explain/by-parts.ts';
import { layoutOfListed } from '../explain/listed/summary.ts';
import { shapeOf } from '../model/ranges.ts';
import { unionIn } from './intended.ts';
import type { CheckedEdit, EditOutcome, RangeEdit, Refusal } from './model.ts';
import { writeRangeEdit } from './write-range.ts';

/* Makes a job read more. Each step is an edit like a drag, so it is read back before the next. */

export type Widening = { readonly written: CheckedEdit; readonly said: string } | { readonly why: string };

const MOST_RANGES = 64;
const FEW_KEYS = 8;

/** The keys from `first` to `last`, out to the whole values of the part in which those two differ. */
function roundRange(first: Key, last: Key, layout: Layout | undefined): RowRange {
  if (first === last) return singleKey(first);
  const [low = [], high = []] = layout ? [first, last].map((key) => cutKey(layout, key).pieces) : [];
  const depth = sharedLength(low, high) + 1;
  const startOf = (key: Key, pieces: readonly Key[]): Key =>
    sliceKey(
      key,
      0,
      Math.min(low.length, high.length) >= depth
        ? (startsOf(layout!, pieces)[depth] ?? key.length)
        : sharedBytes(first, last) + 1,
    );
  return halfOpen(startOf(first, low), prefixEnd(startOf(last, high)));
}

/** A range around two such keys would be mostly other keys. */
function startApart(first: Key, last: Key, layout: Layout | undefined): boolean {
  const [low, high] = [first, last].map(
    (key) => (layout && layout.parts.length > 1 && cutKey(layout, key).pieces[0]) || key[0],
  );
  return low !== high;
}

/** For each gap that a group's keys lie in, a range around those keys. A salt's bucket gets what the others have. */
export function rangesAroundGroup(analysis: ScanAnalysis, group: number): RowRange[] {
  const { keys } = analysis.listed;
  const layout = layoutOfListed(analysis);
  const { runs, isInSaltGap } = groupedKeys(analysis).groups[group]!;
  if (isInSaltGap) return runs.map(({ gap }) => gap!);
  const bySalt =
    layout &&
    aroundSaltedKeys(
      layout,
      runs.flatMap(({ first, end }) => keys.slice(first, end)),
      analysis.read,
    );
  return (
    bySalt ??
    runs.flatMap(({ first, end, gap }) =>
      end - first <= FEW_KEYS && startApart(keys[first]!, keys[end - 1]!, layout)
        ? keys.slice(first, end).map(singleKey)
        : intersectCoalesced([roundRange(keys[first]!, keys[end - 1]!, layout)], [gap!]),
    )
  );
}

/** Under a leading salt: for each key, its fewest further parts that no bucket reads anything of, in all the buckets. */
function aroundSaltedKeys(layout: Layout, keys: readonly Key[], read: readonly RowRange[]): RowRange[] | undefined {
  const { salt, ending } = layout.parts[0]!;
  if (!salt?.values) return undefined;
  const wanted = new Set<Key>();
  const inAny = inEveryBucket(layout, read);
  for (const key of keys) {
    const { fit, pieces } = cutKey(layout, key);
    const [, afterSalt, ...starts] = startsOf(layout, pieces);
    const end = starts.find((at) => intersectCoalesced([prefixRange(sliceKey(key, 0, at))], inAny).length === 0);
    if (fit !== 'whole' || end === undefined) return undefined;
    if (wanted.add(sliceKey(key, afterSalt!, end)).size > MOST_RANGES) return undefined;
  }
  return subtract(
    salt.values.flatMap((bucket) =>
      [...wanted].map((rest) => prefixRange(joinKeys(layout.lead, bucket, ending, rest))),
    ),
    read,
  );
}

/** A range of its own, or else a neighbour that reaches further. A neighbour that it touches is tried first. */
function editsToAdmit(job: Job, list: RangeEdit['list'], range: RowRange): RangeEdit[] {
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
  return [...editsWhere(true), { of: 'range', list, before: null, after: shapeOf(range) }, ...editsWhere(false)];
}

/** A job that has no range yet, and so reads nothing or everything, then reads just these. */
export function widen(analysis: ScanAnalysis, ranges: readonly RowRange[]): Widening {
  if (ranges.length > MOST_RANGES)
    return {
      why: `That takes ${count(ranges.length, 'more range')}, and Keyspan adds at most ${MOST_RANGES} at once. Copy the keys, and read them in a job of their own.`,
    };
  const isOpen = analysis.isBlank || (analysis.written === null && isWholeTable(analysis.read));
  if (!isOpen && isWithin(ranges, analysis.read)) return { why: 'The job reads that already.' };
  let job: Job = analysis;
  let last: CheckedEdit | undefined;
  let dropsFormat = false;
  for (const range of ranges)
    for (const list of ['configured', 'filter'] as const) {
      const isFirst = isOpen && job === analysis && list === 'configured';
      if (!isFirst && isWithin([range], unionIn(job, list))) continue;
      const step = firstWritten(job, editsToAdmit(job, list, range));
      if ('why' in step) return { why: step.why };
      last = step;
      dropsFormat ||= step.dropsFormat === true;
      job = readJob({
        ...job.request,
        ...(dropsFormat && { format: undefined }),
        source: applyEdits(job.source, step.edits),
      });
    }
  const added = isOpen ? job.read : subtract(job.read, analysis.read);
  const layout = shownLayout(analysis);
  const inOneLine = layout && added.length > 2 ? readByParts(layout, added) : undefined;
  const told =
    inOneLine?.what !== undefined && inOneLine.details.length === 0
      ? quote(inOneLine.what)
      : list(
          added.slice(0, 2).map((range) => quote((layout ? wordingOf(layout) : AS_BYTES).range(range))),
          2,
          added.length,
        );
  return {
    written: { ...last!, edits: [difference(analysis.source, job.source)], ...(dropsFormat && { dropsFormat }) },
    said: [`The job now ${isOpen ? '' : 'also '}reads ${told}.`, last!.note].filter(Boolean).join(' '),
  };
}

function firstWritten(job: Job, edits: readonly RangeEdit[]): EditOutcome {
  const refusals: Refusal[] = [];
  for (const edit of edits) {
    const outcome = writeRangeEdit(job, edit);
    if (!('why' in outcome)) return outcome;
    refusals.push(outcome);
  }
  return refusals[0]!;
}
