import { equal } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { keptAnalysis } from '../../src/app/worker/design-jobs.ts';
import { designResult } from '../../src/design/result.ts';
import { designRequestOf } from '../../src/design/state.ts';
import { makeDocument } from '../../src/document/schema.ts';
import { digitTime, keyLines } from '../../src/testing/design.ts';
import { ROOT, scratchFile } from '../support/command.ts';
import { ms, report, timeInTurns } from './measure.ts';
import { shuffled, sortedKeys } from './workloads.ts';

const COUNT = 1_000_000;
const MEASURE_MEMORY = `process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

const TEXTS = {
  'a shared prefix': () => `${shuffled(sortedKeys('prefixed', COUNT)).join('\n')}\n`,
  'device and time': () => keyLines(COUNT, (at, below) => `d-${below(90_000)}#${digitTime(at)}#temp`),
};

/** The peak resident size of the command, in MiB. */
function memoryOf(document): number {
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

export default async function design() {
  for (const [name, make] of Object.entries(TEXTS)) {
    const keys = make();
    const buffers = keys
      .trimEnd()
      .split('\n')
      .map((key) => Buffer.from(key));
    const document = makeDocument({ tab: 'design', design: { keys } });
    let turn = 0;
    const [baseline, own] = await timeInTurns(
      [
        () => buffers.toSorted((a, b) => Buffer.compare(a, b)),
        () => {
          // Another choice each time, or the worker would answer from what it has kept.
          const request = designRequestOf({ ...document.design, column: turn++ % 2 ? null : 0 }, '');
          equal(designResult(keptAnalysis(request, () => {})).keys.total, COUNT);
        },
      ],
      1,
    );
    report(
      `a million keys, ${name}: of the baseline's sort`,
      own / baseline,
      '≤',
      2,
      `${ms(own)} against ${ms(baseline)}`,
    );
    report(`a million keys, ${name}: peak MiB`, memoryOf(document), '≤', 1536);
  }
}
