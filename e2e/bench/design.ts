import { equal } from 'node:assert';
import { keptAnalysis } from '../../src/app/worker/design-jobs.ts';
import { designResult } from '../../src/design/result.ts';
import { designRequestOf } from '../../src/design/state.ts';
import { makeDocument } from '../../src/document/schema.ts';
import { digitTime, keyLines } from '../../src/testing/design.ts';
import { ms, peakMemoryOf, report, timeInTurns } from './measure.ts';
import { shuffled, sortedKeys } from './workloads.ts';

const COUNT = 1_000_000;

const TEXTS = {
  'a shared prefix': () => `${shuffled(sortedKeys('prefixed', COUNT)).join('\n')}\n`,
  'device and time': () => keyLines(COUNT, (at, below) => `d-${below(90_000)}#${digitTime(at)}#temp`),
};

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
    report(`a million keys, ${name}: peak MiB`, peakMemoryOf(document), '≤', 1536);
  }
}
