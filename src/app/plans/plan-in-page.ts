import * as v from 'valibot';
import { whenLoaded } from '../../core/base/on-demand.ts';
import { readSavedPlan } from '../../document/saved-page.ts';
import { BLANK, type PlanDocument } from '../../document/schema.ts';
import type { PagePlan } from '../host.ts';
import { notify, notifyProblem } from '../state/notices.ts';
import { withStorage } from '../state/web-storage.ts';
import type { OpenPlan } from './open-plan.ts';
import { freshPlan, openSaved, sharedPlan } from './opening.ts';
import { listSavedPlans } from './storage.ts';

/* The plan that a page was saved with. The file never changes, so changes to its plan live in the browser. */

/** Warns when the plan is damaged, and then gives undefined. */
export async function documentInPage({ json }: PagePlan): Promise<PlanDocument | undefined> {
  try {
    return await whenLoaded(() => readSavedPlan(json));
  } catch (error) {
    notifyProblem('intake', error, 'What you see is not that plan. Ask for the page again.');
    return undefined;
  }
}

/** A damaged plan gives way to an empty one, since any other could be taken for it. */
export async function openPlanInPage(page: PagePlan, document: PlanDocument | undefined): Promise<OpenPlan> {
  if (!document) return freshPlan(BLANK);
  const plan = await sharedPlan(document);
  const item = `keyspan-page-${page.checksum}`;
  const opened = withStorage(() => v.parse(v.array(v.string()), JSON.parse(localStorage.getItem(item)!))) ?? [];
  const saved = await listSavedPlans().catch(() => []);
  const changed = saved
    .filter(({ id, untouchedLength }) => opened.includes(id) && untouchedLength === null)
    .sort((a, b) => b.changedAt - a.changedAt);
  withStorage(() => localStorage.setItem(item, JSON.stringify([plan.id, ...changed.map(({ id }) => id)])));
  if (changed[0]) offerChanged(changed[0].id);
  return plan;
}

function offerChanged(id: string): void {
  const open = (): void => void openSaved(id).catch((error: unknown) => notifyProblem('plans', error));
  notify({
    topic: 'work',
    text: 'This is the plan as the file has it. You changed it earlier, in this browser.',
    stays: true,
    action: { label: 'Open your version', run: open },
  });
}
