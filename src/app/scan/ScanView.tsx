import { useMemo, type ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { ScanRequest } from '../../scan/analysis/analyse.ts';
import { scanQuestionOf, scanRequestOf } from '../../scan/state.ts';
import { useLastGood } from '../canvas/use-last-good.ts';
import { LayoutBar } from '../layout/LayoutBar.tsx';
import { useOtherKeys } from '../layout/use-other-keys.ts';
import { PartsContext, useReaderOf } from '../layout/use-parts.ts';
import { lazyPart } from '../loading/lazy-part.tsx';
import { currentDocument, setViewState, useScan, useStore } from '../state/store.ts';
import { Workbench } from '../widgets/Workbench.tsx';
import { isWorking, useJob } from '../worker/use-job.ts';
import { Inspector } from './Inspector.tsx';
import { SamplesPanel } from './SamplesPanel.tsx';
import { ScanFindings } from './ScanFindings.tsx';
import { ScanPicture } from './ScanPicture.tsx';
import { SourcePanel } from './SourcePanel.tsx';
import { scaleOf, scanModel } from './scan-model.ts';

const BaselinePanel = lazyPart(() => import('./BaselinePanel.tsx'));
const DifferencesCard = lazyPart(() => import('./DifferencesCard.tsx'));
const CutCard = lazyPart(() => import('./sets/CutCard.tsx'));
const SetCard = lazyPart(() => import('./sets/SetCard.tsx'));
const KeyGroupsCard = lazyPart(() => import('./KeyGroupsCard.tsx'));
const KeyListPanel = lazyPart(() => import('./KeyListPanel.tsx'));
const MapCard = lazyPart(() => import('./MapCard.tsx'));
const LivePanel = lazyPart(() => import('../live/LivePanel.tsx'));
const ScanListCard = lazyPart(() => import('./ScanListCard.tsx'));
const ValuesPanel = lazyPart(() => import('./ValuesPanel.tsx'));

function useRequest(): ScanRequest {
  const inputs = useStore(useShallow(({ document }) => scanQuestionOf(document)));
  const otherKeys = useOtherKeys('scan', inputs.layout === '')?.keys;
  return useMemo(() => {
    const { baseline, ...own } = scanRequestOf(inputs);
    return { ...own, isLayoutOptional: true, otherKeys, baseline: baseline && { ...baseline, isLayoutOptional: true } };
  }, [inputs, otherKeys]);
}

/** By parts, a salted key's picture has other stops than in bytes. */
function leavePlace(): void {
  if (currentDocument().scan.isByBucket) setViewState('scan', { viewport: null, selection: null });
}

export function ScanView(): ReactElement {
  const request = useRequest();
  const chosenScale = useScan((scan) => scan.scale);
  const hasKeyList = useScan((scan) => scan.keys !== null);
  const isOfTrial = useStore(({ document: { scan, design } }) => scan.isOfTrial && Boolean(design.trial));
  const { answer, ...job } = useJob('scan', request);
  const scale = scaleOf(chosenScale, answer?.result);
  const diagram = useLastGood(answer?.result.diagram ?? null);

  const spareFilter = answer?.result.spareFilter ?? null;

  const reader = useReaderOf(answer?.result.layout);
  const model = useMemo(
    () => diagram && scanModel(diagram, scale, spareFilter, reader),
    [diagram, scale, spareFilter, reader],
  );
  const buckets = reader?.isShown ? answer?.result.buckets : null;
  const ofBuckets = useMemo(() => (buckets ? scanModel(buckets, scale, null, reader) : null), [buckets, scale, reader]);
  const isByBucket = useScan((scan) => scan.isByBucket) && ofBuckets !== null;
  const hasBaseline = useScan((scan) => scan.baseline !== null);
  const { isSet, isCut, hasOthers } = useScan(
    useShallow((scan) => ({ isSet: scan.isSet, isCut: scan.cutInto !== null, hasOthers: scan.otherJobs.length > 0 })),
  );
  // The last picture may be another scan's.
  const isWaiting = answer?.result.findings.some(({ code }) => code === 'needs-value');
  const freshModel = answer?.result.diagram && !isByBucket ? model : null;
  return (
    <PartsContext value={reader}>
      <main>
        <LayoutBar
          inUse={answer?.result.layout}
          isOfTrial={isOfTrial}
          isStale={answer?.request !== request}
          onSwitch={reader?.layout.parts[0]!.salt && leavePlace}
        />
        <Workbench
          inputs={
            <>
              <SourcePanel answer={answer} model={freshModel} />
              {answer && answer.result.values.length > 0 && <ValuesPanel fields={answer.result.values} />}
              {hasBaseline && <BaselinePanel answer={answer} />}
              {hasKeyList && <KeyListPanel answer={answer} />}
              <SamplesPanel answer={answer} model={freshModel} />
              <LivePanel settings={answer?.result.settings ?? {}} />
            </>
          }
        >
          {hasOthers && !isSet && <SetCard set={null} />}
          {answer?.result.scans && !isSet && (
            <ScanListCard list={answer.result.scans} hasNames={answer.result.choice !== undefined} />
          )}
          <ScanPicture
            request={request}
            answer={answer}
            job={job}
            model={isWaiting ? null : model}
            ofBuckets={ofBuckets}
          />
          {isCut && answer && <CutCard answer={answer} />}
          {isSet && <SetCard set={answer?.result.set ?? null} />}
          {answer?.result.baseline?.isByParts && <DifferencesCard summary={answer.result.baseline.summary!} />}
          {answer?.result.listed?.groups[0]?.fate && <KeyGroupsCard answer={answer} />}
          {answer?.result.map && answer.result.map.blocks.length > 0 && model && (
            <MapCard answer={answer} model={isByBucket ? ofBuckets : model} />
          )}
          <div className="pair">
            {!(answer?.result.isBlank && answer.result.findings.length === 0) && (
              <ScanFindings answer={answer} isWorking={isWorking(job)} />
            )}
            <Inspector answer={answer} model={freshModel} />
          </div>
        </Workbench>
      </main>
    </PartsContext>
  );
}
