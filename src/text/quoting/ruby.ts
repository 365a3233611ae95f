import { syntaxError } from '../../core/base/finding.ts';
import { RUBY_DIALECT, unescapeBytes } from '../../core/keys/backslash.ts';
import { hexEscape } from '../../core/keys/escaped.ts';
import { keyOfText, type Key } from '../../core/keys/key.ts';
import type { ListSyntax } from '../list-edits.ts';
import { blank } from '../noise.ts';
import type { Scanner } from '../scanner.ts';
import { looksLikePlaceholder } from '../templates/marks.ts';

export const RUBY_LIST: ListSyntax = { separator: ',', comment: '#' };

/** The shell's own, RVM's `1.8.7-p357 :012 >`, Pry's `[1] pry(main)>`, and any other that stands before a command. */
const PROMPT =
  /^[ \t]*(?:(?:hbase|irb|jruby)[\w():.-]* ?[>*]|>>? |[\w[][^\n'"#;|=>]{0,60}[>❯](?= *(?:scan|get|count)[ (]+['"])|\d[\w.-]* :\d+ ?[>?*]>?)/gm;

export function withoutShellPrompts(text: string): string {
  return text.replace(PROMPT, blank);
}

/** `"\x80"` is one byte and `'\x80'` four. Undefined when no string is next. */
export function rubyString(scanner: Scanner): Key | undefined {
  const { at } = scanner;
  if (scanner.sees("'")) return keyOfText(scanner.quoted().replace(/\\(['\\])/g, '$1'));
  if (!scanner.sees('"')) return undefined;
  const body = scanner.quoted();
  if (/#(?:\{|[$@]\w)/.test(body.replace(/\\./g, ''))) {
    throw syntaxError(
      'Expected a literal, but this string has an interpolation',
      scanner.spanFrom(at),
      'Keyspan does not run Ruby. Put the value in its place.',
    );
  }
  return unescapeBytes(body, RUBY_DIALECT, at + 1);
}

export function writeRubyString(key: Key): string {
  if (!/[^ -&(-[\]-~]/.test(key) && !looksLikePlaceholder(key)) return `'${key}'`;
  // Upper case, because the shell's SPLITS reads only that back as a byte.
  return `"${key.replace(/[^ !#-[\]-z|-~]|#(?=[$@])/g, (byte) => hexEscape(byte).toUpperCase().replace('X', 'x'))}"`;
}
