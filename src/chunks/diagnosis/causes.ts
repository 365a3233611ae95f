import { capitalise, count, number, quote } from '../../core/base/words.ts';
import { LAST_CHUNK_FIRST, OPTION_NAMES } from '../formats/cdc-job.ts';
import { DATABASES } from '../keys/databases.ts';
import { LARGEST_SCALE } from '../keys/split-value.ts';
import { DEFAULTS, type Figures, inOneUnit } from '../predict/cutting.ts';
import { formatFactor } from '../predict/explanation.ts';
import type { Prediction } from '../predict/prediction.ts';
import { commonKeyIn } from '../predict/rows.ts';
import { isOlderRelease } from '../predict/sources.ts';
import { LARGE_ROWS } from '../sizes.ts';
import type { Chunk } from '../table-chunks.ts';
import { adviceOnColumn, type ChunkKey } from './chunk-key.ts';

/* Why a chunk is huge, stuck, slow or out of memory: one ranked list, for every table. */

export interface Trouble {
  readonly kind: 'memory' | 'stuck' | 'large' | 'slow';
  readonly table: string;
  /** Null for the average chunk, and where the log does not say which. */
  readonly id: string | null;
  /** Undefined where they are not known. */
  readonly rows: number | undefined;
  /** Whether a reader has counted them, though perhaps only so far. */
  readonly isCounted: boolean;
  /** Whether there may be more. */
  readonly isPartial: boolean;
}

export interface Evidence extends Trouble {
  readonly prediction: Prediction;
  readonly key: ChunkKey | undefined;
  readonly chunks: readonly Chunk[];
  readonly chunk: Chunk | undefined;
  /** Known also where its boundaries are lost. */
  readonly isLast: boolean;
}

export interface Cause {
  /** Both are sentences. */
  readonly cause: string;
  readonly cure: string;
  /** Whether the inputs leave room for another. */
  readonly isLikely?: true;
  /** The figure that the cure sets to 1, where that makes the split uneven. */
  readonly bound?: 'lowerBound' | 'upperBound';
}

interface Facts extends Evidence {
  /** Whether it has far more rows than the chunk size. */
  readonly isOverfull: boolean;
  /** Whether it may have. */
  readonly mayBeOverfull: boolean;
  readonly isWhole: boolean;
  readonly width: number | undefined;
  readonly factor: number | undefined;
}

const ONE_CHUNK = 'and rows with one value always stay in one chunk.';
const LOWER_SIZE = `Set ${quote(OPTION_NAMES.chunkSize)} lower`;

/** Flink CDC takes no upper bound below 1, and no lower bound above it. */
function forcingUneven({ factor }: Facts): Pick<Cause, 'cure' | 'bound'> {
  if (factor === 1) return { cure: `${LOWER_SIZE}, or ${quote(OPTION_NAMES.column)} to another column.` };
  const bound = factor !== undefined && factor < 1 ? 'lowerBound' : 'upperBound';
  const limit = `${bound === 'lowerBound' ? 'above' : 'below'} ${factor === undefined ? 'the distribution factor' : formatFactor(factor)}`;
  return {
    bound,
    cure: `Set ${quote(OPTION_NAMES[bound])} ${limit}, for instance to 1, so that the split is uneven and goes by rows.`,
  };
}

/** Whether the last chunk's rows were in the table when it was cut, as far as the estimate and the other chunks show. */
function wereThereBefore({ prediction: { figures }, chunks, chunk, rows = 0, width, factor }: Facts): boolean {
  const others = chunks.filter((each) => each !== chunk);
  if (others.some((each) => each.records !== null && each.records > (widthOf(each, figures) ?? Infinity))) return true;
  if (!figures || width === undefined) return factor !== undefined && factor < 1;
  const elsewhere = others.reduce((sum, each) => sum + Number(each.records ?? widthOf(each, figures) ?? Infinity), 0);
  return Number(figures.rows) - elsewhere >= Math.max(rows / 2, 2 * width);
}

/** The first that applies is the likeliest. Those that rest on counted rows come before those that rest on a definition. */
const CAUSES: readonly ((facts: Facts) => Cause | false | undefined)[] = [
  ({ chunk, prediction: { real, chunkSize }, key }) => {
    const common = chunk && real && commonKeyIn(real, chunk);
    if (!common || common.rows <= chunkSize) return undefined;
    const rows = `${real.weight > 1 ? 'about ' : ''}${count(common.rows, 'row')}`;
    return { cause: `The value ${quote(common.key.text)} fills ${rows}, ${ONE_CHUNK}`, cure: adviceOnColumn(key) };
  },
  ({ prediction: { cutting }, key }) =>
    cutting?.method === 'single' &&
    cutting.why === 'one-value' && { cause: `Every row has the same key, ${ONE_CHUNK}`, cure: adviceOnColumn(key) },
  ({ prediction: { chunkSize }, isOverfull, kind }) =>
    !isOverfull &&
    chunkSize > (kind === 'memory' ? 5 * DEFAULTS.chunkSize : LARGE_ROWS / 2) && {
      cause: `The chunk size is ${number(chunkSize)}.`,
      cure: `${LOWER_SIZE}.`,
    },
  (facts) => {
    const { rows: estimate, chunkSize, database, figures, splitter } = facts.prediction;
    if (!facts.isWhole || !facts.mayBeOverfull) return undefined;
    const { label, analyse } = DATABASES[database];
    const { cure, bound } = forcingUneven(facts);
    if (estimate !== undefined && estimate <= chunkSize)
      return {
        cause: `${capitalise(label)}'s estimate of ${count(estimate, 'row')} fits in one chunk, but ${facts.isOverfull ? 'is' : 'may be'} far off.`,
        cure: `${analyse}, and start the job again without its state. If that does not help: ${cure}`,
        bound,
      };
    if (figures?.isOlderRelease ?? isOlderRelease(splitter))
      return {
        cause: `This older release makes one chunk of a table that has no more rows than the step, ${number(BigInt(splitter!.step!))}, which is the factor times the chunk size.`,
        cure: `${cure} A newer release compares with the chunk size.`,
        bound,
      };
    return {
      cause: `The table was not cut, as when ${label}'s estimate of its rows is far too low, or all have one key.`,
      cure: `${analyse}. ${cure}`,
      bound,
      isLikely: true,
    };
  },
  (facts) => {
    const { rows = 0, width, isLast, isCounted, key, isOverfull } = facts;
    const holdsMore = isOverfull && width !== undefined && rows > width && key?.isUnique !== true;
    if (!holdsMore || (isLast && isCounted && !wereThereBefore(facts))) return undefined;
    return {
      cause: `Its range has only ${count(width, 'value')} of the key, so values repeat, ${ONE_CHUNK}`,
      cure: adviceOnColumn(key),
    };
  },
  (facts) => {
    const { isLast, isOverfull, mayBeOverfull, isCounted, rows = 0, width, key, prediction } = facts;
    const mayHaveGrown =
      isLast && mayBeOverfull && !prediction.job?.readsLastFirst && (!isOverfull || (isCounted && rows > (width ?? 0)));
    if (!mayHaveGrown || key?.isUnique === false || (width === undefined && wereThereBefore(facts))) return undefined;
    return {
      cause: 'The last chunk has no end, so it takes every row that is inserted until it is read.',
      cure: `Set ${quote(LAST_CHUNK_FIRST)} to true, so that it is read first. That needs Flink CDC 3.4 or later.`,
      ...(!(isOverfull && key?.isUnique) && { isLikely: true }),
    };
  },
  ({ isOverfull, prediction: { method }, chunk, width, key, isLast }) =>
    isOverfull &&
    key?.isUnique !== true &&
    (method === 'uneven' ||
      (chunk !== undefined && (width === undefined || isLast) && (method !== 'even' || key?.isUnique === false))) && {
      cause: `${method === 'uneven' || !isLast ? 'An uneven chunk outgrows the chunk size only where keys repeat' : 'Its keys repeat'}, ${ONE_CHUNK}`,
      cure: adviceOnColumn(key),
      ...(isLast && { isLikely: true }),
    },
  (facts) => {
    const { isOverfull, mayBeOverfull, width, chunk, prediction, factor = 1 } = facts;
    const isWide = width === undefined ? factor > WIDE_FACTOR : width > WIDE_FACTOR * prediction.chunkSize;
    if (prediction.method === 'uneven' || !(isOverfull || (mayBeOverfull && isWide && prediction.method === 'even')))
      return undefined;
    const isSure = isOverfull && (chunk !== undefined || prediction.method === 'even');
    const spans = width === undefined ? '' : `, which spans ${number(width)}`;
    return {
      cause: `Even chunks are equal in width, not in rows, and the ids cluster in this one${spans}.`,
      ...forcingUneven(facts),
      ...(!isSure && { isLikely: true }),
    };
  },
  ({ mayBeOverfull, key }) =>
    mayBeOverfull &&
    key?.isUnique === false &&
    !key.isSerial && {
      cause: `Values of ${quote(key.name)} may repeat, ${ONE_CHUNK}`,
      cure: adviceOnColumn(key),
      isLikely: true,
    },
  ({ isOverfull }) =>
    isOverfull && {
      cause:
        'A unique key cannot fill an uneven chunk, so its rows were inserted after the table was cut, or the job ran with another key or chunk size.',
      cure: `Check ${quote(OPTION_NAMES.column)} and ${quote(OPTION_NAMES.chunkSize)} in the job that ran. If new keys land in this range, cut on an increasing column.`,
      isLikely: true,
    },
  ({ kind, key }) =>
    kind !== 'memory' &&
    key?.hasIndex === false && {
      cause: `No index starts with ${quote(key.name)}, so a chunk’s query may read the whole table.`,
      cure: `Add such an index. Alternatively: ${adviceOnColumn(key)}`,
      isLikely: true,
    },
  ({ kind, isPartial, rows }) =>
    kind === 'memory' && {
      cause: `${rows === undefined || isPartial ? 'A chunk’s rows are too many or too wide' : 'Its rows are too wide'} for the heap, since a reader holds a whole chunk in memory.`,
      cure: `${LOWER_SIZE}, or give each TaskManager more heap or fewer slots.`,
      isLikely: true,
    },
];

/** A chunk that spans this many times its size in keys can hold far too many rows. */
const WIDE_FACTOR = 10;

const OTHERWISE: Cause = {
  cause:
    'Nothing shows that it has too many rows, so they may be wide, or its query waits on a lock, a busy database or a slow sink.',
  cure: `${LOWER_SIZE} if its rows are wide. Otherwise, look for its query in the database’s process list.`,
  isLikely: true,
};

export function causeOf(evidence: Evidence): Cause {
  const { chunk, rows, isPartial, prediction } = evidence;
  const { figures, cutting, splitter, chunkSize } = prediction;
  const isOverfull = rows !== undefined && rows > 2 * chunkSize;
  const loggedFactor = splitter?.factor === undefined ? undefined : Number(splitter.factor);
  const facts: Facts = {
    ...evidence,
    isOverfull,
    mayBeOverfull: isOverfull || isPartial,
    isWhole: chunk ? !chunk.splitStart && !chunk.splitEnd : cutting?.method === 'single' || splitter?.chunks === '1',
    width: chunk && widthOf(chunk, figures),
    factor: cutting && 'factor' in cutting ? (cutting.factor ?? undefined) : loggedFactor,
  };
  return CAUSES.reduce<Cause | false | undefined>((found, cause) => found || cause(facts), undefined) || OTHERWISE;
}

/** With its hedge, and its cure. */
export function causeInWords({ cause, cure, isLikely }: Cause): string {
  return `${isLikely ? 'The likeliest cause: ' : ''}${cause} ${cure}`;
}

/** How many whole numbers it spans. An unbounded side ends where the table did when it was cut. */
function widthOf({ splitStart, splitEnd }: Chunk, figures: Figures | undefined): number | undefined {
  const start = splitStart?.[0] ?? figures?.extent?.min;
  const end = splitEnd?.[0] ?? figures?.extent?.max;
  if (start?.kind !== 'number' || end?.kind !== 'number') return undefined;
  if (Math.abs(start.value.scale) + Math.abs(end.value.scale) > LARGEST_SCALE) return undefined;
  const [from, to] = inOneUnit(start, end);
  return Number(to - from) + (splitEnd ? 0 : 1);
}
