import { type Side, SIDES } from '../../core/ranges/range.ts';
import type { Lane } from '../diagram.ts';
import { barOutline } from './bar-shape.ts';
import type { Drawing, Ghost } from './context.ts';
import type { Rectangle } from './marks.ts';

/* What shows that the picture can be changed, and the change while it is dragged. */

const KNOB = 6;
/** How far an end can be grabbed from outside its bar, and from inside. */
const OUTER_REACH = 7;
const INNER_REACH = 10;

function drawKnob({ sheet }: Drawing, x: number, y: number, isHeld: boolean): void {
  const box = { x: x - KNOB, y: y - KNOB, width: 2 * KNOB, height: 2 * KNOB };
  sheet.rect(box, { fill: isHeld ? 'bracket' : 'surface', stroke: 'bracket', strokeWidth: 2 }, KNOB);
}

export function drawHandles(drawing: Drawing, lane: Lane, bars: readonly number[], y: number, height: number): void {
  const { sheet, projection, selected, lit = [], ghost } = drawing;
  const ends = bars.flatMap((bar) => {
    const [x0, x1] = [projection.x(lane.from[bar]!), projection.x(lane.to[bar]!)];
    const inner = Math.min(INNER_REACH, (x1 - x0) / 3);
    return SIDES.map((side) => {
      // An unbounded end stands at the edge wherever the view is.
      const isUnbounded = side === 'start' ? lane.from[bar] === 0 : lane.to[bar] === drawing.diagram.stopCount - 1;
      const own = side === 'start' ? x0 : x1;
      return { bar, side, inner, x: isUnbounded ? projection.clamp(own) : own };
    }).filter(({ x, side }) => x >= projection.left && x <= projection.right && canMove(lane, bar, side));
  });
  // Where two bars touch, each keeps the half that lies inside it.
  for (const isInner of [false, true]) {
    for (const { bar, side, inner, x } of ends) {
      const width = isInner ? inner : OUTER_REACH;
      const box = { x: isInner === (side === 'start') ? x : x - width, y: y - 2, width, height: height + 4 };
      sheet.hit(box, { kind: 'end', lane: lane.id, bar, side });
    }
  }
  const shown = ghost || drawing.isStale ? [] : [selected, ...lit.slice(0, 1)].filter((ref) => ref?.lane === lane.id);
  const showsAll = lane.edits === 'boundaries' && !ghost && !drawing.isStale;
  for (const { bar, x, inner } of ends)
    if ((showsAll && inner === INNER_REACH) || shown.some((ref) => ref!.bar === bar))
      drawKnob(drawing, x, y + height / 2, false);
}

/** Of pieces that lie end to end, only the ends between two can. */
function canMove({ edits, from }: Lane, bar: number, side: Side): boolean {
  return edits !== 'boundaries' || (side === 'start' ? bar > 0 : bar < from.length - 1);
}

/** A dashed row with a few words in the widest stretch that `taken` leaves free. */
export function drawInvitation(
  { sheet, ghost, diagram, projection, isStale, isInviting }: Drawing,
  box: Rectangle,
  texts: readonly string[],
  taken: readonly number[] = [],
): void {
  if (isStale || !isInviting) return;
  sheet.rect(box, { stroke: 'splitMixed', isDashed: true }, 5);
  const pins = diagram.pins.flatMap(({ from, to }) => [projection.x(from), projection.x(to)]);
  const inside = [...taken, ...pins].filter((x) => x > box.x && x < box.x + box.width);
  const edges = [box.x, ...inside.toSorted((a, b) => a - b), box.x + box.width];
  const widths = edges.slice(1).map((x, at) => x - edges[at]!);
  const widest = widths.indexOf(Math.max(...widths));
  const text = texts.find((each) => sheet.measure(each, 'small') + 24 < widths[widest]!);
  if (!text || ghost) return;
  const middle = edges[widest]! + widths[widest]! / 2;
  const width = sheet.measure(text, 'small') + 8;
  sheet.rect({ x: middle - width / 2, y: box.y + box.height / 2 - 8, width, height: 16 }, { fill: 'surface' });
  sheet.text(text, middle, box.y + box.height / 2, 'small', 'muted', 'centre');
}

/** `row` is where its bar would stand, and `span` how far its line runs down the picture. Returns its pixel. */
export function drawGhost(
  drawing: Drawing,
  ghost: Ghost,
  row: Pick<Rectangle, 'y' | 'height'>,
  span: readonly [number, number],
): number {
  const { sheet, projection } = drawing;
  const xOf = (place: number): number => projection.clamp(projection.xOfFraction(place));
  const x = xOf(ghost.at);
  const stroke = ghost.isInvalid ? 'error' : 'bracket';
  sheet.path(`M${x} ${span[0]}V${span[1]}`, { stroke, isDashed: true });
  if (ghost.range) {
    const [x0, x1] = [xOf(ghost.range.from), xOf(ghost.range.to)];
    const box = { x: Math.min(x0, x1), y: row.y - 1, width: Math.max(2, Math.abs(x1 - x0)), height: row.height + 2 };
    const validFill = ghost.range.bar === null ? 'configured' : undefined;
    const fill = ghost.isInvalid ? 'hatch' : validFill;
    const outline = ghost.isInvalid ? barOutline(box, 'closed', 'closed') : barOutline(box, ...ghost.range.caps);
    sheet.path(outline, { fill, stroke, strokeWidth: 1.5, isDashed: true });
  }
  drawKnob(drawing, x, row.y + row.height / 2, true);
  return x;
}
