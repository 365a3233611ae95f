import { count, numbered, quote } from '../../../core/base/words.ts';
import { mainSlot, withFields, withOrigin } from '../../../document/inputs.ts';
import type { PlanDocument } from '../../../document/schema.ts';
import type { SetMember } from '../../../scan/analysis/sets/cover.ts';
import { nameOfJob, type ScanState } from '../../../scan/state.ts';
import { focusWhenShown } from '../../shell/focus.ts';
import { notifyUntilNextStep, offeringUndo, undoStep } from '../../state/actions.ts';
import { notify } from '../../state/notices.ts';
import { change, changeView, currentDocument } from '../../state/store.ts';
import { withJobAsBaseline } from '../baseline.ts';
import type { JobFile } from './job-files.ts';

/* The jobs of a plan. One is in the editor, and the others wait beside it. */

type OtherJob = ScanState['otherJobs'][number];

const FIRST_CUT = 4;

export function startCutting(): void {
  changeView('cutting the job', 'scan', { cutInto: FIRST_CUT, boundaries: null });
  focusWhenShown('[aria-label="Cut into jobs"] input');
}

export function stopCutting(): void {
  const { boundaries } = currentDocument().scan;
  changeView('removing the cut', 'scan', { cutInto: null, boundaries: null });
  if (boundaries)
    notify({
      topic: 'work',
      text: 'Removed the cut, with the boundaries that you set.',
      action: { label: 'Undo', run: undoStep },
    });
  focusWhenShown('.picture canvas');
}

export function checkAsSet(): void {
  change('checking the jobs as a set', (document) =>
    withFields(document, 'scan', {
      isSet: true,
      isSetOfPieces: false,
      jobName: nameOfJob(document.scan),
      viewport: null,
      selection: null,
    }),
  );
}

/** The job that was cut takes its pieces' place again. */
function backToCut(): void {
  change('going back to the whole job', (document) => {
    const { baseline, baselineFormat, baselineTable, otherJobs, origins } = document.scan;
    const next = withFields(document, 'scan', {
      source: baseline,
      format: baselineFormat,
      table: baselineTable,
      cutInto: otherJobs.length + 1,
      baseline: null,
      baselineFormat: null,
      baselineTable: null,
      otherJobs: [],
      jobName: null,
      isSet: false,
      isSetOfPieces: false,
      selection: null,
    });
    return withOrigin(next, mainSlot('scan'), origins['baseline']);
  });
  notifyUntilNextStep({
    topic: 'work',
    text: 'Your job is back in place of its pieces. Any change that you made to a piece went with it.',
    stays: true,
    action: { label: 'Undo', run: undoStep },
  });
}

export function stopCheckingSet(): void {
  const { isSetOfPieces, baseline } = currentDocument().scan;
  focusWhenShown('.picture canvas');
  if (isSetOfPieces && baseline) return backToCut();
  change('ending the check of the set', (document) =>
    withFields(document, 'scan', {
      isSet: false,
      selection: null,
      ...(document.scan.baseline?.trim() === '' && { baseline: null }),
    }),
  );
}

/** In the editor, in place of the one that is there. The picture stays as it is. */
function withJobInEditor(
  document: PlanDocument,
  { name, source, format }: OtherJob,
  otherJobs: readonly OtherJob[],
): PlanDocument {
  const fields = {
    source,
    format,
    jobName: name,
    otherJobs,
    table: null,
    line: null,
    command: null,
    cutInto: null,
    boundaries: null,
  };
  return withOrigin(withFields(document, 'scan', fields), mainSlot('scan'), undefined);
}

function withJobSetAside(scan: ScanState): OtherJob[] {
  const { source, format, otherJobs } = scan;
  return source.trim() === '' ? otherJobs : [...otherJobs, { name: nameOfJob(scan), source, format }];
}

export function openJob({ text, scan: table, command }: SetMember['place']): void {
  change('the choice of job', (document) => {
    const wanted = document.scan.otherJobs.find(({ name }) => name === text);
    const opened = wanted
      ? withJobInEditor(
          document,
          wanted,
          withJobSetAside(document.scan).filter((job) => job !== wanted),
        )
      : document;
    return withFields(opened, 'scan', { table, command, line: null });
  });
}

export function addJob(): void {
  change('adding a job', (document) => {
    const others = withJobSetAside(document.scan);
    let turn = others.length + 1;
    while (others.some(({ name }) => name === `job ${turn}`)) turn++;
    return withJobInEditor(document, { name: `job ${turn}`, source: '', format: null }, others);
  });
  notify({ topic: 'work', text: 'Paste or type the job in the editor.' });
}

export function removeJob(text: string): void {
  change('removing a job', (document) => {
    const [next, ...rest] = document.scan.otherJobs;
    if (text === nameOfJob(document.scan) && next) return withJobInEditor(document, next, rest);
    return withFields(document, 'scan', { otherJobs: document.scan.otherJobs.filter(({ name }) => name !== text) });
  });
  notify({ topic: 'work', text: `Removed ${quote(text)}.`, action: { label: 'Undo', run: undoStep } });
}

/** The pieces take the job's place. Unless there is a set already, the job becomes the whole that they should read. */
export function checkPiecesAsSet(files: readonly JobFile[], isOwnText: boolean): void {
  const said = `The ${count(files.length, 'piece')} are now a set of jobs. Open one to change it.`;
  offeringUndo(said, () =>
    change('checking the pieces as a set', (document) => {
      const { isSet, otherJobs } = document.scan;
      const names = numbered([...otherJobs, ...files].map(({ name }) => name)).slice(otherJobs.length);
      const [first, ...rest] = files.map(({ text }, at) => ({ name: names[at]!, source: text, format: null }));
      const withWhole = isSet ? document : withJobAsBaseline(document, document);
      const next = withJobInEditor(withWhole, first!, [...otherJobs, ...rest]);
      return withFields(next, 'scan', {
        isSet: true,
        isSetOfPieces: !isSet && otherJobs.length === 0,
        selection: null,
        table: isOwnText ? document.scan.table : null,
      });
    }),
  );
  focusWhenShown('[aria-label="Set of jobs"] button');
}
