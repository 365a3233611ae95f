import { expected } from '../../core/base/expected.ts';
import { syntaxError, type Span } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { BASH_DIALECT, unescapeBytes } from '../../core/keys/backslash.ts';
import { hexEscape } from '../../core/keys/escaped.ts';
import { copyOfKey, joinKeys, keyOfText, sliceKey, type Key } from '../../core/keys/key.ts';
import { matchesAt } from '../scanner.ts';
import { looksLikePlaceholder } from '../templates/marks.ts';

export interface ShellWord extends Span {
  readonly bytes: Key;
  /** Bash ends a `$'…'` string at a NUL, since no argument can hold one. */
  readonly isCutAtNul: boolean;
  /** The first variable or command in it, whose value Keyspan cannot know. */
  readonly expansion: Span | null;
}

/** Spaces, a continued line with its prompt, and redirections, which may stand between any two words. */
const GAP = /(?:[ \t]|\\\n(?:> )?|[\d&]?[<>]{1,2}&?[ \t]*[^\s;|&<>]+(?![^\s;|&<>]))*/y;
/** One piece of a word: `$'…'`, `'…'`, `"…"`, an escaped character, a variable or command, or bare text. */
const PIECE =
  /\$'((?:[^'\\]|\\[^])*)'|'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|(\$\([^)\n]*\)|\$\{[^}\n]*\}|\$[\w@*#?]+|`[^`\n]*`)|(\$(?!')|[^ \t\n'"\\$`;|&<>()\u00a0\u2018\u2019\u201c\u201d]+)/y;
const PLAIN_WORD = /[\w=#%+,./:@-]+(?![^ \t\n])/y;
const COMMAND_END = /[\n;|&<>#)]|$/y;

/** The words of the simple command that starts at `from`. */
export function shellWords(text: string, from: number): ShellWord[] {
  const words: ShellWord[] = [];
  let at = from;
  while (matchesAt(GAP, text, at) && !matchesAt(COMMAND_END, text, GAP.lastIndex)) {
    const word = shellWord(text, GAP.lastIndex);
    words.push(word);
    at = word.to;
  }
  return words;
}

function shellWord(text: string, from: number): ShellWord {
  if (!matchesAt(PLAIN_WORD, text, from)) return quotedWord(text, from);
  const to = PLAIN_WORD.lastIndex;
  return { bytes: copyOfKey(text, from, to), isCutAtNul: false, expansion: null, from, to };
}

function quotedWord(text: string, from: number): ShellWord {
  const pieces: Key[] = [];
  let isCutAtNul = false;
  let expansion: Span | null = null;
  let to = from;
  PIECE.lastIndex = from;
  for (let match = PIECE.exec(text); match; match = PIECE.exec(text)) {
    const [, ansi, single, double, escaped, variable, bare] = match;
    if (variable || /\$[\w{(@*#?]|`/.test(double?.replace(/\\[^]/g, '') ?? ''))
      expansion ??= { from: to, to: PIECE.lastIndex };
    if (ansi === undefined) {
      const unescaped = double?.replace(/\\\n|\\([$`"\\])/g, '$1') ?? (escaped === '\n' ? '' : escaped);
      pieces.push(keyOfText(single ?? unescaped ?? bare ?? ''));
    } else {
      const bytes = unescapeBytes(ansi, BASH_DIALECT, to + 2);
      isCutAtNul ||= bytes.includes('\0');
      pieces.push(bytes.includes('\0') ? sliceKey(bytes, 0, bytes.indexOf('\0')) : bytes);
    }
    to = PIECE.lastIndex;
  }
  if (/['"$]/.test(text.charAt(to)))
    throw syntaxError('Expected a quote to close this string', { from: to, to: to + 1 });
  if (/[^ \t\n;|&<>)]/.test(text.charAt(to))) throw expected('a word of a shell command', text, to);
  return { bytes: joinKeys(...pieces), isCutAtNul, expansion, from, to };
}

export function requireLiteral(text: string, { expansion }: Pick<ShellWord, 'expansion'>): void {
  if (!expansion) return;
  const found = quote(text.slice(expansion.from, expansion.to));
  throw syntaxError(
    `Expected a literal, but found ${found}`,
    expansion,
    'Keyspan does not run the shell. Put the value in its place.',
  );
}

/** One word that bash passes on as exactly these bytes, provided that none is a NUL. */
export function writeShellWord(key: Key): string {
  if (/^[\w@%+:./-]+$/.test(key)) return key;
  return /^[ -&(-[\]-~]*$/.test(key) && !looksLikePlaceholder(key)
    ? `'${key}'`
    : `$'${key.replace(/[^ "-&(-[\]-z|-~]/g, hexEscape)}'`;
}
