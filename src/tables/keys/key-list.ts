import { attempt, type Diagnostic, type Span, syntaxError } from '../../core/base/finding.ts';
import { checkCount, checkKeySize } from '../../core/base/limits.ts';
import { skippedLines, trimLine } from '../../core/base/lines.ts';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { list, quote } from '../../core/base/words.ts';
import { LITERAL_ESCAPE, parseEscaped } from '../../core/keys/escaped.ts';
import { EMPTY_KEY, type Key } from '../../core/keys/key.ts';
import { readKey, SPELLINGS } from '../../core/keys/spellings.ts';
import { cutKey } from '../../layout/cut.ts';
import type { Layout } from '../../layout/layout.ts';
import { unusedCells } from '../../text/passages/table.ts';
import { namesSecret } from '../../text/secret-names.ts';
import { checkNotWithheld, headerNote, unwrapped, type Row } from '../../text/table.ts';
import { areSpacesBytes, KEYS_LOOKED_AT, spellingNamedBy, spellsWords } from '../spelling.ts';
import { keyTableOf, type KeyTable } from './key-table.ts';
import { spanOf, type KeysInput } from './model.ts';
import { readTimeColumn } from './write-times.ts';

const ROUNDED = /^\d(?:[.,]\d+)?E\+\d\d$/;

/** A key on each line, or in one column of a table. All are in one spelling. */
export function readKeyList(text: string, wanted: string | null, column: number | null, layout?: Layout): KeysInput {
  const table = withFittingColumn(withoutListMarks(text), column, layout);
  const { rows } = table;
  checkCount(rows.length, 'keys');
  const firstCells = rows
    .slice(0, KEYS_LOOKED_AT)
    .map((row) => cellOf(row, table))
    .filter(Boolean);
  const named = spellingNamedBy(table.labels[Math.max(0, table.column - 1)] ?? '');
  const spellings = spellingsOf(firstCells, named);
  const hasFewRemarks =
    firstCells.filter((cell) => cell.includes(' ') || REMARK.test(cell)).length <= mostStrays(firstCells.length);
  const spelling = SPELLINGS.find(({ name }) => name === (wanted ?? spellings[0])) ?? SPELLINGS[0]!;
  const keys: Key[] = [];
  const spans = new Int32Array(2 * rows.length);
  const timeCells: string[] = [];
  const keyless: Span[] = [];
  let unread = 0;
  const keepsSpaces = table.column === 0 && areSpacesBytes(rows);
  for (const row of rows) {
    const cell = keepsSpaces || needsItsSpaces(row, table, layout) ? row.text : cellOf(row, table);
    if (row.cells.length > 1) checkNotWithheld(cell, row);
    const key = spelling.read(cell);
    if (cell === '' || key === '' || cell === WITHHELD_MARK || (hasFewRemarks && rows.length >= 5 && REMARK.test(cell)))
      keyless.push(row);
    else if (key === null && unread++ < mostStrays(rows.length)) keyless.push(row);
    else if (key === null)
      throw syntaxError(`${quote(cell)} is not ${spelling.name}`, row, 'Choose another spelling for the keys.');
    else if (ROUNDED.test(cell))
      throw syntaxError(
        `${quote(cell)} is a long number that a spreadsheet has rounded`,
        row,
        'Import the column as text.',
      );
    else {
      checkKeySize(key.length, row);
      spans[2 * keys.length] = row.from;
      spans[2 * keys.length + 1] = row.to;
      keys.push(key);
      if (table.timeColumn !== undefined) timeCells.push(row.cells[table.timeColumn] ?? '');
    }
  }
  const spanAt = (at: number): Span => spanOf({ spans }, at)!;
  const written =
    timeCells.length > 0 ? readTimeColumn(table.columns[table.timeColumn!]!, timeCells, spanAt) : undefined;
  return {
    keys,
    spans,
    times: written?.times ?? null,
    keysPerEntry: 1,
    isOutput: false,
    label: table.column > 0 ? 'a table' : 'a list',
    spelling: spelling.name,
    isSpellingChosen: wanted !== null || named === spelling.name,
    spellings,
    columns: table.columns,
    column: table.column,
    isColumnGuessed: table.isGuessed && table.names !== null && table.columns.length > 1 && !layout,
    unusedParts: () =>
      unusedCells(text, table.column > 0 ? table : { ...table, rows: [] }, [table.column - 1, table.timeColumn ?? -1]),
    diagnostics: [
      ...guessNote(table, rows[0]),
      ...(wanted === null && named === undefined ? hexNote(spelling.name, firstCells, rows[0]) : []),
      ...(written?.diagnostics ?? []),
      ...skippedLines(
        [...table.skipped, ...keyless],
        `Such a line holds no key${unread > 0 ? ` that is spelt as ${spelling.name}` : ''}.`,
      ),
    ],
  };
}

/** Where no header names the keys' column, it is the first whose cells fit the layout. With none, any answer would be of other data. */
function withFittingColumn(text: string, chosen: number | null, layout: Layout | undefined): KeyTable {
  const table = keyTableOf(text, chosen);
  const { isGuessed, names, columns, rows, header } = table;
  if (!layout || !isGuessed || !names || columns.length < 2 || rows.length === 0) return table;
  const fits = (cell = ''): boolean =>
    cell !== '' && readKey(cell).some(({ key }) => cutKey(layout, key).fit === 'whole');
  const head = rows.slice(0, KEYS_LOOKED_AT);
  const at = columns.findIndex(
    (label, column) => !namesSecret(label) && 2 * head.filter(({ cells }) => fits(cells[column])).length >= head.length,
  );
  if (at >= 0) return at === table.column - 1 ? table : { ...keyTableOf(text, at + 1), isGuessed };
  const parts = layout.parts.filter(({ salt }) => !salt).map(({ name }) => quote(name));
  throw syntaxError(
    'No column holds keys that fit the layout',
    header,
    `If the columns are a key’s parts, name them ${list(parts, 12)} in the header, or rename the layout’s parts after them. If one holds whole keys, name it “key”.`,
  );
}

/** The brackets of a list in code or JSON, on lines of their own. */
function withoutListMarks(text: string): string {
  const [from, to] = [text.search(/\S/), text.trimEnd().length];
  const isList =
    /^\[[ \t]*\n\s*[^\s{]/.test(text.slice(from, from + 200)) &&
    /\n[ \t]*\]$/.test(text.slice(Math.max(0, to - 200), to));
  return isList ? `${text.slice(0, from)} ${text.slice(from + 1, to - 1)}` : text;
}

/** Whether a line fits the layout only with the spaces at its ends. */
function needsItsSpaces(row: Row, { column }: KeyTable, layout: Layout | undefined): boolean {
  if (!layout || column > 0 || trimLine(row) === row) return false;
  const fits = (text: string): boolean =>
    cutKey(layout, attempt([], () => parseEscaped(text)) ?? EMPTY_KEY).fit === 'whole';
  return fits(row.text) && !fits(trimLine(row).text);
}

function cellOf(row: Row, { column }: KeyTable): string {
  if (column > 0) return row.cells[column - 1] ?? '';
  // A string of code has no line break in it, and a spreadsheet's cell may.
  if (row.text.includes('\n')) return row.cells.join();
  const { text } = trimLine(row);
  return text.endsWith(',') && /['"\]],$/.test(text) ? text.slice(0, -1) : unwrapped(text);
}

/** A rule, a total or a message. Among keys that look nothing like one, it is no key. */
const REMARK = /^(?:[-=_*+]{3,}|\(?\d+ rows?(?:\(s\))?\)?|\w+[:,]? [^#|\\ ]+ [^#|\\]+)$/;

/** Of so many lines, how many may be no keys while the others are. */
function mostStrays(lines: number): number {
  return lines < 5 ? 0 : Math.ceil(lines / 10);
}

/** Those that read the texts and differ in what they read, best first. A few strays do not overrule what most plainly are. */
function spellingsOf(texts: readonly string[], named: string | undefined): string[] {
  const evident = named ?? (spellsWords(texts) ? 'hex' : undefined);
  const readings = texts.map(readKey);
  const isPlainly = (name: string, at: number): boolean =>
    readings[at]![0]!.spelling === name && (name !== 'escaped' || LITERAL_ESCAPE.test(texts[at]!));
  const readsAll = SPELLINGS.map(({ name }) => name).filter((name) => {
    const strays = readings.filter((own) => own.every(({ spelling }) => spelling !== name)).length;
    return (
      strays === 0 ||
      (strays <= mostStrays(texts.length) &&
        (name === evident ||
          (name === 'base64' ? 5 : 2) * texts.filter((_, at) => isPlainly(name, at)).length > texts.length))
    );
  });
  // One Base64 key in three has no padding to announce it by.
  const isAnnounced = (name: string): boolean => readings.some(([best]) => best!.spelling === name);
  const bytesUnder = (name: string): string =>
    readings.map((own) => own.find(({ spelling }) => spelling === name)?.key).join();
  const announced = readsAll.filter((name) => name !== 'escaped' && name !== 'text' && isAnnounced(name));
  const inOrder = [...new Set([...readsAll.filter((name) => name === evident), ...announced, ...readsAll])];
  return inOrder.filter((name, at) => inOrder.findIndex((other) => bytesUnder(other) === bytesUnder(name)) === at);
}

const HEX_OF_ZEROS = /^0000(?:[\da-f]{2})+$/i;

function hexNote(spelling: string, texts: readonly string[], span: Span | undefined): Diagnostic[] {
  if (spelling === 'hex' && spellsWords(texts))
    return [
      {
        code: 'ambiguous',
        title: 'The keys are read as hex',
        detail: 'As hex, they hold readable text. If they are text, put the header “rowkey_text” above them.',
        span,
      },
    ];
  if (
    spelling !== 'escaped' ||
    !texts.every((text) => HEX_OF_ZEROS.test(text)) ||
    !texts.some((text) => /[a-f]/i.test(text))
  )
    return [];
  const detail = 'If each pair of digits is one byte, put the header “rowkey_hex” above them.';
  return [{ code: 'ambiguous', title: 'The keys look like hex, and are read as text', detail, span }];
}

function guessNote(table: KeyTable, span: Span | undefined): Diagnostic[] {
  const { isGuessed, column, columns } = table;
  if (!isGuessed) return [];
  if (columns.length === 0) return headerNote(table);
  const title =
    column === 0 ? 'Each whole line is used as a key' : `The keys are taken from ${quote(columns[column - 1]!)}`;
  return [
    {
      code: 'ambiguous',
      title,
      detail:
        'No column is named like a key. To get another, name it “key” in the header, or choose it under Column on the page.',
      span,
    },
  ];
}
