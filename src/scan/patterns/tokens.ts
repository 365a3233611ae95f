/* A regular expression, cut just finely enough to tell its literals, groups and wildcards apart. RE2 and Java agree on these. */

export interface PatternToken {
  readonly kind: 'quoted' | 'escape' | 'class' | 'flags' | 'open' | 'repeat' | 'sign' | 'literal';
  readonly text: string;
}

const ESCAPE = String.raw`\\(?:[xpP]\{[^{}]{0,40}\}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|[pP][a-zA-Z]|\d+|[^]|$)`;
const TOKEN = new RegExp(
  [
    String.raw`(?<quoted>\\Q[^]*?(?:\\E|$))`,
    `(?<escape>${ESCAPE})`,
    String.raw`(?<class>\[\^?\]?(?:\[:\^?[a-z]{1,9}:\]|\\[^]|[^\]\\])*\]?)`,
    String.raw`(?<flags>\(\?[a-zA-Z-]*\))`,
    String.raw`(?<open>\((?:\?(?:[a-zA-Z-]*:|P?<\w+>))?)`,
    String.raw`(?<repeat>(?:[*+?]|\{\d+(?:,\d*)?\})\??)`,
    '(?<sign>[.^$|)])',
    '(?<literal>[^])',
  ].join('|'),
  'gu',
);

export function tokensOf(pattern: string): PatternToken[] {
  return Array.from(pattern.matchAll(TOKEN), ({ 0: text, groups }) => ({
    kind: Object.keys(groups!).find((name) => groups![name] !== undefined) as PatternToken['kind'],
    text,
  }));
}

/** Each escape of a class, or of any other text, changed by `change`. */
export function withEscapes(text: string, change: (escape: string) => string): string {
  return text.replace(new RegExp(ESCAPE, 'g'), change);
}

const CONTROLS: Readonly<Record<string, string>> = { '\\n': '\n', '\\r': '\r', '\\t': '\t', '\\f': '\f' };

/** The only text that a token matches, if there is one. */
export function literalOf({ kind, text }: PatternToken): string | undefined {
  if (kind === 'literal') return text;
  if (kind === 'quoted') return text.slice(2, text.length > 3 && text.endsWith('\\E') ? -2 : undefined);
  if (kind === 'class') return /^\[[^\\^[\]]\]$/.test(text) ? text[1] : undefined;
  if (kind !== 'escape') return undefined;
  const [, pair, braced] = /^\\x(?:([\da-f]{2})|\{([\da-f]{1,4})\})$/i.exec(text) ?? [];
  if (pair ?? braced) return String.fromCharCode(parseInt((pair ?? braced)!, 16));
  return /^\\[^a-z\d]$/i.test(text) ? text[1] : CONTROLS[text];
}

/** The letters that a token switches on, and those that it switches off. */
export function flagsOf({ kind, text }: PatternToken): [on: string, off: string] {
  const [on = '', off = ''] = (
    kind === 'flags' || (kind === 'open' && text.endsWith(':')) ? text.slice(2, -1) : ''
  ).split('-');
  return [on, off];
}
