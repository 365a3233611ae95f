import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { isColumnName, readTable, SEPARATORS, type Row, type Table } from '../../text/table.ts';

/* Whether a list of keys is a table, and which of its columns holds them. */

export interface KeyTable extends Table {
  /** What to call each column. Empty when the lines have none. */
  readonly columns: readonly string[];
  /** From 1, or 0 for whole lines. */
  readonly column: number;
  /** From 0. The column that says when each row was written. */
  readonly timeColumn: number | undefined;
  /** Set when nothing in the text names the keys' column. */
  readonly isGuessed: boolean;
}

const KEY_NAMES = [/^(?:rowkeys?|rk|(?:row)?key(?:hex|base64|b64|text))$/, /^(?:keys?|row|rowid|pk)$/, /^id$/];
const TIME_NAME = /^(?:timestamp\w*|ts|time|written(?:at)?|writetime|createdat|eventtime)$/;
/** What no header has. */
const HOLDS_DATA = new RegExp(`\\d|${WITHHELD_MARK}`);
const ROWS_LOOKED_AT = 50;

export function keyTableOf(text: string, chosen: number | null): KeyTable {
  const start = text.search(/\S/);
  const isHeader = (names: readonly string[], row: Row, below: readonly Row[]): boolean => {
    if (row.isUnderlined) return true;
    if (names.some((name) => KEY_NAMES.some((each) => each.test(name)))) return !isLikeTheNext(row, below[0]);
    if (row.from > start) return false;
    if (names.length === 1) return isColumnName(row, below);
    const isWide = below.slice(0, ROWS_LOOKED_AT).every(({ cells }) => cells.length === names.length);
    return (
      isWide &&
      row.cells.every((cell) => /^[a-z][a-z _]*$/i.test(cell)) &&
      HOLDS_DATA.test(below[0]?.text ?? '') &&
      !/^\w+\|/.test(row.text)
    );
  };
  const table = readTable(text, { isHeader, withoutHeader: (rowsBy) => ({ separator: commonSeparator(rowsBy) }) });
  const { names, labels, separator, rows } = table;
  const width = names?.length ?? rows[0]?.cells.length ?? 0;
  const named = KEY_NAMES.map((pattern) => names?.findIndex((name) => pattern.test(name)) ?? -1).find((at) => at >= 0);
  const isOfLines = separator === undefined && (names === null || table.header !== undefined);
  if (isOfLines)
    return {
      ...table,
      columns: [],
      column: 0,
      timeColumn: undefined,
      isGuessed: names !== null && named === undefined,
    };
  // Keys often hold commas and semicolons, and seldom tabs.
  const likely = names || separator === '\t' ? (named ?? 0) + 1 : 0;
  const column = chosen !== null && chosen <= width ? chosen : likely;
  const timeColumn = names?.findIndex((name, at) => at !== column - 1 && TIME_NAME.test(name)) ?? -1;
  return {
    ...table,
    columns: Array.from({ length: width }, (_, at) => labels[at] || `Column ${at + 1}`),
    column,
    timeColumn: column === 0 || timeColumn < 0 ? undefined : timeColumn,
    isGuessed: chosen === null && named === undefined,
  };
}

/** The keys `row|1` and `id,7` are no header, and neither is `row#`. */
function isLikeTheNext({ text }: Row, next: Row | undefined): boolean {
  const start = /^\W*[a-z]+/i.exec(text)?.[0] ?? text;
  return /#/.test(text) || (/\d/.test(text) && next?.text.startsWith(start) === true);
}

function commonSeparator(rowsBy: (separator: string) => readonly Row[]): string | undefined {
  // Some spellings of one key have commas of their own.
  if (/^\s*(?:[[{<]|b?'|new |Uint8Array)/.test(rowsBy(',')[0]?.text ?? '')) return undefined;
  return SEPARATORS.filter((separator) => separator !== '|').find((separator) => {
    // The items of a list in code end with a comma.
    const widths = rowsBy(separator)
      .slice(0, ROWS_LOOKED_AT)
      .map(({ cells, text }) => cells.length - Number(text.endsWith('",')));
    return widths[0]! > 1 && widths.every((width) => width === widths[0]);
  });
}
