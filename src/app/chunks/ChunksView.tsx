import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { chunkFoundAt, chunkStops } from '../../chunks/picture/stops.ts';
import { askedIn, chunksRequestOf } from '../../chunks/state.ts';
import type { ChunksRequest } from '../../chunks/table-chunks.ts';
import { isUneditedExample } from '../../core/view/stored-view.ts';
import { stopFrame } from '../../picture/stop-scale.ts';
import { useLastGood } from '../canvas/use-last-good.ts';
import { setViewState, useChunks, useStore } from '../state/store.ts';
import { Findings } from '../widgets/Findings.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Workbench } from '../widgets/Workbench.tsx';
import { isWorking, useJob } from '../worker/use-job.ts';
import { ChunksPicture, type ChunksModel } from './ChunksPicture.tsx';
import { CuttingCard } from './CuttingCard.tsx';
import { ExtrasPanel, PANELS } from './ExtrasPanel.tsx';
import { FiguresPanel } from './FiguresPanel.tsx';
import { LogPanel } from './LogPanel.tsx';
import { addLookup, LookupCard } from './LookupCard.tsx';
import { type ChunksInputName, INPUT_LABELS, PastePanel } from './PastePanel.tsx';
import { TimelineCard } from './TimelineCard.tsx';
import { noteShownTable } from './table-choice.ts';

function useRequest(): ChunksRequest {
  const inputs = useChunks(useShallow(askedIn));
  return useMemo(() => ({ ...chunksRequestOf(inputs), keepsForeignKeys: true }), [inputs]);
}

const SMALL_EDIT = 40;

function isSmallEdit(before: ChunksRequest, after: ChunksRequest): boolean {
  return (['source', 'job', 'definition', 'result'] as const).every(
    (field) => Math.abs((before[field]?.length ?? 0) - (after[field]?.length ?? 0)) < SMALL_EDIT,
  );
}

const INPUTS = Object.keys(INPUT_LABELS) as ChunksInputName[];

export default function ChunksView(): ReactElement {
  const origins = useChunks((chunks) => chunks.origins);
  const { answer, ...job } = useJob('chunks', useRequest());
  const scale = useChunks((chunks) => chunks.scale);
  const lastDrawn = useLastGood(answer?.result.diagram ? answer : null);
  const drawn = lastDrawn?.result;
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
  // An earlier picture stays only through a slip in typing. After any other change it would be of other chunks.
  const isSlip = answer?.result.verdict.kind === 'refused' && answer.result.findings[0]?.code === 'syntax';
  const hasNoPicture =
    isBlank || (!freshModel && !(isSlip && lastDrawn && isSmallEdit(lastDrawn.request, answer.request)));
  const cutting = answer && <CuttingCard prediction={answer.result.prediction} />;
  const isLookupFirst = answer?.result.diagram && answer.result.prediction.options.length === 0;
  const filled = useChunks(
    useShallow((chunks) =>
      INPUTS.filter((name) => (name === 'figures' ? chunks.figures !== null : chunks[name].trim() !== '')),
    ),
  );
  // An input stays open once it has been, so that emptying it does not take the editor away.
  const [opened, setOpened] = useState<readonly ChunksInputName[]>([]);
  const stays = filled.filter((name) => !opened.includes(name) && !isUneditedExample(origins[name]));
  if (stays.length > 0) setOpened([...opened, ...stays]);
  const isOpen = (name: ChunksInputName): boolean => filled.includes(name) || opened.includes(name);
  const open = (name: ChunksInputName): void => {
    setOpened([...opened, name]);
    if (name !== 'source' && name !== 'figures') setViewState('chunks', { panel: name });
  };
  const panels = PANELS.filter(isOpen);
  const hasKeys = useChunks((chunks) => chunks.keys.length > 0) || isOpen('event');
  const table = answer?.result.table ?? null;
  const column = answer?.result.prediction.given.column?.text ?? null;
  useEffect(() => noteShownTable(table, column), [table, column]);
  return (
    <main>
      <Workbench
        inputs={
          <>
            <PastePanel isAlone={!isOpen('source') && panels.length === 0} onOpen={open} />
            {isOpen('source') && <LogPanel answer={answer} model={freshModel} />}
            {panels.length > 0 && <ExtrasPanel answer={answer} panels={panels} isAlone={!isOpen('source')} />}
            {(isOpen('figures') || answer?.result.isPredicted) && <FiguresPanel result={answer?.result} />}
          </>
        }
      >
        <ChunksPicture
          result={answer?.result}
          isBlank={isBlank}
          job={job}
          model={hasNoPicture ? null : model}
          onFigures={() => open('figures')}
        />
        {answer?.result.timeline && (
          <TimelineCard timeline={answer.result.timeline} findings={answer.result.findings} />
        )}
        <div className="pair" hidden={isBlank}>
          <Findings
            findings={isBlank ? [] : (answer?.result.findings ?? [])}
            verdict={isWorking(job) ? undefined : answer?.result.verdict}
            texts={{
              source: answer?.request.source,
              job: answer?.request.job,
              result: answer?.request.result,
              column: answer?.request.column,
              definition: answer?.request.definition,
              query: answer?.request.query,
            }}
            actions={({ proof }) =>
              proof && (
                <LinkButton title={proof} onClick={() => addLookup(proof)}>
                  Look up a key that shows it
                </LinkButton>
              )
            }
          />
          <div className="column">
            {!isLookupFirst && cutting}
            {((model && !hasNoPicture) || hasKeys) && <LookupCard answer={answer} model={freshModel} />}
            {isLookupFirst && cutting}
          </div>
        </div>
      </Workbench>
    </main>
  );
}
