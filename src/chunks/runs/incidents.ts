import { collapse, type Diagnostic } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import { findSkew } from '../../core/base/skew.ts';
import { count, duration, quote } from '../../core/base/words.ts';
import { tableOfId } from '../formats/model.ts';
import { timeTakenBy, type ChunkRun } from './runs.ts';

/* What stands out among the runs. */

export interface Incidents {
  readonly slowest: ChunkRun | undefined;
  /** The slowest of those that took far longer than the rest of their table, and what the rest took on average. */
  readonly straggler: { readonly run: ChunkRun; readonly usualMillis: number } | undefined;
  /** Begun by a reader, and not finished by the end of the log. */
  readonly unfinished: readonly ChunkRun[];
  /** Those of them that the log outlasts by far, or that were begun again and again. The longest goes first. */
  readonly stuck: readonly ChunkRun[];
  /** The last try of each chunk that had several. */
  readonly repeated: readonly ChunkRun[];
  /** The last time in the log. */
  readonly endTime: number | null;
}

const SHORTEST_STRAGGLER_MS = 10_000;
const SHORTEST_STUCK_MS = 60_000;
const STUCK_FACTOR = 10;

const MAY_BE_PARTIAL = 'The log may be partial: its end may be in a later file, or in that of another TaskManager.';

export function incidentsOf(runs: readonly ChunkRun[], endTime: number | null): Incidents {
  const timed = runs.filter((run) => timeTakenBy(run) !== null);
  const slowest = timed.reduce((most, run) => (timeTakenBy(run)! > timeTakenBy(most)! ? run : most), timed[0]!);
  const [skew] = [...groupBy(timed, ({ id }) => tableOfId(id)).values()]
    .flatMap((own) => findSkew(own, (run) => BigInt(timeTakenBy(run)!)) ?? [])
    .filter(({ amount }) => amount >= SHORTEST_STRAGGLER_MS)
    .sort((a, b) => Number(b.amount - a.amount));
  const median = Float64Array.from(timed, (run) => timeTakenBy(run)!).sort()[timed.length >> 1] ?? 0;
  const unfinished = runs.filter(({ outcome, millis }) => outcome === 'open' && millis !== null);
  const patience = Math.max(SHORTEST_STUCK_MS, STUCK_FACTOR * median);
  const stuck = unfinished.filter((run) => run.turn > 1 || timeOpen(run, endTime) >= patience);
  return {
    slowest,
    straggler: skew && { run: skew.item, usualMillis: Number(skew.meanOfRest) },
    unfinished,
    stuck: stuck.sort((a, b) => timeOpen(b, endTime) - timeOpen(a, endTime)),
    repeated: [...new Map(runs.filter(({ turn }) => turn > 0).map((run) => [run.id, run])).values()],
    endTime,
  };
}

/** How long an unfinished run is known to have lasted. */
export function timeOpen({ start, millis }: ChunkRun, endTime: number | null): number {
  return Math.max(millis ?? 0, start === null || endTime === null ? 0 : endTime - start);
}

export function onSubtask({ subtask }: ChunkRun): string {
  return subtask === null ? '' : ` on subtask ${subtask}`;
}

export function describeTimeTaken(run: ChunkRun): string {
  return `${run.outcome === 'finished' ? '' : 'about '}${duration(timeTakenBy(run)!)}`;
}

export function incidentFindings({ straggler, stuck, repeated, endTime }: Incidents): Diagnostic[] {
  return [
    ...collapse(stuck, (run) => {
      const progress =
        run.records === null ? 'logged no row' : `had read ${count(run.records, 'row')} after ${duration(run.millis!)}`;
      const tries = run.turn > 0 ? ` It was begun ${count(run.turn + 1, 'time')}, as when the job fails on it.` : '';
      return {
        code: 'stuck-chunk',
        title: `${quote(run.id)} began and never finished`,
        detail: `Its reader${onSubtask(run)} ${progress}, and the log ends ${duration(timeOpen(run, endTime))} after it began.${tries} ${MAY_BE_PARTIAL}`,
        span: run,
      };
    }),
    ...collapse(straggler ? [straggler] : [], ({ run, usualMillis }) => ({
      code: 'slow-chunk',
      title: `${quote(run.id)} ${run.millis === null ? 'seems to be' : 'is'} a straggler`,
      detail: `It took ${describeTimeTaken(run)}${onSubtask(run)}, against a mean of ${duration(usualMillis)} in its table. Only one subtask reads a chunk, and changes are read only once the last one is done.`,
      span: run,
    })),
    ...collapse(repeated, (run) => ({
      code: 'read-again',
      title: `${quote(run.id)} was read again`,
      detail: `It was begun ${count(run.turn + 1, 'time')}. After a restart, every chunk that no checkpoint covers is read from its start. The logs of two jobs look the same.`,
      span: run,
    })),
  ];
}
