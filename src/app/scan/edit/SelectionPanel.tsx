import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { textAt } from '../../../core/base/packed.ts';
import { firstWhere } from '../../../core/base/search.ts';
import { capitalise } from '../../../core/base/words.ts';
import { isSingleKey, singleKey, type Side } from '../../../core/ranges/range.ts';
import { END_CLOSED, PINS, SAMPLES, START_OPEN, type BarRef, type PlaceRef } from '../../../picture/diagram.ts';
import type { ScanRequest } from '../../../scan/analysis/analyse.ts';
import type { Subject } from '../../../scan/explain/reasons.ts';
import type { SetResult } from '../../../scan/explain/sets.ts';
import type { RangeShape } from '../../../scan/model/ranges.ts';
import { BarSummary } from '../../canvas/BarSummary.tsx';
import { describeBar } from '../../canvas/describe.ts';
import { focusPicture } from '../../canvas/keys.ts';
import { zoomToBar } from '../../canvas/model.ts';
import { PeekButton } from '../../live/PeekButton.tsx';
import { LinkButton } from '../../widgets/LinkButton.tsx';
import { Paragraph } from '../../widgets/Prose.tsx';
import { askWorkerOf } from '../../worker/use-job.ts';
import type { ScanModel } from '../scan-model.ts';
import { openJob } from '../sets/actions.ts';
import { RangeForm } from './RangeForm.tsx';
import { commit, propose, withdraw } from './editing.ts';
import { boundaryAt, keyProposal, type Proposal, rangeOfBar, rangeProposal } from './proposal.ts';
import type { ScanEditor } from './use-scan-editor.ts';

interface Props {
  readonly model: ScanModel;
  readonly editor: ScanEditor;
  /** What the picture is of. Null when it is stale. */
  readonly drawn: ScanRequest | null;
  readonly table: string | undefined;
  readonly set: SetResult | null;
  readonly selected: BarRef | null;
  readonly marked: PlaceRef | null;
}

/** What is selected, why it is as it is, and its fields where it can be changed. */
export default function SelectionPanel({ model, editor, drawn, table, set, selected, marked }: Props): ReactElement {
  const subject = useMemo(() => subjectOf(model, selected, marked), [model, selected, marked]);
  const reason = useReason(drawn, subject);
  const isEditable = drawn !== null && model.diagram.lanes.find(({ id }) => id === selected?.lane)?.edits === 'ranges';
  const peek = selected && drawn && <PeekButton table={table} ranges={[rangeOfBar(model, selected)]} />;
  const otherJob = set?.jobs.find(({ lane }, at) => lane === selected?.lane && at !== set.shown);
  const boundary = drawn && selected && boundaryAt(model, selected, selected.bar === 0 ? 'end' : 'start');
  return (
    <section className="selection" aria-label="Selection">
      {selected && isEditable && <BarForm model={model} editor={editor} bar={selected} peek={peek} />}
      {selected && !isEditable && (
        <BarSummary model={model} bar={selected}>
          {otherJob && <LinkButton onClick={() => openJob(otherJob.place)}>Open this job</LinkButton>}
          {peek}
        </BarSummary>
      )}
      {boundary && (
        <RangeForm
          title={`Job ${Math.max(2, selected.bar + 1)}`}
          range={singleKey(boundary)}
          single={{ label: 'Starts at', kind: 'key', isAlone: true }}
          {...handlersFor(editor, ({ range }) => keyProposal({ of: 'boundary', before: boundary, after: range.start }))}
          onStep={(_, by) => editor.run({ verb: 'step', side: selected.bar === 0 ? 'end' : 'start', by })}
        />
      )}
      {drawn && (marked?.lane === SAMPLES || marked?.lane === PINS) && (
        <KeyForm model={model} editor={editor} place={marked} />
      )}
      {reason !== '' && <Paragraph className="reason" text={reason} />}
    </section>
  );
}

function subjectOf(model: ScanModel, selected: BarRef | null, marked: PlaceRef | null): Subject | null {
  const { diagram, stops } = model;
  if (selected) return { kind: 'bar', lane: selected.lane, range: rangeOfBar(model, selected) };
  if (!marked || marked.lane === PINS) return null;
  const { lane: id, from, to } = marked;
  if (id === SAMPLES) return { kind: 'sample', key: stops.position(from)! };
  if (from === to) return { kind: 'seam', lane: id, key: stops.position(from)! };
  // A gap's brackets are the opposite of its neighbours'.
  const lane = diagram.lanes.find((each) => each.id === id)!;
  const next = firstWhere(0, lane.from.length, (bar) => lane.from[bar]! >= to);
  const startFlag = (lane.ends[next - 1] ?? 0) & END_CLOSED ? START_OPEN : 0;
  const endFlag = (lane.ends[next] ?? 0) & START_OPEN ? END_CLOSED : 0;
  return { kind: 'gap', lane: id, range: stops.range(from, to, startFlag | endFlag) };
}

/** The last reason stays until the next is there, so that the panel keeps its height. */
function useReason(request: ScanRequest | null, subject: Subject | null): string {
  const [reason, setReason] = useState('');
  useEffect(() => {
    if (!request || !subject) return undefined;
    let isWanted = true;
    void askWorkerOf('scan', 'reason', { request, subject })
      .catch(() => '')
      .then((text) => isWanted && setReason(text));
    return () => {
      isWanted = false;
    };
  }, [request, subject]);
  return request && subject ? reason : '';
}

type Handlers = Pick<Parameters<typeof RangeForm>[0], 'isDisabled' | 'onDraft' | 'onSubmit' | 'onStep'>;

function handlersFor({ basis, run }: ScanEditor, proposalOf: (shape: RangeShape, side?: Side) => Proposal): Handlers {
  return {
    isDisabled: !basis,
    onDraft: (shape, side) => (shape && basis ? propose(basis, proposalOf(shape, side)) : withdraw()),
    onSubmit: (shape) => void commit(basis!, proposalOf(shape)),
    onStep: (side, by) => run({ verb: 'step', side, by }),
  };
}

function Remove({ editor }: { editor: ScanEditor }): ReactElement {
  return (
    <LinkButton
      onClick={() => {
        editor.run({ verb: 'remove' });
        focusPicture();
      }}
    >
      Remove
    </LinkButton>
  );
}

function BarForm({
  model,
  editor,
  bar,
  peek,
}: Pick<Props, 'model' | 'editor'> & { bar: BarRef; peek: ReactElement | null }): ReactElement {
  const lane = model.diagram.lanes.find(({ id }) => id === bar.lane)!;
  const range = rangeOfBar(model, bar);
  const name = textAt(lane.labels, bar.bar);
  const kind = isSingleKey(range) ? 'key' : name.startsWith('prefix') && 'prefix';
  return (
    <RangeForm
      title={lane.isWritten ? capitalise(name) : lane.title}
      range={range}
      single={kind ? { label: capitalise(kind), kind } : undefined}
      {...handlersFor(editor, (shape, side) => rangeProposal(model, bar.lane, bar.bar, shape, side))}
    >
      <span className="unseen">{describeBar(model, bar)}</span>
      <LinkButton aria-label="Zoom to selection" onClick={() => zoomToBar(model, bar)}>
        Zoom
      </LinkButton>
      {peek}
      <Remove editor={editor} />
    </RangeForm>
  );
}

function KeyForm({ model, editor, place }: Pick<Props, 'model' | 'editor'> & { place: PlaceRef }): ReactElement {
  const before = model.stops.position(place.from)!;
  const of = place.lane === PINS ? 'pin' : 'cut';
  const sampleTitle = model.diagram.samples?.cutting.includes(place.from) ? 'Cut' : 'Sample';
  const title = of === 'pin' ? 'Pin' : sampleTitle;
  return (
    <RangeForm
      title={title}
      range={singleKey(before)}
      single={{ label: `${title} key`, kind: 'key', isAlone: true }}
      {...handlersFor(editor, ({ range }) => keyProposal({ of, before, after: range.start }))}
    >
      <Remove editor={editor} />
    </RangeForm>
  );
}
