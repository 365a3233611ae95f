import { attempt, isFatal, type Diagnostic } from '../core/base/finding.ts';
import { LIMITS, tooLarge } from '../core/base/limits.ts';
import { LineIndex, normaliseText } from '../core/base/lines.ts';
import { placeFindings, type PlacedFinding } from '../core/base/report.ts';
import { count } from '../core/base/words.ts';
import { CHUNK_CHECKS, type ChunkFacts } from './checks.ts';
import { type ChunkKey, chunkKeyOf } from './diagnosis/chunk-key.ts';
import { diagnose, type Diagnosis, otherFailure, type TableEvidence } from './diagnosis/diagnose.ts';
import { type Risk, risksOf } from './diagnosis/risks.ts';
import { readEvents, type EventsReading } from './event-lookup.ts';
import type { readKeyColumn } from './formats/key-column.ts';
import { lookUpAll } from './key-lookup.ts';
import type { KeyType } from './key-type.ts';
import { sortFinishedSplitInfos } from './keys/lookup.ts';
import { differenceFinding, differenceFromLog } from './predict/explanation.ts';
import { listFigures } from './predict/figures.ts';
import { withEstimates } from './predict/predicted-chunks.ts';
import { predictionOf, type Prediction } from './predict/prediction.ts';
import { readSources, tablesNamedBy, unusedSources, type FigureSources } from './predict/sources.ts';
import { incidentFindings, incidentsOf, type Incidents } from './runs/incidents.ts';
import { chunkSizesOf, loggedCircumstances, type ChunkSizes, type Circumstances } from './sizes.ts';
import { chooseTable, readTableChunks, type ChunksRequest, type TableChunks } from './table-chunks.ts';

export interface ChunkAnalysis extends ChunkFacts {
  readonly hasFailed: boolean;
  readonly hasLog: boolean;
  /** Whether the text has no chunk of this table, so that `chunks` are the prediction's. */
  readonly isPredicted: boolean;
  readonly prediction: Prediction;
  /** How the prediction differs from the log, if it does. */
  readonly difference: string | undefined;
  readonly sizes: ChunkSizes;
  readonly incidents: Incidents;
  readonly key: ChunkKey | undefined;
  /** Both lists have the worst first. */
  readonly diagnoses: readonly Diagnosis[];
  readonly risks: readonly Risk[];
  /** Their keys, once known, are the last of the lookups. */
  readonly event: EventsReading | null;
  readonly findings: readonly PlacedFinding[];
}

/** Whether there is anything to predict from, but for a log. */
export function asksForPrediction({ job, result, column, definition, query, figures = {} }: ChunksRequest): boolean {
  return [job, result, column, definition, query, ...Object.values(figures).flatMap(Object.values)].some(
    (text?: string) => text?.trim(),
  );
}

/** `read` and `columnOf` let a caller keep what the long texts gave while only keys and figures change. */
export function analyseChunks(
  request: ChunksRequest,
  read = readTableChunks(request),
  columnOf?: typeof readKeyColumn,
): ChunkAnalysis {
  const sources = readSources(request);
  const hasLog = request.source.trim() !== '' || !asksForPrediction(request);
  // A stack trace names no table.
  const log =
    !hasLog || (read.tables.length === 0 && read.history.failures.length > 0)
      ? withTablesOf(sources, read, request, hasLog)
      : read;
  const prediction = predictionOf(request, log, sources, columnOf);
  const isUnread = log.diagnostics.some(isFatal);
  const isLogged = isUnread || log.chunks.length + log.lost.length > 0;
  const circumstancesOf = (table: string): Circumstances => {
    const logged = loggedCircumstances(log.history.splitters.get(table));
    if (table !== (log.table ?? '')) return logged;
    const { figures, splitter, real, isWhatIf } = prediction;
    if (isLogged) return { ...logged, figures: logged.figures ?? figures, real };
    return { figures, splitter: isWhatIf && !figures?.isOlderRelease ? undefined : splitter, real };
  };
  const own = circumstancesOf(log.table ?? '');
  const cut = isLogged ? withLoggedEstimates(withTypeOf(log, prediction), own) : withPredictedChunks(log, prediction);
  const table = { ...cut, keyType: { ...cut.keyType, database: prediction.database, collation: prediction.collation } };
  const event = readEvents(request, table);
  const facts: ChunkFacts = {
    ...table,
    lookups: lookUpAll(table, [...(request.keys ?? []), ...(event?.keys ?? [])]),
    keepsForeignKeys: request.keepsForeignKeys ?? false,
    hasRealKeys: prediction.real !== undefined,
  };
  const sizes = chunkSizesOf(table, circumstancesOf, {
    isWhatIf: !isLogged && prediction.isWhatIf,
    isOfAll: request.table === undefined,
  });
  const incidents = incidentsOf(log.runs, log.history.endTime);
  const difference = differenceFromLog(prediction, log.chunks);
  const evidenceOf: TableEvidence = (name) => {
    const isShown = name === (log.table ?? '');
    const ofLog = isShown ? log : log.ofTable(name);
    // What is typed changes no chunk that a job has read, and what belongs to the table on show is not another's.
    const asLogged = {
      ...request,
      figures: undefined,
      columnOf: request.columnOf ?? log.table ?? '',
      resultOf: request.resultOf ?? log.table ?? '',
    };
    const found =
      isShown && !(isLogged && prediction.isWhatIf) ? prediction : predictionOf(asLogged, ofLog, sources, columnOf);
    return {
      prediction: found,
      lost: ofLog.lost,
      chunks: isShown ? table.chunks : ofLog.chunks.length > 0 ? ofLog.chunks : found.chunks,
    };
  };
  const { failures } = log.history;
  const diagnoses = diagnose({ runs: log.runs, incidents, sizes, failures, table: log.table }, evidenceOf);
  const key = chunkKeyOf(prediction);
  const risks = [...otherFailure(failures, key), ...risksOf(prediction, key)].filter(
    ({ code }) => code !== 'refused' || !isLogged,
  );
  const ofPrediction = [
    ...risks.filter(isFatal),
    ...sources.diagnostics,
    ...prediction.diagnostics,
    ...(isLogged ? [] : whyNotListed(log, prediction, sources, risks)),
  ];
  const checked = CHUNK_CHECKS.flatMap((check) => check(facts));
  const found = [
    ...log.diagnostics,
    ...ofPrediction,
    ...diagnoses.map(({ finding }) => finding),
    ...incidentFindings(incidents).filter(({ code }) => code === 'read-again'),
    ...checked,
    ...risks.filter((risk) => !isFatal(risk) && checked.every(({ code }) => code !== risk.code)),
    ...differenceFinding(difference, isLogged),
    ...(log.tables.length > 0 ? unusedSources(sources, log.tables, request.resultOf) : []),
  ].map((each) => (each.span && each.span.from < 0 ? { ...each, span: undefined } : each));
  const linesOf = (text = ''): LineIndex => new LineIndex(normaliseText(text));
  const lines = {
    source: log.lines,
    job: linesOf(request.job),
    result: linesOf(request.result),
    column: linesOf(request.column),
    definition: linesOf(request.definition),
    query: linesOf(request.query),
  };
  return {
    ...facts,
    event,
    hasLog,
    key,
    diagnoses,
    risks,
    prediction,
    isPredicted: !isLogged && prediction.count !== null,
    difference,
    sizes,
    incidents,
    hasFailed:
      isUnread ||
      (!isLogged &&
        ofPrediction.some((each) => isFatal(each) && (each.code !== 'too-large' || each.input !== undefined))),
    findings: placeFindings(found, 'source', lines),
  };
}

function withTablesOf(sources: FigureSources, read: TableChunks, request: ChunksRequest, hasLog: boolean): TableChunks {
  const diagnostics = hasLog ? [...read.diagnostics] : [];
  const tables = tablesNamedBy(sources);
  return {
    ...read,
    tables,
    table:
      attempt(request.keepsForeignKeys ? [] : diagnostics, () => chooseTable(tables, request.table)) ??
      (request.keepsForeignKeys ? tables[0] : undefined) ??
      null,
    diagnostics,
  };
}

/** A chunk of every key has no boundary to tell its type by. */
function withTypeOf(log: TableChunks, { figures }: Prediction): TableChunks {
  const isOpen =
    log.keyType.origin !== 'chosen' && log.chunks.every(({ splitStart, splitEnd }) => !splitStart && !splitEnd);
  return isOpen && figures?.extent ? { ...log, keyType: { ...log.keyType, types: [figures.type.field] } } : log;
}

function withLoggedEstimates(log: TableChunks, { figures, splitter, real }: Circumstances): TableChunks {
  const sample = log.chunks.find(({ splitStart }) => splitStart)?.splitStart ?? log.chunks[0]?.splitEnd;
  const isComparable = !sample || (sample.length === 1 && sample[0]!.kind === figures?.extent?.min.kind);
  if (!figures || !isComparable || log.chunks.every(({ records }) => records !== null)) return log;
  return { ...log, chunks: withEstimates(log.chunks, figures, splitter?.method === 'even', real) };
}

/** What the readers logged of them is kept, unless they are not the chunks that were read. */
function withPredictedChunks(
  log: TableChunks,
  { chunks: predicted, type, given, isWhatIf, isEstimate }: Prediction,
): TableChunks {
  const areAsRead = log.work.size > 0 && !isWhatIf && !isEstimate;
  const chunks = predicted.map((chunk) => {
    const work = areAsRead ? log.work.get(chunk.splitId) : undefined;
    return work ? { ...chunk, records: work.records, millis: work.millis } : chunk;
  });
  if (type?.field === 'string') sortFinishedSplitInfos(chunks);
  const isTypeGiven = given.keyType !== undefined && given.keyType.origin !== 'assumed';
  const keyType: KeyType | undefined = type && {
    ...log.keyType,
    column: given.column?.text ?? null,
    types: [type.field],
    origin: isTypeGiven ? 'given' : 'inferred',
    scale: type.digits?.scale ?? null,
  };
  return { ...log, table: log.table ?? given.table?.text ?? null, chunks, keyType: keyType ?? log.keyType };
}

function whyNotListed(
  { runs, history }: TableChunks,
  prediction: Prediction,
  sources: FigureSources,
  risks: readonly Risk[],
): Diagnostic[] {
  const { count: amount, cutting, missing, diagnostics } = prediction;
  if (cutting?.method === 'even' && amount! > LIMITS.items)
    return [
      tooLarge(
        `${count(amount!, 'chunk')} are more than the limit of 1,000,000`,
        'They are counted, and not listed. A larger chunk size gives fewer.',
      ).diagnostic,
    ];
  const hasError = [...sources.diagnostics, ...diagnostics].some(isFatal);
  const hasOtherAnswer =
    prediction.definition !== undefined ||
    risks.length + runs.length + history.splitters.size + history.failures.length > 0;
  if (amount !== null || hasError || hasOtherAnswer) return [];
  const title = `A prediction needs ${listFigures(missing)}`;
  return [
    {
      code: 'needs-value',
      title,
      detail: "Type them, or paste the result of the query for them, or the splitter's lines of the log.",
      input: 'figures',
    },
  ];
}
