import type { ReactElement } from 'react';
import { hasOwnWork, isBlankView } from '../../document/inputs.ts';
import { BLANK } from '../../document/schema.ts';
import { change, setPlanFields, setViewState, useDecode } from '../state/store.ts';
import { namedOptions, Segmented } from '../widgets/Choice.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { TypeList } from '../widgets/TypeList.tsx';
import { EncodeCard } from './EncodeCard.tsx';
import { RowsPanel } from './RowsPanel.tsx';
import { ValueCard } from './ValueCard.tsx';

/** An example in Design makes way, so that the layout is suggested from the user's keys in the other views. */
function openLayout(): void {
  change('opening the key layout', (document) => {
    const isExample = !hasOwnWork(document, 'design') && !isBlankView(document, 'design');
    const hasKeys = hasOwnWork(document, 'decode') || hasOwnWork(document, 'scan');
    return isExample && hasKeys ? { ...document, design: BLANK.design } : document;
  });
  setPlanFields({ tab: 'design' });
}

export default function DecodeView(): ReactElement {
  const panel = useDecode((decode) => (decode.panel === 'rows' ? 'rows' : 'value'));
  return (
    <main className="decode">
      <div className="decode-bar row">
        <Segmented
          label="What to decode"
          value={panel}
          onChange={(next) => setViewState('decode', { panel: next })}
          options={namedOptions({ value: 'One value', rows: 'Many rows' })}
        />
        <LinkButton title="It is in Design" onClick={openLayout}>
          Key layout
        </LinkButton>
      </div>
      {panel === 'value' && (
        <div className="sheet">
          <ValueCard />
          <EncodeCard />
        </div>
      )}
      {panel === 'rows' && <RowsPanel />}
      <TypeList />
    </main>
  );
}
