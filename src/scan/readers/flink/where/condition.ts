import type { Key } from '../../../../core/keys/key.ts';
import { isWithin } from '../../../../core/ranges/intersect.ts';
import type { RowRange } from '../../../../core/ranges/range.ts';
import { fold } from '../../../../core/sql/constants.ts';
import { conjuncts, type Expression } from '../../../../core/sql/tree.ts';
import { truthOf } from '../../../../core/sql/truth.ts';
import { isCharacterType } from '../../../../core/sql/types.ts';
import {
  BLOCKS,
  CANNOT_TELL,
  type KeyCondition,
  looksAtKey,
  ON_CELLS,
  PASSES,
  passingAll,
  passingAny,
  type Truth,
  within,
  writtenAt,
} from '../../../model/key-conditions.ts';
import { regexComparison } from '../../../model/key-filters.ts';
import { type RejectionContext, valueOfKey } from './rejection.ts';

/* What a WHERE clause asks of the key once a row is read. */

export interface ConditionContext extends RejectionContext {
  readonly text: string;
  readonly mentionsKey: (expression: Expression) => boolean;
}

/** A key that every type reads, to see whether a test can be evaluated at all. */
const PROBE = '00000000' as Key;

/** Undefined when it asks nothing of the key that the `pushed` ranges do not. */
export function conditionOfWhere(
  where: Expression,
  context: ConditionContext,
  pushed: readonly RowRange[],
): KeyCondition | undefined {
  const own = conjuncts(where).flatMap((conjunct) => {
    const ranges = context.mentionsKey(conjunct) ? context.pushedBy(conjunct, false) : undefined;
    if (ranges) return isWithin(pushed, ranges) ? [] : writtenAt(conjunct, within(ranges));
    return writtenAt(conjunct, conditionOf(conjunct, false, context));
  });
  return own.some(looksAtKey) ? passingAll(own) : undefined;
}

function conditionOf(node: Expression, isNegated: boolean, context: ConditionContext): KeyCondition {
  if (node.kind === 'not') return conditionOf(node.operand, !isNegated, context);
  if (node.kind === 'and' || node.kind === 'or')
    return ((node.kind === 'and') === isNegated ? passingAny : passingAll)(
      node.operands.map((each) => conditionOf(each, isNegated, context)),
    );
  if (!context.mentionsKey(node))
    return truthOf(node) === undefined ? ON_CELLS : truthOf(node) === !isNegated ? PASSES : BLOCKS;
  // A row's key is never NULL.
  if (node.kind === 'is' && (node.test === 'TRUE' || node.test === 'FALSE'))
    return conditionOf(node.operand, (node.test === 'FALSE') !== (node.negated !== isNegated), context);
  return writtenAt(node, testOf(node, isNegated, context));
}

function testOf(node: Expression, isNegated: boolean, { text, type, isKey, pushedBy }: ConditionContext): KeyCondition {
  const ranges = pushedBy(node, isNegated);
  if (ranges) return within(ranges);
  const [operand, pattern] = node.kind === 'call' && node.name === 'REGEXP' ? node.operands : [];
  const source = operand && pattern && isKey(operand) && isCharacterType(type) ? fold(pattern) : undefined;
  // Flink takes an empty pattern to match nothing.
  if (source?.kind === 'string')
    return source.value === ''
      ? isNegated
        ? PASSES
        : BLOCKS
      : regexComparison(source.value, isNegated, { isDotAll: false });
  const holds = (key: Key): Truth => {
    const value = valueOfKey(type, key);
    const truth = truthOf(node, (column) => (isKey(column) ? value : undefined));
    return truth === undefined ? null : truth === !isNegated;
  };
  return holds(PROBE) === null
    ? CANNOT_TELL
    : { kind: 'test', facts: [text.slice(node.from, node.to), isNegated], holds };
}
