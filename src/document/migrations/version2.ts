import * as v from 'valibot';
import { caught } from '../../core/base/finding.ts';
import { keepLast } from '../../core/base/keep-last.ts';
import { onDemand } from '../../core/base/on-demand.ts';
import { text } from '../../core/view/fields.ts';
import { sourceSchema } from '../../design/state.ts';
import { type Patch, type PlanHistory, redo, type Timeline, undo } from '../history.ts';
import { isSameValue, withFields } from '../inputs.ts';
import type { PlanDocument, Tab } from '../schema.ts';

const storedPart = v.object({
  name: text,
  kind: v.picklist(['delimited', 'fixed', 'typed', 'hash', 'reversed-time']),
  delimiter: text,
  width: v.optional(v.number(), 0),
  type: text,
  separator: v.optional(v.string()),
  holds: v.optional(v.string()),
  hash: v.optional(v.object({ of: v.string(), buckets: v.number(), isBinary: v.boolean() })),
  source: v.optional(sourceSchema),
  value: v.optional(v.string()),
});

export type StoredPart = v.InferOutput<typeof storedPart>;

export interface StoredParts {
  readonly layout: readonly StoredPart[];
  readonly trial: readonly StoredPart[] | null;
}

const storedLayout = v.optional(v.array(storedPart), () => []);
const storedTrial = v.optional(v.nullable(v.array(storedPart)), null);

/** The parts of version 2 that have changed. */
export const version2 = v.looseObject({
  layout: storedLayout,
  design: v.optional(v.looseObject({ trial: storedTrial }), {}),
});

type Version2 = v.InferOutput<typeof version2>;

const migration = onDemand('older plans', () => import('./stored-parts.ts'));

/** All else kept its name and meaning. */
export function withoutParts(stored: Version2): object {
  return { ...stored, keyspan: 3, layout: '', design: { ...stored.design, trial: null } };
}

export function partsIn({ layout, design: { trial } }: Version2): StoredParts {
  return { layout, trial };
}

/** Call it inside `whenLoaded`. */
export function withParts(document: PlanDocument, parts: StoredParts): PlanDocument {
  if (parts.layout.length === 0 && parts.trial === null) return document;
  const { layout, ...design } = migration().layoutFieldsOf(parts, document);
  return withFields({ ...document, layout }, 'design', design);
}

/**
 * The same steps between the same plans. Which layout some parts become depends on the keys, so the history is played through.
 * `document` is `withoutParts`, and `parts` are its own. Undefined when the history does not match them.
 */
export function historyWithParts(
  document: PlanDocument,
  parts: StoredParts,
  { steps, done }: PlanHistory,
): PlanHistory | undefined {
  const isOfParts = ({ view, field }: Patch): boolean =>
    (view === null && field === 'layout') || (view === 'design' && field === 'trial');
  if (parts.layout.length === 0 && parts.trial === null && !steps.some(({ patches }) => patches.some(isOfParts)))
    return { steps, done };
  const stored = withFields({ ...document, layout: parts.layout as never }, 'design', { trial: parts.trial });
  let timeline: Timeline = { document: stored, history: { steps, done } };
  const plans = caught(() => {
    while (timeline.history.done > 0) timeline = undo(timeline);
    return [timeline.document, ...steps.map(() => (timeline = redo(timeline)).document)].map((own) => ({
      own,
      layout: v.parse(storedLayout, own.layout),
      trial: v.parse(storedTrial, own.design.trial),
    }));
  });
  if (plans instanceof Error) return undefined;

  const migrated = keepLast(
    ({ own, ...ofPlan }: (typeof plans)[number]) => withParts({ ...own, layout: '' }, ofPlan),
    ({ own: { layout, design, scan, decode } }) => [
      layout,
      design.trial,
      design.queries,
      design.generator,
      design.keys,
      design.spelling,
      design.column,
      scan.samples,
      scan.pins,
      decode.cells,
    ],
  );
  const fieldsOf = ({
    layout,
    design: { trial, sources, values, queries },
  }: PlanDocument): [Patch['view'], string, unknown][] => [
    [null, 'layout', layout],
    ...Object.entries({ trial, sources, values, queries }).map(([field, value]): [Tab, string, unknown] => [
      'design',
      field,
      value,
    ]),
  ];
  const next = steps.map(({ label, patches }, turn) => {
    const before = fieldsOf(migrated(plans[turn]!));
    const changed = fieldsOf(migrated(plans[turn + 1]!))
      .map(([view, field, after], at) => ({ view, field, before: before[at]![2], after }))
      .filter((patch) => !isSameValue(patch.before, patch.after));
    const others = patches.filter(
      (patch) => !before.some(([view, field]) => view === patch.view && field === patch.field),
    );
    return { label, patches: [...others, ...changed] };
  });
  return { steps: next, done };
}
