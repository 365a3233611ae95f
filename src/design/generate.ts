import { attempt, caught, syntaxError, type Diagnostic } from '../core/base/finding.ts';
import { checkCount, checkKeySize, LIMITS, tooLarge } from '../core/base/limits.ts';
import { firstWhere } from '../core/base/search.ts';
import { quote } from '../core/base/words.ts';
import { fromHex } from '../core/keys/encodings.ts';
import { parseEscaped } from '../core/keys/escaped.ts';
import { EMPTY_KEY, sliceKey, type Key } from '../core/keys/key.ts';
import { codecOf } from '../layout/layout.ts';
import { NO_KEYS, type KeysInput } from '../tables/keys/model.ts';
import { partsOf, writeKey, type Part } from './parts/parts.ts';
import { isNumberCodec, Misfit, writeValue, type PartValue } from './parts/values.ts';
import { randomNumbers } from './random.ts';
import { withSources } from './sources.ts';
import type { DesignRequest, PartSource } from './state.ts';

/* Keys made from a layout, in the order written. A part's values go by the seed and its name, wherever it stands. */

const CLOCK_START = BigInt(Date.UTC(2026, 0, 1)) * 1000n;
const DAY = 86_400_000_000n;

export function generateKeys({ generator, layout }: Pick<DesignRequest, 'generator' | 'layout'>): KeysInput {
  const diagnostics: Diagnostic[] = [];
  const keys = attempt(diagnostics, () => {
    const { count, seed } = generator!;
    checkCount(count, 'keys');
    if (layout.length === 0) throw syntaxError('There is no part to generate keys from', undefined, 'Add a part.');
    const parts = partsOf(withSources(layout));
    const writers = parts.map((part) => writerOf(part, randomNumbers(seed, part.name)));
    let bytes = 0;
    return Array.from({ length: count }, (_, row) => {
      const key = writeKey(
        parts,
        writers.map((write) => write(row)),
      );
      checkKeySize(key.length);
      bytes += key.length;
      if (bytes > 2 * LIMITS.textBytes) throw tooLarge('The keys are over the limit of 128 MiB', 'Generate fewer.');
      return key;
    });
  });
  return { ...NO_KEYS, keys: keys ?? [], label: 'generated', diagnostics };
}

function writerOf(part: Part, random: () => number): (row: number) => Key {
  if (part.hashOf !== undefined) return () => EMPTY_KEY;
  const source = part.stored.source!;
  const write = (value: PartValue): Key => {
    const bytes = writeValue(part.codec, value);
    if (bytes instanceof Misfit)
      throw syntaxError(`The part ${quote(part.name)} ${bytes.why}`, undefined, 'Change it, or its values.');
    return bytes;
  };
  switch (source.kind) {
    case 'counter':
      return (row) => write(numbered(part, parseEscaped(source.names), BigInt(source.amount + row), 0));
    case 'clock':
      return (row) => {
        const micros = CLOCK_START + BigInt(row) * BigInt(source.amount) * 1000n;
        return write(part.codec.holds === 'time' ? micros : numbered(part, EMPTY_KEY, micros / 1000n, 0));
      };
    case 'uuid':
      return () => write(uuidFor(part, random));
    case 'even':
    case 'skewed': {
      const values = valuesOf(part, source).map(write);
      const pick = source.kind === 'even' ? () => Math.floor(random() * values.length) : zipf(values.length, random);
      return () => values[pick()]!;
    }
  }
}

/** A number, as the part would hold it. A time counts in days. */
function numbered({ codec, stored }: Part, prefix: Key, number: bigint, digits: number): PartValue {
  if (isNumberCodec(codec)) return codec.holds === 'time' ? CLOCK_START + number * DAY : number;
  if (codec.holds === 'other') return typedBytes(stored, String(number));
  if (stored.kind === 'hash') return typedBytes(stored, number.toString(16).padStart(2 * stored.width, '0'));
  const width = codec.width === undefined ? digits : codec.width - prefix.length;
  return (prefix + String(number).padStart(width, '0')) as Key;
}

function typedBytes(stored: Part['stored'], text: string): Key {
  const bytes = caught(() => codecOf(stored).write(text));
  if (!(bytes instanceof Error)) return bytes;
  throw syntaxError(`The part ${quote(stored.name)} cannot hold ${quote(text)}`, undefined, 'List its values.');
}

function valuesOf(part: Part, { amount, names }: PartSource): PartValue[] {
  if (names.includes(',') || (amount === 1 && names !== '')) {
    const listed = names
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean);
    if (listed.length === 0) throw syntaxError(`The part ${quote(part.name)} has an empty list of values`);
    const isText = part.codec.holds === 'text' && part.stored.kind !== 'hash';
    const ofText = (bytes: Key): PartValue => (isNumberCodec(part.codec) ? (part.codec.read(bytes) ?? bytes) : bytes);
    return listed.map((name) => (isText ? parseEscaped(name) : ofText(typedBytes(part.stored, name))));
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
function uuidFor({ codec, stored }: Part, random: () => number): PartValue {
  const digits = (count: number): string =>
    Math.floor(random() * 16 ** count)
      .toString(16)
      .padStart(count, '0');
  const variant = '89ab'[Math.floor(random() * 4)];
  const text = `${digits(8)}-${digits(4)}-4${digits(3)}-${variant}${digits(3)}-${digits(4)}${digits(8)}` as Key;
  const hex = text.replaceAll('-', '') as Key;
  if (isNumberCodec(codec)) return BigInt(`0x${hex}`) % (codec.limits[1] + 1n);
  if (codec.width === undefined || codec.width === text.length) return text;
  const isBinary = stored.kind === 'hash' || /BYTES|BINARY/i.test(stored.type);
  const bytes = isBinary ? fromHex(hex)! : hex;
  return sliceKey(bytes, 0, codec.width);
}
