import { applyEdits } from '../../core/base/edits.ts';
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
import type { Database } from '../keys/databases.ts';
import type { FigureName, FigureTexts } from '../predict/figures.ts';

/* What a CDC source's DDL or a pipeline's YAML says about how its tables are cut. */

export const OPTION_NAMES = {
  chunkSize: 'scan.incremental.snapshot.chunk.size',
  lowerBound: 'chunk-key.even-distribution.factor.lower-bound',
  upperBound: 'chunk-key.even-distribution.factor.upper-bound',
  column: 'scan.incremental.snapshot.chunk.key-column',
} as const;

export const LAST_CHUNK_FIRST = 'scan.incremental.snapshot.unbounded-chunk-first.enabled';

export const INCREMENTAL = 'scan.incremental.snapshot.enabled';

export interface JobTable {
  /** `database.table`, where either may be a pattern. Null for options that name none, and so are for all. */
  readonly name: string | null;
  /** Undefined for options that name no connector. */
  readonly database: Database | undefined;
  /** Its `column` is only there when an option names it. */
  readonly texts: FigureTexts;
  readonly spans: Partial<Record<FigureName, Span>>;
  /** What a DDL declares. */
  readonly declared?: Span & {
    readonly primaryKey: readonly string[] | undefined;
    readonly types: ReadonlyMap<string, string>;
  };
  /** The startup mode, if it is one that takes no snapshot. */
  readonly withoutSnapshot: Setting | undefined;
  /** Set when incremental snapshots are off: by this option, or by default. */
  readonly notChunked: Setting | 'default' | undefined;
  readonly readsLastFirst: boolean;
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

const DDL = /'connector'\s*=\s*'(?:mysql|postgres|sqlserver|oracle)-cdc'/i;
const JOB_DATABASES = ['mysql', 'postgres', 'sqlserver', 'oracle'] as const;
const SOURCE = /^[ \t]*source[ \t]*:/im;
const OF_DATABASE = /^[ \t]+type[ \t]*:[ \t]*["']?(?:mysql|postgres|sqlserver|oracle)\b/im;
const OPTION = /^\W{0,40}(?:scan\.incremental\.snapshot\.chunk|(?:chunk|split)-key\.even-distribution)\./m;
/** Some lines of a WITH clause: after any comments, a quoted name. */
const OPTION_FRAGMENT = /^\s*(?:--.*\n\s*)*(?:(?:\)\s*)?WITH\s*)?(?:[,(]\s*)?'/i;

function isPipeline(text: string): boolean {
  return SOURCE.test(text) && OF_DATABASE.test(text);
}

/** A script that also has a Bigtable or HBase table is Scan's, unless the user is looking at chunks. */
export function fitOfCdcJob(text: string, isViewOpen: boolean): Fit {
  const head = headOf(withoutNoise(headOf(text)).text);
  const isScript = /^(?:--|\/\*|'|CREATE\s|SET\s|USE\s|Flink SQL>)/i.test(head);
  if (!(isScript && DDL.test(head)) && !isPipeline(head) && !OPTION.test(head.slice(0, 2000))) return FIT.none;
  return isViewOpen || !/'connector'\s*=\s*'(?:bigtable|[^']*hbase)/i.test(text) ? FIT.certain : FIT.none;
}

/** `others` are the database's own statements in the text. */
export function readCdcJob(paste: string, others: readonly Span[] = []): CdcJob {
  const own = applyEdits(
    paste,
    others.map(({ from, to }) => ({ from, to, insert: blank(paste.slice(from, to)) })),
  );
  const text = withoutNoise(own).text.replace(/^(?:[ \t]*Flink SQL>|>|\[INFO\] .*)/gm, blank);
  if (/^[ \t]*CREATE\s/im.test(text) && !isPipeline(text)) return { syntax: 'sql', tables: scriptTables(text) };
  if (OPTION_FRAGMENT.test(text))
    return { syntax: 'sql', tables: [tableOf(null, parseOptionFragment(text).map(entryFromSql))] };
  return { syntax: 'yaml', tables: pipelineTables(text) };
}

function tableOf(name: string | null, settings: readonly Setting[], more: FigureTexts = {}): JobTable {
  const named = (wanted: string): Setting | undefined => settings.findLast((each) => each.name === wanted);
  // The bounds once went by `split-key`, which counts where the newer name is not given.
  const settingOf = (wanted: string): Setting | undefined =>
    named(wanted) ?? named(wanted.replace(/^chunk-key\./, 'split-key.'));
  const connector = named('connector')?.value.toLowerCase();
  const database = JOB_DATABASES.find(
    (each) => connector === `${each}-cdc` || named('type')?.value.toLowerCase() === each,
  );
  const [mode, incremental] = [named('scan.startup.mode'), named(INCREMENTAL)];
  const isOffByDefault = connector === 'postgres-cdc' && !incremental && name !== null;
  const given = Object.entries(OPTION_NAMES).flatMap(([figure, option]) => {
    const setting = settingOf(option);
    return setting ? [[figure, setting] as const] : [];
  });
  return {
    name,
    database,
    texts: { ...Object.fromEntries(given.map(([figure, { value }]) => [figure, value])), ...more },
    spans: Object.fromEntries(given.map(([figure, { from, to }]) => [figure, { from, to }])),
    withoutSnapshot: mode && !SNAPSHOT_MODE.test(mode.value) ? mode : undefined,
    notChunked: /^false$/i.test(incremental?.value ?? '') ? incremental : isOffByDefault ? 'default' : undefined,
    readsLastFirst: /^true$/i.test(named(LAST_CHUNK_FIRST)?.value ?? ''),
  };
}

/** The startup modes that take a snapshot, and a placeholder, which may stand for one. */
const SNAPSHOT_MODE = /^(?:initial|snapshot|[^${]*[${].*)$/i;

function scriptTables(text: string): JobTable[] {
  const isCdc = (table: TableDefinition): boolean => DDL.test(`'connector' = '${optionOf(table, 'connector')}'`);
  const scans = scansOf(parseScript(text), isCdc);
  if (scans.length === 0)
    throw syntaxError(
      'Expected a CREATE TABLE with the connector “mysql-cdc”, “postgres-cdc”, “sqlserver-cdc” or “oracle-cdc”',
      { from: 0, to: 1 },
    );
  return scans.map(({ table, use }) => {
    const settings = [...table.options, ...(use?.source.hints ?? [])].map(entryFromSql);
    const valueOf = (name: string): string | undefined => settings.findLast((each) => each.name === name)?.value;
    const own = valueOf('table-name') ?? table.path.at(-1)!;
    // SQL Server's has the schema in the table's name.
    const owner =
      valueOf('schema-name') ?? (/^mysql/i.test(valueOf('connector')!) ? valueOf('database-name') : undefined);
    const types = new Map(table.columns.flatMap(({ name, type }) => (type ? [[name, type.text] as const] : [])));
    const declared = { from: table.span.from, to: table.span.to, primaryKey: table.primaryKey?.names, types };
    return { ...tableOf([owner, own].filter(Boolean).join('.'), settings), declared };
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
  const isOfDatabase =
    JOB_DATABASES.some((each) => each === valueOf('type').toLowerCase()) ||
    (valueOf('type') === '' && settings.some(({ name }) => OPTION.test(name)));
  if (!isOfDatabase)
    throw syntaxError(
      'Expected a CDC source’s DDL, or a pipeline whose source is MySQL, Postgres, SQL Server or Oracle',
      { from: 0, to: 1 },
    );
  // Only MySQL's has a column for each table.
  const forAll =
    /^(?:mysql)?$/i.test(valueOf('type')) || valueOf(OPTION_NAMES.column).includes(':') ? { column: undefined } : {};
  const keyed = valueOf(OPTION_NAMES.column)
    .split(';')
    .map((entry) => entry.split(':').map((part) => part.trim()));
  const names = valueOf('tables')
    .split(/(?<!\\),/)
    .map((name) => name.trim())
    .filter(Boolean);
  return [
    ...keyed.flatMap(([name, column]) => (column ? [tableOf(name!, settings, { column })] : [])),
    ...[...names, null].map((name) => tableOf(name, settings, forAll)),
  ];
}

/** The user's pattern is not run, since it could take for ever: its plain start must match, and the rest is taken to. */
export function isNameOf(pattern: string, table: string): boolean {
  const plain = /^[^\\[(*+?|{$]*/.exec(pattern)![0];
  if (plain === pattern)
    return `.${table}`.toLowerCase().endsWith(`.${pattern}`.toLowerCase()) || pattern.endsWith(`.${table}`);
  return table.startsWith(plain.slice(0, -1));
}
