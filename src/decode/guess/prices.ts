import type { NumberEncoding } from '../../layout/encodings/encoding.ts';
import { UNITS } from '../../layout/encodings/times.ts';
import { priceOfMeasures, sumOf } from '../../layout/guess/prices.ts';

/* What it costs, in bits, to write down a column's distinct values as numbers of one encoding. Raw bytes cost eight each. */

export interface ColumnPrice {
  readonly bits: number;
  /** For each value, what it pays on top for being of a size that people seldom store. It only ranks readings among each other. */
  readonly oddness: number;
}

const bitsOf = (value: bigint): number => Math.log2(Math.abs(Number(value)) + 1);

/** What it takes to say how many bits a number has. */
const PRICE_OF_A_LENGTH = 4;
/** The times that a guess takes span about this many nanoseconds. */
const PLAUSIBLE_SPAN = 16n * 10n ** 17n;
const [RECENT_FROM, RECENT_TO] = [2018, 2032].map((year) => BigInt(Date.UTC(year, 0)) * UNITS.millis) as [
  bigint,
  bigint,
];

export function priceOfColumn(encoding: NumberEncoding, values: readonly bigint[]): ColumnPrice {
  const { kind, clock } = encoding;
  if (kind === 'measure') return { bits: priceOfMeasures(values.map(encoding.format)), oddness: 0 };
  // A UUID's version and variant take six bits, and most are of one version.
  if (kind === 'code') return { bits: 119 * values.length, oddness: 0 };
  const least = values.reduce((one, other) => (other < one ? other : one));
  const most = values.reduce((one, other) => (other > one ? other : one));
  const close = PRICE_OF_A_LENGTH + values.length * bitsOf(most - least);
  if (clock) {
    const anyTime = bitsOf(PLAUSIBLE_SPAN / (clock.nanosOf(least + 1n) - clock.nanosOf(least)));
    const areRecent = clock.nanosOf(least) >= RECENT_FROM && clock.nanosOf(most) < RECENT_TO;
    return {
      bits: Math.min((anyTime - (areRecent ? 2 : 0)) * values.length, anyTime + close),
      oddness: areRecent ? -1.5 : 0,
    };
  }
  const sizes = values.map(bitsOf).sort((a, b) => a - b);
  const sign = least < 0n ? 1 : 0;
  const bounded = PRICE_OF_A_LENGTH + values.length * (sizes.at(-1)! + sign);
  const each = sumOf(sizes) + values.length * (PRICE_OF_A_LENGTH + sign);
  const usual = sizes[sizes.length >> 1]!;
  // Read from the wrong end, numbers that are close together all end in one byte.
  const endAlike =
    values.length > 5 &&
    usual > 28 &&
    (least & 0xffn) !== 0n &&
    new Set(values.map((value) => value & 0xffn)).size <= 2;
  const isMostlyNegative = 2 * values.filter((value) => value < 0n).length > values.length;
  return {
    bits: Math.min(bounded, each, sizes.at(-1)! + sign + close),
    oddness: (usual > 56 ? 6 : 0) + (usual > 28 ? 1.5 : 0) + (isMostlyNegative ? 1.5 : 0) + (endAlike ? 16 : 0),
  };
}
