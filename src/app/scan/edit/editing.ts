import { create } from 'zustand';
import { applyEdits } from '../../../core/base/edits.ts';
import { formatKey } from '../../../core/keys/escaped.ts';
import { successor } from '../../../core/keys/key.ts';
import { endPosition, startPosition } from '../../../core/ranges/range.ts';
import { isSameValue, withFields, withItems, withRedrawnText, type Slot } from '../../../document/inputs.ts';
import { PINS, SAMPLES } from '../../../picture/diagram.ts';
import { idOfPosition, positionOfId } from '../../../picture/key-stops.ts';
import type { PictureState } from '../../../picture/picture-state.ts';
import type { ScanRequest } from '../../../scan/analysis/analyse.ts';
import { movedKeys, type CheckedEdit, type KeyEdit, type PictureEdit, type Refusal } from '../../../scan/edit/model.ts';
import type { Preview } from '../../../scan/edit/preview.ts';
import { scanQuestionOf, scanRequestOf } from '../../../scan/state.ts';
import { beginStep, PINS as PINS_SLOT } from '../../state/actions.ts';
import { dismiss, notify, notifyProblem } from '../../state/notices.ts';
import { change, changeView, currentDocument } from '../../state/store.ts';
import { Cancelled } from '../../worker/client.ts';
import { askWorkerOf } from '../../worker/use-job.ts';
import { changesNothing, isEmptied, type Proposal } from './proposal.ts';

/* An edit by hand, from the first move to the step of history. None of this is stored. */

interface Editing {
  /** What the picture showed when the edit began. All the rest is about that alone. */
  readonly request: ScanRequest | null;
  readonly proposal: Proposal | null;
  /** It may be of an earlier proposal. */
  readonly preview: (Preview & { readonly proposal: Proposal }) | null;
  /** Once it is written, the old picture keeps its ghost and its selection until the new one is there. */
  readonly phase: 'proposed' | 'writing' | 'written';
  readonly selection: PictureState['selection'];
  readonly refusal: (Refusal & { readonly proposal: Proposal }) | null;
}

export const NO_EDITING: Editing = {
  request: null,
  proposal: null,
  preview: null,
  phase: 'proposed',
  selection: null,
  refusal: null,
};

export const useEditing = create<Editing>(() => NO_EDITING);

export function withdraw(): void {
  useEditing.setState(NO_EDITING);
}

let isPreviewing = false;

export function propose(request: ScanRequest, proposal: Proposal): void {
  const last = useEditing.getState();
  if (last.request === request && isSameValue(last.proposal, proposal)) return;
  const keepsPreview = last.request === request && !isEmptied(proposal);
  useEditing.setState({ ...NO_EDITING, request, proposal, preview: keepsPreview ? last.preview : null });
  void catchUp();
}

/** One question at a time, and always the newest, so that a drag never waits for the worker. */
async function catchUp(): Promise<void> {
  const { request, proposal, preview, phase } = useEditing.getState();
  if (isPreviewing || !request || !proposal || phase !== 'proposed') return;
  if (preview?.proposal === proposal || isEmptied(proposal)) return;
  isPreviewing = true;
  const answer = await askWorkerOf('scan', 'editPreview', { request, edit: proposal.edit }).catch(() => null);
  isPreviewing = false;
  const now = useEditing.getState();
  if (answer && now.request === request && now.proposal && !isEmptied(now.proposal))
    useEditing.setState({ preview: { ...answer, proposal } });
  if (now.proposal !== proposal) await catchUp();
}

/** Edits are places in the text that was planned, and in no other. */
export function isCurrent(request: ScanRequest): boolean {
  const now = scanRequestOf(scanQuestionOf(currentDocument()));
  return (['layout', 'source', 'samples', 'format', 'table', 'line', 'command', 'values', 'cut'] as const).every(
    (field) => isSameValue(now[field], request[field]),
  );
}

/** Resolves to whether the text now says it. */
export async function commit(request: ScanRequest, proposal: Proposal): Promise<boolean> {
  const { edit } = proposal;
  if (changesNothing(proposal) || edit.of === 'pin') {
    withdraw();
    if (edit.of === 'pin') movePin(edit);
    return true;
  }
  const last = useEditing.getState();
  useEditing.setState({ ...(last.request === request ? last : NO_EDITING), request, phase: 'writing', refusal: null });
  const { selection } = currentDocument().scan;
  const step = beginStep(withdraw);
  try {
    if (edit.of === 'boundary') {
      const boundaries = await askWorkerOf('scan', 'movedBoundaries', { request, edit });
      return !step.isUndone() && moveBoundary(request, edit, boundaries);
    }
    const outcome = await askWorkerOf('scan', 'editOutcome', { request, edit });
    if (step.isUndone()) return false;
    if (!('why' in outcome)) return write(request, proposal, outcome, selection === currentDocument().scan.selection);
    useEditing.setState({ ...NO_EDITING, request, refusal: { ...outcome, proposal } });
  } catch (error) {
    withdraw();
    if (!(error instanceof Cancelled)) notifyProblem('edit', error, 'The text is as it was.');
  } finally {
    step.end();
  }
  return false;
}

/** `selects` is off when the user has selected something else meanwhile. */
export function write(request: ScanRequest, proposal: Proposal, writing: CheckedEdit, selects = true): boolean {
  const { field, edits, note } = writing;
  const slot: Slot = { view: 'scan', field };
  const before = request[field] ?? '';
  const text = applyEdits(before, edits);
  if (!isCurrent(request) || text === before) {
    withdraw();
    const why =
      text === before
        ? 'The text already has this range.'
        : 'The change on the picture was not written, because the text or the scan changed first.';
    notify({ topic: 'work', text: why });
    return text === before;
  }
  useEditing.setState({ request, phase: 'written', refusal: null, selection: currentDocument().scan.selection });
  const fields = {
    ...(writing.dropsFormat && { format: null }),
    ...(selects && { selection: selectionAfter(proposal, writing) }),
  };
  change(stepName(proposal.edit), (document) => withFields(withRedrawnText(document, slot, text), 'scan', fields), {
    edited: { slot, edits },
  });
  if (note) notify({ topic: 'work', text: note });
  else dismiss('work');
  return true;
}

function stepName({ of, before, after }: PictureEdit): string {
  if (before === null) return `adding a ${of}`;
  return `${after === null ? 'removing' : 'changing'} a ${of}`;
}

function selectionAfter({ edit, lane }: Proposal, { range, edits }: CheckedEdit): PictureState['selection'] {
  if (edit.of !== 'range')
    return edit.after === null ? null : { lane: SAMPLES, from: formatKey(edit.after), to: formatKey(edit.after) };
  const at = edit.before?.at ?? edits.at(-1)!.from;
  return range && { lane, from: idOfPosition(startPosition(range)), to: idOfPosition(endPosition(range) || null), at };
}

/** The selected job stays selected. */
function moveBoundary(request: ScanRequest, edit: KeyEdit, boundaries: string[] | null): boolean {
  if (!boundaries || !isCurrent(request)) {
    withdraw();
    const why = boundaries ? 'the job changed first' : 'a job would then read nothing';
    notify({ topic: 'work', text: `The boundary stays where it was, because ${why}.`, isProblem: true });
    return false;
  }
  const held = currentDocument().scan.selection;
  const moved = (id: string): string => (id === idOfPosition(edit.before) ? idOfPosition(edit.after) : id);
  const selection =
    held?.lane === 'jobs' && edit.after !== null ? { ...held, from: moved(held.from), to: moved(held.to) } : null;
  useEditing.setState({ request, phase: 'written', refusal: null, selection: held });
  changeView(stepName(edit), 'scan', { boundaries, cutInto: boundaries.length + 1, selection });
  dismiss('work');
  return true;
}

function movePin(edit: KeyEdit): void {
  const before = edit.before === null ? null : formatKey(edit.before);
  const after = edit.after === null ? null : formatKey(edit.after);
  const selection = edit.after && { lane: PINS, from: formatKey(edit.after), to: formatKey(successor(edit.after)) };
  change(stepName(edit), (document) => {
    const pins = movedKeys(
      document.scan.pins.map((pin) => (before !== null && isSpeltAs(pin, before) ? before : pin)),
      before,
      after,
    );
    const activeKey = after === null ? 0 : pins.indexOf(after);
    return withFields(withItems(document, PINS_SLOT, pins), 'scan', { activeKey, selection: selection || null });
  });
}

/** A link may spell a pin with other escapes. */
function isSpeltAs(pin: string, spelling: string): boolean {
  const key = positionOfId(pin);
  return typeof key === 'string' && formatKey(key) === spelling;
}
