import { InputError, syntaxError } from '../core/base/finding.ts';
import { headOf } from './noise.ts';

/* Text that is plainly for a tool that Keyspan does not read. It gets told so, and never another reader's answer or error. */

const TOOLS: readonly (readonly [what: string, mark: RegExp, advice?: string])[] = [
  [
    'a Spark catalog or job',
    /"rowkey"\s*:\s*"[^"]*"\s*,\s*"columns"|"cf"\s*:\s*"rowkey"|HBaseTableCatalog|\bspark\s*\.\s*read\b|spark\.bigtable\.|\bUSING\s+(?:org\.apache\.\S*(?:hbase|spark)|bigtable\b)/i,
  ],
  ['a Hive or Spark table over HBase', /HBaseStorageHandler|hbase\.columns\.mapping/],
  [
    'a SeaTunnel job',
    /^[ \t]*(?:source|sink)\s*\{\s*(?:#.*\n\s*)*[\w-]+\s*\{|\bjob\.mode\s*=|\bstart_rowkey\s*=|"plugin_name"\s*:/m,
  ],
  ['a DataX job', /"hbase\w*reader"|"startRowkey"/],
  [
    "Bigtable's own SQL",
    /\bSELECT\s[^;]{0,4000}?(?<![\w.'`])_key\b/i,
    'Keyspan follows the planner of Flink SQL, and Bigtable plans its own queries.',
  ],
  [
    'psql’s listing of a table',
    /^ *Table "[^"\n]+"\n *Column +\| +Type /m,
    'Paste what “pg_dump --schema-only --table” prints for it.',
  ],
  ['a SQL condition without its table', /^\s*\(?`\w+` [<>]?=? ?x?'/, 'Paste the whole query, with its CREATE TABLE.'],
  ['a table of ranges as CSV', /^start,start_bound,end,end_bound$/m, 'Export them as a range list.'],
  ['Phoenix SQL', /\bSALT_BUCKETS\s*=|jdbc:phoenix:/i],
  [
    'a listing of MongoDB chunks',
    /\$minKey|\$maxKey|\b(?:Min|Max)Key\b[^\n]*-->>|"min"\s*:\s*\{\s*"_id"|"?\bmax"?\s*:\s*\{[^{}]*\},\s*"?shard"?\s*:/,
    'Their boundaries are documents, which are not supported.',
  ],
];

export const WHAT_IS_READ =
  "Keyspan reads Flink SQL, the Bigtable connector's options and logs, client code in Java, Python, Go and JavaScript, HBase shell and cbt commands and their output, RowSets, range lists, sampled row keys, and Flink CDC's jobs, logs and table definitions.";

export function otherToolIn(text: string): InputError | undefined {
  const head = headOf(text);
  const [what, mark, advice] = TOOLS.find(([, pattern]) => pattern.test(head)) ?? [];
  if (!what) return undefined;
  const from = text.search(mark!);
  const detail = [advice, WHAT_IS_READ].filter(Boolean).join(' ');
  return syntaxError(`This looks like ${what}, which Keyspan does not read`, { from, to: from + 1 }, detail);
}
