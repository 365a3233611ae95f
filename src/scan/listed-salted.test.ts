import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../core/base/edits.ts';
import { readLayout } from '../layout/read-layout.ts';
import { analyseScan } from './analysis/analyse.ts';
import { rangesAroundGroup } from './edit/around-keys.ts';
import { widen } from './edit/widen.ts';
import { groupAsText, groupSummaries } from './explain/listed/summary.ts';
import { scanReport } from './explain/report.ts';
import { scanResult } from './explain/result.ts';
import { scanVerdict } from './explain/verdict.ts';
import { analysed, groupsOf, idKeys, lines, salted, widenedText } from '../testing/listed.ts';

test('under a salt, missed keys are grouped across the buckets, and the job is widened in every bucket', async () => {
  const layout = '{salt:uint8 = crc32(id) % 4}{tenant}#{id}';
  const analysis = await analysed(
    'tenant = globex',
    lines([...salted(['globex']), ...salted(['acme', 'zeta']).filter((key) => key[0] < '\x02')]),
    { layout },
  );
  expect(scanVerdict(analysis).detail).toMatch(
    /^They are outside the ranges of every salt bucket. 6 of those have “tenant acme”/,
  );
  expect(groupsOf(analysis).slice(0, 2)).toEqual(
    ['acme', 'zeta'].map((tenant) => [
      6,
      'Not read: outside the ranges of every salt bucket',
      `have “tenant ${tenant}”`,
    ]),
  );
  expect(
    scanReport(
      analyseScan({
        source: applyEdits(analysis.source, widen(analysis, rangesAroundGroup(analysis, 0)).written.edits),
        layout,
      }),
    ).read,
  ).toEqual(
    scanReport(analyseScan({ source: 'tenant = globex\ntenant = acme and id >= 100 and id < 10:', layout })).read,
  );
});

test('keys in a forgotten bucket are a group of their own, and each group widens the job only for itself', async () => {
  const layout = '{salt:uint8 = % 4}{tenant}#{id:uint8}{n:uint8}';
  const keys = [
    '\x03acme#\x0b\x01',
    '\x03acme#\x0c\x02',
    '\x03acme#\x12\x03',
    '\x03acme#\x50\x01',
    '\x01zeta#\x0b\x01',
  ];
  const source = 'salt in (0, 1, 2) and tenant = acme and id between 10 and 19';
  const analysis = await analysed(source, lines(keys), { layout });
  expect(groupsOf(analysis).map((group) => group.slice(0, 2))).toEqual([
    [3, 'Not read: in a salt bucket that reads less than others'],
    [1, 'Not read: outside the ranges of every salt bucket'],
    [1, 'Not read: outside the ranges of every salt bucket'],
  ]);
  const readBy = (text) => scanReport(analyseScan({ source: text, layout })).read;
  const widened = (group) => applyEdits(source, widen(analysis, rangesAroundGroup(analysis, group)).written.edits);
  expect(readBy(widened(0))).toEqual(readBy('tenant = acme and id between 10 and 19'));
  expect([widened(1), widened(2)].sort()).toEqual([
    `${source}\ntenant = acme and id = 80`,
    `${source}\ntenant = zeta and id = 11 and n = 1`,
  ]);
});

test('beside a query, added keys get lines of their own, without its other conditions', async () => {
  const source = 'tenant = a and id between 10 and 19 and n = 7';
  const keys = lines([...idKeys('\x00a#', [20]), ...idKeys('\x02a#', [21])]);
  expect(await widenedText(source, keys, '{salt:uint8 = % 4}{tenant}#{id:uint8}{n:uint8}')).toBe(
    `${source}\ntenant = a and id between 20 and 21`,
  );
});

test('too many single values under a salt are added as one stretch', async () => {
  const keys = lines(idKeys('\x01a#', [30, 32, 34, 36, 38, 40]));
  expect(await widenedText('tenant = a and id = 1', keys, '{salt:uint8 = % 12}{tenant}#{id:uint8}{n:uint8}')).toBe(
    'tenant = a and id = 1\ntenant = a and id between 30 and 40',
  );
});

test('a salt that is not the first part groups and widens in the same way', async () => {
  const layout = '{tenant}#{salt:uint8 = % 3}{id:uint8}{n:uint8}';
  const source = 'tenant = a and salt in (0, 1) and id between 10 and 19';
  const keys = lines([...idKeys('a#\x02', [11, 12]), ...idKeys('a#\x01', [50])]);
  expect(await widenedText(source, keys, layout, 0)).toBe(
    `${source}\ntenant = a and salt = 2 and id between 10 and 19`,
  );
  expect(await widenedText(source, keys, layout, 1)).toBe(`${source}\ntenant = a and id = 50`);
});

test('a query takes a year as a year, and no bucket that the salt lacks', () => {
  const reportOf = (source) => scanReport(analyseScan({ source, layout: '{salt:uint8 = % 2}{time:int64 millis}' }));
  expect(reportOf('time = 2026').read).toEqual(reportOf('time between 2026-01-01 and 2026-12-31').read);
  expect(reportOf('salt = 2')).toMatchObject({ read: [], findings: [{ code: 'reads-nothing' }] });
});

test.each([
  ['{salt:uint8 = % 4}{tenant}#{id:uint8}', (rows) => `tenant,id\n${rows.join('\n')}`],
  ['{tenant}#{salt:digits = % 4}|{id:uint8}', (rows) => `id;tenant\n${rows.map(([t, id]) => `${id};${t}`).join('\n')}`],
  ['{salt:hex(2) = % 4}{tenant}#{id:uint8}', (rows) => rows.map(([t, id]) => `tenant = ${t}, id = ${id}`).join('\n')],
])('parts without a salt of unknown hash are tried in every bucket: %s', async (layout, write) => {
  const keys = write([
    ['a', 1],
    ['a', 1],
    ['a', 2],
    ['a', 15],
    ['a', 16],
    ['a', 17],
    ['b', 1],
  ]);
  const source = 'tenant = a and id between 0 and 9\ntenant = a and salt = 1 and id between 10 and 19';
  const analysis = await analysed(source, keys, { layout });
  expect(groupSummaries(analysis).map(({ fate, count }) => [fate, count])).toEqual([
    ['not read', 1],
    ['by bucket', 3],
    ['returned', 2],
  ]);
  expect(scanVerdict(analysis)).toMatchObject({
    headline: '1 of your 6 keys is not read',
    detail: expect.stringContaining('3 depend on their salt bucket and 2 are read and returned. The list has no salt'),
  });
  expect(scanResult(analysis).listed).toMatchObject({ repeats: 1, keysPerEntry: 4 });
  expect(groupAsText(analysis, 0)).toBe(`${write([['b', 1]])}\n`);
  const widened = await analysed(await widenedText(source, keys, layout, 1), keys, { layout });
  expect(groupSummaries(widened).map(({ count }) => count)).toEqual([1, 5]);
});

test('keys that are tried in every bucket are not said to share one', async () => {
  const keys = `tenant,id\n${Array.from({ length: 30 }, (_, at) => `acme,${7 * at}`).join('\n')}`;
  const analysis = await analysed('', keys, { layout: '{salt:uint8 = % 4}{tenant}#{id:uint8}' });
  expect(groupsOf(analysis)).toEqual([[30, 'There is no job yet', 'have “tenant acme”']]);
});

test('with no job, salted keys of two tenants stay one group', async () => {
  const analysis = await analysed('', lines(salted(['acme', 'globex'])), { layout: '{salt:uint8 = % 4}{tenant}#{id}' });
  expect(groupSummaries(analysis).map(({ count }) => count)).toEqual([24]);
});

test('keys that are tried in every bucket count once in the map', async () => {
  const keys = `tenant,id\n${Array.from({ length: 30 }, (_, at) => `${at < 20 ? 'a' : 'b'},${at}`).join('\n')}`;
  const { map } = scanResult(await analysed('', keys, { layout: '{salt:uint8 = % 4}{tenant}#{id:uint8}' }));
  expect(map.blocks.map(({ amountLabel }) => amountLabel)).toEqual(['20 keys', '10 keys']);
});

test('beside a list, the verdict still says which bucket reads less', async () => {
  const source = 'salt in (0, 1, 2) and id between 10 and 19\nsalt = 3 and id between 10 and 15';
  const analysis = await analysed(source, 'a\nb', { layout: '{salt:uint8 = % 4}{id:uint8}{n:uint8}' });
  expect(scanVerdict(analysis).detail).toContain('Bucket 3 reads “id 10 to 15” instead.');
});

test('under a later salt, each tenant is a group, and a narrow hole beside the job is taken in', async () => {
  const layout = '{tenant}#{salt:uint8 = % 3}{id:uint8}{n:uint8}';
  const keys = lines([...idKeys('a#\x01', [21, 30, 40]), ...idKeys('a#\x02', [35]), ...idKeys('b#\x00', [1, 2])]);
  const source = 'tenant = a and id between 10 and 19';
  expect(groupSummaries(await analysed(source, keys, { layout })).map(({ count }) => count)).toEqual([4, 2]);
  const plain = '{tenant}#{id:uint8}{n:uint8}';
  expect(await widenedText(source, lines(idKeys('a#', [21, 30, 40])), plain)).toContain('id between 20 and 40');
  expect(await widenedText(source, lines(idKeys('a#', [31, 35, 40])), plain)).toContain('id between 31 and 40');
});

test('with no job, a block in every bucket becomes one query', async () => {
  const layout = 'ev#{salt:digits(3) = % 100}#{region}#{id}';
  const analysis = await analysed('', 'ev#007#emea#1\nev#008#emea#2', { layout });
  const { written } = widen(analysis, scanResult(analysis).map.blocks[0].ranges);
  expect(applyEdits('', written.edits)).toBe('region = emea');
});

test.each([
  '{salt:uint8 = % 3}{tenant}#{id:uint8}{n:uint8}',
  'p/{salt:digits = % 11}-{tenant}#{id:uint8}{n:uint8}',
  '{tenant}#{salt:uint8 = % 3}{id:uint8}{n:uint8}',
])(
  'an entry without its salt has the fate that all its buckets agree on, and widening reads it: %s',
  async (layout) => {
    const parsed = readLayout(layout);
    const buckets = parsed.parts.find(({ salt }) => salt).salt.values.map((_, at) => String(at));
    const [tenant, id] = [fc.constantFrom('a', 'ab', 'c'), fc.integer({ min: 0, max: 40 })];
    const query = fc.record({ tenant, low: id, span: id, salt: fc.constantFrom('', '', '0', '2') });
    const entries = fc.uniqueArray(fc.tuple(tenant, id), { minLength: 1, maxLength: 12, selector: String });
    const property = fc.asyncProperty(
      fc.array(query, { minLength: 1, maxLength: 3 }),
      entries,
      async (queries, rows) => {
        const source = queries
          .map(
            (each) =>
              `${each.salt && `salt = ${each.salt} and `}tenant = ${each.tenant} and id between ${each.low} and ${each.low + each.span}`,
          )
          .join('\n');
        const fateOf = ([name, number]) => {
          const reading = buckets.filter((bucket) =>
            queries.some(
              (each) =>
                each.tenant === name &&
                [bucket, ''].includes(each.salt) &&
                each.low <= number &&
                number <= each.low + each.span,
            ),
          );
          return { 0: 'not read', [buckets.length]: 'returned' }[reading.length] ?? 'by bucket';
        };
        const keys = `tenant,id,n\n${rows.map((row) => `${row.join()},1`).join('\n')}`;
        const rowsIn = (analysis, group) => groupAsText(analysis, group).trim().split('\n').slice(1);
        const analysis = await analysed(source, keys, { layout });
        const groups = groupSummaries(analysis);
        expect(
          groups.flatMap(({ fate }, group) => rowsIn(analysis, group).map((row) => `${row} ${fate}`)).sort(),
        ).toEqual(rows.map((row) => `${row.join()},1 ${fateOf(row)}`).sort());
        for (const group of groups.flatMap(({ fate }, at) => (fate === 'returned' ? [] : at))) {
          const outcome = widen(analysis, rangesAroundGroup(analysis, group));
          expect(outcome.why).toBeUndefined();
          const own = `tenant,id,n\n${rowsIn(analysis, group).join('\n')}`;
          const widened = await analysed(applyEdits(source, outcome.written.edits), own, { layout });
          expect(groupSummaries(widened).map(({ fate }) => fate)).toEqual(['returned']);
        }
      },
    );
    await fc.assert(property, { seed: 28, numRuns: 40 });
  },
);
