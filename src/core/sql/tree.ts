import type { Span } from '../base/finding.ts';
import type { Key } from '../keys/key.ts';
import type { Token } from './tokens.ts';

export type TypeName =
  | 'CHAR'
  | 'VARCHAR'
  | 'BINARY'
  | 'VARBINARY'
  | 'BOOLEAN'
  | 'TINYINT'
  | 'SMALLINT'
  | 'INT'
  | 'BIGINT'
  | 'FLOAT'
  | 'DOUBLE'
  | 'DECIMAL'
  | 'DATE'
  | 'TIME'
  | 'TIMESTAMP'
  | 'TIMESTAMP_LTZ'
  | 'TIMESTAMP_TZ'
  | 'INTERVAL_YEAR_MONTH'
  | 'INTERVAL_DAY_TIME'
  | 'ROW'
  | 'OTHER';

export interface SqlType {
  readonly name: TypeName;
  /** As written, without `NOT NULL`. */
  readonly text: string;
  readonly nullable: boolean;
  /** A length, a count of digits, or digits of a second, with Flink's default filled in. */
  readonly precision: number;
  readonly scale: number;
  readonly fields: readonly Field[];
}

export interface Field {
  readonly name: string;
  readonly type: SqlType;
  readonly span: Span;
}

export type ComparisonOperator = '=' | '<>' | '<' | '<=' | '>' | '>=';

export type Expression = Span &
  (
    | { kind: 'string'; value: string }
    | { kind: 'bytes'; value: Key }
    | { kind: 'number'; text: string }
    | { kind: 'boolean'; value: boolean }
    | { kind: 'null' }
    | { kind: 'temporal'; type: 'DATE' | 'TIME' | 'TIMESTAMP' | 'TIMESTAMP_LTZ'; text: string }
    | { kind: 'interval'; text: string; negative: boolean; units: readonly string[] }
    | { kind: 'column'; path: readonly string[] }
    | { kind: 'cast'; operand: Expression; type: SqlType }
    | { kind: 'call'; name: string; operands: readonly Expression[] }
    /** Left to right; `operators[n]` stands after `operands[n]`. Flat, so that a long chain needs no deep stack. */
    | { kind: 'chain'; operators: readonly string[]; operands: readonly Expression[] }
    | { kind: 'and' | 'or'; operands: readonly Expression[] }
    | { kind: 'not'; operand: Expression }
    | { kind: 'compare'; operator: ComparisonOperator; left: Expression; right: Expression }
    | { kind: 'between'; negated: boolean; symmetric: boolean; operand: Expression; low: Expression; high: Expression }
    | { kind: 'in'; negated: boolean; operand: Expression; items: readonly Expression[] }
    | { kind: 'like'; negated: boolean; operand: Expression; pattern: Expression; escape: Expression | null }
    | { kind: 'is'; negated: boolean; operand: Expression; test: string }
    | { kind: 'subquery' }
  );

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { kind: Kind };

export interface SqlOption {
  readonly name: Token;
  readonly value: Token;
}

export interface TableSource {
  readonly path: readonly string[];
  readonly span: Span;
  alias: string | null;
  readonly hints: readonly SqlOption[];
  /** Set when WHERE does not act on the scan's own rows: below an outer join, a table function or a pattern match. */
  shielded: boolean;
  /** `FOR SYSTEM_TIME AS OF`: read by key, not scanned. */
  lookup: boolean;
  /** The condition that joins it to what stands before it. */
  on?: Expression;
}

export interface Select {
  readonly tables: readonly TableSource[];
  readonly derived: readonly Query[];
  /** Whether FROM names more than one thing. */
  readonly joined: boolean;
  readonly where: Expression | null;
  /** The whole clause with its keyword, or the empty place where one would stand. Undefined where none can. */
  readonly wherePlace?: Span;
  readonly hasHaving: boolean;
  readonly hasLimit?: true;
  readonly subqueries: readonly Query[];
}

export interface Query {
  readonly named: readonly { readonly name: string; readonly query: Query }[];
  /** The operands of UNION, INTERSECT and EXCEPT, flattened. */
  readonly selects: readonly Select[];
}

export interface Column {
  readonly name: string;
  readonly span: Span;
  readonly role: 'physical' | 'metadata' | 'virtual' | 'computed';
  readonly type: SqlType | null;
  readonly expression: Expression | null;
}

export interface CreateTable {
  readonly kind: 'create-table';
  readonly path: readonly string[];
  readonly span: Span;
  readonly ifNotExists: boolean;
  readonly columns: readonly Column[];
  readonly primaryKey: { readonly names: readonly string[]; readonly span: Span } | null;
  readonly watermark: Span | null;
  readonly options: readonly SqlOption[];
  readonly like: {
    readonly path: readonly string[];
    readonly keepsOptions: boolean;
    readonly keepsWatermark: boolean;
  } | null;
  readonly query: Query | null;
}

export type Statement =
  | CreateTable
  | { readonly kind: 'create-view'; readonly path: readonly string[]; readonly query: Query }
  | { readonly kind: 'query'; readonly query: Query; readonly sink: readonly string[] | null }
  /** A null value resets the setting, and a null name resets them all. */
  | { readonly kind: 'set'; readonly name: string | null; readonly value: string | null }
  | { readonly kind: 'drop'; readonly path: readonly string[] }
  | { readonly kind: 'use'; readonly catalog: boolean; readonly path: readonly string[] }
  | {
      readonly kind: 'alter-table';
      readonly path: readonly string[];
      readonly span: Span;
      readonly set: readonly SqlOption[];
      readonly reset: readonly string[];
      readonly renameTo: readonly string[] | null;
      readonly changesColumns: boolean;
      /** Null when it drops the watermark, and absent when it leaves it alone. */
      readonly watermark?: Span | null;
    };

export function childrenOf(expression: Expression): readonly Expression[] {
  if ('operands' in expression) return expression.operands;
  switch (expression.kind) {
    case 'compare':
      return [expression.left, expression.right];
    case 'between':
      return [expression.operand, expression.low, expression.high];
    case 'in':
      return [expression.operand, ...expression.items];
    case 'like':
      return [expression.operand, expression.pattern];
    default:
      return 'operand' in expression ? [expression.operand] : [];
  }
}

export function someNode(expression: Expression, holds: (node: Expression) => boolean): boolean {
  return holds(expression) || childrenOf(expression).some((child) => someNode(child, holds));
}

export function conjuncts(node: Expression): Expression[] {
  return node.kind === 'and' ? node.operands.flatMap(conjuncts) : [node];
}
