import { quote } from '../../core/base/words.ts';
import { isSameWork, NO_HISTORY } from '../../document/history.ts';
import { isBlankView, textLength } from '../../document/inputs.ts';
import { makeDocument, TABS, type PlanDocument } from '../../document/schema.ts';
import type { Example } from '../examples/example.ts';
import { exampleDocument, withFirstExamples } from '../examples/examples.ts';
import { dismiss, notify } from '../state/notices.ts';
import { currentDocument } from '../state/store.ts';
import { markEntry } from './address-bar.ts';
import { hasLocks, lockPlan } from './locks.ts';
import { inMemory, planOnScreen, putOnScreen } from './on-screen.ts';
import { OpenPlan } from './open-plan.ts';
import { listSavedPlans, loadPlan } from './storage.ts';
import { copyOfPlan, holdsOwnWork, type SavedPlan } from './summary.ts';
import { unfinishedSave } from './unfinished-saves.ts';

/* The ways in which another plan comes on screen. None writes over the one that was there. */

let queue: Promise<unknown> = Promise.resolve();

/** One after another, since each waits for storage. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

export function freshPlan(document: PlanDocument, isKept = false): OpenPlan {
  return new OpenPlan({ timeline: { document, history: NO_HISTORY }, isKept });
}

/**
 * Undefined when there is no such plan, and a copy when another tab has it open. `isOwn` says that this tab had it last,
 * which is all there is to go by without locks.
 */
export async function savedPlan(id: string, isOwn: boolean): Promise<OpenPlan | undefined> {
  const held = inMemory.get(id);
  if (held) return held;
  const release = hasLocks() || isOwn ? await lockPlan(id) : null;
  const saved =
    (await unfinishedSave(id)) ??
    (await loadPlan(id).catch((error: unknown) => {
      release?.();
      throw error;
    }));
  if (!saved) {
    release?.();
    return undefined;
  }
  const { document, history, summary } = saved;
  if (saved.hasLostHistory)
    notify({
      topic: 'history',
      text: "This plan's history is damaged, so Undo starts from here. Its text is not damaged.",
      isProblem: true,
    });
  if (release) return new OpenPlan({ timeline: { document, history }, isKept: true, saved, release });
  const text = `${quote(summary.name)} ${hasLocks() ? 'is' : 'may be'} open in another tab, so this is a copy. It is saved once you change it.`;
  notify({ topic: 'copy of plan', text });
  return new OpenPlan({
    timeline: { document: copyOfPlan(document, summary.name), history },
    isKept: false,
    original: id,
  });
}

/** A link or a plan file. Opening the same one again adds no second plan. */
export async function sharedPlan(document: PlanDocument): Promise<OpenPlan> {
  if (!holdsOwnWork(document)) {
    const isBlank = TABS.every((view) => isBlankView(document, view));
    return freshPlan(isBlank ? document : withFirstExamples(document));
  }
  const twin = await untouchedTwin(document).catch(() => undefined);
  if (!twin) return freshPlan(document, true);
  const held = inMemory.get(twin.summary.id);
  if (held) {
    held.update({ document, history: held.timeline.history });
    return held;
  }
  const release = await lockPlan(twin.summary.id);
  if (!release) return freshPlan(document);
  return new OpenPlan({ timeline: { document, history: NO_HISTORY }, isKept: true, saved: twin, release });
}

async function untouchedTwin(document: PlanDocument): Promise<SavedPlan | undefined> {
  if (!hasLocks()) return undefined;
  for (const { id, untouchedLength } of await listSavedPlans()) {
    const held = inMemory.get(id)?.timeline;
    if (untouchedLength !== textLength(document) || held?.history.steps.length) continue;
    const saved = await loadPlan(id);
    if (saved && isSameWork(saved.document, document)) return saved;
  }
  return undefined;
}

/** Puts a plan on screen, as a new entry of the browser's history. */
function goTo(plan: OpenPlan, announcement?: string): void {
  const isAnother = plan !== planOnScreen();
  if (isAnother) markEntry(plan, 'push');
  putOnScreen(plan);
  dismiss('work');
  if (!announcement) return;
  const back = { label: 'Back', run: () => history.back() };
  notify({ topic: 'work', text: announcement, action: isAnother ? back : undefined });
}

export function openExample(example: Example): void {
  void inTurn(async () => goTo(freshPlan(exampleDocument(example)), `Opened the example: ${example.title}`));
}

export function openEmptyPlan(): void {
  void inTurn(async () => goTo(freshPlan(makeDocument({ tab: currentDocument().tab })), 'Started an empty plan.'));
}

export function openShared(document: PlanDocument, what: string): Promise<void> {
  return inTurn(async () => goTo(await sharedPlan(document), `Opened ${what} as another plan.`));
}

export function openSaved(id: string): Promise<void> {
  return inTurn(async () => {
    const plan = await savedPlan(id, false);
    if (!plan) throw new Error('This plan has been deleted in another tab.');
    goTo(plan);
  });
}
