import { attempt, type Diagnostic, type Span, syntaxError } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { lineAround, skippedLines } from '../../core/base/lines.ts';
import { quote } from '../../core/base/words.ts';
import { formatBareKey, hexEscape, parseRowKey, quoteKey } from '../../core/keys/escaped.ts';
import { EMPTY_KEY, type Key } from '../../core/keys/key.ts';
import { type Spelling, SPELLINGS } from '../../core/keys/spellings.ts';
import type { Sample } from '../../core/ranges/splits.ts';
import { FIT } from '../../text/detection.ts';
import { LINES } from '../../text/list-edits.ts';
import { headOf } from '../../text/noise.ts';
import { unusedCells } from '../../text/passages/table.ts';
import {
  ALIGNED,
  headerNote,
  isColumnName,
  type RowsStart,
  readTable,
  type Row,
  rowsIn,
  SEPARATORS,
} from '../../text/table.ts';
import { areSpacesBytes, KEYS_LOOKED_AT, spellingNamedBy, spellsWords } from '../spelling.ts';
import { listEditor } from './edit.ts';
import { isOffset, parseOffset, type SamplesFormat, type SamplesInput, type SourcedSample } from './model.ts';

/** A key and an optional offset on each line: typed, or saved by a spreadsheet. */
export const sampleTable: SamplesFormat = {
  label: 'a table of keys',
  // Bare keys could be anything, so only a header or offsets speak for it.
  fit(text) {
    const lines = headOf(text).split('\n', 50).join('\n');
    const { samples = [], hasHeader } = attempt([], () => read(lines)) ?? {};
    const hasOffsets = samples.some(({ offsetBytes }) => offsetBytes !== null);
    if (hasOffsets && hasHeader) return FIT.marked;
    return hasOffsets || /^[^\w\n]{0,20}row[ _]?keys?[^\w\n]{0,20}$/im.test(lines) ? FIT.mentioned : FIT.possible;
  },
  read,
};

const KEY_NAME =
  /^(?:(?:sampled?|split|start|end|tablet|region)?(?:row)?keys?(?:hex|base64|b64|text)?|row|sample|splitpoints?)$/;
/** For a table of one column. A lone word such as `row` may well be a key. */
const LONE_KEY_NAME =
  /^(?:(?:sampled?|split|start|end|stop|tablet|region)*(?:row)?keys?|split(?:point|row)s?|splits|(?:start|stop|end)row|boundaries)$/;
const OFFSET_NAME = /^(?:(?:cumulative)?(?:bytes?)?offsets?(?:in)?(?:bytes?)?|(?:cumulative)?bytes)$/;
const SEPARATOR_NAMES: Readonly<Record<string, string>> = {
  '\t': 'tab',
  ',': 'comma',
  ';': 'semicolon',
  '|': 'pipe',
  [ALIGNED]: 'space',
};
const MOST_TITLE_ROWS = 3;

function read(text: string): SamplesInput & { hasHeader: boolean } {
  const isHeader = (names: readonly string[], row: Row, below: readonly Row[]): boolean => {
    if (row.isUnderlined) return true;
    if (names.length > 1)
      return names.some((name) => KEY_NAME.test(name)) && names.some((name) => OFFSET_NAME.test(name));
    const rowsAbove = text.slice(0, row.from).trim().split(/\n+/).filter(Boolean).length;
    return LONE_KEY_NAME.test(names[0]!) ? rowsAbove <= MOST_TITLE_ROWS : rowsAbove === 0 && isColumnName(row, below);
  };
  const table = readTable(text, {
    isHeader,
    withoutHeader: (rowsBy) => guessRowsStart(text, rowsBy),
    hasComments: true,
  });
  const { skipped } = table;
  const isOfLines = !/^\s*(?:\[\s*)?\{\s*"/.test(text);
  const hasHeader = table.header !== undefined || !isOfLines;
  const names = table.names!;
  const isOneColumn = names.length === 1;
  // A lone header may stand over offsets all the same.
  const { separator = ',', rows } =
    isOneColumn && table.separator === undefined && isOfLines ? { rows: withOffsetsApart(table.rows) } : table;
  const keyColumn = isOneColumn ? 0 : names.findIndex((name) => KEY_NAME.test(name));
  const offsetColumn = isOneColumn ? 1 : names.findIndex((name) => OFFSET_NAME.test(name));
  if (keyColumn < 0) throw syntaxError('Expected a column of keys, such as “row_key”', rows[0]);
  if (!hasHeader)
    for (const { from, to } of skipped.slice(-1)) refuseOtherUnit(text.slice(from, to), separator, { from, to });
  checkCount(rows.length - 1, 'samples');
  const named = hasHeader ? spellingNamedBy(table.labels[keyColumn] ?? '') : undefined;
  const spelling = spellingOf(
    rows.slice(0, KEYS_LOOKED_AT).flatMap(({ cells }) => cells[keyColumn] || []),
    named,
  );
  const samples = withKeysSpaces(rows, keyColumn, separator).map((row) =>
    sampleOf(row, keyColumn, offsetColumn, names.length, spelling),
  );
  checkCount(samples.filter(({ key }) => key !== '').length, 'samples');
  const hasOffsets = samples.some(({ offsetBytes }) => offsetBytes !== null);
  const order = keyColumn > offsetColumn && hasOffsets ? 'offset and key' : 'key and offset';
  const rowFor = (key: Key): string => {
    const cells = Array<string>(Math.max(hasHeader ? names.length : 1, hasOffsets ? 2 : 1))
      .fill('')
      .with(keyColumn, spelling?.write(key) ?? sampleKey(key));
    return /^\s*\|/.test(rows.at(-1)?.text ?? '') ? `| ${cells.join(' | ')} |` : cells.join(separator);
  };
  return {
    samples,
    hasHeader,
    unusedParts: () => unusedCells(text, table, [keyColumn, offsetColumn]),
    edit:
      isOfLines && separator !== ALIGNED ? listEditor(text, samples, LINES, rowFor, text.trimEnd().length) : undefined,
    label: hasOffsets ? `${order}${isOfLines ? `, ${SEPARATOR_NAMES[separator]}-separated` : ''}` : 'one key a line',
    diagnostics: [
      ...skippedLines(skipped, 'Such a line is treated as a title, a total or a comment.'),
      ...(hasHeader ? [] : doubts(text, samples)),
      ...(spelling && !named ? [spellingNote(spelling, samples[0]!)] : []),
      ...(isOneColumn && !LONE_KEY_NAME.test(names[0]!) ? headerNote(table) : []),
    ],
  };
}

/** Undefined for the escaped spelling, which is the usual one. */
function spellingOf(keys: readonly string[], named: string | undefined): Spelling | undefined {
  const isPadded = keys.length > 2 && 3 * keys.filter((key) => key.endsWith('=')).length >= keys.length;
  if (named === 'escaped') return undefined;
  const name = named ?? (spellsWords(keys) ? 'hex' : isPadded ? 'base64' : undefined);
  const spelling = SPELLINGS.find((each) => each.name === name);
  return named || keys.every((key) => spelling?.read(key)) ? spelling : undefined;
}

function spellingNote({ name }: Spelling, span: Span): Diagnostic {
  const detail = 'If they are text, put the header “rowkey_text,offset” above them.';
  return { code: 'ambiguous', title: `The samples are read as ${name}`, detail, span };
}

function withKeysSpaces(rows: readonly Row[], keyColumn: number, separator: string): readonly Row[] {
  if (separator === ALIGNED || separator === '|') return rows;
  const keyIn = ({ text }: Row): string => text.split(separator)[keyColumn] ?? '';
  const isSpaced = (row: Row): boolean => row.text.includes(' ') && !row.text.includes('"') && keyIn(row).trim() !== '';
  if (
    !rows.some(isSpaced) ||
    !areSpacesBytes(rows.map((row) => ({ ...row, text: keyIn(row) })).filter(({ text }) => text.trim()))
  )
    return rows;
  return rows.map((row) => (isSpaced(row) ? { ...row, cells: row.cells.with(keyColumn, keyIn(row)) } : row));
}

function withOffsetsApart(rows: readonly Row[]): Row[] {
  return rows.map((row) => ({ ...row, cells: rowsIn(row.text, ',')[0]?.cells ?? [] }));
}

/** Such a header is not known as one, and must not pass for a title. */
function refuseOtherUnit(title: string, separator: string, span: Span): void {
  const cells = title.startsWith('# ') ? [] : (rowsIn(title, separator)[0]?.cells ?? []);
  const named = cells.length > 1 && cells.find((cell) => /(?:^|[\s_(])[kmgt]i?b\)?$/i.test(cell));
  if (!named) return;
  const detail =
    'An offset is the number of bytes before its key. Convert the column, or remove it to use the keys alone.';
  throw syntaxError(`The column ${quote(named)} is not in bytes`, span, detail);
}

/** Without a header, some lines could as well be something else. */
function doubts(text: string, [first, ...rest]: readonly SourcedSample[]): Diagnostic[] {
  if (!first || first.offsetBytes !== null || rest.length === 0) return [];
  const note = (title: string, detail: string): Diagnostic[] => [{ code: 'ambiguous', title, detail, span: first }];
  const hasEmptyCell = /[,;\t]$/.test(lineAround(text, first.from).text);
  if (!hasEmptyCell && rest.every(({ offsetBytes }) => offsetBytes !== null)) {
    return note(
      `${quoteKey(first.key)} is read as a key`,
      'It alone has no offset. If it is a title, remove it or add a header under it.',
    );
  }
  const endsInNumber = rest.every(({ key, offsetBytes }) => offsetBytes === null && /[| ]\d+$/.test(key));
  return endsInNumber
    ? note(
        'Each line is read as one whole key',
        'If the number at its end is an offset, put a comma or a tab before it.',
      )
    : [];
}

function sampleOf(
  row: Row,
  keyColumn: number,
  offsetColumn: number,
  width: number,
  spelling: Spelling | undefined,
): SourcedSample {
  const { cells, from, to } = row;
  if (cells.slice(Math.max(2, width)).some(Boolean)) {
    const detail =
      'A comma inside a key is written “\\x2c”. Further columns need a header that names the key and the offset.';
    throw syntaxError('Expected a key and an offset, but the line has more fields', row, detail);
  }
  const [keyText, offsetText] = [cells[keyColumn] ?? '', cells[offsetColumn]?.trim() ?? ''];
  const at = (cell: string): number => from + Math.max(0, row.text.indexOf(cell));
  const offsetBytes = offsetText === '' ? null : parseOffset(offsetText, { from: at(offsetText), to });
  if (keyText === '*' || keyText === '') return { key: EMPTY_KEY, offsetBytes, from, to };
  const key = spelling ? spelling.read(keyText) : parseRowKey(keyText, at(keyText));
  if (key === null) throw syntaxError(`${quote(keyText)} is not ${spelling!.name}`, row);
  return { key, offsetBytes, from, to };
}

function guessRowsStart(text: string, rowsBy: (separator: string) => readonly Row[]): RowsStart {
  for (const separator of SEPARATORS) {
    const rows = rowsBy(separator);
    for (const names of [
      ['key', 'offset'],
      ['offset', 'key'],
    ]) {
      const [keyColumn, offsetColumn] = [names.indexOf('key'), names.indexOf('offset')];
      const hasOffset = ({ cells }: Row): boolean => cells.length > 1 && isOffset(cells[offsetColumn]!.trim());
      const first = rows.findIndex(hasOffset);
      if (first < 0) continue;
      const body = rows.slice(first);
      const isPlain = keyColumn === 0 && (separator === ',' || separator === '\t');
      const fits = isPlain ? body.every((row) => hasOffset(row) || !row.cells[1]) : body.every(hasOffset);
      // `user;1` and `user;2` are two keys. Pipes are so common in keys that only an end-of-table row makes one a separator.
      const repeatsKeys =
        new Set(body.map(({ cells }) => cells[keyColumn])).size < new Set(body.map(({ cells }) => cells.join())).size;
      const endsTable = (): boolean => rowsIn(text.slice(-8192), separator).at(-1)?.cells[keyColumn] === '';
      if (!fits || (separator === ';' && repeatsKeys) || (separator === '|' && !endsTable())) continue;
      const isTitle = (row: Row, at: number): boolean => {
        if (row.cells[1]) return true;
        const isWords = /\S \S|^(?:[A-Z][a-z]{2,}|samples|tablets|regions)\W*$/.test(row.text.trim());
        const standsApart = row.to + 1 < rows[at + 1]!.from && /^\s*[A-Z]/.test(row.text);
        return (isWords || standsApart) && body.every(hasOffset);
      };
      return { firstRow: first <= MOST_TITLE_ROWS && rows.slice(0, first).some(isTitle) ? first : 0, separator, names };
    }
  }
  return { separator: rowsBy('\t').some(({ text: row }) => row.includes('\t')) ? '\t' : ',', names: ['key', 'offset'] };
}

/** Under a header, so that no key can be taken for anything else. */
export function writeSamples(samples: readonly Sample[]): string {
  const lines = samples.map(({ key, offsetBytes }) => `${sampleKey(key)},${offsetBytes ?? ''}`);
  return ['row_key,offset_bytes', ...lines].join('\n');
}

export function sampleKey(key: Key): string {
  return formatBareKey(key).replace(/^[#`~]|["'{|=;]|(?<=offset_?bytes\s{0,80}):/gi, hexEscape);
}
