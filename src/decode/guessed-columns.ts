import { caught, collapse, type Diagnostic } from '../core/base/finding.ts';
import { groupBy } from '../core/base/search.ts';
import { list, quote } from '../core/base/words.ts';
import type { Key } from '../core/keys/key.ts';
import type { RawCell } from '../tables/rows/model.ts';
import { columnName, ROW_KEY } from './cell-types.ts';
import { type CellType, OverLimit, TEXT, type TypeGuess } from './guess/cell-type.ts';
import { cellTypeNamed, guessColumn, type GuessContext, readOrNot } from './guess/guess-column.ts';
import type { CellGuess, DecodedCell } from './model.ts';

/* The columns that no type is declared for, and what their cells then read as. */

export interface GuessedColumn extends Pick<TypeGuess, 'type' | 'isUsual'> {
  /** False where the user has named the type. */
  readonly isGuess: boolean;
  /** Follows "All 12 values". */
  readonly evidence: string;
  /** Types that fit as well. */
  readonly rivals: readonly CellType[];
}

/** In a family with more columns than this, those with few values are guessed together. */
const MANY_COLUMNS = 12;
const FEW_VALUES = 3;
const MOST_GUESSED = 2000;

export function guessColumns(
  values: ReadonlyMap<string, readonly Key[]>,
  picked: ReadonlyMap<string, string>,
  context: GuessContext,
  diagnostics: Diagnostic[],
): Map<string, GuessedColumn> {
  const columns = new Map<string, GuessedColumn>();
  const set = (column: string, [best, ...rivals]: readonly TypeGuess[]): void => {
    if (best) columns.set(column, { ...best, isGuess: true, rivals: rivals.map(({ type }) => type) });
  };
  for (const [column, text] of picked) {
    const own = values.get(column);
    const ofKey =
      column === ROW_KEY
        ? new Error("Choose one of Flink's types. For any other encoding, use the key layout.")
        : undefined;
    const type = own ? caught(() => cellTypeNamed(text, own, context)) : ofKey;
    if (type instanceof Error)
      diagnostics.push({
        code: 'refused',
        title: `${quote(text)} cannot be the type of ${columnName(column)}`,
        detail: type.message,
      });
    else if (type) columns.set(column, { type, isGuess: false, evidence: '', rivals: [] });
  }
  const open = [...values.keys()].filter((column) => !columns.has(column));
  const sparse = open.filter((column) => values.get(column)!.length < FEW_VALUES);
  for (const family of groupBy(sparse, (column) => column.split(':', 1)[0]).values()) {
    if (family.length <= MANY_COLUMNS) continue;
    const guesses = guessColumn(
      family.flatMap((column) => values.get(column)!),
      context,
    ).map((each) => ({
      ...each,
      evidence: `fit the guess for their family's sparse columns, whose values ${each.evidence}`,
    }));
    const [best] = guesses;
    const fits = (bytes: Key): boolean =>
      best !== undefined && readOrNot(best.type, bytes) !== undefined && best.isUsual?.(bytes) !== false;
    for (const column of family.filter((each) => values.get(each)!.every(fits))) set(column, guesses);
  }
  // Each guess takes a while, and a table may have a column for every event.
  for (const column of open.filter((each) => !columns.has(each)).slice(0, MOST_GUESSED))
    set(column, guessColumn(values.get(column)!, { ...context, name: column }));
  return columns;
}

/** Undefined for an empty cell, which is NULL or an empty text. */
export function guessOfCell({ type, isUsual }: GuessedColumn, bytes: Key): CellGuess | undefined {
  if (bytes === '') return type === TEXT ? { value: '' } : undefined;
  try {
    const value = type.read(bytes);
    if (value === undefined) return { value, oddity: `It is no ${type.name}` };
    if (isUsual?.(bytes) !== false) return { value };
    return {
      value,
      oddity: type === TEXT ? 'It holds control characters' : 'It is far from the column’s other values',
    };
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    return { value: undefined, oddity: error.message };
  }
}

/** A type's width says that the terminal's padding hid a space at its end. */
export function withLostSpace(column: GuessedColumn, { value, isPadded }: RawCell): Key {
  const { width = 0 } = column.type;
  return isPadded && width > 1 && value.length === width - 1 ? (value.padEnd(width) as Key) : value;
}

export function oddValues(cells: readonly DecodedCell[], columns: ReadonlyMap<string, GuessedColumn>): Diagnostic[] {
  const odd = cells.filter(({ guess, isOlder }) => guess?.oddity !== undefined && !isOlder);
  const [first, ...others] = new Set(odd.map(({ column }) => column));
  return collapse(odd, (cell) => {
    const { type, isGuess } = columns.get(cell.column)!;
    const elsewhere = others.length > 0 ? ` There are also odd values in ${list(others.map(columnName), 6)}.` : '';
    return {
      code: 'odd-value',
      title: `A value${first === ROW_KEY ? '' : ` of ${columnName(cell.column)}`} ${isGuess ? 'is unlike the others' : 'does not fit the chosen type'}`,
      detail: `${cell.guess!.oddity}. The column is read as ${quote(type.name)}.${elsewhere}`,
      span: cell,
    };
  });
}
