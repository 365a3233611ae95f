import { quote } from '../core/base/words.ts';
import { asReadable } from '../core/keys/escaped.ts';
import { compareKeys } from '../core/keys/key.ts';
import type { CellAnalysis } from './analyse.ts';
import { PART } from './cell-state.ts';
import { ROW_KEY } from './cell-types.ts';
import { type CellRow, layoutOfTable, newestIn, partsOfKey, textOfCell, withBareNames } from './rows.ts';

/* Which rows the table shows, and in what order. */

export interface RowChoice {
  /** The name of a column, or of a part after `PART`. The key is `ROW_KEY`. */
  readonly sort: { readonly by: string; readonly isDescending: boolean } | null;
  readonly filter: string;
}

function valueReader(analysis: CellAnalysis, name: string): (row: CellRow) => string | null {
  if (name.startsWith(PART)) {
    const layout = layoutOfTable(analysis);
    const part = layout?.parts.findIndex((each) => PART + each.name === name) ?? -1;
    return ({ key }) => (layout && key !== null && part >= 0 ? (partsOfKey(layout, key)?.[part]!.value ?? null) : null);
  }
  return (row) => {
    const cell = newestIn(analysis, row, name);
    return cell ? textOfCell(cell) : name === ROW_KEY && row.key !== null ? asReadable(row.key) : null;
  };
}

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** Numbers by their value, and before any text. */
function compareTexts(one: string, other: string): number {
  const [isNumber, isOtherNumber] = [NUMBER.test(one), NUMBER.test(other)];
  if (isNumber !== isOtherNumber) return isNumber ? -1 : 1;
  if (!isNumber) return one < other ? -1 : Number(one > other);
  // Long integers may differ only past a double's digits.
  return (
    Number(one) - Number(other) || (/^-?\d+ -?\d+$/.test(`${one} ${other}`) ? Number(BigInt(one) - BigInt(other)) : 0)
  );
}

const OPERATORS: Readonly<Record<string, (order: number) => boolean>> = {
  '!=': (order) => order !== 0,
  '<=': (order) => order <= 0,
  '>=': (order) => order >= 0,
  '=': (order) => order === 0,
  '<': (order) => order < 0,
  '>': (order) => order > 0,
};

const OPERATOR = /[!<>]=|[=<>]/;

function unquoted(text: string): string {
  return text.trim().replace(/^(['"])(.*)\1$/, '$2');
}

/** The terms that must all hold, for each alternative. A word in quotes joins nothing. */
function alternativesIn(filter: string): string[][] {
  const cutAt = (text: string, word: RegExp): string[] =>
    text
      .replace(/"[^"]*"|\B'[^']*'| [a-z]{2,3}(?= )/gi, (found) => (word.test(found) ? '\n' : found))
      .split('\n')
      .filter((term) => term.trim() !== '');
  return cutAt(filter.replace(/\s+/g, ' '), /^ or$/i).map((each) => cutAt(each, /^ and$/i).map((term) => term.trim()));
}

interface Comparison {
  readonly wanted: string;
  /** Undefined when no column or part has the wanted name. */
  readonly name: string | undefined;
  readonly operator: string;
  readonly operand: string;
}

function comparisonIn(analysis: CellAnalysis, term: string): Comparison {
  const layout = layoutOfTable(analysis);
  const { 0: operator = '', index = 0 } = OPERATOR.exec(term) ?? {};
  const wanted = term.slice(0, index).trim();
  const typed = term
    .slice(index + operator.length)
    .replace(/^=/, '')
    .trim();
  const operand = /^-?\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(typed) ? typed.replaceAll(',', '') : unquoted(typed);
  const names = [
    ...(layout?.parts.map(({ name }) => PART + name) ?? []),
    ...analysis.columns.map(({ column }) => column),
  ];
  const name = names.find(
    (each) =>
      wanted !== '' &&
      [each.replace(PART, ''), each.slice(each.indexOf(':') + 1)].some(
        (own) => own.toLowerCase() === wanted.toLowerCase(),
      ),
  );
  return { wanted, name, operator, operand };
}

/** Why a term that looks like a comparison is only searched for. Empty when there is none. */
export function filterNote(analysis: CellAnalysis, filter: string): string {
  const stray = alternativesIn(filter)
    .flat()
    .map((term) => comparisonIn(analysis, term))
    .find(({ wanted, name }) => name === undefined && /^[\w:]+$/.test(wanted));
  return stray ? `No column or part is named ${quote(stray.wanted)}, so that is searched for as text.` : '';
}

/** A term compares a column or a part with a value, or else is a text to find anywhere in the row. */
function testOf(analysis: CellAnalysis, term: string): (row: CellRow) => boolean {
  const layout = layoutOfTable(analysis);
  const { name, operator, operand } = comparisonIn(analysis, term);
  if (name !== undefined && operand !== '') {
    const read = valueReader(analysis, name);
    // A date stands for its whole day.
    const asFine = (value: string): string =>
      /^\d{4}-\d\d-\d\d/.test(operand) ? value.slice(0, operand.length).replace('T', operand[10] ?? '') : value;
    return (row) => {
      const value = read(row);
      return value !== null && OPERATORS[operator]!(compareTexts(asFine(value), operand));
    };
  }
  if (name !== undefined) return () => true;
  const sought = unquoted(term).toLowerCase();
  const mayBeAsShown = /[:,] /.test(sought);
  const has = (text: string | null): boolean =>
    text !== null &&
    (text.toLowerCase().includes(sought) || (mayBeAsShown && withBareNames(text).toLowerCase().includes(sought)));
  return ({ key, cells }) =>
    cells.some((at) => !analysis.cells[at]!.isOlder && has(textOfCell(analysis.cells[at]!))) ||
    (key !== null &&
      (has(asReadable(key)) ||
        (layout !== undefined && (partsOfKey(layout, key)?.some(({ value }) => has(value)) ?? false))));
}

/** A row without a value comes last, either way. */
export function chosenRows(
  analysis: CellAnalysis,
  all: readonly CellRow[],
  { sort, filter }: RowChoice,
): readonly CellRow[] {
  const tests = alternativesIn(filter).map((terms) => terms.map((term) => testOf(analysis, term)));
  const rows = tests.length > 0 ? all.filter((row) => tests.some((own) => own.every((test) => test(row)))) : all;
  if (!sort) return rows;
  const isByKey = sort.by === ROW_KEY && analysis.cells[0]?.column !== ROW_KEY;
  const values = rows.map(isByKey ? ({ key }) => key : valueReader(analysis, sort.by));
  const [compare, sign] = [isByKey ? (compareKeys as typeof compareTexts) : compareTexts, sort.isDescending ? -1 : 1];
  const order = Array.from(rows.keys()).sort((a, b) => {
    const [one, other] = [values[a]!, values[b]!];
    return values[a] === null || values[b] === null
      ? Number(values[a] === null) - Number(values[b] === null)
      : sign * compare(one, other);
  });
  return order.map((at) => rows[at]!);
}
