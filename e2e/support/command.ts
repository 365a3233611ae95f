import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../../src/testing/files.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const KEYSPAN = join(ROOT, 'dist/cli/keyspan.js');

export const fixturePath = (name) => join(ROOT, 'e2e/fixtures', name);
export const fixture = (name) => readFileSync(fixturePath(name), 'utf8');

export function scratchFile(content, name = 'input.txt') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** Writes each file, by its path from the folder. */
export function writeTree(files, folder = scratchFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** No credentials to find, and no metadata server to ask. */
export function sealedEnvironment(extra = {}) {
  return { PATH: process.env.PATH, HOME: scratchFolder(), METADATA_SERVER_DETECTION: 'none', ...extra };
}

export function run(args, { input = '', nodeFlags = [], command = KEYSPAN, cwd = ROOT, env = {} } = {}) {
  const options = {
    input,
    cwd,
    encoding: 'utf8' as const,
    env: sealedEnvironment(env),
    maxBuffer: 2 ** 30,
    timeout: 120_000,
  };
  return spawnSync(process.execPath, [...nodeFlags, command, ...args], options);
}

/** Starts `keyspan serve` on a free port, and waits for its URL. */
export async function serve(args = [], { env = {}, command = KEYSPAN } = {}) {
  const child = spawn(process.execPath, [command, '--port', '0', ...args], { env: sealedEnvironment(env) });
  let errors = '';
  child.stderr.on('data', (data) => (errors += data));
  const exited = once(child, 'exit');
  const failed = exited.then(() => Promise.reject(new Error(`keyspan exited: ${errors}`)));
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
  const stop = async () => {
    child.kill('SIGINT');
    return (await exited)[0];
  };
  return { url, stop, pid: child.pid, errors: () => errors };
}
