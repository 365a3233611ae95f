import type { ReactElement } from 'react';
import { parseEscaped } from '../../keys/escaped.ts';
import { pinKey } from '../state/actions.ts';
import { Findings } from '../widgets/Findings.tsx';
import type { Answer } from '../worker/use-job.ts';

export function ScanFindings({ answer }: { answer: Answer<'scan'> | undefined }): ReactElement {
  const isBlank = !answer || answer.request.source.trim() === '';
  return (
    <Findings
      findings={isBlank ? [] : answer.result.findings}
      texts={{ source: answer?.request.source, samples: answer?.request.samples }}
      actions={({ proof }) =>
        proof && (
          <button className="link" title={proof} onClick={() => pinKey(parseEscaped(proof))}>
            Pin a key that shows it
          </button>
        )
      }
    />
  );
}
