import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fixture, fixturePath, KEYSPAN, run, scratchFile, serve } from '../support/command.ts';
import { assigned, jobLogs, NOISE, splitterLines } from '../../src/testing/cdc-log.ts';
import { partitionLine, restartLine } from '../../src/testing/change-stream.ts';
import { job } from '../../src/testing/samples.ts';

test('explain prints the verdict, the working and a key', () => {
  const { status, stdout } = run([
    'explain',
    scratchFile(job("rowkey >= 'c'")),
    '--samples',
    scratchFile('g,1024\n,4096'),
    '--key',
    'a',
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Reads 1 range in 2 splits\nAbout 3.0 to 4.0 KiB/);
  expect(stdout).toMatch(/Key a: not read\n\s+WHERE\s+out\s+removed by “rowkey >= 'c'”/);
});

test('exit codes tell findings from misuse', () => {
  const statusOf = (args, input = '') => run(args, { input }).status;
  expect(statusOf(['explain', '-'], '[z, a)')).toBe(1);
  expect(statusOf(['explain', '#v1.broken'])).toBe(1);
  for (const args of [
    ['explain'],
    ['explain', 'no-such-file'],
    ['explain', '-', '--format', 'x'],
    ['explian'],
    ['--port', 'x'],
    ['link', '-', '--base', 'x'],
  ]) {
    expect(statusOf(args), args.join(' ')).toBe(2);
  }
});

test('a link holds what explain needs, and so does a frozen plan file', () => {
  const link = run(['link', '-', '--key', 'b\\x00'], { input: '[a, m)' }).stdout.trim();
  expect(link).toMatch(/^http:\/\/127\.0\.0\.1:4257\/#v3\.[\w-]+$/);
  expect(JSON.parse(run(['explain', link, '--json']).stdout)).toMatchObject({
    read: ['[a, m)'],
    keys: [{ key: 'b\\x00', read: true, split: '0' }],
  });
  expect(run(['link', '-', '--base', 'https://tools.example/k/?token=1'], { input: '[a, m)' }).stdout).toMatch(
    /^https:\/\/tools\.example\/k\/#v3\./,
  );
  expect(run(['explain', fixturePath('v1/plan.keyspan.json')]).stdout).toMatch(/^Reads 1 range in 2 splits/);
});

test('no control byte reaches the terminal', () => {
  const { stdout } = run(['explain', '-'], { input: job("rowkey LIKE '\u001b[2J\u009b%'") });
  expect(stdout).toContain('\\x1b[2J');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('it ends quietly on a closed pipe', () => {
  const file = scratchFile(Array.from({ length: 20_000 }, (_, at) => `key k${at}`).join('\n'));
  const { stdout, stderr } = spawnSync(
    'sh',
    ['-c', '"$0" "$1" explain "$2" --json | head -n 1', process.execPath, KEYSPAN, file],
    { encoding: 'utf8' },
  );
  expect([stdout, stderr]).toEqual(['{\n', '']);
});

test('help and version', () => {
  expect(run(['--version']).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect(run(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Examples:') });
});

test('serve gives the page on loopback, names a taken port, and stops on Ctrl-C', async () => {
  const server = await serve();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(server.url)).text()).toContain('<title>Keyspan');
  expect((await fetch(`${server.url}api/status`)).status).toBe(404);
  expect((await fetch(`${server.url}..%2fcli/keyspan.js`)).status).toBe(404);
  expect(run(['--port', new URL(server.url).port]).stderr).toMatch(/is in use/);
  expect(await server.stop()).toBe(0);
});

test("explain answers a plan file's baseline and change event, in any order and inside a fence", () => {
  const { keyspan, ...rest } = JSON.parse(fixture('v1/plan.keyspan.json'));
  const input = `\`\`\`json\n${JSON.stringify({ ...rest, keyspan }, null, 2)}\n\`\`\``;
  expect(run(['explain', '-'], { input }).stdout).toMatch(
    /Against the baseline: 2 differences[^]*Only before\n  tenant a to before c/,
  );
  expect(JSON.parse(run(['explain', '-', '--json'], { input }).stdout).baseline).toMatchObject({
    dropped: ['[a, c)'],
    added: ['[m, \\xc3\\xa9]'],
  });
  expect(
    JSON.parse(run(['explain', '-', '--json'], { input: JSON.stringify({ ...rest, tab: 'chunks', keyspan }) }).stdout)
      .keys,
  ).toEqual([
    { key: '10', chunk: 'a.b:1' },
    { key: '3', chunk: 'a.b:0' },
  ]);
});

test('link writes a page that explain reads, and never over its own input', () => {
  const input = scratchFile(job("rowkey >= 'c'", 'STRING', "'password' = 'hunter22'"));
  const page = join(dirname(input), 'plan.html');
  expect(run(['link', input, '--page', page]).status).toBe(0);
  expect(readFileSync(page, 'utf8')).not.toContain('hunter22');
  expect(JSON.parse(run(['explain', page, '--json']).stdout).read).toEqual(['[c, *)']);

  const over = run(['link', input, '--page', input]);
  expect([over.status, over.stderr]).toEqual([2, expect.stringContaining('would write over the input')]);
  const nowhere = run(['link', input, '--page', join(dirname(input), 'missing', 'plan.html')]);
  expect([nowhere.status, nowhere.stderr]).toEqual([2, expect.stringContaining('there is no such folder')]);
  expect(run(['link', input, '--page', dirname(input)]).stderr).toContain('it is a folder');
  expect(run(['link', '-', '--page', '-'], { input: '[a, m)' }).stdout).toMatch(/^<!doctype html>/);
});

test('link says what it withheld or blanked, and a link to a log keeps the lines of its findings', () => {
  const script = job("rowkey = 'token=1'", 'STRING', "'pwd' = 'x'");
  const { stdout, stderr } = run(['link', '-'], { input: script });
  expect(stderr).toMatch(/^Withheld 1 literal or line of the job.*\nPass --whole-text/);
  expect(run(['link', '-', '--whole-text'], { input: script }).stderr).toContain('Blanked: “pwd” in the job, line 2.');
  expect(run(['link', '-'], { input: `${script} oops` })).toMatchObject({
    stdout: expect.stringContaining('#v3.'),
    stderr: expect.stringMatching(/^Withheld all of the job.*\nPass --whole-text/),
  });

  expect(JSON.parse(run(['explain', stdout.trim(), '--json']).stdout).read).toEqual(['[token=1, token=1]']);
  const input = NOISE + assigned('a.b:0', null, 5) + NOISE + assigned('a.b:1', 7, null);
  const [direct, linked] = ['-', run(['link', '-'], { input }).stdout.trim()].map((from) =>
    JSON.parse(run(['explain', from, '--json'], { input }).stdout),
  );
  expect([linked, direct.findings[0]]).toEqual([direct, expect.objectContaining({ code: 'chunk-gap', line: 4 })]);
});

test("explain and link take a job's files together, and a figure to change", () => {
  const { jobManager, taskManager } = jobLogs('a.b', 2, [
    [0, 0, 0, 4, 600_000],
    [1, 1, 0, 2],
  ]);
  const splitter = splitterLines('a.b', { min: 1, max: 150, rows: 150, factor: '1.0000', size: 99, step: 99 });
  const files = [scratchFile(splitter + jobManager), scratchFile(gzipSync(taskManager))];
  const { stdout, status } = run(['explain', ...files, '--value', 'chunkSize=50']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^2 chunks cover every key of a\.b; chunk 0 holds 600,000 rows/);
  expect(stdout).toMatch(/a\.b:2 +\[101, \*\)/);
  const link = run(['link', ...files]).stdout.trim();
  expect(JSON.parse(run(['explain', link, '--json']).stdout).runs).toMatchObject([
    { id: 'a.b:0', subtask: 0, millis: 4000 },
    { id: 'a.b:1', subtask: 1, millis: 2000 },
  ]);
});

test("explain prints a change stream's ledger and lag from two files", () => {
  const files = [
    restartLine('[g, m)', { assigned: '(*, g) [m, *)' }),
    partitionLine(1, '(*, g)', '03:39:55') + partitionLine(2, '[m, *)', '02:39:55'),
  ].map((text) => scratchFile(text));
  expect(run(['explain', ...files, '--key', 'x']).stdout).toMatch(
    /Uncovered\n +restarted +\[g, m\)[^]*60 min behind\n[^]*Key x: in partition 2/,
  );
});

test('samples with offsets need no job, and a list of keys is set against one', () => {
  const samples = scratchFile(
    Array.from({ length: 20 }, (_, at) => `${at < 4 ? 'acme' : 'globex'}#${100 + at},${(at + 1) * 1000}`).join('\n'),
  );
  expect(run(['explain', samples]).stdout).toMatch(/^Prefix “globex#” holds/);
  expect(run(['explain', scratchFile('prefix a'), '--keys', scratchFile('a1\nb1\nb2')]).stdout).toMatch(
    /^2 of your 3 keys are not read/,
  );
});
