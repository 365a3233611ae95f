import { attempt, syntaxError, type Diagnostic, type Span } from '../core/base/finding.ts';
import { checkCount } from '../core/base/limits.ts';
import { checkedText, LineIndex } from '../core/base/lines.ts';
import { groupBy } from '../core/base/search.ts';
import { list, quote } from '../core/base/words.ts';
import { hasLostBytes, whyBytesAreLost } from '../core/keys/lost-bytes.ts';
import { cdcLog } from './formats/cdc-log.ts';
import { NO_CHUNKS, readChunks } from './formats/index.ts';
import {
  boundaryTexts,
  identityOf,
  NO_HISTORY,
  tableOfId,
  type ChunksFormat,
  type ChunkWork,
  type JobHistory,
  type RawChunk,
} from './formats/model.ts';
import { keyTypeOf, typedBoundary, type KeyType } from './key-type.ts';
import { sortFinishedSplitInfos, type SplitInfo } from './keys/lookup.ts';
import { FIELD_TYPES, type FieldType } from './keys/split-value.ts';
import type { TypedFigures } from './predict/typed-figures.ts';
import { runsOf, type ChunkRun } from './runs/runs.ts';

export interface ChunksRequest {
  readonly source: string;
  readonly keys?: readonly string[];
  readonly format?: string;
  readonly table?: string;
  readonly keyType?: string;
  /** Set where the keys outlive the table that they were typed for, so that one of another type is no error. */
  readonly keepsForeignKeys?: boolean;
  /** A change event, with the user's answers to what it leaves open. */
  readonly event?: { readonly text: string; readonly column: string | null; readonly unit: string | null };
  /** For a prediction: a DDL or a pipeline, the result of the query for the figures, and real keys. */
  readonly job?: string;
  readonly result?: string;
  /** The table that a result which names none is of. The chosen one when absent. */
  readonly resultOf?: string;
  readonly definition?: string;
  readonly query?: string;
  readonly column?: string;
  readonly columnIs?: 'whole' | 'sample';
  /** The table that the keys are of. The chosen one when absent. */
  readonly columnOf?: string;
  /** The column that the keys are of. The chunk key's when absent. */
  readonly sampledColumn?: string;
  /** What the user has typed, by table. What is under the empty name is for the chosen one. */
  readonly figures?: Readonly<Record<string, TypedFigures>>;
}

/** One that is predicted has no text, and its span is -1. */
export interface Chunk extends SplitInfo, Span, ChunkWork {
  /** The digits that end its id, if any. */
  readonly number: number | null;
  /** Its rows by the figures or by real keys. */
  readonly estimate?: number;
  /** For a stretch that stands for several chunks. */
  readonly label?: string;
  /** Set on a predicted bar whose sample is too thin for single chunks. */
  readonly standsForSeveral?: boolean;
}

/** One table's chunks: what the source alone decides. */
export interface TableChunks {
  readonly format: ChunksFormat;
  readonly lines: LineIndex;
  readonly tables: readonly string[];
  readonly table: string | null;
  readonly keyType: KeyType;
  /** In Java's order. */
  readonly chunks: readonly Chunk[];
  /** Those whose boundaries cannot be known, and so are left out. */
  readonly lost: readonly RawChunk[];
  readonly history: JobHistory;
  /** Of all the tables. */
  readonly runs: readonly ChunkRun[];
  readonly work: ReadonlyMap<string, ChunkWork>;
  readonly diagnostics: readonly Diagnostic[];
  /** The same for another of its tables. */
  ofTable(this: void, table: string): TableChunks;
}

function numberOf(id: string): number | null {
  const digits = /(?:^|:)(\d{1,15})$/.exec(id)?.[1];
  return digits === undefined ? null : Number(digits);
}

export function readTableChunks(request: ChunksRequest): TableChunks {
  const diagnostics: Diagnostic[] = [];
  const source = attempt(diagnostics, () => checkedText(request.source));
  const { format, input } =
    source === undefined ? { format: cdcLog, input: NO_CHUNKS } : readChunks(source, request.format);
  diagnostics.push(...input.diagnostics);
  const byTable = attempt(diagnostics, () => groupByTable(input.chunks)) ?? new Map<string, RawChunk[]>();
  const { history = NO_HISTORY, work } = input;
  const runs = runsOf(history);
  const named = new Set([...byTable.keys(), ...history.splitters.keys()]);
  for (const { id } of runs) named.add(tableOfId(id));
  const tables = [...named];
  // On the page, the table was picked from a list, so a missing one has been edited out of the log since.
  const isGone =
    request.keepsForeignKeys === true &&
    request.table !== undefined &&
    !named.has(request.table) &&
    !attempt([], () => chooseTable(tables, request.table));
  const table = attempt(diagnostics, () => chooseTable(tables, isGone ? undefined : request.table)) ?? null;
  const chosenType = isGone ? undefined : FIELD_TYPES.find((type) => type === request.keyType);
  const shared = { format, lines: new LineIndex(source ?? ''), tables, history, runs, work };
  const chunksOf = (name: string | null, type: FieldType | undefined, own: Diagnostic[]): TableChunks => ({
    ...shared,
    ...typedTable(byTable.get(name!) ?? [], type, work, own),
    table: name,
    diagnostics: own,
    ofTable: (other) => chunksOf(other, undefined, []),
  });
  return chunksOf(table, chosenType, diagnostics);
}

function typedTable(
  own: readonly RawChunk[],
  chosenType: FieldType | undefined,
  work: ReadonlyMap<string, ChunkWork>,
  diagnostics: Diagnostic[],
): Pick<TableChunks, 'keyType' | 'chunks' | 'lost'> {
  const relational = attempt(diagnostics, () => withoutDocuments(own)) ?? [];
  const { known = [], lost = [] } = Object.fromEntries(
    groupBy(relational, (chunk) => (whyLost(chunk) ? 'lost' : 'known')),
  );
  const keyType = keyTypeOf(own, known, chosenType);
  const chunks = attempt(diagnostics, () => typedChunks(known, keyType, work)) ?? [];
  sortFinishedSplitInfos(chunks);
  return { keyType, chunks, lost: withoutKnown(lost, known) };
}

function typedChunks(raws: readonly RawChunk[], keyType: KeyType, work: ReadonlyMap<string, ChunkWork>): Chunk[] {
  let lastEnd: Chunk['splitEnd'] = null;
  return raws.map((raw): Chunk => {
    const { id, start, end, from, to } = raw;
    const { records = null, millis = null } = work.get(id) ?? {};
    // Neighbours share a boundary, and one object for both halves the memory.
    const isShared = start?.length === 1 && lastEnd?.length === 1 && start[0] === lastEnd[0]!.text;
    const splitStart = isShared ? lastEnd : typedBoundary(start, keyType, raw);
    const splitEnd = typedBoundary(end, keyType, raw);
    lastEnd = splitEnd;
    return { splitId: id, splitStart, splitEnd, number: numberOf(id), records, millis, from, to };
  });
}

export function whyLost(chunk: RawChunk): string | undefined {
  const text = chunk.start?.find(hasLostBytes) ?? chunk.end?.find(hasLostBytes);
  return chunk.whyLost ?? (text && whyBytesAreLost(text));
}

/** One line may print a binary boundary's address, and another its bytes. */
function withoutKnown(lost: readonly RawChunk[], known: readonly RawChunk[]): readonly RawChunk[] {
  if (lost.length === 0) return lost;
  const knownIds = new Set(known.map(({ id }) => id));
  return lost.filter(({ id }) => !knownIds.has(id));
}

/** A boundary of MongoDB's: a list of documents, or one with an `_id` or a value such as `$minKey`. */
const DOCUMENT = /^\{"[^"]+": ?.*\}, ?\{"|^\{.*"\$(?:minKey|maxKey|oid)"|^\{_id=|^\{"_id":/;

function withoutDocuments(chunks: readonly RawChunk[]): readonly RawChunk[] {
  const mongo = chunks.find(
    (chunk) => chunk.form !== 'MySqlSnapshotSplit' && boundaryTexts(chunk).some((text) => DOCUMENT.test(text)),
  );
  if (!mongo) return chunks;
  throw syntaxError(
    "These are MongoDB's chunks, which Keyspan does not read",
    mongo,
    'Their boundaries are documents, which are not supported. Keyspan reads the chunks of MySQL and the other relational databases.',
  );
}

/** Each chunk once, in the form that names its type if there is one. */
function groupByTable(chunks: readonly RawChunk[]): Map<string, RawChunk[]> {
  const distinct = new Map<string, RawChunk>();
  for (const chunk of chunks) {
    // Most ids have one range, and building a longer name for each is slow.
    const first = distinct.get(chunk.id);
    const isFirst = !first || (first.table === chunk.table && identityOf(first) === identityOf(chunk));
    const identity = isFirst ? chunk.id : `${chunk.table}\0${identityOf(chunk)}`;
    const known = isFirst ? first : distinct.get(identity);
    if (!known || (known.keyType === null && chunk.keyType !== null)) distinct.set(identity, chunk);
    checkCount(distinct.size, 'chunks');
  }
  return groupBy(distinct.values(), ({ table }) => table);
}

export function chooseTable(tables: readonly string[], wanted: string | undefined): string | undefined {
  if (wanted === undefined || tables.length === 0) return tables[0];
  const matches = tables.includes(wanted) ? [wanted] : tables.filter((table) => table.endsWith(`.${wanted}`));
  if (matches.length === 1) return matches[0];
  throw syntaxError(
    `${matches.length > 1 ? 'Several tables are' : 'No table is'} named ${quote(wanted)}`,
    undefined,
    `The text has ${list(tables.map(quote), 8)}.`,
  );
}
