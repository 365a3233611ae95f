import type { Span } from '../core/base/finding.ts';

/* Columns that only spaces part, with dashes under each name, as PowerShell, sqlcmd and SQL*Plus print them. */

export const UNDERLINES = /^(?=.*--) *-+(?: +-+)+ *$/;

export function wordsIn(line: string): Span[] {
  return Array.from(line.matchAll(/\S+/g), ({ 0: word, index }) => ({ from: index, to: index + word.length }));
}

/** A cell starts or ends where its dashes do. In a line that is out of step with them, each word is a cell. */
export function alignedCells(line: string, underlines: readonly Span[]): string[] {
  const words = wordsIn(line);
  const cells = underlines.map((): Span | undefined => undefined);
  let column = 0;
  for (const { from, to } of words) {
    while (column + 1 < underlines.length && underlines[column + 1]!.from < to) column++;
    cells[column] = { from: cells[column]?.from ?? from, to };
  }
  const isInStep = cells.every(
    (cell, at) => !cell || cell.from === underlines[at]!.from || cell.to === underlines[at]!.to,
  );
  return (isInStep ? cells : words).map((cell) => (cell ? line.slice(cell.from, cell.to) : ''));
}
