import { equal } from 'node:assert';
import { explain } from '../../src/index.ts';
import { keyGroup } from '../../src/layout/fit.ts';
import { guessLayout } from '../../src/layout/guess/guess.ts';
import { random } from '../../src/testing/samples.ts';
import { ms, report, timeInTurns } from './measure.ts';
import { bufferRanges, LAYOUTS, rangeList } from './workloads.ts';

const TENANTS = ['acme', 'globex', 'initech', 'umbrella'];

function telemetryKeys(count: number): Buffer[] {
  const next = random(1);
  return Array.from({ length: count }, () => {
    const numbers = Buffer.alloc(16);
    numbers.writeUInt32BE(next() * 50_000, 4);
    numbers.writeBigInt64BE(2n ** 63n - 1n - BigInt(Math.floor(Date.UTC(2026, 0) + next() * 3e10)), 8);
    return Buffer.concat([Buffer.from([next() * 8]), Buffer.from(`${TENANTS[Math.floor(next() * 4)]}#`), numbers]);
  });
}

export default async function layouts() {
  const buffers = telemetryKeys(1_000_000);
  const keys = buffers.map((key) => key.toString('latin1'));
  const [sorting, guessing] = await timeInTurns(
    [
      () => buffers.toSorted((a, b) => Buffer.compare(a, b)),
      () => equal(guessLayout([keyGroup('key', keys, 'never')]).layout.parts.length, 4),
    ],
    1,
  );
  report(
    "guessing from a million keys: of the baseline's sort",
    guessing / sorting,
    '≤',
    0.1,
    `${ms(guessing)} against ${ms(sorting)}`,
  );

  for (const shape of ['prefixed', 'binary'] as const) {
    const source = rangeList(bufferRanges(shape, 100_000));
    const [without, given] = await timeInTurns(
      [() => explain({ source }), () => explain({ source, layout: LAYOUTS[shape] })],
      5,
    );
    report(
      `100,000 ranges, ${shape}: with a layout over without`,
      given / without,
      '≤',
      1.1,
      `${ms(given)} against ${ms(without)}`,
    );
  }
}
