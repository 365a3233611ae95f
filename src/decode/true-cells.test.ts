import { expect, test } from 'vitest';
import { encodeText, valueHeld } from '../core/cells/value-text.ts';
import { asReadable } from '../core/keys/escaped.ts';
import { parseType } from '../core/sql/types.ts';
import { analyseCells } from './analyse.ts';

const r = String.raw;
const DASHES = '-'.repeat(40);
const ddlOf = (key, cell) => `CREATE TABLE t (rowkey ${key}, m ROW<n ${cell}>) WITH ('connector' = 'bigtable');`;
const scanOutput = (...cells) =>
  `ROW  COLUMN+CELL\n${cells.map(([key, time, value]) => ` ${key} column=m:n, timestamp=${time}, value=${value}\n`).join('')}`;

test.each([
  ['DECIMAL(5, 2)', '12.345', '12.35'],
  ['FLOAT', '1e50', 'Infinity'],
  ['FLOAT', '16777217', '16777216'],
  ['DATE', '20516', '2026-03-04'],
  ['DECIMAL(5, 2)', '12.3', undefined],
  ['BIGINT', '42', undefined],
])('%s %s is held as %s', (name, text, held) => {
  const type = parseType(name);
  expect(valueHeld(type, text, encodeText(type, text))).toBe(held);
});

test('a row key that fails is in the headline', () => {
  expect(analyseCells({ text: scanOutput(['ab', 1, 'x']), source: ddlOf('BIGINT', 'STRING') }).verdict.headline).toBe(
    '1 cell in 1 row; 1 row key cannot be decoded',
  );
});

test('the version with a fraction of a second is the newer', () => {
  const text = scanOutput(['r', '2026-03-04T05:06:07.089Z', 'new'], ['r', '2026-03-04T05:06:07Z', 'old']);
  expect(analyseCells({ text }).cells.map(({ isOlder }) => isOlder)).toEqual([false, true]);
});

test("a cbt value that looks like HBase's output stays a value", () => {
  const value = 'r column=m:x, timestamp=5, value=1';
  const text = `${DASHES}\nk\n  m:n                                      @ 2026/03/04-05:06:07.089000\n    " ${value}"\n`;
  expect(analyseCells({ text }).cells).toMatchObject([{ column: 'm:n', bytes: ` ${value}` }]);
});

test('what the shell converted is not decoded as if it were stored', () => {
  const analysis = analyseCells({
    text: `hbase> scan 't', {COLUMNS => ['m:n:toLong']}\n${scanOutput(['r', 1, '12345678'])}`,
    source: ddlOf('STRING', 'BIGINT'),
  });
  expect([analysis.cells[0].value, analysis.findings]).toEqual(['12345678', []]);
});

test('a list of bare hex keys can be read as hex', () => {
  const [asItLooks, asHex] = [undefined, 'hex'].map((spelling) => analyseCells({ text: '6b00\ncafe', spelling }));
  expect(asItLooks.spellings).toContain('hex');
  expect(asHex.cells.map(({ bytes }) => bytes)).toEqual(['k\0', '\xca\xfe']);
});

test('cells without a type get no all-clear, and plain UTF-8 shows as text', () => {
  const { verdict, cells } = analyseCells({ text: scanOutput(['r', 1, r`Malm\xC3\xB6`]) });
  expect([asReadable(cells[0].bytes), verdict.withoutFindings]).toEqual([
    'Malmö',
    'No type is declared for 1 cell, so Keyspan cannot check what Flink reads there.',
  ]);
});

test("one table's cell is no older version of another's", () => {
  const { cells, findings } = analyseCells({
    text: `scan 'a'\n${scanOutput(['r', 5, 'a'])}scan 'b'\n${scanOutput(['r', 9, 'b'])}`,
  });
  expect([cells.map(({ isOlder }) => isOlder), findings.map(({ code }) => code)]).toEqual([
    [false, false],
    ['ambiguous'],
  ]);
});

test('a cell under a delete marker is not what Flink reads', () => {
  const text = scanOutput(['r', 12, 'live'], ['s', 5, 'gone'], ['t', 5, 'live']).replace(
    ' s ',
    ' s column=m:n, timestamp=9, type=DeleteColumn\n s ',
  );
  expect(analyseCells({ text }).cells.map(({ isOlder }) => isOlder)).toEqual([false, true, false]);
});

test('a value that stops inside an escape is not decoded', () => {
  const { cells, findings } = analyseCells({
    text: scanOutput(['r', 1, r`\x00\x00\x0`]),
    source: ddlOf('STRING', 'INT'),
  });
  expect([cells[0].value, findings.map(({ code }) => code)]).toEqual([undefined, ['lost-bytes']]);
});
