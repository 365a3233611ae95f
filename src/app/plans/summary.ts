import * as v from 'valibot';
import { MIB } from '../../core/base/limits.ts';
import { NO_HISTORY, type PlanHistory, stepSchema, type Timeline } from '../../document/history.ts';
import { hasOwnWork, leadingView, mainSlot, originOf } from '../../document/inputs.ts';
import { TABS, type PlanDocument } from '../../document/schema.ts';
import { readTimeline } from '../../document/stored.ts';
import { EXAMPLES } from '../examples/examples.ts';

/** What the list of plans shows, kept apart so that listing reads no text. */
export const summarySchema = v.object({
  id: v.string(),
  name: v.string(),
  /** Null until it has been worked out. */
  synopsis: v.nullable(v.object({ subject: v.nullable(v.string()), verdict: v.string() })),
  changedAt: v.number(),
  /** When it was last on screen. */
  usedAt: v.number(),
  /** The length of its texts, for as long as it has no history. The same link, opened again, is found by it. */
  untouchedLength: v.nullable(v.number()),
});

export type PlanSummary = v.InferOutput<typeof summarySchema>;

/** Whether there is anything in it to lose. */
export function holdsOwnWork(document: PlanDocument): boolean {
  return document.name !== null || hasOwnLayout(document) || TABS.some((view) => hasOwnWork(document, view));
}

function hasOwnLayout({ layout }: PlanDocument): boolean {
  return layout !== '' && !EXAMPLES.some(({ document }) => document.layout === layout);
}

/** Until the user names a plan, it is called after its file, its example or its table. */
export function planName(document: PlanDocument, subject: string | null | undefined): string {
  if (document.name !== null) return document.name;
  const view = leadingView(document);
  const isGenerated = view === 'design' && document.design.generator !== null;
  const origin = originOf(document, isGenerated ? { view, field: 'generator' } : mainSlot(view));
  if (origin?.kind === 'example') return holdsOwnWork(document) ? `${origin.label} (edited)` : origin.label;
  return (origin?.kind === 'file' && origin.label) || subject || 'Untitled plan';
}

export function copyOfPlan(document: PlanDocument, name: string): PlanDocument {
  return { ...document, name: `${name} (copy)` };
}

export function newPlanId(): string {
  return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
}

export interface SavedPlan extends Timeline {
  readonly summary: PlanSummary;
  /** Set when the document is whole but its history is not. */
  readonly hasLostHistory?: true;
}

/** From any released version. Call it inside `whenLoaded`. */
export function savedPlanOf(summary: PlanSummary, stored: unknown, storedHistory: PlanHistory | undefined): SavedPlan {
  const { document, history } = readTimeline(stored, storedHistory ?? NO_HISTORY, 'saved plan');
  return history && storedHistory
    ? { summary, document, history }
    : { summary, document, history: NO_HISTORY, hasLostHistory: true };
}

/** The most text that is left in local or session storage. */
export const LONGEST_LEFT = 2 * MIB;

const leftSchema = v.object({
  summary: summarySchema,
  document: v.unknown(),
  history: v.object({ steps: v.array(stepSchema), done: v.number() }),
});

/** A whole plan as one item of local or session storage. Throws when it is damaged. */
export function readLeftPlan(json: string | null): SavedPlan | undefined {
  if (json === null) return undefined;
  const { summary, document, history } = v.parse(leftSchema, JSON.parse(json));
  return savedPlanOf(summary, document, history);
}
