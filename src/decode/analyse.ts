import { attempt, type Diagnostic } from '../core/base/finding.ts';
import { checkedText, LineIndex } from '../core/base/lines.ts';
import { placeFindings, type PlacedFinding } from '../core/base/report.ts';
import { type Verdict } from '../core/base/verdict.ts';
import { list, quote } from '../core/base/words.ts';
import type { TrailingBytes } from '../core/cells/codec.ts';
import { formatKey } from '../core/keys/escaped.ts';
import { readableTextOf, type Key } from '../core/keys/key.ts';
import type { LayoutInUse } from '../layout/stored-layout.ts';
import { readCells } from '../tables/rows/index.ts';
import { isLater, type RawCell } from '../tables/rows/model.ts';
import type { Values } from '../text/needs.ts';
import { declaredTypes, NO_TYPES, ROW_KEY, withPickedTypes, type CellTypes } from './cell-types.ts';
import { CELL_CHECKS } from './checks.ts';
import { readerFor } from './column-reader.ts';
import { guessColumns, type GuessedColumn, guessOfCell, oddValues, withLostSpace } from './guessed-columns.ts';
import { mayDeclareTypes } from './may-declare.ts';
import type { ColumnReads, Decoded, DecodedCell } from './model.ts';
import { layoutOfRows, type LayoutRequest } from './row-layout.ts';
import { Inflater } from './structures/gzip.ts';
import { isProtoFile, messagesIn } from './structures/proto-text.ts';
import type { Message } from './structures/shapes.ts';
import { cellsVerdict } from './verdict.ts';

export interface CellsRequest extends LayoutRequest {
  readonly text: string;
  /** A DDL that gives the types, or a `.proto` file. */
  readonly source?: string;
  /** Set when `source` is borrowed from the Scan view, where it need not be a DDL at all. */
  readonly isSourceOptional?: boolean;
  readonly table?: string;
  /** For a `source` that is code or a template. */
  readonly values?: Values;
  readonly columnTypes?: readonly { column: string; type: string }[];
  readonly trailing?: TrailingBytes;
  readonly nullLiteral?: string;
  /** For a plain list. */
  readonly spelling?: string;
}

export interface CellAnalysis {
  readonly layout: LayoutInUse | null;
  readonly types: CellTypes;
  readonly guessed: ReadonlyMap<string, GuessedColumn>;
  readonly messages: readonly Message[];
  /** What the paste was read as. */
  readonly label: string;
  /** Other spellings that a plain list could be in. */
  readonly spellings: readonly string[];
  readonly cells: readonly DecodedCell[];
  readonly keys: ReadonlyMap<Key, Decoded>;
  readonly columns: readonly ColumnReads[];
  readonly verdict: Verdict;
  readonly findings: readonly PlacedFinding[];
}

/** Gives the SQL that code, YAML or a template holds, which may be none, and undefined for any other text. */
export type ScriptFinder = (source: string, values?: Values) => string | undefined;

export function analyseCells(request: CellsRequest, scriptWithin?: ScriptFinder): CellAnalysis {
  const diagnostics: Diagnostic[] = [];
  const text = attempt(diagnostics, () => checkedText(request.text)) ?? '';
  const source = attempt(diagnostics, () => checkedText(request.source ?? ''), 'source') ?? '';
  const input = readCells(text, request.spelling);
  const names = new Map<Key, string>();
  for (const { column } of input.cells)
    if (!names.has(column)) names.set(column, readableTextOf(column) ?? formatKey(column));
  const isProto = !request.isSourceOptional && isProtoFile(source);
  const messages = isProto ? messagesIn(source, diagnostics) : [];
  const declared = typesDeclaredIn(
    { ...request, source: isProto ? '' : source },
    scriptWithin,
    new Set(names.values()),
    diagnostics,
  );
  const { trailing = declared.trailing, nullLiteral = declared.nullLiteral } = request;
  const types = withPickedTypes({ ...declared, trailing, nullLiteral }, request.columnTypes ?? [], diagnostics);

  const readers = new Map([ROW_KEY, ...names.values()].map((column) => [column, readerFor(column, types)]));
  const columns = new Map([...readers.keys()].map((column) => [column, [] as Decoded[]]));
  const keys = new Map<Key, Decoded>();
  const undeclared = new Map(
    [...names.values()].filter((column) => !types.byColumn.has(column)).map((column) => [column, [] as Key[]]),
  );
  for (const { column, value, notStored } of undeclared.size > 0 ? input.cells : [])
    if (!notStored) undeclared.get(names.get(column)!)?.push(value);
  const guessed = guessColumns(undeclared, types.others, { messages, inflater: new Inflater() }, diagnostics);
  const cells = withVersions(input.cells).map(({ raw, isOlder }): DecodedCell => {
    const column = names.get(raw.column)!;
    const decoded = readers.get(column)!(raw.value, raw);
    if (raw.key !== null && !keys.has(raw.key)) keys.set(raw.key, readers.get(ROW_KEY)!(raw.key, raw));
    if (!isOlder && column !== ROW_KEY) columns.get(column)!.push(decoded);
    const own = raw.notStored ? undefined : guessed.get(column);
    const bytes = own ? withLostSpace(own, raw) : decoded.bytes;
    return { ...decoded, bytes, raw, column, isOlder, guess: own && guessOfCell(own, bytes) };
  });
  const reads = [...columns].map(([column, own]) => ({
    column,
    type: types.byColumn.get(column),
    reads: column === ROW_KEY ? [...keys.values()] : own,
  }));
  const ofKeys = layoutOfRows(request, source, types, [...keys.keys()], diagnostics);
  // The lines of a plain list may be values, which no guess at a key's parts helps with.
  const areValues = guessed.has(ROW_KEY) && guessed.get(ROW_KEY)!.type.isStructure;
  const layout = ofKeys?.origin === 'guess' && areValues ? null : ofKeys;
  const found = [
    ...diagnostics,
    ...input.diagnostics,
    ...severalTables(input.cells),
    ...oddValues(cells, guessed),
    ...CELL_CHECKS.flatMap((check) => reads.flatMap(check)),
  ];
  const findings = placeFindings(found, 'text', {
    text: new LineIndex(text),
    source: new LineIndex(source),
    layout: new LineIndex(String(request.layout ?? '')),
  });
  return {
    layout,
    spellings: input.spellings,
    types,
    guessed,
    messages,
    label: input.label,
    cells,
    keys,
    columns: reads,
    findings,
    verdict: cellsVerdict({ cells, keys, label: input.label, types, guessed, findings }),
  };
}

function typesDeclaredIn(
  { source = '', isSourceOptional, table, values }: CellsRequest,
  scriptWithin: ScriptFinder | undefined,
  columns: ReadonlySet<string>,
  diagnostics: Diagnostic[],
): CellTypes {
  if (source.trim() === '' || (isSourceOptional && !mayDeclareTypes(source))) return NO_TYPES;
  const script = scriptWithin?.(source, values);
  if (script === '' && isSourceOptional) return NO_TYPES;
  if (!script) return declaredTypes(source, table, columns, diagnostics);
  const own: Diagnostic[] = [];
  const types = declaredTypes(script, table, columns, own);
  // The user sees neither the script's places nor a name that stands in for a placeholder.
  for (const each of own) diagnostics.push({ ...each, span: undefined, fix: undefined });
  return { ...types, table: types.table !== null && source.includes(types.table) ? types.table : null };
}

function tablesOf(cells: readonly RawCell[]): string[] {
  return [...new Set(cells.map(({ table }) => table))].filter((table) => table !== undefined);
}

function severalTables(cells: readonly RawCell[]): Diagnostic[] {
  const tables = tablesOf(cells);
  if (tables.length < 2) return [];
  const detail =
    "All are read with one table's types, and their rows are counted together. Paste one table's output at a time.";
  const span = cells.find(({ table }) => table === tables[1]);
  return [{ code: 'ambiguous', title: `The cells are from ${list(tables.map(quote))}`, detail, span }];
}

/** Drops a cell that was pasted twice, and marks all but the newest version of each. */
function withVersions(cells: readonly RawCell[]): { raw: RawCell; isOlder: boolean }[] {
  const hasTables = tablesOf(cells).length > 1;
  const seen = new Set<string>();
  const newest = new Map<string, { raw: RawCell; isOlder: boolean }>();
  return cells.flatMap((raw) => {
    const version = { raw, isOlder: false };
    if (raw.isDeleted) return [{ raw, isOlder: true }];
    if (raw.key === null || raw.column === '') return [version];
    // No key holds U+0100, so it keeps the pieces apart.
    const place = `${hasTables ? raw.table : ''}\u0100${raw.key}\u0100${raw.column}`;
    const rival = newest.get(place);
    if (rival) {
      const identity = ({ timestamp, value }: RawCell): string => [place, timestamp, value].join('\u0100');
      seen.add(identity(rival.raw));
      if (seen.has(identity(raw))) return [];
      seen.add(identity(raw));
      if (isLater(raw.timestamp, rival.raw.timestamp)) rival.isOlder = true;
      else version.isOlder = true;
    }
    if (!version.isOlder) newest.set(place, version);
    return [version];
  });
}
