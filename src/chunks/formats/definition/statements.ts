import type { Span } from '../../../core/base/finding.ts';

/* A database's SQL as statements of words, for a reader that wants little of it. */

export interface Word extends Span {
  readonly kind: 'word' | 'name' | 'string' | 'comment' | 'sign';
  /** A quoted name without its quotes, and anything else as written. */
  readonly text: string;
  /** Of a bare word or a sign, in upper case. Empty for any other. */
  readonly tag: string;
}

/** A terminal's colour code counts as one. */
const COMMENT = String.raw`\x1b\[[\d;]*m|--.*|#.*|/\*[^]*?(?:\*/|$(?![^]))`;
const NAME = String.raw`\x60(?:[^\x60\n]|\x60\x60)*\x60|"(?:[^"\n]|"")*"`;
const REST = String.raw`(?<word>[\p{L}\p{M}\p{N}_$]+)|\S`;
/** A backslash escapes a quote in MySQL, and not in Postgres, which has strings between dollar signs. */
const OF_MYSQL = new RegExp(
  String.raw`(?<comment>${COMMENT})|(?<string>'(?:[^'\\]|\\[^]|'')*')|(?<name>${NAME})|${REST}`,
  'gu',
);
const OF_POSTGRES = new RegExp(
  String.raw`(?<comment>${COMMENT})|(?<string>'(?:[^']|'')*'|\$(?<tag>\w{0,20})\$[^]*?\$\k<tag>\$)|(?<name>${NAME})|${REST}`,
  'gu',
);

export function wordsOf(text: string, isMySql: boolean): Word[] {
  return Array.from(text.matchAll(isMySql ? OF_MYSQL : OF_POSTGRES), ({ 0: written, index, groups }): Word => {
    const kind = (['comment', 'string', 'name', 'word'] as const).find((each) => groups![each] !== undefined) ?? 'sign';
    const quote = written[0]!;
    return {
      kind,
      text: kind === 'name' ? written.slice(1, -1).replaceAll(quote + quote, quote) : written,
      tag: kind === 'word' || kind === 'sign' ? written.toUpperCase() : '',
      from: index,
      to: index + written.length,
    };
  });
}

/** Each starts at CREATE, ALTER or USE, since a client prints other things around them, and often no semicolon. */
export function statementsOf(words: readonly Word[]): Word[][] {
  const statements: Word[][] = [];
  let open: Word[] | undefined;
  const code = words.filter(({ kind }) => kind !== 'comment');
  for (const [at, word] of code.entries()) {
    const next = code[at + 1]?.tag;
    const opens = word.tag === 'CREATE' || (word.tag === 'ALTER' && next === 'TABLE') || (word.tag === 'USE' && !open);
    if (opens) statements.push((open = []));
    if (word.tag === ';') open = undefined;
    open?.push(word);
  }
  return statements;
}

/** The index of the bracket that closes the one at `opening`, or -1. */
export function closingOf(words: readonly Word[], opening: number): number {
  let depth = 0;
  for (let at = opening; at < words.length; at++) {
    depth += Number(words[at]!.tag === '(') - Number(words[at]!.tag === ')');
    if (depth === 0) return at;
  }
  return -1;
}

/** Cut at the commas that stand in no bracket. */
export function commaSeparated(words: readonly Word[]): Word[][] {
  const items: Word[][] = [[]];
  let depth = 0;
  for (const word of words) {
    depth += Number(word.tag === '(' || word.tag === '[') - Number(word.tag === ')' || word.tag === ']');
    if (word.tag === ',' && depth === 0) items.push([]);
    else items.at(-1)!.push(word);
  }
  return items.filter(({ length }) => length > 0);
}

/** Without all that stands in brackets. */
export function outerWords(words: readonly Word[]): Word[] {
  let depth = 0;
  return words.filter(({ tag }) => {
    depth += Number(tag === '(') - Number(tag === ')');
    return depth === 0 && tag !== ')';
  });
}
