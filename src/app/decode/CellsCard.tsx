import type { ReactElement } from 'react';
import { count } from '../../core/base/words.ts';
import { exampleLeftovers } from '../../core/view/stored-view.ts';
import type { CellsResult } from '../../decode/result.ts';
import { STORED_DECODE, WITHHELD } from '../../decode/state.ts';
import { copy } from '../shell/files.ts';
import { changeView, useDecode } from '../state/store.ts';
import { namedOptions, LabelledSelect } from '../widgets/Choice.tsx';
import { ForeignNotes } from '../widgets/ForeignNotes.tsx';
import { JobStatus } from '../widgets/JobStatus.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { TextField } from '../widgets/TextField.tsx';
import { VerdictText } from '../widgets/VerdictText.tsx';
import type { JobProgress } from '../worker/use-job.ts';
import { CellTable } from './CellTable.tsx';
import { cellsAsCsv, cellsAsJson } from './cell-export.ts';

const MOST_TYPE_FIELDS = 60;

export function CellsCard({ result, job }: { result: CellsResult | undefined; job: JobProgress }): ReactElement {
  const decode = useDecode((state) => state);
  const cellCount = result?.states.length ?? 0;
  return (
    <section className="card" aria-label="Result">
      <div className="verdict-row">
        <VerdictText verdict={result?.verdict} />
        {result && cellCount > 0 && (
          <div className="row">
            <button onClick={() => copy(cellsAsCsv(result), count(cellCount, 'cell'))}>Copy as CSV</button>
            <button onClick={() => copy(cellsAsJson(result), count(cellCount, 'cell'))}>Copy as JSON</button>
          </div>
        )}
      </div>
      <JobStatus job={job} />
      {decode.origins['cells']?.kind === 'withheld' && (
        <p className="banner caution" role="note">
          {WITHHELD}
        </p>
      )}
      <ForeignNotes view="decode" notes={exampleLeftovers(STORED_DECODE, decode)} />
      {result && cellCount > 0 && (
        <>
          <TypeFields result={result} />
          <CellTable result={result} />
        </>
      )}
    </section>
  );
}

function TypeFields({ result }: { result: CellsResult }): ReactElement {
  const picked = useDecode((decode) => decode.columnTypes);
  const trailing = useDecode((decode) => decode.trailing) ?? result.trailing;
  const nullLiteral = useDecode((decode) => decode.nullLiteral) ?? result.nullLiteral;
  const pick = (column: string, type: string): void =>
    changeView(
      'the choice of type',
      'decode',
      { columnTypes: [...picked.filter((each) => each.column !== column), ...(type === '' ? [] : [{ column, type }])] },
      { run: `type of ${column}` },
    );
  const keyName = result.types.length === 1 ? 'each line' : 'the row key';
  const hasChoices = useDecode(
    (decode) => decode.columnTypes.length > 0 || decode.trailing !== null || decode.nullLiteral !== null,
  );
  return (
    <div className="fields type-fields">
      {result.types.slice(0, MOST_TYPE_FIELDS).map(({ column, type }) => (
        <label key={column}>
          <span className="clipped">Type of {column ? <code>{column}</code> : keyName}</span>
          <input
            className={type ? 'mono declared' : 'mono'}
            list="types"
            placeholder={type || 'Pick a type'}
            value={picked.find((each) => each.column === column)?.type ?? ''}
            onChange={(event) => pick(column, event.target.value)}
          />
        </label>
      ))}
      <LabelledSelect
        label="Trailing bytes"
        value={trailing}
        options={namedOptions({ IGNORE: 'ignore', REJECT: 'reject' })}
        onChange={(next) => changeView('the choice for trailing bytes', 'decode', { trailing: next })}
      />
      <TextField
        label="Null literal"
        value={nullLiteral}
        onChange={(text) =>
          changeView('typing the null literal', 'decode', { nullLiteral: text }, { run: 'nullLiteral' })
        }
      />
      {hasChoices && (
        <p className="muted own-row">
          What you set here overrides the DDL.{' '}
          <LinkButton
            onClick={() =>
              changeView('going back to the DDL', 'decode', { columnTypes: [], trailing: null, nullLiteral: null })
            }
          >
            Go back to the DDL
          </LinkButton>
        </p>
      )}
      {result.types.length > MOST_TYPE_FIELDS && (
        <p className="muted">
          {count(result.types.length - MOST_TYPE_FIELDS, 'more column')} take types from the DDL only.
        </p>
      )}
    </div>
  );
}
