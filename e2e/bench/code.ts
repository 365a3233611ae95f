import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Language, Parser } from 'web-tree-sitter';
import { explain } from '../../dist/lib/index.js';
import { ms, report, timeInTurns } from './measure.ts';

/** Functions of ten lines each. One in ten holds a scan, and the others work on strings and lists. */
export const LANGUAGES = {
  Java: {
    grammar: 'java',
    head: 'import java.util.List;\nclass A {\n  static final String SEP = "#";\n',
    tail: '}\n',
    work: (n) =>
      `  int work${n}(List<String> names, int limit) {\n    int total = 0;\n    for (String name : names) {\n      if (name.length() > limit) total += helper.score(name, ${n});\n      else log.info("short {}", name);\n    }\n    String label = String.format("%s-%d", SEP, total);\n    return cache.put(label, total);\n  }\n\n`,
    scan: (n) =>
      `  void scan${n}(Table table) {\n    String prefix = "user" + SEP + ${n};\n    Scan scan = new Scan()\n        .withStartRow(Bytes.toBytes(prefix + "a"))\n        .withStopRow(Bytes.toBytes(prefix + "m"));\n    for (Result row : table.getScanner(scan)) {\n      print(row);\n    }\n  }\n\n`,
  },
  Python: {
    grammar: 'python',
    head: 'from google.cloud import bigtable\nSEP = "#"\n',
    tail: '',
    work: (n) =>
      `def work${n}(names, limit):\n    total = 0\n    for name in names:\n        if len(name) > limit:\n            total += helper.score(name, ${n})\n        else:\n            log.info("short %s", name)\n    label = f"{SEP}-{total}"\n    return cache.put(label, total)\n\n`,
    scan: (n) =>
      `def scan${n}(table):\n    prefix = "user" + SEP + str(${n})\n    rows = table.read_rows(\n        start_key=prefix + "a",\n        end_key=prefix + "m",\n    )\n    for row in rows:\n        print(row)\n\n\n`,
  },
  Go: {
    grammar: 'go',
    head: 'package a\nimport "cloud.google.com/go/bigtable"\nconst sep = "#"\n',
    tail: '',
    work: (n) =>
      `func work${n}(names []string, limit int) int {\n\ttotal := 0\n\tfor _, name := range names {\n\t\tif len(name) > limit {\n\t\t\ttotal += helper.Score(name, ${n})\n\t\t}\n\t}\n\treturn cache.Put(fmt.Sprintf("%s-%d", sep, total), total)\n}\n\n`,
    scan: (n) =>
      `func scan${n}(ctx context.Context, tbl *bigtable.Table) error {\n\tprefix := "user" + sep + strconv.Itoa(${n})\n\trows := bigtable.NewRange(prefix+"a", prefix+"m")\n\treturn tbl.ReadRows(ctx, rows, func(row bigtable.Row) bool {\n\t\tfmt.Println(row)\n\t\treturn true\n\t})\n}\n\n\n`,
  },
  TypeScript: {
    grammar: 'typescript',
    head: "import { Table } from '@google-cloud/bigtable';\nconst SEP = '#';\n",
    tail: '',
    work: (n) =>
      `function work${n}(names: string[], limit: number) {\n  let total = 0;\n  for (const name of names) {\n    if (name.length > limit) total += helper.score(name, ${n});\n    else log.info('short', name);\n  }\n  const label = \`\${SEP}-\${total}\`;\n  return cache.put(label, total);\n}\n\n`,
    scan: (n) =>
      `async function scan${n}(table: Table) {\n  const prefix = 'user' + SEP + ${n};\n  const [rows] = await table.getRows({\n    start: prefix + 'a',\n    end: prefix + 'm',\n  });\n  for (const row of rows) print(row);\n}\n\n\n`,
  },
};

const JAVA_SCAN = 'table.getScanner(new Scan().withStartRow(Bytes.toBytes("a")));';
/** Code whose work is far more than its size. Each is timed against as much ordinary code in its language. */
const HEAVY = {
  'a 40 kB literal': [
    'Java',
    `class J { void f(Table table) { String s = "${'deadbeef01'.repeat(4000)}"; ${JAVA_SCAN} } }`,
  ],
  'unknown indexes in Java': [
    'Java',
    `class J { void f(Table table, Api api) { Node[] all = new Node[1000]; for (int i = 0; i < 1000; i++) all[i] = api.create(i);
    for (int i = 0; i < 1000; i++) for (int j = 0; j < 25; j++) all[i].link(all[api.pick(i, j)]); ${JAVA_SCAN} } }`,
  ],
  'unknown indexes in Python': [
    'Python',
    'def f(table, api):\n    all = [api.create(i) for i in range(1000)]\n    for i in range(1000):\n        for j in range(25):\n            api.link(all[i], all[api.pick(i, j)])\n    return table.read_rows(start_key=b"a")',
  ],
  'a spread in a loop': [
    'TypeScript',
    'function f(table) { let o = {}; for (let i = 0; i < 10000; i++) o = {...o, ["k" + i]: i}; return table.getRows({start: "a"}); }',
  ],
};

async function parserOf(grammar) {
  await Parser.init();
  const path = createRequire(import.meta.url).resolve(`tree-sitter-${grammar}/tree-sitter-${grammar}.wasm`);
  return new Parser().setLanguage(await Language.load(readFileSync(path)));
}

async function heavyCode() {
  let turn = 0;
  for (const [name, [language, source]] of Object.entries(HEAVY)) {
    const { head, tail, work, scan } = LANGUAGES[language];
    let ordinary = head + scan(0);
    for (let n = 1; ordinary.length < source.length; n++) ordinary += work(n);
    const tenTimes = (text) => async () => {
      for (let time = 0; time < 10; time++) await explain({ source: text + '\n'.repeat(turn++ % 50) });
    };
    const [heavy, usual] = await timeInTurns([tenTimes(source), tenTimes(ordinary + tail)], 5);
    report(
      `${name}: of ordinary code of its size`,
      heavy / usual,
      '≤',
      5,
      `${ms(heavy / 10)} against ${ms(usual / 10)}`,
    );
  }
}

/** WebAssembly's memory counts as external. */
async function manyFiles() {
  const languages = Object.values(LANGUAGES);
  const memoryAfter = async (from, to) => {
    for (let n = from; n < to; n++) {
      const { head, tail, work, scan } = languages[n % languages.length];
      await explain({ source: head + scan(n) + Array.from({ length: 20 }, (_, at) => work(n + at)).join('') + tail });
    }
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  };
  const [before, after] = [await memoryAfter(0, 200), await memoryAfter(200, 1200)];
  report(
    'memory after 1,000 more files: of that before',
    after / before,
    '≤',
    1.05,
    `${(after / 2 ** 20).toFixed(0)} MiB`,
  );
}

export function sourceFile(language, lines) {
  const { head, tail, work, scan } = LANGUAGES[language];
  return head + Array.from({ length: lines / 10 }, (_, n) => (n % 10 === 0 ? scan : work)(n)).join('') + tail;
}

export default async function code() {
  for (const [name, { grammar }] of Object.entries(LANGUAGES)) {
    const parser = await parserOf(grammar);
    const [small, large] = [sourceFile(name, 5000), sourceFile(name, 50_000)];
    // Each run gets a text of its own, so that nothing is remembered from the last.
    let turn = 0;
    const answering = (source, scans) => async () => {
      const report = await explain({ source: source + '\n'.repeat(turn++) });
      if (report.scans.filter(({ read }) => read.length === 1).length !== scans)
        throw new Error(`${name}: a wrong answer`);
    };
    const [parsing, few, many] = await timeInTurns(
      [() => parser.parse(small).delete(), answering(small, 50), answering(large, 500)],
      3,
    );
    report(`${name}, 5,000 lines: of its parser alone`, few / parsing, '≤', 3, `${ms(few)} against ${ms(parsing)}`);
    report(`${name}, 50,000 lines: of 5,000`, many / few, '≤', 15, ms(many));
  }
  await heavyCode();
  await manyFiles();
}
