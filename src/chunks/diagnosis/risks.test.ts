import { expect, test } from 'vitest';
import { explain } from '../../document/explain.ts';
import { MYSQL_STOCK, POSTGRES_DUMP, POSTGRES_FIGURES, SPLITTER_QUERY } from '../../testing/definitions.ts';
import { analyseChunks } from '../analyse.ts';
import { optionsOf } from '../predict/offers.ts';
import { chunkVerdict } from '../verdict.ts';
import { nextStepOf } from './next-step.ts';

const analyse = (request) => analyseChunks({ source: '', ...request });
const codes = (request) => analyse(request).findings.map(({ code }) => code);
const ddl = (connector, columns, options = '') =>
  `CREATE TABLE t (${columns}) WITH ('connector' = '${connector}', 'database-name' = 'shop', 'table-name' = 'stock'${options});`;
const keyedOn = (column) => ({ '': { column } });

test.each([
  ['alone', MYSQL_STOCK],
  [
    'in a drawn table',
    `+---+---+\n| Table | Create Table |\n+---+---+\n| stock | ${MYSQL_STOCK} |\n+---+---+\n1 row in set`,
  ],
  ['in batch mode', `Table\tCreate Table\nstock\t${MYSQL_STOCK.replaceAll('\n', '\\n')}`],
  ['upright', `*** 1. row ***\n       Table: stock\nCreate Table: ${MYSQL_STOCK}`],
  [
    'in a dump',
    `DROP TABLE IF EXISTS \`stock\`;\n/*!40101 SET a = b */;\n${MYSQL_STOCK};\nINSERT INTO stock VALUES ('CREATE TABLE x (');`,
  ],
  [
    'as Workbench copies it',
    `'stock', '${MYSQL_STOCK.replaceAll('\n', '\\n').replaceAll("'", "\\'")}'`.replace("it\\'\\'s \\'\\'x\\'\\'", 'x'),
  ],
  ['in lower case with CRLF', MYSQL_STOCK.toLowerCase().replaceAll('\n', '\r\n')],
])('MySQL’s definition gives the key, its risk and a better column %s', async (_, source) => {
  const { findings } = await explain({ source });
  expect(findings).toMatchObject([{ code: 'repeating-key', message: expect.stringContaining('to “seq”') }]);
});

test('what a definition shows is a risk, and no cause', () => {
  const analysis = analyse({ definition: MYSQL_STOCK });
  expect(analysis.diagnoses).toEqual([]);
  expect(chunkVerdict(analysis).detail).toMatch(/^A risk: “shop_id” is only the first column/);
  expect(nextStepOf(analysis).query.text).toContain('MIN(`shop_id`)');
});

test.each([
  ['seq', []],
  ['at', ['repeating-key', 'uneven-chunking']],
  ['n', ['unindexed-key', 'repeating-key']],
  ['sku', ['unindexed-key', 'repeating-key', 'collation', 'uneven-chunking']],
  ['nope', ['refused']],
])('cut on %s, the table has these risks', (column, expected) => {
  expect(codes({ definition: MYSQL_STOCK, figures: keyedOn(column) }).toSorted()).toEqual(expected.toSorted());
});

test('a dump of Postgres has its keys in later statements, and a partial index does not count', () => {
  const [order, stock] = ['app.Order', 'app.stock'].map((table) => analyse({ definition: POSTGRES_DUMP, table }));
  expect([order.key, stock.key]).toMatchObject([
    { name: 'id', isUnique: true, better: 'n' },
    { name: 'shop', isUnique: false, better: undefined },
  ]);
  expect([order, stock].map(({ prediction }) => prediction.method)).toEqual(['uneven', 'uneven']);
  expect(nextStepOf(order).query.text).toContain('reltuples');
  const withFigures = analyse({ definition: POSTGRES_DUMP, result: POSTGRES_FIGURES });
  expect(chunkVerdict(withFigures).headline).toBe('About 4 uneven chunks are predicted for app.stock');
  expect(codes({ definition: POSTGRES_DUMP, table: 'app.Order', figures: keyedOn('code') })).not.toContain('collation');
});

test.each([
  ['CREATE TABLE t (\n  id int,\n  n int', 'no closing bracket', 1],
  ['CREATE TABLE t (\n  id int,\n  n,\n  PRIMARY KEY (id))', 'Expected a column’s name and its type', 3],
  ['CREATE TABLE t (a int\nid int,\nPRIMARY KEY (id))', 'names “id”', 2],
  ['CREATE TABLE t (id int,\na int\nPRIMARY KEY (id))', 'Expected a comma', 3],
  ['CREATE TABLE t (id int PRIMARY KEY);\nALTER TABLE t CHANGE id code text;', 'does not follow', 2],
  ['CREATE TABLE t (id NUMBER(10) PRIMARY KEY)', 'Oracle or SQL Server', 1],
])('a definition that cannot be read names the place: %j', (definition, title, line) => {
  expect(analyse({ definition }).findings[0]).toMatchObject({
    code: 'syntax',
    title: expect.stringContaining(title),
    input: 'definition',
    line,
  });
});

test.each([
  ['alone', SPLITTER_QUERY, {}],
  ['in a process list', `| 8 | cdc | h:1 | shop | Query | 42 | executing | ${SPLITTER_QUERY} |`, { millis: 42_000 }],
  [
    'cut off',
    `| 8 | cdc | h:1 | shop | Query | 7 | executing | ${SPLITTER_QUERY.slice(0, 62)} |`,
    { chunkSize: undefined },
  ],
  [
    'in a slow log',
    `# Query_time: 1.5  Lock_time: 0.0 Rows_sent: 1  Rows_examined: 708096\nSET timestamp=1;\n${SPLITTER_QUERY};`,
    { millis: 1500, rowsExamined: 708_096 },
  ],
  ['after one on another column', `${SPLITTER_QUERY.replaceAll('sku', 'n')};\n${SPLITTER_QUERY};`, {}],
  [
    'of Postgres',
    `LOG:  duration: 20.5 ms  statement: ${SPLITTER_QUERY.replaceAll('`', '"')}`,
    { database: 'postgres' },
  ],
  [
    'of SQL Server',
    'SELECT MAX([sku]) FROM (SELECT TOP (4000) [sku] FROM [shop].[stock] WHERE [sku] >= ? ORDER BY [sku] ASC) AS T',
    { database: 'sqlserver' },
  ],
  [
    'of Oracle',
    'SELECT MAX("sku") FROM (SELECT "sku" FROM "shop"."stock" WHERE "sku" >= :1 ORDER BY "sku" ASC) WHERE ROWNUM <= 4000',
    { database: 'oracle' },
  ],
])('the splitter’s query is read %s', async (_, query, facts) => {
  expect(analyse({ query }).prediction.queries).toMatchObject([
    { table: 'shop.stock', column: 'sku', chunkSize: '4000', ...facts },
  ]);
  const found = (await explain({ source: query })).findings.map(({ code }) => code);
  expect(found).toEqual([...(facts.rowsExamined ? ['unindexed-key'] : []), 'uneven-chunking']);
});

test('each source has its own defaults', () => {
  const columns = 'id BIGINT, PRIMARY KEY (id) NOT ENFORCED';
  const isOn = (value) => `, 'scan.incremental.snapshot.enabled' = '${value}'`;
  expect(codes({ job: ddl('postgres-cdc', columns) })).toEqual(['not-chunked']);
  expect(codes({ job: ddl('postgres-cdc', columns, isOn(true)) })).not.toContain('not-chunked');
  expect(codes({ job: ddl('mysql-cdc', columns, isOn(false)) })).toEqual(['not-chunked']);
  expect(analyse({ job: ddl('oracle-cdc', columns) }).key).toMatchObject({ name: 'ROWID', better: 'id' });
  const figures = { '': { min: '1', max: '1000', rows: '500', chunkSize: '100' } };
  expect(analyse({ job: ddl('sqlserver-cdc', columns), figures }).chunks).toHaveLength(5);
  expect(nextStepOf(analyse({ job: ddl('sqlserver-cdc', columns) })).text).toContain('sys.dm_db_partition_stats');
});

test('another column takes nothing of the old one’s figures, and other tables keep their key columns', () => {
  const job = `source:\n  type: mysql\n  tables: shop.a,shop.b\n  scan.incremental.snapshot.chunk.key-column: shop.a:x;shop.b:y\n`;
  const figures = { 'shop.a': { column: 'z', ofColumn: 'x', min: '1', max: '9', rows: '9' } };
  const { prediction } = analyse({ job, table: 'shop.a', figures });
  expect([prediction.given.min, prediction.given.max, prediction.given.rows.text]).toEqual([undefined, undefined, '9']);
  expect(optionsOf(prediction)[0].text).toContain('"shop.a:z;shop.b:y"');
});

test('later statements change the key, and its type', () => {
  const table = 'CREATE TABLE t (id bigint, s int, PRIMARY KEY (id));';
  expect(analyse({ definition: `${table} ALTER TABLE t MODIFY id varchar(36);` }).prediction.method).toBe('uneven');
  expect(analyse({ definition: `${table} ALTER TABLE t DROP PRIMARY KEY, ADD PRIMARY KEY (s);` }).key.name).toBe('s');
});

test('figures make a risk a fact, and may not overrule the splitter’s query silently', () => {
  const expanded = '-[ RECORD 1 ]-+--\nmin_key      | 0\nmax_key      | 2\nrow_estimate | 30000\n';
  expect(chunkVerdict(analyse({ definition: MYSQL_STOCK, result: expanded })).detail).toMatch(/^“shop_id” repeats/);
  const figures = { '': { min: '1', max: '90000', rows: '90000' } };
  expect(chunkVerdict(analyse({ query: SPLITTER_QUERY, figures }))).toMatchObject({
    kind: 'probable',
    detail: expect.stringContaining('query shows an uneven one'),
  });
});

test('a job alone says how its key is cut, or that it takes no snapshot', () => {
  const headline = (options) =>
    chunkVerdict(analyse({ job: ddl('mysql-cdc', 'id BIGINT, PRIMARY KEY (id) NOT ENFORCED', options) })).headline;
  expect(headline('')).toContain('is cut on “id”, evenly');
  expect(headline(", 'scan.startup.mode' = 'latest-offset'")).toContain('takes no snapshot');
});
