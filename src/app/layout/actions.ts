import { hasOwnWork, type Slot, withFields, withOrigin } from '../../document/inputs.ts';
import type { PlanDocument, Tab } from '../../document/schema.ts';
import { opensWithQuery } from '../../layout/query/clauses.ts';
import { renamedInComments, renamedInLine, renamedInQueries, type Renaming } from '../../layout/renaming.ts';
import { change } from '../state/store.ts';

const GENERATOR: Slot = { view: 'design', field: 'generator' };
const TRIAL: Slot = { view: 'design', field: 'trial' };

/** An example's generator is the user's own once its layout has changed. */
export function withLayout(document: PlanDocument, layout: string): PlanDocument {
  return withOrigin({ ...document, layout }, GENERATOR, undefined);
}

export function keepLayout(layout: string): void {
  change('keeping the layout', (document) => withLayout(document, layout));
}

export function changeLayout(layout: string, renaming: Renaming | undefined, run?: string): void {
  change(
    'the change to the layout',
    (document) => withLayout(renaming ? withRenamedPart(document, renaming) : document, layout),
    { run },
  );
}

export function setTrial(label: string, trial: string | null, run?: string): void {
  change(label, (document) => withOrigin(withFields(document, 'design', { trial }), TRIAL, undefined), { run });
}

function withRenamedPart(document: PlanDocument, renaming: Renaming): PlanDocument {
  const { scan, design } = document;
  const inQueries = (text: string): string =>
    opensWithQuery(text, renaming.names) ? renamedInQueries(text, renaming) : text;
  const inKeys = <Value>(byName: Readonly<Record<string, Value>>): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(byName).map(([name, value]) => [name === renaming.from ? renaming.to : name, value]),
    );
  const inJob = (text: string): string => renamedInComments(inQueries(text), renaming);
  // An example in another view would become part of the plan if it were changed.
  const isInUse = (view: Tab): boolean => document.tab === view || hasOwnWork(document, view);
  const next = isInUse('scan')
    ? withFields(document, 'scan', { source: inJob(scan.source), baseline: scan.baseline && inJob(scan.baseline) })
    : document;
  if (!isInUse('design')) return next;
  return withFields(next, 'design', {
    trial: design.trial && renamedInLine(design.trial, renaming),
    queries: design.queries.map(inQueries),
    sources: inKeys(design.sources),
    values: inKeys(design.values),
  });
}
