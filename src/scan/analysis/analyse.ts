import { attempt, isFatal, type Diagnostic } from '../../core/base/finding.ts';
import { checkedText, LineIndex } from '../../core/base/lines.ts';
import { once } from '../../core/base/on-demand.ts';
import { placeFindings, type PlacedFinding } from '../../core/base/report.ts';
import { quote } from '../../core/base/words.ts';
import { parseRowKey } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { hasLostBytes } from '../../core/keys/lost-bytes.ts';
import { cutAtSamples, orderSamples } from '../../core/ranges/splits.ts';
import type { LayoutGuess } from '../../layout/guess/guess.ts';
import type { Layout } from '../../layout/layout.ts';
import type { KeysRequest } from '../../tables/keys/model.ts';
import { readSamples } from '../../tables/samples/index.ts';
import type { SourcedSample } from '../../tables/samples/model.ts';
import { isBlankList } from '../readers/range-list.ts';
import { refusedPatterns } from './checks/filters.ts';
import { SCAN_CHECKS, STREAM_CHECKS } from './checks/index.ts';
import { compareWithBaseline, type Baseline } from './comparison.ts';
import type { ScanFacts } from './facts.ts';
import { readBaseline, readJob, type Job, type JobRequest } from './job.ts';
import { comparedLanes, lanesOf, type ScanLane } from './lanes.ts';
import { guessFor, unkeptGuess } from './layout.ts';
import { type KeyList, readListedKeys } from './listed/listed-keys.ts';
import { coverFindings } from './sets/cover-findings.ts';
import { type Cover, coverOf } from './sets/cover.ts';
import { type CutRequest, type JobCut, cutJob } from './sets/cutting.ts';
import { indexOfMember, memberOf, setMembersOf } from './sets/members.ts';
import { coverLanes, piecesLane } from './sets/set-lanes.ts';
import { streamLanes } from './stream-lanes.ts';

export interface ScanRequest extends JobRequest {
  readonly samples?: string;
  /** In the escaped spelling. */
  readonly keys?: readonly string[];
  readonly list?: KeysRequest;
  readonly fetchedKeys?: ScanFacts['fetchedKeys'];
  /** Beside a set, it is the whole that the jobs should read. */
  readonly baseline?: JobRequest;
  readonly cut?: CutRequest;
  /** Present when the text's scans, and those of other texts, are said to be a set of jobs. */
  readonly set?: { readonly name: string; readonly others: readonly (JobRequest & { readonly name: string })[] };
  /** Keys from the plan's other views, for a layout to be guessed from. */
  readonly otherKeys?: readonly Key[];
}

/** What the samples and the keys give, which is the same for every scan of a text. */
interface SamplesAndPins extends Pick<
  ScanFacts,
  'samplesInput' | 'samples' | 'tableBytes' | 'pins' | 'listed' | 'fetchedKeys'
> {
  readonly keyLines: LineIndex;
  readonly diagnostics: readonly Diagnostic[];
  readonly sampleLines: LineIndex;
  readonly otherKeys: readonly Key[] | undefined;
}

export interface ScanAnalysis extends ScanFacts {
  readonly samplesAndPins: SamplesAndPins;
  readonly findings: readonly PlacedFinding[];
  readonly baseline: Baseline | null;
  /** `shown` is the index of the job that the other lanes are of, or -1. */
  readonly set: { readonly cover: Cover; readonly shown: number } | null;
  readonly cutting: JobCut | null;
  readonly lanes: readonly ScanLane[];
  /** Undefined when the scan has a layout. It is only made when it is asked for. */
  guess(this: void): LayoutGuess | undefined;
}

/** The plan for input that could not even be taken in. */
export function failedAnalysis(error: Diagnostic): ScanAnalysis {
  return analyseScan({ source: '' }, readJob({ source: '' }, [error]));
}

/** `job`, `before`, `listed` and `readOther` let a caller keep what one text gave while another changes. */
export function analyseScan(
  request: ScanRequest,
  job = readJob(request),
  before = request.baseline && readBaseline(request.baseline, job),
  listed = readListedKeys(request.list, job.layout?.layout),
  readOther: (other: JobRequest) => Job = readJob,
): ScanAnalysis {
  const set = request.set ? setOf(request.set, job, before, readOther) : null;
  const analysis = analyseJob(job, readSamplesAndPins(request, listed), set?.cover);
  const compared = before ? compareWithBaseline(analysis, analyseScan({ source: before.source }, before)) : null;
  const baseline = compared && set ? { ...compared, comparison: null } : compared;
  const cutting = request.cut && !analysis.hasFailed && !job.stream ? cutJob(analysis, request.cut) : null;
  return withLanes({ ...analysis, baseline, set, cutting }, analysis.lanes);
}

/** With the job's own lanes, and around them those that set it against others. */
export function withLanes(analysis: ScanAnalysis, working: readonly ScanLane[]): ScanAnalysis {
  const { set, cutting, baseline } = analysis;
  const pieces = cutting && cutting.pieces.length > 0 ? [piecesLane(cutting)] : [];
  const lanes = [
    ...(set ? coverLanes(set.cover, set.cover.jobs[set.shown]) : []),
    ...working.toSpliced(working.findIndex(({ role }) => role === 'read') + 1, 0, ...pieces),
    ...(baseline?.comparison ? comparedLanes(baseline.comparison) : []),
  ];
  return { ...analysis, lanes };
}

function setOf(
  { name, others }: NonNullable<ScanRequest['set']>,
  job: Job,
  before: Job | undefined,
  readOther: (other: JobRequest) => Job,
): ScanAnalysis['set'] {
  const whole = before && !isBlankList(before.source) ? memberOf('the target', before) : undefined;
  const texts = [{ name, job }, ...others.map((other) => ({ name: other.name, job: readOther(other) }))];
  const members = setMembersOf(
    texts.filter((text) => !isBlankList(text.job.source)),
    job.scan.settings?.table ?? whole?.table,
  );
  const cover = coverOf(whole, members, job.layout?.layout);
  return { cover, shown: indexOfMember(cover.jobs, texts[0]!) };
}

function readSamplesAndPins(request: ScanRequest, listed: KeyList): SamplesAndPins {
  const diagnostics: Diagnostic[] = [];
  const text = attempt(diagnostics, () => checkedText(request.samples ?? ''), 'samples') ?? '';
  const samplesInput = readSamples(text);
  for (const each of samplesInput.diagnostics) diagnostics.push({ ...each, input: 'samples' });
  for (const each of listed.input.diagnostics) diagnostics.push({ ...each, input: 'keys' });
  return {
    diagnostics,
    listed,
    fetchedKeys: request.fetchedKeys,
    keyLines: new LineIndex(request.list?.keys ?? ''),
    sampleLines: new LineIndex(text),
    otherKeys: request.otherKeys,
    samplesInput,
    samples: orderSamples(samplesInput.samples.filter(({ key }) => !hasLostBytes(key))),
    tableBytes: tableBytesOf(samplesInput.samples),
    pins: (request.keys ?? []).flatMap((pin) => readPin(pin, diagnostics)),
  };
}

export function analyseJob(job: Job, samplesAndPins: SamplesAndPins, cover?: Cover): ScanAnalysis {
  const { samplesInput, samples, tableBytes, pins, listed, fetchedKeys } = samplesAndPins;
  const isBlank = isBlankList(job.source);
  // Samples and keys say something without a job.
  const standsAlone = isBlank && samples.length + listed.keys.length > 0;
  const diagnostics = [
    ...job.scan.diagnostics.filter(({ input }) => !standsAlone || input === 'layout'),
    ...refusedPatterns(job),
    ...(job.layoutProblem ? [job.layoutProblem] : []),
    ...samplesAndPins.diagnostics,
  ];
  const hasFailed = diagnostics.some(isFatal);
  const read = hasFailed || isBlank ? [] : job.read;
  const facts: ScanFacts = {
    ...job,
    hasFailed,
    read,
    samplesInput,
    samples,
    tableBytes,
    splits: cutAtSamples(read, samples),
    pins,
    listed,
    fetchedKeys,
    isBlank,
    readBySet: hasFailed ? undefined : cover?.read,
  };
  const guessed = once(() => [job.layout ? undefined : guessFor(facts, samplesAndPins.otherKeys)]);
  const unkept = job.reading.kind === 'unrecognised' ? unkeptGuess(job, guessed()[0]) : undefined;
  const found = [
    ...diagnostics.map((each) => (unkept && each === job.scan.diagnostics[0] ? { ...each, ...unkept } : each)),
    ...(cover ? coverFindings(cover, job.request.showsBytes ? undefined : job.layout?.layout) : []),
    ...(job.stream ? STREAM_CHECKS : SCAN_CHECKS).flatMap((check) => check(facts)),
  ];
  const findings = placeFindings(found, 'source', {
    source: job.lines,
    samples: samplesAndPins.sampleLines,
    keys: samplesAndPins.keyLines,
    layout: new LineIndex(job.request.layout ?? ''),
  });
  const lanes = job.stream ? streamLanes(job.stream, read) : lanesOf(facts);
  return {
    ...facts,
    samplesAndPins,
    findings,
    baseline: null,
    set: null,
    cutting: null,
    lanes,
    guess: () => guessed()[0],
  };
}

function readPin(text: string, diagnostics: Diagnostic[]): Key[] {
  const errors: Diagnostic[] = [];
  const key = attempt(errors, () => parseRowKey(text), 'keys');
  for (const error of errors)
    diagnostics.push({ ...error, span: undefined, detail: `In the key ${quote(text)}. ${error.detail}` });
  return key === undefined ? [] : [key];
}

/** The offset of the end-of-table sample. */
function tableBytesOf(samples: readonly SourcedSample[]): bigint | null {
  let bytes: bigint | null = null;
  for (const { key, offsetBytes } of samples) {
    if (key === '' && offsetBytes !== null && (bytes === null || offsetBytes > bytes)) bytes = offsetBytes;
  }
  return bytes;
}

/** The layout by whose parts keys are shown, if any. */
export function shownLayout({ layout, guess, request }: ScanAnalysis): Layout | undefined {
  if (request.showsBytes) return undefined;
  return layout?.layout ?? (guess()?.isBinary ? guess()!.layout : undefined);
}
