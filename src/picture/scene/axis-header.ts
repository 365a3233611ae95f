import { firstWhere } from '../../core/base/search.ts';
import { barAt, RANK } from '../diagram.ts';
import { TICK_ROOM } from '../viewport.ts';
import { MARGIN, type Drawing } from './context.ts';
import { layOutLabels, type Bracket, type LabelCandidate, type PlacedLabel } from './label-layout.ts';
import { drawOverview } from './overview.ts';
import { drawPinFlags, PIN_ROW } from './pins.ts';
import { drawTiers, TIER_ROW } from './tiers.ts';

const CHIP_ROW = 22;
const RULER_ROW = 22;
const BRACKET_ROW = 16;
const LABEL_ROW = 22;
/** With less room than this for each stop, only some are considered for a label. */
const SPARSE = 9;
const DENSE_STEP = 84;

export interface AxisHeader {
  readonly height: number;
  /** Where pinned keys' columns start. */
  readonly pinTop: number;
  readonly labelTop: number;
  /** The pixels at which grid lines run down. */
  readonly grid: readonly number[];
  readonly chip: readonly string[];
}

/** Everything above the lanes. Its height does not change while the view is zoomed or panned. */
export function drawHeader(drawing: Drawing): AxisHeader {
  const { sheet, projection, diagram, frame, stops, width } = drawing;
  const pinTop = CHIP_ROW + (diagram.pins.length > 0 ? PIN_ROW : 0);
  const { parts, tiers } = stops;
  const tierCount = tiers?.headings.length ?? 0;
  // Tiers of parts take the place of the brackets, which stand over labels in bytes.
  const hasBrackets = !parts || tierCount === 0;
  const tiersTop = pinTop + (frame.ticks ? RULER_ROW : 0);
  const tiersBottom = tiersTop + (tierCount > 0 ? tierCount * TIER_ROW + 2 : 0);
  const bracketY = tiersBottom + BRACKET_ROW / 2 + 1;
  const labelY = tiersBottom + (hasBrackets ? BRACKET_ROW - 1 : 0) + LABEL_ROW / 2;
  const height = labelY + LABEL_ROW / 2 + 2;
  if (drawing.isEditable)
    sheet.hit(
      { x: projection.left, y: CHIP_ROW, width: projection.right - projection.left, height: height - CHIP_ROW },
      { kind: 'axis' },
    );
  if (frame.ticks) drawRuler(drawing, pinTop);
  drawPinFlags(drawing, CHIP_ROW);

  const hasBands = tiers !== undefined && drawTiers(drawing, tiers, tiersTop + 2);
  const candidates = candidatesOf(drawing);
  const ends = [0, stops.count - 1];
  const visibleEnds = ends.filter((stop) => stop >= projection.firstVisible && stop < projection.endVisible);
  const xOfEnd = (stop: number): number => Math.min(width - 16, Math.max(20, projection.x(stop)));
  const named = visibleEnds.filter(
    (stop) => !diagram.isTimeline && candidates.every(({ x }) => Math.abs(x - xOfEnd(stop)) > 48),
  );
  const partName =
    parts?.labelled && !drawing.isCompact ? sheet.fit(parts.labelled, 'small', projection.left - MARGIN - 8) : '';
  const nameWidth = partName && sheet.measure(partName, 'small') + 10;
  const margin = drawing.isCompact ? 2 : MARGIN + (nameWidth || 0);
  const left = named.includes(0) ? xOfEnd(0) + 22 : margin;
  const right = named.includes(stops.count - 1) ? xOfEnd(stops.count - 1) - 16 : width - 2;
  for (const stop of named) sheet.text(stop === 0 ? 'start' : 'end', xOfEnd(stop), labelY, 'small', 'muted', 'centre');

  const { chip, brackets, labels } = layOutLabels(
    candidates.filter(({ pieces }) => pieces.length > 0),
    sheet.measure('0', 'key'),
    [left, right],
    hasBrackets,
  );
  const overviewLeft = drawOverview(drawing, CHIP_ROW / 2);
  const shared = diagram.isTimeline ? daysInView(drawing) : chip.join('');
  if (shared !== '') drawChip(drawing, shared, overviewLeft);
  if (labels.length === 0 && !hasBands) drawNeighbours(drawing, labelY, left, right);
  if (partName && labels.length > 0) sheet.text(partName, MARGIN, labelY, 'small', 'muted');
  for (const bracket of brackets) drawBracket(drawing, bracket, bracketY);
  for (const label of labels) drawStopLabel(drawing, label, labelY);
  const isSparse = (projection.endVisible - projection.firstVisible) * 2 * SPARSE < projection.right - projection.left;
  return {
    height,
    chip,
    pinTop,
    labelTop: labelY - LABEL_ROW / 2,
    grid: (isSparse ? candidates : labels.map(({ candidate }) => candidate)).map(({ x }) => x),
  };
}

function drawStopLabel({ sheet }: Drawing, { candidate: { stop, x, rank }, text }: PlacedLabel, y: number): void {
  const font = rank >= RANK.readEdge ? 'strongKey' : 'key';
  const width = sheet.text(text, x, y, font, rank > RANK.plain ? 'text' : 'muted', 'centre');
  sheet.hit({ x: x - width / 2, y: y - 9, width, height: 18 }, { kind: 'stop', stop });
}

function candidatesOf({ projection, diagram, stops, selected, marked }: Drawing): LabelCandidate[] {
  const { firstVisible, endVisible, left, right } = projection;
  const bar = barAt(diagram, selected) ?? marked;
  const chosen = bar ? [bar.from, bar.to] : [];
  const considered = new Set(chosen);
  const round = diagram.roundStops?.filter((stop) => stop >= firstVisible && stop < endVisible) ?? [];
  if (round.length > 2) for (const stop of round) considered.add(stop);
  else if ((endVisible - firstVisible) * SPARSE < right - left)
    for (let stop = firstVisible; stop < endVisible; stop++) considered.add(stop);
  else {
    // A label only has the later parts, which say nothing under a block that is too narrow to hold it.
    const lowest = (stops.parts && stops.tiers?.headings.length) || 0;
    const isUnderBlock = (stop: number): boolean => {
      const band = lowest > 0 ? stops.tiers!.bandAt(stop, lowest - 1) : undefined;
      return !band || projection.x(Math.ceil(band.to)) - projection.x(Math.floor(band.from)) >= DENSE_STEP;
    };
    for (let x = left + DENSE_STEP / 2; x < right; x += DENSE_STEP)
      if (isUnderBlock(projection.stopAt(x))) considered.add(projection.stopAt(x));
    for (const badge of diagram.badges) considered.add(barAt(diagram, badge)!.to);
  }
  const isPinned = (stop: number): boolean =>
    diagram.pins.some(({ from, to }) => stop === from || (stop === to && diagram.afterKey[stop] === 1));
  const repeatsKey = (stop: number): boolean =>
    diagram.afterKey[stop] === 1 && considered.has(stop - 1) && stops.title(stop - 1) === stops.title(stop);
  return [...considered]
    .filter(
      (stop) =>
        stop >= Math.max(1, firstVisible) &&
        stop < Math.min(stops.count - 1, endVisible) &&
        !isPinned(stop) &&
        !repeatsKey(stop),
    )
    .map((stop) => ({
      stop,
      x: projection.x(stop),
      rank: chosen.includes(stop) ? RANK.selection : diagram.stopRanks[stop]!,
      pieces: stops.label(stop),
    }));
}

/** Where no stop has a label, the keys on either side say where the view is. */
function drawNeighbours({ sheet, projection, stops, frame }: Drawing, y: number, left: number, right: number): void {
  const next = firstWhere(0, stops.count, (stop) => frame.at(stop) >= 0.5);
  const from = Math.max(left, projection.left);
  for (const [stop, x, align] of [
    [next - 1, from, 'left'],
    [next, right, 'right'],
  ] as const) {
    if (stop <= 0 || stop >= stops.count - 1) continue;
    const key = sheet.fit(stops.title(stop), 'key', (right - from) / 2 - 32);
    const textWidth = sheet.text(align === 'left' ? `‹ ${key}` : `${key} ›`, x, y, 'key', 'muted', align);
    sheet.hit(
      { x: align === 'left' ? x : x - textWidth, y: y - 9, width: textWidth, height: 18 },
      { kind: 'note', text: stops.title(stop) },
    );
  }
}

/** A time's title starts with its date, if the log has dates. */
function daysInView({ stops, projection }: Drawing): string {
  const days = [projection.firstVisible, projection.endVisible - 1].map(
    (stop) => /^\S+(?= )/.exec(stops.title(stop))?.[0],
  );
  return [...new Set(days)].join(' to ');
}

function drawChip({ sheet, diagram }: Drawing, chip: string, right: number): void {
  const x =
    MARGIN + sheet.text(diagram.isTimeline ? 'Day' : 'Shared prefix', MARGIN, CHIP_ROW / 2, 'small', 'muted') + 8;
  const text = sheet.fit(chip, 'strongKey', right - x - MARGIN - 12);
  const box = { x, y: 1, width: sheet.measure(text, 'strongKey') + 12, height: CHIP_ROW - 2 };
  sheet.rect(box, { fill: 'chip' }, 4);
  sheet.text(text, x + 6, CHIP_ROW / 2, 'strongKey', 'text');
  sheet.hit(box, { kind: 'note', text: chip });
}

function drawBracket({ sheet }: Drawing, { x0, x1, text, whole }: Bracket, y: number): void {
  const [from, to, middle] = [x0 - 8, x1 + 8, (x0 + x1) / 2];
  const half = sheet.text(text, middle, y - 1, 'key', 'muted', 'centre') / 2 + 3;
  sheet.path(`M${from} ${y + 5}V${y}H${middle - half}M${middle + half} ${y}H${to}V${y + 5}`, { stroke: 'faint' });
  sheet.hit({ x: from, y: y - 7, width: to - from, height: 14 }, { kind: 'note', text: whole });
}

function drawRuler({ sheet, projection, frame, isCompact, width }: Drawing, y: number): void {
  if (!isCompact) sheet.text('Byte', MARGIN, y + 9, 'small', 'muted');
  let free = projection.left - 8;
  let lines = `M${projection.left} ${y + RULER_ROW - 1.5}H${projection.right}`;
  for (const { at, label } of frame.ticks?.(width / TICK_ROOM) ?? []) {
    const x = projection.xOfFraction(at);
    const half = sheet.measure(label, 'key') / 2;
    lines += `M${Math.round(x) + 0.5} ${y + RULER_ROW - 6}v4`;
    if (x - half < free || x + half > width) continue;
    sheet.text(label, x, y + 8, 'key', 'muted', 'centre');
    free = x + half + 8;
  }
  sheet.path(lines, { stroke: 'faint' });
}
