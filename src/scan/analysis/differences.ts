import { formatKey, readableKey } from '../../core/keys/escaped.ts';
import { rangeHolding } from '../../core/ranges/intersect.ts';
import { readableRange } from '../../core/ranges/notation.ts';
import { endPosition, keyInside, startPosition, type RowRange } from '../../core/ranges/range.ts';
import { cutKey } from '../../layout/cut.ts';
import type { Layout } from '../../layout/layout.ts';
import { valuesOf } from '../../layout/query/conditions.ts';
import { boxesOf } from '../../layout/tell/boxes.ts';
import { alikeBuckets, bucketsOf, saltIndex } from '../../layout/tell/buckets.ts';
import { exampleKeyIn } from '../../layout/tell/example-key.ts';
import { tell, type ToldLine } from '../../layout/tell/lines.ts';
import { sentenceOf, spokenLine, wordingOf, type SpokenPart } from '../../layout/tell/spoken.ts';

/** Keys that one side alone reads, and a key that shows it. */
export interface Difference {
  /** In bytes, or by parts. */
  readonly range: string;
  /** In the escaped spelling. */
  readonly key: string;
  /** The same key as a person reads it. */
  readonly keyInWords: string;
  readonly parts?: readonly SpokenPart[];
  readonly cause?: string;
}

export function inBytes(range: RowRange): Difference {
  const key = keyInside(range);
  return { range: readableRange(range), key: formatKey(key), keyInWords: readableKey(key) };
}

/** Two ways to write one bound differ by keys that no row of the layout has. */
export function holdsFittingKeys(layout: Layout, range: RowRange): boolean {
  return boxesOf(layout, range)?.length !== 0;
}

/** `read` is what the job reads, and `kept` what both sides do. */
export function differencesByParts(
  layout: Layout,
  ranges: readonly RowRange[],
  read: readonly RowRange[],
  kept: readonly RowRange[],
): Difference[] {
  const buckets = saltIndex(layout) === 0 ? bucketsOf(layout, read) : [];
  const [usual = []] = alikeBuckets(buckets);
  const causeOf = ({ conditions, range }: ToldLine): string | undefined => {
    const isAdded = rangeHolding(read, keyInside(range)) >= 0;
    const bucket = conditions?.[0] && buckets.find(({ bytes }) => bytes === cutKey(layout, range.start).pieces[0]);
    if (bucket && 2 * usual.length > buckets.length && !usual.includes(bucket))
      return bucket.ranges.length === 0 ? 'This bucket has no range' : 'This bucket differs from the others';
    if (!conditions || valuesOf(conditions.at(-1)!)?.length !== 1) return undefined;
    const how = isAdded ? 'included' : 'excluded';
    if (kept.some((each) => endPosition(each) === startPosition(range))) return `The end key is ${how}`;
    return kept.some((each) => startPosition(each) === endPosition(range)) ? `The start key is ${how}` : undefined;
  };
  return tell(layout, ranges).map((line) => {
    const parts = spokenLine(layout, line);
    if (!parts) return inBytes(line.range);
    const key = exampleKeyIn(layout, line.range);
    return {
      range: sentenceOf(parts),
      key: formatKey(key),
      keyInWords: wordingOf(layout).bound(key),
      parts,
      cause: causeOf(line),
    };
  });
}
