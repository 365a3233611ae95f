import { textAt } from '../../core/base/packed.ts';
import { firstWhere, sharedLength } from '../../core/base/search.ts';
import { count, number } from '../../core/base/words.ts';
import { END_CLOSED, type Lane, START_OPEN, type Tone } from '../diagram.ts';
import { BADGE } from './badges.ts';
import { barOutline, type Cap, drawBar, NARROWEST_CAPPED, STYLES } from './bar-shape.ts';
import type { Drawing } from './context.ts';
import { drawHandles } from './handles.ts';
import type { FontName, Rectangle } from './marks.ts';
import { isThin, type BarCluster } from './projection.ts';

const TEXT_INSET = 11;
const SIGNS: Partial<Record<Tone, string>> = { removed: '− ', added: '+ ' };

/** One row of a lane's bars, with their labels, pins and badges. */
export function drawRow(drawing: Drawing, lane: Lane, row: Uint32Array, y: number, height: number): void {
  const runs = drawing.projection.runsOfRow(lane, row);
  const hasGaps = drawing.isEditable && !lane.isTiling && lane.rows.length === 1;
  if (hasGaps) hitGaps(drawing, lane, runs, y, height);
  for (const [at, run] of runs.entries()) {
    if (isThin(run)) {
      drawThin(drawing, lane, row, run, y, height);
      drawCount(drawing, lane, run, runs[at + 1]?.x0 ?? drawing.projection.right, y + height / 2);
    } else drawWide(drawing, lane, row[run.first]!, run, y, height);
  }
  if (drawing.isEditable && (lane.edits === 'ranges' || lane.edits === 'boundaries')) {
    const wideBars = runs.filter((run) => !isThin(run)).map(({ first }) => row[first]!);
    drawHandles(drawing, lane, wideBars, y, height);
  }
  if (!lane.isTiling && !lane.isWritten) drawJoints(drawing, lane, row, runs, y, height);
}

/** Where two runs seem to touch: a warning sign over a gap too narrow to see, or a link across a seam. */
function drawJoints(
  { sheet }: Drawing,
  lane: Lane,
  row: Uint32Array,
  runs: readonly BarCluster[],
  y: number,
  height: number,
): void {
  runs.forEach((run, index) => {
    const next = runs[index + 1];
    if (!next || next.x0 - run.x1 > 2 || (isThin(run) && isThin(next))) return;
    const [from, to] = [lane.to[row[run.last]!]!, lane.from[row[next.first]!]!];
    if (from < to) sheet.path(`M${run.x1 - 3.5} ${y - 5}h7l-3.5 4.5Z`, { fill: 'warning' });
    else
      sheet.rect({ x: run.x1 - 3, y: y + height / 2 - 1.5, width: 6, height: 3 }, { fill: STYLES[lane.tone].bracket });
    // The ends on either side must stay within reach where they can be dragged.
    const box = lane.edits
      ? { x: run.x1 - 5, y: y - 8, width: 10, height: 8 }
      : { x: run.x1 - 5, y: y - 6, width: 10, height: height + 6 };
    sheet.hit(box, { kind: 'gap', lane: lane.id, from, to });
  });
}

/** The room before each run, and after the last. */
function hitGaps(
  { sheet, projection, diagram }: Drawing,
  lane: Lane,
  runs: readonly BarCluster[],
  y: number,
  height: number,
): void {
  const afterAll = firstWhere(0, lane.from.length, (bar) => lane.from[bar]! >= projection.endVisible);
  for (const next of [...runs.map(({ first }) => first), afterAll]) {
    const [from, to] = [lane.to[next - 1] ?? 0, lane.from[next] ?? diagram.stopCount - 1];
    const [x0, x1] = [projection.clamp(projection.x(from)), projection.clamp(projection.x(to))];
    if (x1 > x0 && lane.from.length > 0)
      sheet.hit({ x: x0, y, width: x1 - x0, height }, { kind: 'gap', lane: lane.id, from, to });
  }
}

/** How many bars a block stands for: in it, or else in the room before `nextX`. */
function drawCount({ sheet, projection }: Drawing, lane: Lane, run: BarCluster, nextX: number, y: number): void {
  const [x0, x1] = [projection.clamp(run.x0), projection.clamp(run.x1)];
  const text = count(run.last - run.first + 1, lane.noun);
  const width = sheet.measure(text, 'label');
  if (run.first === run.last) return;
  if (width + 2 * TEXT_INSET < x1 - x0) sheet.text(text, x0 + TEXT_INSET, y, 'label', 'text');
  else {
    const beside = [text, number(run.last - run.first + 1)].find(
      (each) => sheet.measure(each, 'label') + 14 < nextX - x1,
    );
    if (beside) sheet.text(beside, x1 + 6, y, 'label', 'muted');
  }
}

function drawThin(
  { sheet, projection, selected }: Drawing,
  lane: Lane,
  row: Uint32Array,
  run: BarCluster,
  y: number,
  height: number,
): void {
  const x = projection.clamp(run.x0);
  const isOne = run.first === run.last;
  // One pixel stays free on the right, so that a hole after the run shows.
  const box = { x, y, width: Math.max(isOne ? 1.5 : 3, projection.clamp(run.x1) - x - (isOne ? 0 : 1)), height };
  const [first, last] = [row[run.first]!, row[run.last]!];
  sheet.rect(box, { fill: isOne || box.width < 4 ? STYLES[lane.tone].edge : STYLES[lane.tone].mixed });
  const text = count(run.last - run.first + 1, lane.noun);

  sheet.hit(
    { ...box, x: x - 2, width: box.width + 4 },
    isOne
      ? { kind: 'bar', lane: lane.id, bar: first }
      : { kind: 'run', from: lane.from[first]!, to: lane.to[last]!, text },
  );
  for (const { bar, tone } of lane.accents ?? []) {
    if (bar < first || bar > last) continue;
    const mark = { x: projection.clamp(projection.x(lane.from[bar]!)), y: y - 3, width: 3, height: height + 6 };
    sheet.rect(mark, { fill: STYLES[tone].edge });
    sheet.hit({ ...mark, x: mark.x - 2, width: 7 }, { kind: 'bar', lane: lane.id, bar });
  }
  if (selected?.lane === lane.id && selected.bar >= first && selected.bar <= last) {
    sheet.rect(
      { x: projection.clamp(projection.x(lane.from[selected.bar]!)) - 2, y: y - 2, width: 5, height: height + 4 },
      { stroke: 'focus', strokeWidth: 2 },
    );
  }
}

function capOf(isUnbounded: boolean, isOffScreen: boolean, isOpen: boolean): Cap {
  if (isUnbounded) return 'unbounded';
  if (isOffScreen) return 'cut';
  return isOpen ? 'open' : 'closed';
}

function drawWide(drawing: Drawing, lane: Lane, bar: number, run: BarCluster, y: number, height: number): void {
  const { sheet, projection, diagram, selected, lit = [] } = drawing;
  const ends = lane.ends[bar]!;
  const start = capOf(lane.from[bar] === 0, run.x0 < projection.left, (ends & START_OPEN) !== 0);
  const end = capOf(lane.to[bar] === diagram.stopCount - 1, run.x1 > projection.right, (ends & END_CLOSED) === 0);
  const x = projection.clamp(run.x0) + 1.25;
  const box = { x, y: y + 0.5, width: projection.clamp(run.x1) - 1.25 - x, height: height - 1 };
  if (box.width < 1) return;
  const tone = lane.accents?.find((accent) => accent.bar === bar)?.tone ?? lane.tone;
  drawBar(sheet, box, start, end, tone, !diagram.isTimeline);
  const isThis = (other: { lane: string; bar: number }): boolean => other.lane === lane.id && other.bar === bar;
  const isSelected = Boolean(selected && isThis(selected));
  if (isSelected || lit.some(isThis)) {
    const halo = { x: box.x - 2, y: box.y - 2, width: box.width + 4, height: box.height + 4 };
    const outline = box.width < NARROWEST_CAPPED ? barOutline(halo, 'closed', 'closed') : barOutline(halo, start, end);
    sheet.path(outline, { stroke: 'focus', strokeWidth: isSelected ? 2 : 1.25 });
  }
  sheet.hit(box, { kind: 'bar', lane: lane.id, bar });
  const badgeRoom = diagram.badges.filter(isThis).length * (BADGE + 8);
  const room = { ...box, width: box.width - badgeRoom };
  const keys = lane.isTiling || box.width < 20 ? [] : keysOfBar(drawing, lane, bar);
  const keyFont = tone === 'read' ? 'strongKey' : 'key';
  const sign = (diagram.isByBucket && SIGNS[tone]) || '';
  const toned = { ...lane, tone: diagram.isByBucket ? tone : lane.tone };
  for (const text of [...keys.map((each) => sign + each), sign.trim()])
    if (drawLabel(drawing, toned, text, keyFont, room)) return;
  if (box.width <= 12 || (diagram.isByBucket && !lane.isTiling)) return;
  const font = lane.tone === 'read' || lane.isTiling ? 'strong' : 'label';
  // What follows a name's dot is left out where it has no room.
  const name = textAt(lane.labels, bar);
  for (const text of new Set([name, name.split(' · ')[0]!])) if (drawLabel(drawing, lane, text, font, room)) return;
}

/** From the longest way to say them down, without the prefix that the axis shows once for all. */
function keysOfBar({ stops, chip }: Drawing, lane: Lane, bar: number): readonly string[] {
  const [from, to, ends] = [lane.from[bar]!, lane.to[bar]!, lane.ends[bar]!];
  const byParts = stops.parts?.barLabels(from, to, ends);
  if (byParts) return byParts;
  const keys = stops.keysOf?.(from, to, ends);
  if (!keys) return [];
  const { kind, bounds } = keys;
  const sharesChip = bounds.every(
    (pieces) => pieces.length > chip.length && sharedLength(pieces, chip) === chip.length,
  );
  const [first, second] = bounds.map((pieces) => pieces.slice(sharesChip ? chip.length : 0).join(''));
  if (first === undefined) return ['every key'];
  if (kind === 'key') return [first];
  // `[a, b)` is a prefix too, but seldom meant as one.
  if (kind === 'prefix' && (/\W$/.test(first) || textAt(lane.labels, bar).startsWith(kind)))
    return [`prefix ${first}`, `${first}…`];
  if (second !== undefined) return [`${first} to ${second}`, `${first}–${second}`];
  if (from === 0) return ends & END_CLOSED ? [`up to ${first}`, `≤ ${first}`] : [`before ${first}`, `< ${first}`];
  return ends & START_OPEN ? [`after ${first}`, `> ${first}`] : [`from ${first}`, `≥ ${first}`];
}

/** In the first stretch of the bar that no pinned key crosses and that has room. Returns whether one has. */
function drawLabel(
  { sheet, projection, diagram }: Drawing,
  lane: Lane,
  label: string,
  font: FontName,
  box: Rectangle,
): boolean {
  const isCentred = lane.isTiling === true;
  const needed = sheet.measure(label, font) + (isCentred ? 10 : TEXT_INSET + 6);
  const crossings = diagram.pins
    .filter((pin) => (pin.lane ?? lane.id) === lane.id)
    .map((pin) => (projection.x(pin.from) + projection.x(pin.to)) / 2)
    .filter((x) => x > box.x && x < box.x + box.width);
  const edges = [box.x, ...crossings.sort((a, b) => a - b).flatMap((x) => [x - 5, x + 5]), box.x + box.width];
  for (let at = 0; at < edges.length && label !== ''; at += 2) {
    const [from, to] = [edges[at]!, edges[at + 1]!];
    if (to - from < needed) continue;
    sheet.text(
      label,
      isCentred ? (from + to) / 2 : from + TEXT_INSET,
      box.y + box.height / 2,
      font,
      STYLES[lane.tone].text,
      isCentred ? 'centre' : 'left',
    );
    return true;
  }
  return false;
}
