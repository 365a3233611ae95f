import { withFileLines } from '../core/base/report.ts';
import { bestFits, FIT, type Fit } from '../text/detection.ts';
import { isBareKey, type View, type Visibility } from '../text/view.ts';
import { analyseChunks, asksForPrediction, type ChunkAnalysis } from './analyse.ts';
import { fitOfCdcJob } from './formats/cdc-job.ts';
import { isChangeEvent } from './formats/change-event.ts';
import { fitOfDefinition } from './formats/definition/definition.ts';
import { CHUNK_FORMATS, fitOfChunks } from './formats/index.ts';
import { SAMPLE_HEADER } from './formats/key-column.ts';
import { isQueryResult } from './formats/query-result.ts';
import { fitOfSplitterQuery } from './formats/splitter-query.ts';
import { OUT_OF_MEMORY } from './formats/stack-trace.ts';
import { fieldTexts, withoutTypedWrapping } from './keys/split-value.ts';
import { isFigureName } from './predict/figures.ts';
import { chunkReport } from './report.ts';
import { chunksInputReading } from './sharing.ts';
import { chunksRequestOf, STORED_CHUNKS, type ChunksState } from './state.ts';
import { chunkVerdict } from './verdict.ts';

interface ChunksDocument {
  readonly chunks: ChunksState;
}

/** One drawn column, or a table of ids with a header. */
const ID_COLUMN = /^\s*(?=\S)(?:\+-+\+\n\|[^|\n]+\|\n\+|(?:[^\n,;\t]{0,80}[,;\t]){0,40}"?id"?(?:[,;\t].*)?\n\D*\d)/i;
/** Two lines of one word each, and more after them. */
const WORD_LIST = /^\s*(?:[^\s{[(,;]+[ \t]*\n\s*){2}\S/;
/** A whole number on each line, perhaps under a header. */
const NUMBER_LIST = /^(?:\S+\n)?(?:-?\d+\n)+-?\d*$/;

/** Bare keys are only taken for a column where the user is looking at chunks. */
function fitOfColumn(text: string, { isViewOpen, isShown }: Visibility): Fit {
  const head = text.slice(0, 2000);
  if (new RegExp(`^\\W{0,40}${SAMPLE_HEADER}\\b`, 'm').test(head)) return FIT.certain;
  if (!isViewOpen) return FIT.none;
  if (ID_COLUMN.test(head)) return FIT.strong;
  const isList = WORD_LIST.test(head);
  if (isList && NUMBER_LIST.test(head)) return FIT.marked;
  return isList || (isShown && text.trim().includes('\n')) ? FIT.possible : FIT.none;
}

export const chunksView: View<ChunksDocument, ChunkAnalysis> = {
  ...STORED_CHUNKS,
  formats: CHUNK_FORMATS,
  targets: [
    {
      field: 'source',
      takesOutput: true,
      // Any program can run out of memory, so that alone is only taken where the user is looking at chunks.
      fit: (text, { isViewOpen }) =>
        fitOfChunks(text) || (isViewOpen && text.includes(OUT_OF_MEMORY) ? FIT.strong : FIT.none),
      joinsAs: (text) => bestFits(CHUNK_FORMATS, text).best.find(({ isSieved }) => isSieved)?.name ?? null,
    },
    { field: 'event', fit: (text) => (isChangeEvent(text) ? FIT.strong : FIT.none) },
    { field: 'job', standsAlone: true, fit: (text, { isViewOpen }) => fitOfCdcJob(text, isViewOpen) },
    { field: 'result', standsAlone: true, fit: (text) => (isQueryResult(text) ? FIT.certain : FIT.none) },
    {
      field: 'definition',
      standsAlone: true,
      fit: (text, { isViewOpen }) => fitOfDefinition(text, isViewOpen),
      joinsAs: () => 'definition',
    },
    { field: 'query', standsAlone: true, fit: fitOfSplitterQuery },
    { field: 'column', standsAlone: true, fit: fitOfColumn },
    {
      field: 'keys',
      fit: (text, { isViewOpen }) => (isViewOpen && isBareKey(text) ? FIT.possible : FIT.none),
      tidy: withoutTypedWrapping,
    },
  ],
  answersWithoutMain: ({ chunks }) => asksForPrediction(chunksRequestOf(chunks)),
  analyse: ({ chunks }) => withFileLines(analyseChunks(chunksRequestOf(chunks)), chunks.origins['source']?.lines),
  verdict: chunkVerdict,
  subject: ({ table }) => (table ? `Chunks of ${table}` : null),
  report: chunkReport,
  ask(document, { keys = [], format, table, values = {} }) {
    const { chunks } = document;
    const asked = { format: format ?? chunks.format, table: table ?? chunks.table, keys: [...chunks.keys, ...keys] };
    const given = Object.fromEntries(Object.entries(values).filter(([name]) => isFigureName(name)));
    const typed = Object.entries({ '': {}, ...chunks.figures }).map(
      ([name, own]) => [name, { ...own, ...given }] as const,
    );
    const figures = Object.keys(given).length > 0 ? Object.fromEntries(typed) : chunks.figures;
    return { ...document, chunks: { ...chunks, ...asked, figures } };
  },
  readInput: ({ chunks }, field) => chunksInputReading(chunks, field),
  rangesAlone({ chunks }) {
    const analysis = analyseChunks(chunksRequestOf(chunks));
    const { chunks: own, hasFailed, keyType, lookups } = analysis;
    const probable = chunkVerdict(analysis).kind === 'probable' || undefined;
    if (hasFailed || own.length === 0) throw new Error('There are no chunks to share.');
    const lines = own.map(({ splitId, splitStart, splitEnd, records }, at) =>
      JSON.stringify({
        splitId,
        splitStart: fieldTexts(splitStart),
        splitEnd: fieldTexts(splitEnd),
        records: records?.toString(),
        probable: at === 0 ? probable : undefined,
      }),
    );
    const choices = { format: null, table: null, keyType: keyType.types[0]!, eventColumn: null, eventUnit: null };
    const keys = lookups.map(({ text }) => text);
    return {
      ...chunks,
      ...choices,
      source: `${lines.join('\n')}\n`,
      keys,
      event: '',
      job: '',
      result: '',
      column: '',
      definition: '',
      query: '',
      figures: null,
      origins: {},
    };
  },
};
