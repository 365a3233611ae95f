import type { ReactElement } from 'react';
import { WHOLE_TABLE, type Side } from '../../../core/ranges/range.ts';
import type { RangeShape } from '../../../scan/model/ranges.ts';
import { LinkButton } from '../../widgets/LinkButton.tsx';
import type { ScanModel } from '../scan-model.ts';
import { RangeForm } from './RangeForm.tsx';
import { ADDITIONS, type Addition } from './additions.ts';
import { commit, propose, withdraw } from './editing.ts';
import { keyProposal, rangeProposal, type Proposal } from './proposal.ts';
import type { ScanEditor } from './use-scan-editor.ts';

interface Props {
  readonly addition: Addition;
  readonly model: ScanModel;
  readonly editor: ScanEditor;
  /** The lane of the second union, whether or not it is there yet. */
  readonly filterLane: string;
  onClose(this: void): void;
}

export default function AddForm({ addition, model, editor: { basis }, filterLane, onClose }: Props): ReactElement {
  const own = ADDITIONS[addition];
  const noun = addition === 'union' ? 'range' : addition;
  const proposalOf = (shape: RangeShape, side?: Side): Proposal =>
    addition === 'cut'
      ? keyProposal({ of: 'cut', before: null, after: shape.range.start })
      : rangeProposal(model, addition === 'union' ? filterLane : 'configured', null, shape, side);
  const cancel = (): void => {
    withdraw();
    onClose();
  };
  return (
    <RangeForm
      title={addition === 'union' ? 'Intersect with' : `New ${noun}`}
      range={WHOLE_TABLE}
      single={'single' in own ? own.single : undefined}
      addLabel={`Add ${noun}`}
      isDisabled={!basis}
      onDraft={(shape, side) => (shape && basis ? propose(basis, proposalOf(shape, side)) : withdraw())}
      onSubmit={(shape) => void commit(basis!, proposalOf(shape)).then((isWritten) => isWritten && onClose())}
      onEscape={cancel}
    >
      <LinkButton onClick={cancel}>Cancel</LinkButton>
    </RangeForm>
  );
}
