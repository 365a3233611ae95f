import { caught, type Span } from '../../core/base/finding.ts';
import { decoder, widthOf } from '../../core/cells/codec.ts';
import { formatValue } from '../../core/cells/value-text.ts';
import { formatBareKey } from '../../core/keys/escaped.ts';
import { bytesOf, type Key, textOf } from '../../core/keys/key.ts';
import { isNumericType, parseType } from '../../core/sql/types.ts';
import { type Encoding, formatBytes } from '../../layout/encodings/encoding.ts';
import { encodingNamed, splitNotation } from '../../layout/encodings/table.ts';
import { PATTERN } from '../../layout/encodings/times.ts';

/* A way to read a cell that no DDL has declared: an encoding of the table, or a structure. */

/** Some bytes of a cell, and what they mean. */
export interface CellField extends Span {
  /** How many fields it stands in. */
  readonly depth: number;
  readonly name: string;
  /** Empty for one that holds other fields. */
  readonly value: string;
  readonly readAs: string;
}

export interface CellFields {
  /** What the fields' offsets count in: the cell, or what it inflates to. */
  readonly bytes: Key;
  readonly fields: readonly CellField[];
}

/** Why one cell is not read, though its column's type is right. */
export class OverLimit extends Error {}

export interface CellType {
  /** As a heading takes it. */
  readonly name: string;
  /** The type that Flink reads the same value with. Undefined where the connector has none. */
  readonly flinkType?: string;
  readonly isNumber?: boolean;
  /** Set when its values are JSON text. */
  readonly isStructure?: boolean;
  readonly width?: number;
  /** What a person reads. Undefined for bytes that are no such value. Throws an OverLimit. */
  read(this: void, bytes: Key): string | undefined;
  /** Absent where the whole cell is one value. */
  fieldsOf?(this: void, bytes: Key): CellFields;
}

const WHITE_SPACE = /[\t\n\r\u00a0\u200d]/g;

/** Null unless it is UTF-8 with no control character but white space. */
export function proseOf(bytes: Key): string | null {
  const text = textOf(bytes);
  return text === null || /[\p{Cc}\ufffd]/u.test(text.replace(WHITE_SPACE, '')) ? null : text;
}

export const TEXT: CellType = { name: 'STRING', flinkType: 'STRING', read: (bytes) => textOf(bytes) ?? undefined };
export const RAW_BYTES: CellType = { name: 'bytes', flinkType: 'BYTES', read: formatBareKey };

/** As the connector reads it, but for bytes that it would ignore. */
export function flinkCellType(name: string): CellType {
  const type = parseType(name);
  const [decode, width] = [decoder(type, 'REJECT'), type.name === 'BOOLEAN' ? 1 : widthOf(type)];
  const read = (bytes: Key): string | undefined => {
    const value = bytes.length === (width ?? bytes.length) ? caught(() => decode(bytesOf(bytes))) : undefined;
    return value === undefined || value instanceof Error ? undefined : formatValue(type, value);
  };
  return { name, flinkType: name, isNumber: isNumericType(type), width, read };
}

/** Throws, with the reason, when the table has no such encoding. */
export function encodedCellType(name: string): { type: CellType; encoding: Encoding } {
  const { encoding: base, modifiers } = splitNotation(name);
  const encoding = encodingNamed(base, modifiers);
  if (/^[A-Z]{3}/.test(name) && modifiers.length === 0 && !PATTERN.test(name))
    return { type: flinkCellType(name), encoding };
  const { kind, width, isReadable } = encoding;
  const read = (bytes: Key): string | undefined =>
    bytes.length === (width ?? bytes.length) ? formatBytes(encoding, bytes) : undefined;
  return {
    type: {
      name,
      width,
      read,
      isNumber: kind === 'integer' || kind === 'measure',
      ...(isReadable && { flinkType: 'STRING' }),
    },
    encoding,
  };
}

/** For bytes that the type reads. */
export function fieldsOfCell({ name, read, fieldsOf }: CellType, bytes: Key): CellFields {
  return (
    fieldsOf?.(bytes) ?? {
      bytes,
      fields: [{ depth: 0, name: '', value: read(bytes)!, readAs: name, from: 0, to: bytes.length }],
    }
  );
}

export interface TypeGuess {
  readonly type: CellType;
  /** Follows "All 12 values". */
  readonly evidence: string;
  /** False for a value that it reads, and that is unlike the column's others. */
  isUsual?(this: void, bytes: Key): boolean;
}
