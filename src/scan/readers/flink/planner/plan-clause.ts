import { isSameUnion } from '../../../../core/ranges/intersect.ts';
import type { RowRange } from '../../../../core/ranges/range.ts';
import { isFalse, isJunction, sourcesOf, testsOf, type Clause, type Test } from './clause.ts';
import { shareOfLimit } from './conjuncts.ts';
import { isPushable, pushedOfNormalForm, pushedOfOuterAnd, speltOut } from './push.ts';
import { simplify, type Settling } from './simplify.ts';

export interface Planned {
  /** As simplified. */
  readonly clause: Clause;
  /** Whether it is turned into conjunctive normal form. */
  readonly isNormalised: boolean;
  /** The row keys that the pushed conjuncts admit. */
  readonly pushed: readonly RowRange[];
  /** Another answer that the planner may give, if there is one, and what decides between them. */
  readonly rival?: { readonly pushed?: readonly RowRange[]; readonly cause: 'limit' | 'order' };
}

/** How far off the estimate of the normal form's size may be, when the planner holds a test or two more or fewer. */
const NEAR_LIMIT = [0.9, 1.1] as const;
/** Repeated tests merge in the normal form, and can shrink it by about this factor. */
const REPEATS_FACTOR = 4;

function planWith(written: Clause, settles: Settling): Planned {
  const clause = speltOut(simplify(written, settles));
  const share = shareOfLimit(clause);
  const isNormalised = share <= 1;
  const pushed = isNormalised ? pushedOfNormalForm(clause) : pushedOfOuterAnd(clause);
  const isNear = share > NEAR_LIMIT[0] && (share < NEAR_LIMIT[1] || (share < REPEATS_FACTOR && hasRepeats(clause)));
  if (!isNear) return { clause, isNormalised, pushed };
  const other = isNormalised ? pushedOfOuterAnd(clause) : pushedOfNormalForm(clause);
  return {
    clause,
    isNormalised,
    pushed,
    rival: isSameUnion(pushed, other) ? undefined : { pushed: other, cause: 'limit' },
  };
}

function hasRepeats(clause: Clause): boolean {
  const tests = testsOf(clause);
  const idOf = (test: Test): string =>
    test.kind === 'other'
      ? test.id
      : `${test.operand.name} ${test.values.length} ${test.values[0]?.start} ${test.values[0]?.end}`;
  return new Set(tests.map(idOf)).size < tests.length;
}

/** Whether an AND and an OR that are not pushed whole lie inside one another, so that the order of rules can matter. */
function isMixed(written: Clause): boolean {
  const hasAlternatives = (clause: Clause): boolean =>
    isJunction(clause) && ((clause.kind === 'any' && clause.parts.length > 1) || clause.parts.some(hasAlternatives));
  return hasAlternatives(written) && !testsOf(written).every(isPushable);
}

/** Follows the planner's three steps, and checks whether the answer hangs on something that Keyspan only approximates. */
export function planClause(written: Clause): Planned {
  const planned = planWith(written, 'as-written');
  if (planned.rival || isPlainConjunction(written) || !isMixed(written)) return planned;
  for (const settles of ['never', 'always'] as const) {
    const { pushed } = planWith(written, settles);
    if (!isSameUnion(pushed, planned.pushed)) return { ...planned, rival: { pushed, cause: 'order' } };
  }
  return isFragile(written) && !isFalse(planned.clause) ? { ...planned, rival: { cause: 'order' } } : planned;
}

/** An empty literal, or a test beside its own negation: the planner has further rules for both. */
function isFragile(written: Clause): boolean {
  const tests = testsOf(written);
  const ids = new Set(tests.map((test) => test.kind === 'other' && test.id));
  return tests.some((test) =>
    test.kind === 'other' ? ids.has(test.negatedId) : test.operand.key?.pushes === 'all' && !isPushable(test),
  );
}

/** Each part of the outer AND is pushed whole, or does not test the key. */
function isPlainConjunction(written: Clause): boolean {
  const isOnKey = (test: Test): boolean =>
    (test.kind === 'values' && test.operand.key !== undefined) ||
    sourcesOf(test.sources).some(({ whyNotPushed }) => whyNotPushed);
  if (written.kind === 'all') return written.parts.every(isPlainConjunction);
  const tests = testsOf(written);
  return tests.every(isPushable) || !tests.some(isOnKey) || tests.length === 1;
}
