import { expect, test } from 'vitest';
import { applyEdits } from '../core/base/edits.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { makeDocument } from '../document/schema.ts';
import { shareable } from '../document/sharing/share.ts';
import { readLayout } from '../layout/read-layout.ts';
import { deviceKey, DEVICES_LAYOUT, devicesTable, missingKeys, MISSING_JOB, samplesOf } from '../testing/devices.ts';
import { ddl, job, random } from '../testing/samples.ts';
import { analyseScan } from './analysis/analyse.ts';
import { traitsOf } from './analysis/listed/traits.ts';
import { tableMapOf } from './analysis/table-map.ts';
import { rangesAroundGroup } from './edit/around-keys.ts';
import { widen } from './edit/widen.ts';
import { groupAsText, groupSummaries, traitsInWords } from './explain/listed/summary.ts';
import { scanReport } from './explain/report.ts';
import { scanResult } from './explain/result.ts';
import { scanVerdict } from './explain/verdict.ts';
import { analysed, groupsOf, idKeys, lines, salted, widenedText } from '../testing/listed.ts';

test('a list is grouped by outcome and cause, with what each group shares', async () => {
  const analysis = await analysed(MISSING_JOB, lines(missingKeys()), { layout: DEVICES_LAYOUT });
  expect(scanVerdict(analysis).headline).toBe('280 of your 300 keys are not read');
  expect(groupsOf(analysis)).toEqual([
    [280, 'Not read: between two ranges', 'have “tenant globex, device 128 to 255”'],
    [20, 'Read and returned, if they have a column that the job asks for', 'have “device 7 to 113”'],
  ]);
  expect(scanReport(analysis).keys.map(({ key }) => key)).toHaveLength(300);
});

test('keys that a dot drops are told by the byte 0a', async () => {
  const keys = Array.from({ length: 3000 }, (_, at) => deviceKey('acme', 1 + (at % 50), 1_798_380_000_000 + 977 * at));
  const [dropped, kept] = groupsOf(
    await analysed("cbt read t prefix=acme regex='acme.*'", lines(keys), { layout: DEVICES_LAYOUT }),
  );
  expect(dropped).toEqual([
    keys.filter((key) => key.includes('\n')).length,
    expect.stringContaining('dropped by'),
    'hold the byte 0a',
  ]);
  expect(kept[0] + dropped[0]).toBe(3000);
});

test('groups agree with the report on each key', async () => {
  const next = random(5);
  const key = () => Array.from({ length: 1 + next() * 3 }, () => 'abcdefgh'[Math.floor(next() * 8)]).join('');
  for (let turn = 0; turn < 30; turn++) {
    const source = Array.from(
      { length: 1 + (turn % 9) },
      (_, at) => `cbt read t prefix=${key()}${at % 2 ? " regex='.*[a-d]'" : ''}`,
    ).join('\n');
    const analysis = await analysed(source, `rowkey\n${Array.from({ length: 200 }, key).join('\n')}`);
    const fates = new Map(
      scanReport(analysis).keys.map((each) => [
        each.key,
        each.read ? (each.returned ? 'returned' : 'dropped') : 'not read',
      ]),
    );
    const grouped = groupSummaries(analysis).flatMap(({ fate }, at) =>
      groupAsText(analysis, at)
        .trim()
        .split('\n')
        .map((own) => [own, fate]),
    );
    expect(new Map(grouped)).toEqual(fates);
  }
});

test('keys that are picked blindly share nothing', () => {
  const next = random(9);
  const layout = readLayout(DEVICES_LAYOUT);
  const table = devicesTable(3000);
  let claims = 0;
  for (let turn = 0; turn < 200; turn++) {
    const share = [0.0007, 0.002, 0.01, 0.1][turn % 4];
    const picked = table.slice(0, 1500).map(() => next() < 2 * share);
    const [own, others] = [true, false].map((is) => table.filter((_, at) => at % 2 === 0 && picked[at >> 1] === is));
    if (own.length > 0 && traitsInWords(traitsOf(own, others, turn % 8 < 4 ? layout : undefined)) !== '') claims++;
  }
  expect(claims).toBeLessThanOrEqual(2);
});

test('with no job, a list says what its keys share', async () => {
  const missed = missingKeys().filter((key) => key.startsWith('globex') && key.charCodeAt(14) >= 128);
  const { headline } = scanVerdict(await analysed('', lines(missed), { layout: DEVICES_LAYOUT }));
  expect(headline).toMatch(/^Your 280 keys all have “tenant globex, device 128 to 255, time 2026-12-27 14:0/);
});

test('lines that are no keys are counted and listed, and repeats count once', async () => {
  const analysis = await analysed(
    '[a, b)',
    `${['0x6101', '0x6102', '0x6102', '0x62ff', 'n/a', '0x6103'].join('\n')}\n`,
  );
  expect(scanVerdict(analysis).headline).toBe('1 of your 4 keys is not read');
  expect(analysis.findings).toMatchObject([{ code: 'skipped-lines', input: 'keys', line: 5 }]);
  expect(groupAsText(analysis, 0)).toBe('62ff\n');
});

test.each([
  ['[a, c)\n[x, z)', 'm1\nm2\nb', ['[a, c)', '[m1, m3)', '[x, z)']],
  ['cbt read t prefix=a', 'm1\nm2', ['[a, b)', '[m1, m3)']],
  [job("rowkey >= 'a' AND rowkey < 'c'"), 'm1\nm2', ['[a, c)', '[m1, m3)']],
  [
    'table.getScanner(new Scan().withStartRow(Bytes.toBytes("a")).withStopRow(Bytes.toBytes("c")));',
    'm1\nm2',
    ['[a, m3)'],
  ],
  ['[a, z)\nintersect\n[a, c)', 'm1\nm2', ['[a, c)', '[m1, m3)']],
])('%j is widened to read a group', async (source, keys, read) => {
  const analysis = await analysed(source, keys);
  const { written } = await whenLoaded(() => widen(analysis, rangesAroundGroup(analysis, 0)));
  const after = await analysed(applyEdits(source, written.edits), keys);
  expect(scanReport(after).read).toEqual(read);
  expect(groupSummaries(after).map(({ fate }) => fate)).toEqual(['returned']);
});

test('keys from a live table stay out of a link, with every place that names one', async () => {
  const origins = { keys: { kind: 'live', label: '', isPrivate: true, rest: ['(secret9, *)'] } };
  const viewport = [
    { stop: 'secret1', at: 0 },
    { stop: 'secret9', at: 1 },
  ];
  const whole = makeDocument({
    scan: {
      keys: 'secret1\nsecret9',
      origins,
      viewport,
      selection: { lane: 'blocks', from: 'secret1', to: 'secret2' },
    },
  });
  expect(JSON.stringify(await whenLoaded(() => shareable(whole).document))).not.toContain('secret');
  expect((await whenLoaded(() => shareable(whole, { withPrivate: true }))).document.scan.keys).toBe('secret1\nsecret9');
});

const spelt = (keys, encoding) => keys.map((key) => Buffer.from(key, 'latin1').toString(encoding)).join('\n');
const headlineOf = async (...given) => scanVerdict(await analysed(...given)).headline;

test('a list gives one answer in any spelling, and with lines that are no keys', async () => {
  const keys = salted(['acme', 'globex']);
  for (const text of [lines(keys), spelt(keys, 'hex'), spelt(keys, 'base64')])
    for (const footer of ['', '\n-----\nTotal: 24 rows'])
      expect(await headlineOf('[\\x00, \\x01)', text + footer)).toBe('18 of your 24 keys are not read');
});

test('hex that may be text is in doubt when the job reads it only as hex, until a header says', async () => {
  const keys = spelt(['\x01\xfe\x03', '\x01\xfd\x9a', '\x02\xcc\x01'], 'hex');
  expect(scanVerdict(await analysed('prefix \\x01', keys)).kind).toBe('probable');
  expect(await headlineOf('prefix \\x01', `rowkey_hex\n${keys}`)).toBe('1 of your 3 keys is not read');
  expect(await headlineOf('prefix 01', keys)).toBe('1 of your 3 keys is not read');
});

test('the keys of one block do not make the map, and a prefix that all samples share is named', async () => {
  const samples = Array.from({ length: 20 }, (_, at) => `mega#${at % 10}${at}`).join('\n');
  const keys = lines(Array.from({ length: 50 }, (_, at) => `zeta#${at}`));
  expect(await headlineOf('', keys, { samples, fetchedKeys: 'some' })).toMatch(/^Prefix “mega#” holds 90 to 100%/);
  expect(tableMapOf(await analysed('', keys, { samples, fetchedKeys: 'all' })).unit).toBe('keys');
});

test('a pattern that would take very long on a key is not run on it', async () => {
  const analysis = await analysed("cbt read t regex='(.*a){900}b'", `${'a'.repeat(3000)}\nab`);
  expect(groupSummaries(analysis).map(({ fate }) => fate)).toEqual(['dropped', 'unknown']);
});

test.each([
  [job('cf.n > 1000'), true],
  [job("rowkey LIKE '%1' AND cf.n > 1000"), true],
  [job("rowkey LIKE '%1'"), false],
  [job("rowkey >= 'a'"), false],
  ["scan 't', {FILTER => \"ValueFilter(=, 'binary:x')\"}", true],
  ["scan 't', {TIMERANGE => [1, 2], FILTER => \"RowFilter(=, 'substring:1')\"}", true],
  ["scan 't', {FILTER => \"RowFilter(=, 'substring:1')\"}", false],
  ["scan 't', {FILTER => \"PrefixFilter('a') OR PrefixFilter('b')\"}", false],
  ['scan \'t\', {FILTER => "KeyOnlyFilter()"}', false],
  ["cbt read t regex='.*1'", false],
])('keys are only said to be returned where no filter on cells may drop them: %s', async (source, isFiltered) => {
  const analysis = await analysed(source, 'a1\nb1');
  const { headline, detail } = scanVerdict(analysis);
  expect(headline).toBe(`All 2 of your keys are read${isFiltered ? '' : ' and returned'}`);
  expect(detail.includes('A filter on cells, on line')).toBe(isFiltered);
  expect(scanReport(analysis).keys.map(({ returned }) => returned)).toEqual([true, true]);
});

test('what keys share by a guessed layout is only probable', async () => {
  const keys = lines(missingKeys().filter((key) => key.startsWith('globex')));
  expect(scanVerdict(await analysed('', keys)).kind).toBe('probable');
  expect(scanVerdict(await analysed('', keys, { layout: DEVICES_LAYOUT })).kind).toBe('known');
});

test('a header says that keys which could be hex are text', async () => {
  const keys = spelt(salted(['acme']), 'hex');
  expect(await headlineOf('prefix \\x00', keys)).toBe('9 of your 12 keys are not read');
  const asText = await analysed('prefix 0', `rowkey_text\n${keys}`);
  expect(scanVerdict(asText).headline).toBe('All 12 of your keys are read and returned');
  expect(asText.findings).toEqual([]);
});

test('a query that cannot be read is told what it lacks', async () => {
  const errorOf = async (...given) => (await analysed(...given)).findings[0];
  const samples = samplesOf(devicesTable(3000), 40);
  expect(await errorOf('text = acme', '', { samples })).toMatchObject({
    title: 'Keep the guessed layout to use this query',
    detail: expect.stringContaining('{text}\\x00{id:int64}'),
  });
  for (const query of ['tenant != acme', "tenant like 'a%'", 'tenant acme, device 1 to 5'])
    expect(await errorOf(`# keyspan: layout ${DEVICES_LAYOUT}\n${query}`, '')).toMatchObject({
      title: expect.stringContaining('Expected =, <'),
      line: 2,
    });
  const layout = '{salt:uint8 = % 4}{tenant}#{id}';
  expect((await errorOf('tenant = a', 'tenant = a, id = 1\nsalt = 2, tenant = a, id = 1', { layout })).title).toBe(
    'Give “salt” on every line, or on none',
  );
  expect((await errorOf("`rowkey` >= x'00' AND `rowkey` < x'01'", '')).title).toContain('without its table');
});

test.each([
  ["scan 't', {ROWPREFIXFILTER => 'a', COLUMNS => ['f:q'], VERSIONS => 3}", "{COLUMNS => ['f:q'], VERSIONS => 3}"],
  ["get 't', 'a', {COLUMN => 'f:q', TIMERANGE => [1, 2]}", "{COLUMN => 'f:q', TIMERANGE => [1, 2]}"],
  ["get 't', 'a', 'f:q', 'g'", "{COLUMNS => ['f:q', 'g']}"],
  ["get 't', 'a', ['f:q', 'g']", "{COLUMNS => ['f:q', 'g']}"],
])('each command that is added to %j asks for the same cells', async (source, options) => {
  expect((await widenedText(source, 'm1\nn2')).split('\n').slice(1, 3)).toEqual([
    `get 't', 'm1', ${options}`,
    `get 't', 'n2', ${options}`,
  ]);
  expect(await widenedText(source, 'm1\nm2')).toContain(`STOPROW => 'm3', ${options.slice(1)}`);
});

test('scattered keys are added to connector options, which cannot name one key', async () => {
  const source = await widenedText(ddl('STRING', "'scan.row-prefix' = 'acme#'"), 'globex#1\ninitech#2');
  expect(scanReport(analyseScan({ source })).read).toEqual([
    '[acme#, acme$)',
    '[globex#1, globex#2)',
    '[initech#2, initech#3)',
  ]);
});

test('keys of two tenants do not bring in the tenants between them', async () => {
  const keys = lines([...idKeys('b#', [20, 21, 22, 23, 24]), ...idKeys('x#', [1, 2, 3, 4, 5])]);
  expect(await widenedText('tenant = a', keys, '{tenant}#{id:uint8}{n:uint8}')).toBe(
    'tenant = a\ntenant = b and id between 20 and 24\ntenant = x and id between 1 and 5',
  );
});

test.each(["scan 't', {ROWPREFIXFILTER => 'a#'}", 'cbt read t prefix=a#'])(
  'a layout comment above %j is in use',
  (command) => {
    expect(analyseScan({ source: `# keyspan: layout {tenant}#{id}\n${command}` }).findings).toEqual([]);
  },
);

test('a guess from few keys says that its salt may have more buckets', async () => {
  const fitOf = async (count) => {
    const keys = Array.from(
      { length: count },
      (_, at) => String.fromCharCode(at % 6) + deviceKey('acme', 7 * at, 1_798_380_000_000 + 977 * at),
    );
    return scanResult(await analysed('', lines(keys))).layout.fit;
  };
  expect(await fitOf(12)).toBe('fits all 12 keys, but the salt may have more buckets');
  expect(await fitOf(60)).toBe('fits all 60 keys');
});

test('widening says how much more is read', async () => {
  const samples = `b,${2 ** 30}\nc,${2 ** 31}\nd,${2 ** 33}\n,${2 ** 34}`;
  const analysis = await analysed('[b, c)', 'c1\nc2', { samples });
  expect(widen(analysis, rangesAroundGroup(analysis, 0)).said).toContain(
    'It read about 1.0 GiB, and now reads at most 7.0 GiB.',
  );
});

test('parts are read as other tools write them', async () => {
  const keysOf = async (row) =>
    (await analysed('', `id;time\n${row}`, { layout: '{id:int32}{time:int64 seconds}' })).listed.keys;
  const plain = await keysOf('49;2026-03-04T05:06:07Z');
  expect(plain).toHaveLength(1);
  for (const row of ['49.0;2026-03-04 05:06:07+00', '49.00;2026-03-04T10:36:07+0530', '49;2026-03-04 00:06:07 -05:00'])
    expect(await keysOf(row)).toEqual(plain);
  expect(await keysOf('49.000;2026-03-04T05:06:07Z')).toEqual([]);
});

test('without a named column, the keys are those that fit the layout, or there is no answer', async () => {
  const layout = '{tenant}#{id:digits}';
  const found = await analysed('tenant = a', 'at,entry,note\n2026-01-01,a#1,x\n2026-01-02,b#2,y', { layout });
  expect(scanVerdict(found)).toMatchObject({
    headline: '1 of your 2 keys is not read',
    detail: expect.stringContaining('The keys are taken from “entry”.'),
  });
  const { findings } = await analysed('tenant = a', 'at,who,number\n2026-01-01,a,1\n2026-01-02,b,2', { layout });
  expect(findings).toMatchObject([{ code: 'syntax', detail: expect.stringContaining('name them “tenant” and “id”') }]);
});

test('with only the ranges, a filter on cells stays one', async () => {
  const sent = makeDocument({ scan: { source: job("rowkey >= 'b' AND cf.n > 1"), keys: 'b1\nb2' } });
  const { scan } = shareable(sent, { extent: 'ranges' }).document;
  expect(await headlineOf(scan.source, scan.keys)).toBe('All 2 of your keys are read');
});

test('without a layout, a column that is only guessed gives no sure answer', async () => {
  const rows = (tenantOf) => `tenant,device\n${[1, 2, 3, 4, 5].map((at) => `${tenantOf(at)},${at}`).join('\n')}`;
  expect(
    await headlineOf(
      '[a, b)',
      rows(() => 'acme'),
    ),
  ).toBe('This cannot be read');
  expect(
    await headlineOf(
      '[a, b)',
      rows((at) => `a${at}`),
    ),
  ).toMatch(/^Probably, all 5/);
});
