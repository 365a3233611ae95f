import { caught } from '../../core/base/finding.ts';
import { keepLast } from '../../core/base/keep-last.ts';
import { formatKey, parseEscaped } from '../../core/keys/escaped.ts';
import { type RowRange } from '../../core/ranges/range.ts';
import { analyseScan, type ScanRequest } from '../../scan/analysis/analyse.ts';
import { type Job, type JobRequest, readBaseline, readJob } from '../../scan/analysis/job.ts';
import { readListedKeys } from '../../scan/analysis/listed/listed-keys.ts';
import { cutJob, restAfter } from '../../scan/analysis/sets/cutting.ts';
import { rangesAroundGroup } from '../../scan/edit/around-keys.ts';
import { type EditOutcome, type FixOutcome, type KeyEdit, movedKeys, type PictureEdit } from '../../scan/edit/model.ts';
import { previewOf, type Preview } from '../../scan/edit/preview.ts';
import { widen, type Widening } from '../../scan/edit/widen.ts';
import { writeCutEdit } from '../../scan/edit/write-cut.ts';
import { writeFix } from '../../scan/edit/write-fix.ts';
import { fileNameFor, writePieces, type WrittenPieces } from '../../scan/edit/write-piece.ts';
import { writeRangeEdit } from '../../scan/edit/write-range.ts';
import { LANE_EXPORTS } from '../../scan/explain/export/lane-exports.ts';
import { exportPieces } from '../../scan/explain/export/pieces.ts';
import { groupAsText } from '../../scan/explain/listed/summary.ts';
import { axisOf } from '../../scan/explain/picture/diagram.ts';
import { reasonFor, type Subject } from '../../scan/explain/reasons.ts';
import { scanResult, type ScanResult } from '../../scan/explain/result.ts';
import { cuttingCaveats } from '../../scan/explain/sets.ts';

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
const partsOf = ({ source, format, table, line, command, values, layout, showsBytes }: JobRequest): unknown[] => [
  command,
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
const listedFor = keepLast(readListedKeys, (...[list, layout]: Parameters<typeof readListedKeys>) => [
  ...listPartsOf(list),
  layout?.text,
]);

let otherJobs = new Map<string, Job>();

/** Reads only those of a set's other jobs that the last question did not have. */
function otherJobsReader(): (request: JobRequest) => Job {
  const known = otherJobs;
  otherJobs = new Map();
  return (request) => {
    const id = JSON.stringify(partsOf(request));
    otherJobs.set(id, known.get(id) ?? readJob(request));
    return otherJobs.get(id)!;
  };
}

const analysisFor = keepLast(
  (request: ScanRequest, report?: (phase: string) => void) => {
    const job = jobFor(request);
    return analyseScan(
      request,
      job,
      request.baseline && readBaseline(request.baseline, job, baselineFor),
      listedFor(request.list, job.layout?.layout, report),
      otherJobsReader(),
    );
  },
  (...[request]) => [
    ...partsOf(request),
    ...listPartsOf(request.list),
    request.fetchedKeys,
    request.samples,
    JSON.stringify([request.keys, request.otherKeys, request.cut, request.set]),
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

export interface PieceFiles extends WrittenPieces {
  /** For a job that came from no file, or whose pieces are range lists. */
  readonly fileName: string;
}

/** The texts of the jobs that this one is cut into, or with `after` of the one that is left after that key. */
export function pieceFiles({
  request,
  after,
  label,
}: {
  request: ScanRequest;
  after?: string;
  label?: string;
}): PieceFiles {
  const analysis = analysisFor(request);
  const rest = after === undefined ? undefined : caught(() => restAfter(analysis, parseEscaped(after)));
  if (rest instanceof Error) return { texts: [], notes: [], why: rest.message, fileName: '' };
  const { pieces = [] } = (rest ? cutJob(analysis, { into: 1, rest }) : analysis.cutting) ?? {};
  const target = LANE_EXPORTS.find((each) => each.label === label);
  if (target) return { ...exportPieces(analysis, target, pieces), why: null, fileName: `job.${target.extension}` };
  const written = writePieces(analysis, pieces);
  const caveats = after === undefined ? [] : cuttingCaveats({ ...analysis, cutting: null });
  return {
    ...written,
    notes: [...caveats, ...written.notes],
    fileName: written.why ? 'job.txt' : fileNameFor(analysis),
  };
}

/** The boundaries after an edit, in the escaped spelling. Null when a job would then read nothing. */
export function movedBoundaries({ request, edit }: { request: ScanRequest; edit: KeyEdit }): string[] | null {
  const analysis = analysisFor(request);
  const old = analysis.cutting!.pieces.slice(1).map(({ slice }) => slice.start);
  const boundaries = movedKeys(old, edit.before, edit.after).sort().map(formatKey);
  const { pieces } = cutJob(analysis, { into: 0, boundaries });
  return pieces.length === old.length + (edit.after === null ? 0 : 1) ? boundaries : null;
}

export function groupText({ request, group }: { request: ScanRequest; group: number }): string {
  return groupAsText(analysisFor(request), group);
}

export function reason({ request, subject }: ReasonJob): string {
  return reasonFor(analysisFor(request), subject);
}
