import { whenLoaded } from '../../core/base/on-demand.ts';
import { decodeLink } from '../../document/link.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { exampleDocument, EXAMPLES } from '../examples/examples.ts';
import { host } from '../host.ts';
import { connect } from '../live/live.ts';
import { proxyToken, takeToken } from '../live/token.ts';
import { dismiss, notify, notifyProblem } from '../state/notices.ts';
import {
  currentEntry,
  followPlan,
  isOwnAddress,
  keepEntryOverReloads,
  leaveEntryOfOtherFile,
  markEntry,
} from './address-bar.ts';
import { takeTabDraft } from './drafts.ts';
import { inMemory, keepSaving, planOnScreen, putOnScreen, warnOfFailedSave } from './on-screen.ts';
import { OpenPlan } from './open-plan.ts';
import { freshPlan, inTurn, openShared, savedPlan, sharedPlan } from './opening.ts';
import { documentInPage, openPlanInPage } from './plan-in-page.ts';
import { usePlanStatus } from './status.ts';
import { listPlans, listSavedPlans, openStorage } from './storage.ts';
import { holdsOwnWork } from './summary.ts';
import { finishSaves } from './unfinished-saves.ts';

const UNTOUCHED = 'Your own work is untouched.';

/** Decides what the tab opens with: its own plan, a link, the plan that the page was saved with, the last plan, or the first example. */
export async function start(): Promise<void> {
  keepEntryOverReloads();
  if (leaveEntryOfOtherFile())
    notify({ topic: 'file', text: 'The file has changed, so this is the plan that it holds now.' });
  takeToken();
  if (proxyToken() !== null) connect();
  const hasStorage = await openStorage().then(
    () => true,
    () => false,
  );
  usePlanStatus.setState({ hasStorage });
  if (hasStorage) await finishSaves();
  else warnOfFailedSave();
  // A reload can come before the address has caught up with the last edit.
  const entry = currentEntry();
  const mayBeStale = location.hash.length > 1 && entry !== undefined && !entry.isAhead;
  const page = host().savedPlan;
  const inPage = page && (await documentInPage(page));
  const plan =
    (hasStorage ? await tabDraft() : undefined) ??
    (await planOfEntry(hasStorage)) ??
    (page && (await openPlanInPage(page, inPage))) ??
    (hasStorage ? await lastPlan() : undefined) ??
    freshPlan(exampleDocument(EXAMPLES[0]!));
  keepSaving();
  markEntry(plan, 'replace');
  putOnScreen(plan);
  followPlan(mayBeStale);
  addEventListener('popstate', () => void inTurn(() => followNavigation(hasStorage)));
}

/** Back, Forward, or a link put into the address bar. */
async function followNavigation(hasStorage: boolean): Promise<void> {
  const before = planOnScreen();
  const entry = currentEntry();
  const address = location.href;
  const isSamePlan = entry ? entry.plan === before.id : isOwnAddress();
  const plan = (isSamePlan ? undefined : await planOfEntry(hasStorage)) ?? before;
  // The user may have gone on while storage was read.
  if (location.href === address && currentEntry()?.plan === entry?.plan) markEntry(plan, 'replace');
  if (isSamePlan || (plan === before && entry)) return;
  if (plan !== before) dismiss('work');
  putOnScreen(plan);
}

async function orProblem(opening: Promise<OpenPlan | undefined>): Promise<OpenPlan | undefined> {
  try {
    return await opening;
  } catch (error) {
    notifyProblem('plans', error, 'It is still listed in Plans.');
    return undefined;
  }
}

/** The saved plan has the secrets and the history that its link lacks, so it goes first. */
async function planOfEntry(hasStorage: boolean): Promise<OpenPlan | undefined> {
  const entry = currentEntry();
  for (const id of [entry?.plan, entry?.original].filter((each) => each !== undefined)) {
    const plan = hasStorage ? await orProblem(savedPlan(id, id === entry?.plan)) : inMemory.get(id);
    if (plan && entry?.isAhead && !inMemory.has(id)) await offerAddress();
    if (plan) return plan;
  }
  const document = await linkInAddress();
  if (!document) return undefined;
  if (!entry || !holdsOwnWork(document)) return sharedPlan(document);
  notify({
    topic: 'copy of plan',
    text: 'This plan is not in storage, so it was opened from the link in the address, which holds only what the answer needs.',
  });
  return freshPlan(document);
}

async function offerAddress(): Promise<void> {
  const document = await linkInAddress();
  if (!document) return;
  notify({
    topic: 'newer work',
    text: 'Your last changes did not fit into storage, so this is the plan as it was last saved. The address still holds them.',
    isProblem: true,
    action: { label: 'Open the newer text', run: () => void openShared(document, 'the newer text') },
  });
}

async function linkInAddress(): Promise<PlanDocument | undefined> {
  const { hash } = location;
  if (hash.length <= 1) return undefined;
  try {
    return await whenLoaded(() => decodeLink(hash));
  } catch (error) {
    notifyProblem('intake', error, UNTOUCHED);
    return undefined;
  }
}

/** A tab that ran format version 1 goes on with its draft, unless it was sent to a link. */
async function tabDraft(): Promise<OpenPlan | undefined> {
  const draft = await takeTabDraft().catch(() => undefined);
  const ownHash = (history.state as { keyspanHash?: string } | null)?.keyspanHash ?? '';
  return draft && location.hash === ownHash ? orProblem(savedPlan(draft.id, true)) : undefined;
}

async function lastPlan(): Promise<OpenPlan | undefined> {
  const listing = listSavedPlans().then((saved) => (saved.length > 0 ? saved : listPlans()));
  const plans = await listing.catch(() => []);
  for (const { id } of plans.sort((a, b) => b.usedAt - a.usedAt)) {
    const plan = await orProblem(savedPlan(id, false));
    if (plan) return plan;
  }
  return undefined;
}
