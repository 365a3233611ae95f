import { NANOS_PER_DAY } from '../core/base/calendar.ts';
import { syntaxError } from '../core/base/finding.ts';
import { LIMITS } from '../core/base/limits.ts';
import { list, quote } from '../core/base/words.ts';
import { EMPTY_KEY, type Key, keyOfText } from '../core/keys/key.ts';
import type { Encoding, PartValue } from '../layout/encodings/encoding.ts';
import { UNITS } from '../layout/encodings/times.ts';
import type { Layout, Part } from '../layout/layout.ts';
import { notationOf } from '../layout/notation.ts';
import { checked, Misfit, writeKey, writeValue } from '../layout/write-key.ts';
import { CutKeys, isComputed } from './cut-keys.ts';

/** The same rows under another layout. */
export interface Rebuilt {
  readonly keys: readonly Key[];
  /** For each present key, its index among `keys`, or -1 where it has none. */
  readonly indexes: Int32Array;
  /** Present keys that fit their layout, and have a value that the other cannot hold. */
  readonly refused: readonly number[];
  readonly whyRefused: string;
}

export function rebuildKeys(present: CutKeys, layout: Layout): Rebuilt {
  const { parts } = layout;
  if (parts.every(isComputed))
    throw syntaxError('The other key has no part with values', undefined, 'Add one, or discard it.');
  const writers = parts.map((part) => writerOf(present, part, Boolean(present.layout.isSchema ?? layout.isSchema)));
  const keys: Key[] = [];
  const indexes = new Int32Array(present.keys.length).fill(-1);
  const refused: number[] = [];
  let whyRefused = '';
  for (let index = 0; index < indexes.length; index++) {
    if (!present.fits(index)) continue;
    const values = writers.map((write) => write(index));
    const at = values.findIndex((value) => value instanceof Misfit);
    const key = at < 0 ? writeKey(layout, values as Key[]) : EMPTY_KEY;
    if (key !== '' && key.length <= LIMITS.keyBytes) {
      indexes[index] = keys.length;
      keys.push(key);
      continue;
    }
    if (refused.length === 0)
      whyRefused =
        at < 0 ? 'it would be empty, or over 32 KiB' : `${quote(parts[at]!.name)} ${(values[at] as Misfit).why}`;
    refused.push(index);
  }
  return { keys, indexes, refused, whyRefused };
}

function writerOf(present: CutKeys, part: Part, isOfSchema: boolean): (index: number) => Key | Misfit {
  const { name } = part;
  if (isComputed(part)) return () => EMPTY_KEY;
  const from = present.parts.findIndex((each) => each.name === name);
  const old = present.parts[from];
  if (!old)
    throw syntaxError(
      `The other key has a part ${quote(name)}, which the present one lacks`,
      undefined,
      `Its parts take the values of ${list(
        present.parts.map((each) => quote(each.name)),
        8,
      )}, or are computed, as in “= crc32(…) % 8”.`,
    );
  const isAlike = notationOf(part.spec) === notationOf(old.spec) && !isOfSchema;
  // Bytes that stay as they are must still not hold a new delimiter.
  if (isAlike) return (index) => checked(part, present.bytesAt(index, from));
  return (index) => writeValue(part, converted(present.valueAt(index, from), old.encoding, part.encoding));
}

/** One part's value as another's. As a number, a time counts in milliseconds. */
function converted(value: PartValue, from: Encoding, to: Encoding): PartValue {
  if (from.kind === 'text') return to.kind === 'text' ? value : (to.parse(value as Key)?.[0] ?? value);
  const count = value as bigint;
  if (to.kind === 'text') return from.isReadable || !to.isReadable ? from.write(count) : keyOfText(from.format(count));
  if (from.clock && to.clock)
    return to.clock.countAt(
      to.clock.shows === 'time of day' ? from.clock.nanosOf(count) % NANOS_PER_DAY : from.clock.nanosOf(count),
    );
  if (from.clock) return from.clock.nanosOf(count) / UNITS.millis;
  const text = from.format(count);
  const [low, high] = to.parse(text) ?? [1n, 0n];
  return low <= high ? low : keyOfText(text);
}
