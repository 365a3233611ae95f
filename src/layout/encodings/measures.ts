import { floorDivide } from '../../core/base/calendar.ts';
import { formatDecimal, parseDecimal, wholeDigits } from '../../core/base/decimal.ts';
import { formatFloat } from '../../core/cells/value-text.ts';
import { keyOfBytes, type Key } from '../../core/keys/key.ts';
import type { Interval, NumberEncoding } from './encoding.ts';
import { bigEndian, canonical, unsignedOf } from './integers.ts';

/* Numbers with fractions. A float is counted by its bits, and a decimal in units of its last place. */

const scratch = new DataView(new ArrayBuffer(8));
const FLOAT_TEXT = /^[+-]?(?:Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)$/i;

/** IEEE 754, in which the negative values sort last and backwards. */
export function float(width: 4 | 8): NumberEncoding {
  const sign = 1n << BigInt(8 * width - 1);
  const countOf = (bits: bigint): bigint => (bits < sign ? bits : sign - 1n - bits);
  const bitsOf = (count: bigint): bigint => (count >= 0n ? count : sign - 1n - count);
  const countOfNumber = (value: number): bigint => {
    if (width === 4) scratch.setFloat32(0, value);
    else scratch.setFloat64(0, value);
    return countOf(scratch.getBigUint64(0) >> BigInt(64 - 8 * width));
  };
  const numberOf = (count: bigint): number => {
    scratch.setBigUint64(0, bitsOf(count) << BigInt(64 - 8 * width));
    return width === 4 ? scratch.getFloat32(0) : scratch.getFloat64(0);
  };
  const [least, most] = [countOfNumber(-Infinity), countOfNumber(Infinity)];
  return canonical({
    kind: 'measure',
    width,
    sorts: false,
    isReadable: false,
    limits: [least, most],
    runs: [
      [0n, most],
      [least, -1n],
    ],
    read: (bytes) => countOf(unsignedOf(bytes)),
    write: (count) => bigEndian(bitsOf(count), width),
    format: (count) => formatFloat(numberOf(count), width === 4),
    parse: (text) => (FLOAT_TEXT.test(text) ? [countOfNumber(Number(text)), countOfNumber(Number(text))] : undefined),
    isPlausible: (count) => count === 0n || (Math.abs(numberOf(count)) > 1e-6 && Math.abs(numberOf(count)) < 1e12),
  });
}

/** Phoenix makes a float's bits sort, and then adds one. */
export function phoenixFloat(width: 4 | 8): NumberEncoding {
  const ieee = float(width);
  const offset = (1n << BigInt(8 * width - 1)) + 1n;
  return canonical({
    ...ieee,
    sorts: true,
    runs: [ieee.limits],
    read: (bytes) => unsignedOf(bytes) - offset,
    write: (count) => bigEndian(count + offset, width),
  });
}

/** Far enough for any decimal, and near enough to compute with. */
const MOST_PLACES = 400;

export function decimal(precision: number, scale: number, own: Pick<NumberEncoding, 'read' | 'write'>): NumberEncoding {
  const most = 10n ** BigInt(precision) - 1n;
  const parse = (text: string): Interval | undefined => {
    const typed = parseDecimal(text);
    if (!typed || Math.abs(wholeDigits(typed)) > MOST_PLACES) return undefined;
    const [up, down] = [scale - typed.scale, typed.scale - scale].map((by) => 10n ** BigInt(Math.max(0, by)));
    return [-floorDivide(-typed.unscaled * up!, down!), floorDivide(typed.unscaled * up!, down!)];
  };
  return canonical({
    kind: 'measure',
    width: undefined,
    sorts: false,
    isReadable: false,
    limits: [-most, most],
    runs: [],
    format: (unscaled) => formatDecimal({ unscaled, scale }),
    parse,
    ...own,
  });
}

/** Phoenix's decimals keep no scale, so all are counted at this one, in digits of base 100. */
const PHOENIX_PLACES = 45;
const PHOENIX_LONGEST = 21;

export function phoenixDecimal(): NumberEncoding {
  const own = decimal(4 * PHOENIX_PLACES, 2 * PHOENIX_PLACES, { read: readCentesimal, write: writeCentesimal });
  return { ...own, format: (count) => own.format(count).replace(/\.0{90}$|(?<!0)0+$/, '') };
}

function readCentesimal(bytes: Key): bigint | undefined {
  const [head = 0, ...rest] = Array.from(bytes, (byte) => byte.charCodeAt(0));
  if (head === 0x80) return 0n;
  const isNegative = head < 0x80;
  const digits = isNegative
    ? rest.filter((byte) => byte !== 0x66).map((byte) => 101 - byte)
    : rest.map((byte) => byte - 1);
  const shift = (isNegative ? 0x3e - head : head - 0xc1) + PHOENIX_PLACES + 1 - digits.length;
  if (shift < 0 || bytes.length > PHOENIX_LONGEST) return undefined;
  const size = digits.reduce((sum, digit) => sum * 100n + BigInt(digit), 0n) * 100n ** BigInt(shift);
  return isNegative ? -size : size;
}

function writeCentesimal(count: bigint): Key {
  if (count === 0n) return keyOfBytes([0x80]);
  const digits: number[] = [];
  for (let rest = count < 0n ? -count : count; rest > 0n; rest /= 100n) digits.unshift(Number(rest % 100n));
  const exponent = digits.length - 1 - PHOENIX_PLACES;
  while (digits.at(-1) === 0) digits.pop();
  if (count > 0n) return keyOfBytes([0xc1 + exponent, ...digits.map((digit) => digit + 1)]);
  const bytes = [0x3e - exponent, ...digits.map((digit) => 101 - digit)];
  return keyOfBytes(bytes.length < PHOENIX_LONGEST ? [...bytes, 0x66] : bytes);
}
