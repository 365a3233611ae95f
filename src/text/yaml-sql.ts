import type { Span } from '../core/base/finding.ts';
import { linesOf } from '../core/base/lines.ts';
import { LINE_BREAK } from '../core/base/words.ts';
import { headOf } from './noise.ts';
import type { Stretch } from './projection.ts';
import { tagsIn } from './templates/tags.ts';

/* SQL in the scalars of a YAML file. It goes by lines and indents, so that a Helm template, which is no YAML yet, works too. */

const KEY = /^([ \t]*(?:- +)*)(?:(?:[\w./-]+|"[^"\n]*"|'[^'\n]*'):(?: +|$))?/;
const OPENS_AS_YAML = /^(?:[ \t]*(?:#.*|---|\{[{%].*[%}]\})?\n)*(?:- +)?[\w./-]+:(?![^ \n])/;
/** The first words of a statement, after any space, comments and template tags. */
const SQL =
  /^(?:\s|\\n|--.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/|\{[{%](?:[^%}\n]|[%}](?!\}))*[%}]\})*(?:CREATE\s+(?:OR|TEMPORARY|TABLE|VIEW|CATALOG|DATABASE|FUNCTION)\b|SELECT\s[^]*?\bFROM\b|INSERT\s+(?:INTO|OVERWRITE)\b|EXECUTE\s|BEGIN\s+STATEMENT|WITH\s+\w+\s+AS\b|SET\s+['\w.-]+\s*=|USE\s+(?:CATALOG\s+)?[\w.`]+\s*;|(?:DROP|ALTER)\s+(?:TEMPORARY|TABLE|VIEW)\b|ADD\s+JAR\b)/i;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: ' ' };

export function opensAsYaml(text: string): boolean {
  return OPENS_AS_YAML.exec(headOf(text))?.index === 0;
}

/** Each scalar that holds SQL, ended by a semicolon. */
export function sqlInYaml(text: string): Stretch[] {
  const lines = [...linesOf(text)];
  const scalars: Stretch[][] = [];
  for (let at = 0; at < lines.length;) {
    const head = lines[at++]!;
    const [lead = '', indent = ''] = KEY.exec(head.text)!;
    const value = head.text.slice(lead.length);
    if (value === '' || /^(?:#|\{[{%])/.test(value) || lead.trim() === '') continue;
    const depth = lead === indent ? indent.lastIndexOf('-') : indent.length;
    while (at < lines.length && isInside(lines[at]!.text, depth)) at++;
    const style = /^([|>])[\d+-]{0,2}[ \t]*(?:#.*)?$/.exec(value)?.[1] ?? /^["']?/.exec(value)![0];
    const isBlock = style === '|' || style === '>';
    const from = isBlock ? head.to : head.from + lead.length + style.length;
    const body = withoutClosingTags(text.slice(from, lines[at - 1]!.to));
    const to = from + (isBlock || style === '' ? body.length : Math.max(0, body.lastIndexOf(style)));
    if (SQL.test(text.slice(from, to)))
      scalars.push([...stretchesOf(text, { from, to }, style, depth), { text: '\n;\n' }]);
  }
  return scalars.flat();
}

function isInside(line: string, depth: number): boolean {
  const indent = line.search(/\S/);
  return indent < 0 || indent > depth || /^\s*\{[{%]/.test(line);
}

/** Tags at the margin after a scalar's last line belong to what follows it, unless they close a block of its own. */
function withoutClosingTags(body: string): string {
  const lines = body.trimEnd().split('\n');
  const closesOuterBlock = (line: string): boolean => {
    if (!/^\s*\{[{%]-?\s*end/.test(line)) return false;
    const tags = tagsIn(lines.join('\n'));
    const opened = tags.filter(({ kind }) => kind === 'if' || kind === 'opens').length;
    return tags.filter(({ kind }) => kind === 'end').length > opened;
  };
  const isBlankOrOpening = (line: string): boolean => /^\s*(?:\{[{%]-?\s*(?:if|range|with|for)\b.*)?$/.test(line);
  while (lines.length > 0 && (isBlankOrOpening(lines.at(-1)!) || closesOuterBlock(lines.at(-1)!))) lines.pop();
  return lines.join('\n');
}

function stretchesOf(text: string, span: Span, style: string, depth: number): Stretch[] {
  const body = text.slice(span.from, span.to);
  const margin = /\n( +)[^\s{]/.exec(body)?.[1] ?? ' '.repeat(depth + 2);
  const spell = (insert: string): string | null => {
    if (style === '"') return JSON.stringify(insert).slice(1, -1);
    if (style === '|' || style === '>') return insert.replace(new RegExp(`\\n(?!${margin})`, 'g'), `\n${margin}`);
    const line = insert.replace(/\n\s*/g, ' ');
    if (style === "'") return line.replaceAll("'", "''");
    return /: | #/.test(line) ? null : line;
  };
  // A folded line break is a space, which matters after a comment.
  const special =
    {
      '|': /$^/g,
      '>': new RegExp(`\\n(?<=(?:^|\\n)${margin}\\S.*\\n)(?=${margin}\\S)`, 'g'),
      '"': /\\\n\s*|\\x..|\\u....|\\.|(?<![ \t])[ \t]*\n\s*/g,
      "'": /''|(?<![ \t])[ \t]*\n\s*/g,
    }[style] ?? LINE_BREAK;
  const stretches: Stretch[] = [];
  const add = (from: number, to: number, read = body.slice(from, to)): number =>
    stretches.push({ text: read, written: { from: span.from + from, to: span.from + to }, literal: { spell } });
  let copied = 0;
  for (const { 0: written, index } of body.matchAll(special)) {
    add(copied, index);
    copied = index + written.length;
    add(index, copied, unescaped(written));
  }
  add(copied, body.length);
  return stretches;
}

function unescaped(written: string): string {
  if (written === "''") return "'";
  if (written[0] !== '\\') return /\n\s*\n/.test(written) ? '\n' : ' ';
  if (written[1] === '\n') return '';
  return written.length > 2
    ? String.fromCharCode(parseInt(written.slice(2), 16))
    : (ESCAPES[written[1]!] ?? written[1]!);
}
