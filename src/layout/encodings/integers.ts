import { LONG_MAX } from '../../core/cells/clues.ts';
import { keyOfBytes, type Key } from '../../core/keys/key.ts';
import { clamp, type Interval, type NumberEncoding } from './encoding.ts';

const MOST_DIGITS = 40;
export const DIGITS_OF_LONG = 19;
const LONG: Interval = [-LONG_MAX - 1n, LONG_MAX];

export function unsignedOf(bytes: Key): bigint {
  let value = 0n;
  for (let at = 0; at < bytes.length; at += 4) {
    const end = Math.min(bytes.length, at + 4);
    let word = 0;
    for (let each = at; each < end; each++) word = word * 256 + bytes.charCodeAt(each);
    value = (value << BigInt(8 * (end - at))) | BigInt(word);
  }
  return value;
}

/** The low bytes of its two's complement. */
export function bigEndian(value: bigint, width: number): Key {
  const bytes = Array<number>(width);
  for (let [at, rest] = [width - 1, value]; at >= 0; at--, rest >>= 8n) bytes[at] = Number(rest & 0xffn);
  return keyOfBytes(bytes);
}

export function inverted(bytes: Key): Key {
  return keyOfBytes(Array.from(bytes, (byte) => 0xff - byte.charCodeAt(0)));
}

function parseInteger(written: string): Interval | undefined {
  // Tools write a whole number as `49.0`. With three zeros, the point may mark thousands.
  const text = written.replace(/(?<=^[+-]?\d{1,15})\.00?$/, '');
  if (!/^(?:[+-]?\d{1,80}|0x[\da-f]{1,80})$/i.test(text)) return undefined;
  return [BigInt(text), BigInt(text)];
}

type Writing = Pick<NumberEncoding, 'width' | 'limits' | 'read' | 'write'> & Partial<NumberEncoding>;

export function integer(own: Writing): NumberEncoding {
  const { limits } = own;
  const usual = { kind: 'integer', sorts: true, isReadable: false, runs: [limits], largest: limits[1] } as const;
  return { ...usual, format: String, parse: parseInteger, ...own };
}

export function unsigned(width: number): NumberEncoding {
  const limits = [0n, 256n ** BigInt(width) - 1n] as const;
  return integer({ width, limits, takesAnyBytes: true, read: unsignedOf, write: (value) => bigEndian(value, width) });
}

/** Two's complement, in which the negative values sort last. */
export function signed(width: number): NumberEncoding {
  const half = 1n << BigInt(8 * width - 1);
  return {
    ...unsigned(width),
    limits: [-half, half - 1n],
    largest: half - 1n,
    runs: [
      [0n, half - 1n],
      [-half, -1n],
    ],
    read: (bytes) => BigInt.asIntN(8 * width, unsignedOf(bytes)),
  };
}

/** With the top bit flipped, so that the negative values sort first. */
export function signFlipped(width: number): NumberEncoding {
  const half = 1n << BigInt(8 * width - 1);
  return integer({
    width,
    limits: [-half, half - 1n],
    takesAnyBytes: true,
    read: (bytes) => unsignedOf(bytes) - half,
    write: (value) => bigEndian(value + half, width),
  });
}

export function littleEndian(big: NumberEncoding): NumberEncoding {
  if (big.width === 1) return big;
  const turned = (bytes: Key): Key => Array.from(bytes).reverse().join('') as Key;
  return {
    ...big,
    sorts: false,
    runs: [],
    read: (bytes) => big.read(turned(bytes)),
    write: (value) => turned(big.write(value)),
  };
}

export function paddedDigits(width: number, radix: 10 | 16): NumberEncoding {
  if (width < 1 || width > MOST_DIGITS) throw new Error(`A number has 1 to ${MOST_DIGITS} digits.`);
  const shape = new RegExp(`^[${radix === 10 ? '0-9' : '0-9a-f'}]{${width}}$`);
  const most = BigInt(radix) ** BigInt(width) - 1n;
  return integer({
    width,
    limits: [0n, most],
    largest: radix === 10 ? LONG_MAX : most,
    isReadable: true,
    read: (bytes) => (shape.test(bytes) ? BigInt(radix === 10 ? bytes : `0x${bytes}`) : undefined),
    write: (value) => value.toString(radix).padStart(width, '0') as Key,
  });
}

/** They sort as text, 10 before 9, so each length is a run of its own. */
export function unpaddedDigits(): NumberEncoding {
  const most = 10n ** BigInt(MOST_DIGITS) - 1n;
  const runs: Interval[] = [[0n, 0n]];
  for (let power = 1n; power <= most; power *= 10n) runs.push([power, 10n * power - 1n], [1n - 10n * power, -power]);
  return integer({
    width: undefined,
    limits: [-most, most],
    runs,
    largest: LONG_MAX,
    sorts: false,
    isReadable: true,
    read: (bytes) => (/^(?:0|-?[1-9]\d{0,39})$/.test(bytes) ? BigInt(bytes) : undefined),
    write: (value) => String(value) as Key,
  });
}

/** Only the one spelling that `write` gives is a value, so that a key and its values stand for each other. */
export function canonical(encoding: NumberEncoding): NumberEncoding {
  const read = (bytes: Key): bigint | undefined => {
    const value = encoding.read(bytes);
    const isHeld = value !== undefined && clamp([value, value], encoding.limits).length > 0;
    return isHeld && encoding.write(value) === bytes ? value : undefined;
  };
  return { ...encoding, takesAnyBytes: false, read };
}

export function varint(): NumberEncoding {
  return canonical(
    integer({
      width: undefined,
      limits: [0n, 2n ** 64n - 1n],
      runs: [],
      sorts: false,
      lengthAt(key, from) {
        let at = from;
        while (at < from + 9 && key.charCodeAt(at) >= 0x80) at++;
        return at + 1 - from;
      },
      read: (bytes) =>
        Array.from(bytes).reduceRight((value, byte) => (value << 7n) | BigInt(byte.charCodeAt(0) & 0x7f), 0n),
      write(value) {
        const bytes: number[] = [];
        let rest = value;
        for (; rest >= 0x80n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
        return keyOfBytes([...bytes, Number(rest)]);
      },
    }),
  );
}

/** A value of n bytes starts with n ones. A negative one is the inverse of its complement's. */
export function orderedCode(): NumberEncoding {
  const ones = (length: number): bigint => ((1n << BigInt(length)) - 1n) << BigInt(7 * length);
  const write = (value: bigint): Key => {
    if (value < 0n) return inverted(write(-value - 1n));
    let length = 1;
    while (value >= 1n << BigInt(7 * length - 1)) length++;
    return bigEndian(value | ones(length), length);
  };
  const positive = (bytes: Key): bigint => unsignedOf(bytes) & ~ones(bytes.length);
  return canonical(
    integer({
      width: undefined,
      limits: LONG,
      lengthAt(key, from) {
        const head = (key.charCodeAt(from) << 24) | (key.charCodeAt(from + 1) << 16);
        return Math.min(10, Math.clz32(head < 0 ? ~head : head));
      },
      read: (bytes) => (bytes.charCodeAt(0) >= 0x80 ? positive(bytes) : -positive(inverted(bytes)) - 1n),
      write,
    }),
  );
}

export function uuid(): NumberEncoding {
  return {
    ...unsigned(16),
    kind: 'code',
    largest: undefined,
    format: (value) =>
      value
        .toString(16)
        .padStart(32, '0')
        .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
    parse(text) {
      const digits = text.replaceAll('-', '');
      return digits.length === 32 ? parseInteger(`0x${digits}`) : undefined;
    },
    // Its version is 1 to 8, and its variant that of RFC 9562.
    isPlausible: (value) => (((value >> 76n) & 15n) - 1n) >> 3n === 0n && ((value >> 62n) & 3n) === 2n,
  };
}
