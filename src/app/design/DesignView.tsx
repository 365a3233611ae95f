import type { ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { designRequestOf } from '../../design/state.ts';
import { LayoutBar } from '../layout/LayoutBar.tsx';
import { useOtherKeys } from '../layout/use-other-keys.ts';
import { PartsContext, useReaderOf } from '../layout/use-parts.ts';
import { useStore } from '../state/store.ts';
import { Workbench } from '../widgets/Workbench.tsx';
import { isWorking, useJob } from '../worker/use-job.ts';
import { DesignFindings } from './DesignFindings.tsx';
import { KeyBuilder } from './KeyBuilder.tsx';
import { KeysPanel } from './KeysPanel.tsx';
import { QueriesCard } from './QueriesCard.tsx';
import { SourcesPanel } from './SourcesPanel.tsx';
import { SplitsPanel } from './SplitsPanel.tsx';
import { SpreadCard } from './SpreadCard.tsx';
import { TrialCard } from './TrialCard.tsx';

export default function DesignView(): ReactElement {
  const inputs = useStore(useShallow(({ document }) => designRequestOf(document.design, document.layout)));
  const { answer, ...job } = useJob('design', inputs);
  const ofOthers = useOtherKeys(
    'design',
    inputs.layout === '' && !inputs.generator && inputs.keys.trim() === '',
  )?.guess;
  const inUse = answer?.result.layout ?? ofOthers;
  // The answer may go by a guess, in place of a layout that does not fit.
  const shown = answer?.result.sides[0]?.layout ?? inUse?.text;
  const reader = useReaderOf(shown ? { text: shown, origin: 'given', fit: '', labelsKeys: true } : null);
  return (
    <PartsContext value={reader}>
      <main className="design">
        <LayoutBar inUse={inUse} />
        <Workbench
          inputs={
            <>
              <KeysPanel answer={answer} />
              {inputs.generator && <SourcesPanel />}
              <SplitsPanel answer={answer} />
            </>
          }
        >
          <SpreadCard result={answer?.result} job={job} isFresh={answer?.request === inputs} />
          {inputs.trial !== null && <TrialCard trial={inputs.trial} result={answer?.result} />}
          <DesignFindings answer={answer} isWorking={isWorking(job)} />
          <QueriesCard answer={answer} />
          <KeyBuilder example={answer?.result.example} />
        </Workbench>
      </main>
    </PartsContext>
  );
}
