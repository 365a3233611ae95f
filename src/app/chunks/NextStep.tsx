import type { ReactElement } from 'react';
import { FIGURE_LABELS } from '../../chunks/predict/figures.ts';
import type { ChunksResult } from '../../chunks/result.ts';
import { CodeBlock } from '../widgets/CodeBlock.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { setFigures } from './figures.ts';
import { chooseTable } from './table-choice.ts';
/** The one thing that would sharpen the answer, and the cure where the page can try it. */
export function NextStep({ result, onFigures }: { result: ChunksResult; onFigures: () => void }): ReactElement | null {
  const { nextStep, cure, betterColumn } = result.prediction;
  if (result.isBlank || (!nextStep && !cure && betterColumn === undefined)) return null;
  return (
    <section className="banner stack" aria-label="Next step">
      {(cure || betterColumn !== undefined) && (
        <p className="links">
          {cure && (
            <LinkButton onClick={() => setFigures('trying the cure', result, { [cure]: '1' })}>
              Try the {FIGURE_LABELS[cure].toLowerCase()} at 1
            </LinkButton>
          )}
          {betterColumn !== undefined && (
            <LinkButton onClick={() => setFigures('trying another column', result, { column: betterColumn })}>
              Try {betterColumn} as the chunk key
            </LinkButton>
          )}
        </p>
      )}
      {nextStep && (
        <p>
          <strong>Next:</strong> <Prose text={nextStep.text} />{' '}
          {nextStep.table !== undefined && (
            <LinkButton onClick={() => chooseTable(nextStep.table!)}>Show it</LinkButton>
          )}
          {nextStep.takesFigures && <LinkButton onClick={onFigures}>Type the figures</LinkButton>}
        </p>
      )}
      {nextStep?.query &&
        (result.diagram ? (
          <details>
            <summary>Show the query</summary>
            <CodeBlock {...nextStep.query} />
          </details>
        ) : (
          <CodeBlock {...nextStep.query} />
        ))}
    </section>
  );
}
