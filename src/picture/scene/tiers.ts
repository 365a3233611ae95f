import { firstWhere } from '../../core/base/search.ts';
import { quote } from '../../core/base/words.ts';
import { idOfPosition, piecesOfLabel } from '../key-stops.ts';
import { amountLabel, shareBetween, shareInWords, shareLabel } from '../shares.ts';
import type { Band, Tiers } from '../viewport.ts';
import { type Drawing, MARGIN } from './context.ts';
import { type Rectangle, Sheet } from './marks.ts';
import type { Ink } from './palette.ts';

/* The tiers of the axis: a block over the keys that share a leading part's value, or a prefix. With samples, they are the table's map. */

export const TIER_ROW = 22;

const PART_INKS: readonly Ink[] = ['part0', 'part1', 'part2', 'part3', 'part4'];
/** A narrower band only counts towards a run of many. */
const NARROWEST_BAND = 14;
/** In a map, bands too narrow for a label are joined into blocks of about this width. */
const [NARROWEST_LABELLED, JOINED_WIDTH] = [30, 110];
const SHARE_MARGIN = 10;
/** Where widths say nothing of the keys, how far a band reaches into the gap in which it starts or ends. */
const REACH = 0.42;

/** Returns whether any band is on screen. */
export function drawTiers(drawing: Drawing, tiers: Tiers, top: number): boolean {
  return tiers.headings.map((_, tier) => drawTier(drawing, tiers, tier, top + tier * TIER_ROW)).includes(true);
}

function drawTier(drawing: Drawing, tiers: Tiers, tier: number, top: number): boolean {
  const { sheet, projection, stops, diagram, isCompact } = drawing;
  const { name, colour } = tiers.headings[tier]!;
  const [y, height] = [top + 1, TIER_ROW - 3];
  const fill = PART_INKS[colour % PART_INKS.length]!;
  if (!isCompact)
    sheet.text(sheet.fit(name, 'small', projection.left - MARGIN - 4), MARGIN, y + height / 2, 'small', 'muted');
  let isAny = false;
  let crowd = '';
  for (
    let stop = Math.max(1, projection.firstVisible - 1);
    stop < Math.min(stops.count - 1, projection.endVisible + 1);
  ) {
    const own = tiers.bandAt(stop, tier);
    const band = own && diagram.map ? joined(drawing, tiers, tier, stop, own) : own;
    const x = projection.x(stop);
    const [x0, x1] = band ? pixelsOf(drawing, band) : [x, x];
    const isWide = x1 - x0 >= NARROWEST_BAND;
    if (band && isWide)
      drawBlock(drawing, band, { x: x0 + 1, y, width: x1 - x0 - 2, height }, fill, isCompact ? name : '');
    else if (band && x === projection.clamp(x))
      crowd += `M${x0 + 0.5} ${y}h${Math.max(2, x1 - x0 - 1)}v${height}H${x0 + 0.5}Z`;
    isAny ||= isWide;
    stop = Math.max(
      stop + 1,
      Math.ceil(band?.to ?? 0),
      isWide || x < projection.left ? 0 : projection.stopAt(x + NARROWEST_BAND),
    );
  }
  sheet.path(crowd, { fill });
  return isAny;
}

function drawBlock(
  { sheet, diagram: { map }, block }: Drawing,
  band: Band,
  box: Rectangle,
  fill: Ink,
  name: string,
): void {
  const { value, title, edges } = band;
  const share = map && shareBetween(map, ...edges);
  const [percent, amount] = share ? [shareLabel(map, share), amountLabel(map, share)] : [];
  const named = name && `${name} ${value}`;
  const texts = [
    amount && `${value}  ${percent} · ${amount}`,
    percent && named && `${named}  ${percent}`,
    percent && `${value}  ${percent}`,
    named,
    value,
  ];
  const room = box.width - 6;
  // A share that reaches the block's edge would run into the next value.
  const fits = (each: string): boolean => sheet.measure(each, 'key') <= room - (each === value ? 0 : SHARE_MARGIN);
  const text = texts.find((each) => each && fits(each)) ?? startOf(sheet, value, room);
  const [from, to] = edges.map(idOfPosition) as [string, string];
  sheet.rect(box, { fill, ...(block?.from === from && block.to === to && { stroke: 'focus', strokeWidth: 1.5 }) }, 4);
  if (text) sheet.text(text, box.x + box.width / 2, box.y + box.height / 2, 'key', 'text', 'centre');
  sheet.hit(box, { kind: 'band', from, to, text: quote(title) + (share ? `: ${shareInWords(map, share)}` : '') });
}

/** As much as fits of a value's start, and nothing of a number, whose first digits would mislead. */
function startOf(sheet: Sheet, value: string, room: number): string {
  const [first = ''] = value.split(' to ', 1);
  // The start of its first value would pass for all of a joined block.
  if (first !== value) return sheet.measure(`${first} …`, 'key') <= room ? `${first} …` : '…';
  const pieces = piecesOfLabel(first.slice(0, 200));
  const cut = (kept: number): string => `${pieces.slice(0, kept).join('')}…`;
  const kept = firstWhere(0, pieces.length + 1, (each) => sheet.measure(cut(each), 'key') > room) - 1;
  return kept >= 2 && !/^-?\d+$/.test(first) ? cut(kept) : '';
}

function pixelsOf(drawing: Drawing, band: Band): [number, number] {
  return [drawing.projection.clamp(xOfEdge(drawing, band, 0)), drawing.projection.clamp(xOfEdge(drawing, band, 1))];
}

/** A narrow band with those that follow it, up to a wide one or the end of the block above. */
function joined(drawing: Drawing, { bandAt }: Tiers, tier: number, stop: number, first: Band): Band {
  const { projection, stops } = drawing;
  const isNarrow = (band: Band): boolean => xOfEdge(drawing, band, 1) - xOfEdge(drawing, band, 0) < NARROWEST_LABELLED;
  const x = projection.x(stop);
  if (x < projection.left || !isNarrow(first)) return first;
  const limit = Math.min(stops.count - 1, tier > 0 ? Math.ceil(bandAt(stop, tier - 1)?.to ?? 0) : Infinity);
  // What is left of the block above joins in, if it is too little to stand alone.
  const reach = projection.x(limit) < x + 1.4 * JOINED_WIDTH ? 1.6 * JOINED_WIDTH : JOINED_WIDTH;
  let last = first;
  for (let ahead = NARROWEST_LABELLED / 2; ahead <= reach; ahead += NARROWEST_LABELLED / 2) {
    const next = bandAt(Math.max(stop, Math.min(limit, projection.stopAt(x + ahead)) - 1), tier);
    if (next && !isNarrow(next)) {
      const before = bandAt(Math.max(stop, Math.ceil(next.from) - 1), tier);
      last = before ?? last;
      break;
    }
    last = next ?? last;
  }
  if (last.edges[0] === first.edges[0]) return first;
  return {
    value: `${first.value} to ${last.value}`,
    title: `${first.title} to ${last.value}`,
    from: first.from,
    to: last.to,
    edges: [first.edges[0], last.edges[1]],
  };
}

function xOfEdge({ projection, frame, diagram }: Drawing, band: Band, side: 0 | 1): number {
  const stop = side === 0 ? band.from : band.to;
  if (Number.isInteger(stop)) return projection.x(stop);
  if (frame.placeOf) return projection.xOfFraction(frame.placeOf(band.edges[side]));
  const [inner, outer] = side === 0 ? [Math.ceil(stop), Math.floor(stop)] : [Math.floor(stop), Math.ceil(stop)];
  // In a map, two blocks share the stretch in which one ends and the next starts.
  return projection.xOfFraction(frame.at(inner) + (diagram.map ? 0.5 : REACH) * (frame.at(outer) - frame.at(inner)));
}
