import { expect, test } from 'vitest';
import { anyKey, fc } from '../testing/arbitraries.ts';
import { ddl } from '../testing/samples.ts';
import { writeCbtOutput } from '../tables/rows/cbt-output.ts';
import { decodeCells, formatKey } from '../index.ts';
import { toHex } from '../core/keys/encodings.ts';

const cell = (key, column, value, timestamp = 1) => ` ${key} column=${column}, timestamp=${timestamp}, value=${value}`;
const hbase = (key) => key.replace(/[^!-[\]-~]/g, (byte) => `\\x${toHex(byte).toUpperCase()}`);
const rows = fc.uniqueArray(
  fc
    .tuple(fc.array(anyKey, { minLength: 1, maxLength: 6 }), fc.array(anyKey, { maxLength: 30 }))
    .map((parts) => parts.map((part) => part.join('')))
    .filter(([key]) => key !== ''),
  { minLength: 1, selector: ([key]) => key },
);
const expected = (all) => all.map(([key, value]) => ({ key: formatKey(key), column: 'm:q', hex: toHex(value) }));

test('wrapped scan output reads back at any terminal width, padded or stripped', async () => {
  await fc.assert(
    fc.asyncProperty(rows, fc.integer({ min: 60, max: 200 }), fc.boolean(), async (all, width, isStripped) => {
      const [left, right] = [width >> 2, width - (width >> 2) - 2];
      const lines = all.flatMap(([key, value]) => {
        const [a, b] = [hbase(key), `column=m:q, timestamp=2026-03-04T05:06:07.089, value=${hbase(value)}`];
        const piece = (text, size, at) => text.slice(at * size, (at + 1) * size).padEnd(size);
        return Array.from(
          { length: Math.ceil(Math.max(a.length / left, b.length / right)) },
          (_, at) => ` ${piece(a, left, at)} ${piece(b, right, at)}`,
        );
      });
      const text = [`${'ROW'.padEnd(left + 2)}COLUMN+CELL`, ...lines, '9 row(s)']
        .map((line) => (isStripped ? line.trimEnd() : line))
        .join('\r\n');
      expect(
        (await decodeCells({ text })).cells.map((cell) => ({ ...cell, parts: undefined, guess: undefined })),
      ).toEqual(expected(all));
    }),
  );
});

test('quoted cbt output reads back', async () => {
  await fc.assert(
    fc.asyncProperty(rows, async (all) => {
      const text = writeCbtOutput(
        all.map(([key, value]) => ({
          key,
          cells: [{ column: 'm:q', value, timestamp: '2026/03/04-05:06:07.089000' }],
        })),
      );
      expect(
        (await decodeCells({ text })).cells.map((cell) => ({ ...cell, parts: undefined, guess: undefined })),
      ).toEqual(expected(all));
    }),
  );
});

test('get output takes its key from the command', async () => {
  const text =
    'hbase:001:0> get \'t\', "r\\x00"\nCOLUMN                CELL\n cf:s                 timestamp=1, value=a b\n1 row(s)';
  expect(await decodeCells({ text, source: ddl() })).toMatchObject({
    cells: [{ key: 'r\\x00', column: 'cf:s', hex: '612062', value: 'a b' }],
    findings: [],
  });
});

test('a plain list is read as row keys, each in its own spelling', async () => {
  const { cells } = await decodeCells({ text: '0x00000007\n\n[0, 0, 1, 0]', source: ddl('INT') });
  expect(cells.map(({ value }) => value)).toEqual(['7', '256']);
});

test('older versions are marked and raise nothing; a repeated line changes nothing', async () => {
  const text = [cell('r', 'cf:n', 'x', 9), cell('r', 'cf:n', '', 10), cell('r', 'cf:n', '', 10)].join('\n');
  expect(await decodeCells({ text, source: ddl() })).toMatchObject({
    cells: [{ older: true }, { value: null }],
    findings: [],
  });
});

test.each([
  ['decode-failure', 'STRING', 'n INT', [cell('r', 'cf:n', '\\x01')], [cell('r', 'cf:n', '')]],
  ['trailing-bytes', 'STRING', 'n SMALLINT', [cell('r', 'cf:n', '\\x00\\x00\\x01')], [cell('r', 'cf:n', '\\x00\\x01')]],
  ['digits-as-text', 'STRING', 'n INT', [cell('r', 'cf:n', '2026')], [cell('r', 'cf:n', '\\x00026')]],
  [
    'sign-flipped',
    'STRING',
    'n INT',
    [cell('r', 'cf:n', '\\x7F\\xFF\\xFF\\xFB')],
    [cell('r', 'cf:n', '\\xFF\\xFF\\xFF\\xFB')],
  ],
  ['lost-bytes', 'BYTES', 'n BYTES', [cell('r\ufffd', 'cf:n', 'a')], [cell('r\\xFF', 'cf:n', 'a')]],
  ['not-utf8', 'STRING', 'n STRING', [cell('r', 'cf:n', '\\xFF')], [cell('r', 'cf:n', '\\xC3\\xA9')]],
  [
    'key-collision',
    'BOOLEAN',
    'n INT',
    [cell('\\x01', 'cf:n', ''), cell('\\x02', 'cf:n', '')],
    [cell('\\x01', 'cf:n', ''), cell('\\x01', 'cf:x', '')],
  ],
  [
    'skipped-lines',
    'STRING',
    'n INT',
    [cell('r', 'cf:n', ''), ' s column=cf:n, timesta'],
    [cell('r', 'cf:n', ''), 'Took 0.01 seconds'],
  ],
])('%s fires, and its near miss is quiet', async (code, keyType, columns, firing, quiet) => {
  const codesOf = async (lines) =>
    (await decodeCells({ text: lines.join('\n'), source: ddl(keyType, '', columns) })).findings.map(
      (finding) => finding.code,
    );
  expect([await codesOf(firing), await codesOf(quiet)]).toEqual([[code], []]);
});

test('an unsupported column is refused by name, and the others still decode', async () => {
  const report = await decodeCells({
    text: cell('r', 'cf:s', 'a'),
    source: ddl('STRING', '', 'tags ARRAY<INT>, s STRING'),
  });
  expect(report).toMatchObject({
    cells: [{ value: 'a' }],
    findings: [{ code: 'refused', input: 'source', message: expect.stringContaining('cf.tags') }],
  });
});

const TYPED = "CREATE TABLE t (rk STRING, m ROW<n INT>) WITH ('connector' = 'bigtable', 'scan.row-prefix' = '%s')";

test.each([
  ['Java', `import a.B;\nclass A { void run(String p) { env.executeSql(String.format("${TYPED}", p)); } }`],
  ['Python', `from pyflink.table import *\nenv.execute_sql("""${TYPED}""" % 'a')`],
  ['YAML', `job:\n  sql: |\n    ${TYPED};`],
  ['a template', TYPED.replace(' t ', ' ${TABLE} ').replace('%s', '${PREFIX}')],
])('a DDL inside %s gives the types', async (_, source) => {
  const { cells, findings } = await decodeCells({ text: cell('k', 'm:n', String.raw`\x00\x00\x00*`), source });
  expect([cells[0].value, findings]).toEqual(['42', []]);
});
