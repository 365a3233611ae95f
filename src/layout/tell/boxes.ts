import { EMPTY_KEY, isSuccessor, joinKeys, prefixEnd, sliceKey, type Key } from '../../core/keys/key.ts';
import { endPosition, isEmpty, isSingleKey, startPosition, type RowRange } from '../../core/ranges/range.ts';
import { cutKey, endOfPart } from '../cut.ts';
import type { Interval, NumberEncoding, PartValue, TextEncoding } from '../encodings/encoding.ts';
import { endsItself, type Layout } from '../layout.ts';
import { oneValue, textRange, type Condition, type TextRange } from '../query/conditions.ts';
import { lieTogether } from '../query/part-ranges.ts';

/*
 * The keys of a range that fit a layout, as *boxes*. A box gives one value to each of some leading parts, a stretch of
 * values to the next, and leaves the rest open. A range has at most a few for each part: those that its two ends cut
 * into, and the one between.
 */

export type Box = readonly Condition[];

/** A range within the keys that share a prefix, without that prefix. It includes `low`, and a null `high` is no end. */
interface Stretch {
  readonly low: Key;
  readonly high: Key | null;
}

const EVERY_KEY: readonly Box[] = [[]];

/** Undefined when parts cannot say exactly which keys it holds. */
export function boxesOf(layout: Layout, range: RowRange): readonly Box[] | undefined {
  if (isEmpty(range)) return [];
  const stretch = { low: startPosition(range), high: endPosition(range) || null };
  if (!isSingleKey(range) && !isSuccessor(stretch.low, stretch.high ?? EMPTY_KEY))
    return boxesBehind(layout, 0, layout.lead, stretch);
  const { fit, pieces } = cutKey(layout, stretch.low);
  return fit === 'whole' ? [pieces.map((piece, at) => oneValue(layout.parts[at]!.encoding.read(piece)!))] : [];
}

/** Of the keys that go on with `bytes`, the boxes for the parts from `at` on. */
function boxesBehind(layout: Layout, at: number, bytes: Key, { low, high }: Stretch): readonly Box[] | undefined {
  if ((low > bytes && !low.startsWith(bytes)) || (high !== null && high <= bytes)) return [];
  return boxesFrom(layout, at, {
    low: low.startsWith(bytes) ? sliceKey(low, bytes.length) : EMPTY_KEY,
    high: high?.startsWith(bytes) ? sliceKey(high, bytes.length) : null,
  });
}

function boxesFrom(layout: Layout, at: number, stretch: Stretch): readonly Box[] | undefined {
  const part = layout.parts[at];
  if (!part) return stretch.low === '' ? EVERY_KEY : [];
  if (stretch.low === '' && stretch.high === null) return EVERY_KEY;
  if (part.tail !== undefined) return undefined;
  const only = onlyValueIn(layout, at, stretch);
  if (only !== undefined) {
    const value = part.encoding.read(only);
    return value === undefined ? [] : withValue(value, boxesWith(layout, at, only, stretch));
  }
  if (!part.encoding.sorts) return undefined;
  return part.encoding.kind === 'text' ? textBoxes(layout, at, stretch) : numberBoxes(layout, at, stretch);
}

/** The boxes for the later parts, among the keys with these bytes in the part at `at`. */
function boxesWith(layout: Layout, at: number, bytes: Key, stretch: Stretch): readonly Box[] | undefined {
  const lead = joinKeys(bytes, layout.parts[at]!.ending);
  if (!layout.dropsEmptyTail || lead === bytes) return boxesBehind(layout, at + 1, lead, stretch);
  // The key whose later parts are all empty has no delimiter. A bound between it and the others is not told.
  const isBetween = (bound: Key | null): boolean =>
    bound !== null && bound > bytes && bound <= joinKeys(lead, '\0\x01' as Key);
  const hasEmptyTail = layout.parts.slice(at + 1).every(({ encoding }) => encoding.kind === 'text');
  return hasEmptyTail && [stretch.low, stretch.high].some(isBetween)
    ? undefined
    : boxesBehind(layout, at + 1, lead, stretch);
}

function withValue(value: PartValue, later: readonly Box[] | undefined): Box[] | undefined {
  return later?.map((box) => [oneValue(value), ...box]);
}

/** The bytes of the value that a bound holds in full, with its ending. */
function valueIn({ parts, dropsEmptyTail }: Layout, at: number, bound: Key): Key | undefined {
  const part = parts[at]!;
  const end = endOfPart(part, dropsEmptyTail ? joinKeys(bound, part.ending) : bound, 0);
  return end <= bound.length && (end > 0 || !dropsEmptyTail) ? sliceKey(bound, 0, end) : undefined;
}

function onlyValueIn(layout: Layout, at: number, { low, high }: Stretch): Key | undefined {
  const part = layout.parts[at]!;
  if (!endsItself(part)) return high !== null && isSuccessor(low, high) && low !== '' ? low : undefined;
  const bytes = valueIn(layout, at, low);
  if (bytes === undefined) return undefined;
  const end = prefixEnd(
    part.encoding.width === undefined && !part.encoding.lengthAt ? joinKeys(bytes, part.ending) : bytes,
  );
  return end === '' || (high !== null && high <= end) ? bytes : undefined;
}

function numberBoxes(layout: Layout, at: number, stretch: Stretch): readonly Box[] | undefined {
  const encoding = layout.parts[at]!.encoding as NumberEncoding;
  const boxes: Box[] = [];
  let wholeRuns = 0;
  for (const run of encoding.runs) {
    const touched = touchedIn(
      run,
      (value) => joinKeys(encoding.write(value), layout.parts[at]!.ending),
      stretch,
      layout.dropsEmptyTail ? encoding.write : undefined,
    );
    if (!touched) continue;
    let [low, high] = touched;
    const partial: Box[][] = [];
    for (const edge of new Set(touched)) {
      const later = boxesWith(layout, at, encoding.write(edge), stretch);
      if (!later) return undefined;
      if (later[0]?.length === 0) continue;
      partial[edge === touched[0] ? 0 : 1] = withValue(edge, later)!;
      if (edge === touched[0]) low++;
      else high--;
    }
    boxes.push(
      ...(partial[0] ?? []),
      ...(low <= high ? [[{ intervals: [[low, high] as const] }]] : []),
      ...(partial[1] ?? []),
    );
    if (low === run[0] && high === run[1]) wholeRuns++;
  }
  return wholeRuns === encoding.runs.length ? EVERY_KEY : boxes;
}

/** The values of a run whose keys may lie in a stretch. `shortestOf` gives a value's first key, where that lacks its ending. */
function touchedIn(
  [least, most]: Interval,
  leadOf: (value: bigint) => Key,
  { low, high }: Stretch,
  shortestOf = leadOf,
): Interval | undefined {
  const isRising = leadOf(least) <= leadOf(most);
  const valueAt = (step: bigint): bigint => (isRising ? least + step : most - step);
  const firstStep = (holds: (value: bigint) => boolean): bigint => {
    let [from, to] = [0n, most - least + 1n];
    if (holds(valueAt(0n))) return 0n;
    if (!holds(valueAt(to - 1n))) return to;
    while (from < to) {
      const middle = (from + to) / 2n;
      if (holds(valueAt(middle))) to = middle;
      else from = middle + 1n;
    }
    return from;
  };
  const first = firstStep((value) => leadOf(value) >= low || low.startsWith(leadOf(value)));
  const last = firstStep((value) => high !== null && shortestOf(value) >= high) - 1n;
  if (first > last) return undefined;
  return isRising ? [valueAt(first), valueAt(last)] : [valueAt(last), valueAt(first)];
}

function textBoxes(layout: Layout, at: number, stretch: Stretch): readonly Box[] | undefined {
  const part = layout.parts[at]!;
  const encoding = part.encoding as TextEncoding;
  const [first, last] = [stretch.low, stretch.high].map((bound) =>
    bound !== null && endsItself(part) ? valueIn(layout, at, bound) : undefined,
  );
  const [ofFirst, ofLast] = [first, last].map((bytes) =>
    bytes === undefined || encoding.read(bytes) === undefined ? [] : boxesWith(layout, at, bytes, stretch),
  );
  if (!ofFirst || !ofLast) return undefined;
  const isWhole = (boxes: readonly Box[]): boolean => boxes[0]?.length === 0;
  const between = withoutZeroEnds(part.ending, {
    start: first ?? stretch.low,
    startOpen: first !== undefined && !isWhole(ofFirst),
    end: last ?? stretch.high,
    endClosed: isWhole(ofLast),
  });
  // After `acme#` come the keys of `acme$`, and those of `acme x` stand before it. Only a zero byte sorts before all else.
  const cutsAtDelimiter =
    encoding.width === undefined && (first ?? last) !== undefined && part.ending !== '\0' && !layout.dropsEmptyTail;
  const isEscaped =
    [between.start, between.end].some((text) => text && encoding.write(text) !== text) ||
    (encoding.write(EMPTY_KEY) !== '' && [stretch.low, stretch.high].some((bound) => bound?.startsWith('\0')));
  if (cutsAtDelimiter || isEscaped || !lieTogether(part, between)) return undefined;
  const edge = (bytes: Key | undefined, boxes: readonly Box[]): Box[] =>
    isWhole(boxes) || bytes === undefined ? [] : withValue(encoding.read(bytes)!, boxes)!;
  const texts = textRange(between);
  if (between.start === '' && !between.startOpen && between.end === null) return EVERY_KEY;
  return [...edge(first, ofFirst), ...(isEmpty(texts) ? [] : [[{ texts: [texts] }]]), ...edge(last, ofLast)];
}

/** A bound that ends in the least byte which a text can hold lies right after the text before that byte. */
function withoutZeroEnds(ending: Key, texts: TextRange): TextRange {
  const { start, startOpen, end, endClosed } = texts;
  const least = ending === '\0' ? '\x01' : '\0';
  if (ending !== '' && ending !== '\0') return texts;
  return {
    ...texts,
    ...(!startOpen && start.endsWith(least) && { start: sliceKey(start, 0, -1), startOpen: true }),
    ...(!endClosed && end?.endsWith(least) && { end: sliceKey(end, 0, -1), endClosed: true }),
  };
}
