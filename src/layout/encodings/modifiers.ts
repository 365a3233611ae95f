import { quote } from '../../core/base/words.ts';
import { sliceKey } from '../../core/keys/key.ts';
import { clamp, type Encoding, type Interval, type NumberEncoding } from './encoding.ts';
import { DIGITS_OF_LONG, inverted, paddedDigits } from './integers.ts';
import { asTime, UNITS } from './times.ts';

export const UNIT_NAMES = Object.keys(UNITS) as (keyof typeof UNITS)[];

/** Each with a hint, in the order in which they are written. */
export const MODIFIERS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(UNIT_NAMES.map((unit) => [unit, `A time: ${unit} since 1970`])),
  reversed: 'Stored as the maximum minus the value',
  desc: 'Every byte is inverted',
};

/** Throws when the encoding cannot take one of them. */
export function withModifiers(plain: Encoding, modifiers: readonly string[]): Encoding {
  const units = UNIT_NAMES.filter((unit) => modifiers.includes(unit));
  if (units.length > 1) throw new Error(`It can count in ${units[0]} or in ${units[1]}, not in both.`);
  let encoding = plain;
  if (modifiers.includes('reversed')) {
    if (encoding.kind === 'text' || encoding.largest === undefined)
      throw new Error('Only an integer can be “reversed”. To invert every byte, write “desc”.');
    encoding = reversed(encoding);
  }
  if (units[0]) {
    if (encoding.kind !== 'integer') throw new Error(`Only an integer can count ${quote(units[0])}.`);
    encoding = asTime(encoding, UNITS[units[0]]);
  }
  return modifiers.includes('desc') ? descending(encoding) : encoding;
}

function reversed(given: NumberEncoding): NumberEncoding {
  const largest = given.largest!;
  // What is left of Long.MAX_VALUE has all its digits, whether or not it is padded.
  const stored = given.isReadable && given.width === undefined ? paddedDigits(DIGITS_OF_LONG, 10) : given;
  const mirrored = (interval: Interval): Interval[] =>
    clamp(interval, [0n, largest]).map(([low, high]) => [largest - high, largest - low]);
  return {
    ...stored,
    kind: given.kind,
    takesAnyBytes: false,
    limits: mirrored(stored.limits)[0]!,
    runs: stored.runs.flatMap(mirrored),
    read(bytes) {
      const value = stored.read(bytes);
      return value === undefined || value < 0n || value > largest ? undefined : largest - value;
    },
    write: (value) => stored.write(largest - value),
  };
}

function descending(encoding: Encoding): Encoding {
  const { lengthAt } = encoding;
  const shared = {
    isReadable: false,
    ...(lengthAt && {
      lengthAt: ((key, from) => lengthAt(inverted(sliceKey(key, from, from + 16)), 0)) as typeof lengthAt,
    }),
  };
  if (encoding.kind === 'text')
    return { ...encoding, ...shared, sorts: false, read: (bytes) => encoding.read(inverted(bytes)), write: inverted };
  return {
    ...encoding,
    ...shared,
    read: (bytes) => encoding.read(inverted(bytes)),
    write: (value: bigint) => inverted(encoding.write(value)),
  };
}
