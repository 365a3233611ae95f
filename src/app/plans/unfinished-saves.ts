import { whenLoaded } from '../../core/base/on-demand.ts';
import { textLength } from '../../document/inputs.ts';
import { withStorage } from '../state/web-storage.ts';
import { lockPlan } from './locks.ts';
import type { OpenPlan } from './open-plan.ts';
import { savePlan } from './storage.ts';
import { LONGEST_LEFT, readLeftPlan, type SavedPlan } from './summary.ts';
import { isFromDisk } from './tab-storage.ts';

/*
 * IndexedDB drops a write that still waits its turn when the page closes. Local storage takes one at once, so a plan that
 * is still being saved is left there for the next page to finish.
 */

const PREFIX = 'keyspan unfinished save ';
/** Returns whether there was room for it. */
export function leaveUnfinishedSave({ id, summary, timeline: { document, history } }: OpenPlan): boolean {
  // An earlier one must not outlive a later one that does not fit.
  forgetUnfinishedSave(id);
  if (isFromDisk() || textLength(document) > LONGEST_LEFT) return false;
  const write = (): boolean => {
    localStorage.setItem(PREFIX + id, JSON.stringify({ summary, document, history }));
    return true;
  };
  return withStorage(write) ?? false;
}

export function forgetUnfinishedSave(id: string): void {
  withStorage(() => localStorage.removeItem(PREFIX + id));
}

/** Newer than what `loadPlan` gives. Undefined when there is none that can be read. */
export function unfinishedSave(id: string): Promise<SavedPlan | undefined> {
  return whenLoaded(() => readLeftPlan(localStorage.getItem(PREFIX + id))).catch(() => undefined);
}

/** Lists them among the saved plans. One that another tab holds is that tab's to finish. */
export async function finishSaves(): Promise<void> {
  const keys = withStorage(() => Object.keys(localStorage)) ?? [];
  for (const id of keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length))) {
    const release = await lockPlan(id);
    // One that storage has no room for stays where it is.
    if (release)
      await finishSave(id)
        .catch(() => undefined)
        .finally(release);
  }
}

async function finishSave(id: string): Promise<void> {
  const left = await unfinishedSave(id);
  if (!left) return;
  await savePlan(left.summary, left);
  forgetUnfinishedSave(id);
}
