import { create } from 'zustand';
import type { ChunksState } from '../../chunks/state.ts';
import type { DecodeState } from '../../decode/state.ts';
import type { DesignState } from '../../design/state.ts';
import { NO_HISTORY, record, type Change, type PlanHistory, type Timeline } from '../../document/history.ts';
import { textIn, withBookmarkMoved, withFields } from '../../document/inputs.ts';
import { withLayoutInDesign } from '../../document/layout-panel.ts';
import { BLANK, type PlanDocument, type Tab } from '../../document/schema.ts';
import type { ScanState } from '../../scan/state.ts';

/** The open plan's inputs, view and history. Everything else is derived from them. */
interface Store extends Timeline {
  /** Counts the plans that were opened. Nothing derived from an earlier one may show. */
  readonly generation: number;
}

export const useStore = create<Store>(() => ({ document: BLANK, history: NO_HISTORY, generation: 0 }));

const pendingEdits = new Set<() => void>();

/** An editor with a very long text reports its changes late, and registers here how to get them now. */
export function onFlush(flush: () => void): () => void {
  pendingEdits.add(flush);
  return () => pendingEdits.delete(flush);
}

/** Brings the store up to date with what has been typed. */
export function flushEdits(): void {
  for (const flush of pendingEdits) flush();
}

export function currentTimeline(): Timeline {
  flushEdits();
  const { document, history } = useStore.getState();
  return { document, history };
}

export function currentDocument(): PlanDocument {
  return currentTimeline().document;
}

export function showPlan(timeline: Timeline): void {
  flushEdits();
  const document = withLayoutInDesign(timeline.document);
  useStore.setState(({ generation }) => ({ ...timeline, document, generation: generation + 1 }));
}

export interface ChangeOptions extends Pick<Change, 'edited'> {
  /** Changes with one `run`, such as keystrokes in one field, make one step until the user pauses. */
  readonly run?: string;
}

const PAUSE_MS = 1000;
let lastRun: { id: string; at: number; history: PlanHistory } | undefined;

/** Every change to an input goes through here, and is a step of the plan's history. */
export function change(
  label: string,
  makeNext: (document: PlanDocument) => PlanDocument,
  { run, edited }: ChangeOptions = {},
): void {
  const timeline = currentTimeline();
  const at = performance.now();
  const joinsLast = lastRun?.history === timeline.history && lastRun.id === run && at - lastRun.at < PAUSE_MS;
  const made = makeNext(timeline.document);
  const document = edited
    ? withBookmarkMoved(made, edited.slot, textIn(timeline.document, edited.slot), edited.edits)
    : made;
  const next = record(timeline, document, { label, joinsLast, edited });
  if (next.history !== timeline.history)
    lastRun = run === undefined ? undefined : { id: run, at, history: next.history };
  useStore.setState(next);
}

export function changeView<View extends Tab>(
  label: string,
  view: View,
  fields: Partial<PlanDocument[View]>,
  options?: ChangeOptions,
): void {
  change(label, (document) => withFields(document, view, fields), options);
}

/** Changes how the answer is looked at, which is no step. */
export function setViewState<View extends Tab>(view: View, fields: Partial<PlanDocument[View]>): void {
  useStore.setState(({ document }) => ({ document: withFields(document, view, fields) }));
}

/** What belongs to the plan as a whole, and to no step. */
export function setPlanFields(fields: Partial<Pick<PlanDocument, 'tab' | 'name' | 'showsBytes'>>): void {
  useStore.setState({ document: { ...currentDocument(), ...fields } });
}

export function useScan<T>(pick: (scan: ScanState) => T): T {
  return useStore((state) => pick(state.document.scan));
}

export function useDecode<T>(pick: (decode: DecodeState) => T): T {
  return useStore((state) => pick(state.document.decode));
}

export function useChunks<T>(pick: (chunks: ChunksState) => T): T {
  return useStore((state) => pick(state.document.chunks));
}

export function useDesign<T>(pick: (design: DesignState) => T): T {
  return useStore((state) => pick(state.document.design));
}
