import { count, list, number, quote } from '../../core/base/words.ts';
import { readableRange } from '../../core/ranges/notation.ts';
import { isPrefix, isWholeTable, type RowRange } from '../../core/ranges/range.ts';
import type { Layout } from '../../layout/layout.ts';
import {
  alikeBuckets,
  bucketNames,
  bucketsOf,
  saltIndex,
  withoutSalt,
  type Bucket,
} from '../../layout/tell/buckets.ts';
import { MOST_TOLD, tell } from '../../layout/tell/lines.ts';
import { sentenceOf, spokenLine, type SpokenPart, spokenRange } from '../../layout/tell/spoken.ts';

/* What is read, in the terms of a layout. */

export interface ReadByParts {
  /** Follows "Reads". Undefined when that would take more than a line. */
  readonly what: string | undefined;
  /** The first few lines, where it does. */
  readonly lines?: string;
  /** What `what` leaves out. */
  readonly details: readonly string[];
}

const LONGEST_HEADLINE = 110;
const MOST_LINES = 3;

/** `namesBuckets` says which buckets of a salt are read, where they are few, and not only how many. */
export function readByParts(layout: Layout, read: readonly RowRange[], namesBuckets = false): ReadByParts | undefined {
  if (read.length === 0 || read.length > MOST_TOLD || isWholeTable(read)) return undefined;
  const byBucket = saltIndex(layout) === 0 ? readByBucket(layout, read, namesBuckets) : undefined;
  if (byBucket) return byBucket;
  const lines = tell(layout, read);
  const spoken = lines.slice(0, MOST_LINES).map((line) => spokenLine(layout, line));
  const sentences = spoken.map((parts, at) => (parts ? sentenceOf(parts) : readableRange(lines[at]!.range)));
  if (spoken.every((parts) => !parts)) return undefined;
  if (lines.length === 1 && lines[0]!.conditions && sentences[0]!.length <= LONGEST_HEADLINE)
    return { what: sentences[0], details: [] };
  return { what: undefined, lines: list(sentences.map(quote), MOST_LINES + 1, lines.length), details: [] };
}

/** Where most of the buckets that are read are read alike, it is told once, and then how the others differ. */
function readByBucket(layout: Layout, read: readonly RowRange[], namesBuckets: boolean): ReadByParts | undefined {
  const buckets = bucketsOf(layout, read);
  const [usual, ...others] = alikeBuckets(buckets).filter(([first]) => first!.ranges.length > 0);
  const touched = buckets.filter(({ ranges }) => ranges.length > 0);
  const inBuckets = touched.reduce((sum, { ranges }) => sum + ranges.length, 0);
  if (
    !usual ||
    usual.length < 2 ||
    2 * usual.length <= touched.length ||
    others.length > MOST_LINES ||
    inBuckets < read.length
  )
    return undefined;
  const spoken = ([first]: readonly Bucket[]): SpokenPart[] | undefined => spokenBucket(layout, first!);
  const main = spoken(usual);
  const { name } = layout.parts[0]!;
  const share =
    touched.length === buckets.length
      ? `all ${number(buckets.length)}`
      : `${number(touched.length)} of ${number(buckets.length)}`;
  const names = bucketNames(buckets, touched);
  const isNamed = namesBuckets && touched.length < buckets.length && names.length <= MOST_LINES;
  const where = isNamed ? `${name} buckets ${list(names)}` : `${share} ${name} buckets`;
  const what = main && `${sentenceOf(main) || 'every key'}, in ${where}`;
  if (!what || what.length > LONGEST_HEADLINE) return undefined;
  const details = others.map((group) => {
    const own = spoken(group);
    const differing =
      own?.filter((part) => main.every((each) => each.part !== part.part || each.value !== part.value)) ?? [];
    const said = differing.length > 0 ? quote(sentenceOf(differing)) : count(group[0]!.ranges.length, 'other range');
    return `${group.length > 1 ? 'Buckets' : 'Bucket'} ${list(bucketNames(buckets, group), 6)} ${group.length > 1 ? 'read' : 'reads'} ${said} instead.`;
  });
  return { what, details };
}

/** Empty for a bucket that is read whole, and undefined where it would take more than a line. */
function spokenBucket(layout: Layout, { ranges }: Bucket): SpokenPart[] | undefined {
  const unsalted = withoutSalt(layout);
  if ((ranges[0]!.start === layout.lead && isPrefix(ranges[0]!)) || isWholeTable(ranges)) return [];
  const [line, ...others] = tell(unsalted, ranges);
  if (others.length === 0) return spokenLine(unsalted, line!);
  if (ranges.length === 1) return spokenRange(unsalted, ranges[0]!);
  // A few stretches of one part.
  const all =
    others.length < MOST_LINES ? [line!, ...others].map((each) => each.conditions && spokenLine(unsalted, each)) : [];
  const [first] = all;
  const leadOf = (parts: readonly SpokenPart[]): string => `${sentenceOf(parts.slice(0, -1))} ${parts.at(-1)?.part}`;
  if (!first?.length || !all.every((parts) => parts && leadOf(parts) === leadOf(first))) return undefined;
  return first.with(-1, { ...first.at(-1)!, value: all.map((parts) => parts!.at(-1)!.value).join(' or ') });
}

/** A piece of a salted job: the end of one bucket, some that are read alike, and the start of another. */
export function bucketByBucket(layout: Layout, read: readonly RowRange[]): string | undefined {
  if (saltIndex(layout) !== 0 || read.length > MOST_TOLD) return undefined;
  const buckets = bucketsOf(layout, read);
  const groups = alikeBuckets(buckets)
    .filter(([first]) => first!.ranges.length > 0)
    .sort(([a], [b]) => buckets.indexOf(a!) - buckets.indexOf(b!));
  const inBuckets = buckets.reduce((sum, { ranges }) => sum + ranges.length, 0);
  if (groups.length === 0 || groups.length > MOST_LINES || inBuckets < read.length) return undefined;
  const spoken = groups.flatMap(([first]) => [spokenBucket(layout, first!)]).filter((parts) => parts !== undefined);
  if (spoken.length < groups.length) return undefined;
  const isShared = ({ part, value }: SpokenPart): boolean =>
    spoken.every((own) => own.some((each) => each.part === part && each.value === value));
  const shared = sentenceOf(spoken[0]!.filter(isShared));
  const clauses = groups.map((group, at) => {
    const own = sentenceOf(spoken[at]!.filter((part) => !isShared(part)));
    const names = `${at === 0 ? `${layout.parts[0]!.name} ` : ''}${group.length > 1 ? 'buckets' : 'bucket'} ${list(bucketNames(buckets, group), 6)}`;
    return own ? `${own} in ${names}` : groups.length > 1 || !shared ? `all of ${names}` : `in ${names}`;
  });
  return [shared, clauses.join('; ')].filter(Boolean).join(groups.length > 1 ? ': ' : ', ');
}

/** For under the verdict, while the layout is only a guess. */
export function readByGuess(layout: Layout, read: readonly RowRange[]): string | null {
  const told = readByParts(layout, read);
  return told
    ? [`By the guessed layout, it reads ${told.lines ?? quote(told.what!)}.`, ...told.details].join(' ')
    : null;
}
