import type { Edit } from '../../core/base/finding.ts';
import type { Key } from '../../core/keys/key.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import type { ComparisonSummary } from '../analysis/comparison.ts';
import type { RangeChange } from '../model/editor.ts';
import type { RangeShape } from '../model/ranges.ts';

/* What the user asks for on the picture, and what comes of it. A null `before` adds, and a null `after` removes. */

export interface RangeEdit {
  readonly of: 'range';
  readonly list: RangeChange['list'];
  /** Of equal ranges, it is the one whose text starts nearest to `at`. */
  readonly before: { readonly range: RowRange; readonly at: number } | null;
  readonly after: RangeShape | null;
}

export interface KeyEdit {
  /** A `cut` is a sample, and a `boundary` lies between two of the jobs that this one is cut into. */
  readonly of: 'cut' | 'pin' | 'boundary';
  readonly before: Key | null;
  readonly after: Key | null;
}

export type PictureEdit = RangeEdit | KeyEdit;

/** A change to a text that was read again, and does what it should. */
export interface CheckedEdit {
  readonly field: 'source' | 'samples';
  readonly edits: readonly Edit[];
  /** What the user may not expect of it. */
  readonly note: string | null;
  /** The range that it leaves on the picture. */
  readonly range: RowRange | null;
  /** Set when the text is no longer in the format that was chosen for it. */
  readonly dropsFormat?: true;
}

export interface OfferedEdit extends CheckedEdit {
  readonly label: string;
}

export interface Refusal {
  readonly why: string;
  readonly offers: readonly OfferedEdit[];
  /** The changed scan as a range list, where one can say it. */
  readonly asRangeList: string | null;
}

/** What can be done about a finding that has a fix. */
export interface FixOutcome {
  /** What the user must know before choosing an offer, or how to make the change when there is none. */
  readonly why: string | null;
  readonly offers: readonly (OfferedEdit & { readonly effect: ComparisonSummary })[];
}

export type EditOutcome = CheckedEdit | Refusal;

/** Each key stays once. */
export function movedKeys<K extends string>(keys: readonly K[], before: K | null, after: K | null): K[] {
  const moved = keys.flatMap((key) => (key === before ? (after ?? []) : key)) as K[];
  return [...new Set(after === null ? moved : [...moved, after])];
}
