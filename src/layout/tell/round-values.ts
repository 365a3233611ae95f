import { floorDivide } from '../../core/base/calendar.ts';
import { sharedLength } from '../../core/base/search.ts';
import { joinKeys, type Key } from '../../core/keys/key.ts';
import { cutKey } from '../cut.ts';
import { isWithinLimits, type NumberEncoding } from '../encodings/encoding.ts';
import type { Layout } from '../layout.ts';
import { joinPieces } from '../write-key.ts';

/* The keys that a drag can rest on between two others: those at round values of a part. */

const SECOND = 1_000_000_000n;
const TIME_STEPS = [1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600, 86_400].map(
  (seconds) => BigInt(seconds) * SECOND,
);

/** From the finest on, without end. */
function* stepsOf({ clock }: NumberEncoding, near: bigint): Generator<bigint, never> {
  const unit = clock && clock.nanosOf(near + 1n) - clock.nanosOf(near);
  const ofTime = unit ? TIME_STEPS.filter((nanos) => nanos >= unit).map((nanos) => nanos / unit) : [];
  for (let power = 1n; power < (ofTime[0] ?? 0n); power *= 10n) yield power;
  yield* ofTime;
  for (let power = ofTime.at(-1) ?? 1n; ; power *= 10n) yield* [power, 2n * power, 5n * power];
}

function firstStep(encoding: NumberEncoding, near: bigint, isWideEnough: (step: bigint) => boolean): bigint {
  const steps = stepsOf(encoding, near);
  for (;;) {
    const step = steps.next().value;
    if (isWideEnough(step)) return step;
  }
}

function multiplesOf(step: bigint, low: bigint, high: bigint): bigint[] {
  const first = (floorDivide(low, step) + 1n) * step;
  return Array.from(
    { length: Math.max(0, Number(floorDivide(high - 1n - first, step)) + 1) },
    (_, at) => first + BigInt(at) * step,
  );
}

/** Values on both sides of one, in steps that are a little finer than it is round. */
function valuesAround(encoding: NumberEncoding, value: bigint, most: number): bigint[] {
  const isTooCoarse = (step: bigint): boolean => value === 0n || value % (10n * step) !== 0n;
  const day = encoding.clock && encoding.clock.countAt(encoding.clock.nanosOf(value) + TIME_STEPS.at(-1)!) - value;
  const step = day
    ? value % day === 0n
      ? day
      : day / 24n || 1n
    : firstStep(encoding, value, (each) => String(each).startsWith('1') && isTooCoarse(each * 10n));
  return multiplesOf(step, value - step * BigInt(most + 1), value + step * BigInt(most + 1));
}

/** In order, at most `most` of them. None where the parts that the two keys end in are no numbers or times. */
export function roundKeysBetween(layout: Layout, low: Key, high: Key | null, most: number): Key[] {
  const [below, above] = [low, high ?? ('' as Key)].map((key) => cutKey(layout, key).pieces) as [Key[], Key[]];
  const encodingAt = (at: number): NumberEncoding | undefined => {
    const encoding = layout.parts[at]?.encoding;
    return encoding?.sorts && (encoding.kind === 'integer' || encoding.kind === 'time') ? encoding : undefined;
  };
  const keysAt = (pieces: readonly Key[], at: number, values: readonly bigint[]): Key[] => {
    const encoding = encodingAt(at)!;
    return values
      .filter((value) => isWithinLimits(encoding, value) && value < 0n === encoding.read(pieces[at]!)! < 0n)
      .map((value) => joinKeys(joinPieces(layout, pieces.slice(0, at)), encoding.write(value)))
      .filter((key) => key > low && (high === null || key < high))
      .sort();
  };
  const at = sharedLength(below, above);
  const encoding = encodingAt(at);
  if (encoding && at < Math.min(below.length, above.length)) {
    const [least, greatest] = [below, above]
      .map((pieces) => encoding.read(pieces[at]!)!)
      .sort((a, b) => (a < b ? -1 : 1)) as [bigint, bigint];
    const between = multiplesOf(
      firstStep(encoding, least, (step) => step * BigInt(most) >= greatest - least),
      least,
      greatest,
    );
    const keys = keysAt(below, at, between);
    if (keys.length > 0 && Math.max(below.length, above.length) === at + 1) return keys;
  }
  const [after, before] = [below, above].map((pieces) => {
    const last = encodingAt(pieces.length - 1);
    return last ? keysAt(pieces, pieces.length - 1, valuesAround(last, last.read(pieces.at(-1)!)!, most)) : [];
  }) as [Key[], Key[]];
  const share = after.length > 0 && before.length > 0 ? Math.ceil(most / 2) : most;
  return [...new Set([...after.slice(0, share), ...before.slice(-share)])].sort();
}
