import { useRef, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { Cost } from '../../design/queries/answer.ts';
import { useParts } from '../layout/use-parts.ts';
import { useDesign } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Paragraph, Prose } from '../widgets/Prose.tsx';
import type { Answer } from '../worker/use-job.ts';
import { openInScan, setQueries } from './actions.ts';
import { pointsOf, SIDE_NAMES } from './sides.ts';

export function QueriesCard({ answer }: { answer: Answer<'design'> | undefined }): ReactElement {
  const queries = useDesign((design) => design.queries);
  const { sides = [], queries: answers = [], exampleQuery = '' } = answer?.result ?? {};
  const isListed = answer?.request.queries.length === queries.length;
  const shown = useParts()?.layout.text;
  const adder = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const add = (): void => {
    flushSync(() => setQueries('adding a query', [...queries, queries.includes(exampleQuery) ? '' : exampleQuery]));
    list.current!.lastElementChild!.querySelector('input')!.focus();
  };
  const remove = (at: number): void => {
    adder.current!.focus();
    setQueries('removing a query', queries.toSpliced(at, 1));
  };
  return (
    <section className="card" aria-label="Queries">
      <div className="panel-head">
        <h2 className="grow">Queries</h2>
        <LinkButton ref={adder} onClick={add}>
          Add a query
        </LinkButton>
      </div>
      {queries.length === 0 && (
        <p className="panel-body muted">
          Write a query by parts, such as <code>device = d-417 and time between 2026-03-04 and 2026-03-05</code>, to see
          the ranges that it needs.
        </p>
      )}
      <ul ref={list} className="queries">
        {queries.map((text, at) => {
          const { problem, costs = [] } = (isListed && answers[at]) || {};

          return (
            <li key={at} aria-label={`Query ${at + 1}`}>
              <div className="row">
                <input
                  className="mono grow"
                  aria-label={`Query ${at + 1} text`}
                  aria-invalid={Boolean(problem)}
                  placeholder="part = value and part between A and B"
                  spellCheck={false}
                  value={text}
                  onChange={({ target }) => setQueries('typing a query', queries.with(at, target.value), `query ${at}`)}
                />
                <button className="icon quiet" aria-label={`Remove query ${at + 1}`} onClick={() => remove(at)}>
                  ×
                </button>
              </div>
              <div className="costs" aria-live="polite">
                {problem && <Paragraph className="problem-text" text={problem} />}
                {answer && answers.length === 0 && <p className="muted">A query needs a key layout.</p>}
                {costs.map((cost, side) => (
                  <CostText
                    key={side}
                    name={costs.length > 1 ? SIDE_NAMES[side] : undefined}
                    cost={cost}
                    open={(chosen) =>
                      openInScan(
                        chosen,
                        sides[side]?.layout ?? shown!,
                        sides[side] ? pointsOf(sides[side]) : [],
                        side === 1,
                      )
                    }
                  />
                ))}
              </div>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function CostText({
  name,
  cost,
  open,
}: {
  name: string | undefined;
  cost: Cost;
  open: (cost: Cost) => void;
}): ReactElement {
  const { shape, reads, isCostly, notes, otherwise, ranges } = cost;
  return (
    <div role="group" aria-label={name ?? SIDE_NAMES[0]}>
      <p>
        {name && <span className="muted">{name}: </span>}
        <span className={isCostly ? 'warning-text strong' : undefined}>
          {shape} · {reads}
        </span>{' '}
        {ranges.length > 0 && <LinkButton onClick={() => open(cost)}>Open in Scan</LinkButton>}
      </p>
      <p className="muted">
        <Prose text={notes.join(' ')} />{' '}
        {otherwise && (
          <>
            Or <LinkButton onClick={() => open(otherwise)}>{otherwise.shape}</LinkButton> · {otherwise.reads}.{' '}
            <Prose text={otherwise.notes.filter((note) => !notes.includes(note)).join(' ')} />
          </>
        )}
      </p>
    </div>
  );
}
