import { useEffect, useMemo, type ReactElement } from 'react';
import type { ChunksState } from '../../chunks/state.ts';
import { count } from '../../core/base/words.ts';
import { Editor } from '../editor/Editor.tsx';
import { usePointer } from '../state/pointer.ts';
import { changeView, setViewState, useChunks } from '../state/store.ts';
import { namedOptions, Segmented } from '../widgets/Choice.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import type { Answer } from '../worker/use-job.ts';
import { EventInput } from './EventInput.tsx';

const PANELS: Readonly<Record<ChunksState['panel'], string>> = {
  event: 'Change event',
  job: 'Job options',
  result: 'SQL result',
  column: 'Real keys',
};

const EDITORS = {
  job: { label: 'Options text', placeholder: "Optional: a mysql-cdc CREATE TABLE, or a pipeline's YAML" },
  result: { label: 'Result text', placeholder: 'Optional: what the query for the figures returns, with its header' },
  column: { label: 'Keys text', placeholder: "Optional: the key's column, or a sample of it, one key a line" },
} as const;

/** The inputs beside the log, one at a time. */
export function ExtrasPanel({ answer }: { answer: Answer<'chunks'> | undefined }): ReactElement {
  const chunks = useChunks((state) => state);
  const { panel } = chunks;
  const revealed = usePointer(({ reveal }) => reveal?.input);
  useEffect(() => {
    if (revealed === 'job' || revealed === 'result' || revealed === 'column')
      setViewState('chunks', { panel: revealed });
  }, [revealed]);
  const options = (Object.keys(PANELS) as ChunksState['panel'][]).map((value) => ({
    value,
    label: PANELS[value] + (chunks[value].trim() === '' ? '' : ' •'),
  }));
  return (
    <section className="panel extras" aria-label={PANELS[panel]}>
      <div className="panel-head">
        <Segmented
          label="Other inputs"
          value={panel}
          options={options}
          onChange={(next) => setViewState('chunks', { panel: next })}
        />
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
  const owner = useChunks((chunks) => chunks.columnOf);
  const hasColumn = useChunks((chunks) => field === 'column' && chunks.column.trim() !== '');
  const isOfOther = owner !== null && owner !== answer?.result.table;
  const keys = field === 'column' ? answer?.result.prediction.keys : undefined;
  const found = keys && (keys.isSample ? 'sample' : 'whole');
  const jobSyntax = answer?.result.prediction.syntax === 'sql' ? 'sql' : 'code';
  return (
    <>
      <Editor
        {...EDITORS[field]}
        input={field}
        slot={slot}
        syntax={field === 'job' ? jobSyntax : 'keys'}
        wraps={field !== 'result'}
        annotations={annotations}
      />
      {hasColumn && isOfOther && (
        <div className="panel-foot row wrap">
          <span className="grow">These keys are of {owner}.</span>
          <LinkButton onClick={() => changeView("the choice of the keys' table", 'chunks', { columnOf: null })}>
            Use them for this table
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
