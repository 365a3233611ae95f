import { groupBy } from '../core/base/search.ts';
import { count, number } from '../core/base/words.ts';
import { asReadable } from '../core/keys/escaped.ts';
import { type Key } from '../core/keys/key.ts';
import { isNumericType } from '../core/sql/types.ts';
import { cutKey } from '../layout/cut.ts';
import { formatBytes } from '../layout/encodings/encoding.ts';
import type { Layout } from '../layout/layout.ts';
import { usableLayout } from '../layout/read-layout.ts';
import type { CellAnalysis } from './analyse.ts';
import { ROW_KEY } from './cell-types.ts';
import type { DecodedCell } from './model.ts';

/* Cells, one line for each row. */

export interface CellRow {
  /** Null for `get` output without its command. */
  readonly key: Key | null;
  /** The indexes of its cells, with older versions. */
  readonly cells: readonly number[];
}

/** In the order of the paste. Each line of a plain list is a row. */
export function rowsOf({ cells }: CellAnalysis): CellRow[] {
  if (cells[0]?.column === ROW_KEY) return cells.map(({ raw }, at) => ({ key: raw.key, cells: [at] }));
  const byRow = groupBy(Array.from(cells.keys()), (at) => `${cells[at]!.raw.table ?? ''}\u0100${cells[at]!.raw.key}`);
  return Array.from(byRow.values(), (own) => ({ key: cells[own[0]!]!.raw.key, cells: own }));
}

/** What a person reads in a cell: its declared value, its guessed one, or else its bytes. Null for NULL, and where nothing was printed. */
export function textOfCell({ value, guess, bytes, raw }: DecodedCell): string | null {
  if (value !== undefined) return value;
  if (guess?.value !== undefined) return guess.value;
  return raw.notStored?.kind === 'absent' || bytes === '' ? null : asReadable(bytes);
}

/** The version that Flink reads. */
export function newestIn({ cells }: CellAnalysis, row: CellRow, column: string): DecodedCell | undefined {
  return cells[row.cells.find((at) => cells[at]!.column === column && !cells[at]!.isOlder) ?? -1];
}

/** The layout that a key is taken apart by in a table. A guess at a key that is one text would only repeat it. */
export function layoutOfTable({ layout, cells }: CellAnalysis): Layout | undefined {
  const found = usableLayout(layout?.text);
  const isList = cells[0]?.column === ROW_KEY;
  return found && layout!.origin === 'guess' && found.parts.length === 1 && (isList || !layout!.labelsKeys)
    ? undefined
    : found;
}

export function partsOfKey(layout: Layout, key: Key): { name: string; value: string }[] | undefined {
  const { fit, pieces } = cutKey(layout, key);
  return fit === 'whole'
    ? layout.parts.map(({ name, encoding }, at) => ({ name, value: formatBytes(encoding, pieces[at]!)! }))
    : undefined;
}

export interface ColumnSummary {
  readonly name: string;
  /** Empty when it has none. */
  readonly type: string;
  readonly origin: 'declared' | 'chosen' | 'guess' | 'none';
  /** A sentence. Empty for a declared type. */
  readonly why: string;
  /** Types that fit as well as a guessed one. */
  readonly rivals: readonly string[];
  readonly isNumber: boolean;
  /** Set when few rows have it, so that it gets no place of its own in a table. */
  readonly isRare: boolean;
}

const MOST_COLUMNS = 40;
const FEW_COLUMNS = 12;
const RARE_SHARE = 0.1;

/** By name, as the store keeps them. A plain list has the one column `ROW_KEY`. */
export function columnSummaries({ cells, columns, guessed }: CellAnalysis, rowCount: number): ColumnSummary[] {
  const tallies = new Map<string, { values: number; odd: number }>();
  for (const { column, isOlder, guess, bytes } of cells) {
    const tally = tallies.get(column) ?? { values: 0, odd: 0 };
    tallies.set(column, tally);
    if (!isOlder && bytes !== '') tally.values++;
    if (!isOlder && guess?.oddity !== undefined) tally.odd++;
  }
  const own = columns.filter(({ column }) => tallies.has(column)).sort((a, b) => (a.column < b.column ? -1 : 1));
  const isCommon = (column: string): boolean =>
    own.length <= FEW_COLUMNS || tallies.get(column)!.values >= RARE_SHARE * rowCount;
  const common = new Set(
    own
      .map(({ column }) => column)
      .filter(isCommon)
      .sort((a, b) => tallies.get(b)!.values - tallies.get(a)!.values)
      .slice(0, MOST_COLUMNS),
  );
  return own.map(({ column, type }): ColumnSummary => {
    const base = { name: column, isRare: !common.has(column), why: '', rivals: [] };
    if (type)
      return {
        ...base,
        type: type.text + (type.nullable ? '' : ' NOT NULL'),
        origin: 'declared',
        isNumber: isNumericType(type),
      };
    const { values, odd } = tallies.get(column)!;
    const guess = guessed.get(column);
    if (!guess)
      return {
        ...base,
        type: '',
        origin: 'none',
        isNumber: false,
        why: values > 0 ? 'No type clearly fits these values.' : '',
      };
    const subject =
      odd > 0
        ? `${number(values - odd)} of ${count(values, 'value')}`
        : values > 1
          ? `All ${count(values, 'value')}`
          : 'From one value alone: such bytes';
    return {
      ...base,
      type: guess.type.name,
      origin: guess.isGuess ? 'guess' : 'chosen',
      isNumber: guess.type.isNumber ?? false,
      why: guess.isGuess ? `${subject} ${guess.evidence}.` : '',
      rivals: guess.rivals.map(({ name }) => name),
    };
  });
}

/** A table has little room, so the plain names in JSON lose their quotes. */
export function withBareNames(json: string): string {
  return json.replace(/"(\w{1,60})": ?|(, ?)|"(?:[^"\\]|\\.)*"?/g, (whole, name?: string, comma?: string) =>
    name === undefined ? (comma ? ', ' : whole) : `${name}: `,
  );
}
