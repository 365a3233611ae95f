import type { Span } from '../../core/base/finding.ts';
import { withoutLiterals } from '../../core/base/withheld.ts';
import { shorten } from '../../core/base/words.ts';
import { joinCauses, type Cause } from '../causes.ts';
import { meter } from '../meter.ts';
import { parseNumber } from '../numbers.ts';
import { NOTHING, sliceText, type Numeric } from '../scalars.ts';
import type { ClientObject, Machine, Placed, Table, Tuple, Unknown, Value } from './model.ts';

const MOST_ALTERNATIVES = 64;
const LONGEST_QUOTED = 1000;

export function placed(value: Value, { from, to }: Span): Placed {
  return { value, from, to };
}

export function entryOf<Entry>(table: Table<Entry>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export function unknownOf(...causes: readonly (readonly Cause[])[]): Unknown {
  return { kind: 'unknown', causes: joinCauses(...causes) };
}

export function causesOf(value: Value | undefined): readonly Cause[] {
  const content = value && contentOf(value);
  return content?.kind === 'unknown' ? content.causes : [];
}

/** An unknown that stands for all of the values that are unknown, if any is. */
export function unknownAmong(values: readonly (Value | undefined)[]): Unknown | undefined {
  meter.steps += values.length >> 3;
  let causes: readonly Cause[] = [];
  for (const value of values) {
    const own = causesOf(value);
    if (own.length > 0 && own !== causes) causes = joinCauses(causes, own);
  }
  return causes.length > 0 ? unknownOf(causes) : undefined;
}

export function tupleOfItems(items: readonly Placed[], order?: Tuple['order']): Tuple {
  meter.steps += items.length >> 5;
  return { kind: 'tuple', store: [...items], length: items.length, order };
}

export function tupleAt(span: Span, values: readonly Value[]): Tuple {
  return tupleOfItems(values.map((value) => placed(value, span)));
}

export function itemsOf({ store, length }: Tuple): Placed[] {
  meter.steps += length >> 3;
  return store.slice(0, length);
}

export function appended(tuple: Tuple, items: readonly Placed[]): Tuple {
  const store = tuple.store.length === tuple.length ? tuple.store : itemsOf(tuple);
  for (const item of items) store.push(item);
  return { kind: 'tuple', store, length: store.length, order: tuple.order };
}

/** What a box holds now. Any other value is its own content. */
export function contentOf(value: Value): Value {
  if (value.kind !== 'box') return value;
  const { cell, window } = value;
  const content = cell.placed.value;
  if (window && content.kind === 'text') return sliceText(content, window.from, window.to);
  return window && content.kind === 'tuple' ? tupleOfItems(itemsOf(content).slice(window.from, window.to)) : content;
}

export function alternativesOf(value: Value): readonly Value[] {
  return (value.kind === 'unknown' && value.alternatives) || [value];
}

/** Whether code can change something through it. */
export function isMutable(value: Value): boolean {
  if (value.kind === 'unknown') return value.alternatives !== undefined || value.reaches !== undefined;
  return value.kind !== 'text' && value.kind !== 'number' && value.kind !== 'truth' && value.kind !== 'nothing';
}

/** `part` is an item or a field of `whole`, at a place that is not known. */
export function asPartOf(part: Value, whole: Value): Value {
  const content = contentOf(whole);
  const holdsMutables =
    content.kind === 'unknown'
      ? content.reaches !== undefined || content.alternatives?.some(holdsMutable)
      : holdsMutable(content);
  return part.kind === 'unknown' && holdsMutables ? { ...part, reaches: [content] } : part;
}

function holdsMutable(value: Value): boolean {
  const content = contentOf(value);
  return content.kind === 'tuple' ? itemsOf(content).some((item) => isMutable(item.value)) : isMutable(content);
}

export function isSame(one: Value, other: Value): boolean {
  if (one === other) return true;
  if (one.kind === 'text' && other.kind === 'text') return one.text === other.text && one.isBytes === other.isBytes;
  if (one.kind === 'number' && other.kind === 'number') return one.value === other.value && one.type === other.type;
  if (one.kind === 'truth' && other.kind === 'truth') return one.value === other.value;
  return one.kind === 'nothing' && other.kind === 'nothing' && one.isUndefined === other.isUndefined;
}

/** One of the values. `causes` decide which. */
export function oneOf(values: readonly Value[], causes: readonly Cause[]): Value {
  const [first = NOTHING] = values;
  if (values.every((value) => isSame(value, first))) return first;
  const distinct = new Set<Value>();
  for (const value of values) {
    meter.steps += 1 + (alternativesOf(value).length >> 2);
    for (const each of alternativesOf(value)) distinct.add(each);
  }
  const alternatives = [...distinct];
  if (alternatives.filter(({ kind }) => kind !== 'nothing').length > 1) {
    // Where the text does not go on to read either of two scans, it has still not said which one counts.
    for (const each of alternatives) if (each.kind === 'client' && each.of.settle) doubt(each, causes);
  }
  const all = joinCauses(causes, unknownAmong(values)?.causes ?? []);
  if (alternatives.length <= MOST_ALTERNATIVES) return { kind: 'unknown', causes: all, alternatives };
  return { kind: 'unknown', causes: all, reaches: alternatives.some(isMutable) ? values : undefined };
}

export function doubt(object: ClientObject, causes: readonly Cause[]): void {
  object.doubts = joinCauses(object.doubts, causes);
}

/** The code at a span without its literals, on one line and short enough to name a need. */
export function textAt({ text }: Machine, { from, to }: Span): string {
  return onOneLine(withoutLiterals(text.slice(from, Math.min(to, from + LONGEST_QUOTED))));
}

/** As `textAt`, with the literals. No finding may quote it. */
export function codeAt({ text }: Machine, { from, to }: Span): string {
  return onOneLine(
    to - from > 400 ? `${text.slice(from, from + 200)} ${text.slice(to - 200, to)}` : text.slice(from, to),
  );
}

function onOneLine(code: string): string {
  const lines = code.split('\n').map((line) => line.trim());
  const joined = lines.reduce(
    (all, line) => all + (/^[.)]/.test(line) || /[.(]$/.test(all.slice(-1)) ? '' : ' ') + line,
  );
  return shorten(lines.length > 1 ? joined.replace(/\s+/g, ' ') : code, 121);
}

/** A value that the user gave without a type is a number where it is used as one. */
export function asNumber({ library }: Machine, value: Value): Numeric | undefined {
  if (value.kind === 'number') return value;
  if (value.kind !== 'text' || !value.given) return undefined;
  return (
    (library.language === 'javascript' ? undefined : parseNumber(value.text, 'big')) ??
    parseNumber(value.text, 'float64')
  );
}
