import type { Diagnostic, Span } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import { type KeyCondition, leavesOf } from './key-conditions.ts';

/** A filter that drops rows after they have been read. */
export interface RowFilter extends Span {
  /** True where people take such a filter to narrow the scan, which it does not. */
  readonly isMeantToNarrow: boolean;
}

/** Where a filter on the key is written, and the rows that it has narrowed. */
export interface AppliedFilter extends Span {
  readonly rows: RowRange;
}

/** Text that should have narrowed the scan and does not, such as an empty prefix. */
export interface FailedNarrowing {
  readonly span: Span;
  readonly why: string;
}

export function rowFilter({ from, to }: Span, isMeantToNarrow = false): RowFilter {
  return { from, to, isMeantToNarrow };
}

/** Where a filter is written that goes by a row's cells, and so may drop a row whatever its key. */
export function filterOnCells(filters: readonly RowFilter[], condition: KeyCondition | undefined): Span | undefined {
  const leaves = leavesOf(condition);
  const onCells = leaves.find(({ leaf }) => leaf.kind === 'cells');
  // In code, a filter may be built far from where the scan takes it.
  const isOnlyOne = filters.length === 1 && leaves.length > 0;
  const isOnKey = (filter: RowFilter): boolean =>
    (isOnlyOne && filter.isMeantToNarrow) ||
    leaves.some(({ span }) => span && span.from < filter.to && filter.from < span.to);
  return onCells ? (onCells.span ?? filters[0]) : filters.find((filter) => !isOnKey(filter));
}

/** Why a scan of the whole table is probably not what its author wanted. */
export function failedNarrowingOf(filters: readonly RowFilter[]): FailedNarrowing | undefined {
  const span = filters.find(({ isMeantToNarrow }) => isMeantToNarrow);
  const why =
    'This filter narrows nothing: the servers read every row and then drop some. Give the scan a start and an end, or a prefix.';
  return span && { span, why };
}

export function authorizedView(span: Span): Diagnostic {
  const detail = 'It may hold fewer keys than its table, and its definition is not in the text.';
  return { code: 'upper-bound', title: 'This reads an authorized view', detail, span };
}

/** For Go's client and for cbt, which is built on it. */
export function zeroLimit(span: Span): Diagnostic {
  return {
    code: 'reads-nothing',
    title: 'A limit of 0 reads no row',
    detail: 'Leave the limit out to read them all.',
    span,
  };
}

export function rowLimit(written: string, span: Span): Diagnostic {
  const title = `${/^\w+$/.test(written) ? 'The limit ' : ''}${quote(written)} stops the scan early`;
  return { code: 'upper-bound', title, detail: 'It reads only the first rows of what is shown.', span };
}

/** The fields of Bigtable's RowFilter that never look at the key. */
export const BIGTABLE_CELL_FILTERS =
  `FamilyNameRegexFilter ColumnQualifierRegexFilter ColumnRangeFilter TimestampRangeFilter ValueRegexFilter
ValueRangeFilter CellsPerRowOffsetFilter CellsPerRowLimitFilter CellsPerColumnLimitFilter StripValueTransformer ApplyLabelTransformer`.split(
    /\s+/,
  );

/** People take a filter with a pattern to narrow the scan. */
export function hasPattern(condition: KeyCondition): boolean {
  return leavesOf(condition).some(
    ({ leaf }) => leaf.kind === 'ranges' || (leaf.kind === 'pattern' && leaf.pattern.syntax !== 'fuzzy'),
  );
}
