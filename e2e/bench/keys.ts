import { equal } from 'node:assert';
import { scanJob } from '../../src/app/worker/scan-jobs.ts';
import { whenLoaded } from '../../src/core/base/on-demand.ts';
import { formatBareKey } from '../../src/core/keys/escaped.ts';
import { makeDocument } from '../../src/document/schema.ts';
import { deviceKey } from '../../src/testing/devices.ts';
import { random } from '../../src/testing/samples.ts';
import { ms, peakMemoryOf, report, timeInTurns } from './measure.ts';
import { shuffled, sortedKeys } from './workloads.ts';

const [COUNT, RANGES] = [1_000_000, 10_000];
const next = random(1);

const SHAPES = {
  'a shared prefix': () => sortedKeys('prefixed', COUNT).map((key) => key.toString('latin1')),
  // With a shorter device, so that they fit in 64 MiB with their escapes.
  'binary parts': () =>
    Array.from({ length: COUNT }, (_, at) =>
      deviceKey(`t${at % 9}`, at, 1.79e12 + Math.floor(next() * 1e9)).replace('\0\0\0\0\0\0', '\0'),
    ).sort(),
};

export default async function keys() {
  for (const [name, make] of Object.entries(SHAPES)) {
    const sorted = make();
    const step = COUNT / RANGES;
    const source = Array.from(
      { length: RANGES },
      (_, at) => `[${formatBareKey(sorted[at * step])}, ${formatBareKey(sorted[at * step + step / 2])})`,
    ).join('\n');
    const inOrder = shuffled(sorted);
    const [text, buffers] = [inOrder.map(formatBareKey).join('\n'), inOrder.map((key) => Buffer.from(key, 'latin1'))];
    const [baseline, own] = await timeInTurns(
      [
        () => buffers.toSorted((a, b) => Buffer.compare(a, b)),
        async () => {
          const { listed } = await whenLoaded(() =>
            scanJob({ source, list: { keys: text, spelling: null, column: null } }, () => {}),
          );
          equal(listed.groups[0].count, COUNT / 2);
        },
      ],
      1,
    );
    report(
      `a million keys, 10,000 ranges, ${name}: of the baseline's sort`,
      own / baseline,
      '≤',
      2,
      `${ms(own)} against ${ms(baseline)}`,
    );
    report(
      `a million keys, 10,000 ranges, ${name}: peak MiB`,
      peakMemoryOf(makeDocument({ scan: { source, keys: text } })),
      '≤',
      1536,
    );
  }
}
