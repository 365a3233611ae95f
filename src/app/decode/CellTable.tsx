import { useState, type ReactElement, type ReactNode } from 'react';
import { textAt } from '../../core/base/packed.ts';
import { printable, shorten } from '../../core/base/words.ts';
import { toHex } from '../../core/keys/encodings.ts';
import { asReadable } from '../../core/keys/escaped.ts';
import { sliceKey, type Key } from '../../core/keys/key.ts';
import { CELL_STATE } from '../../decode/cell-state.ts';
import type { CellsResult } from '../../decode/result.ts';
import { PartChips } from '../layout/PartChips.tsx';
import type { PartsReader } from '../layout/parts-reader.ts';
import { useShownParts } from '../layout/use-parts.ts';
import { openInDecode, pinKey } from '../state/actions.ts';
import { reveal } from '../state/pointer.ts';
import { currentDocument } from '../state/store.ts';
import { Grid, type GridColumn } from '../widgets/Grid.tsx';
import { KeyParts } from '../widgets/KeyParts.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';

const SHOWN_BYTES = 100;
const MOST_READ_BYTES = 64 * 1024;

/** A column that is wide enough for so many monospaced characters. */
function trackFor(characters: number): string {
  return `${Math.ceil(characters * 7.6) + 18}px`;
}

/** A result with one type is of a plain list, whose lines have no column and no timestamp. */
function columnsOf(result: CellsResult, reader: PartsReader | undefined): GridColumn[] {
  const { states, older } = result;
  const keyAt = (row: number): Key => textAt(result.keys, row) as Key;
  const bytesAt = (row: number): Key => textAt(result.bytes, row) as Key;
  const escapedAt = (row: number): string =>
    printable(shorten(asReadable(sliceKey(bytesAt(row), 0, MOST_READ_BYTES)), 300));

  const valueAt = (row: number): ReactNode => {
    const text = printable(shorten(textAt(result.texts, row), 300));
    if (states[row] === CELL_STATE.value) return text;
    if (states[row] === CELL_STATE.null) return <span className="tag">NULL</span>;
    if (states[row] === CELL_STATE.unknown)
      return (
        <span className="tag" title={text}>
          not known
        </span>
      );
    const isFailed = states[row] === CELL_STATE.failed;
    return (
      <span className="muted" title={text}>
        <span className={isFailed ? 'tag failed' : 'tag'}>{isFailed ? 'fails' : 'no type'}</span> {escapedAt(row)}
      </span>
    );
  };
  const isList = result.types.length === 1;
  const rowKeyAt = (row: number): ReactNode => {
    const parts = reader?.partsOf(keyAt(row), false);
    const written = parts ? <PartChips parts={parts} /> : printable(asReadable(keyAt(row)));
    const typed = printable(shorten(textAt(result.keyTexts, row), 300));
    if (isList || result.keyStates[row] === CELL_STATE.untyped) return written;
    if (result.keyStates[row] !== CELL_STATE.failed) return parts ? written : typed;
    return (
      <span title={typed}>
        <span className="tag failed">fails</span> {written}
      </span>
    );
  };
  const longestColumn = result.types.reduce((most, { column }) => Math.max(most, column.length), 'Column'.length);
  const longestTime = Math.max(
    'Timestamp'.length,
    ...Array.from(states.subarray(0, 200), (_, row) => textAt(result.timestamps, row).length),
  );
  const timeAt = (row: number): ReactNode => (
    <>
      {textAt(result.timestamps, row)} {older[row] === 1 && <span className="tag">older</span>}
    </>
  );
  const key: GridColumn = {
    title: isList ? 'Line' : 'Row key',
    width: 'minmax(130px, 3fr)',
    className: 'mono',
    cell: rowKeyAt,
  };
  const value: GridColumn = { title: 'Value', width: 'minmax(130px, 2.4fr)', className: 'mono', cell: valueAt };
  const bytes: GridColumn = {
    title: 'Bytes',
    width: 'minmax(90px, 2fr)',
    className: 'mono muted',
    cell: (row) => toHex(sliceKey(bytesAt(row), 0, SHOWN_BYTES), ' '),
  };
  if (isList) return [key, value, bytes];
  const column: GridColumn = {
    title: 'Column',
    width: trackFor(Math.min(28, longestColumn)),
    className: 'mono',
    cell: (row) => textAt(result.columns, row),
  };
  const time: GridColumn = {
    title: 'Timestamp',
    width: trackFor(longestTime + (older.includes(1) ? 6 : 0)),
    className: 'mono muted',
    cell: timeAt,
  };
  return [key, column, value, bytes, time];
}

export function CellTable({ result }: { result: CellsResult }): ReactElement {
  const { states, older, spans } = result;
  const reader = useShownParts();
  const [chosen, setChosen] = useState(0);
  const active = Math.min(chosen, states.length - 1);
  const isList = result.types.length === 1;
  const key = textAt(result.keys, active) as Key;
  const showText = (row: number): void => reveal('text', { from: spans[2 * row]!, to: spans[2 * row + 1]! });
  const keyText = textAt(result.keyTexts, active);

  return (
    <>
      <div className="cell-table">
        <Grid
          label="Cells"
          columns={columnsOf(result, reader)}
          rowCount={states.length}
          activeRow={active}
          onActivate={setChosen}
          onOpen={showText}
          rowClass={(row) => (older[row] ? 'older' : '')}
          minWidth={isList ? 460 : 780}
        />
      </div>
      <div className="cell-detail stack">
        {states[active] === CELL_STATE.failed && <p className="problem-text">{textAt(result.texts, active)}.</p>}
        {!isList && result.keyStates[active] === CELL_STATE.failed && (
          <p className="problem-text">The row key: {keyText}.</p>
        )}
        {states[active] === CELL_STATE.unknown && <p className="warning-text">{textAt(result.texts, active)}.</p>}
        {older[active] === 1 && (
          <p className="muted">An older or deleted version. Flink reads only the newest that is live.</p>
        )}
        <KeyParts bytes={key} isCompact />
        <div className="links">
          {!isList && result.keyStates[active] === CELL_STATE.value && (
            <span>
              Row key as its type: <code>{printable(shorten(keyText, 120))}</code>
            </span>
          )}
          {key !== '' && <LinkButton onClick={() => pinKey(key)}>Pin the key in Scan</LinkButton>}
          <LinkButton
            onClick={() => openInDecode(textAt(result.bytes, active) as Key, currentDocument().decode.origins['cells'])}
          >
            Read the value as every type
          </LinkButton>
          <LinkButton onClick={() => showText(active)}>Show its text</LinkButton>
        </div>
      </div>
    </>
  );
}
