import { caught, type Diagnostic } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { type JobTable, OPTION_NAMES } from '../formats/cdc-job.ts';
import {
  columnNamed,
  type DefinedColumn,
  type DefinedTable,
  indexesOn,
  isUniqueIn,
  primaryKeyOf,
} from '../formats/definition/definition.ts';
import type { Database } from '../keys/databases.ts';
import { parseColumnType } from '../predict/column-type.ts';
import type { Prediction } from '../predict/prediction.ts';
import { isSameColumn } from '../predict/typed-figures.ts';

/* What a definition or a DDL says about the column that a table is cut on. */

export interface ChunkKey {
  readonly name: string;
  /** Where it is declared. */
  readonly place: Pick<Diagnostic, 'input' | 'span'>;
  /** Undefined where no input says. */
  readonly isUnique: boolean | undefined;
  readonly hasIndex: boolean | undefined;
  readonly primaryKey: readonly string[] | undefined;
  readonly isSerial: boolean;
  /** A column that would be cut better. */
  readonly better: string | undefined;
}

export function chunkKeyOf({ given, definition, job, database, queries, chunkSize }: Prediction): ChunkKey | undefined {
  const name = given.column?.text;
  if (name === undefined) return undefined;
  const column = definition && columnNamed(definition, name);
  const primaryKey = (definition && primaryKeyOf(definition)) ?? job?.declared?.primaryKey;
  const isRowId = database === 'oracle' && name === 'ROWID';
  // A DDL shows no other index, so it only tells of the columns of its primary key.
  const isUniqueInDdl = primaryKey?.some((each) => isSameColumn(each, name)) ? primaryKey.length === 1 : undefined;
  const readsFar = queries.some(({ rowsExamined = 0 }) => rowsExamined > FAR_MORE_ROWS * chunkSize);
  return {
    name,
    place: column
      ? { input: definition.input, span: column }
      : job?.declared
        ? { input: 'job', span: job.spans.column ?? job.declared }
        : { input: 'query', span: queries[0] },
    isUnique: isRowId || (column ? isUniqueIn(definition, column) : isUniqueInDdl),
    hasIndex: readsFar ? false : column && indexesOn(definition, column).length > 0,
    primaryKey,
    isSerial: column?.isSerial ?? false,
    better: definition ? betterColumn(definition, column, database)?.name : isRowId ? numberedKeyOf(job) : undefined,
  };
}

/** With an index, the splitter's query looks at about twice the chunk size. */
export const FAR_MORE_ROWS = 5;

function hasFactor(type: string | undefined, database: Database): boolean {
  const parsed = caught(() => parseColumnType(type ?? '', database));
  return !(parsed instanceof Error) && parsed.hasFactor;
}

function numberedKeyOf(job: JobTable | undefined): string | undefined {
  const [only, other] = job?.declared?.primaryKey ?? [];
  return only !== undefined && other === undefined && hasFactor(job!.declared!.types.get(only), 'oracle')
    ? only
    : undefined;
}

/** It must have an index and no NULL. One whose values differ is best, and then one that can be split evenly. */
export function betterColumn(
  table: DefinedTable,
  current: DefinedColumn | undefined,
  database: Database,
): DefinedColumn | undefined {
  const worthOf = (column: DefinedColumn): number => {
    const isNotNull = column.isNotNull || primaryKeyOf(table)?.includes(column.name);
    if (!isNotNull || indexesOn(table, column).length === 0 || !(isUniqueIn(table, column) || column.isSerial))
      return 0;
    return hasFactor(column.type, database) ? 2 : 1;
  };
  const [best] = table.columns.toSorted((a, b) => worthOf(b) - worthOf(a));
  return worthOf(best!) > (current ? worthOf(current) : 0) ? best : undefined;
}

/** As a sentence. */
export function adviceOnColumn(key: Pick<ChunkKey, 'better'> | undefined): string {
  const option = quote(OPTION_NAMES.column);
  return key?.better === undefined
    ? `Set ${option} to an indexed column whose values seldom repeat and never change.`
    : `Set ${option} to ${quote(key.better)}, if its values never change.`;
}
