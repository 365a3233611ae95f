import { firstWhere } from '../core/base/search.ts';
import type { Key } from '../core/keys/key.ts';

/** The ordered stops of a diagram, whatever kind of key they are. */
export interface Stops {
  readonly count: number;
  /** Names the stop in a way that outlives this diagram. */
  id(stop: number): string;
  /** The stop with this id, or a half step before the first one after it. */
  locate(id: string): number;
  /** In pieces that must not be cut apart, so that neighbours' shared pieces can be factored out. */
  label(stop: number): readonly string[];
  /** The whole, exact text. */
  title(stop: number): string;
  /** A bar's bounds in brackets. */
  describe(from: number, to: number, ends: number): string;
  /** Set where a bar is best named by its keys: whether it holds one key or all with a prefix, and its bounds' labels. */
  keysOf?(from: number, to: number, ends: number): { kind: 'key' | 'prefix' | 'range'; bounds: (readonly string[])[] };
  /** Set when keys are shown by the parts of a layout. */
  readonly parts?: StopParts;
  readonly tiers?: Tiers;
}

/** The keys that share the values of some leading parts, or a prefix. */
export interface Band {
  /** The value of the last of those parts. */
  readonly value: string;
  /** All of them, with their names. */
  readonly title: string;
  /** As `locate` gives them, so between two stops where the band does not start or end at one. */
  readonly from: number;
  readonly to: number;
  /** The keys at which it starts and ends. */
  readonly edges: readonly [Key, Key | null];
}

/** Each leading part, or each level of prefixes, gets a tier of the axis. */
export interface Tiers {
  /** `colour` is a part's place in the layout. */
  readonly headings: readonly { readonly name: string; readonly colour: number }[];
  bandAt(this: void, stop: number, tier: number): Band | undefined;
}

interface StopParts {
  /** The part that the stops' labels start with. */
  readonly labelled: string | undefined;

  /** The ways to name a bar, from the longest down. Undefined where a bound does not fit. */
  barLabels(from: number, to: number, ends: number): readonly string[] | undefined;
  /** As `describe` would be without a layout. */
  inBytes(from: number, to: number, ends: number): string;
  /** In order, the keys between two on which a drag may rest. `usual` are those that the bytes alone would offer. */
  restingKeys(low: Key, high: Key | null, most: number, usual: readonly Key[]): readonly Key[];
}

export const START_ID = '';
export const END_ID = '*';

/** A stop, and the fraction of the screen's width at which it stands. */
interface Anchor {
  readonly stop: string;
  readonly at: number;
}

/** Two anchors say what is on screen in any scale, and after any edit. Null fits everything. */
export type Viewport = readonly [Anchor, Anchor] | null;

/** The pixels of a picture's width for each tick of its ruler. */
export const TICK_ROOM = 68;

export interface Tick {
  readonly key: Key;
  readonly at: number;
  readonly label: string;
}

export interface Crumb {
  readonly label: string;
  readonly viewport: Viewport;
}

/** A scale at one viewport. Places are fractions of the screen's width. */
export interface Frame {
  at(stop: number): number;
  /** The viewport that shows what now lies between two fractions. */
  showing(from: number, to: number): Viewport;
  ticks?(most: number): Tick[];
  crumbs?(): Crumb[];
  /** Set where every place on screen is some key's, and every key has its place. */
  positionAt?(place: number): Key | null;
  placeOf?(position: Key | null): number;
}

export function pan(frame: Frame, by: number): Viewport {
  return frame.showing(by, 1 + by);
}

/** A zoom this near a stop centres on it. All three are fractions of the screen's width. */
const SNAP = 0.008;
/** Stops this close would take many zooms to separate. */
const UNRESOLVED = 1e-9;
/** How far apart one zoom puts such stops. */
const FIRST_SIGHT = 1e-3;

/** Zooms in by `factor` around a fraction of the screen, or around a stop that is very near it. */
export function zoom(frame: Frame, stops: Stops, factor: number, around: number): Viewport {
  const firstPast = (fraction: number): number => firstWhere(0, stops.count, (stop) => frame.at(stop) >= fraction);
  const next = firstPast(around);
  const near = [next - 1, next].filter((stop) => stop >= 0 && stop < stops.count).map((stop) => frame.at(stop));
  const snapped = near
    .filter((at) => Math.abs(at - around) < SNAP)
    .sort((a, b) => Math.abs(a - around) - Math.abs(b - around))[0];
  const [first, last] = [firstPast(0), firstPast(1) - 1];
  if (factor > 1 && snapped !== undefined && first < last && frame.at(last) - frame.at(first) < UNRESOLVED) {
    // Only keys with a long shared prefix are left on screen. Skip the bytes they share: each would take eight doublings.
    return [
      { stop: stops.id(first), at: snapped },
      { stop: stops.id(last), at: snapped + FIRST_SIGHT },
    ];
  }
  const centre = factor > 1 ? (snapped ?? around) : around;
  return frame.showing(centre - centre / factor, centre + (1 - centre) / factor);
}

/** Fills most of the screen with what lies between two stops. */
export function framing(stops: Stops, from: number, to: number, margin = 0.12): Viewport {
  const [first, last] = from < to ? [from, to] : [Math.max(0, from - 1), Math.min(stops.count - 1, from + 1)];
  return [
    { stop: stops.id(first), at: first === 0 ? 0 : margin },
    { stop: stops.id(last), at: last === stops.count - 1 ? 1 : 1 - margin },
  ];
}
