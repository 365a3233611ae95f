import type { Edit, Span } from '../../../../../core/base/finding.ts';
import type { Key } from '../../../../../core/keys/key.ts';
import { complement } from '../../../../../core/ranges/intersect.ts';
import { SIDES, type RowRange } from '../../../../../core/ranges/range.ts';
import { MIRRORED } from '../../../../../core/sql/comparisons.ts';
import type { ComparisonOperator, Expression, ExpressionOf } from '../../../../../core/sql/tree.ts';
import { splicingKey } from '../../../../../text/key-splice.ts';
import { pastFiller } from '../../../../../text/list-edits.ts';
import { replacing } from '../../../../model/editor.ts';
import type { KeyWriter } from './key-writer.ts';
import { SQL_LIST } from './sql-text.ts';

export interface ComparisonChange {
  readonly text: string;
  readonly writer: KeyWriter;
  readonly isKey: (node: Expression) => boolean;
  /** The keys that it passes, and those that it should. */
  readonly before: readonly RowRange[];
  readonly after: readonly RowRange[];
}

/** Changes a comparison's literals and operator where they stand. Null when its form cannot say the keys. */
export function changingComparison(node: Expression, change: ComparisonChange): Edit[] | null {
  let edits: (Edit | null)[] = [null];
  if (node.kind === 'between') edits = changingBetween(node, change);
  if (node.kind === 'compare')
    edits = /[<>]=|^[<>]$/.test(node.operator) ? changingOrder(node, change) : changingEquality(node, change);
  return edits.every((edit) => edit !== null) ? edits : null;
}

function changingLiteral({ text, writer }: ComparisonChange, literal: Span, before: Key, after: Key): (Edit | null)[] {
  if (before === after) return [];
  const isPlainString = text[literal.from] === "'" && text[literal.to - 1] === "'";
  const splice = isPlainString ? splicingKey(text, literal, before, after) : null;
  return [splice ?? replacing(literal, writer.literal(after))];
}

function changingEquality(node: ExpressionOf<'compare'>, change: ComparisonChange): (Edit | null)[] {
  const literals = change.writer.literals(node.operator === '=' ? change.after : complement(change.after));
  const literal = change.isKey(node.left) ? node.right : node.left;
  return [literals?.length === 1 ? replacing(literal, literals[0]!) : null];
}

function changingOrder(node: ExpressionOf<'compare'>, change: ComparisonChange): (Edit | null)[] {
  const { text, before, after, isKey } = change;
  const [old, range] = [before[0], after[0]!];
  const side = old?.start === '' ? 'end' : 'start';
  if (!old || after.length > 1 || range[side === 'end' ? 'start' : 'end'] !== '') return [null];
  const lower: ComparisonOperator = range.startOpen ? '>' : '>=';
  const upper: ComparisonOperator = range.endClosed ? '<=' : '<';
  const plain = side === 'start' ? lower : upper;
  const operator = isKey(node.left) ? plain : MIRRORED[plain];
  const edits = changingLiteral(change, isKey(node.left) ? node.right : node.left, old[side], range[side]);
  if (operator === node.operator) return edits;
  const from = pastFiller(text, node.left.to, SQL_LIST);
  const span = { from, to: from + node.operator.length };
  return [...edits, text.startsWith(node.operator, from) ? replacing(span, operator) : null];
}

function changingBetween(node: ExpressionOf<'between'>, change: ComparisonChange): (Edit | null)[] {
  const inside = (ranges: readonly RowRange[]): readonly RowRange[] => (node.negated ? complement(ranges) : ranges);
  const [old] = inside(change.before);
  const [range, ...more] = inside(change.after);
  const isClosed = range && range.start !== '' && !range.startOpen && range.endClosed;
  if (!old || !isClosed || more.length > 0 || node.symmetric) return [null];
  return SIDES.flatMap((side) =>
    changingLiteral(change, side === 'start' ? node.low : node.high, old[side], range[side]),
  );
}
