import { bytesOf, sliceKey, type Key } from '../keys/key.ts';
import { signedFromBytes } from './decimal-cell.ts';

/* What some bytes look like, whatever they are declared to be. */

export const LONG_MAX = 2n ** 63n - 1n;
const YEAR_2000 = BigInt(Date.UTC(2000, 0));
const YEAR_2100 = BigInt(Date.UTC(2100, 0));

function isRecentMillis(millis: bigint): boolean {
  return millis >= YEAR_2000 && millis < YEAR_2100;
}

export function signedOf(bytes: Key): bigint {
  return signedFromBytes(bytesOf(bytes));
}

export function isDigitText(bytes: Key): boolean {
  return /^-?\d{1,40}(?:\.\d{1,40})?$/.test(bytes);
}

/** The value under Phoenix's flipped sign bit, where that makes it a small number. */
export function unflipped(bytes: Key, width: number): bigint | null {
  const isFlipped = bytes.length >= width && (bytes.startsWith('\x80\0') || bytes.startsWith('\x7f\xff'));
  return isFlipped
    ? BigInt.asIntN(width * 8, signedOf(sliceKey(bytes, 0, width)) ^ (1n << BigInt(width * 8 - 1)))
    : null;
}

/** The time `t` of eight bytes that hold `Long.MAX_VALUE - t`, where that is a recent one. */
export function reversedMillis(bytes: Key): bigint | null {
  const millis = bytes.length < 8 ? 0n : LONG_MAX - signedOf(sliceKey(bytes, 0, 8));
  return isRecentMillis(millis) ? millis : null;
}
