import { compareDecimals, fitDecimal, formatDecimal } from '../../core/base/decimal.ts';
import { number, quote } from '../../core/base/words.ts';
import { isoOfTypedDate } from '../../text/saved-dates.ts';
import { rowIdOrder, uniqueIdentifierOrder } from '../keys/collations.ts';
import type { Database } from '../keys/databases.ts';
import {
  LARGEST_SCALE,
  parseSplitValue,
  type SplitType,
  type SplitValue,
  type StringOrder,
  withArticle,
} from '../keys/split-value.ts';

/** The type of a chunk key's column. */
export interface ColumnType {
  readonly name: string;
  readonly field: SplitType;
  /** Whether it becomes Flink's INT, BIGINT or DECIMAL, the only ones that can be split evenly. */
  readonly hasFactor: boolean;
  readonly range?: readonly [least: bigint, most: bigint];
  readonly digits?: { readonly precision: number; readonly scale: number };
  readonly length?: number;
  /** For a type that is written as a string, and has an order of its own. */
  readonly order?: StringOrder;
}

const BITS: Readonly<Record<string, number>> = {
  TINYINT: 8,
  SMALLINT: 16,
  MEDIUMINT: 24,
  INT: 32,
  INTEGER: 32,
  BIGINT: 64,
  SERIAL: 64,
  INT2: 16,
  INT4: 32,
  INT8: 64,
  SMALLSERIAL: 16,
  BIGSERIAL: 64,
};
const OTHERS: readonly (readonly [name: RegExp, field: SplitType])[] = [
  [/^(?:FLOAT[48]?|DOUBLE|REAL)$/, 'decimal'],
  [
    /^(?:N?(?:VAR)?CHAR2?|BPCHAR|CHARACTER|STRING|(?:TINY|MEDIUM|LONG|CI)?TEXT|ENUM|UUID|ROWID|UNIQUEIDENTIFIER)$/,
    'string',
  ],
  [/^(?:DATETIME2?|TIMESTAMP(?:_LTZ|TZ)?)$/, 'timestamp'],
  [/^DATE$/, 'date'],
  [/^TIME$/, 'time'],
  [/^(?:(?:VAR)?BINARY|BYTES|BYTEA|RAW|(?:TINY|MEDIUM|LONG)?BLOB)$/, 'binary'],
];
/** Flink takes a longer decimal as a string. */
const LONGEST_DECIMAL = 38;

const OWN_ORDERS: Readonly<Record<string, StringOrder>> = {
  ROWID: rowIdOrder,
  UNIQUEIDENTIFIER: uniqueIdentifierOrder,
};

/** Also takes Flink's names. Throws for any other. */
export function parseColumnType(text: string, database: Database = 'mysql'): ColumnType {
  const name = text
    .trim()
    .toUpperCase()
    .replace(/(?<!\s)\s+NOT NULL$/, '');
  const [, word = '', first, second] = /^(\w+)(?:\s*\(\s*(\d{1,10})(?:\s*,\s*(\d{1,3}))?\s*\))?/.exec(name) ?? [];
  const isMySql = database === 'mysql';
  const bits = word === 'SERIAL' && !isMySql ? 32 : BITS[word];
  // Each of Oracle's whole numbers is a NUMBER, and only MySQL's DECIMAL has a precision where none is given.
  if (bits && database === 'oracle') return { name, field: 'integer', hasFactor: true };
  if (word === 'NUMBER' || (!isMySql && !first && /^(?:DECIMAL|NUMERIC)$/.test(word)))
    return { name, field: 'decimal', hasFactor: true };
  if (bits) {
    const isUnsigned =
      (word === 'SERIAL' && isMySql) ||
      (bits === 8 && database === 'sqlserver') ||
      /\b(?:UNSIGNED|ZEROFILL)\b/.test(name);
    const values = 2n ** BigInt(bits);
    const range = isUnsigned ? ([0n, values - 1n] as const) : ([-values / 2n, values / 2n - 1n] as const);
    return { name, field: 'integer', hasFactor: bits > 16 || (bits === 16 && isUnsigned), range };
  }
  if (/^(?:DECIMAL|DEC|NUMERIC|FIXED)$/.test(word)) {
    const digits = { precision: Math.min(65, Number(first ?? 10)), scale: Number(second ?? 0) };
    return { name, field: 'decimal', hasFactor: digits.precision <= LONGEST_DECIMAL, digits };
  }
  const field = OTHERS.find(([pattern]) => pattern.test(word))?.[1];
  if (!field)
    throw new Error(
      `${quote(text)} is not a type that a chunk key can have, such as BIGINT, INT UNSIGNED, DECIMAL(20, 2) or VARCHAR(32)`,
    );
  return {
    name,
    field,
    hasFactor: false,
    length: word.endsWith('CHAR') && first ? Number(first) : undefined,
    order: OWN_ORDERS[word],
  };
}

/** For a key whose type is not given: the widest of the first kind that reads all of these. */
export function typeThatReads(texts: readonly string[]): ColumnType {
  const reads = (field: SplitType): boolean =>
    texts.every((text) => !/^-?0\d+$/.test(text) && parseSplitValue(field, plainNumber(text)) !== null);
  if (reads('integer')) return { name: 'BIGINT', field: 'integer', hasFactor: true };
  if (reads('decimal')) return { name: 'DECIMAL', field: 'decimal', hasFactor: true };
  if (reads('date')) return parseColumnType('DATE');
  return parseColumnType(reads('timestamp') ? 'DATETIME' : 'VARCHAR');
}

/** Without thousands separators, and with a point for a decimal comma. */
export function plainNumber(text: string): string {
  // A spreadsheet may save a whole number as `7.0`.
  const bare = text.trim().replace(/^(-?\d+)\.00?$/, '$1');
  if (/^-?[1-9]\d{0,2}(?:[,'’_\s]\d{3})+(?:\.\d+)?$/.test(bare)) return bare.replace(/[,'’_\s]/g, '');
  if (/^-?[1-9]\d{0,2}(?:\.\d{3}){2,}$/.test(bare)) return bare.replaceAll('.', '');
  return /^-?\d+,\d+$/.test(bare) ? bare.replace(',', '.') : bare;
}

/** A number or a date in a locale's style, as MySQL would print it. */
function inPlainForm(field: SplitType, text: string): string {
  if (field === 'integer' || field === 'decimal') return plainNumber(text);
  return field === 'date' || field === 'timestamp' ? isoOfTypedDate(text) : text;
}

/** Throws for a value that the type cannot hold. */
export function valueOfType({ name, field, range, digits, length }: ColumnType, text: string): SplitValue {
  const value = parseSplitValue(field, text) ?? parseSplitValue(field, inPlainForm(field, text));
  if (!value) throw new Error(`${quote(text)} is not ${withArticle(field)}, as ${name} needs`);
  if (length !== undefined && text.length > length && Array.from(text).length > length)
    throw new Error(`${quote(text)} is longer than ${name} allows`);
  if (value.kind !== 'number') return value;
  if (range && (value.value.unscaled < range[0] || value.value.unscaled > range[1]))
    throw new Error(`${quote(text)} is outside ${name}, which holds ${number(range[0])} to ${number(range[1])}`);
  if (Math.abs(value.value.scale) > LARGEST_SCALE) throw new Error(`${quote(text)} has more digits than ${name} holds`);
  const fitted = digits ? fitDecimal(value.value, digits.precision, digits.scale) : value.value;
  if (!fitted || compareDecimals(fitted, value.value) !== 0)
    throw new Error(`${quote(text)} has more digits than ${name} holds`);
  return { ...value, value: fitted, text: formatDecimal(fitted) };
}
