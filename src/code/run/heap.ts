import type { Span } from '../../core/base/finding.ts';
import type { Cause } from '../causes.ts';
import { meter } from '../meter.ts';
import { ABSENT, NOTHING } from '../scalars.ts';
import { spanOf } from '../syntax/nodes.ts';
import type {
  Box,
  Cell,
  Changes,
  ClientObject,
  ClientType,
  Fields,
  Machine,
  Mark,
  Placed,
  Scope,
  Struct,
  Table,
  Value,
} from './model.ts';
import { contentOf, isSame, itemsOf, oneOf, placed, tupleOfItems } from './values.ts';

// Cells, and the trail of their changes, by which a path is taken back or merged with others.

const NOWHERE: Span = { from: 0, to: 0 };

export function newCell(machine: Machine, content: Placed, owner?: ClientObject, holds?: Box['holds']): Cell {
  const cell = { placed: content, born: owner?.born ?? ++machine.clock, name: '', owner, holds };
  machine.trail.push({ cell, old: content });
  machine.provenance?.store(cell, content.value);
  return cell;
}

export function setCell(machine: Machine, cell: Cell, content: Placed): void {
  machine.trail.push({ cell, old: cell.placed });
  cell.placed = content;
  machine.provenance?.store(cell, content.value);
  if (cell.isExposed) machine.entryPoint.exposed.add(cell);
}

export function fieldOf(fields: Fields, name: string): Cell {
  let cell = fields.cells.get(name);
  if (!cell) {
    cell = { placed: placed(ABSENT, NOWHERE), born: fields.born, name, anchor: fields.rest };
    fields.cells.set(name, cell);
  }
  return cell;
}

/** Undefined while it is not set. */
export function filledField(fields: Fields, name: string): Cell | undefined {
  const cell = fields.cells.get(name);
  cell?.pending?.();
  return cell && cell.placed.value !== ABSENT ? cell : undefined;
}

export function lookUp(scope: Scope, name: string): Cell | undefined {
  for (let each: Scope | undefined = scope; each; each = each.parent) {
    meter.steps += 0.125;
    const cell = filledField(each, name);
    if (cell) return cell;
  }
  return undefined;
}

export function newScope(machine: Machine, parent?: Scope, isFunction = false): Scope {
  return { cells: new Map(), born: ++machine.clock, parent, isFunction };
}

/** Python has no scope for a block. */
export function blockScope(machine: Machine, parent: Scope): Scope {
  return machine.library.language === 'python' ? parent : newScope(machine, parent);
}

export function newStruct(machine: Machine, more: Pick<Struct, 'type' | 'class' | 'parent'> = {}): Struct {
  const rest = newCell(machine, placed(NOTHING, NOWHERE));
  return { kind: 'record', cells: new Map(), born: rest.born, rest, ...more };
}

export function entriesOf(struct: Struct): [string, Placed][] {
  meter.steps += struct.cells.size;
  return [...struct.cells].flatMap(([name, cell]): [string, Placed][] =>
    cell.placed.value === ABSENT ? [] : [[name, cell.placed]],
  );
}

export function newList(machine: Machine, content: Value, grows = true, type?: string): Box {
  return {
    kind: 'box',
    holds: 'items',
    grows,
    type,
    cell: newCell(machine, placed(content, NOWHERE), undefined, 'items'),
  };
}

export function newBuffer(machine: Machine, content: Value, holds: 'bytes' | 'text' = 'bytes', grows = false): Box {
  return { kind: 'box', holds, grows, cell: newCell(machine, placed(content, NOWHERE), undefined, holds) };
}

/** `born` is earlier than now for an object that is only found out to be one. */
export function newClientObject(
  machine: Machine,
  of: ClientType,
  span: Span,
  fields: Table<Placed | undefined>,
  born = ++machine.clock,
): ClientObject {
  const { context } = machine;
  const object: ClientObject = {
    kind: 'client',
    of,
    span: spanOf(span),
    context,
    born,
    cells: new Map(),
    doubts: context.fault ? [context.fault] : [],
  };
  for (const [name, content] of Object.entries(fields))
    object.cells.set(name, newCell(machine, content ?? placed(NOTHING, span), object));
  if (of.settle) machine.entryPoint.objects.push(object);
  return object;
}

export function partOf(object: ClientObject, name: string): Placed {
  return object.cells.get(name)!.placed;
}

/** Go copies a struct or an array wherever it is stored. Any other value is itself. */
export function copied(machine: Machine, value: Value): Value {
  if (machine.library.language !== 'go') return value;
  if (value.kind === 'box' && value.isValue) {
    const content = contentOf(value);
    const own =
      content.kind === 'tuple'
        ? tupleOfItems(itemsOf(content).map((item) => placed(copied(machine, item.value), item)))
        : content;
    return { ...value, cell: newCell(machine, placed(own, NOWHERE), undefined, value.holds) };
  }
  if (value.kind !== 'record' || value.isPointer || value.type?.startsWith('map[')) return value;
  const copy = newStruct(machine, { type: value.type });
  setCell(machine, copy.rest, value.rest.placed);
  for (const [name, field] of entriesOf(value))
    setCell(machine, fieldOf(copy, name), placed(copied(machine, field.value), field));
  return copy;
}

export function setParts(machine: Machine, object: ClientObject, fields: Table<Placed | undefined>): ClientObject {
  for (const [name, content] of Object.entries(fields))
    setCell(machine, object.cells.get(name)!, content ?? placed(NOTHING, object.span));
  return object;
}

export function markNow(machine: Machine): Mark {
  return { at: machine.trail.length, time: ++machine.clock };
}

export function changesSince(machine: Machine, mark: Mark): Changes {
  const { trail } = machine;
  const changes = new Map<Cell, Placed>();
  for (let at = mark.at; at < trail.length; at++) changes.set(trail[at]!.cell, trail[at]!.cell.placed);
  meter.steps += (trail.length - mark.at) >> 2;
  return changes;
}

/** The cells from before a mark that now hold something else, each with what it held then. */
export function changedCells({ trail }: Machine, mark: Mark): Map<Cell, Placed> {
  const before = new Map<Cell, Placed>();
  for (let at = trail.length - 1; at >= mark.at; at--)
    if (trail[at]!.cell.born < mark.time) before.set(trail[at]!.cell, trail[at]!.old);
  meter.steps += (trail.length - mark.at) >> 2;
  for (const [cell, old] of before) if (isSame(cell.placed.value, old.value)) before.delete(cell);
  return before;
}

/** Gives what it has taken back. Cells that were made since the mark stay as they are. */
export function rollBack(machine: Machine, mark: Mark): Changes {
  const changes = changesSince(machine, mark);
  while (machine.trail.length > mark.at) {
    const { cell, old } = machine.trail.pop()!;
    if (cell.born < mark.time) cell.placed = old;
  }
  return changes;
}

/** After a roll-back to `mark`, makes the state that one of the paths left. `causes` decide which. */
export function mergePaths(machine: Machine, mark: Mark, paths: readonly Changes[], causes: readonly Cause[]): void {
  for (const cell of new Set(paths.flatMap((changes) => [...changes.keys()]))) {
    const contents = paths.flatMap((changes) => {
      const content = changes.get(cell) ?? (cell.born < mark.time ? cell.placed : undefined);
      return content ?? (cell.anchor && changes.has(cell.anchor) ? placed(ABSENT, NOWHERE) : []);
    });
    meter.steps += paths.length;
    const value = oneOf(
      contents.map((each) => each.value),
      causes,
    );
    setCell(machine, cell, placed(value, contents.find(({ to }) => to > 0) ?? NOWHERE));
  }
}
