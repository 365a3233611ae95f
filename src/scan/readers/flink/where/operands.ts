import { NANOS_PER_MILLI } from '../../../../core/base/calendar.ts';
import { caught, refusal, type Span } from '../../../../core/base/finding.ts';
import { quote } from '../../../../core/base/words.ts';
import { encoder } from '../../../../core/cells/codec.ts';
import { toHex } from '../../../../core/keys/encodings.ts';
import { keyOfBytes, keyOfText, type Key } from '../../../../core/keys/key.ts';
import { coalesce } from '../../../../core/ranges/coalesce.ts';
import { complement } from '../../../../core/ranges/intersect.ts';
import { between, isSingleKey, prefixRange, type RowRange } from '../../../../core/ranges/range.ts';
import { castConstant, typeLength, type Constant } from '../../../../core/sql/constants.ts';
import type { SqlType } from '../../../../core/sql/tree.ts';
import { INTEGER_BITS, isBinaryType, isCharacterType, isNumericType } from '../../../../core/sql/types.ts';
import type { KeyRules } from '../planner/clause.ts';
import {
  bytesOfSortKey,
  integerOfSortKey,
  sortKeyOfBytes,
  sortKeyOfDecimal,
  sortKeyOfInteger,
  sortKeyOfText,
} from '../planner/sort-keys.ts';

/* What the planner makes of a column that is compared with a constant. */

const NEVER_PUSHED: ReadonlySet<string> = new Set(['CHAR', 'BINARY', 'BOOLEAN', 'DECIMAL', 'FLOAT', 'DOUBLE']);

export function isOrderedKey({ name }: SqlType): boolean {
  return name === 'VARCHAR' || name === 'VARBINARY';
}

/** Why the connector takes no `=` on a key of this type, if it takes none. */
export function whyNeverPushed(type: SqlType, rejectsTrailingBytes: boolean): string | undefined {
  if (NEVER_PUSHED.has(type.name)) return `The connector pushes no comparison on a ${type.name} key.`;
  if (rejectsTrailingBytes && !isOrderedKey(type))
    return `With decode.trailing-bytes set to reject, nothing on a ${type.text} key is pushed.`;
  return undefined;
}

export function keyRulesOf(type: SqlType, rejectsTrailingBytes: boolean): KeyRules {
  if (isOrderedKey(type)) return { pushes: 'all', rowsOf: (values) => orderedRows(values, isCharacterType(type)) };
  const rowsOfPoints = (points: readonly RowRange[]): RowRange[] =>
    coalesce(points.flatMap(({ start }) => encoded(type, start) ?? []).map(prefixRange));
  return {
    pushes: whyNeverPushed(type, rejectsTrailingBytes) ? 'none' : 'equality',
    rowsOf: (values) =>
      values.every(isSingleKey) ? rowsOfPoints(values) : complement(rowsOfPoints(complement(values))),
  };
}

function orderedRows(values: readonly RowRange[], isText: boolean): readonly RowRange[] {
  const bytes = (sortKey: Key): Key => sortKey && bytesOfSortKey(sortKey, isText);
  if (values.every(({ start, end }) => bytes(start) === start && (end === start || bytes(end) === end))) return values;
  return coalesce(
    values.map(({ start, startOpen, end, endClosed }) => between(bytes(start), startOpen, bytes(end), endClosed)),
  );
}

function encoded(type: SqlType, sortKey: Key): Key | undefined {
  const value = integerOfSortKey(sortKey);
  if (value === undefined) return undefined;
  const isInNanos = !INTEGER_BITS[type.name] && type.name !== 'DATE' && type.name !== 'INTERVAL_YEAR_MONTH';
  const bytes = caught(() => encoder(type)(isInNanos ? value / NANOS_PER_MILLI : value));
  // No row has a value outside its type.
  return bytes instanceof Error ? undefined : keyOfBytes(bytes);
}

/** How a constant meets its column: under `=` or `<>`, in an IN list, or under `<` and its kin. */
export type OperandUse = 'equality' | 'list' | 'order';

/** `sortKey` is absent when the planner does not merge the comparison with others. */
export interface Meeting {
  readonly sortKey?: Key;
  /** The type that the column is cast to, if it is. */
  readonly cast?: string;
  /** Set when Keyspan cannot tell what the planner does. */
  readonly doubt?: string;
}

export function meet(type: SqlType, constant: Constant, use: OperandUse): Meeting {
  if (isCharacterType(type) || isBinaryType(type)) return meetText(type, constant, use);
  if (isNumericType(type)) return meetNumber(type, constant, use);
  const isCoerced = constant.kind === 'string' && use !== 'equality';
  const time = isCoerced ? castConstant(constant, type) : constant;
  if (type.name === 'TIMESTAMP_LTZ' && (time?.kind !== 'temporal' || time.type !== type.name))
    return { doubt: "The bytes of this literal depend on the session's time zone." };
  if (!time) return { doubt: `Keyspan cannot read it as a ${type.text}.` };
  if (time.kind !== 'temporal' || time.type !== type.name) return {};
  const hasFraction = type.name !== 'DATE' && type.name !== 'INTERVAL_YEAR_MONTH';
  const isFiner = hasFraction && (time.precision > type.precision || time.value % NANOS_PER_MILLI !== 0n);
  return {
    sortKey: sortKeyOfInteger(time.value),
    cast: isFiner && use !== 'order' ? `TIME ${time.precision}` : undefined,
  };
}

function meetText(type: SqlType, constant: Constant, use: OperandUse): Meeting {
  const isOwnKind = constant.kind === (isCharacterType(type) ? 'string' : 'bytes');
  // In a list, whatever is not a string already is cast to the column's type, and so cut to its length.
  const isCastToColumn = use === 'list' && (!isOwnKind || constant.kind === 'bytes');
  const value = isCastToColumn ? castConstant(constant, type) : constant;
  if (isCastToColumn && !value) return { doubt: `Flink casts it to ${type.text}.` };
  if (value?.kind === 'integer') return { sortKey: sortKeyOfInteger(value.value), cast: 'BIGINT' };
  if (value?.kind !== 'string' && value?.kind !== 'bytes') return {};
  const sortKey = value.kind === 'string' ? sortKeyOfText(value.value) : sortKeyOfBytes(value.value);
  const isWider = use === 'equality' && typeLength(value) > type.precision;
  return { sortKey, cast: isWider ? `VARYING ${typeLength(value)}` : undefined };
}

function meetNumber(type: SqlType, constant: Constant, use: OperandUse): Meeting {
  const bits = INTEGER_BITS[type.name];
  if (constant.kind === 'string') {
    const parsed = use !== 'equality' && /^[+-]?\d{1,18}$/.test(constant.value) ? BigInt(constant.value) : undefined;
    if (parsed === undefined) return use === 'list' ? { doubt: `Flink casts it to ${type.text}.` } : {};
    return use === 'list'
      ? meetNumber(type, { kind: 'integer', value: parsed, bits: 64 }, use)
      : { sortKey: sortKeyOfInteger(parsed), cast: 'BIGINT' };
  }
  if (constant.kind === 'integer') {
    // The cast of a list's item wraps around.
    if (bits && use === 'list') return { sortKey: sortKeyOfInteger(BigInt.asIntN(bits, constant.value)) };
    const isWider = bits !== undefined && use === 'equality' && constant.bits > bits;
    return { sortKey: sortKeyOfInteger(constant.value), cast: isWider ? `INT ${constant.bits}` : undefined };
  }
  if (constant.kind !== 'fraction') return {};
  const sortKey = constant.value && sortKeyOfDecimal(constant.value);
  const isWhole = sortKey !== undefined && integerOfSortKey(sortKey) !== undefined;
  if (bits && use === 'list' && !isWhole) return { doubt: `Flink casts it to ${type.text}.` };
  return { sortKey, cast: bits && use === 'equality' ? 'DECIMAL' : undefined };
}

/** Throws what Flink's validator would. */
export function checkComparable(type: SqlType, constant: Constant, use: OperandUse, span: Span): void {
  const isNumber = constant.kind === 'integer' || constant.kind === 'fraction';
  if (isCharacterType(type) && isNumber && use === 'equality')
    throw refusal('Flink does not compare a string key with a number', span, 'Put the number in single quotes.');
  if (isCharacterType(type) && constant.kind === 'bytes' && use === 'order')
    throw refusal(
      'Flink does not compare a string key with bytes',
      span,
      'Declare the key as BYTES, or write a string.',
    );
  const sides = constant.kind === 'temporal' ? [type.name, constant.type] : [];
  if (use === 'equality' && sides.includes('DATE') && sides.includes('TIMESTAMP'))
    throw refusal(
      'Flink does not test a date and a timestamp for equality',
      span,
      `Cast the constant to ${type.text}.`,
    );
  if (isBinaryType(type) && (isNumber || constant.kind === 'string')) {
    // A cast to BYTES would be wider than a VARBINARY(n) key, and not be pushed.
    const bytes = constant.kind === 'string' ? `x'${toHex(keyOfText(constant.value))}'` : undefined;
    const fix = bytes
      ? { label: 'Write the bytes', edits: [{ from: span.from, to: span.to, insert: bytes }] }
      : undefined;
    const title = `Flink does not compare a binary key with ${isNumber ? 'a number' : 'a string'}`;
    throw refusal(title, span, `Write the bytes in hex, as in ${quote(bytes ?? "x'6162'")}.`, fix);
  }
}
