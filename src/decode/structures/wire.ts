import protobuf from 'protobufjs/minimal.js';
import type { Span } from '../../core/base/finding.ts';
import { bytesOf, type Key, sliceKey } from '../../core/keys/key.ts';
import type { NumberEncoding } from '../../layout/encodings/encoding.ts';
import { encodingNamed } from '../../layout/encodings/table.ts';

/* Protobuf's wire format: numbered fields, with no word of what they mean. */

export const WIRE = { varint: 0, fixed64: 1, sized: 2, fixed32: 5 } as const;

/** Its span holds its tag too. */
export interface WireField extends Span {
  readonly number: number;
  readonly wireType: number;
  readonly payload: Key;
}

const WIRE_TYPES: readonly number[] = Object.values(WIRE);

/** Undefined unless the fields end just where the bytes do. Groups, which protobuf has dropped, are not read. */
export function wireFields(bytes: Key): WireField[] | undefined {
  const reader = new protobuf.Reader(bytesOf(bytes));
  const fields: WireField[] = [];
  try {
    while (reader.pos < reader.len) {
      const from = reader.pos;
      const tag = reader.uint32();
      const [number, wireType] = [tag >>> 3, tag & 7];
      if (number === 0 || !WIRE_TYPES.includes(wireType)) return undefined;
      const length = wireType === WIRE.sized ? reader.uint32() : undefined;
      const start = reader.pos;
      if (length === undefined) reader.skipType(wireType);
      else reader.pos += length;
      if (reader.pos > reader.len || (wireType === WIRE.varint && reader.pos - start > 10)) return undefined;
      fields.push({ number, wireType, from, to: reader.pos, payload: sliceKey(bytes, start, reader.pos) });
    }
  } catch {
    return undefined;
  }
  return fields;
}

/** A type of `.proto` that holds one number. */
export interface Scalar {
  readonly wireType: number;
  /** As JSON text. */
  format(this: void, payload: Key): string;
  isPlausible?(this: void, payload: Key): boolean;
}

function varintOf(payload: Key): bigint {
  let value = 0n;
  for (let at = payload.length - 1; at >= 0; at--) value = (value << 7n) | BigInt(payload.charCodeAt(at) & 0x7f);
  return BigInt.asUintN(64, value);
}

function ofVarint(convert: (value: bigint) => bigint | boolean): Scalar {
  return { wireType: WIRE.varint, format: (payload) => String(convert(varintOf(payload))) };
}

function fixed(name: string): Scalar {
  const { width, read, format, isPlausible } = encodingNamed(name) as NumberEncoding;
  return {
    wireType: width === 8 ? WIRE.fixed64 : WIRE.fixed32,
    format(payload) {
      const value = read(payload);
      // JSON has no numbers for these.
      return (value === undefined ? 'NaN' : format(value)).replace(/^(?:NaN|-?Infinity)$/, '"$&"');
    },
    isPlausible: (payload) => read(payload) !== undefined && (isPlausible?.(read(payload)!) ?? true),
  };
}

const zigzag = ofVarint((value) => (value >> 1n) ^ -(value & 1n));

export const SCALARS: Readonly<Record<string, Scalar>> = {
  /** With no schema, ten bytes are more likely a negative number than a huge one. */
  varint: ofVarint((value) => BigInt.asIntN(64, value)),
  int64: ofVarint((value) => BigInt.asIntN(64, value)),
  int32: ofVarint((value) => BigInt.asIntN(32, value)),
  uint64: ofVarint((value) => value),
  uint32: ofVarint((value) => BigInt.asUintN(32, value)),
  sint64: zigzag,
  sint32: zigzag,
  bool: ofVarint((value) => value !== 0n),
  double: fixed('float64le'),
  float: fixed('float32le'),
  fixed64: fixed('uint64le'),
  fixed32: fixed('uint32le'),
  sfixed64: fixed('int64le'),
  sfixed32: fixed('int32le'),
};

/** The items of a packed list. Undefined when the last is cut off. */
export function packedItems(payload: Key, { wireType }: Scalar): Key[] | undefined {
  const item =
    wireType === WIRE.varint ? /[\x80-\xff]{0,9}[^\x80-\xff]/gy : wireType === WIRE.fixed64 ? /[^]{8}/gy : /[^]{4}/gy;
  const items = (payload.match(item) ?? []) as Key[];
  return items.join('').length === payload.length ? items : undefined;
}
