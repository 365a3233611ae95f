import { caught } from '../../core/base/finding.ts';
import type { CdcJob, JobTable } from '../formats/cdc-job.ts';
import { columnNamed, primaryKeyOf } from '../formats/definition/definition.ts';
import type { TableFigures } from '../formats/query-result.ts';
import type { Splitter } from '../formats/splitter-lines.ts';
import type { SplitterQuery } from '../formats/splitter-query.ts';
import type { Database } from '../keys/databases.ts';
import type { ChunksRequest, TableChunks } from '../table-chunks.ts';
import { parseColumnType } from './column-type.ts';
import { NO_ESTIMATE } from './figures.ts';
import {
  definitionOf,
  type FigureSources,
  jobTableOf,
  loggedFigures,
  queriesOn,
  resultOf,
  sourced,
  type SourcedFigure,
  type SourcedFigures,
} from './sources.ts';
import { forColumn, typedFor } from './typed-figures.ts';

/* Which input gives each figure of one table. */

/** What the inputs beside the log say of one table. */
export interface TableSources {
  /** Whether a log names the table. */
  readonly isOfLog: boolean;
  readonly database: Database;
  readonly job: (JobTable & Pick<CdcJob, 'syntax' | 'tables'>) | undefined;
  readonly result: TableFigures | undefined;
  readonly definition: FigureSources['definitions'][number] | undefined;
  readonly queries: readonly SplitterQuery[];
  readonly splitter: Splitter | undefined;
}

export function sourcesOfTable(request: ChunksRequest, log: TableChunks, sources: FigureSources): TableSources {
  const table = log.table ?? '';
  const job = jobTableOf(sources, table);
  const [definition, queries] = [definitionOf(sources, table), queriesOn(sources, table)];
  const result = resultOf(sources, table, request.resultOf);
  const ofResult =
    /^(?:character|uuid|bytea|timestamp.* zone)/.test(result?.texts.keyType ?? '') || result?.texts.rows === NO_ESTIMATE
      ? 'postgres'
      : undefined;
  return {
    isOfLog: log.runs.length + log.chunks.length + log.lost.length + log.history.splitters.size > 0,
    database: job?.database ?? queries[0]?.database ?? definition?.database ?? ofResult ?? log.keyType.database,
    job: job && { ...job, syntax: sources.job!.syntax, tables: sources.job!.tables },
    result,
    definition,
    queries,
    splitter: log.history.splitters.get(table),
  };
}

export interface GivenFigures {
  /** All but what is typed, and what real keys give. */
  readonly pasted: SourcedFigures;
  readonly typed: SourcedFigures;
  readonly logged: SourcedFigures;
  readonly collation: string | undefined;
  /** The column that the job cuts on, as far as any input says. */
  readonly usualColumn: SourcedFigure | undefined;
}

/** The database's own primary key counts before the one that a DDL declares. */
function columnOfJob(
  { database, job, definition, queries }: TableSources,
  logged: string | null,
): SourcedFigure | undefined {
  const [query] = queries;
  const named = [
    sourced('log', { column: logged ?? undefined }),
    sourced('job', { column: job?.texts.column }, () => job!.spans.column),
    sourced('query', { column: query?.column }, () => query),
    sourced('default', { column: database === 'oracle' ? 'ROWID' : undefined }),
    sourced('definition', { column: definition && primaryKeyOf(definition)?.[0] }),
    sourced('job', { column: job?.declared?.primaryKey?.[0] }),
  ];
  return named.find(({ column }) => column)?.column;
}

export function givenFigures(request: ChunksRequest, log: TableChunks, own: TableSources): GivenFigures {
  const { database, job, result, definition, queries, splitter } = own;
  const table = log.table ?? '';
  const hasLog = own.isOfLog;
  const { ofColumn, ...texts } = typedFor(request.figures, table, hasLog);
  const usualColumn = columnOfJob(own, log.keyType.column);
  // With only a definition beside it, a result for another column asks what that one would give.
  const untyped =
    (usualColumn?.origin === 'definition' || !usualColumn) && result?.texts.column
      ? sourced('result', { column: result.texts.column }).column
      : usualColumn;
  const column = texts.column?.trim() || untyped?.text;
  const defined = definition && column !== undefined ? columnNamed(definition, column) : undefined;
  const isType = defined && !(caught(() => parseColumnType(defined.type, database)) instanceof Error);
  const ofLog = { ...loggedFigures(splitter), table: hasLog ? table : undefined, keyType: log.keyType.sqlType };
  const logged = sourced('log', forColumn(ofLog, log.keyType.column ?? usualColumn?.text, column), () => splitter);
  const ofResult = forColumn(result?.texts, result?.texts.column ?? untyped?.text, column);
  const pasted = {
    ...sourced('query', { chunkSize: queries.find(({ chunkSize }) => chunkSize)?.chunkSize }),
    ...logged,
    // The job has the options as they now stand, and the others have the key as the database gives it.
    ...sourced(
      'job',
      { ...job?.texts, keyType: column === 'ROWID' ? column : job?.declared?.types.get(column ?? '') },
      (name) => job?.spans[name],
    ),
    ...(!hasLog && sourced(job?.name ? 'job' : queries.length > 0 ? 'query' : 'definition', { table })),
    ...sourced('default', { keyType: database === 'oracle' && column === 'ROWID' ? column : undefined }),
    ...(logged.keyType && { keyType: logged.keyType }),
    ...sourced('definition', { keyType: isType ? defined.type : undefined }),
    ...sourced('result', ofResult, () => result),
    ...(untyped && { column: untyped }),
  };
  return {
    pasted,
    typed: sourced('typed', { ...forColumn(texts, ofColumn, column), column: texts.column }),
    logged,
    collation: (ofResult.min === undefined ? undefined : result?.collation) ?? defined?.collation,
    usualColumn,
  };
}
