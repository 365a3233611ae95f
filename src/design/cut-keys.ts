import { EMPTY_KEY, type Key, sliceKey } from '../core/keys/key.ts';
import { cutKey } from '../layout/cut.ts';
import type { PartValue } from '../layout/encodings/encoding.ts';
import type { Layout, Part } from '../layout/layout.ts';

const MOST_SEEN = 2000;

/** Stands in while there is no layout. No key is cut by it. */
export const NO_PARTS: Layout = { text: '', lead: EMPTY_KEY, parts: [] };

/** Keys, each cut into a layout's parts. */
export class CutKeys {
  readonly keys: readonly Key[];
  readonly layout: Layout;
  readonly parts: readonly Part[];
  /** The indexes of those that do not fit. */
  readonly misfits: number[] = [];
  private readonly isMisfit: Uint8Array;
  /** For each key, where each of its values ends. */
  private readonly ends: Uint16Array;
  private readonly seen = new Map<number, Key[] | undefined>();

  constructor(keys: readonly Key[], layout: Layout) {
    const { parts } = layout;
    this.keys = keys;
    this.layout = layout;
    this.parts = parts;
    this.isMisfit = new Uint8Array(keys.length);
    this.ends = new Uint16Array(keys.length * parts.length);
    for (let index = 0; index < keys.length && parts.length > 0; index++) {
      const { fit, pieces } = cutKey(layout, keys[index]!);
      if (fit !== 'whole') {
        this.isMisfit[index] = 1;
        this.misfits.push(index);
      }
      for (let at = 0, from = layout.lead.length; at < pieces.length; at++) {
        this.ends[index * parts.length + at] = from + pieces[at]!.length;
        from += pieces[at]!.length + parts[at]!.ending.length;
      }
    }
  }

  fits(index: number): boolean {
    return this.isMisfit[index] === 0;
  }

  extentOf(index: number, part: number): [from: number, to: number] {
    const at = index * this.parts.length + part;
    return [
      part === 0 ? this.layout.lead.length : this.ends[at - 1]! + this.parts[part - 1]!.ending.length,
      this.ends[at]!,
    ];
  }

  bytesAt(index: number, part: number): Key {
    const [from, to] = this.extentOf(index, part);
    const key = this.keys[index]!;
    // An empty part at the end may be left out of its key.
    return to > key.length ? cutKey(this.layout, key).pieces[part]! : sliceKey(key, from, to);
  }

  valueAt(index: number, part: number): PartValue {
    return this.parts[part]!.encoding.read(this.bytesAt(index, part))!;
  }

  /** The distinct values of a part. Undefined when they are many. */
  valuesSeen(part: number): readonly Key[] | undefined {
    if (!this.seen.has(part)) {
      const values = new Set<Key>();
      for (let index = 0; index < this.keys.length && values.size <= MOST_SEEN; index++)
        if (this.fits(index)) values.add(this.bytesAt(index, part));
      this.seen.set(part, values.size > MOST_SEEN ? undefined : [...values]);
    }
    return this.seen.get(part);
  }
}

export function isComputed({ salt }: Part): boolean {
  return salt?.compute !== undefined;
}
