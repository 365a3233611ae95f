import type { JavaFlags } from '../model/key-conditions.ts';
import { flagsOf, type PatternToken, tokensOf, withEscapes } from './tokens.ts';

/* A Java regex in RE2's syntax, as far as the two can be made to agree. */

export interface AsRe2 {
  readonly source: string;
  /** Finds the texts in which they may differ all the same. */
  readonly differsIn: RegExp | undefined;
}

const LINE_BREAK = String.raw`[\n\r\x85\x{2028}\x{2029}]`;
const OWN_ESCAPES: Readonly<Record<string, string>> = { '\\s': '[:space:]', '\\S': '[:^space:]' };
const SHARED_ESCAPE = /^\\(?:[dDwWtnrfaAzbB]|x[\da-fA-F{].+|[pP]\{?[LMNPSZ][a-z]?\}?|[ -/:-@[-`{-~])$/;

/** Undefined for what only Java can run, and for what Java may refuse. */
export function asRe2(pattern: string, { isDotAll, ignoresCase = false }: JavaFlags): AsRe2 | undefined {
  const tokens = tokensOf(pattern);
  const [on, off] = [0, 1].map((side) => tokens.map((token) => flagsOf(token)[side]).join('')) as [string, string];
  const foldsCase = ignoresCase || on.includes('i');
  // Java folds only ASCII letters, where RE2 folds all.
  if (/[^is]/.test(on + off) || (foldsCase && /[^\0-~]|\\[upP]|\\x[^0-7]/.test(pattern))) return undefined;
  let [depth, isShared] = [0, true];
  const escape = (text: string, isInClass: boolean): string => {
    const own = OWN_ESCAPES[text];
    if (own) return isInClass ? own : `[${own}]`;
    if (/^\\u(?!d[89a-f])[\da-f]{4}$/i.test(text)) return `\\x{${text.slice(2)}}`;
    const octal = /^\\0([0-3]?[0-7]{1,2})$/.exec(text)?.[1];
    if (octal) return `\\x{${parseInt(octal, 8).toString(16)}}`;
    isShared &&= SHARED_ESCAPE.test(text);
    return text;
  };
  const pieces = tokens.map(({ kind, text }, at) => {
    depth += Number(kind === 'open') - Number(text === ')');
    if (kind === 'escape') return escape(text, false);
    if (kind === 'class') {
      // Java has unions and intersections of classes.
      isShared &&= !/\[|&&/.test(withEscapes(text.slice(1), () => '_'));
      return withEscapes(text, (each) => escape(each, true));
    }
    if (text === '{' || /^\(\?(?:P|<(?![a-z][a-z\d]*>))/i.test(text)) isShared = false;
    if (text !== '$') return text;
    // It also matches before a last line break, which may be taken as long as nothing follows.
    isShared &&= isLastOfMatch(tokens, at, depth);
    return String.raw`(?:\r\n|${LINE_BREAK})?\z`;
  });
  const has = (...texts: readonly string[]): boolean => tokens.some(({ text }) => texts.includes(text));
  const differences = [
    has('.') && (!isDotAll || off.includes('s')) && String.raw`[\r\x85\u2028\u2029]`,
    has('$') && String.raw`\r\n$`,
    foldsCase && String.raw`[\u017f\u212a]`,
    // Whether other letters make a word depends on Java's version.
    has('\\b', '\\B') && String.raw`[^\0-\x7f]`,
  ].filter(Boolean);
  const source = (isDotAll ? '(?s)' : '') + (ignoresCase ? '(?i)' : '') + pieces.join('');
  return isShared
    ? { source, differsIn: differences.length > 0 ? new RegExp(differences.join('|')) : undefined }
    : undefined;
}

function isLastOfMatch(tokens: readonly PatternToken[], at: number, depth: number): boolean {
  let [next, open] = [at + 1, depth];
  while (next < tokens.length) {
    if (tokens[next]!.text === '|') {
      if (open === 0) return true;
      // The other sides of its group are passed over.
      for (let inner = 0; next < tokens.length && (inner > 0 || tokens[next]!.text !== ')'); next++)
        inner += Number(tokens[next]!.kind === 'open') - Number(tokens[next]!.text === ')');
    } else if (tokens[next++]!.text === ')') open--;
    else return false;
  }
  return true;
}
