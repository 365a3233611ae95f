import type { Severity } from '../core/base/finding.ts';
import { pack, type PackedTexts } from '../core/base/packed.ts';
import type { TableMap } from './shares.ts';

/*
 * A diagram is a plan laid on an axis, ready to draw at any zoom. A *stop* is a place on the axis where something starts
 * or ends; stop 0 lies before every key and the last stop after every key. A *bar* runs from one stop to another. All of
 * it is typed arrays and packed text, so that a worker can hand it over cheaply.
 */

export type Tone = 'configured' | 'coalesced' | 'filter' | 'read' | 'split' | 'removed' | 'added';

/** Flags of a bar's ends. With neither it is `[start, end)`. */
export const START_OPEN = 1;
export const END_CLOSED = 2;
/** A chunk whose start lies after its end, drawn from its end to its start. */
export const INVERTED = 4;
export const SPANS_PER_BAR = 2;

export interface LaneHeading {
  /** Stored in links, and so permanent. It names the lane, and decides nothing about how it is drawn. */
  readonly id: string;
  readonly title: string;
  readonly subtitle: string;
  readonly tone: Tone;
  /** What one of its bars is called. */
  readonly noun: string;
  /** Whether its bars are numbered pieces that lie end to end, as splits and chunks do. */
  readonly isTiling?: boolean;
  /** The lane that its bars belong to, when they are only drawn apart. That lane's table lists them too. */
  readonly partOf?: string;
  /** Whether its bars are as the user wrote them, so that two which touch are still to be merged. */
  readonly isWritten?: boolean;
  /** What can be changed in it by hand. */
  readonly edits?: 'ranges' | 'cuts' | 'boundaries';
}

/** A bar that is drawn in another tone than its lane, however thin it is. */
export interface Accent {
  readonly bar: number;
  readonly tone: Tone;
}

export interface Lane extends LaneHeading {
  readonly accents?: readonly Accent[];
  /** One item a bar, ordered by `from`. */
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly ends: Uint8Array;
  readonly labels: PackedTexts;
  /** The text behind each bar: `SPANS_PER_BAR` pairs of offsets, -1 where unused. Null for a derived lane. */
  readonly spans: Int32Array | null;
  /** Bar indexes, in rows whose bars do not overlap. Empty when `depth` stands in for them. */
  readonly rows: readonly Uint32Array[];
  /** How many bars cover the gap after each stop. */
  readonly depth: Float64Array | null;
}

/** A quantity for each bar of a lane, drawn as a height. */
export interface Heights {
  readonly lane: string;
  readonly title: string;
  /** NaN where unknown. */
  readonly values: Float64Array;
  readonly labels: PackedTexts;
  /** 1 where the value is only an upper bound, or an estimate. */
  readonly partial: Uint8Array;
  readonly isEstimate?: true;
  readonly largest: number;
  /** The bar that a finding calls too large, or -1. */
  readonly flagged: number;
}

/** For each stretch of time, the share of its writes that falls in the gap after each stop. */
export interface Heat {
  readonly rows: number;
  readonly shares: Float64Array;
  /** Whether a finding calls the busiest cells hot. */
  readonly isHot: boolean;
}

export interface Pin {
  readonly from: number;
  readonly to: number;
  readonly label: string;
  /** Its place among the keys that the user gave. */
  readonly index: number;
  /** Set when it concerns this lane alone. */
  readonly lane?: string;
}

export interface Badge {
  readonly letter: string;
  readonly severity: Severity;
  readonly lane: string;
  readonly bar: number;
}

export interface StripPart {
  /** Of the strip's length. */
  readonly share: number;
  readonly coverage: 'skipped' | 'partly' | 'wholly';
  readonly labels: readonly string[];
}

/** Keys that are counted along the axis. */
export interface KeyHistogram {
  readonly title: string;
  readonly total: number;
  /** A place is a stop, and the fraction of the way to the next. They are in order. */
  readonly series: readonly { readonly label: string; readonly tone: Tone; readonly places: Float64Array }[];
}

export const RANK = { plain: 0, cut: 1, readEdge: 2, finding: 3, selection: 4 } as const;

export interface Diagram {
  readonly stopCount: number;
  readonly stopTexts: PackedTexts;
  /** Which labels give way last, from `RANK`. */
  readonly stopRanks: Uint8Array;
  /** 1 for a stop that only marks the far side of the key before it. */
  readonly afterKey: Uint8Array;
  /** Each stop's place from 0 to 1 on the scale of data size or value, where there is one. */
  readonly weights: Float64Array | null;
  readonly lanes: readonly Lane[];
  readonly heights: readonly Heights[];
  readonly heat?: Heat;
  readonly map?: TableMap;
  readonly histogram?: KeyHistogram;
  readonly samples: { readonly lane: string; readonly cutting: Int32Array; readonly others: Int32Array } | null;
  readonly pins: readonly Pin[];
  readonly badges: readonly Badge[];
  readonly strip: readonly StripPart[] | null;
  /** The stops that are labelled in place of the others, while a few of them are in view. */
  readonly roundStops?: readonly number[];
  /** Set when its stops are times, and no keys. */
  readonly isTimeline?: true;
  /** Set when it shows what happened, so that no range or cut can be added to it. */
  readonly isRecord?: true;
  /** Set when each lane is a bucket of a salt, and the stops are keys without the salt. */
  readonly isByBucket?: true;
}

export interface BarRef {
  readonly lane: string;
  readonly bar: number;
}

/** What is selected where no bar is: a gap, a seam, a sample or a pin. The last two go by `SAMPLES` and `PINS`. */
export interface PlaceRef {
  readonly lane: string;
  readonly from: number;
  readonly to: number;
}

export const SAMPLES = 'samples';
export const PINS = 'pins';
/** Stands for a lane where a block of a tier is selected. Its `from` and `to` need not be stops, and by bucket they lack the salt. */
export function blocksLaneOf({ isByBucket }: Diagram): string {
  return isByBucket ? 'unsalted blocks' : 'blocks';
}

/** A bar's stops and ends. Undefined without a reference, or when its lane is gone. */
export function barAt(
  { lanes }: Pick<Diagram, 'lanes'>,
  ref?: BarRef | null,
): { from: number; to: number; ends: number } | undefined {
  const lane = lanes.find(({ id }) => id === ref?.lane);
  return lane && ref ? { from: lane.from[ref.bar]!, to: lane.to[ref.bar]!, ends: lane.ends[ref.bar]! } : undefined;
}

export type Bars = Pick<Lane, 'from' | 'to' | 'ends' | 'spans'> & { readonly labels: readonly string[] };

const MOST_ROWS = 6;

/** `bars` are ordered by `from`. */
export function makeLane(heading: LaneHeading, bars: Bars, stopCount: number): Lane {
  const rows = packRows(bars);
  return {
    ...heading,
    ...bars,
    labels: pack(bars.labels),
    rows: rows ?? [],
    depth: rows ? null : depthProfile(bars, stopCount),
  };
}

function packRows({ from, to }: Bars): Uint32Array[] | null {
  const rows: number[][] = [[]];
  for (let bar = 0; bar < from.length; bar++) {
    const row = rows.find((each) => each.length === 0 || to[each[each.length - 1]!]! <= from[bar]!);
    if (row) row.push(bar);
    else if (rows.length < MOST_ROWS) rows.push([bar]);
    else return null;
  }
  return rows.map((row) => Uint32Array.from(row));
}

function depthProfile({ from, to }: Bars, stopCount: number): Float64Array {
  const depth = new Float64Array(stopCount);
  for (let bar = 0; bar < from.length; bar++) {
    depth[from[bar]!]!++;
    depth[to[bar]!]!--;
  }
  for (let stop = 1; stop < stopCount; stop++) depth[stop]! += depth[stop - 1]!;
  return depth;
}

/** Places from 0 to 1, given the weight of the gap after each stop. A small equal share keeps every gap open. */
export function placesFromWeights(gaps: Float64Array, equalShare: number): Float64Array | null {
  const total = gaps.reduce((sum, gap) => sum + gap, 0);
  if (!(total > 0 && Number.isFinite(total))) return null;
  const places = new Float64Array(gaps.length + 1);
  for (let gap = 0; gap < gaps.length; gap++) {
    places[gap + 1] = places[gap]! + ((1 - equalShare) * gaps[gap]!) / total + equalShare / gaps.length;
  }
  return places;
}

/** Where a bar's text starts. Undefined in a lane that is derived. */
export function textStartOf({ spans }: Lane, bar: number): number | undefined {
  return spans?.[bar * SPANS_PER_BAR * 2];
}
