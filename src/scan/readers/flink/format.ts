import { attempt, collapse, refusal, type Diagnostic } from '../../../core/base/finding.ts';
import { quote } from '../../../core/base/words.ts';
import { coalesce } from '../../../core/ranges/coalesce.ts';
import { isWithin } from '../../../core/ranges/intersect.ts';
import { backticked } from '../../../core/sql/tokens.ts';
import { conjuncts, type Expression } from '../../../core/sql/tree.ts';
import { connectorOf, optionOf, type TableScan, type TableUse } from '../../../flink/catalog.ts';
import { entryFromSql, RANGE_OPTIONS, repeatedOptions, SQL_SYNTAX } from '../../../flink/option-entry.ts';
import { isChangeStream, schemaOf, type TableSchema } from '../../../flink/schema.ts';
import { findScan, readScript, withoutClientOutput } from '../../../flink/script.ts';
import type { TableDefinition } from '../../../flink/tables.ts';
import { FIT } from '../../../text/detection.ts';
import { GivenValues } from '../../../text/needs.ts';
import { blank, headOf } from '../../../text/noise.ts';
import { aroundTags, withInnerPassages } from '../../../text/passages/passage.ts';
import { yamlPassages } from '../../../text/passages/settings.ts';
import { Projection } from '../../../text/projection.ts';
import { opensAsYaml, sqlInYaml } from '../../../text/yaml-sql.ts';
import { candidatesOf, combined, type EditCandidate, type Shift } from '../../model/editor.ts';
import { rowFilter } from '../../model/filters.ts';
import type { ScanFormat } from '../../model/format.ts';
import { CANNOT_TELL, writtenAt } from '../../model/key-conditions.ts';
import { namedScan, type ScanList } from '../../model/reading.ts';
import type { RangeScan, Scan } from '../../model/scan.ts';
import { readProjected } from '../templates/projected.ts';
import { readTemplate } from '../templates/read-template.ts';
import { OPTION_LIMITS } from './options/edit.ts';
import { readScanOptions } from './options/scan-options.ts';
import { writeWholeOptions } from './options/write.ts';
import { scriptPassages } from './passages.ts';
import { WhereEditor } from './where/edit/editor.ts';
import { writeSqlPredicate } from './where/export.ts';
import { isOrderedKey } from './where/operands.ts';
import { ColumnScope } from './where/scope.ts';
import { planWhere, type Blocker, type WhereEffects } from './where/where.ts';

const STATEMENT =
  /(?:^|;|\*\/)[ \t]*(?:Flink SQL>\s*)?(?:CREATE\s+(?:OR|TEMPORARY|TABLE|VIEW|CATALOG|DATABASE|FUNCTION|MATERIALIZED)\b|SELECT\s|INSERT\s+(?:INTO|OVERWRITE)\b|EXECUTE\s+STATEMENT\b|SET\s+')/im;

/** Words alone, such as "Select a table from the list." SQL that is spelt so goes on with a bracket or a clause. */
const SENTENCE =
  /^[ \t]*(?:[Ss]elect|[Cc]reate|[Ii]nsert)(?:,? [A-Za-z'-]+){3,}(?:[.!?:](?: [^\n=;]*)?)?$(?!\s{1,200}(?:\(|(?:from|where|select|with|as)\b))/gm;

export const flinkSql: ScanFormat = {
  name: 'flink-sql',
  label: 'Flink SQL',
  syntaxOf: () => 'sql',
  fit(text) {
    const head = headOf(text);
    if (opensAsYaml(text) && /\bCREATE\s/i.test(text) && sqlInYaml(text).length > 0) return FIT.strong;
    const opensWithComment = /^(?:--|\/\*)/.test(head);
    const at = (opensWithComment ? text : head.replace(SENTENCE, blank)).search(STATEMENT);
    if (at < 0 || head.startsWith("'")) return FIT.none;
    return at === 0 || opensWithComment ? FIT.strong : FIT.marked;
  },
  read,
  passagesIn(text, reading) {
    const sql = new Projection(text, opensAsYaml(text) ? sqlInYaml(text) : []);
    if (sql.text === '') return scriptPassages(text, reading);
    const values = aroundTags(text, (masked) => yamlPassages(masked, () => false));
    return withInnerPassages(text, values, sql, scriptPassages(sql.text, reading));
  },
  limits: OPTION_LIMITS,
  exportAs: {
    label: 'SQL predicate',
    extension: 'sql',
    canSayNothing: true,
    write: (ranges, { keyColumn }) => writeSqlPredicate(ranges, keyColumn),
  },
};

function read(text: string, given: GivenValues): ScanList {
  const readSql = (script: string): ScanList => readTemplate(script, 'sql', readSqlScript, given);
  const scalars = opensAsYaml(text) ? sqlInYaml(text) : [];
  return scalars.length > 0
    ? readProjected(new Projection(text, scalars), readSql)
    : readSql(withoutClientOutput(text));
}

export function readSqlScript(paste: string): ScanList {
  const { text, scans } = readScript(paste, 'scans');
  return {
    kind: 'named',
    scans: scans.map((scan) => namedScan(scan.name, () => readOne(text, scan))),
    indexOfAlias: (name) => scans.indexOf(findScan(scans, name)!),
    noSuchName: 'The script has no Bigtable scan named',
  };
}

function readOne(text: string, scan: TableScan): Scan {
  const diagnostics: Diagnostic[] = [
    ...scan.table.doubts,
    ...scan.table.repeats,
    ...refusedMetadata(scan),
    ...refusedHint(scan),
  ];
  const schema = attempt(diagnostics, () => schemaOf(scan.table, diagnostics));
  if (schema) diagnostics.push(...refusedLookup(scan, schema));
  const options = readOptions(text, scan, diagnostics);
  const where = schema && attempt(diagnostics, () => readWhere(text, scan, schema, options));

  return {
    ...options,
    ...where,
    place: scan.use?.source.span ?? scan.table.span,
    tablePlace: scan.table.span,
    isOnlyWritten: scan.isOnlyWritten,
    script: text,
    caveat:
      scan.use?.source.lookup && hasFullCache(scan)
        ? 'The lookup cache is FULL, so all of this is read at every reload.'
        : undefined,
    hasQuery: Boolean(
      scan.use?.select.wherePlace &&
      schema?.key &&
      isOrderedKey(schema.key.type) &&
      !blockerOf(scan.table, scan.use, options),
    ),
    keyColumn: schema?.key ? { name: schema.key.name, type: schema.key.type } : undefined,
    diagnostics: [...diagnostics, ...options.diagnostics, ...(where?.diagnostics ?? []), ...upperBounds(scan)],
    edit(changes, shift) {
      const inOptions = changes.filter(({ list }) => list === 'configured');
      return combined([
        ...(inOptions.length > 0 ? [options.edit!(inOptions, shift)] : []),
        ...(inOptions.length < changes.length ? [editWhere(text, scan, schema, shift)] : []),
      ]);
    },
  };
}

function editWhere(
  text: string,
  { table, use }: TableScan,
  schema: TableSchema | undefined,
  shift: Shift,
): EditCandidate[] {
  if (!use?.select.wherePlace || !schema?.key) return [];
  const { where, wherePlace, joined } = use.select;
  const scope = new ColumnScope(table, schema, use.source, false);
  const key = { field: schema.key, isNullable: false, rejectsTrailingBytes: false };
  const owner = joined ? [use.source.alias ?? use.source.path.at(-1)!] : [];
  const name = [...owner, schema.key.name].map(backticked).join('.');
  return candidatesOf(...new WhereEditor(text, scope, key, name).candidates(where, wherePlace, shift));
}

function readOptions(text: string, { table, use }: TableScan, diagnostics: Diagnostic[]): RangeScan {
  const hints = use?.source.hints ?? [];
  const entries = [...table.options, ...hints].map(entryFromSql);
  diagnostics.push(...repeatedOptions(hints.map(entryFromSql)));
  const rangeOption = connectorOf(table) === 'hbase' && entries.find(({ name }) => RANGE_OPTIONS.includes(name));
  if (rangeOption) {
    diagnostics.push(
      refusal(
        `The HBase connector has no option ${quote(rangeOption.name)}`,
        rangeOption,
        'It has no range options at all.',
      ).diagnostic,
    );
  }
  return readScanOptions({
    text,
    syntax: SQL_SYNTAX,
    entries,
    hinted: entries.slice(table.options.length),

    isOtherConnector: connectorOf(table) === 'hbase',
  });
}

function refusedHint({ use }: TableScan): Diagnostic[] {
  const hint = use?.allowsHints === false ? use.source.hints[0] : undefined;
  const detail = 'The script has set “table.dynamic-table-options.enabled” to false.';
  return hint ? [refusal('Flink refuses an OPTIONS hint here', hint.name, detail).diagnostic] : [];
}

function refusedMetadata({ table, use }: TableScan): Diagnostic[] {
  if (!use || connectorOf(table) !== 'bigtable' || isChangeStream(table)) return [];
  return collapse(
    table.columns.filter(({ role }) => role === 'metadata'),
    ({ name, span }) => ({
      code: 'refused',
      title: `A scan cannot give the metadata column ${quote(name)}`,
      detail: 'The connector only writes metadata. Read through a second table that is declared without the column.',
      span,
    }),
  );
}

function refusedLookup({ table, use }: TableScan, schema: TableSchema): Diagnostic[] {
  const { key } = schema;
  if (!use?.source.lookup || !use.source.on || !key) return [];
  const scope = new ColumnScope(table, schema, use.source, false);
  const tests = [use.source.on, use.select.where].flatMap((each) => (each ? conjuncts(each) : []));
  const isOnKey = (test: Expression): boolean =>
    test.kind === 'compare' && test.operator === '=' && [test.left, test.right].some(scope.isKey);
  const title = `A lookup join needs an equality on the row key, ${quote(key.name)}`;
  return tests.some(isOnKey)
    ? []
    : [refusal(title, use.source.on, 'The connector looks rows up by their key alone.').diagnostic];
}

/** Such a cache scans all the table's ranges, at every reload. */
function hasFullCache({ table, use }: TableScan): boolean {
  const options = [...table.options, ...(use?.source.hints ?? [])];
  return connectorOf(table) === 'bigtable' && optionOf({ options }, 'lookup.cache')?.toUpperCase() === 'FULL';
}

function readWhere(text: string, { table, use }: TableScan, schema: TableSchema, options: RangeScan): WhereEffects {
  const where = use?.select.where;
  if (!use || !where) return { diagnostics: [] };
  const isAlone = !use.select.joined && !use.isInner;
  const scope = new ColumnScope(table, schema, use.source, isAlone);
  if (use.source.shielded || use.source.lookup || options.settings?.isChangeStream)
    return {
      rowFilters: [rowFilter(where)],
      condition: scope.mentionsKey(where) ? writtenAt(where, CANNOT_TELL) : undefined,
      diagnostics: [],
    };

  // In a join, only conditions on this table alone are sure to reach its scan.
  const all = isAlone ? [where] : conjuncts(where);
  const own = isAlone ? all : all.filter((each) => !scope.usesOtherTables(each));
  const clause: Expression =
    own.length === all.length ? where : { kind: 'and', operands: own, from: where.from, to: where.to };
  const key = {
    field: schema.key,
    isNullable: table.primaryKey === null && (schema.key?.type.nullable ?? true),
    rejectsTrailingBytes: options.settings?.rejectsTrailingBytes ?? false,
  };
  const planned = planWhere(clause, { text, scope, key, blocker: blockerOf(table, use, options) });
  return own.length < all.length ? { ...planned, rowFilters: [rowFilter(where)] } : planned;
}

function blockerOf(table: TableDefinition, { source, isBatch }: TableUse, { configured }: RangeScan): Blocker | null {
  if (connectorOf(table) === 'hbase') return { why: 'The HBase connector pushes no filter.' };
  if (!table.watermark || isBatch) return null;
  return {
    why: 'In streaming mode, the default, Flink pushes no filter into a table that has a WATERMARK. With “execution.runtime-mode” set to batch, it does.',
    isHarmless: (ranges) => configured !== null && isWithin(coalesce(configured.map(({ range }) => range)), ranges),
    fix(ranges) {
      if (configured !== null || source.hints.length > 0) return undefined;
      const entries = writeWholeOptions(ranges)
        .map(([name, value]) => SQL_SYNTAX.writeEntry(name, value))
        .join(', ');
      const edit = { from: source.span.to, to: source.span.to, insert: ` /*+ OPTIONS(${entries}) */` };
      return entries.includes('*/') ? undefined : { label: 'Give the ranges in a hint', edits: [edit] };
    },
  };
}

function upperBounds(scan: TableScan): Diagnostic[] {
  const { table, use, isOnlyWritten, readInstead } = scan;
  if (use?.source.lookup && hasFullCache(scan)) return [];
  const note = (title: string, detail: string, subject?: string): Diagnostic[] => [
    { code: 'upper-bound', title, detail, subject, span: use?.source.span ?? table.span },
  ];
  const bound = 'The answer is an upper bound: the job may read less.';
  if (isOnlyWritten) return note('The script only writes to this table', 'This is what a scan of it would read.');
  if (!use && readInstead === undefined) return [];
  if (!use)
    return note(
      'No query in the script reads this table',
      `One reads ${quote(readInstead!)}, which is taken to be in a catalog; names are case-sensitive. This is what a scan with no WHERE would read.`,
      readInstead,
    );
  if (use.select.hasHaving && !use.select.joined && !use.isInner)
    return note('Keyspan does not follow conditions in HAVING', bound);
  if (use.source.lookup)
    return note('A lookup join reads this table by key', `Its keys come from the other side of the join. ${bound}`);
  if (use.select.joined) return note('Keyspan does not follow conditions through a join', bound);
  if (use.isInner) return note('This scan is inside a subquery or a view', `Only its own WHERE is used. ${bound}`);
  if (use.source.shielded)
    return note('Keyspan does not follow conditions through a table function or renamed columns', bound);
  if (use.select.subqueries.length > 0) return note('Keyspan does not evaluate subqueries', bound);
  return use.select.hasLimit ? note('LIMIT may end the job before every row is read', bound) : [];
}
