import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodeCells, explain } from '../../index.ts';

const PLAIN = '{tenant}#{device:int16}{metric}';
const codesOf = ({ findings }) => findings.map(({ code }) => code);

test('a query gives ranges, which are told back as the same query', async () => {
  const source = 'tenant = a and device between 100 and 199';
  expect(await explain({ source, layout: PLAIN })).toMatchObject({
    format: 'parts',
    read: ['[a#\\x00d, a#\\x00\\xc8)'],
    byParts: [source],
    layout: PLAIN,
    findings: [],
  });
});

test('a condition that ranges cannot hold decides what is returned', async () => {
  const keys = ['tenant = a, device = 1, metric = t', 'tenant = a, device = 1, metric = u', 'a#\\x00', 'b#'];
  const report = await explain({ source: 'tenant = a and metric = t', layout: PLAIN, keys });
  expect([report.keys.map(({ returned }) => returned), codesOf(report)]).toEqual([
    [true, false, null, false],
    ['key-filter'],
  ]);
});

test('a query needs a layout that is given, and a guess changes nothing that is read', async () => {
  const samples = 'a#\\x00\\x00\\x00\\x01\nb#\\x00\\x00\\x00\\x07\nc#\\x00\\x00\\x01\\x02\n';
  expect(codesOf(await explain({ source: 'text = a', samples }))).toEqual(['syntax']);
  expect(await explain({ source: 'prefix a#', samples })).toMatchObject({
    layout: '{text}#{id:int32}',
    read: ['[a#, a$)'],
    byParts: ['text = a'],
  });
});

test('a comment holds for what is below it, and a given layout wins', async () => {
  const table = (name) =>
    `CREATE TABLE ${name} (k STRING, f ROW<v INT>, PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'hbase-2.2', 'table-name' = '${name}');`;
  const source = `-- keyspan: layout {a}#{b}\n${table('t')}\n-- keyspan: layout {c}|{d}\n${table('u')}\nSELECT * FROM t;\nSELECT * FROM u;`;
  const layoutOf = async (more) => (await explain({ source, ...more })).layout;
  expect([await layoutOf({ table: 't' }), await layoutOf({ table: 'u' }), await layoutOf({ layout: '{x}' })]).toEqual([
    '{a}#{b}',
    '{c}|{d}',
    '{x}',
  ]);
  const text = 'ROW  COLUMN+CELL\n p|q column=f:v, timestamp=1, value=\\x00\\x00\\x00\\x01\n';
  expect((await decodeCells({ text, source, layout: '{c}|{d}' })).cells[0].parts).toEqual([
    { name: 'c', value: 'p' },
    { name: 'd', value: 'q' },
  ]);
});

test('a layout that cannot be used is an error in that input', async () => {
  expect((await explain({ source: '[a, b)', layout: '{a}{b}' })).findings).toMatchObject([
    { code: 'syntax', input: 'layout' },
  ]);
});

describe('salt-gap', () => {
  const prefixes = (buckets, rest = 'a#') => buckets.map((bucket) => `prefix ${bucket}${rest}`).join('\n');
  const titlesOf = async (source, salt) =>
    (await explain({ source, layout: `{salt:digits(1) = ${salt}}{user}#{n}` })).findings.flatMap(({ code, message }) =>
      code === 'salt-gap' ? message.split('. ')[0] : [],
    );

  test('names the buckets that are not read, or read less', async () => {
    expect(await titlesOf(`${prefixes([0, 1])}\n${prefixes([2], 'a#x')}`, '% 4')).toEqual([
      'Bucket 3 of “salt” is not read',
      'Bucket 2 of “salt” reads less than others',
    ]);
  });

  test('is quiet for a query whose bucket Keyspan has worked out', async () => {
    expect(await titlesOf('n = 7', 'crc32(n) % 4')).toEqual([]);
  });

  test('is quiet when all are read alike, or the bucket is known', async () => {
    expect(await titlesOf(prefixes([0, 1, 2, 3]), '% 4')).toEqual([]);
    expect(await titlesOf(prefixes([crc32('a') % 4]), 'crc32(user) % 4')).toEqual([]);
    expect(await titlesOf(prefixes([(crc32('a') + 1) % 4]), 'crc32(user) % 4')).toEqual([
      `Bucket ${crc32('a') % 4} of “salt” is not read`,
    ]);
  });
});

test('samples that look like hex are read as text, and a note says so', async () => {
  const { findings } = await explain({ source: '[a, z)', samples: '0x6700,100\n0x6800,200\n,300' });
  expect(findings).toMatchObject([
    { code: 'ambiguous', input: 'samples', message: expect.stringContaining('\\x67\\x00') },
  ]);
});
