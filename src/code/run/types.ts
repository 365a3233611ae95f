import { list, quote } from '../../core/base/words.ts';
import { keyOfText, textOf } from '../../core/keys/key.ts';
import { itemsGiven, type Given } from '../../text/needs.ts';
import { meter } from '../meter.ts';
import { numberOf, parseNumber } from '../numbers.ts';
import { plainBytes, plainText, textOfPieces, truthOf, type NumberType } from '../scalars.ts';
import { mayThrow } from './exits.ts';
import { fieldIn } from './fields.ts';
import { newBuffer, newList } from './heap.ts';
import type { LanguageName, Machine, Table, Tuple, Unknown, Value } from './model.ts';
import { contentOf, entryOf, tupleAt, unknownOf } from './values.ts';

// What a declared type says about a value.

const NUMBER_TYPES: Readonly<Record<LanguageName, Table<NumberType>>> = {
  java: {
    byte: 'int8',
    short: 'int16',
    int: 'int32',
    long: 'int64',
    char: 'char',
    float: 'float32',
    double: 'float64',
    Byte: 'int8',
    Short: 'int16',
    Integer: 'int32',
    Long: 'int64',
    Character: 'char',
    Float: 'float32',
    Double: 'float64',
  },
  go: {
    int8: 'int8',
    int16: 'int16',
    int32: 'int32',
    int64: 'int64',
    int: 'int64',
    rune: 'int32',
    uint8: 'uint8',
    uint16: 'uint16',
    uint32: 'uint32',
    uint64: 'uint64',
    uint: 'uint64',
    byte: 'uint8',
    float32: 'float32',
    float64: 'float64',
  },
  python: { int: 'big', float: 'float64' },
  javascript: { number: 'float64', bigint: 'big' },
};

const BYTE_ARRAY = /^(?:byte\[\]|\[\](?:byte|uint8)|bytearray|Buffer|Uint8Array)$/;
/** `T[]`, `[]T`, `List<T>`, `list[T]` and their like. Whichever group matches is `T`. */
const LIST =
  /^(?:(.+)\[\]|\[\](.+)|(?:[\w.]+\.)?(?:\w*List|Set|Collection|Iterable|Sequence|Array|list|set)[<[](.+)[>\]])$/;

export function numberTypeOf({ library }: Machine, type: string | undefined): NumberType | undefined {
  return type === undefined ? undefined : entryOf(NUMBER_TYPES[library.language], type);
}

export function isByteArray(type = ''): boolean {
  return BYTE_ARRAY.test(type);
}

export function isTextType(type = ''): boolean {
  return /^(?:[Ss]tring|str|CharSequence)$/.test(type);
}

export function isBytesType(type = ''): boolean {
  return isByteArray(type) || /^(?:bytes|ByteString|ByteKey)$/.test(type);
}

export function itemTypeOf(type = ''): string | undefined {
  if (type.endsWith('RowList')) return 'string';
  return LIST.exec(type)?.slice(1).find(Boolean);
}

const answers = new WeakSet<Value>();

/** Whether it is a value of the user's, or the content of one, as it was given. */
export function isAnswer(value: Value): boolean {
  return answers.has(value);
}

/** A value that the user gave, read as a type. Without one that says how, it is whatever its use asks for. */
export function readGiven(machine: Machine, given: Given, declared: string | undefined): Value {
  const value = readAs(machine, given, declared);
  if (value.kind !== 'unknown') answers.add(contentOf(value));
  return value;
}

function readAs(machine: Machine, given: Given, declared: string | undefined): Value {
  const { need, bytes } = given;
  const type = declared?.replace(/^Optional\[(.*)\]$|\|(?:None|null|undefined)\b/g, '$1');
  const unfit = (problem: string): Unknown => unknownOf([{ ...need, type, problem }]);
  const numberType = numberTypeOf(machine, type);
  const text = textOf(bytes);
  if (numberType === 'char')
    return text?.length === 1 ? numberOf(text.charCodeAt(0), 'char') : unfit('Give one character.');
  if (numberType) return parseNumber(bytes, numberType) ?? unfit(`Give a number that ${quote(type!)} can hold.`);
  if (/^[Bb]ool(?:ean)?$/.test(type ?? ''))
    return /^(?:true|false)$/i.test(bytes) ? truthOf(/^t/i.test(bytes)) : unfit('Give “true” or “false”.');
  if (isBytesType(type)) return isByteArray(type) ? newBuffer(machine, plainBytes(bytes)) : plainBytes(bytes);
  const isGo = machine.library.language === 'go';
  if (isTextType(type)) {
    if (isGo) return plainBytes(bytes);
    return text === null ? unfit(`${quote(type!)} holds text, and these bytes are not UTF-8.`) : plainText(text);
  }
  const constants = [...machine.classes].find(({ node }) => node.name === type && node.constants);
  if (constants)
    return (
      fieldIn(machine, constants, constants.node.constants!.find((name) => name === bytes) ?? '') ??
      unfit(`Give one of ${list(constants.node.constants!.map(quote), 8)}.`)
    );
  const itemType = itemTypeOf(type);
  if (itemType) return newList(machine, givenList(machine, given, itemType), true, type);
  return { ...(isGo || text === null ? plainBytes(bytes) : plainText(text)), given };
}

export function givenList(machine: Machine, given: Given, itemType?: string): Tuple {
  return tupleAt(
    given.need.span,
    itemsGiven(given).map((item) => readGiven(machine, item, itemType)),
  );
}

/** The value as a variable of the type holds it. */
export function converted(machine: Machine, value: Value, type: string | undefined): Value {
  const result = type === undefined ? value : withType(machine, value, type);
  if (result !== value) machine.provenance?.derive(result, [value]);
  return result;
}

function withType(machine: Machine, value: Value, type: string): Value {
  if (value.kind === 'text' && value.given) return readGiven(machine, value.given, type);
  if (value.kind === 'unknown') return value.type === undefined ? { ...value, type } : value;
  const { language } = machine.library;
  if (language === 'go' && (value.kind === 'number' || value.kind === 'text') && hasStringMethod(machine, type))
    return { ...value, printsItself: true };
  if (language === 'java' && value.kind === 'nothing' && /^[a-z]+$/.test(type) && type !== 'void') mayThrow(machine);
  // An annotation converts nothing.
  if (value.kind !== 'number' || language === 'python' || language === 'javascript') return value;
  const numberType = numberTypeOf(machine, type);
  if (!numberType) return value;
  const isBoxed = /^[A-Z]/.test(type) || undefined;
  return numberType === value.type && isBoxed === value.isBoxed
    ? value
    : { ...numberOf(value.value, numberType), isBoxed };
}

function hasStringMethod(machine: Machine, type: string): boolean {
  if (type === 'string' || numberTypeOf(machine, type)) return false;
  meter.steps += machine.closures.size >> 4;
  return [...machine.closures.keys()].some(({ name, self }) => name === 'String' && self?.type === type);
}

/** A cast, or one of Go's conversions. Undefined when it is not understood. */
export function cast(machine: Machine, value: Value, type: string): Value | undefined {
  const content = contentOf(value);
  // A float that is too large for its new type does not wrap round.
  if (
    value.kind === 'number' &&
    typeof value.value === 'number' &&
    Math.abs(value.value) >=
      2 ** (/^(?:long|u?int(?:64)?)$/.test(type) && (type !== 'int' || machine.library.language === 'go') ? 63 : 31) &&
    !/float|double/i.test(type)
  )
    return undefined;
  if (machine.library.language !== 'go') return converted(machine, value, type);
  if (content.kind === 'unknown') return { ...unknownOf(content.causes), type, draft: content.draft };
  if (value.kind === 'box' && isByteArray(type)) return value;
  if (numberTypeOf(machine, type)) return converted(machine, value, type);
  if (content.kind === 'text' && content.isBytes) {
    const bytes = textOfPieces(content.pieces, true);
    if (type === 'string') return bytes;
    return isByteArray(type) ? newBuffer(machine, bytes) : undefined;
  }
  const code = content.kind === 'number' && type === 'string' ? Number(content.value) : -1;
  return code >= 0 && code < 0xd800 ? plainBytes(keyOfText(String.fromCodePoint(code))) : undefined;
}
