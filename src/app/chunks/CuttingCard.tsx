import type { ReactElement } from 'react';
import { FIGURE_LABELS, FIGURE_NAMES } from '../../chunks/predict/figures.ts';
import type { PredictionResult } from '../../chunks/prediction-result.ts';
import { shorten } from '../../core/base/words.ts';
import { CodeBlock } from '../widgets/CodeBlock.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import { ORIGINS } from './figures.ts';
/** What is known of the table and where from, the method and why, and the options that give it. */
export function CuttingCard({ prediction }: { prediction: PredictionResult }): ReactElement | null {
  const { given, explanation, options, queries } = prediction;
  const known = FIGURE_NAMES.filter(
    (name) => given[name] && (given[name].origin !== 'default' || !name.endsWith('Bound')),
  );
  if (known.every((name) => given[name]!.origin === 'default')) return null;
  return (
    <section className="card" aria-label="How it is cut">
      <div className="panel-head">
        <h2>How it is cut</h2>
      </div>
      <div className="panel-body stack">
        <table className="plain" aria-label="What is known">
          <tbody>
            {known.map((name) => (
              <tr key={name}>
                <th scope="row">{FIGURE_LABELS[name]}</th>
                <td className="mono breakable">{shorten(given[name]!.text, 80)}</td>
                <td className="muted nowrap">{ORIGINS[given[name]!.origin]}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {explanation.map((sentence) => (
          <Paragraph key={sentence} text={sentence} />
        ))}
        {options.map((each) => (
          <CodeBlock key={each.title} {...each} />
        ))}
        {queries.map(({ title, text }) => (
          <details key={title}>
            <summary>{title}</summary>
            <CodeBlock title={`${title}: paste its result anywhere on this page`} text={text} />
          </details>
        ))}
      </div>
    </section>
  );
}
