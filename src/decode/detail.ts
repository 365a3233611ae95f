import { caught, type Span } from '../core/base/finding.ts';
import { shorten } from '../core/base/words.ts';
import { widthOf } from '../core/cells/codec.ts';
import { formatKey } from '../core/keys/escaped.ts';
import { EMPTY_KEY, type Key, sliceKey } from '../core/keys/key.ts';
import type { SqlType } from '../core/sql/tree.ts';
import { cutKey, whyMisfit } from '../layout/cut.ts';
import { usableLayout } from '../layout/read-layout.ts';
import type { CellAnalysis } from './analyse.ts';
import { CELL_TAGS } from './cell-state.ts';
import { ROW_KEY } from './cell-types.ts';
import { type CellField, type CellFields, fieldsOfCell } from './guess/cell-type.ts';
import { readOrNot } from './guess/guess-column.ts';
import type { DecodedCell } from './model.ts';
import { shownText, cellState } from './result.ts';
import { type CellRow, columnSummaries } from './rows.ts';
import { fieldsOfKey } from './value.ts';

/* All that there is to say of one cell, or of one row key. */

export interface CellDetail extends CellFields {
  readonly title: string;
  /** The cell as it is stored, which `bytes` may be inflated from. */
  readonly stored: Key;
  readonly why: string;
  readonly problem: string | undefined;
  /** What types that fit as well make of it. */
  readonly rivals: readonly { readonly type: string; readonly value: string }[];
  /** Where it stands in the paste. */
  readonly span: Span;
  /** For a cell, its versions. For a key, the row's cells. */
  readonly related: readonly {
    readonly cell: number;
    readonly label: string;
    readonly text: string;
    readonly tag: string;
  }[];
}

export interface DetailRequest {
  /** Its index among the cells. */
  readonly cell: number;
  /** Set for the key of that cell's row. */
  readonly isKey: boolean;
}

const MOST_FIELDS = 2000;
const MOST_RELATED = 500;
const LONGEST_VALUE = 2000;

export function cellDetail(
  analysis: CellAnalysis,
  rows: readonly CellRow[],
  { cell: at, isKey }: DetailRequest,
): CellDetail {
  const { cells, guessed, types } = analysis;
  const cell = cells[at]!;
  const row = rows.find((each) => each.cells.includes(at))!;
  const relatedOf = (indexes: readonly number[], labelOf: (each: DecodedCell) => string): CellDetail['related'] =>
    indexes.slice(0, MOST_RELATED).map((index) => {
      const own = cells[index]!;
      const tag = own.isOlder && !own.raw.isDeleted ? 'older' : CELL_TAGS[cellState(own)]!;
      return { cell: index, label: labelOf(own), text: shownText(own, 300), tag };
    });
  const span = { from: cell.from, to: cell.to };
  if (isKey) {
    const related =
      cell.column === ROW_KEY
        ? []
        : relatedOf(
            row.cells.filter((index) => !cells[index]!.isOlder),
            ({ column }) => column,
          );
    return { ...keyDetail(analysis, row.key ?? EMPTY_KEY), rivals: [], span, related };
  }

  const { column, bytes, value, failure, guess } = cell;
  const [declared, own] = [types.byColumn.get(column), guessed.get(column)];
  const found = own && guess?.value !== undefined ? caught(() => fieldsOfCell(own.type, bytes)) : undefined;
  const shown = found instanceof Error ? undefined : found;
  const fields = declared && value !== undefined ? declaredFields(declared, bytes, value) : (shown?.fields ?? []);
  return {
    title: column === ROW_KEY ? 'Value' : column,
    stored: bytes,
    bytes: shown?.bytes ?? bytes,
    fields: fields.slice(0, MOST_FIELDS).map((field) => ({ ...field, value: shorten(field.value, LONGEST_VALUE) })),
    why: columnSummaries(analysis, rows.length).find(({ name }) => name === column)!.why,
    problem: failure ?? guess?.oddity ?? (found instanceof Error ? found.message : undefined),
    rivals: (own?.rivals ?? []).flatMap((type) => {
      const other = readOrNot(type, bytes);
      return other === undefined ? [] : { type: type.name, value: shorten(other, LONGEST_VALUE) };
    }),
    span,
    related:
      column === ROW_KEY
        ? []
        : relatedOf(
            row.cells.filter((index) => cells[index]!.column === column),
            ({ raw }) => raw.timestamp,
          ),
  };
}

function declaredFields(type: SqlType, bytes: Key, value: string | null): CellField[] {
  const used = value === null ? bytes.length : Math.min(bytes.length, widthOf(type) ?? bytes.length);
  const ignored = {
    depth: 0,
    name: '',
    value: formatKey(sliceKey(bytes, used)),
    readAs: 'ignored by Flink',
    from: used,
    to: bytes.length,
  };
  return [
    { depth: 0, name: '', value: value ?? 'NULL', readAs: type.text, from: 0, to: used },
    ...(used < bytes.length ? [ignored] : []),
  ];
}

function keyDetail(
  { layout: inUse, keys, types }: CellAnalysis,
  key: Key,
): Omit<CellDetail, 'rivals' | 'span' | 'related'> {
  const layout = usableLayout(inUse?.text);
  const [declared, decoded] = [types.byColumn.get(ROW_KEY), keys.get(key)];
  const byParts = layout && fieldsOfKey(layout, key)?.fields;
  const asDeclared = declared && decoded?.value !== undefined ? declaredFields(declared, key, decoded.value) : [];
  const misfit =
    layout && !byParts && key !== ''
      ? `It does not fit the layout: ${whyMisfit(layout, key, cutKey(layout, key))}`
      : undefined;
  return {
    title: 'Row key',
    stored: key,
    bytes: key,
    fields: byParts ?? asDeclared,
    why: '',
    problem: decoded?.failure ?? misfit,
  };
}
