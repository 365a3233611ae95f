import { NANOS_PER_DAY } from '../core/base/calendar.ts';
import { attempt, syntaxError, type Diagnostic } from '../core/base/finding.ts';
import { checkCount, checkKeySize, LIMITS, tooLarge } from '../core/base/limits.ts';
import { firstWhere } from '../core/base/search.ts';
import { quote } from '../core/base/words.ts';
import { fromHex } from '../core/keys/encodings.ts';
import { parseEscaped } from '../core/keys/escaped.ts';
import { EMPTY_KEY, sliceKey, type Key } from '../core/keys/key.ts';
import type { PartValue } from '../layout/encodings/encoding.ts';
import { bigEndian } from '../layout/encodings/integers.ts';
import { UNITS } from '../layout/encodings/times.ts';
import type { Part } from '../layout/layout.ts';
import { readLayout } from '../layout/read-layout.ts';
import { Misfit, writeKey, writeValue } from '../layout/write-key.ts';
import { NO_KEYS, type KeysInput } from '../tables/keys/model.ts';
import { isComputed } from './cut-keys.ts';
import { randomNumbers } from './random.ts';
import { sourceOf } from './sources.ts';
import type { DesignRequest, PartSource } from './state.ts';

/* Keys made from a layout, in the order written. A part's values go by the seed and its name, wherever it stands. */

const CLOCK_START = BigInt(Date.UTC(2026, 0, 1)) * UNITS.millis;

export function generateKeys({ generator, layout: text, sources }: DesignRequest): KeysInput {
  const diagnostics: Diagnostic[] = [];
  const layout = text.trim() === '' ? undefined : attempt(diagnostics, () => readLayout(text), 'layout');
  const keys =
    diagnostics.length > 0
      ? []
      : attempt(diagnostics, () => {
          const { count, seed } = generator!;
          checkCount(count, 'keys');
          if (!layout)
            throw syntaxError('There is no layout to generate keys from', undefined, 'Type one under Key layout.');
          const writers = layout.parts.map((part) =>
            writerOf(part, sourceOf(part, sources), randomNumbers(seed, part.name)),
          );
          let bytes = 0;
          return Array.from({ length: count }, (_, row) => {
            const key = writeKey(
              layout,
              writers.map((write) => write(row)),
            );
            checkKeySize(key.length);
            bytes += key.length;
            if (bytes > 2 * LIMITS.textBytes)
              throw tooLarge('The keys are over the limit of 128 MiB', 'Generate fewer.');
            return key;
          });
        });
  return { ...NO_KEYS, keys: keys ?? [], label: 'generated', diagnostics };
}

function writerOf(part: Part, source: PartSource, random: () => number): (row: number) => Key {
  if (isComputed(part)) return () => EMPTY_KEY;
  const write = (value: PartValue): Key => {
    const bytes = writeValue(part, value);
    if (bytes instanceof Misfit)
      throw syntaxError(`The part ${quote(part.name)} ${bytes.why}`, undefined, 'Change it, or its values.');
    return bytes;
  };
  switch (source.kind) {
    case 'counter':
      return (row) => write(numbered(part, parseEscaped(source.names), BigInt(source.amount + row), 0));
    case 'clock':
      return (row) => {
        const nanos = CLOCK_START + BigInt(row) * BigInt(source.amount) * UNITS.millis;
        return write(timeIn(part, nanos) ?? numbered(part, EMPTY_KEY, nanos / UNITS.millis, 0));
      };
    case 'uuid':
      return () => write(uuidFor(part, random));
    case 'even':
    case 'skewed': {
      const values = valuesFrom(part, source).map(write);
      const pick = source.kind === 'even' ? () => Math.floor(random() * values.length) : zipf(values.length, random);
      return () => values[pick()]!;
    }
  }
}

/** Undefined for a part that is no time. */
function timeIn({ encoding }: Part, nanos: bigint): bigint | undefined {
  const clock = encoding.kind === 'text' ? undefined : encoding.clock;
  return clock?.countAt(clock.shows === 'time of day' ? nanos % NANOS_PER_DAY : nanos);
}

/** A number, as the part would hold it. A time counts in days. */
function numbered(part: Part, prefix: Key, number: bigint, digits: number): PartValue {
  const { encoding } = part;
  if (encoding.kind === 'measure') return typedValue(part, String(number));
  if (encoding.kind !== 'text') return timeIn(part, CLOCK_START + number * NANOS_PER_DAY) ?? number;
  const width = encoding.width === undefined ? digits : encoding.width - prefix.length;
  const isBinary = !encoding.isReadable && encoding.width !== undefined && number < 256n ** BigInt(Math.max(0, width));
  return (prefix + (isBinary ? bigEndian(number, width) : String(number).padStart(width, '0'))) as Key;
}

function typedValue({ name, encoding }: Part, text: string): PartValue {
  const value = encoding.kind === 'text' ? parseEscaped(text) : encoding.parse(text)?.[0];
  if (value === undefined)
    throw syntaxError(`The part ${quote(name)} cannot hold ${quote(text)}`, undefined, 'List its values.');
  return value;
}

function valuesFrom(part: Part, { amount, names }: PartSource): PartValue[] {
  if (names.includes(',') || (amount === 1 && names !== '')) {
    const listed = names
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean);
    if (listed.length === 0) throw syntaxError(`The part ${quote(part.name)} has an empty list of values`);
    return listed.map((name) => typedValue(part, name));
  }
  if (amount < 1) throw syntaxError(`The part ${quote(part.name)} needs at least one value`);
  checkCount(amount, 'keys');
  const prefix = parseEscaped(names);
  const digits = String(amount - 1).length;
  return Array.from({ length: amount }, (_, at) => numbered(part, prefix, BigInt(at), digits));
}

/** The nth value comes 1/n as often as the first. */
function zipf(size: number, random: () => number): () => number {
  let total = 0;
  const sums = Float64Array.from({ length: size }, (_, at) => (total += 1 / (at + 1)));
  return () => {
    const wanted = random() * total;
    return firstWhere(0, size - 1, (at) => sums[at]! > wanted);
  };
}

/** Version 4. A part of a fixed width takes as much of it as fits, and a number takes its bits. */
function uuidFor({ encoding }: Part, random: () => number): PartValue {
  const digits = (count: number): string =>
    Math.floor(random() * 16 ** count)
      .toString(16)
      .padStart(count, '0');
  const variant = '89ab'[Math.floor(random() * 4)];
  const text = `${digits(8)}-${digits(4)}-4${digits(3)}-${variant}${digits(3)}-${digits(4)}${digits(8)}` as Key;
  const hex = text.replaceAll('-', '') as Key;
  if (encoding.kind !== 'text') return BigInt(`0x${hex}`) % (encoding.limits[1] + 1n);
  if (encoding.width === undefined || encoding.width === text.length) return text;
  return sliceKey(encoding.isReadable ? hex : fromHex(hex)!, 0, encoding.width);
}
