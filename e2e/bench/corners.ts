import { equal, ok } from 'node:assert';
import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { explain } from 'keyspan';
import { ddl, job } from '../../src/testing/samples.ts';
import { KEYSPAN, scratchFile } from '../support/command.ts';
import { ms, report, timeInTurns } from './measure.ts';
import { baselineCoalesce, bufferRanges, shuffled, TEXTS } from './workloads.ts';

const lines = (count: number, lineOf: (at: number) => string, joint = '\n'): string =>
  Array.from({ length: count }, (_, at) => lineOf(at)).join(joint);
const table = (at: number): string => ddl().replace('TABLE t', `TABLE t${at}`);

async function againstBaseline(): Promise<void> {
  const buffers = bufferRanges('prefixed', 100_000);
  const targets = { 'range list': 0.8, IN: 1.5, 'OR chain': 3 };
  const works = Object.keys(targets).map((name) => {
    const [source, ranges] = TEXTS[name]('prefixed', 100_000);
    return async () => equal((await explain({ source })).read.length, ranges);
  });
  const [baseline, ...times] = await timeInTurns([() => baselineCoalesce(buffers), ...works], 5);
  for (const [at, [name, target]] of Object.entries(targets).entries())
    report(
      `explain, ${name} of 100,000: of the baseline's time`,
      times[at] / baseline,
      '≤',
      target,
      `${ms(times[at])} against ${ms(baseline)}`,
    );
}

/** Each side then pays for garbage, as it does in use. */
async function withoutCollecting(): Promise<void> {
  const buffers = bufferRanges('prefixed', 100_000);
  const [source] = TEXTS['range list']('prefixed', 100_000);
  const [baseline, time] = await timeInTurns([() => baselineCoalesce(buffers), () => explain({ source })], 9, false);
  report(
    'the range list, with no collection between rounds',
    time / baseline,
    '≤',
    0.8,
    `${ms(time)} against ${ms(baseline)}`,
  );
}

/** Each with the smaller of its two sizes. */
const SHAPES: Record<string, [number, (count: number) => string]> = {
  'tables, each filled from an undeclared one': [
    500,
    (count) => lines(count, (at) => `${table(at)}\nINSERT INTO t${at} SELECT * FROM other${at};`),
  ],
  'tables, each after DROP TABLE IF EXISTS': [
    500,
    (count) => lines(count, (at) => `DROP TABLE IF EXISTS t${at};\n${table(at)}`),
  ],
  'ALTER TABLE … SET': [
    3000,
    (count) =>
      `${ddl()}\n${lines(count, (at) => `ALTER TABLE t SET ('scan.row-prefix' = 'p${at}');`)}\nSELECT * FROM t;`,
  ],
  'an IN list under 190 alternating AND and OR': [
    10_000,
    (count) =>
      job(
        `${lines(190, (at) => (at % 2 ? `rowkey = 'x${at}' OR (` : `rowkey <> 'y${at}' AND (`))} rowkey IN (${lines(count, (at) => `'k${(at * 7919) % count}'`, ', ')})${')'.repeat(190)}`,
      ),
  ],
};

async function growth(): Promise<void> {
  for (const [name, [count, sourceOf]] of Object.entries(SHAPES)) {
    const works = [count, 10 * count]
      .map(sourceOf)
      .map((source) => async () => ok((await explain({ source })).read.length));
    const [small, large] = await timeInTurns(works, 3);
    report(`ten times the ${name}`, large / small, '≤', 15, `${ms(small)} to ${ms(large)}`);
  }
}

/** Short keys, so that a million of them fit in 64 MiB. */
const pairs = (write: (start: string, end: string) => string, joint = '\n'): string =>
  shuffled(Array.from({ length: 1_000_000 }, (_, at) => write(`${1e6 + at}a`, `${1e6 + at}c`))).join(joint);

const MILLIONS: Record<string, () => string> = {
  'a range list': () => pairs((start, end) => `[${start}, ${end})`),
  'scan.row-ranges': () => ddl('STRING', `'scan.row-ranges' = '${pairs((start, end) => `[${start},${end})`, ';')}'`),
  IN: () => job(`rowkey IN (${pairs((start) => `'${start}'`, ', ')})`),
  'ORed pairs of bounds': () => job(pairs((start, end) => `(rowkey >= '${start}' AND rowkey < '${end}')`, '\nOR ')),
  'cbt commands': () => pairs((start, end) => `cbt read t start=${start} end=${end}`),
  'HBase shell commands': () => pairs((start, end) => `scan 't', {STARTROW => '${start}', STOPROW => '${end}'}`),
  'a RowSet': () =>
    `{"rowRanges": [${pairs((start, end) => `{"startKeyClosed":"${btoa(start)}","endKeyOpen":"${btoa(end)}"}`, ',')}]}`,
};

async function million(name: string): Promise<void> {
  const file = scratchFile(MILLIONS[name]());
  const start = performance.now();
  const command = ['--max-old-space-size=1536', KEYSPAN, 'explain', file];
  const { stdout } = await promisify(execFile)(process.execPath, command).catch(() => ({ stdout: '' }));
  const answers = Number(stdout.startsWith('Reads 1,000,000 '));
  report(`a million ranges as ${name}, in a 1.5 GiB heap: answers`, answers, '≥', 1, ms(performance.now() - start));
  rmSync(file);
}

/** Two at a time, since no ratio depends on how long they take. */
async function millions(): Promise<void> {
  const waiting = Object.keys(MILLIONS);
  const work = async (): Promise<void> => {
    while (waiting.length > 0) await million(waiting.shift());
  };
  await Promise.all([work(), work()]);
}

export default async function corners() {
  await againstBaseline();
  await withoutCollecting();
  await growth();
  await millions();
}
