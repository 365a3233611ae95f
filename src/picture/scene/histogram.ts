import { firstNear } from '../../core/base/search.ts';
import { count, list, number } from '../../core/base/words.ts';
import type { KeyHistogram, Tone } from '../diagram.ts';
import { type Drawing, LANE_PADDING, TITLE_ROW } from './context.ts';
import { drawTitle } from './lanes.ts';
import type { Paint } from './marks.ts';

/* A list of keys as a lane: how many fall into each column, by what happens to them. */

const BAR_PITCH = 8;
const TALLEST = 44;
const LABEL_ROW = 16;

const PAINTS: Readonly<Partial<Record<Tone, Paint>>> = {
  removed: { fill: 'removed', stroke: 'removedEdge' },
  filter: { fill: 'filter', stroke: 'filterEdge' },
  coalesced: { fill: 'surface', stroke: 'read' },
  split: { fill: 'hatch', stroke: 'faint' },
  read: { fill: 'read' },
};

/** Returns where the lane ends. */
export function drawHistogram(drawing: Drawing, { title, total, series }: KeyHistogram, top: number): number {
  const { sheet, projection, frame, isCompact } = drawing;
  drawTitle(drawing, title, number(total), top);
  const labelY = top + LANE_PADDING + (isCompact ? TITLE_ROW : 0) + 4;
  const base = labelY + LABEL_ROW / 2 + 3 + TALLEST;
  const xOf = (place: number): number => {
    const [from, to] = [frame.at(Math.floor(place)), frame.at(Math.floor(place) + 1)];
    return projection.xOfFraction(from + (place % 1) * (to - from));
  };
  const columns = Math.floor((projection.right - projection.left) / BAR_PITCH);
  const xOfColumn = (column: number): number => projection.left + column * BAR_PITCH;
  const counts = series.map(({ places }) => {
    let passed = 0;
    const before = Array.from({ length: columns + 1 }, (_, column) => {
      passed = firstNear(passed, places.length, (at) => xOf(places[at]!) >= xOfColumn(column));
      return passed;
    });
    return before.slice(1).map((upTo, column) => upTo - before[column]!);
  });
  const sums = Array.from({ length: columns }, (_, column) => counts.reduce((sum, own) => sum + own[column]!, 0));
  const unit = TALLEST / Math.max(8, ...sums);
  const paths = series.map(() => '');
  for (const [column, sum] of sums.entries()) {
    if (sum === 0) continue;
    let y = base;
    for (const [at, own] of counts.entries()) {
      const height = own[column]! > 0 ? Math.max(3, own[column]! * unit) : 0;
      if (height > 0) paths[at] += `M${xOfColumn(column) + 1.5} ${y}v${-height}h${BAR_PITCH - 3}v${height}Z`;
      y -= height;
    }
    const said = series.flatMap(({ label }, at) =>
      counts[at]![column]! > 0 ? `${count(counts[at]![column]!, 'key')} ${label}`.trim() : [],
    );
    sheet.hit(
      { x: xOfColumn(column), y: base - TALLEST, width: BAR_PITCH, height: TALLEST },
      { kind: 'note', text: list(said) },
    );
  }
  series.forEach(({ tone }, at) => sheet.path(paths[at]!, PAINTS[tone]!));
  let x = projection.plot[0];
  for (const { label, tone, places } of series.filter((each) => each.label !== '')) {
    const text = `${number(places.length)} ${label}`;
    if (x + 13 + sheet.measure(text, 'small') > projection.right) break;
    sheet.rect({ x, y: labelY - 4.5, width: 9, height: 9 }, PAINTS[tone]!);
    x += 13 + sheet.text(text, x + 13, labelY, 'small', 'text') + 14;
  }
  return base + LANE_PADDING;
}
