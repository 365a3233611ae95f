/* The answers are model-labelled, from the languages' rules and the clients' documented behaviour. */
import { describe, expect, test } from 'vitest';
import { explain } from '../../../index.ts';
import { CODE_PASTES, loadCodeReaders, METER_REPORTS, TABLE } from '../../../testing/code.ts';
import { offeredFix } from '../../../testing/fixes.ts';
import { analyseScan } from '../../analysis/analyse.ts';
import { valuesOf } from '../../analysis/job.ts';

await loadCodeReaders();

const r = String.raw;
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const namesOf = ({ needs }) => needs.map(({ name }) => name);

test.each(CODE_PASTES)('%s: %s', async (format, source, read) => {
  const report = await explain({ source });
  expect([report.format, report.read, codesOf(report).filter((code) => code === 'uncertain')]).toEqual([
    format,
    read,
    [],
  ]);
});

describe('every scan', () => {
  test('is listed in text order, by the name that the code gives it', async () => {
    const { scans, needs, read } = await explain({ source: METER_REPORTS });
    expect(scans.map((scan) => [scan.name, scan.line, scan.read, codesOf(scan)])).toEqual([
      ['spring', 8, [], ['needs-value']],
      ['oneSite', 14, ['[m-7, m-7~)'], ['prefix-end']],
      ['oneDay', 18, ['(*, *)'], ['full-scan']],
    ]);
    expect([needs, read]).toEqual([[{ name: 'meter', line: 6 }], []]);
  });

  test('can be chosen by its name, its variable or its table', async () => {
    const source =
      'void f() {\n  Query a = Query.create("users").prefix("u");\n  Query b = Query.create("orders").prefix("o");\n}';
    for (const table of ['b', 'orders']) expect((await explain({ source, table })).read).toEqual(['[o, p)']);
    expect((await explain({ source, table: 'c' })).findings[0].message).toContain('It has “a” and “b”');
  });

  test('of a helper is shown for each of its callers', async () => {
    const source =
      'def by(p):\n    return table.scan(row_prefix=p)\ndef users():\n    by(b"u")\ndef orders():\n    by(b"o")';
    expect((await explain({ source })).scans.map(({ name, read }) => [name, read])).toEqual([
      ['users', ['[u, v)']],
      ['orders', ['[o, p)']],
    ]);
  });
});

describe('what the code leaves open', () => {
  test.each([
    [
      'Scan f(long at) { return new Scan().withStartRow(Bytes.toBytes(at)); }',
      { at: '258' },
      [r`[\x00\x00\x00\x00\x00\x00\x01\x02, *)`],
    ],
    ['Scan f(byte[] key) { return new Scan().withStartRow(key); }', { key: r`\xff` }, [r`[\xff, *)`]],
    [
      'void f(List<String> ids) { Query q = Query.create("t"); for (String id : ids) q.rowKey(id); }',
      { ids: r`a,b\x2c` },
      ['[a, a]', r`[b\x2c, b\x2c]`],
    ],
    [
      'Query q = Query.create("t").prefix("a");\nif (options.isWide()) q.prefix("x");',
      { 'options.isWide()': 'true' },
      ['[a, b)', '[x, y)'],
    ],
    [
      'Query.create("t").prefix("d" + System.currentTimeMillis() / 1000);',
      { 'System.currentTimeMillis()': '5999' },
      ['[d5, d6)'],
    ],
    ['Query.create("t").prefix("${TENANT}#");', { TENANT: 'eu' }, ['[eu#, eu$)']],
    ['p = os.environ["P"]\ntable.scan(row_prefix=p.encode())', { p: 'é' }, [r`[\xc3\xa9, \xc3\xaa)`]],
    ['table.getRows({prefix: `e#${req.params.id}`});', { 'req.params.id': '7' }, ['[e#7, e#8)']],
    ['func f(n int) {\n\ttbl.ReadRow(ctx, fmt.Sprintf("%03d", n+1))\n}', { n: '8' }, ['[009, 009]']],
    [
      `void f(String key) {\n  env.executeSql("${TABLE})");\n  env.sqlQuery("SELECT * FROM t WHERE rk = '" + key + "'");\n}`,
      { key: 'k' },
      ['[k, k]'],
    ],
  ])('%s', async (source, values, read) => {
    const waiting = await explain({ source });
    expect([namesOf(waiting), waiting.read, codesOf(waiting)]).toEqual([Object.keys(values), [], ['needs-value']]);
    expect(await explain({ source, values })).toMatchObject({ read, needs: [], findings: [] });
  });

  test('a value that does not fit its type is named', async () => {
    const { findings } = await explain({
      source: 'Scan f(int n) { return new Scan(Bytes.toBytes(n)); }',
      values: { n: '3000000000' },
    });
    expect(findings).toMatchObject([{ code: 'needs-value', message: expect.stringContaining('“int” can hold') }]);
  });
});

test.each([
  ['uncertain', 'Scan s = new Scan().withStartRow("a".getBytes());\ntune(s);\ntable.getScanner(s);'],
  ['uncertain', 'new Scan().withStartRow("a".getBytes()).setSomething(1);'],
  ['uncertain', 'new Scan().setFilter(new OwnFilter());'],
  ['uncertain', 'void f(Scan s) { s.withStartRow("a".getBytes()); table.getScanner(s); }'],
  [
    'uncertain',
    'byte[] last = {1};\nwhile (true) { Result r = table.getScanner(new Scan(last)).next(); if (r == null) break; last = r.getRow(); }',
  ],
  ['uncertain', 'table.getRows({...options, prefix: "a"});'],
  ['uncertain', 'table.read_rows(start_key=b"a", stop_key=b"b")'],
  [
    'uncertain',
    'new CloudBigtableScanConfiguration.Builder().withScan(new Scan().withStopRow("m".getBytes(), true)).build();',
  ],
  [
    'needs-value',
    'class A {\n  String p;\n  A() { p = "a"; }\n  void move() { put("b"); }\n  void put(String next) { this.p = next; }\n  Query q() { return Query.create("t").prefix(p); }\n}',
  ],
  ['prefix-end', 'class A {\n  final Scan s = new Scan("a".getBytes(), "a~".getBytes());\n  A(int n) {}\n}'],
  ['needs-value', 'byte[] key = new byte[4];\nfill(key);\nnew Scan(key);'],
  [
    'needs-value',
    'ByteArrayOutputStream out = new ByteArrayOutputStream();\nnew DataOutputStream(out).writeInt(1);\nnew Scan(out.toByteArray());',
  ],
  ['too-large', 'String s = "a";\nfor (long i = 0; i < 1_000_000_000L; i++) s += s;\nQuery.create("t").prefix(s);'],
  ['needs-value', 'def f(s):\n    return f(s + "x") + f(s + "y")\ntable.read_row(f("a"))'],
  ['too-large', `s = "ab"\n${'s += s\n'.repeat(40)}table.read_row(s)`],
  ['too-large', 'table.rows([b"%d" % n for n in range(10**9)], columns=[b""])\nimport happybase'],
  ['syntax', 'class A { void f() { Scan s = new Scan().withStartRow(Bytes.toBytes("a"); } }'],
  ['full-scan', 'table.getRows({prefx: "a"});'],
  ['full-scan', 'table.getRows({keys: []});'],
  ['full-scan', 'rows = table.read_rows(row_set=RowSet())'],
  [
    'full-scan',
    'BigtableIO.Read read = BigtableIO.read();\nread.withKeyRange(ByteKeyRange.of(ByteKey.of(1), ByteKey.of(2)));\np.apply(read);',
  ],
  ['not-pushed', 'table.getRows({start: "a", stop: "b"});'],
  ['reads-nothing', 'tbl.ReadRows(ctx, bigtable.RowList{}, visit)'],
  ['reads-nothing', 'Get get = new Get("a".getBytes());\nget.setFilter(new PrefixFilter("b".getBytes()));'],
  ['empty-range', 'new Scan().setRowPrefixFilter("a".getBytes()).setReversed(true);'],
  ['options-not-intersected', 'new Scan().withStartRow("a5".getBytes()).setRowPrefixFilter("a".getBytes());'],
  ['prefix-end', 'table.scan(row_prefix=b"a", reverse=True)'],
  ['literal-escape', r`new Scan(Bytes.toBytesBinary("\\xff"));`],
])('%s: %s', async (code, source) => {
  expect([...new Set(codesOf(await explain({ source })))]).toEqual([code]);
});

describe('a fix edits the code in its own quoting', () => {
  test.each([
    ['String stop = "u#~";\nnew Scan("u#".getBytes(), stop.getBytes());', {}, 'stop = "u$"'],
    [
      'Scan f(String p) { return new Scan().withStartRow(p.getBytes()).withStopRow((p + "~").getBytes()); }',
      { values: { p: 'u' } },
      '.setRowPrefixFilter(p.getBytes())',
    ],
    [
      'Query f(String p) { return Query.create("t").range(p + "$", String.format("%s$~", p)); }',
      { values: { p: 'u' } },
      '.prefix(p + "$")',
    ],
    ['new Scan().withStopRow("d".getBytes(), true);', { keys: ['d#1'] }, 'withStopRow("e".getBytes(), false)'],
    [
      'new Scan().setFilter(new PrefixFilter(Bytes.toBytes("u")));',
      {},
      'new Scan().setRowPrefixFilter(Bytes.toBytes("u"))',
    ],
    ['table.read_rows(b"a", b"d", end_inclusive=True)', { keys: ['d#1'] }, 'b"e", end_inclusive=False'],
    [r`table.scan(row_prefix=r"\x80".encode())`, {}, r`row_prefix=b"\x80"`],
    ['for p in ["a", "b"]:\n    table.read_rows(f"{p}#", f"{p}#~")', {}, 'f"{p}$"'],
    ['tbl.ReadRows(ctx, bigtable.NewRange("u", "u\\xff"), visit)', {}, 'bigtable.PrefixRange("u")'],
    ["table.getRows({start: 'u', end: 'u~'});", {}, "end: {value: 'v', inclusive: false}"],
    [
      `env.executeSql("${TABLE})");\nenv.sqlQuery("SELECT * FROM t WHERE rk LIKE 'a\\"%'");`,
      {},
      `rk >= 'a\\"' AND rk < 'a#'`,
    ],
    ['env.from(TableDescriptor.forConnector("bigtable").option("scan.row-ranges", "[a,a~)").build());', {}, '"[a,b)"'],
    [`sql: |\n  ${TABLE});\n  SELECT * FROM t WHERE rk LIKE 'a%'\nother: 1`, {}, "rk >= 'a' AND rk < 'b'\nother"],
  ])('%s', (source, more, written) => {
    const [fixed] = offeredFix({ source, ...more }).texts;
    expect(fixed).toContain(written);
    expect(analyseScan({ source: fixed, ...more }).findings).toEqual([]);
  });

  test('and never writes a given value into it', () => {
    const source = 'def f(p):\n    table.read_rows(p, p + "~")';
    expect(offeredFix({ source, values: { p: 'u' } })).toMatchObject({
      texts: [],
      why: expect.stringContaining('[u, v)'),
    });
  });

  test("nor a caller's argument, and the answer names that call", () => {
    const analysis = analyseScan({ source: 'def f(p):\n    table.read_rows(p, p + "~")\nf("u")' });
    expect(offeredFix(analysis.source, 'prefix-end').texts).toEqual([]);
    expect(analysis.scan.caveat).toContain('for the call “f("…")”');
  });

  test('and leaves alone a literal that another bound shares', () => {
    const source = 'END = "u~"\ntable.read_rows("u", END)\ntable.read_rows(END, "z")';
    const fixed = offeredFix(source).texts[0];
    expect(fixed).toBe('END = "u~"\ntable.read_rows("u", "v")\ntable.read_rows(END, "z")');
  });
});

test("a scan's values are not those of the others", () => {
  const source = 'def a(table, x):\n    table.scan(row_prefix=x)\ndef b(table, y):\n    table.scan(row_prefix=y)';
  const namesFor = (table) =>
    valuesOf(analyseScan({ source, table, values: { x: '1', y: '2' } })).map(({ name }) => name);
  expect(['a', 'b'].map(namesFor)).toEqual([['x'], ['y']]);
});
