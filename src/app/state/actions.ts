import { LIMITS } from '../../core/base/limits.ts';
import { list } from '../../core/base/words.ts';
import { formatKey } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { keyTextOf } from '../../core/keys/spellings.ts';
import type { InputOrigin } from '../../core/view/fields.ts';
import { redo, undo, type Timeline } from '../../document/history.ts';
import {
  holdsOwnText,
  inputAt,
  itemsIn,
  showing,
  type Slot,
  TEXT_SLOTS,
  textIn,
  withFields,
  withItems,
  withNewText,
} from '../../document/inputs.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { dismiss, type Notice, notify, notifyProblem, useNotices } from './notices.ts';
import { change, currentDocument, currentTimeline, useStore } from './store.ts';

export const SAMPLES: Slot = { view: 'scan', field: 'samples' };
export const KEY_LIST: Slot = { view: 'scan', field: 'keys' };
export const PINS: Slot = { view: 'scan', field: 'pins' };

function walk(move: (timeline: Timeline) => Timeline): void {
  try {
    useStore.setState(move(currentTimeline()));
    dismiss('work');
  } catch (error) {
    notifyProblem('history', error, 'The plan is as it was.');
  }
}

let undoComingStep: (() => void) | undefined;
let comingStep: Promise<void> | undefined;

/** For a step that the user has made and a worker has yet to write. Until it ends, Undo takes back that and no other. */
export function beginStep(onUndo: () => void): { end(this: void): void; isUndone(): boolean } {
  let isUndone = false;
  let settle: () => void;
  comingStep = new Promise((resolve) => (settle = resolve));
  const end = (): void => {
    undoComingStep = undefined;
    settle();
  };
  undoComingStep = () => {
    isUndone = true;
    end();
    onUndo();
  };
  return { end, isUndone: () => isUndone };
}

/** The plan with the user's last step in it, even if that is still being written. */
export async function settledDocument(): Promise<PlanDocument> {
  await comingStep;
  return currentDocument();
}

export function undoStep(): void {
  if (undoComingStep) undoComingStep();
  else walk(undo);
}

export function redoStep(): void {
  walk(redo);
}

/** `origin` is that of the rows which the bytes were taken from. */
export function openInDecode(key: Key, origin?: InputOrigin): void {
  const slot: Slot = { view: 'decode', field: 'value' };
  change('opening a value', (document) => {
    const { text, spelling } = keyTextOf(key);
    const next = withNewText(document, slot, text, origin?.isPrivate ? origin : undefined);
    return withFields(showing(next, slot), 'decode', { spelling });
  });
}

/** Shows the key, in the view that its list belongs to, and adds it if it is new. */
export function withKey(document: PlanDocument, slot: Slot, key: string): PlanDocument {
  const keys = itemsIn(document, slot);
  const next = keys.includes(key) ? keys : [...keys, key];
  return withFields(showing(withItems(document, slot, next), slot), slot.view, { activeKey: next.indexOf(key) });
}

export function removeKey(slot: Slot, index: number, activeKey: number): void {
  change('removing a key', (document) =>
    withFields(withItems(document, slot, itemsIn(document, slot).toSpliced(index, 1)), slot.view, { activeKey }),
  );
}

/** Returns whether it could. */
export function pinKey(key: Key): boolean {
  if (key.length > LIMITS.keyBytes) {
    notify({ topic: 'pin', text: 'That key is over the limit of 32 KiB.', isProblem: true });
    return false;
  }
  change('pinning a key', (document) => withKey(document, PINS, formatKey(key)));
  return true;
}

/** Makes a change, and says what it has done. If it has replaced text of the user's own, it says that too, and offers Undo. */
export function offeringUndo(said: string, makeChange: () => void, otherAction?: Notice['action']): void {
  const before = currentDocument();
  makeChange();
  const after = currentDocument();
  const keeps = (text: string): boolean =>
    [after.scan.source, after.scan.baseline, ...after.scan.otherJobs.map(({ source }) => source)].includes(text);
  const replaced = [
    ...TEXT_SLOTS.filter(
      (slot) =>
        holdsOwnText(before, slot) &&
        !textIn(after, slot).includes(textIn(before, slot).trim()) &&
        !keeps(textIn(before, slot)),
    ),
    ...(before.scan.otherJobs.every(({ source }) => keeps(source))
      ? []
      : [{ view: 'scan', field: 'otherJobs' } as const]),
  ];
  if (replaced.length === 0) return notify({ topic: 'work', text: said, action: otherAction });
  const text = `${said} This replaced your own text in ${list(replaced.map((slot) => inputAt(slot).label))}.`;
  notifyUntilNextStep({ topic: 'work', text, stays: true, action: { label: 'Undo', run: undoStep } });
}

/** For a notice whose action would be of something else by then, as Undo is. */
export function notifyUntilNextStep(notice: Notice): void {
  notify(notice);
  const { history } = currentTimeline();
  const stop = useStore.subscribe((state) => {
    if (state.history === history) return;
    stop();
    if (useNotices.getState().notices.includes(notice)) dismiss(notice.topic);
  });
}
