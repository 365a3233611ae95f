import type { Span } from '../../core/base/finding.ts';
import type { Cause } from '../causes.ts';
import type { Cell, Unknown, Value } from './model.ts';
import type { Selector, Tracer } from './tracer.ts';
import { NO_PART, valuesBehind, type Trace } from './values-behind.ts';

/**
 * Which literals each value was worked out from, so that a link can withhold the others. A value that is only passed on stays the same
 * object, so one field of a record does not drag in the rest. It only has to be a good guess: what it keeps is checked by reading again.
 */
export class Provenance implements Tracer<Value, Cell>, Trace {
  /** The values that the current step has looked at. */
  operands: Value[] = [];
  readonly madeOf: Trace['madeOf'] = new Map();
  readonly foundBy: Trace['foundBy'] = new Map();
  readonly selections: Trace['selections'] = new Map();
  readonly branches: Trace['branches'] = [];
  readonly spared: Span[] = [];
  private readonly literals = new Map<Value, Span>();
  private readonly needed = new Set<Value>();

  literal(value: Value, span: Span): Value {
    this.literals.set(value, span);
    this.madeOf.set(value, []);
    this.operands.push(value);
    return value;
  }

  step(work: () => Value, operands: Value[] = []): Value {
    const outer = this.operands;
    this.operands = operands;
    const value = work();
    this.derive(value, this.operands);
    this.operands = outer;
    outer.push(value);
    return value;
  }

  forgetOperands(kept: readonly Value[] = []): void {
    this.operands = [...kept];
  }

  derive(value: Value, operands: readonly Value[]): void {
    // The parts of a record or a list are in its cells, and count only when all of it is used.
    const isShared = value.kind === 'nothing' || value.kind === 'record' || value.kind === 'client';
    if (this.madeOf.has(value) || isShared) return;
    const holder = this.selections.get(value)?.holder;
    this.madeOf.set(
      value,
      operands.filter((each) => each !== holder),
    );
  }

  find(value: Value, holder: Value, key?: Value): void {
    this.name(value, ...(this.foundBy.get(holder) ?? []), ...(key ? [key] : []));
  }

  select(value: Value, holder: Value, selector: Selector): void {
    if (value.kind === 'unknown' && !this.madeOf.has(value) && !this.selections.has(value))
      this.selections.set(value, { holder, selector });
  }

  branch(value: Value, causes: readonly Cause[]): void {
    // Asking whether there is a record uses none of its fields.
    const truth = this.partOf(value, NO_PART, causes);
    this.branches.push(truth);
    const at = this.operands.lastIndexOf(value);
    if (at >= 0) this.operands[at] = truth;
  }

  name(value: Value, ...keys: readonly Value[]): void {
    if (value.kind !== 'nothing' && keys.length > 0)
      this.foundBy.set(value, [...new Set([...(this.foundBy.get(value) ?? []), ...keys])].slice(-MOST_KEYS));
  }

  store(cell: Cell, value: Value): void {
    // What a method leaves in a list or a buffer is made of that call's operands.
    if (cell.holds) this.derive(value, this.operands);
    const held = this.madeOf.get(cell);
    if (held) held.push(value);
    else this.madeOf.set(cell, [value]);
  }

  need(value: Value | undefined, fields?: readonly string[]): void {
    if (!value) return;
    for (const part of fields?.map((field) => this.partOf(value, { field })) ?? [value]) this.needed.add(part);
  }

  spare(parts: readonly Span[]): void {
    for (const part of parts) this.spared.push(part);
  }

  private partOf(holder: Value, selector: Selector, causes: readonly Cause[] = []): Unknown {
    const part: Unknown = { kind: 'unknown', causes };
    this.selections.set(part, { holder, selector });
    return part;
  }

  neededLiterals(): Span[] {
    const reached = valuesBehind(this.needed, this);
    return [...this.literals].filter(([value]) => reached.has(value)).map(([, span]) => span);
  }
}

const MOST_KEYS = 200;
