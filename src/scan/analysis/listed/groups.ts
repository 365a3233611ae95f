import type { Span } from '../../../core/base/finding.ts';
import { firstNear, firstWhere } from '../../../core/base/search.ts';
import type { Key } from '../../../core/keys/key.ts';
import { intersectCoalesced, subtract } from '../../../core/ranges/intersect.ts';
import { endsBefore, isEmpty, type RowRange, startPosition, WHOLE_TABLE } from '../../../core/ranges/range.ts';
import { cutKey } from '../../../layout/cut.ts';
import type { LayoutGuess } from '../../../layout/guess/guess.ts';
import type { Layout } from '../../../layout/layout.ts';
import { inEveryBucket, saltIndex } from '../../../layout/tell/buckets.ts';
import { joinPieces } from '../../../layout/write-key.ts';
import { CANNOT_TELL } from '../../model/key-conditions.ts';
import type { ScanFacts } from '../facts.ts';
import { judgeOf, type KeyOutcome } from '../outcomes.ts';
import type { Cover } from '../sets/cover.ts';

/* The listed keys, by what happens to them and why. */

export const FATES = ['not read', 'dropped', 'by bucket', 'unknown', 'returned'] as const;
export type Fate = (typeof FATES)[number];

/** Some keys in a row, as indexes of the sorted list. */
interface KeyRun {
  readonly first: number;
  readonly end: number;
  /** For keys that are not read, the gap that they lie in. */
  readonly gap?: RowRange;
}

export interface ListedGroup {
  readonly fate: Fate;
  readonly count: number;
  /** Which lane leaves its keys out. */
  readonly leftOutBy?: 'configured' | 'filter';
  /** The filter that leaves them out, drops them or cannot be evaluated. */
  readonly filter?: Span;
  /** Set when other buckets of a salt read such keys, and their own does not. */
  readonly isInSaltGap?: boolean;
  /** Set when no bucket of a salt reads such keys. */
  readonly isSalted?: boolean;
  /** For keys that are not read. */
  readonly runs: readonly KeyRun[];
}

export interface GroupedKeys {
  /** Those that are missed come first, and of those the largest. */
  readonly groups: readonly ListedGroup[];
  /** For each key, the index of its group. */
  readonly groupOf: Uint8Array;
}

/** A gap gets a group of its own while gaps are this few, or when it holds this share of its lane's keys. */
const FEW_GAPS = 4;
const LARGE_SHARE = 0.3;
const MOST_FILTERS = 12;

type ListedFacts = ScanFacts & {
  guess?(this: void): LayoutGuess | undefined;
  readonly set?: { readonly cover: Cover } | null;
};

const grouped = new WeakMap<ScanFacts, GroupedKeys>();

/** Call it inside `whenLoaded`. */
export function groupedKeys(facts: ListedFacts): GroupedKeys {
  if (!grouped.has(facts)) grouped.set(facts, newGroups(facts.set ? asOneJob(facts, facts.set.cover) : facts));
  return grouped.get(facts)!;
}

/** A key is read if any job of the set reads it. Their filters are not evaluated. */
function asOneJob(facts: ListedFacts, { jobs, read }: Cover): ListedFacts {
  const condition = jobs.some(({ isFiltered }) => isFiltered) ? CANNOT_TELL : undefined;
  return { ...facts, scan: { kind: 'ranges', configured: null, diagnostics: [] }, coalesced: read, read, condition };
}

/** The keys of each of some ordered ranges that holds any. */
function runsIn(keys: readonly Key[], ranges: readonly RowRange[]): KeyRun[] {
  let end = 0;
  return ranges.flatMap((gap) => {
    const start = startPosition(gap);
    const first = firstNear(end, keys.length, (at) => keys[at]! >= start);
    end = firstNear(first, keys.length, (at) => endsBefore(gap, keys[at]!));
    return end > first ? { first, end, gap } : [];
  });
}

const sizeOf = (runs: readonly KeyRun[]): number => runs.reduce((sum, { first, end }) => sum + end - first, 0);

/**
 * Under a salt: by what stands before it, by the gap that they lie in within their bucket, and by the text that comes next.
 * Where that gives more than a few groups, by less. `read` is the same in every bucket.
 */
function acrossBuckets(
  layout: Layout,
  keys: readonly Key[],
  runs: readonly KeyRun[],
  read: readonly RowRange[],
): (readonly KeyRun[])[] {
  const saltAt = saltIndex(layout);
  const rangesBefore = (key: Key): number => firstWhere(0, read.length, (at) => !endsBefore(read[at]!, key));
  const groupedBy = (depth: number): KeyRun[][] | undefined => {
    const groups = new Map<string, KeyRun[]>();
    for (const run of runs)
      for (let { first } = run; first < run.end;) {
        const { pieces } = cutKey(layout, keys[first]!);
        if (pieces.length < depth) return undefined;
        const [before, head, prefix] = [saltAt, saltAt + 1, depth].map((parts) =>
          joinPieces(layout, pieces.slice(0, parts)),
        ) as [Key, Key, Key];
        const end = firstNear(first + 1, run.end, (at) => !keys[at]!.startsWith(prefix));
        const name = `${rangesBefore(keys[first]!) - rangesBefore(head)} ${before}\u0100${prefix.slice(head.length)}`;
        if (!groups.has(name)) groups.set(name, []);
        groups.get(name)!.push({ first, end, gap: run.gap });
        if (groups.size > FEW_GAPS) return undefined;
        first = end;
      }
    return [...groups.values()];
  };
  const hasText = layout.parts.length > saltAt + 2 && layout.parts[saltAt + 1]!.encoding.kind === 'text';
  return (hasText ? groupedBy(saltAt + 2) : undefined) ?? groupedBy(saltAt + 1) ?? [runs];
}

function missedGroups({ listed: { keys }, scan, coalesced, read, layout, guess }: ListedFacts): ListedGroup[] {
  const group = (runs: readonly KeyRun[], cause: Omit<ListedGroup, 'fate' | 'count' | 'runs'>): ListedGroup[] =>
    runs.length > 0 ? [{ fate: 'not read', count: sizeOf(runs), runs, ...cause }] : [];
  const byGap = (gaps: readonly RowRange[], leftOutBy: ListedGroup['leftOutBy']): ListedGroup[] => {
    const runs = runsIn(keys, gaps);
    const known = runs.length > 0 ? (layout ?? guess?.())?.layout : undefined;
    // Under a salt, which gap a key lies in goes by its hash.
    if (known && (known.parts[0]!.salt || saltIndex(known) >= 0)) {
      const elsewhere = inEveryBucket(known, read);
      const inSaltGap = runsIn(keys, intersectCoalesced(gaps, elsewhere));
      const others = inSaltGap.length > 0 ? runsIn(keys, subtract(gaps, elsewhere)) : runs;
      const isSalted = saltIndex(known) >= 0 && read.length > 0 && elsewhere !== read;
      return [
        ...group(inSaltGap, { leftOutBy, isInSaltGap: true }),
        ...(isSalted ? acrossBuckets(known, keys, others, elsewhere) : [others]).flatMap((own) =>
          group(own, { leftOutBy, isSalted }),
        ),
      ];
    }
    const least = runs.length <= FEW_GAPS ? 0 : LARGE_SHARE * sizeOf(runs);
    const [large, small] = [true, false].map((isLarge) => runs.filter((run) => sizeOf([run]) >= least === isLarge));
    return [...large!.map((run) => [run]), small!].flatMap((own) => group(own, { leftOutBy }));
  };
  let gaps = subtract([WHOLE_TABLE], coalesced);
  const byFilter = (scan.kind === 'ranges' ? (scan.keyFilters ?? []) : []).slice(0, MOST_FILTERS).flatMap((filter) => {
    const own = intersectCoalesced(gaps, isEmpty(filter.rows) ? [] : [filter.rows]);
    gaps = subtract(gaps, own);
    return group(runsIn(keys, own), { filter });
  });
  return [...byGap(gaps, 'configured'), ...byFilter, ...byGap(subtract(coalesced, read), 'filter')];
}

function newGroups(facts: ListedFacts): GroupedKeys {
  const { keys } = facts.listed;
  const groups = missedGroups(facts);
  const groupOf = new Uint8Array(keys.length);
  groups.forEach(({ runs }, at) => runs.forEach(({ first, end }) => groupOf.fill(at, first, end)));
  const indexOf = new Map<KeyOutcome, number>();
  const counts = groups.map(({ count }) => count);
  const indexFor = ({ isReturned, filter: written }: KeyOutcome): number => {
    const fate = isReturned ? 'returned' : isReturned === null ? 'unknown' : 'dropped';
    const filter = indexOf.size < MOST_FILTERS ? written : undefined;
    const known = groups.findIndex((each) => each.fate === fate && each.filter?.from === filter?.from);
    return known >= 0 ? known : groups.push({ fate, filter, count: 0, runs: [] }) - 1;
  };
  const judge = judgeOf(facts.condition);
  for (const { first, end } of runsIn(keys, facts.read))
    for (let at = first; at < end; at++) {
      const outcome = judge(keys[at]!);
      if (!indexOf.has(outcome)) indexOf.set(outcome, indexFor(outcome));
      const index = indexOf.get(outcome)!;
      groupOf[at] = index;
      counts[index] = (counts[index] ?? 0) + 1;
    }
  if (facts.listed.input.keysPerEntry > 1) keepEntriesTogether(facts, groups, groupOf, counts);
  const order = [...groups.keys()]
    .filter((at) => counts[at]! > 0)
    .sort((a, b) => FATES.indexOf(groups[a]!.fate) - FATES.indexOf(groups[b]!.fate) || counts[b]! - counts[a]!);
  const places = groups.map((_, at) => order.indexOf(at));
  return {
    groups: order.map((at) => ({ ...groups[at]!, count: counts[at]! })),
    groupOf: groupOf.map((at) => places[at]!),
  };
}

/** An entry whose bucket is not known has a fate only if it has the same in every bucket. The others get a group of their own. */
function keepEntriesTogether(
  { listed: { keys, input } }: ScanFacts,
  groups: ListedGroup[],
  groupOf: Uint8Array,
  counts: number[],
): void {
  const { runs = [], leftOutBy, isInSaltGap } = groups.find((group) => group.isInSaltGap) ?? {};
  const byBucket = groups.push({ fate: 'by bucket', count: 0, runs, leftOutBy, isInSaltGap }) - 1;
  counts[byBucket] = 0;
  for (let first = 0; first < input.keys.length; first += input.keysPerEntry) {
    const places = input.keys
      .slice(first, first + input.keysPerEntry)
      .map((key) => firstWhere(0, keys.length, (at) => keys[at]! >= key));
    const own = groupOf[places[0]!]!;
    const group = places.every((at) => groups[groupOf[at]!]!.fate === groups[own]!.fate) ? own : byBucket;
    for (const at of places) {
      counts[groupOf[at]!]!--;
      counts[group]!++;
      groupOf[at] = group;
    }
  }
}

/** At most `most` of a group's keys, at even steps, with its first and its last. */
export function keysOfGroup(
  { listed }: ScanFacts,
  { groups, groupOf }: GroupedKeys,
  group: number,
  most = Infinity,
): Key[] {
  const step = Math.max(1, (groups[group]!.count - 1) / (most - 1));
  const own: Key[] = [];
  for (let [at, turn] = [0, 0]; at < groupOf.length; at++)
    if (groupOf[at] === group && turn++ >= Math.floor(own.length * step)) own.push(listed.keys[at]!);
  return own;
}
