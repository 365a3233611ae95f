import { applyEdits } from '../../core/base/edits.ts';
import { attempt, type Span } from '../../core/base/finding.ts';
import { lineAround } from '../../core/base/lines.ts';
import { groupBy } from '../../core/base/search.ts';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { formatBareKey, hexEscape } from '../../core/keys/escaped.ts';
import { sliceKey, textOf, type Key } from '../../core/keys/key.ts';
import { shellWords, writeShellWord } from '../quoting/bash.ts';

/* Where a placeholder stands, and how a value must be written there to stay a value. */

export type TemplateSyntax = 'sql' | 'options' | 'bash' | 'ruby' | 'keys';

/** The mark that opened it: a quote, `<<` for a here-document, `<<'` for a quoted one, `#` for any comment, or none. */
export type Surrounding = "'" | '"' | '`' | "$'" | '<<' | "<<'" | '#' | '';

const ENCLOSURES: Readonly<Record<TemplateSyntax, RegExp>> = {
  sql: /'[^']*'|`[^`]*`|--.*|\/\*(?!\+)[^]*?\*\//g,
  options: /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|^[ \t]*(?:#|--|\/\/).*/gm,
  bash: /<<-?[ \t]*['"\\]?(\w+)\b.*\n[^]*?^[ \t]*\1[ \t]*$|\\[^]|\$'(?:[^'\\]|\\[^])*'|'[^']*'|"(?:[^"\\]|\\[^])*"|(?<=^|\s)#(?! ?(?:cbt|hbase)\s).*/gm,
  ruby: /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*/g,
  keys: /^[ \t]*#.*/gm,
};

/** For each of the spans, which are in text order and may hold quotes of their own. */
export function surroundingsOf(text: string, spans: readonly Span[], syntax: TemplateSyntax): Surrounding[] {
  const masked = applyEdits(
    text,
    spans.map(({ from, to }) => ({ from, to, insert: 'x'.repeat(to - from) })),
  );
  const enclosures = masked.matchAll(ENCLOSURES[syntax]);
  let next = enclosures.next().value;
  return spans.map(({ from }) => {
    while (next && next.index + next[0].length <= from) next = enclosures.next().value;
    if (!next || next.index > from) return '';
    if (next[0].startsWith('<<')) return /^<<-?[ \t]*\w/.test(next[0]) ? '<<' : "<<'";
    return (/^(?:\$?'|["`])/.exec(next[0])?.[0] ?? (next[0][0] === '\\' ? '' : '#')) as Surrounding;
  });
}

/** Null when the place holds only text, and the bytes are none. */
export function spellValue(bytes: Key, syntax: TemplateSyntax, surrounding: Surrounding): string | null {
  if (syntax === 'keys') return formatBareKey(bytes);
  if (syntax === 'bash' && !surrounding.startsWith('<<'))
    return `${surrounding.slice(-1)}${writeShellWord(bytes)}${surrounding}`;
  if (syntax === 'ruby' && surrounding === '"') return bytes.replace(/[^\w .:|-]/g, hexEscape);
  const text = textOf(bytes);
  if (text === null) return null;
  if (surrounding === '<<') return text.replace(/[\\$`]/g, '\\$&');
  if (surrounding === '"') return JSON.stringify(text).slice(1, -1);
  if (syntax === 'ruby' && surrounding === "'") return text.replace(/['\\]/g, '\\$&');
  return surrounding === "'" || surrounding === '`' ? text.replaceAll(surrounding, surrounding + surrounding) : text;
}

/** The variables that a shell script sets once, to a literal, at the start of a line. */
export function shellConstants(text: string): Map<string, Key> {
  const settings = groupBy(
    text.matchAll(/(?<![\w$=.-])(?:(\w+)\+?=|(?:for|read(?: -\w+)*) (\w+))/g),
    (match) => match[1] ?? match[2]!,
  );
  const constants = new Map<string, Key>();
  for (const [name, [only, ...more]] of settings) {
    const line = lineAround(text, only!.index);
    const isStatement = new RegExp(`^(?:export |readonly )?${name}=(?!.*${WITHHELD_MARK})`).test(line.text);
    const words = isStatement && more.length === 0 ? attempt([], () => shellWords(text, only!.index)) : undefined;
    if (words?.length === 1 && !words[0]!.expansion) constants.set(name, sliceKey(words[0]!.bytes, name.length + 1));
  }
  return constants;
}
