import { syntaxError, type InputError } from './finding.ts';
import { withoutLiterals } from './withheld.ts';
import { quote } from './words.ts';

/** Characters that chat tools and word processors put in place of the plain ones. */
const LOOKALIKES: readonly (readonly [pattern: RegExp, name: string, plain: string])[] = [
  [/[\u2018-\u201b\u2032]/, 'a typographic quote', "a straight quote (')"],
  [/[\u201c-\u201f\u00ab\u00bb]/, 'a typographic quote', 'a straight quote'],
  [/[\u00a0\u2007\u202f]/, 'a non-breaking space', 'a plain space'],
  [/[\u2000-\u200a\u3000]/, 'a typographic space', 'a plain space'],
  [/[\u200b-\u200d\u2060\ufeff]/, 'a zero-width space', 'nothing'],
  [/[\u2012-\u2015\u2212]/, 'a typographic dash', 'a hyphen (-)'],
];

/** The error for a lookalike character at `offset`, if one is there. */
export function lookalikeAt(text: string, offset: number): InputError | undefined {
  const character = text.charAt(offset);
  const match = LOOKALIKES.find(([pattern]) => pattern.test(character));
  if (!match) return undefined;
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const detail = `Chat tools and word processors put these in. Replace it with ${match[2]}.`;
  return syntaxError(`Found ${match[1]} (U+${code})`, { from: offset, to: offset + 1 }, detail);
}

/** The one way that readers say what they wanted at a place. */
export function expected(what: string, text: string, from: number, to?: number): InputError {
  const lookalike = lookalikeAt(text, from);
  if (lookalike) return lookalike;
  if (from >= text.length) {
    const end = text.trimEnd().length;
    return syntaxError(`Expected ${what}, but the text ends`, { from: end, to: end });
  }
  if (/^[ \t]*(?:\n|$)/.test(text.slice(from, from + 200)))
    return syntaxError(`Expected ${what}, but the line ends`, { from, to: from });
  const end = to ?? from + (/^(\w+|[^])/u.exec(text.slice(from, from + 40))?.[0].length ?? 1);
  // A string may be a password, unless it is an option's name.
  const isString = /^\w*['"]./.test(text.slice(from, end)) && !/^\s*=/.test(text.slice(end, end + 20));
  const found = isString ? withoutLiterals(text.slice(from, end)) : text.slice(from, end);
  return syntaxError(`Expected ${what}, but found ${quote(found)}`, { from, to: end });
}
