import { pack, type PackedTexts } from '../core/base/packed.ts';
import type { PlacedFinding } from '../core/base/report.ts';
import { groupBy } from '../core/base/search.ts';
import type { Verdict } from '../core/base/verdict.ts';
import { printable } from '../core/base/words.ts';
import type { TrailingBytes } from '../core/cells/codec.ts';
import { sliceKey } from '../core/keys/key.ts';
import type { LayoutInUse } from '../layout/stored-layout.ts';
import type { CellAnalysis } from './analyse.ts';
import { CELL_STATE } from './cell-state.ts';
import { ROW_KEY } from './cell-types.ts';
import type { Decoded, DecodedCell } from './model.ts';
import { chosenRows, filterNote, type RowChoice } from './row-choice.ts';
import { type CellRow, columnSummaries, type ColumnSummary, layoutOfTable, textOfCell, withBareNames } from './rows.ts';

interface TableColumn extends ColumnSummary {
  /** In characters, as the first rows need it. */
  readonly width: number;
}

/** What Decode's table shows, in a form that is cheap to send. An *entry* is the newest version of a cell. */
export interface CellsResult {
  readonly layout: LayoutInUse | null;
  /** Whether the key's parts get a column each. */
  readonly isByParts: boolean;
  readonly isList: boolean;
  readonly verdict: Verdict;
  readonly findings: readonly PlacedFinding[];
  /** The spellings that a plain list could be in. */
  readonly spellings: readonly string[];
  readonly trailing: TrailingBytes;
  readonly nullLiteral: string;
  /** The row key's declared type, or empty. */
  readonly keyType: string;

  /** Without the rare ones, whose entries have the column -1. */
  readonly columns: readonly TableColumn[];
  readonly rareColumns: number;
  /** The names of the messages of a `.proto` file. */
  readonly messages: readonly string[];
  /** Before the filter. */
  readonly totalRows: number;
  readonly filterNote: string;
  /** One item a row. */
  readonly keys: PackedTexts;
  readonly keyTexts: PackedTexts;
  readonly keyStates: Uint8Array;
  /** Where each row's entries start, and at last their number. */
  readonly rowStarts: Uint32Array;
  /** One item an entry: its column, its index among the cells, and how many versions it has. */
  readonly entryColumns: Int32Array;
  readonly entryCells: Uint32Array;
  readonly versions: Uint32Array;
  readonly texts: PackedTexts;
  readonly states: Uint8Array;
}

const LONGEST_TEXT = 200;
const ROWS_MEASURED = 200;

export function cellsResult(analysis: CellAnalysis, all: readonly CellRow[], choice: RowChoice): CellsResult {
  const { cells, keys, types, verdict, findings, spellings, layout } = analysis;
  const rows = chosenRows(analysis, all, choice);
  const summaries = columnSummaries(analysis, all.length);
  const common = summaries.filter(({ isRare }) => !isRare);
  const places = new Map(common.map(({ name }, at) => [name, at]));
  const entriesOf = (row: CellRow): { cell: number; versions: number }[] =>
    Array.from(groupBy(row.cells, (at) => cells[at]!.column).values(), (own) => ({
      cell: own.find((at) => !cells[at]!.isOlder) ?? own[0]!,
      versions: own.length,
    }));
  const byRow = rows.map(entriesOf);
  const entries = byRow.flat();
  const textOfEntry = (cell: DecodedCell): string =>
    (places.has(cell.column) ? '' : `${cell.column}=`) +
    (analysis.guessed.get(cell.column)?.type.isStructure
      ? withBareNames(shownText(cell, LONGEST_TEXT))
      : shownText(cell, LONGEST_TEXT));
  const widths = common.map(() => 0);
  for (const { cell } of all.slice(0, ROWS_MEASURED).flatMap(entriesOf)) {
    const place = places.get(cells[cell]!.column);
    if (place !== undefined)
      widths[place] = Math.max(
        widths[place]!,
        textOfEntry(cells[cell]!).length + (cellState(cells[cell]!) > CELL_STATE.untyped ? 6 : 0),
      );
  }
  const decodedKeys = rows.map(({ key }) => (key === null ? undefined : keys.get(key)));
  let start = 0;
  return {
    layout,
    isByParts: layoutOfTable(analysis) !== undefined,
    isList: cells[0]?.column === ROW_KEY,
    verdict,
    findings,
    spellings,
    trailing: types.trailing,
    nullLiteral: types.nullLiteral,
    keyType: types.byColumn.get(ROW_KEY)?.text ?? '',

    columns: common.map((column, at) => ({ ...column, width: widths[at]! })),
    rareColumns: summaries.length - common.length,
    messages: analysis.messages.map(({ name }) => name!),
    totalRows: all.length,
    filterNote: filterNote(analysis, choice.filter),
    keys: pack(rows.map(({ key }) => key ?? '')),
    keyTexts: pack(decodedKeys.map((key) => key?.value ?? key?.failure ?? '')),
    keyStates: Uint8Array.from(decodedKeys, (key) => (key ? cellState(key) : CELL_STATE.untyped)),
    rowStarts: Uint32Array.from([0, ...byRow.map(({ length }) => (start += length))]),
    entryColumns: Int32Array.from(entries, ({ cell }) => places.get(cells[cell]!.column) ?? -1),
    entryCells: Uint32Array.from(entries, ({ cell }) => cell),
    versions: Uint32Array.from(entries, ({ versions }) => versions),
    texts: pack(entries.map(({ cell }) => textOfEntry(cells[cell]!))),
    states: Uint8Array.from(entries, ({ cell }) => cellState(cells[cell]!)),
  };
}

/** On one line, with nothing in it that a terminal would act on. */
export function shownText(cell: DecodedCell, most: number): string {
  const text = textOfCell({ ...cell, bytes: sliceKey(cell.bytes, 0, 4 * most) }) ?? '';
  return printable(text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, '')}…` : text);
}

export function cellState({ failure, value, guess, notStored, isOlder }: Decoded & Partial<DecodedCell>): number {
  if (notStored) return CELL_STATE.unknown;
  if (isOlder) return CELL_STATE.deleted;
  if (failure) return CELL_STATE.failed;
  if (guess?.oddity !== undefined) return CELL_STATE.odd;
  if (value === null) return CELL_STATE.null;
  return (value ?? guess?.value) === undefined ? CELL_STATE.untyped : CELL_STATE.value;
}
