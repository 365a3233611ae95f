import { match } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync, statSync } from 'node:fs';
import { assigned, exported, finished, NOISE } from '../../src/testing/cdc-log.ts';
import { run, scratchFile } from '../support/command.ts';
import { ms, report, timeInTurns } from './measure.ts';

const HEAP_MB = 300;
const READLINE = `let lines = 0;
  for await (const _ of (await import('node:readline')).createInterface({ input: (await import('node:fs')).createReadStream(process.argv[1]), crlfDelay: Infinity })) lines++;`;

/** Each chunk is assigned, read and finished, among enough other lines to reach the size. */
function writeLog(chunks: number, bytes: number): string {
  const path = scratchFile('');
  const boundary = (at: number): number | null => (at === 0 || at === chunks ? null : at * 8096);
  let batch = '';
  for (let at = 0; at < chunks; at++) {
    const [id, start, end] = [`shop.orders:${at}`, boundary(at), boundary(at + 1)];
    const facts = assigned(id, start, end).repeat(2) + exported(id, 8096) + finished(id, start, end);
    batch += facts + NOISE.repeat(Math.floor((bytes / chunks - facts.length) / NOISE.length));
    if (batch.length < 2 ** 22 && at < chunks - 1) continue;
    appendFileSync(path, batch);
    batch = '';
  }
  return path;
}

/** The command dies if its heap passes the cap. */
function explainLog(path: string, chunks: number): void {
  const { stdout, stderr } = run(['explain', path], {
    nodeFlags: [`--max-old-space-size=${Math.floor((HEAP_MB * 1e6) / 2 ** 20) - 48}`],
  });
  match(stdout + stderr, new RegExp(`^${chunks.toLocaleString('en')} chunks cover every key`));
}

export default async function log() {
  for (const [chunks, bytes] of [
    [12_400, 50e6],
    [124_000, 500e6],
    [124_000, 2 ** 31],
  ]) {
    const path = writeLog(chunks, bytes);
    try {
      const readline = (): unknown => execFileSync(process.execPath, ['--input-type=module', '-e', READLINE, path]);
      const [base, own] = await timeInTurns([readline, () => explainLog(path, chunks)], bytes > 1e8 ? 1 : 3);
      report(
        `a log of ${Math.round(statSync(path).size / 1e6)} MB, heap capped at ${HEAP_MB} MB: of a readline loop`,
        own / base,
        '≤',
        3,
        `${ms(own)} against ${ms(base)}`,
      );
    } finally {
      rmSync(path);
    }
  }
}
