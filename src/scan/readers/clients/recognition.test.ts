/* No scan is left out, and none is given a key that other code may change. The answers are model-labelled. */
import { expect, test } from 'vitest';
import { explain } from '../../../index.ts';
import { TABLE } from '../../../testing/code.ts';

const r = String.raw;
const HBASE = 'import org.apache.hadoop.hbase.client.*;\n';
const DDL = `e.executeSql("${TABLE})");\n`;
const prefixScan = (prefix) => `t.getScanner(new Scan().setRowPrefixFilter(Bytes.toBytes(${prefix})));`;

async function scansOf(source, values?) {
  const { scans } = await explain({ source, values });
  return scans.map(({ read, findings }) => [...read, ...findings.map(({ code }) => code)].join(' '));
}

test.each([
  ["const events = instance.table('e');\nevents.getRows({prefix: 'a'});\nevents.createReadStream();", '(*, *)'],
  ["x.getRows({prefix: 'a'});\nconst all = (events: Table) => events.createReadStream();", '(*, *)'],
  ["table.getRows({prefix: 'a'});\nconst read = table.getRows.bind(table);\nread({prefix: 'x'});", '[x, y)'],
  ['from db import t\nt.scan(row_prefix=b"a")\nt.scan()', '(*, *)'],
  ['table.scan(row_prefix=b"a")\npool.submit(table.scan, row_prefix=b"x")\nprint(args.scan)', '[x, y)'],
  ['table.scan(row_prefix=b"a")\nf = partial(table.scan, row_start=b"x")\nf(row_stop=b"y")', '[x, y)'],
  ['table.scan(row_prefix=b"a")\nretry(table.scan)', 'needs-value'],
  [
    't.ReadRows(ctx, bigtable.PrefixRange("a"), cb)\nread := t.ReadRows\nread(ctx, bigtable.PrefixRange("x"), cb)',
    '[x, y)',
  ],
  [`${HBASE}class A { void f() { ${prefixScan('"a"')} }\nvoid g(Table t) { t.get(Gets.of(1)); } }`, 'needs-value'],
  [`class A { void f() { ${prefixScan('"a"')} }\nvoid g(Scan s) { t.scanAll(s); } }`, 'needs-value'],
  [`${prefixScan('"a"')}\nconf.set(TableInputFormat.INPUT_TABLE, "t");`, '(*, *) uncertain'],
  [`${prefixScan('"a"')}\np.apply(HBaseIO.read().withTableId("b"));`, 'needs-value'],
  [`${DDL}e.executeSql("SELECT * FROM t WHERE rk >= 'a' AND rk < 'b'");\ne.from("t").executeInsert("s");`, '(*, *)'],
])('a second scan is listed: %s', async (source, second) => {
  expect(await scansOf(source)).toEqual(['[a, b)', second]);
});

test.each([
  ['class B:\n    P = b"a"\n    def all(self, t):\n        t.scan(row_prefix=self.P)\nclass O(B):\n    P = b"o"', 'P'],
  ["class B { p = 'a'; all(table) { table.getRows({prefix: this.p}); } }\nclass O extends B { p = 'o'; }", 'p'],
  [`class B { String p = "a"; void f() { ${prefixScan('p')} } }\nclass O extends B { O() { p = "o"; } }`, 'p'],
  [`@Data class A { private String p = "a"; void f() { ${prefixScan('p')} } }`, 'p'],
  [`@Builder class A { @Builder.Default final String p = "a"; void f() { ${prefixScan('p')} } }`, 'p'],
  [
    'package m\nconst U ClientType = 1\nfunc (k ClientType) String() string { return "o" }\nfunc f() {\n\tp := fmt.Sprint(U)\n\tt.ReadRows(ctx, bigtable.PrefixRange(p), cb)\n}',
    'p',
  ],
])('what other code may set is asked for: %s', async (source, name) => {
  expect(await scansOf(source)).toEqual(['needs-value']);
  expect(await scansOf(source, { [name]: 'o' })).toEqual(['[o, p)']);
});

test.each([
  [
    'r = RowRange(b"a")\nr.end_key = b"m"\nrs = RowSet()\nrs.add_row_range(r)\ntable.read_rows(row_set=rs)',
    '[a, *) uncertain',
  ],
  ['rs = RowSet()\nrs.add_row_key(b"k")\nrs.row_keys.append(b"a")\ntable.read_rows(row_set=rs)', '[k, k] uncertain'],
  [
    'class A { Scan s;\nvoid init() { s = new Scan(); }\nvoid run() { s.withStartRow("a".getBytes()); t.getScanner(s); } }',
    '[a, *) uncertain',
  ],
  [
    `${DDL}e.createTemporaryView("v", e.sqlQuery("SELECT * FROM t"));\ne.executeSql("SELECT * FROM v WHERE rk = 'a'");`,
    '(*, *) upper-bound',
  ],
  [
    `${DDL}Table x = e.sqlQuery("SELECT * FROM t");\ne.executeSql("SELECT * FROM " + x + " WHERE rk = 'a'");`,
    '(*, *) upper-bound',
  ],
  [`${TABLE}, 'scan.row-prefix' = '$PREFIX')`, '[$PREFIX, $PREFIY) uncertain'],
  [`{# daily #}\n${TABLE}, 'scan.row-prefix' = 'a$b')`, '[a$b, a$c)'],
  ["table.getRows({prefix: 'a', ...more});", '[a, b) uncertain'],
  [
    `class A { enum K { U("u"), O("o"); final String p; K(String p) { this.p = p; } }\nvoid f() { ${prefixScan('K.O.p')} } }`,
    '[o, p)',
  ],
  ['class K(Enum):\n    U = b"u"\ntable.scan(row_prefix=K.U.value)', '[u, v)'],
  [prefixScan('Math.floorMod("polygenelubricants".hashCode() + 1, 10) + "#" + Math.abs(-2)'), '[3#2, 3#3)'],
  [
    'class A { byte[] key(String s) { return s.getBytes(); }\nbyte[] key(long n) { return Bytes.toBytes(n); }\nScan f() { return new Scan(key(5)); } }',
    r`[\x00\x00\x00\x00\x00\x00\x00\x05, *)`,
  ],
])('%s', async (source, answer) => {
  expect(await scansOf(source)).toEqual([answer]);
});

test("a value for Go's range does not give a map's keys", async () => {
  const source = 'for k, v := range pkg.Known {\n\tt.ReadRow(ctx, fmt.Sprintf("%d:%s", k, v))\n}';
  expect((await explain({ source, values: { 'pkg.Known': 'x' } })).needs).toMatchObject([{ name: 'k' }]);
});

test('a script that runs both shells has the scans of both, and counts the lines that neither reads', async () => {
  const source = `echo "scan 'a', {STARTROW => 'm'}" | hbase shell\nsleep 5\ncbt read b prefix=a`;
  expect(await scansOf(source)).toEqual(['[m, *) skipped-lines', '[a, b) skipped-lines']);
  expect((await explain({ source, table: 'b' })).findings[0].message).toContain('1 line was not used');
  expect(await scansOf(source.replace('sleep 5', ''))).toEqual(['[m, *)', '[a, b)']);
});

test('a filter of the Table API puts no doubt on a query that is run as it stands', async () => {
  const queries = `e.executeSql("SELECT * FROM t WHERE rk = 'a'");\ne.sqlQuery("SELECT * FROM t").filter($("rk").isNull());`;
  expect(await scansOf(DDL + queries)).toEqual(['[a, a]', '(*, *) uncertain']);
});

test.each([
  ['def f(t, p):\n    if p is None:\n        return t.scan()\n    return t.scan(row_prefix=p)', 'None', '(*, *)'],
  ['def f(t, p):\n    return t.scan(row_prefix=p)', 'None', '[None, Nonf)'],
  ['def f(table, p):\n    return table.rows(p)', '["a", "b"]', '[a, a] [b, b]'],
  ['def f(table, p):\n    return table.rows(p)', 'a, b', '[a, a] [b, b]'],
  [`${TABLE}, 'scan.row-prefix' = '\${p:-eu}#')`, '', '[eu#, eu$)'],
  [`${TABLE}, 'scan.row-prefix' = '{{ p | default "eu" }}#')`, '', '[eu#, eu$)'],
  [`${TABLE}, 'scan.row-prefix' = '\${p}#')`, '', '[#, $)'],
])('%s with the value %j', async (source, p, answer) => {
  expect(await scansOf(source, { p })).toEqual([answer]);
});
