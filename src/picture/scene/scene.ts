import { drawHeader, type AxisHeader } from './axis-header.ts';
import { MARGIN, type Drawing, type SceneInput } from './context.ts';
import { drawGhost } from './handles.ts';
import { drawHeat } from './heat.ts';
import { drawHistogram } from './histogram.ts';
import { drawLane, drawTitle, layOutLanes, rowOfBar, type LaneBox } from './lanes.ts';
import { Sheet, type Rectangle, type Scene } from './marks.ts';
import { drawPinBands } from './pins.ts';
import { ScreenProjection } from './projection.ts';
import { drawStrip } from './quantities.ts';

const COMPACT_BELOW = 600;
const NARROWEST_GUTTER = 104;
const STRIP_HEIGHT = 20;

/** Lanes in, pixel marks out. Pure, and the one source for the screen, the exports and hit testing. */
export function buildScene(input: SceneInput): Scene {
  const { diagram, width, measure, ghost } = input;
  const isCompact = width < COMPACT_BELOW;
  const left = isCompact ? 0 : gutterWidth(input);
  const projection = new ScreenProjection(input.frame, diagram.stopCount, left, width - (isCompact ? 0 : 6));
  const sheet = new Sheet(measure);
  const header = drawHeader({ ...input, sheet, projection, isCompact, chip: [] });
  const drawing: Drawing = { ...input, sheet, projection, isCompact, chip: header.chip };
  const following = previewDrawing(drawing);

  const lanesTop = diagram.heat ? drawHeat(drawing, diagram.heat, header.height) : header.height;
  const boxes = layOutLanes(drawing, lanesTop);
  const barsBottom = boxes.at(-1)?.bottom ?? header.height;
  const lanesBottom = diagram.histogram ? drawHistogram(drawing, diagram.histogram, barsBottom) : barsBottom;
  for (const box of boxes) {
    // What is dragged stays where it is under its ghost, and every lane keeps its height.
    const follows = box.lane.edits !== 'ranges' && (box.lane.from.length > 0 || !box.lane.edits);
    const lane = follows ? following?.diagram.lanes.find(({ id }) => id === box.lane.id) : undefined;
    if (lane) drawLane(following!, { ...box, lane });
    else drawLane(drawing, box);
  }
  const stripTop = lanesBottom + (isCompact ? 26 : 13);
  const height = diagram.strip ? stripTop + STRIP_HEIGHT + 13 : lanesBottom;
  if (diagram.strip) {
    drawTitle(drawing, 'Whole table', 'drawn by size', lanesBottom);
    drawStrip(drawing, following?.diagram.strip ?? diagram.strip, stripTop, STRIP_HEIGHT);
  }
  const row = ghostRow(drawing, boxes) ?? { y: header.height - 24, height: 20 };
  const ghostX = ghost && drawGhost(drawing, ghost, row, [header.height - 3, lanesBottom]);

  const backdrop = backdropOf(drawing, header, boxes, lanesBottom, height);
  return {
    width,
    height: Math.ceil(height),
    plot: projection.plot,
    marks: [...backdrop.marks, ...sheet.marks],
    hits: sheet.hits,
    ...(typeof ghostX === 'number' && { ghostAt: { x: ghostX, y: header.labelTop } }),
  };
}

/** Room for the widest title, in steps of 8 pixels. */
function gutterWidth({ diagram, measure }: SceneInput): number {
  const widths = diagram.lanes.flatMap(({ title, subtitle }) => [measure(title, 'title'), measure(subtitle, 'small')]);
  for (const { title } of diagram.heights) widths.push(measure(title, 'small'));
  return MARGIN + Math.ceil(Math.max(NARROWEST_GUTTER, ...widths) / 8) * 8 + 4;
}

/** Bands, grid lines and rules. They are painted first, but can be placed only once the rest is laid out. */
function backdropOf(
  drawing: Drawing,
  header: AxisHeader,
  boxes: readonly LaneBox[],
  lanesBottom: number,
  height: number,
): Sheet {
  const { diagram, width, measure } = drawing;
  const backdrop = new Sheet(measure);
  for (const { lane, top, bottom } of boxes)
    if (lane.tone === 'read' && !diagram.isByBucket)
      backdrop.rect({ x: 0, y: top, width, height: bottom - top }, { fill: 'band' });
  if (diagram.strip) backdrop.rect({ x: 0, y: lanesBottom, width, height: height - lanesBottom }, { fill: 'band' });
  const grid = header.grid.map((x) => `M${Math.round(x) - 0.5} ${header.height - 3}V${lanesBottom}`);
  backdrop.path(grid.join(''), { stroke: 'grid' });
  drawPinBands({ ...drawing, sheet: backdrop }, header.pinTop, lanesBottom);
  const rules = [
    ...(diagram.heat ? [header.height] : []),
    ...boxes.map(({ top }) => top),
    ...(diagram.histogram ? [boxes.at(-1)!.bottom] : []),
    ...(diagram.strip ? [lanesBottom] : []),
  ];
  backdrop.path(rules.map((y) => `M0 ${Math.round(y) + 0.5}H${width}`).join(''), { stroke: 'rule' });
  return backdrop;
}

function previewDrawing(drawing: Drawing): Drawing | undefined {
  const { preview, projection } = drawing;
  if (!preview) return undefined;
  const own = new ScreenProjection(preview.frame, preview.diagram.stopCount, projection.left, projection.right);
  return { ...drawing, ...preview, projection: own, selected: null, marked: null, lit: [] };
}

/** Undefined for a pin, which belongs to no lane. */
function ghostRow({ ghost }: Drawing, boxes: readonly LaneBox[]): Pick<Rectangle, 'y' | 'height'> | undefined {
  const box = boxes.find(({ lane }) => lane.id === ghost?.lane);
  const bar = ghost?.range?.bar ?? null;
  return box && ((bar === null && box.spare) || rowOfBar(box, bar ?? 0));
}
