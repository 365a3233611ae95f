import { expect, test } from 'vitest';
import { readKeys } from '../tables/keys/index.ts';
import { anyKey, fc } from '../testing/arbitraries.ts';
import { codesOf, designOf, timeFirst } from '../testing/design.ts';
import { REGIONS } from '../testing/pastes.ts';
import { writeKeyList } from '../tables/keys/write-keys.ts';
import { POINTS_EXPORTS } from './export.ts';
import { balancedPoints, splittingOf } from './points.ts';
import { RankedKeys } from './ranked.ts';

const someKeys = (minLength) => fc.array(anyKey.filter(Boolean), { minLength, maxLength: 60, size: 'max' });
const typed = (splits) => splittingOf({ splitBy: 'typed', splitCount: 0, splits });
const exportFor = (label) => (points) => POINTS_EXPORTS.find((each) => each.label === label).write(points);

test('proposed points balance distinct keys to within one, and no shorter point would cut there', () => {
  fc.assert(
    fc.property(someKeys(1), fc.integer({ min: 2, max: 20 }), (keys, wanted) => {
      const distinct = [...new Set(keys)].sort();
      const points = balancedPoints(new RankedKeys(keys), wanted);
      const places = [0, ...points.map((point) => distinct.filter((key) => key < point).length), distinct.length];
      const counts = places.slice(1).map((place, at) => place - places[at]);
      expect(counts).toHaveLength(Math.min(wanted, distinct.length));
      expect(Math.min(...counts)).toBeGreaterThanOrEqual(Math.max(1, Math.max(...counts) - 1));
      for (const [at, point] of points.entries()) {
        const [low, high] = distinct.slice(places[at + 1] - 1);
        expect(high.slice(0, point.length - 1) > low).toBe(false);
      }
    }),
  );
});

test.each(POINTS_EXPORTS.map(({ label }) => label))('the export for %s is read back as the same bytes', (label) => {
  fc.assert(
    fc.property(someKeys(1), (keys) => {
      const points = [...new Set(keys)].filter((key) => label !== 'cbt' || !/\0|\r\n/.test(key)).sort();
      fc.pre(points.length > 0);
      expect(typed(exportFor(label)(points)).points).toEqual(points);
    }),
  );
});

test('keys that are written out are read back as they were', () => {
  fc.assert(
    fc.property(someKeys(1), (keys) => {
      expect(readKeys({ keys: writeKeyList(keys), spelling: 'escaped', column: 0 }).keys).toEqual(keys);
    }),
  );
});

test('the exports are in the syntax of each tool, and cbt is refused a zero byte', () => {
  expect(exportFor('HBase shell')(["a'", '\xff'])).toContain("SPLITS => [\n  'a\\x27',\n  '\\xFF'\n]");
  expect(exportFor('cbt')(['a,b', 'c'])).toContain(`splits='"a,b",c'`);
  expect(() => exportFor('cbt')(['a\0'])).toThrow(/zero byte/);
});

test("points come from any samples format and from HBase's algorithms", () => {
  expect(typed("create 't', 'f', SPLITS => ['m', '\\x80', 'g']").points).toEqual(['g', 'm', '\x80']);
  expect(typed(REGIONS).points.length).toBeGreaterThan(0);
  const ofAlgorithm = (splitBy) => splittingOf({ splitBy, splitCount: 2, splits: '' }).points;
  expect(['HexStringSplit', 'DecimalStringSplit', 'UniformSplit'].map(ofAlgorithm)).toEqual([
    ['80000000'],
    ['50000000'],
    [`\x80${'\0'.repeat(7)}`],
  ]);
});

test('bad points are named at their place, and give no picture', () => {
  const analysis = designOf({ keys: timeFirst(50), splitBy: 'typed', splits: "create 't', 'f', SPLITS => [\n'a', 7]" });
  expect([analysis.now, analysis.findings[0]]).toMatchObject([undefined, { code: 'syntax', input: 'splits', line: 2 }]);
  expect(codesOf(designOf({ keys: timeFirst(50), splitCount: 1 }))).toEqual(['syntax']);
});

test.each([
  '4,8,c',
  'c, 4, 8,',
  "['4','8','c']",
  '[\n  "4",\n  "8",\n  "c",\n]',
  'splits=4,8,c',
  '4\n8\nc',
  '4,10\n8,20\nc,30',
])('the typed points %j are three', (text) =>
  expect(typed(text)).toEqual({ points: ['4', '8', 'c'], count: 4, diagnostics: [] }),
);

test('two points on a line are no key and offset, and points with spaces between them are doubted', () => {
  expect(typed('4,8').points).toEqual(['4', '8']);
  expect(typed('4 8 c').diagnostics).toMatchObject([
    { code: 'ambiguous', title: '“4 8 c” is read as one split point' },
  ]);
});
