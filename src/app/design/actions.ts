import type { Key } from '../../core/keys/key.ts';
import type { Cost } from '../../design/queries/answer.ts';
import { designRequestOf, type DesignState, type PartSource } from '../../design/state.ts';
import {
  hasOwnWork,
  isSameValue,
  mainSlot,
  originOf,
  showing,
  withFields,
  withItems,
  withNewText,
  withOrigin,
  type Slot,
} from '../../document/inputs.ts';
import { writeRangeList } from '../../scan/readers/range-list.ts';
import { writeKeyLines } from '../../tables/keys/write-keys.ts';
import { withLayout } from '../layout/actions.ts';
import { SAMPLES, undoStep } from '../state/actions.ts';
import { notify, notifyProblem } from '../state/notices.ts';
import { change, changeView, currentDocument } from '../state/store.ts';
import { askWorkerOf } from '../worker/use-job.ts';

export const KEYS = mainSlot('design');
export const SPLITS: Slot = { view: 'design', field: 'splits' };
const QUERIES: Slot = { view: 'design', field: 'queries' };
const GENERATOR: Slot = { view: 'design', field: 'generator' };
const FIRST_LAYOUT = '{time:digits(13) millis}#{device}';

export function setSource(name: string, source: PartSource, field: string): void {
  change(
    'the change to a part’s values',
    (document) =>
      withOrigin(
        withFields(document, 'design', { sources: { ...document.design.sources, [name]: source } }),
        GENERATOR,
        undefined,
      ),
    { run: `${name} ${field}` },
  );
}

export function setGenerator(label: string, generator: DesignState['generator'], run?: string): void {
  change(label, (document) => withOrigin(withFields(document, 'design', { generator }), GENERATOR, undefined), { run });
}

/** `layout` is the one on screen, which may only be guessed so far. What the user has chosen for a part's values stays. */
export function startGenerating(layout: string | undefined, sources: DesignState['sources']): void {
  change('generating keys', (document) =>
    withFields({ ...document, layout: layout ?? (document.layout || FIRST_LAYOUT) }, 'design', {
      generator: { count: 20_000, seed: 1 },
      sources: { ...sources, ...document.design.sources },
    }),
  );
}

export function takeRowsFromDecode(): void {
  change('taking the rows from Decode', (document) => {
    const origin = originOf(document, mainSlot('decode'));
    const next = withNewText(document, KEYS, document.decode.cells, origin?.isPrivate ? origin : undefined);
    return withFields(next, 'design', { spelling: document.decode.listSpelling });
  });
}

export function setQueries(label: string, queries: readonly string[], run?: string): void {
  change(label, (document) => withItems(document, QUERIES, queries), { run });
}

/** The other key becomes the present one. Pasted keys are written anew, and generated ones follow the layout. */
export async function keepTrial(splitCount: number): Promise<void> {
  const requestNow = (): ReturnType<typeof designRequestOf> =>
    designRequestOf(currentDocument().design, currentDocument().layout);
  const request = requestNow();
  try {
    const rebuilt = request.keys === '' ? undefined : await askWorkerOf('design', 'trialAsText', request);
    const isStill = Object.entries(requestNow()).every(([field, value]) =>
      isSameValue(value, request[field as keyof typeof request]),
    );
    if (!isStill) throw new Error('The plan changed meanwhile.');
    change('keeping the other key', (document) => {
      const origin = originOf(document, KEYS);
      const balanced = request.splitBy === 'typed' ? { splitBy: 'balanced', splitCount: Math.max(2, splitCount) } : {};
      const keys = rebuilt && { ...rebuilt, spelling: 'escaped', column: 0 };
      const next = withFields(withLayout(document, request.trial!), 'design', {
        ...keys,
        ...balanced,
        trial: null,
        viewport: null,
        selection: null,
      });
      return rebuilt ? withOrigin(next, KEYS, origin && { ...origin, isEdited: true }) : next;
    });
  } catch (error) {
    notifyProblem('design', error, 'The key is as it was.');
  }
}

export function balancePoints(splitCount: number): void {
  changeView('balancing the split points', 'design', { splitBy: 'balanced', splitCount });
}

/** As a query by parts, unless Scan would read it under another layout. A guess is kept for it. */
export function openInScan({ query, ranges }: Cost, layout: string, points: readonly Key[], isOfTrial: boolean): void {
  const hadJob = hasOwnWork(currentDocument(), 'scan');
  change('opening a query in Scan', (given) => {
    const job = mainSlot('scan');
    const document = given.layout === '' && !isOfTrial ? { ...given, layout } : given;
    const isByParts = query !== '' && (isOfTrial || document.layout.trim() === layout.trim());
    const withJob = withNewText(document, job, isByParts ? `${query}\n` : `# ${query}\n${writeRangeList(ranges)}\n`);
    const next = showing(withNewText(withJob, SAMPLES, writeKeyLines(points)), job);
    return withFields(next, 'scan', { format: isByParts ? 'parts' : 'range-list', isOfTrial });
  });
  if (hadJob)
    notify({
      topic: 'work',
      text: "The query took the place of Scan's job and samples.",
      action: { label: 'Undo', run: undoStep },
    });
}
