import type { ReactElement } from 'react';
import { isFatal } from '../../core/base/finding.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { count } from '../../core/base/words.ts';
import { Prose } from '../widgets/Prose.tsx';
import type { Answer } from '../worker/use-job.ts';
import { stopComparing, swapWithBaseline } from './baseline.ts';
import { Differences } from './Differences.tsx';

interface Props {
  readonly baseline: NonNullable<Answer<'scan'>['result']['baseline']>;
  readonly isBlank: boolean;
}

export default function ComparisonBanner({ baseline, isBlank }: Props): ReactElement {
  const { summary, findings, caveats } = baseline;
  return (
    <section className="banner" aria-label="Comparison">
      <div className="row wrap">
        <span className="grow">
          Against the baseline:{' '}
          <strong role="status">
            <Prose text={summary?.headline ?? whyNotCompared(findings, isBlank)} />
          </strong>
        </span>
        <button className="link" onClick={swapWithBaseline}>
          Swap
        </button>
        <button className="link" onClick={stopComparing}>
          Stop comparing
        </button>
      </div>
      {summary && caveats.length > 0 && (
        <p className="warning-text">
          <Prose text={caveats.join(' ')} />
        </p>
      )}
      {summary && !baseline.isByParts && <Differences summary={summary} />}
      {findings.length > 0 && !isBlank && <BaselineFindings findings={findings} />}
    </section>
  );
}

function whyNotCompared(findings: readonly PlacedFinding[], isBlank: boolean): string {
  if (isBlank) return 'Paste the baseline to compare';
  const error = findings.find(isFatal);
  return error ? `The baseline has an error: ${error.title}` : 'Fix the job to compare';
}

function BaselineFindings({ findings }: { findings: readonly PlacedFinding[] }): ReactElement {
  return (
    <details open={findings.some(({ severity }) => severity !== 'note')}>
      <summary>The baseline has {count(findings.length, 'finding')}</summary>
      <ul className="differences" aria-label="Findings of the baseline">
        {findings.map(({ letter, severity, title, detail, line }) => (
          <li key={letter}>
            <span className="tag">{severity}</span>{' '}
            <Prose text={`${title}${line === null ? '' : ` (line ${line})`}.`} />{' '}
            <span className="muted">
              <Prose text={detail} />
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}
