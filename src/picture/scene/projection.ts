import { scaleLinear } from 'd3-scale';
import { firstNear, firstWhere } from '../../core/base/search.ts';
import type { Lane } from '../diagram.ts';
import type { Frame } from '../viewport.ts';

/** Dense things are gathered into columns this many pixels wide. */
export const COLUMN = 2;
const PADDING = 16;
const OFF_SCREEN = 50;
/** Narrower bars that lie close together would look like a barcode, so they are drawn as one block. */
const THINNEST_BAR = 5;
/** About the widest gap that such a block hides. */
const HIDDEN_GAP = 6;

/** Bars `first` to `last` of some ordered list, and the pixels they take. */
export interface BarCluster {
  readonly first: number;
  readonly last: number;
  readonly x0: number;
  readonly x1: number;
}

/** A frame laid on pixels. Its work grows with the pixels and only by logarithm with the stops. */
export class ScreenProjection {
  /** Drawing stays between these. */
  readonly left: number;
  readonly right: number;
  readonly plot: readonly [number, number];
  readonly firstVisible: number;
  readonly endVisible: number;
  readonly xOfFraction: (fraction: number) => number;
  private readonly frame: Frame;
  /** The first stop at or past the left side of each column. */
  private readonly columnStops: Int32Array;

  constructor(frame: Frame, stopCount: number, left: number, right: number, padding = PADDING) {
    this.frame = frame;
    this.left = left;
    this.right = right;
    this.plot = [left + padding, right - padding];
    const scale = scaleLinear([0, 1], this.plot);
    this.xOfFraction = scale;
    this.columnStops = new Int32Array(Math.ceil((right - left) / COLUMN) + 1);
    let stop = 0;
    let fractionOfStop = frame.at(0);
    for (let column = 0; column < this.columnStops.length; column++) {
      const fraction = scale.invert(left + column * COLUMN);
      if (fractionOfStop < fraction) {
        stop = firstNear(stop + 1, stopCount, (each) => frame.at(each) >= fraction);
        fractionOfStop = stop < stopCount ? frame.at(stop) : Infinity;
      }
      this.columnStops[column] = stop;
    }
    this.firstVisible = this.columnStops[0]!;
    this.endVisible = this.columnStops.at(-1)!;
  }

  x(stop: number): number {
    return Math.min(this.right + OFF_SCREEN, Math.max(this.left - OFF_SCREEN, this.xOfFraction(this.frame.at(stop))));
  }

  clamp(x: number): number {
    return Math.min(this.right, Math.max(this.left, x));
  }

  /** The first stop at or past a pixel, to within a column. */
  stopAt(x: number): number {
    return this.columnStops[Math.min(this.columnStops.length - 1, Math.max(0, Math.floor((x - this.left) / COLUMN)))]!;
  }

  /** The visible ones of `count` ordered, disjoint bars. Thin bars close together make one run. */
  runs(count: number, fromOf: (bar: number) => number, toOf: (bar: number) => number): BarCluster[] {
    const runs: BarCluster[] = [];
    let first = firstWhere(0, count, (bar) => toOf(bar) >= this.firstVisible);
    while (first < count && fromOf(first) < this.endVisible) {
      const x0 = this.x(fromOf(first));
      let x1 = this.x(toOf(first));
      let last = first;
      for (let reach = x1 + 2 * COLUMN; x1 - x0 < THINNEST_BAR && reach < this.right + 2 * COLUMN; reach += COLUMN) {
        const limit = this.stopAt(reach);
        const next = firstNear(last + 1, count, (bar) => toOf(bar) >= limit);
        if (next > last + 1) last = next - 1;
        else if (
          next === count ||
          fromOf(next) >= this.stopAt(reach + HIDDEN_GAP) ||
          this.x(toOf(next)) - this.x(fromOf(next)) >= THINNEST_BAR
        )
          break;
      }
      if (last > first) x1 = this.x(toOf(last));
      runs.push({ first, last, x0, x1 });
      first = last + 1;
    }
    return runs;
  }

  /** The runs of one of a lane's rows. Their `first` and `last` are places in `row`. */
  runsOfRow({ from, to }: Lane, row: Uint32Array): BarCluster[] {
    return this.runs(
      row.length,
      (at) => from[row[at]!]!,
      (at) => to[row[at]!]!,
    );
  }
}

export function isThin({ first, last, x0, x1 }: BarCluster): boolean {
  return last > first || x1 - x0 < THINNEST_BAR;
}
