import type { Span } from '../../core/base/finding.ts';
import type { Key } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { intersectAll, rangeHolding } from '../../core/ranges/intersect.ts';
import { prefixRange, type RowRange, WHOLE_TABLE } from '../../core/ranges/range.ts';
import type { ConditionLeaf, KeyCondition, Truth } from '../model/key-conditions.ts';
import { matcherOf } from '../patterns/matchers.ts';
import { prefixesOf } from '../patterns/prefixes.ts';

/* What the filters that look at the key make of a key that is read. */

/** One object stands for all keys with the same outcome and cause, so a million keys make none. */
export interface KeyOutcome {
  readonly isReturned: Truth;
  /** The filter that drops it, or that Keyspan cannot evaluate. */
  readonly filter?: Span;
}

export type Judge = (key: Key) => KeyOutcome;

const RETURNED: KeyOutcome = { isReturned: true };
const judges = new WeakMap<KeyCondition, Judge>();

/** Call it inside `whenLoaded`. */
export function judgeOf(condition: KeyCondition | undefined): Judge {
  if (!condition) return () => RETURNED;
  if (!judges.has(condition)) judges.set(condition, newJudge(condition, undefined));
  return judges.get(condition)!;
}

function newJudge(condition: KeyCondition, filter: Span | undefined): Judge {
  if (condition.kind === 'written') return newJudge(condition.inner, condition.span);
  const [dropped, unknown] = [false, null].map((isReturned) => ({ isReturned, filter })) as [KeyOutcome, KeyOutcome];
  if (!('parts' in condition)) {
    const holds = testOf(condition);
    return (key) => {
      const truth = holds(key);
      return truth ? RETURNED : truth === null ? unknown : dropped;
    };
  }
  const parts = condition.parts.map((part) => newJudge(part, filter));
  const isAll = condition.kind === 'all';
  return (key) => {
    let undecided: KeyOutcome | undefined;
    let failed: KeyOutcome | undefined;
    for (const part of parts) {
      const outcome = part(key);
      if (outcome.isReturned === !isAll) return outcome;
      if (outcome.isReturned === null) undecided ??= outcome;
      else if (!failed?.filter) failed = outcome;
    }
    // Where every side of a written union fails, no one side is the cause.
    return undecided ?? (isAll ? RETURNED : filter || !failed ? dropped : failed);
  };
}

function testOf(leaf: ConditionLeaf): (key: Key) => Truth {
  if (leaf.kind === 'test') return leaf.holds;
  if (leaf.kind === 'ranges') return (key) => rangeHolding(leaf.ranges, key) >= 0;
  if (leaf.kind !== 'pattern') return () => (leaf.kind === 'cells' ? true : null);
  const matcher = matcherOf(leaf.pattern);
  if (matcher.kind !== 'runs') return () => null;
  return (key) => {
    const truth = matcher.matches(key);
    return truth === null ? null : truth !== leaf.isNegated;
  };
}

/** Coalesced ranges that hold every key which passes. */
export function rangesAround(condition: KeyCondition): readonly RowRange[] {
  switch (condition.kind) {
    case 'written':
      return rangesAround(condition.inner);
    case 'all':
      return intersectAll(condition.parts.map(rangesAround));
    case 'any':
      return coalesce(condition.parts.flatMap(rangesAround));
    case 'ranges':
      return condition.ranges;
    case 'pattern':
      return condition.isNegated || matcherOf(condition.pattern).kind !== 'runs'
        ? [WHOLE_TABLE]
        : coalesce(prefixesOf(condition.pattern).map(prefixRange));
    default:
      return [WHOLE_TABLE];
  }
}
