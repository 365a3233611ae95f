import { linesOf } from '../../core/base/lines.ts';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { ALIGNED, QUERY_LINE, type Row, type Table } from '../table.ts';
import { passageAt, type Passage } from './passage.ts';
import { quotedPassages } from './settings.ts';

/* The cells of a table in the columns that its reader does not take. The columns' names stay. */

/** `used` counts columns from 0. The query that a client echoes above the table is not needed either. */
export function unusedCells(text: string, table: Table, used: readonly number[]): Passage[] {
  const { labelling, labels, separator, rows } = table;
  const isUsedLabel = (label: string): boolean => used.includes(labels.indexOf(label)) && labels.includes(label);
  if (labelling === 'json') return quotedPassages(text, isUsedLabel);
  const queries = [...text.matchAll(QUERY_LINE)].flatMap(({ 0: line, 1: query, index }) =>
    passageAt(text, { from: index + line.length - query!.length, to: index + line.length }, 'line'),
  );
  const cells = rows.flatMap((row) =>
    labelling === 'vertical' ? labelledCells(text, row, isUsedLabel) : cellsOutside(text, row, used),
  );
  return [...queries, ...(separator === ALIGNED ? cells.map(inItsWidth) : cells)];
}

/** Each cell is looked for after the one before it, as it reads or with its quotes doubled. */
export function cellsOutside(text: string, row: Row, used: readonly number[]): Passage[] {
  let end = 0;
  return row.cells.flatMap((cell, column) => {
    const doubled = cell.replaceAll('"', '""');
    const written = doubled !== cell && row.text.includes(`"${doubled}"`, end) ? doubled : cell;
    const from = row.text.indexOf(written, end);
    if (from < 0) return [];
    end = from + written.length;
    return used.includes(column) ? [] : passageAt(text, { from: row.from + from, to: row.from + end }, 'literal');
  });
}

/** A value may run over several lines. */
function labelledCells(text: string, { from, to }: Row, isUsedLabel: (label: string) => boolean): Passage[] {
  return [...linesOf(text.slice(from, to))].slice(1).flatMap((line) => {
    const colon = line.text.search(/:(?: |$)/);
    if (colon > 0 && isUsedLabel(line.text.slice(0, colon).trim())) return [];
    return passageAt(text, { from: from + line.from + colon + 1, to: from + line.to }, 'literal');
  });
}

/** So that the cells after it stay under their names. One that is too narrow for the mark is left empty. */
export function inItsWidth(cell: Passage): Passage {
  const width = cell.to - cell.from;
  return { ...cell, insert: (width < WITHHELD_MARK.length ? '' : WITHHELD_MARK).padEnd(width) };
}
