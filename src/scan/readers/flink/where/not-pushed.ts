import { collapse, type Diagnostic, type Span } from '../../../../core/base/finding.ts';
import { groupBy } from '../../../../core/base/search.ts';
import { quote } from '../../../../core/base/words.ts';
import { unionAll } from '../../../../core/ranges/coalesce.ts';
import { complement, intersectAll, isWithin } from '../../../../core/ranges/intersect.ts';
import { WHOLE_TABLE, type RowRange } from '../../../../core/ranges/range.ts';
import type { Expression } from '../../../../core/sql/tree.ts';
import { quoteCondition } from '../../../../text/passages/sql.ts';
import { conjunctsOf, isJunction, sourcesOf, testsOf, type Clause, type WrittenPredicate } from '../planner/clause.ts';
import type { Planned } from '../planner/plan-clause.ts';
import { isPushable, pushedOfNormalForm } from '../planner/push.ts';
import { prefixTestOf, pushableRewrite, type RewriteContext } from './pushable-rewrite.ts';
import { predicateOfType } from './write-predicate.ts';

/* Says which part of a clause keeps the key from being pushed, and offers a form that is pushed. */

export interface NotPushedContext extends RewriteContext {
  readonly where: Expression;
  readonly keyName: string;
  /** How the query names the key. */
  readonly keyText: string;
  /** Whether the connector takes any comparison of this key. */
  readonly canPush: boolean;
}

/** The key's predicates that stay with Flink at some cost, each once. */
function leftToFlink(clause: Clause, isKey: RewriteContext['isKey']): WrittenPredicate[] {
  const found = new Map<Expression, WrittenPredicate>();
  const visit = (node: Clause, bounds: readonly RowRange[]): void => {
    if (isJunction(node)) {
      const own = node.parts.filter((part) => !isJunction(part) && isPushable(part));
      const sets = own.length === node.parts.length ? [] : own.map(pushedOfNormalForm);
      // Under an OR, a test only costs the keys that its pushed neighbours do not admit anyway.
      const inner = intersectAll([bounds, ...(node.kind === 'all' ? sets : [complement(unionAll(sets))])]);
      for (const part of node.parts) visit(part, inner);
    } else if (!isPushable(node)) {
      for (const source of sourcesOf(node.sources)) {
        if (source.whyNotPushed && !found.has(source.whole) && !isFree(source, bounds, isKey))
          found.set(source.whole, source);
      }
    }
  };
  visit(clause, [WHOLE_TABLE]);
  return [...found.values()];
}

/** A pattern beside bounds that already hold the scan to its prefix costs nothing. */
function isFree(
  { whole, isNegated }: WrittenPredicate,
  bounds: readonly RowRange[],
  isKey: RewriteContext['isKey'],
): boolean {
  const test = isNegated === (whole.kind === 'like' && whole.negated) ? prefixTestOf(whole) : undefined;
  return test !== undefined && isKey(test.column) && isWithin(bounds, [test.range]);
}

export function notPushedTests({ clause }: Planned, context: NotPushedContext): Diagnostic[] {
  const tests = leftToFlink(clause, context.isKey).map((source) => ({
    source,
    edit: context.canPush ? pushableRewrite(source, context) : undefined,
  }));
  // Those with a fix stand apart from those without, so that a fix removes its whole finding.
  const groups = groupBy(tests, ({ source, edit }) => `${edit === undefined} ${source.whyNotPushed}`);
  return [...groups.values()].flatMap((group) =>
    collapse(group, ({ source: { whole, whyNotPushed }, edit }) => ({
      code: 'not-pushed',
      title: `${quoteCondition(context.text, whole, context.keyName)} does not narrow the scan`,
      detail: `${whyNotPushed} Flink filters the rows after they are read.`,
      span: whole,
      fix: edit && { label: `Use ${quote(edit.insert)}`, edits: group.map((each) => each.edit!) },
    })),
  );
}

/** The first test that is not pushed, in the first conjunct that also has one that could be. */
export function culpritIn(clause: Clause): Span | undefined {
  for (const conjunct of conjunctsOf(clause)) {
    const tests = testsOf(conjunct);
    const culprit = tests.find((test) => !isPushable(test));
    if (culprit && tests.some(isPushable)) return sourcesOf(culprit.sources)[0]!.whole;
  }
  return undefined;
}

/** An OR of key tests and other tests that is too large for the normal form. */
export function mixedOr({ clause, isNormalised, pushed }: Planned, context: NotPushedContext): Diagnostic[] {
  const union = isNormalised ? pushed : pushedOfNormalForm(clause);
  const culprit = isNormalised || isWithin(pushed, union) ? undefined : culpritIn(clause);
  if (!culprit) return [];
  const { text, where } = context;
  const tests = predicateOfType(union, context.keyText, context.type);
  const [open, close] = where.kind === 'or' ? ['(', ')'] : ['', ''];
  const edits = [
    ...(open ? [{ from: where.from, to: where.from, insert: open }] : []),
    { from: where.to, to: where.to, insert: `${close}\n  AND (${tests})` },
  ];
  return [
    {
      code: 'not-pushed',
      title: `The key tests in the OR with ${quoteCondition(text, culprit, context.keyName)} do not narrow the scan`,
      detail:
        'An OR is pushed only if all of it tests the key. Flink can separate the key tests from the rest, but gives up when that would more than double the size of the clause.',
      span: culprit,
      fix: tests === null ? undefined : { label: 'AND it with the union of its key tests', edits },
    },
  ];
}
