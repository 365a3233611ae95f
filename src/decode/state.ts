import * as v from 'valibot';
import { maybeText, origins, text } from '../core/view/fields.ts';
import type { StoredView } from '../core/view/stored-view.ts';
import type { Values } from '../text/needs.ts';
import type { CellsRequest } from './analyse.ts';

export const decodeSchema = v.object({
  value: text,
  spelling: maybeText,
  encodeType: v.optional(v.string(), 'BIGINT'),
  encodeValue: text,
  cells: text,
  /** Of a plain list. Null takes each line's best. */
  listSpelling: maybeText,
  /** A DDL or a `.proto` file. Null takes the Scan view's DDL. */
  ddl: maybeText,
  columnTypes: v.optional(v.array(v.object({ column: v.string(), type: v.string() })), () => []),
  trailing: v.optional(v.nullable(v.picklist(['IGNORE', 'REJECT'])), null),
  nullLiteral: maybeText,
  /** Of the table: a column, or a part of the key. */
  sort: v.optional(v.nullable(v.object({ by: v.string(), isDescending: v.boolean() })), null),
  filter: text,
  origins,
  panel: v.optional(v.picklist(['value', 'rows', 'layout']), 'value'),
});

export type DecodeState = v.InferOutput<typeof decodeSchema>;

export const STORED_DECODE: StoredView<keyof DecodeState> = {
  label: 'Decode',
  inputs: [
    {
      field: 'cells',
      label: 'the rows',
      isData: true,
      choices: ['listSpelling', 'sort', 'filter'],
      companions: ['ddl'],
      shownBy: { panel: 'rows' },
    },
    {
      field: 'ddl',
      label: 'the types',
      choices: ['trailing', 'nullLiteral'],
      shownBy: { panel: 'rows' },
    },
    { field: 'value', label: 'the value', choices: ['spelling'], isOneLine: true, shownBy: { panel: 'value' } },
    { field: 'encodeValue', label: 'the value to encode', isOneLine: true, shownBy: { panel: 'value' } },
  ],
  viewFields: ['panel', 'sort', 'filter'],
};

/** What Decode borrows from the Scan view. */
export interface BorrowedDdl {
  readonly source: string;
  readonly table: string | null;
  readonly values: Values;
}

type Asked = Pick<DecodeState, 'cells' | 'listSpelling' | 'ddl' | 'columnTypes' | 'trailing' | 'nullLiteral'>;

export function cellsRequestOf(
  { cells, listSpelling, ddl, columnTypes, trailing, nullLiteral }: Asked,
  { source, table, values }: BorrowedDdl,
  layout: string,
): CellsRequest {
  return {
    layout,
    text: cells,
    spelling: listSpelling ?? undefined,
    source: ddl ?? source,
    isSourceOptional: ddl === null,
    table: table ?? undefined,
    values,
    columnTypes,
    trailing: trailing ?? undefined,
    nullLiteral: nullLiteral ?? undefined,
  };
}

export const WITHHELD = 'What the sender read from a live table was left out of this plan. Ask them to include it.';
