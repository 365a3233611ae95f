import { collapse } from '../../../core/base/finding.ts';
import { firstWhere } from '../../../core/base/search.ts';
import { quote } from '../../../core/base/words.ts';
import { signedOf } from '../../../core/cells/clues.ts';
import { formatKey, quoteKey } from '../../../core/keys/escaped.ts';
import {
  EMPTY_KEY,
  joinKeys,
  keyOfText,
  prefixEnd,
  readableTextOf,
  sharedBytes,
  sliceKey,
  type Key,
} from '../../../core/keys/key.ts';
import { rangeHolding } from '../../../core/ranges/intersect.ts';
import {
  between,
  compareEnds,
  contains,
  isEmpty,
  isPrefix,
  prefixRange,
  type RowRange,
} from '../../../core/ranges/range.ts';
import type { SourcedRange } from '../../model/ranges.ts';
import type { ScanFacts } from '../facts.ts';
import { writtenRanges } from '../job.ts';
import { fixFor, type ScanCheck } from './shared.ts';

/* Findings about bounds that do not mean what they seem to. */

function endingAfter(range: RowRange, prefix: Key): RowRange {
  return between(range.start, range.startOpen, prefixEnd(prefix), false);
}

const LAST_CHARACTER = /(?:~|\xff|\xc3\xbf|\xef\xbf\xbf){1,64}$/;

function isText(key: Key): boolean {
  return readableTextOf(key) !== null;
}

/** The prefix whose keys an end such as `p~` is meant to take in. A `z` counts only after the whole start. */
function guessedPrefix({ start, end }: RowRange): Key | undefined {
  if (start === '' || end === '') return undefined;
  if (end.length > start.length && end.startsWith(start) && /^(?:z+|~+|\xff+)$/.test(end.slice(start.length)))
    return start;
  const last = '~\xff\xbf'.includes(end.at(-1)!) ? LAST_CHARACTER.exec(end.slice(-200))?.[0] : undefined;
  const prefix = last && sliceKey(end, 0, -last.length);

  // Among binary keys `ff` is a byte like any other. Where both bounds end in it, it is a separator.
  const isMeant =
    prefix &&
    (prefix === start ||
      (isText(start) && (start.startsWith(prefix) || (isText(end) && start < prefix && !start.endsWith(last)))));
  return isMeant ? prefix : undefined;
}

export const prefixEndGuess: ScanCheck = (facts) => {
  const offenders = writtenRanges(facts, ({ kind, range }) => {
    const prefix = kind === 'range' || kind === 'split' ? guessedPrefix(range) : undefined;
    if (prefix === undefined) return false;
    const reader = facts.read[rangeHolding(facts.read, lostKey(prefix, range))];
    return !reader || compareEnds(reader, prefixRange(prefix)) < 0;
  });
  return collapse(offenders, (item) => {
    const prefix = guessedPrefix(item.range)!;
    const lost = lostKey(prefix, item.range);
    return {
      code: 'prefix-end',
      title: `Some keys under ${quoteKey(prefix)} are not read`,
      detail: `${quoteKey(sliceKey(item.range.end, prefix.length))} is not the last thing that can follow it: ${quoteKey(lost)} sorts after the end.`,
      span: item.endSpan ?? item,
      proof: formatKey(lost),
      fix: fixFor('Read the whole prefix', offenders, ({ range }) => [endingAfter(range, guessedPrefix(range)!)]),
    };
  });
};

function lostKey(prefix: Key, range: RowRange): Key {
  const natural = ['é', '😀'].map((text) => joinKeys(prefix, keyOfText(text)));
  return natural.find((key) => key > range.end) ?? joinKeys(range.end, keyOfText('a'));
}

export const closedEnd: ScanCheck = (facts) => {
  if (facts.hasFailed || facts.pins.length + facts.samples.length === 0) return [];
  const witnesses = new Map<SourcedRange, Key>();
  const pins = facts.pins.toSorted();
  const samples = facts.samples.map(({ key }) => key);
  const offenders = writtenRanges(facts, (item) => {
    if (!item.range.endClosed || item.kind === 'excluded' || isEmpty(item.range)) return false;
    // Asking for one key is exact by intent; only a key that the user pinned makes it worth a word.
    const key = extension(facts, item, pins) ?? (item.kind === 'key' ? undefined : extension(facts, item, samples));
    if (key !== undefined) witnesses.set(item, key);
    return key !== undefined;
  });
  return collapse(offenders, (item) => ({
    code: 'closed-end',
    title: `Keys that continue ${quote(facts.wording.bound(item.range.end))} are not read`,
    detail: `A closed end includes that one key. ${quote(facts.wording.bound(witnesses.get(item)!))} is longer, so it sorts after it.`,
    span: item.endSpan ?? item,
    proof: formatKey(witnesses.get(item)!),
    fix: fixFor('Include them', offenders, ({ range }) => [endingAfter(range, range.end)]),
  }));
};

/** The first of some ordered keys that continues the range's end, and that its own lane leaves out. */
function extension(
  { read, coalesced, filter }: ScanFacts,
  item: SourcedRange,
  ordered: readonly Key[],
): Key | undefined {
  const { end } = item.range;
  const key = ordered[firstWhere(0, ordered.length, (at) => ordered[at]! > end)];
  if (!key?.startsWith(end) || rangeHolding(read, key) >= 0) return undefined;
  // Where the end itself is not read, some other bound is the cause.
  return rangeHolding(coalesced, end) >= 0 && (!filter || rangeHolding(filter, end) >= 0) ? key : undefined;
}

interface Numbers {
  readonly stem: Key;
  readonly low: string;
  readonly high: string;
}

function isDigit(key: Key, at: number): boolean {
  const byte = key.charCodeAt(at);
  return byte >= 0x30 && byte <= 0x39;
}

function digitsEnd(key: Key, from: number): number {
  let at = from;
  while (at < key.length && isDigit(key, at)) at++;
  return at;
}

/** The runs of digits in which two bounds first differ, when they are of unequal length. */
function unequalNumbers({ start, end }: RowRange, knownShared = 0): Numbers | undefined {
  let from = sharedBytes(start, end, knownShared);
  const lowEnd = digitsEnd(start, from);
  const highEnd = digitsEnd(end, from);
  if (lowEnd === highEnd) return undefined;
  while (from > 0 && isDigit(start, from - 1)) from--;
  if (lowEnd === from || highEnd === from || Math.max(lowEnd, highEnd) - from > 40) return undefined;
  // Digits among hex letters, or in binary keys, are no numbers.
  const isHex =
    start.length === end.length &&
    [start, end].every((key) => /^[0-9a-f]{2}/i.test(key.slice(Math.min(lowEnd, highEnd) - 1)));
  if (isHex || !isText(start) || !isText(end)) return undefined;
  return { stem: sliceKey(start, 0, from), low: start.slice(from, lowEnd), high: end.slice(from, highEnd) };
}

export const textNumberOrder: ScanCheck = (facts) => {
  const offenders = writtenRanges(
    facts,
    ({ kind, range }, list) =>
      (kind === 'range' || kind === 'excluded') &&
      unequalNumbers(range, list === facts.configured ? facts.ordered.depth : 0) !== undefined &&
      !isPrefix(range),
  );
  return collapse(offenders, (item) => {
    const { stem, low, high } = unequalNumbers(item.range)!;
    const [least, most] = [BigInt(low), BigInt(high)];
    const keyFor = (value: bigint): Key => joinKeys(stem, keyOfText(String(value)));
    const candidates = [
      10n ** BigInt(low.length) - 1n,
      10n ** BigInt(low.length),
      most - 1n,
      least,
      least * 10n ** BigInt(high.length),
    ];
    const surprise = candidates.find(
      (value) => value >= 0n && contains(item.range, keyFor(value)) !== (value >= least && value < most),
    );
    const witness = surprise === undefined ? undefined : keyFor(surprise);
    const example = witness
      ? `, so ${quoteKey(witness)} is ${contains(item.range, witness) ? 'inside' : 'outside'} this range`
      : '';
    return {
      code: 'text-number-order',
      title: `${quote(low)} and ${quote(high)} are compared as text`,
      detail: `Keys sort byte by byte, not by value${example}. Numbers sort by value only when padded to one width.`,
      span: item,
      proof: witness && formatKey(witness),
    };
  });
};

function runsFromNegative({ start, end }: RowRange): boolean {
  return (
    start.length === end.length &&
    [2, 4, 8].includes(start.length) &&
    start.charCodeAt(0) >= 0x80 &&
    end.charCodeAt(0) < 0x80 &&
    (!isText(start) || !isText(end))
  );
}

export const signedOrder: ScanCheck = (facts) => {
  const offenders = writtenRanges(
    facts,
    ({ kind, range, formatted }) => kind === 'range' && formatted === undefined && runsFromNegative(range),
  );
  const halves = ({ range }: SourcedRange): RowRange[] => {
    const zero = '\0'.repeat(range.end.length) as Key;
    return [
      between(range.start, range.startOpen, EMPTY_KEY, false),
      between(zero, false, range.end, range.endClosed),
    ].filter((half) => !isEmpty(half));
  };
  return collapse(offenders, (item) => ({
    code: 'signed-order',
    title: `From ${signedOf(item.range.start)} to ${signedOf(item.range.end)} is backwards as bytes`,
    detail:
      'A negative number starts with a byte of 80 or more, so it sorts after every other. This needs two ranges; swapping the bounds would read the opposite.',
    span: item,
    proof: formatKey('\xff'.repeat(item.range.start.length) as Key),
    fix: fixFor('Use two ranges', offenders, halves),
  }));
};
