import { applyEdits } from '../../core/base/edits.ts';
import type { Span } from '../../core/base/finding.ts';
import { LONG_NUMBER } from '../../core/base/withheld.ts';
import { quote } from '../../core/base/words.ts';
import { commentAt, passageAt, type Passage } from './passage.ts';

/* The literals of SQL that no scan needs. It goes by tokens, so that it also works on a template, and on a part of a statement. */

/** What a reader takes from a script. */
export interface SqlUses {
  isOption(this: void, name: string): boolean;
  /** In lower case. What one of these columns is compared with is needed. */
  readonly keyColumns: ReadonlySet<string>;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<output>^(?:\| |\[(?:INFO|ERROR)\] )[^\n]*)`,
    String.raw`(?<comment>--[^\n]*|/\*(?!\+)[^]*?(?:\*/|$(?![^])))`,
    String.raw`\bSET[ \t]+(?<setting>[\w.-]+)[ \t]*=(?<bare>[^;\n']+)(?=[;\n]|$)`,
    String.raw`\b(?:ADD|REMOVE)\s+JAR\s+(?<jar>[^\s';]+)`,
    String.raw`(?<string>(?<=\be)'(?:[^'\\]|\\[^]|'')*'|'(?:[^']|'')*'|"[^"\n]*")`,
    `(?<number>${LONG_NUMBER.source})`,
    '(?<word>[\\p{L}_][\\p{L}\\p{N}_$]*|`[^`]*`)',
    '(?<symbol>[<>=;])',
  ].join('|'),
  'dgimu',
);

/** The words that may stand between a column and what it is compared with. */
const WITHIN_TEST =
  /^(?:NOT|IS|X|U|E|N|ESCAPE|SYMMETRIC|ASYMMETRIC|DISTINCT|FROM|TO|AS|NULL|CAST|TRY_CAST|ENCODE|CONCAT|CHR|DATE|TIME|TIMESTAMP|STRING|BYTES|(?:VAR)?(?:CHAR|BINARY)|BIGINT|INT)$/;
const COMPARES = /^(?:[<>=]|IN|LIKE|BETWEEN|SIMILAR)$/;

export function sqlPassages(text: string, { isOption, keyColumns }: SqlUses): Passage[] {
  const passages: Passage[][] = [];
  let option: { name: string; end: number } | undefined;
  let [isInCondition, isOnKey, isCompared, isInBetween] = [false, false, false, false];
  for (const match of text.matchAll(TOKEN)) {
    const { output, comment, setting, bare, jar, string, number, word, symbol } = match.groups!;
    const span = { from: match.index, to: match.index + match[0].length };
    const tag = symbol ?? word?.toUpperCase() ?? '';
    if (comment) passages.push(commentAt(text, span));
    else if (output) passages.push(outputAt(text, span));
    else if (setting ?? jar) {
      if (!setting || !isOption(setting))
        passages.push(passageAt(text, { from: span.to - (bare ?? jar)!.length, to: span.to }, 'literal'));
    } else if (string ?? number) {
      const isValue = option !== undefined && /^\s*=\s*$/.test(text.slice(option.end, span.from));
      const isName = string && !isValue && !isInCondition && /^\s*=/.test(text.slice(span.to, span.to + 200));
      const isNeeded = isValue ? isOption(option!.name) : isInCondition && isOnKey && isCompared;
      option = isName ? { name: string.slice(1, -1), end: span.to } : undefined;
      // Outside a condition, a number is a length, a limit or a part of a name.
      if (!isName && !isNeeded && (string || isInCondition))
        passages.push(passageAt(text, string ? { from: span.from + 1, to: span.to - 1 } : span, 'literal'));
    } else if (/^(?:WHERE|ON|HAVING|;|SELECT|OPTIONS|WITH|LIMIT|SET)$/.test(tag)) {
      [isInCondition, isOnKey] = [/^(?:WHERE|ON|HAVING)$/.test(tag), false];
    } else if (COMPARES.test(tag)) [isCompared, isInBetween] = [true, tag === 'BETWEEN'];
    else if (tag === 'AND' && isInBetween) isInBetween = false;
    else if (!WITHIN_TEST.test(tag))
      [isOnKey, isCompared] = [keyColumns.has(word!.replaceAll('`', '').toLowerCase()), false];
  }
  return passages.flat();
}

/** A message or a row that the SQL client has printed keeps the marks that it is known by. */
function outputAt(text: string, { from, to }: Span): Passage[] {
  const isRow = text[from] === '|';
  if (isRow && !text.slice(from, to).trimEnd().endsWith('|')) return [];
  return passageAt(text, { from: text.indexOf(' ', from), to: isRow ? text.lastIndexOf('|', to - 1) : to }, 'line');
}

/** A part of a WHERE clause for a finding, with only the literals that the key is compared with. */
export function quoteCondition(text: string, { from, to }: Span, keyColumn = ''): string {
  const clause = `WHERE ${text.slice(from, to)}`;
  const passages = sqlPassages(clause, { isOption: () => false, keyColumns: new Set([keyColumn.toLowerCase()]) });
  const edits = passages.map((passage) => ({ ...passage, insert: '…' }));
  return quote(applyEdits(clause, edits).slice('WHERE '.length));
}
