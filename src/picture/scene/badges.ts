import type { Badge, Lane } from '../diagram.ts';
import type { Drawing } from './context.ts';
import type { Rectangle } from './marks.ts';

export const BADGE = 16;

/** At the right end of each bar that a finding points at. `middleOf` gives the bar's row. */
export function drawBadges(
  { sheet, projection, diagram }: Drawing,
  lane: Lane,
  middleOf: (bar: number) => number,
): void {
  const placed: Rectangle[] = [];
  for (const badge of diagram.badges.filter((each) => each.lane === lane.id)) {
    const [x0, x1] = [projection.x(lane.from[badge.bar]!), projection.x(lane.to[badge.bar]!)];
    if (x1 < projection.left || x0 > projection.right) continue;
    const y = middleOf(badge.bar) - BADGE / 2;
    // Beside a bar that it would hide, unless it would then seem to mark the next one.
    const hasNeighbour = badge.bar + 1 < lane.from.length && lane.from[badge.bar + 1] === lane.to[badge.bar];
    let x =
      x1 - x0 < BADGE + 6 && !hasNeighbour
        ? x1 + 6
        : projection.clamp(x1) - BADGE - Math.min(12, (x1 - x0 - BADGE) / 2);
    x = Math.max(projection.left + 2, x);
    const step = x < projection.left + 4 * BADGE ? BADGE + 3 : -BADGE - 3;
    while (placed.some((other) => other.y === y && Math.abs(other.x - x) < BADGE + 2)) x += step;
    const box = { x: Math.min(x, projection.right - BADGE), y, width: BADGE, height: BADGE };
    placed.push(box);
    drawBadge(sheet, badge, box);
  }
}

function drawBadge(sheet: Drawing['sheet'], { letter, severity }: Badge, box: Rectangle): void {
  const isNote = severity === 'note';
  sheet.clearTextUnder(box);
  sheet.rect(box, isNote ? { fill: 'surface', stroke: 'muted' } : { fill: severity }, isNote ? BADGE / 2 : 4);
  sheet.text(letter, box.x + BADGE / 2, box.y + BADGE / 2, 'strong', isNote ? 'muted' : 'onBadge', 'centre');
  sheet.hit(box, { kind: 'badge', letter });
}
