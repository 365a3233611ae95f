import { groupBy } from '../../../../core/base/search.ts';
import { unionAll } from '../../../../core/ranges/coalesce.ts';
import { complement, intersectAll, intersectCoalesced, rangeHolding } from '../../../../core/ranges/intersect.ts';
import { isSingleKey, isWholeTable, type RowRange } from '../../../../core/ranges/range.ts';
import {
  conjunctsOf,
  FALSE,
  isJunction,
  isSameClause,
  junction,
  TRUE,
  type Clause,
  type ClauseOperand,
  type Junction,
  type ValueTest,
} from './clause.ts';

/* Step 1. Under one AND or OR the comparisons of each operand merge, and bounds settle the comparisons nested beside them. */

/** What the comparisons around a place say of each operand. */
type Known = ReadonlyMap<ClauseOperand, readonly RowRange[]>;

const NOTHING_KNOWN: Known = new Map();
const MOST_ROUNDS = 5;

/** Whether bounds settle the tests nested beside them. That depends on the order of the planner's rules, which the first follows best. */
export type Settling = 'as-written' | 'never' | 'always';

/** The planner goes round until nothing changes, and folds constants only after the first round. */
export function simplify(written: Clause, settles: Settling): Clause {
  let clause = written;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const next = withFactorsPulled(new Round(settles, round === 0).simplify(clause, NOTHING_KNOWN));
    if (next.kind === 'other' || (round > 0 && isSameClause(next, clause))) return next;
    clause = next;
  }
  return clause;
}

/** One comparison, as opposed to a set that takes several to spell. */
function isComparison({ values, takesNull }: ValueTest): boolean {
  const [first, second] = values;
  if (!first || takesNull || values.length > 2 || isWholeTable(values)) return false;
  if (!second) return first.start === '' || first.end === '' || isSingleKey(first);
  return first.start === '' && second.end === '' && first.end === second.start;
}

/** The planner does not notice that such an OR admits every value, while another test stands beside it. */
function isListThenExclusion(tests: readonly ValueTest[]): boolean {
  const at = tests.findIndex(({ values }) => values.length !== 1 || !isSingleKey(values[0]!));
  return at >= 2 && isComparison(tests[at]!) && tests[at]!.values.length === 2;
}

/** Brackets inside one AND or OR mean nothing to the planner, however deep they go. */
function flatParts({ kind, parts }: Junction, flat: Clause[] = []): Clause[] {
  for (const part of parts) {
    if (isJunction(part) && part.kind === kind) flatParts(part, flat);
    else flat.push(part);
  }
  return flat;
}

class Round {
  private readonly settles: Settling;
  private readonly isFirst: boolean;

  constructor(settles: Settling, isFirst: boolean) {
    this.settles = settles;
    this.isFirst = isFirst;
  }

  simplify(clause: Clause, known: Known): Clause {
    if (clause.kind === 'other') return clause;
    if (clause.kind === 'values') return this.settled(clause, known);
    const flat = junction(clause.kind, flatParts(clause));
    if (flat.kind !== clause.kind) return this.simplify(flat, known);
    const inner = this.learn(flat, known);
    const parts = flat.parts.map((part) => this.simplify(part, this.isBound(part) ? known : inner));
    const result = junction(flat.kind, parts);
    return result.kind === flat.kind ? this.merged(result) : result;
  }

  private isUsable(clause: Clause): clause is ValueTest {
    return clause.kind === 'values' && !(this.isFirst && clause.isUnfolded);
  }

  private isBound(clause: Clause): boolean {
    if (!this.isUsable(clause) || this.settles === 'never') return false;
    return this.settles === 'always' ? !clause.takesNull : clause.isMergedEarly || isComparison(clause);
  }

  /** Under AND its own comparisons hold. Under OR they have failed, which says nothing of an operand that may be null. */
  private learn({ kind, parts }: Junction, known: Known): Known {
    if (parts.every((part) => part.kind === 'other' || this.isBound(part))) return known;
    const bounds = parts.filter((part): part is ValueTest => this.isBound(part));
    const learnt = new Map(known);
    for (const [operand, tests] of byOperand(bounds)) {
      if (kind === 'any' && operand.isNullable) continue;
      const sets = tests.map(({ values }) => values);
      const own = kind === 'all' ? intersectAll(sets) : complement(unionAll(sets));
      const outer = known.get(operand);
      learnt.set(operand, outer ? intersectCoalesced(outer, own) : own);
    }
    return learnt;
  }

  private settled(test: ValueTest, known: Known): Clause {
    const possible = known.get(test.operand);

    if (!possible || !this.isUsable(test)) return trivial(test);
    if (test.values.length === 0 || isWholeTable(test.values)) return test.values.length === 0 ? FALSE : TRUE;
    if (!this.isBound(test)) return trivial(test);
    const passing = intersectCoalesced(test.values, possible);
    if (passing.length === 0) return FALSE;
    if (passing.length === possible.length && isSameClause({ ...test, values: passing }, { ...test, values: possible }))
      return TRUE;

    return passing.length === 1 && isSingleKey(passing[0]!) ? { ...test, values: passing } : test;
  }

  private merged({ kind, parts }: Junction): Clause {
    const groups = byOperand(parts.filter((part) => this.isUsable(part)));
    const merged = new Map([...groups].map(([operand, tests]) => [operand, mergedTests(kind, tests)]));
    const required = new Set(kind === 'all' ? parts.map((part) => part.kind === 'other' && part.requires) : []);
    // Beside other tests, plain comparisons are only merged once some operand's make a set.
    const makesSet = [...merged].some(([operand, test]) => groups.get(operand)!.length > 1 && !isComparison(test));
    const isLeftApart = (tests: readonly ValueTest[]): boolean =>
      kind === 'all' && !makesSet && tests.length < parts.length && tests.every(isComparison);

    const staysAsWritten = (tests: readonly ValueTest[], { values }: ValueTest): boolean =>
      kind === 'any' && tests.length < parts.length && isWholeTable(values) && isListThenExclusion(tests);
    const seen = new Set<string>();
    const kept: Clause[] = [];
    for (const part of parts) {
      if (part.kind === 'other') {
        if (!seen.has(part.id)) kept.push(part);
        seen.add(part.id);
      } else if (!this.isUsable(part)) kept.push(part);
      else if (groups.get(part.operand)![0] === part) {
        const tests = groups.get(part.operand)!;
        const test = merged.get(part.operand)!;
        if (required.has(test.operand) && test.values.length === 0) return FALSE;
        if (required.has(test.operand) && isWholeTable(test.values)) continue;
        if (staysAsWritten(tests, test)) kept.push(...tests);
        else kept.push(...(isLeftApart(tests) ? withExclusionsApart(tests, test) : [trivial(test)]));
      }
    }
    return junction(kind, withoutRepeatedJunctions(kept));
  }
}

function trivial(test: ValueTest): Clause {
  const { values, takesNull, operand } = test;
  if (values.length === 0 && !(takesNull && operand.isNullable)) return FALSE;
  return isWholeTable(values) && (takesNull || !operand.isNullable) ? TRUE : test;
}

function mergedTests(kind: Junction['kind'], tests: readonly ValueTest[]): ValueTest {
  if (tests.length === 1) return tests[0]!;
  const sets = tests.map(({ values }) => values);
  return {
    kind: 'values',
    operand: tests[0]!.operand,
    values: kind === 'all' ? intersectAll(sets) : unionAll(sets),
    takesNull: kind === 'all' ? tests.every(({ takesNull }) => takesNull) : tests.some(({ takesNull }) => takesNull),
    sources: tests.map(({ sources }) => sources),
  };
}

/** Past this many parts, a repeat makes no difference to any later step. */
const MOST_COMPARED = 50;

function withoutRepeatedJunctions(parts: Clause[]): Clause[] {
  if (parts.length > MOST_COMPARED) return parts;
  return parts.filter((part, at) => !isJunction(part) || parts.findIndex((each) => isSameClause(each, part)) === at);
}

/** `(a AND b) OR (a AND c)` becomes `a AND (b OR c)`, but only for an OR that no other OR contains. */
function withFactorsPulled(clause: Clause): Clause {
  if (clause.kind === 'all') return junction('all', clause.parts.map(withFactorsPulled));
  if (clause.kind !== 'any' || clause.parts.length === 0) return clause;
  const branches = clause.parts.map(conjunctsOf);
  const holds = (branch: readonly Clause[], part: Clause): boolean => branch.some((each) => isSameClause(each, part));
  const factors = branches[0]!
    .slice(0, MOST_COMPARED)
    .filter((part) => branches.every((branch) => holds(branch, part)));
  if (factors.length === 0) return clause;
  const rest = branches.map((branch) =>
    junction(
      'all',
      branch.filter((part) => !holds(factors, part)),
    ),
  );
  return junction('all', [...factors, junction('any', rest)]);
}

/** A `<>` stays beside the bound that it is ANDed with, unless the comparisons before it have settled it. */
function withExclusionsApart(tests: readonly ValueTest[], merged: ValueTest): Clause[] {
  const isExclusion = ({ values }: ValueTest): boolean => values.length === 2;
  const bounds = tests.filter((test) => !isExclusion(test));
  const isBound = isComparison(merged) && !isSingleKey(merged.values[0]!);
  if (!isBound || bounds.length === 0 || tests.length > MOST_COMPARED) return [trivial(merged)];
  const isOpen = (test: ValueTest, at: number): boolean =>
    tests.slice(0, at).every(({ values }) => rangeHolding(values, test.values[0]!.end) >= 0);
  return [...tests.filter((test, at) => isExclusion(test) && isOpen(test, at)), mergedTests('all', bounds)];
}

function byOperand(tests: readonly ValueTest[]): Map<ClauseOperand, ValueTest[]> {
  return groupBy(tests, ({ operand }) => operand);
}
