import { rmSync, truncateSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ROOT, run, scratchFile } from '../support/command.ts';
import { job } from '../../src/testing/samples.ts';

const HEAP = ['--max-old-space-size=1536'];
const MIB = 2 ** 20;
const lines = (count, lineOf) => Array.from({ length: count }, (_, at) => lineOf(at)).join('\n');

/** Runs the built command under the heap cap. The time cap in `run` only catches hangs. */
function explainFiles(source, samples?) {
  const paths = [source, samples].filter((text) => text !== undefined).map((text) => scratchFile(text));
  const { stdout, stderr, status } = run(['explain', paths[0], ...(paths[1] ? ['--samples', paths[1]] : [])], {
    nodeFlags: HEAP,
  });
  for (const path of paths) rmSync(path);
  expect(stderr).toBe('');
  return { stdout, status };
}

function expectRefusal({ stdout, status }, limit) {
  expect([status, stdout]).toEqual([1, expect.stringMatching(new RegExp(`too-large.*limit of ${limit}`))]);
}

describe('past a limit, the command refuses and names it', { timeout: 180_000 }, () => {
  test.each([
    ['text', '64 MiB', () => explainFiles('#'.repeat(64 * MIB + 1))],
    ['samples text', '64 MiB', () => explainFiles('[a, b)', 'é'.repeat(32 * MIB + 1))],
    [
      'a plan file',
      '64 MiB',
      () =>
        explainFiles(
          JSON.stringify({ keyspan: 1, scan: { source: '#'.repeat(33 * MIB), samples: 'a'.repeat(32 * MIB) } }),
        ),
    ],
    [
      "a log's useful lines",
      '64 MiB',
      () =>
        explainFiles(
          lines(
            2100,
            (at) =>
              `SnapshotSplit{tableId=t, splitId='t:${at}', splitStart=[${'k'.repeat(32_000)}], splitEnd=null, highWatermark=null}`,
          ),
        ),
    ],
    ['ranges', '1,000,000', () => explainFiles(lines(1_000_001, (at) => `key k${at}`))],
    ['an IN list', '1,000,000', () => explainFiles(job(`rowkey IN (${lines(1_000_000, (at) => `${at},`)} 0)`, 'INT'))],
    [
      'samples',
      '1,000,000',
      () =>
        explainFiles(
          '[a, b)',
          lines(1_000_001, (at) => `k${at},${at}`),
        ),
    ],
    [
      'chunks',
      '1,000,000',
      () => explainFiles(`splitId,splitStart,splitEnd\n${lines(1_000_001, (at) => `${at},${at},${at + 1}`)}`),
    ],
    ['cells', '1,000,000', () => explainFiles(lines(1_000_001, (at) => ` ${at} column=m:n, timestamp=1, value=`))],
    ['a key', '32 KiB', () => explainFiles(`key ${'k'.repeat(32_769)}`)],
    ['a literal', '32 KiB', () => explainFiles(job(`rowkey = '${'k'.repeat(32_769)}'`))],
    ['a sample', '32 KiB', () => explainFiles('[a, b)', 'k'.repeat(32_769))],
    ['nested SQL', '200', () => explainFiles(job(`${'('.repeat(100_000)}rowkey = 'a'`))],
    ['a nested type', '200', () => explainFiles(job('TRUE', `${'ARRAY<'.repeat(201)}INT${'>'.repeat(201)}`))],
    ['nested JSON', '200', () => explainFiles(`{"rowKeys": ${'['.repeat(100_000)}`)],
    ['a link', '8 MiB', () => explainFiles(`#v1.${deflateSync(Buffer.alloc(64 * MIB, ' ')).toString('base64url')}`)],
  ])('%s', (_, limit, attempt) => expectRefusal(attempt(), limit));

  test('a log', () => {
    const path = scratchFile('');
    truncateSync(path, 2048 * MIB + 1);
    expectRefusal(run(['explain', path], { nodeFlags: HEAP }), '2 GiB');
    rmSync(path);
  });

  test('a link to be made', () => {
    expect(run(['link', '-', '--whole-text'], { input: '#'.repeat(8 * MIB + 1) })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('limit of 8 MiB'),
    });
  });
});

test('the library refuses with findings, and takes a log of more than 64 MiB', () => {
  const script = scratchFile(
    `import { decodeCells, explain } from '${ROOT}dist/lib/index.js';
    const long = 'x'.repeat(63) + '\\n', text = long.repeat(2 ** 20 + 1);
    const log = text + "SnapshotSplit{tableId=t, splitId='t:0', splitStart=null, splitEnd=null, highWatermark=null}";
    const reports = await Promise.all([explain({ source: text }), decodeCells({ text }), explain({ source: '[a, b)', keys: ['k'.repeat(32769)] }), explain({ source: log })]);
    console.log(reports.map(({ findings }) => findings[0].code).join());`,
    'limits.mjs',
  );
  expect(run([], { command: script, nodeFlags: HEAP }).stdout).toBe('too-large,too-large,too-large,skipped-lines\n');
});

describe('just under a limit, it works', { timeout: 180_000 }, () => {
  test.each([
    ['150 parentheses', () => job(`${'('.repeat(150)}rowkey = 'a'${')'.repeat(150)}`), 'Reads 1 key'],
    [
      '199 levels of NOT, AND and OR',
      () =>
        job(
          `${lines(199, (at) => `NOT (rowkey ${at % 2 ? '=' : '<>'} 'k${at}' ${at % 2 ? 'OR' : 'AND'}`)} TRUE${')'.repeat(199)}`,
        ),
      'Reads ',
    ],
    ['20,000 ORs', () => job(`${lines(20_000, (at) => `rowkey = 'k${at}' OR`)} FALSE`), 'Reads 20,000 keys'],
    [
      'a NOT IN of 20,000',
      () => job(`rowkey NOT IN (${lines(19_999, (at) => `'k${at}',`)} 'z')`),
      'Reads 20,001 ranges',
    ],
    ['20,000 joined strings', () => job(`rowkey = ${lines(20_000, () => "'k' ||")} ''`), 'Reads 1 key'],
    ['a key of 32 KiB', () => `key ${'k'.repeat(32_768)}`, 'Reads 1 key'],
    ['1,000,000 ranges', () => lines(1_000_000, (at) => `key k${at}`), 'Reads 1,000,000 keys'],
  ])('%s', (_, sourceOf, verdict) => {
    const { status, stdout } = explainFiles(sourceOf());
    expect([status, stdout.slice(0, verdict.length)]).toEqual([0, verdict]);
  });
});
