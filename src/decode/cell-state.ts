import type { Span } from '../core/base/finding.ts';

/** From `null` on, a cell is tagged. */
export const CELL_STATE = { value: 0, untyped: 1, null: 2, failed: 3, odd: 4, unknown: 5, deleted: 6 } as const;

/** By the state. */
export const CELL_TAGS = ['', '', 'NULL', 'fails', 'odd', 'not known', 'deleted'] as const;

/** Before the name of a key's part, where a column's name may stand too. No column's name starts so. */
export const PART = '\0';

/** Such as "2 to 10", with both ends included. */
export function bytesInWords({ from, to }: Span): string {
  if (to <= from) return 'none';
  return to - from === 1 ? String(from) : `${from} to ${to - 1}`;
}
