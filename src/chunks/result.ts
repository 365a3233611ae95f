import type { PlacedFinding } from '../core/base/report.ts';
import { noVerdict, type Verdict } from '../core/base/verdict.ts';
import type { Diagram } from '../picture/diagram.ts';
import { formatChoice, type FormatChoice } from '../text/detection.ts';
import { asksForPrediction, type ChunkAnalysis } from './analyse.ts';
import { CHUNK_FORMATS } from './formats/index.ts';
import type { Lookup } from './key-lookup.ts';
import type { KeyType } from './key-type.ts';
import { chunkDiagram } from './picture/diagram.ts';
import { timelineOf, type RunTimeline } from './picture/timeline.ts';
import { predictionResult, type PredictionResult } from './prediction-result.ts';
import type { ChunksRequest } from './table-chunks.ts';
import { chunkVerdict } from './verdict.ts';

export interface ChunksResult {
  readonly format: FormatChoice;
  readonly tables: readonly string[];
  readonly table: string | null;
  readonly keyType: KeyType;
  readonly verdict: Verdict;
  readonly findings: readonly PlacedFinding[];
  readonly diagram: Diagram | null;
  /** The typed keys, then the event's. */
  readonly lookups: readonly Lookup[];
  readonly event: ChunkAnalysis['event'];
  /** Whether there is neither a log nor anything to predict from. */
  readonly isBlank: boolean;
  readonly isPredicted: boolean;
  readonly hasLoggedTable: boolean;
  readonly prediction: PredictionResult;
  readonly timeline: RunTimeline | null;
}

const NOTHING_YET = noVerdict(
  'Paste whatever you have of a slow snapshot',
  'A table’s CREATE TABLE, the job, its logs, a stack trace, or a query from the process list. It is read in this browser.',
);

export function chunksResult(job: ChunksRequest, analysis: ChunkAnalysis): ChunksResult {
  const isBlank = job.source.trim() === '' && !asksForPrediction(job);

  const { format, tables, keyType, findings, lookups, event } = analysis;
  return {
    format: formatChoice(CHUNK_FORMATS, format, job.source),
    tables,
    table: analysis.table,
    keyType,
    findings,
    lookups,
    event,
    isBlank,
    isPredicted: analysis.isPredicted,
    hasLoggedTable: analysis.prediction.isOfLog,
    prediction: predictionResult(analysis),
    timeline: timelineOf(analysis),
    verdict: isBlank ? NOTHING_YET : chunkVerdict(analysis),
    diagram: analysis.chunks.length > 0 ? chunkDiagram(analysis) : null,
  };
}
