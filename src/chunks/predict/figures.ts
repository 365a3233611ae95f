import { messageOf } from '../../core/base/finding.ts';
import { list, quote } from '../../core/base/words.ts';
import { COLLATIONS } from '../keys/collations.ts';
import type { Database } from '../keys/databases.ts';
import { compareValues, type SplitValue, type StringOrder } from '../keys/split-value.ts';
import { DEFAULTS, LARGEST_INT, type Figures } from './cutting.ts';
import { parseColumnType, plainNumber, typeThatReads, valueOfType, type ColumnType } from './column-type.ts';

/* The figures of a prediction, from their text. */

export const FIGURE_LABELS = {
  table: 'Table name',
  column: 'Key column',
  keyType: 'SQL type',
  min: 'Minimum',
  max: 'Maximum',
  rows: 'Row count',
  chunkSize: 'Chunk size',
  lowerBound: 'Lower bound',
  upperBound: 'Upper bound',
} as const;

export type FigureName = keyof typeof FIGURE_LABELS;
export type FigureTexts = Partial<Record<FigureName, string>>;

/** Those that are of one column, and say nothing of another. */
export const COLUMN_FIGURES = ['keyType', 'min', 'max'] as const;

export const FIGURE_NAMES = Object.keys(FIGURE_LABELS) as FigureName[];

export function isFigureName(name: string): name is FigureName {
  return Object.hasOwn(FIGURE_LABELS, name);
}

/** Such as "the minimum and the row count". */
export function listFigures(names: readonly FigureName[]): string {
  return list(names.map((name) => `the ${FIGURE_LABELS[name].toLowerCase()}`));
}

export interface ReadFigures {
  /** Undefined while one is missing or wrong. */
  readonly figures: Figures | undefined;
  readonly type: ColumnType | undefined;
  readonly rows: bigint | undefined;
  readonly chunkSize: number;
  readonly missing: readonly FigureName[];
  readonly problems: Partial<Record<FigureName, string>>;
}

/** As MySQL prints the minimum of an empty table. */
export const NO_VALUE = 'NULL';

function wholeNumber(text: string): bigint {
  const plain = plainNumber(text);
  const [, digits, fraction = '', exponent = '0'] = /^(-?\d+)(?:(?:\.(\d+))?e\+?(\d\d?))?$/i.exec(plain) ?? [];
  if (digits === undefined || fraction.length > Number(exponent))
    throw new Error(`${quote(text)} is not a whole number`);
  return BigInt(digits + fraction.padEnd(Number(exponent), '0'));
}

/** Postgres's estimate for a table that was never analysed. The splitter then cuts unevenly, as it does at 0. */
export const NO_ESTIMATE = '-1';

function rowCount(text: string, database: Database | undefined): bigint {
  const rows = text === NO_ESTIMATE && database !== 'mysql' && database !== undefined ? 0n : wholeNumber(text);
  if (rows < 0n) throw new Error('A row count cannot be below 0');
  return rows;
}

function chunkSizeOf(text: string): number {
  const size = Number(wholeNumber(text));
  if (size < 1 || size > LARGEST_INT)
    throw new Error(`A chunk size is ${size < 1 ? 'at least 1' : 'at most 2,147,483,647'}`);
  return size;
}

function boundOf(text: string): number {
  // Java also reads `1000.0d`.
  const plain = plainNumber(text).replace(/(?<=\d)d$/i, '');
  if (!/^(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(plain))
    throw new Error(`${quote(text)} is not a number of 0 or more`);
  return Math.min(Number.MAX_VALUE, Number(plain));
}

interface FiguresContext {
  readonly database?: Database;
  readonly isOlderRelease?: boolean;
  /** The database's order of strings. */
  readonly order?: StringOrder;
  /** The splitter itself never looks at how many whole digits a DECIMAL may have. */
  readonly ignoresPrecision?: boolean;
}

export function readFigures(
  texts: FigureTexts,
  { database, isOlderRelease = false, order, ignoresPrecision }: FiguresContext = {},
): ReadFigures {
  const problems: ReadFigures['problems'] = {};
  const read = <Value>(name: FigureName, parse: (text: string) => Value): Value | undefined => {
    try {
      return texts[name] === undefined ? undefined : parse(texts[name]);
    } catch (error) {
      problems[name] = messageOf(error);
      return undefined;
    }
  };
  const ends = [texts.min, texts.max].filter((text): text is string => text !== undefined && text !== NO_VALUE);
  const isEmpty = texts.min === NO_VALUE || texts.max === NO_VALUE;
  const named =
    texts.keyType === undefined ? typeThatReads(ends) : read('keyType', (text) => parseColumnType(text, database));
  const type =
    named?.digits && ignoresPrecision ? { ...named, digits: { ...named.digits, precision: Infinity } } : named;
  const [min, max] = (['min', 'max'] as const).map((name): SplitValue | undefined =>
    type && !isEmpty ? read(name, (text) => valueOfType(type, text)) : undefined,
  );
  // Without its collation, a pair of strings may be in the order of any.
  const orders =
    (type?.order ?? order) ? [type?.order ?? order] : [undefined, ...COLLATIONS.map((collation) => collation.order)];
  if (min && max && orders.every((each) => compareValues(min, max, each) > 0))
    problems.min = `The minimum is above the maximum, ${quote(max.text)}`;
  const rows = read('rows', (text) => rowCount(text, database));
  const options = {
    chunkSize: read('chunkSize', chunkSizeOf) ?? DEFAULTS.chunkSize,
    lowerBound: read('lowerBound', boundOf) ?? DEFAULTS.lowerBound,
    upperBound: read('upperBound', boundOf) ?? DEFAULTS.upperBound,
  };
  const missing = isEmpty ? [] : (['min', 'max', 'rows'] as const).filter((name) => texts[name] === undefined);
  const isWhole = missing.length === 0 && Object.keys(problems).length === 0;
  const extent = min && max ? { min, max } : null;
  return {
    figures: isWhole ? { type: type!, extent, rows: rows ?? 0n, ...options, isOlderRelease } : undefined,
    type,
    rows,
    chunkSize: options.chunkSize,
    missing,
    problems,
  };
}
