import { useMemo, type ReactElement, type ReactNode } from 'react';
import { count, number } from '../../core/base/words.ts';
import type { DesignResult, KeysPreview } from '../../design/result.ts';
import { Editor } from '../editor/Editor.tsx';
import { partClass, useParts } from '../layout/use-parts.ts';
import { changeView, useDecode, useDesign } from '../state/store.ts';
import { LabelledSelect } from '../widgets/Choice.tsx';
import { KeyListChoices } from '../widgets/KeyListChoices.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { NumberField } from '../widgets/NumberField.tsx';
import type { Answer } from '../worker/use-job.ts';
import { KEYS, setGenerator, startGenerating, takeRowsFromDecode } from './actions.ts';

export function KeysPanel({ answer }: { answer: Answer<'design'> | undefined }): ReactElement {
  const shown = useParts()?.layout.text;
  const generator = useDesign((design) => design.generator);
  const isBlank = useDesign(({ keys }) => keys === '');
  const hasRows = useDecode(({ cells }) => cells !== '');
  const result = answer?.result;
  const annotations = useMemo(
    () =>
      answer && {
        text: answer.request.keys,
        findings: answer.result.findings,
        tints: answer.request.generator
          ? []
          : answer.result.preview.parts.map(({ from, to, part }) => ({
              from,
              to,
              className: `tinted ${partClass(part)}`,
            })),
      },
    [answer],
  );
  return (
    <section className="panel grow keys-panel" aria-label="Keys">
      <div className="panel-head">
        <h2>Keys, in the order written</h2>
        <span className="muted grow">{result && result.keys.total > 0 && number(result.keys.total)}</span>
        {generator ? (
          <LinkButton onClick={() => setGenerator('going back to pasted keys', null)}>
            {isBlank ? 'Paste keys' : 'Pasted keys'}
          </LinkButton>
        ) : (
          <LinkButton onClick={() => startGenerating(shown, result?.generating ?? {})}>Generate</LinkButton>
        )}
      </div>
      {generator ? (
        <>
          <div className="fields panel-fields">
            <NumberField
              label="Rows"
              value={generator.count}
              onChange={(next) => setGenerator('the number of rows', { ...generator, count: next }, 'count')}
            />
            <NumberField
              label="Seed"
              value={generator.seed}
              onChange={(seed) => setGenerator('the seed', { ...generator, seed }, 'seed')}
            />
          </div>
          {answer?.request.generator && (
            <GeneratedKeys preview={answer.result.preview} total={answer.result.keys.total} />
          )}
        </>
      ) : (
        <>
          {result && !isBlank && <KeyChoices result={result} />}
          <Editor
            label="Keys text"
            input="source"
            slot={KEYS}
            syntax="keys"
            wraps={false}
            annotations={annotations}
            placeholder="A key on each line, a CSV, or HBase or cbt output"
          />
          {isBlank && hasRows && (
            <p className="panel-foot">
              <LinkButton onClick={takeRowsFromDecode}>Use the rows from Decode</LinkButton>
            </p>
          )}
        </>
      )}
    </section>
  );
}

const ORDERS = { listed: 'As listed', timestamps: 'By timestamps', part: 'By time', unknown: 'Not known' } as const;

function KeyChoices({ result: { keys, order } }: { result: DesignResult }): ReactElement {
  const chosenOrder = useDesign((design) => design.order);
  const spelling = useDesign((design) => design.spelling);

  return (
    <div className="fields panel-fields">
      <LabelledSelect
        label="Order"
        value={chosenOrder ?? ''}
        options={[
          { value: '', label: chosenOrder ? 'As found' : `${ORDERS[order.by]} (found)` },
          { value: 'listed', label: ORDERS.listed },
          ...(order.hasTimes || chosenOrder === 'time' ? [{ value: 'time' as const, label: ORDERS.part }] : []),
          { value: 'unknown', label: ORDERS.unknown },
        ]}
        onChange={(next) => changeView('the choice of order', 'design', { order: next || null })}
      />
      <KeyListChoices
        input={keys}
        chosen={spelling}
        onSpelling={(next) => changeView('the choice of spelling', 'design', { spelling: next })}
        onColumn={(column) => changeView('the choice of column', 'design', { column, spelling: null })}
      />
    </div>
  );
}

function GeneratedKeys({ preview: { text, parts }, total }: { preview: KeysPreview; total: number }): ReactElement {
  const pieces: ReactNode[] = parts.flatMap(({ from, to, part }, at) => [
    text.slice(parts[at - 1]?.to ?? 0, from),
    <span key={at} className={`tinted ${partClass(part)}`}>
      {text.slice(from, to)}
    </span>,
  ]);
  const more = total - (text.split('\n').length - 1);
  return (
    <pre className="generated mono" role="group" aria-label="Generated keys" tabIndex={0}>
      {pieces}
      {text.slice(parts.at(-1)?.to ?? 0)}
      {more > 0 && <span className="muted">… and {count(more, 'more key')}</span>}
    </pre>
  );
}
