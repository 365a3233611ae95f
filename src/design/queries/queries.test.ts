import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { contains, formatKey, formatRange } from '../../index.ts';
import { fc } from '../../testing/arbitraries.ts';
import { designOf, keyLines, timeFirst } from '../../testing/design.ts';

const START = Date.UTC(2026, 2, 4);
const iso = (millis) => new Date(millis).toISOString();
const bigEndian = (value, bytes) =>
  Buffer.from(
    BigInt.asUintN(8 * bytes, BigInt(value))
      .toString(16)
      .padStart(2 * bytes, '0'),
    'hex',
  ).toString('latin1');
const texts = (minLength, maxLength) =>
  fc.array(fc.constantFrom('!', 'a', 'b', '~', '\xff', '\0'), { minLength, maxLength }).map((all) => all.join(''));
const numbers = (min) => fc.oneof(fc.integer({ min: Math.max(min, -12), max: 12 }), fc.integer({ min, max: 1200 }));
const times = (unit) => fc.integer({ min: 0, max: 40 }).map((step) => START + step * unit);
const sayText = (value) =>
  `"${value.replace(/[^!-~]/g, (byte) => `\\x${Buffer.from(byte, 'latin1').toString('hex')}`)}"`;

/** Each kind of part, with an encoding that is written here and not taken from the product. */
const KINDS = [
  { part: 'bytes', isOpen: true, values: texts(1, 3), write: String, say: sayText },
  {
    part: 'bytes(2)',
    values: texts(2, 2),
    asked: texts(1, 3),
    write: String,
    say: sayText,
  },
  { part: 'digits', isOpen: true, values: numbers(-1200), write: String, say: String },
  {
    part: 'digits(4)',
    isOpen: true,
    values: numbers(0),
    asked: numbers(-5),
    write: (value) => String(value).padStart(4, '0'),
    say: String,
  },
  { part: 'INT', values: numbers(-1200), write: (value) => bigEndian(value, 4), say: String },
  {
    part: 'int64',
    values: numbers(-1200),
    write: (value) => bigEndian(value, 8),
    say: String,
  },
  {
    part: 'TIMESTAMP(3)',
    values: times(250),
    write: (value) => bigEndian(value, 8),
    say: iso,
  },
  {
    part: 'int64 millis reversed',
    values: times(250),
    write: (value) => bigEndian(2n ** 63n - 1n - BigInt(value), 8),
    say: iso,
  },
  {
    part: 'digits millis reversed',
    values: times(250),
    write: (value) => String(2n ** 63n - 1n - BigInt(value)),
    say: iso,
  },
  {
    part: 'yyyyMMdd',
    isOpen: true,
    values: times(86_400_000),
    write: (value) => iso(value).slice(0, 10).replaceAll('-', ''),
    say: (value) => iso(value).slice(0, 10),
  },
  {
    part: 'digits(10) seconds',
    values: times(1000),
    write: (value) => String(value / 1000),
    say: (value) => iso(value).slice(0, 19),
  },
];

const OPERATORS = {
  '=': (value, low) => value === low,
  '<': (value, low) => value < low,
  '<=': (value, low) => value <= low,
  '>': (value, low) => value > low,
  '>=': (value, low) => value >= low,
  between: (value, low, high) => low <= value && value <= high,
  in: (value, low, high) => value === low || value === high,
};

const anyClause = (kinds) =>
  fc.nat(kinds.length - 1).chain((at) => {
    const value = kinds[at].asked ?? kinds[at].values;
    return fc.tuple(fc.constantFrom(...Object.keys(OPERATORS)), value, value).map(([operator, ...pair]) => {
      const [low, high] = pair[0] <= pair[1] ? pair : pair.toReversed();
      const [first, second] = [kinds[at].say(low), kinds[at].say(high)];
      const operands = { between: `${first} and ${second}`, in: `(${first}, ${second})` }[operator] ?? first;
      return { text: `p${at} ${operator} ${operands}`, holds: (row) => OPERATORS[operator](row[at], low, high) };
    });
  });

const anyCase = fc.array(fc.constantFrom(...KINDS), { minLength: 1, maxLength: 3 }).chain((kinds) =>
  fc.record({
    kinds: fc.constant(kinds),
    delimiter: fc.constantFrom('#', '|', ':'),
    rows: fc.array(fc.tuple(...kinds.map(({ values }) => values)), { minLength: 40, maxLength: 40 }),
    clauses: fc.array(anyClause(kinds), { minLength: 1, maxLength: 3 }),
    otherOrder: fc.shuffledSubarray([...kinds.keys()], { minLength: kinds.length }),
    reverses: fc.boolean(),
    salt: fc.constantFrom(
      '',
      '{salt:uint8 = crc32(p0) % 3}',
      '{salt:digits(2) = crc32(rest) % 16}',
      '{salt:hex(1) = md5(p0)}',
      '{salt:bytes(1) = md5(rest)}',
    ),
  }),
);

test("a query's ranges hold every key that matches it, under random layouts and others tried beside them", () => {
  let matches = 0;
  fc.assert(
    fc.property(anyCase, ({ kinds, delimiter, rows, clauses, otherOrder, reverses, salt }) => {
      const endingAt = (at, place = at) => (kinds[at].isOpen && place < kinds.length - 1 ? delimiter : '');
      const layout = kinds.map(({ part }, at) => `{p${at}:${part}}${endingAt(at)}`).join('');
      const keys = rows.map((row) => row.map((value, at) => kinds[at].write(value) + endingAt(at)).join(''));
      const moved = otherOrder.map((at, place) =>
        reverses && rows[0][at] >= START
          ? `{p${at}:int64 millis reversed}`
          : `{p${at}:${kinds[at].part}}${endingAt(at, place)}`,
      );
      const trial = salt + moved.join('');
      const hex = keys.map((key) => Buffer.from(key, 'latin1').toString('hex')).join('\n');
      const query = clauses.map(({ text }) => text).join(' and ');
      const analysis = designOf({ keys: hex, spelling: 'hex', trial, queries: [query] }, layout);

      const [{ problem, costs }] = analysis.queries;
      expect([problem, analysis.present.cut.misfits, analysis.trial.rows.keys.length]).toEqual([
        undefined,
        [],
        rows.length,
      ]);
      const wanted = [...rows.keys()].filter((at) => clauses.every(({ holds }) => holds(rows[at])));
      matches += wanted.length;
      for (const [side, all] of [keys, analysis.trial.rows.keys].entries()) {
        const isRead = (key) => costs[side].ranges.some((range) => contains(range, key));
        expect(wanted.filter((at) => !isRead(all[at])).map((at) => formatKey(all[at]))).toEqual([]);
        const [read, distinct] = [new Set(all.filter(isRead)), new Set(wanted.map((at) => keys[at]))];
        expect(costs[side].reads).toMatch(
          new RegExp(`^reads ${read.size} keys? to find the ${distinct.size} you want$`),
        );
        const otherwise = costs[side].otherwise?.ranges ?? costs[side].ranges;
        expect(wanted.filter((at) => !otherwise.some((range) => contains(range, all[at])))).toEqual([]);
      }
    }),
    { numRuns: 600 },
  );
  expect(matches).toBeGreaterThan(3000);
});

const answerTo = (query, layout, keys = '') => designOf({ keys, queries: [query] }, layout).queries[0];
const rangesOf = (...given) => answerTo(...given).costs[0].ranges.map(formatRange);
const DEVICE_TIME = '{device}#{time:yyyyMMddHH}';

describe('ranges', () => {
  test('a value ends with its delimiter, so that d1 does not read d10', () => {
    expect(rangesOf('device = d1', DEVICE_TIME)).toEqual(['[d1#, d1$)']);
  });

  test('a date stands for its whole day, in any spelling of the query', () => {
    for (const query of [
      'device = d1, time between 2026-03-04 and 2026-03-05',
      "WHERE Device == 'd1' AND time >= '2026-03-04 00:00:00' AND time < 2026-03-06;",
    ])
      expect(rangesOf(query, DEVICE_TIME)).toEqual(['[d1#2026030400, d1#2026030524)']);
  });

  test('a reversed time flips the bounds', () => {
    const reversed = (text) => 2n ** 63n - 1n - BigInt(Date.parse(text));
    const { ranges, notes } = answerTo('time = 2026-03-04', '{time:digits millis reversed}').costs[0];
    expect([ranges[0].start, notes]).toEqual([
      String(reversed('2026-03-04T23:59:59.999Z')),
      [expect.stringContaining('reversed')],
    ]);
  });

  test('a salt is computed where its input is given, and fans out where not', () => {
    const salt = '{salt = crc32(device) % 4}#';
    const bucket = crc32('d1') % 4;
    expect(rangesOf('device = d1', salt + DEVICE_TIME)).toEqual([`[${bucket}#d1#, ${bucket}#d1$)`]);
    expect(rangesOf('device starts with d', salt + DEVICE_TIME)).toEqual(
      [0, 1, 2, 3].map((each) => `[${each}#d, ${each}#e)`),
    );
  });

  test('an unpadded number gets a range for each length, and a signed one for each sign', () => {
    expect(rangesOf('n between 8 and 11', '{n:digits}')).toEqual(['[10, 11]', '[8, 9]']);
    expect(rangesOf('n between -1 and 1', '{n:SMALLINT}')).toEqual(['[\\x00\\x00, \\x00\\x02)', '[\\xff\\xff, *)']);
  });

  test('a query that skips the first part reads everything, or asks each value seen', () => {
    const keys = keyLines(600, (at) => `d${at % 3}#20260304${String(at % 23).padStart(2, '0')}`);
    const [{ shape, isCostly, otherwise }] = answerTo('time = 2026030405', DEVICE_TIME, keys).costs;
    expect([shape, isCostly, otherwise.shape, otherwise.reads]).toEqual([
      'Whole table',
      true,
      '3 keys',
      'reads 3 keys to find the 3 you want',
    ]);
  });
});

test.each([
  ['colour = red', /No part is named “colour”/],
  ['time between 2026-03-05 and 2026-03-04', /comes after/],
  ['time = noon', /“noon” is not a value of “time”/],
  ['id = d-1 or id = d-2', /cannot use OR/],
  ['id =', /Expected a value/],
])('%s is refused with the reason', (query, reason) => {
  expect(answerTo(query, '', timeFirst(50)).problem).toMatch(reason);
});

test('a part whose bytes do not sort like its values narrows nothing, and says so', () => {
  expect(answerTo('x > 1', '{x:int32le}').costs[0]).toMatchObject({
    shape: 'Whole table',
    notes: [expect.stringContaining('do not sort like its values')],
  });
});
