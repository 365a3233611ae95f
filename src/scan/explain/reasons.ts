import { capitalise, count, list } from '../../core/base/words.ts';
import type { Key } from '../../core/keys/key.ts';
import { intersectCoalesced, rangeAtOrAfter, rangeHolding } from '../../core/ranges/intersect.ts';
import {
  compareEnds,
  compareStarts,
  isEmpty,
  isSingleKey,
  isWholeTable,
  sameEnd,
  sameStart,
  startPosition,
  type RowRange,
} from '../../core/ranges/range.ts';
import { quoting, type Wording } from '../../core/ranges/wording.ts';
import type { ScanAnalysis } from '../analysis/analyse.ts';
import { splitHolding } from '../analysis/facts.ts';
import { isOfWorking, type ScanLane, type WrittenLane } from '../analysis/lanes.ts';
import { jobsAt } from '../analysis/sets/cover-findings.ts';
import type { Cover } from '../analysis/sets/cover.ts';
import { describeInStream, whyNotCovered } from './stream-reasons.ts';

/* Why the picture is as it is: one sentence for each thing that can be selected. */

export type Subject =
  | { readonly kind: 'bar' | 'gap'; readonly lane: string; readonly range: RowRange }
  /** `key` is the first of the range after it. */
  | { readonly kind: 'seam'; readonly lane: string; readonly key: Key }
  | { readonly kind: 'sample'; readonly key: Key };

/** Empty where the text says it all. */
export function reasonFor(analysis: ScanAnalysis, subject: Subject): string {
  const say = quoting(analysis.wording);
  if (subject.kind === 'sample') return whySampled(analysis, subject.key);
  const at = analysis.lanes.findIndex(({ id }) => id === subject.lane);
  const lane = analysis.lanes[at];
  if (!lane) return '';
  const { stream } = analysis;
  if (stream && lane.role !== 'compared' && subject.kind !== 'seam')
    return subject.kind === 'bar'
      ? `${describeInStream(stream, lane, subject.range)}.`
      : whyNotCovered(stream, lane, subject.range);
  if (subject.kind === 'seam') return whySeam(say, lane, subject.key);
  if (subject.kind === 'gap') return whyGap(analysis, lane, subject.range);
  const { range } = subject;
  switch (lane.role) {
    case 'written':
      return '';
    case 'merged':
      return whyMerged(say, analysis.lanes[at - 1] as WrittenLane, range);
    case 'where':
      return isWholeTable([range])
        ? 'Flink pushes nothing of WHERE that narrows the scan.'
        : whyInWhere(analysis, range);
    case 'read':
      return whyRead(analysis, range);
    case 'splits':
      return whySplit(analysis, range);
    case 'set':
      return whyInSet(analysis.set!.cover, lane, say.range(range), range);
    case 'pieces':
      return '';
    case 'compared':
      return `${say.range(range)} is read by ${READERS[lane.id]}.`;
  }
}

const READERS: Readonly<Record<string, string>> = {
  dropped: 'the baseline, and no longer by this job',
  kept: 'both the baseline and this job',
  added: 'this job, and was not by the baseline',
};

function whyInSet(cover: Cover, { id }: ScanLane, said: string, range: RowRange): string {
  if (id === 'whole') return `The jobs should read each key in ${said} once.`;
  if (id === 'missed') return `No job reads ${said}. It lies ${jobsAt(cover, id, range)}.`;
  return id === 'twice' || id === 'extra' ? `${said} is ${jobsAt(cover, id, range)}.` : '';
}

function starts(say: Wording, { start, startOpen }: RowRange): string {
  return start === '' ? 'has no start' : `starts ${startOpen ? 'after' : 'at'} ${say.bound(start)}`;
}

function ends(say: Wording, { end, endClosed }: RowRange): string {
  return end === '' ? 'has no end' : `ends ${endClosed ? 'at' : 'before'} ${say.bound(end)}`;
}

function whyMerged(say: Wording, { items }: WrittenLane, merged: RowRange): string {
  const members = items
    .map(({ range }) => range)
    .filter((range) => compareStarts(range, merged) >= 0 && compareEnds(range, merged) <= 0)
    .sort((a, b) => compareStarts(a, b) || compareEnds(b, a));
  const [first, second] = members;
  if (!first || !second) return `No other range overlaps ${say.range(merged)} or meets it, so it stays as written.`;
  if (members.length === 2) return `Two ranges merge: ${howTheyMeet(say, first, second)}.`;
  const joints = [...new Set(members.slice(1).map(({ start }) => start))].filter(Boolean);
  const where = joints.length > 0 ? `, at ${list(joints.slice(0, 4).map(say.bound), 4, joints.length)}` : '';
  return `${count(members.length, 'range')} merge: each starts inside those before it, or right where they end${where}.`;
}

function howTheyMeet(say: Wording, first: RowRange, second: RowRange): string {
  if (compareEnds(second, first) <= 0) return `${say.range(second)} lies wholly inside ${say.range(first)}`;
  const key = say.bound(second.start);
  if (first.end !== second.start) return `the second ${starts(say, second)}, which is inside the first`;
  if (second.startOpen) return `${key} is in the first range and the second starts right after it`;
  return first.endClosed ? `both hold ${key}` : `the first ends right before ${key} and the second starts at it`;
}

function whySeam(say: Wording, { ranges }: ScanLane, key: Key): string {
  const at = rangeAtOrAfter(ranges, key);
  const [before, after] = [ranges[at - 1], ranges[at]];
  if (!before || !after) return '';
  return `One range ${ends(say, before)} and the next ${starts(say, after)}: no key lies between them, but the connector merges only ranges that meet at one key.`;
}

/** The lanes that a key must be in to be read. */
function narrowingLanes({ lanes }: ScanAnalysis): ScanLane[] {
  return lanes.filter(({ role }) => role === 'written' || role === 'where');
}

function whyGap(analysis: ScanAnalysis, lane: ScanLane, gap: RowRange): string {
  const say = quoting(analysis.wording);
  const keys = isSingleKey(gap) ? `${say.bound(gap.start)} alone is` : `The keys in ${say.range(gap)} are`;
  const inputs = narrowingLanes(analysis);
  if (!isOfWorking(lane)) return `${keys} not in this lane.`;
  if ((lane.role === 'read' || lane.role === 'splits') && inputs.length > 1) {
    const lacking = inputs.filter(({ ranges }) => intersectCoalesced(ranges, [gap]).length === 0);
    const titles = (lanes: readonly ScanLane[]): string => list(lanes.map(({ title }) => title));
    return lacking.length > 0
      ? `${keys} not read, because the ${titles(lacking)} ${lacking.length > 1 ? 'lanes leave' : 'lane leaves'} ${isSingleKey(gap) ? 'it' : 'them'} out.`
      : `${keys} not read, because none of them is in both the ${titles(inputs)} lanes.`;
  }
  const at = rangeAtOrAfter(lane.ranges, startPosition(gap));
  const [before, after] = [lane.ranges[at - 1], lane.ranges[at]];
  if (before && after) return `${keys} left out: one range ${ends(say, before)} and the next ${starts(say, after)}.`;
  if (after) return `${keys} left out: the first range ${starts(say, after)}.`;
  return before ? `${keys} left out: the last range ${ends(say, before)}.` : 'This lane holds no key.';
}

function whyInWhere({ where, lines, wording }: ScanAnalysis, range: RowRange): string {
  const say = quoting(wording);
  const lineOf = (isSame: (other: RowRange) => boolean, key: Key): string => {
    const test = key === '' ? undefined : where!.tests.find((each) => isSame(each.range));
    return test ? ` by the comparison on line ${lines.lineOf(test.from)}` : '';
  };
  const start = starts(say, range) + lineOf((other) => sameStart(other, range), range.start);
  return `It ${start}, and ${ends(say, range)}${lineOf((other) => sameEnd(other, range), range.end)}.`;
}

function whyRead(analysis: ScanAnalysis, range: RowRange): string {
  const say = quoting(analysis.wording);
  const inputs = narrowingLanes(analysis);
  const [only] = inputs;
  if (!only || isWholeTable([range])) return 'No range narrows the scan, so every key is read.';
  if (inputs.length === 1) return only.role === 'written' ? whyMerged(say, only, range) : whyInWhere(analysis, range);
  const giver = (isSame: typeof sameStart): string => {
    const lanes = inputs.filter(({ ranges }) => isSame(ranges[rangeAtOrAfter(ranges, startPosition(range))]!, range));
    return lanes.length > 1 ? 'as in both' : `as in ${lanes[0]!.title}`;
  };
  return `Both lanes hold these keys: it ${starts(say, range)}, ${giver(sameStart)}, and ${ends(say, range)}, ${giver(sameEnd)}.`;
}

function whySplit({ read, samples, wording }: ScanAnalysis, range: RowRange): string {
  const say = quoting(wording);
  if (isEmpty(range))
    return `The sample ${say.bound(range.end)} is the first key of its range, and leaves an empty split before it.`;
  const whole = read[rangeHolding(read, startPosition(range))] ?? read[0]!;
  const [atStart, atEnd] = [sameStart(range, whole), sameEnd(range, whole)];
  if (atStart && atEnd)
    return `${samples.length > 0 ? 'No sample cuts' : 'Nothing cuts'} ${say.range(range)}, so it is one split.`;
  const cause = (isOwn: boolean): string => (isOwn ? 'like its range' : 'where a sample cuts');
  return `It ${starts(say, range)}, ${cause(atStart)}, and ${ends(say, range)}, ${cause(atEnd)}.`;
}

function whySampled(analysis: ScanAnalysis, key: Key): string {
  const say = quoting(analysis.wording);
  const { read } = analysis;
  const split = splitHolding(analysis, key);
  const holder = read[rangeHolding(read, key)];
  const sample = `the sample ${say.bound(key)}`;
  if (split && holder && holder.start !== key)
    return `${capitalise(sample)} lies inside ${say.range(holder)}, so split ${Number(split.id) - 1} ends before it and split ${split.id} starts at it.`;
  const at = rangeAtOrAfter(read, key);
  let why = 'no range that is read holds it';
  if (holder) why = `${say.range(holder)} starts at it, so nothing lies before it to cut off`;
  else if (read[at - 1]?.end === key) why = `${say.range(read[at - 1]!)} ends just before it`;
  else if (read[at]?.start === key) why = `${say.range(read[at]!)} starts just after it`;
  return `${capitalise(sample)} does not cut, because ${why}.`;
}
