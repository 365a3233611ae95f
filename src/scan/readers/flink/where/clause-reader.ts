import { refusal, type Span } from '../../../../core/base/finding.ts';
import { checkCount, checkKeySize } from '../../../../core/base/limits.ts';
import type { Key } from '../../../../core/keys/key.ts';
import { complement } from '../../../../core/ranges/intersect.ts';
import { between, spanning, WHOLE_TABLE, type RowRange } from '../../../../core/ranges/range.ts';
import { MIRRORED, OPPOSITE, passing } from '../../../../core/sql/comparisons.ts';
import { fold } from '../../../../core/sql/constants.ts';
import {
  childrenOf,
  someNode,
  type ComparisonOperator,
  type Expression,
  type ExpressionOf,
  type Field,
  type SqlType,
} from '../../../../core/sql/tree.ts';
import { compareConstants, truthOf } from '../../../../core/sql/truth.ts';
import type { SourcedRange } from '../../../model/ranges.ts';
import type { KeyTest } from '../../../model/where.ts';
import {
  FALSE,
  TRUE,
  type Clause,
  type ClauseOperand,
  type OtherTest,
  type WrittenPredicate,
} from '../planner/clause.ts';
import { junctionOf } from '../planner/long-junction.ts';
import { EMPTY_VALUE } from '../planner/sort-keys.ts';
import { checkComparable, isOrderedKey, keyRulesOf, meet, whyNeverPushed } from './operands.ts';
import { pairBounds } from './pair-bounds.ts';
import type { ColumnScope } from './scope.ts';

export interface KeyFacts {
  readonly field: Field | null;
  readonly isNullable: boolean;
  readonly rejectsTrailingBytes: boolean;
}

/** Where in the clause an expression stands. */
interface PredicateContext {
  readonly isNegated: boolean;
  readonly isOperand: boolean;
  /** Gathers the ranges under the nearest AND. */
  readonly siblings: SourcedRange[];
}

/** One comparison, after BETWEEN and IN are expanded and any NOT is applied. */
interface Leaf {
  readonly operator: ComparisonOperator;
  readonly left: Expression;
  readonly right: Expression;
  readonly span: Span;
  readonly isListItem?: true;
}

export interface Doubt {
  readonly span: Span;
  readonly why: string;
  /** Whether it is a constant that Keyspan cannot evaluate. Otherwise it is a form that the planner may simplify. */
  readonly isConstant: boolean;
}

const CAST_KEY = 'and a cast key is not pushed.';

/** Turns a WHERE clause into the planner's own form, and notes the ranges that it spells out. */
export class ClauseReader {
  /** The ranges that comparisons of an ordered key spell out, before anything is intersected. */
  readonly written: SourcedRange[] = [];
  readonly keyTests: KeyTest[] = [];
  readonly doubts: Doubt[] = [];
  /** How the query names the key, and the first predicate that tries to narrow it. */
  firstKeyUse: { readonly reference: Span | null; readonly predicate: Span } | undefined;
  private readonly text: string;
  private readonly scope: ColumnScope;
  private readonly key: KeyFacts;
  private readonly operands = new Map<string, ClauseOperand>();

  constructor(text: string, scope: ColumnScope, key: KeyFacts) {
    this.text = text;
    this.scope = scope;
    this.key = key;
  }

  read(where: Expression, isNegated = false): Clause {
    const clause = this.branch(where, isNegated);
    checkCount(this.written.length, 'ranges');
    return clause;
  }

  /** The whole clause or one side of an OR, within which bounds pair up. */
  private branch(node: Expression, isNegated: boolean): Clause {
    const siblings: SourcedRange[] = [];
    const clause = this.convert(node, { isNegated, isOperand: false, siblings });
    for (const range of siblings.length < 2 ? siblings : pairBounds(siblings)) this.written.push(range);
    return clause;
  }

  private convert(node: Expression, place: PredicateContext): Clause {
    const { isNegated, isOperand, siblings } = place;
    const source = { whole: node, isNegated, isOperand };
    switch (node.kind) {
      case 'not':
        return this.convert(node.operand, { isNegated: !isNegated, isOperand: true, siblings });
      case 'and':
      case 'or':
        checkCount(node.operands.length, 'ranges');
        return (node.kind === 'and') === isNegated
          ? junctionOf('any', node.operands, (each) => this.branch(each, isNegated))
          : junctionOf('all', node.operands, (each) => this.convert(each, { isNegated, isOperand: false, siblings }));
      case 'compare': {
        const operator = isNegated ? OPPOSITE[node.operator] : node.operator;
        return this.compare({ operator, left: node.left, right: node.right, span: node }, source, siblings);
      }
      case 'in':
        return this.list(node, source);
      case 'between':
        return this.between(node, source);
      case 'is':
        return this.isTest(node, place);
      default:
        return this.otherTest(node, source, siblings);
    }
  }

  private list(node: ExpressionOf<'in'>, source: WrittenPredicate): Clause {
    checkCount(node.items.length, 'ranges', node.operand);
    const excludes = source.isNegated !== node.negated;
    const operator = excludes ? '<>' : '=';
    const columns = rowItems(node.operand);
    const has = (kind: Expression['kind']): boolean => node.items.some((each) => each.kind === kind);
    if (has('string') && has('number')) throw refusal('Flink refuses a list that mixes strings and numbers', node);
    const item = (right: Expression): Clause => {
      const values = rowItems(right);
      if (!columns || values?.length !== columns.length)
        return this.compare(
          { operator, left: node.operand, right, span: right, isListItem: true },
          source,
          this.written,
        );
      const parts = columns.map((left, at) =>
        this.compare({ operator, left, right: values[at]!, span: values[at]!, isListItem: true }, source, this.written),
      );
      return { kind: excludes ? 'any' : 'all', parts };
    };
    return junctionOf(excludes ? 'all' : 'any', node.items, item);
  }

  private between(node: ExpressionOf<'between'>, source: WrittenPredicate): Clause {
    const excludes = source.isNegated !== node.negated;
    const span = (low: Expression, high: Expression): Clause => {
      const sides: SourcedRange[] = [];
      const side = (operator: ComparisonOperator, right: Expression): Clause =>
        this.compare(
          { operator: excludes ? OPPOSITE[operator] : operator, left: node.operand, right, span: node },
          source,
          sides,
        );
      const parts = [side('>=', low), side('<=', high)];
      const [lower, upper] = sides;
      if (lower && upper && !node.symmetric) {
        const range = excludes
          ? between(lower.range.end, false, upper.range.start, true)
          : spanning(lower.range, upper.range);
        this.written.push({ ...lower, range, kind: excludes ? 'excluded' : 'range' });
      }
      return { kind: excludes ? 'any' : 'all', parts };
    };
    if (!node.symmetric) return span(node.low, node.high);
    return { kind: excludes ? 'all' : 'any', parts: [span(node.low, node.high), span(node.high, node.low)] };
  }

  private isTest(node: ExpressionOf<'is'>, place: PredicateContext): Clause {
    this.scope.checkColumn(node.operand);
    const source = { whole: node, isNegated: place.isNegated, isOperand: place.isOperand };
    const isInverted = place.isNegated !== node.negated;
    const field = node.test === 'NULL' ? this.scope.fieldOf(node.operand) : undefined;
    if (field) return this.nullTest(field, !isInverted, source);
    if (!isInverted && (node.test === 'TRUE' || node.test === 'FALSE'))
      return this.convert(node.operand, { ...place, isNegated: node.test === 'FALSE', isOperand: true });
    return this.constantTest(node, source) ?? this.unmerged(source, 'Only plain comparisons of the key are pushed.');
  }

  private nullTest(field: Field, wantsNull: boolean, sources: WrittenPredicate): Clause {
    return {
      kind: 'values',
      operand: this.operandOf(field),
      values: wantsNull ? [] : [WHOLE_TABLE],
      takesNull: wantsNull,
      sources,
    };
  }

  private constantTest(node: Expression, { isNegated }: WrittenPredicate): Clause | undefined {
    const truth = truthOf(node);
    if (truth === undefined) return undefined;
    return truth === !isNegated ? TRUE : FALSE;
  }

  private otherTest(node: Expression, source: WrittenPredicate, siblings: SourcedRange[]): Clause {
    const known = this.constantTest(node, source);
    if (known) return known;
    if (node.kind === 'call' && node.name === 'IS NOT DISTINCT FROM' && !source.isNegated) {
      const [left, right] = node.operands as [Expression, Expression];
      if (right.kind !== 'null' && fold(right))
        return this.compare({ operator: '=', left, right, span: node }, source, siblings);
    }
    this.scope.checkColumn(node.kind === 'like' ? node.operand : node);
    if (node.kind !== 'like') return this.unmerged(source);
    const field = this.scope.fieldOf(node.operand);
    const isEverything =
      node.pattern.kind === 'string' && node.pattern.value === '%' && node.negated === source.isNegated;
    if (field && isEverything) return this.nullTest(field, false, source);
    const test = this.unmerged(source, 'The connector never pushes LIKE, even with a plain prefix.');
    return field && node.negated === source.isNegated ? { ...test, requires: this.operandOf(field) } : test;
  }

  private compare(leaf: Leaf, source: WrittenPredicate, siblings: SourcedRange[]): Clause {
    const { scope } = this;
    scope.checkColumn(leaf.left);
    scope.checkColumn(leaf.right);
    const isMirrored = !scope.fieldOf(leaf.left) || (!scope.isKey(leaf.left) && scope.isKey(leaf.right));
    const [column, other] = isMirrored ? [leaf.right, leaf.left] : [leaf.left, leaf.right];
    const operator = isMirrored ? MIRRORED[leaf.operator] : leaf.operator;
    const field = scope.fieldOf(column);
    const constant = fold(other);
    if (!field || constant?.kind === 'null') {
      const truth = compareConstants(operator, fold(column), constant);
      if (truth === undefined) return this.unmerged(source, undefined, leaf);
      return truth ? TRUE : FALSE;
    }
    const isKey = field === this.key.field;
    if (isKey && other.kind !== 'subquery') this.firstKeyUse ??= { reference: column, predicate: source.whole };
    if (!constant) return this.unmerged(source, 'The key is not compared with a constant.', leaf, other);

    const isEquality = operator === '=' || operator === '<>';
    const plainUse = isEquality ? 'equality' : 'order';
    const use = leaf.isListItem ? 'list' : plainUse;
    if (isKey) checkComparable(field.type, constant, use, other);
    const { sortKey, cast, doubt } = meet(field.type, constant, use);
    if (isKey && doubt) this.doubts.push({ span: source.whole, why: doubt, isConstant: true });
    if (sortKey === undefined)
      return this.unmerged(
        source,
        doubt ? null : `This literal is not a valid ${field.type.text}, so the connector cannot make a key of it.`,
        leaf,
      );
    const operand = this.operandOf(field, cast);
    const values = passing(operator, sortKey);
    const whyNotPushed = isKey ? this.whyNotPushed(field.type, cast, sortKey, isEquality) : undefined;
    if (isKey && !whyNotPushed) {
      checkKeySize(sortKey.length - (sortKey.charCodeAt(0) === 0 ? 1 : 0), leaf.right);
      this.noteKeyTest(leaf, operator, operand.key!.rowsOf(values), siblings);
    }
    const isUnfolded = other.kind === 'chain' || other.kind === 'call';
    return {
      kind: 'values',
      operand,
      values,
      takesNull: false,
      isUnfolded,
      sources: whyNotPushed ? { ...source, whyNotPushed } : source,
    };
  }

  private whyNotPushed(type: SqlType, cast: string | undefined, sortKey: Key, isEquality: boolean): string | undefined {
    const never = whyNeverPushed(type, this.key.rejectsTrailingBytes);
    if (never) return never;
    if (cast?.startsWith('VARYING'))
      return `The constant's type is wider than ${type.text}, so Flink casts the key, ${CAST_KEY}`;
    if (cast) return `This literal makes Flink cast the ${type.text} key, ${CAST_KEY}`;
    if (isOrderedKey(type))
      return sortKey === EMPTY_VALUE
        ? 'An empty literal is not pushed, and nor are the comparisons that Flink has merged with it.'
        : undefined;
    return isEquality
      ? undefined
      : `The bytes of a ${type.text} key do not sort as its values do, so only =, <> and IN are pushed, and only when no bound is merged with them.`;
  }

  /** `ranges` are the row keys that pass. */
  private noteKeyTest(
    { span: { from, to } }: Leaf,
    operator: ComparisonOperator,
    ranges: readonly RowRange[],
    siblings: SourcedRange[],
  ): void {
    const { type } = this.key.field!;
    if (!isOrderedKey(type) || operator === '<>') for (const range of ranges) this.keyTests.push({ range, from, to });
    if (!isOrderedKey(type)) return;
    if (operator === '<>') {
      const range = complement(ranges)[0]!;
      siblings.push({ range, kind: 'excluded', from, to });
      return;
    }
    const written: SourcedRange = { range: ranges[0]!, kind: operator === '=' ? 'key' : 'range', from, to };
    siblings.push(written);
    this.keyTests.push(written);
  }

  private operandOf(field: Field, cast?: string): ClauseOperand {
    const id = cast === undefined ? field.name : `${field.name}\n${cast}`;
    if (!this.operands.has(id)) {
      const isKey = field === this.key.field;
      const key = isKey && !cast ? keyRulesOf(field.type, this.key.rejectsTrailingBytes) : undefined;
      this.operands.set(id, { name: id, isNullable: !isKey || this.key.isNullable, isCast: cast !== undefined, key });
    }
    return this.operands.get(id)!;
  }

  /** A test that the planner takes as it is. A null `reason` says nothing of it. `unevaluated` is an operand that did not fold. */
  private unmerged(
    source: WrittenPredicate,
    reason: string | null = 'A function of the key is never pushed.',
    leaf?: Leaf,
    unevaluated?: Expression,
  ): OtherTest {
    const { whole, isNegated } = source;
    const nodes = leaf ? [leaf.left, leaf.right] : [whole];
    const texts = nodes.map(({ from, to }) => this.text.slice(from, to).replace(/\s+/g, ' '));
    const isNot = !leaf && isNegated !== ('negated' in whole && whole.negated);
    const [sense, opposite] = leaf ? [leaf.operator, OPPOSITE[leaf.operator]] : [isNegated, !isNegated];
    const calls = nodes.reduce((sum, node) => sum + callsIn(node), leaf || isNot ? 1 : 0);
    const test = {
      kind: 'other',
      id: `${sense} ${texts.join(' ')}`,
      negatedId: `${opposite} ${texts.join(' ')}`,
      calls,
      sources: source,
    } as const;
    const isVariable = (node: Expression): boolean =>
      someNode(node, ({ kind }) => kind === 'column' || kind === 'subquery');
    const isOnKey = nodes.some((node) => this.scope.mentionsKey(node));
    if (!nodes.some(isVariable) || (isOnKey && unevaluated && !isVariable(unevaluated))) {
      this.doubts.push({
        span: unevaluated ?? whole,
        why: 'If Flink folds it to a constant, the job reads less than is shown.',
        isConstant: true,
      });
      return test;
    }
    if (!isOnKey || reason === null || nodes.some(({ kind }) => kind === 'subquery')) return test;
    if (this.scope.mayReduceToKey(whole)) {
      this.doubts.push({
        span: whole,
        why: 'Flink may simplify it to a comparison that is pushed.',
        isConstant: false,
      });
      return test;
    }
    this.firstKeyUse ??= { reference: null, predicate: whole };
    return { ...test, sources: { ...source, whyNotPushed: reason } };
  }
}

function rowItems(node: Expression): readonly Expression[] | undefined {
  return node.kind === 'call' && node.name === 'ROW' ? node.operands : undefined;
}

/** As the planner counts them, once constants are folded. */
function callsIn(node: Expression): number {
  const children = childrenOf(node);
  if (children.length === 0 || fold(node)) return 0;
  return children.reduce((sum, child) => sum + callsIn(child), node.kind === 'chain' ? children.length - 1 : 1);
}
