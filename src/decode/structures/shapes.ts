import { once } from '../../core/base/on-demand.ts';
import { groupBy } from '../../core/base/search.ts';
import { type Key, textOf } from '../../core/keys/key.ts';
import { priceOfMeasures } from '../../layout/guess/prices.ts';
import { proseOf } from '../guess/cell-type.ts';
import { packedItems, SCALARS, WIRE, type WireField, wireFields } from './wire.ts';

/* What a message's fields hold: as a `.proto` file says, or as all the values of a column suggest. */

export interface FieldShape {
  /** Absent where only its number is known. */
  readonly name?: string;
  /** A key of `SCALARS`, or else `string`, `bytes` or `message`. */
  readonly type: string;
  readonly isRepeated: boolean;
  /** Set for a list of pairs of a key and a value. */
  readonly isMap?: boolean;
  /** Messages may hold each other, so it is only made on demand. */
  message?(this: void): Message;
  /** An enum's names, by their numbers. */
  readonly names?: Readonly<Record<string, string>>;
}

export interface Message {
  /** Absent where it is guessed. */
  readonly name?: string;
  readonly fields: ReadonlyMap<number, FieldShape>;
}

/** Whether a field on the wire can be of a shape. */
export function holds({ type, isRepeated }: FieldShape, { wireType, payload }: WireField): boolean {
  const scalar = SCALARS[type];
  if (wireType !== WIRE.sized) return scalar?.wireType === wireType;
  if (scalar) return isRepeated && packedItems(payload, scalar) !== undefined;
  return type === 'bytes' || (type === 'string' ? textOf(payload) !== null : wireFields(payload) !== undefined);
}

/** Real messages seldom number a field higher, and chance nearly always does. */
const HIGHEST_USUAL_NUMBER = 2047;

export function guessMessage(messages: readonly (readonly WireField[])[]): Message {
  const repeated = new Set(
    messages.flatMap((fields) =>
      [...groupBy(fields, ({ number }) => number)].flatMap(([number, own]) => (own.length > 1 ? number : [])),
    ),
  );
  const byNumber = groupBy(messages.flat(), ({ number }) => number);
  return { fields: new Map(Array.from(byNumber, ([number, own]) => [number, guessField(own, repeated.has(number))])) };
}

export function guessField(all: readonly WireField[], isRepeated: boolean): FieldShape {
  const [usual] = [...groupBy(all, ({ wireType }) => wireType).values()].sort((a, b) => b.length - a.length);
  const { wireType } = usual![0]!;
  const payloads = usual!.map(({ payload }) => payload).filter(Boolean);
  const arePlausible = (type: string, items: readonly Key[] | undefined): boolean =>
    items?.every(SCALARS[type]!.isPlausible!) ?? false;
  if (wireType === WIRE.varint) return { type: 'varint', isRepeated };
  if (wireType === WIRE.fixed64) return { type: arePlausible('double', payloads) ? 'double' : 'sfixed64', isRepeated };
  if (wireType === WIRE.fixed32) return { type: arePlausible('float', payloads) ? 'float' : 'sfixed32', isRepeated };

  const inner = payloads.map(wireFields);
  const areMessages =
    payloads.length > 0 && inner.every((fields) => fields?.every(({ number }) => number <= HIGHEST_USUAL_NUMBER));
  const areTexts = payloads.every((payload) => proseOf(payload) !== null && !(areMessages && payload.startsWith('\n')));
  if (areTexts) return { type: 'string', isRepeated };
  if (areMessages && areAlike(inner as WireField[][]))
    return { type: 'message', isRepeated, message: once(() => guessMessage(inner as WireField[][])) };
  const packed = ['double', 'float'].find((type) =>
    payloads.every((payload) => arePlausible(type, packedItems(payload, SCALARS[type]!))),
  );
  if (packed) return { type: packed, isRepeated: true };
  // Half of all bytes end a varint, so it takes several lists, or small numbers, to tell them from bytes.
  const isEvident = new Set(payloads).size > 5 || payloads.every((payload) => !/[@-\xff]/.test(payload));
  const areVarints = isEvident && payloads.every((payload) => packedItems(payload, SCALARS['varint']!));
  return areVarints ? { type: 'varint', isRepeated: true } : { type: 'bytes', isRepeated };
}

/** Writers put fields in the order of their numbers, and each number has one wire type. */
function areAlike(messages: readonly (readonly WireField[])[]): boolean {
  const tags = new Set(messages.flat().map(({ number, wireType }) => 8 * number + wireType));
  const areOrdered = messages.every((fields) =>
    fields.every(({ number }, at) => at === 0 || number >= fields[at - 1]!.number),
  );
  return areOrdered && tags.size === new Set(messages.flat().map(({ number }) => number)).size;
}

export const PRICE_OF_A_NEW_FIELD = 5;
const PRICE_OF_A_FIELD = 2;
const BITS_OF_A_LETTER = 6;
const LEVELS_PRICED = 4;

/** In bits. A tag is paid for once, and a length is free, since it only says what is there. */
export function priceOfMessages(messages: readonly (readonly WireField[])[], shape: Message, depth = 0): number {
  const byTag = groupBy(messages.flat(), ({ number, wireType }) => 8 * number + wireType);
  const disorder = messages.flatMap((fields) =>
    fields.filter(({ number }, at) => at > 0 && number < fields[at - 1]!.number),
  ).length;
  let price = 6 * disorder;
  for (const own of byTag.values()) {
    const { number, wireType } = own[0]!;
    const { type, message } = holds(shape.fields.get(number)!, own[0]!)
      ? shape.fields.get(number)!
      : guessField(own, false);
    const payloads = own.map(({ payload }) => payload);
    const length = payloads.join('').length;
    const isInEach = own.length === messages.length;
    price += PRICE_OF_A_NEW_FIELD + 2 * Math.log2(number) + (isInEach ? 0.5 : PRICE_OF_A_FIELD) * own.length;
    if (message && depth < LEVELS_PRICED)
      price += priceOfMessages(
        payloads.map((payload) => wireFields(payload) ?? []),
        message(),
        depth + 1,
      );
    else if (wireType !== WIRE.sized && (type === 'double' || type === 'float'))
      price += priceOfMeasures(payloads.map(SCALARS[type]!.format));
    else
      price +=
        length * (type === 'string' ? BITS_OF_A_LETTER : type === 'varint' ? 7 : 8) +
        (wireType === WIRE.sized ? 3 * own.length : 0);
  }
  return price;
}

/** The share of the fields on the wire, nested ones too, that a declared message explains. Below zero when one contradicts it. */
export function shareExplained(messages: readonly (readonly WireField[])[], declared: Message, depth = 0): number {
  const shares = [...groupBy(messages.flat(), ({ number }) => number)].map(([number, own]) => {
    const shape = declared.fields.get(number);
    if (!shape) return 0;
    if (!own.every((field) => holds(shape, field))) return -Infinity;
    if (shape.message && depth < LEVELS_PRICED)
      return shareExplained(
        own.map(({ payload }) => wireFields(payload)!),
        shape.message(),
        depth + 1,
      );
    const { type, names } = shape;
    const values = own.flatMap(({ wireType, payload }) =>
      wireType === WIRE.varint ? SCALARS['varint']!.format(payload) : [],
    );
    const isLikely =
      own.every(({ payload }) => type !== 'string' || proseOf(payload) !== null) &&
      values.every((value) => (type === 'bool' ? Number(value) <= 1 : !names || value in names));
    return isLikely && type !== 'bytes' ? 1 : 0.75;
  });
  return shares.length === 0 ? 1 : shares.reduce((sum, share) => sum + share) / shares.length;
}
