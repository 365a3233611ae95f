import { isFatal } from '../core/base/finding.ts';
import { allClear, answer, failureVerdict, type Verdict } from '../core/base/verdict.ts';
import { capitalise, count, duration, list, number, quote } from '../core/base/words.ts';
import type { ChunkAnalysis } from './analyse.ts';
import { coversEveryKey } from './checks.ts';
import { causeInWords } from './diagnosis/causes.ts';
import type { Risk } from './diagnosis/risks.ts';
import { tableOfId } from './formats/model.ts';
import { withArticle } from './keys/split-value.ts';
import { isBackwards } from './order-checks.ts';
import { describeTimeTaken, onSubtask, timeOpen } from './runs/incidents.ts';
import type { ChunkRun } from './runs/runs.ts';
import { describeRows, LARGE_ROWS } from './sizes.ts';

const MOST_TABLES = 30;

export function chunkVerdict(analysis: ChunkAnalysis): Verdict {
  const { hasFailed, findings, chunks, lost, isPredicted, prediction } = analysis;
  const [fatal, otherFatal] = findings.filter(isFatal);
  // A job that names its key has an answer before it has figures.
  const lacksOnlyFigures =
    fatal?.code === 'needs-value' && fatal.input === 'figures' && !otherFatal && prediction.job && analysis.key;
  if (hasFailed && !lacksOnlyFigures) {
    const ofLog = findings.filter(({ input }) => input === 'source');
    const failure = failureVerdict(ofLog) ?? failureVerdict(findings.filter(({ input }) => input !== 'keys'))!;
    const cure = analysis.risks.find(isFatal)?.cure;
    return cure === undefined ? failure : { ...failure, detail: `${failure.detail}. ${cure}` };
  }
  const [diagnosis] = analysis.diagnoses;
  const [risk] = analysis.risks;
  const lead = diagnosis ? causeInWords(diagnosis) : risk && aboutRisk(analysis, risk);
  const isOfOtherTable = Boolean(diagnosis?.table) && diagnosis!.table !== analysis.table;
  const details = [
    ...(lead ? [lead] : []),
    ...(isOfOtherTable ? [] : [...aboutTheKey(analysis), ...aboutSizes(analysis)]),
    ...aboutRuns(analysis),
    ...aboutTables(analysis),
  ];
  if (chunks.length === 0 && lost.length > 0) {
    const why = 'The log does not show the chunks’ boundaries, so there is no picture.';
    return {
      kind: diagnosis ? 'probable' : 'refused',
      headline: diagnosis
        ? `The log has ${count(lost.length, 'chunk')} of ${nameOf(analysis)}${troubleOf(analysis)}`
        : `The boundaries of ${count(lost.length, 'chunk')} of ${nameOf(analysis)} are lost`,
      detail: (diagnosis ? [...details, why] : [why, ...details]).join(' '),
      withoutFindings: '',
    };
  }
  if (isBare(analysis) && prediction.job?.withoutSnapshot) {
    const { name, value } = prediction.job.withoutSnapshot;
    const headline = `The job takes no snapshot of ${nameOf(analysis)}, so there are no chunks`;
    return { kind: 'known', headline, detail: `${quote(name)} is set to ${quote(value)}.`, withoutFindings: '' };
  }
  const verdict = answer(
    findings,
    {
      headline: headlineOf(analysis) + troubleOf(analysis),
      detail: details.join(' '),
      withoutFindings: whatWasChecked(analysis),
    },
    'ambiguous',
  );
  const isGuess = isPredicted
    ? prediction.isEstimate || analysis.sizes.large[0]?.how === 'estimated'
    : isCutTwice(analysis) || analysis.incidents.straggler?.run.millis === null;
  return isGuess ? { ...verdict, kind: 'probable' } : verdict;
}

/** The headline says it already for a failure and for a table that is not cut. */
function aboutRisk(analysis: ChunkAnalysis, { code, title, detail, cure, isFact }: Risk): string {
  const isHeadline = code === 'not-chunked' || (code === 'job-failure' && isBare(analysis));
  return isHeadline || (code === 'uneven-chunking' && isBare(analysis))
    ? detail
    : `${isFact || code === 'job-failure' || code === 'uneven-chunking' ? '' : 'A risk: '}${title}. ${cure}`;
}

/** Whether no chunk is logged or predicted. */
function isBare({ chunks, lost, runs, isPredicted, history }: ChunkAnalysis): boolean {
  return !isPredicted && chunks.length + lost.length + runs.length + history.splitters.size === 0;
}

function bareHeadline(analysis: ChunkAnalysis): string {
  const { diagnoses, risks, key, prediction } = analysis;
  const failure = [...diagnoses.map(({ finding }) => finding), ...risks].find(({ code }) => code === 'job-failure');
  if (failure) return failure.title;
  const column = key ? ` on ${quote(key.name)}` : '';
  if (prediction.method === 'uneven')
    return `${nameOf(analysis)} is cut${column} unevenly, with one query for each chunk`;
  return `${nameOf(analysis)} is cut${column}${prediction.given.keyType ? ', evenly unless its values are very sparse or repeat a lot' : ''}`;
}

function isCutTwice({ chunks, findings }: ChunkAnalysis): boolean {
  const overlap = findings.some(({ code }) => code === 'chunk-overlap');
  return overlap && new Set(chunks.map(({ splitId }) => splitId)).size < chunks.length;
}

function nameOf({ table }: ChunkAnalysis): string {
  return table || 'the table';
}

function headlineOf(analysis: ChunkAnalysis): string {
  const { chunks, findings, isPredicted, prediction, runs, table } = analysis;
  const name = nameOf(analysis);
  if (analysis.risks[0]?.code === 'not-chunked' && analysis.runs.length === 0 && (isPredicted || chunks.length === 0))
    return `${name} is read in one piece, without chunks`;
  if (isBare(analysis)) return bareHeadline(analysis);
  if (isPredicted) {
    const { count: amount, isEstimate, cutting, splitter } = prediction;
    const method = amount === 1n ? undefined : prediction.method;
    const what = `${isEstimate ? 'about ' : ''}${count(amount!, method ? `${method} chunk` : 'chunk')}`;
    return cutting || !splitter
      ? `${capitalise(what)} ${amount === 1n ? 'is' : 'are'} predicted for ${name}`
      : `The log cuts ${name} into ${what}`;
  }
  if (chunks.length === 0) {
    const read = new Set(runs.map(({ id }) => id).filter((id) => tableOfId(id) === table)).size;
    return read > 0
      ? `The log has ${count(read, 'chunk')} of ${name}, without boundaries`
      : `The log has no chunk of ${name}`;
  }
  const has = (code: string): boolean => findings.some((finding) => finding.code === code);
  const amount = count(chunks.length, 'chunk');
  if (coversEveryKey(chunks)) {
    const covers = `${amount} ${chunks.length === 1 ? 'covers' : 'cover'} every key of ${name}`;
    if (has('chunk-overlap')) return `${covers}, some twice`;
    return chunks.some(isBackwards) ? `${covers}, but not in Java's order` : covers;
  }
  return has('chunk-gap')
    ? `${amount} leave a gap in ${name}`
    : `${amount} of ${name}, which ${chunks.length === 1 ? 'is' : 'are'} not all of it`;
}

/** The worst incident, to end the headline. */
function troubleOf(analysis: ChunkAnalysis): string {
  const { incidents, sizes, table, diagnoses } = analysis;
  const { stuck, straggler, repeated } = incidents;
  const shortName = (id: string): string =>
    tableOfId(id) === (table ?? 'table') ? `chunk ${id.slice(id.lastIndexOf(':') + 1)}` : id;
  const [large] = sizes.large;
  const [worst] = diagnoses;
  if (worst?.kind === 'memory')
    return isBare(analysis) ? '' : `; the heap ran out${worst.id === null ? '' : ` on ${shortName(worst.id)}`}`;
  if (stuck[0]) return `; ${shortName(stuck[0].id)} does not finish in this log`;
  if (large)
    return `; ${large.id === null ? `the average one of ${large.table}` : shortName(large.id)} holds ${describeRows(large)}`;
  if (straggler)
    return `; ${shortName(straggler.run.id)} ${straggler.run.millis === null ? 'seems to be' : 'is'} a straggler`;
  if (repeated.length > 1) return `; ${number(repeated.length)} were read again`;
  return repeated[0] ? `; ${shortName(repeated[0].id)} was read again` : '';
}

function aboutTheKey({ keyType: { column, types, origin }, chunks, isPredicted }: ChunkAnalysis): string[] {
  if (chunks.length === 0) return [];
  const how = origin === 'logged' || origin === 'given' ? '' : ` (${origin})`;
  const isKnown = !isPredicted || origin === 'given' || chunks.length > 1;
  return [
    ...(isKnown
      ? [`The split key${column ? ` ${quote(column)}` : ''} is ${types.map(withArticle).join(', then ')}${how}.`]
      : []),
    ...(types.includes('binary') ? ['Java has no real order for byte arrays; Keyspan orders them unsigned.'] : []),
  ];
}

function aboutSizes(analysis: ChunkAnalysis): string[] {
  const { chunks, sizes, table, tables, hasRealKeys } = analysis;
  const counted = chunks.filter(({ records }) => records !== null);
  const rows = counted.reduce((sum, { records }) => sum + records!, 0n);
  const total = `${count(rows, 'row')}${counted.length < chunks.length ? ` in the ${number(counted.length)} that finished` : ''}.`;
  const largest = sizes.largest.get(table ?? '');
  // An average says nothing where one value may fill a chunk.
  if (
    !largest ||
    (largest.how === 'estimated' && !hasRealKeys && analysis.key?.isUnique === false && largest.rows <= LARGE_ROWS)
  )
    return [];
  const isLikeTheRest = largest.id === null || (largest.how === 'estimated' && !hasRealKeys && chunks.length > 1);
  const size = isLikeTheRest
    ? `Each is estimated to hold ${describeRows(largest)}.`
    : `The largest${tables.length > 1 ? ' of this table' : ''} is ${quote(largest.id!)}, with ${describeRows(largest)}${largest.how === 'estimated' ? ' by estimate' : ''}.`;
  if (isCutTwice(analysis))
    return ["The log cuts this table more than once: keep one run's lines for a sure answer.", size];
  return [...(counted.length > 1 ? [total] : []), size];
}

function aboutRuns({ incidents, tables, runs: all }: ChunkAnalysis): string[] {
  const { slowest, straggler, stuck, unfinished, repeated, endTime } = incidents;
  const names = (runs: readonly ChunkRun[]): string =>
    list(
      runs.slice(0, 4).map(({ id }) => quote(id)),
      4,
      runs.length,
    );
  const going = unfinished.filter((run) => !stuck.includes(run));
  const scope = `${tables.length > 1 ? ' of any table' : ''}${unfinished.length > 0 ? ' that finished' : ''}`;
  // A JobManager's log times a chunk only by its subtask's next.
  const untimed = slowest?.millis === null ? all.filter(({ outcome }) => outcome === 'open') : [];
  return [
    slowest &&
      (untimed.length > 0
        ? `Of the chunks with a known time, the slowest is ${quote(slowest.id)}, at ${describeTimeTaken(slowest)}. The log has no time for ${names(untimed)}, which may be slower.`
        : `The slowest${scope} is ${quote(slowest.id)}, at ${describeTimeTaken(slowest)}${onSubtask(slowest)}.`),
    straggler &&
      `${straggler.run === slowest ? 'It' : quote(straggler.run.id)} is a straggler, against a mean of ${duration(straggler.usualMillis)}.`,
    stuck[0] &&
      `${names(stuck)} began and never finished${stuck.length > 1 ? '' : `, in ${duration(timeOpen(stuck[0], endTime))}`}.`,
    going[0] && `${names(going)} began, and ${going.length > 1 ? 'are' : 'is'} not finished where the log ends.`,
    unfinished[0] && 'The log may be partial.',
    repeated[0] && `${names(repeated)} ${repeated.length > 1 ? 'were' : 'was'} read again, as after a restart.`,
  ].filter((sentence) => sentence !== undefined);
}

function aboutTables({ tables, table, sizes }: ChunkAnalysis): string[] {
  const others = tables
    .filter((each) => each !== table)
    .map((name) => ({ name, largest: sizes.largest.get(name) }))
    .map(({ name, largest }) => ({ name, large: largest && largest.rows > LARGE_ROWS ? largest : undefined }))
    .sort((a, b) => (b.large?.rows ?? 0) - (a.large?.rows ?? 0))
    .map(({ name, large }) => quote(name) + (large ? ` (a chunk of ${describeRows(large)})` : ''));
  return others.length > 0 ? [`There ${others.length > 1 ? 'are' : 'is'} also ${list(others, MOST_TABLES)}.`] : [];
}

function whatWasChecked({
  chunks,
  keyType,
  isPredicted,
  hasRealKeys,
  sizes,
  table,
  runs,
  prediction,
}: ChunkAnalysis): string {
  const hasRows = hasRealKeys || chunks.some(({ records }) => records !== null);
  const checked = prediction.definition ? ['the chunk key’s type', 'its index', 'whether it repeats'] : [];
  if (!isPredicted && chunks.length > 0) checked.push('gaps', 'overlaps', 'missing chunks');
  if (chunks.length > 0 && keyType.types.includes('string')) checked.push('the order of the boundaries');
  if (sizes.largest.has(table ?? ''))
    checked.push(hasRows || chunks.length === 0 ? 'large chunks' : 'the estimated size of the chunks');
  if (hasRows) checked.push('skew');
  if (runs.some(({ millis, start }) => millis !== null && start !== null))
    checked.push('stragglers', 'unfinished chunks', 'restarts');
  const unchecked = `Skew cannot be checked without ${isPredicted || chunks.length === 0 ? 'real keys' : 'row counts'}.`;
  return checked.length > 0
    ? allClear(checked, hasRows ? '' : unchecked)
    : 'Nothing could be checked without rows or boundaries.';
}
