import type { Tone } from '../diagram.ts';
import type { Rectangle, Sheet } from './marks.ts';
import type { Ink } from './palette.ts';

/** `cut` is an end that lies off screen, and is drawn torn. */
export type Cap = 'closed' | 'open' | 'unbounded' | 'cut';

interface Style {
  readonly fill: Ink;
  readonly edge: Ink;
  readonly bracket: Ink;
  readonly text: Ink;
  /** For a run of thin bars and the holes between them. */
  readonly mixed: Ink;
}

export const STYLES: Readonly<Record<Tone, Style>> = {
  configured: { fill: 'configured', edge: 'read', bracket: 'read', text: 'text', mixed: 'coalesced' },
  coalesced: { fill: 'coalesced', edge: 'read', bracket: 'read', text: 'text', mixed: 'coalesced' },
  filter: { fill: 'filter', edge: 'filterEdge', bracket: 'filterEdge', text: 'text', mixed: 'filterMixed' },
  read: { fill: 'read', edge: 'read', bracket: 'bracket', text: 'onRead', mixed: 'mixed' },
  split: { fill: 'surface', edge: 'bracket', bracket: 'bracket', text: 'text', mixed: 'splitMixed' },
  removed: { fill: 'removed', edge: 'removedEdge', bracket: 'removedEdge', text: 'text', mixed: 'removed' },
  added: { fill: 'added', edge: 'addedEdge', bracket: 'addedEdge', text: 'text', mixed: 'added' },
};

const round = (value: number): number => Math.round(value * 10) / 10;

/** A bar ends like its bracket: square when closed, round when open, pointed when unbounded. */
export function barOutline({ x, y, width, height }: Rectangle, start: Cap, end: Cap): string {
  const depth = round(Math.min(height / 2, width / 2));
  const [x0, x1] = [round(x), round(x + width)];
  const middle = y + height / 2;
  const bottom = y + height;
  const inset = (cap: Cap): number => (cap === 'open' || cap === 'unbounded' ? depth : 0);
  const side = (cap: Cap, tip: number, base: number, to: number): string => {
    if (cap === 'open') return `A${depth} ${height / 2} 0 0 1 ${base} ${to}`;
    if (cap === 'unbounded') return `L${tip} ${middle}L${base} ${to}`;
    if (cap === 'closed') return `V${to}`;
    // A torn end is three teeth. The outline runs down the right side and up the left.
    const down = to === y ? -1 : 1;
    const tooth = -down * Math.min(5, depth);
    const step = round((down * height) / 6);
    return `${`l${tooth} ${step}l${-tooth} ${step}`.repeat(3)}V${to}`;
  };
  const [left, right] = [round(x0 + inset(start)), round(x1 - inset(end))];
  return `M${left} ${y}H${right}${side(end, x1, right, bottom)}H${left}${side(start, x0, left, y)}Z`;
}

/** In a narrower bar, the shapes of the two ends would read as a letter. */
export const NARROWEST_CAPPED = 26;

export function drawBar(sheet: Sheet, box: Rectangle, start: Cap, end: Cap, tone: Tone, hasBrackets = true): void {
  const { fill, edge, bracket, mixed } = STYLES[tone];
  if (box.width < NARROWEST_CAPPED && start !== 'unbounded' && end !== 'unbounded') {
    const isPale = tone === 'configured' || tone === 'split' || tone === 'filter';
    return sheet.rect(
      box,
      { fill: isPale ? mixed : fill, stroke: tone === 'removed' || tone === 'added' ? edge : undefined },
      1.5,
    );
  }
  sheet.path(barOutline(box, start, end), { fill, stroke: edge });
  if (box.width < NARROWEST_CAPPED || !hasBrackets) return;
  const arm = Math.min(5, box.width / 3);
  const mark = (x: number, reach: number): string =>
    `M${round(x + reach)} ${box.y}H${round(x)}V${box.y + box.height}H${round(x + reach)}`;
  const brackets =
    (start === 'closed' ? mark(box.x + 0.5, arm) : '') + (end === 'closed' ? mark(box.x + box.width - 0.5, -arm) : '');
  sheet.path(brackets, { stroke: bracket, strokeWidth: 2.5 });
}
