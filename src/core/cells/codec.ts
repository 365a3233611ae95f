import { count, quote } from '../base/words.ts';
import { HEX_BYTES } from '../keys/escaped.ts';
import { firstInvalidUtf8, keyOfBytes, textOf } from '../keys/key.ts';
import type { SqlType, TypeName } from '../sql/tree.ts';
import { isBinaryType, isCharacterType } from '../sql/types.ts';
import { decodeDecimal, encodeDecimal, signedToBytes } from './decimal-cell.ts';

/** bigint for the 8-byte integer layouts, number for the other numeric ones, and a plain string for DECIMAL. */
export type CellValue = string | number | bigint | boolean | Uint8Array;
export type TrailingBytes = 'IGNORE' | 'REJECT';

/** The fixed-width layouts, all big-endian. */
const WIDTHS: Readonly<Partial<Record<TypeName, number>>> = {
  TINYINT: 1,
  SMALLINT: 2,
  INT: 4,
  DATE: 4,
  TIME: 4,
  INTERVAL_YEAR_MONTH: 4,
  FLOAT: 4,
  BIGINT: 8,
  TIMESTAMP: 8,
  TIMESTAMP_LTZ: 8,
  INTERVAL_DAY_TIME: 8,
  DOUBLE: 8,
};

export function widthOf(type: SqlType): number | undefined {
  return WIDTHS[type.name];
}

/** Whether `decode.trailing-bytes` decides what a longer value means for this type. */
export function isTrailingBytesGoverned(type: SqlType): boolean {
  return type.name in WIDTHS;
}

/** Why no cell can hold the type, or null when one can. */
export function whyUnsupported({ name, precision, text }: SqlType): string | null {
  if (name === 'ROW' || name === 'OTHER' || name === 'TIMESTAMP_TZ') return `${text} has no cell encoding`;
  const isTime = name === 'TIME' || name === 'TIMESTAMP' || name === 'TIMESTAMP_LTZ';
  if (!isTime || precision <= 3) return null;
  const implied = text.includes('(') ? text : `${text} means ${name}(${precision}), which`;
  return `${implied} is finer than the milliseconds that a cell holds; use ${name}(3)`;
}

export function checkSupported(column: string, type: SqlType): void {
  const reason = whyUnsupported(type);
  if (reason) throw new Error(`Column '${column}' cannot be stored: ${reason}`);
}

function assertSupported(type: SqlType): void {
  const reason = whyUnsupported(type);
  if (reason) throw new Error(reason);
}

export function encoder(type: SqlType): (value: CellValue) => Uint8Array {
  assertSupported(type);
  return (value) => {
    const bytes = encode(type, value);
    if (!bytes)
      throw new Error(
        `${type.text} cannot hold ${value === null ? 'null' : `the ${typeof value} ${quote(String(value))}`}`,
      );
    return bytes;
  };
}

/** Null when the value is of the wrong kind. */
function encode(type: SqlType, value: CellValue): Uint8Array | null {
  if (isCharacterType(type)) return typeof value === 'string' ? new TextEncoder().encode(value) : null;
  if (isBinaryType(type)) return value instanceof Uint8Array ? new Uint8Array(value) : null;
  if (type.name === 'BOOLEAN') return typeof value === 'boolean' ? Uint8Array.of(value ? 0xff : 0) : null;
  if (type.name === 'DECIMAL') return typeof value === 'string' ? encodeDecimal(value, type) : null;
  const width = widthOf(type)!;
  if (type.name === 'FLOAT' || type.name === 'DOUBLE')
    return typeof value === 'number' ? encodeFloat(value, width) : null;
  if (typeof value !== 'bigint' && !(typeof value === 'number' && Number.isSafeInteger(value))) return null;
  const integer = BigInt(value);
  if (BigInt.asIntN(width * 8, integer) !== integer) throw new Error(`${integer} is out of range for ${type.text}`);
  return signedToBytes(integer, width);
}

function encodeFloat(value: number, width: number): Uint8Array {
  // JavaScript may keep a NaN's payload; write Java's one NaN.
  if (Number.isNaN(value)) return signedToBytes(width === 4 ? 0x7fc00000n : 0x7ff8000000000000n, width);
  const view = new DataView(new ArrayBuffer(width));
  if (width === 4) view.setFloat32(0, value);
  else view.setFloat64(0, value);
  return new Uint8Array(view.buffer);
}

/** A null is an empty cell, or `nullStringBytes` for a character string. A NOT NULL type has no null. */
export function nullableEncoder(type: SqlType, nullStringBytes: Uint8Array): (value: CellValue | null) => Uint8Array {
  const encodePresent = encoder(type);
  const nullBytes = nullBytesOf(type, nullStringBytes);
  return (value) => {
    if (value !== null) return encodePresent(value);
    if (!type.nullable) throw new Error(`${type.text} NOT NULL cannot hold null`);
    return nullBytes.slice();
  };
}

export function decoder(type: SqlType, trailing: TrailingBytes): (bytes: Uint8Array) => CellValue {
  assertSupported(type);
  if (isCharacterType(type)) return decodeText;
  if (isBinaryType(type)) return (bytes) => new Uint8Array(bytes);
  if (type.name === 'DECIMAL') return (bytes) => decodeDecimal(bytes, type);
  const width = widthOf(type) ?? 1;
  const isExact = type.name === 'BOOLEAN' || trailing === 'REJECT';
  return (bytes) => {
    if (bytes.length < width || (isExact && bytes.length > width)) {
      const policy = bytes.length > width && type.name !== 'BOOLEAN' ? ' when trailing bytes are rejected' : '';
      throw new Error(
        `${type.text} needs ${isExact ? 'exactly ' : ''}${count(width, 'byte')}${policy}, not ${bytes.length}`,
      );
    }
    return decodeFixed(type.name, width, bytes);
  };
}

const scratch = new DataView(new ArrayBuffer(8));

function decodeFixed(name: TypeName, width: number, bytes: Uint8Array): CellValue {
  if (name === 'BOOLEAN') return bytes[0] !== 0;
  for (let at = 0; at < width; at++) scratch.setUint8(at, bytes[at]!);
  if (name === 'FLOAT') return scratch.getFloat32(0);
  if (name === 'DOUBLE') return scratch.getFloat64(0);
  if (width === 8) return scratch.getBigInt64(0);
  if (width === 4) return scratch.getInt32(0);
  return width === 2 ? scratch.getInt16(0) : scratch.getInt8(0);
}

function decodeText(bytes: Uint8Array): string {
  const key = keyOfBytes(bytes);
  const text = textOf(key);
  if (text !== null) return text;
  const at = firstInvalidUtf8(key);
  throw new Error(`Byte ${at} (0x${HEX_BYTES[bytes[at]!]}) is not valid UTF-8`);
}

export function nullableDecoder(
  type: SqlType,
  nullStringBytes: Uint8Array,
  trailing: TrailingBytes,
): (bytes: Uint8Array) => CellValue | null {
  const decodePresent = decoder(type, trailing);
  if (!type.nullable) return decodePresent;
  const nullBytes = nullBytesOf(type, nullStringBytes);
  return (bytes) =>
    bytes.length === nullBytes.length && nullBytes.every((byte, at) => byte === bytes[at])
      ? null
      : decodePresent(bytes);
}

function nullBytesOf(type: SqlType, nullStringBytes: Uint8Array): Uint8Array {
  return isCharacterType(type) ? new Uint8Array(nullStringBytes) : new Uint8Array(0);
}

/** Those that a list of types offers. */
export const COMMON_TYPES: readonly string[] = [
  'STRING',
  'BIGINT',
  'INT',
  'SMALLINT',
  'TINYINT',
  'DOUBLE',
  'FLOAT',
  'BOOLEAN',
  'TIMESTAMP(3)',
  'TIMESTAMP_LTZ(3)',
  'DATE',
  'TIME(3)',
  'INTERVAL DAY TO SECOND(3)',
  'INTERVAL YEAR TO MONTH',
  'BYTES',
];
