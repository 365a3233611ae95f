import { chunkLog } from './cdc-log.ts';

/* Texts of every format. Each § is a place that the answer does not need. `values` are those that the text leaves open. */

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
