import { formatTimestamp } from '../../core/base/calendar.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { groupBy } from '../../core/base/search.ts';
import { list, quote } from '../../core/base/words.ts';
import { formatKey } from '../../core/keys/escaped.ts';
import { EMPTY_KEY, type Key, textOf } from '../../core/keys/key.ts';
import { UNITS } from '../../layout/encodings/times.ts';
import { type CellField, type CellType, OverLimit, type TypeGuess } from '../guess/cell-type.ts';
import {
  type FieldShape,
  guessField,
  guessMessage,
  holds,
  type Message,
  PRICE_OF_A_NEW_FIELD,
  priceOfMessages,
  shareExplained,
} from './shapes.ts';
import { packedItems, SCALARS, WIRE, type WireField, wireFields } from './wire.ts';

/* Protobuf cells: as JSON text, and field by field. */

export interface ProtobufGuess extends TypeGuess {
  readonly price: number;
  readonly surcharge: number;
}

/** A file may lack the newest fields, but a message that explains less is another one. */
const LEAST_EXPLAINED = 0.6;

/** For values that all parse: by the declared messages that explain them best, or else by number. */
export function protobufGuesses(values: readonly Key[], name: string, messages: readonly Message[]): ProtobufGuess[] {
  const wire = values.map((bytes) => wireFields(bytes)!);
  const guessed = guessMessage(wire);
  const price = priceOfMessages(wire, guessed);
  const qualifier = name.split(':').at(-1)!.replace(/[\W_]/g, '').toLowerCase();
  // Any message with one number fits Google's wrappers, so those are only taken when they are named.
  const scored = messages
    .filter((message) => !message.name!.startsWith('google.protobuf.'))
    .map((message) => {
      const explained = shareExplained(wire, message);
      const used =
        [...guessed.fields.keys()].filter((number) => message.fields.has(number)).length / message.fields.size;
      const isNamed = qualifier.length > 2 && message.name!.toLowerCase().includes(qualifier);
      return { message, explained, score: explained + used / 10 + (isNamed ? 0.2 : 0) };
    })
    .filter(({ explained }) => explained >= LEAST_EXPLAINED)
    .sort((a, b) => b.score - a.score);
  const best = scored.filter(({ score }) => score === scored[0]!.score);
  if (best.length === 0)
    return [{ type: protobufOf(guessed), evidence: 'parse as protobuf to their last byte', price, surcharge: 0 }];
  return best.map(({ message }) => ({
    type: protobufOf(message, guessed),
    evidence: `parse as protobuf, with the fields of ${quote(message.name!)}`,
    price: price - PRICE_OF_A_NEW_FIELD * guessed.fields.size,
    surcharge: -2,
  }));
}

/** An empty name reads by number. Throws when no message has the name. */
export function protobufNamed(name: string, values: readonly Key[], messages: readonly Message[]): CellType {
  const guessed = guessMessage(values.map((bytes) => wireFields(bytes) ?? []));
  if (name === '') return protobufOf(guessed);
  const message =
    messages.find((each) => each.name === name) ?? messages.find((each) => each.name!.endsWith(`.${name}`));
  if (message) return protobufOf(message, guessed);
  const known =
    messages.length > 0
      ? `It has ${list(
          messages.map((each) => quote(each.name!)),
          6,
        )}.`
      : 'Paste or drop the file under Types.';
  throw new Error(`No .proto file here has a message ${quote(name)}. ${known}`);
}

/** `guessed` stands in for the fields that a declared message lacks. */
function protobufOf(message: Message, guessed?: Message): CellType {
  const whole = guessed ? { ...message, fields: new Map([...guessed.fields, ...message.fields]) } : message;
  return {
    name: message.name ? `protobuf ${message.name}` : 'protobuf',
    isStructure: true,
    read(bytes) {
      const wire = wireFields(bytes);
      return wire && jsonOf(wire, whole, 0);
    },
    fieldsOf: (bytes) => ({ bytes, fields: fieldsIn(wireFields(bytes)!, whole, 0, 0) }),
  };
}

/** One that differs from its column's is read by itself. */
function shapeOfField({ fields }: Message, field: WireField): FieldShape {
  const shape = fields.get(field.number);
  return shape && holds(shape, field) ? shape : guessField([field], false);
}

function jsonOf(wire: readonly WireField[], message: Message, depth: number): string {
  if (depth > LIMITS.messageNesting)
    throw new OverLimit(`Its messages are nested past the limit of ${LIMITS.messageNesting} levels`);
  const time = timeOf(wire, message);
  if (time) return time;
  const members = Array.from(
    groupBy(wire, ({ number }) => number),
    ([number, own]) => {
      const shapes = own.map((field) => shapeOfField(message, field));
      const { name = String(number), isRepeated, isMap } = shapes[0]!;
      const values = own.flatMap((field, at) => valuesOfField(field, shapes[at]!, depth));
      if (isMap && shapes.every((shape) => shape.isMap))
        return `${JSON.stringify(name)}: {${own.map((field) => entryOf(field, shapes[0]!, depth)).join(', ')}}`;
      return `${JSON.stringify(name)}: ${isRepeated || values.length > 1 ? `[${values.join(', ')}]` : values[0]}`;
    },
  );
  return `{${members.join(', ')}}`;
}

/** As JSON texts. A packed list has several. */
function valuesOfField(
  { wireType, payload }: WireField,
  { type, message, names, isMap }: FieldShape,
  depth: number,
): string[] {
  if (message) return isMap ? [] : [jsonOf(wireFields(payload)!, message(), depth + 1)];
  const scalar = SCALARS[type];
  if (!scalar) return [JSON.stringify(type === 'string' ? textOf(payload) : formatKey(payload))];
  const texts = (wireType === WIRE.sized ? packedItems(payload, scalar)! : [payload]).map(scalar.format);
  return texts.map((text) => (names?.[text] === undefined ? text : JSON.stringify(names[text])));
}

/** A key or a value that is at its default may be left out. */
function entryOf({ payload }: WireField, { message }: FieldShape, depth: number): string {
  const pair = wireFields(payload)!;
  const [key, value] = [1, 2].map((number) => {
    const { type } = message!().fields.get(number) ?? { type: 'bytes' };
    const wireType = SCALARS[type]?.wireType ?? WIRE.sized;
    const zeros = '\0'.repeat({ [WIRE.varint]: 1, [WIRE.fixed64]: 8, [WIRE.fixed32]: 4 }[wireType] ?? 0) as Key;
    const field = pair.findLast((each) => each.number === number) ?? {
      number,
      wireType,
      payload: zeros,
      from: 0,
      to: 0,
    };
    return valuesOfField(field, shapeOfField(message!(), field), depth + 1)[0] ?? 'null';
  });
  return `${key!.startsWith('"') ? key : JSON.stringify(key)}: ${value}`;
}

const LATEST_SECOND = 253_402_300_799n;

function timeOf(wire: readonly WireField[], { name }: Message): string | undefined {
  if (name !== 'google.protobuf.Timestamp' || wire.some(({ wireType }) => wireType !== WIRE.varint)) return undefined;
  const [seconds, nanos] = [1, 2].map((number) =>
    BigInt(SCALARS['varint']!.format(wire.find((field) => field.number === number)?.payload ?? EMPTY_KEY)),
  );
  if (seconds! < -LATEST_SECOND || seconds! > LATEST_SECOND || nanos! < 0n || nanos! >= UNITS.seconds) return undefined;
  const digits = nanos! % UNITS.millis === 0n ? 3 : 9;
  return `"${formatTimestamp(seconds! * UNITS.seconds + nanos!, digits)}Z"`;
}

function fieldsIn(wire: readonly WireField[], message: Message, offset: number, depth: number): CellField[] {
  return wire.flatMap((field) => {
    const shape = shapeOfField(message, field);
    const [from, to] = [offset + field.from, offset + field.to];
    const own = { depth, name: shape.name ? `${shape.name} (${field.number})` : String(field.number), from, to };
    const inner = shape.message && wireFields(field.payload)!;
    if (inner) {
      const nested = shape.message!();
      const value = timeOf(inner, nested) ?? (inner.length > 0 ? '' : '{}');
      return [
        { ...own, value, readAs: nested.name ?? 'message' },
        ...fieldsIn(inner, nested, to - field.payload.length, depth + 1),
      ];
    }
    const values = valuesOfField(field, shape, depth).join(', ');
    const isPacked = field.wireType === WIRE.sized && shape.type in SCALARS;
    const type = shape.names ? 'enum' : shape.type;
    return { ...own, value: isPacked ? `[${values}]` : values, readAs: isPacked ? `packed ${type}` : type };
  });
}
