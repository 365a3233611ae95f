import { useMemo, type ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { chunkFoundAt, chunkStops } from '../../chunks/picture/stops.ts';
import { askedIn, chunksRequestOf } from '../../chunks/state.ts';
import type { ChunksRequest } from '../../chunks/table-chunks.ts';
import { stopFrame } from '../../picture/stop-scale.ts';
import { useLastGood } from '../canvas/use-last-good.ts';
import { setViewState, useChunks, useStore } from '../state/store.ts';
import { Findings } from '../widgets/Findings.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Workbench } from '../widgets/Workbench.tsx';
import { isWorking, useJob } from '../worker/use-job.ts';
import { ChunksPicture, type ChunksModel } from './ChunksPicture.tsx';
import { CuttingCard } from './CuttingCard.tsx';
import { ExtrasPanel } from './ExtrasPanel.tsx';
import { FiguresPanel, TryCure } from './FiguresPanel.tsx';
import { LogPanel } from './LogPanel.tsx';
import { addLookup, LookupCard } from './LookupCard.tsx';
import { TimelineCard } from './TimelineCard.tsx';

function useRequest(): ChunksRequest {
  const inputs = useChunks(useShallow(askedIn));
  return useMemo(() => ({ ...chunksRequestOf(inputs), keepsForeignKeys: true }), [inputs]);
}

export default function ChunksView(): ReactElement {
  const { answer, ...job } = useJob('chunks', useRequest());
  const scale = useChunks((chunks) => chunks.scale);
  const drawn = useLastGood(answer?.result.diagram ? answer.result : null);
  const model = useMemo((): ChunksModel | null => {
    if (!drawn?.diagram) return null;
    const { diagram, keyType } = drawn;
    const stops = chunkStops(diagram, keyType.types);
    return {
      diagram,
      stops,
      frameAt: (viewport) => stopFrame(stops, scale === 'value' ? diagram.weights : null, viewport),
      barFoundAt: (stop) => chunkFoundAt(diagram, stop),
      view: () => useStore.getState().document.chunks,
      update: (fields) => setViewState('chunks', fields),
    };
  }, [drawn, scale]);
  const freshModel = answer?.result.diagram ? model : null;
  const isBlank = answer?.result.isBlank ?? false;
  // An answer without boundaries has no picture, and an earlier one would be of other chunks.
  const hasNoPicture = isBlank || (!freshModel && answer?.result.verdict.kind !== 'refused');
  const cutting = answer && <CuttingCard prediction={answer.result.prediction} />;
  const isLookupFirst = answer?.result.diagram && answer.result.prediction.options.length === 0;

  return (
    <main>
      <Workbench
        inputs={
          <>
            <LogPanel answer={answer} model={freshModel} />
            <FiguresPanel result={answer?.result} />
            <ExtrasPanel answer={answer} />
          </>
        }
      >
        <ChunksPicture result={answer?.result} isBlank={isBlank} job={job} model={hasNoPicture ? null : model} />
        {answer?.result.timeline && (
          <TimelineCard timeline={answer.result.timeline} findings={answer.result.findings} />
        )}
        <div className="pair">
          <Findings
            findings={isBlank ? [] : (answer?.result.findings ?? [])}
            verdict={isWorking(job) ? undefined : answer?.result.verdict}
            texts={{
              source: answer?.request.source,
              job: answer?.request.job,
              result: answer?.request.result,
              column: answer?.request.column,
            }}
            actions={({ proof, code }) => (
              <>
                {code === 'large-chunk' && <TryCure result={answer!.result} />}
                {proof && (
                  <LinkButton title={proof} onClick={() => addLookup(proof)}>
                    Look up a key that shows it
                  </LinkButton>
                )}
              </>
            )}
          />
          <div className="column">
            {!isLookupFirst && cutting}
            <LookupCard answer={answer} model={freshModel} />
            {isLookupFirst && cutting}
          </div>
        </div>
      </Workbench>
    </main>
  );
}
