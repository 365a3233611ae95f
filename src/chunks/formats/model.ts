import type { Diagnostic, Span } from '../../core/base/finding.ts';
import type { NamedFormat } from '../../text/detection.ts';
import type { Passage } from '../../text/passages/passage.ts';
import type { Splitter } from './splitter-lines.ts';
import type { Failure } from './stack-trace.ts';

/** A chunk as it was written. Its fields are text until the key's type is known. */
export interface RawChunk extends Span {
  readonly id: string;
  readonly table: string;
  /** Such as "`id` BIGINT NOT NULL". */
  readonly keyType: string | null;
  readonly start: readonly string[] | null;
  readonly end: readonly string[] | null;
  /** The class that logged it, where the text names one. */
  readonly form?: string;
  /** Why its boundaries cannot be known, where only the reader can tell. */
  readonly whyLost?: string;
}

export interface ChunkWork {
  readonly records: bigint | null;
  readonly millis: number | null;
}

/** What a reader logs as it begins a chunk, every ten seconds after that, and at the end. */
export interface ReaderLine extends ChunkWork {
  readonly id: string;
  readonly stage: 'begun' | 'going' | 'done';
  /** Whether the reading is known to have begun with it, or with a line that it stands in for. */
  readonly isFirst: boolean;
}

/** In milliseconds. Null for a line without a time. */
interface Timed extends Span {
  readonly time: number | null;
}

export interface ChunkReadEvent extends ReaderLine, Timed {}

export interface ChunkAssignment extends Timed {
  readonly id: string;
  readonly subtask: number;
}

export interface LoggedFailure extends Failure, Timed {}

/** What only a log tells. Its lists may repeat themselves. */
export interface JobHistory {
  readonly splitters: ReadonlyMap<string, Splitter>;
  readonly assignments: readonly ChunkAssignment[];
  readonly readings: readonly ChunkReadEvent[];
  readonly failures: readonly LoggedFailure[];
  /** The time of its last line. */
  readonly endTime: number | null;
}

export const NO_HISTORY: JobHistory = {
  splitters: new Map(),
  assignments: [],
  readings: [],
  failures: [],
  endTime: null,
};

export interface ChunksInput {
  /** May repeat itself. */
  readonly chunks: readonly RawChunk[];
  readonly work: ReadonlyMap<string, ChunkWork>;
  readonly history?: JobHistory;
  /** The columns of a list that are not read, which a link may withhold. */
  readonly unusedParts?: () => Passage[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ChunksFormat extends NamedFormat {
  read(text: string): ChunksInput;
  /** Whether a file of it is sieved as it streams, and so may be larger than other text. */
  readonly isSieved?: true;
}

/** The same for a chunk wherever it is repeated. */
export function identityOf({ id, start, end }: RawChunk): string {
  return [id, joined(start), joined(end)].join('\0');
}

function joined(fields: readonly string[] | null): string {
  return fields?.length === 1 ? fields[0]! : (fields?.join('\x01') ?? '\x02');
}

/** Flink CDC's ids are `table:number`. */
export function tableOfId(id: string): string {
  return id.slice(0, Math.max(0, id.lastIndexOf(':')));
}

export function boundaryTexts({ start, end }: RawChunk): string[] {
  return [...(start ?? []), ...(end ?? [])];
}
