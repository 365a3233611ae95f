import { NANOS_PER_MILLI } from '../../../../core/base/calendar.ts';
import { sharedLength } from '../../../../core/base/search.ts';
import { signedOf } from '../../../../core/cells/clues.ts';
import { decoder, widthOf } from '../../../../core/cells/codec.ts';
import { formatValue } from '../../../../core/cells/value-text.ts';
import { bytesOf, sliceKey, textOf, type Key } from '../../../../core/keys/key.ts';
import { rangeAtOrAfter, rangeHolding } from '../../../../core/ranges/intersect.ts';
import type { RowRange } from '../../../../core/ranges/range.ts';
import type { Binding, Constant } from '../../../../core/sql/constants.ts';
import { someNode, type Expression, type SqlType } from '../../../../core/sql/tree.ts';
import { truthOf } from '../../../../core/sql/truth.ts';
import { INTEGER_BITS, isBinaryType, isCharacterType } from '../../../../core/sql/types.ts';
import type { Rejection } from '../../../model/where.ts';

/* Which test of a WHERE clause a given key fails, found in the clause as it is written. */

export interface RejectionContext {
  readonly type: SqlType;
  readonly isKey: (expression: Expression) => boolean;
  /** The keys that pass a test, if the connector can take it. */
  readonly pushedBy: (test: Expression, isNegated: boolean) => readonly RowRange[] | undefined;
}

/** The key as Flink holds it. Undefined for a type, or bytes, that Keyspan does not evaluate. */
export function valueOfKey(type: SqlType, key: Key): Constant | undefined {
  if (isCharacterType(type) || isBinaryType(type)) {
    const text = isCharacterType(type) ? textOf(key) : null;
    return text === null ? { kind: 'bytes', value: key } : { kind: 'string', value: text };
  }
  const width = widthOf(type);
  const bits = INTEGER_BITS[type.name];
  if (width === undefined || key.length < width || (!bits && !/^(?:DATE|TIME|TIMESTAMP)$/.test(type.name)))
    return undefined;
  const value = signedOf(sliceKey(key, 0, width));
  if (bits) return { kind: 'integer', value, bits };
  return {
    kind: 'temporal',
    type: type.name,
    value: type.name === 'DATE' ? value : value * NANOS_PER_MILLI,
    precision: type.precision,
  };
}

export function rejectionOf(where: Expression, key: Key, context: RejectionContext): Rejection | undefined {
  const value = valueOfKey(context.type, key);
  const bind: Binding = (column) => (context.isKey(column) ? value : undefined);
  const failure = (test: Expression, isNegated: boolean, mustBePushed: boolean): Rejection | undefined => {
    const truth = truthOf(test, bind);
    if (truth === !isNegated || (truth === undefined && value !== undefined)) return undefined;
    const pushed = context.pushedBy(test, isNegated);
    const fails = truth !== undefined || (pushed !== undefined && rangeHolding(pushed, key) < 0);
    if (!fails || (mustBePushed && !pushed)) return undefined;
    const rejection = { from: test.from, to: test.to, isNegated };
    if (!someNode(test, context.isKey)) return { ...rejection, reason: 'it is true of no row' };
    if (!isCharacterType(context.type) && !isBinaryType(context.type))
      return { ...rejection, reason: valueInWords(context.type, key, value) };
    if (test.kind !== 'in') return { ...rejection, ranges: pushed };
    if (truth === null) return { ...rejection, reason: 'the list holds NULL' };
    return { ...rejection, reason: isNegated === test.negated ? 'it is not in the list' : 'it is in the list' };
  };
  const search = (node: Expression, isNegated: boolean, mustBePushed: boolean): Rejection | undefined => {
    if (node.kind === 'not') return search(node.operand, !isNegated, mustBePushed);
    if (node.kind === 'is' && node.negated === isNegated && (node.test === 'TRUE' || node.test === 'FALSE'))
      return search(node.operand, node.test === 'FALSE', mustBePushed);
    if (node.kind !== 'and' && node.kind !== 'or') return failure(node, isNegated, mustBePushed);
    const needsAll = (node.kind === 'and') !== isNegated;
    const found: Rejection[] = [];
    for (const operand of node.operands) {
      const rejection = search(operand, isNegated, mustBePushed);
      if (needsAll === (rejection !== undefined)) return rejection;
      if (rejection) found.push(rejection);
    }
    return needsAll ? undefined : nearest(found, key);
  };
  return search(where, false, true) ?? search(where, false, false);
}

function valueInWords(type: SqlType, key: Key, value: Constant | undefined): string {
  if (!value) return `its bytes are none of those values as a ${type.text}`;
  return `as a ${type.text} it is ${formatValue(type, decoder(type, 'IGNORE')(bytesOf(key)))}`;
}

/** Where every side of an OR fails, the one whose keys come closest. */
function nearest(rejections: readonly Rejection[], key: Key): Rejection {
  let below: { rejection: Rejection; bound: Key } | undefined;
  let above: typeof below;
  for (const rejection of rejections) {
    const { ranges = [] } = rejection;
    const next = rangeAtOrAfter(ranges, key);
    const [end, start] = [ranges[next - 1]?.end, ranges[next]?.start];
    if (end !== undefined && (!below || end > below.bound)) below = { rejection, bound: end };
    if (start !== undefined && (!above || start < above.bound)) above = { rejection, bound: start };
  }
  if (!below || !above) return (below ?? above)?.rejection ?? rejections[0]!;
  return sharedLength(below.bound, key) >= sharedLength(above.bound, key) ? below.rejection : above.rejection;
}
