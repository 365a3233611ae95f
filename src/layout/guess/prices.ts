import type { Key } from '../../core/keys/key.ts';
import type { NumberEncoding } from '../encodings/encoding.ts';

/* What it costs, in bits, to write down a column of values. The encoding that makes a column cheapest is its likeliest. */

/** A value that repeats is paid for once, and then picked from those so far. */
function withRepeats<Value>(values: readonly Value[], priceOf: (value: Value) => number): number {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  let [plain, picked] = [0, 0];
  for (const [value, times] of counts) {
    const price = priceOf(value);
    plain += times * price;
    picked += price + times * Math.log2(values.length / times);
  }
  return Math.min(plain, picked);
}

export const sumOf = (numbers: readonly number[]): number => numbers.reduce((sum, each) => sum + each, 0);

const bitsOf = (value: bigint): number => Math.log2(Math.abs(Number(value)) + 1);

function commonDivisor(values: readonly bigint[], base: bigint): bigint {
  let divisor = 0n;
  for (const value of values) {
    for (let rest = value - base; rest !== 0n;) [divisor, rest] = [rest, divisor % rest];
    if (divisor === 1n) break;
  }
  return divisor || 1n;
}

/** The first time of a column is picked from about this span, in nanoseconds. It is short, so that a time beats its number. */
const SPAN_OF_TIMES = 10n ** 15n;
/** What it takes to say how many bits a number has. */
const PRICE_OF_A_LENGTH = 3;
const LARGE = 28;

/** Numbers are cheap when they are small or close together, and times when they cluster. */
export function priceOfNumbers({ kind, width, clock, format }: NumberEncoding, values: readonly bigint[]): number {
  if (kind === 'measure') return 2 * width! + priceOfMeasures(values.map(format));
  const least = values.reduce((one, other) => (other < one ? other : one));
  const most = values.reduce((one, other) => (other > one ? other : one));
  const spread = bitsOf((most - least) / (kind === 'time' ? commonDivisor(values, least) : 1n));
  if (clock)
    return (
      4 + bitsOf(SPAN_OF_TIMES / (clock.nanosOf(least + 1n) - clock.nanosOf(least))) + withRepeats(values, () => spread)
    );
  // A code's version and variant are the same in each.
  if (kind === 'code') return 4 * width! + withRepeats(values, () => Math.max(0, spread - 6));
  const base = least < 0n && most > 0n ? 0 : Math.min(bitsOf(least), bitsOf(most));
  // Large numbers that are all alike are more often two parts, or a time.
  const oddness = base > LARGE ? (base - spread > 4 ? 3 : 1) : 0;
  const close = base + oddness * values.length + withRepeats(values, () => spread);
  const small = withRepeats(values, (value) => bitsOf(value) + PRICE_OF_A_LENGTH) + oddness * values.length;
  return Math.min(close, small) + (least < 0n ? values.length / 2 + 4 : 0);
}

const ALPHABETS: readonly (readonly [RegExp, number])[] = [
  [/^\d*$/, 10],
  [/^[\da-f-]*$/, 17],
  [/^(?:[a-z]*|[A-Z]*)$/, 26],
  [/^[\da-z_.-]*$/, 39],
  [/^[\w.-]*$/, 65],
  [/^/, 100],
];
const PRICE_OF_A_TEXT = 2;

export function priceOfTexts(values: readonly Key[]): number {
  const all = values.join('');
  const bits = Math.log2(ALPHABETS.find(([alphabet]) => alphabet.test(all))![1]);
  const hasOneLength = values.every(({ length }) => length === values[0]!.length);
  return PRICE_OF_A_TEXT * values.length + withRepeats(values, ({ length }) => bits * length + (hasOneLength ? 0 : 2));
}

export function priceOfBytes(values: readonly Key[]): number {
  const hasOneLength = values.every(({ length }) => length === values[0]!.length);
  return 12 + (hasOneLength ? 2 : 6) * values.length + withRepeats(values, ({ length }) => 8 * length);
}

/** A number with a fraction is cheap when it has few digits, in base ten or in base two. */
export function priceOfMeasures(texts: readonly string[]): number {
  const exponents = texts.flatMap((text) => (Number(text) === 0 ? [] : Math.floor(Math.log2(Math.abs(Number(text))))));
  const magnitude = exponents.length > 0 ? Math.log2(Math.max(...exponents) - Math.min(...exponents) + 1) : 0;
  const sign = texts.some((text) => text.startsWith('-')) ? 1 : 0;
  return 7 + sumOf(texts.map((text) => sign + magnitude + significantBits(text)));
}

function significantBits(text: string): number {
  const digits = text.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '').length;
  const binary = Math.abs(Number(text))
    .toString(2)
    .replace('.', '')
    .replace(/^0+|(?<!0)0+$/g, '').length;
  // A float of four bytes prints as few digits as tell it from its neighbours.
  const whole = digits <= 9 ? 23 : 52;
  return Math.min(Math.min(3.33 * digits, binary) + 2, whole);
}
