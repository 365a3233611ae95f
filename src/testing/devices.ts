import { formatBareKey } from '../core/keys/escaped.ts';
import { written } from './columns.ts';
import { random } from './samples.ts';

/* A table of readings in which one tenant holds most of the rows, and a job that leaves some of its devices out. */

export const DEVICES_LAYOUT = '{tenant}\\x00{device:int64}{time:int64 millis reversed}';

const prefixOf = (tenant, device) => `${tenant}\0${written('BigInt64BE', 8, device).toString('latin1')}`;

export const deviceKey = (tenant, device, time) =>
  prefixOf(tenant, device) + written('BigInt64BE', 8, 2n ** 63n - 1n - BigInt(time)).toString('latin1');

const TENANTS = { acme: 0.14, bluesky: 0.05, globex: 0.72, hooli: 0.04, initech: 0.03, umbrella: 0.02 };
const NOON = Date.UTC(2026, 11, 27, 12);

/** Its keys, in order. */
export function devicesTable(rows) {
  const next = random(7);
  const keysOf = ([tenant, share]) =>
    Array.from({ length: share * rows }, () =>
      deviceKey(tenant, 1 + Math.floor(next() * 280), NOON - Math.floor(next() * 2e9)),
    );
  return Object.entries(TENANTS).flatMap(keysOf).sort();
}

/** At even steps, of a table of 21 GiB. */
export function samplesOf(keys, count) {
  const offsetOf = (row) => Math.round((21 * 2 ** 30 * row) / keys.length);
  const rows = Array.from({ length: count }, (_, at) => Math.floor(((at + 1) * keys.length) / (count + 1)));
  return `${rows.map((row) => `${formatBareKey(keys[row])},${offsetOf(row)}\n`).join('')},${offsetOf(keys.length)}\n`;
}

export const MISSING_JOB = `CREATE TABLE events (
  rowkey BYTES, d ROW<status STRING>
) WITH (
  'connector' = 'bigtable',
  'table' = 'events',
  'scan.row-key-encoding' = 'BASE64',
  'scan.row-prefix' = '${btoa('acme\0')}',
  'scan.row-ranges' = '[${btoa('globex\0')},${btoa(prefixOf('globex', 128))});[${btoa(prefixOf('globex', 256))},)'
);
`;

/** Of these 300, the job leaves out 280. */
export function missingKeys() {
  const next = random(3);
  const time = () => NOON + 7_320_000 + Math.floor(next() * 420_000);
  return Array.from({ length: 300 }, (_, at) =>
    at < 280
      ? deviceKey('globex', 128 + (at % 128), time())
      : deviceKey(at % 2 ? 'acme' : 'globex', 1 + Math.floor(next() * 127), time()),
  );
}
