import type { Key } from '../../core/keys/key.ts';

/* How a value becomes bytes. Every value is a text, or else is counted by a whole number that sorts as the values do. */

/** Both ends are included. */
export type Interval = readonly [low: bigint, high: bigint];

interface EncodingBase {
  /** Undefined when its values differ in length. */
  readonly width: number | undefined;
  /** For one that ends itself: the length of the value that starts at `from`. It may reach past the key. */
  lengthAt?(this: void, key: Key, from: number): number;
  /** Whether its bytes sort like its values, apart from where the negative ones lie. */
  readonly sorts: boolean;
  /** Whether it is written in characters. */
  readonly isReadable: boolean;
  /** Set when any bytes of its width are a value, which spares reading them to see. */
  readonly takesAnyBytes?: boolean;
}

export interface TextEncoding extends EncodingBase {
  readonly kind: 'text';
  /** Undefined for bytes that are no such value. */
  read(this: void, bytes: Key): Key | undefined;
  write(this: void, value: Key): Key;
  /** In the escaped spelling, with text left as text. */
  format(this: void, value: Key): string;
}

/** How a count stands for a time. */
export interface Clock {
  /** Since 1970, or since midnight, at the start of that unit. */
  nanosOf(this: void, count: bigint): bigint;
  countAt(this: void, nanos: bigint): bigint;
  readonly shows: 'date' | 'time' | 'time of day';
}

export interface NumberEncoding extends EncodingBase {
  /** A `measure` has fractions, and a `code` such as a UUID is no amount at all. */
  readonly kind: 'integer' | 'time' | 'measure' | 'code';
  readonly limits: Interval;
  /** The stretches of values within which the bytes run one way. None when there are no such. */
  readonly runs: readonly Interval[];
  /** What `reversed` subtracts a value from. Only an integer has it. */
  readonly largest?: bigint;
  readonly clock?: Clock;
  /** Undefined for bytes that are no such value. */
  read(this: void, bytes: Key): bigint | undefined;
  /** For a value within the limits. */
  write(this: void, value: bigint): Key;
  format(this: void, value: bigint): string;
  /** All that a typed text stands for, as a date does for its day. Empty when it lies between two values. */
  parse(this: void, text: string): Interval | undefined;
  /** Whether a guess may take the value for one of these. */
  isPlausible?(this: void, value: bigint): boolean;
}

export type Encoding = TextEncoding | NumberEncoding;
export type PartValue = Key | bigint;

/** One row of the table of encodings. */
export interface Entry {
  readonly notation: RegExp;
  /** What completion offers, each with a hint. */
  readonly offered: Readonly<Record<string, string>>;
  /** What a guess tries, each with the bits that a value pays for being unusual. `N` stands for a width. */
  readonly guesses?: Readonly<Record<string, number>>;
  /** The same for a column of cells. */
  readonly cellGuesses?: Readonly<Record<string, number>>;
  /** Throws, with the reason, when it cannot be used. */
  make(this: void, match: RegExpExecArray): Encoding;
}

export function clamp([low, high]: Interval, [least, most]: Interval): Interval[] {
  const both = [low > least ? low : least, high < most ? high : most] as const;
  return both[0] <= both[1] ? [both] : [];
}

export function isWithinLimits({ limits }: NumberEncoding, value: bigint): boolean {
  return limits[0] <= value && value <= limits[1];
}

/** What a person reads. Undefined for bytes that are no value of the encoding. */
export function formatBytes(encoding: Encoding, bytes: Key): string | undefined {
  const value = encoding.read(bytes);
  return value === undefined ? undefined : formatPartValue(encoding, value);
}

export function formatPartValue(encoding: Encoding, value: PartValue): string {
  return encoding.kind === 'text' ? encoding.format(value as Key) : encoding.format(value as bigint);
}
