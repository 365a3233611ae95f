import { equal } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { explain } from 'keyspan';
import { ROOT, scratchFile } from '../support/command.ts';
import { ms, report, timeInTurns } from './measure.ts';
import { baselineCoalesce, bufferRanges, TEXTS, type KeyShape } from './workloads.ts';

/** How far a fresh process's peak resident memory rises while it explains a text, in kB. */
function memoryOf(source: string): number {
  const file = scratchFile(source);
  const script = `import { explain } from 'keyspan'; import { readFileSync } from 'node:fs';
    const before = process.memoryUsage.rss() / 1024;
    await explain({ source: readFileSync(process.argv[1], 'utf8') });
    const peak = /VmHWM:\\s*(\\d+)/.exec(process.platform === 'linux' ? readFileSync('/proc/self/status', 'utf8') : '')?.[1];
    console.log((peak ?? process.resourceUsage().maxRSS) - before);`;
  const rise = Number(execFileSync(process.execPath, ['--input-type=module', '-e', script, file], { cwd: ROOT }));
  rmSync(file);
  return rise;
}

async function steps(names: string[], shape: KeyShape, small: number, rounds: number): Promise<void> {
  const counts = [small, small * 10];
  const buffers = counts.map((count) => bufferRanges(shape, count));
  const baselines = await timeInTurns(
    buffers.map((each) => () => baselineCoalesce(each)),
    rounds,
  );
  for (const name of names) await step(name, shape, counts, baselines, rounds);
}

async function step(
  name: string,
  shape: KeyShape,
  counts: number[],
  [baseSmall, baseLarge]: number[],
  rounds: number,
): Promise<void> {
  const texts = counts.map((count) => TEXTS[name](shape, count));
  const explaining = texts.map(
    ([source, ranges]) =>
      async () =>
        equal((await explain({ source })).read.length, ranges),
  );
  const [ownSmall, ownLarge] = await timeInTurns(explaining, rounds);
  const label = `${name}, ${shape}, to ${counts[1].toLocaleString('en')}`;
  report(
    `${label}: time's growth over the baseline's`,
    ownLarge / ownSmall / (baseLarge / baseSmall),
    '≤',
    1.5,
    `${ms(ownSmall)} to ${ms(ownLarge)}`,
  );
  const [less, more] = texts.map(([source]) => memoryOf(source));
  report(
    `${label}: memory's growth`,
    more / less,
    '≤',
    12,
    `${Math.round(less / 1024)} to ${Math.round(more / 1024)} MiB`,
  );
}

export default async function explainFromText() {
  await steps(Object.keys(TEXTS), 'prefixed', 10_000, 3);
  await steps(['range list'], 'binary', 10_000, 3);
  await steps(['range list'], 'short', 100_000, 1);
}
