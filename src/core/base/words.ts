export function number(value: number | bigint): string {
  return value >= -999 && value <= 999 ? String(value) : String(value).replace(/\B(?=(?:\d{3}){1,30}$)/g, ',');
}

export function count(amount: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${number(amount)} ${Number(amount) === 1 ? noun : plural}`;
}

/** "a, b and c", or "a, b, c and 7 more". */
export function list(items: readonly string[], most = 4, total = items.length): string {
  const shown = total > most ? [...items.slice(0, most - 1), `${number(total - most + 1)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** The second `t` becomes `t#2`. */
export function numbered(names: readonly string[]): string[] {
  const taken = new Map<string, number>();
  return names.map((name) => {
    const turn = (taken.get(name) ?? 0) + 1;
    taken.set(name, turn);
    return turn === 1 ? name : `${name}#${turn}`;
  });
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const half = (most - 1) >> 1;
  return `${text.slice(0, half)}…${text.slice(-half)}`;
}

/** Control and direction characters as escapes, so that text cannot drive a terminal or reorder a sentence. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x80 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
  });
}

/** With the space around it. */
export const LINE_BREAK = /(?<![ \t])[ \t]*\n\s*/g;

/** What `quote` has put in a sentence. */
export const QUOTED_TEXT = /“([^”]{0,2000})”/;

/** The user's own text inside a sentence. The page sets it as code. */
export function quote(text: string): string {
  return `“${printable(shorten(text, 121).replace(LINE_BREAK, ' '))}”`;
}

export interface SizeUnit {
  readonly name: string;
  readonly bytes: number;
}

const UNITS: readonly SizeUnit[] = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'].map((name, power) => ({
  name,
  bytes: 1024 ** power,
}));

/** The next unit starts at 1,000, so that no amount has four digits. */
export function unitFor(bytes: number): SizeUnit {
  return UNITS.findLast((unit) => unit.bytes * (1000 / 1024) <= bytes) ?? UNITS[0]!;
}

export function sizeIn(bytes: number, unit: SizeUnit): string {
  const amount = bytes / unit.bytes;
  if (unit.bytes === 1 || amount >= 100 || amount === 0) return amount.toFixed(0);
  return amount < 0.05 ? amount.toPrecision(1) : amount.toFixed(1);
}

/** For display only: it rounds. */
export function size(bytes: number | bigint): string {
  const unit = unitFor(Number(bytes));
  return `${sizeIn(Number(bytes), unit)} ${unit.name}`;
}

/** For display only: it rounds. */
export function duration(millis: number): string {
  const seconds = Math.round(millis / 1000);
  if (seconds < 10) return `${Number((millis / 1000).toFixed(millis < 100 ? 3 : 1))} s`;
  if (seconds < 100) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 100) return `${minutes} min`;
  return minutes < 48 * 60
    ? `${Math.floor(minutes / 60)} h ${minutes % 60} min`
    : `${number(Math.round(minutes / 1440))} days`;
}
