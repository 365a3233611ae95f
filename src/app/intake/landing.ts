import { FIELDS_MARKER, PHRASE_MARKER, TRACE_MARKER } from '../../chunks/formats/log-markers.ts';
import { list, numbered, quote } from '../../core/base/words.ts';
import { isUneditedExample } from '../../core/view/stored-view.ts';
import {
  inputAt,
  isList,
  isSameSlot,
  mainSlot,
  originOf,
  showing,
  type Slot,
  SLOTS,
  textIn,
  withFields,
  withNewText,
  withOrigin,
  withoutForeign,
} from '../../document/inputs.ts';
import type { PlanDocument } from '../../document/schema.ts';
import type { Landing } from '../../document/take-in.ts';
import { SCAN_MARKER, STREAM_MARKER } from '../../scan/model/change-stream.ts';
import { nameOfJob } from '../../scan/state.ts';
import { EVENT, showingEventKey } from '../chunks/event-input.ts';
import { withOwnersFixed } from '../chunks/table-choice.ts';
import { withoutExampleJob, withoutExampleLayout } from '../examples/examples.ts';
import { withKey } from '../state/actions.ts';

/* What a paste or some dropped files do to the plan on screen. */

export interface Landed extends Landing {
  /** Null for a paste. */
  readonly file: string | null;
}

export interface Sorted {
  /** At most one for each input, the main inputs first. */
  readonly placed: readonly Landed[];
  /** Those whose input another has taken. */
  readonly surplus: readonly Landed[];
}

export function isMain(slot: Slot): boolean {
  return isSameSlot(slot, mainSlot(slot.view));
}

export function sortOut(arrivals: readonly Landed[]): Sorted {
  const placed: Landed[] = [];
  const surplus: Landed[] = [];
  for (const arrival of arrivals) {
    const at = placed.findIndex(({ slot }) => isSameSlot(slot, arrival.slot));
    const earlier = placed[at];
    if (!earlier) placed.push(arrival);
    else if (arrival.joinsAs === null || arrival.joinsAs !== earlier.joinsAs) surplus.push(arrival);
    else placed[at] = joined(earlier, arrival);
  }
  return { placed: placed.sort((a, b) => Number(isMain(b.slot)) - Number(isMain(a.slot))), surplus };
}

/** Of a script in several files, the declarations go first. */
function joined(earlier: Landed, later: Landed): Landed {
  const isScript = earlier.joinsAs === 'flink-sql';
  const [first, second] = isScript && !/\bCREATE\s/i.test(earlier.text) ? [later, earlier] : [earlier, later];
  const joint = (isScript || earlier.joinsAs === 'definition') && !/;\s*$/.test(first.text) ? '\n;\n' : '\n';
  return {
    ...earlier,
    text: first.text.replace(/\n$/, '') + joint + second.text,
    file: `${first.file} + ${second.file}`,
  };
}

/** Once the user has asked to paste a baseline, the next job is that. */
export function intoWaitingBaseline({ scan }: PlanDocument, landed: Landed): Landed {
  const isWaiting = scan.baseline?.trim() === '' && scan.source.trim() !== '';
  return isWaiting && isSameSlot(landed.slot, mainSlot('scan'))
    ? { ...landed, slot: { view: 'scan', field: 'baseline' } }
    : landed;
}

function isMoreOf(old: string, { joinsAs, text }: Landed): boolean {
  const messagesIn = (proto: string): string[] => proto.match(/^message +\w+/gm) ?? [];
  // A file that declares a message again is a newer version.
  if (joinsAs === 'proto')
    return (
      messagesIn(old).length > 0 &&
      (old.includes(text) || !messagesIn(text).some((each) => messagesIn(old).includes(each)))
    );
  const markers = {
    'cdc-log': [FIELDS_MARKER, PHRASE_MARKER, TRACE_MARKER, /OutOfMemoryError/],
    'connector-log': [STREAM_MARKER, SCAN_MARKER],
    // Each of the two databases has its own quoting, so their definitions do not mix.
    definition: old.includes('`') === text.includes('`') ? [/\bCREATE\s/i] : [],
  }[joinsAs ?? ''];
  return markers?.some((marker) => marker.test(old)) ?? false;
}

/** More of a job's log, or one more `.proto` file or definition, goes after what the user has there already. Undefined for any other. */
export function addedToInput(document: PlanDocument, landed: Landed): Landed | undefined {
  const { slot, file, text } = landed;
  const old = textIn(document, slot);
  const origin = originOf(document, slot);
  if (origin?.kind === 'example' || !isMoreOf(old, landed)) return undefined;
  if (old.includes(text)) return { ...landed, text: old, file: origin?.label ?? file };
  if (text.includes(old.trim())) return landed;
  const sum = joined({ ...landed, text: old, file: origin?.label ?? 'the pasted text' }, landed);
  return file === null ? { ...sum, file: origin?.label ?? null } : sum;
}

const NAME_A_TABLE = ['source', 'job', 'definition', 'query', 'result'];

/** An example gives way to the user's own table. */
function withoutChunksExample(document: PlanDocument): PlanDocument {
  const ofExample = SLOTS.filter((slot) => slot.view === 'chunks' && isUneditedExample(originOf(document, slot)));
  return ofExample.reduce(
    (next, slot) =>
      isMain(slot)
        ? withNewText(next, slot, '')
        : slot.field === 'figures'
          ? withOrigin(withFields(next, 'chunks', { figures: null }), slot, undefined)
          : withoutForeign(next, slot),
    document,
  );
}

/** Shows the first of them. */
export function withLanded(document: PlanDocument, placed: readonly Landed[], mayAdd = false): PlanDocument {
  const isOfData = ({ slot }: Landed): boolean => slot.view === 'scan' && inputAt(slot).isData === true;
  let next = placed.some(isOfData) ? withoutExampleJob(document) : document;
  if (placed.some(({ slot }) => slot.view !== 'chunks' && (isMain(slot) || inputAt(slot).isData)))
    next = withoutExampleLayout(next);
  if (placed.some(({ slot }) => slot.view === 'chunks' && NAME_A_TABLE.includes(slot.field)))
    next = withOwnersFixed(withoutChunksExample(next));
  for (const landed of placed) {
    const { slot, text, file } = landed;
    const sum = mayAdd ? addedToInput(document, landed) : undefined;
    if (sum) {
      // The choices that were made for the text still hold.
      const extended = withFields(next, slot.view, { [slot.field]: sum.text });
      next = withOrigin(extended, slot, sum.file === null ? undefined : { kind: 'file', label: sum.file });
    } else if (isList(slot)) next = withKey(next, slot, text);
    else next = withNewText(next, slot, text, file === null ? undefined : { kind: 'file', label: file });
  }
  if (placed.some(({ slot }) => isSameSlot(slot, EVENT))) next = showingEventKey(next);
  return placed[0] ? showing(next, placed[0].slot) : next;
}

export function isJobFile({ slot, file }: Landed): boolean {
  return file !== null && isSameSlot(slot, mainSlot('scan'));
}

/** The job that has landed in the editor gets its file's name, and `others` take the place of those beside it. */
export function withJobsBeside(
  document: PlanDocument,
  job: Landed | undefined,
  others: readonly Landed[],
): PlanDocument {
  const { otherJobs, jobName } = document.scan;
  if (!job || (others.length === 0 && otherJobs.length === 0 && jobName === null)) return document;
  const [own, ...names] = numbered([job, ...others].map(({ file }) => file!));
  const dropped = others.map(({ text }, at) => ({ name: names[at]!, source: text, format: null }));
  return withFields(document, 'scan', {
    jobName: own,
    otherJobs: others.length > 0 ? dropped : otherJobs.filter(({ name }) => name !== own),
  });
}

/** A file takes the place of the job with its name, or of an editor that is blank. Any other joins the set. */
export function withJobInSet(document: PlanDocument, { file, text }: Landed): PlanDocument {
  const { source, otherJobs } = document.scan;
  const others = otherJobs.filter(({ name }) => name !== file);
  const fields = { otherJobs: [...others, { name: file, source: text, format: null }] };
  if (file !== nameOfJob(document.scan) && source.trim() !== '')
    return withFields({ ...document, tab: 'scan' }, 'scan', fields);
  const next = withNewText(document, mainSlot('scan'), text, { kind: 'file', label: file! });
  return withFields({ ...next, tab: 'scan' }, 'scan', { jobName: file, otherJobs: others });
}

export function nameOf(file: string | null): string {
  return file === null ? 'the pasted text' : quote(file);
}

export function describeLanded({ slot, file, rivals, text }: Landed): string {
  const { label } = inputAt(slot);
  if (isList(slot)) return `Added ${quote(text)} to ${label}.`;
  const doubt =
    rivals.length > 0
      ? ` It could also be ${list(rivals.map((rival) => inputAt(rival).label))}. If it is, paste it into that field.`
      : '';
  return `Opened ${nameOf(file)} as ${label}.${doubt}`;
}
