import { closest, distance } from 'fastest-levenshtein';
import { quote } from '../../core/base/words.ts';
import { COMMON_TYPES } from '../../core/cells/codec.ts';
import { parseType } from '../../core/sql/types.ts';
import type { Encoding, Entry } from './encoding.ts';
import { flinkEncoding } from './flink.ts';
import { littleEndian, orderedCode, paddedDigits, signed, unpaddedDigits, unsigned, uuid, varint } from './integers.ts';
import { float } from './measures.ts';
import { MODIFIERS, withModifiers } from './modifiers.ts';
import { PHOENIX_TYPES, phoenixEncoding } from './phoenix.ts';
import { rawBytes, utf8Text } from './texts.ts';
import { PATTERN, timePattern } from './times.ts';

/* The one table of encodings. The notation, completion and guessing all follow from it. */

const each = <Value>(names: readonly string[], value: Value): Record<string, Value> =>
  Object.fromEntries(names.map((name) => [name, value]));

const widthIn = (digits: string | undefined): number | undefined => (digits === undefined ? undefined : Number(digits));

const DATES = ['yyyy-MM-dd', 'yyyy/MM/dd', 'yyyy-MM', 'yyyyMMdd', 'yyyyMM'];
const COMPACT_TIMES = ['HH', 'HHmm', 'HHmmss', 'HHmmssSSS', 'THHmmss', 'THHmmssZ'].map((clock) => `yyyyMMdd${clock}`);
const ISO_TIMES = ['HH', 'HH:mm', 'HH:mm:ss', 'HH:mm:ss.SSS', 'HH:mm:ss.SSSSSS'].flatMap((clock) => [
  `yyyy-MM-ddT${clock}`,
  `yyyy-MM-ddT${clock}Z`,
  `'yyyy-MM-dd ${clock}'`,
]);

/** What a run of digits is likelier to be when it follows a date. */
export const CLOCKS_AFTER_DATE = ['HHmmss', 'HHmm', 'HHmmssSSS'];

/** What the rest of Keyspan writes when it must make up a part. */
export const USUAL = {
  text: (width?: number): string => (width === undefined ? 'text' : `text(${width})`),
  bytes: (width?: number): string => (width === undefined ? 'bytes' : `bytes(${width})`),
  digits: (width?: number): string => (width === undefined ? 'digits' : `digits(${width})`),
  hex: (width: number): string => `hex(${width})`,
  byte: 'uint8',
  long: 'int64',
  orderedLong: 'ordered-code',
} as const;

export const ENCODINGS: readonly Entry[] = [
  {
    notation: /^(text|bytes)(?:\( *(\d+) *\))?$/,
    offered: {
      text: 'UTF-8, up to the next literal',
      'text(2)': 'UTF-8 of a fixed width',
      bytes: 'Any bytes, up to the next literal',
      'bytes(4)': 'Any bytes of a fixed width',
    },
    make: ([, name, width]) => (name === 'text' ? utf8Text : rawBytes)(widthIn(width)),
  },
  {
    notation: /^digits(?:\( *(\d+) *\))?$/,
    offered: { digits: 'A number as text, not padded', 'digits(6)': 'A number as text, padded with zeros' },
    guesses: {
      ...each(['digits', 'digits(N)', 'digits(13) millis', 'digits(16) micros', 'digits(19) nanos'], 0),
      ...each(['digits(10) seconds', 'digits(19) millis reversed'], 0.25),
      ...each(
        ['seconds', 'micros', 'nanos'].map((unit) => `digits(19) ${unit} reversed`),
        0.5,
      ),
    },
    make: ([, width]) => (width === undefined ? unpaddedDigits() : paddedDigits(Number(width), 10)),
  },
  {
    notation: /^hex\( *(\d+) *\)$/,
    offered: { 'hex(4)': 'A number as lower-case hex digits' },
    make: ([, width]) => paddedDigits(Number(width), 16),
  },
  {
    notation: /^(u?)int(8|16|32|64)(le)?$/,
    offered: {
      ...each(['int64', 'int32', 'int16', 'int8'], 'A big-endian integer, as Bytes.toBytes writes it'),
      ...each(['uint8', 'uint16', 'uint32', 'uint64'], 'A big-endian integer with no sign'),
      ...each(['int32le', 'int64le'], 'A little-endian integer'),
    },
    guesses: {
      ...each(['uint8', 'int32', 'int64', 'int64 millis', 'int64 micros', 'int64 nanos', 'int64 millis reversed'], 0),
      ...each(['int16', 'uint32', 'uint32 seconds', 'int64 seconds', 'int64 micros reversed'], 0.25),
      ...each(['uint16', 'int32 seconds reversed', 'int64 seconds reversed'], 0.5),
      ...each(['int32le', 'int64le', 'int64le millis', 'int64le micros', 'int64 millis desc'], 1),
      ...each(['int32 reversed', 'int64 reversed'], 2),
    },
    cellGuesses: {
      ...each(['int64 micros', 'int64 nanos', 'int64 millis reversed', 'int64le millis'], 0.25),
      ...each(['int64 seconds', 'uint32 seconds', 'int64le micros', 'int64 micros reversed'], 1),
      ...each(['int64le', 'int32le', 'int16le', 'uint8'], 1),
      ...each(['uint32le seconds', 'int64le seconds', 'int64 reversed'], 2),
    },
    make([, hasNoSign, bits, isLittle]) {
      const big = (hasNoSign ? unsigned : signed)(Number(bits) / 8);
      return isLittle ? littleEndian(big) : big;
    },
  },
  {
    notation: /^float(32|64)(le)?$/,
    offered: each(['float64', 'float32'], 'A big-endian IEEE 754 number'),
    guesses: { float64: 0.5 },
    cellGuesses: each(['float64le', 'float32le'], 1),
    make([, bits, isLittle]) {
      const big = float(bits === '32' ? 4 : 8);
      return isLittle ? littleEndian(big) : big;
    },
  },
  {
    notation: /^uuid$/,
    offered: { uuid: 'Sixteen bytes' },
    guesses: { uuid: 0 },
    cellGuesses: { uuid: 0 },
    make: uuid,
  },
  {
    notation: /^varint$/,
    offered: { varint: "Protobuf's unsigned varint" },
    guesses: { varint: 2 },
    cellGuesses: { varint: 2 },
    make: varint,
  },
  {
    notation: /^ordered-code$/,
    offered: { 'ordered-code': "Bigtable's ordered integer" },
    guesses: { 'ordered-code': 1, 'ordered-code micros': 0.5 },
    make: orderedCode,
  },
  {
    notation: /^phoenix\.(\w+)$/,
    offered: each(
      PHOENIX_TYPES.map((type) => `phoenix.${type}`),
      'As Apache Phoenix writes it',
    ),
    guesses: {
      ...each(['phoenix.INTEGER', 'phoenix.BIGINT', 'phoenix.DATE', 'phoenix.TIMESTAMP'], 0.25),
      ...each(['phoenix.SMALLINT', 'phoenix.DATE desc', 'phoenix.DOUBLE'], 1.5),
    },
    cellGuesses: {
      ...each(
        ['phoenix.INTEGER', 'phoenix.BIGINT', 'phoenix.DATE', 'phoenix.TIMESTAMP', 'phoenix.UNSIGNED_TIMESTAMP'],
        0.5,
      ),
      ...each(['phoenix.SMALLINT', 'phoenix.TINYINT', 'phoenix.FLOAT', 'phoenix.DOUBLE'], 1),
      // Few bytes are digits of base 100 by chance, and any four are a float.
      'phoenix.DECIMAL': -1,
    },
    make: ([, type]) => phoenixEncoding(type!),
  },
  {
    notation: PATTERN,
    offered: each(
      ['yyyyMMdd', 'yyyy-MM-dd', 'yyyyMMddHHmmss', 'yyyy-MM-ddTHH:mm:ss.SSSZ', 'HHmmss'],
      'A UTC time as text',
    ),
    guesses: each([...DATES, ...COMPACT_TIMES, ...ISO_TIMES, 'HH:mm:ss', 'HH:mm'], 0),
    make: ([pattern]) => timePattern(pattern.replaceAll("'", '')),
  },
  {
    notation: /^[A-Z][A-Z\d_ (),]*$/,
    offered: each([...COMMON_TYPES, 'DECIMAL(10, 2)'], 'As the Flink connector writes it'),
    cellGuesses: {
      ...each(['BIGINT', 'INT', 'SMALLINT', 'TINYINT', 'DOUBLE', 'FLOAT', 'TIMESTAMP(3)'], 0),
      DATE: 1.25,
    },
    make: ([type]) => flinkEncoding(parseType(type)),
  },
];

export const OFFERED: Readonly<Record<string, string>> = Object.assign({}, ...ENCODINGS.map(({ offered }) => offered));

/** What a column of cells is tried as, each with its surcharge. */
export const CELL_GUESSES = ENCODINGS.flatMap(({ cellGuesses = {} }) => Object.entries(cellGuesses));

/** Words from other tools, for what they mean here. */
const OTHER_WORDS: Readonly<Record<string, string>> = {
  string: 'text',
  long: 'int64',
  int: 'int32',
  short: 'int16',
  byte: 'uint8',
  double: 'float64',
  float: 'float32',
  hex: 'hex(4)',
  number: 'digits',
  date: 'yyyyMMdd',
  timestamp: 'int64 millis',
};

/** Throws, with the reason, when there is no such encoding, or it cannot take the modifiers. */
export function encodingNamed(name: string, modifiers: readonly string[] = []): Encoding {
  for (const { notation, make } of ENCODINGS) {
    const match = notation.exec(name);
    if (match) return withModifiers(make(match), modifiers);
  }
  const words = name.split(' ');
  const isOfModifier = words.length > 1 && ENCODINGS.some(({ notation }) => notation.test(words[0]!));
  const [what, word, known] = isOfModifier ? ['modifier', words[1]!, MODIFIERS] : ['encoding', name, OFFERED];
  const nearest = closest(word, Object.keys(known));
  const meant = Object.hasOwn(OTHER_WORDS, word) ? OTHER_WORDS[word] : distance(word, nearest) <= 3 && nearest;
  throw new Error(`There is no ${what} ${quote(word)}.${meant ? ` Did you mean ${quote(meant)}?` : ''}`);
}

/** An encoding and its modifiers, as they stand after a part's colon. */
export function splitNotation(notation: string): { encoding: string; modifiers: string[] } {
  const words = notation.trim().split(/\s+/);
  const end = words.findLastIndex((word) => !Object.hasOwn(MODIFIERS, word)) + 1;
  return { encoding: words.slice(0, end).join(' '), modifiers: words.slice(end) };
}
