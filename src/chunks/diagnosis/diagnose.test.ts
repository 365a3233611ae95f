import { expect, test } from 'vitest';
import { explain } from '../../document/explain.ts';
import { readFileText } from '../../document/file-intake.ts';
import { chunkLog, exported, jobLogs, NOISE, splitterLines, timed } from '../../testing/cdc-log.ts';
import { HEAP_TRACE, MYSQL_STOCK, traceOf } from '../../testing/definitions.ts';
import { analyseChunks } from '../analyse.ts';
import { timelineOf } from '../picture/timeline.ts';
import { UNNAMED_TABLE } from '../predict/typed-figures.ts';
import { chunkVerdict } from '../verdict.ts';
import { nextStepOf } from './next-step.ts';

const STEADY = [
  [0, 0, 0, 4],
  [2, 1, 0, 5],
  [3, 0, 5, 4],
];
const rowsOf = (table, rows) => rows.map((each, at) => exported(`${table}:${at}`, each)).join('');
const CLUSTERED =
  splitterLines('shop.big', { min: 1, max: 24_288_000, rows: 24_288, factor: '1000.0', step: 8_096_000 }) +
  chunkLog('shop.big', [8_096_001, 16_192_001]) +
  rowsOf('shop.big', [10, 4_000_000, 10]);
const SMALL = chunkLog('shop.a', [100]) + rowsOf('shop.a', [99, 50]);

test('a huge chunk has the same cause whichever table is on show', () => {
  const [own, other] = ['shop.big', undefined].map((table) => analyseChunks({ source: SMALL + CLUSTERED, table }));
  expect(own.diagnoses[0]).toMatchObject({ id: 'shop.big:1', bound: 'upperBound' });
  const typed = analyseChunks({ source: SMALL + CLUSTERED, figures: { 'shop.a': { chunkSize: '9000000' } } });
  for (const analysis of [other, typed]) expect(analysis.diagnoses[0].cause).toBe(own.diagnoses[0].cause);
  expect(chunkVerdict(other).detail).toMatch(/^Even chunks are equal in width.*upper-bound/);
});

test('a small chunk that dies of memory has a cause and an option, pasted or sieved, and is one chunk', async () => {
  const { jobManager, taskManager } = jobLogs('a.b', 4, [...STEADY, [1, 1, 6], [1, 1, 40], [1, 1, 80], [1, 1, 120]]);
  const deaths = [30, 70, 110, 150].map((at) => timed(at, 'Fatal error') + HEAP_TRACE).join('');
  const source = jobManager + taskManager + deaths;
  for (const text of [source, (await readFileText([Buffer.from(source)], true)).text]) {
    const analysis = analyseChunks({ source: text });
    const { headline, detail } = chunkVerdict(analysis);
    expect(headline).toContain('the heap ran out on chunk 1');
    expect(detail).toMatch(/^The likeliest cause: .*chunk\.size” lower/);
    expect(timelineOf(analysis).diagram.lanes[1].subtitle).toMatch(/^2 chunks/);
  }
});

test('a straggler leads with its cause', () => {
  const { jobManager, taskManager } = jobLogs('shop.stock', 4, [...STEADY, [1, 1, 6, 90, 90_000]]);
  const { detail } = chunkVerdict(analyseChunks({ source: jobManager + taskManager, definition: MYSQL_STOCK }));
  expect(detail).toMatch(/^Its range has only 100 values.*key-column/);
});

test('in the last chunk, repeated values come before new inserts when the rows were there before', () => {
  const logOf = (rows) =>
    splitterLines('a.b', { min: 1, max: 300_000, rows, factor: '0.3', step: 100_000 }) +
    chunkLog('a.b', [100_001, 200_001]) +
    rowsOf('a.b', [50_000, 50_000, 900_000]);
  expect(analyseChunks({ source: logOf(1_000_000) }).diagnoses[0].cure).toContain('key-column');
  expect(analyseChunks({ source: logOf(150_000) }).diagnoses[0].cure).toContain('unbounded-chunk-first');
});

test.each([
  [HEAP_TRACE, 'The heap ran out while a chunk was read', 'TaskManager'],
  [
    traceOf('java.sql.SQLException: Query timed out', 'mysql.source.assigners.MySqlChunkSplitter.nextChunkEnd'),
    'Flink CDC failed with “SQLException” while the splitter cut a table',
    'definition',
  ],
  [
    traceOf(
      'java.lang.OutOfMemoryError: Java heap space',
      'mysql.source.assigners.state.PendingSplitsStateSerializer.serialize',
    ),
    'The heap ran out in the JobManager’s record of the chunks',
    'JobManager',
  ],
])('a stack trace alone is recognised, and says what to bring: %#', async (source, headline, wanted) => {
  const analysis = analyseChunks({ source });
  expect([chunkVerdict(analysis).headline, nextStepOf(analysis).text]).toEqual([
    headline,
    expect.stringContaining(wanted),
  ]);
  expect((await explain({ source })).findings[0].code).toBe('job-failure');
});

test('figures that were typed for one table are not used for another’s log', () => {
  const typed = { min: '1', max: '9', rows: '9', chunkSize: '2' };
  for (const owner of ['shop.other', UNNAMED_TABLE]) {
    const { prediction } = analyseChunks({ source: SMALL, figures: { [owner]: typed } });
    expect([prediction.given.min, prediction.chunkSize]).toEqual([undefined, 8096]);
  }
});

test('a JobManager’s log alone does not know the slowest chunk', () => {
  const { jobManager } = jobLogs('a.b', 4, [
    [0, 0, 0],
    [1, 1, 0],
    [2, 0, 5],
    [3, 0, 12],
  ]);
  const { detail } = chunkVerdict(analyseChunks({ source: jobManager + timed(20, NOISE) }));
  expect(detail).toMatch(/no time for “a\.b:1”.*may be slower/);
});

test('a binary collation ends the warning of lost rows', () => {
  const source = chunkLog('a.b', ['Zoe', 'hazel'], 'VARCHAR(9)');
  const result = (collation) =>
    `table_name\tkey_column\tkey_type\tkey_collation\tmin_key\tmax_key\trow_estimate\na.b\tid\tvarchar(9)\t${collation}\tAl\tzed\t20000`;
  const codes = (collation) => analyseChunks({ source, result: result(collation) }).findings.map(({ code }) => code);
  expect(codes('utf8mb4_general_ci')).toContain('collation');
  expect(codes('utf8mb4_bin')).not.toContain('collation');
});

test('too many real keys are headlined as that', () => {
  const { headline } = chunkVerdict(analyseChunks({ source: '', column: '1\n'.repeat(1_000_001) }));
  expect(headline).toMatch(/too large|limit/i);
});

test('a key is looked up as the page writes numbers', () => {
  const { lookups } = analyseChunks({ source: chunkLog('a.b', [8097, 16193]), keys: ['16,193'] });
  expect(lookups[0].chunk).toBe('a.b:2');
});

test('a huge chunk is never said to have few rows, and leads though its boundaries are lost', () => {
  const definition = 'CREATE TABLE b (id varchar(9) NOT NULL, PRIMARY KEY (id))';
  const middle = chunkLog('a.b', ['g', 'p'], 'VARCHAR(9)') + rowsOf('a.b', [10, 3_000_000, 10]);
  expect(analyseChunks({ source: middle, definition }).diagnoses[0].cause).toContain(
    'inserted after the table was cut',
  );
  const binary = chunkLog('a.b', ['[B@1f2e', '[B@3a4b'], 'BINARY(16)') + rowsOf('a.b', [10, 10, 3_000_000]);
  expect(chunkVerdict(analyseChunks({ source: binary }))).toMatchObject({
    headline: 'The log has 3 chunks of a.b; chunk 2 holds 3,000,000 rows',
    detail: expect.stringContaining('The last chunk has no end'),
  });
});

test('real keys are not used for another column', () => {
  const request = { source: '', definition: MYSQL_STOCK, column: '1\n1\n2\n', sampledColumn: 'shop_id' };
  expect(analyseChunks(request).prediction.real.keys).toHaveLength(3);
  expect(analyseChunks({ ...request, figures: { '': { column: 'seq' } } }).prediction.real).toBeUndefined();
});
