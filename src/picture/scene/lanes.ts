import { firstWhere } from '../../core/base/search.ts';
import { SAMPLES, type Lane } from '../diagram.ts';
import { drawBadges } from './badges.ts';
import { LANE_PADDING, LEAST_LANE_HEIGHT, MARGIN, TITLE_ROW, type Drawing } from './context.ts';
import { drawInvitation } from './handles.ts';
import { drawRow } from './lane-bars.ts';
import type { Rectangle } from './marks.ts';
import { drawPinVerdicts } from './pins.ts';
import { drawDepth, drawHeights, tallestOf } from './quantities.ts';

const SAMPLE_HEIGHT = 10;
const DEPTH_HEIGHT = 56;
const HEIGHTS_ROW = 62;
const AMOUNT_ROOM = 40;
/** On a narrow screen, a row that can be dragged in is as high as a finger needs. */
const FINGER = 40;

export interface LaneBox {
  readonly lane: Lane;
  readonly top: number;
  readonly barsTop: number;
  readonly barHeight: number;
  /** From the top of one row to the top of the next. */
  readonly pitch: number;
  /** The row that holds the samples, or the one to draw a range in. */
  readonly spare: Rectangle | null;
  readonly heightsTop: number;
  readonly heightsRows: number;
  readonly bottom: number;
}

export function layOutLanes(drawing: Drawing, firstTop: number): LaneBox[] {
  let top = firstTop;
  return drawing.diagram.lanes.map((lane) => {
    const box = layOutLane(drawing, lane, top);
    top = box.bottom;
    return box;
  });
}

/** The pixels that a bar gains in height in a large window. */
function growthAt(width: number): number {
  return Math.round(Math.min(16, Math.max(0, (width - 1000) / 40)));
}

function layOutLane(drawing: Drawing, lane: Lane, top: number): LaneBox {
  const { diagram, projection, isCompact, isEditable, width } = drawing;
  if (diagram.isByBucket) return bucketRow(drawing, lane, top);
  const edits = isEditable ? lane.edits : undefined;
  const isForFinger = isCompact && edits !== undefined;
  const barHeight = (lane.tone === 'read' || isForFinger ? 28 : 24) + growthAt(width);
  const pitch = isForFinger ? FINGER : barHeight + 6;
  const rows = edits && lane.from.length === 0 ? 0 : lane.rows.length;
  const [left, right] = projection.plot;
  const spareAt = (y: number, height: number): Rectangle => ({ x: left, y, width: right - left, height });

  let y = top + LANE_PADDING + (isCompact ? TITLE_ROW : 0);
  let spare: Rectangle | null = null;
  if (edits === 'cuts') spare = spareAt(y - 2, isForFinger ? FINGER - 8 : 20);
  else if (diagram.samples?.lane === lane.id) spare = spareAt(y - 2, SAMPLE_HEIGHT);
  if (spare) y = spare.y + spare.height + 3;
  const barsTop = y;
  y += lane.depth ? DEPTH_HEIGHT : Math.max(0, rows * pitch - (pitch - barHeight));
  if (edits === 'ranges') {
    spare = spareAt(y + (rows > 0 || lane.depth ? pitch - barHeight : 0), isForFinger ? FINGER - 8 : 22);
    y = spare.y + spare.height - 2;
  }
  const heightsTop = y + LANE_PADDING;
  const heightsRows = diagram.heights.filter((each) => each.lane === lane.id).length;
  const bottom = Math.max(top + LEAST_LANE_HEIGHT, heightsTop + heightsRows * heightsRowOf(drawing));
  return { lane, top, barsTop, barHeight, pitch, spare, heightsTop, heightsRows, bottom };
}

function bucketRow({ isCompact, width }: Drawing, lane: Lane, top: number): LaneBox {
  const barsTop = top + (isCompact ? TITLE_ROW + 6 : 5);
  const barHeight = 26 + growthAt(width);
  const bottom = barsTop + barHeight + 5;
  return {
    lane,
    top,
    barsTop,
    barHeight,
    pitch: barHeight + 6,
    spare: null,
    heightsTop: bottom,
    heightsRows: 0,
    bottom,
  };
}

function heightsRowOf({ isCompact, width }: Drawing): number {
  return HEIGHTS_ROW + (isCompact ? 14 : 3 * growthAt(width));
}

/** Where a bar stands. In a profile of depth, the one that is shown stands at its foot. */
export function rowOfBar({ lane, barsTop, barHeight, pitch }: LaneBox, bar: number): Pick<Rectangle, 'y' | 'height'> {
  if (lane.depth) return { y: barsTop + DEPTH_HEIGHT - barHeight, height: barHeight };
  const row = lane.rows.findIndex((each) => each[firstWhere(0, each.length, (at) => each[at]! >= bar)] === bar);
  return { y: barsTop + Math.max(0, row) * pitch, height: barHeight };
}

export function drawTitle({ sheet, isCompact }: Drawing, title: string, subtitle: string, top: number): void {
  const y = top + (isCompact ? 12 : 16);
  const width = sheet.text(title, MARGIN, y, 'title', 'text');
  sheet.text(subtitle, isCompact ? MARGIN + width + 8 : MARGIN, isCompact ? y : y + 16, 'small', 'muted');
}

export function drawLane(drawing: Drawing, box: LaneBox): void {
  const { sheet, projection, diagram, isCompact, isEditable, selected } = drawing;
  const { lane, barsTop, barHeight, pitch, spare } = box;
  drawTitle(drawing, lane.title, lane.subtitle, box.top + (diagram.isByBucket && !isCompact ? 2 : 0));
  const isSpare = isEditable && lane.edits !== undefined && lane.from.length === 0;
  if (isEditable && lane.edits === 'ranges') {
    const room = {
      x: projection.left,
      y: box.top,
      width: projection.right - projection.left,
      height: box.bottom - box.top,
    };
    sheet.hit(room, { kind: 'room', lane: lane.id });
    drawInvitation(drawing, spare!, [
      lane.tone === 'filter' && isSpare ? 'Drag here to keep only some of these keys' : 'Drag here to add a range',
    ]);
  } else if (spare) drawSamples(drawing, spare);
  if (lane.depth) drawDepth(drawing, lane, lane.depth, barsTop, DEPTH_HEIGHT);
  if (lane.depth && selected?.lane === lane.id)
    drawRow(drawing, lane, Uint32Array.of(selected.bar), rowOfBar(box, selected.bar).y, barHeight);
  lane.rows.forEach((row, index) => drawRow(drawing, lane, row, barsTop + index * pitch, barHeight));
  if (lane.from.length === 0 && !isSpare)
    sheet.text('No keys', projection.plot[0], barsTop + barHeight / 2, 'small', 'muted');
  diagram.heights
    .filter((heights) => heights.lane === lane.id)
    .slice(0, box.heightsRows)
    .forEach((heights, index) => {
      const top = box.heightsTop + index * heightsRowOf(drawing);
      const titleRoom = isCompact ? 14 : 0;
      const titleWidth = sheet.text(heights.title, MARGIN, top + (isCompact ? 4 : 24), 'small', 'muted');
      // Narrow bars have no room for their amounts, so the tallest gives the scale.
      const tallest = tallestOf(heights);
      const [x, y] = isCompact ? [MARGIN + titleWidth + 8, top + 4] : [MARGIN, top + 39];
      if (tallest && lane.from.length * AMOUNT_ROOM > projection.right - projection.left)
        sheet.text(`tallest ${tallest}`, x, y, 'small', 'muted');
      drawHeights(drawing, lane, heights, top + titleRoom, heightsRowOf(drawing) - titleRoom - 2);
    });
  if (!isSpare) drawPinVerdicts(drawing, lane, (row) => barsTop + row * pitch + barHeight / 2);
  drawBadges(drawing, lane, (bar) => rowOfBar(box, bar).y + barHeight / 2);
  drawMarkedGap(drawing, box);
}

function drawMarkedGap({ sheet, projection, marked }: Drawing, { lane, barsTop, barHeight }: LaneBox): void {
  if (marked?.lane !== lane.id) return;
  const [x0, x1] = [projection.x(marked.from), projection.x(marked.to)];
  if (x1 < projection.left || x0 > projection.right) return;
  const [from, to] = [projection.clamp(x0), projection.clamp(x1)];
  const width = Math.max(12, to - from - 4);
  const box = { x: (from + to - width) / 2, y: barsTop - 2, width, height: barHeight + 4 };
  sheet.rect(box, { stroke: 'focus', strokeWidth: 1.5, isDashed: true }, 4);
}

/** A filled triangle for a sample that cuts, a hollow one for any other, and a band where they crowd. */
function drawSamples(drawing: Drawing, row: Rectangle): void {
  const { sheet, projection, diagram, isEditable, marked } = drawing;
  const y = row.y + row.height - SAMPLE_HEIGHT - (isEditable ? 3 : 0);
  const kinds = [diagram.samples?.others, diagram.samples?.cutting].map((stops = new Int32Array(0), at) => {
    const stopAt = (index: number): number => stops[index]!;
    return { stops, isCutting: at === 1, runs: projection.runs(stops.length, stopAt, stopAt) };
  });
  if (isEditable) {
    const taken = kinds.flatMap(({ runs }) => runs.flatMap(({ x0, x1 }) => [x0, (x0 + x1) / 2, x1]));
    const isCrowded = kinds.some(({ runs }) => runs.some(({ first, last }) => last > first));
    drawInvitation(drawing, row, isCrowded ? [] : ['Click here to cut at a key', 'Click to cut'], taken);
    sheet.hit({ ...row, y: row.y - 4, height: row.height + 6 }, { kind: 'cuts' });
  }
  for (const { stops, isCutting, runs } of kinds) {
    let [triangles, bands] = ['', ''];
    runs.forEach(({ first, last, x0, x1 }, index) => {
      const isCrowded =
        last > first || x0 - (runs[index - 1]?.x1 ?? -Infinity) < 10 || (runs[index + 1]?.x0 ?? Infinity) - x1 < 10;
      if (isCrowded) bands += `M${x0 - 0.5} ${y + 4}H${x1 + 0.5}v5H${x0 - 0.5}Z`;
      else triangles += `M${x0 - 5} ${y}h10l-5 9Z`;
      if (first === last)
        sheet.hit({ ...row, x: x0 - 7, width: 14 }, { kind: 'sample', stop: stops[first]!, isCutting });
    });
    sheet.path(triangles, isCutting ? { fill: 'text' } : { fill: 'surface', stroke: 'faint' });
    sheet.path(bands, { fill: isCutting ? 'text' : 'faint' });
  }
  if (marked?.lane !== SAMPLES) return;
  const x = projection.x(marked.from);
  if (x === projection.clamp(x))
    sheet.rect({ x: x - 9, y: y - 5, width: 18, height: 18 }, { stroke: 'focus', strokeWidth: 1.5 }, 9);
}
