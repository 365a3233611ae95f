import { openDB, type IDBPDatabase } from 'idb';
import * as v from 'valibot';
import { attempt } from '../../core/base/finding.ts';
import { whenLoaded } from '../../core/base/on-demand.ts';
import { sharedLength } from '../../core/base/search.ts';
import { NO_HISTORY, stepSchema, type Timeline } from '../../document/history.ts';
import { readDocument } from '../../document/stored.ts';
import { runTask } from '../worker/client.ts';
import { allDrafts, deleteDraft, findDraft, type Draft } from './drafts.ts';
import { planName, type PlanSummary, type SavedPlan, savedPlanOf, summarySchema } from './summary.ts';
import { forgetForTab, isFromDisk, keepForTab, keptForTab, markOnlyHere } from './tab-storage.ts';

/* Plans in IndexedDB: a summary, a document, and a record for each step, so that a save writes only the new steps. */

const STORES = ['summaries', 'documents', 'steps'];

const recordSchema = v.object({ document: v.unknown(), done: v.number() });

let database: IDBPDatabase | undefined;

/** Throws when storage is blocked. */
export async function openStorage(): Promise<IDBPDatabase> {
  database ??= await openDB('keyspan-plans', 1, {
    upgrade: (created) => STORES.forEach((name) => created.createObjectStore(name)),
    blocking: close,
    terminated: close,
  });
  return database;
}

function close(): void {
  database?.close();
  database = undefined;
}

function stepsOf(id: string, from = 0): IDBKeyRange {
  return IDBKeyRange.bound([id, from], [id, Infinity]);
}

/**
 * `saved` is what storage holds of it already. When storage is open this starts writing before it returns, so that it also
 * works while the page is closing.
 */
export function savePlan(summary: PlanSummary, timeline: Timeline, saved?: Timeline): Promise<void> {
  return isFromDisk() ? saveFromDisk({ ...timeline, summary }) : writePlan(summary, timeline, saved);
}

/** A plan that has not changed stays in storage as it is, even if it was saved whole. */
async function saveFromDisk(plan: SavedPlan): Promise<void> {
  const { summary, document, history } = plan;
  const { id, changedAt, name } = summary;
  keepForTab(plan);
  const storage = await openStorage();
  const listed = summaryOf(id, await storage.get('summaries', id));
  if (listed.changedAt === changedAt && (document.name === null || listed.name === name)) {
    await storage.put('summaries', { ...summary, name: listed.name }, id);
    return;
  }
  const inLink = await runTask('asInLink', document);
  // It may have been changed again meanwhile, or deleted.
  if (keptForTab(id)?.summary.changedAt !== changedAt) return;
  // A plan without history has come from a link or a file, which still has it.
  markOnlyHere(id, !inLink.isWhole && history.steps.length > 0);
  await writePlan(
    { ...summary, name: inLink.document.name ?? name },
    { document: inLink.document, history: NO_HISTORY },
  );
}

async function writePlan(summary: PlanSummary, { document, history }: Timeline, saved?: Timeline): Promise<void> {
  const { id } = summary;
  const transaction = (database ?? (await openStorage())).transaction(STORES, 'readwrite');
  const writes: Promise<unknown>[] = [transaction.done];
  try {
    writes.push(transaction.objectStore('summaries').put(summary, id));
    if (document !== saved?.document || history !== saved.history)
      writes.push(transaction.objectStore('documents').put({ document, done: history.done }, id));
    const firstNew = sharedLength(history.steps, saved?.history.steps ?? []);
    const steps = transaction.objectStore('steps');
    writes.push(steps.delete(stepsOf(id, firstNew)));
    for (let at = firstNew; at < history.steps.length; at++) writes.push(steps.put(history.steps[at], [id, at]));
    transaction.commit();
  } catch (error) {
    transaction.abort();
    await Promise.allSettled(writes);
    throw error;
  }
  await Promise.all(writes);
  if (!saved) await deleteDraft(id);
}

function bareSummary(id: string, name: string, changedAt: number): PlanSummary {
  return { id, name, synopsis: null, changedAt, usedAt: changedAt, untouchedLength: null };
}

function summaryOf(id: string, stored: unknown): PlanSummary {
  return v.is(summarySchema, stored) ? stored : bareSummary(id, 'Untitled plan', 0);
}

async function summaryOfDraft({ id, savedAt, stored }: Draft): Promise<PlanSummary> {
  const document = await whenLoaded(() => attempt([], () => readDocument(stored, 'draft')));
  return bareSummary(id, document ? planName(document, null) : 'Untitled plan', savedAt);
}

/** Undefined when there is no such plan. Throws when it is damaged, or from a newer Keyspan. */
export async function loadPlan(id: string): Promise<SavedPlan | undefined> {
  const transaction = (await openStorage()).transaction(STORES);
  const [summary, record, steps] = await Promise.all<unknown>([
    transaction.objectStore('summaries').get(id),
    transaction.objectStore('documents').get(id),
    transaction.objectStore('steps').getAll(stepsOf(id)),
  ]);
  const ofTab = keptForTab(id);
  if (ofTab && ofTab.summary.changedAt >= summaryOf(id, summary).changedAt) return ofTab;
  if (record === undefined && summary === undefined) {
    const draft = await findDraft(id);
    return (
      draft && {
        summary: await summaryOfDraft(draft),
        document: await whenLoaded(() => readDocument(draft.stored, 'draft')),
        history: NO_HISTORY,
      }
    );
  }
  const { document, done } = v.is(recordSchema, record) ? record : { document: record, done: 0 };
  const isWhole = v.is(v.array(stepSchema), steps) && done <= steps.length;
  return whenLoaded(() => savedPlanOf(summaryOf(id, summary), document, isWhole ? { steps, done } : undefined));
}

/** As it is stored, for rescuing the text of a plan that no longer opens. */
export async function rawPlan(id: string): Promise<unknown> {
  const record: unknown = await (await openStorage()).get('documents', id);
  return v.is(recordSchema, record) ? record.document : (record ?? (await findDraft(id))?.stored);
}

/** Without the drafts, which have to be read to be listed. */
export async function listSavedPlans(): Promise<PlanSummary[]> {
  const transaction = (await openStorage()).transaction(STORES);
  const summaries = transaction.objectStore('summaries');
  const [documentIds, ids, stored] = await Promise.all([
    transaction.objectStore('documents').getAllKeys(),
    summaries.getAllKeys(),
    summaries.getAll() as Promise<unknown[]>,
  ]);
  const byId = new Map(ids.map((id, at) => [id, stored[at]]));
  return [...new Set([...ids, ...documentIds])].map((id) => summaryOf(id as string, byId.get(id)));
}

export async function listPlans(): Promise<PlanSummary[]> {
  const plans = await listSavedPlans();
  for await (const draft of allDrafts()) {
    if (!plans.some(({ id }) => id === draft.id)) plans.push(await summaryOfDraft(draft));
  }
  return plans;
}

/** Keeps a synopsis that was worked out later, unless the plan has changed since. */
export async function saveSynopsis(listed: PlanSummary, { name, synopsis }: PlanSummary): Promise<void> {
  const { store, done } = (await openStorage()).transaction('summaries', 'readwrite');
  const write = async (): Promise<void> => {
    const stored: unknown = await store.get(listed.id);
    const isUnchanged =
      v.is(summarySchema, stored) && stored.changedAt === listed.changedAt && stored.name === listed.name;
    if (isUnchanged) await store.put({ ...stored, name, synopsis }, listed.id);
  };
  await Promise.all([write(), done]);
}

export async function deleteSavedPlan(id: string): Promise<void> {
  forgetForTab(id);
  const transaction = (await openStorage()).transaction(STORES, 'readwrite');
  await Promise.all([
    transaction.objectStore('summaries').delete(id),
    transaction.objectStore('documents').delete(id),
    transaction.objectStore('steps').delete(stepsOf(id)),
    transaction.done,
  ]);
  await deleteDraft(id);
}
