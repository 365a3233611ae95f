import { describe, expect, test } from 'vitest';
import { codesOf, designOf, digitTime, keyLines, timeFirst } from '../testing/design.ts';
import { designVerdict } from './verdict.ts';

const hex = (below, digits) => Array.from({ length: digits }, () => below(16).toString(16)).join('');
const headline = (design) => designVerdict(designOf(design)).headline;

describe('hot-split', () => {
  test.each([
    ['a time', (at, below) => `${digitTime(at)}#d${below(99)}`],
    ['a time that is a little out of order', (at, below) => `${digitTime(at + below(20))}#${at}`],
    ['a reversed time', (at, below) => `${2n ** 63n - 1n - BigInt(1_772_600_000_000 + 900 * at + below(5000))}#a`],
    ['a label and a counter', (at, below) => `order#${100_000 + at + below(9)}#${at}`],
    ['a date, before a random id', (at, below) => `202603${10 + Math.floor(at / 100)}#${hex(below, 8)}`],
    [
      'tenants that are loaded in turn',
      (at, below) => `t${[5, 2, 7, 1][Math.floor(at / 250)]}#${5000 + at}#${below(9)}`,
    ],
  ])('fires for keys led by %s', (_, keyAt) => {
    expect(codesOf(designOf({ keys: keyLines(1000, keyAt) }))).toEqual(['hot-split']);
  });

  test('fires, with uneven-splits, for 200 timestamps that the points leave in one region', () => {
    const design = { keys: timeFirst(200), splitBy: 'HexStringSplit', splitCount: 4 };
    expect(codesOf(designOf(design))).toEqual(['hot-split', 'uneven-splits']);
    expect(headline(design)).toBe('Writes go to 1 of 4 splits at a time');
  });

  test.each([
    ['random keys', (_, below) => `k${hex(below, 12)}`],
    ['keys led by a well-spread id', (at, below) => `d-${100 + below(900)}#${digitTime(at)}`],
    ['keys led by one of 16 salts', (at, below) => `${hex(below, 1)}#${digitTime(at)}`],
  ])('%s raise nothing, at any size', (_, keyAt) => {
    for (const count of [40, 200, 3000])
      for (const splitCount of [2, 4, 8, 16])
        for (let seed = 1; seed <= 8; seed++)
          expect(
            codesOf(designOf({ keys: keyLines(count, keyAt, seed), splitCount })),
            `${count} ${splitCount} ${seed}`,
          ).toEqual([]);
  });
});

describe('a part in front that will go on rising', () => {
  const shuffledTimes = keyLines(900, (_, below) => `${digitTime(below(90_000))}#d${below(99)}`);

  test.each([
    ['times in no order', shuffledTimes],
    ['times listed sensor by sensor', keyLines(900, (at) => `${digitTime(60 * (at % 30))}#s${Math.floor(at / 30)}`)],
    ['one day', keyLines(900, (_, below) => `2025-06-01#${hex(below, 16)}`)],
    [
      'a label and three days',
      keyLines(900, (at, below) => `ev#2025-06-0${1 + Math.floor(at / 300)}#${hex(below, 16)}`),
    ],
    ['a counter without padding', keyLines(3000, (at) => at + 1)],
  ])('%s is hot', (_, keys) => {
    for (const splitCount of [2, 8]) expect(codesOf(designOf({ keys, splitCount }))).toEqual(['hot-split']);
  });

  test('is not held against times that are said to be in no order, or ids that are polled in turn', () => {
    expect(codesOf(designOf({ keys: shuffledTimes, order: 'listed' }))).toEqual([]);
    expect(codesOf(designOf({ keys: keyLines(3000, (at) => `${100 + (at % 40)}#${digitTime(at)}`) }))).toEqual([]);
  });
});

test('a row that takes many of the writes is named, and rows that are all written often are not', () => {
  const keys = keyLines(1000, (at, below) => (at % 10 < 3 ? 'k0config' : `k${hex(below, 8)}`));
  expect(designOf({ keys }).findings.map(({ title }) => title)).toContain('The row “k0config” takes 30% of the writes');
  expect(codesOf(designOf({ keys: keyLines(4000, (_, below) => `k${below(40)}x`) }))).toEqual([]);
});

describe('uneven-splits', () => {
  const keys = keyLines(500, (_, below) => `${hex(below, 12)}#x`);

  test('fires for hex keys under UniformSplit, and not under HexStringSplit', () => {
    expect(codesOf(designOf({ keys, splitBy: 'UniformSplit' }))).toContain('uneven-splits');
    expect(codesOf(designOf({ keys, splitBy: 'HexStringSplit' }))).toEqual([]);
  });

  test('blames the points where DecimalStringSplit leaves every hex letter in the last split', () => {
    expect(codesOf(designOf({ keys, splitBy: 'DecimalStringSplit' }))).toContain('uneven-splits');
  });

  test('needs points', () => {
    expect(codesOf(designOf({ keys, splitBy: 'typed', splits: '' }))).toEqual([]);
  });

  test('stays quiet for points that are only a little off', () => {
    expect(codesOf(designOf({ keys, splitBy: 'typed', splits: '3\n8\nb' }))).toEqual([]);
  });
});

describe('misfit-keys', () => {
  const keys = keyLines(99, (at, below) => `d${below(999)}#${digitTime(at)}`);

  test('counts and lists them, and keeps them in the splits', () => {
    const analysis = designOf({ keys: `stray\n${keys}d1#yesterday\n` });
    expect(analysis.findings).toMatchObject([
      { code: 'misfit-keys', title: '2 of 101 keys do not fit the layout', line: 1, skipped: { total: 2 } },
    ]);
    expect(analysis.now.spread.counts.reduce((sum, count) => sum + count)).toBe(101);
  });

  test('names the keys that the other layout cannot hold', () => {
    const layout = '{id}#{time}';
    const analysis = designOf({ keys, trial: '{id:text(4)}{time}' }, layout);
    expect(analysis.findings.map(({ title }) => title)).toEqual([
      expect.stringMatching(/other key: \d+ keys cannot be rebuilt/),
    ]);
  });
});

test('a layout that most keys do not fit gives way to the guess, and hides no hot split', () => {
  const keys = `${timeFirst(400).trim().split('\n').sort().join('\n')}\n`;
  expect(
    designOf({ keys }, '{salt:uint8}{id:int64}')
      .findings.map(({ title }) => title)
      .sort(),
  ).toEqual(['Most keys do not fit the layout', 'One split takes every write']);
});

test('a key with another salt still fits, and is reported', () => {
  const analysis = designOf(
    { keys: keyLines(60, (at) => `${at % 4}#d${at * 7}`), order: 'unknown' },
    '{salt = crc32(id) % 4}#{id}',
  );
  expect([analysis.present.cut.misfits, codesOf(analysis)]).toEqual([[], ['layout-misfit']]);
});

test.each([
  [8, ['1', '2', '3', '4', '5', '6', '7']],
  [4, ['2', '4', '6']],
])('%i balanced splits of a salted time key start at the edges of buckets, and hold no date', (splitCount, points) => {
  const keys = keyLines(900, (at, below) => `${below(8)}#${digitTime(60 * at)}#d${below(99)}`);
  expect(designOf({ keys, splitCount }).now.spread.points).toEqual(points);
  expect(designOf({ keys, splitCount: 12 }).now.spread.points).toEqual(expect.arrayContaining(points));
});

describe('key-collision', () => {
  const layout = '{a}#{b}';
  const keys = keyLines(60, (at) => `k${((at * 37) % 60) >> 1}#${'xy'[at % 2]}`);

  test('fires where the other key drops a part that told rows apart, and not where it only moves one', () => {
    expect(designOf({ keys, trial: '{a}' }, layout).findings[0]).toMatchObject({
      code: 'key-collision',
      title: 'With the other key: 30 rows get the key of another',
    });
    expect(codesOf(designOf({ keys, trial: '{b}#{a}' }, layout))).not.toContain('key-collision');
  });

  test('fires for generated rows that repeat, and not for a pasted row that is written twice', () => {
    expect(codesOf(designOf({ generator: { count: 500, seed: 1 } }, '{user}'))).toContain('key-collision');
    expect(codesOf(designOf({ keys: keys + keys }, layout))).toEqual([]);
  });
});

test('too few keys, and more splits than keys, are said plainly', () => {
  const analysis = designOf({ keys: 'b\na\nc\na' });
  expect(analysis.findings.map(({ title }) => title)).toEqual([
    'Too few keys to judge: 3 distinct keys',
    '8 splits are more than the 3 distinct keys',
  ]);
  expect(designVerdict(analysis).headline).toBe('Too few keys to judge their spread');
  expect(codesOf(designOf({ keys: timeFirst(40) }))).not.toContain('few-keys');
});
