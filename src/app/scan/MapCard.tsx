import { useState, type ReactElement } from 'react';
import { number, shorten } from '../../core/base/words.ts';
import type { Answer } from '../worker/use-job.ts';
import { BlockActions } from './BlockActions.tsx';
import type { ScanModel } from './scan-model.ts';

/** The largest blocks of the table's map, as text. */
export default function MapCard({ answer, model }: { answer: Answer<'scan'>; model: ScanModel }): ReactElement {
  const { map, isBlank } = answer.result;
  const { noun, blocks, total } = map!;
  // It stays open when one of its blocks becomes the job.
  const [wasBlank, setWasBlank] = useState(isBlank);
  if (isBlank && !wasBlank) setWasBlank(true);
  return (
    <section className="card" aria-label="Where the data is">
      <details open={wasBlank}>
        <summary className="panel-head">
          <h2>Where the data is</h2>
          <span className="muted clipped">
            by {noun}
            {total > blocks.length && `: the largest ${blocks.length} of ${number(total)}`}
          </span>
        </summary>
        <table className="listing">
          <tbody>
            {blocks.map(({ value, ranges, unsalted, shareLabel, amountLabel }) => (
              <tr key={value}>
                <td className="amount">{shareLabel}</td>
                <th scope="row" className="mono">
                  {shorten(value, 80)}
                </th>
                <td className="muted">{amountLabel}</td>
                <td className="actions">
                  <BlockActions
                    answer={answer}
                    model={model}
                    ranges={ranges}
                    onAxis={ranges.length === 1 || model.diagram.map?.buckets ? unsalted : undefined}
                    title={shorten(value, 80)}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </section>
  );
}
