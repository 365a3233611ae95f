import { applyEdits } from '../../core/base/edits.ts';
import { mainSlot, withFields, withRedrawnText } from '../../document/inputs.ts';
import type { ScanRequest } from '../../scan/analysis/analyse.ts';
import { notify, notifyProblem } from '../state/notices.ts';
import { change } from '../state/store.ts';
import { Cancelled } from '../worker/client.ts';
import type { WidenJob } from '../worker/scan-jobs.ts';
import { askWorkerOf } from '../worker/use-job.ts';
import { isCurrent } from './edit/editing.ts';

/** Makes the job read a group of the listed keys, or some ranges. */
export async function widenJob(request: ScanRequest, wanted: WidenJob['wanted']): Promise<void> {
  try {
    const outcome = await askWorkerOf('scan', 'widening', { request, wanted });
    if ('why' in outcome) return notify({ topic: 'work', text: `Not written. ${outcome.why}`, isProblem: true });
    if (!isCurrent(request))
      return notify({ topic: 'work', text: 'Not written, because the text changed first.', isProblem: true });
    const { edits, dropsFormat } = outcome.written;
    const slot = mainSlot('scan');
    const source = applyEdits(request.source, edits);
    change(
      'widening the job',
      (document) => withFields(withRedrawnText(document, slot, source), 'scan', dropsFormat ? { format: null } : {}),
      { edited: { slot, edits } },
    );
    notify({ topic: 'work', text: outcome.said });
  } catch (error) {
    if (!(error instanceof Cancelled)) notifyProblem('edit', error, 'The text is as it was.');
  }
}
