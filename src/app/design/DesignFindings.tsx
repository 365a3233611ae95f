import type { ReactElement, ReactNode } from 'react';
import type { PlacedFinding } from '../../core/base/report.ts';
import { keepLayout, setTrial } from '../layout/actions.ts';
import { offeringUndo } from '../state/actions.ts';
import { Findings } from '../widgets/Findings.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import type { Answer } from '../worker/use-job.ts';
import { balancePoints } from './actions.ts';

export function DesignFindings({
  answer,
  isWorking,
}: {
  answer: Answer<'design'> | undefined;
  isWorking: boolean;
}): ReactElement {
  const actions = ({ code, isOfTrial, proof }: PlacedFinding): ReactNode => {
    const { fixes, sides, layout: given } = answer!.result;
    if (code === 'misfit-keys' && !isOfTrial && given?.origin === 'given' && given.text !== sides[0]!.layout)
      return (
        <LinkButton
          onClick={() => offeringUndo('The guess has replaced your layout.', () => keepLayout(sides[0]!.layout))}
        >
          Replace my layout with the guess
        </LinkButton>
      );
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
