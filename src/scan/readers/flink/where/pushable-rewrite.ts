import { parseDate } from '../../../../core/base/calendar.ts';
import type { Edit } from '../../../../core/base/finding.ts';
import { keyOfText } from '../../../../core/keys/key.ts';
import { prefixRange, singleKey, type RowRange } from '../../../../core/ranges/range.ts';
import { fold } from '../../../../core/sql/constants.ts';
import { sqlString } from '../../../../core/sql/tokens.ts';
import type { Expression, ExpressionOf, SqlType } from '../../../../core/sql/tree.ts';
import { INTEGER_BITS, isBinaryType } from '../../../../core/sql/types.ts';
import { prefixesOf } from '../../../patterns/prefixes.ts';
import type { WrittenPredicate } from '../planner/clause.ts';
import { isOrderedKey } from './operands.ts';
import { writePredicate, writeSqlKey } from './write-predicate.ts';

export interface RewriteContext {
  readonly text: string;
  readonly type: SqlType;
  readonly isKey: (expression: Expression) => boolean;
}

const LONGEST_LIST = 20n;

/** A form of a predicate that selects the same rows and is pushed, where there is one. */
export function pushableRewrite(source: WrittenPredicate, context: RewriteContext): Edit | undefined {
  const { from, to } = source.whole;
  const insert = isOrderedKey(context.type)
    ? (asPrefix(source, context) ?? withNarrowLiteral(source.whole, context))
    : withTypedLiterals(source.whole, context);
  return insert ? { from, to, insert } : undefined;
}

function keyFirst({ left, right }: ExpressionOf<'compare'>, isKey: RewriteContext['isKey']): [Expression, Expression] {
  return isKey(left) ? [left, right] : [right, left];
}

/** A constant whose type is wider than the key, written as a plain literal. */
function withNarrowLiteral(predicate: Expression, { text, type, isKey }: RewriteContext): string | undefined {
  if (predicate.kind !== 'compare' || (predicate.operator !== '=' && predicate.operator !== '<>')) return undefined;
  const [column, other] = keyFirst(predicate, isKey);
  const constant = isKey(column) ? fold(other) : undefined;
  if (constant?.kind !== 'string' && constant?.kind !== 'bytes') return undefined;
  const key = constant.kind === 'string' ? keyOfText(constant.value) : constant.value;
  const literal = key === '' ? null : writeSqlKey(key, constant.kind === 'bytes');
  const name = text.slice(column.from, column.to);
  if (literal === null || constant.kind !== (isBinaryType(type) ? 'bytes' : 'string')) return undefined;
  if (constant.value.length <= type.precision) return `${name} ${predicate.operator} ${literal}`;
  // A string in a list is left as it is, while bytes would be cut to the key's length.
  return constant.kind === 'string'
    ? `${name} ${predicate.operator === '=' ? 'IN' : 'NOT IN'} (${literal})`
    : undefined;
}

function asPrefix(
  { whole: predicate, isNegated, isOperand }: WrittenPredicate,
  { text, type, isKey }: RewriteContext,
): string | undefined {
  if (type.name !== 'VARCHAR') return undefined;
  const found = prefixTestOf(predicate);
  if (!found || !isKey(found.column)) return undefined;
  const bounds = writePredicate([found.range], {
    text: text.slice(found.column.from, found.column.to),
    isBinary: false,
    longestEqual: type.precision,
  });
  if (bounds === null) return undefined;
  const hasOwnNot = predicate.kind === 'like' && predicate.negated;
  // Bounds around a pattern narrow nothing once they are negated.
  if (!found.isExact && (isNegated || hasOwnNot)) return undefined;
  const own = found.isExact ? bounds : `${bounds} AND ${text.slice(predicate.from, predicate.to)}`;
  const insert = hasOwnNot ? `NOT (${own})` : own;
  return isOperand ? `(${insert})` : insert;
}

interface PrefixTest {
  readonly column: Expression;
  readonly range: RowRange;
  readonly isExact: boolean;
}

function stringOf(expression: Expression | undefined): string | undefined {
  const constant = expression && fold(expression);
  return constant?.kind === 'string' ? constant.value : undefined;
}

function integerOf(expression: Expression | undefined): bigint | undefined {
  const constant = expression && fold(expression);
  return constant?.kind === 'integer' ? constant.value : undefined;
}

export function prefixTestOf(predicate: Expression): PrefixTest | undefined {
  return predicate.kind === 'like' ? likePrefix(predicate) : functionPrefix(predicate);
}

function likePrefix({ operand, pattern, escape }: ExpressionOf<'like'>): PrefixTest | undefined {
  const [, head, rest = ''] = /^([^%_\\]+)([%_\\].*|)$/s.exec(stringOf(pattern) ?? '') ?? [];
  if (!head || escape) return undefined;
  const key = keyOfText(head);
  return { column: operand, range: rest === '' ? singleKey(key) : prefixRange(key), isExact: /^%*$/.test(rest) };
}

/** `REGEXP(k, '^a')`, `STARTSWITH(k, 'a')`, `LEFT(k, 1) = 'a'` and `SUBSTRING(k, 1, 1) = 'a'`. */
function functionPrefix(predicate: Expression): PrefixTest | undefined {
  const isEquality = predicate.kind === 'compare' && predicate.operator === '=';
  const call = isEquality ? predicate.left : predicate;
  if (call.kind !== 'call') return undefined;
  const [column, second, third] = call.operands;
  const prefix = stringOf(isEquality ? predicate.right : second);
  if (!column || !prefix) return undefined;
  if (call.name === 'REGEXP' && !isEquality) {
    const [start, other] = prefixesOf({ syntax: 'java', source: prefix, flags: { isDotAll: false } });
    return start && other === undefined ? { column, range: prefixRange(start), isExact: false } : undefined;
  }
  const length = BigInt(Array.from(prefix).length);
  const takesPrefix = isEquality
    ? (call.name === 'LEFT' && integerOf(second) === length) ||
      (/^SUBSTR(?:ING)?$/.test(call.name) && integerOf(second) === 1n && integerOf(third) === length)
    : call.name === 'STARTSWITH';
  return takesPrefix ? { column, range: prefixRange(keyOfText(prefix)), isExact: true } : undefined;
}

function withTypedLiterals(predicate: Expression, { text, type, isKey }: RewriteContext): string | undefined {
  const bits = INTEGER_BITS[type.name];
  const typedInteger = (value: bigint | undefined): string | undefined => {
    if (!bits || value === undefined || BigInt.asIntN(bits, value) !== value) return undefined;
    return bits < 32 ? `CAST(${value} AS ${type.name})` : String(value);
  };
  const typed = (literal: Expression): string | undefined => {
    const date = type.name === 'DATE' ? stringOf(literal) : undefined;
    return date && parseDate(date) !== null ? `DATE ${sqlString(date)}` : typedInteger(integerOf(literal));
  };
  const listed = (column: Expression, negated: boolean, literals: (string | undefined)[]): string | undefined => {
    if (!isKey(column) || literals.includes(undefined)) return undefined;
    const name = text.slice(column.from, column.to);
    return literals.length === 1
      ? `${name} ${negated ? '<>' : '='} ${literals[0]}`
      : `${name} ${negated ? 'NOT IN' : 'IN'} (${literals.join(', ')})`;
  };
  if (predicate.kind === 'in') return listed(predicate.operand, predicate.negated, predicate.items.map(typed));
  if (predicate.kind === 'compare' && (predicate.operator === '=' || predicate.operator === '<>')) {
    const [column, literal] = keyFirst(predicate, isKey);
    return listed(column, predicate.operator === '<>', [typed(literal)]);
  }
  if (predicate.kind !== 'between') return undefined;
  const [low, high] = [integerOf(predicate.low), integerOf(predicate.high)];
  if (low === undefined || high === undefined || high < low || high - low >= LONGEST_LIST) return undefined;
  const values = Array.from({ length: Number(high - low) + 1 }, (_, step) => typedInteger(low + BigInt(step)));
  return listed(predicate.operand, predicate.negated, values);
}
