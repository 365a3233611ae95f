import { useState, type ReactElement } from 'react';
import { shorten } from '../../core/base/words.ts';
import { blocksLaneOf } from '../../picture/diagram.ts';
import type { ScanRequest } from '../../scan/analysis/analyse.ts';
import { foreignScanInputs, type ScaleName } from '../../scan/state.ts';
import { BarSummary } from '../canvas/BarSummary.tsx';
import { focusPicture } from '../canvas/keys.ts';
import { KeySearch } from '../canvas/KeySearch.tsx';
import { markedPlace, selectedBar } from '../canvas/model.ts';
import { PictureCard } from '../canvas/PictureCard.tsx';
import { useLastGood } from '../canvas/use-last-good.ts';
import { SCAN_EXAMPLES } from '../examples/scan.ts';
import { useParts } from '../layout/use-parts.ts';
import { lazyPart } from '../loading/lazy-part.tsx';
import { setViewState, useScan } from '../state/store.ts';
import { namedOptions, Select } from '../widgets/Choice.tsx';
import { ForeignNotes } from '../widgets/ForeignNotes.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Menu } from '../widgets/Menu.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import type { Answer, JobProgress } from '../worker/use-job.ts';
import { addItems, type Addition } from './edit/additions.ts';
import { useScanEditor } from './edit/use-scan-editor.ts';
import { scaleOf, type ScanModel } from './scan-model.ts';
import { ScanTools } from './ScanTools.tsx';

const ComparisonBanner = lazyPart(() => import('./ComparisonBanner.tsx'));
const AddForm = lazyPart(() => import('./edit/AddForm.tsx'));
const BlockPanel = lazyPart(() => import('./BlockPanel.tsx'));
const RefusalPanel = lazyPart(() => import('./edit/RefusalPanel.tsx'));
const SelectionPanel = lazyPart(() => import('./edit/SelectionPanel.tsx'));

interface Props {
  /** The inputs as they stand, which the answer may not be for yet. */
  readonly request: ScanRequest;
  readonly answer: Answer<'scan'> | undefined;
  readonly job: JobProgress;
  readonly model: ScanModel | null;
  /** The same with a row for each bucket, where a salt leads the key. */
  readonly ofBuckets: ScanModel | null;
}

const SCALE_NOTES: Readonly<Record<ScaleName, string>> = {
  edges: 'Widths show order, not size',
  bytes: 'Widths show distance in bytes',
  size: 'Widths show data size',
};

function whyNoPicture(result: Answer<'scan'>['result'] | undefined): string {
  if (!result?.findings.some(({ code }) => code === 'needs-value'))
    return 'There is no picture until the error is fixed. The findings say how.';
  return result.isWaiting
    ? 'The picture appears as you type the values, under Values.'
    : 'There is no picture, since this text does not say which keys are read.';
}

/** The two pictures have other stops, so where the user was in one means nothing in the other. */
function showByBucket(isByBucket: boolean): void {
  setViewState('scan', { isByBucket, viewport: null, selection: null, tableLane: null });
}

export function ScanPicture({ request, answer, job, model: ofLanes, ofBuckets }: Props): ReactElement {
  const scan = useScan((state) => state);
  const isByBucket = scan.isByBucket && ofBuckets !== null;
  const model = isByBucket ? ofBuckets : ofLanes;
  const saltName = useParts()?.layout.parts[0]?.name;
  const result = answer?.result;
  const drawn = result?.diagram ? answer!.request : null;
  const editor = useScanEditor(isByBucket ? null : model, drawn, request);
  // Undo brings back a selection before the picture that has it. Until then the old one stays, and its form keeps the focus.
  const isOnPicture =
    model !== null && (selectedBar(model, scan.selection) ?? markedPlace(model, scan.selection)) !== null;
  const lastOnPicture = useLastGood(isOnPicture ? scan.selection : null);
  const isAhead = !isOnPicture && scan.selection !== null && answer?.request !== request;
  const selection =
    editor?.heldSelection === undefined ? (isAhead ? lastOnPicture : scan.selection) : editor.heldSelection;
  const [adding, setAdding] = useState<Addition | null>(null);
  const hasSizes = Boolean(model?.diagram.weights) && (!isByBucket || model?.diagram.map !== undefined);
  const wanted = scaleOf(scan.scale, result);
  const scale = wanted === 'size' && !hasSizes ? 'edges' : wanted;
  const scaleNote = SCALE_NOTES[scale];
  const add = (addition: Addition): void => {
    if (isByBucket) showByBucket(false);
    setAdding(addition);
  };
  const origin = scan.origins['source'];
  const isFirstExample = origin?.kind === 'example' && origin.label === SCAN_EXAMPLES[0]!.title;
  const stopAdding = (): void => {
    focusPicture();
    setAdding(null);
  };
  return (
    <PictureCard
      verdict={result?.verdict}
      job={job}
      model={model}
      editor={editor}
      isStale={result?.diagram === null}
      view={selection === scan.selection ? scan : { ...scan, selection }}
      findings={result?.findings ?? []}
      isBlank={
        result?.isBlank &&
        !model?.diagram.map &&
        !model?.diagram.histogram &&
        scan.pins.length === 0 &&
        scan.samples === ''
      }
      scaleControl={
        <Select
          label="Scale"
          value={scale}
          onChange={(next) => setViewState('scan', { scale: next })}
          options={namedOptions({ edges: 'Widths: order only', bytes: 'Widths: bytes', size: 'Widths: data size' }).map(
            (option) =>
              option.value === 'size' && !hasSizes
                ? { ...option, unavailable: isByBucket && !result?.isBlank ? 'not by salt' : 'needs offsets' }
                : option,
          )}
        />
      }
      firstControls={
        <>
          {!model?.diagram.isRecord && <Menu label="Add" className="adds" isDisabled={!drawn} items={addItems(add)} />}
          {ofBuckets && (
            <button aria-pressed={isByBucket} onClick={() => showByBucket(!isByBucket)}>
              {ofBuckets.diagram.map ? 'Merge buckets' : `By ${shorten(saltName ?? '', 16)}`}
            </button>
          )}
        </>
      }
      under={(selected, marked) =>
        drawn && !adding && selection?.lane === blocksLaneOf(model!.diagram) && !editor?.refusal ? (
          <BlockPanel answer={answer!} model={model!} block={selection} />
        ) : isByBucket ? (
          selected && (
            <section className="selection" aria-label="Selection">
              <BarSummary model={model!} bar={selected}>
                {!result?.isBlank && <LinkButton onClick={() => showByBucket(false)}>Edit in the lanes</LinkButton>}
              </BarSummary>
            </section>
          )
        ) : (
          <>
            {drawn && adding && !model!.diagram.isRecord ? (
              <div className="selection">
                <AddForm
                  key={adding}
                  addition={adding}
                  model={model!}
                  editor={editor!}
                  filterLane={result!.keyColumn ? 'filter' : 'second'}
                  onClose={stopAdding}
                />
              </div>
            ) : (
              (selected ?? marked) && (
                <SelectionPanel
                  model={model!}
                  editor={editor!}
                  drawn={drawn}
                  table={result?.settings.table}
                  set={result?.set ?? null}
                  selected={selected}
                  marked={marked}
                />
              )
            )}
            {drawn && editor!.refusal && (
              <RefusalPanel refusal={editor!.refusal} request={drawn} onWritten={stopAdding} />
            )}
          </>
        )
      }
      tools={
        result &&
        model &&
        !result.isBlank && <ScanTools result={result} model={ofLanes!} shown={model} scaleNote={scaleNote} />
      }
      search={(jump) => !isByBucket && <KeySearch jump={jump} />}
      placeholder={<p>{whyNoPicture(result)}</p>}
    >
      {result?.guessNote && result.layout?.labelsKeys && (
        <Paragraph className="guess-note muted" text={result.guessNote} />
      )}
      {isFirstExample && (
        <p className="invitation">
          <strong>Keyspan shows which row keys a job really reads.</strong> Drag an end of a bar, or paste your own job.
        </p>
      )}
      <ForeignNotes
        view="scan"
        notes={foreignScanInputs(scan, drawn && !result!.isBlank ? result!.settings : undefined)}
      />
      {answer?.result.baseline && !answer.result.set && (
        <ComparisonBanner baseline={answer.result.baseline} isBlank={answer.request.baseline?.source.trim() === ''} />
      )}
    </PictureCard>
  );
}
