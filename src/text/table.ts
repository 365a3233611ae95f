import Papa from 'papaparse';
import { type Diagnostic, InputError, type Span, syntaxError } from '../core/base/finding.ts';
import { type Line, lineAround, linesOf, trimLine } from '../core/base/lines.ts';
import { WHY_WITHHELD, WITHHELD_MARK } from '../core/base/withheld.ts';
import { count, quote } from '../core/base/words.ts';
import { alignedCells, UNDERLINES, wordsIn } from './aligned-cells.ts';
import { isNull, itemsOf, membersOf, parseJsonValues } from './data-tree.ts';
import { blank } from './noise.ts';

/* The one reader of tables: as spreadsheets save them, as databases' clients draw or list them, in Markdown, and as JSON. */

export const SEPARATORS = ['\t', ',', ';', '|'] as const;
/** Stands for the spaces that line columns up. */
export const ALIGNED = ' ';

/** Its text is as written, and may run over several lines. */
export interface Row extends Line {
  /** Without the space around them, unless that is in quotes. */
  readonly cells: readonly string[];
  /** Set when dashes stand under each of its cells, which makes it a header. */
  readonly isUnderlined?: true;
}

export interface Table {
  /** By `headerName`. Null when there is no header. */
  readonly names: readonly string[] | null;
  /** The same, as written. */
  readonly labels: readonly string[];
  /** The row that has them, if one does. */
  readonly header?: Row;
  /** Undefined when each row is one cell, or the text is not made of lines of cells. */
  readonly separator: string | undefined;
  /** Set when each cell stands after its own label. */
  readonly labelling?: 'json' | 'vertical';
  readonly rows: readonly Row[];
  /** The title above the header, comments, and a total under the rows. */
  readonly skipped: readonly Span[];
}

/** Where the rows of a text without a header start, and what parts their cells. */
export interface RowsStart extends Pick<Table, 'separator'> {
  readonly firstRow?: number;
  /** What the columns stand for, if that is plain without a header. */
  readonly names?: readonly string[];
}

export interface TableShape {
  /** Says which of the first rows is the header. `below` are the rows after it. */
  isHeader(this: void, names: readonly string[], row: Row, below: readonly Row[]): boolean;
  /** `rowsBy` gives the first rows as a separator would cut them. Each row is one cell when this is absent. */
  withoutHeader?(this: void, rowsBy: (separator: string | undefined) => readonly Row[]): RowsStart | undefined;
  /** Set where no row starts with `# `, so that such a line is a comment. */
  readonly hasComments?: true;
}

const HEADER_ROWS = 12;
const FIRST_ROWS = 200;
/** An empty row, a row of separators alone, or a rule of a drawn table. */
const EMPTY_ROW = /^[\s,;"]*$/;
const RULE = /^(?=.*--)(?=.*[|+])[\s|+:-]*$/;
/** A client's prompt. Its group is the query that it echoes. */
export const QUERY_LINE = /^(?:(?:mysql|MySQL|MariaDB)\b[^\n>]{0,80}>| {2,80}->)(.*)$/gm;
/** The count under a result, Excel's hint at the separator, and the Ctrl-Z with which DOS ends a file. */
const TRIMMINGS =
  // oxlint-disable-next-line no-control-regex -- Ctrl-Z is a control character.
  /^(?:\d+ rows? in set\b.*|Empty set\b.*|\(\d+ rows?(?: affected)?\) *|\d+ rows? selected\. *|sep=.)$|\x1a(?=\n*$(?![^]))/gm;
const VERTICAL_ROW = /^\s*(?:\*+ \d+\. row \*+|-\[ RECORD \d+ \][-+]*)\s*$/;
const TOTAL = /^(?:(?:grand )?total|Sum):?$/i;

/** `Row Key`, `row_key` and `ROWKEY` are one name. */
export function headerName(cell: string): string {
  return cell.toLowerCase().replace(/[^a-z0-9]/g, '');
}

export function readTable(paste: string, { isHeader, withoutHeader, hasComments }: TableShape): Table {
  const text = paste.replace(QUERY_LINE, blank).replace(TRIMMINGS, blank);
  const start = text.trimStart().slice(0, 200);
  if (/^(?:\[\s*)?\{\s*"/.test(start)) return jsonTable(text);
  if (VERTICAL_ROW.test(start.split('\n', 1)[0]!)) return verticalTable(text);
  const isComment = (row: Line): boolean => hasComments === true && row.text.startsWith('# ');
  const heads = new Map<string | undefined, Row[]>();
  const rowsBy = (separator: string | undefined): Row[] => {
    if (!heads.has(separator))
      heads.set(
        separator,
        rowsIn(text, separator, FIRST_ROWS).filter((row) => !isComment(row)),
      );
    return heads.get(separator)!;
  };
  const header = findHeader(rowsBy, isHeader);
  const layout = header ?? withoutHeader?.(rowsBy);
  const { separator, firstRow = 0, names = null } = layout ?? {};
  const all = rowsIn(text, separator);
  const [comments, rows] = [all.filter(isComment), all.filter((row) => !isComment(row))];
  const labels = header ? rows[firstRow - 1]!.cells : (names ?? []);
  const isHeaderAgain = ({ cells }: Row): boolean =>
    header !== undefined &&
    cells.length > 1 &&
    cells[0] === labels[0] &&
    cells.every((cell, at) => headerName(cell) === names![at]);
  const isUnderline = ({ cells }: Row, at: number): boolean =>
    at === 0 && header !== undefined && cells.every((cell) => /^-{2,}$/.test(cell));
  const body = rows.slice(firstRow).filter((row, at) => !isHeaderAgain(row) && !isUnderline(row, at));
  const hasTotal = separator !== undefined && body.length > 1 && TOTAL.test(body.at(-1)!.cells.find(Boolean) ?? '');
  const title = rows.slice(0, header ? firstRow - 1 : firstRow);
  return {
    names,
    labels,
    header: header && rows[firstRow - 1],
    separator,
    rows: body,
    skipped: [...comments, ...title, ...(hasTotal ? [body.pop()!] : [])],
  };
}

/** The first row that is one under some separator, cut by the separator that gives it most names. */
function findHeader(
  rowsBy: (separator: string | undefined) => Row[],
  isHeader: TableShape['isHeader'],
): Required<RowsStart> | undefined {
  const found = [...SEPARATORS, ALIGNED].flatMap((separator) => {
    const rows = rowsBy(separator);
    const namesOf = ({ cells }: Row): string[] => cells.slice(0, 1000).map(headerName);
    const mayBeHeader = (row: Row): boolean =>
      separator === ALIGNED ? row.isUnderlined === true : separator === '|' || !isDrawn(row);
    const at = rows
      .slice(0, HEADER_ROWS)
      .findIndex((row, index) => mayBeHeader(row) && isHeader(namesOf(row), row, rows.slice(index + 1)));
    return at < 0 ? [] : { separator, row: rows[at]!, names: namesOf(rows[at]!) };
  });
  const [best] = found.sort((a, b) => a.row.from - b.row.from || b.names.length - a.names.length);
  if (!best) return undefined;
  const separator = isDrawn(best.row) || best.names.length > 1 ? best.separator : undefined;
  return {
    separator,
    names: best.names,
    firstRow: rowsBy(separator).findIndex(({ from }) => from === best.row.from) + 1,
  };
}

export function isDrawn({ text }: Row): boolean {
  return /^\s*\|.*\|\s*$/.test(text);
}

/** Without a separator, each row is one cell. */
export function rowsIn(text: string, separator: string | undefined, most = Infinity): Row[] {
  if (separator === ALIGNED) return alignedRows(text, most);
  const rows: Row[] = [];
  let end = 0;
  for (const line of linesOf(text)) {
    if (line.from < end || EMPTY_ROW.test(line.text) || RULE.test(line.text)) continue;
    const row = (line.text.includes('"') ? quotedRow(text, line, separator) : undefined) ?? plainRow(line, separator);
    end = row.to;
    if (rows.push(row) >= most) break;
  }
  return rows;
}

/** None unless one of the first rows is underlined. */
function alignedRows(text: string, most: number): Row[] {
  const head = rowsIn(text, undefined, HEADER_ROWS);
  const at = head.findIndex((row) => UNDERLINES.test(row.text));
  if (at < 1) return [];
  const underlines = wordsIn(head[at]!.text);
  const rows: Row[] = [];
  for (const line of linesOf(text)) {
    if (line.text.trim() === '' || UNDERLINES.test(line.text)) continue;
    const isUnderlined = line.from === head[at - 1]!.from || undefined;
    if (rows.push({ ...line, cells: alignedCells(line.text, underlines), isUnderlined }) >= most) break;
  }
  return rows;
}

function plainRow({ text, from, to }: Line, separator: string | undefined): Row {
  const cells = separator === undefined ? [text] : withoutBorders(text, separator).split(separator);
  return { text, from, to, cells: cells.map((cell) => unwrapped(trimmed(cell), separator)) };
}

/** Excel keeps a number as text by the formula `="007"`, and Markdown sets a cell in backticks. */
export function unwrapped(cell: string, separator?: string): string {
  if (cell[0] === '=') return /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;
  return cell[0] === '`' && separator === '|' ? (/^`([^`]+)`$/.exec(cell)?.[1] ?? cell) : cell;
}

/** A no-break space may be a key's own. */
function trimmed(cell: string): string {
  return trimLine({ text: cell, from: 0, to: cell.length }).text;
}

function withoutBorders(row: string, separator: string): string {
  return separator === '|' ? row.trim().replace(/^\|([^]*)\|$/, '$1') : row;
}

/** A cell in quotes may run over this many lines. */
const MOST_LINES = 200;

/** Undefined when its quotes are no CSV's, and so part of its cells. */
function quotedRow(text: string, first: Line, separator: string | undefined): Row | undefined {
  const delimiter = separator ?? Papa.RECORD_SEP;
  const quotedCell = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*)`, 'g');
  if (first.text.search(quotedCell) < 0) return undefined;
  let { to } = first;
  let quotes = first.text.split('"').length - 1;
  for (let lines = 1; quotes % 2 === 1 && lines < MOST_LINES && to < text.length; lines++) {
    const next = lineAround(text, to + 1);
    [to, quotes] = [next.to, quotes + next.text.split('"').length - 1];
  }
  const written = text.slice(first.from, to);
  const { data, errors } = Papa.parse<string[]>(withoutBorders(written, delimiter).replace(quotedCell, '$1$2'), {
    delimiter,
    newline: '\n',
  });
  if (errors.length > 0 || data.length !== 1) return undefined;
  const cells = data[0]!.map((cell) => (written.includes(`"${cell.replaceAll('"', '""')}"`) ? cell : trimmed(cell)));
  return { text: written, from: first.from, to, cells: cells.map((cell) => unwrapped(cell, separator)) };
}

/** Members go by their names, in whatever order each object has them. */
function jsonTable(text: string): Table {
  const nodes = parseJsonValues(text).flatMap(itemsOf);
  const labels = [...new Set(nodes.flatMap((node) => membersOf(node).map(({ name }) => name)))];
  const rows = nodes.map((node): Row => {
    const members = new Map(membersOf(node).map(({ name, value }) => [name, value]));
    const cells = labels.map((label) => {
      const value = members.get(label);
      return isNull(value) ? '' : 'text' in value! ? value.text : text.slice(value!.from, value!.to);
    });
    return { text: text.slice(node.from, node.to), from: node.from, to: node.to, cells };
  });
  return { names: labels.map(headerName), labels, separator: undefined, labelling: 'json', rows, skipped: [] };
}

/** MySQL's `\G`, and psql's `\x`. */
function verticalTable(text: string): Table {
  const labels: string[] = [];
  const rows: { text: string; cells: string[]; from: number; to: number }[] = [];
  for (const line of linesOf(text)) {
    const colon = line.text.search(/[:|](?: |$)/);
    if (VERTICAL_ROW.test(line.text)) rows.push({ ...line, cells: [] });
    else if (colon > 0 && rows.length > 0) {
      if (rows.length === 1) labels.push(line.text.slice(0, colon).trim());
      rows.at(-1)!.cells.push(line.text.slice(colon + 2).trimEnd());
      rows.at(-1)!.to = line.to;
    }
  }
  return { names: labels.map(headerName), labels, separator: undefined, labelling: 'vertical', rows, skipped: [] };
}

/** A link holds only the columns that its sender used, so another that is chosen may be missing. */
export function checkNotWithheld(cell: string, { from, to }: Span): void {
  if (cell !== WITHHELD_MARK) return;
  throw new InputError({
    code: 'needs-value',
    title: 'This column was withheld',
    detail: WHY_WITHHELD,
    span: { from, to },
  });
}

/** Throws unless the row has the first `needed` cells, and none past those that the header names. */
export function checkWidth(row: Row, names: readonly string[], needed = names.length): void {
  if (row.cells.length >= needed && !row.cells.slice(names.length).some(Boolean)) return;
  const title = `Expected ${count(names.length, 'field')}, but found ${row.cells.length}`;
  throw syntaxError(title, row, 'Put a value that holds the separator in double quotes.');
}

const COLUMN_WORD =
  /^(?:[a-z]{1,20}[_ ]|user|row|split|host|file|order|account|customer)?(?:id|uuid|guid|key|pk|code|email|mail|name|slug|sku|phone|number|value|token|hash|point|boundary|boundarie|split|date|url|path)s?$/i;
const SPELT_AS_COLUMN = /^[a-z]{2,}(?:_[a-z]+)+$/i;

/**
 * Whether the first row of one column is its name, though no reader knows it. It is if it is a word that names a column, or is spelt
 * as columns are while the rows below it are not.
 */
export function isColumnName({ cells: [name = ''] }: Row, below: readonly Row[]): boolean {
  const isAlike = (pattern: RegExp): boolean => below.slice(0, 20).some(({ cells }) => pattern.test(cells[0]!));
  return [COLUMN_WORD, SPELT_AS_COLUMN].some((pattern) => pattern.test(name) && !isAlike(pattern));
}

/** For a header that only `isColumnName` speaks for. */
export function headerNote({ header }: Pick<Table, 'header'>): Diagnostic[] {
  if (!header) return [];
  const title = `${quote(header.cells[0]!)} is treated as a header`;
  return [
    { code: 'ambiguous', title, detail: 'If it is a key, put a line with the word “key” above it.', span: header },
  ];
}
