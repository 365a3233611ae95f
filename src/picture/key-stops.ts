import { attempt } from '../core/base/finding.ts';
import { textAt } from '../core/base/packed.ts';
import { firstWhere } from '../core/base/search.ts';
import { formatKey, parseEscaped, readableKey } from '../core/keys/escaped.ts';
import { EMPTY_KEY, type Key, prefixEnd, sliceKey } from '../core/keys/key.ts';
import { readableRange } from '../core/ranges/notation.ts';
import { between, isPrefix, isSingleKey, type RowRange } from '../core/ranges/range.ts';
import { END_CLOSED, START_OPEN, type Diagram } from './diagram.ts';
import { prefixInTier, type PrefixLevels } from './shares.ts';
import { END_ID, type Stops, type Tiers } from './viewport.ts';

/**
 * A place on the byte axis: `k` for `[k` and `k)`, and `k` plus a zero byte for `(k` and `k]`. So `[k, k]` has width and
 * `(k, k\x00)` has none. Null is the end of the axis.
 */
export type Position = Key | null;

export interface KeyStops extends Stops {
  position(stop: number): Position;
  /** The key that the stop's bound names. */
  key(stop: number): Key;
  range(from: number, to: number, ends: number): RowRange;
  /** The bars that a first view should show. Of many, only the stretch from the first to the last. */
  readonly focus: readonly (readonly [from: number, to: number])[];
}

export function idOfPosition(position: Position): string {
  return position === null ? END_ID : formatKey(position);
}

/** Undefined for an id that no stop could have. */
export function positionOfId(id: string): Position | undefined {
  return id === END_ID ? null : attempt([], () => parseEscaped(id));
}

/** An escape, a short number, or a character. */
const PIECE = /\\x[\da-f]{2}|(?<!\d)\d{2,10}(?!\d)|./gsu;

export function piecesOfLabel(text: string): string[] {
  return text.match(PIECE) ?? [];
}

function byteLabels(key: Key): string[] {
  return piecesOfLabel(readableKey(key).replaceAll(' ', '\\x20'));
}

const MOST_FOCUSED = 40;

function focusOf({ lanes, stopCount }: Diagram): KeyStops['focus'] {
  const own = lanes.filter(({ edits }) => edits === 'ranges');
  if (own.every(({ from }) => from.length <= MOST_FOCUSED))
    return own.flatMap(({ from, to }) => Array.from(from, (start, bar) => [start, to[bar]!] as const));
  return [[Math.max(1, Math.min(...own.map(({ from }) => from[0] ?? Infinity))), stopCount - 2]];
}

function prefixTiers(levels: PrefixLevels, { position, locate }: Pick<KeyStops, 'position' | 'locate'>): Tiers {
  return {
    headings: levels.depths.map((_, tier) => ({ name: tier === 0 ? 'prefix' : 'then', colour: tier })),
    bandAt(stop, tier) {
      const prefix = prefixInTier(levels, position(stop) ?? EMPTY_KEY, tier);
      if (prefix === undefined) return undefined;
      const edges = [prefix, prefixEnd(prefix) || null] as const;
      const [from, to] = edges.map((edge) => locate(idOfPosition(edge))) as [number, number];
      const own = sliceKey(prefix, tier > 0 ? prefixInTier(levels, prefix, tier - 1)!.length : 0);
      return { value: readableKey(own), title: `prefix ${readableKey(prefix)}`, from, to, edges };
    },
  };
}

export function keyStops(diagram: Diagram): KeyStops {
  const last = diagram.stopCount - 1;
  const position = (stop: number): Position => (stop === last ? null : (textAt(diagram.stopTexts, stop) as Key));
  const bound = (stop: number, isAfterKey: boolean): Key =>
    isAfterKey ? sliceKey(position(stop)!, 0, -1) : (position(stop) ?? EMPTY_KEY);
  const key = (stop: number): Key => bound(stop, diagram.afterKey[stop] === 1);
  const range = (from: number, to: number, ends: number): RowRange => {
    const [startOpen, endClosed] = [(ends & START_OPEN) !== 0, (ends & END_CLOSED) !== 0];
    return between(bound(from, startOpen), startOpen, bound(to, endClosed), endClosed);
  };
  const locate = (id: string): number => {
    const wanted = positionOfId(id);
    if (wanted === null || wanted === undefined) return last;
    const stop = firstWhere(0, last, (each) => position(each)! >= wanted);
    return position(stop) === wanted ? stop : stop - 0.5;
  };
  return {
    tiers: diagram.map && prefixTiers(diagram.map.levels, { position, locate }),
    count: diagram.stopCount,
    position,
    key,
    range,
    focus: focusOf(diagram),
    keysOf(from, to, ends) {
      const own = range(from, to, ends);
      const bounds = [own.start, own.end].filter(Boolean).map(byteLabels);
      if (isSingleKey(own)) return { kind: 'key', bounds };
      return { kind: isPrefix(own) ? 'prefix' : 'range', bounds };
    },
    id: (stop) => idOfPosition(position(stop)),
    locate,
    label: (stop) => byteLabels(key(stop)),
    title: (stop) => readableKey(key(stop)),
    describe: (from, to, ends) => readableRange(range(from, to, ends)),
  };
}
