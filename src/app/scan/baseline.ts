import { mainSlot, withFields, withNewText, withOrigin, type Slot } from '../../document/inputs.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { notify } from '../state/notices.ts';
import { change, currentDocument } from '../state/store.ts';

export const BASELINE: Slot = { view: 'scan', field: 'baseline' };

const NO_CHOICES = { baselineFormat: null, baselineTable: null, baselineLine: null, baselineCommand: null };

/** The job's text, choices and origin, as the baseline's. */
export function withJobAsBaseline(document: PlanDocument, from: PlanDocument): PlanDocument {
  const { source, format, table, line, command, origins } = from.scan;
  // A baseline for which nothing is chosen follows the job.
  const choice = { baselineTable: table, baselineLine: table === null ? null : line, baselineCommand: command };
  const next = withFields(document, 'scan', { baseline: source, baselineFormat: format, ...choice });
  return withOrigin(next, BASELINE, origins['source']);
}

export function keepAsBaseline(): void {
  change('keeping the baseline', (document) => withJobAsBaseline(document, document));
  notify({ topic: 'work', text: 'Kept as the baseline. Now change the job, or paste another.' });
}

export function startEmptyBaseline(): void {
  change('starting a baseline', (document) => withNewText(withFields(document, 'scan', NO_CHOICES), BASELINE, ''));
  const what = currentDocument().scan.isSet
    ? 'a job or some ranges with all the keys that should be read'
    : 'the baseline';
  notify({ topic: 'work', text: `Paste or drop ${what}. It goes under the job.` });
}

export function swapWithBaseline(): void {
  change('the swap', (document) => {
    const { baseline, baselineFormat, baselineTable, baselineLine, baselineCommand, origins } = document.scan;
    const next = withFields(document, 'scan', {
      source: baseline ?? '',
      format: baselineFormat,
      table: baselineTable,
      line: baselineLine,
      command: baselineCommand,
    });
    return withJobAsBaseline(withOrigin(next, mainSlot('scan'), origins['baseline']), document);
  });
}

export function stopComparing(): void {
  change('removing the baseline', (document) =>
    withOrigin(withFields(document, 'scan', { ...NO_CHOICES, baseline: null }), BASELINE, undefined),
  );
}
