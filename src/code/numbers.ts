import { signedToBytes } from '../core/cells/decimal-cell.ts';
import { type Key, keyOfBytes } from '../core/keys/key.ts';
import type { IntegerType, NumberType, Numeric } from './scalars.ts';

const BITS: Readonly<Record<Exclude<IntegerType, 'big'>, number>> = {
  int8: 8,
  int16: 16,
  int32: 32,
  int64: 64,
  uint8: 8,
  uint16: 16,
  uint32: 32,
  uint64: 64,
  char: 16,
};

/** No key holds a longer number, and a longer one could take minutes to work out. */
const MOST_BITS = 4096;
const MOST_DIGITS = 400;
const MOST_EXPONENT = 256n;

export function isFloat(type: NumberType): type is 'float32' | 'float64' {
  return type === 'float32' || type === 'float64';
}

export function bitsOf(type: NumberType): number | undefined {
  if (isFloat(type)) return type === 'float32' ? 32 : 64;
  return type === 'big' ? undefined : BITS[type];
}

/** Converts as a cast does: an integer keeps its low bits, and a fraction is dropped. */
export function numberOf(value: bigint | number, type: NumberType): Numeric {
  if (isFloat(type))
    return { kind: 'number', type, value: type === 'float32' ? Math.fround(Number(value)) : Number(value) };
  const whole = typeof value === 'bigint' ? value : BigInt(Number.isFinite(value) ? Math.trunc(value) : 0);
  if (type === 'big') return { kind: 'number', type, value: whole };
  const wrapped = type.startsWith('int') ? BigInt.asIntN(BITS[type], whole) : BigInt.asUintN(BITS[type], whole);
  return { kind: 'number', type, value: wrapped };
}

/** Undefined for a fraction, and for a float that is too large to be exact. */
export function wholeOf({ value }: Numeric): bigint | undefined {
  if (typeof value === 'bigint') return value;
  return Number.isSafeInteger(value) ? BigInt(value) : undefined;
}

/** Undefined unless the text is a number that the type can hold. */
export function parseNumber(text: string, type: NumberType): Numeric | undefined {
  if (text.length > MOST_DIGITS) return undefined;
  if (isFloat(type))
    return /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text) ? numberOf(Number(text), type) : undefined;
  if (!/^[+-]?\d+$/.test(text)) return undefined;
  const parsed = numberOf(BigInt(text), type);
  return parsed.value === BigInt(text) ? parsed : undefined;
}

/** The digits of an integer literal in any base. A leading zero means octal. */
export function integerLiteral(digits: string): bigint | undefined {
  const bare = digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o');
  return bare.length < MOST_DIGITS && /^(?:\d+|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i.test(bare) ? BigInt(bare) : undefined;
}

/** A literal of Python or Go, whose integers have no limit. */
export function numberLiteral(written: string): Numeric | undefined {
  const whole = integerLiteral(written);
  return whole === undefined ? parseNumber(written.replaceAll('_', ''), 'float64') : numberOf(whole, 'big');
}

/** Two's complement or IEEE 754, big-endian. */
export function bytesOfNumber({ type, value }: Numeric, length: number): Key {
  if (!isFloat(type)) return keyOfBytes(signedToBytes(BigInt(value), length));
  const view = new DataView(new ArrayBuffer(length));
  if (length === 4) view.setFloat32(0, Number(value));
  else view.setFloat64(0, Number(value));
  return keyOfBytes(new Uint8Array(view.buffer));
}

export function reversedBytes(bytes: string): string {
  return bytes.split('').reverse().join('');
}

/** `floors` is Python's way with a negative quotient; the others round towards zero. */
export function integerArithmetic(operator: string, left: bigint, right: bigint, floors: boolean): bigint | undefined {
  if (left.toString(16).length * 4 > MOST_BITS) return undefined;
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '&':
      return left & right;
    case '|':
      return left | right;
    case '^':
      return left ^ right;
    case '/':
    case '//':
    case '%':
      return right === 0n ? undefined : divided(operator === '%', left, right, floors);
  }
  if (right < 0n || right > MOST_EXPONENT) return undefined;
  if (operator === '**') return left ** right;
  if (operator === '<<') return left << right;
  return operator === '>>' ? left >> right : undefined;
}

function divided(wantsRemainder: boolean, left: bigint, right: bigint, floors: boolean): bigint {
  const isNegative = left * right < 0n;
  const isRoundedUp = floors && isNegative && left % right !== 0n;
  const quotient = left / right - (isRoundedUp ? 1n : 0n);
  return wantsRemainder ? left - quotient * right : quotient;
}

export function floatArithmetic(operator: string, left: number, right: number, floors: boolean): number | undefined {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return left / right;
    case '//':
      return Math.floor(left / right);
    case '%':
      return floors ? left - Math.floor(left / right) * right : left % right;
    case '**':
      return left ** right;
    default:
      return undefined;
  }
}
