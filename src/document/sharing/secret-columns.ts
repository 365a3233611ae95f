import type { Span } from '../../core/base/finding.ts';
import { outermost } from '../../text/passages/passage.ts';
import { cellsOutside } from '../../text/passages/table.ts';
import { namesSecret } from '../../text/secret-names.ts';
import { type Row, rowsIn, SEPARATORS } from '../../text/table.ts';

/* In a table, a secret stands under its name, and not after it. */

const FIRST_ROWS = 12;
const COLUMN_NAME = /^[\p{L}\p{N}_ .()-]{0,60}$/u;

/** A name with what looks like its value beside it is a row of settings. */
function isHeaderWithSecret({ cells }: Row): boolean {
  const isColumn = (cell: string, at: number): boolean => namesSecret(cell) && !/\d/.test(cells[at + 1] ?? '');
  return cells.every((cell) => COLUMN_NAME.test(cell)) && cells.some(isColumn);
}

interface SecretColumns {
  readonly header: Span;
  /** In text order, each with its column's name. */
  readonly cells: readonly (Span & { readonly name: string })[];
}

export function secretColumnsIn(text: string): SecretColumns | undefined {
  for (const separator of SEPARATORS) {
    const header = rowsIn(text, separator, FIRST_ROWS).find(({ cells }) => cells.filter(Boolean).length > 1);
    if (!header || !isHeaderWithSecret(header)) continue;
    const names = header.cells;
    const below = rowsIn(text, separator).filter(({ from }) => from > header.from);
    const rows = below.filter(({ cells }) => cells.length === names.length);
    // In prose and code, two lines may have as many commas by chance.
    if (2 * rows.length <= below.length) continue;
    const cells = outermost(
      names.flatMap((name, column) => {
        const others = [...names.keys()].filter((each) => each !== column);
        return namesSecret(name)
          ? rows.flatMap((row) => cellsOutside(text, row, others).map(({ from, to }) => ({ name, from, to })))
          : [];
      }),
    );
    return { header, cells };
  }
  return undefined;
}
