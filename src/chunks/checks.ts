import { collapse, type Diagnostic } from '../core/base/finding.ts';
import { findSkew } from '../core/base/skew.ts';
import { count, list, number, quote } from '../core/base/words.ts';
import { hasLostBytes } from '../core/keys/lost-bytes.ts';
import { formatChunk, type Lookup } from './key-lookup.ts';
import { compareSplitKeys, formatSplitKey, type SplitKey } from './keys/split-value.ts';
import { collation, eventsByText } from './order-checks.ts';
import { whyLost, type Chunk, type TableChunks } from './table-chunks.ts';

export interface ChunkFacts extends TableChunks {
  readonly lookups: readonly Lookup[];
  readonly keepsForeignKeys: boolean;
  /** Whether the chunks' estimates come from pasted keys. */
  readonly hasRealKeys: boolean;
}

type ChunkCheck = (facts: ChunkFacts) => Diagnostic[];

const quoteBound = (key: SplitKey | null): string => (key ? quote(formatSplitKey(key)) : 'no bound');

function inNumberOrder(chunks: readonly Chunk[]): Chunk[] {
  return chunks.filter((chunk) => chunk.number !== null).sort((a, b) => a.number! - b.number! || a.from - b.from);
}

/** Below zero for a gap between two chunks, above zero for an overlap. */
function compareSeam({ splitEnd }: Chunk, { splitStart }: Chunk): number {
  return splitEnd && splitStart ? compareSplitKeys(splitEnd, splitStart) : 1;
}

/** Whether the chunks leave no key out, in Java's order or in the order in which they were cut. */
export function coversEveryKey(chunks: readonly Chunk[]): boolean {
  return [chunks, inNumberOrder(chunks)].some((ordered) => {
    let furthest = ordered[0];
    if (!furthest || furthest.splitStart) return false;
    for (const chunk of ordered.slice(1)) {
      if (!furthest.splitEnd) break;
      const order = compareSeam(furthest, chunk);
      if (order < 0) return false;
      if (order === 0 || !chunk.splitEnd || compareSplitKeys(chunk.splitEnd, furthest.splitEnd) > 0) furthest = chunk;
    }
    return furthest.splitEnd === null;
  });
}

const seams: ChunkCheck = ({ chunks }) => {
  const byId = new Map<string, Chunk>();
  const rivals: [Chunk, Chunk][] = [];
  for (const chunk of chunks) {
    if (byId.has(chunk.splitId)) rivals.push([byId.get(chunk.splitId)!, chunk]);
    byId.set(chunk.splitId, chunk);
  }
  const contested = new Set(rivals.map(([{ splitId }]) => splitId));
  const ordered = inNumberOrder(chunks).filter(({ splitId }) => !contested.has(splitId));
  const gaps: [Chunk, Chunk][] = [];
  const overlaps: [Chunk, Chunk][] = [];
  for (let at = 1; at < ordered.length; at++) {
    const earlier = ordered[at - 1]!;
    const later = ordered[at]!;
    if (later.number !== earlier.number! + 1) continue;
    const order = compareSeam(earlier, later);
    if (order < 0) gaps.push([earlier, later]);
    if (order > 0) overlaps.push([earlier, later]);
  }
  const bounds = (earlier: Chunk, later: Chunk): string =>
    `The first ends at ${quoteBound(earlier.splitEnd)} and the second starts at ${quoteBound(later.splitStart)}`;
  return [
    ...collapse(rivals, ([one, other]) => ({
      code: 'chunk-overlap',
      title: `${quote(one.splitId)} has two different ranges`,
      detail: `It is logged as ${quote(formatChunk(one))} and as ${quote(formatChunk(other))}, as when a job restarts and cuts the table again. Both are shown; keep one run's lines for a sure answer.`,
      span: one.from > other.from ? one : other,
    })),
    ...collapse(gaps, ([earlier, later]) => ({
      code: 'chunk-gap',
      title: `No chunk reads the keys between ${quote(earlier.splitId)} and ${quote(later.splitId)}`,
      detail: `${bounds(earlier, later)}, so the snapshot misses any row between.`,
      span: later,
      proof: formatSplitKey(earlier.splitEnd!),
    })),
    ...collapse(overlaps, ([earlier, later]) => ({
      code: 'chunk-overlap',
      title: `${quote(earlier.splitId)} and ${quote(later.splitId)} overlap`,
      detail: `${bounds(earlier, later)}, so rows in both are read twice.`,
      span: later,
      proof: later.splitStart ? formatSplitKey(later.splitStart) : undefined,
    })),
  ];
};

const missing: ChunkCheck = ({ chunks, lost }) => {
  const ordered = inNumberOrder(chunks);
  const [first, last] = [ordered[0], ordered.at(-1)];
  if (!first || !last || lost.length > 0) return [];
  const holes: string[] = [];
  let next = first.splitStart ? 0 : first.number!;
  for (const { number: own } of ordered) {
    if (own! > next) holes.push(own! - next === 1 ? String(next) : `${next}–${own! - 1}`);
    next = own! + 1;
  }
  if (last.splitEnd) holes.push(`${next} onward`);
  if (holes.length === 0) return [];
  const detail = `The text has no line for ${list(holes, 6)}. A partial log is normal, and says nothing of the job.`;
  return [{ code: 'chunks-missing', title: 'Some chunks are not in the text', detail }];
};

const skew: ChunkCheck = ({ chunks, hasRealKeys }) => {
  const isEstimated = hasRealKeys && chunks.every(({ records }) => records === null);
  const skewed = findSkew(chunks, ({ records, estimate }) =>
    isEstimated && estimate !== undefined ? BigInt(estimate) : records,
  );
  if (!skewed) return [];
  const detail = `${isEstimated ? 'By the pasted keys it' : 'It'} has ${count(skewed.amount, 'row')}, against a mean of ${number(skewed.meanOfRest)}. One subtask reads all of it and holds it in memory.`;
  return [
    { code: 'skew', title: `${quote(skewed.item.splitId)} is far larger than the rest`, detail, span: skewed.item },
  ];
};

const lostBoundaries: ChunkCheck = ({ lost }) =>
  collapse(lost, (chunk) => ({
    code: 'lost-bytes',
    title: `The boundaries of ${quote(chunk.id)} are lost`,
    detail: `${whyLost(chunk)} The chunk is not drawn.`,
    span: chunk,
  }));

const garbledName: ChunkCheck = ({ table, keyType, chunks }) =>
  [table ?? '', keyType.column ?? ''].filter(hasLostBytes).map((name) => ({
    code: 'lost-bytes',
    title: `The name ${quote(name)} has lost a character`,
    detail: 'The file is not in UTF-8, so the name is garbled here and in the SQL. Save the file as UTF-8.',
    span: chunks[0],
  }));

const badKeys: ChunkCheck = ({ lookups, keepsForeignKeys }) =>
  lookups.flatMap(({ failure }) =>
    failure === null || keepsForeignKeys
      ? []
      : [{ code: 'syntax', title: failure, detail: '', input: 'keys' } as const],
  );

export const CHUNK_CHECKS: readonly ChunkCheck[] = [
  badKeys,
  lostBoundaries,
  garbledName,
  seams,
  collation,
  eventsByText,
  skew,
  missing,
];
