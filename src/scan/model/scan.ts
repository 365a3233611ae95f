import type { Diagnostic, Span } from '../../core/base/finding.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import type { ScanSettings } from '../../flink/settings.ts';
import { distinctNeeds, needsValue, type Need } from '../../text/needs.ts';
import type { ChangeStream } from './change-stream.ts';
import type { Editor } from './editor.ts';
import type { AppliedFilter, FailedNarrowing, RowFilter } from './filters.ts';
import type { KeyCondition } from './key-conditions.ts';
import type { SourcedRange } from './ranges.ts';
import type { RowKeyColumn, Where } from './where.ts';

/* What a reader makes of one scan. */

export type Scan = RangeScan | StreamScan | WaitingScan | UnseenScan | FailedScan;

/** What may be known of a scan, whether or not its keys are. */
export interface ScanContext {
  /** Where the scan is. Its first range when absent. */
  readonly place?: Span;
  /** Where its table is declared, when that is elsewhere. */
  readonly tablePlace?: Span;
  readonly settings?: ScanSettings;
  /** The SQL that it was read from, out of any code or template. */
  readonly script?: string;
  readonly keyColumn?: RowKeyColumn;
  /** Set for a table that a script only writes to. */
  readonly isOnlyWritten?: boolean;
  /** The longest key that its store takes, where that differs from its format's. */
  readonly keyLimit?: number;
  /** True if only the text's other scans use this value. */
  readonly ignoresValue?: (name: string) => boolean;
}

interface ScanBase extends ScanContext {
  readonly diagnostics: readonly Diagnostic[];
}

/** The text gives the ranges. Its tool may still refuse them, which a diagnostic then says. */
export interface RangeScan extends ScanBase {
  readonly kind: 'ranges';
  /** Null when nothing is configured, which means the whole table. An empty list means no rows. */
  readonly configured: readonly SourcedRange[] | null;
  readonly intersectedWith?: SecondUnion | Where;
  readonly rowFilters?: readonly RowFilter[];
  /** Absent when no filter looks at the key, but for those that the ranges take in. */
  readonly condition?: KeyCondition;
  /** Those that `configured` already takes in. */
  readonly keyFilters?: readonly AppliedFilter[];
  readonly failedNarrowing?: FailedNarrowing;
  /** Absent when it goes up through its keys. `unknown` when some of its reads may go down. */
  readonly direction?: 'down' | 'unknown';
  /** What the verdict must add for the answer to be true. */
  readonly caveat?: string;
  /** In code, the call that has given the scan's function its arguments. */
  readonly caller?: Span;
  /** Set when a query reads the table, and Flink would push a WHERE on its key. */
  readonly hasQuery?: boolean;
  /** Absent for a log, which only records what a job was given. */
  readonly edit?: Editor;
}

/** The ranges after `intersect` in a range list. */
interface SecondUnion {
  readonly kind: 'union';
  readonly ranges: readonly SourcedRange[];
}

/** A change stream's log. */
export interface StreamScan extends ScanBase {
  readonly kind: 'stream';
  readonly stream: ChangeStream;
  readonly covered: readonly SourcedRange[];
}

/** There is no answer until the user gives these values. */
export interface WaitingScan extends ScanBase {
  readonly kind: 'waiting';
  readonly needs: readonly Need[];
}

/** Code that is not followed decides the ranges, and no value would settle them. */
export interface UnseenScan extends ScanBase {
  readonly kind: 'unseen';
  /** Set when that code is not in the text at all. */
  readonly isBuiltElsewhere: boolean;
}

/** A fatal diagnostic says why there are no ranges. */
export interface FailedScan extends ScanBase {
  readonly kind: 'failed';
}

export function failedScan(diagnostics: readonly Diagnostic[], context: ScanContext = {}): FailedScan {
  return { ...context, kind: 'failed', diagnostics };
}

export function waitingFor(missing: readonly Need[], context: ScanContext = {}): WaitingScan {
  const needs = distinctNeeds(missing);
  return { ...context, kind: 'waiting', needs, diagnostics: needs.map(needsValue) };
}

export function contextOf(scan: Scan): ScanContext {
  const { tablePlace, settings, script, keyColumn, isOnlyWritten, keyLimit, ignoresValue } = scan;
  return { place: placeOf(scan), tablePlace, settings, script, keyColumn, isOnlyWritten, keyLimit, ignoresValue };
}

export function placeOf(scan: Scan): Span | undefined {
  return scan.place ?? (scan.kind === 'ranges' ? scan.configured?.[0] : undefined);
}

/** `doubts` say what is not followed. */
export function unseenScan(doubts: readonly Diagnostic[], context: ScanContext, isBuiltElsewhere = false): UnseenScan {
  const [first, ...others] = doubts;
  const title = isBuiltElsewhere ? 'The scan is built outside this file' : 'The text does not say what is read';
  const detail = first ? `${first.title}. ${first.remedy ?? ''}`.trim() : '';
  const missing: Diagnostic = { code: 'needs-value', title, detail, span: first?.span ?? context.place };
  return { ...context, kind: 'unseen', isBuiltElsewhere, diagnostics: [missing, ...others] };
}

export function needsOf(scan: Scan): readonly Need[] {
  return scan.kind === 'waiting' ? scan.needs : [];
}

export function whereOf(scan: Scan): Where | undefined {
  return scan.kind === 'ranges' && scan.intersectedWith?.kind === 'where' ? scan.intersectedWith : undefined;
}

/** The ranges as written, empty ones included. Null stands for the whole table. */
export function configuredIn(scan: Scan): readonly SourcedRange[] | null {
  if (scan.kind === 'ranges') return scan.configured;
  if (scan.kind === 'stream') return scan.covered;
  return [];
}

/** The bare ranges of both of a scan's lists, for telling whether two readings differ. */
export function rangesWritten(scan: Scan): (RowRange[] | undefined)[] {
  const lists = [configuredIn(scan), scan.kind === 'ranges' ? scan.intersectedWith?.ranges : undefined];
  return lists.map((items) => items?.map(({ range }) => range));
}
