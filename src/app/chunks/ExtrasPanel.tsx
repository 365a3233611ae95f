import { useEffect, useMemo, type ReactElement } from 'react';
import { isSameColumn } from '../../chunks/predict/typed-figures.ts';
import type { ChunksState } from '../../chunks/state.ts';
import { count } from '../../core/base/words.ts';
import { Editor } from '../editor/Editor.tsx';
import { usePointer } from '../state/pointer.ts';
import { changeView, setViewState, useChunks } from '../state/store.ts';
import { namedOptions, Segmented } from '../widgets/Choice.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import type { Answer } from '../worker/use-job.ts';
import { EventInput } from './EventInput.tsx';
import { INPUT_LABELS } from './PastePanel.tsx';

export const PANELS = ['definition', 'job', 'query', 'result', 'column', 'event'] as const;

const EDITORS = {
  definition: { label: 'Definition text', placeholder: 'The table’s CREATE TABLE, from MySQL or Postgres' },
  job: { label: 'Options text', placeholder: 'A CDC source’s DDL, or a pipeline’s YAML' },
  query: { label: 'Query text', placeholder: 'SELECT MAX(…) FROM (SELECT …, alone or in a process list or a slow log' },
  result: { label: 'Result text', placeholder: 'What the query for the figures returns, with its header' },
  column: { label: 'Keys text', placeholder: 'The key’s column, or a sample of it, one key a line' },
} as const;

interface Props {
  readonly answer: Answer<'chunks'> | undefined;
  /** Those that hold something, or that the user has opened. At least one. */
  readonly panels: readonly ChunksState['panel'][];
  readonly isAlone: boolean;
}

/** The inputs beside the log, one at a time. */
export function ExtrasPanel({ answer, panels, isAlone }: Props): ReactElement {
  const panel = useChunks((chunks) => (panels.includes(chunks.panel) ? chunks.panel : panels[0]!));
  const revealed = usePointer(({ reveal }) => PANELS.find((name) => name === reveal?.input));
  useEffect(() => {
    if (revealed) setViewState('chunks', { panel: revealed });
  }, [revealed]);
  const options = panels.map((value) => ({ value, label: INPUT_LABELS[value] }));
  return (
    <section className={`panel ${isAlone ? 'grow' : 'extras'}`} aria-label={INPUT_LABELS[panel]}>
      <div className="panel-head inputs-head">
        {panels.length === 1 ? (
          <h2>{INPUT_LABELS[panel]}</h2>
        ) : (
          <Segmented
            label="Other inputs"
            value={panel}
            options={options}
            onChange={(next) => setViewState('chunks', { panel: next })}
          />
        )}
      </div>
      {panel === 'event' ? (
        <EventInput result={answer?.result} />
      ) : (
        <PredictionInput key={panel} field={panel} answer={answer} />
      )}
    </section>
  );
}

function PredictionInput({
  field,
  answer,
}: {
  field: keyof typeof EDITORS;
  answer: Answer<'chunks'> | undefined;
}): ReactElement {
  const slot = useMemo(() => ({ view: 'chunks', field }) as const, [field]);
  const annotations = useMemo(
    () => answer && { text: answer.request[field] ?? '', findings: answer.result.findings },
    [answer, field],
  );
  const chosen = useChunks((chunks) => chunks.columnIs);
  const resultOwner = useChunks((chunks) => chunks.resultOf);
  const owner = useChunks((chunks) => chunks.columnOf);
  const sampled = useChunks((chunks) => chunks.sampledColumn);
  const hasColumn = useChunks((chunks) => field === 'column' && chunks.column.trim() !== '');
  const isOfOther =
    (owner !== null && owner !== answer?.result.table) ||
    !isSameColumn(sampled ?? undefined, answer?.result.prediction.given.column?.text);
  const keys = field === 'column' ? answer?.result.prediction.keys : undefined;
  const found = keys && (keys.isSample ? 'sample' : 'whole');
  const jobSyntax = answer?.result.prediction.syntax === 'sql' ? 'sql' : 'code';
  return (
    <>
      <Editor
        {...EDITORS[field]}
        input={field}
        slot={slot}
        syntax={field === 'job' ? jobSyntax : field === 'definition' || field === 'query' ? 'sql' : 'keys'}
        wraps={field === 'job' || field === 'query'}
        annotations={annotations}
      />
      {field === 'result' && resultOwner !== null && resultOwner !== answer?.result.table && (
        <div className="panel-foot row wrap">
          <span className="grow">A result without a table’s name is of {resultOwner}.</span>
          <LinkButton onClick={() => changeView("the choice of the result's table", 'chunks', { resultOf: null })}>
            Use it for this table
          </LinkButton>
        </div>
      )}
      {hasColumn && isOfOther && (
        <div className="panel-foot row wrap">
          <span className="grow">
            These keys are of {[owner, sampled].filter(Boolean).join('.')}, and are not used.
          </span>
          <LinkButton
            onClick={() =>
              changeView("the choice of the keys' table", 'chunks', { columnOf: null, sampledColumn: null })
            }
          >
            Use them here
          </LinkButton>
        </div>
      )}
      {hasColumn && !isOfOther && (
        <div className="panel-foot row wrap">
          <span className="grow">{keys ? count(keys.total, 'key') : 'Keys'}, taken as</span>
          <Segmented
            label="What the keys are"
            value={chosen ?? found ?? null}
            options={namedOptions({ whole: 'The whole column', sample: 'A sample' })}
            onChange={(columnIs) => changeView('the choice of what the keys are', 'chunks', { columnIs })}
          />
        </div>
      )}
    </>
  );
}
