import { count, quote } from '../../core/base/words.ts';
import { formatKey } from '../../core/keys/escaped.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import { cutAtSamples, orderSamples } from '../../core/ranges/splits.ts';
import type { Diagram } from '../../picture/diagram.ts';
import type { KeyAxis } from '../../picture/key-axis.ts';
import { type ScanAnalysis, withLanes } from '../analysis/analyse.ts';
import { compareReads } from '../analysis/comparison.ts';
import { splitHolding } from '../analysis/facts.ts';
import type { Job } from '../analysis/job.ts';
import { lanesOf } from '../analysis/lanes.ts';
import { coverOf } from '../analysis/sets/cover.ts';
import { cutJob } from '../analysis/sets/cutting.ts';
import { sizesOf } from '../analysis/sizes.ts';
import { axisOf, scanDiagram } from '../explain/picture/diagram.ts';
import { pieceAmount } from '../explain/sets.ts';
import { describePartitionOfKey, partitionHolding } from '../explain/stream-reasons.ts';
import { intentOfEdit } from './intended.ts';
import { movedKeys, type PictureEdit } from './model.ts';
import { intendedSamples } from './write-cut.ts';

export interface Preview {
  readonly diagram: Diagram;
  /** For each of its stops, the same stop in the picture as it is, or -1. */
  readonly origins: Int32Array;
  /** A few words, such as "same keys". */
  readonly effect: string;
}

/** What an edit would do, worked out on the ranges alone. No text is written or read, and nothing is checked. */
export function previewOf(analysis: ScanAnalysis, axis: KeyAxis, edit: PictureEdit): Preview {
  const after = analysisAfter(analysis, edit);
  const own = axisOf(after);
  let stop = 0;
  const origins = Int32Array.from(own.positions, (position, at) => {
    if (at === own.last) return axis.last;
    stop = axis.stopOf(position, stop);
    return stop < axis.last && axis.positions[stop] === position ? stop : -1;
  });
  return { diagram: scanDiagram(after, sizesOf(after), own), origins, effect: effectOf(analysis, after, edit) };
}

function analysisAfter(analysis: ScanAnalysis, edit: PictureEdit): ScanAnalysis {
  const job = edit.of === 'range' ? intentOfEdit(analysis, edit).job : analysis;
  const samples =
    edit.of === 'cut'
      ? orderSamples(intendedSamples(analysis.samples, edit)).map((sample) => ({ from: 0, to: 0, ...sample }))
      : analysis.samples;
  const pins = edit.of === 'pin' ? movedKeys(analysis.pins, edit.before, edit.after) : analysis.pins;
  const facts = { ...analysis, ...job, samples, pins, splits: cutAtSamples(job.read, samples), findings: [] };
  if (analysis.stream) return facts;
  const { baseline, set, cutting } = analysis;
  const boundaries =
    cutting && (edit.of === 'boundary' ? movedKeys(cutting.boundaries, edit.before, edit.after) : cutting.boundaries);
  const after = {
    ...facts,
    baseline: baseline?.comparison ? { ...baseline, comparison: compareReads(baseline.job.read, job.read) } : baseline,
    set: set && withShownRead(set, job),
    cutting: boundaries && {
      ...cutJob(facts, { into: 0, boundaries: boundaries.map(formatKey) }),
      basis: cutting!.basis,
    },
  };
  return withLanes(after, lanesOf(facts, true));
}

function withShownRead(
  { cover: { whole, jobs }, shown }: NonNullable<ScanAnalysis['set']>,
  { read, layout }: Job,
): ScanAnalysis['set'] {
  const changed = jobs.map((job, at) => (at === shown ? { ...job, read } : job));
  const cover = coverOf(whole, changed, layout?.layout);
  return { cover, shown: cover.jobs.indexOf(changed[shown]!) };
}

function effectOf(before: ScanAnalysis, after: ScanAnalysis, edit: PictureEdit): string {
  if (edit.of === 'pin') {
    if (edit.after === null) return '';
    if (after.stream) return describePartitionOfKey(partitionHolding(after.stream, edit.after));
    const split = splitHolding(after, edit.after);
    return split ? `read, in split ${split.id}` : 'not read';
  }
  if (edit.of === 'boundary') {
    const { pieces } = after.cutting!;
    const next = pieces.findIndex(({ slice }) => slice.start === edit.after);
    if (pieces.length < before.cutting!.pieces.length) return edit.after === null ? '' : 'a job would read nothing';
    return pieces
      .slice(next - 1, next + 1)
      .map((piece) => pieceAmount(piece, after.cutting!))
      .filter(Boolean)
      .join(' and ');
  }
  const [was, is] = [before.splits.length, after.splits.length];
  const splits = `${is === was ? 'still ' : ''}${count(is, 'split')}`;
  if (edit.of === 'cut') return splits;
  const { added, dropped } = compareReads(before.read, after.read);
  const said = (verb: string, ranges: readonly RowRange[]): string | false =>
    ranges.length > 0 &&
    `${verb} ${ranges.length === 1 ? quote(before.wording.range(ranges[0]!)) : `keys in ${count(ranges.length, 'place')}`}`;
  return [said('adds', added), said('drops', dropped)].filter(Boolean).join(', ') || 'same keys';
}
