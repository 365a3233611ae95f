import { describe, expect, test } from 'vitest';
import { readChunks } from '../chunks/formats/index.ts';
import { readKeyColumn } from '../chunks/formats/key-column.ts';
import { readQueryResult } from '../chunks/formats/query-result.ts';
import { decodeCells, explain } from '../index.ts';
import { readKeys } from '../tables/keys/index.ts';
import { readSamples } from '../tables/samples/index.ts';
import { partitionLine, restartLine } from '../testing/change-stream.ts';
import { ddl, job } from '../testing/samples.ts';
import { sievedLog } from './file-intake.ts';

const keysOf = (keys) => readKeys({ keys, spelling: null, column: null });
const samplesOf = (text) => readSamples(text).samples.map(({ key, offsetBytes }) => `${key} ${offsetBytes}`);
const columnOf = (text) => readKeyColumn({ text, name: undefined, keyType: undefined, collation: undefined });
const figuresOf = (text) => readQueryResult(text, [])[0].texts;
const codesOf = ({ findings }) => findings.map(({ code }) => code);

describe('tables', () => {
  test('a quoted line break stays in its cell', () => {
    expect(samplesOf('key,offset,note\ng,100,"one\ntwo"\np,200,x')).toEqual(['g 100', 'p 200']);
    expect(keysOf('row_key,note\na#1,"one\ntwo"\na#2,x').keys).toEqual(['a#1', 'a#2']);
    expect(keysOf('row_key\n"a\n1"\nb').keys).toEqual(['a\n1', 'b']);
  });

  test.each([
    ['psql', ' key | offset \n-----+--------\n 007 |   1000\n a b |   2000\n(2 rows)\n'],
    ['PowerShell', '\nkey offset\n--- ------\n007   1000\na b   2000\n\n'],
    ['sqlcmd', 'offset key  \n------ -----\n  1000 007  \n  2000 a b  \n\n(2 rows affected)\n'],
    ['sqlcmd with commas', 'key,offset\n---,------\n007,1000\na b,2000\n'],
    ['Markdown', '| key | offset |\n|---|--:|\n| `007` | 1000 |\n| `a b` | `2000` |\n'],
    ['Excel’s formulas', 'key,offset\n="007",1000\n"=""a b""",2000\n'],
    ['DOS', 'key,offset\n007,1000\na b,2000\n\x1a'],
  ])('a table from %s has no other keys', (_, text) => {
    expect(samplesOf(text)).toEqual(['007 1000', 'a b 2000']);
    expect(keysOf(text).keys).toEqual(['007', 'a b']);
  });

  test.each([' key \n-----\n 007\n 008\n(2 rows)', 'key\n---\n007\n008', '="007"\n="008"', '007\n008\x1a'])(
    'the one column %j has no other keys',
    (text) => {
      expect(samplesOf(text)).toEqual(['007 null', '008 null']);
      expect(keysOf(text).keys).toEqual(['007', '008']);
    },
  );

  test('a space before a doubled quote stays in its cell', () => {
    expect(keysOf('key,n\n"a, ""b""",1').keys).toEqual(['a, "b"']);
  });

  test('a chunk list’s counts may be grouped, and one that cannot be read is named', async () => {
    const listOf = (count) => ({ source: `splitId,splitStart,splitEnd,records\nt:0,,5,${count}\nt:1,5,,950.0` });
    const [grouped, plain] = [await explain(listOf('"8,096"')), await explain(listOf('8096'))];
    expect(grouped).toEqual(plain);
    expect([...readChunks(listOf('"8,096"').source).input.work.values()].map(({ records }) => records)).toEqual([
      8096n,
      950n,
    ]);
    expect((await explain(listOf('8.096'))).findings[0].message).toContain('“8.096” is not a row count');
  });

  test('a chunk list without its ids says so', async () => {
    expect((await explain({ source: 'splitStart,splitEnd\n,5\n5,' })).findings[0].message).toContain('“splitId”');
  });

  test('an empty cell of an aligned table keeps its column', () => {
    expect(samplesOf('key offset\n--- ------\ng     1000\n      3000')).toEqual(['g 1000', ' 3000']);
  });

  test.each(['email', 'split_point', 'Customer ID'])('the header %j is no key', (header) => {
    expect(keysOf(`${header}\na@x.org\nb@x.org`).keys).toEqual(['a@x.org', 'b@x.org']);
    expect(readSamples(`${header}\na@x.org\nb@x.org`).samples).toHaveLength(2);
    expect(columnOf(`${header}\na@x.org\nb@x.org`).sorted.keys).toHaveLength(2);
  });

  test('a header that could be a key is named', () => {
    expect(keysOf('email\na@x.org\nb@x.org').diagnostics).toMatchObject([{ code: 'ambiguous' }]);
  });

  test('JSON objects go by their names', () => {
    expect(samplesOf('[{"key": "g", "offset": 100}, {"offset": 200, "key": "p"}]')).toEqual(['g 100', 'p 200']);
    expect(figuresOf('[{"max_key": 9, "row_count": 5, "min_key": 1}]')).toMatchObject({
      min: '1',
      max: '9',
      rows: '5',
    });
  });

  test('another maximum is not taken for that of the key', () => {
    expect(figuresOf('max_data_length,min_key,max_key,row_count\n0,1,9,5')).toMatchObject({ min: '1', max: '9' });
  });

  test('between semicolons, a comma is a decimal comma', () => {
    expect(figuresOf('min_key;max_key;row_count\n1,125;25000,500;7')).toMatchObject({ min: '1.125', max: '25000.500' });
  });

  test("a spreadsheet's exponent is an offset", () => {
    expect(samplesOf('key,offset\ng,1.00E+11\np,2.5E+11')).toEqual(['g 100000000000', 'p 250000000000']);
  });
});

describe('output that came through a web page or a chat', () => {
  const valuesOf = async (cells) =>
    (await decodeCells({ source: ddl('STRING'), text: cells })).cells.map(({ value }) => value);
  const scanned = (...lines) => `ROW                   COLUMN+CELL\n${lines.join('\n')}`;

  test('a no-break space in a logged range is a space', async () => {
    expect((await explain({ source: restartLine('[g,\u00a0m)', { assigned: '(*,\u00a0g)' }) })).read).toEqual(
      (await explain({ source: restartLine('[g, m)', { assigned: '(*, g)' }) })).read,
    );
    expect((await explain({ source: '[a,\u00a0b)' })).findings[0].message).toContain('non-breaking space');
  });

  test('a squeezed header adds no space', async () => {
    expect(await valuesOf("hbase> get 't', 'r'\nCOLUMN CELL\n cf:s timestamp=1, value=abc \n1 row(s)")).toEqual([
      'abc',
    ]);
  });

  test('entities that have shifted the columns are undone', async () => {
    const lines = [
      ' r1                   column=cf:s, timestamp=1, value=a&amp;b&amp;cccccccccccccccccccccccccc',
      '                      ddd',
    ];
    const [value] = await valuesOf(scanned(...lines));
    expect(value).toMatch(/^a&b&c+ddd$/);
  });

  test('fewer rows than the output counts give no all-clear', async () => {
    const cells = scanned(' r1                   column=cf:s, timestamp=1, value=a', '3 row(s)');
    expect(codesOf(await decodeCells({ source: ddl('STRING'), text: cells }))).toContain('uncertain');
  });
});

describe('jobs', () => {
  const PIPELINE = 'source:\n  type: mysql\n  tables: a.b\n  scan.incremental.snapshot.chunk.size: 50\n';

  test.each(['sh\n./bin/sql-client.sh', 'yaml\nparallelism.default: 4'])(
    'a fence of %j beside SQL is passed over',
    async (other) => {
      const source = `It fails:\n\n\`\`\`${other}\n\`\`\`\n\n\`\`\`sql\n${job("rowkey = 'a'")}\n\`\`\``;
      expect((await explain({ source })).read).toEqual(['[a, a]']);
    },
  );

  test.each([
    ['indented', PIPELINE.replace(/^(?=.)/gm, '    ')],
    ['with an alias', `size: &size 50\n${PIPELINE.replace(' 50', ' *size')}`],
    [
      'with a merge key',
      'base: &base\n  type: mysql\n  scan.incremental.snapshot.chunk.size: 50\nsource:\n  <<: *base\n  tables: a.b\n',
    ],
  ])('a pipeline that is %s reads as a plain one', async (_, source) => {
    const values = { min: '1', max: '120', rows: '120' };
    const [report, plain] = [await explain({ source, values }), await explain({ source: PIPELINE, values })];
    expect([report.chunks.length, report.chunks]).toEqual([3, plain.chunks]);
  });

  test.each(['➜  ~ ', 'me@box ~/work % ', '(venv) [me@box work]$ ', 'PS C:\\work> ', '❯ '])(
    'the prompt %j is passed over',
    async (prompt) => {
      expect((await explain({ source: `${prompt}cbt read t prefix=a` })).read).toEqual(['[a, b)']);
    },
  );

  test('one bad command leaves the others listed', async () => {
    const report = await explain({
      source: "scan 't', {STARTROW => 'a'}\nscan 't', {STARTROW => }\nscan 'u', {STOPROW => 'c'}",
    });
    expect(report.scans.map(({ read }) => read)).toEqual(expect.arrayContaining([['[a, *)'], ['(*, c)']]));
    expect(JSON.stringify(report)).toContain('"syntax"');
  });

  test("a change stream's log is sieved to what gives the same answer", async () => {
    const noise = 'INFO nothing of note\n'.repeat(50);
    const log =
      noise +
      restartLine('[g, m)', { assigned: '(*, g)' }) +
      noise +
      partitionLine('p1', '[m, *)', '03:39:00').repeat(20);
    const { text } = sievedLog(log);
    expect(text.length).toBeLessThan(log.length / 3);
    expect((await explain({ source: text })).read).toEqual((await explain({ source: log })).read);
  });
});
