import { gzipSync } from 'node:zlib';
import protobuf from 'protobufjs';

/* Columns of cells as other programs write them. `next` is a seeded generator. */

export const READING_PROTO = `syntax = "proto3";
package acme;
import "google/protobuf/timestamp.proto";
message Other { string id = 1; }
message Reading {
  enum State { UNKNOWN = 0; OK = 1; LOW = 2; }
  message Place { sint32 floor = 1; string site = 2; }
  int64 device = 1;
  double celsius = 2;
  string firmware = 3;
  Place place = 4;
  repeated int32 samples = 5;
  State state = 6;
  map<string, float> limits = 7;
  google.protobuf.Timestamp at = 8;
  bytes token = 9;
}
`;

const root = protobuf.Root.fromJSON(protobuf.common.get('google/protobuf/timestamp.proto'));
protobuf.parse(READING_PROTO, root, { keepCase: true });
const Reading = root.lookupType('acme.Reading');

export const readingBytes = (fields) => Buffer.from(Reading.encode(Reading.fromObject(fields)).finish());

/** As `Buffer` writes a number by this method. */
export function written(method, width, value) {
  const bytes = Buffer.alloc(width);
  bytes[`write${method}`](method.startsWith('Big') ? BigInt(value) : value);
  return bytes;
}

const flipped = (bytes) => Buffer.from([bytes[0] ^ 0x80, ...bytes.subarray(1)]);
const below = (next, limit) => Math.floor(next() * limit);
const millis = (next) => Date.UTC(2026, 0) + below(next, 2e10);
const iso = (time) => new Date(time).toISOString();
const word = (next) => ['kyoto', 'münchen', 'lima', '用户', 'two words'][below(next, 5)];
const asNumber = (method, width, valueOf) => (next) => {
  const value = valueOf(next);
  return [written(method, width, value), String(value)];
};
const asTime = (write) => (next) => {
  const time = millis(next);
  return [write(time), iso(time)];
};

/** By the type that should be guessed, each gives some bytes and what a person reads in them. */
export const COLUMNS = [
  ['BIGINT', asNumber('BigInt64BE', 8, (next) => below(next, 5))],
  ['BIGINT', asNumber('BigInt64BE', 8, (next) => below(next, 2000) - 1000)],
  [
    'BIGINT',
    asNumber(
      'BigInt64BE',
      8,
      (next) => ((90_000_000_000n + BigInt(below(next, 2e9))) << 22n) | (BigInt(below(next, 4)) << 12n),
    ),
  ],
  ['BIGINT', asNumber('BigInt64BE', 8, (next) => 4_300_000_000 + below(next, 1.7e9))],
  ['BIGINT', asNumber('BigInt64BE', 8, (next) => 6e9 + below(next, 4e9))],
  [
    'TIMESTAMP(3)',
    (next, time = (below(next, 19_000) - 7300) * 86_400_000) => [written('BigInt64BE', 8, time), iso(time)],
  ],
  ['INT', asNumber('Int32BE', 4, (next) => below(next, 50_000_000))],
  ['INT', asNumber('Int32BE', 4, (next) => 10_000 + below(next, 15_000))],
  ['DATE', (next, day = 20_100 + below(next, 400)) => [written('Int32BE', 4, day), iso(day * 86_400_000).slice(0, 10)]],
  ['SMALLINT', asNumber('Int16BE', 2, (next) => below(next, 600))],
  ['int32le', asNumber('Int32LE', 4, (next) => below(next, 90_000))],
  ['int64le', asNumber('BigInt64LE', 8, (next) => below(next, 200) - 100)],
  ['DOUBLE', asNumber('DoubleBE', 8, (next) => next())],
  ['DOUBLE', asNumber('DoubleBE', 8, (next) => below(next, 100_000) / 100)],
  ['DOUBLE', asNumber('DoubleBE', 8, (next) => -1 - below(next, 90))],
  ['float64le', asNumber('DoubleLE', 8, (next) => 48 + next())],
  ['FLOAT', asNumber('FloatBE', 4, (next) => (200 + below(next, 150)) / 10)],
  ['float32le', asNumber('FloatLE', 4, (next) => (1 + below(next, 999)) / 100)],
  ['TIMESTAMP(3)', asTime((time) => written('BigInt64BE', 8, time))],
  ['int64le millis', asTime((time) => written('BigInt64LE', 8, time))],
  ['int64 millis reversed', asTime((time) => written('BigInt64BE', 8, 2n ** 63n - 1n - BigInt(time)))],
  ['phoenix.DATE', asTime((time) => flipped(written('BigInt64BE', 8, time)))],
  [
    'int64 micros',
    (next, time = millis(next)) => [written('BigInt64BE', 8, BigInt(time) * 1000n), iso(time).replace('Z', '000Z')],
  ],
  [
    'uint32 seconds',
    (next, time = below(next, 2e7) + 1_767_225_600) => [
      written('UInt32BE', 4, time),
      iso(1000 * time).replace('.000', ''),
    ],
  ],
  [
    'phoenix.BIGINT',
    (next, value = below(next, 9000) - 100) => [flipped(written('BigInt64BE', 8, value)), String(value)],
  ],
  [
    'DECIMAL(18, 2)',
    (next, cents = 128 + below(next, 32_000)) => [
      Buffer.from([0, 0, 0, 2, cents >> 8, cents]),
      (cents / 100).toFixed(2),
    ],
  ],
  ['BOOLEAN', (next, isSet = next() < 0.5) => [Buffer.from([isSet ? 0xff : 0]), String(isSet)]],
  ['STRING', (next, text = word(next)) => [Buffer.from(text), text]],
  ['STRING', (next, text = String(10_000_000 + below(next, 9e7))) => [Buffer.from(text), text]],
  ['JSON', (next, text = `{"site":"${word(next)}","id":9007199254740993}`) => [Buffer.from(text), text]],
  ['gzip STRING', (next, text = word(next).repeat(9)) => [gzipSync(text), text]],
  ['protobuf', (next, device = 1 + below(next, 9000)) => [readingBytes({ device }), `{"1": ${device}}`]],
  [
    'gzip protobuf',
    (next, [celsius, site] = [(1 + below(next, 400)) / 8, word(next)]) => [
      gzipSync(readingBytes({ device: -3, celsius, place: { site }, samples: [1, 2, 3] })),
      `{"1": -3, "2": ${celsius}, "4": {"2": "${site}"}, "5": [1, 2, 3]}`,
    ],
  ],
];

const escaped = (bytes) =>
  Array.from(bytes, (byte) => `\\x${byte.toString(16).padStart(2, '0').toUpperCase()}`).join('');

/** The HBase shell's output of rows, each an object of its cells' bytes by column. */
export function scanOf(rows, keyAt = (at) => `r${at}`) {
  const lines = rows.flatMap((cells, at) =>
    Object.entries(cells).map(
      ([column, bytes]) => ` ${keyAt(at)} column=${column}, timestamp=1772600767089, value=${escaped(bytes)}\n`,
    ),
  );
  return `ROW  COLUMN+CELL\n${lines.join('')}`;
}
