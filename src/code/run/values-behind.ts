import { groupBy } from '../../core/base/search.ts';
import { identityOf } from '../causes.ts';
import type { Cell, Struct, Tuple, Unknown, Value } from './model.ts';
import type { Selector } from './tracer.ts';
import { alternativesOf } from './values.ts';

/*
 * The walk back from what a scan has looked at. It carries the path of the part that is wanted, so that `settings.prefix` reaches the
 * prefix of each record that `settings` may be, and none of their other fields.
 */

export interface Trace {
  /** What a value is made of. For a cell, all that it has held. */
  readonly madeOf: Map<Value | Cell, Value[]>;
  /** The indexes, and the names of a record's fields, without which it would not have been found. */
  readonly foundBy: Map<Value, Value[]>;
  readonly selections: Map<Value, { readonly holder: Value; readonly selector: Selector }>;
  /** The conditions that were not known. */
  readonly branches: Unknown[];
}

/** Outermost first. Empty for all of a value. */
type Path = readonly Selector[];
type Wanted = readonly [source: Value | Cell, path: Path];

/** No record has this field, so it wants only what is no record or list. */
export const NO_PART: Selector = { field: 'no part' };

/** A loop such as `node = node.next` makes paths without end. */
const LONGEST_PATH = 6;
const MOST_PATHS = 200;

export function valuesBehind(needed: Iterable<Value>, trace: Trace): Set<Value | Cell> {
  const reached = new Set<Value | Cell>();
  const pathsTo = new Map<Value | Cell, Set<string>>();
  const decidersOf = decidersIn(trace);
  const queue = Array.from(needed, (value): Wanted => [value, []]);
  for (const [source, path] of queue) {
    if (path.length === 0) {
      if (reached.has(source)) continue;
      reached.add(source);
    } else {
      const paths = pathsTo.get(source) ?? new Set();
      const name = JSON.stringify(path);
      if (paths.has(name) || paths.size >= MOST_PATHS) continue;
      pathsTo.set(source, paths.add(name));
    }
    for (const next of sourcesOf(source, path, trace)) queue.push(next);
    if (path.length > 0 && 'kind' in source) for (const truth of decidersOf(source)) queue.push([truth, []]);
  }
  return reached;
}

function each(sources: Iterable<Value | Cell>, path: Path): Wanted[] {
  return Array.from(sources, (source) => [source, path]);
}

function sourcesOf(source: Value | Cell, path: Path, trace: Trace): Wanted[] {
  const madeOf = trace.madeOf.get(source) ?? [];
  if (!('kind' in source)) return each(madeOf, path);
  const keys = each(trace.foundBy.get(source) ?? [], []);
  if (source.kind === 'unknown') {
    const { holder, selector } = trace.selections.get(source) ?? {};
    const selected = holder ? each([holder], [selector!, ...path].slice(0, LONGEST_PATH)) : [];
    return [...keys, ...selected, ...each([...madeOf, ...(source.alternatives ?? [])], path)];
  }
  if (path.length === 0) return [...keys, ...each([...madeOf, ...partsOf(source)], [])];
  if (source.kind === 'box') return [...keys, ...each(partsOf(source), path)];
  if (source.kind === 'record') return [...keys, ...selectedFields(source, path)];
  if (source.kind !== 'tuple') return path[0]!.isCall ? [] : [[source, []]];
  const items = selectedItems(source, path);
  // The items that a call such as `split` gives are made of what their list is.
  const isComputed = items.some(([item]) => 'kind' in item && !isHolder(item) && !trace.madeOf.has(item));
  return [...keys, ...items, ...(isComputed ? each(madeOf, [NO_PART]) : [])];
}

function partsOf(value: Value): (Value | Cell)[] {
  if (value.kind === 'box') return [value.cell, value.cell.placed.value];
  if (value.kind === 'record' || value.kind === 'client') return [...value.cells.values()];
  return value.kind === 'tuple' ? itemsIn(value) : [];
}

function itemsIn({ store, length }: Tuple): Value[] {
  return store.slice(0, length).map(({ value }) => value);
}

function isHolder({ kind }: Value): boolean {
  return kind === 'record' || kind === 'tuple' || kind === 'box';
}

function isAny({ field, index }: Selector): boolean {
  return field === undefined && index === undefined;
}

/** A call that is not followed, such as `find`, may have taken out a record that lies deeper. */
function deeper(parts: readonly Value[], path: Path): Wanted[] {
  return path[0] === NO_PART ? [] : each(parts.flatMap(alternativesOf).filter(isHolder), path);
}

function selectedFields({ cells }: Struct, path: Path): Wanted[] {
  const [selector, rest] = [path[0]!, path.slice(1)];
  if (isAny(selector)) return each(cells.values(), rest);
  const { field = '' } = selector;
  const name = cells.has(field) ? field : [...cells.keys()].find((own) => propertyOf(own) === propertyOf(field));
  if (name !== undefined) return [[cells.get(name)!, rest]];
  return deeper(
    Array.from(cells.values(), ({ placed }) => placed.value),
    path,
  );
}

/** `getPrefix` and `_prefix` both stand for `prefix`. */
function propertyOf(name: string): string {
  return name.replace(/^(?:[gG]et_?|is(?=[A-Z])|[_#]+)/, '').toLowerCase();
}

function selectedItems(tuple: Tuple, path: Path): Wanted[] {
  const [selector, rest] = [path[0]!, path.slice(1)];
  const items = itemsIn(tuple);
  if (isAny(selector)) return each(items, rest);
  const item = selector.index === undefined ? undefined : items.at(selector.index);
  return item ? [[item, rest]] : deeper(items, path);
}

/** The conditions that choose between records or lists. A value that is typed later settles the choice through them. */
function decidersIn({ branches }: Trace): (value: Value) => Unknown[] {
  const byCause = groupBy(branches, ({ causes }) => identityOf(causes[0]!));
  return (value) => {
    if (value.kind !== 'unknown' || !value.alternatives?.some(isHolder)) return [];
    const names = value.causes.map(identityOf);
    return names
      .flatMap((name) => byCause.get(name) ?? [])
      .filter(({ causes }) => causes.every((cause) => names.includes(identityOf(cause))));
  };
}
