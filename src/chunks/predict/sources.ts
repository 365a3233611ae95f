import { attempt, type Diagnostic, type Span, syntaxError } from '../../core/base/finding.ts';
import { checkedText } from '../../core/base/lines.ts';
import { list, quote } from '../../core/base/words.ts';
import { isNameOf, readCdcJob, type CdcJob, type JobTable } from '../formats/cdc-job.ts';
import { isSameTable } from '../formats/change-event.ts';
import { type DefinedTable, type Definitions, readDefinitions } from '../formats/definition/definition.ts';
import { readQueryResult, type TableFigures } from '../formats/query-result.ts';
import type { Splitter } from '../formats/splitter-lines.ts';
import { readSplitterQueries, type SplitterQuery } from '../formats/splitter-query.ts';
import type { ChunksRequest } from '../table-chunks.ts';
import type { FigureName, FigureTexts } from './figures.ts';

/* Where each figure of a prediction comes from. */

export type Origin = 'typed' | 'result' | 'job' | 'log' | 'definition' | 'query' | 'keys' | 'default' | 'assumed';

export interface SourcedFigure {
  readonly text: string;
  readonly origin: Origin;
  readonly span?: Span;
}

export type SourcedFigures = Partial<Record<FigureName, SourcedFigure>>;

/** The inputs beside the log, as they are read. */
export interface FigureSources {
  readonly job: CdcJob | undefined;
  readonly results: readonly TableFigures[];
  /** A job's text may have the database's definitions in it too. */
  readonly definitions: readonly (DefinedTable &
    Pick<Definitions, 'database'> & { readonly input: 'definition' | 'job' })[];
  readonly queries: readonly SplitterQuery[];
  readonly diagnostics: readonly Diagnostic[];
}

export function readSources(request: ChunksRequest): FigureSources {
  const diagnostics: Diagnostic[] = [];
  const read = <Value>(
    input: 'job' | 'result' | 'definition' | 'query',
    reader: (text: string) => Value,
  ): Value | undefined =>
    request[input]?.trim() ? attempt(diagnostics, () => reader(checkedText(request[input]!)), input) : undefined;
  const [inJob, own] = [
    read('job', (text) => attempt([], () => readDefinitions(text))),
    read('definition', someDefinitions),
  ];
  const definitions = (
    [
      ['definition', own],
      ['job', inJob],
    ] as const
  ).flatMap(([input, found]) => found?.tables.map((table) => ({ ...table, database: found.database, input })) ?? []);
  return {
    job: read('job', (text) => readCdcJob(text, inJob?.tables.length ? inJob.used : [])),
    results: read('result', (text) => readQueryResult(text, diagnostics)) ?? [],
    definitions,
    queries: read('query', readSplitterQueries) ?? [],
    diagnostics,
  };
}

function someDefinitions(text: string): Definitions {
  const found = readDefinitions(text);
  if (found.tables.length > 0) return found;
  const at = Math.max(0, text.search(/\bCREATE\s/i));
  throw syntaxError(
    'Expected a CREATE TABLE of MySQL or Postgres, with its columns',
    { from: at, to: at + 1 },
    'Paste what “SHOW CREATE TABLE” or “pg_dump --schema-only” prints.',
  );
}

/** For a plan without a log. A job may have a pattern, and a definition may lack its database. */
export function tablesNamedBy({ job, results, definitions, queries }: FigureSources): string[] {
  const exact = [
    ...new Set([...results.flatMap(({ texts }) => texts.table ?? []), ...queries.map(({ table }) => table)]),
  ];
  const ofJob = (job?.tables ?? []).flatMap(({ name }) =>
    name === null || exact.some((table) => isNameOf(name, table)) ? [] : name,
  );
  const named = [...new Set([...exact, ...ofJob])];
  const defined = definitions.flatMap(({ name }) => (named.some((table) => isSameTable(table, name)) ? [] : name));
  return [...new Set([...named, ...defined])];
}

export function definitionOf(
  { definitions }: FigureSources,
  table: string,
): FigureSources['definitions'][number] | undefined {
  return (
    definitions.findLast(({ name }) => name === table) ?? definitions.findLast(({ name }) => isSameTable(name, table))
  );
}

/** A long log may have those of an earlier job, which cut on another column. */
export function queriesOn({ queries }: FigureSources, table: string): SplitterQuery[] {
  const own = queries.filter((each) => isSameTable(each.table, table));
  return own.filter(({ column }) => column === own.at(-1)!.column);
}

export function jobTableOf({ job }: FigureSources, table: string): JobTable | undefined {
  const tables = job?.tables ?? [];
  return tables.find(({ name }) => name === table) ?? tables.find(({ name }) => name === null || isNameOf(name, table));
}

/** `owner` is the table that a result which names none is of. */
export function resultOf({ results }: FigureSources, table: string, owner = table): TableFigures | undefined {
  return results.findLast(({ texts }) => isSameTable(texts.table ?? owner, table));
}

/** Says so where a whole input is for other tables. */
export function unusedSources(
  sources: FigureSources,
  tables: readonly string[],
  owner: string | undefined,
): Diagnostic[] {
  const note = (
    input: 'job' | 'result' | 'definition' | 'query',
    names: readonly (string | null | undefined)[],
  ): Diagnostic => ({
    code: 'skipped-lines',
    input,
    title: `The ${input} is not used`,
    detail: `It is for ${list(names.map((name) => quote(name ?? '')))}, and not for a table of this plan.`,
  });
  const { job, results } = sources;
  const jobNames = job?.tables.map(({ name }) => name);
  const resultNames = results.map(({ texts }) => texts.table ?? owner);
  const notes: Diagnostic[] = [];
  if (jobNames && !tables.some((table) => jobTableOf(sources, table))) notes.push(note('job', jobNames));
  if (results.length > 0 && !tables.some((table) => resultOf(sources, table, owner)))
    notes.push(note('result', resultNames));
  const defined = sources.definitions.filter(({ input }) => input === 'definition');
  if (defined.length > 0 && !tables.some((table) => definitionOf(sources, table)))
    notes.push(
      note(
        'definition',
        defined.map(({ name }) => name),
      ),
    );
  if (sources.queries.length > 0 && tables.every((table) => queriesOn(sources, table).length === 0))
    notes.push(note('query', [sources.queries[0]!.table]));
  return notes;
}

export function isOlderRelease(splitter: Splitter | undefined): boolean {
  return splitter?.method === 'even' && splitter.chunkSize === undefined;
}

/** An older release logs only the step, which is the factor times the chunk size. */
export function loggedFigures(splitter: Splitter | undefined): FigureTexts {
  const { min, max, rows, lowerBound, upperBound, step, factor } = splitter ?? {};
  const implied = Math.ceil(Number(step) / Number(factor) - 1e-6);
  const chunkSize = splitter?.chunkSize ?? (implied >= 1 && implied < Infinity ? String(implied) : undefined);
  return { min, max, rows, chunkSize, lowerBound, upperBound };
}

export function sourced(
  origin: Origin,
  texts: FigureTexts | undefined,
  spanOf?: (name: FigureName) => Span | undefined,
): SourcedFigures {
  const given = Object.entries(texts ?? {}).filter(([, text]) => text !== undefined && text.trim() !== '');
  return Object.fromEntries(given.map(([name, text]) => [name, { text, origin, span: spanOf?.(name as FigureName) }]));
}

export function textsOf(figures: SourcedFigures): FigureTexts {
  return Object.fromEntries(Object.entries(figures).map(([name, { text }]) => [name, text]));
}
