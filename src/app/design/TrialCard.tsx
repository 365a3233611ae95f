import type { ReactElement } from 'react';
import { withEndings } from '../../design/parts/endings.ts';
import type { DesignResult } from '../../design/result.ts';
import type { StoredPart } from '../../design/state.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { PartsEditor } from './PartsEditor.tsx';
import { setTrial } from './actions.ts';

export function TrialCard({ trial, result }: { trial: StoredPart[]; result: DesignResult | undefined }): ReactElement {
  const present = result?.layout ?? [];
  const lacking = present.filter((part) => trial.every(({ name }) => name !== part.name));
  const example = result?.sides[1]?.firstKey;
  const problem = result?.sides.length === 1 && result.findings.find(({ severity }) => severity === 'error');
  return (
    <section className="card" aria-label="The other key">
      <details open={Boolean(problem) || trial.some(({ hash }) => hash) || undefined}>
        <summary className="panel-head">
          <h2>Parts of the other key</h2>
          <code className="clipped muted">{example}</code>
        </summary>
        <div className="panel-body stack">
          <PartsEditor
            layout={trial}
            settled={present}
            onChange={(next, run) => setTrial('the change to the other key', next, run && `trial ${run}`)}
          />
          <div className="links">
            {lacking.map((part) => (
              <LinkButton
                key={part.name}
                onClick={() => setTrial('adding a part', withEndings([...trial, part], present))}
              >
                Add {part.name}
              </LinkButton>
            ))}
          </div>
        </div>
      </details>
      <LinkButton className="corner" onClick={() => setTrial('discarding the other key', null)}>
        Discard
      </LinkButton>
    </section>
  );
}
