import { attempt, caught, syntaxError, uncertain, type Diagnostic } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { checkedText, skippedLines } from '../../core/base/lines.ts';
import { list, quote } from '../../core/base/words.ts';
import { hasLostBytes } from '../../core/keys/lost-bytes.ts';
import { isNull, itemsOf, parseJsonValues, scalarOf } from '../../text/data-tree.ts';
import { withoutNoiseAroundKeys } from '../../text/noise.ts';
import type { Passage } from '../../text/passages/passage.ts';
import { unusedCells } from '../../text/passages/table.ts';
import { DATE_ORDERS, isoOfSavedDate } from '../../text/saved-dates.ts';
import {
  checkNotWithheld,
  headerName,
  headerNote,
  isColumnName,
  isDrawn,
  readTable,
  type Row,
  type Table,
} from '../../text/table.ts';
import { collationNamed } from '../keys/collations.ts';
import type { Database } from '../keys/databases.ts';
import { compareValues, type SplitValue } from '../keys/split-value.ts';
import type { SortedKeys } from '../predict/cutting.ts';
import { parseColumnType, typeThatReads, valueOfType, type ColumnType } from '../predict/column-type.ts';

/* A pasted column of keys, or a sample of it. */

export const SAMPLE_HEADER = 'sampled_key';

export interface ColumnRequest {
  readonly text: string;
  /** What is known of the column from elsewhere. */
  readonly name: string | undefined;
  readonly keyType: string | undefined;
  readonly collation: string | undefined;
  readonly database?: Database;
}

export interface KeyColumn {
  /** Undefined after an error. */
  readonly sorted: (SortedKeys & { readonly type: ColumnType; readonly isCalledSample: boolean }) | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** The other columns, which a link may withhold. */
  readonly unusedParts?: () => Passage[];
}

/** Its text is that of the key's cell. */
type ColumnCell = Row;
const NULL = /^(?:NULL|\\N|\(null\)|<null>|)$/;
const MOST_TITLE_ROWS = 3;

export function readKeyColumn(request: ColumnRequest): KeyColumn {
  const diagnostics: Diagnostic[] = [];
  const { sorted, unusedParts } = attempt(diagnostics, () => sortedKeysOf(request, diagnostics)) ?? {};
  return { sorted, unusedParts, diagnostics: diagnostics.map((each) => ({ ...each, input: 'column' })) };
}

function sortedKeysOf(
  { text, name, keyType, collation, database }: ColumnRequest,
  diagnostics: Diagnostic[],
): Omit<KeyColumn, 'diagnostics'> {
  const own = [name ?? 'id', SAMPLE_HEADER].map(headerName).filter(Boolean);
  const table = tableIn(withoutNoiseAroundKeys(checkedText(text)).text, own);
  const { names, labels, rows, skipped: title } = table;
  checkCount(rows.length, 'keys');
  const at = names && names.length > 1 ? names.findIndex((each) => own.includes(each)) : 0;
  if (at < 0)
    throw syntaxError(
      'The text has several columns',
      title[0] ?? { from: 0, to: 1 },
      `They are ${list(labels.map(quote))}. Name the key's under Key column, or paste it alone.`,
    );
  const parsed = keyType === undefined ? undefined : caught(() => parseColumnType(keyType, database));
  // A wrong type is named at its own field.
  const declared = parsed instanceof Error ? undefined : parsed;
  const all = cellsAt(rows, at, declared);
  const heading = names ? [] : headingOf(all, declared, diagnostics);
  diagnostics.push(...skippedLines([...title, ...heading.slice(0, -1)], 'Such a line is treated as a title.'));
  const body = all.slice(heading.length).filter((cell) => !NULL.test(cell.text));
  for (const cell of body) checkNotWithheld(cell.text, cell);
  if (body.length === 0) throw syntaxError('Expected keys, one on each line', { from: 0, to: 1 });
  const cells = declared?.field === 'string' ? body : withIsoDates(body, diagnostics);
  const type = declared ?? typeThatReads(cells.map((cell) => cell.text));
  const order = type.order ?? (type.field === 'string' ? collationNamed(collation)?.order : undefined);
  if (type.field === 'string' && !type.order)
    diagnostics.push(...doubtsOfOrder(cells, collation, declared !== undefined));
  const keys = cells.map((cell) => keyOf(type, cell)).sort((a, b) => compareValues(a, b, order));
  return {
    sorted: { keys, order, type, isCalledSample: names?.[at] === headerName(SAMPLE_HEADER) },
    unusedParts: () => unusedCells(text, table, [at]),
  };
}

function tableIn(text: string, ownNames: readonly string[]): Table {
  if (/^\s*\[\s*["\d-]/.test(text) && text.trimEnd().endsWith(']')) {
    const rows = parseJsonValues(text)
      .flatMap(itemsOf)
      .map((node) => ({
        text: '',
        cells: [isNull(node) ? '' : scalarOf(node, 'a value')],
        from: node.from,
        to: node.to,
      }));
    return { names: null, labels: [], separator: undefined, rows, skipped: [] };
  }
  const start = text.search(/[^\s+-]/);
  return readTable(text, {
    // A drawn table always has a header.
    isHeader: (names, row) =>
      names.some((name) => ownNames.includes(name)) || row.isUnderlined === true || (row.from <= start && isDrawn(row)),
    // A spreadsheet pads a single column with separators.
    withoutHeader: (rowsBy) => ({
      separator: [',', ';'].find((each) =>
        rowsBy(each).every(({ cells }) => cells.length > 1 && !cells.slice(1).some(Boolean)),
      ),
    }),
  });
}

/** Numbers may also be typed on one line. */
function cellsAt(rows: readonly Row[], at: number, declared: ColumnType | undefined): ColumnCell[] {
  const cells = rows.map((row) => ({ ...row, text: row.cells[at] ?? '' }));
  const [only] = cells;
  const isList = cells.length === 1 && declared?.field !== 'string' && /^-?\d+(?:[,;\s]\s*-?\d+)+$/.test(only!.text);
  return isList ? only!.text.split(/[,;\s]+/).map((text) => ({ ...only!, text })) : cells;
}

/** The title and the header, where the header is not the column's known name. */
function headingOf(
  cells: readonly ColumnCell[],
  declared: ColumnType | undefined,
  diagnostics: Diagnostic[],
): ColumnCell[] {
  const isWord = ({ text }: ColumnCell): boolean =>
    /[a-z]{2}/i.test(text) && !NULL.test(text) && DATE_ORDERS.every((order) => isoOfSavedDate(text, order) === null);
  const first = cells.slice(0, MOST_TITLE_ROWS);
  const last = cells.slice(1).slice(-20);
  const mayBeWords = declared
    ? ['string', 'binary'].includes(declared.field)
    : last.filter(isWord).length * 2 > last.length;
  if (!mayBeWords) return first.slice(0, first.findLastIndex(isWord) + 1);
  const [header] = first;
  if (!header || !isColumnName(header, cells.slice(1))) return [];
  if (!/(?:id|key|pk)$/i.test(header.text)) diagnostics.push(...headerNote({ header }));
  return [header];
}

function withIsoDates(cells: readonly ColumnCell[], diagnostics: Diagnostic[]): readonly ColumnCell[] {
  if (/^\d{4}-\d\d-\d\d/.test(cells[0]!.text)) return cells;
  const [order, other] = DATE_ORDERS.filter((each) => cells.every(({ text }) => isoOfSavedDate(text, each) !== null));
  if (!order) return cells;
  const open = other && cells.find(({ text }) => isoOfSavedDate(text, order) !== isoOfSavedDate(text, other));
  if (open) {
    const title = `The date ${quote(open.text)} is read month first`;
    diagnostics.push({
      code: 'ambiguous',
      title,
      detail: 'To get the other reading, save the dates as year-month-day.',
      span: open,
    });
  }
  return cells.map((cell) => ({ ...cell, text: isoOfSavedDate(cell.text, order)! }));
}

function keyOf(type: ColumnType, cell: ColumnCell): SplitValue {
  if (type.field !== 'string' && /^-?\d(?:[.,]\d+)?E\+\d\d$/i.test(cell.text))
    throw syntaxError(
      `${quote(cell.text)} is a long number that a spreadsheet has rounded`,
      cell,
      'Import the column as text, and save it again.',
    );
  const key = caught(() => valueOfType(type, cell.text));
  if (key instanceof Error) throw syntaxError(key.message, cell);
  return key;
}

function doubtsOfOrder(cells: readonly ColumnCell[], collation: string | undefined, isDeclared: boolean): Diagnostic[] {
  const texts = cells.map(({ text }) => text);
  const garbled = cells.find(({ text }) => hasLostBytes(text));
  if (garbled)
    return [
      {
        code: 'lost-bytes',
        title: `${quote(garbled.text)} has lost a character`,
        detail: 'Save the file as UTF-8.',
        span: garbled,
      },
    ];
  const odd = isDeclared ? undefined : cells.filter(({ text }) => !/^-?\d+$/.test(text));
  if (odd && odd.length * 2 < cells.length)
    return [
      uncertain(
        'The keys are read as strings',
        `Most are numbers, but ${quote(odd[0]?.text ?? texts[0]!)} is not.`,
        "give the key's SQL type",
        odd[0],
      ),
    ];
  const isPlain = [/^[\da-z-]*$/, /^[\dA-Z-]*$/].some((pattern) => texts.every((text) => pattern.test(text)));
  const known = collationNamed(collation);
  if (isPlain || (known && known.name === collation?.replace(/^\w+(?=_bin$)/, '') && !known.isApproximate(texts)))
    return [];
  const why = known
    ? `Keyspan approximates ${collation}.`
    : "They are sorted as in Java, but the database cuts them by the column's collation.";
  return [
    uncertain(
      'The database may order these keys differently',
      why,
      known ? "use the job's log" : 'paste the result of the query for the figures, which names the collation',
    ),
  ];
}
