import { expect, test } from 'vitest';
import { READING_PROTO, readingBytes, scanOf, written } from '../../src/testing/columns.ts';
import { run, scratchFile } from '../support/command.ts';
import { CBT, EMULATOR, startEmulator } from '../support/emulator.ts';

const long = (value) => written('BigInt64BE', 8, value);
const cellsAt = (at) => ({
  hits: long(1000 + at),
  pb: readingBytes({ device: 1 + at, firmware: `fw-${at}` }),
  note: Buffer.from(at === 3 ? '\x1b[2Jwiped' : 'ok'),
});
const SCAN = scanOf(
  Array.from({ length: 30 }, (_, at) =>
    Object.fromEntries(Object.entries(cellsAt(at)).map(([name, bytes]) => [`m:${name}`, bytes])),
  ),
);

test('decode prints every row, and nothing that drives the terminal', () => {
  const { status, stdout } = run(['decode', '-', '--types', scratchFile(READING_PROTO)], { input: SCAN });
  expect(status).toBe(0);
  expect(stdout).toMatch(/m:hits +m:note +m:pb\n.*BIGINT\? +STRING\? +protobuf acme.Reading\?\n/);
  expect(stdout).toMatch(/r29 +1029 +ok +\{"device": 30, "firmware": "fw-29"\}/);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('decode takes one value apart, and fails on an input without cells', () => {
  expect(run(['decode', '-'], { input: '0x089601120466772d32' }).stdout).toMatch(
    /^protobuf: \{"1": 150, "2": "fw-2"\}[^]*2 +"fw-2" +string +3 to 8/,
  );
  expect([
    run(['decode', '-'], { input: '' }).status,
    run(['decode', '-', '--layout', '{a}{b}'], { input: 'x' }).status,
  ]).toEqual([1, 2]);
});

test.skipIf(!EMULATOR || !CBT)('the real cbt, piped into decode, gives the values that were written', async () => {
  const emulator = await startEmulator();
  try {
    const keyAt = (at) => Buffer.concat([Buffer.from(`${['acme', 'globex'][at % 2]}\0`), long(at + 5)]);
    await emulator.createTable(
      'events',
      Array.from({ length: 40 }, (_, at) => [keyAt(at), cellsAt(at + 4)]),
    );
    const input = emulator.runCbt('cbt read events').stdout;
    const lines = run(['decode', '-', '--csv'], { input }).stdout.trim().split('\n');
    expect([lines.length, lines[0], lines[1].replace(/^[^,]*,/, '')]).toEqual([
      41,
      'rowkey,text,id,m:hits,m:note,m:pb',
      'acme,5,1004,ok,"{""1"": 5, ""3"": ""fw-4""}"',
    ]);
  } finally {
    await emulator.stop();
  }
});
