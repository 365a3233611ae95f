import { equal } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { analyseScan } from '../../src/scan/analysis/analyse.ts';
import { cutJob } from '../../src/scan/analysis/sets/cutting.ts';
import { DEVICES_LAYOUT, deviceKey } from '../../src/testing/devices.ts';
import { ROOT, run, writeTree } from '../support/command.ts';
import { ms, report, timeInTurns } from './measure.ts';
import { shuffled } from './workloads.ts';

const [FILES, SAMPLES] = [5000, 100_000];

const method = (at) => `
  /** Adds up the readings of one meter. */
  public long total${at}(List<Reading> readings, long since) {
    long sum = 0;
    for (Reading reading : readings) {
      if (reading.time() >= since && reading.kind() != Kind.ESTIMATE) sum += reading.amount() * ${at + 1};
    }
    log.debug("summed {} readings", readings.size());
    return sum;
  }
`;
const scan = (at) => `
  public ResultScanner site(Table table) throws IOException {
    return table.getScanner(new Scan().withStartRow(Bytes.toBytes("site${at}#")).withStopRow(Bytes.toBytes("site${at}$")));
  }
`;

function sourceFile(at) {
  const hasScan = at % 50 === 0;
  const methods = Array.from({ length: 20 }, (_, each) => method(each)).join('');
  return `package meters;\n\nimport java.util.List;\n${hasScan ? 'import org.apache.hadoop.hbase.client.*;\n' : ''}\npublic class Report${at} {${methods}${hasScan ? scan(at) : ''}}\n`;
}

/** In a process of its own, as the command is. */
const READ_AND_PARSE = `
  import { readdirSync, readFileSync } from 'node:fs';
  import { Language, Parser } from 'web-tree-sitter';
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load('node_modules/tree-sitter-java/tree-sitter-java.wasm'));
  for (const name of readdirSync(process.argv[1], { recursive: true }).filter((each) => each.endsWith('.java'))) {
    const text = readFileSync(process.argv[1] + '/' + name, 'utf8');
    if (/hbase|bigtable/i.test(text)) parser.parse(text).delete();
  }`;

export default async function sets() {
  const folder = writeTree(
    Object.fromEntries(Array.from({ length: FILES }, (_, at) => [`p${at % 100}/Report${at}.java`, sourceFile(at)])),
  );
  execFileSync('git', ['init', '--quiet'], { cwd: folder, stdio: 'ignore' });
  const [reading, checking] = await timeInTurns([
    () => execFileSync(process.execPath, ['--input-type=module', '--eval', READ_AND_PARSE, folder], { cwd: ROOT }),
    () => equal(JSON.parse(run(['check', folder, '--json']).stdout).scans.length, FILES / 50),
  ]);
  report(
    'check on 5,000 files: of reading them, and parsing those that name a client',
    checking / reading,
    '≤',
    3,
    `${ms(checking)} against ${ms(reading)}`,
  );

  const keys = Array.from({ length: SAMPLES }, (_, at) => deviceKey(`t${at % 37}`, at, 1.79e12 + at)).sort();
  const buffers = shuffled(keys).map((key) => Buffer.from(key, 'latin1'));
  const samples = keys
    .map((key, at) => `0x${Buffer.from(key, 'latin1').toString('hex')},${(at + 1) * 1e6 + (at % 7) * 1e5}`)
    .join('\n');
  const analysis = analyseScan({ source: '(*, *)', samples, layout: DEVICES_LAYOUT });
  const [sorting, cutting] = await timeInTurns([
    () => buffers.toSorted((a, b) => Buffer.compare(a, b)),
    () => equal(cutJob(analysis, { into: 64 }).pieces.length, 64),
  ]);
  report(
    "cutting into 64 at 100,000 samples: of the baseline's sort",
    cutting / sorting,
    '≤',
    1,
    `${ms(cutting)} against ${ms(sorting)}`,
  );
}
