import * as v from 'valibot';
import { quote } from '../core/base/words.ts';
import { maybeText, origins, text, texts } from '../core/view/fields.ts';
import { exampleLeftovers, type ForeignInputs, type StoredView, withoutFields } from '../core/view/stored-view.ts';
import type { ScanSettings } from '../flink/settings.ts';
import { PICTURE_VIEW_FIELDS, pictureSchema, type PictureState } from '../picture/picture-state.ts';
import type { KeysRequest } from '../tables/keys/model.ts';
import type { ScanRequest } from './analysis/analyse.ts';
import type { JobRequest } from './analysis/job.ts';

const maybeLine = v.optional(v.nullable(v.number()), null);

export const scanSchema = v.object({
  source: text,
  format: maybeText,
  table: maybeText,
  /** The line of the chosen scan, once the text has been edited. It counts before the name. */
  line: maybeLine,
  /** The index of one of its shell commands, to be read alone. */
  command: maybeLine,
  /** What the job and its baseline leave open, by name, in the escaped spelling. */
  values: v.optional(v.record(v.string(), v.string()), () => ({})),
  samples: text,
  /** In the escaped spelling. */
  pins: texts,
  /** A list of keys to look up. Null while its panel is closed. */
  keys: maybeText,
  keysSpelling: maybeText,
  keysColumn: maybeLine,
  /** The job that this one is compared with. */
  baseline: maybeText,
  baselineFormat: maybeText,
  baselineTable: maybeText,
  baselineLine: maybeLine,
  baselineCommand: maybeLine,
  /** How many jobs this one is cut into. */
  cutInto: maybeLine,
  /** In the escaped spelling. Null until the user moves one. */
  boundaries: v.optional(v.nullable(v.array(v.string())), null),
  /** The label of the form that the pieces are written in. Null for the job's own text. */
  piecesAs: maybeText,
  /** Jobs that belong with the one in the editor, which is called `jobName` among them. */
  otherJobs: v.optional(v.array(v.object({ name: v.string(), source: v.string(), format: maybeText })), () => []),
  jobName: maybeText,
  /** Whether the jobs are said to be a set, which should read the baseline's keys once. */
  isSet: v.optional(v.boolean(), false),
  /** Whether they are the pieces that the baseline was cut into. */
  isSetOfPieces: v.optional(v.boolean(), false),
  origins,
  /** Set when the job is a query under the key that Design is trying, whose parts then label the picture. */
  isOfTrial: v.optional(v.boolean(), false),
  /** Null shows a table without a job by its size, and all else by its edges. */
  scale: v.optional(v.nullable(v.picklist(['edges', 'bytes', 'size'])), null),
  /** Whether a salted key's picture has a row for each bucket, in place of the lanes. */
  isByBucket: v.optional(v.boolean(), true),
  ...pictureSchema.entries,
});

export type ScaleName = NonNullable<ScanState['scale']>;

export type ScanState = v.InferOutput<typeof scanSchema>;

export const STORED_SCAN: StoredView<keyof ScanState> = {
  label: 'Scan',
  inputs: [
    {
      field: 'source',
      label: 'the job',
      format: 'format',
      bookmark: 'line',
      choices: ['table', 'line', 'command', 'boundaries', 'isOfTrial', 'viewport', 'selection'],
      companions: ['samples', 'pins', 'keys'],
    },
    { field: 'samples', label: 'the samples', isData: true },
    { field: 'pins', label: 'the pinned keys' },
    {
      field: 'keys',
      label: 'the list of keys',
      isData: true,
      choices: ['keysSpelling', 'keysColumn', 'viewport', 'selection'],
    },
    {
      field: 'baseline',
      label: 'the baseline',
      format: 'baselineFormat',
      bookmark: 'baselineLine',
      choices: ['baselineTable', 'baselineLine', 'baselineCommand'],
    },
    { field: 'otherJobs', label: 'the other jobs' },
  ],
  viewFields: ['scale', 'isByBucket', 'piecesAs', ...PICTURE_VIEW_FIELDS],
};

/** The part of a plan's document that Scan reads. */
export interface ScanDocument {
  readonly scan: ScanState;
  readonly layout: string;
  readonly showsBytes: boolean;
  readonly design: { readonly trial: string | null };
}

/** The plan's layout, unless the job is a query under the key that Design is trying. */
export function layoutOfScanIn({ scan, design, layout }: ScanDocument): string {
  return (scan.isOfTrial && design.trial) || layout;
}

/** What the answer depends on. */
export type ScanQuestion = Omit<
  ScanState,
  'origins' | 'isOfTrial' | 'scale' | 'isByBucket' | 'piecesAs' | keyof PictureState
> &
  Pick<ScanDocument, 'layout' | 'showsBytes'> &
  Pick<ScanRequest, 'fetchedKeys'>;

export function scanQuestionOf(document: ScanDocument): ScanQuestion {
  const origin = document.scan.origins['keys'];
  const own = withoutFields(document.scan, [
    'origins',
    'isOfTrial',
    'scale',
    'isByBucket',
    'piecesAs',
    ...PICTURE_VIEW_FIELDS,
  ]);
  return {
    ...own,
    layout: layoutOfScanIn(document),
    showsBytes: document.showsBytes,
    fetchedKeys: origin?.kind !== 'live' ? undefined : origin.isOfRanges || origin.rest ? 'some' : 'all',
  };
}

const UNNAMED_JOB = 'job 1';

/** What the job in the editor is called among others. */
export function nameOfJob({ jobName, origins }: ScanState): string {
  return (
    jobName ?? (origins['source']?.kind === 'file' && origins['source'].label ? origins['source'].label : UNNAMED_JOB)
  );
}

export function scanRequestOf(state: ScanQuestion): ScanRequest {
  const jobOf = (
    source: string,
    format: string | null,
    table?: string | null,
    line?: number | null,
    command?: number | null,
  ): JobRequest => ({
    source,
    format: format ?? undefined,
    table: table ?? undefined,
    line: line ?? undefined,
    command: command ?? undefined,
    values: state.values,
    layout: state.layout,
    showsBytes: state.showsBytes,
  });
  const { baseline, baselineFormat, baselineTable, baselineLine, baselineCommand, cutInto, boundaries } = state;
  const others = state.otherJobs.map(({ name, source, format }) => ({ ...jobOf(source, format), name }));
  return {
    ...jobOf(state.source, state.format, state.table, state.line, state.command),
    samples: state.samples,
    keys: state.pins,
    list: listRequestOf(state),
    fetchedKeys: state.fetchedKeys,
    baseline:
      baseline === null ? undefined : jobOf(baseline, baselineFormat, baselineTable, baselineLine, baselineCommand),
    cut: cutInto === null ? undefined : { into: cutInto, boundaries },
    set: state.isSet ? { name: state.jobName ?? UNNAMED_JOB, others } : undefined,
  };
}

export function listRequestOf({
  keys,
  keysSpelling,
  keysColumn,
}: Pick<ScanState, 'keys' | 'keysSpelling' | 'keysColumn'>): KeysRequest {
  return { keys: keys ?? '', spelling: keysSpelling, column: keysColumn };
}

export const KEYS_WITHHELD =
  'The keys that the sender read from a live table were left out of this plan. Ask them to include those.';

/** Samples and pins that came from elsewhere than the job, whose own table is in `settings`. */
export function foreignScanInputs(state: ScanState, settings: ScanSettings | undefined): ForeignInputs[] {
  const leftovers = exampleLeftovers(STORED_SCAN, state);
  const fetched = state.samples === '' ? undefined : state.origins['samples']?.table;
  if (!fetched || !settings) return leftovers;
  const parts = [settings.project, settings.instance, settings.table];
  const fetchedParts = [fetched.project, fetched.instance, fetched.table];
  const isSame = parts.every((part, at) => part === undefined || part === fetchedParts[at]);
  if (isSame && settings.table !== undefined) return leftovers;
  const job = isSame ? 'and the job names no table' : `but the job reads ${quote(parts.filter(Boolean).join(' / '))}`;
  const sentence = `The samples were fetched from ${quote(fetchedParts.join(' / '))}, ${job}.`;
  return [...leftovers, { fields: ['samples'], text: sentence }];
}
