import type { ReactElement } from 'react';
import { KIND_OF_ANSWER, type Verdict } from '../../core/base/verdict.ts';
import { Paragraph } from './Prose.tsx';

/** The answer, and how sure it is. */
export function VerdictText({ verdict }: { verdict: Verdict | undefined }): ReactElement {
  const kind = verdict?.kind ?? 'none';
  return (
    <div className={kind === 'refused' ? 'verdict failed' : 'verdict'} role="status">
      <div className="verdict-head">
        <h2>{verdict?.headline ?? 'Reading…'}</h2>
        {kind !== 'none' && <span className={`tag ${kind}`}>{KIND_OF_ANSWER[kind]}</span>}
      </div>
      <Paragraph className="muted" text={verdict?.detail ?? ''} />
    </div>
  );
}
