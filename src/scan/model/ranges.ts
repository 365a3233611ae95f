import type { Span } from '../../core/base/finding.ts';
import { isPrefix, isSingleKey, type RowRange } from '../../core/ranges/range.ts';

/** A range, and the text that gave it. It may be empty. */
export interface SourcedRange extends Span {
  readonly range: RowRange;
  /** `excluded` is what `<>` or NOT BETWEEN leaves out; `split` comes from a log, and may start or end at a sample. */
  readonly kind: 'range' | 'prefix' | 'key' | 'excluded' | 'split';
  /** What to call it, where its kind and a number will not do. */
  readonly name?: string;
  /** Where the end is written, when that is apart from the start. */
  readonly endSpan?: Span;
  /** What `formatRange` gives for it, where the text is just that, in ASCII with no escape. Checks can then skip its keys. */
  readonly formatted?: string;
  /** How its keys are written, when its span does not show that. */
  readonly spelling?: string;
  /** For a command: its other arguments, which may choose other cells or rows than another command's do. */
  readonly otherArguments?: string;
  /** Set when a query by parts gave it, so that nobody wrote its bounds. */
  readonly isByParts?: true;
  /** Set when that query names no salt, so that its buckets were worked out and not written. */
  readonly hasOwnBuckets?: true;
  /** Why it would hold no key, where the order of its bounds does not say. */
  readonly whyEmpty?: string;
  /** Why a change to it may not be possible, where its format's limits do not say. */
  readonly whyFixed?: string;
}

/** A range, and whether to write it as two bounds, a prefix or one key. */
export interface RangeShape {
  readonly range: RowRange;
  readonly kind: 'range' | 'prefix' | 'key';
}

/** The shortest way to say a range. */
export function shapeOf(range: RowRange): RangeShape {
  if (isSingleKey(range)) return { range, kind: 'key' };
  return { range, kind: isPrefix(range) ? 'prefix' : 'range' };
}
