import type { FindingCode, Span } from '../../core/base/finding.ts';
import { firstWhere, sharedLength } from '../../core/base/search.ts';
import { list, quote } from '../../core/base/words.ts';
import { formatKey, HEX_BYTES } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { intersectCoalesced, rangeAtOrAfter, rangeHolding, subtract } from '../../core/ranges/intersect.ts';
import {
  contains,
  endsBefore,
  isEmpty,
  prefixRange,
  type RowRange,
  singleKey,
  truncateStartOpen,
} from '../../core/ranges/range.ts';
import type { SectionSplit } from '../../core/ranges/splits.ts';
import { AS_BYTES } from '../../core/ranges/wording.ts';
import type { Layout } from '../../layout/layout.ts';
import { isLeadingParts } from '../../layout/query/typed-key.ts';
import { prefixBefore, spokenKey } from '../../layout/tell/spoken.ts';
import type { ScanAnalysis } from '../analysis/analyse.ts';
import { holdsFittingKeys } from '../analysis/differences.ts';
import { type ScanFacts, splitHolding } from '../analysis/facts.ts';
import { isOfWorking, namesOf, type ScanLane } from '../analysis/lanes.ts';
import { judgeOf } from '../analysis/outcomes.ts';
import { jobsReading } from '../analysis/sets/cover.ts';
import type { ChangeStream } from '../model/change-stream.ts';
import type { Rejection } from '../model/where.ts';
import { withoutIdleOperands } from '../readers/hbase/filter-operands.ts';
import { describeInStream, describePartitionOfKey, partitionHolding } from './stream-reasons.ts';

interface LaneVerdict {
  readonly lane: string;
  readonly isIn: boolean;
  readonly reason: string;
  readonly source: { readonly span: Span; readonly line: number } | null;
}

export interface KeyVerdict {
  readonly key: string;
  /** Such as "Read, in split 3". */
  readonly outcome: string;
  /** Whether it is read, and not known to be dropped afterwards. */
  readonly isKept: boolean;
  readonly lanes: readonly LaneVerdict[];
  /** The byte at which the key first differs from the bound that shuts it out. */
  readonly decidingByte: number | null;
  /** What its split has left after a restore at this key. */
  readonly afterRestore: string | null;
}

export function keyVerdict(analysis: ScanAnalysis, key: Key): KeyVerdict {
  if (analysis.stream) return verdictInStream(analysis, analysis.stream, key);
  const lanes: LaneVerdict[] = [];
  const add = (lane: string, isIn: boolean, { reason, span }: Judgement): void => {
    const source = span ? { span: { from: span.from, to: span.to }, line: analysis.lines.lineOf(span.from) } : null;
    lanes.push({ lane, isIn, reason, source });
  };
  let decidingByte: number | null = null;
  const shutOutBy: string[] = [];
  for (const lane of analysis.lanes.filter(isOfWorking)) {
    const holder = lane.ranges[rangeHolding(lane.ranges, key)];
    const judged = holder ? whyIn(analysis, lane, key, holder) : whyOut(analysis, lane, key, shutOutBy);
    if (!holder && (lane.role === 'written' || lane.role === 'where')) shutOutBy.push(lane.title);
    decidingByte ??= judged.byte ?? null;
    add(lane.title, holder !== undefined, judged);
  }
  const split = splitHolding(analysis, key);
  const { isReturned = false, filter } = split ? judgeOf(analysis.condition)(key) : {};
  const isDropped = split !== undefined && isReturned === false;
  const rejection = isDropped ? analysis.where?.rejectionOf(key) : undefined;
  const written = filter ? quoteFilter(analysis, filter) : 'a filter';
  if (rejection) add("Flink's filter", false, rejected(analysis, rejection, key, 'read, then dropped by'));
  else if (isDropped) add('Filter', false, { reason: `read, then dropped by ${written}`, span: filter });
  else if (isReturned === null)
    add('Filter', true, { reason: `Keyspan cannot tell whether ${written} drops it`, span: filter });
  else if (split && analysis.condition) add('Filter', true, { reason: 'it passes the filters on the key' });
  const piece = analysis.cutting?.pieces.findIndex(({ read }) => rangeHolding(read, key) >= 0) ?? -1;
  if (piece >= 0) add('Jobs', true, { reason: `job ${piece + 1}` });
  const readers = analysis.set && jobsReading(analysis.set.cover, singleKey(key)).map(({ name }) => name);
  if (readers) add('The set', readers.length > 0, { reason: `read by ${list(readers.map(quote)) || 'no job'}` });
  if (analysis.baseline?.comparison) {
    const { read } = analysis.baseline.job;
    const holder = read[rangeHolding(read, key)];
    add(
      'Baseline',
      holder !== undefined,
      holder ? { reason: quote(analysis.wording.range(holder)) } : missOf(analysis, read, key),
    );
  }
  const has = (wanted: FindingCode): boolean => analysis.findings.some(({ code }) => code === wanted);
  const [read, unread] = has('uncertain') ? ['Probably read', 'Probably not read'] : ['Read', 'Not read'];
  const outcome = split
    ? `${has('upper-bound') ? 'May be read' : read}, in split ${split.id}${isDropped ? ', then dropped' : isReturned ? '' : ', and perhaps dropped'}`
    : readers?.length
      ? `Read by ${readers.length > 1 ? 'other jobs' : 'another job'} of the set`
      : unread;
  return {
    key: formatKey(key),
    outcome: isPartlyRead(analysis, key) ? 'Some keys with these parts are read, and some not' : outcome,
    isKept: split ? !isDropped : Boolean(readers?.length),
    lanes,
    decidingByte,
    afterRestore:
      split && analysis.scan.kind === 'ranges' && !analysis.scan.direction ? afterRestore(analysis, split, key) : null,
  };
}

export function quoteFilter({ source }: ScanFacts, { from, to }: Span): string {
  return quote(withoutIdleOperands(source.slice(from, to)).replace(/\s+/g, ' '));
}

function isPartlyRead({ layout, read }: ScanAnalysis, key: Key): boolean {
  if (!layout || !isLeadingParts(layout.layout, key)) return false;
  const inside = intersectCoalesced([prefixRange(key)], read);
  return (
    inside.length > 0 && subtract([prefixRange(key)], inside).some((range) => holdsFittingKeys(layout.layout, range))
  );
}

/** A partition is in one state at a time, so only the lanes that hold the key are listed. */
function verdictInStream(analysis: ScanAnalysis, stream: ChangeStream, key: Key): KeyVerdict {
  const lanes = analysis.lanes.flatMap((lane): LaneVerdict[] => {
    const item = lane.role === 'written' && lane.items.findLast(({ range }) => contains(range, key));
    if (!item) return [];
    const source = { span: { from: item.from, to: item.to }, line: analysis.lines.lineOf(item.from) };
    return [{ lane: lane.title, isIn: true, reason: describeInStream(stream, lane, item.range), source }];
  });
  const isKept = rangeHolding(analysis.read, key) >= 0;
  const outcome = describePartitionOfKey(partitionHolding(stream, key));
  return { key: formatKey(key), outcome, isKept, lanes, decidingByte: null, afterRestore: null };
}

interface Judgement {
  readonly reason: string;
  readonly span?: Span;
  readonly byte?: number | null;
}

function whyIn(analysis: ScanAnalysis, lane: ScanLane, key: Key, holder: RowRange): Judgement {
  const said = quote(analysis.wording.range(holder));
  if (lane.role === 'splits') return { reason: `split ${splitHolding(analysis, key)!.id}, ${said}` };
  if (lane.role !== 'written') return { reason: said };
  const names = namesOf(lane);
  const holders = lane.items.flatMap(({ range }, at) => (contains(range, key) ? [at] : []));
  const firstNames = holders.slice(0, 4).map((at) => names[at]!);
  return { reason: list(firstNames, 4, holders.length), span: lane.items[holders[0]!] };
}

function whyOut(analysis: ScanAnalysis, lane: ScanLane, key: Key, shutOutBy: readonly string[]): Judgement {
  if (lane.role === 'read') return { reason: `not in ${list(shutOutBy)}` };
  if (lane.role === 'splits') return { reason: betweenSplits(analysis, key) };
  const { scan, source } = analysis;
  const filter =
    lane.role === 'written' && scan.kind === 'ranges' && scan.keyFilters?.find(({ rows }) => contains(rows, key));
  if (filter)
    return {
      reason: `within the start and stop rows, and left out by ${quote(source.slice(filter.from, filter.to))}`,
      span: filter,
    };
  const miss = missOf(analysis, lane.ranges, key);
  if (lane.role !== 'where') return miss;
  const rejection = lane.where.rejectionOf(key);
  if (!rejection) return { reason: 'the conditions that would admit it contradict each other', span: lane.where };
  return rejected(analysis, rejection, key, 'removed by');
}

function rejected(analysis: ScanAnalysis, rejection: Rejection, key: Key, lead: string): Judgement {
  const { source } = analysis;
  const { from, to, isNegated, ranges } = rejection;
  const miss = ranges && missOf(analysis, ranges, key);
  const why = miss?.reason ?? rejection.reason;
  const test = `${isNegated ? 'NOT of ' : ''}${quote(source.slice(from, to))}`;
  return { reason: `${lead} ${test}${why ? `: ${why}` : ''}`, span: rejection, byte: miss?.byte };
}

function afterRestore({ wording }: ScanAnalysis, { id, range }: SectionSplit, key: Key): string {
  const rest = truncateStartOpen(range, key);
  return isEmpty(rest) ? `nothing: split ${id} is finished` : `${quote(wording.range(rest))} of split ${id}`;
}

/** Compares the key with whichever neighbouring bound shares more bytes with it. */
function missOf({ wording, layout }: ScanAnalysis, ranges: readonly RowRange[], key: Key): Judgement {
  const next = rangeAtOrAfter(ranges, key);
  const [end, start] = [ranges[next - 1]?.end, ranges[next]?.start];
  const isAfter = end !== undefined && (start === undefined || sharedLength(end, key) >= sharedLength(start, key));
  const bound = isAfter ? end : start;
  if (bound === undefined) return { reason: 'no key is in this lane', byte: null };
  if (end === key && start === key) return { reason: 'it is the one key that is left out', byte: null };
  if (bound === key) return { reason: `it is the excluded ${isAfter ? 'end' : 'start'} of a range`, byte: null };
  const at = sharedLength(bound, key);

  const difference =
    (wording !== AS_BYTES && differenceInParts(layout!.layout, key, bound)) || differenceAt(key, bound, at);
  return {
    reason: `${isAfter ? 'after the end' : 'before the start'} ${quote(wording.bound(bound))}; ${difference}`,
    byte: at < key.length ? at : null,
  };
}

function byteName(key: Key, at: number): string {
  const code = key.charCodeAt(at);
  return code > 0x20 && code < 0x7f ? `${HEX_BYTES[code]} (“${key[at]}”)` : HEX_BYTES[code]!;
}

function betweenSplits({ splits }: ScanFacts, key: Key): string {
  const next = firstWhere(0, splits.length, (index) => !endsBefore(splits[index]!.range, key));
  if (splits.length === 0) return 'there are no splits';
  if (next === 0) return 'before split 0';
  return next === splits.length ? `after split ${next - 1}` : `between splits ${next - 1} and ${next}`;
}

function differenceAt(key: Key, bound: Key, at: number): string {
  if (at === bound.length) return 'it continues that key';
  if (at === key.length) return 'it stops short of that key';
  return `byte ${at} is ${byteName(key, at)}, not ${byteName(bound, at)}`;
}

/** Undefined unless the key fits the layout, and both have the part in which they first differ. */
function differenceInParts(layout: Layout, key: Key, bound: Key): string | undefined {
  const [own = [], other = []] = [
    spokenKey(layout, key, false),
    spokenKey(layout, prefixBefore(layout, bound) ?? bound, true),
  ];
  const part = own.find(({ value }, at) => value !== other[at]?.value);
  if (!part) return undefined;
  return other[part.part]
    ? `its ${part.name} is ${quote(part.value)}`
    : own.length > other.length && other.length > 0 && key.startsWith(bound)
      ? 'it has those values, and the end is excluded'
      : undefined;
}
