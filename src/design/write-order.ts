import type { Key } from '../core/keys/key.ts';
import type { Clock } from '../layout/encodings/encoding.ts';
import { evenSample } from '../layout/fit.ts';
import type { Part } from '../layout/layout.ts';
import type { KeysInput } from '../tables/keys/model.ts';
import { CutKeys } from './cut-keys.ts';
import { randomNumbers } from './random.ts';
import type { RankedKeys } from './ranked.ts';
import type { DesignState } from './state.ts';

/* In which order the keys were written. A sorted list says nothing of that: any table's rows are sorted. */

export interface WriteOrder {
  /** Indexes of keys, the first write first. Null when it is not known. */
  readonly sequence: Uint32Array | null;
  readonly by: 'listed' | 'timestamps' | 'part' | 'unknown';
  /** The name of the time part that gave it. */
  readonly part?: string;
  readonly isSorted: boolean;
  /** Whether timestamps or a time part could give it. */
  readonly hasTimes: boolean;
}

/** An export in several files is sorted but for a step back at each. */
const KEYS_PER_STEP_BACK = 500;

export function writeOrderOf(
  input: KeysInput,
  cut: CutKeys,
  { ranks }: RankedKeys,
  chosen: DesignState['order'],
): WriteOrder {
  const isGenerated = input.spans === null;
  const isSorted = !isGenerated && (input.isOutput || isSortedList(input.keys, ranks));
  const timePart = cut.parts.findIndex((part) => clockOf(part) && clockOf(part)!.shows !== 'time of day');
  const hasPart = timePart >= 0 && 2 * cut.misfits.length < ranks.length;
  const hasStamps = input.times?.some((time, _, all) => time !== all[0]) ?? false;
  const base = { isSorted, hasTimes: !isGenerated && (hasStamps || hasPart) };
  const usual = isSorted || hasStamps ? 'time' : 'listed';
  const wanted = isGenerated ? 'listed' : (chosen ?? usual);
  if (wanted === 'listed') return { ...base, by: 'listed', sequence: Uint32Array.from(ranks.keys()) };
  if (wanted === 'time' && hasStamps) return { ...base, by: 'timestamps', sequence: inTimeOrder(input.times!) };
  if (wanted === 'time' && hasPart) {
    const times = timesIn(cut, timePart);
    const sequence = inTimeOrder(times, counterWithin(cut, times));
    if (times[sequence[0]!] !== times[sequence.at(-1)!])
      return { ...base, by: 'part', part: cut.parts[timePart]!.name, sequence };
  }
  return { ...base, by: 'unknown', sequence: null };
}

/** A spreadsheet and `sort` ignore case. */
function isSortedList(keys: readonly Key[], ranks: Uint32Array): boolean {
  if (gainsDigits(keys, ranks)) return false;
  return runsOneWay(keys.length, (at) => ranks[at]!) || runsOneWay(keys.length, (at) => keys[at]!.toLowerCase());
}

/** A counter without padding steps back only where it gets longer, as from `99` to `100`. No table is sorted so. */
function gainsDigits(keys: readonly Key[], ranks: Uint32Array): boolean {
  const stepsBack = (at: number): boolean => at > 0 && ranks[at]! < ranks[at - 1]!;
  return (
    keys.some((_, at) => stepsBack(at)) && keys.every((key, at) => !stepsBack(at) || key.length > keys[at - 1]!.length)
  );
}

function runsOneWay(length: number, valueAt: (at: number) => number | string): boolean {
  let rises = 0;
  let falls = 0;
  for (let at = 1; at < length; at++) {
    const before = valueAt(at - 1);
    const value = valueAt(at);
    if (value > before) rises++;
    else if (value < before) falls++;
    if (Math.min(rises, falls) * KEYS_PER_STEP_BACK >= length) return false;
  }
  return rises + falls > 0;
}

function clockOf({ encoding }: Part): Clock | undefined {
  return encoding.kind === 'text' ? undefined : encoding.clock;
}

/** In nanoseconds, with the time of day that follows a date. NaN for a key that does not fit. */
function timesIn(cut: CutKeys, timePart: number): Float64Array {
  const clocks = cut.parts.map(clockOf);
  const ofDay = clocks[timePart]!.shows === 'date' ? clocks.findIndex((clock) => clock?.shows === 'time of day') : -1;
  const nanosAt = (index: number, part: number): number =>
    part < 0 ? 0 : Number(clocks[part]!.nanosOf(cut.valueAt(index, part) as bigint));
  return Float64Array.from(cut.keys, (_, index) =>
    cut.fits(index) ? nanosAt(index, timePart) + nanosAt(index, ofDay) : NaN,
  );
}

const KEYS_TO_FIND_A_COUNTER = 2000;

/** The values of a number that goes on rising from each time to the next, and so orders the keys of one time. */
function counterWithin(cut: CutKeys, times: Float64Array): Float64Array | undefined {
  const sample = evenSample(Array.from(times.keys()), KEYS_TO_FIND_A_COUNTER).filter((index) => cut.fits(index));
  const counter = cut.parts.findIndex(({ encoding }, part) => {
    if (encoding.kind !== 'integer') return false;
    const pairs = sample
      .map((index) => [times[index]!, Number(cut.valueAt(index, part))] as const)
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    return pairs.every(([, value], at) => at === 0 || value > pairs[at - 1]![1]);
  });
  return counter < 0
    ? undefined
    : Float64Array.from(times, (_, index) => (cut.fits(index) ? Number(cut.valueAt(index, counter)) : 0));
}

/** Without `turns`, those of one time are shuffled, since their order in a sorted list would look like a hot split. */
function inTimeOrder(
  times: Float64Array,
  turns: Float64Array = Float64Array.from(times, randomNumbers(0, 'ties')),
): Uint32Array {
  const indexes = Uint32Array.from(times.keys()).filter((index) => !Number.isNaN(times[index]));
  return indexes.sort((a, b) => times[a]! - times[b]! || turns[a]! - turns[b]!);
}
