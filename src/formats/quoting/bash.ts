import { hexEscape } from '../../keys/escaped.ts';
import type { Key } from '../../keys/key.ts';

/** One word that bash passes on as exactly these bytes, provided that none is a NUL. */
export function writeShellWord(key: Key): string {
  if (/^[\w@%+:./-]+$/.test(key)) return key;
  return /^[ -&(-[\]-~]*$/.test(key) ? `'${key}'` : `$'${key.replace(/[^ "-&(-[\]-~]/g, hexEscape)}'`;
}
