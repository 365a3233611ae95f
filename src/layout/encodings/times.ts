import {
  floorDivide,
  formatDate,
  formatTime,
  formatTimestamp,
  NANOS_PER_DAY,
  parseDate,
  parseTime,
  parseTimestamp,
} from '../../core/base/calendar.ts';
import { once } from '../../core/base/on-demand.ts';
import { keyOfText } from '../../core/keys/key.ts';
import type { Clock, Interval, NumberEncoding } from './encoding.ts';

/* Times, all in UTC: as counts of a unit, and as text in a pattern. */

const SECOND = 1_000_000_000n;
const MINUTE = 60n * SECOND;
const HOUR = 60n * MINUTE;

export const UNITS = { seconds: SECOND, millis: 1_000_000n, micros: 1000n, nanos: 1n } as const;

function countingIn(unit: bigint, isTimeOfDay = false): Clock {
  const shows = unit === NANOS_PER_DAY ? 'date' : 'time';
  return {
    nanosOf: (count) => count * unit,
    countAt: (nanos) => floorDivide(nanos, unit),
    shows: isTimeOfDay ? 'time of day' : shows,
  };
}

/** Counted from the year 0, in steps of so many months. */
function countingMonths(step: bigint): Clock {
  const pad = (value: bigint, width: number): string => String(value).padStart(width, '0');
  return {
    nanosOf: (count) => parseDate(`${pad((count * step) / 12n, 4)}-${((count * step) % 12n) + 1n}-1`)! * NANOS_PER_DAY,
    countAt(nanos) {
      const [, year, month] = /^([+-]?\d+)-(\d+)/.exec(formatDate(floorDivide(nanos, NANOS_PER_DAY)))!;
      return floorDivide(BigInt(year!) * 12n + BigInt(month!) - 1n, step);
    },
    shows: 'date',
  };
}

/** With every digit of its unit, since a shorter text would stand for more. */
function formatAt(nanos: bigint, unit: bigint, { shows }: Clock): string {
  if (shows === 'date') return formatDate(floorDivide(nanos, NANOS_PER_DAY));
  const digits = Math.max(0, 10 - String(unit).length);
  const text = shows === 'time' ? formatTimestamp(nanos, digits) : formatTime(nanos, digits);
  return (unit >= MINUTE ? text.slice(0, -3) : text) + (shows === 'time' ? 'Z' : '');
}

const ISO_TIME =
  /^([+-]?\d{4,12}-\d\d?-\d\d?)(?:[T ](\d\d?)(?:(:\d\d)(?:(:\d\d)(\.\d{1,9})?)?)?)?(?: ?(?:Z|UTC)|(?<=[T ][\d:.]{1,18}) ?([+-]\d\d)(?::?(\d\d))?)?$/i;

function lastUnitOf(minutes?: string, seconds?: string, fraction?: string): bigint {
  if (fraction) return 1000n ** BigInt(3 - Math.ceil((fraction.length - 1) / 3));
  if (seconds) return SECOND;
  return minutes ? MINUTE : HOUR;
}

const TYPED_PATTERNS = once(() =>
  [
    'yyyy',
    'yyyy-MM',
    'yyyyMM',
    'yyyyMMdd',
    'yyyyMMddHH',
    'yyyyMMddHHmm',
    'yyyyMMddHHmmss',
    'yyyyMMddTHHmmss',
    'yyyyMMddHHmmssSSS',
  ].map(timePattern),
);
/** By its number of digits, the unit of a recent time since 1970. */
const EPOCH_UNITS: Readonly<Record<number, bigint>> = { 10: SECOND, 13: UNITS.millis, 16: UNITS.micros, 19: 1n };

/** In nanoseconds, all of the last unit that a typed time names. */
function spanOfTime(text: string): Interval | undefined {
  const [, date, hours, minutes, seconds, fraction, hoursAhead, minutesAhead = '00'] = ISO_TIME.exec(text) ?? [];
  if (date !== undefined) {
    const offset = hoursAhead ? `${hoursAhead}:${minutesAhead}` : '';
    const start = parseTimestamp(`${date}T${hours ?? 0}${minutes ?? ':0'}${seconds ?? ''}${fraction ?? ''}${offset}`);
    return spanFrom(start, hours === undefined ? NANOS_PER_DAY : lastUnitOf(minutes, seconds, fraction));
  }
  for (const { read, clock, isPlausible } of TYPED_PATTERNS()) {
    const count = read(keyOfText(text));
    if (count !== undefined && (isPlausible!(count) || text.includes('-')))
      return [clock!.nanosOf(count), clock!.nanosOf(count + 1n) - 1n];
  }
  const unit = /^\d+$/.test(text) ? EPOCH_UNITS[text.length] : undefined;
  return unit === undefined ? undefined : spanFrom(BigInt(text) * unit, unit);
}

function spanOfTimeOfDay(text: string): Interval | undefined {
  const [, minutes, seconds, fraction] = /^\d\d?(:\d\d)(?:(:\d\d)(\.\d+)?)?$/.exec(text) ?? [];
  return spanFrom(parseTime(text), lastUnitOf(minutes, seconds, fraction));
}

function spanFrom(start: bigint | null, length: bigint): Interval | undefined {
  return start === null ? undefined : [start, start + length - 1n];
}

/** In nanoseconds. */
export function spanOfTyped(text: string, { shows }: Clock): Interval | undefined {
  return shows === 'time of day' ? spanOfTimeOfDay(text) : spanOfTime(text);
}

function countsIn(text: string, clock: Clock): Interval | undefined {
  const span = spanOfTyped(text, clock);
  return span && [clock.countAt(span[0]), clock.countAt(span[1])];
}

function inYears({ countAt }: Clock, first: number, end: number): (count: bigint) => boolean {
  const [low, high] = [first, end].map((year) => countAt(BigInt(Date.UTC(year, 0)) * UNITS.millis));
  return (count) => count >= low! && count < high!;
}

/**
 * An integer as a time. Four bytes are some second more often than not. From 2033 on its digits start as a date's do, and in
 * nanoseconds it is as large as a Snowflake id.
 */
export function asTime(integer: NumberEncoding, unit: bigint, isTimeOfDay = false): NumberEncoding {
  const clock = countingIn(unit, isTimeOfDay);
  const isRecent = inYears(
    clock,
    unit === SECOND ? 2008 : 1995,
    integer.isReadable || unit === SECOND || unit === UNITS.nanos ? 2033 : 2045,
  );
  const isInLivingMemory = inYears(clock, 1900, 2045);
  // Chance hardly gives the very millisecond of a midnight, so a day of birth may be long ago.
  const isDay = (count: bigint): boolean =>
    unit === UNITS.millis && count !== 0n && count % 86_400_000n === 0n && isInLivingMemory(count);
  return {
    ...integer,
    kind: 'time',
    clock,
    format: (count) => formatAt(count * unit, unit, clock),
    parse: (text) => countsIn(text, clock) ?? integer.parse(text),
    isPlausible: (count) => isRecent(count) || isDay(count),
  };
}

const FIELD = /yyyy|MM|dd|HH|mm|ss|S{3}(?:S{3}){0,2}/g;
export const PATTERN = /^(?:yyyy|MM|dd|HH|mm|ss|SSS|[TZ]|[^a-zA-Z\d])+$/;
/** By their first letters, from the largest. */
const FIELD_ORDER = 'yMdHmsS';
const FIELD_UNITS: Readonly<Record<string, bigint>> = { d: NANOS_PER_DAY, H: HOUR, m: MINUTE, s: SECOND };
/** Where each field starts in an ISO 8601 time. */
const ISO_OFFSETS = [0, 5, 8, 11, 14, 17, 20];

/** Throws when its fields do not name one stretch of time. */
export function timePattern(pattern: string): NumberEncoding {
  const fields = Array.from(pattern.matchAll(FIELD), ({ 0: field, index }) => ({
    rank: FIELD_ORDER.indexOf(field[0]!),
    from: index,
    length: field.length,
  }));
  const byRank = fields.toSorted((a, b) => a.rank - b.rank);
  const isTimeOfDay = byRank[0]?.rank === FIELD_ORDER.indexOf('H');
  if (fields.length === 0 || byRank.some(({ rank }, at) => rank !== at + (isTimeOfDay ? 3 : 0)))
    throw new Error('A time pattern starts at “yyyy” or “HH”, and has each field once, down to its smallest.');
  const last = byRank.at(-1)!;
  const letter = FIELD_ORDER[last.rank]!;
  const unit = FIELD_UNITS[letter] ?? 10n ** BigInt(9 - last.length);
  const months = { y: 12n, M: 1n }[letter];
  const clock = months ? countingMonths(months) : countingIn(unit, isTimeOfDay);
  const years = [1000, 10_000].map((year) => BigInt(Date.UTC(year, 0)) * UNITS.millis);
  const [first, end] = (isTimeOfDay ? [0n, NANOS_PER_DAY] : years).map(clock.countAt);
  const limits = [first!, end! - 1n] as const;
  const shape = new RegExp(`^${pattern.replace(/\W/g, '\\$&').replace(FIELD, ({ length }) => `\\d{${length}}`)}$`);
  const sorts = fields.every((field, at) => field === byRank[at]);
  const read: NumberEncoding['read'] = (bytes) => {
    if (!shape.test(bytes)) return undefined;
    const numbers = [1970, 1, 1, 0, 0, 0, 0];
    for (const { rank, from, length } of fields) numbers[rank] = Number(bytes.slice(from, from + length));
    const nanos = nanosOfFields(numbers);
    return nanos === undefined ? undefined : clock.countAt(nanos) + BigInt(numbers[6]!);
  };
  return {
    kind: 'time',
    width: pattern.length,
    sorts,
    isReadable: true,
    limits,
    runs: sorts ? [limits] : [],
    clock,
    read,
    write(count) {
      const iso = formatTimestamp(clock.nanosOf(count), 9);
      const digitsOf = (field: string): string =>
        iso.slice(ISO_OFFSETS[FIELD_ORDER.indexOf(field[0]!)]).slice(0, field.length);
      return keyOfText(pattern.replace(FIELD, digitsOf));
    },
    format: (count) =>
      formatAt(clock.nanosOf(count), unit, clock).slice(0, months ? ISO_OFFSETS[last.rank + 1]! - 1 : undefined),
    parse(text) {
      const own = read(keyOfText(text));
      return own === undefined ? countsIn(text, clock) : [own, own];
    },
    isPlausible: isTimeOfDay ? undefined : inYears(clock, 1970, 2100),
  };
}

/** Of the whole seconds. Undefined when there is no such time. */
function nanosOfFields([year, month, day, hours, minutes, seconds]: readonly number[]): bigint | undefined {
  if (year! < 1000 || month! < 1 || month! > 12 || day! < 1 || hours! > 23 || minutes! > 59 || seconds! > 59)
    return undefined;
  const millis = Date.UTC(year!, month! - 1, day, hours, minutes, seconds);
  return day! > 28 && new Date(millis).getUTCDate() !== day ? undefined : BigInt(millis) * UNITS.millis;
}

/** Shorter ways to write a time, the shortest first. Each stands for more than the time itself. */
export function abbreviationsOf(time: string): string[] {
  const ends = [/^[^T]+(?=T)/, /^[^T]+T\d\d:\d\d(?=:)/, /^[^.]+(?=\.)/, /^[^.]+\.\d{3}(?=\d)/];
  return ends.flatMap((end) => end.exec(time)?.[0] ?? []).map((short) => (short.includes('T') ? `${short}Z` : short));
}
