import type { Span } from '../../../core/base/finding.ts';
import { textAt } from '../../../core/base/packed.ts';
import { count, list } from '../../../core/base/words.ts';
import { EMPTY_KEY, type Key } from '../../../core/keys/key.ts';
import { isWholeTable, type RowRange } from '../../../core/ranges/range.ts';
import { makeLane, SPANS_PER_BAR, type Bars, type Lane } from '../../../picture/diagram.ts';
import type { KeyAxis } from '../../../picture/key-axis.ts';
import type { ScanAnalysis } from '../../analysis/analyse.ts';
import { namesOf, type DerivedLane, type WhereLane, type WrittenLane } from '../../analysis/lanes.ts';
import type { Where } from '../../model/where.ts';

/** Lays each of the plan's lanes on the axis, which was made from the written ranges first. */
export function drawnLanes(analysis: ScanAnalysis, axis: KeyAxis): Lane[] {
  const drawn: Lane[] = [];
  let writtenBefore = 0;
  for (const lane of analysis.lanes) {
    const { id, title, subtitle, tone, noun, isTiling, isWritten, edits } = lane;
    const bars =
      lane.role === 'written'
        ? writtenBars(lane, axis, writtenBefore)
        : derivedBars(analysis, lane, axis, drawn.at(-1));
    if (lane.role === 'written') writtenBefore += lane.items.length;
    drawn.push(makeLane({ id, title, subtitle, tone, noun, isTiling, isWritten, edits }, bars, axis.positions.length));
  }
  return drawn;
}

function writtenBars(lane: WrittenLane, axis: KeyAxis, offset: number): Bars {
  const { order, ...bars } = axis.writtenBars(lane.items, offset);
  const names = namesOf(lane);
  return { ...bars, labels: order.map((item) => names[item]!) };
}

function derivedBars(
  analysis: ScanAnalysis,
  lane: WhereLane | DerivedLane,
  axis: KeyAxis,
  above: Lane | undefined,
): Bars {
  const bars = { ...axis.orderedBars(lane.ranges), spans: null };
  switch (lane.role) {
    case 'where':
      return { ...bars, ...whereSources(analysis, lane.where, lane.ranges) };
    case 'merged':
      return { ...bars, labels: members(bars, above!.from).map(([first, end]) => memberNames(above!, first, end)) };
    case 'read': {
      if (analysis.stream) return { ...bars, labels: lane.ranges.map(() => '') };
      const isUncut = analysis.splits.length === lane.ranges.length;
      const splitStarts = isUncut ? bars.from : axis.orderedBars(analysis.splits.map(({ range }) => range)).from;
      const labels = members(bars, splitStarts).map(([first, end]) =>
        end - first === 1 ? `split ${first}` : `splits ${first}–${end - 1}`,
      );
      return { ...bars, labels };
    }
    case 'splits':
      return { ...bars, labels: analysis.splits.map(({ id }) => id) };
    case 'pieces':
      return { ...bars, labels: lane.ranges.map((_, at) => `job ${at + 1}`) };
    case 'compared':
    case 'set':
      return { ...bars, labels: lane.ranges.map(() => '') };
  }
}

function memberNames({ labels }: Lane, first: number, end: number): string {
  if (end - first > 3) return `${count(end - first, 'range')} in one`;
  return Array.from({ length: end - first }, (_, at) => textAt(labels, first + at)).join(' + ');
}

/** For each of some ordered bars, the run of inner bars that start in it. */
function members({ to }: Pick<Bars, 'to'>, innerFrom: Int32Array): [first: number, end: number][] {
  let inner = 0;
  return Array.from(to, (end) => {
    const first = inner;
    while (inner < innerFrom.length && innerFrom[inner]! < end) inner++;
    return [first, inner];
  });
}

/** Each WHERE bar points at the comparisons that gave its start and its end. */
function whereSources(
  { lines }: ScanAnalysis,
  where: Where,
  filter: readonly RowRange[],
): Pick<Bars, 'spans' | 'labels'> {
  const starts = new Map<Key, Span>(isWholeTable(filter) ? [[EMPTY_KEY, where]] : []);
  const ends = new Map<Key, Span>();
  for (const test of where.tests) {
    const { start, end } = test.range;
    if (start !== '') starts.set(start, test);
    if (end !== '') ends.set(end, test);
  }
  const spans = new Int32Array(filter.length * SPANS_PER_BAR * 2).fill(-1);
  const labels = filter.map(({ start, end }, bar) => {
    const sources: Span[] = [starts.get(start), ends.get(end)].filter((test) => test !== undefined);
    spans.set(
      sources.flatMap(({ from, to }) => [from, to]),
      bar * SPANS_PER_BAR * 2,
    );
    const numbers = [...new Set(sources.map(({ from }) => lines.lineOf(from)))].sort((a, b) => a - b);
    return numbers.length === 0 ? 'every key' : `${numbers.length > 1 ? 'lines' : 'line'} ${list(numbers.map(String))}`;
  });
  return { spans, labels };
}
