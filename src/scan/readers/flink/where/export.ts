import { coalesce } from '../../../../core/ranges/coalesce.ts';
import { isWholeTable, type RowRange } from '../../../../core/ranges/range.ts';
import { backticked } from '../../../../core/sql/tokens.ts';
import { isBinaryType } from '../../../../core/sql/types.ts';
import type { RowKeyColumn } from '../../../model/where.ts';
import { isOrderedKey } from './operands.ts';
import { listOfValues, writePredicate } from './write-predicate.ts';

/** A predicate that the connector pushes as exactly these ranges. Throws, with the reason, when there is none. */
export function writeSqlPredicate(ranges: readonly RowRange[], column: RowKeyColumn | undefined): string {
  const text = backticked(column?.name ?? 'rowkey');
  const written = (isBinary: boolean): string | null =>
    writePredicate(ranges, { text, isBinary, longestEqual: column?.type.precision }, '\n');
  if (!column) {
    const asText = written(false);
    return `${asText ?? written(true)}\n-- for a row key declared as ${asText === null ? 'BYTES' : 'STRING'}`;
  }
  const merged = coalesce(ranges);
  if (merged.length === 0 || isWholeTable(merged)) return merged.length === 0 ? 'FALSE' : 'TRUE';
  const { type } = column;
  const predicate = isOrderedKey(type) ? written(isBinaryType(type)) : listOfValues(text, merged, type);
  if (predicate !== null) return predicate;
  const why =
    type.name === 'VARCHAR'
      ? 'A bound is not UTF-8, so it cannot be written as a string literal.'
      : `These ranges are not a list of ${type.text} values that the connector would push.`;
  throw new Error(`${why} Use connector options, or declare the key as BYTES.`);
}
