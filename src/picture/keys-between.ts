import { sharedLength } from '../core/base/search.ts';
import { EMPTY_KEY, type Key } from '../core/keys/key.ts';
import type { Position } from './key-stops.ts';

/* The keys that a pointer can mean in the room between two others. */

function characters(from: number, to: number): string {
  return String.fromCharCode(...Array.from({ length: to - from + 1 }, (_, at) => from + at));
}

const DIGITS = characters(0x30, 0x39);
const LOWER = characters(0x61, 0x7a);
const KINDS = [DIGITS, characters(0x41, 0x5a), LOWER];
const ALPHABETS = { words: KINDS.join(''), printable: characters(0x21, 0x7e), bytes: characters(0, 0xff) };

export function isText(key: string): boolean {
  return !/[^ -~]/.test(key);
}

/** Digits beside digits and letters beside letters, as the keys around have them at this place or just before it. */
function alphabetAt(keys: readonly string[], at: number): string {
  for (let place = at; place >= 0; place--) {
    const kinds = KINDS.filter((kind) => keys.some((key) => place < key.length && kind.includes(key[place]!)));
    if (kinds.length > 0) return kinds.join('');
  }
  return LOWER;
}

function shortestIn(low: string, high: string | null, alphabet: (at: number) => string, from: number): string[] {
  const isBetween = (key: string): boolean => key > low && (high === null || key < high);
  // The higher key cut short is as good as any, but alone it would leave no choice.
  const stub = high === null ? [] : [high.slice(0, from + 1)].filter(isBetween);
  for (let at = from; at <= low.length; at++) {
    const keys = Array.from(alphabet(at), (last) => low.slice(0, at) + last).filter(isBetween);
    if (keys.some((key) => key !== stub[0])) return [...new Set([...keys, ...stub])];
  }
  return stub;
}

/** In order, the shortest keys strictly between two that end in one kind of character. */
export function keysOfKind(low: Key, high: Position, kind: 'alike' | keyof typeof ALPHABETS): Key[] {
  const alphabet = (at: number): string => (kind === 'alike' ? alphabetAt([low, high ?? ''], at) : ALPHABETS[kind]);
  return shortestIn(low, high, alphabet, sharedLength(low, high ?? '')) as Key[];
}

/** In order, the shortest keys that lie strictly between two. They are text like those two wherever that can be. */
export function keysBetween(low: Key, high: Position): Key[] {
  for (const kind of isText(low + (high ?? '')) ? (['alike', 'printable', 'bytes'] as const) : (['bytes'] as const)) {
    const keys = keysOfKind(low, high, kind);
    if (keys.length > 0) return keys;
  }
  return [];
}

/**
 * Keys just before the first or after the last of a picture. They keep what `edge` shares with its `neighbour`, or else
 * its leading fields, so that they stay among the keys that matter.
 */
export function keysBeyond(edge: Key, neighbour: Key | undefined, direction: -1 | 1): Key[] {
  const depth =
    neighbour === undefined ? edge.search(/(?<![a-z0-9])[a-z0-9]*[^a-z0-9]?$/i) : sharedLength(edge, neighbour);
  for (let at = Math.min(depth, edge.length - 1); at >= 0; at--) {
    const alphabet = isText(edge) ? alphabetAt([edge], at) : ALPHABETS.bytes;
    const keys = Array.from(alphabet, (last) => (edge.slice(0, at) + last) as Key);
    const beyond = keys.filter((key) => (direction < 0 ? key < edge : key > edge));
    if (beyond.length > 0) return beyond;
  }
  return direction < 0 ? keysBetween(EMPTY_KEY, edge) : keysBetween(edge, null);
}
