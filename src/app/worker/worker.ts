import { expose, transfer } from 'comlink';
import type { ChunksRequest } from '../../chunks/table-chunks.ts';
import { whenLoaded } from '../../core/base/on-demand.ts';
import { analyseValue, type ValueRequest } from '../../decode/value.ts';
import { designResult, trialAsText } from '../../design/result.ts';
import type { DesignRequest } from '../../design/state.ts';
import { planKeys } from '../../document/plan-keys.ts';
import { takeIn, type IntakeRequest } from '../../document/take-in.ts';
import type { ScanRequest } from '../../scan/analysis/analyse.ts';
import { laneExport } from '../../scan/explain/export/drawn-lane.ts';
import { chunksJob } from './chunks-job.ts';
import { type CellsJob, cellsJob, detailJob, rowsExport } from './decode-jobs.ts';
import { keptAnalysis } from './design-jobs.ts';
import {
  type EditJob,
  editOutcome,
  editPreview,
  fixOutcomes,
  groupText,
  movedBoundaries,
  pieceFiles,
  reason,
  type ReasonJob,
  scanJob,
  widening,
  type WidenJob,
} from './scan-jobs.ts';
import { TASKS } from './tasks.ts';

export interface Progress {
  readonly phase: string;
  readonly share?: number;
}

function report(phase: string, share?: number): void {
  postMessage({ phase, share } satisfies Progress);
}

/** Hands a result's typed arrays over instead of copying them. */
function handOver<T extends object>(result: T): T {
  const buffers = new Set<ArrayBuffer>();
  const gather = (value: unknown): void => {
    if (ArrayBuffer.isView(value)) buffers.add(value.buffer as ArrayBuffer);
    else if (typeof value === 'object' && value !== null) Object.values(value).forEach(gather);
  };
  gather(result);
  return transfer(result, [...buffers]);
}

const jobs = {
  ...TASKS,
  fixes: (request: ScanRequest) => whenLoaded(() => fixOutcomes(request)),
  scan: (request: ScanRequest) => whenLoaded(() => handOver(scanJob(request, report))),
  editPreview: (job: EditJob) => whenLoaded(() => handOver(editPreview(job))),
  editOutcome: (job: EditJob) => whenLoaded(() => editOutcome(job)),
  widening: (job: WidenJob) => whenLoaded(() => widening(job)),
  pieceFiles: (job: Parameters<typeof pieceFiles>[0]) => whenLoaded(() => pieceFiles(job)),
  resumed: (job: Parameters<typeof pieceFiles>[0]) => whenLoaded(() => pieceFiles(job)),
  movedBoundaries: (job: Parameters<typeof movedBoundaries>[0]) => whenLoaded(() => movedBoundaries(job)),
  groupText: (job: Parameters<typeof groupText>[0]) => whenLoaded(() => groupText(job)),
  reason: (job: ReasonJob) => whenLoaded(() => reason(job)),
  cells: (job: CellsJob) => whenLoaded(() => handOver(cellsJob(job))),
  cellDetail: (job: Parameters<typeof detailJob>[0]) => whenLoaded(() => detailJob(job)),
  rowsExport: (job: Parameters<typeof rowsExport>[0]) => whenLoaded(() => rowsExport(job)),
  value: (request: ValueRequest) => whenLoaded(() => analyseValue(request)),
  chunks: (job: ChunksRequest) => handOver(chunksJob(job, report)),
  design: (request: DesignRequest) => designResult(keptAnalysis(request, report)),
  trialAsText: (request: DesignRequest) => trialAsText(keptAnalysis({ ...request, generator: null })),
  laneExport,
  takeIn: (request: IntakeRequest) => takeIn(request, report),
  planKeys,
};

export type Jobs = typeof jobs;

expose(jobs);
