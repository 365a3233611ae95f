import * as v from 'valibot';
import { applyEdits, difference } from '../core/base/edits.ts';
import type { Edit } from '../core/base/finding.ts';
import { detached } from '../core/base/lines.ts';
import { isSameSlot, isSameValue, TEXT_SLOTS, withFields, type Slot } from './inputs.ts';
import { STORED_VIEWS, TABS, type PlanDocument, type Tab } from './schema.ts';

/*
 * A plan's one history. A step holds what changed and nothing else, in a form that runs both ways and can be stored. A text
 * is changed by splices, so a keystroke in a large text does not copy it.
 */

/** `from` is an offset into the text before the change. */
const splice = v.object({ from: v.number(), removed: v.string(), inserted: v.string() });
/** A null view is the document itself. */
const target = { view: v.nullable(v.picklist(TABS)), field: v.string() };
const patch = v.union([
  v.object({ ...target, splices: v.array(splice) }),
  v.object({ ...target, before: v.unknown(), after: v.unknown() }),
]);
export const stepSchema = v.object({ label: v.string(), patches: v.array(patch) });

type Splice = v.InferOutput<typeof splice>;
export type Patch = v.InferOutput<typeof patch>;
type Step = v.InferOutput<typeof stepSchema>;

export interface PlanHistory {
  readonly steps: readonly Step[];
  /** How many of them are applied. The rest can be redone. */
  readonly done: number;
}

export const NO_HISTORY: PlanHistory = { steps: [], done: 0 };

export interface Timeline {
  readonly document: PlanDocument;
  readonly history: PlanHistory;
}

export interface Change {
  /** Follows "Undo", as in "Undo the fix". */
  readonly label: string;
  /** Set when it belongs to the step before, as one more keystroke does. */
  readonly joinsLast?: boolean;
  /** How a text was changed, where that is known. Else the texts are compared. */
  readonly edited?: { readonly slot: Slot; readonly edits: readonly Edit[] };
}

function fieldsOf(document: PlanDocument, view: Tab | null): Readonly<Record<string, unknown>> {
  return view === null ? document : document[view];
}

function isViewState({ view, field }: Patch): boolean {
  return view === null ? field === 'tab' : STORED_VIEWS[view].viewFields.includes(field);
}

function patchesBetween(before: PlanDocument, after: PlanDocument, edited: Change['edited']): Patch[] {
  const patches: Patch[] = [];
  for (const view of [null, ...TABS]) {
    const fields = view === null ? ['layout'] : Object.keys(after[view]);
    for (const field of fields) {
      const [old, next] = [fieldsOf(before, view)[field], fieldsOf(after, view)[field]];
      if (isSameValue(old, next)) continue;
      const isText = view !== null && TEXT_SLOTS.some((slot) => isSameSlot(slot, { view, field }));
      if (isText && typeof old === 'string' && typeof next === 'string') {
        const edits = edited && isSameSlot(edited.slot, { view, field }) ? edited.edits : [difference(old, next)];
        patches.push({ view, field, splices: splicesOf(old, edits) });
      } else patches.push({ view, field, before: old, after: next });
    }
  }
  return patches;
}

function splicesOf(text: string, edits: readonly Edit[]): Splice[] {
  return edits
    .toSorted((a, b) => a.from - b.from)
    .map(({ from, to, insert }) => ({ from, removed: detached(text.slice(from, to)), inserted: detached(insert) }));
}

/** Undo and Redo go back to where the change was made, so that it never happens out of sight. */
function panelPatches(before: PlanDocument, after: PlanDocument): Patch[] {
  const panels = STORED_VIEWS[after.tab].inputs.flatMap(({ shownBy }) => Object.keys(shownBy ?? {}));
  const targets = [{ view: null, field: 'tab' }, ...[...new Set(panels)].map((field) => ({ view: after.tab, field }))];
  return targets.map(({ view, field }) => ({
    view,
    field,
    before: fieldsOf(before, view)[field],
    after: fieldsOf(after, view)[field],
  }));
}

/** Moves on to `next`. What could be redone is dropped, unless only view state has changed. */
export function record({ document, history }: Timeline, next: PlanDocument, change: Change): Timeline {
  const patches = patchesBetween(document, next, change.edited);
  if (patches.every(isViewState)) return { document: next, history };
  const steps = history.steps.slice(0, history.done);
  const last = change.joinsLast ? steps.pop() : undefined;
  steps.push({
    label: last?.label ?? change.label,
    patches: [...(last?.patches ?? panelPatches(document, next)), ...patches],
  });
  return { document: next, history: { steps, done: steps.length } };
}

export function undo(timeline: Timeline): Timeline {
  const { steps, done } = timeline.history;
  const step = steps[done - 1];
  if (!step) return timeline;
  const document = step.patches.toReversed().map(inverted).reduce(applied, timeline.document);
  return { document, history: { steps, done: done - 1 } };
}

export function redo(timeline: Timeline): Timeline {
  const { steps, done } = timeline.history;
  const step = steps[done];
  if (!step) return timeline;
  return { document: step.patches.reduce(applied, timeline.document), history: { steps, done: done + 1 } };
}

function inverted(forward: Patch): Patch {
  if (!('splices' in forward)) return { ...forward, before: forward.after, after: forward.before };
  const splices: Splice[] = [];
  let growth = 0;
  for (const { from, removed, inserted } of forward.splices) {
    splices.push({ from: from + growth, removed: inserted, inserted: removed });
    growth += inserted.length - removed.length;
  }
  return { ...forward, splices };
}

function applied(document: PlanDocument, change: Patch): PlanDocument {
  const { view, field } = change;
  const value = 'splices' in change ? spliced(fieldsOf(document, view)[field], change.splices) : change.after;
  return view === null ? { ...document, [field]: value } : withFields(document, view, { [field]: value });
}

function spliced(text: unknown, splices: readonly Splice[]): string {
  if (typeof text !== 'string' || splices.some(({ from, removed }) => !text.startsWith(removed, from)))
    throw new Error('The saved history does not match the text.');
  return applyEdits(
    text,
    splices.map(({ from, removed, inserted }) => ({ from, to: from + removed.length, insert: inserted })),
  );
}

/** Whether two documents differ at most in how they are looked at. */
export function isSameWork(one: PlanDocument, other: PlanDocument): boolean {
  return one.name === other.name && patchesBetween(one, other, undefined).every(isViewState);
}
