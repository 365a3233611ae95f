import { reportFinding, type Finding } from '../core/base/report.ts';
import { formatLogTime } from '../text/log-time.ts';
import type { ChunkAnalysis } from './analyse.ts';
import { fieldTexts } from './keys/split-value.ts';
import { explanationOf } from './predict/explanation.ts';
import type { ChunkRun } from './runs/runs.ts';

export interface ChunkReport {
  kind: 'chunks';
  format: string;
  tables: string[];
  table: string | null;
  /** Whether the log has no chunk of this table, so that `chunks` come from the figures. */
  predicted: boolean;
  chunks: {
    id: string;
    start: string[] | null;
    end: string[] | null;
    rows: string | null;
    estimatedRows: string | null;
  }[];
  keys: { key: string; chunk: string | null }[];
  findings: Finding[];
  /** Null while the figures do not tell. Counts are text. */
  prediction: { method: 'single' | 'even' | 'uneven' | null; chunks: string; isEstimate: boolean; why: string } | null;
  /** Each try at reading a chunk of any table, in order of its start. Times are as the log's clock shows them. */
  runs: {
    id: string;
    subtask: number | null;
    start: string | null;
    millis: number | null;
    rows: string | null;
    outcome: ChunkRun['outcome'];
  }[];
}

export function chunkReport(analysis: ChunkAnalysis): ChunkReport {
  const { format, tables, table, chunks, lookups, findings, prediction, runs } = analysis;
  const { count, method, isEstimate } = prediction;
  return {
    kind: 'chunks',
    format: format.name,
    tables: [...tables],
    table,
    predicted: analysis.isPredicted,
    chunks: chunks.map(({ splitId, splitStart, splitEnd, records, estimate }) => ({
      id: splitId,
      start: fieldTexts(splitStart),
      end: fieldTexts(splitEnd),
      rows: records?.toString() ?? null,
      estimatedRows: estimate?.toString() ?? null,
    })),
    keys: lookups.map(({ text, chunk }) => ({ key: text, chunk })),
    findings: findings.map(reportFinding),
    prediction:
      count === null
        ? null
        : {
            method: method ?? null,
            chunks: String(count),
            isEstimate,
            why: explanationOf(prediction, analysis.work.size > 0).join(' '),
          },
    runs: runs.map(({ id, subtask, start, millis, records, outcome }) => ({
      id,
      subtask,
      start: start === null ? null : formatLogTime(start),
      millis,
      rows: records?.toString() ?? null,
      outcome,
    })),
  };
}
