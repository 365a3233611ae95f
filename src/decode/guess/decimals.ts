import { type Decimal, wholeDigits } from '../../core/base/decimal.ts';
import { storedDecimal } from '../../core/cells/decimal-cell.ts';
import { bytesOf, type Key } from '../../core/keys/key.ts';
import { flinkCellType, type TypeGuess } from './cell-type.ts';

/* Whether some cells are Java's BigDecimals. */

const LARGEST_SCALE = 18;
const WIDEST_DECIMAL = 38;
const MONEY_NAME = /price|amount|balance|salary|cost|revenue/i;

/** Java writes no byte of the number that it could do without. */
export function decimalIn(bytes: Key): Decimal | undefined {
  if (bytes.length < 5 || bytes.length > 20 || !/^(?:\0{3}|\xff{3})/.test(bytes)) return undefined;
  const stored = storedDecimal(bytesOf(bytes));
  const isShortest = bytes.length === 5 || BigInt.asIntN((bytes.length - 5) * 8, stored.unscaled) !== stored.unscaled;
  return isShortest && Math.abs(stored.scale) <= LARGEST_SCALE ? stored : undefined;
}

/** The scale rounds no value. The bytes say nothing of the precision, so it is wide enough for values that are not at hand. */
export function decimalGuess(values: readonly Key[]): TypeGuess {
  let [scale, digits] = [0, 0];
  for (const decimal of values.map(decimalIn))
    if (decimal) [scale, digits] = [Math.max(scale, decimal.scale), Math.max(digits, wholeDigits(decimal))];
  return {
    type: flinkCellType(`DECIMAL(${scale + digits <= 12 ? 18 : WIDEST_DECIMAL}, ${scale})`),
    evidence: 'start with a small scale, as a Java BigDecimal does',
    isUsual: (bytes) => decimalIn(bytes) !== undefined,
  };
}

/** Any BIGINT in the billions is a decimal too. For values of eight bytes: in bits, how far the decimal is ahead of it. */
export function leadOverBigint(values: readonly Key[], name: string): number {
  const decimals = values.map((bytes) => decimalIn(bytes)!);
  const areAlike = decimals.every(({ scale, unscaled }) => scale === decimals[0]!.scale && scale > 0 && unscaled > 0n);
  if (!areAlike) return -Infinity;
  return MONEY_NAME.test(name) ? 1 : -1;
}
