import { compare } from '../base/search.ts';

declare const brand: unique symbol;

/**
 * A row key: a flat string with one byte in each character. `<` on two of them is Bigtable's unsigned order, and they
 * serve as Map keys.
 */
export type Key = string & { readonly [brand]: 'Key' };

/** Any string but a Key, whose bytes above 7f would be encoded a second time. */
export type PlainText = string & { readonly [brand]?: never };

export const EMPTY_KEY = '' as Key;

const utf8 = new TextEncoder();
const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const NOT_ASCII = /[\x80-\uffff]/;
const ARGUMENTS_PER_CALL = 8192;

/** Text becomes UTF-8. */
export function keyOf(bytes: Uint8Array | PlainText): Key {
  return typeof bytes === 'string' ? keyOfText(bytes) : keyOfBytes(bytes);
}

export function keyOfText(text: string): Key {
  return NOT_ASCII.test(text) ? keyOfBytes(utf8.encode(text)) : copyOfKey(text);
}

/** From ASCII or from a key's bytes. A copy, since a slice of the paste sorts slowly and keeps all of the paste alive. */
export function copyOfKey(text: string, from = 0, to = text.length): Key {
  if (to <= from) return EMPTY_KEY;
  const copy = text.charAt(from) + text.slice(from + 1, to);
  // Reading from a joined string makes the engine flatten it, which is the quickest copy there is.
  copy.charCodeAt(0);
  return copy as Key;
}

export function keyOfBytes(bytes: Uint8Array | number[]): Key {
  // Not TextDecoder('latin1'), which browsers read as windows-1252.
  if (bytes.length <= ARGUMENTS_PER_CALL) return String.fromCharCode.apply(null, bytes as number[]) as Key;
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += ARGUMENTS_PER_CALL) {
    pieces.push(keyOfBytes(bytes.slice(at, at + ARGUMENTS_PER_CALL)));
  }
  return pieces.join('') as Key;
}

export function bytesOf(key: Key): Uint8Array {
  const bytes = new Uint8Array(key.length);
  for (let at = 0; at < key.length; at++) bytes[at] = key.charCodeAt(at);
  return bytes;
}

export function appendUtf8(bytes: number[], text: string): void {
  for (const byte of utf8.encode(text)) bytes.push(byte);
}

/** The key as text, or null when it is not UTF-8. */
export function textOf(key: Key): string | null {
  if (!/[\x80-\xff]/.test(key)) return key;
  return firstInvalidUtf8(key) < 0 ? strictUtf8.decode(bytesOf(key)) : null;
}

/** The key as text, or null when a person could not see or retype all of it. */
export function readableTextOf(key: Key): string | null {
  const text = textOf(key);
  return text === null || /[\p{C}\p{Zl}\p{Zp}\u00a0\ufffd]/u.test(text) ? null : text;
}

/** One character of two to four bytes, without overlong forms and surrogates. */
const UTF8_SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{2}/y;

/** The offset of the first byte that is not UTF-8, or -1. */
export function firstInvalidUtf8(key: Key): number {
  for (let at = 0; at < key.length; at++) {
    if (key.charCodeAt(at) < 0x80) continue;
    UTF8_SEQUENCE.lastIndex = at;
    if (!UTF8_SEQUENCE.test(key)) return at;
    at = UTF8_SEQUENCE.lastIndex - 1;
  }
  return -1;
}

export function compareKeys(left: Key, right: Key): number {
  return compare(left, right);
}

/** How many bytes two keys start with alike. */
export function sharedBytes(left: Key, right: Key, knownShared = 0): number {
  const most = Math.min(left.length, right.length);
  let length = Math.min(knownShared, most);
  while (length < most && left.charCodeAt(length) === right.charCodeAt(length)) length++;
  return length;
}

export function sliceKey(key: Key, from: number, to?: number): Key {
  return key.slice(from, to) as Key;
}

export function joinKeys(...keys: Key[]): Key {
  return keys.join('') as Key;
}

/** The next key: nothing lies between `key` and it. */
export function successor(key: Key): Key {
  return [key, '\0'].join('') as Key;
}

export function isSuccessor(key: Key, next: Key): boolean {
  return next.length === key.length + 1 && next.charCodeAt(key.length) === 0 && next.startsWith(key);
}

/** The first key past all that start with `prefix`, or the empty key when there is none. */
export function prefixEnd(prefix: Key): Key {
  let last = prefix.length - 1;
  while (last >= 0 && prefix.charCodeAt(last) === 0xff) last--;
  return last < 0 ? EMPTY_KEY : joinKeys(sliceKey(prefix, 0, last), keyOfBytes([prefix.charCodeAt(last) + 1]));
}
