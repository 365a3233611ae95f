import { attempt, type Diagnostic, type Span, syntaxError } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { headOf, withoutNoiseAroundKeys } from '../../text/noise.ts';
import type { Passage } from '../../text/passages/passage.ts';
import { unusedCells } from '../../text/passages/table.ts';
import { checkWidth, readTable, type Table } from '../../text/table.ts';
import { NO_VALUE, type FigureTexts } from '../predict/figures.ts';

/* The figures of a table, as the query that Keyspan offers returns them, or one like it. */

export interface TableFigures extends Span {
  readonly texts: FigureTexts;
  readonly collation: string | undefined;
}

const COLUMNS = {
  table: /^(?:table(?:name|id)?)$/,
  column: /^(?:keycolumn|columnname)$/,
  keyType: /^(?:key|column|data)type$/,
  min: /^min(?!datalength|rows)/,
  max: /^max(?!datalength|indexlength|rows)/,
  rows: /^(?:rowestimate|(?:table|approx\w*)?rows|rowcount|count\w{0,20}|cnt)$/,
  collation: /^(?:key)?collation(?:name)?$/,
} as const;

function isHeader(names: readonly string[]): boolean {
  // The query's own text has these words too, after MIN and AS.
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name) && !/as(?:min|max)/.test(name));
  return has(COLUMNS.min) && has(COLUMNS.max);
}

function tableIn(text: string): Table {
  return readTable(withoutNoiseAroundKeys(text).text, { isHeader });
}

export function isQueryResult(text: string): boolean {
  const head = headOf(text).slice(0, 4096);
  if (!/\bmin/i.test(head) || !/\bmax/i.test(head)) return false;
  const { names, rows } = attempt([], () => tableIn(head)) ?? {};
  const cells = rows?.[0]?.cells ?? [];
  const isFlat = cells.length === names?.length && cells.length <= 12 && !cells.some((cell) => cell.startsWith('{"'));
  return isFlat && isHeader(names);
}

export function readQueryResult(text: string, diagnostics: Diagnostic[]): TableFigures[] {
  const { names, labels, rows, separator } = tableIn(text);
  if (!names || !isHeader(names) || rows.length === 0) {
    const what = names && isHeader(names) ? 'a row under the header' : 'a header with “min_key” and “max_key”';
    throw syntaxError(
      `Expected ${what}`,
      { from: 0, to: 1 },
      "Paste the query's result with the names of its columns.",
    );
  }
  const columns = columnsIn(names, labels, diagnostics);
  return rows.map((row) => {
    const { cells, from, to } = row;
    checkWidth(row, names);
    const entries = Object.entries(columns).flatMap(([name, at]) => {
      const cell = cells[at];
      if (cell === undefined) return [];
      const isNull = /^(?:|null|\\N|\(null\)|<null>|\[null\])$/i.test(cell);
      return isNull && name !== 'min' && name !== 'max' ? [] : [[name, isNull ? NO_VALUE : cell] as const];
    });
    const { collation, ...texts } = Object.fromEntries(entries);
    return { texts: withPlainEnds(texts, separator, row, diagnostics), collation, from, to };
  });
}

/** For a result that can be read. */
export function unusedInQueryResult(text: string): Passage[] {
  const table = tableIn(text);
  return unusedCells(text, table, Object.values(columnsIn(table.names ?? [], table.labels, [])));
}

/** A minimum and a maximum go together when they are of one thing, as `min_id` and `max_id` are. */
function columnsIn(
  names: readonly string[],
  labels: readonly string[],
  diagnostics: Diagnostic[],
): Record<string, number> {
  const columns = Object.fromEntries(
    Object.entries(COLUMNS).map(([name, pattern]) => [name, names.findIndex((each) => pattern.test(each))]),
  );
  const pairs = names
    .map((name, min) => ({ min, max: COLUMNS.min.test(name) ? names.indexOf(name.replace('min', 'max')) : -1 }))
    .filter(({ max }) => max >= 0);
  const pair = pairs.find(({ min }) => names[min] === 'minkey') ?? pairs[0];
  const taken = { ...columns, ...pair };
  const isOpen = pair
    ? pairs.length > 1 && names[pair.min] !== 'minkey'
    : names.filter((name) => COLUMNS.min.test(name) || COLUMNS.max.test(name)).length > 2;
  if (isOpen) {
    const title = `${quote(labels[taken['min']!]!)} and ${quote(labels[taken['max']!]!)} are used as the key’s minimum and maximum`;
    const detail = 'Other columns could be too. Name the right ones “min_key” and “max_key”.';
    diagnostics.push({ code: 'ambiguous', title, detail, input: 'result', span: { from: 0, to: 1 } });
  }
  return taken;
}

/** A comma in a number is a decimal comma if the other end shows so. Where it could be either, the key's type and the separator decide. */
function withPlainEnds(
  texts: FigureTexts,
  separator: string | undefined,
  span: Span,
  diagnostics: Diagnostic[],
): FigureTexts {
  const { min = '', max = '', keyType = '' } = texts;
  const ends = [min, max];
  const written = ends.find((end) => end.includes(','));
  if (
    !written ||
    /char|text|binary/i.test(keyType) ||
    !ends.every((end) => /^-?(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?$/.test(end))
  )
    return texts;
  const mayBeGrouped = ends.every((end) => /^-?\d{1,3}(?:,\d{3})?$/.test(end));
  const hasFractions = /dec|numeric|float|double|real/i.test(keyType);
  const isDecimal = !mayBeGrouped || (separator === ';' && (hasFractions || keyType === ''));
  const plain = (end: string): string => (isDecimal ? end.replaceAll('.', '').replace(',', '.') : end.replace(',', ''));
  if (mayBeGrouped && (hasFractions || keyType === '')) {
    const detail = `Its comma could ${isDecimal ? 'separate thousands' : 'be a decimal comma'}. Save it as a plain number for a sure answer.`;
    diagnostics.push({
      code: 'ambiguous',
      title: `${quote(written)} is read as ${plain(written)}`,
      detail,
      input: 'result',
      span,
    });
  }
  return { ...texts, min: plain(min), max: plain(max) };
}
