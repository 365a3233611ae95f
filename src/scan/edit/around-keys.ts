import { firstWhere, groupBy, sharedLength } from '../../core/base/search.ts';
import { joinKeys, type Key, prefixEnd, sharedBytes, sliceKey } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { intersectCoalesced, subtract } from '../../core/ranges/intersect.ts';
import {
  compareStarts,
  endPosition,
  halfOpen,
  prefixRange,
  type RowRange,
  singleKey,
  spanning,
  startPosition,
} from '../../core/ranges/range.ts';
import { cutKey, startsOf } from '../../layout/cut.ts';
import { unsignedOf } from '../../layout/encodings/integers.ts';
import type { Layout } from '../../layout/layout.ts';
import { inEveryBucket, saltIndex } from '../../layout/tell/buckets.ts';
import { type ScanAnalysis } from '../analysis/analyse.ts';
import { groupedKeys } from '../analysis/listed/groups.ts';
import { layoutOfListed } from '../explain/listed/summary.ts';

/* The ranges that would make a job read a group of listed keys, and not much else. */

/** The most ranges that one widening adds. */
export const MOST_ADDED = 64;
const FEW_KEYS = 8;
const FEW_VALUES = 16;

/** The keys from `first` to `last`, out to the whole values of the part in which those two differ. */
function roundRange(first: Key, last: Key, layout: Layout | undefined): RowRange {
  if (first === last) return singleKey(first);
  const [low = [], high = []] = layout ? [first, last].map((key) => cutKey(layout, key).pieces) : [];
  const depth = sharedLength(low, high) + 1;
  const startOf = (key: Key, pieces: readonly Key[]): Key =>
    sliceKey(
      key,
      0,
      Math.min(low.length, high.length) >= depth
        ? (startsOf(layout!, pieces)[depth] ?? key.length)
        : sharedBytes(first, last) + 1,
    );
  return halfOpen(startOf(first, low), prefixEnd(startOf(last, high)));
}

/** One range around ordered keys that start differently would be mostly other keys, so a few are taken one by one. */
function aroundKeys(keys: readonly Key[], layout: Layout | undefined): RowRange[] {
  const hasParts = layout !== undefined && layout.parts.length > 1;
  const leadOf = (key: Key): string => (hasParts && cutKey(layout, key).pieces[0]) || key[0]!;
  const around = (some: readonly Key[]): RowRange => roundRange(some[0]!, some.at(-1)!, layout);
  if (leadOf(keys[0]!) === leadOf(keys.at(-1)!)) return [around(keys)];
  if (keys.length <= FEW_KEYS) return keys.map(singleKey);
  const byLead = hasParts && layout.parts[0]!.encoding.kind === 'text' ? [...groupBy(keys, leadOf).values()] : [keys];
  return byLead.length <= FEW_VALUES ? byLead.map(around) : [around(keys)];
}

/** A salt's bucket that reads less than the others gets what they have. */
export function rangesAroundGroup(analysis: ScanAnalysis, group: number): RowRange[] {
  const { listed, read } = analysis;
  const layout = layoutOfListed(analysis);
  const { runs, isInSaltGap } = groupedKeys(analysis).groups[group]!;
  if (isInSaltGap) return runs.map(({ gap }) => gap!);
  const keysOf = ({ first, end }: (typeof runs)[number]): Key[] => listed.keys.slice(first, end);
  const ranges =
    (layout && aroundSaltedKeys(layout, runs.flatMap(keysOf), read)) ??
    runs.flatMap((run) => intersectCoalesced(coalesce(aroundKeys(keysOf(run), layout)), [run.gap!]));
  return ranges.length > MOST_ADDED ? ranges : ranges.map((range) => withoutHoles(range, read));
}

const BYTES_COMPARED = 16;
/** How many times as wide as a hole a range must be, to take it in. */
const NARROW_HOLE = 4n;

/** The first listed key seldom lies right at the job's end, and the few values between would be missed in the same way. */
function withoutHoles(range: RowRange, read: readonly RowRange[]): RowRange {
  const next = firstWhere(0, read.length, (at) => compareStarts(read[at]!, range) > 0);
  const [start, end] = [startPosition(range), endPosition(range)];
  const isNarrow = (from: Key, to: Key): boolean => {
    const shared = Math.min(sharedBytes(from, to), sharedBytes(start, end));
    const valueOf = (key: Key): bigint =>
      unsignedOf(key.slice(shared, shared + BYTES_COMPARED).padEnd(BYTES_COMPARED, '\0') as Key);
    return end !== '' && NARROW_HOLE * (valueOf(to) - valueOf(from)) <= valueOf(end) - valueOf(start);
  };
  const [before, after] = [read[next - 1], read[next]];
  const first = before && isNarrow(endPosition(before), start) ? before : range;
  const last = after && isNarrow(end, startPosition(after)) ? after : range;
  return subtract([spanning(first, last)], read)[0] ?? range;
}

/**
 * For each key, the fewest parts after its salt that no bucket reads anything of, in all the buckets. Of a text, such as a tenant, only
 * the stretch that the keys have is taken.
 */
function aroundSaltedKeys(layout: Layout, keys: readonly Key[], read: readonly RowRange[]): RowRange[] | undefined {
  const saltAt = saltIndex(layout);
  if (saltAt < 0) return undefined;
  const { salt, ending } = layout.parts[saltAt]!;
  const inAny = inEveryBucket(layout, read);
  // By what stands before the salt, and between it and the last part that is wanted.
  const wanted = new Map<string, { before: Key; isText: boolean; rests: Map<Key, Key[]> }>();
  for (const key of keys) {
    const { fit, pieces } = cutKey(layout, key);
    if (fit !== 'whole') return undefined;
    const [beforeSalt, ...starts] = startsOf(layout, pieces).slice(saltAt);
    const isUnread = (end: number): boolean =>
      intersectCoalesced([prefixRange(sliceKey(key, 0, end))], inAny).length === 0;
    const depth = starts.findIndex((end, at) => at > 0 && isUnread(end));
    if (depth < 0) return undefined;
    const before = sliceKey(key, 0, beforeSalt);
    const name = `${before}\u0100${key.slice(starts[0], starts[depth - 1])}`;
    const isText = layout.parts[saltAt + depth]!.encoding.kind === 'text';
    if (!wanted.has(name)) wanted.set(name, { before, isText, rests: new Map() });
    const [{ rests }, rest, tail] = [
      wanted.get(name)!,
      sliceKey(key, starts[0]!, starts[depth]),
      sliceKey(key, starts[0]!),
    ];
    const [least = tail, most = tail] = rests.get(rest) ?? [];
    rests.set(rest, [tail < least ? tail : least, tail > most ? tail : most]);
    if (wanted.size > MOST_ADDED) return undefined;
  }
  const rangesOf = (isSpanned: boolean): RowRange[] =>
    subtract(
      coalesce(
        [...wanted.values()].flatMap(({ before, isText, rests }) => {
          const sorted = [...rests.keys()].sort();
          return salt!.values!.flatMap((bucket) => {
            const salted = (rest: Key): Key => joinKeys(before, bucket, ending, rest);
            const around = (rest: Key): RowRange => {
              const [least, most] = rests.get(rest)!.map(salted) as [Key, Key];
              return isText ? roundRange(least, most, layout) : prefixRange(salted(rest));
            };
            return isSpanned ? spanning(around(sorted[0]!), around(sorted.at(-1)!)) : sorted.map(around);
          });
        }),
      ),
      read,
    );
  const values = [...wanted.values()].reduce((sum, { rests }) => sum + rests.size, 0);
  const exact = values <= MOST_ADDED ? rangesOf(false) : undefined;
  return exact && exact.length <= MOST_ADDED ? exact : rangesOf(true);
}
