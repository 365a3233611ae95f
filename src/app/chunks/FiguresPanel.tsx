import { useId, useState, type ReactElement } from 'react';
import { FIGURE_LABELS, FIGURE_NAMES, type FigureName } from '../../chunks/predict/figures.ts';
import { UNNAMED_TABLE } from '../../chunks/predict/typed-figures.ts';
import type { ChunksResult } from '../../chunks/result.ts';
import { useChunks } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { adoptFigures, ORIGINS, setFigures, strayFigures, typedOnShow } from './figures.ts';
const HINTS: Partial<Record<FigureName, string>> = { table: 'shop.orders', column: 'id', keyType: 'BIGINT' };
const NEEDED: readonly FigureName[] = ['min', 'max', 'rows'];

/** The fields that are missing, typed or wrong, and the chunk size. The others are a click away. */
export function FiguresPanel({ result }: { result: ChunksResult | undefined }): ReactElement {
  const figures = useChunks((chunks) => chunks.figures);
  const id = useId();
  const [showsAll, setShowsAll] = useState(false);
  // A field stays once it is typed in, also when it is emptied.
  const [touched, setTouched] = useState<readonly FigureName[]>([]);
  const typed = typedOnShow(figures, result);
  const { untyped = {}, problems = {} } = result?.prediction ?? {};
  const isWanted = (name: FigureName): boolean =>
    name === 'chunkSize' ||
    touched.includes(name) ||
    Boolean(typed[name] ?? problems[name]) ||
    (NEEDED.includes(name) && !untyped[name]);
  const stray = result && strayFigures(figures, result);
  return (
    <section className="panel figures" aria-label="Figures">
      <div className="panel-head">
        <h2 className="grow">Figures</h2>
        {Object.values(typed).some(Boolean) && (
          <LinkButton
            onClick={() =>
              setFigures('clearing the figures', result, Object.fromEntries(FIGURE_NAMES.map((name) => [name, ''])))
            }
          >
            Clear what is typed
          </LinkButton>
        )}
        <LinkButton onClick={() => setShowsAll(!showsAll)}>{showsAll ? 'Fewer' : 'All figures'}</LinkButton>
      </div>
      <div className="fields panel-fields">
        {FIGURE_NAMES.filter((name) => showsAll || isWanted(name)).map((name) => {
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
                onFocus={() => setTouched([...touched, name])}
                onChange={({ target }) =>
                  setFigures(`typing the ${label.toLowerCase()}`, result, { [name]: target.value }, name)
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
      {stray !== undefined && (
        <p className="panel-foot">
          Figures were typed for {stray === UNNAMED_TABLE ? 'a table without a name' : stray}.{' '}
          <LinkButton onClick={() => adoptFigures(stray, result!)}>Use them for this table</LinkButton>
        </p>
      )}
    </section>
  );
}
