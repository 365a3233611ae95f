import { textLength } from '../../document/inputs.ts';
import { saveBackup } from '../shell/sharing.ts';
import { dismiss, notify } from '../state/notices.ts';
import { flushEdits, showPlan, useStore } from '../state/store.ts';
import type { OpenPlan } from './open-plan.ts';
import { usePlanStatus } from './status.ts';
import { holdsTextAlone, isFromDisk } from './tab-storage.ts';
import { forgetUnfinishedSave, leaveUnfinishedSave } from './unfinished-saves.ts';

/* The plan on screen, saved as it changes. */

const QUICK_MS = 30;
const SLOW_MS = 700;
const LONG_TEXT = 200_000;

/** By id. Besides the plan on screen, those that storage does not hold: Back and Plans can still reach them. */
export const inMemory = new Map<string, OpenPlan>();

let onScreen: OpenPlan;
let hasAskedToPersist = false;
let hasToldOfTab = false;

export function planOnScreen(): OpenPlan {
  return onScreen;
}

export function putOnScreen(plan: OpenPlan): void {
  flushEdits();
  const before = onScreen as OpenPlan | undefined;
  onScreen = plan;
  inMemory.set(plan.id, plan);
  showPlan(plan.timeline);
  if (before && before !== plan) void saveNow(before);
}

function showStatus(): void {
  const { id, name, state } = onScreen;
  usePlanStatus.setState({ id, name, state });
}

export async function saveNow(plan = onScreen): Promise<void> {
  const hadFailed = plan.state === 'failed';
  await plan.save();
  showStatus();
  if (plan.state === 'failed' && !hadFailed) warnOfFailedSave();
  if (plan.state !== 'saved') return;
  forgetUnfinishedSave(plan.id);
  if (!hasUnsavedWork()) dismiss('storage');
  if (!holdsTextAlone()) dismiss('tab');
  else if (!hasToldOfTab) tellOfTab();
  askToPersist();
  if (plan === onScreen) return;
  inMemory.delete(plan.id);
  await plan.close();
}

export function warnOfFailedSave(): void {
  notify({
    topic: 'storage',
    text: "This browser's storage is full or blocked, so your work is not saved. It is safe until you close or reload the tab.",
    isProblem: true,
    action: { label: 'Save plan file', run: saveBackup },
  });
}

function tellOfTab(): void {
  hasToldOfTab = true;
  notify({
    topic: 'tab',
    text: 'Any page opened from disk can read this page’s storage. So only this tab holds your whole text, and Plans keeps what a link would.',
    stays: true,
    action: { label: 'Save plan file', run: saveBackup },
  });
}

function hasUnsavedWork(): boolean {
  return [...inMemory.values()].some(({ state }) => state === 'failed');
}

/** Else the browser may clear the plans when its disk runs low. Plans says whether it agreed. */
function askToPersist(): void {
  if (hasAskedToPersist || !('storage' in navigator)) return;
  hasAskedToPersist = true;
  navigator.storage.persist().catch(() => undefined);
}

export function keepSaving(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const save = (): void => {
    clearTimeout(timer);
    timer = undefined;
    void saveNow();
  };
  useStore.subscribe(({ document, history }) => {
    onScreen.update({ document, history });
    showStatus();
    clearTimeout(timer);
    timer = setTimeout(save, isFromDisk() || textLength(document) > LONG_TEXT ? SLOW_MS : QUICK_MS);
  });
  const saveBeforeLeaving = (): void => {
    flushEdits();
    if (timer !== undefined) save();
  };
  /** Returns whether all the work is safe. */
  const leave = (): boolean => {
    saveBeforeLeaving();
    const unfinished = [...inMemory.values()].filter(({ state }) => state === 'saving');
    const wereLeft = unfinished.map(leaveUnfinishedSave);
    return wereLeft.every(Boolean) && !hasUnsavedWork();
  };
  addEventListener('beforeunload', (event) => {
    if (!leave() || holdsTextAlone()) event.preventDefault();
    if (holdsTextAlone()) tellOfTab();
  });
  addEventListener('pagehide', leave);
  document.addEventListener('visibilitychange', saveBeforeLeaving);
  // The plan in the tab that was used last is the one that a new tab continues.
  addEventListener('focus', save);
}
