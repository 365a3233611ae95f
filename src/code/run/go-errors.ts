import { type Cause, isNeed } from '../causes.ts';
import type { Expression, Operand } from '../tree.ts';
import { copied, lookUp, setCell } from './heap.ts';
import type { Cell, Machine, Scope, Tuple } from './model.ts';
import { oneOf, placed } from './values.ts';

// A Go function gives other results beside an error than beside nil. A test of the error then settles which they are.

/** `cells` have just taken the items of one of `choices`, the error last. */
export function tieToError(machine: Machine, cells: readonly (Cell | undefined)[], choices: readonly Tuple[]): void {
  const errorCell = cells.at(-1);
  const error = errorCell?.placed.value;
  const mayBeNil = choices.filter(({ store, length }) => {
    const last = store[length - 1]?.value;
    return length === cells.length && (last?.kind === 'nothing' || (last?.kind === 'unknown' && !last.isPresent));
  });
  if (!errorCell || error?.kind !== 'unknown' || mayBeNil.length === 0) return;
  const whenNil = cells.slice(0, -1).flatMap((cell, at) => {
    const values = mayBeNil.map(({ store }) => store[at]!.value);
    return cell ? { cell, unsure: cell.placed.value, value: oneOf(values, error.causes) } : [];
  });
  setCell(machine, errorCell, placed({ ...error, whenNil }, errorCell.placed));
}

/** Go's `name != nil` or `name == nil`. */
function nilTestIn({ library }: Machine, test: Expression): { name: string; isEqual: boolean } | undefined {
  if (library.language !== 'go' || test.kind !== 'operation' || test.first.kind !== 'name') return undefined;
  const [{ operator, operand }, other] = test.rest as [Operand, Operand?];
  const isOnNil = !other && operand.kind === 'literal' && operand.value.kind === 'nothing' && /^[!=]=$/.test(operator);
  return isOnNil ? { name: test.first.name, isEqual: operator === '==' } : undefined;
}

/** Comparing a call's result with nil is what a `try` is in other languages. */
export function withFailuresMarked(machine: Machine, test: Expression, causes: readonly Cause[]): readonly Cause[] {
  if (!nilTestIn(machine, test)) return causes;
  return causes.map((cause) => (isNeed(cause) && cause.isResult ? { ...cause, isFailure: true } : cause));
}

/** Runs one side of a test, with what that side knows. Only a test for nil tells anything. */
export function knowing(machine: Machine, test: Expression, holds: boolean, scope: Scope, run: () => boolean): boolean {
  const nilTest = nilTestIn(machine, test);
  const cell = nilTest && lookUp(scope, nilTest.name);
  const before = cell?.placed;
  if (!cell || before?.value.kind !== 'unknown') return run();
  if (holds === nilTest.isEqual) {
    for (const { cell: result, unsure, value } of before.value.whenNil ?? [])
      if (result.placed.value === unsure) setCell(machine, result, placed(copied(machine, value), result.placed));
    return run();
  }
  const present = placed({ ...before.value, isPresent: true }, before);
  setCell(machine, cell, present);
  const goesOn = run();
  if (cell.placed === present) setCell(machine, cell, before);
  return goesOn;
}
