import { type Line, trimLine } from '../core/base/lines.ts';

/* What a column of keys shows about how they are spelt. */

export const KEYS_LOOKED_AT = 200;

/** The hex digits of three letters and one more character. A hash in hex has those in one key of twenty. */
const HEX_OF_WORD = /^(?=(?:[\da-f]{2})+$)(?:..)*?(?:[46][1-9a-f]|[57][\da]){3}(?:[2-7].|00)/i;

export function spellsWords(texts: readonly string[]): boolean {
  return (
    texts.length > 1 &&
    4 * texts.filter((text) => HEX_OF_WORD.test(text)).length >= 3 * texts.length &&
    texts.some((text) => /^\d*[a-f]/i.test(text))
  );
}

export function spellingNamedBy(heading: string): string | undefined {
  const named = /hex|base_?64|b64/i.exec(heading)?.[0].replace(/^b.*/i, 'base64').toLowerCase();
  return named ?? (/(?:(?<![a-z])|key)text/i.test(heading) ? 'escaped' : undefined);
}

/** HBase prints the byte 0x20 as a space, so a few of a list of binary keys start or end with one. */
export function areSpacesBytes(cells: readonly Line[]): boolean {
  if (!cells.slice(0, KEYS_LOOKED_AT).every(({ text }) => /^(?![ b]*['"]).*\\x[\da-f]{2}/i.test(text))) return false;
  return 10 * cells.filter((cell) => trimLine(cell) !== cell).length < cells.length;
}
