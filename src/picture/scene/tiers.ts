import type { PartBand, StopParts } from '../viewport.ts';
import { type Drawing, MARGIN } from './context.ts';
import type { Ink } from './palette.ts';

/* A tier of the axis for each leading part: a band over the keys that share its value. */

export const TIER_ROW = 22;
const PART_INKS: readonly Ink[] = ['part0', 'part1', 'part2', 'part3', 'part4'];
/** A narrower band only counts towards a run of many. */
const NARROWEST_BAND = 14;
/** Where widths say nothing of the keys, how far a band reaches into the gap in which it starts or ends. */
const REACH = 0.42;

/** Returns whether any band is on screen. */
export function drawTiers(drawing: Drawing, parts: StopParts, top: number): boolean {
  return parts.tiers.map((_, tier) => drawTier(drawing, parts, tier, top + tier * TIER_ROW)).includes(true);
}

function drawTier(drawing: Drawing, parts: StopParts, tier: number, top: number): boolean {
  const { sheet, projection, stops, isCompact } = drawing;
  const { name, colour } = parts.tiers[tier]!;
  const [y, height, middle] = [top + 1, TIER_ROW - 3, top + TIER_ROW / 2 - 0.5];
  const fill = PART_INKS[colour % PART_INKS.length]!;
  if (!isCompact) sheet.text(sheet.fit(name, 'small', projection.left - MARGIN - 4), MARGIN, middle, 'small', 'muted');
  let isAny = false;
  let crowd = '';
  for (
    let stop = Math.max(1, projection.firstVisible - 1);
    stop < Math.min(stops.count - 1, projection.endVisible + 1);
  ) {
    const band = parts.bandAt(stop, tier);
    const x = projection.x(stop);
    const [x0, x1] = band
      ? (([0, 1] as const).map((side) => projection.clamp(xOfEdge(drawing, band, side))) as [number, number])
      : [x, x];
    const isWide = x1 - x0 >= NARROWEST_BAND;
    const next = Math.max(
      stop + 1,
      Math.ceil(band?.to ?? 0),
      isWide || x < projection.left ? 0 : projection.stopAt(x + NARROWEST_BAND),
    );
    if (band && isWide) {
      const box = { x: x0 + 1, y, width: x1 - x0 - 2, height };
      const texts = [...(isCompact ? [`${name} ${band.value}`] : []), band.value];
      const room = box.width - 4;
      const text =
        texts.find((each) => sheet.measure(each, 'key') <= room) ??
        (room > 34 ? sheet.fit(band.value, 'key', room) : '');
      sheet.rect(box, { fill }, 4);
      if (text !== '') sheet.text(text, (x0 + x1) / 2, middle, 'key', 'text', 'centre');
      sheet.hit(box, { kind: 'band', from: Math.floor(band.from), to: Math.ceil(band.to), text: band.title });
    } else if (band && x === projection.clamp(x))
      crowd += `M${x0 + 0.5} ${y}h${Math.max(2, x1 - x0 - 1)}v${height}H${x0 + 0.5}Z`;
    isAny ||= isWide;
    stop = next;
  }
  sheet.path(crowd, { fill });
  return isAny;
}

function xOfEdge({ projection, frame }: Drawing, band: PartBand, side: 0 | 1): number {
  const stop = side === 0 ? band.from : band.to;
  if (Number.isInteger(stop)) return projection.x(stop);
  if (frame.placeOf) return projection.xOfFraction(frame.placeOf(band.edges[side]));
  const [inner, outer] = side === 0 ? [Math.ceil(stop), Math.floor(stop)] : [Math.floor(stop), Math.ceil(stop)];
  return projection.xOfFraction(frame.at(inner) + REACH * (frame.at(outer) - frame.at(inner)));
}
