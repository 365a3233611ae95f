import { expect, test } from 'vitest';
import { coalesce, explain, parseRange, parseType, prefixRange, rangeOf } from '../../../index.ts';
import { PALETTES } from '../../../picture/scene/palette.ts';
import { writeSvg } from '../../../picture/svg.ts';
import { writeSamples } from '../../../tables/samples/sample-table.ts';
import { anyKey, anyRanges, fc } from '../../../testing/arbitraries.ts';
import { job } from '../../../testing/samples.ts';
import { analyseScan } from '../../analysis/analyse.ts';
import { compareReads } from '../../analysis/comparison.ts';
import { exportLane, LANE_EXPORTS } from './lane-exports.ts';
import { writeMarkdown } from './markdown.ts';

const target = (label) => LANE_EXPORTS.find((each) => each.label === label);
const contextFor = (type) => ({
  settings: { table: "it's" },
  keyColumn: type && { name: 'rowkey', type: parseType(type) },
});
const key = anyKey.filter(Boolean);
const lanes = fc
  .tuple(
    anyRanges.map((ranges) => ranges.slice(0, 3)),
    fc.array(key, { maxLength: 2 }),
    fc.array(key, { maxLength: 2 }),
  )
  .map(([ranges, prefixes, keys]) =>
    coalesce([
      ...ranges,
      ...prefixes.map(prefixRange),
      ...keys.map((each) => rangeOf({ startClosed: each, endClosed: each })),
    ]),
  )
  .filter((ranges) => ranges.length > 0);

async function expectSameKeys(ranges, source) {
  const report = await explain({ source });
  expect(
    report.findings.filter(({ severity }) => severity === 'error'),
    source,
  ).toEqual([]);
  expect(compareReads(ranges, report.read.map(parseRange)), source).toMatchObject({ added: [], dropped: [] });
}

test.each([
  ['Connector options', null, null],
  ['Java', null, null],
  ['HBase Java', null, null],
  ['Python', null, null],
  ['Go', null, null],
  ['Node', null, null],
  ['HBase shell', null, null],
  ['RowSet JSON', null, null],
  ['Range list', null, null],
  ['cbt', null, /NUL/],
  ['SQL predicate', 'BYTES', null],
  ['SQL predicate', 'STRING', /not UTF-8/],
])('%s (%s) reads back as the same keys, whatever their bytes', async (label, type, refusal) => {
  let written = 0;
  await fc.assert(
    fc.asyncProperty(lanes, async (ranges) => {
      let text;
      try {
        text = exportLane(target(label), ranges, contextFor(type));
      } catch (error) {
        if (!refusal?.test(error.message)) throw error;
        return;
      }
      written++;
      await expectSameKeys(ranges, type ? job(`${text}\n`, type) : text);
    }),
    { numRuns: 200 },
  );
  expect(written).toBeGreaterThan(80);
});

test.each([
  ['rowkey IN (-1, 255, 256)', 'BIGINT'],
  ['rowkey <> 0', 'INT'],
  ["rowkey = DATE '2026-03-04'", 'DATE'],
])('%s exports as a predicate on its %s key', async (where, type) => {
  const { read } = analyseScan({ source: job(where, type) });
  await expectSameKeys(read, job(exportLane(target('SQL predicate'), read, contextFor(type)), type));
});

test('what a target cannot say is refused', () => {
  for (const each of LANE_EXPORTS.filter(({ canSayNothing }) => !canSayNothing))
    expect(() => exportLane(each, [], contextFor(null))).toThrow(/whole table/);
  expect(() => exportLane(target('SQL predicate'), [parseRange('[a, b)')], contextFor('BIGINT'))).toThrow(
    /not a list of BIGINT/,
  );
});

test.each([
  'Connector options',
  'Java',
  'HBase Java',
  'Python',
  'Go',
  'Node',
  'HBase shell',
  'RowSet JSON',
  'Range list',
  'cbt',
])('keys that hold a log marker, a placeholder or code read back from %s', async (label) => {
  for (const marker of [
    'RowRangeSplit{splitId=',
    'MySqlSnapshotSplit{tableId=a',
    'Opening a read of t over [a',
    'COLUMN+CELL',
    '(ranges=[a',
    '${a}',
    '{{ a }}{% if a %}',
    '"); new Scan(); //',
  ]) {
    const ranges = [prefixRange(marker)];
    await expectSameKeys(ranges, exportLane(target(label), ranges, contextFor(null)));
  }
});

test('options are UTF8 where every bound allows it', () => {
  const options = (text) => exportLane(target('Connector options'), [parseRange(text)], contextFor(null));
  expect([options('[é\\x2c, ü)'), options('(k, m)')]).toEqual([
    "'scan.row-key-encoding' = 'UTF8',\n'scan.row-ranges' = '[é\\,,ü)'",
    "'scan.row-key-encoding' = 'BASE64',\n'scan.row-ranges' = '[awA=,bQ==)'",
  ]);
});

test('fetched samples read back, whatever their bytes', () => {
  fc.assert(
    fc.property(fc.uniqueArray(key), (keys) => {
      const samples = keys.sort().map((each, at) => ({ key: each, offsetBytes: BigInt(at) }));
      expect(analyseScan({ source: '(*, *)', samples: writeSamples(samples) }).samples).toMatchObject(samples);
    }),
  );
});

test('keys stay data in Ruby, bash, CSV, SVG and Markdown', () => {
  const written = (label, text) =>
    exportLane(target(label), [parseRange(`[${text}, *)`)], { settings: {}, keyColumn: undefined });
  expect(written('HBase shell', '#{x}\\x01')).toContain('"#\\x7Bx}\\x01"');
  expect(written('HBase shell', '#$x#@y\\x01')).toContain('"\\x23$x\\x23@y\\x01"');
  expect(written('cbt', '$(x) `y`')).toContain("start='$(x) `y`'");
  expect(written('CSV', '=1+1')).toContain('"\'=1+1"');
  const marks = [{ kind: 'text', text: '<script>&\0', x: 0, y: 0, width: 9, font: 'key', ink: 'text' }];
  expect(writeSvg({ width: 9, height: 9, marks }, PALETTES.light, '</title>')).not.toMatch(
    /<script|<\/title><\/title>|\0/,
  );
  const summary = {
    verdict: { kind: 'known', withoutFindings: '', headline: '[a](b)', detail: '“`<b>`”' },
    comparison: null,
    read: [],
    readCount: 0,
    findings: [],
    link: null,
  };
  expect(writeMarkdown(summary)).toContain('### \\[a\\](b)\n\n**Known.** `` `<b>` ``');
});
