import * as v from 'valibot';
import { NO_HISTORY } from '../../document/history.ts';
import { textLength } from '../../document/inputs.ts';
import { withStorage } from '../state/web-storage.ts';
import { LONGEST_LEFT, readLeftPlan, type SavedPlan } from './summary.ts';

/*
 * Chromium gives all pages from disk one storage, so any of them could read a password that is saved there. Such a page keeps the
 * whole of a plan for its own tab, and saves no more than a link's text.
 */

const PREFIX = 'keyspan whole plan ';
const ONLY_HERE = 'keyspan plans only here';

/** Session storage is small, so this is all that holds a large plan. */
const inMemory = new Map<string, SavedPlan>();

export function isFromDisk(): boolean {
  return location.protocol === 'file:';
}

export function keepForTab({ summary, document, history }: SavedPlan): void {
  const item = PREFIX + summary.id;
  inMemory.set(summary.id, { summary, document, history });
  const fits = (steps: SavedPlan['history']): boolean | undefined =>
    withStorage(() => {
      sessionStorage.removeItem(item);
      sessionStorage.setItem(item, JSON.stringify({ summary, document, history: steps }));
      return true;
    });
  if (textLength(document) > LONGEST_LEFT) withStorage(() => sessionStorage.removeItem(item));
  else if (!fits(history)) fits(NO_HISTORY);
}

export function keptForTab(id: string): SavedPlan | undefined {
  return inMemory.get(id) ?? withStorage(() => readLeftPlan(sessionStorage.getItem(PREFIX + id)));
}

export function forgetForTab(id: string): void {
  inMemory.delete(id);
  withStorage(() => sessionStorage.removeItem(PREFIX + id));
  markOnlyHere(id, false);
}

/** The plans with text that would be lost with this tab. */
const onlyHere = new Set(
  withStorage(() => v.parse(v.array(v.string()), JSON.parse(sessionStorage.getItem(ONLY_HERE)!))),
);
/** For each plan, when it had last changed as a plan file was saved of it. */
const backedUp = new Map<string, number | undefined>();

export function markOnlyHere(id: string, isOnlyHere: boolean): void {
  if (isOnlyHere && backedUp.get(id) !== keptForTab(id)?.summary.changedAt) onlyHere.add(id);
  else onlyHere.delete(id);
  withStorage(() => sessionStorage.setItem(ONLY_HERE, JSON.stringify([...onlyHere])));
}

export function noteBackup(id: string): void {
  if (!isFromDisk()) return;
  backedUp.set(id, keptForTab(id)?.summary.changedAt);
  markOnlyHere(id, false);
}

export function holdsTextAlone(): boolean {
  return onlyHere.size > 0;
}
