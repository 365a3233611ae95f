import { chunkLog } from './cdc-log.ts';
import { SPLITTER_QUERY, traceOf } from './definitions.ts';

/* Texts of every format. Each § is a place that the answer does not need, as is the number 77665544. `values` are those that the text leaves open. */

const OTHER_TABLE =
  "CREATE TABLE o (a INT COMMENT '§') WITH ('connector' = 'jdbc', 'url' = 'jdbc:x://§', 'x.y' = '§');";
const TABLE =
  "CREATE TABLE t (k STRING, f ROW<q STRING>) WITH ('connector' = 'bigtable', 'project' = 'p', 'instance' = 'i', 'table' = 't', 'z' = '§');";

export const PLANTED: readonly { source: string; values?: string[] }[] = [
  {
    source: `SET 'a.b' = '§';\nSET c.d=§;\n${OTHER_TABLE}\n-- was '§'\n${TABLE}\nSELECT F(f.q, '§') FROM t WHERE k >= 'a' AND f.q = '§';`,
  },
  { source: `${TABLE}\nSELECT * FROM t WHERE k IN ('\${A}', 'b') AND f.q <> '\${UNUSED:-§}';`, values: ['A'] },
  { source: `${TABLE}\nSELECT * FROM t WHERE k = 'a' OR f.q LIKE '§' OR k = UDF('§');` },
  {
    source: `${TABLE}\nSELECT * FROM t WHERE {{ if .Values.on }} k = 'a' {{ else }} k BETWEEN 'b' AND 'c' {{ end }};`,
    values: ['.Values.on'],
  },
  {
    source: `Flink SQL> ${TABLE}\n[INFO] Execute statement succeed. §\nFlink SQL> SELECT * FROM t WHERE k = 'a';\n+---+\n| § |\n+---+`,
  },
  { source: `Run §:\n\`\`\`sh\nlogin §\n\`\`\`\n\`\`\`sql\n${TABLE}\nSELECT * FROM t WHERE k > 'a';\n\`\`\`` },
  {
    source: `kind: Job\nenv:\n  - name: A\n    value: §\n  - {name: B, value: "§"}\nsql: |\n  ${TABLE}\n  SELECT * FROM t WHERE k > 'a';\nnote: |\n  §\n  a: §`,
  },
  { source: "'scan.row-prefix' = 'a', 'x' = '§',\n'y' = 'it''s §'" },
  { source: 'scan.row-prefix=${A}#\nx=§\ny: a \\\n  §\n# z="§"', values: ['A'] },
  { source: "source:\n  x: §\n  scan.row-prefix:\n    - a\n  y: [§, '§']\n  z: \"{{ v | default('§') }}\"" },
  { source: '{"x": "§", "scan": {"row-prefix": "a"}, "y": ["§", {"z": "§"}]}' },
  {
    source:
      '<property><name>x</name><value>§</value></property>\n<property><name>hbase.mapreduce.scan.row.start</name><value>a</value></property>',
  },
  {
    source:
      'login §\nX=§ hbase org.apache.hadoop.hbase.mapreduce.RowCounter -Dx=§ -Dhbase.mapreduce.scan.row.start=a t',
  },
  { source: 'hbase org.apache.hadoop.hbase.mapreduce.Export -D x=§ t s3a://me:§@backup/t 1 0 9999 ab > § 2>&1' },
  {
    source:
      'X=§ hbase org.apache.hadoop.hbase.mapreduce.CopyTable -Dhbase.mapreduce.scan.row.start=a --password §== \\\n  --peer.adr=§ §',
  },
  {
    source: `{{/* password: § */}}\n{{- /* 'x' = '§' */ -}}\npin: {{ .Values.pin | default 77665544 }}\n{{/*\nme / §\n*/}}\nsql: |\n  ${TABLE}`,
  },
  { source: `-- admin / §\n${TABLE}\n-- echo § | kinit hbase\nSELECT * FROM t; /* me:§ */` },
  {
    source: String.raw`scan 't', {ROWPREFIXFILTER => 'a', FILTER => "SingleColumnValueFilter('f', 'q', =, 'binary:§') AND PageFilter(2)"}
scan 't', {FILTER => 'PrefixFilter(\'b\') AND ValueFilter(=, \'binary:§\')'}
scan 't', {STARTROW => 'x', FILTER => ValueFilter.new(EQUAL, BinaryComparator.new(Bytes.toBytes("§")))}`,
  },
  {
    source: `import happybase
WORD = "§"
def plain(t):
    t.scan(row_prefix=b"a", filter="SingleColumnValueFilter('f', 'q', =, 'binary:§')")
def built(t):
    t.scan(filter=f"PrefixFilter('b') AND ValueFilter(=, 'binary:{WORD}') AND QualifierFilter(=, 'binary:§')")`,
  },
  {
    source: `import happybase, os
STAGES = {"0": {"db": {"key": "§"}, "rows": {"key": b"p", "x": "§"}}, "1": {"rows": {"key": b"d", "x": os.getenv("X") or "§"}}}
PAIRS = {"0": [("§", b"x"), ("§", b"y")], "1": [("§", b"z")]}
def branch(t, kind):
    if kind == "1":
        settings = {"other": "§", "prefix": b"a"}
    else:
        settings = {"other": "§", "prefix": b"b"}
    t.scan(row_prefix=settings["prefix"])
def unpacked(t, kind):
    user, other, prefix = ("§", "§", b"a") if kind == "1" else ("§", "§", b"b")
    t.scan(row_prefix=prefix)
def nested(t, kind):
    settings = STAGES.get(kind)
    t.scan(row_prefix=settings["rows"].get("key") if settings else b"none")
def looped(t, kind):
    for other, prefix in PAIRS[kind]:
        t.scan(row_prefix=prefix)`,
    values: ['kind'],
  },
  {
    source: `const table = new (require('@google-cloud/bigtable').Bigtable)().instance('i').table('t');
const STAGES = { 0: { other: '§', prefix: 'a' }, 1: { other: '§', prefix: 'b' }, k: { other: '§', prefix: 'c' } };
function keyed(kind) { table.getRows({ prefix: STAGES[kind].prefix }); }
function unpacked(kind) { const { prefix, other } = STAGES[kind]; table.getRows({ prefix }); }
function chosen(kind) {
  const settings = kind === 'k' ? { other: '§', prefix: 'a' } : { other: '§', prefix: 'b' };
  table.getRows({ prefix: settings.prefix });
}
function options(kind) { table.getRows(kind === 'k' ? { prefix: 'q', gaxOptions: { x: '§' } } : { prefix: 'r' }); }`,
    values: ['kind'],
  },
  {
    source: `class Job { record Settings(String prefix, String other) {}
  void run(Table t, String kind) throws Exception {
    Settings s; if (kind.equals("1")) s = new Settings("a", "§"); else s = new Settings("b", "§");
    t.getScanner(new Scan().setRowPrefixFilter(Bytes.toBytes(s.prefix())));
  } }`,
    values: ['kind'],
  },
  {
    source:
      '{"tableName": "projects/p/instances/i/tables/t", "rows": {"rowKeys": ["YQ=="]}, "filter": {"valueRegexFilter": "§"}}',
  },
  { source: '# it\'s "§"\n# keyspan: allow overlap\n[a, b)' },
  {
    source:
      '#!/bin/bash\nP=eu\nX="§"\nlogin -x \'§\' \\\n  §\nY=§ cbt -project p -creds § read t prefix=$P$A columns=f:§ | send §; bye §',
    values: ['A'],
  },
  { source: "login §\necho \"scan 't', {STARTROW => 'a', ATTRIBUTES => {'k' => '§'}}\" | hbase shell -n | send §" },
  {
    source:
      "hbase shell <<EOF\nput 't', 'r', 'f:q', '§'\nscan 't', {STARTROW => '${A}',\n  COLUMNS => ['f:§'], LIMIT => 5}\nEOF\nbye §",
    values: ['A'],
  },
  {
    source:
      '2026-03-04 05:06:07,089 INFO X - start §\n2026-03-04 05:06:07,090 INFO X - Opening a read of p.i.t over [a, b).\n\tat §',
  },
  { source: `${chunkLog('a.b', [5, 9])}2026-03-04 09:06:07,089 INFO X - url §\n` },
  { source: `${traceOf('java.sql.SQLException: denied for §', 'mysql.MySqlChunkSplitter.next')}Caused by: x §` },
  {
    source:
      "-- Host: §\nCREATE USER u IDENTIFIED BY '§';\nCREATE TABLE t (\n  id int COMMENT '§', /* § */\n  n text DEFAULT '§',\n  PRIMARY KEY (id)\n) ENGINE=InnoDB COMMENT='§';\nINSERT INTO t VALUES (77665544, '§');",
  },
  {
    source: `| 7 | § | §:1 | shop | Query | 3 | x | SET PASSWORD = '§' |\n| 8 | § | h:1 | shop | Query | 42 | executing | ${SPLITTER_QUERY.replace('s17', '§')} |`,
  },
  {
    source:
      "source:\n  type: mysql\n  hostname: §\n  tables: shop.orders\n  scan.incremental.snapshot.chunk.size: 50\nsink:\n  x: '§'",
  },
  {
    source:
      "CREATE TABLE o (id INT, PRIMARY KEY (id) NOT ENFORCED) WITH ('connector' = 'mysql-cdc', 'username' = '§', 'table-name' = 'o');",
  },
  {
    source: `import org.apache.hadoop.hbase.client.*;
class Job {
  static final String USER_KEY = "user#", OTHER = "§";
  @Option(fallback = "§") int n;
  record Settings(String prefix, String other, long shard) {}
  static String key(String a, String unused) { log(unused); return a + USER_KEY; }
  void run(Table t, String id, String mode, Configuration conf) throws Exception {
    Map<String, String> m = new HashMap<>(); m.put("a", "x"); m.put("b", "§"); // b was "§"
    Settings s = new Settings("eu", "§", 123456L);
    conf.set("k", "§"); connect("§", """
      §
      """);
    if ("§".equals(id)) LOG.warn("§");
    String start = String.format("%s/%s/%d", key(s.prefix(), "§"), m.get("a"), s.shard()) + id;
    Scan scan = new Scan().withStartRow(Bytes.toBytes(mode.equals("1") ? start : "z"));
    scan.setAttribute("§", Bytes.toBytes("§")).addColumn(F, Bytes.toBytes("§"));
    t.getScanner(scan);
  }
  void other(Table t) { Scan s = new Scan().withStartRow(Bytes.toBytes("a")); s.withOther("§"); t.getScanner(s); }
  void signed(Table t) { t.get(new Get(sign("§", conf.get("row.key", "§")))); }
}`,
    values: ['id', 'mode'],
  },
  {
    source: `class Job { static final String LOGIN = "§";
  void run(TableEnvironment env, String tenant) {
    env.executeSql(String.format("CREATE TABLE o (a INT) WITH ('connector' = 'x', 'u' = '§', 'v' = '%s')", LOGIN));
    env.executeSql("${TABLE.replace("'z' = '§'", '\'z\' = \'" + "§" + "\'')}");
    env.executeSql("SELECT * FROM t WHERE k = '" + tenant + "#a' AND f.q = '§'");
  } }`,
    values: ['tenant'],
  },
  {
    source: `"""§"""
import happybase, os
CONFIG = {"prefix": "eu#", "other": "§", "more": ["§"]}
class Repo:
    def __init__(self, prefix, other):
        self.prefix, self.other = prefix, other
    def key(self, day):
        return f"{self.prefix}{day}".encode()
def run(day, kind):
    table = happybase.Connection("§", x=os.getenv("X") or "§").table("t")
    print(f"§ {day} §", b"§" b"§")
    for each in ["a", "b"] if kind == "1" else ["c"]:
        table.scan(row_prefix=Repo(CONFIG["prefix"] + each, "§").key(day), columns=[b"§"])`,
    values: ['day', 'kind'],
  },
  {
    source: `package job
import "cloud.google.com/go/bigtable"
type settings struct { Prefix string; Other string \`env:"§"\` }
func Run(c *bigtable.Client, id string) {
	s, other := settings{"eu#", "§"}, []byte("§")
	login(other, \`§\`) /* was "§" */
	c.Open("t").ReadRows(ctx, bigtable.PrefixRange(s.Prefix+id), f, bigtable.RowFilter(bigtable.ValueFilter("§")))
}`,
    values: ['id'],
  },
  {
    source: `const { Bigtable } = require('@google-cloud/bigtable');
const { prefix, other } = { prefix: 'eu#', other: '§' };
const table = new Bigtable({ credentials: '§' }).instance('i').table('t');
function run(id) {
  if (/§/.test(id)) console.log(\`§ \${id}\`);
  return table.getRows({ prefix: \`\${prefix}\${id}/\`, gaxOptions: { headers: { x: '§' } } });
}`,
    values: ['id'],
  },
];
