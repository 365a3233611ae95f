import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../src/testing/files.ts';
import { ROOT, run, scratchFile, serve } from '../support/command.ts';
import { proxyClient, startFakeBigtable } from '../../src/testing/fake-bigtable.ts';

const EXPORTS =
  `bytesOf checkSupported coalesce compareEnds compareKeys compareStarts contains copyAll copyOf cuts decodeCells decoder encoder
  explain findSplitByKeyBinary formatKey formatRange getSplitKey intersect isEmpty isTrailingBytesGoverned isUnboundedEnd isUnboundedStart
  keyOf nullableDecoder nullableEncoder parseRange parseType planSplits predictChunks prefixRange rangeOf readKey sameEnd sameStart
  sortFinishedSplitInfos splitKeyRangeContains splitValueOf subtract truncateStartOpen`.split(/\s+/);

const PROGRAM = `import * as keyspan from 'keyspan';
import { explain, formatRange, keyOf, prefixRange, type Key, type ScanReport } from 'keyspan';
const key: Key = keyOf('user');
// @ts-expect-error A Key is bytes already.
keyOf(key);
const report = await explain({ source: formatRange(prefixRange(key)) });
const read: ScanReport['read'] = report.kind === 'scan' ? report.read : [];
console.log(JSON.stringify([read, Object.keys(keyspan)]));`;

/** Without what the running npm and Vitest have put into the environment about this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?!config_)|npm_config_local_prefix|VITEST|NODE_ENV|GIT_)/.test(name),
  ),
);
const sh = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

function ownFolder() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function tarball() {
  // From a copy, because packing may build, and other tests are using the build.
  const folder = ownFolder();
  for (const name of ['dist', 'package.json', 'README.md'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  sh(folder, 'npm', 'pkg', 'delete', 'scripts');
  const [{ filename, files }] = JSON.parse(sh(folder, 'npm', 'pack', '--json'));
  expect(
    files
      .map(({ path }) => path)
      .filter(
        (path) =>
          !/^(?:dist\/(?:(?:cli|lib|page|types)\/|keyspan\.html)|package\.json|README\.md)/.test(path) ||
          /\.test\.|\.map$/.test(path),
      ),
  ).toEqual([]);
  return join(folder, filename);
}

function gitUrl() {
  const folder = ownFolder();
  const names = sh(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const name of names) if (name && existsSync(join(ROOT, name))) cpSync(join(ROOT, name), join(folder, name));
  sh(folder, 'git', 'init', '--quiet');
  sh(folder, 'git', 'add', '--all');
  sh(
    folder,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '--message',
    'Snapshot',
  );
  return `git+${pathToFileURL(folder).href}`;
}

test.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])('installed from %s, the command and the typed library work', { timeout: 300_000 }, async (_, sourceOf) => {
  const project = ownFolder();
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  sh(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', sourceOf());
  const command = join(project, 'node_modules/.bin/keyspan');
  expect(run(['explain', '-'], { input: '[a, m)', command }).stdout).toMatch(/^Reads 1 range/);
  const [before, after] = [scratchFile('[a, m)'), scratchFile('[a, m)\n[z, b)\n[p, q)')];
  expect(run(['check', after], { command }).stdout).toContain(':2: error empty-range');
  expect(run(['diff', before, after], { command }).stdout).toContain('[p, q)');
  const code = scratchFile('import happybase\nhappybase.Connection().table("t").scan(row_prefix=b"eu#")');
  expect(run(['explain', code], { command }).stdout).toContain('[eu#, eu$)');
  const rows = String.raw` k column=c:n, timestamp=1, value=\x00\x00\x00\x00\x00\x00\x01\x9A`;
  expect(run(['decode', '-'], { input: rows, command }).stdout).toContain('410');
  const jobs = join(project, 'jobs');
  run(['shard', before, '--into', '2', '--samples', scratchFile('f,100\n,200'), '--out', jobs], { command });
  expect(run(['cover', before, ...readdirSync(jobs).map((name) => join(jobs, name))], { command }).stdout).toContain(
    'The 2 jobs read each key of the target once',
  );
  const page = join(project, 'plan.html');
  run(['link', before, '--page', page], { command });
  expect(run(['explain', page], { command }).stdout).toMatch(/^Reads 1 range/);

  const fake = await startFakeBigtable();
  onTestFinished(fake.stop);
  const server = await serve(['--project', 'p', '--instance', 'i', '--emulator-endpoint', fake.endpoint], { command });
  onTestFinished(server.stop);
  expect(await (await fetch(server.url)).text()).toContain('<title>Keyspan');
  expect((await proxyClient(server.url).samples()).status).toBe(200);

  writeFileSync(join(project, 'program.ts'), PROGRAM);
  const compiled = spawnSync(
    join(ROOT, 'node_modules/.bin/tsc'),
    ['--strict', '--module', 'nodenext', '--target', 'es2022', 'program.ts'],
    { cwd: project, encoding: 'utf8' },
  );
  expect([compiled.status, compiled.stdout]).toEqual([0, '']);
  expect(JSON.parse(sh(project, process.execPath, 'program.js'))).toEqual([['[user, uses)'], EXPORTS]);
});
