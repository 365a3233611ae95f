import { pack, textAt } from '../../core/base/packed.ts';
import { firstWhere, groupBy } from '../../core/base/search.ts';
import { duration, printable } from '../../core/base/words.ts';
import {
  END_CLOSED,
  makeLane,
  placesFromWeights,
  RANK,
  SPANS_PER_BAR,
  type Accent,
  type Diagram,
  type Lane,
} from '../../picture/diagram.ts';
import { END_ID, START_ID, type Stops } from '../../picture/viewport.ts';
import { formatLogTime } from '../../text/log-time.ts';
import type { ChunkAnalysis } from '../analyse.ts';
import { tableOfId } from '../formats/model.ts';
import type { Incidents } from '../runs/incidents.ts';
import { type ChunkRun, describeTries } from '../runs/runs.ts';

/* When each chunk ran: a diagram whose stops are times, with a lane for each subtask. */

export interface RunTimeline {
  readonly diagram: Diagram;
  /** Of the lanes that are drawn, and of all. */
  readonly lanes: readonly [drawn: number, all: number];
}

const MOST_LANES = 64;
const MOST_ACCENTS = 200;
const TICKS = 8;
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 21_600, 43_200, 86_400];

/** Null for one that goes on past the end of the log. A chunk that was only assigned gets no length. */
function endOf({ start, end, outcome, millis }: ChunkRun): number | null {
  if (outcome === 'open' && millis !== null) return null;
  return Math.max(start! + 1, end ?? 0);
}

/** Null without times, or where they are all one. */
export function timelineOf(analysis: ChunkAnalysis): RunTimeline | null {
  const { incidents, findings } = analysis;
  const runs = analysis.runs.filter(({ start }) => start !== null);
  const hasReader = runs.some(({ millis }) => millis !== null);
  if (runs.length === 0 || (!hasReader && runs[0]!.start === runs.at(-1)!.start)) return null;
  const lastOfRuns = runs.reduce((most, run) => Math.max(most, endOf(run) ?? run.start! + run.millis! + 1), 0);
  const first = runs[0]!.start!;
  const last = incidents.unfinished.length > 0 ? Math.max(lastOfRuns, incidents.endTime ?? 0) : lastOfRuns;
  const ticks = roundTimes(first, last);
  const times = Float64Array.from(
    new Set([...runs.flatMap((run) => [run.start!, endOf(run) ?? last]), ...ticks]),
  ).sort();
  const stopCount = times.length + 2;
  const stopOf = (time: number | null): number =>
    time === null ? stopCount - 1 : 1 + firstWhere(0, times.length, (at) => times[at]! >= time);
  const stopRanks = new Uint8Array(stopCount);
  for (const tick of ticks) stopRanks[stopOf(tick)] = RANK.readEdge;

  const troubleOf = troublesIn(incidents);
  const groups = laneGroups(runs);
  const isTroubled = new Set(groups.filter((group) => group.runs.some((run) => troubleOf(run))));
  const kept = new Set([...isTroubled, ...groups].slice(0, MOST_LANES + isTroubled.size));
  const drawn = groups
    .filter((group) => kept.has(group))
    .filter((group, at) => at < MOST_LANES || isTroubled.has(group));
  const lanes = drawn.slice(0, 2 * MOST_LANES).map((group) => laneOf(analysis, group, stopOf, stopCount, troubleOf));
  const subjects = {
    'stuck-chunk': incidents.stuck[0],
    'slow-chunk': incidents.straggler?.run,
    'read-again': incidents.repeated[0],
  };
  const badges = findings.flatMap(({ code, letter, severity }) => {
    const run = subjects[code as keyof typeof subjects];
    const at = run ? drawn.findIndex((group) => group.runs.includes(run)) : -1;
    return lanes[at] ? [{ letter, severity, lane: lanes[at].id, bar: drawn[at]!.runs.indexOf(run!) }] : [];
  });
  const gaps = Float64Array.from({ length: stopCount - 1 }, (_, at) =>
    at === 0 || at === times.length ? 0 : times[at]! - times[at - 1]!,
  );
  return {
    lanes: [lanes.length, groups.length],
    diagram: {
      stopCount,
      stopTexts: pack([START_ID, ...Array.from(times, String), '']),
      stopRanks,
      afterKey: new Uint8Array(stopCount),
      weights: placesFromWeights(gaps, 1e-6),
      lanes,
      heights: [],
      samples: null,
      pins: [],
      badges,
      strip: null,
      roundStops: ticks.map(stopOf),
      isTimeline: true,
    },
  };
}

function roundTimes(first: number, last: number): number[] {
  const least = (last - first) / TICKS;
  const step =
    1000 * (ROUND_SECONDS.find((seconds) => seconds * 1000 >= least) ?? 86_400 * Math.ceil(least / 86_400_000));
  const from = Math.ceil(first / step);
  return Array.from({ length: Math.max(0, Math.floor(last / step) - from + 1) }, (_, at) => (from + at) * step);
}

interface Trouble {
  readonly words: string;
  readonly tone: Accent['tone'];
}

function troublesIn({ stuck, straggler }: Incidents): (run: ChunkRun) => Trouble | undefined {
  const areStuck = new Set(stuck);
  return (run) => {
    if (areStuck.has(run)) return { words: 'never finished', tone: 'removed' };
    if (run.outcome === 'interrupted') return { words: 'interrupted', tone: 'removed' };
    if (run.turn > 0) return { words: 'read again', tone: 'filter' };
    return run === straggler?.run ? { words: 'straggler', tone: 'filter' } : undefined;
  };
}

interface Group {
  readonly id: string;
  readonly title: string;
  readonly runs: ChunkRun[];
}

/** Only the JobManager logs subtasks. Runs without one are dealt into as few lanes as hold them. */
function laneGroups(runs: readonly ChunkRun[]): Group[] {
  const bySubtask = groupBy(runs, ({ subtask }) => subtask);
  const readers: ChunkRun[][] = [];
  for (const run of bySubtask.get(null) ?? []) {
    const free = readers.find((own) => (endOf(own.at(-1)!) ?? Infinity) <= run.start!) ?? readers[2 * MOST_LANES];
    if (free) free.push(run);
    else readers.push([run]);
  }
  bySubtask.delete(null);
  return [
    ...[...bySubtask]
      .sort(([a], [b]) => a! - b!)
      .map(([subtask, own]) => ({ id: `subtask-${subtask}`, title: `Subtask ${subtask}`, runs: own })),
    ...readers.map((own, at) => ({ id: `reader-${at}`, title: 'Some subtask', runs: own })),
  ];
}

function laneOf(
  { table }: ChunkAnalysis,
  { id, title, runs }: Group,
  stopOf: (time: number | null) => number,
  stopCount: number,
  troubleOf: (run: ChunkRun) => Trouble | undefined,
): Lane {
  const spans = new Int32Array(runs.length * SPANS_PER_BAR * 2).fill(-1);
  const accents: Accent[] = [];
  const labels = runs.map((run, bar) => {
    spans.set([run.from, run.to], bar * SPANS_PER_BAR * 2);
    const trouble = troubleOf(run);
    if (trouble && accents.length < MOST_ACCENTS) accents.push({ bar, tone: trouble.tone });
    const name = printable(tableOfId(run.id) === table ? run.id.slice(run.id.lastIndexOf(':') + 1) : run.id);
    const words = trouble?.words ?? stateOf(run);
    return words ? `${name} · ${words}` : name;
  });
  const from = Int32Array.from(runs, ({ start }) => stopOf(start));
  // Lines that are logged a moment apart must not make two chunks of one subtask overlap.
  const to = Int32Array.from(runs, (run, bar) =>
    Math.max(from[bar]! + 1, Math.min(stopOf(endOf(run)), from[bar + 1] ?? stopCount)),
  );
  const bars = { from, to, ends: new Uint8Array(runs.length).fill(END_CLOSED), labels, spans };
  const heading = {
    id,
    title,
    subtitle: describeTries(runs),
    tone: 'coalesced',
    noun: 'chunk',
    isTiling: true,
  } as const;
  return { ...makeLane(heading, bars, stopCount), accents };
}

function stateOf({ outcome, millis }: ChunkRun): string {
  if (outcome === 'finished') return '';
  if (millis === null) return 'assigned';
  return outcome === 'open' ? 'not finished' : 'end not logged';
}

export function timeStops({ stopCount, stopTexts, stopRanks }: Diagram): Stops {
  const last = stopCount - 1;
  const timeAt = (stop: number): number => Number(textAt(stopTexts, Math.min(last - 1, Math.max(1, stop))));
  const title = (stop: number): string => formatLogTime(timeAt(stop));
  return {
    count: stopCount,
    id: (stop) => (stop === last ? END_ID : textAt(stopTexts, stop)),
    locate(id) {
      if (id === START_ID) return 0;
      if (!(Number(id) >= 0)) return last;
      const stop = firstWhere(1, last, (each) => timeAt(each) >= Number(id));
      return stop < last && timeAt(stop) === Number(id) ? stop : stop - 0.5;
    },
    label: (stop) => [title(stop).slice(-'00:00:00.000'.length, stopRanks[stop] ? -'.000'.length : undefined)],
    title,
    describe: (from, to) =>
      `${title(from)}, ${to === last ? 'and for at least' : 'for'} ${duration(timeAt(to) - timeAt(from))}`,
  };
}
