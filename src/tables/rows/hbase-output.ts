import { attempt, type Diagnostic, type Span, uncertain } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { count, number } from '../../core/base/words.ts';
import { encodeText } from '../../core/cells/value-text.ts';
import { interpretEscapes } from '../../core/keys/escaped.ts';
import { keyOfText, type Key } from '../../core/keys/key.ts';
import { parseType } from '../../core/sql/types.ts';
import { FIT, fitOfMarker } from '../../text/detection.ts';
import { entriesOf, isMetaScan, type OutputBlock, outputBlocks } from '../../text/hbase-columns.ts';
import { headOf, withPlainSpaces } from '../../text/noise.ts';
import { rubyString } from '../../text/quoting/ruby.ts';
import { Scanner } from '../../text/scanner.ts';
import { besideKeysOfOutput } from './hbase-passages.ts';
import { isLater, type CellsFormat, type CellsInput, type RawCell } from './model.ts';

/** Up to the quote that opens the row key. The table is absent after `t.get`. */
const GET_COMMAND = /\bget[ (]\s*(?:(['"])[^'"]*\1\s*,\s*)?(?=['"])/;
const TABLE_IN_COMMAND = /\b(?:scan|get)[ (]\s*['"]([^'"]+)['"]\s*(?:[,"'|]|(?:\)\s*)?$)/;
/** A column with a formatter of its own: `'cf:n:toLong'` or `'cf:n:c(SomeClass).method'`. */
const COLUMN_FORMATTER = /['"]([^'":]+:[^'"]*?):((?:c\([\w.]+\)\.)?to[A-Z]\w*|c\([\w.]+\)\.\w+)['"]/g;
/** A space that ended a wrapped line may have been stripped. */
const CELL = /^(?:column=(.*?), ?)?timestamp=([^,]*), ?(?:type=Put, ?)?value=(.*)$/;

export const hbaseOutput: CellsFormat = {
  label: 'HBase shell output',
  fit(text) {
    const head = withPlainSpaces(headOf(text)).replace(/^(.{2000}).+$/gm, '$1');
    if (isMetaScan(head)) return FIT.marked;
    if (/^[ \t]*(?:ROW\s+COLUMN\+CELL|COLUMN\s+CELL)[ \t]*$/m.test(head)) return FIT.certain;
    return fitOfMarker(
      head,
      /(?<![^\n ])(?:COLUMN\+CELL|column=.*, ?timestamp=\d|[^\s:]*:\S* +timestamp=\d)/,
      FIT.strong,
    );
  },
  read,
};

const bytesIn = (printed: string): Key => interpretEscapes(keyOfText(printed));

function read(text: string): CellsInput {
  const cells: RawCell[] = [];
  const skipped: Span[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const block of outputBlocks(withPlainSpaces(text))) {
    const first = cells.length;
    const { command } = block;
    const get = GET_COMMAND.exec(command);
    const keyOfGet =
      (get && attempt([], () => rubyString(new Scanner(command, /\s+/y, get.index + get[0].length)))) ?? null;
    const stored = storedValues(command);
    const table = TABLE_IN_COMMAND.exec(command)?.[1];
    let markers: Marker[] = [];
    for (const { left, right, from, to, isPadded, mayBeCut } of entriesOf(block)) {
      const [, named, timestamp, printed] = CELL.exec(right) ?? [];
      const marker = markerIn(left, right);
      if (marker) markers = [...markers.filter(({ row }) => row === marker.row), marker];
      if (timestamp === undefined || printed === undefined) {
        skipped.push({ from, to });
        continue;
      }
      const column = named ?? left;
      const value: StoredValue = mayBeCut
        ? { value: bytesIn(printed), notStored: { kind: 'shifted', cause: '' } }
        : stored(column, printed, right.length - right.indexOf('timestamp='));
      const key = named === undefined ? keyOfGet : bytesIn(left);
      const isDeleted = markers.some((each) => hides(each, named === undefined ? '' : left, column, timestamp));
      cells.push({ key, column: bytesIn(column), timestamp, from, to, isPadded, table, isDeleted, ...value });
      checkCount(cells.length, 'cells');
    }
    // A row of only delete markers is counted too.
    if (block.rowCount && !get && markers.length === 0)
      diagnostics.push(...missingRows(cells.slice(first), block.rowCount));
  }
  return { cells, skipped, diagnostics, besideKeys: () => besideKeysOfOutput(withPlainSpaces(text)) };
}

/** Older shells count cells. */
function missingRows(
  cells: readonly RawCell[],
  { rows, from, to }: NonNullable<OutputBlock['rowCount']>,
): Diagnostic[] {
  const found = new Set(cells.map(({ key }) => key));
  if (found.size === 0 || found.size >= rows || cells.length === rows || found.has(null)) return [];
  const title = `The output says ${count(rows, 'row')}, and has ${number(found.size)}`;
  return [uncertain(title, 'The others were not decoded, or checked.', 'paste all of the output', { from, to })];
}

/** What a raw scan prints for a deletion, before the cells that it hides. */
interface Marker {
  readonly row: string;
  readonly column: string;
  readonly timestamp: string;
  readonly type: string;
}

function markerIn(row: string, right: string): Marker | undefined {
  if (!right.includes('type=Delete')) return undefined;
  const [, column = '', timestamp = '', type] =
    /^column=(.*?), ?timestamp=([^,]*), ?type=(Delete\w*)/.exec(right) ?? [];
  return type ? { row, column, timestamp, type } : undefined;
}

function hides(marker: Marker, row: string, column: string, timestamp: string): boolean {
  const isCovered = marker.type.startsWith('DeleteFamily')
    ? column.startsWith(marker.column)
    : column === marker.column;
  const isOneVersion = marker.type === 'Delete' || marker.type === 'DeleteFamilyVersion';
  return (
    row === marker.row &&
    isCovered &&
    (isOneVersion ? timestamp === marker.timestamp : !isLater(timestamp, marker.timestamp))
  );
}

/** The shell's conversions that can be undone. */
const CONVERSIONS: Readonly<Record<string, string>> = {
  toLong: 'BIGINT',
  toInt: 'INT',
  toShort: 'SMALLINT',
  toDouble: 'DOUBLE',
  toFloat: 'FLOAT',
  toBoolean: 'BOOLEAN',
};

type StoredValue = Pick<RawCell, 'value' | 'isPadded' | 'notStored'>;

/** A command can change what is printed of a value. `length` counts from `timestamp=` on. */
function storedValues(command: string): (column: string, printed: string, length: number) => StoredValue {
  const methods = new Map([...command.matchAll(COLUMN_FORMATTER)].map(([, column, method]) => [column!, method!]));
  const forAll = /\bFORMATTER['"]?\s*=>\s*['"](\w+)/.exec(command)?.[1];
  const longest = Number(/\bMAXLENGTH['"]?\s*=>\s*(\d+)/.exec(command)?.[1] ?? Infinity);
  const hasNoValues = /(?<!First)KeyOnlyFilter/.test(command);
  return (column, printed, length) => {
    const method = (methods.get(column) ?? forAll ?? 'toStringBinary').replace(/^c\([\w.]*\bBytes\)\./, '');
    const value = bytesIn(printed);
    if (hasNoValues) return { value, notStored: { kind: 'absent', cause: 'KeyOnlyFilter' } };
    if (length >= longest) return { value, notStored: { kind: 'cut', cause: 'MAXLENGTH' } };
    const brokenEscape = /\\x[\dA-F]?$/.exec(printed)?.[0];
    if (method === 'toStringBinary')
      return brokenEscape ? { value, notStored: { kind: 'broken', cause: brokenEscape } } : { value };
    if (method === 'toString') return { value: keyOfText(printed) };
    const unknown: StoredValue = { value, notStored: { kind: 'converted', cause: method } };
    if (!Object.hasOwn(CONVERSIONS, method)) return unknown;
    try {
      return { value: encodeText(parseType(CONVERSIONS[method]!), printed), isPadded: undefined };
    } catch {
      return unknown;
    }
  };
}
