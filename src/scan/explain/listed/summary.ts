import type { Span } from '../../../core/base/finding.ts';
import type { Verdict } from '../../../core/base/verdict.ts';
import { count, list, number, quote } from '../../../core/base/words.ts';
import { formatBareKey } from '../../../core/keys/escaped.ts';
import type { Key } from '../../../core/keys/key.ts';
import { SPELLINGS } from '../../../core/keys/spellings.ts';
import { endPosition, type RowRange, startPosition } from '../../../core/ranges/range.ts';
import { evenSample } from '../../../layout/fit.ts';
import type { Layout } from '../../../layout/layout.ts';
import { sentenceOf } from '../../../layout/tell/spoken.ts';
import { spanOf } from '../../../tables/keys/model.ts';
import { writeKeyLines } from '../../../tables/keys/write-keys.ts';
import type { ScanAnalysis } from '../../analysis/analyse.ts';
import { type Fate, FATES, groupedKeys, keysOfGroup, type ListedGroup } from '../../analysis/listed/groups.ts';
import { type Traits, traitsOf } from '../../analysis/listed/traits.ts';
import { filterOnCells } from '../../model/filters.ts';
import { partsFormat } from '../../readers/parts.ts';
import { rangeList } from '../../readers/range-list.ts';
import { quoteFilter } from '../key-verdict.ts';

/* A list of keys in words: what happens to each group, and what its keys share. */

export interface GroupSummary {
  /** Null where there is no job. */
  readonly fate: Fate | null;
  readonly count: number;
  /** Set for keys that pass, where a filter on cells may still drop their rows. */
  readonly dependsOnCells: boolean;
  /** Such as "Not read: between two ranges". */
  readonly what: string;
  /** Follows "They are". Null for keys that are not missed, or lie in no partition. */
  readonly cause: string | null;
  readonly source: { readonly span: Span; readonly line: number } | null;
  readonly traits: Traits;
  /** How many of its keys the traits were tried on, when that is not all. */
  readonly tried: number | null;
  readonly canWiden: boolean;
}

const MOST_TRIED = 3000;

/** A guess serves here even for keys that are text, since it only names their parts. */
export function layoutOfListed({ layout, guess, request }: ScanAnalysis): Layout | undefined {
  return request.showsBytes ? undefined : (layout?.layout ?? guess()?.layout);
}

const summaries = new WeakMap<ScanAnalysis, readonly GroupSummary[]>();

/** Empty without keys, and after an error. Call it inside `whenLoaded`. */
export function groupSummaries(analysis: ScanAnalysis): readonly GroupSummary[] {
  if (!summaries.has(analysis))
    summaries.set(analysis, analysis.listed.keys.length > 0 && !analysis.hasFailed ? summarised(analysis) : []);
  return summaries.get(analysis)!;
}

function summarised(analysis: ScanAnalysis): GroupSummary[] {
  const { listed, isBlank, lines } = analysis;
  const layout = layoutOfListed(analysis);
  const grouped = groupedKeys(analysis);

  const { keysPerEntry } = listed.input;
  // An entry that is tried in every bucket counts once, and shares no bucket with another.
  const saltAt = keysPerEntry > 1 ? (layout?.parts.findIndex(({ salt }) => salt && !salt.compute) ?? -1) : -1;

  const all = grouped.groups.map((_, at) =>
    keysPerEntry > 1
      ? evenSample(keysOfGroup(analysis, grouped, at).filter(listed.isEntry), MOST_TRIED)
      : keysOfGroup(analysis, grouped, at, MOST_TRIED),
  );
  return grouped.groups.map((group, at) => {
    // Each other group stands in by its share of the list.
    const others = all.flatMap((keys, other) =>
      other === at
        ? []
        : evenSample(keys, Math.ceil((MOST_TRIED * grouped.groups[other]!.count) / (listed.keys.length - group.count))),
    );
    const onCells = group.fate === 'returned' ? filterOnCells(analysis.rowFilters, analysis.condition) : undefined;
    const span = isBlank || analysis.set ? undefined : (onCells ?? sourceOf(analysis, group));
    const traits = traitsOf(all[at]!, others, layout);
    const cause = causeOf(analysis, group);
    return {
      fate: isBlank ? null : group.fate,
      count: group.count / keysPerEntry,
      dependsOnCells: onCells !== undefined,
      what: isBlank ? 'There is no job yet' : whatHappens(analysis, group, cause, onCells !== undefined),
      cause,
      source: span ? { span: { from: span.from, to: span.to }, line: lines.lineOf(span.from) } : null,
      traits: { ...traits, parts: traits.parts.filter(({ part }) => part !== saltAt) },
      tried: group.count / keysPerEntry > MOST_TRIED ? MOST_TRIED : null,
      canWiden: !isBlank && !analysis.set && group.leftOutBy !== undefined && !analysis.format.isOutput,
    };
  });
}

/** The written range that ends where the gap starts, or else the one that starts where it ends. */
function sourceOf(
  { configured, second, where }: ScanAnalysis,
  { filter, leftOutBy, runs }: ListedGroup,
): Span | undefined {
  if (!leftOutBy) return filter;
  if (leftOutBy === 'filter' && where) return where;
  const items = leftOutBy === 'configured' ? configured : (second ?? []);
  const gap = runs[0]!.gap!;
  const before = gap.start === '' ? undefined : items.find(({ range }) => endPosition(range) === startPosition(gap));
  return runs.length > 1 ? undefined : (before ?? items.find(({ range }) => startPosition(range) === endPosition(gap)));
}

/** Which columns a job asks for is not followed, and a store leaves out a row that has none of them. */
function mayChooseColumns({ format }: ScanAnalysis): boolean {
  return format !== rangeList && format !== partsFormat;
}

function placeOfGap({ start, end }: RowRange): string {
  if (start === '') return end === '' ? 'in no range' : 'before the first range';
  return end === '' ? 'after the last range' : 'between two ranges';
}

function causeOf(
  analysis: ScanAnalysis,
  { fate, leftOutBy, filter, runs, isInSaltGap, isSalted }: ListedGroup,
): string | null {
  const { where, stream, set, written } = analysis;
  if (fate === 'dropped') return `dropped by ${filterInWords(analysis, filter)}`;
  if (fate !== 'not read' || stream) return null;
  if (!leftOutBy) return `left out by ${filterInWords(analysis, filter)}`;
  if (isInSaltGap) return 'in a salt bucket that reads less than others';
  const place = runs.length > 1 ? `in ${count(runs.length, 'gap')} around the ranges` : placeOfGap(runs[0]!.gap!);
  if (set || leftOutBy === 'configured') return isSalted ? 'outside the ranges of every salt bucket' : place;
  return `${written ? 'left out by' : `${place} of`} ${where ? 'WHERE' : 'the list after “intersect”'}`;
}

function filterInWords(analysis: ScanAnalysis, filter: Span | undefined): string {
  return filter ? quoteFilter(analysis, filter) : 'a filter';
}

function whatHappens(
  analysis: ScanAnalysis,
  { fate, filter }: ListedGroup,
  cause: string | null,
  dependsOnCells: boolean,
): string {
  const { findings, stream } = analysis;
  const isBounded = findings.some(({ code }) => code === 'upper-bound');
  if (fate === 'by bucket') return 'Depends on the salt, which the list lacks';
  if (analysis.set && fate !== 'not read')
    return fate === 'returned' ? 'Read by a job of the set' : 'Read by a job of the set, whose filter may drop them';
  if (fate === 'returned' && stream) return 'In a partition';
  if (fate === 'returned' && isBounded) return 'In the ranges, though the scan may stop first';
  if (fate === 'returned' && dependsOnCells) return 'Read, though a filter on cells may drop them';
  if (fate === 'returned')
    return `Read and returned${mayChooseColumns(analysis) ? ', if they have a column that the job asks for' : ''}`;
  if (fate === 'dropped') return `Read, then ${cause}`;
  if (fate === 'unknown') return `Read, and Keyspan cannot tell whether ${filterInWords(analysis, filter)} drops them`;
  return stream ? 'In no partition' : `${analysis.set ? 'Read by no job' : 'Not read'}: ${cause}`;
}

/** Follows "They all". Empty when they share nothing that chance would not give. */
export function traitsInWords({ parts, others }: Traits): string {
  return list([...(parts.length > 0 ? [`have ${quote(sentenceOf(parts))}`] : []), ...others]);
}

const SAID: Readonly<Record<Fate, [one: string, many: string]>> = {
  'not read': ['is not read', 'are not read'],
  dropped: ['is read and then dropped', 'are read and then dropped'],
  'by bucket': ['depends on its salt bucket', 'depend on their salt bucket'],
  unknown: ['may be dropped by a filter', 'may be dropped by a filter'],
  returned: ['is read and returned', 'are read and returned'],
};

/** The worst that happens to some of the keys, and why. Undefined without a list. */
export function listedVerdict(analysis: ScanAnalysis): Pick<Verdict, 'headline' | 'detail'> | undefined {
  const groups = groupSummaries(analysis);
  const [largest] = groups;
  if (!largest) return undefined;
  const { keysPerEntry } = analysis.listed.input;
  const total = analysis.listed.entries.length;
  const traits = traitsInWords(largest.traits);
  const tried = largest.tried === null ? '' : ` of the ${number(largest.tried)} that were tried`;
  if (!largest.fate)
    return { headline: `Your ${number(total)} keys all ${traits}`, detail: tried && `That is true${tried}.` };
  const countOf = (fate: Fate): number =>
    groups.reduce((sum, group) => sum + (group.fate === fate ? group.count : 0), 0);
  const isBounded = analysis.findings.some(({ code }) => code === 'upper-bound');
  const onCells = groups.find(({ dependsOnCells }) => dependsOnCells);
  const said = (fate: Fate): string => {
    if (fate === 'returned' && isBounded) return 'may be returned';
    return (fate === 'returned' && onCells ? ['is read', 'are read'] : SAID[fate])[Number(countOf(fate) > 1)]!;
  };
  const worst = countOf(largest.fate);
  const subject =
    worst < total
      ? `${number(worst)} of your ${count(total, 'key')}`
      : total > 1
        ? `All ${number(total)} of your keys`
        : 'Your key';
  const where = `${largest.cause}${largest.source ? `, on line ${largest.source.line}` : ''}`;
  // Several groups may have one cause.
  const alike = groups.reduce(
    (sum, { what, source, count: own }) =>
      sum + (what === largest.what && source?.line === largest.source?.line ? own : 0),
    0,
  );
  const share =
    alike === worst ? (worst > 1 ? 'They are' : 'It is') : `${number(alike)} of them ${alike > 1 ? 'are' : 'is'}`;
  const sharing =
    largest.count < alike ? `${number(largest.count)} of those` : `${alike === worst ? 'They' : 'Those'} all`;
  const rest = FATES.filter((fate) => fate !== largest.fate && countOf(fate) > 0).map(
    (fate) => `${number(countOf(fate))} ${said(fate)}`,
  );
  const detail = [
    largest.cause && `${share} ${where}.`,
    traits && `${sharing} ${traits}${tried && `,${tried}`}.`,
    rest.length > 0 && `Of the others, ${list(rest)}.`,
    ...analysis.listed.input.diagnostics.flatMap(({ code, title }) => (code === 'ambiguous' ? `${title}.` : [])),
    keysPerEntry > 1 && `The list has no salt, so each key was tried in all ${number(keysPerEntry)} buckets.`,
    largest.fate === 'returned' &&
      !onCells &&
      !analysis.stream &&
      mayChooseColumns(analysis) &&
      'A row is only returned if it has a column that the job asks for.',
    onCells?.source && `A filter on cells, on line ${onCells.source.line}, may drop rows after they are read.`,
  ];
  return { headline: `${subject} ${said(largest.fate)}`, detail: detail.filter(Boolean).join(' ') };
}

/** A group's keys in the spelling that the list has, one on each line. */
export function groupAsText(analysis: ScanAnalysis, group: number): string {
  const keys: readonly Key[] = keysOfGroup(analysis, groupedKeys(analysis), group);
  const { input } = analysis.listed;
  const { spelling, byParts, keysPerEntry } = input;
  if (byParts) {
    const own = new Set(keys);
    const rows = input.keys.flatMap((key, at) =>
      at % keysPerEntry === 0 && own.delete(key) ? spanOf(input, at)! : [],
    );
    const lines = [...(byParts.header ? [byParts.header] : []), ...rows];
    return lines.map(({ from, to }) => `${analysis.samplesAndPins.keyLines.text.slice(from, to)}\n`).join('');
  }
  const write = SPELLINGS.find(({ name }) => name === spelling && name !== 'escaped')?.write;
  return write ? keys.map((key) => `${write(key) ?? formatBareKey(key)}\n`).join('') : writeKeyLines(keys);
}
