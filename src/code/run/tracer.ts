import type { Span } from '../../core/base/finding.ts';

/** What the evaluator tells of its work while a link is made. */
export interface Tracer<Value, Cell> {
  /** The values that the current step has looked at. */
  readonly operands: Value[];
  literal(value: Value, span: Span): Value;
  /** Runs one step of an expression. Its result is made of what it looks at, unless it was there before. */
  step(work: () => Value, operands?: Value[]): Value;
  /** The text's own code, and code outside it, have their own ways to a result. */
  forgetOperands(kept?: readonly Value[]): void;
  derive(value: Value, operands: readonly Value[]): void;
  /** `value` is the part of `holder` that `key` names. */
  find(value: Value, holder: Value, key?: Value): void;
  name(value: Value, ...keys: readonly Value[]): void;
  store(cell: Cell, value: Value): void;
  /** A scan has looked at it. */
  need(value: Value | undefined): void;
}
