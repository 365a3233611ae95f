import { textAt } from '../../core/base/packed.ts';
import { firstNear } from '../../core/base/search.ts';
import { count } from '../../core/base/words.ts';
import type { Heights, Lane, StripPart } from '../diagram.ts';
import { STYLES } from './bar-shape.ts';
import type { Drawing } from './context.ts';
import { COLUMN, isThin } from './projection.ts';

/* Amounts drawn as heights or widths: sizes, overlap depth, and the whole table. */

const BLOCK = 32;
const blockMaxima = new WeakMap<Float64Array, Float64Array>();

/** Ignores NaN. Whole blocks are looked up, which keeps a frame's cost nearly flat in the number of bars. */
export function largestIn(values: Float64Array, from: number, to: number): number {
  let blocks = blockMaxima.get(values);
  if (!blocks) {
    blocks = new Float64Array(Math.ceil(values.length / BLOCK));
    for (let at = 0; at < values.length; at++)
      if (values[at]! > blocks[Math.floor(at / BLOCK)]!) blocks[Math.floor(at / BLOCK)] = values[at]!;
    blockMaxima.set(values, blocks);
  }
  let largest = 0;
  for (let at = from; at < to;) {
    const isWholeBlock = at % BLOCK === 0 && at + BLOCK <= to;
    const value = isWholeBlock ? blocks[at / BLOCK]! : values[at]!;
    if (value > largest) largest = value;
    at += isWholeBlock ? BLOCK : 1;
  }
  return largest;
}

const tallestLabels = new WeakMap<Heights, string>();

/** The label of the largest amount. Empty when there is none. */
export function tallestOf(heights: Heights): string {
  if (!tallestLabels.has(heights)) {
    const bar = heights.values.indexOf(heights.largest);
    tallestLabels.set(heights, bar < 0 ? '' : textAt(heights.labels, bar));
  }
  return tallestLabels.get(heights)!;
}

/** A filled outline that steps to `heightAt` in each column. */
function skyline(x0: number, x1: number, base: number, heightAt: (x: number) => number): string {
  let d = `M${x0} ${base}`;
  let level = 0;
  for (let x = x0; x < x1; x += COLUMN) {
    const height = Math.ceil(heightAt(x));
    if (height !== level) d += `H${x}V${base - height}`;
    level = height;
  }
  return `${d}H${Math.max(x1, x0 + 1)}V${base}Z`;
}

export function drawDepth(
  { sheet, projection }: Drawing,
  lane: Lane,
  depth: Float64Array,
  y: number,
  height: number,
): void {
  const deepest = largestIn(depth, 0, depth.length);
  const room = height - 14;
  const depthAt = (x: number): number =>
    largestIn(depth, Math.max(0, projection.stopAt(x) - 1), projection.stopAt(x + COLUMN));
  sheet.path(
    skyline(projection.left, projection.right, y + height, (x) => (room * depthAt(x)) / deepest),
    { fill: STYLES[lane.tone].mixed },
  );
  sheet.text(
    `Height is overlap: up to ${count(deepest, 'range')} hold one key`,
    projection.plot[0],
    y + 4,
    'small',
    'muted',
  );
}

export function drawHeights(
  { sheet, projection }: Drawing,
  lane: Lane,
  heights: Heights,
  y: number,
  height: number,
): void {
  const { values, partial, largest, flagged } = heights;
  const base = y + height - 17;
  const scaled = (value: number): number => (value > 0 ? Math.max(1.5, ((base - y) * value) / largest) : 0);
  // Overlapping bars have no order to search, so only the first row gets heights.
  const row = lane.rows[0] ?? new Uint32Array(0);
  let flaggedX: number | undefined;
  for (const run of projection.runsOfRow(lane, row)) {
    const [x0, x1] = [projection.clamp(run.x0), projection.clamp(run.x1)];
    const [bar, end] = [row[run.first]!, row[run.last]! + 1];
    if (isThin(run)) {
      let next = bar;
      const tallestAt = (x: number): number => {
        const first = Math.max(bar, next - 1);
        const limit = projection.stopAt(x + COLUMN);
        next = x + COLUMN >= x1 ? end : firstNear(next, end, (each) => lane.from[each]! >= limit);
        return scaled(largestIn(values, first, next));
      };
      sheet.path(skyline(x0, Math.max(x1, x0 + 1), base, tallestAt), { fill: 'mixed' });
      if (flagged >= bar && flagged < end) {
        flaggedX = projection.clamp(projection.x(lane.from[flagged]!));
        sheet.rect({ x: flaggedX, y, width: 2, height: base - y }, { fill: 'warning' });
      }
      continue;
    }
    const width = Math.max(1, Math.min(24, x1 - x0 - 3));
    const tall = scaled(values[bar]!);
    const box = { x: (x0 + x1 - width) / 2, y: base - tall, width, height: tall };
    const usualInk = partial[bar] ? 'faint' : 'read';
    const ink = bar === flagged ? 'warning' : usualInk;
    if (tall > 0) sheet.rect(box, partial[bar] ? { fill: 'hatch', stroke: ink } : { fill: ink });
    const label = textAt(heights.labels, bar);
    if (bar === flagged) flaggedX = (x0 + x1) / 2;
    else if (x1 - x0 > 10 && sheet.measure(label, 'small') + 4 < x1 - x0)
      sheet.text(label, (x0 + x1) / 2, base + 9, 'small', 'text', 'centre');
    sheet.hit({ x: x0, y, width: x1 - x0, height }, { kind: 'bar', lane: lane.id, bar });
  }
  if (flaggedX === undefined) return;
  // The amount that a finding is about takes its neighbours' room.
  const label = textAt(heights.labels, flagged);
  const width = sheet.measure(label, 'strong');
  const x = Math.min(projection.right - width, Math.max(projection.left, flaggedX - width / 2));
  sheet.clearTextUnder({ x: x - 3, y: base, width: width + 6, height: 18 });
  sheet.text(label, x, base + 9, 'strong', 'warning');
}

export function drawStrip(
  { sheet, projection }: Drawing,
  parts: readonly StripPart[],
  y: number,
  height: number,
): void {
  const [left, right] = projection.plot;
  let x = left;
  for (const { share, coverage, labels } of parts) {
    const width = share * (right - left);
    const box = { x, y, width: Math.max(1, width - (width > 6 ? 2 : 0)), height };
    x += width;
    const paint =
      coverage === 'partly'
        ? ({ fill: 'hatch', stroke: width > 6 ? 'faint' : undefined } as const)
        : ({ fill: coverage === 'wholly' ? 'read' : 'skipped' } as const);
    sheet.rect(box, paint, width > 6 ? 2 : 0);
    sheet.hit(box, { kind: 'note', text: labels[0]! });
    const font = coverage === 'wholly' ? 'strong' : 'small';
    const label = width > 30 && labels.find((each) => sheet.measure(each, font) + 14 < width);
    if (!label) continue;
    const middle = box.x + box.width / 2;
    const textWidth = sheet.measure(label, font);
    if (coverage === 'partly')
      sheet.rect(
        { x: middle - textWidth / 2 - 3, y: y + 3, width: textWidth + 6, height: height - 6 },
        { fill: 'surface' },
        2,
      );
    sheet.text(label, middle, y + height / 2, font, coverage === 'wholly' ? 'onRead' : 'muted', 'centre');
  }
}
