import { firstWhere } from '../../core/base/search.ts';
import type { Side } from '../../core/ranges/range.ts';
import type { BarRef, PlaceRef } from '../diagram.ts';
import type { Ink } from './palette.ts';

export const FONTS = {
  title: { size: 13, weight: 600, isMono: false },
  label: { size: 11.5, weight: 500, isMono: false },
  strong: { size: 11.5, weight: 650, isMono: false },
  small: { size: 11.5, weight: 400, isMono: false },
  key: { size: 11.5, weight: 400, isMono: true },
  strongKey: { size: 11.5, weight: 650, isMono: true },
} as const;

export const DASHES = [4, 3];

/** The square tile that a hatched fill repeats. */
export const HATCH = { size: 6, d: 'M-1 7L7 -1M-1 1L1 -1M5 7L7 5' } as const;

export type FontName = keyof typeof FONTS;
export type Measure = (text: string, font: FontName) => number;

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Paint {
  readonly fill?: Ink | 'hatch';
  readonly stroke?: Ink;
  readonly strokeWidth?: number;
  readonly isDashed?: boolean;
}

/** In pixels. A text's `x` is its left edge and its `y` is its middle. */
export type Mark =
  | (Rectangle & Paint & { readonly kind: 'rect'; readonly radius?: number })
  | (Paint & { readonly kind: 'path'; readonly d: string })
  | {
      readonly kind: 'text';
      readonly x: number;
      readonly y: number;
      readonly width: number;
      readonly text: string;
      readonly font: FontName;
      readonly ink: Ink;
    };

export type HitTarget =
  | ({ readonly kind: 'bar' } & BarRef)
  /** Bars too thin to tell apart. */
  | { readonly kind: 'run'; readonly from: number; readonly to: number; readonly text: string }
  /** A block of a tier, by the ids of its edges. */
  | { readonly kind: 'band'; readonly from: string; readonly to: string; readonly text: string }
  | ({ readonly kind: 'end'; readonly side: Side } & BarRef)
  /** A seam is one without width. */
  | ({ readonly kind: 'gap' } & PlaceRef)
  /** Where a range can be drawn. */
  | { readonly kind: 'room'; readonly lane: string }
  /** Where a cut, or a pin, can be put. */
  | { readonly kind: 'cuts' | 'axis' }
  | { readonly kind: 'overview'; readonly left: number; readonly width: number }
  | { readonly kind: 'stop'; readonly stop: number }
  | { readonly kind: 'sample'; readonly stop: number; readonly isCutting: boolean }
  | { readonly kind: 'pin'; readonly index: number; readonly text: string }
  | { readonly kind: 'badge'; readonly letter: string }
  | { readonly kind: 'note'; readonly text: string };

export interface Hit extends Rectangle {
  readonly target: HitTarget;
}

/** What the canvas, the SVG export and hit testing all work from. */
export interface Scene {
  readonly width: number;
  readonly height: number;
  /** Where fractions 0 and 1 of the viewport lie. */
  readonly plot: readonly [left: number, right: number];
  readonly marks: readonly Mark[];
  readonly hits: readonly Hit[];
  /** Over the ghost's line, where a label hides neither a key of the axis nor a bar. */
  readonly ghostAt?: { readonly x: number; readonly y: number };
}

/** From the top one down. */
export function targetsAt({ hits }: Scene, x: number, y: number): HitTarget[] {
  return hits
    .filter((hit) => x >= hit.x && x <= hit.x + hit.width && y >= hit.y && y <= hit.y + hit.height)
    .map(({ target }) => target)
    .reverse();
}

/** For a finger: the nearest thing that can be dragged, of those within `reach`. */
export function handleNear({ hits }: Scene, x: number, y: number, reach: number): HitTarget | undefined {
  const distance = (hit: Hit): number => {
    const beside =
      hit.target.kind === 'pin' ? Math.max(hit.x - x, x - hit.x - hit.width, 0) : hit.x + hit.width / 2 - x;
    return Math.max(Math.abs(beside), Math.abs(hit.y + hit.height / 2 - y));
  };
  return hits
    .filter((hit) => ['end', 'sample', 'pin'].includes(hit.target.kind) && distance(hit) <= reach)
    .sort((a, b) => distance(a) - distance(b))[0]?.target;
}

/** The share of a text's width that lies left of the point it is aligned to. */
const SHARE_BEFORE = { left: 0, centre: 0.5, right: 1 } as const;

/** Gathers marks in the order they are painted. */
export class Sheet {
  readonly marks: Mark[] = [];
  readonly hits: Hit[] = [];
  readonly measure: Measure;

  constructor(measure: Measure) {
    this.measure = measure;
  }

  rect(box: Rectangle, paint: Paint, radius?: number): void {
    this.marks.push({ kind: 'rect', x: box.x, y: box.y, width: box.width, height: box.height, radius, ...paint });
  }

  path(d: string, paint: Paint): void {
    if (d !== '') this.marks.push({ kind: 'path', d, ...paint });
  }

  /** Returns its width. */
  text(
    text: string,
    x: number,
    y: number,
    font: FontName,
    ink: Ink,
    align: keyof typeof SHARE_BEFORE = 'left',
  ): number {
    const width = this.measure(text, font);
    this.marks.push({ kind: 'text', text, x: x - width * SHARE_BEFORE[align], y, width, font, ink });
    return width;
  }

  /** Drops the labels that something more important is about to cover. */
  clearTextUnder({ x, y, width, height }: Rectangle): void {
    for (let at = this.marks.length - 1; at >= 0; at--) {
      const mark = this.marks[at]!;
      if (mark.kind === 'text' && mark.y > y && mark.y < y + height && mark.x < x + width && mark.x + mark.width > x)
        this.marks.splice(at, 1);
    }
  }

  hit(box: Rectangle, target: HitTarget): void {
    this.hits.push({ ...box, target });
  }

  /** The text, with its middle left out if it must be to fit. */
  fit(text: string, font: FontName, room: number): string {
    const head = text.length > 400 ? `${text.slice(0, 200)}…${text.slice(-200)}` : text;
    if (this.measure(head, font) <= room) return head;
    const pieces = head.match(/\\x[\da-f]{2}|./gsu) ?? [];
    const keeping = (kept: number): string =>
      `${pieces.slice(0, kept >> 1).join('')}…${pieces.slice(pieces.length - kept + (kept >> 1)).join('')}`;
    return keeping(Math.max(0, firstWhere(0, pieces.length, (kept) => this.measure(keeping(kept), font) > room) - 1));
  }
}
