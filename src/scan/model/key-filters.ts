import { EMPTY_KEY, type Key } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { intersectAll, intersectCoalesced, subtract } from '../../core/ranges/intersect.ts';
import {
  between,
  halfOpen,
  isWholeTable,
  prefixRange,
  sameEnd,
  sameStart,
  singleKey,
  WHOLE_TABLE,
  type RowRange,
} from '../../core/ranges/range.ts';
import {
  CANNOT_TELL,
  type JavaFlags,
  type KeyCondition,
  looksAtKey,
  matching,
  passingAll,
  passingAny,
  within,
} from './key-conditions.ts';

/* HBase's filters, which may narrow a scan, as the ranges of keys that they let through. */

export interface KeyFilter {
  /** Coalesced. */
  readonly ranges: readonly RowRange[];
  /** What a key must meet, when the filter also drops rows by something other than the ranges. */
  readonly residue?: KeyCondition;
  /** Whether it can end the scan before the ranges do. */
  readonly stopsEarly: boolean;
  /** What the server reads and drops: the rows before its first key, or all others that the scan covers. */
  readonly wastes?: 'before' | 'all';
}

/** The rows that a filter is applied to. */
export interface ScannedRows {
  readonly range: RowRange;
  readonly isReversed: boolean;
}

export type Comparison = '<' | '<=' | '=' | '!=' | '>=' | '>';

export const NO_FILTER: KeyFilter = { ranges: [WHOLE_TABLE], stopsEarly: false };

/** One that leaves the ranges as they are. */
export function residualFilter(residue: KeyCondition): KeyFilter {
  return { ...NO_FILTER, residue };
}

function conditionOfKeyFilter({ residue, ranges }: KeyFilter): KeyCondition {
  return residue ?? within(ranges);
}

/** What a RegexStringComparator passes. Null stands for a pattern that is not known. */
export function regexComparison(
  source: string | null,
  isNegated: boolean,
  flags: JavaFlags = { isDotAll: true },
): KeyCondition {
  return source === null ? CANNOT_TELL : matching({ syntax: 'java', source, flags }, isNegated);
}

export function prefixFilter(prefix: Key): KeyFilter {
  return { ...NO_FILTER, ranges: [prefixRange(prefix)], wastes: 'before' };
}

/** It ends the scan at the first row past its key, and every row is past the empty key. */
export function inclusiveStopFilter(key: Key, { isReversed }: ScannedRows): KeyFilter {
  if (isReversed) return { ...NO_FILTER, ranges: [halfOpen(key, EMPTY_KEY)] };
  return { ...NO_FILTER, ranges: key === '' ? [] : [between(EMPTY_KEY, false, key, true)] };
}

/** Keeps a row whose key, or as many of its first bytes as `key` has, compares so with `key`. */
export function comparisonFilter(comparison: Comparison, key: Key, isOfPrefix: boolean): KeyFilter {
  const equal = isOfPrefix ? [prefixRange(key)] : key === '' ? [] : [singleKey(key)];
  const below = key === '' ? [] : [halfOpen(EMPTY_KEY, key)];
  const above = subtract([WHOLE_TABLE], coalesce([...below, ...equal]));
  const sides = {
    '<': [below],
    '<=': [below, equal],
    '=': [equal],
    '!=': [below, above],
    '>=': [equal, above],
    '>': [above],
  };
  return { ...NO_FILTER, ranges: coalesce(sides[comparison].flat()), wastes: 'all' };
}

/** It ends the scan at the first row that fails. That is no sooner than its keys end, if they start where the scan does. */
export function whileMatching(inner: KeyFilter, { range, isReversed }: ScannedRows): KeyFilter {
  const [first, second] = intersectCoalesced([range], inner.ranges);
  const startsAtOnce = !first || (isReversed ? sameEnd : sameStart)(first, range);
  const { ranges, residue } = inner;
  // Whether a key that passes comes back then depends on the rows before it.
  const endsByKey = residue ? looksAtKey(residue) : second !== undefined || !startsAtOnce;
  return {
    ranges,
    residue: endsByKey ? passingAll([conditionOfKeyFilter(inner), CANNOT_TELL]) : residue,
    stopsEarly: inner.stopsEarly || endsByKey || residue !== undefined,
  };
}

export function allOf(parts: readonly KeyFilter[]): KeyFilter {
  const wastes = parts.filter(({ ranges }) => !isWholeTable(ranges)).map((part) => part.wastes);
  const least = wastes.includes(undefined) ? undefined : (wastes.find((each) => each === 'before') ?? wastes[0]);
  return { ...traitsOf(parts, passingAll), ranges: intersectAll(parts.map(({ ranges }) => ranges)), wastes: least };
}

export function anyOf(parts: readonly KeyFilter[]): KeyFilter {
  const wastes = parts.map((part) => part.wastes);
  const most = wastes.find((each) => each === 'all') ?? wastes.find(Boolean);
  return { ...traitsOf(parts, passingAny), ranges: coalesce(parts.flatMap(({ ranges }) => ranges)), wastes: most };
}

function traitsOf(parts: readonly KeyFilter[], join: typeof passingAll): Pick<KeyFilter, 'residue' | 'stopsEarly'> {
  return {
    residue: parts.some(({ residue }) => residue) ? join(parts.map(conditionOfKeyFilter)) : undefined,
    stopsEarly: parts.some(({ stopsEarly }) => stopsEarly),
  };
}
