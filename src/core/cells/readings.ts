import { formatDecimal } from '../base/decimal.ts';
import { messageOf } from '../base/finding.ts';
import { printable } from '../base/words.ts';
import { bytesOf, readableTextOf, type Key } from '../keys/key.ts';
import type { SqlType } from '../sql/tree.ts';
import { parseType } from '../sql/types.ts';
import { isDigitText, isRecentMillis, reversedMillis, unflipped } from './clues.ts';
import { decoder, widthOf, type CellValue } from './codec.ts';
import { smallestDecimalType, storedDecimal } from './decimal-cell.ts';
import { formatMillis, formatValue } from './value-text.ts';

export interface Reading {
  readonly type: string;
  /** The value, or why there is none. */
  readonly text: string;
  readonly hasFailed: boolean;
  /** Any further bytes are ignored. */
  readonly usedBytes: number;
  readonly note: string;
  /** Above zero for a plausible reading. */
  readonly score: number;
}

export const COMMON_TYPES: readonly string[] = [
  'STRING',
  'BIGINT',
  'INT',
  'SMALLINT',
  'TINYINT',
  'DOUBLE',
  'FLOAT',
  'BOOLEAN',
  'TIMESTAMP(3)',
  'TIMESTAMP_LTZ(3)',
  'DATE',
  'TIME(3)',
  'INTERVAL DAY TO SECOND(3)',
  'INTERVAL YEAR TO MONTH',
  'BYTES',
];

/** The bytes as every type, the plausible readings first and the failures last. */
export function readingsOf(bytes: Key): Reading[] {
  const readings = [
    ...COMMON_TYPES.map((type) => readAs(parseType(type), bytes)),
    readAsDecimal(bytes),
    ...foreignReadings(bytes),
  ];
  return readings.sort((a, b) => b.score - a.score);
}

function failure(type: string, error: unknown, note = ''): Reading {
  return { type, text: messageOf(error), hasFailed: true, usedBytes: 0, note, score: -2 };
}

function reading(type: string, text: string, usedBytes: number, score: number, note = ''): Reading {
  return { type, text, hasFailed: false, usedBytes, note, score };
}

function readAs(type: SqlType, bytes: Key): Reading {
  try {
    const value = decoder(type, 'IGNORE')(bytesOf(bytes));
    const usedBytes = widthOf(type) ?? bytes.length;
    const isNumber = typeof value === 'number' || typeof value === 'bigint';
    const note = isNumber && isDigitText(bytes) ? `More likely the text “${bytes}”.` : '';
    const isTextAsNumber = isNumber && bytes.length > 1 && readableTextOf(bytes) !== null;
    let score = isTextAsNumber ? 0 : plausibility(type, value, bytes);
    if (usedBytes < bytes.length) score = -1;
    return reading(type.text, printable(formatValue(type, value)), usedBytes, score, note);
  } catch (error) {
    return failure(type.text, error, type.name === 'VARCHAR' ? 'Flink would pass the bytes on unchecked.' : '');
  }
}

/** From 0, for a value that nobody would store, to 5. */
function plausibility({ name }: SqlType, value: CellValue, bytes: Key): number {
  const size = Math.abs(Number(value));
  switch (name) {
    case 'VARCHAR':
      return readableTextOf(bytes) === null ? 0 : 5;
    case 'BOOLEAN':
      if (bytes === '\0' || bytes === '\xff') return 4;
      return bytes === '\x01' ? 1 : 0;
    case 'TINYINT':
    case 'SMALLINT':
      return 2;
    case 'INT':
      if (size < 2 ** 28) return 3;
      // Near either limit, it is more likely a small number with its sign bit flipped.
      return size < 2 ** 31 - 2 ** 17 ? 1 : 0;
    case 'BIGINT':
      return size < 2 ** 53 ? 3 : 0;
    case 'FLOAT':
    case 'DOUBLE':
      if (size === 0) return 1;
      return size > 1e-6 && size < 1e12 ? 3 : 0;
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return isRecentMillis(BigInt(value as bigint)) ? 4 : 0;
    case 'DATE':
      return isRecentMillis(BigInt(value as number) * 86_400_000n) ? 2.5 : 0;
    case 'TIME':
      return (value as number) > 100_000 && size < 86_400_000 ? 1 : 0;
    default:
      return 0;
  }
}

/** With no type declared, a decimal is shown at its own scale, in the smallest type that holds it. */
function readAsDecimal(bytes: Key): Reading {
  try {
    const stored = storedDecimal(bytesOf(bytes));
    const type = stored.scale <= 38 ? smallestDecimalType(stored, Math.max(0, stored.scale)) : null;
    if (!type) return failure('DECIMAL', `Its scale would be ${stored.scale}, and no DECIMAL type can hold the value`);
    const isShortest = bytes.length === 5 || BigInt.asIntN((bytes.length - 5) * 8, stored.unscaled) !== stored.unscaled;
    // Eight bytes are more often a BIGINT.
    const score = bytes.length === 8 ? 2.5 : 3.5;
    return reading(type, formatDecimal(stored), bytes.length, isShortest && stored.scale >= 0 ? score : 0);
  } catch (error) {
    return failure('DECIMAL', error);
  }
}

/** Conventions that are common in HBase, though Flink has no type for them. */
function foreignReadings(bytes: Key): Reading[] {
  const likely = (type: string, text: string, note: string): Reading => reading(type, text, bytes.length, 4, note);
  const millis = bytes.length === 8 ? reversedMillis(bytes) : null;
  if (millis !== null)
    return [
      likely('Reversed timestamp', formatMillis(millis), 'Long.MAX_VALUE minus the time. Flink reads it as a BIGINT.'),
    ];
  const flipped = bytes.length === 4 || bytes.length === 8 ? unflipped(bytes, bytes.length) : null;
  return flipped === null
    ? []
    : [likely('Phoenix integer', String(flipped), 'The sign bit is flipped. Flink does not flip it back.')];
}
