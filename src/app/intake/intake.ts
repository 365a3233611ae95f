import { messageOf } from '../../core/base/finding.ts';
import { capitalise, list, quote, size } from '../../core/base/words.ts';
import { NO_HISTORY } from '../../document/history.ts';
import { holdsOwnText, inputAt, isList, isShown, SLOTS } from '../../document/inputs.ts';
import type { VisibleInputs } from '../../document/router.ts';
import { BLANK } from '../../document/schema.ts';
import type { Arrival } from '../../document/take-in.ts';
import { layoutComments } from '../../layout/comments.ts';
import { layoutOfScanIn } from '../../scan/state.ts';

import { layoutActions } from '../layout/lazy-actions.ts';
import { addPlan } from '../plans/manage.ts';
import { planOnScreen } from '../plans/on-screen.ts';
import { openShared } from '../plans/opening.ts';
import { notifyUntilNextStep, offeringUndo, undoStep } from '../state/actions.ts';
import { dismiss, notify, notifyProblem } from '../state/notices.ts';
import { change, currentDocument } from '../state/store.ts';
import { Cancelled, Channel, runTask } from '../worker/client.ts';
import {
  addedToInput,
  describeLanded,
  intoWaitingBaseline,
  isJobFile,
  isMain,
  type Landed,
  nameOf,
  sortOut,
  withJobInSet,
  withJobsBeside,
  withLanded,
} from './landing.ts';

const reading = new Channel();

export function takeText(text: string): void {
  take([{ blob: new Blob([text]), file: null }]);
}

export function takeFiles(files: readonly File[]): void {
  take(files.map((file) => ({ blob: file, file: file.name })));
}

interface IncomingText {
  readonly blob: Blob;
  /** Null for a paste. */
  readonly file: string | null;
}

let queue = Promise.resolve();

/** One after another, so that two quick drops land in the order they were made. */
function take(sources: readonly IncomingText[]): void {
  queue = queue
    .then(() => takeAll(sources))
    .catch((error: unknown) => {
      if (!(error instanceof Cancelled)) notifyProblem('intake', error);
    })
    .finally(() => dismiss('reading'));
}

function read({ blob, file }: IncomingText, visible: VisibleInputs): Promise<Arrival> {
  const cancel = { label: 'Cancel', run: () => reading.stop() };
  reading.onProgress = ({ share = 0 }) =>
    notify({ topic: 'reading', text: `Reading ${nameOf(file)}, ${size(blob.size)}`, progress: share, action: cancel });
  return runTask('takeIn', { blob, isFile: file !== null, visible }, reading);
}

async function takeAll(sources: readonly IncomingText[]): Promise<void> {
  const document = currentDocument();
  const kept = layoutOfScanIn(document);
  const visible = {
    tab: document.tab,
    shown: SLOTS.filter((slot) => isShown(document, slot)),
    layout: { text: kept || (layoutComments(document.scan.source)[0]?.text ?? ''), isKept: kept !== '' },
  };
  let plan = planOnScreen();
  const landed: Landed[] = [];
  const opened: string[] = [];
  const problems: string[] = [];
  for (const source of sources) {
    try {
      const arrival = await read(source, visible);
      if ('slot' in arrival) landed.push({ ...arrival, file: source.file });
      else if ('layout' in arrival) await takeLayout(arrival.layout, source.file);
      else {
        await openShared(arrival.document, source.file === null ? `the ${arrival.what}` : quote(source.file));
        plan = planOnScreen();
        opened.push(`Opened ${nameOf(source.file)} as another plan.`);
      }
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      problems.push(`${capitalise(nameOf(source.file))} changed nothing. ${messageOf(error)}`);
    }
  }
  if (plan === planOnScreen()) problems.push(...(await land(landed, opened)));
  else if (landed.length > 0) problems.push('Another plan was opened during the reading, so nothing was changed.');
  if (problems.length > 0) notify({ topic: 'intake', text: problems.join(' '), isProblem: true });
  else dismiss('intake');
}

async function takeLayout(layout: string, file: string | null): Promise<void> {
  const { changeLayout } = await layoutActions.load();
  const old = currentDocument().layout;
  changeLayout(layout, undefined);
  const text = `Opened ${nameOf(file)} as the key layout.${old && old !== layout ? ` It was ${quote(old)}.` : ''}`;
  notifyUntilNextStep({ topic: 'work', text, action: { label: 'Undo', run: undoStep } });
}

function stepName([first]: readonly Landed[]): string {
  return first!.file === null ? 'the paste' : 'opening a file';
}

/** For a notice's button, which may outlive the plan that it speaks of. */
function replacingOnThisPlan(landed: readonly Landed[]): () => void {
  const plan = planOnScreen();
  const replace = (): void => change(stepName(landed), (document) => withLanded(document, landed));
  return () => plan === planOnScreen() && offeringUndo(landed.map(describeLanded).join(' '), replace);
}

function offerToReplace(doubtful: readonly Landed[]): void {
  const labels = list(doubtful.map(({ slot }) => inputAt(slot).label));
  const text = `${capitalise(list(doubtful.map(({ file }) => nameOf(file))))} changed nothing: Keyspan is not sure that it should replace ${labels}.`;
  notifyUntilNextStep({
    topic: 'doubtful',
    text,
    isProblem: true,
    action: { label: `Replace ${labels}`, run: replacingOnThisPlan(doubtful) },
  });
}

/** As one step. A second job stays beside the first, and a second log becomes a plan of its own. Returns what found no place. */
async function land(landed: readonly Landed[], opened: readonly string[]): Promise<string[]> {
  const before = currentDocument();
  const routed = landed.map((each) => intoWaitingBaseline(before, each));
  const { placed: sorted, surplus } = sortOut(routed);
  const joining = before.scan.isSet ? [...sorted, ...surplus].filter(isJobFile) : [];
  const all = sorted.filter((each) => !joining.includes(each));
  const doubtful = all.filter(
    (each) => !each.isClear && !isList(each.slot) && holdsOwnText(before, each.slot) && !addedToInput(before, each),
  );
  const placed = all.filter((each) => !doubtful.includes(each));
  if (opened.length > 1) notify({ topic: 'work', text: opened.join(' ') });
  // What was said of the paste before would read as if it were of this one.
  else if (opened.length === 0 && doubtful.length > 0) dismiss('work');
  const askOfDoubtful = (): void => (doubtful.length > 0 ? offerToReplace(doubtful) : dismiss('doubtful'));
  if (placed.length + joining.length === 0) {
    askOfDoubtful();
    return [];
  }
  const job = placed.find(isJobFile);
  const beside = job ? surplus.filter(isJobFile) : [];
  const namesOf = (some: readonly Landed[]): string => list(some.map(({ file }) => nameOf(file)));
  const added = placed.find((each) => addedToInput(before, each));
  const apart = surplus.filter((each) => isMain(each.slot) && !beside.includes(each) && !joining.includes(each));
  const sentences = [
    ...opened,
    ...placed.map((each) =>
      each === added ? `Added ${nameOf(each.file)} to ${inputAt(each.slot).label}.` : describeLanded(each),
    ),
    ...(beside.length > 0 ? [`${namesOf(beside)} ${beside.length === 1 ? 'is' : 'are'} kept beside it.`] : []),
    ...(joining.length > 0 ? [`Put ${namesOf(joining)} in the set.`] : []),
    ...(apart.length > 0
      ? [`Saved ${namesOf(apart)} in Plans, since this plan has no room for ${apart.length === 1 ? 'it' : 'them'}.`]
      : []),
  ];
  const useAlone = added && { label: 'Use it alone', run: replacingOnThisPlan([added]) };
  offeringUndo(
    sentences.join(' '),
    () =>
      change(stepName([...placed, ...joining]), (document) =>
        joining.reduce(withJobInSet, withJobsBeside(withLanded(document, placed, true), job, beside)),
      ),
    useAlone,
  );
  askOfDoubtful();
  for (const each of apart) await addPlan({ document: withLanded(BLANK, [each]), history: NO_HISTORY });
  return surplus
    .filter(({ slot }) => !isMain(slot))
    .map(({ file, slot }) => `${nameOf(file)} changed nothing, since another file gave ${inputAt(slot).label}.`);
}
