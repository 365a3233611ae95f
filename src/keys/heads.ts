import { sharedLength } from '../base/search.ts';
import { bytesOf, EMPTY_KEY, keyOfBytes, prefixEnd, sliceKey, type Key } from './key.ts';

export const WORD_BYTES = 4;
export const HEAD_WORDS = 3;

/** Four bytes of a key as one word, padded with zeros. */
export function wordAt(key: Key, depth: number): number {
  if (depth + WORD_BYTES <= key.length) {
    return (
      (key.charCodeAt(depth) << 24) |
      (key.charCodeAt(depth + 1) << 16) |
      (key.charCodeAt(depth + 2) << 8) |
      key.charCodeAt(depth + 3)
    );
  }
  let word = 0;
  for (let at = depth; at < depth + WORD_BYTES; at++) word = (word << 8) | (at < key.length ? key.charCodeAt(at) : 0);
  return word;
}

/** How many bytes all the keys share, the empty ones aside. */
export function sharedDepth(keys: readonly Key[]): number {
  let shared = keys.find((key) => key !== '') ?? EMPTY_KEY;
  let past = prefixEnd(shared);
  for (let index = 0; index < keys.length && shared !== ''; index++) {
    const key = keys[index]!;
    // Two comparisons are three times as quick as startsWith.
    if (key.length === 0 || (key >= shared && (key < past || past === ''))) continue;
    shared = keyOfBytes(bytesOf(sliceKey(shared, 0, sharedLength(shared, key))));
    past = prefixEnd(shared);
  }
  return shared.length;
}

/**
 * Visiting strings out of order is a cache miss each time. So the twelve bytes after the prefix that all keys share are
 * copied out in one pass, and settle nearly every comparison.
 */
export class Heads {
  readonly keys: readonly Key[];
  readonly depth: number;
  readonly words: Int32Array;

  constructor(keys: readonly Key[], depth = sharedDepth(keys)) {
    this.keys = keys;
    this.depth = depth;
    const words = (this.words = new Int32Array(keys.length * HEAD_WORDS));
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index]!;
      for (let word = 0; word < HEAD_WORDS; word++)
        words[index * HEAD_WORDS + word] = wordAt(key, depth + word * WORD_BYTES);
    }
  }

  /** The order of this key and one of `other`, which has the same depth. Zero when the heads cannot tell. */
  compare(index: number, other: Heads, otherIndex: number): number {
    for (let word = 0; word < HEAD_WORDS; word++) {
      const own = this.words[index * HEAD_WORDS + word]!;
      const theirs = other.words[otherIndex * HEAD_WORDS + word]!;
      if (own !== theirs) return own >>> 0 < theirs >>> 0 ? -1 : 1;
    }
    return 0;
  }

  /** Makes a key's head the greatest there is, as an unbounded end needs. */
  raise(index: number): void {
    this.words.fill(-1, index * HEAD_WORDS, (index + 1) * HEAD_WORDS);
  }
}
