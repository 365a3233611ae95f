import { expect, test } from 'vitest';
import { fc } from '../../testing/arbitraries.ts';
import {
  findSplitByKeyBinary,
  getSplitKey,
  sortFinishedSplitInfos,
  splitKeyRangeContains,
  splitValueOf,
} from '../../index.ts';
import { COLLATIONS } from './collations.ts';
import { selectOfChunk } from './queries.ts';
import { compareValues } from './split-value.ts';

test('the binary search agrees with a linear one', () => {
  const keyOf = (value) =>
    value === undefined
      ? null
      : [splitValueOf('integer', String(2n ** 63n + BigInt(value >> 2))), splitValueOf('string', 'BDac'[value & 3])];
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(60)), fc.uniqueArray(fc.nat(12)), fc.nat(62), (cuts, absent, wanted) => {
      cuts.sort((a, b) => a - b);
      const all = [...cuts, undefined].map((end, at) => ({
        splitId: String(at),
        splitStart: keyOf(cuts[at - 1]),
        splitEnd: keyOf(end),
      }));
      const present = all.filter((_, at) => !absent.includes(at));
      const splits = present.toReversed();
      sortFinishedSplitInfos(splits);
      expect(splits).toEqual(present);
      const linear =
        splits.find(({ splitStart, splitEnd }) => splitKeyRangeContains(keyOf(wanted), splitStart, splitEnd)) ?? null;
      expect(findSplitByKeyBinary(splits, keyOf(wanted))).toBe(linear);
      expect(linear?.splitId).toBe(
        present.find(({ splitId }) => Number(splitId) === cuts.filter((cut) => cut <= wanted).length)?.splitId,
      );
    }),
  );
});

test.each([
  ['integer', '18446744073709551614', 'decimal', '18446744073709551614.5'],
  ['decimal', '-1E+2000000000', 'decimal', '1E-8'],
  ['timestamp', '2026-03-04T05:06', 'timestamp', '2026-03-04 05:06:00.000000001'],
  ['date', '2026-03-04', 'timestamp', '2026-03-04T00:01'],
  ['string', '😀', 'string', '～'],
  ['binary', '\\x7f', 'binary', '0x80'],
])('the %s %s sorts before the %s %s', (leftType, left, rightType, right) => {
  expect(compareValues(splitValueOf(leftType, left), splitValueOf(rightType, right))).toBe(-1);
});

test('keys of different shapes cannot be compared', () => {
  const [one, text] = [splitValueOf('integer', '1'), splitValueOf('string', 'a')];
  expect(() => splitKeyRangeContains([one], [one, one], null)).toThrow(/1 field.*2 fields/);
  expect(() => splitKeyRangeContains([one], null, [text])).toThrow(/integer.*string/);
  expect(() => splitValueOf('date', '2026-02-30')).toThrow(/not a date/);
});

test('getSplitKey takes the first field, under its adjusted name', () => {
  const fields = [
    { name: 'order-id', type: 'integer' },
    { name: 'other', type: 'string' },
  ];
  expect(getSplitKey(fields, { order_id: 2n ** 63n }, (name) => name.replace('-', '_'))).toEqual([
    splitValueOf('integer', '9223372036854775808'),
  ]);
  expect(() => getSplitKey(fields, {})).toThrow(/no field/);
  expect(() => getSplitKey(fields, { 'order-id': null })).toThrow(/is null/);
  expect(() => getSplitKey(fields, { 'order-id': 2 ** 63 })).toThrow(/lost digits/);
});

test('each collation has its own order', () => {
  expect(COLLATIONS.map(({ order }) => ['a', 'B', '_', '😀', '～'].sort(order).join(''))).toEqual([
    'B_a～😀',
    'aB_～😀',
    '_～😀aB',
  ]);
});

test("a chunk's SELECT keeps names and keys as data", () => {
  const chunk = { splitStart: [splitValueOf('string', "o'; --")], splitEnd: [splitValueOf('string', 'p\\')] };
  expect(selectOfChunk({ table: 'shop.a`b', column: 'k', database: 'mysql' }, chunk)).toBe(
    "SELECT * FROM `shop`.`a``b`\nWHERE `k` >= 'o''; --' AND `k` < _utf8mb4 X'705c';",
  );
});
