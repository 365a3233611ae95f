import type { ReactElement, ReactNode } from 'react';
import type { PlacedFinding } from '../../core/base/report.ts';
import { Findings } from '../widgets/Findings.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import type { Answer } from '../worker/use-job.ts';
import { balancePoints, setTrial } from './actions.ts';

export function DesignFindings({
  answer,
  isWorking,
}: {
  answer: Answer<'design'> | undefined;
  isWorking: boolean;
}): ReactElement {
  const actions = ({ code, isOfTrial, proof }: PlacedFinding): ReactNode => {
    const { fixes, sides } = answer!.result;
    if (code === 'uneven-splits')
      return (
        <LinkButton onClick={() => balancePoints(sides[0]!.diagram.stopCount - 1)}>Use balanced points</LinkButton>
      );
    const isHotRow = Boolean(proof);
    if (code !== 'hot-split' || isHotRow || isOfTrial) return null;
    return fixes.map(({ label, layout }) => (
      <LinkButton key={label} onClick={() => setTrial(`trying ${label}`, layout)}>
        Try {label}
      </LinkButton>
    ));
  };
  return (
    <Findings
      findings={answer?.result.findings ?? []}
      verdict={isWorking ? undefined : answer?.result.verdict}
      texts={{ source: answer?.request.keys, splits: answer?.request.splits }}
      actions={actions}
    />
  );
}
