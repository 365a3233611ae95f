import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodeCells, keyOf } from '../../index.ts';
import { COLUMNS, READING_PROTO, readingBytes, scanOf, written } from '../../testing/columns.ts';
import { random } from '../../testing/samples.ts';
import { analyseCells } from '../analyse.ts';
import { cellDetail } from '../detail.ts';
import { columnSummaries, rowsOf } from '../rows.ts';
import { analyseValue } from '../value.ts';

const columnOf = (values) => scanOf(values.map((bytes) => ({ 'd:v': bytes })));
const decoded = (values, source) => decodeCells({ text: columnOf(values), source });
const guessesOf = async (...given) => (await decoded(...given)).cells.map(({ guess }) => guess);
const counters = (count) => Array.from({ length: count }, (_, at) => written('BigInt64BE', 8, 100 + 7 * at));

test.each(COLUMNS)('a column of %s is guessed, and read rightly', async (type, make) => {
  for (let seed = 1; seed <= 6; seed++) {
    const next = random(seed);
    const values = Array.from({ length: [8, 12, 200][seed % 3] }, () => make(next));
    expect(await guessesOf(values.map(([bytes]) => bytes)), `seed ${seed}`).toEqual(
      values.map(([, value]) => ({ type, value })),
    );
  }
});

test('random bytes of any length get no guess', async () => {
  const next = random(7);
  for (const length of [1, 2, 3, 4, 5, 8, 12, 16, 20, 32, undefined])
    for (const count of [6, 12, 12, 12, 100]) {
      const values = Array.from({ length: count }, () =>
        Buffer.from(Array.from({ length: length ?? 1 + next() * 40 }, () => next() * 256)),
      );
      expect((await guessesOf(values)).filter(Boolean), `${count} of ${length} bytes`).toEqual([]);
    }
});

test('an odd value is marked, and spoils no other', async () => {
  for (const odd of [Buffer.from('n/a'), Buffer.from('corrupt!')]) {
    const { cells, findings } = await decoded(counters(9).with(4, odd));
    expect(cells.toSpliced(4, 1).map(({ guess }) => guess.value)).toEqual([
      '100',
      '107',
      '114',
      '121',
      '135',
      '142',
      '149',
      '156',
    ]);
    expect(findings).toMatchObject([{ code: 'odd-value', line: 6 }]);
  }
});

test('two equally good readings are both shown', () => {
  const analysis = analyseCells({ text: columnOf([0, 1, 1, 0].map((byte) => Buffer.from([byte]))) });
  expect(columnSummaries(analysis, 4)).toMatchObject([{ type: 'BOOLEAN', rivals: ['TINYINT'] }]);
  expect(cellDetail(analysis, rowsOf(analysis), { cell: 1, isKey: false }).rivals).toEqual([
    { type: 'TINYINT', value: '1' },
  ]);
});

test('a declared type wins, and a chosen one takes the place of the guess', async () => {
  const source = "CREATE TABLE t (k STRING, d ROW<v INT>) WITH ('connector' = 'hbase-2.2', 'table-name' = 't')";
  expect((await decoded(counters(3), source)).cells[0]).toMatchObject({ value: '0' });
  expect(await guessesOf(counters(3), source)).toEqual([undefined, undefined, undefined]);
  const chosen = (type) => analyseCells({ text: columnOf(counters(3)), columnTypes: [{ column: 'd:v', type }] });
  expect(chosen('int64 seconds').cells[0].guess).toEqual({ value: '1970-01-01T00:01:40Z' });
  expect(chosen('int63').findings).toMatchObject([
    { code: 'refused', detail: expect.stringContaining('Did you mean') },
  ]);
});

describe('protobuf', () => {
  const reading = (at) =>
    readingBytes({
      device: '9007199254740993',
      celsius: 21.5 + at,
      firmware: 'fw-2.1',
      place: { floor: -2, site: 'köln' },
      samples: [300, 1],
      state: 2,
      limits: { high: 1.5, low: 0 },
      at: { seconds: 1_772_600_767, nanos: 89e6 },
      token: [0xff, 0xfe],
    });
  const values = [0, 1, 2].map(reading);

  test('is read with the names and types of a .proto file', async () => {
    expect((await guessesOf(values, READING_PROTO))[0]).toEqual({
      type: 'protobuf acme.Reading',
      value:
        '{"device": 9007199254740993, "celsius": 21.5, "firmware": "fw-2.1", "place": {"floor": -2, "site": "köln"}, "samples": [300, 1], "state": "LOW", "limits": {"high": 1.5, "low": 0}, "at": "2026-03-04T05:06:07.089Z", "token": "\\\\xff\\\\xfe"}',
    });
  });

  test('goes on by number after an error in the file, and for a type that it lacks', async () => {
    const broken = await decoded(values, READING_PROTO.replace('double celsius = 2', 'double celsius 2'));
    expect([broken.findings, broken.cells[0].guess.type]).toMatchObject([
      [{ code: 'syntax', input: 'source', line: 9 }],
      'protobuf',
    ]);
    const lacking = await decoded(
      values,
      READING_PROTO.replace('Place place', 'geo.Place place').replace('package acme;', 'import "geo.proto";'),
    );
    expect(lacking.findings).toMatchObject([
      { code: 'missing-type', line: 11, message: expect.stringContaining('geo.proto') },
    ]);
    expect(lacking.cells[0].guess.value).toContain('"firmware": "fw-2.1", "4": {"1": 3, "2": "köln"}');
  });

  test('each field has its own bytes', () => {
    const { fields } = analyseValue({
      bytes: keyOf(readingBytes({ device: 1, celsius: 21.5, place: { floor: 1, site: 'ab' } })),
    }).best;
    expect(fields.map(({ depth, name, value, from, to }) => [depth, name, value, from, to])).toEqual([
      [0, '1', '1', 0, 2],
      [0, '2', '21.5', 2, 11],
      [0, '4', '', 11, 19],
      [1, '1', '2', 13, 15],
      [1, '2', '"ab"', 15, 19],
    ]);
  });
});

test('a cell past a limit is refused alone', async () => {
  const nested = (levels) => {
    let bytes = Buffer.from([8, 1]);
    for (let level = 0; level < levels; level++)
      bytes = Buffer.concat([
        Buffer.from(
          bytes.length < 128 ? [0x12, bytes.length] : [0x12, 0x80 | (bytes.length & 0x7f), bytes.length >> 7],
        ),
        bytes,
      ]);
    return bytes;
  };
  for (const [usual, huge, limit] of [
    [gzipSync('{"a":1}'), gzipSync(Buffer.alloc(5 * 2 ** 20)), '4 MiB'],
    [nested(2), nested(500), '64 levels'],
  ]) {
    const { cells, findings } = await decoded([usual, huge, usual]);
    expect(cells.map(({ guess }) => guess !== undefined)).toEqual([true, false, true]);
    expect(findings).toMatchObject([{ code: 'odd-value', line: 3, message: expect.stringContaining(limit) }]);
  }
});

test.each([
  ['0000019cb73d3271', 'TIMESTAMP(3)'],
  ['000000000000002a', 'BIGINT'],
  ['3ff8000000000000', 'DOUBLE'],
  ['0000000204e2', 'DECIMAL(18, 2)'],
  ['68656c6c6f', 'STRING'],
  ['80000007', 'phoenix.INTEGER'],
  ['7ffffe6348c2cd8e', 'int64 millis reversed'],
  ['089601120466772d32', 'protobuf'],
  ['61636d6500000000000000002a7ffffe6348c2cd8e', 'A key of several parts'],
])('one value %s is most likely %s', (hex, type) => {
  expect(analyseValue({ bytes: keyOf(Buffer.from(hex, 'hex')) }).best.type).toBe(type);
});

test('a decimal column has the scale of its finest value, also past the sample', async () => {
  const decimal = (scale, digits) => Buffer.concat([written('Int32BE', 4, scale), written('Int16BE', 2, digits)]);
  const values = Array.from({ length: 500 }, (_, at) => (at % 3 ? decimal(2, 200 + at) : decimal(-1, 200 + at)));
  const guesses = await guessesOf(values.with(7, decimal(4, 12_345)));
  expect([0, 1, 7].map((at) => guesses[at].value)).toEqual(['2000.0000', '2.0100', '1.2345']);
});

test('times stay times among values that stand for none', async () => {
  const values = Array.from({ length: 12 }, (_, at) =>
    written('BigInt64BE', 8, at % 2 ? -Math.sign(at % 3) : 1_772_600_767_089 + 91_337 * at),
  );
  expect((await guessesOf(values))[0]).toEqual({ type: 'TIMESTAMP(3)', value: '2026-03-04T05:06:07.089Z' });
});
