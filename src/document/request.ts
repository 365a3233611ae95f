import { normaliseText } from '../core/base/lines.ts';
import type { InputOrigin } from '../core/view/fields.ts';
import { connectorLog } from '../scan/readers/connector-log.ts';
import { FIT } from '../text/detection.ts';
import type { ProgramQuestion } from '../text/view.ts';
import { isShown, mainSlot, showing, withNewText } from './inputs.ts';
import { slotOfText, storedWorkIn } from './router.ts';
import { BLANK, TABS, type PlanDocument, type Tab } from './schema.ts';
import { viewOfFormat, VIEWS } from './views.ts';

/** What a program gives: the command by its arguments, and the library by its request. */
export interface ProgramRequest extends ProgramQuestion {
  readonly source: string;
  readonly origin?: InputOrigin;
  readonly samples?: string;
  readonly keyList?: string;
  readonly layout?: string;
}

/** The document that the page would hold. `views` are those that the program can answer in. */
export function documentOf(request: ProgramRequest, views: readonly Tab[] = TABS): PlanDocument {
  const { source, origin, format, samples } = request;
  let document = storedWorkIn(source)?.document;
  if (!document) {
    const ofFormat = format === undefined ? undefined : viewOfFormat(format);
    // The few lines that a sieve has kept of a CDC log may not look like one.
    const isOfCdc = origin?.lines && connectorLog.fit(source) === FIT.none;
    const named = isOfCdc ? 'chunks' : ofFormat;
    const slot = named ? mainSlot(named) : slotOfText(source, views);
    document = showing(withNewText(BLANK, slot, source, origin), slot);
  }
  if (request.layout?.trim()) document = { ...document, layout: normaliseText(request.layout).trim() };
  // Decode has no keys or tables to ask about, so the question goes to the job whose DDL it borrows.
  const asked = VIEWS[document.tab].ask ? document.tab : 'scan';
  const ownFormat = format !== undefined && viewOfFormat(format) === asked ? format : undefined;
  document = VIEWS[asked].ask!(document, { ...request, format: ownFormat });
  if (request.keyList !== undefined) document = withNewText(document, { view: 'scan', field: 'keys' }, request.keyList);
  return samples === undefined ? document : withNewText(document, { view: 'scan', field: 'samples' }, samples);
}

/** The view whose main input is on screen, or else Scan. */
export function answeringView(document: PlanDocument): Tab {
  return isShown(document, mainSlot(document.tab)) ? document.tab : 'scan';
}
