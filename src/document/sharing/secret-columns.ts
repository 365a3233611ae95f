import type { Span } from '../../core/base/finding.ts';
import { linesOf } from '../../core/base/lines.ts';
import { cellsOutside } from '../../text/passages/table.ts';
import { rowsIn, SEPARATORS } from '../../text/table.ts';

/* In a table, a secret stands under its name, and not after it. */

export interface SecretColumns {
  /** Set when it surely holds only names. Two cells may be a name and its value. */
  readonly header: Span | undefined;
  readonly cells: readonly (Span & { readonly name: string })[];
}

const FIRST_LINES = 12;
const COLUMN_NAME = /^[\p{L}\p{N}_ .()-]{0,60}$/u;

export function secretColumnsIn(text: string, isSecretName: (name: string) => boolean): SecretColumns | undefined {
  const head = text.slice(
    0,
    Array.from(linesOf(text.slice(0, 20_000)))
      .slice(0, FIRST_LINES)
      .at(-1)?.to,
  );
  for (const separator of SEPARATORS) {
    const header = rowsIn(head, separator).find(
      ({ cells }) =>
        cells.filter(Boolean).length > 1 && cells.every((cell) => COLUMN_NAME.test(cell)) && cells.some(isSecretName),
    );
    if (!header) continue;
    const names = header.cells;
    const below = rowsIn(text, separator).filter(({ from }) => from > header.from);
    const rows = below.filter(({ cells }) => cells.length === names.length);
    // In prose and code, two lines may have as many commas by chance.
    if (2 * rows.length <= below.length) continue;
    const cells = names.flatMap((name, column) => {
      const others = [...names.keys()].filter((each) => each !== column);
      return isSecretName(name)
        ? rows.flatMap((row) => cellsOutside(text, row, others).map(({ from, to }) => ({ name, from, to })))
        : [];
    });
    return { header: names.length > 2 && !/\d|^\s*--|\b(?:is|was)\b/.test(header.text) ? header : undefined, cells };
  }
  return undefined;
}
