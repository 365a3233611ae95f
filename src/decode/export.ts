import { formatBareKey, formatKey } from '../core/keys/escaped.ts';
import { toCsv } from '../text/csv.ts';
import type { CellAnalysis } from './analyse.ts';
import { ROW_KEY } from './cell-types.ts';
import { asDdl } from './ddl.ts';
import type { DecodedCell } from './model.ts';
import { type CellRow, columnSummaries, layoutOfTable, partsOfKey, textOfCell } from './rows.ts';

/* Decoded rows, to take away. */

export const ROW_EXPORTS = { CSV: asCsv, JSON: asJson, 'Flink DDL': asDdl } as const;

export type RowExport = keyof typeof ROW_EXPORTS;

const MOST_CSV_FIELDS = 50_000_000;

function newestCells({ cells }: CellAnalysis, row: CellRow): DecodedCell[] {
  return row.cells.map((at) => cells[at]!).filter(({ isOlder }) => !isOlder);
}

/** Why some of a row's values are only bytes. */
function notesOn(analysis: CellAnalysis, row: CellRow): string[] {
  const ofKey = row.key !== null && analysis.cells[0]!.column !== ROW_KEY && analysis.keys.get(row.key)!.failure;
  const ofCells = newestCells(analysis, row).flatMap(({ column, failure, guess }) => {
    const note = failure ?? guess?.oddity;
    return note === undefined ? [] : `${column || 'value'}: ${note}`;
  });
  return [...(ofKey ? [`row key: ${ofKey}`] : []), ...ofCells];
}

/** One line for each row, with the newest version of each cell. */
function asCsv(analysis: CellAnalysis, rows: readonly CellRow[]): string {
  const layout = layoutOfTable(analysis);
  const names = layout?.parts.map(({ name }) => name) ?? [];
  const columns = columnSummaries(analysis, rows.length).map(({ name }) => name);
  if (columns.length * rows.length > MOST_CSV_FIELDS)
    throw new Error('These rows have too many columns for CSV. Take them as JSON.');
  const notes = rows.map((row) => notesOn(analysis, row).join('; '));
  const hasNotes = notes.some(Boolean);
  const lines = rows.map((row, at) => {
    const parts = layout && row.key !== null ? partsOfKey(layout, row.key) : undefined;
    const texts = new Map(newestCells(analysis, row).map((cell) => [cell.column, textOfCell(cell)]));
    return [
      row.key === null ? null : formatBareKey(row.key),
      ...names.map((_, part) => parts?.[part]!.value ?? null),
      ...columns.map((column) => texts.get(column) ?? null),
      ...(hasNotes ? [notes[at] || null] : []),
    ];
  });
  return toCsv([
    ['rowkey', ...names, ...columns.map((column) => column || 'value'), ...(hasNotes ? ['notes'] : [])],
    ...lines,
  ]);
}

/** A structure stands as JSON, and any other value as a string, which keeps every digit. */
function asJson(analysis: CellAnalysis, rows: readonly CellRow[]): string {
  const layout = layoutOfTable(analysis);
  const objectOf = (members: readonly (readonly [name: string, json: string])[]): string =>
    `{${members.map(([name, json]) => `${JSON.stringify(name)}: ${json}`).join(', ')}}`;
  const jsonOfCell = (cell: DecodedCell): string =>
    cell.guess?.value !== undefined && analysis.guessed.get(cell.column)!.type.isStructure
      ? cell.guess.value.replace(/[\n\r]/g, ' ')
      : JSON.stringify(textOfCell(cell));
  const lines = rows.map((row) => {
    const parts = layout && row.key !== null ? partsOfKey(layout, row.key) : undefined;
    const notes = notesOn(analysis, row);
    return objectOf([
      ['key', JSON.stringify(row.key && formatKey(row.key))],
      ...(parts ? [['parts', objectOf(parts.map(({ name, value }) => [name, JSON.stringify(value)]))] as const] : []),
      ['cells', objectOf(newestCells(analysis, row).map((cell) => [cell.column || 'value', jsonOfCell(cell)]))],
      ...(notes.length > 0 ? [['notes', JSON.stringify(notes)] as const] : []),
    ]);
  });
  return `[\n${lines.map((line) => `  ${line}`).join(',\n')}\n]\n`;
}
