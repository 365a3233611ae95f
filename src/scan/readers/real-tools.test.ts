import { describe, expect, test } from 'vitest';
import { explain } from '../../index.ts';
import { ddl, job } from '../../testing/samples.ts';
import { analyseScan } from '../analysis/analyse.ts';
import { scanVerdict } from '../explain/verdict.ts';

/* The answers are model-labelled, from the tools' documented behaviour. */

const r = String.raw;
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const split = (id, range) => `RowRangeSplit{splitId='${id}', range=${range}}\n`;

test.each([
  ["scan 't', {STARTROW => 'a', STOPROW => 'a'}", ['[a, a]'], []],
  [`scan 't', {STARTROW => 'a', FILTER => "PrefixFilter('b')"}`, ['[b, c)'], ['not-pushed']],
  ["scan 't', {STARTROW => 'a', LIMIT => 5}", ['[a, *)'], ['upper-bound']],
  [`echo "scan 't', {ROWPREFIXFILTER => 'u'}" | hbase shell -n`, ['[u, v)'], []],
  ["hbase shell <<'EOF'\nget 't', 'k'\nEOF", ['[k, k]'], ['skipped-lines']],
  ['hbase rowcounter t -Dhbase.mapreduce.scan.row.start=a -Dhbase.mapreduce.scan.row.stop=m', ['[a, m)'], []],
  ['cbt read t prefix=ab count=10 | wc -l', ['[ab, ac)'], ['upper-bound']],
  ['cbt count t prefix=ab', ['[ab, ac)'], []],
  ['cbt -instance one read t prefix=a\ncbt -instance other read t prefix=x', ['[a, b)'], []],
  [
    JSON.stringify({ message: split(0, '[a, m)').trim().replace('a,', 'r&d,').replace('m)', 'z)') }).replace(
      '&',
      r`\u0026`,
    ),
    ['[r&d, z)'],
    [],
  ],
  ["'scan.row-prefix' = 'a', 'scan.row-prefix' = 'b'", ['[b, c)'], ['ambiguous']],
])('%s', async (source, read, codes) => {
  const report = await explain({ source });
  expect([report.read, codesOf(report)]).toEqual([read, codes]);
});

test.each([
  [ddl('STRING', "'scan_row_prefix' = 'a'"), /scan\.row-prefix/],
  [ddl('STRING', "'scan.rows' = 'a'"), /scan\.rows/],
  [ddl('STRING', "'scan.mode' = 'change-stream', 'scan.row-prefix' = 'a'"), /change.stream/],
  [job('TRUE').replace('rowkey STRING', 'rowkey STRING, ts TIMESTAMP(3) METADATA'), /METADATA|metadata/],
  ["scan 't', {STARTROW => 5}", /string/],
  [ddl('STRING', "'scan.mode' = 'change_stream'"), /bounded or change-stream/],
  [job("rowkey = 'a' AND cf.zz = 1"), /no column “cf.zz”/],
  [
    `SET 'table.dynamic-table-options.enabled' = 'false';\n${ddl()}SELECT * FROM t /*+ OPTIONS('scan.row-prefix' = 'a') */`,
    /hint/,
  ],
])('the tool refuses %s', async (source, message) => {
  expect((await explain({ source })).findings).toMatchObject([
    { code: 'refused', message: expect.stringMatching(message) },
  ]);
});

test.each([
  ['Spark', '{"table": {"name": "t"}, "rowkey": "key", "columns": {"id": {"cf": "rowkey", "col": "key"}}}'],
  ['SeaTunnel', 'source {\n  Hbase {\n    table = "t"\n    start_rowkey = "a"\n  }\n}'],
  ['MongoDB', '{"min": {"_id": {"$minKey": 1}}, "max": {"_id": 5}}'],
  ["Bigtable's own SQL", "SELECT cf['q'] FROM t WHERE _key >= 'a'"],
])('text for %s is told so', async (tool, source) => {
  expect(await explain({ source })).toMatchObject({
    read: [],
    findings: [{ code: 'syntax', message: expect.stringMatching(new RegExp(`${tool}.*Keyspan reads`)) }],
  });
});

test('YAML that is nested too deeply is past a limit', async () => {
  expect(codesOf(await explain({ source: `scan.row-prefix: ${'['.repeat(20_000)}`, format: 'options' }))).toEqual([
    'too-large',
  ]);
});

describe('samples', () => {
  test.each([
    ['hbase> get_splits \'t\'\nTotal number of splits = 3\ng\np\n=> ["g", "p"]', ['g', 'p']],
    [
      " t,,1.a. column=info:regioninfo, value={ENCODED => a, NAME => 't,,1.a.', STARTKEY => '', ENDKEY => 'g'}\n t,g,1.b. column=info:regioninfo, value={ENCODED => b, NAME => 't,g,1.b.', STARTKEY => 'g', ENDKEY => ''}",
      ['g'],
    ],
    ["create 't', 'f', {NUMREGIONS => 2, SPLITALGO => 'HexStringSplit'}", ['80000000']],
    ['cbt createtable t families=f splits=g,p', ['g', 'p']],
  ])('%s', (samples, keys) => {
    expect(analyseScan({ source: '(*, *)', samples }).samples.map(({ key }) => key)).toEqual(keys);
  });

  test('sizes in another unit are not taken for bytes', async () => {
    expect((await explain({ source: '(*, *)', samples: 'key,size_mb\ng,100\np,200' })).findings).toMatchObject([
      { code: 'syntax', message: expect.stringContaining('“size_mb” is not in bytes') },
    ]);
  });

  test('offsets that fall are named', async () => {
    expect((await explain({ source: '(*, *)', samples: 'g,500\np,100' })).findings).toMatchObject([
      { message: expect.stringContaining('gets smaller after “g”') },
    ]);
  });
});

describe('the kind of answer', () => {
  const verdictOf = (source) => scanVerdict(analyseScan({ source }));

  test('is known, probable or refused', () => {
    const probable = verdictOf(job("(rowkey = '' OR cf.n = 1) AND (rowkey > 'a' OR rowkey < '')"));
    expect([verdictOf('[a, m)').kind, probable.kind, verdictOf(job("rowkey != 'a'")).kind]).toEqual([
      'known',
      'probable',
      'refused',
    ]);
    expect(probable).toMatchObject({
      headline: expect.stringMatching(/^Probably/),
      detail: expect.stringContaining('EXPLAIN'),
    });
  });

  test('an all-clear says what was checked, and is withheld from a text with other scans', () => {
    expect(verdictOf('[a, m)').withoutFindings).toMatch(/^Nothing here looks wrong\. Checked: /);
    expect(verdictOf(`${job("rowkey = 'a'")};\nSELECT * FROM t WHERE rowkey LIKE 'b%'`).withoutFindings).not.toContain(
      'Nothing here looks wrong',
    );
  });

  test('a log that lacks a split is partial', async () => {
    expect((await explain({ source: split(0, '[a, c)') + split(2, '[f, m)') })).findings).toMatchObject([
      { code: 'uncertain', message: expect.stringContaining('lacks split 1') },
    ]);
  });
});

test("of a baseline with several tables, the job's own is compared", () => {
  const baseline = { source: "scan 'x', {ROWPREFIXFILTER => 'a'}\nscan 't', {ROWPREFIXFILTER => 'z'}" };
  expect(analyseScan({ source: 'cbt read t prefix=a', baseline }).baseline.job.choice.chosen).toBe('t');
});
