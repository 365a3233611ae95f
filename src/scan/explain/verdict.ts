import { allClear, answer, failureVerdict, type Verdict } from '../../core/base/verdict.ts';
import { capitalise, count, list, quote, size, sizeIn, unitFor } from '../../core/base/words.ts';
import { formatKey } from '../../core/keys/escaped.ts';
import { isSingleKey, isWholeTable } from '../../core/ranges/range.ts';
import { saltIndex } from '../../layout/tell/buckets.ts';
import type { Used } from '../../text/needs.ts';
import type { ScanAnalysis } from '../analysis/analyse.ts';
import { commandName } from '../analysis/commands.ts';
import { everyScan, hasWarnings } from '../analysis/every-scan.ts';
import { valuesOf } from '../analysis/job.ts';
import { sizesOf, type ScanSizes } from '../analysis/sizes.ts';
import { tableMapOf } from '../analysis/table-map.ts';
import { type ReadByParts, readByParts } from './by-parts.ts';
import { groupSummaries, listedVerdict, traitsInWords } from './listed/summary.ts';
import { coverVerdict } from './sets.ts';
import { streamVerdict } from './stream-verdict.ts';
import { mapVerdict } from './table-map.ts';

export function scanVerdict(analysis: ScanAnalysis, sizes = sizesOf(analysis)): Verdict {
  const failure = failureOf(analysis);
  if (failure) return failure;
  const ofList = listedVerdict(analysis);
  if (analysis.isBlank) return blankVerdict(analysis, ofList);
  const own = jobVerdict(analysis, sizes);
  if (analysis.set)
    return coverVerdict(analysis.set.cover, analysis.request.showsBytes ? undefined : analysis.layout?.layout, own);
  if (!ofList) return own;
  if (analysis.fetchedKeys)
    return {
      ...own,
      detail: `${own.detail} ${ofList.headline.replace(/\byour\b/i, 'the fetched').replace(/^./, capitalise)}.`,
    };
  const kind = own.kind === 'known' && analysis.listed.input.isColumnGuessed ? 'probable' : own.kind;
  const headline =
    kind === 'probable'
      ? `Probably, ${ofList.headline.replace(/^./, (letter) => letter.toLowerCase())}`
      : ofList.headline;
  const doubt =
    own.kind === 'probable' || valuesOf(analysis).length > 0 || everyScan(analysis).length > 1
      ? own.detail
      : toldByParts(analysis)?.details.join(' ');
  return {
    ...own,
    kind,
    headline,
    detail: [ofList.detail, `The job ${own.headline.replace(/^./, (letter) => letter.toLowerCase())}.`, doubt]
      .filter(Boolean)
      .join(' '),
  };
}

/** With no job, the user's own keys speak first, and else the table's map. */
function blankVerdict(analysis: ScanAnalysis, ofList: ReturnType<typeof listedVerdict>): Verdict {
  const ofMap = mapVerdict(analysis, tableMapOf(analysis)!);
  const sharesSomething = groupSummaries(analysis).some(({ traits }) => traitsInWords(traits) !== '');
  if (!ofList || analysis.fetchedKeys) return ofMap;
  if (!sharesSomething) return { ...ofMap, detail: `${ofMap.detail} Your listed keys have nothing notable in common.` };
  const isGuessed = !analysis.layout && groupSummaries(analysis).some(({ traits }) => traits.parts.length > 0);
  return {
    ...ofMap,
    ...(isGuessed && { kind: 'probable' }),
    headline: ofList.headline,
    detail: [
      ofList.detail,
      isGuessed && 'That goes by the guessed layout, so check it first.',
      'Paste a job to see which of them it reads.',
    ]
      .filter(Boolean)
      .join(' '),
  };
}

function jobVerdict(analysis: ScanAnalysis, sizes: ScanSizes | null): Verdict {
  const scans = everyScan(analysis);
  const at = scans.findIndex((scan) => scan.analysis === analysis);
  const which = scans.length > 1 && `This is ${quote(scans[at]?.name ?? '')}, scan ${at + 1} of ${scans.length}.`;
  const troubled = scans.filter(hasWarnings).map(({ name }) => quote(name));
  const values = valuesOf(analysis).map((value) => describeValue(value, analysis));
  const stream = analysis.stream && streamVerdict(analysis.stream, analysis.read);
  const details = stream ? [stream.detail] : detailsOf(analysis, sizes);
  return answer(analysis.findings, {
    headline: scanHeadline(analysis),
    detail: [
      which,
      analysis.union && `This is ${commandName(analysis.request.command!)} alone.`,
      values.length > 0 && `With ${list(values)}.`,
      ...detailsByParts(analysis),
      analysis.scan.kind === 'ranges' && analysis.scan.caveat,
      ...details,
    ]
      .filter(Boolean)
      .join(' '),
    withoutFindings:
      troubled.length > 0
        ? `This scan has no findings, but ${list(troubled)} ${troubled.length === 1 ? 'needs' : 'need'} a look.`
        : (stream?.withoutFindings ?? whatWasChecked(analysis)),
  });
}

const KEYS_LOOKED_AT = 200;

/** A value may be a password that the text only passes on. So it is quoted only if it is a switch or a count, or shows in the keys. */
function describeValue({ name, written }: Used, { read }: ScanAnalysis): string {
  if (written === '') return `${quote(name)} empty`;
  const keys = read.slice(0, KEYS_LOOKED_AT).flatMap(({ start, end }) => [formatKey(start), formatKey(end)]);
  const isInKeys = written.split(/, ?/).every((item) => keys.some((key) => key.includes(item)));
  const isShown = isInKeys || /^(?:true|false|null|None|nil|-?\d{1,3})$/.test(written);
  return isShown ? `${quote(name)} = ${quote(written)}` : `the given ${quote(name)}`;
}

function failureOf({ findings, scan }: ScanAnalysis): Verdict | undefined {
  const failure = failureVerdict(findings);
  if (!failure || scan.kind !== 'unseen') return failure;
  return {
    ...failure,
    headline: scan.isBuiltElsewhere ? 'Not in this file' : 'Keyspan cannot tell',
    detail: scan.diagnostics[0]!.detail,
  };
}

export function scanHeadline(analysis: ScanAnalysis): string {
  const headline = failureOf(analysis)?.headline ?? headlineOf(analysis);
  const isProbable =
    !analysis.hasFailed && answer(analysis.findings, { headline, detail: '', withoutFindings: '' }).kind === 'probable';
  return isProbable ? `Probably ${headline.replace(/^./, (letter) => letter.toLowerCase())}` : headline;
}

const told = new WeakMap<ScanAnalysis, ReadByParts | undefined>();

function toldByParts(analysis: ScanAnalysis): ReadByParts | undefined {
  const { layout, request, stream, read } = analysis;
  if (!layout || request.showsBytes || stream) return undefined;
  if (!told.has(analysis)) told.set(analysis, readByParts(layout.layout, read));
  return told.get(analysis);
}

function detailsByParts(analysis: ScanAnalysis): readonly string[] {
  const { what, lines, details = [] } = toldByParts(analysis) ?? {};
  if (lines !== undefined) return [`It reads ${lines}.`];
  return what === undefined ? [] : [`${amountRead(analysis)}.`, ...details];
}

/** Such as "2 ranges in 4 splits". */
function amountRead({ read, splits, samplesInput }: ScanAnalysis): string {
  const what = isWholeTable(read) ? 'the whole table' : count(read.length, read.every(isSingleKey) ? 'key' : 'range');
  return what + (samplesInput.samples.length > 0 ? ` in ${count(splits.length, 'split')}` : '');
}

function headlineOf(analysis: ScanAnalysis): string {
  const { read, scan, stream, findings } = analysis;
  if (stream) return streamVerdict(stream, read).headline;
  if (read.length === 0) return 'Reads nothing';
  if (scan.settings?.isChangeStream) return 'Follows changes to every key';
  const bound = findings.some(({ code }) => code === 'upper-bound') ? 'at most ' : '';
  return `Reads ${bound}${toldByParts(analysis)?.what ?? amountRead(analysis)}`;
}

function detailsOf(
  { read, scan, rowFilters, samplesInput, tableBytes }: ScanAnalysis,
  sizes: ScanSizes | null,
): string[] {
  if (read.length === 0) return ['No row key is in every lane.'];
  const filter = rowFilters.length > 0 ? ['A filter may drop rows after they are read.'] : [];
  if (scan.settings?.isChangeStream) return ['A change stream takes no range and no filter.', ...filter];
  if (sizes) return [describeSizes(sizes, tableBytes), ...filter];
  const wanted =
    samplesInput.samples.length > 0 ? 'offsets to the samples to see sizes' : 'sampled row keys to see the splits';
  return [`Add ${wanted}.`, ...filter];
}

function whatWasChecked({ where, condition, samples, tableBytes, layout, guess }: ScanAnalysis): string {
  const checked = [
    "the keys' spelling",
    "the ranges' bounds",
    ...(where ? ['what Flink pushes of WHERE'] : []),
    ...(condition ? ['the filters on the key'] : []),
    ...(layout && saltIndex(layout.layout) >= 0 ? ["the salt's buckets"] : []),
    ...(samples.length > 0 ? [tableBytes === null ? 'the splits' : 'the splits and their sizes'] : []),
  ];
  const unchecked = [
    samples.length === 0 && 'The splits cannot be checked without samples.',
    guess() &&
      saltIndex(guess()!.layout) >= 0 &&
      "The salt's buckets are not checked until the guessed layout is kept.",
  ];
  return allClear(checked, unchecked.filter(Boolean).join(' '));
}

function describeSizes({ least, most }: ScanSizes, tableBytes: bigint | null): string {
  const ofTable = tableBytes === null ? '' : ` of a ${size(tableBytes)} table`;
  if (most === null && least === 0n) return 'The samples do not give the size of what is read.';
  return `${describeAmount(least, most)}${ofTable}, estimated from samples.`;
}

function describeAmount(least: bigint, most: bigint | null): string {
  if (most === null) return `At least ${size(least)}`;
  if (least === most) return `About ${size(most)}`;
  if (least === 0n) return `At most ${size(most)}`;
  return `About ${sizeIn(Number(least), unitFor(Number(most)))} to ${size(most)}`;
}
