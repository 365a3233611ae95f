import { applyEdits } from '../../core/base/edits.ts';
import { attempt, syntaxError, type Edit } from '../../core/base/finding.ts';
import { lineAround, linesOf } from '../../core/base/lines.ts';
import { BASH_DIALECT, unescapeBytes } from '../../core/keys/backslash.ts';
import { textOf } from '../../core/keys/key.ts';
import { blank } from '../noise.ts';
import { matchesAt } from '../scanner.ts';
import { requireLiteral, shellWords } from './bash.ts';

/* Commands that bash hands to the HBase shell. Each is put where its quoted form stood, so that offsets still hold. */

const ECHO = /\b(echo|printf)[ \t]+(-[neE]+[ \t]+)?(?=['"$])/g;
const PIPE = /(?:[ \t]|\\\n)*\|(?:[ \t]|\\?\n)*[^\n|]{0,200}?\bhbase[ \t]+shell\b/y;
const HERE_STRING = /\bhbase[ \t]+shell\b[^\n<]{0,200}<<<[ \t]*/g;
/** Its groups are the delimiter's quote, the delimiter and the body. */
const HERE_DOCUMENT =
  /^(?=[^\n]{0,400}\bhbase[ \t]+shell\b)[^\n]*?(?<!<)<<-?[ \t]*(['"\\]?)(\w+)\b[^\n]*\n([^]*?)^[ \t]*\2[ \t]*$/dgm;

export function unwrapped(text: string): string {
  if (!/\bhbase[ \t]+shell\b/.test(text)) return text;
  const edits: Edit[] = [];
  const unquote = (lineFrom: number, at: number, interprets: boolean): void => {
    const [word] = shellWords(text, at);
    if (!word || lineFrom < (edits.at(-1)?.to ?? 0)) return;
    requireLiteral(text, word);
    const given = textOf(word.bytes);
    const script =
      interprets && given !== null ? textOf(unescapeBytes(given.replace(/\\(?=['"])/g, '\\\\'), BASH_DIALECT)) : given;
    if (script === null)
      throw syntaxError(
        'Bash turns an escape here into a byte that is not text',
        word,
        'Leave the escape for the HBase shell to read.',
      );
    const to = lineAround(text, word.to).to;
    const insert = `${blank(text.slice(lineFrom, word.from + 1))}${script}`;
    edits.push({ from: lineFrom, to, insert: insert.padEnd(to - lineFrom) });
  };
  for (const match of text.matchAll(ECHO)) {
    const at = match.index + match[0].length;
    const word = attempt([], () => shellWords(text, at).at(-1));
    if (word && matchesAt(PIPE, text, word.to))
      unquote(lineAround(text, match.index).from, at, match[1] === 'printf' || (match[2]?.includes('e') ?? false));
  }
  for (const match of text.matchAll(HERE_STRING))
    unquote(lineAround(text, match.index).from, match.index + match[0].length, false);
  const documents = [...text.matchAll(HERE_DOCUMENT)].flatMap((match) => hereDocument(text, match));
  return applyEdits(text, [...edits, ...documents]);
}

/** Unless its delimiter is quoted, bash expands variables in it and halves its backslashes. */
function hereDocument(text: string, match: RegExpExecArray): Edit[] {
  if (match[1] !== '') return [];
  const [from] = match.indices![3]!;
  return [...linesOf(match[3]!)].map((line) => {
    const span = { from: from + line.from, to: from + line.to };
    const variable = /\$[\w{(]|`/.exec(line.text.replace(/\\./g, '  '));
    if (variable) requireLiteral(text, { expansion: { from: span.from + variable.index, to: span.to } });
    return { ...span, insert: line.text.replace(/\\([\\$`])/g, '$1').padEnd(line.text.length) };
  });
}
