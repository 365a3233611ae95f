import { keepLast } from '../../core/base/keep-last.ts';
import { analyseScan, type ScanRequest } from '../../scan/analysis/analyse.ts';
import { readBaseline, readJob, type JobRequest } from '../../scan/analysis/job.ts';
import type { EditOutcome, FixOutcome, PictureEdit } from '../../scan/edit/model.ts';
import { previewOf, type Preview } from '../../scan/edit/preview.ts';
import { writeCutEdit } from '../../scan/edit/write-cut.ts';
import { writeFix } from '../../scan/edit/write-fix.ts';
import { writeRangeEdit } from '../../scan/edit/write-range.ts';
import { axisOf } from '../../scan/explain/picture/diagram.ts';
import { reasonFor, type Subject } from '../../scan/explain/reasons.ts';
import { scanResult, type ScanResult } from '../../scan/explain/result.ts';

/* Scan's work, with the slow steps kept between questions. */

export interface EditJob {
  readonly request: ScanRequest;
  readonly edit: PictureEdit;
}

export interface ReasonJob {
  readonly request: ScanRequest;
  readonly subject: Subject;
}

/** Pinning a key or editing samples does not read the source again. */
const partsOf = ({ source, format, table, line, values, layout, showsBytes }: JobRequest): unknown[] => [
  layout,
  showsBytes,
  source,
  format,
  table,
  line,
  JSON.stringify(values),
];
const jobFor = keepLast(readJob, partsOf);
const baselineFor = keepLast(readJob, partsOf);

const analysisFor = keepLast(
  (request: ScanRequest) => {
    const job = jobFor(request);
    return analyseScan(request, job, request.baseline && readBaseline(request.baseline, job, baselineFor));
  },
  (request) => [
    ...partsOf(request),
    request.samples,
    JSON.stringify([request.keys, request.otherKeys]),
    request.baseline === undefined,
    ...partsOf(request.baseline ?? { source: '' }),
  ],
);

const axisFor = keepLast(axisOf, (analysis) => [analysis]);

export function scanJob(request: ScanRequest, report: (phase: string) => void): ScanResult {
  report('Reading the text');
  const analysis = analysisFor(request);
  report('Laying out the picture');
  return scanResult(analysis);
}

/** By the letter of their finding. */
export function fixOutcomes(request: ScanRequest): Record<string, FixOutcome | null> {
  const analysis = analysisFor(request);
  return Object.fromEntries(analysis.findings.map((finding) => [finding.letter, writeFix(analysis, finding)]));
}

export function editPreview({ request, edit }: EditJob): Preview {
  const analysis = analysisFor(request);
  return previewOf(analysis, axisFor(analysis), edit);
}

/** The text that is tried last is the one that is then written, so it is not read twice. */
export function editOutcome({ request, edit }: EditJob): EditOutcome {
  if (edit.of !== 'range') return writeCutEdit(request.samples ?? '', edit);
  return writeRangeEdit(analysisFor(request), edit, (source) => jobFor({ ...request, source }));
}

export function reason({ request, subject }: ReasonJob): string {
  return reasonFor(analysisFor(request), subject);
}
