import type { Span } from '../../core/base/finding.ts';
import type { Cell, Value } from './model.ts';
import type { Tracer } from './tracer.ts';

/**
 * Which literals each value was worked out from, so that a link can withhold the others. A value that is only passed on stays the same
 * object, so one field of a record does not drag in the rest. It only has to be a good guess: what it keeps is checked by reading again.
 */
export class Provenance implements Tracer<Value, Cell> {
  /** The values that the current step has looked at. */
  operands: Value[] = [];
  /** What a value is made of. For a cell, all that it has held. */
  private readonly madeOf = new Map<Value | Cell, Value[]>();
  /** The indexes, and the names of a record's fields, without which it would not have been found. */
  private readonly foundBy = new Map<Value, Value[]>();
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
    if (!this.madeOf.has(value) && !isShared) this.madeOf.set(value, [...operands]);
  }

  find(value: Value, holder: Value, key?: Value): void {
    this.name(value, ...(this.foundBy.get(holder) ?? []), ...(key ? [key] : []));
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

  need(value: Value | undefined): void {
    if (value) this.needed.add(value);
  }

  neededLiterals(): Span[] {
    const reached = new Set<Value | Cell>(this.needed);
    for (const each of reached) {
      for (const source of this.madeOf.get(each) ?? []) reached.add(source);
      if (!('kind' in each)) continue;
      for (const part of [...(this.foundBy.get(each) ?? []), ...partsOf(each)]) reached.add(part);
    }
    return [...this.literals].filter(([value]) => reached.has(value)).map(([, span]) => span);
  }
}

const MOST_KEYS = 200;

function partsOf(value: Value): Iterable<Value | Cell> {
  if (value.kind === 'box') return [value.cell, value.cell.placed.value];
  if (value.kind === 'record' || value.kind === 'client') return value.cells.values();
  if (value.kind === 'tuple') return value.store.slice(0, value.length).map((item) => item.value);
  return value.kind === 'unknown' ? (value.alternatives ?? []) : [];
}
