import { firstWhere } from '../../core/base/search.ts';
import { PINS, type Lane, type Pin } from '../diagram.ts';
import { STYLES } from './bar-shape.ts';
import { MARGIN, type Drawing } from './context.ts';

/* Pinned keys: a flag above the axis, a band down the picture, and a verdict in each lane. */

export const PIN_ROW = 26;
const BARE_FLAG = 10;

/** The pixels of each pin that is on screen, even in part. */
function visiblePins({ projection, diagram }: Drawing): { pin: Pin; x0: number; x1: number; x: number }[] {
  return diagram.pins
    .filter(({ from, to }) => projection.x(to) >= projection.left && projection.x(from) <= projection.right)
    .map((pin) => {
      const [x0, x1] = [projection.clamp(projection.x(pin.from)), projection.clamp(projection.x(pin.to))];
      return { pin, x0, x1, x: (x0 + x1) / 2 };
    });
}

/** A label gets the room up to halfway to its neighbours. One that has too little is a bare flag. */
export function drawPinFlags(drawing: Drawing, y: number): void {
  const { sheet, stops, width, marked } = drawing;
  const pins = visiblePins(drawing).sort((a, b) => a.x - b.x);
  for (const [at, { pin, x }] of pins.entries()) {
    const [before, after] = [pins[at - 1], pins[at + 1]];
    const left = before ? (before.x + x) / 2 + 1 : 2;
    const right = after ? (after.x + x) / 2 - 1 : width - 2;
    const room = Math.min(right - left, width - 2 * MARGIN, 420) - 16;
    const label = stops.parts ? stops.title(pin.from) : stops.label(pin.from).join('');
    const text = room >= Math.min(28, sheet.measure(label, 'key')) ? sheet.fit(label, 'key', room) : '';
    const flagWidth = text === '' ? BARE_FLAG : sheet.measure(text, 'key') + 16;
    const from = text === '' ? x - flagWidth / 2 : Math.min(right - flagWidth, Math.max(left, x - flagWidth / 2));
    const box = { x: from, y: y + 4, width: flagWidth, height: PIN_ROW - 4 };
    const isSelected = marked?.lane === PINS && marked.from === pin.from;
    sheet.rect(box, { fill: 'pin', stroke: isSelected ? 'focus' : undefined, strokeWidth: 2 }, 4);
    if (text !== '') sheet.text(text, from + 8, box.y + box.height / 2, 'key', 'onBadge');
    sheet.hit(box, { kind: 'pin', index: pin.index, text: pin.label });
  }
}

export function drawPinBands(drawing: Drawing, top: number, bottom: number): void {
  for (const { x0, x1, x } of visiblePins(drawing)) {
    const [from, to] = [Math.min(x0, x - 2), Math.max(x1, x + 2)];
    drawing.sheet.rect({ x: from, y: top, width: to - from, height: bottom - top }, { fill: 'pinBand' });
  }
}

/** A dot in each bar that holds a pinned key, and a cross where the lane has none. */
export function drawPinVerdicts(drawing: Drawing, lane: Lane, middleOf: (row: number) => number): void {
  const { sheet } = drawing;
  for (const { pin, x } of visiblePins(drawing).filter((each) => (each.pin.lane ?? lane.id) === lane.id)) {
    const holding = lane.rows.flatMap((row, index) => {
      const bar = row[firstWhere(0, row.length, (at) => lane.to[row[at]!]! > pin.from)];
      return bar !== undefined && lane.from[bar]! <= pin.from ? [index] : [];
    });
    if (lane.depth?.[pin.from]) holding.push(1);
    const fill = STYLES[lane.tone].text === 'onRead' ? 'onRead' : 'pin';
    for (const row of holding)
      sheet.rect({ x: x - 4, y: middleOf(row) - 4, width: 8, height: 8 }, { fill, stroke: 'surface' }, 4);
    if (holding.length > 0) continue;
    const cross = `M${x - 4} ${middleOf(0) - 4}l8 8m0 -8l-8 8`;
    sheet.path(cross, { stroke: 'surface', strokeWidth: 4.5 });
    sheet.path(cross, { stroke: 'error', strokeWidth: 2 });
  }
}
