import { uncertain, type Diagnostic, type Span } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import { keyOfBytes } from '../../core/keys/key.ts';
import { meter } from '../meter.ts';
import { numberOf, parseNumber, wholeOf } from '../numbers.ts';
import {
  ABSENT,
  hasSurrogates,
  plainBytes,
  plainText,
  sliceText,
  type NumberType,
  type Numeric,
  type Text,
} from '../scalars.ts';
import { spanOf } from '../syntax/nodes.ts';
import { CONSTANT_NAME } from '../tree.ts';
import { fieldIn } from './fields.ts';
import { entriesOf, filledField, newBuffer, newCell, newList, setCell } from './heap.ts';
import type { Box, Machine, Placed, Struct, Tuple, Unknown, Value } from './model.ts';
import { joined } from './texts.ts';
import { converted, givenList, isByteArray, itemTypeOf } from './types.ts';
import {
  alternativesOf,
  asNumber,
  asPartOf,
  contentOf,
  itemsOf,
  placed,
  tupleOfItems,
  unknownAmong,
  unknownOf,
} from './values.ts';

// Lists, strings and byte arrays, as things with a length and items.

const MOST_ITEMS = 100_000;
const COUNTING_TYPES = { java: 'int32', python: 'big', go: 'int64', javascript: 'float64' } as const;

/** Python counts a string's characters, where this counts UTF-16 units. */
function isCountable({ library }: Machine, { text }: Text): boolean {
  return library.language !== 'python' || !hasSurrogates(text);
}

export function lengthOf(machine: Machine, value: Value): Value | undefined {
  const content = contentOf(value);
  if (content.kind === 'tuple' && content.order === 'set')
    return unknownAmong(itemsOf(content).map((item) => item.value)) ?? wholeNumber(machine, distinct(content).length);
  if (content.kind === 'tuple') return wholeNumber(machine, content.length);
  if (content.kind === 'text' && isCountable(machine, content)) return wholeNumber(machine, content.text.length);
  return unknownAmong([content]);
}

/** Of the type that the language counts in. */
export function wholeNumber({ library }: Machine, value: number | bigint): Numeric {
  return numberOf(value, COUNTING_TYPES[library.language]);
}

export function indexIn(machine: Machine, value: Value): number | undefined {
  const number = asNumber(machine, value);
  const whole = number && wholeOf(number);
  return whole === undefined ? undefined : Number(whole);
}

function itemOfText(machine: Machine, text: Text, at: number): Value {
  if (!text.isBytes) return sliceText(text, at, at + 1);
  const { language } = machine.library;
  const byte = text.text.charCodeAt(at);
  return language === 'java' || language === 'go'
    ? numberOf(byte, language === 'java' ? 'int8' : 'uint8')
    : wholeNumber(machine, byte);
}

/** A set has no order, nor have the maps of Java and Go. JavaScript puts an object's numbers before its other keys. */
export function isOrdered({ library: { language } }: Machine, content: Value): boolean {
  if (content.kind === 'tuple') return !content.order || content.length < 2;
  if (content.kind !== 'record' || language === 'python') return true;
  return language === 'javascript' && ![...content.cells.keys()].some((name) => /^\d+$/.test(name));
}

export function unknownOrder(span: Span): Diagnostic {
  return uncertain(
    'The order of a set or a map is not followed',
    'What is read depends on it.',
    'use a list',
    spanOf(span),
  );
}

function distinct(set: Tuple): Placed[] {
  const identityOf = ({ value }: Placed): unknown =>
    value.kind === 'text'
      ? `${value.isBytes} ${value.text}`
      : value.kind === 'number'
        ? String(value.value)
        : value.kind === 'tuple'
          ? itemsOf(value).map(identityOf).join('\0')
          : value;
  return [...groupBy(itemsOf(set), identityOf).values()].map(([first]) => first!);
}

/** What a loop over the value goes through. Undefined when it is no list. Unless any order will do, that must be known too. */
export function listIn(machine: Machine, value: Value, span: Span, inAnyOrder = false): Placed[] | Unknown | undefined {
  const content = contentOf(value);
  if (content.kind === 'unknown') return content;
  if (value.kind === 'box' && value.isIterator)
    setCell(
      machine,
      value.cell,
      placed(
        unknownOf([
          uncertain('An iterator is used twice', 'It gives its items only once.', 'make a list of it', spanOf(span)),
        ]),
        span,
      ),
    );
  if (content.kind === 'tuple' && !inAnyOrder && !isOrdered(machine, content))
    return { ...unknownOf([unknownOrder(span)]), alternatives: [content] };
  if (content.kind === 'tuple') return content.order === 'set' ? distinct(content) : itemsOf(content);
  if (content.kind === 'class')
    return content.node.constants?.map((name) => placed(fieldIn(machine, content, name)!, span));
  if (content.kind === 'record' && !content.class && machine.library.language === 'python') return keysIn(content);
  meter.steps += content.kind === 'text' ? Math.min(MOST_ITEMS, content.text.length) : 0;
  if (content.kind !== 'text') return undefined;
  if (content.given) return itemsOf(givenList(machine, content.given));
  if (content.text.length > MOST_ITEMS || hasSurrogates(content.text)) return undefined;
  return Array.from({ length: content.text.length }, (_, at) => placed(itemOfText(machine, content, at), span));
}

/** Unknown when a field is only there on some paths. */
export function fieldsIn(struct: Struct): [string, Placed][] | Unknown {
  const entries = entriesOf(struct);
  const unsure = entries.map(([, { value }]) => value).filter((value) => alternativesOf(value).includes(ABSENT));
  return unknownAmong([struct.rest.placed.value, ...unsure]) ?? entries;
}

/** The name of a field, which keeps a number or bytes apart from the text that spells them. */
export function fieldName({ library }: Machine, key: Value): string | undefined {
  const isPlain = library.language !== 'python' && library.language !== 'java';
  if (key.kind === 'text') return key.isBytes && !isPlain ? `\0b${key.text}` : key.text;
  const constant = key.kind === 'record' ? filledField(key, CONSTANT_NAME)?.placed.value : undefined;
  if (constant?.kind === 'text') return `\0c${constant.text}`;
  if (key.kind !== 'number') return undefined;
  return library.language === 'javascript'
    ? String(key.value)
    : `\0n${key.value}${library.language === 'java' ? ` ${key.type}` : ''}`;
}

export function keyOfField(name: string): Value {
  if (name.startsWith('\0c'))
    return unknownOf([uncertain('The keys of a map of constants are not followed', '', 'use a list')]);
  if (name.startsWith('\0n')) {
    const [digits = '', type = 'big'] = name.slice(2).split(' ');
    return parseNumber(digits, type as NumberType) ?? numberOf(Number(digits), 'float64');
  }
  return name.startsWith('\0b') ? plainBytes(name.slice(2)) : plainText(name);
}

function keysIn(struct: Struct): Placed[] | Unknown {
  const fields = fieldsIn(struct);
  return Array.isArray(fields) ? fields.map(([name, field]) => placed(keyOfField(name), field)) : fields;
}

export function itemAt(machine: Machine, value: Value, index: number): Value | undefined {
  const whole = contentOf(value);
  if (whole.kind !== 'tuple' && (whole.kind !== 'text' || whole.given || !isCountable(machine, whole)))
    return undefined;
  const length = whole.kind === 'text' ? whole.text.length : whole.length;
  const at = index < 0 && machine.library.language === 'python' ? index + length : index;
  if (at < 0 || at >= length || !isOrdered(machine, whole)) return undefined;
  return whole.kind === 'text' ? itemOfText(machine, whole, at) : whole.store[at]!.value;
}

/** Negative places count from the end. A slice that `shares` sees the changes to its parent, and makes them. */
export function sliceOf(machine: Machine, value: Value, start = 0, end = Infinity, shares = false): Value | undefined {
  const content = contentOf(value);
  if (content.kind !== 'tuple' && (content.kind !== 'text' || !isCountable(machine, content)))
    return unknownAmong([content]);
  if (!isOrdered(machine, content)) return undefined;
  const length = content.kind === 'text' ? content.text.length : content.length;
  const place = (at: number): number => Math.max(0, Math.min(length, at < 0 ? at + length : at));
  const [from, to] = [place(start), Math.max(place(start), place(end))];
  if (value.kind === 'box' && shares) {
    const offset = value.window?.from ?? 0;
    return {
      ...value,
      isValue: false,
      isFull: false,
      family: (value.family ??= [value]),
      window: { from: offset + from, to: offset + to },
    };
  }
  const part = content.kind === 'text' ? sliceText(content, from, to) : tupleOfItems(itemsOf(content).slice(from, to));
  return value.kind === 'box'
    ? { ...value, window: undefined, cell: newCell(machine, placed(part, value.cell.placed), undefined, value.holds) }
    : part;
}

/** Undefined unless each item is a whole number. Each keeps its low byte. */
export function bytesOfItems(machine: Machine, items: readonly Placed[]): Text | Unknown | undefined {
  const values = items.map(({ value }) => value);
  const codes = values.map((value) => indexIn(machine, value));
  return (
    unknownAmong(values) ??
    (codes.includes(undefined) ? undefined : plainBytes(keyOfBytes(codes.map((code) => code! & 0xff))))
  );
}

/** Writes a text or a tuple over a part of a box. False when it does not fit. */
export function overwrite(machine: Machine, box: Box, at: number, part: Value, span: Span): boolean {
  const old = box.cell.placed.value;
  const from = at + (box.window?.from ?? 0);
  let content: Value | undefined = unknownAmong([old, part]);
  if (old.kind === 'text' && part.kind === 'text' && from + part.text.length <= (box.window?.to ?? old.text.length))
    content = joined([sliceText(old, 0, from), part, sliceText(old, from + part.text.length)], span);
  if (old.kind === 'tuple' && part.kind === 'tuple' && from + part.length <= (box.window?.to ?? old.length)) {
    meter.steps += old.length >> 5;
    content = tupleOfItems([
      ...old.store.slice(0, from),
      ...itemsOf(part),
      ...old.store.slice(from + part.length, old.length),
    ]);
  }
  if (at < 0 || !content) return false;
  unshareFamily(machine, box, span);
  setCell(machine, box.cell, placed(content, span));
  return true;
}

/** After a write to one slice or list, the others that may share its array are unknown. */
export function unshareFamily(machine: Machine, box: Box, span: Span): void {
  unshare(machine, box.family?.filter(({ cell }) => cell !== box.cell) ?? [], span);
}

/** For slices and lists whose array may have been written to through another. */
export function unshare(machine: Machine, boxes: readonly Box[], span: Span): void {
  const title = 'Two slices or lists may share one array';
  const cause = uncertain(title, 'A change to one then shows in the other.', 'copy it first', spanOf(span));
  meter.steps += boxes.length >> 2;
  for (const { cell } of boxes)
    if (cell.placed.value.kind !== 'unknown')
      setCell(machine, cell, placed(asPartOf(unknownOf([cause]), cell.placed.value), span));
}

/** An array of a declared type, as a literal gives it. */
export function newArray(machine: Machine, items: readonly Placed[], type: string | undefined): Value | undefined {
  if (isByteArray(type)) {
    const bytes = bytesOfItems(machine, items);
    return bytes && newBuffer(machine, bytes);
  }
  const itemType = itemTypeOf(type);
  return newList(
    machine,
    tupleOfItems(items.map((item) => placed(converted(machine, item.value, itemType), item))),
    false,
    type,
  );
}
