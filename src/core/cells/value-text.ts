import {
  formatDate,
  formatTime,
  formatTimestamp,
  NANOS_PER_MILLI,
  parseDate,
  parseTime,
  parseTimestamp,
} from '../base/calendar.ts';
import { compareDecimals, parseDecimal } from '../base/decimal.ts';
import { quote } from '../base/words.ts';
import { formatKey } from '../keys/escaped.ts';
import { bytesOf, keyOfBytes, type Key } from '../keys/key.ts';
import { readKey } from '../keys/spellings.ts';
import type { SqlType } from '../sql/tree.ts';
import { INTEGER_BITS, isBinaryType, isCharacterType } from '../sql/types.ts';
import { decoder, encoder, type CellValue } from './codec.ts';

/* Values as a person reads and types them: ISO 8601 in UTC for dates, times and intervals. */

export function formatValue({ name }: SqlType, value: CellValue): string {
  if (value instanceof Uint8Array) return formatKey(keyOfBytes(value));
  if (typeof value === 'string' || typeof value === 'boolean') return String(value);
  switch (name) {
    case 'FLOAT':
    case 'DOUBLE':
      return formatFloat(Number(value), name === 'FLOAT');
    case 'DATE':
      return formatDate(BigInt(value));
    case 'TIME':
      return formatTime(BigInt(value) * NANOS_PER_MILLI, 3);
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return formatMillis(BigInt(value));
    case 'INTERVAL_YEAR_MONTH':
      return formatMonths(Number(value));
    case 'INTERVAL_DAY_TIME':
      return formatDuration(BigInt(value));
    default:
      return String(value);
  }
}

export function formatMillis(epochMillis: bigint): string {
  return `${formatTimestamp(epochMillis * NANOS_PER_MILLI, 3)}Z`;
}

/** The shortest digits that give the value back. */
export function formatFloat(value: number, isSingle: boolean): string {
  if (Object.is(value, -0)) return '-0';
  for (let digits = 1; isSingle && Number.isFinite(value) && digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}

function part(amount: number | bigint | string, unit: string): string {
  return Number(amount) === 0 ? '' : `${amount}${unit}`;
}

function formatMonths(months: number): string {
  const length = Math.abs(months);
  return `${months < 0 ? '-' : ''}P${part(Math.floor(length / 12), 'Y') + part(length % 12, 'M') || '0M'}`;
}

function formatDuration(millis: bigint): string {
  const length = millis < 0n ? -millis : millis;
  const time =
    part((length / 3_600_000n) % 24n, 'H') +
    part((length / 60_000n) % 60n, 'M') +
    part(Number(length % 60_000n) / 1000, 'S');
  return `${millis < 0n ? '-' : ''}P${part(length / 86_400_000n, 'D') + (time && `T${time}`) || 'T0S'}`;
}

const EXAMPLES: Readonly<Partial<Record<SqlType['name'], string>>> = {
  BOOLEAN: 'true',
  FLOAT: '1.5',
  DOUBLE: '1.5',
  DECIMAL: '12.50',
  DATE: '2026-03-04',
  TIME: '05:06:07.089',
  TIMESTAMP: '2026-03-04T05:06:07.089',
  TIMESTAMP_LTZ: '2026-03-04T05:06:07.089Z',
  INTERVAL_YEAR_MONTH: 'P1Y2M',
  INTERVAL_DAY_TIME: 'P1DT2H30M',
};

export function exampleOf(type: SqlType): string {
  return EXAMPLES[type.name] ?? (type.name in INTEGER_BITS ? '42' : 'text');
}

/** The bytes of a typed value. A plain integer also stands for the days, months or milliseconds that are stored. */
export function encodeText(type: SqlType, text: string): Key {
  const value = parseValue(type, text);
  if (value === null)
    throw new Error(`${quote(text)} is not a valid ${type.text} value. Write it like “${exampleOf(type)}”.`);
  return keyOfBytes(encoder(type)(value));
}

/** ISO 8601 durations, such as `P1Y2M` and `-P1DT2H30M4.500S`. The groups are the sign, then an amount for each unit. */
const YEAR_MONTH = /^(-?)P(?=\d)(?:(\d+)Y)?(?:(\d+)M)?$/i;
const DAY_TIME = /^(-?)P(?=T?\d)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)(?:\.(\d{3}))?S)?)?$/i;

function parseValue(type: SqlType, written: string): CellValue | null {
  if (isCharacterType(type)) return written;
  if (isBinaryType(type)) return bytesOf(readKey(written)[0]!.key);
  const { name } = type;
  const text = written.trim();
  if (name === 'DECIMAL') return text;
  if (name === 'BOOLEAN') return /^(?:true|false)$/i.test(text) ? text.toLowerCase() === 'true' : null;
  if (name === 'FLOAT' || name === 'DOUBLE')
    return text === 'NaN' || /^[+-]?(?:Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)$/i.test(text)
      ? Number(text)
      : null;
  if (/^[+-]?\d+$/.test(text)) return BigInt(text);
  if (name === 'DATE') return parseDate(text);
  if (name === 'INTERVAL_YEAR_MONTH') return sumOf(YEAR_MONTH.exec(text), [12n, 1n]);
  if (name === 'INTERVAL_DAY_TIME') {
    const padded = text.replace(/\.(\d{1,3})S$/i, (_, digits: string) => `.${digits.padEnd(3, '0')}S`);
    return sumOf(DAY_TIME.exec(padded), [86_400_000n, 3_600_000n, 60_000n, 1000n, 1n]);
  }
  if (name in INTEGER_BITS) return null;
  const nanos = name === 'TIME' ? parseTime(text) : parseTimestamp(text);
  return nanos === null || nanos % NANOS_PER_MILLI !== 0n ? null : nanos / NANOS_PER_MILLI;
}

function sumOf(match: RegExpExecArray | null, units: readonly bigint[]): bigint | null {
  if (!match) return null;
  const [, minus, ...amounts] = match;
  const total = units.reduce((sum, unit, at) => sum + BigInt(amounts[at] ?? 0) * unit, 0n);
  return minus ? -total : total;
}

/** What Flink reads back from a typed value's bytes, when that is not what was typed. */
export function valueHeld(type: SqlType, text: string, bytes: Key): string | undefined {
  if (isCharacterType(type) || isBinaryType(type)) return undefined;
  const held = formatValue(type, decoder(type, 'IGNORE')(bytesOf(bytes)));
  const [typedNumber, heldNumber] = [parseDecimal(text.trim()), parseDecimal(held)];
  const isSame =
    typedNumber && heldNumber
      ? compareDecimals(typedNumber, heldNumber) === 0
      : held.toLowerCase() === text.trim().toLowerCase();
  return isSame ? undefined : held;
}
