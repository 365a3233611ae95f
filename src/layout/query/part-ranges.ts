import { joinKeys, prefixEnd, sliceKey, type Key } from '../../core/keys/key.ts';
import { subtract } from '../../core/ranges/intersect.ts';
import { between, halfOpen, singleKey, type RowRange } from '../../core/ranges/range.ts';
import { clamp, type Interval, type NumberEncoding } from '../encodings/encoding.ts';
import { endsItself, type Layout, type Part } from '../layout.ts';
import { withoutEmptyTail } from '../write-key.ts';
import { boundsOfTexts, meets, type TextRange } from './conditions.ts';

/* The keys that start with `prefix` and whose next part is in a range of values. They may hold others too, but lack none. */

/** Where the keys stand: after so many parts, which make this prefix. */
export interface PartPosition {
  readonly layout: Layout;
  readonly part: Part;
  readonly prefix: Key;
}

/** All keys with these bytes in the part. */
function keysWith({ layout, part, prefix }: PartPosition, bytes: Key): RowRange {
  const start = joinKeys(prefix, bytes, part.ending);
  const shortest = layout.dropsEmptyTail ? withoutEmptyTail(layout, start) : start;
  if (!endsItself(part) && part.tail === undefined) return singleKey(shortest);
  return halfOpen(layout.dropsEmptyTail ? joinKeys(prefix, bytes) : start, prefixEnd(start));
}

/**
 * What follows a value decides where its key sorts: `ab~` is after `abc`. So each start of the upper bound that is itself
 * in the range gets a range of its own.
 */
export function textRanges(position: PartPosition, texts: RowRange): RowRange[] {
  const { prefix, part, layout } = position;
  const { start, startOpen, end, endClosed } = cutToWidth(boundsOfTexts(texts), part.encoding.width);
  const bytesOf = (text: Key): Key => (text === '' ? text : (part.encoding.write as (text: Key) => Key)(text));
  const from = joinKeys(prefix, bytesOf(start));
  const to = end === null ? prefixEnd(prefix) : joinKeys(prefix, bytesOf(end));
  // The empty key would leave the range without an end.
  const isBounded = end === null || to !== '';
  if (!endsItself(part) && part.tail === undefined && !layout.isSchema)
    return isBounded ? [between(from, startOpen, to, endClosed)] : [];
  const canBe = (value: Key): boolean => (part.encoding.width ?? value.length) === value.length;
  const keysOf = (value: Key): RowRange => keysWith(position, (part.encoding.write as (text: Key) => Key)(value));
  const ranges = isBounded ? [halfOpen(from, to)] : [];
  for (let length = 0; length <= (end?.length ?? 0); length++) {
    const value = sliceKey(end ?? start, 0, length);
    if (canBe(value) && meets({ texts: [texts] }, value)) ranges.push(keysOf(value));
  }
  const isWholeValue =
    canBe(start) &&
    part.tail === undefined &&
    (part.ending === '' || part.encoding.width !== undefined || !start.includes(part.ending[0]!));
  return startOpen && isWholeValue ? subtract(ranges, [keysOf(start)]) : ranges;
}

/** A bound that is longer than every value lies right after the value that it starts with. */
function cutToWidth(texts: TextRange, width = Infinity): TextRange {
  const { start, end } = texts;
  return {
    ...texts,
    ...(start.length > width && { start: sliceKey(start, 0, width), startOpen: true }),
    ...(end !== null && end.length > width && { end: sliceKey(end, 0, width), endClosed: true }),
  };
}

/** Whether the keys of a range of texts lie together, with no others between. A delimiter that sorts among them breaks that. */
export function lieTogether(
  { encoding, ending, tail }: Part,
  { start, startOpen, end, endClosed }: TextRange,
): boolean {
  if (tail !== undefined || !encoding.sorts) return false;
  if (ending === '' || encoding.width !== undefined) return true;
  const bytes = Array.from(start + (end ?? ''));
  const isPrefix = !startOpen && !endClosed && (end ?? '') === prefixEnd(start);
  return isPrefix ? !start.includes(ending[0]!) : bytes.every((byte) => byte > ending[0]!);
}

export function numberRanges(position: PartPosition, interval: Interval, encoding: NumberEncoding): RowRange[] {
  return encoding.runs
    .flatMap((run) => clamp(interval, run))
    .map(([low, high]) => {
      const [first, last] = [encoding.write(low), encoding.write(high)].sort() as [Key, Key];
      const { end, endClosed } = keysWith(position, last);
      return between(joinKeys(position.prefix, first), false, end, endClosed);
    });
}
