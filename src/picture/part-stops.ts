import { sharedLength } from '../core/base/search.ts';
import { EMPTY_KEY, joinKeys, type Key, prefixEnd } from '../core/keys/key.ts';
import { cutKey } from '../layout/cut.ts';
import { endsItself, type Layout, type Part } from '../layout/layout.ts';
import { withoutSalt } from '../layout/tell/buckets.ts';
import { roundKeysBetween } from '../layout/tell/round-values.ts';
import { prefixBefore, sentenceOf, spokenKey, spokenRange, wordingOf } from '../layout/tell/spoken.ts';
import { joinPieces } from '../layout/write-key.ts';
import { type Diagram, RANK } from './diagram.ts';
import { idOfPosition, type KeyStops, keyStops, piecesOfLabel } from './key-stops.ts';
import type { Band } from './viewport.ts';

/* An axis of keys, in the terms of a layout. Only what is on screen is worked out, and it is kept from frame to frame. */

const MOST_TIERS = 3;
const BOUNDS_LOOKED_AT = 40;
const MOST_KEPT = 5000;

function remembering<Given extends number[], Result>(work: (...given: Given) => Result): (...given: Given) => Result {
  const kept = new Map<string, Result>();
  return (...given) => {
    const id = given.join();
    if (kept.size > MOST_KEPT) kept.clear();
    if (!kept.has(id)) kept.set(id, work(...given));
    return kept.get(id)!;
  };
}

/** The parts before the one in which the bars end, which is left to the labels. */
function tierCount({ lanes, stopCount, map }: Diagram, stops: KeyStops, layout: Layout): number {
  const bounds = lanes
    .filter(({ isTiling }) => !isTiling)
    .flatMap(({ from, to }) => [...from.subarray(0, BOUNDS_LOOKED_AT), ...to.subarray(0, BOUNDS_LOOKED_AT)])
    .filter((stop) => stop > 0 && stop < stopCount - 1);
  const depths = bounds.map((stop) => spokenKey(layout, stops.key(stop), true)?.length ?? 0);
  const wanted = depths.length > 0 ? Math.max(1, Math.max(...depths) - 1) : 2;
  const leading = layout.parts.findIndex((part) => !endsItself(part));
  return Math.min(
    wanted,
    MOST_TIERS,
    Math.max(layout.parts.length - 1, Number(map !== undefined && depths.length === 0)),
    leading < 0 ? Infinity : leading,
  );
}

/** A time is cut after its date, so that labels can share it, and loses the zeros at its end. */
function piecesOfValue({ encoding }: Part, value: string): string[] {
  const [, date, clock] = (encoding.kind === 'time' && /^([\d-]+)T([\d:.]+)Z$/.exec(value)) || [];
  if (date === undefined) return encoding.kind === 'text' ? piecesOfLabel(value) : [value];
  const short = clock!.replace(/\.0{1,9}$/, '').replace(/(?<=:\d\d):00$/, '');
  return short === '00:00' ? [date] : [date, ' ', short];
}

export function partStops(diagram: Diagram, whole: Layout): KeyStops {
  const layout = diagram.isByBucket ? withoutSalt(whole) : whole;
  const stops = keyStops(diagram);
  const wording = wordingOf(layout);
  const tiers = tierCount(diagram, stops, layout);

  const label = remembering((stop: number): readonly string[] => {
    const before = prefixBefore(layout, stops.key(stop));
    const all = spokenKey(layout, before ?? stops.key(stop), true);
    if (!all) return stops.label(stop);
    // Later parts only show where they tell it from a neighbour.
    const piecesAt = (each: number): readonly Key[] => cutKey(layout, stops.key(each)).pieces;
    const shared = Math.max(
      ...[stop - 1, stop + 1].map((other) =>
        stops.key(other) === stops.key(stop) ? 0 : sharedLength(piecesAt(stop), piecesAt(other)),
      ),
    );
    // Where the tiers tell the samples apart, their later parts are in no order.
    if (diagram.map && tiers > 1 && shared < tiers && diagram.stopRanks[stop] === RANK.plain) return [];
    const parts = all.slice(tiers, Math.max(tiers, shared) + 1);
    const pieces = parts.flatMap(({ part, value }, at) => [
      ...(at > 0 ? [' · '] : []),
      ...piecesOfValue(layout.parts[part]!, value),
    ]);
    return before !== undefined && pieces.length > 0 ? [...pieces, ' ends'] : pieces;
  });

  const bandAt = remembering((stop: number, tier: number): Band | undefined => {
    const pieces = cutKey(layout, stops.position(stop) ?? EMPTY_KEY).pieces.slice(0, tier + 1);
    const start = joinPieces(layout, pieces);
    const parts = pieces.length > tier ? spokenKey(layout, start, true) : undefined;
    if (!parts?.[tier]) return undefined;
    const edges = [
      start,
      prefixEnd(joinKeys(layout.lead, ...pieces.flatMap((piece, at) => [piece, layout.parts[at]!.ending]))) || null,
    ] as const;
    // A bound often stops short of the delimiter.
    const [from, to] = edges.map((edge) => stops.locate(idOfPosition(edge))) as [number, number];
    return {
      value: parts[tier].value,
      title: sentenceOf(parts.slice(0, tier + 1)),
      from: Math.min(from, stop),
      to,
      edges,
    };
  });

  const barLabels = remembering((from: number, to: number, ends: number): string[] | undefined => {
    const parts = spokenRange(layout, stops.range(from, to, ends));
    if (!parts) return undefined;
    const own = parts.slice(Math.min(tiers, parts.length - 1));
    const values = own.map(({ value }) => value).join(' · ');
    return [
      ...(diagram.isByBucket && own.length === 1 ? [] : [sentenceOf(parts), sentenceOf(own)]),
      values,
      values.replace(' to ', '–'),
    ];
  });

  const isClean = (key: Key): boolean => {
    const { fit, pieces, end } = cutKey(layout, key);
    const { kind, isReadable } = layout.parts[pieces.length]?.encoding ?? {};
    return fit === 'none' || end === key.length || kind === 'text' || isReadable === true;
  };

  return {
    ...stops,
    label,
    title: (stop) => (spokenKey(layout, stops.key(stop), false) ? wording.key : wording.bound)(stops.key(stop)),
    describe: (from, to, ends) => wording.range(stops.range(from, to, ends)),
    tiers: {
      headings: layout.parts
        .slice(0, tiers)
        .map(({ name }) => ({ name, colour: whole.parts.findIndex((part) => part.name === name) })),
      bandAt,
    },
    parts: {
      labelled: layout.parts[tiers]?.name,
      barLabels,
      inBytes: (from, to, ends) => stops.describe(from, to, ends),
      restingKeys(low, high, most, usual) {
        const round = roundKeysBetween(layout, low, high, most);
        return round.length > 0 ? round : usual.filter(isClean);
      },
    },
  };
}
