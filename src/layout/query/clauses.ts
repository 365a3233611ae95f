import { expected } from '../../core/base/expected.ts';
import { syntaxError, type Span } from '../../core/base/finding.ts';
import { list, quote } from '../../core/base/words.ts';
import { headOf } from '../../text/noise.ts';

/* A query's text, such as `device = d-417 and time between 2026-03-04 and 2026-03-05`. */

type Operator = '=' | '<' | '<=' | '>' | '>=' | 'between' | 'starts with';

export interface TypedValue extends Span {
  readonly text: string;
}

export interface QueryClause extends Span {
  /** As the layout spells it. It stands at the clause's start. */
  readonly name: string;
  readonly operator: Operator;
  /** Several for IN, which is `=`, and two for BETWEEN. */
  readonly values: readonly TypedValue[];
}

const OPERATOR = /\s*(<=|>=|==?|<(?!>)|>|(?:between|in|starts\s+with)\b)/iy;
/** In single quotes, in double quotes, or bare. Of bare values, only a date with a time holds a space. */
const VALUE = /'((?:[^']|'')*)'|"([^"]*)"|(\d{4}-\d\d-\d\d \d\d:\d\d[^\s,()]*|[^\s,()'"\u2018\u201c][^\s,()'"]*)/y;
const JOINT = /\s*(?:,(?:\s*and\b)?|and\b|&&)/iy;

/** Reads the query that stands in `whole` at `span`. Throws an InputError that points there. */
export function clausesOf(
  whole: string,
  names: readonly string[],
  span: Span = { from: 0, to: whole.length },
): QueryClause[] {
  const text = whole.slice(span.from, span.to).trimEnd().replace(/;$/, '');
  let at = /^\s*(?:where\s+(?![=<>]))?/i.exec(text)![0].length;
  const here = (): number => span.from + at;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const need = (pattern: RegExp, what: string): RegExpExecArray => {
    const match = take(pattern);
    if (!match) throw expected(what, whole, here() + text.slice(at).search(/[^ \t]|$/));
    return match;
  };
  const value = (): TypedValue => {
    take(/[ \t]*/y);
    const from = here();
    const [, single, double, bare] = need(VALUE, 'a value');
    return { text: single?.replaceAll("''", "'") ?? double ?? bare!, from, to: here() };
  };
  const valuesAfter = (word: string): TypedValue[] => {
    if (word === 'in') need(/\s*\(/y, '“(”');
    const values = [value()];
    if (word === 'between') {
      need(/\s*and\b/iy, '“and”');
      values.push(value());
    } else if (word === 'in') {
      while (take(/\s*,/y)) values.push(value());
      need(/\s*\)/y, '“,” or “)”');
    }
    return values;
  };
  const clauses: QueryClause[] = [];
  do {
    take(/\s*/y);
    const from = here();
    const name = nameAt(text.slice(at), names) ?? noSuchPart(text.slice(at), from, names);
    at += name.length;
    const word = need(OPERATOR, '=, <, <=, >, >=, BETWEEN, IN or STARTS WITH')[1]!.toLowerCase().replace(/\s+/, ' ');
    const values = valuesAfter(word);
    clauses.push({
      name,
      operator: word === 'in' || word === '==' ? '=' : (word as Operator),
      values,
      from,
      to: here(),
    });
  } while (take(JOINT));
  if (take(/\s*or\b/iy))
    throw syntaxError('A query cannot use OR', { from: here() - 2, to: here() }, 'Use IN, or write another query.');
  need(/\s*$/y, '“and” or a comma');
  return clauses;
}

/** The longest name that a text starts with, since a name may hold spaces. */
function nameAt(text: string, names: readonly string[]): string | undefined {
  return names
    .filter(
      (name) => text.slice(0, name.length).toLowerCase() === name.toLowerCase() && !/\w/.test(text.charAt(name.length)),
    )
    .sort((a, b) => b.length - a.length)[0];
}

function noSuchPart(text: string, from: number, names: readonly string[]): never {
  const word = /^[^\s=<>]*/.exec(text)![0];
  const title = word === '' ? 'Expected the name of a part' : `No part is named ${quote(word)}`;
  throw syntaxError(title, { from, to: from + word.length }, `The parts are ${list(names.map(quote), 8)}.`);
}

/** Whether a text starts with one of the names and an operator. */
export function opensAsQuery(text: string, names: readonly string[]): boolean {
  const start = text.trimStart().replace(/^where\s+(?![=<>])/i, '');
  const name = nameAt(start, names);
  OPERATOR.lastIndex = name?.length ?? 0;
  return name !== undefined && OPERATOR.test(start);
}

export function writeQueryValue(text: string): string {
  return /^[^\s,()'"\u2018\u201c]+$/.test(text) && !text.endsWith(';') ? text : `'${text.replaceAll("'", "''")}'`;
}

/** How a line of a range list starts, which may stand among queries. */
export const RANGE_ENTRY = /^(?:[[(]|(?:prefix|key)\s)/i;

/** Without blank ones and comments. */
export function firstLines(text: string): string[] {
  return headOf(text)
    .split('\n', 200)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
}

/** Whether a query comes before any line that is no range. */
export function opensWithQuery(text: string, names: readonly string[]): boolean {
  const first = firstLines(text).find((line) => opensAsQuery(line, names) || !RANGE_ENTRY.test(line));
  return first !== undefined && opensAsQuery(first, names);
}
