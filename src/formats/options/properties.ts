import { expected } from '../../base/expected.ts';
import { collapse, type Diagnostic } from '../../base/finding.ts';
import { quote } from '../../base/words.ts';
import type { OptionEntry, OptionSyntax } from './entry.ts';
import type { WrittenOptions } from './rewrite.ts';

const writeValue = (value: string): string => value.replace(/\\|^ /g, '\\$&');
const SYNTAX: OptionSyntax = { writeValue, writeEntry: (name, value) => `${name}=${writeValue(value)}`, separator: '' };
const NAME = /([\w.-]+)[ \t]*[=:][ \t]*/y;
const CONTROLS: Readonly<Record<string, string>> = { t: '\t', n: '\n', r: '\r', f: '\f' };

/** As `java.util.Properties` reads them: a backslash escapes or continues the line, and trailing spaces stay. */
export function readProperties(text: string): WrittenOptions & { diagnostics: Diagnostic[] } {
  const entries: OptionEntry[] = [];
  const lineEnd = (from: number): number => (text.indexOf('\n', from) + 1 || text.length + 1) - 1;
  for (let from = 0; from < text.length; from++) {
    if (/[ \t\n]/.test(text[from]!)) continue;
    let to = lineEnd(from);
    if (text[from] !== '#' && text[from] !== '!') {
      NAME.lastIndex = from;
      const name = NAME.exec(text)?.[1];
      if (name === undefined)
        throw expected('name=value', text, from + (/^[\w.-]*/.exec(text.slice(from, to))?.[0].length ?? 0));
      const valueFrom = NAME.lastIndex;
      while (to < text.length && /(?<!\\)(?:\\\\)*\\$/.test(text.slice(Math.max(valueFrom, to - 99), to)))
        to = lineEnd(to + 1);
      entries.push({ name, value: unescape(text.slice(valueFrom, to)), valueSpan: { from: valueFrom, to }, from, to });
    }
    from = to;
  }
  return { text, syntax: SYNTAX, entries, isOneList: true, diagnostics: droppedEscapes(text, entries) };
}

function unescape(written: string): string {
  return written.replace(/\\(?:\n[ \t]*|u([0-9a-fA-F]{4})|(.)|$)/g, (_, code?: string, character = '') =>
    code ? String.fromCharCode(parseInt(code, 16)) : (CONTROLS[character as string] ?? (character as string)),
  );
}

function droppedEscapes(text: string, entries: readonly OptionEntry[]): Diagnostic[] {
  const escapeIn = ({ valueSpan }: OptionEntry): string | undefined =>
    /(?<!\\)\\x[0-9a-f]{2}/i.exec(text.slice(valueSpan.from, valueSpan.to))?.[0];
  return collapse(
    entries.filter((entry) => entry.name.startsWith('scan.row') && escapeIn(entry)),
    (entry) => ({
      code: 'literal-escape',
      title: `${quote(escapeIn(entry)!)} is not a byte here`,
      detail: `A properties file drops the backslash, and leaves the text ${quote(escapeIn(entry)!.slice(1))}. Binary keys need the BASE64 key encoding.`,
      span: entry.valueSpan,
    }),
  );
}
