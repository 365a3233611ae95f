// Starts Google's emulator, fills a table with binary rows, and serves the page against it.
import { encoder, parseType } from '../src/index.ts';
import { makeDocument } from '../src/document/schema.ts';
import { encodeFragment } from '../src/document/link.ts';
import { serve } from './support/command.ts';
import { EMULATOR, startEmulator } from './support/emulator.ts';
import { random } from '../src/testing/samples.ts';

if (!EMULATOR) {
  console.error(`The demo needs Google's Bigtable emulator, cbtemulator, which comes with the Cloud SDK:
  gcloud components install bigtable                       if you installed the SDK from its archive
  sudo apt-get install google-cloud-cli-bigtable-emulator  if you installed it with apt`);
  process.exit(1);
}

const encode = (type: string, value: string | number | bigint): Uint8Array => encoder(parseType(type))(value);
const next = random(7);

// The key is a tenant (INT), a device (SMALLINT) and a reversed timestamp.
const rows = Array.from({ length: 3000 }, (_, at) => {
  const time = Date.UTC(2026, 2, 4) + at * 60_000;
  const key = Buffer.concat([
    encode('INT', 40 + Math.floor(next() * 6)),
    encode('SMALLINT', Math.floor(next() * 20)),
    encode('BIGINT', 2n ** 63n - 1n - BigInt(time)),
  ]);
  const cells = {
    temp: encode('DOUBLE', Math.round(150 + next() * 120) / 10),
    cost: encode('DECIMAL(7, 2)', (next() * 90).toFixed(2)),
    state: encode('STRING', next() < 0.9 ? 'ok' : 'null'),
  };
  return [key, cells, String(time * 1000)];
});

const source = `CREATE TABLE readings (
  rowkey BYTES,
  m ROW<temp DOUBLE, cost DECIMAL(7, 2), state STRING>
) WITH (
  'connector' = 'bigtable',
  'project' = 'demo',
  'instance' = 'local',
  'table' = 'readings'
);

-- Tenants 42 and 43
SELECT * FROM readings
WHERE rowkey >= x'0000002a' AND rowkey < x'0000002c';
`;
const layout = '{tenant:int32}{device:int16}{at:int64 millis reversed}';

const emulator = await startEmulator('demo', 'local');
await emulator.createTable('readings', rows);
const server = await serve(['--project', 'demo', '--instance', 'local', '--emulator-endpoint', emulator.endpoint]);
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void Promise.all([server.stop(), emulator.stop()]));
console.error('Open this URL and press "Fetch samples". Ctrl-C stops the demo.');
console.log(`${server.url}#${encodeFragment(makeDocument({ scan: { source }, layout }))}`);
