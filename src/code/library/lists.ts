import type { Span } from '../../core/base/finding.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { compare } from '../../core/base/search.ts';
import { meter } from '../meter.ts';
import { mayTurnAgain, tooManyTurns } from '../run/budget.ts';
import { callValue } from '../run/calls.ts';
import { inAnyOrder, repeatedly } from '../run/flow.ts';
import { changedCells, entriesOf, fieldOf, filledField, markNow, newList, setCell } from '../run/heap.ts';
import { invalidateCell } from '../run/invalidation.ts';
import type { Builtin, Call, Machine, Placed, Struct, Tuple, Unknown, Value } from '../run/model.ts';
import { neededFor } from '../run/needs.ts';
import { holds, truthIn } from '../run/operators.ts';
import {
  fieldName,
  fieldsIn,
  isOrdered,
  keyOfField,
  lengthOf,
  listIn,
  unknownOrder,
  unshareFamily,
  wholeNumber,
} from '../run/sequences.ts';
import { spreadInto } from '../run/spread.ts';
import {
  alternativesOf,
  appended,
  asPartOf,
  causesOf,
  contentOf,
  itemsOf,
  placed,
  tupleAt,
  tupleOfItems,
  unknownAmong,
  unknownOf,
} from '../run/values.ts';
import { NOTHING, truthOf, UNDEFINED } from '../scalars.ts';
import { asBytes, asItems, asText, asWhole, changing, pure, unfit } from './pure.ts';

// What the languages' lists and dictionaries have in common.

export function listOf(
  { machine }: Call,
  items: readonly Placed[] | Unknown,
  type?: string,
  order?: Tuple['order'],
): Value {
  if (!Array.isArray(items)) return newList(machine, items as Unknown, true, type);
  meter.steps += items.length >> 2;
  return items.length > LIMITS.items
    ? unknownOf([tooManyTurns(items[0] as Placed)])
    : newList(machine, tupleOfItems(items, order), true, type);
}

/** A new list with the items of the first argument, if there is one. A number is only its capacity. */
function copying(order?: 'set'): Builtin {
  return (call) => {
    const [source] = call.args;
    const content = source && contentOf(source.value);
    const items = !source || source.value.kind === 'number' ? [] : listIn(call.machine, source.value, source, true);
    if (!items || call.args.length > 1) return undefined;
    if (Array.isArray(items)) return listOf(call, items, undefined, order ?? orderOf(call, content));
    // What a branch may have put in it still counts as part of the copy.
    return listOf(call, { ...unknownOf(items.causes), alternatives: items.alternatives, reaches: items.reaches });
  };
}

function orderOf({ machine }: Call, content: Value | undefined): 'any' | undefined {
  return content && !isOrdered(machine, content) ? 'any' : undefined;
}

export const copyOfList = copying();
export const copyAsSet = copying('set');

export const copyOfSelf: Builtin = (call) => copyOfList({ ...call, args: [call.self!] });

export function withMore(old: Value, items: readonly Placed[] | Unknown, span: Span): Value {
  if (old.kind === 'tuple' && Array.isArray(items)) {
    meter.steps += items.length >> 2;
    return old.length + items.length > LIMITS.items ? unknownOf([tooManyTurns(span)]) : appended(old, items);
  }
  const added = Array.isArray(items) ? tupleOfItems(items) : (items as Unknown);
  return {
    ...unknownOf(causesOf(old), causesOf(added)),
    alternatives: [...alternativesOf(old).slice(0, 32), ...alternativesOf(added)],
    reaches: alternativesOf(old).length > 32 || (old.kind === 'unknown' && old.reaches) ? [old] : undefined,
  };
}

export function adding(itemsOfCall: (call: Call) => readonly Placed[] | Unknown | undefined): Builtin {
  return changing((box, call) => {
    const items = box.holds === 'items' && !box.window && !box.isSealed ? itemsOfCall(call) : undefined;
    if (!items) return undefined;
    const { machine } = call;
    const content = withMore(box.cell.placed.value, items, call);
    setCell(machine, box.cell, placed(content, call));
    if (machine.library.language === 'javascript') return lengthOf(machine, content);
    const mayRefuse =
      content.kind !== 'tuple' || content.order === 'set' || !Array.isArray(items) || items.length !== 1;
    // Java says whether the collection has changed.
    return machine.library.language === 'python' || call.use?.isDiscarded
      ? NOTHING
      : mayRefuse
        ? neededFor(machine, call.whole, undefined, [], { identity: String(meter.steps) })
        : truthOf(true);
  });
}

export const addOne = adding(({ args }) => (args.length === 1 ? args : undefined));
export const addAll = adding(({ machine, args }) =>
  args.length === 1 ? listIn(machine, args[0]!.value, args[0]!) : undefined,
);
export const clear = changing((box, call) => {
  const old = contentOf(box);
  if (old.kind !== 'tuple') return undefined;
  setCell(call.machine, box.cell, placed(tupleOfItems([], old.order === 'set' ? 'set' : undefined), call));
  return UNDEFINED;
});

export const reverseInPlace = changing((box, call) => {
  const old = contentOf(box);
  if (old.kind !== 'tuple' || old.order || box.window || box.isSealed) return undefined;
  setCell(call.machine, box.cell, placed(tupleOfItems(itemsOf(old).toReversed()), call));
  return box;
});

/** Texts or whole numbers, in their natural order. */
export function sortedItems(call: Call, list: Placed | undefined): Placed[] {
  const orderOf = (item: Placed): string | bigint => {
    if (item.value.kind === 'number') return asWhole(call, item);
    // Python and Go compare characters, which is the order of their UTF-8, and the others UTF-16 units.
    return (['python', 'go'].includes(call.machine.library.language) ? asBytes(item) : asText(item)).text;
  };
  return asItems(call, list, true).toSorted((a, b) => compare(orderOf(a), orderOf(b)));
}

export const sortInPlace = changing((box, call) => {
  if (box.holds !== 'items' || box.window || box.isSealed || call.args.length + call.named.size > 0) return undefined;
  const items = sortedItems(call, call.self);
  // JavaScript sorts numbers as text.
  if (call.machine.library.language === 'javascript') items.forEach(asText);
  unshareFamily(call.machine, box, call);
  setCell(call.machine, box.cell, placed(tupleOfItems(items), call));
  return call.machine.library.language === 'javascript' ? box : NOTHING;
});

function applied(call: Call, callee: Placed, args: readonly Placed[]): Value {
  const name = callee.value.kind === 'unknown' ? (callee.value.path ?? '') : '';
  call.machine.provenance?.derive(args[0]!.value, [call.self!.value]);
  return callValue(
    {
      ...call,
      name,
      callee: callee.value.kind === 'unknown' ? callee.value : undefined,
      self: undefined,
      args,
      named: new Map(),
      use: undefined,
      isNew: false,
    },
    callee.value,
  );
}

/** A method that calls a function for each item. `finish` gets each item with what the function gave. */
function visiting(
  finish: (call: Call, visits: readonly (readonly [item: Placed, result: Placed])[]) => Value | undefined,
): Builtin {
  return (call) => {
    const { machine, self } = call;
    const [callee] = call.args;
    const isCallable =
      callee?.value.kind === 'function' || (callee?.value.kind === 'unknown' && self?.value.kind !== 'unknown');
    const content = self && contentOf(self.value);
    const items = self && isCallable && call.args.length === 1 ? listIn(machine, self.value, self, true) : undefined;
    if (!items || !callee || !self) return undefined;
    const visit = (item: Placed, at: Value): Placed =>
      placed(
        applied(call, callee, machine.library.language === 'javascript' ? [item, placed(at, call), self] : [item]),
        callee,
      );
    const visits: (readonly [Placed, Placed])[] = [];
    const order = orderOf(call, content);
    let causes = Array.isArray(items) ? [] : items.causes;
    if (Array.isArray(items)) {
      const isUnchanged = (): boolean =>
        self.value.kind !== 'box' ||
        self.value.isIterator === true ||
        self.value.window !== undefined ||
        contentOf(self.value) === content;
      const visitAll = (): boolean =>
        items.every(
          (each, at) =>
            isUnchanged() && mayTurnAgain(machine, at) && visits.push([each, visit(each, wholeNumber(machine, at))]),
        );
      if (order ? inAnyOrder(machine, [unknownOrder(call)], visitAll) : visitAll())
        return inOrder(machine, finish(call, visits), order);
      const isCut = isUnchanged() && !mayTurnAgain(machine, visits.length);
      causes = [isCut ? tooManyTurns(call) : unknownOrder(call)];
    }
    const item = asPartOf(unknownOf(causes), self.value) as Unknown;
    const results: Value[] = [];
    repeatedly(
      machine,
      item.causes,
      () => results.push(visit(placed(item, self), item).value),
      !order && visits.length > 0,
    );
    return { ...item, alternatives: [tupleAt(call, results)] };
  };
}

function inOrder(machine: Machine, list: Value | undefined, order: 'any' | undefined): Value | undefined {
  const content = list && contentOf(list);
  return order && content?.kind === 'tuple' ? newList(machine, { ...content, order }) : list;
}

/** For a `map` or a `filter` that only runs when its result is used, so that when it changes things is not known. */
export function lazily(method: Builtin): Builtin {
  return (call) => {
    const { machine, whole } = call;
    const mark = markNow(machine);
    const result = method(call);
    const source = call.self?.value.kind === 'box' ? call.self.value.cell : undefined;
    for (const [cell] of changedCells(machine, mark))
      if (cell !== source) invalidateCell(machine, cell, { span: whole });
    return result;
  };
}

export const forEach = visiting(() => UNDEFINED);
export const map = visiting((call, visits) =>
  listOf(
    call,
    visits.map(([, result]) => result),
  ),
);
function flattened(call: Call, items: readonly Placed[]): Value {
  const isList = ({ value }: Placed): boolean => contentOf(value).kind === 'tuple';
  return (
    unknownAmong(items.map(({ value }) => value)) ??
    listOf(
      call,
      items.flatMap((each) => (isList(each) ? asItems(call, each) : [each])),
    )
  );
}

export const flat = pure((call) => (call.args.length === 0 ? flattened(call, asItems(call, call.self)) : undefined));
export const flatMap = pure(
  visiting((call, visits) =>
    flattened(
      call,
      visits.map(([, result]) => result),
    ),
  ),
);
export const filter = visiting((call, visits) => {
  const truths = visits.map(([, { value }]) => truthIn(call.machine, value));
  const open = truths.filter((truth) => typeof truth !== 'boolean');
  const items = visits.map(([item]) => item);
  return listOf(
    call,
    open.length > 0
      ? { ...unknownOf(open.flat()), alternatives: [tupleOfItems(items)] }
      : items.filter((_, at) => truths[at]),
  );
});

export const includes: Builtin = ({ machine, self, args }) =>
  self && args[0] && holds(machine, contentOf(self.value), args[0].value);

function asFields(argument: Placed | undefined): [string, Placed][] {
  const fields = argument?.value.kind === 'record' && !argument.value.class ? fieldsIn(argument.value) : undefined;
  return Array.isArray(fields) ? fields : unfit();
}

function listingFields(itemOf: (key: Placed, field: Placed) => Value): Builtin {
  return pure((call) =>
    listOf(
      call,
      asFields(call.self).map(([name, field]) => placed(itemOf(placed(keyOfField(name), field), field), field)),
      undefined,
      orderOf(call, call.self!.value),
    ),
  );
}

export const fieldKeys = listingFields((key) => key.value);
export const fieldValues = listingFields((_, field) => field.value);
export const fieldPairs = listingFields((key, field) => tupleOfItems([key, field]));

/** `(key, fallback)`. */
export const fieldOrElse: Builtin = ({ machine, self, args: [key, fallback] }) => {
  const struct = self?.value;
  if (struct?.kind !== 'record' || !key || struct.rest.placed.value.kind === 'unknown') return undefined;
  const name = fieldName(machine, key.value);
  if (name === undefined)
    return key.value.kind === 'unknown'
      ? asPartOf(unknownOf(key.value.causes), tupleOfItems(entriesOf(struct).map(([, field]) => field)))
      : undefined;
  const value = (filledField(struct, name)?.placed ?? fallback)?.value ?? NOTHING;
  machine.provenance?.find(value, struct, key.value);
  return value;
};

export function withFields(machine: Machine, struct: Struct, fields: Iterable<readonly [string, Placed]>): Struct {
  for (const [name, field] of fields) setCell(machine, fieldOf(struct, name), field);
  return struct;
}

/** Copies the fields of the arguments, and the named arguments, to the object. */
export const update: Builtin = ({ machine, self, args, named, unseen }) => {
  const struct = self?.value;
  if (
    struct?.kind !== 'record' ||
    unseen ||
    args.some(({ value }) => value.kind !== 'record' && value.kind !== 'unknown')
  )
    return undefined;
  return args.every(({ value }) => spreadInto(machine, struct, value)) ? withFields(machine, struct, named) : undefined;
};
