import type { Diagnostic } from '../../core/base/finding.ts';
import { readKeyColumn, type KeyColumn } from '../formats/key-column.ts';
import { collationNamed } from '../keys/collations.ts';
import type { ChunksRequest, TableChunks } from '../table-chunks.ts';
import { chunksOfRows, type Cutting, cuttingOf, DEFAULTS, type Figures } from './cutting.ts';
import {
  EVEN_DESPITE_QUERY,
  isOneEndOf,
  NEVER_ANALYSED,
  noSnapshot,
  ONE_END,
  otherColumn,
  problemsOf,
  strayKeys,
} from './doubts.ts';
import { NO_ESTIMATE, readFigures, type ReadFigures } from './figures.ts';
import { typeThatReads, type ColumnType } from './column-type.ts';
import { type GivenFigures, givenFigures, sourcesOfTable, type TableSources } from './given-figures.ts';
import { chunksOfSplitter, predictedChunks, type PredictedChunks } from './predicted-chunks.ts';
import type { RealKeys } from './rows.ts';
import { isOlderRelease, sourced, textsOf, type FigureSources, type SourcedFigures } from './sources.ts';
import { isSameColumn } from './typed-figures.ts';

/** How one table is cut, by all that is given about it. */
export interface Prediction
  extends PredictedChunks, TableSources, Omit<ReadFigures, 'type'>, Pick<GivenFigures, 'collation' | 'usualColumn'> {
  /** What counts for each figure, and what would if none were typed. */
  readonly given: SourcedFigures;
  readonly untyped: SourcedFigures;
  readonly type: ColumnType | undefined;
  readonly cutting: Cutting | undefined;
  /** By the figures or the log, or else by what the key's type or the splitter's query shows. */
  readonly method: Cutting['method'] | undefined;
  /** Whether a figure is other than the log's, so that this is not what the logged job did. */
  readonly isWhatIf: boolean;
  readonly real: RealKeys | undefined;

  readonly diagnostics: readonly Diagnostic[];
}

const DEFAULT_FIGURES = sourced(
  'default',
  Object.fromEntries(Object.entries(DEFAULTS).map(([name, value]) => [name, String(value)])),
);
const CUTTING_FIGURES = ['min', 'max', 'rows', 'chunkSize', 'lowerBound', 'upperBound'] as const;
const NO_COLUMN: KeyColumn = { sorted: undefined, diagnostics: [] };

/** `columnOf` lets a caller keep the pasted keys while only figures change. */
export function predictionOf(
  request: ChunksRequest,
  log: TableChunks,
  sources: FigureSources,
  columnOf = readKeyColumn,
): Prediction {
  const table = log.table ?? '';
  const ofTable = sourcesOfTable(request, log, sources);
  const { database, job, result, splitter } = ofTable;
  const { pasted, typed, logged, collation, usualColumn } = givenFigures(request, log, ofTable);
  const known = textsOf({ ...pasted, ...typed });
  const { sorted, diagnostics } =
    request.column?.trim() && (request.columnOf ?? table) === table && isSameColumn(request.sampledColumn, known.column)
      ? columnOf({ text: request.column, name: known.column, keyType: known.keyType, collation, database })
      : NO_COLUMN;
  const untyped = { ...DEFAULT_FIGURES, ...(sorted && figuresOfKeys(sorted, request.columnIs)), ...pasted };
  const given = { ...untyped, ...typed };
  const queries = ofTable.queries.filter(({ column }) => isSameColumn(column, given.column?.text));
  const read = readFigures(textsOf(given), {
    isOlderRelease: isOlderRelease(splitter),
    order: collationNamed(collation)?.order,
    database,
  });
  const { figures } = read;
  const type = given.keyType || given.min ? read.type : splitter && typeThatReads([...splitter.starts].slice(1));
  const isComparable = sorted?.keys[0]!.kind === figures?.extent?.min.kind;
  const sample =
    sorted && figures && isComparable
      ? { ...sorted, weight: weightOf(sorted.keys.length, figures, request.columnIs, sorted.isCalledSample) }
      : undefined;
  const isOneEnd = sample && !request.columnIs && !sample.isCalledSample && isOneEndOf(figures!, sample);
  const real = isOneEnd ? undefined : sample;
  const cutting = figures && cuttingOf(figures);
  const isWhatIf =
    !isSameColumn(typed.column?.text, usualColumn?.text) ||
    CUTTING_FIGURES.some((name) => logged[name] && Number(logged[name].text) !== Number(given[name]!.text));
  const isUneven = (given.keyType && type?.hasFactor === false) || (queries.length > 0 && !isWhatIf);
  const method = cutting?.method ?? (isWhatIf ? undefined : splitter?.method) ?? (isUneven ? 'uneven' : undefined);
  const name = given.table?.text ?? 'table';
  const byRows =
    isUneven && read.rows && Object.keys(read.problems).length === 0
      ? { count: chunksOfRows(read.rows, read.chunkSize), isEstimate: true, chunks: [] }
      : undefined;
  const own = cutting ? predictedChunks(name, figures, cutting, real) : byRows;
  const told =
    splitter && !isWhatIf && Object.keys(read.problems).length === 0
      ? chunksOfSplitter(name, splitter, type!.field)
      : undefined;
  return {
    ...read,
    ...ofTable,
    queries,
    collation,
    usualColumn,
    method,
    ...betterOf(own, told),
    given,
    untyped:
      given.keyType || !type ? untyped : { ...untyped, ...sourced('assumed', { keyType: given.min && type.name }) },
    type,
    cutting,
    isWhatIf,
    real,
    diagnostics: [
      ...diagnostics,
      ...problemsOf(read, given),
      ...strayKeys(sorted, figures, isComparable),
      ...(isOneEnd ? [ONE_END] : []),
      ...otherColumn(result, given.column),
      ...(given.rows?.text === NO_ESTIMATE && figures ? [NEVER_ANALYSED] : []),
      ...(queries.length > 0 && cutting?.method === 'even' ? [EVEN_DESPITE_QUERY] : []),
      ...noSnapshot(job),
    ],
  };
}

function figuresOfKeys(
  { keys, type, isCalledSample }: NonNullable<KeyColumn['sorted']>,
  chosen: ChunksRequest['columnIs'],
): SourcedFigures {
  const isSample = chosen ? chosen === 'sample' : isCalledSample;
  const isNumber = type.field === 'integer' || type.field === 'decimal';
  return {
    ...sourced('assumed', isNumber ? {} : { keyType: type.name }),
    ...sourced('keys', {
      min: keys[0]!.text,
      max: keys.at(-1)!.text,
      rows: isSample ? undefined : String(keys.length),
    }),
  };
}

/** What the figures give, unless that is an estimate and the splitter's lines tell more. */
function betterOf(own: PredictedChunks | undefined, told: PredictedChunks | undefined): PredictedChunks {
  if (!own || !told) return own ?? told ?? { count: null, isEstimate: false, chunks: [] };
  const tellsMore = told.chunks.length > 0 || (own.chunks.length === 0 && told.count !== null);
  return own.isEstimate && tellsMore ? told : own;
}

/** MySQL's estimate can be off by half, so only fewer keys than that are taken for a sample. */
function weightOf(keys: number, { rows }: Figures, chosen: ChunksRequest['columnIs'], isCalledSample: boolean): number {
  const isSample = chosen ? chosen === 'sample' : isCalledSample || 2 * keys < rows;
  return isSample ? Math.max(1, Number(rows) / keys) : 1;
}
