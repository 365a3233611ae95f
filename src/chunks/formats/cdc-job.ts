import { syntaxError, type Span } from '../../core/base/finding.ts';
import { parseOptionFragment } from '../../core/sql/options.ts';
import { parseScript } from '../../core/sql/script.ts';
import { optionOf, scansOf } from '../../flink/catalog.ts';
import type { TableDefinition } from '../../flink/tables.ts';
import { entryFromSql } from '../../flink/option-entry.ts';
import { membersOf, type DataNode } from '../../text/data-tree.ts';
import { FIT, type Fit } from '../../text/detection.ts';
import { blank, headOf, withoutNoise } from '../../text/noise.ts';
import { parseYaml } from '../../text/yaml.ts';
import type { FigureName, FigureTexts } from '../predict/figures.ts';

/* What a `mysql-cdc` DDL or a pipeline's YAML says about how its tables are cut. */

export const OPTION_NAMES = {
  chunkSize: 'scan.incremental.snapshot.chunk.size',
  lowerBound: 'chunk-key.even-distribution.factor.lower-bound',
  upperBound: 'chunk-key.even-distribution.factor.upper-bound',
  column: 'scan.incremental.snapshot.chunk.key-column',
} as const;

export const LAST_CHUNK_FIRST = 'scan.incremental.snapshot.unbounded-chunk-first.enabled';

export interface JobTable {
  /** `database.table`, where either may be a pattern. Null for options that name none, and so are for all. */
  readonly name: string | null;
  readonly texts: FigureTexts;
  readonly spans: Partial<Record<FigureName, Span>>;
  /** The option by which it reads no chunks, if one does. */
  readonly withoutChunks: Setting | undefined;
}

export interface CdcJob {
  readonly syntax: 'sql' | 'yaml';
  /** The first that matches a table counts. */
  readonly tables: readonly JobTable[];
}

interface Setting extends Span {
  readonly name: string;
  readonly value: string;
}

const DDL = /'connector'\s*=\s*'mysql-cdc'/i;
const SOURCE = /^[ \t]*source[ \t]*:/im;
const OF_MYSQL = /^[ \t]+type[ \t]*:[ \t]*["']?mysql\b/im;
const OPTION = /^\W{0,40}(?:scan\.incremental\.snapshot\.chunk|(?:chunk|split)-key\.even-distribution)\./m;
/** Some lines of a WITH clause: after any comments, a quoted name. */
const OPTION_FRAGMENT = /^\s*(?:--.*\n\s*)*(?:(?:\)\s*)?WITH\s*)?(?:[,(]\s*)?'/i;

function isPipeline(text: string): boolean {
  return SOURCE.test(text) && OF_MYSQL.test(text);
}

/** A script that also has a Bigtable or HBase table is Scan's, unless the user is looking at chunks. */
export function fitOfCdcJob(text: string, isViewOpen: boolean): Fit {
  const head = headOf(withoutNoise(headOf(text)).text);
  const isScript = /^(?:--|\/\*|'|CREATE\s|SET\s|USE\s|Flink SQL>)/i.test(head);
  if (!(isScript && DDL.test(head)) && !isPipeline(head) && !OPTION.test(head.slice(0, 2000))) return FIT.none;
  return isViewOpen || !/'connector'\s*=\s*'(?:bigtable|[^']*hbase)/i.test(text) ? FIT.certain : FIT.none;
}

export function readCdcJob(paste: string): CdcJob {
  const text = withoutNoise(paste).text.replace(/^(?:[ \t]*Flink SQL>|>|\[INFO\] .*)/gm, blank);
  if (/^[ \t]*CREATE\s/im.test(text) && !isPipeline(text)) return { syntax: 'sql', tables: scriptTables(text) };
  if (OPTION_FRAGMENT.test(text))
    return { syntax: 'sql', tables: [tableOf(null, parseOptionFragment(text).map(entryFromSql))] };
  return { syntax: 'yaml', tables: pipelineTables(text) };
}

function tableOf(name: string | null, settings: readonly Setting[], more: FigureTexts = {}): JobTable {
  // The bounds once went by `split-key`.
  const settingOf = (wanted: string): Setting | undefined =>
    settings.findLast((each) => each.name.replace(/^split-key\./, 'chunk-key.') === wanted);
  const given = Object.entries(OPTION_NAMES).flatMap(([figure, option]) => {
    const setting = settingOf(option);
    return setting ? [[figure, setting] as const] : [];
  });
  return {
    name,
    texts: { ...Object.fromEntries(given.map(([figure, { value }]) => [figure, value])), ...more },
    spans: Object.fromEntries(given.map(([figure, { from, to }]) => [figure, { from, to }])),
    withoutChunks: settingWithoutChunks(settingOf('scan.startup.mode'), settingOf('scan.incremental.snapshot.enabled')),
  };
}

/** The startup modes that take a snapshot, and a placeholder, which may stand for one. */
const SNAPSHOT_MODE = /^(?:initial|snapshot|[^${]*[${].*)$/i;

function settingWithoutChunks(mode: Setting | undefined, incremental: Setting | undefined): Setting | undefined {
  if (mode && !SNAPSHOT_MODE.test(mode.value)) return mode;
  return /^false$/i.test(incremental?.value ?? '') ? incremental : undefined;
}

function scriptTables(text: string): JobTable[] {
  const isCdc = (table: TableDefinition): boolean => optionOf(table, 'connector')?.toLowerCase() === 'mysql-cdc';
  const scans = scansOf(parseScript(text), isCdc);
  if (scans.length === 0)
    throw syntaxError("Expected a CREATE TABLE with “'connector' = 'mysql-cdc'”", { from: 0, to: 1 });
  return scans.map(({ table, use }) => {
    const settings = [...table.options, ...(use?.source.hints ?? [])].map(entryFromSql);
    const valueOf = (name: string): string | undefined => settings.findLast((each) => each.name === name)?.value;
    const column = valueOf(OPTION_NAMES.column) ?? table.primaryKey?.names[0];
    const keyType = table.columns.find(({ name }) => name === column)?.type?.text;
    const name = [valueOf('database-name'), valueOf('table-name') ?? table.path.at(-1)].filter(Boolean).join('.');
    return tableOf(name, settings, { column, keyType });
  });
}

function settingsIn(node: DataNode, parent = ''): Setting[] {
  return membersOf(node).flatMap(({ name, value, from, to }) =>
    'text' in value ? { name: parent + name, value: value.text, from, to } : settingsIn(value, `${parent}${name}.`),
  );
}

/** A pipeline names the key's column by table: `db.orders:id;db.users:uid`. */
function pipelineTables(text: string): JobTable[] {
  const root = parseYaml(text);
  const settings = settingsIn(membersOf(root).find(({ name }) => name === 'source')?.value ?? root);
  const valueOf = (name: string): string => settings.findLast((each) => each.name === name)?.value ?? '';
  const isOfMySql =
    /^mysql$/i.test(valueOf('type')) || (valueOf('type') === '' && settings.some(({ name }) => OPTION.test(name)));
  if (!isOfMySql)
    throw syntaxError('Expected a “mysql-cdc” DDL, or a pipeline whose source has “type: mysql”', { from: 0, to: 1 });
  const keyed = valueOf(OPTION_NAMES.column)
    .split(';')
    .map((entry) => entry.split(':').map((part) => part.trim()));
  const names = valueOf('tables')
    .split(/(?<!\\),/)
    .map((name) => name.trim())
    .filter(Boolean);
  return [
    ...keyed.flatMap(([name, column]) => (column ? [tableOf(name!, settings, { column })] : [])),
    ...[...names, null].map((name) => tableOf(name, settings, { column: undefined })),
  ];
}

/** The user's pattern is not run, since it could take for ever: its plain start must match, and the rest is taken to. */
export function isNameOf(pattern: string, table: string): boolean {
  const plain = /^[^\\[(*+?|{$]*/.exec(pattern)![0];
  if (plain === pattern)
    return `.${table}`.toLowerCase().endsWith(`.${pattern}`.toLowerCase()) || pattern.endsWith(`.${table}`);
  return table.startsWith(plain.slice(0, -1));
}
