import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bytes } from '../../src/testing/fake-bigtable.ts';
import { job, random } from '../../src/testing/samples.ts';
import { scratchFolder } from '../../src/testing/files.ts';
import { run, scratchFile, writeTree } from '../support/command.ts';
import { EMULATOR, startEmulator } from '../support/emulator.ts';

const SAMPLES = `${'bcdefghijklm'
  .split('')
  .map((key, at) => `${key},${(at + 1) * 100}`)
  .join('\n')}\n,1300`;
const folder = (more = {}) => writeTree({ 'job.sql': job("rowkey >= 'b' AND cf.n > 1"), 's.csv': SAMPLES, ...more });
const INTO = ['shard', 'job.sql', '--samples', 's.csv', '--into'];

test('shard writes files that cover the job, and overwrites none', () => {
  const cwd = folder();
  const { jobs } = JSON.parse(run([...INTO, '3', '--json'], { cwd }).stdout);
  expect(jobs).toEqual([
    { read: ['[b, f)'], estimatedBytes: '400' },
    { read: ['[f, j)'], estimatedBytes: '400' },
    { read: ['[j, *)'], estimatedBytes: '400' },
  ]);
  expect(run([...INTO, '20', '--out', 'out'], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('only 12 jobs'),
  });
  const files = readdirSync(join(cwd, 'out')).map((name) => `out/${name}`);
  expect(readFileSync(join(cwd, files[9]), 'utf8')).toBe(job("rowkey >= 'k' AND rowkey < 'l' AND cf.n > 1"));
  expect(run([...INTO, '10', '--out', 'out'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Nothing was written'),
  });
  expect(run(['cover', 'job.sql', ...files], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('each key of the target once'),
  });
  const broken = run(['cover', 'job.sql', files[0], ...files.toSpliced(4, 1), '--json'], { cwd });
  expect([broken.status, JSON.parse(broken.stdout)]).toEqual([1, { missed: ['[f, g)'], twice: ['[b, c)'], extra: [] }]);
});

test('shard --after prints what is left, and says when nothing is', () => {
  const cwd = folder({ 'short.txt': '# keyspan: layout {tenant}#{id}\n[a, m)', 'job.sh': 'cbt read t' });
  expect(run(['shard', 'job.sql', '--after', 'k'], { cwd }).stdout).toBe(`${job("rowkey > 'k' AND cf.n > 1")}\n`);
  expect(run(['shard', 'short.txt', '--after', 'tenant = c'], { cwd }).stdout).toContain('[c$, m)');
  expect(run(['shard', 'short.txt', '--after', 'x', '--out', 'out'], { cwd })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('no job is left'),
  });
  expect(run(['shard', 'job.sh', '--after', 'x', '--out', 'out'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot be cut'),
  });
  expect(readdirSync(cwd)).not.toContain('out');
});

test('cover cannot tell while a job is probable, or lacks a value', () => {
  const cwd = writeTree({
    whole: '[a, z)',
    one: '[a, m)',
    probable: '# keyspan: probable\n[m, z)',
    open: '[${FROM}, z)',
  });
  const statusOf = (...args) => run(['cover', 'whole', 'one', ...args], { cwd }).status;
  expect([
    statusOf('probable'),
    statusOf('open'),
    statusOf('open', '--value', 'FROM=m'),
    statusOf('open', '--value', 'FROM=n'),
  ]).toEqual([2, 2, 0, 1]);
});

test.skipIf(!EMULATOR)("in Google's emulator, the pieces return each of the job's rows once", async () => {
  const emulator = await startEmulator();
  onTestFinished(() => emulator.stop());
  const next = random(26);
  const keys = [
    ...new Set(
      Array.from({ length: 200 }, () =>
        String.fromCharCode(...[0, 0, 0].map(() => [0, 1, 97, 128, 255][Math.floor(next() * 5)])).slice(
          0,
          1 + next() * 3,
        ),
      ),
    ),
  ];
  await emulator.createTable(
    't',
    keys.map((key) => [bytes(key), { q: 'v' }]),
  );
  const base64 = (key) => bytes(key).toString('base64');
  const rows = {
    rowKeys: [base64('\x01a')],
    rowRanges: [{ startKeyOpen: base64('\0'), endKeyClosed: base64('\x01') }, { startKeyClosed: base64('a\x01') }],
  };
  const cwd = writeTree({
    'job.json': JSON.stringify({ rows }),
    keys: keys.map((key) => `0x${bytes(key).toString('hex')}`).join('\n'),
  });
  expect(run(['shard', 'job.json', '--into', '7', '--keys', 'keys', '--out', 'out'], { cwd }).status).toBe(0);
  const returned = [];
  for (const name of readdirSync(join(cwd, 'out')))
    returned.push(await emulator.readKeys('t', JSON.parse(readFileSync(join(cwd, 'out', name), 'utf8'))));
  expect(returned).toHaveLength(7);
  expect(returned.flat()).toEqual(await emulator.readKeys('t', { rows }));
  expect(Math.max(...returned.map(({ length }) => length))).toBe(Math.ceil(returned.flat().length / 7));
});

test('a query by parts is converted, whole or in pieces that cover it', () => {
  const query = scratchFile('tenant = acme and device between 1 and 200');
  const layout = ['--layout', '{tenant}#{device:int16}'];
  expect(run(['shard', query, ...layout, '--as', 'connector-options']).stdout).toContain('[YWNtZSMAAQ==,YWNtZSMAyQ==)');
  const [out, samples] = [scratchFolder(), scratchFile('acme#\\x00\\x40,100\n,200')];
  run(['shard', query, ...layout, '--as', 'connector-options', '--into', '2', '--samples', samples, '--out', out]);
  expect(run(['cover', query, join(out, 'job-1.sql'), join(out, 'job-2.sql'), ...layout]).status).toBe(0);
  expect(run(['shard', query, ...layout, '--as', 'cbt'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('NUL'),
  });
});

test('check takes the pieces of a salted job together, until one is missing or doubled', () => {
  const keys = [0, 1, 2, 3].flatMap((salt) => [1, 4, 7].map((id) => `\\x0${salt}a#\\x0${id}`)).join('\n');
  const cwd = writeTree({
    'job.txt': '# keyspan: layout {salt:uint8 = % 4}{tenant}#{id:uint8}\ntenant = a and id between 1 and 9',
    'keys.txt': keys,
  });
  const { stdout } = run(['shard', 'job.txt', '--keys', 'keys.txt', '--into', '3', '--out', 'out'], { cwd });
  expect(stdout).toContain('tenant a: id 1 to 9 in salt bucket 0; id 1 to 3 in bucket 1');
  const files = readdirSync(join(cwd, 'out')).map((name) => `out/${name}`);
  expect(run(['check', ...files], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 scans follow each other through a salt’s buckets'),
  });
  run(['shard', 'job.txt', '--keys', 'keys.txt', '--into', '4', '--as', 'connector-options', '--out', 'as'], { cwd });
  const { findings } = JSON.parse(
    run(['check', 'as/job-1.sql', 'as/job-2.sql', 'as/job-4.sql', '--json'], { cwd }).stdout,
  );
  expect(findings).toMatchObject([
    { file: 'as/job-2.sql', message: expect.stringMatching(/^Bucket 2 of “salt” is not read/) },
  ]);
  copyFileSync(join(cwd, files[0]), join(cwd, 'out/again.txt'));
  for (const some of [files.slice(1), [...files, 'out/again.txt']])
    expect(run(['check', ...some], { cwd })).toMatchObject({ status: 1, stdout: expect.stringContaining('salt-gap') });
});
