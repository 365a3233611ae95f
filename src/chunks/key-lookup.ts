import { caught } from '../core/base/finding.ts';
import { firstWhere } from '../core/base/search.ts';
import { list, number, quote } from '../core/base/words.ts';
import { collationNamed, COLLATIONS } from './keys/collations.ts';
import { searchPath, type ChunkBounds, type Probe } from './keys/lookup.ts';
import { collationQueries, selectOfChunk } from './keys/queries.ts';
import {
  compareSplitKeys,
  formatSplitKey,
  parseSplitKey,
  type SplitKey,
  type StringOrder,
} from './keys/split-value.ts';
import { plainNumber } from './predict/column-type.ts';
import type { Chunk, TableChunks } from './table-chunks.ts';

export interface CollationAnswer {
  readonly name: string;
  readonly ignoresCase: boolean;
  /** The first few that would read the row, and how many do. */
  readonly chunks: readonly string[];
  readonly total: number;
  /** Whether it is another answer than Java's. */
  readonly differs: boolean;
  readonly isApproximate: boolean;
}

export interface Lookup {
  readonly text: string;
  readonly key: SplitKey | null;
  /** Why the text is no key of this table. */
  readonly failure: string | null;
  /** By Java's order. */
  readonly chunk: string | null;
  readonly reason: string;
  readonly path: readonly { readonly step: Probe['step']; readonly chunk: string; readonly reason: string }[];
  readonly select: string | null;
  /** For string keys. */
  readonly collations: readonly CollationAnswer[];
  readonly collationSql: string | null;
}

const MOST_READERS = 4;

export function formatChunk({ splitStart, splitEnd }: ChunkBounds): string {
  return `${splitStart ? `[${formatSplitKey(splitStart)}` : '(*'}, ${splitEnd ? formatSplitKey(splitEnd) : '*'})`;
}

export function describeReaders({ chunks, total }: CollationAnswer): string {
  if (total > chunks.length) return `${chunks.join(', ')} and ${number(total - chunks.length)} more`;
  return list(chunks, MOST_READERS) || 'no chunk';
}

/** The first few chunks that hold a key in some order, and how many do. */
interface Readers {
  readonly chunks: Chunk[];
  total: number;
}

export function lookUpAll(table: TableChunks, texts: readonly string[]): Lookup[] {
  const { chunks, keyType } = table;
  const isOneNumber = keyType.types.length === 1 && (keyType.types[0] === 'integer' || keyType.types[0] === 'decimal');
  const keys = texts.map((text) => caught(() => parseSplitKey(keyType.types, isOneNumber ? plainNumber(text) : text)));
  const valid = keys.filter((key): key is SplitKey => !(key instanceof Error));
  const byOrder = new Map<StringOrder | undefined, Map<SplitKey, Readers>>();
  const readersOf = (key: SplitKey, order?: StringOrder): Readers => {
    if (!byOrder.has(order)) byOrder.set(order, readersOfAll(chunks, valid, order));
    return byOrder.get(order)!.get(key)!;
  };
  return texts.map((text, at) => lookUp(table, text, keys[at]!, readersOf));
}

/** `key` is why the text is no key, if it is none. */
function lookUp(
  { chunks, lost, table, keyType }: TableChunks,
  text: string,
  key: SplitKey | Error,
  readersOf: (key: SplitKey, order?: StringOrder) => Readers,
): Lookup {
  const nothing: Lookup = {
    text,
    key: null,
    failure: null,
    chunk: null,
    reason: '',
    path: [],
    select: null,
    collations: [],
    collationSql: null,
  };
  if (chunks.length === 0)
    return {
      ...nothing,
      reason:
        lost.length > 0
          ? 'The text does not have the boundaries, so the chunk is unknown.'
          : 'No boundary of a chunk is known.',
    };
  if (key instanceof Error) return { ...nothing, failure: key.message };
  const probes = searchPath(chunks, key);
  const path = probes.map(({ index, step, side }) => ({
    step,
    chunk: chunks[index]!.splitId,
    reason: comparisons(key, chunks[index]!, side),
  }));
  const found = probes.at(-1)!.side === 'inside' ? chunks[probes.at(-1)!.index] : undefined;
  const place = { table: table ?? '', column: keyType.column, database: keyType.database };
  const readers =
    keyType.database === 'mysql' && keyType.types.includes('string')
      ? (keyType.collation ? [collationNamed(keyType.collation)!] : COLLATIONS).map((collation) => ({
          collation,
          own: readersOf(key, collation.order),
        }))
      : [];
  const contenders = [...new Set([...(found ? [found] : []), ...readers.flatMap(({ own }) => own.chunks)])];
  const texts = [key, ...contenders.flatMap(({ splitStart, splitEnd }) => [splitStart ?? [], splitEnd ?? []])]
    .flat()
    .map((field) => field.text);
  const whyNotFound = (): string => {
    const [missed] = readersOf(key).chunks;
    return missed
      ? `${quote(missed.splitId)} holds it, but the chunks overlap or are out of order, so Flink’s search misses it.`
      : 'No chunk in the text holds it.';
  };
  return {
    ...nothing,
    key,
    chunk: found?.splitId ?? null,
    reason: found ? path.at(-1)!.reason : whyNotFound(),
    path,
    select: found ? selectOfChunk(place, found) : null,
    collations: readers.map(({ collation, own }) => ({
      name: collation.name,
      ignoresCase: collation.ignoresCase,
      chunks: own.chunks.map(({ splitId }) => splitId),
      total: own.total,
      differs: own.total > 1 || own.chunks[0] !== found,
      isApproximate: collation.isApproximate(texts),
    })),
    collationSql: readers.length > 0 ? collationQueries(place, key, contenders) : null,
  };
}

/**
 * Every chunk is tried, because in another order they need not be sorted, or even apart. One pass serves all the keys: a
 * boundary mostly falls between the same two of them as the one before.
 */
function readersOfAll(
  chunks: readonly Chunk[],
  keys: readonly SplitKey[],
  order?: StringOrder,
): Map<SplitKey, Readers> {
  const sorted = keys.toSorted((a, b) => compareSplitKeys(a, b, order));
  const readers = sorted.map((): Readers => ({ chunks: [], total: 0 }));
  let last = '';
  let rank = -1;
  const keysBelow = (boundary: SplitKey): number => {
    const text = formatSplitKey(boundary);
    if (rank >= 0 && text === last) return rank;
    const isAbove = (at: number): boolean => compareSplitKeys(sorted[at]!, boundary, order) >= 0;
    const isSame = rank >= 0 && (rank === sorted.length || isAbove(rank)) && (rank === 0 || !isAbove(rank - 1));
    if (!isSame) rank = firstWhere(0, sorted.length, isAbove);
    last = text;
    return rank;
  };
  for (const chunk of chunks) {
    const from = chunk.splitStart ? keysBelow(chunk.splitStart) : 0;
    const to = chunk.splitEnd ? keysBelow(chunk.splitEnd) : sorted.length;
    for (let at = from; at < to; at++) {
      const own = readers[at]!;
      if (own.total < MOST_READERS) own.chunks.push(chunk);
      own.total++;
    }
  }
  return new Map(sorted.map((key, at) => [key, readers[at]!]));
}

function comparisons(key: SplitKey, { splitStart, splitEnd }: Chunk, side: Probe['side']): string {
  const [own, start, end] = [key, splitStart, splitEnd].map((each) => each && quote(formatSplitKey(each)));
  if (side === 'before') return `${own} < start ${start}`;
  if (side === 'after') return `${own} ≥ end ${end}`;
  return `${start ? `start ${start} ≤ ` : 'no start, and '}${own}${end ? ` < end ${end}` : ', and no end'}`;
}
