import { pick } from './layouts.ts';

/* Patterns and keys over a few bytes, so that many match. `next` is a seeded generator. */

const PIECES = [
  'a',
  'a',
  'b',
  'B',
  '#',
  '1',
  ' ',
  '\0',
  '\n',
  '\r',
  '\x0b',
  '\xff',
  '\xc3\xa9',
  '\xc3',
  '\xed\xa0\x80',
  '\xc2\x85',
];
const ATOMS =
  String.raw`a a b # . . \d \w \W \s \S [ab] [^a] [^#\s] \x00 \n \xff \. \Qa#\E (a|b) (?:ab|#) (a.|) (?s:.) (?i:b)`.split(
    ' ',
  );
const OWN_ATOMS = {
  bigtable: String.raw`\C \C \xc3 [\x80-\xff]`.split(' '),
  java: String.raw`é \u00e9 \b (?-s:.) \013 \ufffd`.split(' '),
};

const several = (next, most, make) => Array.from({ length: 1 + next() * most }, make).join('');

export const randomKey = (next) => several(next, 4, () => pick(next, next() < 0.6 ? PIECES.slice(0, 5) : PIECES));

export function randomPattern(next, syntax) {
  const atom = () =>
    pick(next, [...ATOMS, ...OWN_ATOMS[syntax]]) + pick(next, ['', '', '', '', '*', '+', '?', '{1,2}', '*?']);
  const side = () => pick(next, ['', '', '', '^']) + several(next, 3, atom) + pick(next, ['', '', '.*', '$']);
  return pick(next, ['', '', '', '(?s)', '(?i)']) + side() + (next() < 0.15 ? `|${side()}` : '');
}
