import { NANOS_PER_DAY, parseDate, parseTime, parseTimestamp } from '../../core/base/calendar.ts';
import { compareDecimals, parseDecimal, type Decimal } from '../../core/base/decimal.ts';
import { compare } from '../../core/base/search.ts';
import { count, quote } from '../../core/base/words.ts';
import type { Key } from '../../core/keys/key.ts';
import { readKey } from '../../core/keys/spellings.ts';
import { isoOfTypedDate } from '../../text/saved-dates.ts';

const SPLIT_TYPES = ['integer', 'decimal', 'date', 'timestamp', 'time', 'string', 'binary'] as const;
export type SplitType = (typeof SPLIT_TYPES)[number];

/** Oracle's ROWID is a string with an order of its own. */
export const FIELD_TYPES = [...SPLIT_TYPES, 'rowid'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

const ROWID_DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** One field of a chunk's boundary, or of a key to look up. */
export type SplitValue = { readonly type: SplitType; readonly text: string } & (
  | { readonly kind: 'number'; readonly value: Decimal }
  /** In nanoseconds: since 1970 for an instant, and since midnight for a clock. */
  | { readonly kind: 'instant' | 'clock'; readonly value: bigint }
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'binary'; readonly value: Key }
);

/** Past this scale, a decimal is too costly to write out as a whole number. */
export const LARGEST_SCALE = 400;

export type SplitKey = readonly SplitValue[];
export type StringOrder = (left: string, right: string) => number;

export function withArticle(type: FieldType): string {
  if (type === 'rowid') return 'a ROWID';
  if (type === 'binary') return 'binary';
  return type === 'integer' ? 'an integer' : `a ${type}`;
}

/** Null when the text is not of the type. */
export function parseSplitValue(type: FieldType, text: string): SplitValue | null {
  if (type === 'string') return { type, text, kind: 'string', value: text };
  if (type === 'binary') return { type, text, kind: 'binary', value: readKey(text)[0]!.key };
  const bare = text.trim();
  if (type === 'rowid') return parseRowId(bare);
  if (type === 'integer')
    return /^[+-]?\d+$/.test(bare)
      ? { type, text: bare, kind: 'number', value: { unscaled: BigInt(bare), scale: 0 } }
      : null;
  if (type === 'decimal') {
    const value = parseDecimal(bare);
    return value && { type, text: bare, kind: 'number', value };
  }
  if (type === 'date') {
    const days = parseDate(bare);
    return days === null ? null : { type, text: bare, kind: 'instant', value: days * NANOS_PER_DAY };
  }
  const value = type === 'time' ? parseTime(bare) : parseTimestamp(bare);
  return value === null ? null : { type, text: bare, kind: type === 'time' ? 'clock' : 'instant', value };
}

/** Its value is its digits' ranks, which sort as strings do. */
function parseRowId(text: string): SplitValue | null {
  if (!/^[A-Za-z0-9+/]{18}$/.test(text)) return null;
  const value = String.fromCharCode(...Array.from(text, (digit) => ROWID_DIGITS.indexOf(digit)));
  return { type: 'string', text, kind: 'string', value };
}

/** Binary text may be in any spelling that `readKey` takes. */
export function splitValueOf(type: SplitType, text: string): SplitValue {
  if (!SPLIT_TYPES.includes(type))
    throw new Error(`${quote(String(type))} is not a split key type; they are ${SPLIT_TYPES.join(', ')}`);
  const value = parseSplitValue(type, text);
  if (!value) throw new Error(`${quote(text)} is not ${withArticle(type)}`);
  return value;
}

/** Strings go by UTF-16 code unit, as in Java, unless another order is given. Bytes go unsigned. */
export function compareValues(left: SplitValue, right: SplitValue, stringOrder: StringOrder = compare): number {
  if (left.kind !== right.kind)
    throw new Error(
      `The ${left.type} ${quote(left.text)} cannot be compared with the ${right.type} ${quote(right.text)}`,
    );
  if (left.kind === 'number') return compareDecimals(left.value, right.value as Decimal);
  return left.kind === 'string'
    ? stringOrder(left.value, right.value as string)
    : compare<string | bigint>(left.value, right.value as string | bigint);
}

export function compareSplitKeys(left: SplitKey, right: SplitKey, stringOrder?: StringOrder): number {
  if (left.length !== right.length) {
    throw new Error(
      `A key of ${count(left.length, 'field')} cannot be compared with one of ${count(right.length, 'field')}`,
    );
  }
  for (let field = 0; field < left.length; field++) {
    const order = compareValues(left[field]!, right[field]!, stringOrder);
    if (order !== 0) return order;
  }
  return 0;
}

/** The text of each field. Null is unbounded. */
export function fieldTexts(key: SplitKey | null): string[] | null {
  return key?.map(({ text }) => text) ?? null;
}

export function formatSplitKey(key: SplitKey): string {
  return key.length === 1 ? key[0]!.text : `(${key.map(({ text }) => text).join(', ')})`;
}

/** A typed key: the value itself, or with several fields a JSON array or comma-separated values. */
export function parseSplitKey(types: readonly FieldType[], text: string): SplitKey {
  const isList = types.length > 1 || (types[0] !== 'string' && types[0] !== 'binary' && text.includes(','));
  const fields = isList ? listItemsOf(text) : [text];
  if (fields.length !== types.length) {
    throw new Error(
      `${quote(text)} has ${count(fields.length, 'field')}, but the split key has ${types.length}: ${types.join(', ')}`,
    );
  }
  return fields.map((field, at) => {
    const isDated = types[at] === 'date' || types[at] === 'timestamp';
    const value =
      parseSplitValue(types[at]!, field) ?? (isDated ? parseSplitValue(types[at]!, isoOfTypedDate(field)) : null);
    const looksLike = SPLIT_TYPES.find((type) => parseSplitValue(type, field))!;
    if (!value)
      throw new Error(`${quote(field)} is ${withArticle(looksLike)}, but the split key is ${withArticle(types[at]!)}`);
    return value;
  });
}

/** A string in double quotes, or else all up to the next comma. */
const LIST_ITEM = /(?<!\s)\s*"(?:[^"\\]|\\["\\])*"\s*(?=,|$)|[^,]+/g;

function listItemsOf(text: string): string[] {
  const withoutBrackets = text.trim().replace(/^[[(](.*)[\])]$/s, '$1');
  const items = withoutBrackets.match(LIST_ITEM) ?? [];
  return items.map((item) => item.trim().replace(/^"(.*)"$/s, (_, body: string) => body.replace(/\\(.)/g, '$1')));
}

/** A key as people type it. Quotes keep a space that is meant; with a backslash they are a spelling of bytes. */
export function withoutTypedWrapping(text: string): string {
  return text.trim().replace(/^(?:'([^'\\]+)'|"([^"\\]+)"|“([^”]+)”|‘([^’]+)’|`([^`]+)`)$/, '$1$2$3$4$5');
}
