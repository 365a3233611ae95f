import type { Span } from '../../core/base/finding.ts';
import { numberOf } from '../numbers.ts';
import { ABSENT, NOTHING, UNDEFINED, type Numeric } from '../scalars.ts';
import type { Access, Expression } from '../tree.ts';
import { mayThrow } from './exits.ts';
import { tieToError } from './go-errors.ts';
import { copied, fieldOf, filledField, lookUp, setCell, setParts } from './heap.ts';
import { invalidate, invalidateExposed, notInTable } from './invalidation.ts';
import { holderOfField, indexed, memberOf } from './members.ts';
import type { Box, Cell, Machine, Placed, Scope, Struct, Tuple, Value } from './model.ts';
import { isWritten, neededFor } from './needs.ts';
import { bytesOfItems, fieldName, indexIn, lengthOf, listIn, overwrite, unshareFamily } from './sequences.ts';
import type { Selector } from './tracer.ts';
import { converted, itemTypeOf } from './types.ts';
import {
  asPartOf,
  causesOf,
  contentOf,
  doubt,
  isMutable,
  oneOf,
  placed,
  textAt,
  tupleOfItems,
  unknownAmong,
  unknownOf,
} from './values.ts';

// Giving values to names, patterns, fields and items.

type Pattern = Expression & { kind: 'list' | 'record' };

/** Declares the names of a target in a scope. Any other target is assigned to. */
export function declare(
  machine: Machine,
  target: Expression,
  content: Placed,
  scope: Scope,
  type?: string,
  access?: Access,
): void {
  if (target.kind === 'name') {
    const cell = fieldOf(scope, target.name);
    cell.access = access;
    cell.type = type ?? cell.type;
    store(machine, cell, content, target);
  } else if (target.kind === 'list' || target.kind === 'record')
    unpack(machine, target, content, scope, (part, value) => declare(machine, part, value, scope));
  else assign(machine, target, content, scope);
}

export function assign(machine: Machine, target: Expression, content: Placed, scope: Scope): void {
  if (target.kind === 'name') {
    const cell = lookUp(scope, target.name) ?? fieldOf(homeOfFreeName(machine, scope), target.name);
    if (cell.access === 'final' && machine.library.language === 'javascript') mayThrow(machine);
    else store(machine, cell, content, target);
  } else if (target.kind === 'list' || target.kind === 'record')
    unpack(machine, target, content, scope, (part, value) => assign(machine, part, value, scope));
  else if (target.kind === 'chain') placeOf(machine, target, scope).write(content);
  else if (target.kind !== 'opaque' || !target.isPure) {
    // Through a pointer, or to a target that is not followed.
    const holder = machine.evaluate(target.kind === 'unary' ? target.operand : target, scope);
    for (const value of [holder, content.value]) invalidate(machine, value, { span: target });
    invalidateExposed(machine, target);
  }
}

/** In Java it is an inherited field, and else a global that the text does not declare. */
function homeOfFreeName({ library, context: { self } }: Machine, scope: Scope): Scope {
  if (library.language === 'java' && self?.kind === 'record') return self;
  return library.language === 'javascript' && scope.parent ? fileScope(scope) : functionScope(scope);
}

export function fileScope(scope: Scope): Scope {
  return scope.parent ? fileScope(scope.parent) : scope;
}

export function functionScope(scope: Scope): Scope {
  return scope.isFunction || !scope.parent ? scope : functionScope(scope.parent);
}

function store(machine: Machine, cell: Cell, content: Placed, target: Span): void {
  let value = copied(machine, converted(machine, content.value, cell.type));
  if (value.kind === 'number' && cell.access !== 'final') value = withTypeOfVariable(machine, value, cell);
  if (value !== content.value) machine.provenance?.derive(value, [content.value]);
  if (value.kind === 'client' && isWritten(cell.name)) value.name ??= cell.name;
  if (value.kind === 'box' && value.cell.name === '' && isWritten(cell.name))
    Object.assign(value.cell, { name: cell.name, type: cell.type ?? value.type });

  const old = cell.placed.value;
  // Go writes a struct over the old one, where a pointer to that sees it.
  if (machine.library.language === 'go' && isPlainStruct(old) && isPlainStruct(value) && old.type === value.type) {
    return writeOver(machine, old, value);
  }
  machine.library.notice?.(machine, content);
  setCell(machine, cell, placed(value, cell.anchor ? content : target));
}

function writeOver(machine: Machine, old: Struct, struct: Struct): void {
  for (const name of new Set([...old.cells.keys(), ...struct.cells.keys()])) {
    const [cell, content] = [fieldOf(old, name), fieldOf(struct, name).placed];
    if (isPlainStruct(cell.placed.value) && isPlainStruct(content.value))
      writeOver(machine, cell.placed.value, content.value);
    else setCell(machine, cell, content);
  }
  setCell(machine, old.rest, struct.rest.placed);
}

/** A write to a field of an item, as in `all[0].id = x`, may or may not show in the slices that share its array. */
function unshareItems(machine: Machine, { head, links }: Expression & { kind: 'chain' }, scope: Scope): void {
  let holder = head.kind === 'name' ? lookUp(scope, head.name)?.placed.value : undefined;
  for (const link of links) {
    if (holder?.kind !== 'record' || link.kind !== 'member') break;
    holder = filledField(holder, link.name)?.placed.value;
  }
  if (holder?.kind === 'box') unshareFamily(machine, holder, head);
}

function isPlainStruct(value: Value): value is Struct & { isPointer: undefined } {
  return value.kind === 'record' && !value.isPointer && !value.type?.startsWith('map[');
}

/** A variable of Java or Go keeps the type of its first value, which for one of Go's untyped constants is `int`. */
function withTypeOfVariable(
  { library: { language } }: Machine,
  value: Numeric,
  { type, placed: { value: old } }: Cell,
): Numeric {
  if (language === 'java' && type === undefined && old.kind === 'number' && !old.printsItself)
    return numberOf(value.value, old.type);
  if (language !== 'go' || value.type !== 'big') return value;
  return { ...value, ...numberOf(value.value, old.kind === 'number' ? old.type : 'int64') };
}

function unpack(
  machine: Machine,
  pattern: Pattern,
  whole: Placed,
  scope: Scope,
  give: (target: Expression, content: Placed) => void,
): void {
  const origin = whole.value.kind === 'unknown' ? whole.value.origin : undefined;
  const asked = (target: Expression): Value =>
    asPartOf(
      neededFor(machine, target, undefined, [whole.value], { identity: String(target.from), origin }),
      whole.value,
    );
  const giveOr = (target: Expression, value: Value, selector: Selector, fallback?: Expression): void => {
    machine.provenance?.select(value, whole.value, selector);
    machine.provenance?.derive(value, [whole.value]);
    machine.provenance?.find(value, whole.value);
    const isMissing = value.kind === 'nothing' && value.isUndefined;
    const mayBeMissing = fallback && value.kind === 'unknown' && value.alternatives;
    if (mayBeMissing) machine.evaluate(fallback, scope);
    give(target, placed(isMissing && fallback ? machine.evaluate(fallback, scope) : value, target));
  };
  if (pattern.kind === 'record') {
    for (const { key, value: target, fallback } of pattern.entries) {
      const name = key && fieldName(machine, machine.evaluate(key, scope));
      const use = { variable: textAt(machine, target) };
      giveOr(
        target,
        name ? memberOf(machine, whole.value, name, target, use) : asked(target),
        { field: name ?? undefined },
        fallback,
      );
    }
    return;
  }
  const isList =
    machine.library.language === 'go' ? whole.value.kind === 'tuple' : contentOf(whole.value).kind === 'tuple';
  let items = isList && !pattern.items.some(({ spreads }) => spreads) ? listIn(machine, whole.value, whole) : undefined;
  if (machine.library.language === 'python' && (!Array.isArray(items) || items.length !== pattern.items.length)) {
    items = undefined;
    mayThrow(machine);
  }
  // Each of two pairs that a branch chooses between is as unknown as the branch.
  const choices = whole.value.kind === 'unknown' ? whole.value.alternatives?.map(contentOf) : undefined;
  for (const [at, { value: target, fallback }] of pattern.items.entries()) {
    if (Array.isArray(items)) giveOr(target, items[at]?.value ?? UNDEFINED, { index: at }, fallback);
    else if (choices?.every((each) => each.kind === 'tuple' && each.length === pattern.items.length)) {
      const values = choices.map((each) => (each as Tuple).store[at]!.value);
      giveOr(target, oneOf(values, causesOf(whole.value)), { index: at });
    } else giveOr(target, asked(target), { index: at });
  }
  if (machine.library.language === 'go' && choices?.every((each) => each.kind === 'tuple'))
    tieToError(
      machine,
      pattern.items.map(({ value }) => (value.kind === 'name' ? lookUp(scope, value.name) : undefined)),
      choices,
    );
}

interface AssignmentTarget {
  read(): Value;
  write(content: Placed): void;
}

/** A field or an item, worked out once, so that `a[i++] += 1` reads and writes one place. */
export function placeOf(machine: Machine, target: Expression & { kind: 'chain' }, scope: Scope): AssignmentTarget {
  const link = target.links.at(-1)!;
  const links = target.links.slice(0, -1);
  const outer = machine.evaluate(links.length > 0 ? { ...target, links, to: links.at(-1)!.to } : target.head, scope);
  const holder = link.kind === 'member' ? holderOfField(outer, link.name) : outer;
  const key = link.kind === 'index' ? machine.evaluate(link.index, scope) : undefined;
  return {
    read() {
      if (link.kind === 'member') return memberOf(machine, holder, link.name, target);
      return key ? indexed(machine, holder, key, target) : neededFor(machine, target, undefined, []);
    },
    write(content) {
      const name = link.kind === 'member' ? link.name : key && fieldName(machine, key);
      const isField =
        holder.kind === 'class' ||
        (holder.kind === 'record' && !(holder.class && key && machine.library.language === 'python'));
      if (key) machine.provenance?.name(holder, key);
      if (isField && machine.library.language === 'go') unshareItems(machine, target, scope);
      if (holder.kind === 'record' && holder.isFrozen) mayThrow(machine);
      else if (isField && name !== undefined) store(machine, fieldOf(holder, name), content, target);
      else if (holder.kind === 'client' && name !== undefined && holder.of.fields?.includes(name))
        setParts(machine, holder, { [name]: content });
      else if (holder.kind === 'client') doubt(holder, [notInTable(machine, holder, target)]);
      else if (holder.kind !== 'box' || !key || content.value === ABSENT || !setItem(machine, holder, key, content)) {
        invalidate(machine, holder.kind === 'record' && !holder.class ? { ...holder, isPointer: true } : holder, {
          span: target,
        });
        // A setter may run.
        invalidateExposed(machine, target);
        mayThrow(machine);
        const isExport = holder.kind === 'unknown' && /^(?:module|exports|module\.exports)$/.test(holder.path ?? '');
        if (isMutable(content.value) && !isExport) machine.entryPoint.exposed.add(content.value);
      }
    },
  };
}

function setItem(machine: Machine, box: Box, key: Value, content: Placed): boolean {
  const unknown = unknownAmong([box, key]);
  if (unknown && box.holds === 'items' && (isMutable(content.value) || isMutable(asPartOf(unknown, box)))) return false;
  if (unknown) return overwrite(machine, box, 0, unknownOf(unknown.causes, causesOf(content.value)), content);
  const index = indexIn(machine, key);
  const length = indexIn(machine, lengthOf(machine, box) ?? NOTHING);
  if (index === undefined || length === undefined) return false;
  const at = index < 0 && machine.library.language === 'python' ? index + length : index;
  const item = placed(copied(machine, converted(machine, content.value, itemTypeOf(box.type))), content);
  const part = box.holds === 'items' ? tupleOfItems([item]) : bytesOfItems(machine, [content]);
  return part !== undefined && overwrite(machine, box, at, part, content);
}
