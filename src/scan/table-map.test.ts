import { expect, test } from 'vitest';
import { whenLoaded } from '../core/base/on-demand.ts';
import { textAt } from '../core/base/packed.ts';
import { shareBetween } from '../picture/shares.ts';
import { DEVICES_LAYOUT, devicesTable, samplesOf } from '../testing/devices.ts';
import { random } from '../testing/samples.ts';
import { analyseScan } from './analysis/analyse.ts';
import { tableMapOf } from './analysis/table-map.ts';
import { scanResult } from './explain/result.ts';
import { scanVerdict } from './explain/verdict.ts';

const analysed = (request) => whenLoaded(() => analyseScan({ source: '', ...request }));

test('samples alone say who holds the data', async () => {
  const analysis = await analysed({ samples: samplesOf(devicesTable(6000), 61), layout: DEVICES_LAYOUT });
  expect(scanVerdict(analysis).headline).toMatch(/^Tenant “globex” holds about 7[1-3]% of the table/);
  expect(
    scanResult(analysis)
      .map.blocks.slice(0, 2)
      .map(({ value }) => value),
  ).toEqual(['globex', 'acme']);
});

test('a share always holds the truth, and few samples say that they are few', async () => {
  const table = devicesTable(4000);
  for (const count of [2, 5, 20, 300]) {
    const analysis = await analysed({ samples: samplesOf(table, count) });
    const map = tableMapOf(analysis);
    for (const tenant of ['acme', 'globex', 'hooli', 'nobody']) {
      const truth = (map.total * table.filter((key) => key.startsWith(`${tenant}\0`)).length) / table.length;
      const { least, most } = shareBetween(map, `${tenant}\0`, `${tenant}\x01`);
      expect(least <= truth && truth <= most, `${tenant} by ${count}`).toBe(true);
    }
    expect(scanVerdict(analysis).detail.includes('so few')).toBe(count < 8);
  }
});

test('without a layout the map goes by prefixes, and under a salt by the next part', async () => {
  const next = random(2);
  const names = Array.from({ length: 4000 }, (_, at) => `${next() < 0.6 ? 'big' : `t${at % 9}`}#${at}`);
  const headlineOf = async (keys, layout) =>
    scanVerdict(await analysed({ samples: samplesOf(keys.toSorted(), 400), layout })).headline;
  expect(await headlineOf(names.map((name) => `user#${name}`))).toMatch(
    /^Prefix “user#big#” holds about (?:59|6[01])%/,
  );
  expect(
    await headlineOf(
      names.map((name, at) => `${at % 4}|${name}`),
      '{salt:digits(1) = % 4}|{tenant}#{id}',
    ),
  ).toMatch(/^Tenant “big” holds about (?:59|6[01])%/);
});

test.each([
  ['{salt:uint8 = % 5}{tenant}#{id}', (bucket) => String.fromCharCode(bucket), ''],
  ['t/{salt:digits = % 12}-{tenant}#{id}', (bucket) => `t/${bucket}-`, 't/'],
])('a salted map is folded onto one axis, and its shares hold the truth: %s', async (layout, headOf, lead) => {
  const next = random(28);
  const buckets = Number(/% (\d+)/.exec(layout)[1]);
  const table = Array.from(
    { length: 9000 },
    (_, at) => `${headOf(Math.floor(next() ** 2 * buckets))}${next() < 0.6 ? 'big' : `t${at % 3}`}#${at}`,
  ).sort();
  const { buckets: folded, map } = scanResult(await analysed({ samples: samplesOf(table, 900), layout }));
  for (const tenant of ['big', 't0', 't2', 'nobody']) {
    const truth = (folded.map.total * table.filter((key) => key.includes(`${tenant}#`)).length) / table.length;
    const { least, most } = shareBetween(folded.map, `${lead}${tenant}#`, `${lead}${tenant}$`);
    expect([least <= truth, truth <= most, most - least < 0.03 * folded.map.total]).toEqual([true, true, true]);
  }
  expect(textAt(folded.lanes[0].labels, 0)).toMatch(/^Largest: salt 0 with/);
  expect(map.blocks[0].ranges.map(({ start }) => start)).toEqual(
    Array.from({ length: buckets }, (_, bucket) => `${headOf(bucket)}big#`),
  );
});
