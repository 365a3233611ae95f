import { CST, Lexer } from 'yaml';
import type { Span } from '../../core/base/finding.ts';
import { linesOf } from '../../core/base/lines.ts';
import { LONG_NUMBER, WITHHELD_MARK } from '../../core/base/withheld.ts';
import { commentAt, passageAt, type Passage } from './passage.ts';

/* The values of YAML, JSON and properties that a reader does not take. Their names stay, if they read as names. */

/** `name` is the last part of the setting's name, or all of it where it is written with dots. */
export type IsTaken = (name: string) => boolean;

/** The lexer's own marks, which stand for no text. */
const MARKS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];
const NO_VALUE = /^(?:true|false|null)$/;

const BETWEEN_WORDS = /[\s._/-]+|(?<=[a-z\d])(?=[A-Z][a-z])/;
/** Such as `url`, `serverID`, `sha256` and `log4j2`. */
const WORD_OF_NAME = /^(?:\d+|[A-Z]{0,16}[^\P{L}A-Z]{0,24}[A-Z]{0,4}(?:\d{1,4}[a-z]{0,2}\d?)?)$/u;

/** An address or a token in a name's place is data. Each gets a mark of its own, since a map takes a name only once. */
function unlessName(text: string, span: Span): Passage[] {
  const words = text
    .slice(span.from, span.to)
    .replace(/^[@$]|\[\d+\]/g, '')
    .split(BETWEEN_WORDS);
  return words.every((word) => WORD_OF_NAME.test(word))
    ? []
    : passageAt(text, span, 'literal', `${WITHHELD_MARK}${span.from}`);
}

/** JSON is YAML too. The lexer covers every character, whatever errors the text has. */
export function yamlPassages(text: string, isTaken: IsTaken): Passage[] {
  const passages: Passage[][] = [];
  let [at, name, isPlain, isBlock] = [0, '', false, false];
  for (const token of new Lexer().lex(text)) {
    const type = isPlain ? 'scalar' : CST.tokenType(token);
    isPlain = token === CST.SCALAR;
    if (MARKS.includes(token)) continue;
    const span = { from: at, to: (at += token.length) };
    if (type === 'comment') passages.push(commentAt(text, span));
    if (type === 'block-scalar-header') isBlock = true;
    if (!type?.endsWith('scalar')) continue;
    const quotes = type === 'scalar' ? 0 : 1;
    const body = { from: span.from + quotes, to: span.to - quotes };
    if (!isBlock && /^[ \t]*:/.test(text.slice(at, at + 80))) {
      name = text.slice(body.from, body.to);
      passages.push(unlessName(text, body));
    } else if (!isTaken(name) && !NO_VALUE.test(token)) {
      // A number of JSON's must become a string.
      const isInJson = quotes === 0 && /^-?\d[\d.eE+-]*$/.test(token) && /^\s*[,\]}]/.test(text.slice(at, at + 80));
      passages.push(passageAt(text, body, 'literal', isInJson ? `"${WITHHELD_MARK}"` : undefined));
    }
    isBlock = false;
  }
  return passages.flat();
}

export function propertyPassages(text: string, isTaken: IsTaken): Passage[] {
  const passages: Passage[][] = [];
  let value: { from: number; isTaken: boolean } | undefined;
  for (const line of linesOf(text)) {
    if (!value && /^\s*[#!]/.test(line.text)) passages.push(commentAt(text, line));
    else {
      const [lead, name] = /^\s*([\w.-]*)\s*[=:]?/.exec(line.text)!;
      if (!value)
        passages.push(unlessName(text, { from: line.from, to: line.from + lead.indexOf(name!) + name!.length }));
      value ??= { from: line.from + lead.length, isTaken: isTaken(name!) };
      const isContinued = (line.text.length - line.text.replace(/(?<!\\)\\+$/, '').length) % 2 === 1;
      if (isContinued && line.to + 1 < text.length) continue;
      if (!value.isTaken) passages.push(passageAt(text, { from: value.from, to: line.to }, 'literal'));
      value = undefined;
    }
  }
  return passages.flat();
}

const PROPERTY_OR_TEXT = /<!--[^]*?-->|<(\w+)(?:\s[^<>]*)?>(<!\[CDATA\[[^]*?\]\]>|[^<]*)/g;

/** Hadoop's XML: each `<value>` goes by the `<name>` before it. */
export function xmlPassages(text: string, isTaken: IsTaken): Passage[] {
  let name = '';
  return [...text.matchAll(PROPERTY_OR_TEXT)].flatMap(({ 0: all, 1: element, 2: content = '', index }) => {
    const to = index + all.length;
    if (element === undefined) return commentAt(text, { from: index, to });
    if (element === 'name') name = content.trim();
    const isNeeded = element === 'name' || (element === 'value' && isTaken(name));
    return isNeeded ? [] : passageAt(text, { from: to - content.length, to }, 'literal');
  });
}

/** For a text whose only structure is values after names: protobuf's, or lines of JSON. */
export function quotedPassages(text: string, isTaken: IsTaken): Passage[] {
  let name = '';
  return [...text.matchAll(/#.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\w.+-]+/g)].flatMap(({ 0: token, index }) => {
    const span = { from: index, to: index + token.length };
    if (token.startsWith('#')) return commentAt(text, span);
    const isName = /^\s*[:{<]/.test(text.slice(span.to, span.to + 80));
    if (isName) name = token.replaceAll('"', '');
    const body = /^['"]/.test(token) ? { from: index + 1, to: span.to - 1 } : undefined;
    if (isName) return body ? unlessName(text, body) : [];
    if (isTaken(name)) return [];
    if (body) return passageAt(text, body, 'literal');
    return LONG_NUMBER.test(token) ? passageAt(text, span, 'literal', `"${WITHHELD_MARK}"`) : [];
  });
}
