import type { Span } from '../../core/base/finding.ts';
import type { Cause } from '../causes.ts';

/** Names a part of a record or a list. With neither a field nor an index, it is any part. */
export interface Selector {
  readonly field?: string;
  readonly index?: number;
  /** Set for a method that was not followed. It may give a field, but what it does to a text is not known. */
  readonly isCall?: true;
}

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
  /** `value` is not known, and is made of only this part of `holder`, whichever record or list that turns out to be. */
  select(value: Value, holder: Value, selector: Selector): void;
  /** A branch depends on `value`, which `causes` leave open. */
  branch(value: Value, causes: readonly Cause[]): void;
  name(value: Value, ...keys: readonly Value[]): void;
  store(cell: Cell, value: Value): void;
  /** A scan has looked at it, or only at these fields of it. */
  need(value: Value | undefined, fields?: readonly string[]): void;
  /** These parts of literals decide nothing, though the rest of those literals may. */
  spare(parts: readonly Span[]): void;
}
