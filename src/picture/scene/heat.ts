import { number } from '../../core/base/words.ts';
import type { Heat } from '../diagram.ts';
import { LANE_PADDING, LEAST_LANE_HEIGHT, TITLE_ROW, type Drawing } from './context.ts';
import { drawTitle } from './lanes.ts';
import type { Ink } from './palette.ts';
import { COLUMN } from './projection.ts';
import { largestIn } from './quantities.ts';

const MAP_HEIGHT = 160;
const TALLEST_ROW = 28;
const NARROWEST_CELL = 4;

/** By a split's share of the writes, as a multiple of its fair share. */
const SHADES: readonly (readonly [below: number, ink: Ink])[] = [
  [Number.MIN_VALUE, 'band'],
  [0.5, 'configured'],
  [1.75, 'coalesced'],
  [3, 'mixed'],
  [Infinity, 'read'],
];

/** Splits that are too thin to draw apart make one column, which shows the busiest of them. */
function columnsOf({ projection, diagram }: Drawing): { first: number; end: number; x0: number; x1: number }[] {
  const columns = [];
  const end = Math.min(diagram.stopCount - 1, projection.endVisible);
  for (let first = Math.max(0, projection.firstVisible - 1); first < end;) {
    const x0 = projection.clamp(projection.x(first));
    const isWide = projection.x(first + 1) - projection.x(first) >= NARROWEST_CELL;
    const next = isWide
      ? first + 1
      : Math.min(end, Math.max(first + 1, projection.stopAt(x0 + NARROWEST_CELL + COLUMN)));
    columns.push({ first, end: next, x0, x1: projection.clamp(projection.x(next)) });
    first = next;
  }
  return columns;
}

/** Time runs down, and the splits across. Returns where the map ends. */
export function drawHeat(drawing: Drawing, { rows, shares, isHot }: Heat, top: number): number {
  const { sheet, isCompact, diagram } = drawing;
  const splits = diagram.stopCount - 1;
  const height = Math.min(TALLEST_ROW, MAP_HEIGHT / rows);
  const mapTop = top + LANE_PADDING + (isCompact ? TITLE_ROW : 0);
  drawTitle(drawing, 'Writes', 'oldest at the top', top);
  const columns = columnsOf(drawing);
  const paths = new Map<Ink, string>();
  let dots = '';
  for (let row = 0; row < rows; row++) {
    const busiest = largestIn(shares, row * splits, (row + 1) * splits);
    for (const { first, end, x0, x1 } of columns) {
      const share = largestIn(shares, row * splits + first, row * splits + end);
      const isHotCell = isHot && share >= busiest / 2 && (splits === 1 || share * splits > 1.25);
      const ink = isHotCell ? 'warning' : SHADES.find(([below]) => share * splits < below)![1];
      const box = { x: x0, y: mapTop + row * height, width: Math.max(1, x1 - x0 - 1), height: height - 1 };
      paths.set(ink, `${paths.get(ink) ?? ''}M${box.x} ${box.y}h${box.width}v${box.height}h${-box.width}Z`);
      if (isHotCell && box.width > 8) dots += `M${(x0 + x1) / 2 - 2} ${box.y + box.height / 2 - 1.5}h3v3h-3Z`;
      const which =
        end - first > 1 ? `The busiest of splits ${number(first)} to ${number(end - 1)}` : `Split ${number(first)}`;
      sheet.hit(box, {
        kind: 'note',
        text: `${which} takes ${Number((100 * share).toPrecision(2))}% of the writes in stretch ${row + 1} of ${rows}`,
      });
    }
  }
  for (const [fill, d] of paths) sheet.path(d, { fill });
  sheet.path(dots, { fill: 'onBadge' });
  return Math.max(top + LEAST_LANE_HEIGHT, mapTop + rows * height + LANE_PADDING);
}
