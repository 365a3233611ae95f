import { syntaxError } from '../base/finding.ts';
import { checkKeySize } from '../base/limits.ts';
import { quote } from '../base/words.ts';
import { appendUtf8, copyOfKey, type Key, keyOfBytes, keyOfText, readableTextOf, textOf } from './key.ts';

export const HEX_BYTES: readonly string[] = Array.from({ length: 256 }, (_, byte) =>
  byte.toString(16).padStart(2, '0'),
);

/** The bytes that print as themselves: printable ASCII, but for `*`, `,` and `\`, which carry structure in a range. */
export const PLAIN_BYTES = String.raw`\x20-\x29\x2b\x2d-\x5b\x5d-\x7e`;
const ESCAPED_BYTE = new RegExp(`[^${PLAIN_BYTES}]`, 'g');
/** Testing is several times as quick as replacing nothing. */
const NEEDS_ESCAPE = new RegExp(ESCAPED_BYTE.source);

export function hexEscape(character: string): string {
  return `\\x${HEX_BYTES[character.charCodeAt(0)]}`;
}

/** The connector's log spelling: printable ASCII as itself, the rest as `\xNN`. */
export function formatKey(key: Key): string {
  return NEEDS_ESCAPE.test(key) ? key.replace(ESCAPED_BYTE, hexEscape) : key;
}

/** As `formatKey`, with spaces at either end escaped too, for places where they would be trimmed or missed. */
export function formatBareKey(key: Key): string {
  return formatKey(key).replace(/^ | $/g, hexEscape);
}

/** What a person could not see or retype, or what carries structure in a range. */
const UNREADABLE = /[\p{C}\p{Zl}\p{Zp}\u00a0\ufffd“”*,\\]|^ | $/gu;

/** As `formatBareKey`, but a key that is UTF-8 shows its letters. It reads back the same. */
export function readableKey(key: Key): string {
  const text = /[\x80-\xff]/.test(key) ? textOf(key) : null;
  return text?.replace(UNREADABLE, (character) => formatBareKey(keyOfText(character))) ?? formatBareKey(key);
}

export function quoteKey(key: Key): string {
  return quote(readableKey(key));
}

/** Reads text with `\xNN` escapes. `offset` is where `text` stands in its input, for the error. */
export function parseEscaped(text: string, offset = 0): Key {
  if (!NEEDS_ESCAPE.test(text)) return copyOfKey(text);
  const bytes: number[] = [];
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    if (code === 0x5c) {
      const byte = text[at + 1] === 'x' ? hexDigit(text, at + 2) * 16 + hexDigit(text, at + 3) : NaN;
      if (Number.isNaN(byte)) {
        const span = { from: offset + at, to: offset + Math.min(text.length, at + 4) };
        throw syntaxError('Expected x and two hex digits after the backslash', span, 'A backslash itself is “\\x5c”.');
      }
      bytes.push(byte);
      at += 4;
    } else if (code < 0x80) {
      bytes.push(code);
      at++;
    } else {
      const from = at;
      while (text.charCodeAt(at) >= 0x80) at++;
      appendUtf8(bytes, text.slice(from, at));
    }
  }
  return keyOfBytes(bytes);
}

/** As `parseEscaped`, within the limit on a row key's size. */
export function parseRowKey(text: string, offset = 0): Key {
  const key = parseEscaped(text, offset);
  checkKeySize(key.length, { from: offset, to: offset + text.length });
  return key;
}

function hexDigit(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const lower = code | 0x20;
  return lower >= 0x61 && lower <= 0x66 ? lower - 0x57 : NaN;
}

/** An escape that ended up in a key as four characters. */
export const LITERAL_ESCAPE = /\\x[0-9a-f]{2}/i;

/** The key that was meant by one that holds such escapes. */
export function interpretEscapes(key: Key): Key {
  return key.replace(/\\x([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))) as Key;
}

/** As text where the bytes are plain UTF-8, and escaped otherwise. */
export function asReadable(bytes: Key): string {
  return bytes.includes('\\') ? formatBareKey(bytes) : (readableTextOf(bytes) ?? formatBareKey(bytes));
}
