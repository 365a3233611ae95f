import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { count, number, shorten } from '../../core/base/words.ts';
import { COMMON_TYPES } from '../../core/cells/codec.ts';
import { exampleLeftovers } from '../../core/view/stored-view.ts';
import { ROW_KEY } from '../../decode/cell-types.ts';
import type { RowExport } from '../../decode/export.ts';
import type { CellsResult } from '../../decode/result.ts';
import { STORED_DECODE, WITHHELD } from '../../decode/state.ts';
import { mainSlot } from '../../document/inputs.ts';
import { CELL_GUESSES } from '../../layout/encodings/table.ts';
import { MoreButton } from '../live/PeekButton.tsx';
import { copy } from '../shell/files.ts';
import { notifyProblem } from '../state/notices.ts';
import { changeView, setViewState, useDecode } from '../state/store.ts';
import { LabelledSelect, namedOptions } from '../widgets/Choice.tsx';
import { ForeignNotes } from '../widgets/ForeignNotes.tsx';
import { JobStatus } from '../widgets/JobStatus.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Menu } from '../widgets/Menu.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import { TextField } from '../widgets/TextField.tsx';
import { VerdictText } from '../widgets/VerdictText.tsx';
import { type Answer, askWorkerOf, type JobProgress } from '../worker/use-job.ts';
import { CellDetailCard } from './CellDetailCard.tsx';
import { entryAt, RowsTable, setColumnType, type TablePlace, useKeyParts } from './RowsTable.tsx';
const EXPORTS: Readonly<Record<RowExport, string>> = {
  CSV: 'A line for each row',
  JSON: 'An object for each row',
  'Flink DDL': 'The table that reads these rows',
};

const STRUCTURES = ['JSON', 'protobuf', 'gzip'];

export function CellsCard({ answer, job }: { answer: Answer<'cells'> | undefined; job: JobProgress }): ReactElement {
  const decode = useDecode((state) => state);
  const hasRows = answer !== undefined && answer.result.totalRows > 0;
  const take = (form: RowExport): void =>
    void askWorkerOf('cells', 'rowsExport', { ...answer!.request, form }).then(
      (text) =>
        copy(text, form === 'Flink DDL' ? 'the DDL' : `${count(answer!.result.keys.ends.length, 'row')} as ${form}`),
      (error: unknown) => notifyProblem('copy', error),
    );
  const head = (
    <>
      <div className="verdict-row">
        <VerdictText verdict={answer?.result.verdict} />
        <MoreButton slot={mainSlot('decode')} label="More rows" />
        {hasRows && (
          <Menu
            label="Copy as"
            items={Object.entries(EXPORTS).map(([label, hint]) => ({
              label,
              hint,
              run: () => take(label as RowExport),
            }))}
          />
        )}
      </div>
      <JobStatus job={job} />
      {decode.origins['cells']?.kind === 'withheld' && (
        <p className="banner caution" role="note">
          {WITHHELD}
        </p>
      )}
      <ForeignNotes view="decode" notes={exampleLeftovers(STORED_DECODE, decode)} />
    </>
  );
  return hasRows ? (
    <Rows answer={answer} head={head} />
  ) : (
    <section className="card" aria-label="Result">
      {head}
    </section>
  );
}

function Rows({ answer: { request, result }, head }: { answer: Answer<'cells'>; head: ReactNode }): ReactElement {
  const filter = useDecode((decode) => decode.filter);
  const keyColumns = useKeyParts(result)?.layout.parts.length ?? 1;
  const [chosen, setChosen] = useState<TablePlace | null>(null);
  const rowCount = result.keys.ends.length;
  const place = { row: Math.min(chosen?.row ?? 0, rowCount - 1), column: chosen?.column ?? keyColumns };
  const entry = rowCount > 0 && place.column >= keyColumns ? entryAt(result, place.row, place.column - keyColumns) : -1;
  // A place without a cell stands for its row.
  const cell = result.entryCells[entry < 0 ? result.rowStarts[place.row]! : entry];
  const isKey = entry < 0;
  const wanted = useMemo(() => (cell === undefined ? undefined : { cell, isKey }), [cell, isKey]);
  const refusal = result.findings.find(({ code, input }) => code === 'refused' && input !== 'source');
  const example = result.columns.find(({ isNumber }) => isNumber)?.name;
  return (
    <>
      <section className="card" aria-label="Result">
        {head}
        {(result.totalRows > 1 || filter !== '') && (
          <div className="row wrap table-tools">
            <input
              type="search"
              aria-label="Filter the rows"
              placeholder={`Filter by any text${example ? `, or as in ${shorten(example, 20)} > 100` : ''}`}
              spellCheck={false}
              data-unsubmitted=""
              value={filter}
              onChange={({ target }) => setViewState('decode', { filter: target.value })}
            />
            <span className="muted" role="status">
              {request.choice.filter.trim() !== '' && `${number(rowCount)} of ${count(result.totalRows, 'row')}`}
              {result.filterNote !== '' && `. ${result.filterNote}`}
            </span>
          </div>
        )}
        {refusal && <Paragraph className="table-tools problem-text" text={`${refusal.title}. ${refusal.detail}`} />}
        <RowsTable result={result} place={place} onChoose={setChosen} />
        <FlinkOptions result={result} />
        <datalist id="cell-types">
          {[
            ...new Set([
              ...COMMON_TYPES,
              'DECIMAL(10, 2)',
              ...STRUCTURES,
              ...result.messages.map((name) => `protobuf ${name}`),
              ...CELL_GUESSES.map(([name]) => name),
            ]),
          ].map((type) => (
            <option key={type} value={type} />
          ))}
        </datalist>
      </section>
      {wanted && <CellDetailCard request={request.request} wanted={wanted} isList={result.isList} />}
    </>
  );
}

function FlinkOptions({ result }: { result: CellsResult }): ReactElement {
  const { columnTypes, trailing, nullLiteral } = useDecode((decode) => decode);
  const hasChoices = columnTypes.length > 0 || trailing !== null || nullLiteral !== null;
  const reset = (): void =>
    changeView('resetting the types', 'decode', { columnTypes: [], trailing: null, nullLiteral: null });
  return (
    <div className="flink-options row top-aligned">
      <details className="grow">
        <summary>How Flink reads them</summary>
        <div className="fields">
          {!result.isList && (
            <TextField
              label="Type of the row key"
              list="types"
              placeholder={result.keyType || 'Not declared'}
              value={columnTypes.find(({ column }) => column === ROW_KEY)?.type ?? ''}
              onChange={(type) => setColumnType(ROW_KEY, type)}
            />
          )}
          <LabelledSelect
            label="Trailing bytes"
            value={trailing ?? result.trailing}
            options={namedOptions({ IGNORE: 'ignore', REJECT: 'reject' })}
            onChange={(next) => changeView('the choice for trailing bytes', 'decode', { trailing: next })}
          />
          <TextField
            label="Null literal"
            value={nullLiteral ?? result.nullLiteral}
            onChange={(text) =>
              changeView('typing the null literal', 'decode', { nullLiteral: text }, { run: 'nullLiteral' })
            }
          />
        </div>
      </details>
      {hasChoices && <LinkButton onClick={reset}>Reset my choices</LinkButton>}
    </div>
  );
}
