import { compareDecimals, type Decimal } from '../base/decimal.ts';
import { compare } from '../base/search.ts';
import { keyOfText } from '../keys/key.ts';
import { bytesIn, fold, type Binding, type Constant } from './constants.ts';
import type { ComparisonOperator, Expression, ExpressionOf } from './tree.ts';

/* Whether a predicate holds, as far as constants and bound columns decide it. */

/** Null is SQL's UNKNOWN, which fails a row whether or not it is negated. Undefined means that Keyspan cannot tell. */
export type SqlTruth = boolean | null | undefined;

function exactOf(constant: Constant): Decimal | undefined {
  if (constant.kind === 'integer') return { unscaled: constant.value, scale: 0 };
  return constant.kind === 'fraction' ? constant.value : undefined;
}

/** At run time Flink compares strings by their bytes. */
function orderOf(left: Constant, right: Constant): number | undefined {
  const [leftBytes, rightBytes] = [bytesIn(left), bytesIn(right)];
  if (leftBytes !== undefined && rightBytes !== undefined) return compare(leftBytes, rightBytes);
  const [leftNumber, rightNumber] = [exactOf(left), exactOf(right)];
  if (leftNumber && rightNumber) return compareDecimals(leftNumber, rightNumber);
  const isSameTime = left.kind === 'temporal' && right.kind === 'temporal' && left.type === right.type;
  return isSameTime ? compare(left.value, right.value) : undefined;
}

export function compareConstants(
  operator: ComparisonOperator,
  left: Constant | undefined,
  right: Constant | undefined,
): SqlTruth {
  if (left?.kind === 'null' || right?.kind === 'null') return null;
  const order = left && right && orderOf(left, right);
  if (order === undefined) return undefined;
  if (order === 0) return operator.includes('=');
  return operator.includes(order < 0 ? '<' : '>');
}

function not(truth: SqlTruth): SqlTruth {
  return typeof truth === 'boolean' ? !truth : truth;
}

function allOf(truths: readonly SqlTruth[]): SqlTruth {
  if (truths.includes(false)) return false;
  if (truths.includes(undefined)) return undefined;
  return truths.includes(null) ? null : true;
}

function anyOf(truths: readonly SqlTruth[]): SqlTruth {
  return not(allOf(truths.map(not)));
}

/** Tries each place for the latest `%` once, so no pattern takes more than quadratic time. */
function matchesLike(text: string, pattern: string, escape: string | undefined, unmatched = ''): boolean {
  const parts: { literal?: string; wildcard?: string }[] = [];
  const written = Array.from(pattern);
  for (let at = 0; at < written.length; at++) {
    if (written[at] === escape) parts.push({ literal: written[++at] });
    else parts.push('%_'.includes(written[at]!) ? { wildcard: written[at] } : { literal: written[at] });
  }
  const characters = Array.from(text);
  let part = 0;
  let at = 0;
  let resume: { part: number; at: number } | undefined;
  while (at < characters.length) {
    const { literal, wildcard } = parts[part] ?? {};
    if (wildcard === '%') {
      part++;
      resume = { part, at };
    } else if ((wildcard === '_' && !unmatched.includes(characters[at]!)) || literal === characters[at]) {
      part++;
      at++;
    } else if (resume) {
      // The latest `%` takes one more character.
      resume.at++;
      ({ part, at } = resume);
    } else return false;
  }
  return parts.slice(part).every(({ wildcard }) => wildcard === '%');
}

function likeTruth({ operand, pattern, escape }: ExpressionOf<'like'>, bind?: Binding): SqlTruth {
  const [text, wanted, mark] = [operand, pattern, escape].map((each) => each && fold(each, bind));
  if (wanted?.kind !== 'string') return undefined;
  // Where bytes are no UTF-8, only a pattern that counts no characters is sure.
  if (text?.kind === 'bytes' && !escape && !/[_\\\ufffd]/.test(wanted.value))
    return matchesLike(text.value, keyOfText(wanted.value), undefined);
  if (text?.kind !== 'string') return undefined;
  // Without ESCAPE, what a backslash means depends on the shape of the pattern.
  if (escape ? mark?.kind !== 'string' : wanted.value.includes('\\')) return undefined;
  const matches = (unmatched?: string): boolean =>
    matchesLike(text.value, wanted.value, mark?.kind === 'string' ? mark.value : undefined, unmatched);
  // Whether `_` matches a line break depends on how Flink runs the pattern.
  return matches() && (!/[\n\r\x85\u2028\u2029]/.test(text.value) || matches('\n\r\x85\u2028\u2029') || undefined);
}

/** Of one test. AND, OR and NOT are the caller's. */
export function truthOf(test: Expression, bind?: Binding): SqlTruth {
  const value = (expression: Expression): Constant | undefined => fold(expression, bind);
  const unlessNegated = (truth: SqlTruth): SqlTruth => ('negated' in test && test.negated ? not(truth) : truth);
  switch (test.kind) {
    case 'compare':
      return compareConstants(test.operator, value(test.left), value(test.right));
    case 'between': {
      const operand = value(test.operand);
      const within = (low: Expression, high: Expression): SqlTruth =>
        allOf([compareConstants('>=', operand, value(low)), compareConstants('<=', operand, value(high))]);
      const ordered = within(test.low, test.high);
      return unlessNegated(test.symmetric ? anyOf([ordered, within(test.high, test.low)]) : ordered);
    }
    case 'in': {
      const operand = value(test.operand);
      return operand && unlessNegated(anyOf(test.items.map((item) => compareConstants('=', operand, value(item)))));
    }
    case 'like':
      return unlessNegated(likeTruth(test, bind));
    case 'is': {
      const operand = test.test === 'NULL' ? value(test.operand) : undefined;
      return operand && unlessNegated(operand.kind === 'null');
    }
    default: {
      const constant = value(test);
      if (constant?.kind === 'null') return null;
      return constant?.kind === 'boolean' ? constant.value : undefined;
    }
  }
}
