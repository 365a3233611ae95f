import { floorDivide } from '../../core/base/calendar.ts';
import { list } from '../../core/base/words.ts';
import { joinKeys, sliceKey } from '../../core/keys/key.ts';
import type { NumberEncoding } from './encoding.ts';
import { bigEndian, canonical, integer, signed, signFlipped, unsignedOf } from './integers.ts';
import { float, phoenixDecimal, phoenixFloat } from './measures.ts';
import { asTime, UNITS } from './times.ts';

/** Phoenix's unsigned types are HBase's own, without the negative values. */
function notNegative(encoding: NumberEncoding): NumberEncoding {
  const limits = [0n, encoding.limits[1]] as const;
  return canonical({ ...encoding, limits, runs: [limits], sorts: true });
}

/** The milliseconds, and then four bytes of nanoseconds within the last. */
function timestamp(millis: NumberEncoding): NumberEncoding {
  const nanos = integer({
    width: 12,
    limits: [millis.limits[0] * UNITS.millis, (millis.limits[1] + 1n) * UNITS.millis - 1n],
    largest: undefined,
    read: (bytes) => (millis.read(sliceKey(bytes, 0, 8)) ?? -1n) * UNITS.millis + unsignedOf(sliceKey(bytes, 8)),
    write(count) {
      const whole = floorDivide(count, UNITS.millis);
      return joinKeys(millis.write(whole), bigEndian(count - whole * UNITS.millis, 4));
    },
  });
  return asTime(canonical(nanos), UNITS.nanos);
}

const TYPES: Readonly<Record<string, () => NumberEncoding>> = {
  TINYINT: () => signFlipped(1),
  SMALLINT: () => signFlipped(2),
  INTEGER: () => signFlipped(4),
  BIGINT: () => signFlipped(8),
  FLOAT: () => phoenixFloat(4),
  DOUBLE: () => phoenixFloat(8),
  DECIMAL: phoenixDecimal,
  DATE: () => asTime(signFlipped(8), UNITS.millis),
  TIME: () => asTime(signFlipped(8), UNITS.millis),
  TIMESTAMP: () => timestamp(signFlipped(8)),
  UNSIGNED_TINYINT: () => notNegative(signed(1)),
  UNSIGNED_SMALLINT: () => notNegative(signed(2)),
  UNSIGNED_INT: () => notNegative(signed(4)),
  UNSIGNED_LONG: () => notNegative(signed(8)),
  UNSIGNED_FLOAT: () => notNegative(float(4)),
  UNSIGNED_DOUBLE: () => notNegative(float(8)),
  UNSIGNED_DATE: () => asTime(notNegative(signed(8)), UNITS.millis),
  UNSIGNED_TIME: () => asTime(notNegative(signed(8)), UNITS.millis),
  UNSIGNED_TIMESTAMP: () => timestamp(notNegative(signed(8))),
};

export const PHOENIX_TYPES = Object.keys(TYPES);

export function phoenixEncoding(type: string): NumberEncoding {
  const make = TYPES[type.toUpperCase()];
  if (make) return make();
  throw new Error(`Phoenix's numbers and times are ${list(PHOENIX_TYPES, 11)}. For VARCHAR or CHAR, write “text”.`);
}
