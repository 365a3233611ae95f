import type { Span } from '../../core/base/finding.ts';
import type { RowRange } from '../../core/ranges/range.ts';

/*
 * A change stream is read in *partitions*, which should tile the key space. They split and merge as the table does. The
 * coordinator's *ledger* lists them by state, and is logged when it restarts a range that none of them covers.
 */

export const STREAM_MARKER = /ChangeStreamPartitionSplit\{|Restarting missing Bigtable Change Streams partition /;

/** The connector's lines about a bounded scan. */
export const SCAN_MARKER =
  /\branges=[[(][^\n,]*, [^\n]*parallelism=|\(ranges=[[(]|RowRangeSplit\{|(?:a read of|Failed to read) \S+ over [[(]|\bpartition=[[(][^\n,]*, /;

export const LEDGER_STATES = ['unassigned', 'assigned', 'pending merges', 'completed'] as const;
export type LedgerState = (typeof LEDGER_STATES)[number];

export const MOST_LAG_MS = 20 * 60_000;

export interface LoggedRange extends Span {
  readonly range: RowRange;
  readonly kind: 'split';
  readonly name?: string;
}

export interface LoggedPartition extends LoggedRange {
  readonly id: string | null;
  /** As written. Null where the line gives none. */
  readonly watermark: string | null;
  readonly isClosed: boolean;
  /** Of its line, in milliseconds. */
  readonly time: number | null;
}

export interface Partition extends LoggedPartition {
  /** How far its watermark is behind the newest, in milliseconds. */
  readonly lag: number | null;
}

export interface Ledger {
  readonly states: Readonly<Record<LedgerState, readonly LoggedRange[]>>;
  /** False when the line is cut off. */
  readonly isWhole: boolean;
}

export interface Restart extends LoggedRange {
  readonly watermark: string | null;
  /** How long the range had been uncovered, in milliseconds. */
  readonly after: number | null;
  readonly time: number | null;
}

export interface UncoveredRange extends Restart {
  readonly restarts: number;
  /** Whether later lines show partitions over all of it. */
  readonly isCoveredAgain: boolean;
}

export interface ChangeStream {
  /** Those that are still being read, as far as the log shows. Ordered and disjoint. */
  readonly partitions: readonly Partition[];
  /** Those that were closed, or that later ones replaced. */
  readonly ended: readonly LoggedPartition[];
  /** The partition with the newest watermark. */
  readonly newest: LoggedPartition | undefined;
  /** The last one in the log. */
  readonly ledger: Ledger | undefined;
  /** Each range that was restarted, once, by its last restart. */
  readonly gaps: readonly UncoveredRange[];
  /** What else the ledger leaves uncovered, and has not been for long enough to be restarted. */
  readonly holes: readonly RowRange[];
}
