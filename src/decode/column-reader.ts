import { messageOf } from '../core/base/finding.ts';
import { isDigitText } from '../core/cells/clues.ts';
import { decoder, nullableDecoder, widthOf } from '../core/cells/codec.ts';
import { DecimalOverflow } from '../core/cells/decimal-cell.ts';
import { formatValue } from '../core/cells/value-text.ts';
import { bytesOf, joinKeys, keyOfText, type Key } from '../core/keys/key.ts';
import { hasLostBytes } from '../core/keys/lost-bytes.ts';
import type { SqlType } from '../core/sql/tree.ts';
import { isBinaryType, isCharacterType } from '../core/sql/types.ts';
import type { RawCell } from '../tables/rows/model.ts';
import { ROW_KEY, type CellTypes } from './cell-types.ts';
import type { Decoded } from './model.ts';

const NOT_STORED = {
  absent: 'No value was printed',
  cut: 'The value was cut short',
  broken: 'The value was cut short',
  shifted: 'The value may be cut short',
  converted: 'The shell converted the value',
};

/** Reads one column's bytes, or the row keys, as the connector would. */
export function readerFor(
  column: string,
  { byColumn, trailing, nullLiteral }: CellTypes,
): (bytes: Key, cell: RawCell) => Decoded {
  const type = byColumn.get(column);
  const isKey = column === ROW_KEY;
  // A row key is never null.
  const decode =
    type && (isKey ? decoder(type, trailing) : nullableDecoder(type, new TextEncoder().encode(nullLiteral), trailing));
  const read = (bytes: Key): Pick<Decoded, 'value' | 'failure' | 'hasWiderType'> => {
    if (!decode) return { value: undefined, failure: undefined };
    try {
      const value = decode(bytesOf(bytes));
      return { value: value === null ? null : formatValue(type, value), failure: undefined };
    } catch (error) {
      return {
        value: undefined,
        failure: messageOf(error) + (isCharacterType(type) ? '; Flink would pass the bytes on unchecked' : ''),
        hasWiderType: error instanceof DecimalOverflow && error.smallestType !== null,
      };
    }
  };
  return (printed, { from, to, isPadded, notStored }) => {
    const unknown = { bytes: printed, from, to, value: undefined, isUnknown: true } as const;
    if (notStored && !isKey) return { ...unknown, failure: NOT_STORED[notStored.kind], notStored };
    if (type && isLostFor(type, printed)) return { ...unknown, failure: 'The real bytes are lost' };
    const bytes = type && isPadded ? withPaddingRestored(type, printed) : printed;
    const decoded = { bytes, from, to, ...read(bytes) };
    if (!isPadded || bytes === '' || type?.name !== 'DECIMAL') return decoded;
    return { ...decoded, ifPadded: read(joinKeys(bytes, keyOfText(' '))).value ?? undefined };
  };
}

/** A number of the right width may hold `ef bf bd` by chance. Lost bytes would have made it longer. */
function isLostFor(type: SqlType, bytes: Key): boolean {
  if (isCharacterType(type) || isBinaryType(type) || !hasLostBytes(bytes)) return false;
  return type.name === 'DECIMAL' ? !bytes.startsWith('\0\0\0') : bytes.length !== widthOf(type);
}

const SHORTEST_DECIMAL = 5;

/** A type's width says how many spaces the padding hid. */
function withPaddingRestored(type: SqlType, bytes: Key): Key {
  const width = type.name === 'DECIMAL' ? SHORTEST_DECIMAL : widthOf(type);
  if (width === undefined) return bytes;
  // A value of half the width or less is more likely of a narrower type, and digits are more likely text.
  const isNearly = width === 2 ? bytes.length > 0 : 2 * bytes.length > width;
  return isNearly && !isDigitText(bytes) ? (bytes.padEnd(width) as Key) : bytes;
}
