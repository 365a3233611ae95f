/* What Keyspan asks for, and what it says when no value would help. The answers are model-labelled. */
import { expect, test } from 'vitest';
import { explain } from '../../../index.ts';
import { TABLE } from '../../../testing/code.ts';
import { analyseScan } from '../../analysis/analyse.ts';
import { scanHeadline } from '../../explain/verdict.ts';

const HBASE = 'import org.apache.hadoop.hbase.client.*;\n';
const get = (key) => `t.get(new Get(Bytes.toBytes(${key})));`;

test.each([
  [
    'the input, and not a counter',
    'def f(t, p: str):\n    i = len(p)\n    while p[i - 1] == "z":\n        i -= 1\n    t.read_row(p[:i])',
    ['p'],
    { p: 'abz' },
    'ab',
  ],
  [
    'a setting by its key',
    'import os\nc = {}\nfor n in ["A", "WHO"]:\n    v = os.getenv(n)\n    c[n] = v\nt.read_row(c["WHO"])',
    ['WHO'],
    { WHO: 'z' },
    'z',
  ],
  [
    'a constant of the file’s enum',
    `class A { enum M { X, Y }\nvoid f(Table t, M m) { ${get('m == M.X ? "x" : "y"')} } }`,
    ['m'],
    { m: 'Y' },
    'y',
  ],
  [
    'a constant of another enum',
    `class A { void f(Table t, Mode m) { String k; switch (m) { case X: k = "x"; break; default: k = "y"; } ${get('k')} } }`,
    ['m'],
    { m: 'X' },
    'x',
  ],
  [
    'a sum that may be a join',
    'def f(t, a, b):\n    t.read_row(f"k{a + b}")',
    ['a', 'b'],
    { a: '100', b: '50', 'a + b': '150' },
    'k150',
  ],
  [
    'a date as it is printed',
    'def f(t, day):\n    t.read_row(f"{day:%Y%m}")',
    ['{day:%Y%m}'],
    { '{day:%Y%m}': '202401' },
    '202401',
  ],
  [
    'a setting, which is a string',
    'import os\nt.read_row("a" if os.environ["ALL"] else "b")',
    ['os.environ["ALL"]'],
    { ALL: 'false' },
    'a',
  ],
  [
    'a variable of the environment',
    `require('@google-cloud/bigtable');\ntable.row('k' + (process.env.N + 1)).get();`,
    ['process.env.N'],
    { N: '7' },
    'k71',
  ],
  ['a whole key', 'rows = {"b", "a"}\nkey = "#".join(rows)\nt.read_row(key)', ['key'], { key: 'a#b' }, 'a#b'],
  [
    'a field that outside code may set',
    `class A { String p = "a"; void f(Table t) { Injector.inject(this); ${get('p')} } }`,
    ['p'],
    { p: 'q' },
    'q',
  ],
  [
    'a field that a setter changes',
    `class A { String p = "a"; void set(String x) { this.p = x; }\nvoid f(Table t) { ${get('p')} }\nstatic void main() { new A().set("b"); } }`,
    ['p'],
    { p: 'q' },
    'q',
  ],
  [
    'a public method’s parameter',
    `class A { public void f(Table t, long n) { ${get('"k" + n')} }\nvoid g(Table t) { f(t, clock.now() - 5); } }`,
    ['n'],
    { n: '4' },
    'k4',
  ],
])('it asks for %s', async (_, source, names, values, key) => {
  expect((await explain({ source })).needs.map(({ name }) => name)).toEqual(names);
  expect((await explain({ source, values })).read).toEqual([`[${key}, ${key}]`]);
});

test('two methods’ parameters of one name are two values, and the bare name fills both', async () => {
  const source = `class A { void f(Table t, String id) { ${get('id')} }\nvoid g(Table t, String id) { ${get('"g" + id')} } }`;
  const reads = async (values) => (await explain({ source, values })).scans.map(({ read }) => read.join());
  expect((await explain({ source })).needs).toMatchObject([{ name: 'f.id' }]);
  expect((await explain({ source, values: { 'f.id': '1' }, table: 'g' })).needs).toMatchObject([{ name: 'g.id' }]);
  expect(await reads({ 'f.id': '1', 'g.id': '2' })).toEqual(['[1, 1]', '[g2, g2]']);
  expect(await reads({ id: '3' })).toEqual(['[3, 3]', '[g3, g3]']);
});

test('a switch that only adds a cache is not asked for, and one that adds a prefix is', async () => {
  const source = (option) =>
    `class A { void f(TableEnvironment e, boolean on) { String more = on ? ", ${option}" : "";\ne.executeSql("${TABLE}" + more + ")"); e.executeSql("SELECT * FROM t"); } }`;
  expect((await explain({ source: source("'lookup.cache' = 'PARTIAL'") })).read).toEqual(['(*, *)']);
  expect((await explain({ source: source("'scan.row-prefix' = 'a'") })).needs).toMatchObject([{ name: 'on' }]);
});

test.each([
  `${HBASE}class A { void f(Table t, Scan s) { s.setCaching(9); t.getScanner(s); } }`,
  `${HBASE}class A { void f(Table t) { Scan s = new Scan(); Tenants.restrict(s); t.getScanner(s); } }`,
  'def f(table, wanted):\n    return table.read_rows(row_set=wanted)',
  'func f(tbl *bigtable.Table, rows bigtable.RowSet) { tbl.ReadRows(ctx, rows, visit) }',
  'function f(table, options) { return table.getRows(options); }',
])('a scan that is built elsewhere is not in this file: %s', async (source) => {
  const { read, findings } = await explain({ source });
  expect([read, findings[0].code, scanHeadline(analyseScan({ source }))]).toEqual([
    [],
    'needs-value',
    'Not in this file',
  ]);
});

test.each([
  [
    'asynchbase',
    'import org.hbase.async.*;\nclass A { void f(HBaseClient c) { c.newScanner("t").setStartKey("a"); } }',
  ],
  [
    'gohbase',
    'package a\nimport "github.com/tsuna/gohbase/hrpc"\nfunc f() { hrpc.NewScanRangeStr(ctx, "t", "a", "b") }',
  ],
  ['node-hbase', "const hbase = require('hbase');\nhbase().table('t').scan({startRow: 'a'});"],
])('%s is named as a client that is not read', async (name, source) => {
  expect((await explain({ source })).findings[0].message).toContain(`${name}, a client that Keyspan does not read`);
});

test.each([
  `${HBASE}class A { void f(Table t, Barcodes b) { b.getScanner(port); ${get('"a"')} } }`,
  `import com.acme.Scan;\nclass A { void f(Table t) { new Scan("x"); ${get('"a"')} } }`,
  "const {Workbook} = require('exceljs');\nnew Workbook().getWorksheet(1).getRows();\ntable.getRows({keys: ['a']});",
  'import happybase, redis\nredis.Redis().scan()\ntable.row(b"a")',
])('another object’s method of the same name is no read: %s', async (source) => {
  expect((await explain({ source })).scans).toMatchObject([{ read: ['[a, a]'], findings: [] }]);
});

const goFile = (name, variable) =>
  `package ${name}\nimport "cloud.google.com/go/bigtable"\nvar ${variable} = "a"\nfunc Read(t *bigtable.Table) { t.ReadRow(ctx, ${variable}) }`;

test.each([
  [`${HBASE}class A { public static String P = "a"; void f(Table t) { ${get('P')} } }`, ['P']],
  [`${HBASE}class A { public String P = "a"; void f(Table t) { ${get('P')} } }`, ['P']],
  [goFile('keys', 'P'), ['P']],
  [`${HBASE}class A { public static final String P = "a"; void f(Table t) { ${get('P')} } }`, []],
  [`${HBASE}class A { public static String P = "a"; public static void main(String[] x) { ${get('P')} } }`, []],
  [goFile('keys', 'p'), []],
  [goFile('main', 'P'), []],
])('a variable is asked for only if other programs can set it: %s', async (source, names) => {
  const { needs, read } = await explain({ source });
  expect([needs.map(({ name }) => name), read]).toEqual([names, names.length > 0 ? [] : ['[a, a]']]);
  if (names.length > 0) expect((await explain({ source, values: { P: 'b' } })).read).toEqual(['[b, b]']);
});

const eachShard = (body) =>
  `import happybase\ndef f(t, p):\n    for s in ["a", "b"]:\n        ${body.replaceAll('\n', '\n        ')}`;

test.each([
  ['if s == p:\n    t.row(s)', ['[b, b]']],
  ['if s == p:\n    continue\nt.row(s)', ['[a, a]']],
  ['if s == p:\n    break\nt.row(s)', ['[a, a]']],
])('a value that leaves turns of a loop out is asked for: %s', async (body, read) => {
  expect((await explain({ source: eachShard(body) })).needs).toMatchObject([{ name: 'p' }]);
  expect(await explain({ source: eachShard(body), values: { p: 'b' } })).toMatchObject({ read, findings: [] });
});

test.each(['if skip(s):\n    continue\nt.row(s)', 'if t.row(s):\n    return'])(
  'other code that may leave turns out makes the answer probable: %s',
  async (body) => {
    const { read, findings } = await explain({ source: eachShard(body) });
    expect([read, findings.map(({ code }) => code)]).toEqual([['[a, a]', '[b, b]'], ['uncertain']]);
  },
);

test.each([
  'import happybase\ndef f(t, on):\n    if on:\n        for s in ["a", "b"]:\n            t.row(s)',
  'import "cloud.google.com/go/bigtable"\nfunc f(t *bigtable.Table) error { for _, k := range []string{"a", "b"} { if _, err := t.ReadRow(ctx, k); err != nil { return err } }; return nil }',
  'async function f(table) { for (const k of ["a", "b"]) await table.getRows({keys: [k]}); }\nf(t);',
])('a condition over the whole loop, an error or a wait leaves no turn out: %s', async (source) => {
  expect(await explain({ source })).toMatchObject({ read: ['[a, a]', '[b, b]'], findings: [] });
});
