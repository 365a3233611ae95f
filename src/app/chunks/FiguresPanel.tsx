import { useId, type ReactElement } from 'react';
import { FIGURE_LABELS, FIGURE_NAMES, type FigureName } from '../../chunks/predict/figures.ts';
import type { Origin } from '../../chunks/predict/sources.ts';
import type { ChunksResult } from '../../chunks/result.ts';
import { changeView, currentDocument, useChunks } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Prose } from '../widgets/Prose.tsx';

const ORIGINS: Readonly<Record<Origin, string>> = {
  typed: '',
  result: 'from the result',
  job: 'from the job',
  log: 'from the log',
  keys: 'from the keys',
  default: 'default',
  assumed: 'assumed',
};

const HINTS: Partial<Record<FigureName, string>> = { table: 'shop.orders', column: 'id', keyType: 'BIGINT' };

/** What was typed before any table was known goes on counting for every table, until it is typed anew. */
function setFigures(label: string, table: string, texts: Partial<Record<FigureName, string>>, run?: string): void {
  const all = currentDocument().chunks.figures ?? {};
  const cleared = Object.fromEntries(Object.keys(texts).map((name) => [name, '']));
  const next = Object.entries({ ...all, '': { ...all[''], ...cleared }, [table]: { ...all[table], ...texts } })
    .map(([name, own]) => [name, Object.entries(own).filter(([, text]) => text !== '')] as const)
    .filter(([, own]) => own.length > 0)
    .map(([name, own]) => [name, Object.fromEntries(own)] as const);
  changeView(label, 'chunks', { figures: next.length > 0 ? Object.fromEntries(next) : null }, { run });
}

function tableOf(result: ChunksResult | undefined): string {
  return result?.tables.length ? (result.table ?? '') : '';
}

export function TryCure({ result }: { result: ChunksResult }): ReactElement | undefined {
  const { cure } = result.prediction;
  return (
    cure && (
      <LinkButton onClick={() => setFigures('trying the cure', tableOf(result), { [cure]: '1' })}>
        Set the {FIGURE_LABELS[cure].toLowerCase()} to 1
      </LinkButton>
    )
  );
}

export function FiguresPanel({ result }: { result: ChunksResult | undefined }): ReactElement {
  const figures = useChunks((chunks) => chunks.figures);
  const id = useId();
  const table = tableOf(result);
  const typed = { ...figures?.[''], ...figures?.[table] };
  const { untyped = {}, problems = {} } = result?.prediction ?? {};
  return (
    <section className="panel figures" aria-label="Figures">
      <div className="panel-head">
        <h2>Predict the chunks</h2>
        {Object.keys(typed).length > 0 && (
          <LinkButton
            className="push"
            onClick={() =>
              setFigures('clearing the figures', table, Object.fromEntries(FIGURE_NAMES.map((name) => [name, ''])))
            }
          >
            Clear what is typed
          </LinkButton>
        )}
      </div>
      <div className="fields panel-fields">
        {FIGURE_NAMES.map((name) => {
          const label = FIGURE_LABELS[name];
          const other = untyped[name];
          const problem = problems[name];
          return (
            <div key={name} className={problem ? 'figure has-problem' : 'figure'}>
              <label htmlFor={`${id}-${name}`}>{label}</label>
              <input
                id={`${id}-${name}`}
                className={other ? 'mono declared' : 'mono'}
                value={typed[name] ?? ''}
                placeholder={other?.text ?? HINTS[name]}
                title={other?.text}
                spellCheck={false}
                autoComplete="off"
                aria-invalid={Boolean(problem)}
                aria-describedby={`${id}-${name}-note`}
                onChange={({ target }) =>
                  setFigures(`typing the ${label.toLowerCase()}`, table, { [name]: target.value }, name)
                }
              />
              <small
                id={`${id}-${name}-note`}
                className={problem ? 'problem-text' : 'muted'}
                role={problem ? 'alert' : undefined}
              >
                {problem ? <Prose text={problem} /> : other && !typed[name] && ORIGINS[other.origin]}
              </small>
            </div>
          );
        })}
      </div>
    </section>
  );
}
