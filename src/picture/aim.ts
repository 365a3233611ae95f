import { firstWhere } from '../core/base/search.ts';
import { EMPTY_KEY, sliceKey, type Key } from '../core/keys/key.ts';
import { idOfPosition, type KeyStops, type Position } from './key-stops.ts';
import { isText, keysBetween, keysBeyond, keysOfKind } from './keys-between.ts';
import { TICK_ROOM, type Frame } from './viewport.ts';

/* From a place on the screen to a key, and back. Places are fractions of the screen's width. */

/** In pixels: how near a stop draws the pointer to it, and the least room for each key between two stops. */
const SNAP = 9;
const NARROWEST_SLOT = 14;
/** On the byte scale, the least room between two keys in which others are offered, by how unlike those two they may be. */
const LEAST_ROOM = { alike: 40, words: 100, bytes: 160 } as const;
/** Past this many screens, a stop is too far away to count from. */
const FAR = 1e6;

/** A key that the pointer can rest on. */
interface Detent {
  readonly key: Position;
  readonly at: number;
}

/** An axis of row keys as it stands on screen. */
export class Ruler {
  readonly stops: KeyStops;
  readonly frame: Frame;
  /** The width of one pixel. */
  private readonly pixel: number;
  private readonly ticks: readonly Detent[];

  constructor(stops: KeyStops, frame: Frame, width: number) {
    this.stops = stops;
    this.frame = frame;
    this.pixel = 1 / width;
    this.ticks = frame.ticks?.(width / TICK_ROOM) ?? [];
  }

  /** The key of a stop that is near, or else the shortest key that lies there. Empty at either end of the axis. */
  keyAt(place: number): Key {
    const { stops, frame, pixel } = this;
    const next = Math.max(
      1,
      firstWhere(0, stops.count - 1, (stop) => frame.at(stop) >= place),
    );
    const nearest = place - frame.at(next - 1) < frame.at(next) - place ? next - 1 : next;
    if (Math.abs(frame.at(nearest) - place) <= SNAP * pixel || place < frame.at(0) || place > frame.at(stops.count - 1))
      return stops.key(nearest);
    if (frame.placeOf) return this.nearestDetent(place, next) ?? EMPTY_KEY;
    const keys = this.slotsBefore(next);
    const share = (place - frame.at(next - 1)) / (frame.at(next) - frame.at(next - 1));
    return keys[Math.min(keys.length - 1, Math.floor(share * keys.length))] ?? stops.key(nearest);
  }

  /** Where a position stands, whether or not it is a stop. */
  placeOf(position: Position): number {
    const { stops, frame } = this;
    const stop = stops.locate(idOfPosition(position));
    if (Number.isInteger(stop) || position === null) return frame.at(stop);
    if (frame.placeOf) return frame.placeOf(position);
    const [before, next] = [Math.floor(stop), Math.ceil(stop)];
    const key = position.endsWith('\0') ? sliceKey(position, 0, -1) : position;
    if (key === stops.position(before)) return frame.at(before);
    if (position === stops.key(next)) return frame.at(next);
    const slots = this.slotsBefore(next);
    const slot = firstWhere(0, slots.length, (at) => slots[at]! >= key);
    const share = slots[slot] === key ? (slot + 0.5) / slots.length : (slot + 0.25) / (slots.length + 0.5);
    return frame.at(before) + share * (frame.at(next) - frame.at(before));
  }

  /** Where widths say nothing of the keys, those that could lie in a gap share it evenly. */
  private slotsBefore(next: number): Key[] {
    const { stops, frame, pixel } = this;
    const last = stops.count - 1;
    const [low, high] = [stops.position(next - 1)!, stops.position(next)];
    const neighbour = (from: number, step: number): Key | undefined =>
      [from + step, from + 2 * step]
        .filter((stop) => stop > 0 && stop < last)
        .map((stop) => stops.key(stop))
        .find((key) => key !== stops.key(from));
    const most = Math.max(1, Math.floor((frame.at(next) - frame.at(next - 1)) / (NARROWEST_SLOT * pixel)));
    const isInside = (key: Key): boolean => key > low && (high === null || key < high);
    let keys = keysBetween(stops.key(next - 1), high === null ? null : stops.key(next));
    if (last > 1 && next === 1) keys = keysBeyond(stops.key(1), neighbour(1, 1), -1);
    if (last > 1 && next === last) keys = keysBeyond(stops.key(last - 1), neighbour(last - 1, -1), 1);
    const resting =
      stops.parts?.restingKeys(stops.key(next - 1), high === null ? null : stops.key(next), most, keys) ?? keys;
    return spread(resting.filter(isInside), most);
  }

  /** The detents of a gap do not depend on the pointer, so the key only rises as it moves right. */
  private nearestDetent(place: number, next: number): Position {
    const { stops, frame } = this;
    const detentOf = (stop: number, side: number): Detent => {
      const at = frame.at(stop);
      if (Math.abs(at) > FAR) return { key: frame.positionAt!(side), at: side };
      return { key: stop === stops.count - 1 ? null : stops.key(stop), at };
    };
    let [low, high] = [detentOf(next - 1, -1), detentOf(next, 2)];
    const areText = isText(stops.key(next - 1) + stops.key(next));
    let inner = this.detentsBetween(low, high, areText);
    while (inner.length > 0) {
      const above = firstWhere(0, inner.length, (at) => inner[at]!.at >= place);
      [low, high] = [inner[above - 1] ?? low, inner[above] ?? high];
      inner = this.detentsBetween(low, high, areText);
    }
    const isLow = low.key && high.key ? place - low.at < high.at - place : Boolean(low.key);
    return (isLow ? low : high).key;
  }

  private detentsBetween(low: Detent, high: Detent, areText: boolean): Detent[] {
    const { frame, pixel } = this;
    const spaced = (detents: readonly Detent[]): Detent[] => {
      let last = low.at;
      return detents.filter(({ at }) => {
        const hasRoom = Math.min(at - last, high.at - at) >= NARROWEST_SLOT * pixel;
        if (hasRoom) last = at;
        return hasRoom;
      });
    };
    const { parts } = this.stops;
    if (parts) {
      const most = Math.floor(Math.min(1, high.at - low.at) / (NARROWEST_SLOT * pixel));
      const usual = most > 1 ? keysBetween(low.key!, high.key) : [];
      const keys = most > 1 ? parts.restingKeys(low.key!, high.key, most, usual) : [];
      return spaced(keys.map((key) => ({ key, at: frame.placeOf!(key) })));
    }
    const ticks = spaced(this.ticks);
    if (ticks.length > 0) return ticks;
    for (const kind of areText ? (['alike', 'words', 'bytes'] as const) : (['bytes'] as const)) {
      if (high.at - low.at < LEAST_ROOM[areText ? kind : 'alike'] * pixel) break;
      const keys = keysOfKind(low.key!, high.key, kind);
      const detents = spaced(keys.map((key) => ({ key, at: frame.placeOf!(key) })));
      if (detents.length > 0) return detents;
    }
    return [];
  }
}

function spread<Item>(items: readonly Item[], most: number): Item[] {
  const amount = Math.min(most, items.length);
  return Array.from({ length: amount }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / amount)]!);
}
