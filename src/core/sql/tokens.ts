import { expected } from '../base/expected.ts';
import { syntaxError, type Span } from '../base/finding.ts';

type TokenKind = 'word' | 'name' | 'string' | 'unicode' | 'escaped' | 'hex' | 'number' | 'symbol' | 'hint' | 'end';

export interface Token extends Span {
  readonly kind: TokenKind;
  /** Without its quotes. */
  readonly value: string;
  /** What the grammar matches on: a word in upper case, or a symbol. Empty for everything else. */
  readonly tag: string;
}

const REST_OF_LINE = /[^\n]*/y;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/uy;
const NUMBER = /(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/iy;
const SYMBOL = /<>|<=|>=|!=|=>|->|\|\||[-+*/%=<>(),.;[\]?:|{}^]/y;
const STRING_PREFIX = /(?:x|u&|n|e|_utf-?(?:8|16(?:[lb]e)?)|_latin1)'/iy;

const PREFIXED_KINDS: Readonly<Record<string, TokenKind>> = { "X'": 'hex', "U&'": 'unicode' };

/** The token at or after `position`, in a text that ends at `limit`. */
export function tokenAt(text: string, position: number, limit: number): Token {
  const from = skipSpace(text, position, limit);
  if (from >= limit) return { kind: 'end', value: '', tag: '', from: limit, to: limit };
  const first = text[from]!;
  if (first === "'") return quoted('string', text, from, from);
  if (first === '`') return quoted('name', text, from, from);
  if (first === '(' || first === ')' || first === ',')
    return { kind: 'symbol', value: first, tag: first, from, to: from + 1 };
  if (first === '/' && text.startsWith('/*+', from))
    return { kind: 'hint', value: '', tag: '', from, to: commentEnd(text, from) };
  const word = matchAt(WORD, text, from);
  if (word) {
    const prefix = "'&-".includes(text[from + word.length] ?? ' ') && matchAt(STRING_PREFIX, text, from)?.toUpperCase();
    if (prefix === "E'") return escapedString(text, from);
    if (prefix) return quoted(PREFIXED_KINDS[prefix] ?? 'string', text, from, from + prefix.length - 1);
    return { kind: 'word', value: word, tag: word.toUpperCase(), from, to: from + word.length };
  }
  const number = matchAt(NUMBER, text, from);
  if (number) return { kind: 'number', value: number, tag: '', from, to: from + number.length };
  const symbol = matchAt(SYMBOL, text, from);
  if (symbol) return { kind: 'symbol', value: symbol, tag: symbol, from, to: from + symbol.length };
  if (text[from] === '"') {
    const detail = 'Flink SQL puts strings in single quotes and names in backticks.';
    throw syntaxError('Found a double quote', { from, to: from + 1 }, detail);
  }
  throw expected('SQL', text, from);
}

function matchAt(pattern: RegExp, text: string, from: number): string | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? text.slice(from, pattern.lastIndex) : undefined;
}

function skipSpace(text: string, position: number, limit: number): number {
  let at = position;
  while (at < limit) {
    const next = text[at];
    if (next === ' ' || next === '\n' || next === '\t' || next === '\r' || next === '\f') at++;
    else if (next !== '-' && next !== '/') break;
    else if (text[at + 1] === next) at += matchAt(REST_OF_LINE, text, at)!.length;
    else if (text.startsWith('/*', at) && text[at + 2] !== '+') at = commentEnd(text, at);
    else break;
  }
  return at;
}

function commentEnd(text: string, from: number): number {
  const end = text.indexOf('*/', from + 2);
  if (end < 0) throw syntaxError('Expected */ to close this comment', { from, to: from + 2 });
  return end + 2;
}

function quoted(kind: TokenKind, text: string, from: number, opening: number): Token {
  const mark = text[opening]!;
  let closing = text.indexOf(mark, opening + 1);
  const hasDoubled = text[closing + 1] === mark;
  while (closing >= 0 && text[closing + 1] === mark) closing = text.indexOf(mark, closing + 2);
  if (closing < 0) {
    const curly = text.slice(opening).search(/[\u2018\u2019]/);
    if (curly >= 0) throw expected('a quote', text, opening + curly);
    throw syntaxError(`Expected ${mark} to close this ${kind === 'name' ? 'name' : 'string'}`, {
      from,
      to: opening + 1,
    });
  }
  const body = text.slice(opening + 1, closing);
  return { kind, value: hasDoubled ? body.replaceAll(mark + mark, mark) : body, tag: '', from, to: closing + 1 };
}

/** In `E'…'` a backslash hides a quote too. The escapes stay as written. */
function escapedString(text: string, from: number): Token {
  let at = from + 2;
  while (at < text.length && (text[at] !== "'" || text[at + 1] === "'"))
    at += text[at] === '\\' || text[at] === "'" ? 2 : 1;
  if (at >= text.length) throw syntaxError("Expected ' to close this string", { from, to: from + 2 });
  return { kind: 'escaped', value: text.slice(from + 2, at), tag: '', from, to: at + 1 };
}

export function sqlString(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}

export function backticked(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}
