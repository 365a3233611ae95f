import { expected } from '../base/expected.ts';
import { syntaxError } from '../base/finding.ts';
import { LIMITS } from '../base/limits.ts';
import { quote } from '../base/words.ts';
import { formatKey, parseRowKey, PLAIN_BYTES, readableKey } from '../keys/escaped.ts';
import { EMPTY_KEY, copyOfKey, type Key } from '../keys/key.ts';
import { between, type RowRange } from './range.ts';

/** The connector's log notation, such as `[a, m)` and `(k\x00, *)`. No two ranges print alike. */
export function formatRange(range: RowRange): string {
  return writeRange(range, formatKey);
}

/** The same, with the letters of a key that is UTF-8. */
export function readableRange(range: RowRange): string {
  return writeRange(range, (key) => (/[\x80-\xff]/.test(key) ? readableKey(key) : formatKey(key)));
}

function writeRange({ start, startOpen, end, endClosed }: RowRange, spell: (key: Key) => string): string {
  const first = start === '' ? '*' : spell(start);
  const last = end === '' ? '*' : spell(end);
  return `${startOpen || start === '' ? '(' : '['}${first}, ${last}${endClosed ? ']' : ')'}`;
}

export function quoteRange(range: RowRange): string {
  return quote(readableRange(range));
}

export function parseRange(text: string): RowRange {
  return parseRangeIn(text, 0, text.length);
}

const PLAIN_KEY = `[${PLAIN_BYTES}]+`;
const PLAIN_RANGE = new RegExp(`[[(]${PLAIN_KEY}, ${PLAIN_KEY}[\\])]`, 'y');

/** The quick way, for a range without escapes that is written just as `formatRange` would. Undefined for any other. */
export function plainRangeIn(text: string, from: number, to: number): RowRange | undefined {
  PLAIN_RANGE.lastIndex = from;
  if (to - from > LIMITS.keyBytes || !PLAIN_RANGE.test(text) || PLAIN_RANGE.lastIndex !== to) return undefined;
  const comma = text.indexOf(',', from);
  const start = copyOfKey(text, from + 1, comma);
  return between(start, text[from] === '(', copyOfKey(text, comma + 2, to - 1), text[to - 1] === ']');
}

/** Reads the range that fills `text` from `from` to `to`. */
export function parseRangeIn(text: string, from: number, to: number): RowRange {
  const body = text.slice(from, to);
  const [opening, closing] = [body[0], body.at(-1)];
  if (opening !== '[' && opening !== '(') throw expected('a range, which opens with [ or (', text, from);
  const comma = body.indexOf(',');
  if (comma < 0) throw expected('a comma between the start and the end', text, to);
  if (closing !== ']' && closing !== ')') {
    const lastBracket = Math.max(body.lastIndexOf(']'), body.lastIndexOf(')'));
    if (lastBracket < comma) throw expected('] or ) to close the range', text, to);
    throw expected('nothing after the range', text, from + lastBracket + 1, to);
  }
  const extra = body.indexOf(',', comma + 1);
  if (extra >= 0) {
    const span = { from: from + extra, to: from + extra + 1 };
    throw syntaxError('Expected one comma in a range', span, 'A comma inside a key is written “\\x2c”.');
  }
  const endAt = comma + (body[comma + 1] === ' ' ? 2 : 1);
  const start = boundKey(body.slice(1, comma), from + 1);
  return between(start, opening === '(', boundKey(body.slice(endAt, -1), from + endAt), closing === ']');
}

function boundKey(text: string, offset: number): Key {
  return text === '*' ? EMPTY_KEY : parseRowKey(text, offset);
}
