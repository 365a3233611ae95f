import type { Edit, Span } from '../../../../core/base/finding.ts';
import { lineAround } from '../../../../core/base/lines.ts';
import type { Key } from '../../../../core/keys/key.ts';
import {
  addingAfter,
  addingLine,
  deleting,
  indentOf,
  inserting,
  pastFiller,
  removingItems,
  separatorBefore,
  type ListSyntax,
} from '../../../../text/list-edits.ts';
import type { RangeShape } from '../../../model/ranges.ts';

/* Where a range stands in code, so that it can be taken out or given a neighbour. */

/** A key as an expression in the style of the bounds beside it, with their variables. Null when there is none. */
export type Spell = (key: Key) => string | null;

/** A range as one of several: a link of a chain, an item of a list, or a statement. */
export interface Element extends Span {
  /** Another element that could stand in its place. */
  write(shape: RangeShape, spell: Spell): string | null;
  /** For one that stands alone where a list may stand too. */
  asList?(items: readonly string[]): string;
}

export const C_LIST: ListSyntax = { separator: ',', comment: '//' };
export const PYTHON_LIST: ListSyntax = { separator: ',', comment: '#' };

const RECEIVER = /^\s*[\w.]+$/;
const ADDS_TO_LIST = /^\s*(?:[\w.]+\.(?:add\w*|append|push)\(|[\w.]+ = append\([\w.]+, )$/;
const NEAR = 400;

function textBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - NEAR), at);
}

/** The statement that holds nothing but the element, when it has its lines to itself. */
function statementOf(text: string, element: Span, syntax: ListSyntax): Span | undefined {
  const line = lineAround(text, element.from);
  const head = text.slice(line.from, element.from);
  const tail = text.slice(element.to, lineAround(text, element.to).to).split(syntax.comment)[0]!.trimEnd();
  const isCall = RECEIVER.test(head) && (tail === ';' || (tail === '' && syntax === PYTHON_LIST));
  if (!isCall && !(ADDS_TO_LIST.test(head) && /^\);?$/.test(tail))) return undefined;
  const earlier = textBefore(text, line.from).trimEnd();
  // The rest of an assignment, or the body of an `if` without braces.
  const mayBePart = /(?:[=(,]|\belse)$/.test(earlier) || (tail.endsWith(';') && earlier.endsWith(')'));
  return mayBePart ? undefined : { from: line.from + head.search(/\S/), to: element.to + tail.length };
}

/** Python has no empty block. */
function isWholeBlock(text: string, statement: Span): boolean {
  const next = pastFiller(text, statement.to, PYTHON_LIST);
  const opensBlock = /:\s*(?:#.{0,400}\n\s*){0,20}$/.test(textBefore(text, statement.from));
  return opensBlock && indentOf(text, { from: next, to: next }) !== indentOf(text, statement);
}

function isInList(text: string, { from, to }: Span, syntax: ListSyntax): boolean {
  const before = textBefore(text, from);
  const isOpened =
    /[[{(]\s*(?:(?:\/\/|#).{0,400}\n\s*){0,20}$/.test(before) || separatorBefore(text, from, syntax) !== undefined;
  return isOpened && !/singleton\w*\(\s*$/.test(before) && /[,\]})]/.test(text[pastFiller(text, to, syntax)] ?? '');
}

export function removingElement(text: string, element: Span, syntax: ListSyntax): Edit[] | null {
  const statement = statementOf(text, element, syntax);
  if (statement)
    return syntax === PYTHON_LIST && isWholeBlock(text, statement)
      ? [{ ...statement, insert: 'pass' }]
      : deleting(text, [statement]);
  if (text[element.from] === '.') return removingLink(text, element);
  return isInList(text, element, syntax) ? removingItems(text, [element], syntax) : null;
}

function removingLink(text: string, link: Span): Edit[] | null {
  const before = textBefore(text, link.from);
  if (indentOf(text, link) === undefined) {
    const isOnlyCall = !before.endsWith(')') && /^\s*;/.test(text.slice(link.to, link.to + NEAR));
    return isOnlyCall ? null : deleting(text, [link]);
  }
  // What ends the chain goes up to the link before, unless a comment stands there.
  const endsChain = /^[;,)]/.test(text.charAt(link.to)) && !/\/\/.{0,400}(?:\n\s*)?$/.test(before);
  if (!endsChain) return deleting(text, [link]);
  return [{ from: link.from - (before.length - before.trimEnd().length), to: link.to, insert: '' }];
}

/** A call that is the whole body of an `if` or a loop without braces. */
function guardedStatement(text: string, element: Span): Span | undefined {
  const before = textBefore(text, element.from);
  const receiver = /^[ \t]*(?:\} )?(?:else|(?:else )?(?:if|for|while) ?\(.*\))\s+([\w.]+)$(?![^])/m.exec(before)?.[1];
  return receiver && text[element.to] === ';'
    ? { from: element.from - receiver.length, to: element.to + 1 }
    : undefined;
}

/** Where the branch or loop starts that holds a statement, but not the making of what the statement adds to. */
function outerBlockOf(text: string, statement: Span, isGuarded: boolean): { from: number; indent: string } | undefined {
  const receiver = /^\w+/.exec(text.slice(statement.from, statement.to))![0];
  const own = lineAround(text, statement.from);
  const makings = text
    .slice(0, own.from)
    .matchAll(new RegExp(String.raw`^([ \t]*)[^=(\n]*\b${receiver} :?= (?!append)`, 'gm'));
  const making = [...makings].at(-1);
  if (!making || (!isGuarded && own.text.search(/\S/) <= making[1]!.length)) return undefined;
  const indent = making[1]!;
  const heads = text.slice(making.index, own.to).matchAll(new RegExp(String.raw`^${indent}(?:if|for|while)\b`, 'gm'));
  const head = [...heads].at(-1);
  return head && { from: making.index + head.index, indent };
}

/** Each way to put `added` after the element. */
export function addingElement(text: string, element: Element, added: string, syntax: ListSyntax): Edit[][] {
  const guarded = guardedStatement(text, element);
  const statement = guarded ?? statementOf(text, element, syntax);
  if (statement) {
    const line = text.slice(statement.from, element.from) + added + text.slice(element.to, statement.to);
    const block = outerBlockOf(text, statement, guarded !== undefined);
    const beside = guarded
      ? { ...statement, insert: `{ ${text.slice(statement.from, statement.to)} ${line} }` }
      : addingLine(text, statement, line);
    return [...(block ? [[inserting(block.from, `${block.indent}${line}\n`)]] : []), [beside]];
  }
  if (text[element.from] === '.') return [addingLinks(text, element, [added])];
  const asList = element.asList?.([text.slice(element.from, element.to), added]);
  return [
    ...(isInList(text, element, syntax) ? [addingAfter(text, element, [added], syntax)] : []),
    ...(asList === undefined ? [] : [[{ from: element.from, to: element.to, insert: asList }]]),
  ];
}

/** Goes on with a chain after one of its calls, a link on each line where the chain has them so. */
export function addingLinks(text: string, call: Span, links: readonly string[]): Edit[] {
  const next = pastFiller(text, call.to, C_LIST);
  const neighbour = text[call.from] === '.' ? call : { from: next, to: next };
  const indent = text[neighbour.from] === '.' ? indentOf(text, neighbour) : undefined;
  if (indent === undefined) return [inserting(call.to, links.join(''))];
  const lineEnd = lineAround(text, call.to).to;
  return [
    inserting(
      next > lineEnd && text[next] === '.' ? lineEnd : call.to,
      links.map((link) => `\n${indent}${link}`).join(''),
    ),
  ];
}

/** The link of a chain, such as `.withStopRow(key, true)`, whose first argument this is. */
export function linkAround(text: string, argument: Span): Span | undefined {
  const head = /\.\w+\(\s*$/.exec(textBefore(text, argument.from))?.[0];
  const tail = /^(?:\s*,\s*(?:true|false))?\s*\)/.exec(text.slice(argument.to, argument.to + NEAR))?.[0];
  return head && tail ? { from: argument.from - head.length, to: argument.to + tail.length } : undefined;
}

/** `spell`, with the client's plain literal for a key that it has no expression for. */
export function orPlain(spell: Spell, plain: (key: Key) => string): (key: Key) => string {
  return (key) => (key === '' ? null : spell(key)) ?? plain(key);
}

/** An item of a list that holds keys alone, or prefixes alone. */
export function keyElement({ from, to }: Span, plain: (key: Key) => string, own: RangeShape['kind'] = 'key'): Element {
  return { from, to, write: ({ range, kind }, spell) => (kind === own ? orPlain(spell, plain)(range.start) : null) };
}
