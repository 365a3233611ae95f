import { uncertain, type Diagnostic, type Fix, type Span } from '../../../../core/base/finding.ts';
import { list } from '../../../../core/base/words.ts';
import { quoteRange } from '../../../../core/ranges/notation.ts';
import { isWholeTable, WHOLE_TABLE, type RowRange } from '../../../../core/ranges/range.ts';
import { backticked } from '../../../../core/sql/tokens.ts';
import type { Expression } from '../../../../core/sql/tree.ts';
import { quoteCondition } from '../../../../text/passages/sql.ts';
import { rowFilter } from '../../../model/filters.ts';
import type { RangeScan } from '../../../model/scan.ts';
import { isFalse, testsOf, type Clause } from '../planner/clause.ts';
import { planClause, type Planned } from '../planner/plan-clause.ts';
import { isPushable, pushedOfNormalForm } from '../planner/push.ts';
import { ClauseReader, type Doubt, type KeyFacts } from './clause-reader.ts';
import { conditionOfWhere } from './condition.ts';
import { culpritIn, mixedOr, notPushedTests } from './not-pushed.ts';
import { whyNeverPushed } from './operands.ts';
import { rejectionOf } from './rejection.ts';
import type { ColumnScope } from './scope.ts';

export interface WhereContext {
  readonly text: string;
  readonly scope: ColumnScope;
  readonly key: KeyFacts;
  /** Set when nothing at all is pushed. */
  readonly blocker: Blocker | null;
}

export interface Blocker {
  readonly why: string;
  /** Whether the job reads no more than these ranges all the same. */
  isHarmless?(ranges: readonly RowRange[]): boolean;
  fix?(ranges: readonly RowRange[]): Fix | undefined;
}

const SETTLED_BY = 'run EXPLAIN on the query: it prints what was pushed as “filter=[…]”';

export type WhereEffects = Pick<
  RangeScan,
  'intersectedWith' | 'rowFilters' | 'condition' | 'failedNarrowing' | 'diagnostics'
>;

/** What the planner and the connector make of a WHERE clause. */
export function planWhere(where: Expression, context: WhereContext): WhereEffects {
  const { text, scope, key, blocker } = context;
  const reader = new ClauseReader(text, scope, key);
  const planned = planClause(reader.read(where));
  const { clause } = planned;
  // A clause that is false removes the scan, whether or not it could be pushed.
  const isBlocked = blocker !== null && !isFalse(clause);
  const { firstKeyUse } = reader;
  const doubts = isBlocked
    ? []
    : [...reader.doubts.flatMap((doubt) => describeDoubt(context, doubt)), ...describeRival(planned, where)];
  const findings = isBlocked ? blocked(planned, reader, context, blocker) : notPushed(planned, where, reader, context);
  const pushed = isBlocked ? [WHOLE_TABLE] : planned.pushed;
  const isResidual = isBlocked || !testsOf(clause).every(isPushable);
  const pushedBy = (test: Expression, isNegated: boolean): readonly RowRange[] | undefined => {
    const alone = new ClauseReader(text, scope, key).read(test, isNegated);
    return testsOf(alone).every(isPushable) ? pushedOfNormalForm(alone) : undefined;
  };
  return {
    intersectedWith: {
      kind: 'where',
      ranges: isBlocked ? [] : reader.written,
      from: where.from,
      to: where.to,
      pushed,
      tests: reader.keyTests,
      rejectionOf: (rowKey) =>
        key.field ? rejectionOf(where, rowKey, { type: key.field.type, isKey: scope.isKey, pushedBy }) : undefined,
    },
    rowFilters: isResidual ? [rowFilter(where)] : [],
    condition:
      isResidual && key.field
        ? conditionOfWhere(
            where,
            {
              text,
              type: key.field.type,
              isKey: scope.isKey,
              mentionsKey: (node) => scope.mentionsKey(node),
              pushedBy,
            },
            pushed,
          )
        : undefined,
    failedNarrowing:
      firstKeyUse && (isBlocked || reader.doubts.length === 0)
        ? {
            span: firstKeyUse.predicate,
            why: `WHERE tests the row key, to no effect. ${isBlocked ? blocker.why : whyWhole(context, clause)}`,
          }
        : undefined,
    diagnostics: [...doubts, ...findings],
  };
}

function quoted({ text, key }: WhereContext, span: Span): string {
  return quoteCondition(text, span, key.field?.name);
}

function whyWhole(context: WhereContext, clause: Clause): string {
  const culprit = culpritIn(clause);
  if (culprit) return `Its key tests share an OR with ${quoted(context, culprit)}, which is not pushed.`;
  return testsOf(clause).every(isPushable)
    ? 'Its comparisons together admit every key.'
    : 'Whatever is not pushed counts as every key, and nothing else narrows the scan.';
}

function notPushed(
  planned: Planned,
  where: Expression,
  { firstKeyUse }: ClauseReader,
  { text, scope, key }: WhereContext,
): Diagnostic[] {
  if (!key.field) return [];
  const { type, name } = key.field;
  const reference = firstKeyUse?.reference;
  const context = {
    text,
    type,
    where,
    isKey: scope.isKey,
    keyName: name,
    keyText: reference ? text.slice(reference.from, reference.to) : backticked(name),
    canPush: whyNeverPushed(type, key.rejectsTrailingBytes) === undefined,
  };
  return [...notPushedTests(planned, context), ...mixedOr(planned, context)];
}

function blocked(
  { clause }: Planned,
  { firstKeyUse }: ClauseReader,
  context: WhereContext,
  blocker: Blocker,
): Diagnostic[] {
  const wanted = pushedOfNormalForm(clause);
  const narrows = !isWholeTable(wanted);
  if (!firstKeyUse || (narrows && blocker.isHarmless?.(wanted))) return [];
  const span = firstKeyUse.predicate;
  return [
    {
      code: 'not-pushed',
      title: `${quoted(context, span)} does not narrow the scan`,
      detail: `${blocker.why} Flink filters the rows after they are read.`,
      span,
      fix: narrows && wanted.length > 0 ? blocker.fix?.(wanted) : undefined,
    },
  ];
}

function describeDoubt(context: WhereContext, { span, why, isConstant }: Doubt): Diagnostic[] {
  const title = `Keyspan cannot evaluate ${quoted(context, span)}`;
  const bound: Diagnostic = { code: 'upper-bound', title, detail: `${why} The answer is an upper bound.`, span };
  return isConstant ? [bound] : [bound, uncertain('Flink may push more than Keyspan can tell', '', SETTLED_BY, span)];
}

const RIVAL_CAUSES = {
  limit: [
    "The clause is near the size at which Flink's planner stops separating key tests from others",
    'If it falls on the other side',
  ],
  order: ["What is pushed depends on the order in which Flink's planner simplifies the clause", 'In another order'],
} as const;

function describeRival({ rival }: Planned, where: Span): Diagnostic[] {
  if (!rival) return [];
  const [title, lead] = RIVAL_CAUSES[rival.cause];
  const { pushed } = rival;
  if (!pushed) return [uncertain(title, '', SETTLED_BY, where)];
  const keys = isWholeTable(pushed)
    ? 'every key'
    : list(pushed.slice(0, 3).map(quoteRange), 3, pushed.length) || 'no key';
  return [uncertain(title, `${lead}, WHERE admits ${keys}.`, SETTLED_BY, where)];
}
