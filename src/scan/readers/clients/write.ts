import { GO_STRING, JAVA_STRING, JAVASCRIPT_STRING, PYTHON_BYTES } from '../../../code/syntax/quotings.ts';
import { spellBody, type Quoting } from '../../../code/syntax/strings.ts';
import { toHex } from '../../../core/keys/encodings.ts';
import { EMPTY_KEY, readableTextOf, type Key } from '../../../core/keys/key.ts';
import { coalesce } from '../../../core/ranges/coalesce.ts';
import {
  isIncluded,
  isPrefix,
  isSingleKey,
  isWholeTable,
  SIDES,
  spanning,
  type RowRange,
  type Side,
} from '../../../core/ranges/range.ts';
import type { RangeShape } from '../../model/ranges.ts';
import type { Spell } from './editing/elements.ts';

/* Keys and ranges as each client's code. This loads without the grammars. */

function quoted(body: string, quoting: Quoting, mark = '"'): string {
  return mark + spellBody(body, quoting, mark)! + mark;
}

/** Null unless the key is text that a person can read. */
export function javaString(key: Key): string | null {
  const text = readableTextOf(key);
  return text === null ? null : quoted(text, JAVA_STRING);
}

export function javaByteString(key: Key): string {
  const text = javaString(key);
  return text === null ? `ByteString.fromHex("${toHex(key)}")` : `ByteString.copyFromUtf8(${text})`;
}

/** A string that `Bytes.toBytesBinary` reads as the key. */
export function javaBinaryString(key: Key): string {
  return quoted(
    key.replace(/[^ -[\]-z|~]/g, (byte) => `\\x${toHex(byte as Key).toUpperCase()}`),
    JAVA_STRING,
  );
}

export function javaByteArray(key: Key): string {
  const text = javaString(key);
  return text === null ? `Bytes.toBytesBinary(${javaBinaryString(key)})` : `Bytes.toBytes(${text})`;
}

export function pythonBytes(key: Key): string {
  return `b${quoted(key, PYTHON_BYTES)}`;
}

export function goString(key: Key): string {
  return quoted(key, GO_STRING);
}

export function nodeKey(key: Key): string {
  const text = readableTextOf(key);
  return text === null ? `Buffer.from('${toHex(key)}', 'hex')` : quoted(text, JAVASCRIPT_STRING, "'");
}

export function javaKey(key: Key): string {
  return javaString(key) ?? javaByteString(key);
}

export function writeByteStringSide(range: RowRange, side: Side, write = javaKey): string {
  return range[side] === '' ? '' : `.${side}${isIncluded(range, side) ? 'Closed' : 'Open'}(${write(range[side])})`;
}

export function writeByteStringRange(range: RowRange, write = javaKey): string {
  return `ByteStringRange.unbounded()${SIDES.map((side) => writeByteStringSide(range, side, write)).join('')}`;
}

/** The connector's builder calls a range `rowRange`, and the client's Query `range`. */
export function writeJavaCall(
  { range, kind }: RangeShape,
  method: 'rowRange' | 'range',
  spell: Spell = () => null,
): string {
  const write = (key: Key): string => spell(key) ?? javaKey(key);
  if (kind === 'prefix') return `.prefix(${write(range.start)})`;
  if (kind === 'key' && method === 'range') return `.rowKey(${write(range.start)})`;
  const keys = [range.start, range.end];
  const isPlain = !keys.includes(EMPTY_KEY) && !range.startOpen && !range.endClosed;
  // Both must be strings, or both ByteStrings.
  const pair = isPlain && [keys.map(spell), keys.map(javaString)].find((written) => !written.includes(null));
  return `.${method}(${pair ? pair.join(', ') : writeByteStringRange(range, write)})`;
}

function asRangeOrPrefix(range: RowRange): RangeShape {
  return { range, kind: isPrefix(range) ? 'prefix' : 'range' };
}

export function writeBuilder(ranges: readonly RowRange[]): string {
  return `${['builder', ...ranges.map((range) => `    ${writeJavaCall(asRangeOrPrefix(range), 'rowRange')}`)].join('\n')};`;
}

export function writeHBaseSide(range: RowRange, side: Side, write = javaByteArray): string {
  if (range[side] === '') return '';
  return side === 'start'
    ? `.withStartRow(${write(range.start)}${range.startOpen ? ', false' : ''})`
    : `.withStopRow(${write(range.end)}${range.endClosed ? ', true' : ''})`;
}

export function writeHBaseRowRange(
  { start, startOpen, end, endClosed }: RowRange,
  name = 'MultiRowRangeFilter.RowRange',
  write = javaByteArray,
): string {
  return `new ${name}(${write(start)}, ${!startOpen}, ${write(end)}, ${endClosed})`;
}

/** Several ranges take a filter, and the scan still starts at the first and stops at the last. */
export function writeHBaseScan(given: readonly RowRange[]): string {
  const ranges = coalesce(given);
  const hull = spanning(ranges[0]!, ranges.at(-1)!);
  const calls =
    ranges.length === 1 && isPrefix(hull)
      ? [`.setRowPrefixFilter(${javaByteArray(hull.start)})`]
      : SIDES.map((side) => writeHBaseSide(hull, side)).filter(Boolean);
  const listed = ranges.map((range) => `        ${writeHBaseRowRange(range)}`).join(',\n');
  if (ranges.length > 1) calls.push(`.setFilter(new MultiRowRangeFilter(Arrays.asList(\n${listed})))`);
  return `${['Scan scan = new Scan()', ...calls].join('\n    ')};`;
}

/** `flag` is how the client ends the names of its flags. */
export function writePythonBounds(range: RowRange, flag: 'inclusive' | 'is_inclusive', write = pythonBytes): string {
  const { start, startOpen, end, endClosed } = range;
  const parts = [
    start && `start_key=${write(start)}`,
    end && `end_key=${write(end)}`,
    startOpen && `start_${flag}=False`,
    endClosed && `end_${flag}=True`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function writeRowSetCall(range: RowRange, write = pythonBytes): string {
  return isSingleKey(range)
    ? `add_row_key(${write(range.start)})`
    : `add_row_range_from_keys(${writePythonBounds(range, 'inclusive', write)})`;
}

export function writePython(ranges: readonly RowRange[]): string {
  if (ranges.some((range) => isWholeTable([range]))) return 'rows = table.read_rows()';
  const calls = ranges.map((range) => `row_set.${writeRowSetCall(range)}`);
  return ['row_set = RowSet()', ...calls, 'rows = table.read_rows(row_set=row_set)'].join('\n');
}

export function goRangeName({ startOpen, endClosed }: Pick<RowRange, 'startOpen' | 'endClosed'>): string {
  if (startOpen) return endClosed ? 'NewOpenClosedRange' : 'NewOpenRange';
  return endClosed ? 'NewClosedRange' : 'NewRange';
}

/** Without the package's name. */
export function writeGoRange({ range, kind }: RangeShape, write = goString): string {
  if (kind === 'prefix') return `PrefixRange(${write(range.start)})`;
  if (range.end === '' && !range.startOpen) return `InfiniteRange(${write(range.start)})`;
  return `${goRangeName(range)}(${write(range.start)}, ${write(range.end)})`;
}

export function writeGo(ranges: readonly RowRange[]): string {
  const areKeys = ranges.every(isSingleKey);
  const items = ranges.map(
    (range) => `\t${areKeys ? goString(range.start) : `bigtable.${writeGoRange(asRangeOrPrefix(range))}`},\n`,
  );
  return `rows := bigtable.${areKeys ? 'RowList' : 'RowRangeList'}{\n${items.join('')}}\nerr := table.ReadRows(ctx, rows, visit)`;
}

/** Node includes both ends unless it is told not to. Its own prefixes are raised as text, so they are not used. */
export function writeNodeRange(range: RowRange, write = nodeKey): string {
  const sides = SIDES.map((side) => writeNodeSide(range, side, write)).filter(Boolean);
  return `{${sides.join(', ')}}`;
}

export function writeNodeSide(range: RowRange, side: Side, write = nodeKey): string {
  if (range[side] === '') return '';
  const key = write(range[side]);
  return `${side}: ${isIncluded(range, side) ? key : `{value: ${key}, inclusive: false}`}`;
}

export function writeNode(ranges: readonly RowRange[]): string {
  if (ranges.some((range) => isWholeTable([range]))) return 'const [rows] = await table.getRows();';
  const option = (name: string, items: readonly string[]): string =>
    items.length === 0 ? '' : `  ${name}: [\n${items.map((item) => `    ${item},\n`).join('')}  ],\n`;
  const keys = ranges.filter(isSingleKey).map(({ start }) => nodeKey(start));
  const others = ranges.filter((range) => !isSingleKey(range)).map((range) => writeNodeRange(range));
  return `const [rows] = await table.getRows({\n${option('keys', keys)}${option('ranges', others)}});`;
}
