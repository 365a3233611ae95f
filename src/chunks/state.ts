import * as v from 'valibot';
import { maybeText, origins, text, texts } from '../core/view/fields.ts';
import { withoutFields, type StoredView } from '../core/view/stored-view.ts';
import { PICTURE_VIEW_FIELDS, pictureSchema } from '../picture/picture-state.ts';
import type { ChunksRequest } from './table-chunks.ts';

export const chunksSchema = v.object({
  source: text,
  format: maybeText,
  table: maybeText,
  keyType: maybeText,
  keys: texts,
  event: text,
  eventColumn: maybeText,
  eventUnit: maybeText,
  job: text,
  result: text,
  /** The table that a result which names none stays with, once another is chosen. */
  resultOf: maybeText,
  definition: text,
  query: text,
  column: text,
  columnIs: v.optional(v.nullable(v.picklist(['whole', 'sample'])), null),
  /** The table that the keys stay with, once another is chosen. */
  columnOf: maybeText,
  /** The column that they stay with, once the table is cut on another. */
  sampledColumn: maybeText,
  /** What the user has typed for a prediction, by table and by name. */
  figures: v.optional(v.nullable(v.record(v.string(), v.record(v.string(), v.string()))), null),
  /** Which input the panel under the log shows. */
  panel: v.optional(v.picklist(['event', 'job', 'result', 'column', 'definition', 'query']), 'event'),
  timeline: v.optional(pictureSchema, {}),
  origins,
  scale: v.optional(v.picklist(['edges', 'value']), 'edges'),
  ...pictureSchema.entries,
});

export type ChunksState = v.InferOutput<typeof chunksSchema>;

const VIEW_FIELDS = ['scale', 'panel', 'timeline', ...PICTURE_VIEW_FIELDS] as const;

export const STORED_CHUNKS: StoredView<keyof ChunksState> = {
  label: 'Chunks',
  inputs: [
    {
      field: 'source',
      label: 'the log',
      format: 'format',
      choices: ['table', 'keyType', 'eventColumn', 'eventUnit', 'viewport', 'selection', 'timeline'],
      companions: ['keys', 'job', 'result', 'column'],
    },
    { field: 'keys', label: 'the keys to look up' },
    { field: 'event', label: 'the change event', shownBy: { panel: 'event' } },
    { field: 'job', label: "the job's options", companions: ['result', 'column'], shownBy: { panel: 'job' } },
    {
      field: 'result',
      label: "the query's result",
      isData: true,
      companions: ['job', 'column'],
      choices: ['resultOf'],
      shownBy: { panel: 'result' },
    },
    { field: 'definition', label: "the table's definition", shownBy: { panel: 'definition' } },
    { field: 'query', label: "the splitter's query", shownBy: { panel: 'query' } },
    {
      field: 'column',
      label: 'the real keys',
      isData: true,
      choices: ['columnIs', 'columnOf', 'sampledColumn'],
      shownBy: { panel: 'column' },
    },
    { field: 'figures', label: 'the typed figures', isOneLine: true },
  ],
  viewFields: VIEW_FIELDS,
};

type ChunksQuestion = Omit<ChunksState, 'origins' | (typeof VIEW_FIELDS)[number]>;

/** The state without its view fields, which change no answer. */
export function askedIn(state: ChunksState): ChunksQuestion {
  return withoutFields(state, ['origins', ...VIEW_FIELDS]);
}

export function chunksRequestOf(state: ChunksQuestion): ChunksRequest {
  return {
    source: state.source,
    keys: state.keys,
    format: state.format ?? undefined,
    table: state.table ?? undefined,
    keyType: state.keyType ?? undefined,
    event: { text: state.event, column: state.eventColumn, unit: state.eventUnit },
    job: state.job,
    result: state.result,
    resultOf: state.resultOf ?? undefined,
    definition: state.definition,
    query: state.query,
    column: state.column,
    columnIs: state.columnIs ?? undefined,
    columnOf: state.columnOf ?? undefined,
    sampledColumn: state.sampledColumn ?? undefined,
    figures: state.figures ?? undefined,
  };
}
