import { describe, expect, test } from 'vitest';
import { shareable } from '../document/sharing/share.ts';
import { makeDocument } from '../document/schema.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { applyEdits } from '../core/base/edits.ts';
import { explain } from '../index.ts';
import { ddl, job } from '../testing/samples.ts';
import { analyseScan } from './analysis/analyse.ts';
import { writeFix } from './edit/write-fix.ts';
import { scanVerdict } from './explain/verdict.ts';

const KEYS = ['ab', 'az', 'bz', 'bb'];
const SIGNS = { true: 'y', false: 'n', null: '?' };
const returned = async (source, keys = KEYS, values) =>
  (await explain({ source, keys, values })).keys.map((key) => SIGNS[key.returned]).join('');
const codesOf = async (request) => (await explain(request)).findings.map(({ code }) => code);

const query = (filter, before = '') => `${before}\nclient.readRows(Query.create(TableId.of("t")).filter(${filter}));`;
const hbase = (filter, before = '') =>
  `${before}\nScan scan = new Scan();\nscan.setFilter(${filter});\ntable.getScanner(scan);`;
const go = (options) => `tbl.ReadRows(ctx, bigtable.InfiniteRange(""), each, ${options})`;
const python = (filter, before = '') =>
  `from google.cloud.bigtable import row_filters as f\n${before}\ntable.read_rows(filter_=${filter})`;
const node = (filter) =>
  `const table = new Bigtable().instance('i').table('t');\ntable.getRows({ filter: ${filter} });`;
const shell = (filter) => `scan 't', {FILTER => "${filter}"}`;
const regex = (source) => `FILTERS.key().regex("${source}")`;
const fuzzy = (key, mask) =>
  `new FuzzyRowFilter(Arrays.asList(new Pair<>(Bytes.toBytes("${key}"), new byte[] {${mask}})))`;

describe('of the keys ab, az, bz and bb, a filter returns', () => {
  test.each([
    [
      'nynn',
      query(`FILTERS.chain().filter(${regex('a.')}).filter(FILTERS.limit().cellsPerRow(1)).filter(${regex('.z')})`),
    ],
    ['yyyy', query(`FILTERS.interleave().filter(${regex('a.')}).filter(FILTERS.family().exactMatch("m"))`)],
    ['nyny', query(`FILTERS.condition(${regex('a.')}).then(${regex('.z')}).otherwise(${regex('.b')})`)],
    ['nnyn', query('FILTERS.key().exactMatch("bz")')],
    ['????', query('FILTERS.key().sample(0.5)')],
    ['??nn', query(`FILTERS.chain().filter(${regex('a.')}).filter(Rules.current())`)],
    [
      'nynn',
      query(
        'chain',
        `Filters.ChainFilter chain = FILTERS.chain().filter(${regex('a.')});\nchain.filter(${regex('.z')});`,
      ),
    ],
    [
      '????',
      query('chain', `Filters.ChainFilter chain = FILTERS.chain().filter(${regex('a.')});\nRules.addTo(chain);`),
    ],
    ['?y?n', query(`isLate ? ${regex('a.')} : ${regex('.z')}`)],
    ['????', query('FILTERS.key().regex(pattern)')],
    [
      'yynn',
      'p.apply(BigtableIO.read().withTableId("t").withRowFilter(RowFilter.newBuilder().setChain(RowFilter.Chain.newBuilder().addFilters(RowFilter.newBuilder().setRowKeyRegexFilter(ByteString.copyFromUtf8("a."))).addFilters(RowFilter.newBuilder().setCellsPerRowLimitFilter(1))).build()));',
    ],
    [
      'yyyn',
      go('bigtable.RowFilter(bigtable.InterleaveFilters(bigtable.RowKeyFilter("a."), bigtable.RowKeyFilter(".z")))'),
    ],
    [
      'nyyn',
      go(
        'bigtable.RowFilter(bigtable.RowKeyFilter("a.")), bigtable.RowFilter(bigtable.ChainFilters(bigtable.LatestNFilter(1), bigtable.RowKeyFilter(".z")))',
      ),
    ],
    [
      'nnyy',
      go('bigtable.RowFilter(bigtable.ConditionFilter(bigtable.RowKeyFilter("a."), nil, bigtable.PassAllFilter()))'),
    ],
    ['yyyy', go('bigtable.ReverseScan(), bigtable.RowFilter(bigtable.FamilyFilter("m"))')],
    ['????', go('options...')],
    ['yyyn', python('f.RowFilterUnion(filters=[f.RowKeyRegexFilter(b"a."), f.RowKeyRegexFilter(b".z")])')],
    [
      '????',
      python(
        'chain',
        'chain = f.RowFilterChain([f.RowKeyRegexFilter(b"a.")])\nchain.filters.append(f.RowKeyRegexFilter(b".z"))',
      ),
    ],
    ['yyyy', python('f.CellsColumnLimitFilter(1)')],
    ['nynn', node("[{ row: /a./ }, { family: 'm' }, { row: { key: '.z' } }]")],
    ['yyyn', node("{ interleave: [[{ row: 'a.' }], { row: ['bz', 'c'] }] }")],
    ['nnnn', node("{ row: Buffer.from('a.') }")],
    ['????', node('makeFilter()')],
    [
      'yyyn',
      'rows {} filter { interleave { filters { row_key_regex_filter: "a." } filters { row_key_regex_filter: ".z" } } } table_name: "projects/p/instances/i/tables/t"',
    ],
    ['nyny', "cbt read t prefix=a regex='.z'\ncbt read t prefix=b regex='.b'"],
    ['yyyn', "cbt read t regex='.z'\ncbt read t prefix=a"],
    ['????', 'cbt read t regex="$PATTERN"'],
    ['nyyn', shell("RowFilter(=, 'substring:Z') AND KeyOnlyFilter()")],
    ['yyyn', shell("PrefixFilter('a') OR RowFilter(=, 'regexstringnocase:Z$')")],
    ['??nn', shell("WHILE RowFilter(=, 'regexstring:^a')")],
    ['yynn', shell("WHILE RowFilter(<, 'binary:b')")],
    ['????', shell("RowFilter(=, 'regexstring:(?<=a)z')")],
    ['yyyy', shell("ValueFilter(=, 'binary:x')")],
    [
      'nyyn',
      "scan 't', {FILTER => RowFilter.new(CompareFilter::CompareOp.valueOf('EQUAL'), SubstringComparator.new('z'))}",
    ],
    ['nyyn', 'import happybase\ntable.scan(filter="RowFilter(=, \'regexstring:z\')")'],
    ['nyyn', 'hbase org.apache.hadoop.hbase.mapreduce.Export t /out 1 0 9 ^z'],
    ['nyyn', hbase(fuzzy('?z', '1, 0'))],
    ['yynn', hbase(fuzzy('a?c', '0, 1, 0'))],
    ['nnnn', hbase(fuzzy('a?c', '0, 1, 0'), 'Connection c = BigtableConfiguration.connect("p", "i");')],
    [
      'nyyn',
      hbase(
        'new RowFilter(CompareOperator.EQUAL, new RegexStringComparator("Z", Pattern.CASE_INSENSITIVE | Pattern.DOTALL))',
      ),
    ],
    ['????', hbase('Rules.current()')],
    ['nyyn', job("REGEXP(rowkey, 'z$')")],
    ['ynny', job("NOT REGEXP(rowkey, 'z') AND cf.n > 1")],
    ['yyyy', job("rowkey LIKE '%z' OR cf.n > 1")],
    ['ynyn', job("rowkey NOT LIKE '%z' AND rowkey < 'b' OR rowkey = 'bz'")],
    ['????', job('is_wanted(rowkey)')],
    ['?yy?', job("rowkey LIKE '%z' OR MD5(rowkey) = 'x'")],
  ])('%s: %s', async (expected, source) => {
    expect(await returned(source)).toBe(expected);
  });
});

test('a pattern that is given as a value is evaluated', async () => {
  expect(await returned('cbt read t regex="$PATTERN"', KEYS, { PATTERN: '.z' })).toBe('nyyn');
});

test('a key is decoded as the comparator says', async () => {
  const withCharset = (line) =>
    hbase(
      'new RowFilter(CompareOperator.EQUAL, c)',
      `RegexStringComparator c = new RegexStringComparator("^..$");\n${line}`,
    );
  expect(await returned(withCharset(''), ['é'])).toBe('n');
  expect(await returned(withCharset('c.setCharset(StandardCharsets.ISO_8859_1);'), ['é'])).toBe('y');
});

test.each([
  'cbt read t regex="(?!a)b"',
  query(regex('')),
  shell("RowFilter(>, 'substring:a')"),
  hbase(fuzzy('abc', '0, 1')),
])('%s is refused', async (source) => {
  expect(await codesOf({ source })).toEqual(['refused']);
});

test.each([
  query('Rules.current()').replace('.filter', '.prefix("a").filter'),
  `${ddl()}\nSELECT * FROM t WHERE rowkey >= 'a' AND f(rowkey, cf.n)`,
])('no all-clear stands beside a filter that is not evaluated', async (source) => {
  expect(await codesOf({ source })).toContain('key-filter');
});

async function fixed(source, code, more) {
  return whenLoaded(() => {
    const analysis = analyseScan({ source, ...more });
    return applyEdits(
      source,
      writeFix(
        analysis,
        analysis.findings.find((each) => each.code === code),
      ).offers[0].edits,
    );
  });
}

test.each([
  ["cbt read t regex='acme#.*z'", 'full-scan', ['[acme#, acme$)']],
  ["cbt read t prefix=a regex='acme#.*z'", 'not-pushed', ['[acme#, acme$)']],
  [query(regex('(eu|us)#.*')), 'full-scan', ['[eu#, eu$)', '[us#, us$)']],
  [shell("RowFilter(=, 'regexstring:^acme#.*z')"), 'full-scan', ['[acme#, acme$)']],
  [job("REGEXP(rowkey, '^acme#.*z')"), 'not-pushed', ['[acme#, acme$)']],
])('a fixed prefix is offered as a range: %s', async (source, code, read) => {
  const report = await explain({ source: await fixed(source, code), keys: ['acme#z', 'acme#y', 'us#1'] });
  expect(report.read).toEqual(read);
  expect(report.findings).toEqual([]);
  expect(report.keys.map((key) => key.returned)).toEqual(
    (await explain({ source, keys: ['acme#z', 'acme#y', 'us#1'] })).keys.map((key) => key.returned),
  );
});

test('a dot that fails at 0a is found by a key or by the layout, and can be fixed', async () => {
  const source = "cbt read t prefix=a# regex='a#.*'";
  const layout = '{tenant}#{id:int32}';
  expect(await codesOf({ source, keys: ['a#\\x0b'] })).toEqual([]);
  expect(await codesOf({ source, layout: '{tenant}#{id:digits}' })).toEqual([]);
  expect(await codesOf({ source, keys: ['a#\\x0a'] })).toEqual(['regex-newline']);
  expect(await fixed(source, 'regex-newline', { layout })).toBe("cbt read t prefix=a# regex='(?s)a#.*'");
  expect(await whenLoaded(() => scanVerdict(analyseScan({ source })).withoutFindings)).toContain(
    'the filters on the key',
  );
});

test('a link keeps the pattern, and withholds what a filter on cells compares with', async () => {
  const source = query(
    `FILTERS.chain().filter(FILTERS.key().regex(wanted)).filter(FILTERS.value().exactMatch("hunter2"))`,
    'String wanted = ".z";',
  );
  const shared = await whenLoaded(() => shareable(makeDocument({ scan: { source } })).document.scan.source);
  expect(shared).not.toContain('hunter2');
  expect(await returned(shared)).toBe('nyyn');
});
