import type { BarRef, Diagram, PlaceRef } from '../diagram.ts';
import type { Frame, Stops } from '../viewport.ts';
import type { Cap } from './bar-shape.ts';
import type { Measure, Sheet } from './marks.ts';
import type { ScreenProjection } from './projection.ts';

/** A diagram on a scale. */
export interface Laid {
  readonly diagram: Diagram;
  readonly stops: Stops;
  readonly frame: Frame;
}

/** What is being dragged, as it would land. Places are fractions of the screen's width. */
export interface Ghost {
  /** A lane's id, or `PINS`. */
  readonly lane: string;
  /** Where it is held. */
  readonly at: number;
  /** Absent for a cut or a pin. `bar` is the one that it replaces. */
  readonly range?: {
    readonly bar: number | null;
    readonly from: number;
    readonly to: number;
    readonly caps: readonly [Cap, Cap];
  };
  readonly isInvalid?: boolean;
}

export interface SceneInput extends Laid {
  readonly width: number;
  readonly measure: Measure;
  readonly selected?: BarRef | null;
  readonly marked?: PlaceRef | null;
  /** The selected block of a tier, by the ids of its edges. */
  readonly block?: { readonly from: string; readonly to: string } | null;
  /** Whether lanes get handles, and room to draw and to cut. */
  readonly isEditable?: boolean;
  /** Whether that room says what it is for. It is kept either way, so that nothing moves. */
  readonly isInviting?: boolean;
  /** A stale picture offers nothing in it. */
  readonly isStale?: boolean;
  readonly ghost?: Ghost | null;
  /** What the derived lanes show in place of their own bars while something is dragged. */
  readonly preview?: Laid | null;
  /** Bars under the pointer, or whose text is. */
  readonly lit?: readonly BarRef[];
}

export interface Drawing extends SceneInput {
  readonly sheet: Sheet;
  readonly projection: ScreenProjection;
  /** On a narrow screen, titles stand above their lanes. */
  readonly isCompact: boolean;
  /** The pieces that every key on screen starts with. */
  readonly chip: readonly string[];
}

export const MARGIN = 16;
/** Above and below what a lane holds. */
export const LANE_PADDING = 10;
/** What a title takes where it stands above its lane. */
export const TITLE_ROW = 16;
/** Room for a title and a subtitle. */
export const LEAST_LANE_HEIGHT = 46;
