import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explain } from '../../document/explain.ts';
import { chunkLog, splitterLines } from '../../testing/cdc-log.ts';
import { analyseChunks } from '../analyse.ts';
import { chunkVerdict } from '../verdict.ts';
import { optionsOf } from './offers.ts';
import { predictChunks } from './predict-chunks.ts';

const FIGURES = { keyType: 'BIGINT', min: '1', max: '1000', rows: '500', chunkSize: '100' };
const analysis = (figures, more = {}) =>
  analyseChunks({ source: '', figures: { '': { ...FIGURES, ...figures } }, ...more });
const ends = ({ chunks }) => chunks.flatMap(({ splitEnd }) => splitEnd?.[0].text ?? []);
const codes = ({ findings }) => findings.map(({ code }) => code);
const DDL = `CREATE TABLE o (id BIGINT, n INT, PRIMARY KEY (id) NOT ENFORCED) WITH ('connector' = 'mysql-cdc',
  'password' = 'hunter2', 'database-name' = 'shop', 'table-name' = 'orders', 'scan.incremental.snapshot.chunk.size' = '250');`;

test.each([
  [{}, 'even', ['201', '401', '601', '801']],
  [{ chunkSize: 500 }, 'single', []],
  [{ max: '1' }, 'single', []],
  [{ upperBound: 2 }, 'even', ['201', '401', '601', '801']],
  [{ upperBound: 1.9999 }, 'uneven', null],
  [{ rows: '0' }, 'uneven', null],
  [{ keyType: 'SMALLINT' }, 'uneven', null],
  [{ keyType: 'VARCHAR(4)', min: 'a', max: 'e', chunkSize: 2, keys: Array.from('aaabcde') }, 'uneven', ['b', 'c', 'd']],
])('predictChunks with %j', (change, method, boundaries) => {
  expect(predictChunks({ ...FIGURES, chunkSize: 100, ...change })).toEqual({ method, boundaries });
});

test('uneven boundaries are those that a query for each chunk finds', () => {
  const keysArbitrary = fc.array(fc.integer({ min: 0, max: 40 }), { minLength: 2, maxLength: 80 });
  fc.assert(
    fc.property(keysArbitrary, fc.integer({ min: 2, max: 9 }), (keys, chunkSize) => {
      const sorted = keys.toSorted((a, b) => a - b);
      const wanted = [];
      for (let last = sorted[0]; ;) {
        const next = sorted
          .filter((key) => key >= last)
          .slice(0, chunkSize)
          .at(-1);
        last = next === last ? sorted.find((key) => key > next) : next;
        if (!(last < sorted.at(-1))) break;
        wanted.push(String(last));
      }
      const [min, max, rows] = [sorted[0], sorted.at(-1), keys.length].map(String);
      const { boundaries } = predictChunks({ keyType: 'TINYINT', min, max, rows, chunkSize, keys: keys.map(String) });
      expect(boundaries).toEqual(wanted);
    }),
    { seed: 14, numRuns: 300 },
  );
});

test.each([
  [{ min: '2000' }, 'min', /above the maximum/],
  [{ keyType: 'INT UNSIGNED', min: '-1' }, 'min', /INT UNSIGNED/i],
  [{ keyType: 'INT', max: '2147483648' }, 'max', /INT/i],
  [{ chunkSize: '0' }, 'chunkSize', /1/],
  [{ rows: 'many' }, 'rows', /many/],
])('%j is named at its field', (figures, field, message) => {
  const { prediction, hasFailed } = analysis(figures);
  expect(prediction.problems).toEqual({ [field]: expect.stringMatching(message) });
  expect(hasFailed).toBe(true);
});

test('past a million chunks there is a count and no list', () => {
  const figures = { max: '4000000', rows: '4000000', chunkSize: '2' };
  expect(chunkVerdict(analysis(figures)).headline).toContain('2,000,000 even chunks');
  expect(analysis(figures).chunks).toEqual([]);
  expect(() => predictChunks({ ...FIGURES, ...figures, chunkSize: 2 })).toThrow('1,000,000');
});

test("options come from a DDL or a pipeline, and go back in the job's own syntax", () => {
  const yaml = 'source:\n  type: mysql\n  tables: shop.orders\n  scan.incremental.snapshot.chunk.size: 250\n';
  for (const job of [DDL, yaml]) expect(ends(analysis({ chunkSize: '' }, { job }))).toEqual(['501']);
  expect([DDL, yaml].map((job) => optionsOf(analysis({}, { job }).prediction).map(({ text }) => text))).toEqual([
    ["'scan.incremental.snapshot.chunk.size' = '100'"],
    ['scan.incremental.snapshot.chunk.size: 100'],
  ]);
});

test("a pipeline's key column gets a stand-in for a table that nothing names", () => {
  const result = 'key_column,min_key,max_key\nid,1,1000\n';
  expect(optionsOf(analysis({ column: 'n' }, { result }).prediction).at(-1).text).toContain(
    'key-column: "your_table:n"',
  );
});

const NAMES = ['table_name', 'key_column', 'key_type', 'key_collation', 'min_key', 'max_key', 'row_estimate'];
const ROW = ['shop.orders', 'id', 'bigint(20) unsigned', 'NULL', '1', '40000', '20000'];
test.each([
  [
    'drawn',
    `MariaDB [shop]> SELECT 1;\n+---+\n| ${NAMES.join(' | ')} |\n+---+\n| ${ROW.join(' | ')} |\n+---+\n1 row in set (0.001 sec)\n`,
  ],
  ['with tabs', `${NAMES.join('\t')}\r\n${ROW.join('\t')}\r\n`],
  ['from a spreadsheet', `Figures;;\n\n${NAMES.join(';').toUpperCase()}\n${ROW.join(';')}\n;;;\n`],
  ['vertical', `*** 1. row ***\n${NAMES.map((name, at) => `${name.padStart(14)}: ${ROW[at]}`).join('\n')}`],
  ['as JSON', JSON.stringify([Object.fromEntries(NAMES.map((name, at) => [name, ROW[at]]))])],
])("the query's result is read %s", async (_, source) => {
  const { table, predicted, chunks } = await explain({ source });
  expect([table, predicted, chunks.map(({ end }) => end)]).toEqual(['shop.orders', true, [['16193'], ['32385'], null]]);
});

test('a sample shows clustered ids and a repeated value, as estimates and with their cures', () => {
  const figures = { max: '900000000', rows: '2000000', chunkSize: '8096' };
  const column = (key) => [1, ...Array.from({ length: 98 }, (_, at) => key(at)), 900_000_000].join('\n');
  const clustered = analysis(figures, { column: column((at) => 5_000_000 + at) });
  expect(clustered.findings[0]).toMatchObject({
    code: 'large-chunk',
    title: expect.stringContaining('about 1,960,000'),
  });
  expect(clustered.findings[0].detail).toContain('upper-bound');
  expect(analysis(figures, { column: column(() => 77) }).findings[0].detail).toMatch(/“77” fills about.*key-column/);
  expect(codes(analysis(figures, { column: column((at) => (at + 1) * 9_000_000) }))).not.toContain('large-chunk');
});

test.each([
  ['id\n3\n1\n2\n5\n4\n'],
  ['Export of orders\n\nID,\n"3",\n1,\nNULL,\n2,\n5,\n4,\n,\n'],
  ["+---+\n| CONCAT('', id) |\n+---+\n| 3 |\n| 1 |\n| 2 |\n| 5 |\n| 4 |\n+---+\n5 rows in set\n"],
  ['3, 1, 2, 5, 4'],
  ['[3, 1, 2, 5, 4]'],
])('the column %j gives its own figures and boundaries', (column) => {
  const figures = { '': { keyType: 'TINYINT', chunkSize: '3' } };
  expect(ends(analyseChunks({ source: '', column, figures }))).toEqual(['3']);
});

test("the log's own chunks win, and the difference is shown", async () => {
  const splitter = splitterLines('a.b', { min: 1, max: 1000, rows: 500, factor: '2.0000', size: 200, step: 400 });
  expect(await explain({ source: splitter })).toMatchObject({ predicted: true, chunks: { length: 3 }, findings: [] });
  expect(await explain({ source: splitter + chunkLog('a.b', [401, 801]) })).toMatchObject({ findings: [] });
  const report = await explain({ source: splitter + chunkLog('a.b', [300]) });
  expect(report).toMatchObject({ predicted: false, chunks: { length: 2 }, findings: [{ code: 'prediction-differs' }] });
});

test('an older release makes one chunk of a table that fits in its step', async () => {
  const source = splitterLines('a.b', {
    min: 1,
    max: 1.3e9,
    rows: 2.6e6,
    factor: '500.0000',
    size: null,
    step: 4_048_000,
  });
  const { chunks, findings } = await explain({ source });
  expect(chunks).toHaveLength(1);
  expect(findings).toMatchObject([
    { code: 'large-chunk', message: expect.stringMatching(/older release.*upper-bound/) },
  ]);
});

test('a key is looked up among predicted chunks', () => {
  expect(analysis({}, { keys: ['401', '400'] }).lookups.map(({ chunk }) => chunk)).toEqual(['table:2', 'table:1']);
});

test('a key with few values has no more chunks than values', () => {
  const { headline } = chunkVerdict(analysis({ keyType: 'INT', max: '5', rows: '5000000', chunkSize: '8096' }));
  expect(headline).toMatch(/^About 4 uneven chunks .* holds about 1,250,000 rows/);
});

test('keys from LIMIT are not taken for a sample, unless the user says so', () => {
  const figures = { max: '900000000', rows: '3000000' };
  const column = Array.from({ length: 1000 }, (_, at) => at + 1).join('\n');
  expect(codes(analysis(figures, { column }))).toEqual(['uncertain']);
  expect(codes(analysis(figures, { column, columnIs: 'sample' }))).toContain('large-chunk');
  expect(codes(analysis(figures, { column, columnIs: 'sample', columnOf: 'another' }))).toEqual([]);
});

test('figures for another column than the job cuts on are doubted, and strings may be in any collation', () => {
  const result = 'key_column,min_key,max_key,row_estimate\nn,1,9,9';
  expect(analysis({}, { job: DDL, result }).findings[0].title).toBe(
    'The table is cut on “id”, but the result is for “n”',
  );
  expect(analysis({ keyType: 'VARCHAR(9)', min: 'a0', max: 'Zz' }).hasFailed).toBe(false);
  expect(analysis({ keyType: 'VARCHAR(9)', min: 'z', max: 'a' }).hasFailed).toBe(true);
});
