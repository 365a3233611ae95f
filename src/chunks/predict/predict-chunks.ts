import { checkCount } from '../../core/base/limits.ts';
import { compareValues } from '../keys/split-value.ts';
import { cuttingOf, evenBoundaries, unevenBoundaries } from './cutting.ts';
import { NO_VALUE, readFigures } from './figures.ts';
import { valueOfType } from './column-type.ts';

export interface PredictionRequest {
  /** MySQL's, such as `BIGINT UNSIGNED`. */
  readonly keyType: string;
  /** Null for an empty table. */
  readonly min: string | null;
  readonly max: string | null;
  /** MySQL's estimate. */
  readonly rows: string;
  readonly chunkSize?: number;
  readonly lowerBound?: number;
  readonly upperBound?: number;
  /** The whole column, in any order. Strings are ordered as in Java. */
  readonly keys?: readonly string[];
}

export interface ChunkPrediction {
  method: 'single' | 'even' | 'uneven';
  /** Null for an uneven split without keys. */
  boundaries: string[] | null;
}

/** How Flink CDC will cut a MySQL table. Throws for a figure that cannot be, and past a million chunks. */
export function predictChunks(request: PredictionRequest): ChunkPrediction {
  const { keyType, min, max, rows, chunkSize, lowerBound, upperBound, keys } = request;
  const given = { keyType, min: min ?? NO_VALUE, max: max ?? NO_VALUE, rows, chunkSize, lowerBound, upperBound };
  const texts = Object.entries(given).flatMap(([name, value]) =>
    value === undefined || value === null ? [] : [[name, String(value)]],
  );
  const { figures, missing, problems } = readFigures(Object.fromEntries(texts) as Record<string, string>, {
    ignoresPrecision: true,
  });
  if (!figures) throw new Error(Object.entries(problems)[0]?.join(': ') ?? `${missing[0]} is missing`);
  const cutting = cuttingOf(figures);
  const { method } = cutting;
  if (method === 'single') return { method, boundaries: [] };
  if (method === 'even') {
    checkCount(Number(cutting.chunks), 'chunks');
    return {
      method,
      boundaries: evenBoundaries(figures.extent!.min, cutting.step, Number(cutting.chunks)).map(({ text }) => text),
    };
  }
  if (!keys) return { method, boundaries: null };
  const sorted = keys.map((key) => valueOfType(figures.type, key)).sort((a, b) => compareValues(a, b));
  const boundaries = unevenBoundaries({ keys: sorted, order: undefined }, figures.extent!, figures.chunkSize - 1);
  checkCount(boundaries.length + 1, 'chunks');
  return { method, boundaries: boundaries.map(({ text }) => text) };
}
