import type { ReactElement, ReactNode } from 'react';
import { textAt } from '../../core/base/packed.ts';
import { count, number, printable, shorten } from '../../core/base/words.ts';
import { asReadable } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { CELL_STATE, CELL_TAGS, PART } from '../../decode/cell-state.ts';
import { ROW_KEY } from '../../decode/cell-types.ts';
import type { CellsResult } from '../../decode/result.ts';
import type { ColumnSummary } from '../../decode/rows.ts';
import { notationOf } from '../../layout/notation.ts';
import type { PartsReader } from '../layout/parts-reader.ts';
import { partClass, useParts } from '../layout/use-parts.ts';
import { changeView, currentDocument, setViewState, useDecode, useStore } from '../state/store.ts';
import { Grid, type GridColumn } from '../widgets/Grid.tsx';
/** A place in the table: a cell, or else the row's key. */
export interface TablePlace {
  readonly row: number;
  readonly column: number;
}

interface Props {
  readonly result: CellsResult;
  readonly place: TablePlace;
  readonly onChoose: (place: TablePlace) => void;
}

const ROWS_MEASURED = 100;
const WIDEST = 60;
/** In pixels. A time is just shorter than a long text. */
const [LONG_TEXT, SHORTENED_TEXT] = [220, 160];

/** With room for a sort's arrow, and for a heading's list. */
function pixelsFor(characters: number, name: string, type: string): number {
  return (
    Math.ceil(7.3 * Math.min(WIDEST, Math.max(characters, name.length + 2, Math.min(24, type.length) + 3, 6))) + 18
  );
}

export function setColumnType(column: string, type: string): void {
  const others = currentDocument().decode.columnTypes.filter((each) => each.column !== column);
  changeView(
    'the choice of type',
    'decode',
    { columnTypes: [...others, ...(type === '' ? [] : [{ column, type }])] },
    { run: `type of ${column}` },
  );
}

/** The parts that get a column each. Undefined where the key has one column. */
export function useKeyParts({ isByParts }: CellsResult): PartsReader | undefined {
  const reader = useParts();
  const showsBytes = useStore(({ document }) => document.showsBytes);
  return isByParts && !showsBytes ? reader : undefined;
}

/** The entry of a row in one of the result's columns, or -1. */
export function entryAt({ rowStarts, entryColumns }: CellsResult, row: number, column: number): number {
  const at = entryColumns.subarray(rowStarts[row], rowStarts[row + 1]).indexOf(column);
  return at < 0 ? -1 : rowStarts[row]! + at;
}

export function RowsTable({ result, place, onChoose }: Props): ReactElement {
  const reader = useKeyParts(result);
  const sort = useDecode((decode) => decode.sort);
  const { keys, texts, states, versions, rowStarts, isList } = result;
  const rowCount = keys.ends.length;
  const keyAt = (row: number): Key => textAt(keys, row) as Key;
  const longest = (textOf: (row: number) => string): number =>
    Math.max(0, ...Array.from({ length: Math.min(rowCount, ROWS_MEASURED) }, (_, row) => textOf(row).length));

  const columnOf = (
    by: string | null,
    title: string,
    name: ReactNode,
    type: ReactNode,
    pixels: number,
    own: Pick<GridColumn, 'cell' | 'className'>,
  ): GridColumn & { pixels: number } => {
    const isActive = sort !== null && sort.by === by;
    const toggle = (): void =>
      setViewState('decode', { sort: isActive && sort.isDescending ? null : { by: by!, isDescending: isActive } });
    const heading = (
      <>
        {by === null ? (
          <span>{name}</span>
        ) : (
          <button title={`Sort by ${title}`} onClick={toggle}>
            {name}
            {isActive && (sort.isDescending ? ' ↓' : ' ↑')}
          </button>
        )}
        {type}
      </>
    );
    // A long text gives way before the table scrolls sideways. The chosen cell shows all of it.
    const least = pixels > LONG_TEXT ? SHORTENED_TEXT : pixels;
    return {
      ...own,
      title,
      heading,
      pixels: least,
      width: `minmax(${least}px, ${pixels}px)`,
      sort: { isActive, isAscending: !sort?.isDescending, toggle },
    };
  };

  const wholeKeyAt = (row: number): string =>
    printable(
      shorten(
        result.keyStates[row] === CELL_STATE.value && !isList ? textAt(result.keyTexts, row) : asReadable(keyAt(row)),
        300,
      ),
    );
  const withKeyTag = (row: number, text: string): ReactNode =>
    !isList && result.keyStates[row] === CELL_STATE.failed ? <Tagged state={CELL_STATE.failed} text={text} /> : text;
  const keyColumns = reader?.layout.parts.map(({ name, spec, encoding }, part) => {
    const valueAt = (row: number): string | undefined => reader.partsOf(keyAt(row), false)?.[part]!.value;
    const notation = notationOf(spec);
    return columnOf(
      PART + name,
      name,
      <span className={`chip ${partClass(part)}`}>{name}</span>,
      <span className="muted" title="Click the part in the key layout to change it">
        {notation}
      </span>,
      pixelsFor(
        longest((row) => valueAt(row) ?? (part === 0 ? wholeKeyAt(row) : '')),
        `${name} `,
        notation.slice(5),
      ),
      {
        className: encoding.kind === 'integer' ? 'mono right' : 'mono',
        cell: (row) => (part === 0 ? withKeyTag(row, valueAt(row) ?? wholeKeyAt(row)) : valueAt(row)),
      },
    );
  }) ?? [
    columnOf(
      isList ? null : ROW_KEY,
      isList ? 'Line' : 'Row key',
      <b>{isList ? 'Line' : 'Row key'}</b>,
      !isList && <span className="muted">{result.keyType}</span>,
      pixelsFor(
        longest(wholeKeyAt) + (result.keyStates.includes(CELL_STATE.failed) ? 6 : 0),
        'Row key',
        result.keyType,
      ),
      { className: 'mono', cell: (row) => withKeyTag(row, wholeKeyAt(row)) },
    ),
  ];

  const hasVersions = versions.some((own) => own > 1);
  const cellColumns = result.columns.map((column, at) =>
    columnOf(
      column.name,
      column.name || 'Value',
      <b>{column.name || 'Value'}</b>,
      <TypeField column={column} />,
      pixelsFor(column.width + (hasVersions ? 4 : 0), column.name, `${column.type}?`),
      {
        className: column.isNumber ? 'mono right' : 'mono',
        cell(row) {
          const entry = entryAt(result, row, at);
          if (entry < 0) return null;
          const text = textAt(texts, entry);
          return states[entry] === CELL_STATE.value && versions[entry] === 1 ? (
            text
          ) : (
            <Tagged state={states[entry]!} text={text} versions={versions[entry]} />
          );
        },
      },
    ),
  );

  const rareAt = (row: number): string => {
    const own: string[] = [];
    for (let entry = rowStarts[row]!; entry < rowStarts[row + 1]! && own.length < 30; entry++)
      if (result.entryColumns[entry]! < 0) own.push(textAt(texts, entry));
    return own.join('  ');
  };
  const ofRare =
    result.rareColumns > 0
      ? [
          columnOf(
            null,
            'Other cells',
            <b>Other cells</b>,
            <span className="muted">{count(result.rareColumns, 'more column')}</span>,
            pixelsFor(WIDEST, '', ''),
            { className: 'mono', cell: rareAt },
          ),
        ]
      : [];

  const columns = [...keyColumns, ...cellColumns, ...ofRare];
  const last = columns.at(-1)!;
  return (
    <div className="cell-table">
      <Grid
        label="Cells"
        columns={
          last.className?.includes('right')
            ? columns
            : columns.with(-1, { ...last, width: `minmax(${last.pixels}px, 1fr)` })
        }
        rowCount={rowCount}
        activeRow={place.row}
        activeColumn={Math.min(place.column, columns.length - 1)}
        onActivate={(row, column) => onChoose({ row, column })}
        headerLines={2}
        minWidth={columns.reduce((sum, { pixels }) => sum + pixels, 16)}
      />
    </div>
  );
}

function Tagged({ state, text, versions = 1 }: { state: number; text: string; versions?: number }): ReactElement {
  const kind = { [CELL_STATE.failed]: 'failed', [CELL_STATE.odd]: 'odd' }[state] ?? '';
  return (
    <span className={state === CELL_STATE.value ? undefined : 'muted'} title={text}>
      {CELL_TAGS[state] && (
        <>
          <span className={`tag ${kind}`}>{CELL_TAGS[state]}</span>{' '}
        </>
      )}
      {versions > 1 && (
        <>
          <span className="tag" title={count(versions, 'version')}>
            ×{number(versions)}
          </span>{' '}
        </>
      )}
      {text}
    </span>
  );
}

/** A guess stands in it as a placeholder, until the user types another. */
function TypeField({ column: { name, type, origin, why, rivals } }: { column: ColumnSummary }): ReactElement {
  const picked = useDecode(({ columnTypes }) => columnTypes.find(({ column }) => column === name)?.type ?? '');
  const guess = origin === 'guess' ? `${[type, ...rivals].join(' or ')}?` : type;
  return (
    <input
      className={origin === 'declared' ? 'declared' : undefined}
      list="cell-types"
      aria-invalid={picked.trim() !== '' && (origin === 'guess' || origin === 'none')}
      aria-label={`Type of ${name || 'each line'}`}
      title={origin === 'guess' ? `A guess. ${why}` : why}
      placeholder={guess || 'bytes'}
      spellCheck={false}
      value={picked}
      onChange={({ target }) => setColumnType(name, target.value)}
    />
  );
}
