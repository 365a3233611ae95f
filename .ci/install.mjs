// Installs the locked dependencies, unless this lock file is installed already.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const stamp = 'node_modules/.keyspan-lock';
const lock = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lock) {
  execSync('npm ci --include=dev --ignore-scripts', { stdio: ['ignore', process.stderr, process.stderr] });
  writeFileSync(stamp, lock);
}
