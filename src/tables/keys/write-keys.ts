import { formatBareKey, hexEscape } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { headOf } from '../../text/noise.ts';
import { keyTableOf } from './key-table.ts';

/** What could be taken for a column, a comment, quotes or another spelling is escaped too. */
export function writeKeyLines(keys: readonly Key[]): string {
  return keys.map((key) => `${formatBareKey(key).replace(/[;"]|^[[<{|'#`~+=_*-]/g, hexEscape)}\n`).join('');
}

/** For a text that is read back, where a key such as `id` among the first would be taken for a header. */
export function writeKeyList(keys: readonly Key[]): string {
  const text = writeKeyLines(keys);
  return keyTableOf(headOf(text), 0).header ? `rowkey\n${text}` : text;
}
