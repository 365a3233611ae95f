import type { Edit, Span } from '../../../../../core/base/finding.ts';
import type { ExpressionOf } from '../../../../../core/sql/tree.ts';
import { deleting, indentOf, inserting, pastFiller, type ListSyntax } from '../../../../../text/list-edits.ts';

/* Edits to the text of a condition, which mind its brackets and keep its comments. */

export const SQL_LIST: ListSyntax = { separator: ',', comment: '--' };

export type Connective = 'AND' | 'OR';

/** The operator that a condition is an operand of, unless brackets stand between them. */
export type ParentOperator = Connective | 'NOT' | null;

/** A condition's text, and the loosest operator in it that no bracket holds. */
export interface ConditionText {
  readonly text: string;
  readonly word: Connective | null;
}

export function wordOf({ kind }: ExpressionOf<'and' | 'or'>): Connective {
  return kind === 'and' ? 'AND' : 'OR';
}

/** AND under OR needs none, but reads better with them. */
function needsBrackets(word: Connective | null, holder: ParentOperator): boolean {
  return word !== null && holder !== null && word !== holder;
}

export function under(holder: ParentOperator, { text, word }: ConditionText): string {
  return needsBrackets(word, holder) ? `(${text})` : text;
}

export function isBracketed(text: string, { from, to }: Span): boolean {
  return /\(\s*$/.test(text.slice(Math.max(0, from - 200), from)) && text[pastFiller(text, to, SQL_LIST)] === ')';
}

/** Joins a condition to what a span holds, whose own loosest operator is `inner`. */
export function joining(
  span: Span,
  inner: Connective | null,
  word: Connective,
  added: ConditionText,
  holder: ParentOperator,
): Edit[] {
  const [opening, closing] = needsBrackets(word, holder) ? ['(', ')'] : ['', ''];
  const [ownOpening, ownClosing] = needsBrackets(inner, word) ? ['(', ')'] : ['', ''];
  const edits = [
    inserting(span.from, opening + ownOpening),
    inserting(span.to, `${ownClosing} ${word} ${under(word, added)}${closing}`),
  ];
  return edits.filter(({ insert }) => insert !== '');
}

const STRING_OR_COMMENT = /'[^']*'|`[^`]*`|(--[^\n]*\n?|\/\*[^]*?\*\/)/g;

function commentsIn(text: string, { from, to }: Span): string[] {
  return [...text.slice(from, to).matchAll(STRING_OR_COMMENT)].flatMap(([, comment]) => comment ?? []);
}

export function replacingCondition(text: string, span: Span, insert: string): Edit {
  return { from: span.from, to: span.to, insert: [insert, ...commentsIn(text, span)].join(' ') };
}

/** The spans without the comments inside them, to be deleted. */
export function deletingConditions(text: string, spans: readonly Span[]): Edit[] {
  return deleting(text, spans).map((edit) => {
    const comments = commentsIn(text, edit);
    return comments.length === 0 ? edit : { ...edit, insert: ` ${comments.join(' ')}` };
  });
}

/** The operands of an AND or an OR, each with its brackets, and the keyword after each but the last. */
export class Operands {
  readonly spans: Span[] = [];
  private readonly keywords: Span[] = [];
  private readonly text: string;
  private readonly word: Connective;

  constructor(text: string, node: ExpressionOf<'and' | 'or'>) {
    this.text = text;
    this.word = wordOf(node);
    let { from } = node;
    for (const operand of node.operands.slice(0, -1)) {
      let { to } = operand;
      while (text[pastFiller(text, to, SQL_LIST)] === ')') to = pastFiller(text, to, SQL_LIST) + 1;
      const keyword = pastFiller(text, to, SQL_LIST);
      this.spans.push({ from, to });
      this.keywords.push({ from: keyword, to: keyword + this.word.length });
      from = pastFiller(text, keyword + this.word.length, SQL_LIST);
    }
    this.spans.push({ from, to: node.to });
  }

  /** Some operand must stay. */
  removing(gone: ReadonlySet<number>): Edit[] {
    const firstKept = this.spans.findIndex((_, at) => !gone.has(at));
    const spans = [...gone].flatMap((at) => [this.spans[at]!, this.keywords[at < firstKept ? at : at - 1]!]);
    return deletingConditions(this.text, spans);
  }

  appending(added: ConditionText): Edit {
    const indent = indentOf(this.text, this.keywords.at(-1)!);
    const gap = indent === undefined ? ' ' : `\n${indent}`;
    return inserting(this.spans.at(-1)!.to, `${gap}${this.word} ${under(this.word, added)}`);
  }
}
