import { bytesOf, EMPTY_KEY, keyOfBytes, prefixEnd, sharedBytes, sliceKey, type Key } from './key.ts';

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
    // Rebuilt, since a slice compares slowly.
    shared = keyOfBytes(bytesOf(sliceKey(shared, 0, sharedBytes(shared, key))));
    past = prefixEnd(shared);
  }
  return shared.length;
}

/**
 * Visiting strings out of order is a cache miss each time. So the twelve bytes after the prefix that all keys share are
 * copied out in one pass, and settle nearly every comparison.
 */
export interface Heads {
  readonly keys: readonly Key[];
  readonly depth: number;
  readonly words: Int32Array;
}

export function headsOf(keys: readonly Key[], depth = sharedDepth(keys)): Heads {
  const words = new Int32Array(keys.length * HEAD_WORDS);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    for (let word = 0; word < HEAD_WORDS; word++)
      words[index * HEAD_WORDS + word] = wordAt(key, depth + word * WORD_BYTES);
  }
  return { keys, depth, words };
}

/** The words in another order. A loop that only gathers lets the processor wait for many cache misses at once. */
export function wordsInOrder({ words }: Heads, order: Uint32Array): Int32Array {
  const gathered = new Int32Array(words.length);
  for (let at = 0; at < order.length; at++) {
    for (let word = 0; word < HEAD_WORDS; word++)
      gathered[at * HEAD_WORDS + word] = words[order[at]! * HEAD_WORDS + word]!;
  }
  return gathered;
}

/** The order of two keys, from the words of heads of one depth. Zero when the heads cannot tell. */
export function compareHeads(words: Int32Array, index: number, otherWords: Int32Array, otherIndex: number): number {
  for (let word = 0; word < HEAD_WORDS; word++) {
    const own = words[index * HEAD_WORDS + word]!;
    const other = otherWords[otherIndex * HEAD_WORDS + word]!;
    if (own !== other) return own >>> 0 < other >>> 0 ? -1 : 1;
  }
  return 0;
}

/** Makes the head of each empty key the greatest there is, as unbounded ends need. */
export function raiseEmpty({ keys, words }: Heads): void {
  for (let index = keys.indexOf(EMPTY_KEY); index >= 0; index = keys.indexOf(EMPTY_KEY, index + 1))
    words.fill(-1, index * HEAD_WORDS, (index + 1) * HEAD_WORDS);
}
