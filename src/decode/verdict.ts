import type { PlacedFinding } from '../core/base/report.ts';
import { allClear, answer, failureVerdict, noVerdict, type Verdict } from '../core/base/verdict.ts';
import { count, list, number, quote } from '../core/base/words.ts';
import type { Key } from '../core/keys/key.ts';
import { type CellTypes, ROW_KEY } from './cell-types.ts';
import type { GuessedColumn } from './guessed-columns.ts';
import type { Decoded, DecodedCell } from './model.ts';

interface CellFacts {
  readonly cells: readonly DecodedCell[];
  readonly keys: ReadonlyMap<Key, Decoded>;
  readonly label: string;
  readonly types: CellTypes;
  readonly guessed: ReadonlyMap<string, GuessedColumn>;
  readonly findings: readonly PlacedFinding[];
}

export function cellsVerdict({ cells, keys, label, types, guessed, findings }: CellFacts): Verdict {
  if (cells.length === 0)
    return (
      failureVerdict(findings) ??
      noVerdict('No cells', 'Paste the output of an HBase scan or get, or of cbt read, or a list of keys or values.')
    );
  const isList = cells[0]!.column === ROW_KEY;
  const failedCells = cells.filter(
    ({ failure, isOlder, raw }) => failure !== undefined && !isOlder && !raw.notStored,
  ).length;
  const failedKeys = isList ? 0 : [...keys.values()].filter(({ failure }) => failure !== undefined).length;
  const failed = [
    failedCells > 0 && (failedKeys > 0 ? count(failedCells, 'cell') : number(failedCells)),
    failedKeys > 0 && count(failedKeys, 'row key'),
  ].filter(Boolean);
  const undeclared = cells.filter(({ column }) => !types.byColumn.has(column));
  const unread = [
    ...new Set(
      undeclared.filter(({ column, bytes }) => bytes !== '' && !guessed.has(column)).map(({ column }) => column),
    ),
  ];
  const guesses = [...new Set([...guessed.values()].filter(({ isGuess }) => isGuess).map(({ type }) => type.name))];
  const amount = isList
    ? count(cells.length, 'value')
    : count(cells.length, 'cell') + (keys.size > 0 ? ` in ${count(keys.size, 'row')}` : '');
  const details = [
    `Read as ${label}${types.table ? `, with the types of “${types.table}”` : ''}.`,
    guesses.length > 0 &&
      `Guessed from ${isList ? 'all the values' : 'the values of each column'}: ${list(guesses.map(quote), 6)}.`,
    unread.length > 0 && `No type fits ${isList ? 'them as a whole' : list(unread.map(quote))}.`,
  ];
  const verdict = answer(findings, {
    headline: failed.length > 0 ? `${amount}; ${failed.join(' and ')} cannot be decoded` : amount,
    detail: details.filter(Boolean).join(' '),
    withoutFindings:
      undeclared.length > 0
        ? `No type is declared for ${count(undeclared.length, isList ? 'value' : 'cell')}, so Keyspan cannot check what Flink reads there.`
        : allClear(['that each value decodes', 'ignored bytes', 'digits stored as text', 'flipped signs']),
  });
  return guesses.length > 0 ? { ...verdict, kind: 'probable' } : verdict;
}
