import { caught } from '../core/base/finding.ts';
import { MODIFIERS } from './encodings/modifiers.ts';
import { encodingNamed, OFFERED, splitNotation } from './encodings/table.ts';
import { REST } from './layout.ts';

/* What may be typed next in a layout's line. */

export interface Completion {
  readonly text: string;
  readonly hint: string;
  /** The line once it is taken, and where the caret then stands. */
  readonly line: string;
  readonly caret: number;
}

const MOST_OFFERED = 60;

export function completionsAt(line: string, caret: number): Completion[] {
  const open = line.lastIndexOf('{', caret - 1);
  const body = line.slice(open + 1, caret);
  if (caret === 0 || open < 0 || body.includes('}') || !/[:=]/.test(body)) return [];
  const rest = line.slice(caret);
  const isClosed = /^[^{]*\}/.test(rest);
  const { typed, offered } = offersFor(body, line);
  const after = isClosed ? rest.replace(body.includes('=') ? /^[^}]*/ : /^[^\s=}]*/, '') : `}${rest}`;
  const before = line.slice(0, caret - typed.length).replace(/=$/, '= ');
  const rank = (text: string): number => text.toLowerCase().indexOf(typed.toLowerCase());
  return Object.entries(offered)
    .filter(([text]) => rank(text) >= 0 && text !== typed)
    .sort(
      ([a], [b]) =>
        Number(!a.startsWith(typed)) - Number(!b.startsWith(typed)) || Math.sign(rank(a)) - Math.sign(rank(b)),
    )
    .slice(0, MOST_OFFERED)
    .map(([text, hint]) => ({
      text,
      hint,
      line: before + text + after,
      caret: before.length + text.length + (isClosed ? 0 : 1),
    }));
}

function offersFor(body: string, line: string): { typed: string; offered: Readonly<Record<string, string>> } {
  const own = body.split(/[:=]/, 1)[0]!.trim();
  if (body.includes('=')) {
    const names = line
      .split('{')
      .slice(1)
      .map((part) => part.split(/[:=}]/, 1)[0]!.trim());
    const salts = [...names.filter((name) => name !== own && name !== ''), REST].flatMap((name) => {
      const input = name === REST ? 'the rest of the key' : name;
      return [
        [`crc32(${name}) % 8`, `A bucket, by the CRC-32 of ${input}`],
        [`md5(${name})`, `The start of the MD5 of ${input}`],
      ];
    });
    const offered = {
      '% 8': 'A bucket, by a hash that is not known',
      ...Object.fromEntries(salts),
      [`phoenix(${REST}) % 8`]: "Phoenix's salt",
    } as Record<string, string>;
    return { typed: body.slice(body.indexOf('=') + 1).trimStart(), offered };
  }
  const words = body
    .slice(body.indexOf(':') + 1)
    .trimStart()
    .split(' ');
  const typed = words.pop()!;
  if (words.length === 0) return { typed, offered: OFFERED };
  const { encoding, modifiers } = splitNotation(words.join(' '));
  const canTake = (word: string): boolean =>
    !modifiers.includes(word) && !(caught(() => encodingNamed(encoding, [...modifiers, word])) instanceof Error);
  return { typed, offered: Object.fromEntries(Object.entries(MODIFIERS).filter(([word]) => canTake(word))) };
}
