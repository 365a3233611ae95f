import type { ReactElement } from 'react';
import type { PredictionResult } from '../../chunks/prediction-result.ts';
import { CodeBlock } from '../widgets/CodeBlock.tsx';
import { Paragraph } from '../widgets/Prose.tsx';

/** The method and why, the options that give it, and the SQL that gives the figures. */
export function CuttingCard({ prediction }: { prediction: PredictionResult }): ReactElement {
  const { explanation, options, queries } = prediction;
  return (
    <section className="card" aria-label="How it is cut">
      <div className="panel-head">
        <h2>How it is cut</h2>
      </div>
      <div className="panel-body stack">
        {explanation.map((sentence) => (
          <Paragraph key={sentence} text={sentence} />
        ))}
        {options.map((each) => (
          <CodeBlock key={each.title} {...each} />
        ))}
        {queries.map(({ title, text, isNeeded }) => (
          <details key={title} open={isNeeded}>
            <summary>{title}</summary>
            <CodeBlock title={`${title}: run it on MySQL, and paste its result anywhere on this page`} text={text} />
          </details>
        ))}
      </div>
    </section>
  );
}
