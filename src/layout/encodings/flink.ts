import { NANOS_PER_DAY } from '../../core/base/calendar.ts';
import { formatDecimal } from '../../core/base/decimal.ts';
import { caught } from '../../core/base/finding.ts';
import { whyUnsupported, widthOf } from '../../core/cells/codec.ts';
import { encodeDecimal, storedDecimal } from '../../core/cells/decimal-cell.ts';
import { encodeText, formatValue } from '../../core/cells/value-text.ts';
import { bytesOf, keyOfBytes, type Key } from '../../core/keys/key.ts';
import type { SqlType } from '../../core/sql/tree.ts';
import { isBinaryType, isCharacterType } from '../../core/sql/types.ts';
import type { Encoding, NumberEncoding } from './encoding.ts';
import { canonical, integer, signed } from './integers.ts';
import { decimal, float } from './measures.ts';
import { rawBytes, utf8Text } from './texts.ts';
import { asTime, UNITS } from './times.ts';

/** As the connector writes a value of the type. Throws for one that no cell can hold. */
export function flinkEncoding(type: SqlType): Encoding {
  const reason = whyUnsupported(type);
  if (reason) throw new Error(`${reason}.`);
  if (isCharacterType(type)) return utf8Text();
  if (isBinaryType(type)) return rawBytes();
  const width = widthOf(type) ?? 1;
  switch (type.name) {
    case 'FLOAT':
    case 'DOUBLE':
      return float(width as 4 | 8);
    case 'DECIMAL':
      return flinkDecimal(type);
    case 'BOOLEAN':
      return boolean();
    case 'DATE':
      return asTime(signed(width), NANOS_PER_DAY);
    case 'TIME':
      return asTime(canonical({ ...signed(width), limits: DAY, runs: [DAY] }), UNITS.millis, true);
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return asTime(signed(width), UNITS.millis);
    default:
      return type.name.startsWith('INTERVAL') ? interval(type, signed(width)) : signed(width);
  }
}

const DAY = [0n, NANOS_PER_DAY / UNITS.millis - 1n] as const;

function flinkDecimal(type: SqlType): NumberEncoding {
  return decimal(type.precision, type.scale, {
    read: (bytes) => (bytes.length > 4 ? storedDecimal(bytesOf(bytes)).unscaled : undefined),
    write: (unscaled) => keyOfBytes(encodeDecimal(formatDecimal({ unscaled, scale: type.scale }), type)),
  });
}

function boolean(): NumberEncoding {
  const words = ['false', 'true'];
  return canonical(
    integer({
      kind: 'code',
      width: 1,
      limits: [0n, 1n],
      largest: undefined,
      read: (bytes) => (bytes === '\0' ? 0n : 1n),
      write: (value) => (value === 0n ? '\0' : '\xff') as Key,
      format: (value) => words[Number(value)]!,
      parse(text) {
        const at = words.indexOf(text.toLowerCase());
        return at < 0 ? undefined : [BigInt(at), BigInt(at)];
      },
    }),
  );
}

function interval(type: SqlType, count: NumberEncoding): NumberEncoding {
  return {
    ...count,
    kind: 'code',
    format: (value) => formatValue(type, value),
    parse(text) {
      const bytes = caught(() => encodeText(type, text));
      return bytes instanceof Error ? undefined : [count.read(bytes)!, count.read(bytes)!];
    },
  };
}
