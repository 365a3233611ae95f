import { keepLast } from '../../core/base/keep-last.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import { analyseScan, type ScanRequest } from '../../scan/analysis/analyse.ts';
import { readBaseline, readJob, type JobRequest } from '../../scan/analysis/job.ts';
import { readListedKeys } from '../../scan/analysis/listed/listed-keys.ts';
import type { EditOutcome, FixOutcome, PictureEdit } from '../../scan/edit/model.ts';
import { previewOf, type Preview } from '../../scan/edit/preview.ts';
import { rangesAroundGroup, widen, type Widening } from '../../scan/edit/widen.ts';
import { writeCutEdit } from '../../scan/edit/write-cut.ts';
import { writeFix } from '../../scan/edit/write-fix.ts';
import { writeRangeEdit } from '../../scan/edit/write-range.ts';
import { groupAsText } from '../../scan/explain/listed/summary.ts';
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

const listPartsOf = (list: ScanRequest['list']): unknown[] => [list?.keys, list?.spelling, list?.column];
const listedFor = keepLast(readListedKeys, (...[list]: Parameters<typeof readListedKeys>) => listPartsOf(list));

const analysisFor = keepLast(
  (request: ScanRequest, report?: (phase: string) => void) => {
    const job = jobFor(request);
    return analyseScan(
      request,
      job,
      request.baseline && readBaseline(request.baseline, job, baselineFor),
      listedFor(request.list, report),
    );
  },
  (...[request]) => [
    ...partsOf(request),
    ...listPartsOf(request.list),
    request.areKeysOfTable,
    request.samples,
    JSON.stringify([request.keys, request.otherKeys]),
    request.baseline === undefined,
    ...partsOf(request.baseline ?? { source: '' }),
  ],
);

const axisFor = keepLast(axisOf, (analysis) => [analysis]);

export function scanJob(request: ScanRequest, report: (phase: string) => void): ScanResult {
  report('Reading the text');
  const analysis = analysisFor(request, report);
  report(analysis.listed.keys.length > 0 ? 'Grouping the keys' : 'Laying out the picture');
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

export interface WidenJob {
  readonly request: ScanRequest;
  /** The index of a group of the listed keys, or some ranges. */
  readonly wanted: number | readonly RowRange[];
}

export function widening({ request, wanted }: WidenJob): Widening {
  const analysis = analysisFor(request);
  return widen(analysis, typeof wanted === 'number' ? rangesAroundGroup(analysis, wanted) : wanted);
}

export function groupText({ request, group }: { request: ScanRequest; group: number }): string {
  return groupAsText(analysisFor(request), group);
}

export function reason({ request, subject }: ReasonJob): string {
  return reasonFor(analysisFor(request), subject);
}
