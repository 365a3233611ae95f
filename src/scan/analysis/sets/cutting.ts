import { attempt } from '../../../core/base/finding.ts';
import { firstWhere } from '../../../core/base/search.ts';
import { count, number } from '../../../core/base/words.ts';
import { parseEscaped, quoteKey } from '../../../core/keys/escaped.ts';
import { EMPTY_KEY, type Key, successor } from '../../../core/keys/key.ts';
import { intersectCoalesced, isSameUnion } from '../../../core/ranges/intersect.ts';
import {
  between,
  endPosition,
  halfOpen,
  isEmpty,
  isSingleKey,
  prefixRange,
  type RowRange,
  singleKey,
  startPosition,
  WHOLE_TABLE,
} from '../../../core/ranges/range.ts';
import { cutAtSamples } from '../../../core/ranges/splits.ts';
import { isLeadingParts } from '../../../layout/query/typed-key.ts';
import type { ScanFacts } from '../facts.ts';
import { type ScanSizes, type SizeOfRanges, sizeOfRanges, sizesOf } from '../sizes.ts';
import { chooseBoundaries, type Portions } from './boundaries.ts';

/* A job, cut into pieces that are each to run as a job. */

export interface CutRequest {
  readonly into: number;
  /** In the escaped spelling. Set once the user has moved one, and from then on none is worked out. */
  readonly boundaries?: readonly string[] | null;
  /** What is left after a key, where only that is to be cut. */
  readonly rest?: RowRange;
}

export interface Piece extends SizeOfRanges {
  /** From the boundary before it to the one after it. */
  readonly slice: RowRange;
  /** Never empty. */
  readonly read: readonly RowRange[];
  /** How many of the listed keys it reads. One whose bucket is not known counts by the share of the buckets that it reads. */
  readonly keys: number;
}

export interface JobCut {
  readonly pieces: readonly Piece[];
  readonly boundaries: readonly Key[];
  /** What it goes by, or `hand` for boundaries that the user has set. */
  readonly basis: 'samples' | 'keys' | 'hand';
  /** Why there are fewer pieces than were asked for. */
  readonly shortfall: string | null;
}

export const MOST_JOBS = 1000;

export function cutJob(facts: ScanFacts, { into, boundaries: given, rest = WHOLE_TABLE }: CutRequest): JobCut {
  const read = intersectCoalesced(facts.read, [rest]).filter(holdsRows);
  const sizes = sizesOf(facts);
  const keys = keysIn(facts, read);
  const cutAt = (boundaries: readonly Key[]): Piece[] =>
    [EMPTY_KEY, ...boundaries].flatMap((start, at) => {
      const [slice] = intersectCoalesced([halfOpen(start, boundaries[at] ?? EMPTY_KEY)], [rest]);
      const own = slice ? intersectCoalesced(read, [slice]).filter(holdsRows) : [];
      if (!slice || own.length === 0) return [];
      const listed = keysBefore(keys, boundaries[at]) - keysBefore(keys, start);
      const entries = Math.ceil(listed / facts.listed.input.keysPerEntry);
      return { slice, read: own, keys: entries, ...sizeOfRanges(facts, sizes, own) };
    });
  if (given) {
    const boundaries = [...new Set(given.flatMap((each) => attempt([], () => parseEscaped(each)) || []))].sort();
    const pieces = cutAt(boundaries);
    const empty = boundaries.length + 1 - pieces.length;
    const shortfall = `${count(empty, 'job')} would read nothing with these boundaries, and ${empty === 1 ? 'is' : 'are'} left out.`;
    return { pieces, boundaries, basis: 'hand', shortfall: empty > 0 ? shortfall : null };
  }
  const wanted = Math.min(into, MOST_JOBS);
  const bySamples = portionsBySamples(facts, sizes, read);
  const basis = bySamples.starts.length >= Math.min(wanted, keys.length) ? 'samples' : 'keys';
  const boundaries = chooseBoundaries(
    basis === 'samples' ? bySamples : portionsByKeys(keys),
    wanted,
    facts.layout?.layout,
  );
  const pieces = cutAt(boundaries);
  return {
    pieces,
    boundaries,
    basis,
    shortfall: pieces.length < into ? whyFewer(facts, basis, pieces.length, into, rest) : null,
  };
}

/** The keys that a scan comes to after one, or after all that have some leading parts. Throws where its order is not known. */
export function restAfter({ scan, layout }: ScanFacts, key: Key): RowRange {
  const done = layout && isLeadingParts(layout.layout, key) ? prefixRange(key) : singleKey(key);
  const direction = scan.kind === 'ranges' ? scan.direction : undefined;
  if (direction === 'unknown')
    throw new Error('The text reverses a scan, and Keyspan cannot tell in which order this one reads its keys.');
  if (direction === 'down') return halfOpen(EMPTY_KEY, done.start);
  if (done.end === '') throw new Error(`No key comes after ${quoteKey(key)}.`);
  return between(done.end, done.endClosed, EMPTY_KEY, false);
}

function whyFewer(
  { samples, listed }: ScanFacts,
  basis: JobCut['basis'],
  made: number,
  asked: number,
  rest: RowRange,
): string {
  if (made === 0)
    return rest === WHOLE_TABLE
      ? 'The job reads nothing, so there is nothing to cut.'
      : 'The job reads nothing after that key, so no job is left.';
  if (made === MOST_JOBS) return `Keyspan makes at most ${count(MOST_JOBS, 'job')}.`;
  const only = `only ${count(made, 'job')}, and not ${number(asked)}`;
  if (basis === 'keys') return `The listed keys allow ${only}: each job needs one of them.`;
  if (samples.length + listed.keys.length === 0)
    return `Without samples or a list of keys, there is ${only}: Keyspan does not know where the data is.`;
  return `The samples allow ${only}: ${made === 1 ? 'none' : `just ${number(made - 1)}`} of them ${made > 2 ? 'lie' : 'lies'} inside what is read. A list of the table’s keys would allow more.`;
}

/** No row has the empty key. */
function holdsRows(range: RowRange): boolean {
  return !isEmpty(range) && endPosition(range) !== '\0';
}

/** The listed keys that are read. A job of single keys lists its own. */
function keysIn({ listed }: ScanFacts, read: readonly RowRange[]): readonly Key[] {
  if (listed.keys.length === 0) return read.every(isSingleKey) ? read.map(({ start }) => start) : [];
  return read.flatMap((range) =>
    listed.keys.slice(
      keysBefore(listed.keys, startPosition(range)),
      keysBefore(listed.keys, endPosition(range) || undefined),
    ),
  );
}

function keysBefore(keys: readonly Key[], position: Key | undefined): number {
  return position === undefined ? keys.length : firstWhere(0, keys.length, (at) => keys[at]! >= position);
}

function portionsByKeys(keys: readonly Key[]): Portions {
  return {
    starts: keys,
    endOf: (at) => successor(keys[at]!),
    before: Float64Array.from({ length: keys.length + 1 }, (_, at) => at),
  };
}

/** A portion is what is read between two samples. One of unknown size counts as an average one. */
function portionsBySamples(facts: ScanFacts, sizes: ScanSizes | null, read: readonly RowRange[]): Portions {
  const known = sizes?.stretches.filter(({ bytes }) => bytes !== null) ?? [];
  const mean = known.reduce((sum, { bytes }) => sum + Number(bytes), 0) / known.length;
  const weightOf = (section: number): number => {
    if (!(mean > 0)) return 1;
    const { bytes, firstSection, lastSection } = sizes!.stretchOf[section]!;
    return Math.ceil(Number(bytes ?? mean) / (lastSection - firstSection + 1));
  };
  const [starts, ends, before] = [[] as Key[], [] as Key[], [0]];
  let last = -1;
  for (const { range, section } of isSameUnion(read, facts.read) ? facts.splits : cutAtSamples(read, facts.samples)) {
    if (!holdsRows(range)) continue;
    if (section !== last) {
      starts.push(startPosition(range));
      before.push(before.at(-1)! + weightOf(section));
    }
    ends[starts.length - 1] = endPosition(range);
    last = section;
  }
  return { starts, endOf: (at) => ends[at]!, before: Float64Array.from(before) };
}
