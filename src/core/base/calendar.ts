/* The proleptic Gregorian calendar in UTC, for any year. It repeats every 400 years, so `Date` handles one cycle. */

const CYCLE_DAYS = 146_097n;
const DAY_MS = 86_400_000;
export const NANOS_PER_MILLI = 1_000_000n;
const NANOS_PER_SECOND = 1_000_000_000n;
export const NANOS_PER_DAY = 86_400n * NANOS_PER_SECOND;

export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}

function pad(value: bigint | number, width = 2): string {
  return String(value).padStart(width, '0');
}

/** ISO 8601 gives a year outside 0 to 9999 a sign and six digits. */
function formatYear(year: bigint): string {
  if (year < 0n) return `-${pad(-year, 6)}`;
  return year > 9999n ? `+${pad(year, 6)}` : pad(year, 4);
}

export function formatDate(epochDays: bigint): string {
  const cycles = floorDivide(epochDays, CYCLE_DAYS);
  const date = new Date(Number(epochDays - cycles * CYCLE_DAYS) * DAY_MS);
  const year = BigInt(date.getUTCFullYear()) + cycles * 400n;
  return `${formatYear(year)}-${pad(date.getUTCMonth() + 1)}-${pad(date.getUTCDate())}`;
}

/** `hh:mm:ss`, then milli-, micro- or nanoseconds as needed, and at least `fewestDigits` of them. */
export function formatTime(nanos: bigint, fewestDigits = 0): string {
  if (nanos < 0n) return `-${formatTime(-nanos, fewestDigits)}`;
  const seconds = nanos / NANOS_PER_SECOND;
  const fraction = pad(nanos % NANOS_PER_SECOND, 9)
    .replace(/(?:000){1,3}$/, '')
    .padEnd(fewestDigits, '0');
  return `${pad(seconds / 3600n)}:${pad((seconds / 60n) % 60n)}:${pad(seconds % 60n)}${fraction && `.${fraction}`}`;
}

export function formatTimestamp(epochNanos: bigint, fewestDigits = 0): string {
  const days = floorDivide(epochNanos, NANOS_PER_DAY);
  return `${formatDate(days)}T${formatTime(epochNanos - days * NANOS_PER_DAY, fewestDigits)}`;
}

/** Days since 1970, or null. */
export function parseDate(text: string): bigint | null {
  const match = /^([+-]?\d{4,12})-(\d\d?)-(\d\d?)$/.exec(text);
  if (!match) return null;
  const cycles = floorDivide(BigInt(match[1]!) - 2000n, 400n);
  const [month, day] = [Number(match[2]) - 1, Number(match[3])];
  const date = new Date(Date.UTC(Number(BigInt(match[1]!) - cycles * 400n), month, day));
  if (date.getUTCMonth() !== month || date.getUTCDate() !== day) return null;
  return BigInt(date.getTime() / DAY_MS) + cycles * CYCLE_DAYS;
}

/** Nanoseconds since midnight, or null. */
export function parseTime(text: string): bigint | null {
  const match = /^([01]?\d|2[0-3]):([0-5]?\d)(?::([0-5]?\d)(?:\.(\d{1,9}))?)?$/.exec(text);
  if (!match) return null;
  const seconds = Number(match[1]) * 3600 + Number(match[2]) * 60 + Number(match[3] ?? 0);
  return BigInt(seconds) * NANOS_PER_SECOND + BigInt((match[4] ?? '').padEnd(9, '0'));
}

/** Nanoseconds since 1970, or null. The time and the offset are optional; no offset means UTC. */
export function parseTimestamp(text: string): bigint | null {
  const match = /^([+-]?\d+-\d+-\d+)(?:[T ]([\d:.]+)(?:Z|([+-])(\d\d:\d\d))?)?$/.exec(text);
  if (!match) return null;
  const [days, time, offset] = [parseDate(match[1]!), parseTime(match[2] ?? '0:0'), parseTime(match[4] ?? '0:0')];
  if (days === null || time === null || offset === null) return null;
  return days * NANOS_PER_DAY + time + (match[3] === '-' ? offset : -offset);
}
