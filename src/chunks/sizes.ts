import type { Span } from '../core/base/finding.ts';
import { groupBy } from '../core/base/search.ts';
import { count } from '../core/base/words.ts';
import { tableOfId } from './formats/model.ts';
import type { Splitter } from './formats/splitter-lines.ts';
import { cuttingOf, likelyCount, type Figures } from './predict/cutting.ts';
import { readFigures } from './predict/figures.ts';
import type { RealKeys } from './predict/rows.ts';
import { isOlderRelease, loggedFigures } from './predict/sources.ts';
import type { ChunkRun } from './runs/runs.ts';
import type { Chunk, TableChunks } from './table-chunks.ts';

/* How many rows the chunks of each table hold, by the best that is known. */

export const LARGE_ROWS = 500_000;

export interface SizedChunk {
  /** Null for the average chunk of a table whose chunks are not known. */
  readonly id: string | null;
  readonly table: string;
  readonly rows: number;
  readonly how: 'read' | 'so far' | 'counted' | 'estimated';
  readonly chunk?: Chunk;
  readonly span?: Span;
}

/** What is known of how a table was cut. */
export interface Circumstances {
  readonly figures: Figures | undefined;
  readonly splitter: Splitter | undefined;
  readonly real?: RealKeys;
}

export function loggedCircumstances(splitter: Splitter | undefined): Circumstances {
  return {
    splitter,
    figures: readFigures(loggedFigures(splitter), { isOlderRelease: isOlderRelease(splitter) }).figures,
  };
}

export function describeRows({ rows, how }: SizedChunk): string {
  if (how === 'estimated') return `about ${count(rows > 100_000 ? Number(rows.toPrecision(3)) : rows, 'row')}`;
  return `${how === 'so far' ? 'at least ' : ''}${count(rows, 'row')}`;
}

/** By what the readers logged, with the most rows of each chunk's tries. */
function sizesRead(runs: readonly ChunkRun[], isWanted: (run: ChunkRun) => boolean): Map<string, SizedChunk[]> {
  const most = new Map<string, SizedChunk>();
  for (const run of runs) {
    const { id, records, outcome } = run;
    if (records !== null && isWanted(run) && Number(records) >= (most.get(id)?.rows ?? 0))
      most.set(id, {
        id,
        table: tableOfId(id),
        rows: Number(records),
        how: outcome === 'finished' ? 'read' : 'so far',
        span: run,
      });
  }
  return groupBy(most.values(), ({ table }) => table);
}

/** A reader's count goes before an estimate. */
function sizesOfChunks(
  table: string,
  chunks: readonly Chunk[],
  read: readonly SizedChunk[],
  isCounted: boolean,
): SizedChunk[] {
  const others = new Map(read.map((each) => [each.id, each]));
  const sizes: SizedChunk[] = [];
  for (const chunk of chunks) {
    const { splitId: id, records, estimate } = chunk;
    const soFar = others.get(id);
    others.delete(id);
    const span = chunk.from >= 0 ? chunk : soFar?.span;
    if (records !== null) sizes.push({ id, table, chunk, span, rows: Number(records), how: 'read' });
    else if (soFar && (soFar.how === 'read' || soFar.rows >= (estimate ?? 0)))
      sizes.push({ id, table, chunk, span, rows: soFar.rows, how: soFar.how });
    else if (estimate !== undefined)
      sizes.push({ id, table, chunk, span, rows: estimate, how: isCounted ? 'counted' : 'estimated' });
  }
  return sizes.concat([...others.values()]);
}

/** For a table of which only the splitter's figures are known. */
function averageChunk(table: string, { figures, splitter }: Circumstances): SizedChunk[] {
  const cutting = figures && cuttingOf(figures);
  const rows = Number(figures?.rows ?? splitter?.rows);
  const predicted = cutting ? likelyCount(figures, cutting) : NaN;
  const chunks = Number(splitter?.chunks ?? predicted);
  if (!(rows / chunks < Infinity)) return [];
  return [
    {
      id: chunks === 1 ? `${table}:0` : null,
      table,
      rows: Math.round(rows / chunks),
      how: 'estimated',
      span: splitter,
    },
  ];
}

function largestOf(sizes: readonly SizedChunk[]): SizedChunk | undefined {
  return sizes.reduce((most, each) => (each.rows > most!.rows ? each : most), sizes[0]);
}

export interface ChunkSizes {
  /** By table, for those of which any size is known. */
  readonly largest: ReadonlyMap<string, SizedChunk>;
  /** Those of the chosen table go first, and the largest first among them. */
  readonly large: readonly SizedChunk[];
}

interface SizeScope {
  /** Whether the chunks are not those that the log's readers read. */
  readonly isWhatIf: boolean;
  /** Whether the other tables' large chunks count too. */
  readonly isOfAll: boolean;
}

export function chunkSizesOf(
  log: TableChunks,
  circumstancesOf: (table: string) => Circumstances,
  { isWhatIf, isOfAll }: SizeScope,
): ChunkSizes {
  const chosen = log.table ?? '';
  // A chunk that is listed has its own count.
  const isAllListed = log.chunks.length === log.work.size && log.chunks.every(({ records }) => records !== null);
  const read = sizesRead(log.runs, ({ outcome }) => !isAllListed || outcome !== 'finished');
  const largest = new Map<string, SizedChunk>();
  let large: SizedChunk[] = [];
  for (const table of new Set([chosen, ...log.tables])) {
    const circumstances = circumstancesOf(table);
    const counted = (table === chosen && isWhatIf ? undefined : read.get(table)) ?? [];
    const known =
      table === chosen ? sizesOfChunks(table, log.chunks, counted, circumstances.real?.weight === 1) : counted;
    const average = averageChunk(table, circumstances);
    const isAverageTelling = known.length === 0 || (table !== chosen && known.every(({ how }) => how === 'so far'));
    const sizes = isAverageTelling ? [...known, ...average] : known;
    // An estimate by width says less than any count, unless it is large.
    const telling = sizes.filter(({ how, rows }) => how !== 'estimated' || circumstances.real || rows > LARGE_ROWS);
    const most = largestOf(telling) ?? largestOf(sizes);
    if (most) largest.set(table, most);
    if (table === chosen || isOfAll)
      large = large.concat(sizes.filter(({ rows }) => rows > LARGE_ROWS).sort((a, b) => b.rows - a.rows));
  }
  return { largest, large };
}
