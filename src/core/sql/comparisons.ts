import { EMPTY_KEY, type Key } from '../keys/key.ts';
import { complement } from '../ranges/intersect.ts';
import { between, singleKey, type RowRange } from '../ranges/range.ts';
import type { ComparisonOperator } from './tree.ts';

export const OPPOSITE: Readonly<Record<ComparisonOperator, ComparisonOperator>> = {
  '=': '<>',
  '<>': '=',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
};

export const MIRRORED: Readonly<Record<ComparisonOperator, ComparisonOperator>> = {
  '=': '=',
  '<>': '<>',
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

/** The keys or values that pass a comparison with one. */
export function passing(operator: ComparisonOperator, key: Key): RowRange[] {
  if (operator === '=') return [singleKey(key)];
  if (operator === '<>') return complement([singleKey(key)]);
  return [
    operator.startsWith('<')
      ? between(EMPTY_KEY, false, key, operator === '<=')
      : between(key, operator === '>', EMPTY_KEY, false),
  ];
}
