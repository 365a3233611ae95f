import { describe, expect, test } from 'vitest';
import reference from '../../../../docs/findings.md?raw';
import { SEVERITIES } from '../../../core/base/finding.ts';
import { explain } from '../../../document/explain.ts';
import { loadCodeReaders } from '../../../testing/code.ts';
import { offeredFix } from '../../../testing/fixes.ts';
import { ddl, job } from '../../../testing/samples.ts';
import { analyseScan } from '../analyse.ts';
import { compareReads, summarise } from '../comparison.ts';
import { readJob } from '../job.ts';

await loadCodeReaders();

const r = String.raw;
const asRequest = (input) => (typeof input === 'string' ? { source: input } : input);
const codesOf = async (input) => (await explain(asRequest(input))).findings.map(({ code }) => code);
const split = (id, range) => `RowRangeSplit{splitId='${id}', range=${range}}\n`;

test('the manual explains every finding', () => {
  expect(Object.keys(SEVERITIES).filter((code) => !reference.includes(`### ${code}\n`))).toEqual([]);
});

test.each([
  ['empty-range', r`(k, k\x00)`, r`(k, k\x00]`],
  ['reads-nothing', '[a, f)\nintersect\n[f, z)', '[a, f]\nintersect\n[f, z)'],
  ['full-scan', job("rowkey > 'a' OR cf.n = 1"), job('rowkey IS NOT NULL AND cf.n = 1')],
  [
    'full-scan',
    `scan 't', {FILTER => "RowFilter(=, 'substring:a')"}`,
    `scan 't', {STARTROW => 'a', FILTER => "KeyOnlyFilter()"}`,
  ],
  [
    'not-pushed',
    `scan 't', {FILTER => "PrefixFilter('a')"}`,
    `scan 't', {STARTROW => 'a', FILTER => "PrefixFilter('a')"}`,
  ],
  ['full-scan', "cbt read t prefix=''", 'cbt read t count=1'],
  ['full-scan', 'rows {}', 'rows { row_ranges {} }'],
  ['not-pushed', job("rowkey LIKE 'u%' AND rowkey > 'a'"), job("rowkey LIKE 'u%' AND rowkey >= 'u' AND rowkey < 'v'")],
  [
    'options-not-intersected',
    'scan.row-prefix=job#\nscan.row-range.end-open=job#5',
    'scan.row-prefix=job#\nscan.row-range.end-open=acct',
  ],
  ['literal-escape', r`Opening a read of p.i.t over [\x5cx00, a).`, r`[\x5cx00, a)`],
  ['literal-escape', r`scan.row-prefix=\x01`, r`scan.row-prefix=x01`],
  ['stray-space', "'scan.row-ranges' = '[a,m )'", "'scan.row-ranges' = '[a b,m n)'"],
  ['prefix-end', '[u#, u#z)', '[u#, u#z)\n[u#z, v)'],
  ['closed-end', { source: '[a, d]', samples: 'd#1' }, { source: 'key d', samples: 'd#1' }],
  ['text-number-order', job("rowkey NOT BETWEEN 'o2' AND 'o30'"), job("rowkey BETWEEN 'o02' AND 'o30'")],
  ['text-number-order', '.rowRange("user9", "user10")', '.prefix("user9").rowRange("3fa0", "40b1")'],
  ['signed-order', r`[\xff\xfb, \x00\x05)`, r`[\x00\x05, \xff\xfb)`],
  ['lost-bytes', '.rowKey("[B@1f2e")', '.rowKey("b@1f2e")'],
  ['lost-bytes', r`cbt read t prefix=$'a\x00b'`, r`cbt read t prefix=$'a\x01b'`],
  [
    'read-twice',
    split(0, '[a, m]') + split(1, '[m, z)'),
    split(0, '[a, m)') + split(0, '(c, m)') + split(1, '[m, z]') + split(1, '(z, z]'),
  ],
  ['skew', { source: '[a, d)', samples: 'b,10\nc,20\nd,71' }, { source: '[a, d)', samples: 'b,10\nc,20\nd,70' }],
  [
    'idle-subtasks',
    { source: '(ranges=[a, z), parallelism=3).', samples: 'm' },
    { source: '(ranges=[a, z), parallelism=3).' },
  ],
  ['empty-split', { source: '(k, z)', samples: r`k\x00` }, { source: '[k, z)', samples: r`k\x00` }],
  ['overlap', 'prefix a\nprefix ab', 'prefix a\nprefix a\nprefix c'],
  ['one-key-gap', r`[a, k)` + '\n' + r`[k\x00, z)`, '[a, k)\n[l, z)'],
  ['upper-bound', `${ddl()}SELECT * FROM T WHERE rowkey = 'a'`, ddl()],
  ['upper-bound', job("rowkey = MD5('a')"), job("rowkey = CAST('a' AS STRING)")],
  ['ambiguous', { source: '[a, z)', samples: 'g|800\np|1500' }, { source: '[a, z)', samples: 'g|800\np|1500\n|2000' }],
  [
    'options-not-intersected',
    '.prefix("job#").rowRange(ByteStringRange.unbounded().startClosed("job#5"))',
    '.prefix("job#").rowRange("job#5", "k")',
  ],
  ['long-key', `key ${'k'.repeat(4097)}`, `key ${'k'.repeat(4096)}`],
  ['skipped-lines', "list\nget 't', 'a'", "\nget 't', 'a'\n\n"],
])('%s fires, and its near miss does not (%#)', async (code, firing, nearMiss) => {
  expect(await codesOf(firing)).toContain(code);
  const quiet = (await explain(asRequest(nearMiss))).findings;
  expect(quiet.filter((finding) => finding.code === code || finding.severity !== 'note')).toEqual([]);
});

test('repeats collapse into one finding with a count', async () => {
  expect((await explain({ source: '[z, a)\n[y, b)\n[x, c)\n[a, b)' })).findings).toMatchObject([
    { code: 'empty-range', line: 1, message: expect.stringContaining('2 more') },
  ]);
});

describe('a fix removes its finding, and reads the keys that were meant', () => {
  const [prefix, halves, byte] = [['[u#, u$)'], [r`[\x00\x00, \x00\x05)`, r`[\xff\xfb, *)`], [r`[\x80, \x81)`]];
  test.each([
    ['prefix-end', '[u#, u#~)', prefix],
    ['prefix-end', job("rowkey >= 'u#' AND cf.n > 1 AND rowkey < 'u#~'"), prefix],
    ['prefix-end', job("rowkey BETWEEN 'u#' AND 'u#z'"), prefix],
    ['prefix-end', "'scan.row-range.start-closed' = 'u#', 'scan.row-range.end-open' = 'u#~'", prefix],
    ['prefix-end', 'scan.row-ranges: "[u#,u#~)"', prefix],
    ['prefix-end', r`b.rowRange("u#", "u#\uffff").build()`, prefix],
    ['prefix-end', r`scan 't', {STARTROW => 'u#', STOPROW => "u#\xff", LIMIT => 5}`, prefix],
    ['prefix-end', 'cbt -project p read t start=u# end=u#~ count=5', prefix],
    ['prefix-end', 'row_ranges { start_key_closed: "u#" end_key_open: "u#~" }', prefix],
    ['closed-end', { source: job("rowkey <= 'd'"), keys: ['d#1'] }, ['(*, e)']],
    ['closed-end', { source: '{"rowRanges": [{"endKeyClosed": "ZA=="}]}', keys: ['d#1'] }, ['(*, e)']],
    ['signed-order', r`[\xff\xfb, \x00\x05)`, halves],
    ['signed-order', job("cf.n > 1 AND rowkey >= x'fffb' AND rowkey < x'0005'", 'BYTES'), halves],
    [
      'signed-order',
      'scan.row-key-encoding=BASE64\nscan.row-range.start-closed=//s=\nscan.row-range.end-open=AAU=\ntable=t',
      halves,
    ],
    ['signed-order', r`scan 't', {STARTROW => "\xff\xfb", STOPROW => "\x00\x05"}`, halves],
    ['signed-order', 'q.range(ByteString.fromHex("fffb"), ByteString.fromHex("0005"));', halves],
    ['literal-escape', ddl('BYTES', r`'scan.row-prefix' = '\x80', 'scan.row-key-encoding' = 'UTF8'`), byte],
    ['literal-escape', r`'scan.row-ranges' = '[\x80,\x81)'`, byte],
    ['literal-escape', r`{"scan.row-prefix": "\\x80"}`, byte],
    ['literal-escape', job(r`rowkey IN ('a\x00', 'b')`), [r`[a\x00, a\x00]`, '[b, b]']],
    ['literal-escape', r`.prefix("\\x80")`, byte],
    ['literal-escape', r`scan 't', {ROWPREFIXFILTER => '\x80'}`, byte],
    ['literal-escape', r`cbt read t prefix='\x80'`, byte],
    ['literal-escape', r`cbt read t prefix=\x80`, byte],
    ['stray-space', "'scan.row-ranges' = '[a, m);[x ,y)'", ['[a, m)', '[x, y)']],
    [
      'options-not-intersected',
      "'scan.row-prefix' = 'job#',\n'table' = 't',\n'scan.row-range.start-closed' = 'job#5'",
      ['[job#5, job$)'],
    ],
    ['options-not-intersected', "scan 't', {ROWPREFIXFILTER => 'job#', STARTROW => 'job#5'}", ['[job#5, job$)']],
    ['not-pushed', job("rowkey LIKE 'u#%'"), prefix],
    ['not-pushed', job("rowkey LIKE 'u#%x'"), prefix],
    ['not-pushed', job("NOT rowkey LIKE 'u#%'"), ['(*, u#)', '[u$, *)']],
    ['not-pushed', job("SUBSTRING(rowkey, 1, 2) = 'u#'"), prefix],
    ['not-pushed', job('rowkey BETWEEN 1 AND 3', 'SMALLINT'), [r`[\x00\x01, \x00\x04)`]],
    ['overlap', 'prefix u#\nprefix u#1\n', prefix],
    ['overlap', "'scan.row-prefix' = 'u#1;u#'", prefix],
    ['refused', job("rowkey != 'a'"), ['(*, a)', '(a, *)']],
    ['refused', "'scan.row-prefx' = 'u#'", prefix],
  ])('%s (%#)', async (code, input, read) => {
    const request = asRequest(input);
    const { why, texts } = offeredFix(request, code);
    expect(why).toBeNull();
    const after = await explain({ ...request, source: texts[0] });
    expect([after.format, after.read]).toEqual([analyseScan(request).format.name, read]);
    expect(after.findings.filter((finding) => finding.code === code || finding.severity !== 'note')).toEqual([]);
  });
});

test.each([
  ["scan 't', {STARTROW => 'a', STOPROW => \"m\\x00\"}", '[a, m]', 'Reads the same keys'],
  ['[a, f)\n[x, y)', '[b, g)\n[w, y)', 'Adds 2 ranges, drops 1'],
  ['[a, m]', '[a, m)', 'Drops 1 range'],
])('comparing %j with %j', (before, after, headline) => {
  expect(summarise(compareReads(readJob({ source: before }).read, readJob({ source: after }).read)).headline).toBe(
    headline,
  );
});

test('a repeated line changes no finding', async () => {
  const source = '(b, d)\n[b, c)\n(*, z)';
  const { findings } = await explain({ source });
  expect(findings[0].message).toContain('“[b, c)” adds no rows');
  expect((await explain({ source: `${source}\n[b, c)` })).findings).toEqual(findings);
});

test('numbers of unequal length are found though all bounds share their first digits', async () => {
  const { findings } = await explain({ source: '[order#129, order#1299)\n[order#125, *)' });
  expect(findings[0].message).toContain('“129” and “1299” are compared as text');
});

test('of a repeated line, the first stays', async () => {
  const { configured } = await explain({ source: '(a, c)\n[x, y)\n(a, c)\n[a, b)\n[a, a)' });
  expect(configured).toEqual(['(a, c)', '[x, y)', '[a, b)']);
});
