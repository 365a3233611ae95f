import type { Span } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import { count } from '../../core/base/words.ts';
import type { ChunkAssignment, ChunkReadEvent, JobHistory } from '../formats/model.ts';

/* From a log's lines to each time that a chunk was read. */

/** One try at reading a chunk. Its span is its latest line. Times are in milliseconds, and null in a log without them. */
export interface ChunkRun extends Span {
  readonly id: string;
  subtask: number | null;
  start: number | null;
  /** For one that is not finished, when its subtask or its chunk was next heard of. */
  end: number | null;
  /** `interrupted` is followed by another try, `unlogged` only by other work of its subtask, and `open` by nothing. */
  outcome: 'finished' | 'interrupted' | 'unlogged' | 'open';
  /** As far as the reader has logged them. Null when only the assignment is logged. */
  millis: number | null;
  records: bigint | null;
  /** How many tries came before it. */
  turn: number;
}

/** Two lines of one reading agree this closely about its start. */
const SAME_START_MS = 1000;
/** The clocks of a JobManager and a TaskManager may differ by this much. */
const CLOCK_SKEW_MS = 5000;

function byTime(a: { time: number | null }, b: { time: number | null }): number {
  return (a.time ?? 0) - (b.time ?? 0);
}

/** In order of their start. */
export function runsOf({ assignments, readings }: JobHistory): ChunkRun[] {
  const runs: ChunkRun[] = [];
  const add = (own: readonly ChunkRun[]): void =>
    own.forEach((run, turn) => {
      const next = own[turn + 1];
      run.turn = turn;
      if (next && run.outcome === 'open') {
        run.outcome = 'interrupted';
        run.end = next.start;
      }
      runs.push(run);
    });
  for (const lines of groupBy([...readings, ...assignments], ({ id }) => id).values()) {
    const assigned = lines.filter((line) => 'subtask' in line);
    add(withAssignments(triesOf(lines.filter((line) => 'stage' in line)), assigned));
  }
  runs.sort((a, b) => (a.start ?? 0) - (b.start ?? 0) || (a.subtask ?? 0) - (b.subtask ?? 0));
  endWhereSubtasksMoveOn(runs);
  return runs;
}

function triesOf(readings: ChunkReadEvent[]): ChunkRun[] {
  const tries: ChunkRun[] = [];
  const inOrder = readings.length < 2 ? readings : readings.sort(byTime);
  for (const { id, stage, isFirst, records, millis, time, from, to } of inOrder) {
    const start = time === null ? null : time - millis!;
    const last = tries.at(-1);
    const isSame = start === null || Math.abs(start - (last?.start ?? start)) <= SAME_START_MS;
    const goesOn = last && (isSame || (!isFirst && last.outcome === 'open' && millis! >= last.millis!));
    if (goesOn && last.outcome === 'finished' && stage !== 'done') continue;
    const outcome = stage === 'done' ? 'finished' : 'open';
    const end = stage === 'done' ? time : null;
    const run: ChunkRun = {
      id,
      subtask: null,
      start: (goesOn ? last.start : null) ?? start,
      end,
      outcome,
      millis,
      records,
      turn: 0,
      from,
      to,
    };
    if (goesOn) tries[tries.length - 1] = run;
    else tries.push(run);
  }
  return tries;
}

/** An assignment that no reader's line follows is a try of its own. */
function withAssignments(tries: ChunkRun[], all: ChunkAssignment[]): ChunkRun[] {
  const assignments = all.length < 2 ? all : all.sort(byTime).filter((each, at) => each.time !== all[at - 1]?.time);
  // Where the two logs have a line for each try, they pair up whatever their clocks say.
  if (assignments.length === tries.length) {
    tries.forEach((run, turn) => (run.subtask = assignments[turn]!.subtask));
    return tries;
  }
  const unused = new Set(assignments);
  for (const run of tries) {
    const isBefore = ({ time }: ChunkAssignment): boolean => (time ?? 0) <= (run.start ?? Infinity) + CLOCK_SKEW_MS;
    const own = assignments.findLast(isBefore) ?? assignments[0];
    run.subtask = own?.subtask ?? null;
    unused.delete(own!);
  }
  if (unused.size === 0) return tries;
  for (const { id, subtask, time, from, to } of unused)
    tries.push({
      id,
      subtask,
      start: time,
      end: null,
      outcome: 'open',
      millis: null,
      records: null,
      turn: 0,
      from,
      to,
    });
  return tries.sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
}

/** A subtask reads one chunk at a time. */
function endWhereSubtasksMoveOn(runs: readonly ChunkRun[]): void {
  const latest = new Map<number, ChunkRun>();
  for (const run of runs) {
    if (run.subtask === null || run.start === null) continue;
    const before = latest.get(run.subtask);
    latest.set(run.subtask, run);
    if (!before || before.outcome === 'finished' || run.start < before.start! + (before.millis ?? 0)) continue;
    before.end = Math.min(before.end ?? Infinity, run.start);
    if (before.outcome === 'open') before.outcome = 'unlogged';
  }
}

/** By its reader's own account, or else from its assignment to its subtask's next. */
export function timeTakenBy({ outcome, millis, start, end }: ChunkRun): number | null {
  if (outcome === 'finished') return millis;
  return outcome === 'unlogged' && millis === null ? end! - start! : null;
}

/** Such as "3 chunks" or "3 chunks, 5 tries". */
export function describeTries(runs: readonly ChunkRun[]): string {
  const chunks = new Set(runs.map(({ id }) => id)).size;
  return count(chunks, 'chunk') + (runs.length > chunks ? `, ${count(runs.length, 'try', 'tries')}` : '');
}
