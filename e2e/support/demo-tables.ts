import { readingBytes, written } from '../../src/testing/columns.ts';
import { devicesTable } from '../../src/testing/devices.ts';
import { random } from '../../src/testing/samples.ts';

/** `readings` has binary keys, one giant tenant and protobuf cells. `sites` is too small to have many samples. */
export async function fillDemoTables(emulator) {
  const next = random(7);
  const readingOf = (key) => {
    const device = Number(Buffer.from(key, 'latin1').readBigInt64BE(key.indexOf('\0') + 1));
    const reading = readingBytes({
      device,
      celsius: Math.round(150 + next() * 120) / 10,
      firmware: `2.${device % 4}.1`,
    });
    return [Buffer.from(key, 'latin1'), { reading, uptime: written('BigInt64BE', 8, Math.floor(next() * 90_000)) }];
  };
  await emulator.createTable('readings', devicesTable(8000).map(readingOf));
  const siteOf = (_, at) => [
    `${['eu', 'eu', 'eu', 'us', 'ap'][at % 5]}#site-${100 + at}`,
    { floors: written('Int32BE', 4, 1 + (at % 9)) },
  ];
  await emulator.createTable('sites', Array.from({ length: 60 }, siteOf));
}
