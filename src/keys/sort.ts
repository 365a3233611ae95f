import type { Key } from './key.ts';

/*
 * A most-significant-digit radix sort. Reading a string is a cache miss, so each visit copies the next four bytes into a
 * word, and the passes run over those words alone:
 *
 *   keys that share `depth` bytes --load--> words --byte passes--> runs of equal words --> again, at depth + 4
 */

const WORD_BYTES = 4;
const SMALL_RUN = 24;
const FEW_KEYS = 32;

/** The indexes of `keys` in key order. Equal keys keep their order. */
export function sortedOrder(keys: readonly Key[]): Uint32Array {
  const order = new Uint32Array(keys.length);
  let isSorted = true;
  for (let index = 0; index < keys.length; index++) {
    order[index] = index;
    if (isSorted && index > 0 && keys[index - 1]! > keys[index]!) isSorted = false;
  }
  if (isSorted) return order;
  if (keys.length <= FEW_KEYS) insertByKey(keys, order, 0, keys.length);
  else new RadixSort(keys, order).run();
  return order;
}

function insertByKey(keys: readonly Key[], order: Uint32Array, from: number, to: number): void {
  for (let next = from + 1; next < to; next++) {
    const index = order[next]!;
    let at = next;
    for (; at > from && keys[order[at - 1]!]! > keys[index]!; at--) order[at] = order[at - 1]!;
    order[at] = index;
  }
}

class RadixSort {
  private readonly keys: readonly Key[];
  private readonly order: Uint32Array;
  private readonly words: Int32Array;
  private readonly spareOrder: Uint32Array;
  private readonly spareWords: Int32Array;
  private readonly counts = Array.from({ length: WORD_BYTES }, () => new Uint32Array(256));
  /** Runs still to sort, as from, to, depth. A stack of our own, since keys can share 32 KiB. */
  private readonly pending: number[] = [];

  constructor(keys: readonly Key[], order: Uint32Array) {
    this.keys = keys;
    this.order = order;
    this.words = new Int32Array(keys.length);
    this.spareOrder = new Uint32Array(keys.length);
    this.spareWords = new Int32Array(keys.length);
  }

  run(): void {
    const { pending, words } = this;
    pending.push(0, this.keys.length, 0);
    while (pending.length > 0) {
      const known = pending.pop()!;
      const to = pending.pop()!;
      const from = pending.pop()!;
      const depth = this.sharedDepth(from, to, known);
      if (!this.loadWords(from, to, depth)) {
        // Every key has ended, and words pad with zeros: only the lengths can differ.
        for (let at = from; at < to; at++) words[at] = this.keys[this.order[at]!]!.length;
        this.sortWords(from, to, 0);
        continue;
      }
      this.sortWords(from, to, 0);
      for (let start = from, end = from + 1; end <= to; end++) {
        if (end < to && words[end] === words[start]) continue;
        if (end - start > 3) pending.push(start, end, depth + WORD_BYTES);
        else if (end - start > 1) insertByKey(this.keys, this.order, start, end);
        start = end;
      }
    }
  }

  /** How far the keys of a run agree. */
  private sharedDepth(from: number, to: number, known: number): number {
    const { keys, order } = this;
    const first = keys[order[from]!]!;
    let depth = first.length;
    let shared = '';
    for (let at = from + 1; at < to && depth > known; at++) {
      const key = keys[order[at]!]!;
      if (shared !== '' && key.substring(known, depth) === shared) continue;
      let same = known;
      while (same < depth && key.charCodeAt(same) === first.charCodeAt(same)) same++;
      depth = same;
      shared = first.substring(known, depth);
    }
    return Math.max(depth, known);
  }

  /** Returns whether any key reaches past `depth`. */
  private loadWords(from: number, to: number, depth: number): boolean {
    const { keys, order, words } = this;
    let hasBytes = false;
    for (let at = from; at < to; at++) {
      const key = keys[order[at]!]!;
      const left = key.length - depth;
      let word = 0;
      for (let byte = 0; byte < WORD_BYTES; byte++)
        word = (word << 8) | (byte < left ? key.charCodeAt(depth + byte) : 0);
      words[at] = word;
      if (left > 0) hasBytes = true;
    }
    return hasBytes;
  }

  private sortWords(from: number, to: number, byte: number): void {
    if (to - from <= SMALL_RUN) return this.insertByWord(from, to);
    const { order, words, spareOrder, spareWords } = this;
    const shift = 24 - 8 * byte;
    const ends = this.counts[byte]!.fill(0);
    for (let at = from; at < to; at++) ends[(words[at]! >>> shift) & 0xff]!++;
    for (let bucket = 0, start = from; bucket < 256; bucket++) {
      const size = ends[bucket]!;
      ends[bucket] = start;
      start += size;
    }
    for (let at = from; at < to; at++) {
      const place = ends[(words[at]! >>> shift) & 0xff]!++;
      spareWords[place] = words[at]!;
      spareOrder[place] = order[at]!;
    }
    for (let at = from; at < to; at++) {
      words[at] = spareWords[at]!;
      order[at] = spareOrder[at]!;
    }
    if (byte === WORD_BYTES - 1) return;
    for (let bucket = 0, start = from; start < to; start = ends[bucket++]!) {
      if (ends[bucket]! - start > 1) this.sortWords(start, ends[bucket]!, byte + 1);
    }
  }

  private insertByWord(from: number, to: number): void {
    const { order, words } = this;
    for (let next = from + 1; next < to; next++) {
      const word = words[next]!;
      const index = order[next]!;
      let at = next;
      for (; at > from && words[at - 1]! >>> 0 > word >>> 0; at--) {
        words[at] = words[at - 1]!;
        order[at] = order[at - 1]!;
      }
      words[at] = word;
      order[at] = index;
    }
  }
}
