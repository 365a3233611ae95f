import { pack, type PackedTexts } from '../core/base/packed.ts';
import type { PlacedFinding } from '../core/base/report.ts';
import type { Verdict } from '../core/base/verdict.ts';
import type { TrailingBytes } from '../core/cells/codec.ts';
import type { LayoutInUse } from '../layout/stored-layout.ts';
import type { CellAnalysis } from './analyse.ts';
import { CELL_STATE } from './cell-state.ts';
import type { Decoded } from './model.ts';

/** One item a cell in each packed text and array. */
export interface CellsResult {
  readonly layout: LayoutInUse | null;
  readonly verdict: Verdict;
  readonly findings: readonly PlacedFinding[];
  /** The spellings that a plain list could be in. */
  readonly spellings: readonly string[];
  readonly trailing: TrailingBytes;
  readonly nullLiteral: string;
  readonly types: readonly { readonly column: string; readonly type: string }[];
  readonly keys: PackedTexts;
  readonly columns: PackedTexts;
  readonly bytes: PackedTexts;
  /** The value, or why there is none. */
  readonly texts: PackedTexts;
  readonly timestamps: PackedTexts;
  /** The row key as its type reads it, or why it cannot. */
  readonly keyTexts: PackedTexts;
  readonly keyStates: Uint8Array;
  readonly states: Uint8Array;
  readonly older: Uint8Array;
  /** Pairs of offsets into the paste. */
  readonly spans: Int32Array;
}

export function cellsResult({
  cells,
  keys,
  columns,
  types,
  verdict,
  findings,
  spellings,
  layout,
}: CellAnalysis): CellsResult {
  const spans = new Int32Array(cells.length * 2);
  cells.forEach(({ from, to }, at) => spans.set([from, to], at * 2));
  const decodedKeys = cells.map(({ raw }) => (raw.key === null ? undefined : keys.get(raw.key)));
  return {
    layout,
    verdict,
    findings,
    spellings,
    trailing: types.trailing,
    nullLiteral: types.nullLiteral,
    types: columns.map(({ column, type }) => ({
      column,
      type: type ? type.text + (type.nullable ? '' : ' NOT NULL') : '',
    })),
    keys: pack(cells.map(({ raw }) => raw.key ?? '')),
    columns: pack(cells.map(({ column }) => column)),
    bytes: pack(cells.map(({ bytes }) => bytes)),
    texts: pack(cells.map(({ value, failure }) => value ?? failure ?? '')),
    timestamps: pack(cells.map(({ raw }) => raw.timestamp)),
    keyTexts: pack(decodedKeys.map((key) => key?.value ?? key?.failure ?? '')),
    keyStates: Uint8Array.from(decodedKeys, stateOf),
    states: Uint8Array.from(cells, (cell) => (cell.raw.notStored ? CELL_STATE.unknown : stateOf(cell))),
    older: Uint8Array.from(cells, ({ isOlder }) => Number(isOlder)),
    spans,
  };
}

function stateOf(decoded: Decoded | undefined): number {
  if (decoded?.failure) return CELL_STATE.failed;
  if (decoded?.value === undefined) return CELL_STATE.untyped;
  return decoded.value === null ? CELL_STATE.null : CELL_STATE.value;
}
