import { equal } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { ROOT, scratchFile } from '../support/command.ts';

export const results: boolean[] = [];

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Median milliseconds of each piece of work, taken in turns so that a slow moment hits all alike. Work of several
 * seconds gets one round, and needs no warming up.
 */
export async function timeInTurns(works: (() => unknown)[], rounds = 5, collects = true): Promise<number[]> {
  const times: number[][] = works.map(() => []);
  for (let round = rounds === 1 ? 1 : 0; round <= rounds; round++) {
    for (const [at, work] of works.entries()) {
      if (collects) globalThis.gc?.();
      const start = performance.now();
      await work();
      // Round 0 only warms up.
      if (round > 0) times[at].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export const ms = (time: number): string => `${time.toFixed(time < 10 ? 2 : 0)} ms`;

export function report(name: string, value: number, comparison: '≤' | '≥', target: number, detail = ''): void {
  const isMet = comparison === '≤' ? value <= target : value >= target;
  results.push(isMet);
  const shown = value.toFixed(value < 100 ? 2 : 0);
  const miss = isMet ? '' : `missed by ${Math.ceil((100 * Math.abs(value - target)) / target)}%; `;
  console.log(
    `  ${isMet ? 'met ' : 'MISS'}  ${name.padEnd(72)} ${shown.padStart(7)}  target ${comparison} ${String(target).padEnd(4)}  ${miss}${detail}`,
  );
}

const MEASURE_MEMORY = `process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

/** The peak resident size of the command, in MiB. */
export function peakMemoryOf(document): number {
  const file = scratchFile(JSON.stringify(document));
  const { status, stderr } = spawnSync(
    process.execPath,
    [
      '--max-old-space-size=1536',
      '--import',
      `data:text/javascript,${MEASURE_MEMORY}`,
      'dist/cli/keyspan.js',
      'explain',
      file,
    ],
    { cwd: ROOT, encoding: 'utf8' },
  );
  rmSync(file);
  equal(status, 0);
  return Number(stderr) / 1024;
}
