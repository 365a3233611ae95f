import { expect, test } from 'vitest';
import { chunkLog } from '../testing/cdc-log.ts';
import { CBT_READ } from '../testing/files.ts';
import { REGIONS, SAMPLE_PASTES, SCAN_PASTES, SPLITS } from '../testing/pastes.ts';
import { ddl, job } from '../testing/samples.ts';
import { explain } from './explain.ts';
import { readFileText } from './file-intake.ts';
import { encodeFragment } from './link.ts';
import { isMisplaced, route, storedWorkIn } from './router.ts';
import { makeDocument } from './schema.ts';
import { takeIn } from './take-in.ts';

const placeOf = (text, tab = 'scan', shown = []) => {
  const slot = route(text, { tab, shown })?.slot;
  return slot && `${slot.view}.${slot.field}`;
};
const ROWS = "scan 't'\nROW  COLUMN+CELL\n r column=m:n, timestamp=1, value=7\n";
const LOG = chunkLog('a.b', [5]);

test.each([
  ...SCAN_PASTES.map(([, text]) => [text, 'scan.source']),
  ...[...SAMPLE_PASTES, REGIONS, SPLITS].map((text) => [text, 'scan.samples']),
  [`${job("rowkey = 'a'")} oops (`, 'scan.source'],
  [job(`rowkey = '${LOG.split(' - ')[1].split('\n')[0].replaceAll("'", "''")}'`), 'scan.source'],
  [ROWS, 'decode.cells'],
  [CBT_READ, 'decode.cells'],
  [LOG, 'chunks.source'],
  ['{"before": null, "after": {"id": 1}}', 'chunks.event'],
])('%s has one place, from every view', (text, place) => {
  expect(['scan', 'decode', 'chunks'].map((tab) => placeOf(text, tab))).toEqual([place, place, place]);
});

test.each([
  '',
  'https://example.com/a?b=c',
  'Can you look at this job for me?',
  'Select all rows from the table please',
  'Create table for the report tomorrow',
  '# Notes\n\nSelect a table from the list. Then run it (twice).\n',
  'key takeaways\nWe should scan less.',
  '{}',
  '{"name": "app", "tableName": "x", "rows": {"a": 1}}',
  '[a link](https://example.com)\nand some words',
  'for i in\n  range(3): print(i)',
  'name,age,city\nAda,36,London\nAlan,41,Wilmslow and more',
])('%j has no place', (text) => {
  expect(['scan', 'decode', 'chunks'].map((tab) => placeOf(text, tab))).toEqual([undefined, undefined, undefined]);
});

test.each(['+----+\n| id |\n+----+\n| 7 |\n+----+', 'id,name\n1,bob\n2,eve'])('%j is real keys in Chunks', (text) => {
  expect(placeOf(text, 'chunks')).toBe('chunks.column');
});

test('a bare key, a list of them and a DDL go where the user is looking', () => {
  expect(['scan', 'decode', 'chunks'].map((tab) => placeOf('user#17', tab))).toEqual([
    'scan.pins',
    'decode.value',
    'chunks.keys',
  ]);
  expect(['scan', 'decode'].map((tab) => placeOf('a#1\nb#2', tab))).toEqual(['scan.keys', 'decode.cells']);
  expect([[], [{ view: 'decode', field: 'ddl' }]].map((shown) => placeOf(ddl(), 'decode', shown))).toEqual([
    'scan.source',
    'decode.ddl',
  ]);
});

test("only another view's output leaves the editor that it is pasted into", () => {
  const inJob = (text) => isMisplaced(text, { view: 'scan', field: 'source' });
  expect([LOG, CBT_READ, ROWS, 'g,800'].map(inJob)).toEqual([true, true, false, false]);
});

test('a text that fits two formats equally says so, and either can be chosen', async () => {
  const source = 'hbase.mapreduce.scan.row.start=m\ncbt read t prefix=a';
  const { format, findings } = await explain({ source });
  expect([format, findings.find(({ code }) => code === 'ambiguous')?.message]).toEqual([
    'options',
    expect.stringContaining('fits cbt just as well'),
  ]);
  expect((await explain({ source, format: 'cbt' })).read).toEqual(['[a, b)']);
});

test('a job that mentions a link is a job', () => {
  const link = `https://h/#${encodeFragment(makeDocument())}`;
  expect(
    [`Look: ${link}`, `-- ${link}\n${ddl()}`, `# ${link}\n[a, b)`].map((text) => storedWorkIn(text)?.what),
  ).toEqual(['link', undefined, undefined]);
});

test('a plan file that quotes a log stays whole, in any order and inside a fence', async () => {
  const json = JSON.stringify({ tab: 'chunks', chunks: { source: LOG }, keyspan: 1 });
  const { text } = await readFileText([Buffer.from(`Plan:\n\`\`\`json\n${json}\n\`\`\``)], true);
  expect(storedWorkIn(text).document.chunks.source).toBe(LOG);
  expect((await explain({ source: text })).chunks).toHaveLength(2);
});

test('Design takes keys, rows and split points, and leaves a job and a log to their views', () => {
  const texts = [
    'a#1\nb#2',
    'rowkey,size\na,1\nb,2',
    ROWS,
    CBT_READ,
    SPLITS,
    REGIONS,
    job("rowkey = 'a'"),
    '[a, b)\n[c, d)',
    LOG,
  ];
  expect(texts.map((text) => placeOf(text, 'design'))).toEqual([
    ...Array(4).fill('design.keys'),
    ...Array(2).fill('design.splits'),
    ...Array(2).fill('scan.source'),
    'chunks.source',
  ]);
});

test('a table whose columns name the layout’s parts is a list of keys', () => {
  const routeOf = (header, layout) =>
    route(`${header}\n7,pay,2026-03-26 23:49:31\n8,view,2026-03-27 01:00:00`, {
      tab: 'scan',
      shown: [],
      layout: layout && { text: layout, isKept: true },
    });
  const layout = '{account:int64}{kind}#{ts:int64 millis}';
  expect(routeOf('Account,kind,ts', layout)).toMatchObject({ slot: { field: 'keys' }, isClear: true });
  expect(routeOf('account_id,eventKind,at', layout)).toMatchObject({ slot: { field: 'keys' }, isClear: false });
  expect(routeOf('account,kind,ts')).toBeUndefined();
});

const arrivalOf = (text, layout) =>
  takeIn({ blob: new Blob([text]), isFile: false, visible: { tab: 'scan', shown: [], layout } }).catch(() => ({}));

test.each([
  ['{salt:uint8 = % 8}{tenant}\\x00{id:int64}\n', true],
  ['user#{id}#{day:yyyyMMdd}', true],
  ['{id:int64}', true],
  ['export DB_PASSWORD=a; mysql -h ${HOST} -P ${PORT}', false],
  ['password: a\nhost: {b}{c}', false],
  ['jdbc:mysql://bob:a@${host}:${port}/db', false],
  ['http://{host}/{path}', false],
  ['Hi {name}, see {you}', false],
  ['import { foo } from "bar"', false],
])('%s is a layout: %s', async (text, isLayout) => {
  expect('layout' in (await arrivalOf(text))).toBe(isLayout);
});

test.each([
  ['tenant,id\nacme,5\nbeta,7\nglobex,9', 'keys'],
  ['tenant = acme, id = 5\ntenant = globex, id = 9', 'keys'],
  ['tenant = acme and id = 5\ntenant = globex and id = 9', 'source'],
  ['tenant = acme\ntenant = globex', 'source'],
  ['key,offset\na,5\nb,7', 'samples'],
])('with a kept layout, %j goes to the %s', async (text, field) => {
  const layout = { text: '{salt:uint8 = % 8}{tenant}#{id:int64}', isKept: true };
  expect(await arrivalOf(text, layout)).toMatchObject({ slot: { field } });
});
