import { coalesce } from '../../core/ranges/coalesce.ts';
import { complement, intersectCoalesced, isWithin } from '../../core/ranges/intersect.ts';
import { formatRange } from '../../core/ranges/notation.ts';
import { compareStarts, isEmpty, type RowRange } from '../../core/ranges/range.ts';
import { KeyAxis } from '../../picture/key-axis.ts';
import type { ChangeStream, Ledger, LoggedPartition, Restart, UncoveredRange } from '../model/change-stream.ts';
import type { SourcedRange } from '../model/ranges.ts';

export interface LoggedRestart extends Restart {
  readonly ledger: Ledger | undefined;
}

type Event = LoggedPartition | Restart;

/** Logs of several machines follow each other in the text, so their times say more than its order. */
function byTime(one: Event, other: Event): number {
  return (one.time ?? 0) - (other.time ?? 0) || one.from - other.from;
}

export function rangesOf(items: readonly SourcedRange[]): RowRange[] {
  return items.map(({ range }) => range);
}

/** How the stream stands at the log's end. */
export function streamOf(logged: readonly LoggedPartition[], restarts: readonly LoggedRestart[]): ChangeStream {
  const latest = new Map<string, LoggedPartition>();
  for (const partition of logged.toSorted(byTime)) {
    if (!isEmpty(partition.range)) latest.set(`${partition.id} ${formatRange(partition.range)}`, partition);
  }
  const all = [...latest.values()];
  const replaced = overlappedByLater([...all, ...restarts]);
  const hasEnded = (partition: LoggedPartition): boolean => partition.isClosed || replaced.has(partition);
  const [newest] = all.filter(({ watermark }) => watermark !== null).sort((a, b) => behind(a, b)!);
  const ledger = restarts.toSorted(byTime).findLast((restart) => restart.ledger)?.ledger;
  const gaps = gapsOf(restarts, all);
  const known = ledger?.isWhole ? [...Object.values(ledger.states).flat(), ...gaps] : undefined;
  return {
    partitions: all
      .filter((partition) => !hasEnded(partition))
      .sort((a, b) => compareStarts(a.range, b.range))
      .map((partition) => ({ ...partition, lag: newest ? lagOf(partition, newest) : null })),
    ended: all.filter(hasEnded),
    newest,
    ledger,
    gaps,
    holes: known ? complement(coalesce(rangesOf(known))) : [],
  };
}

function behind({ watermark }: LoggedPartition, other: LoggedPartition): number | null {
  return watermark === null || other.watermark === null ? null : Date.parse(other.watermark) - Date.parse(watermark);
}

/** A watermark is as old as its line, so the time between the two lines is no lag. */
function lagOf(partition: LoggedPartition, newest: LoggedPartition): number | null {
  const lag = behind(partition, newest);
  const age = Number.isFinite(partition.time) && Number.isFinite(newest.time) ? newest.time! - partition.time! : 0;
  return lag === null ? null : Math.max(0, lag - Math.max(0, age));
}

/** A partition ends when it splits or merges, and its successors are logged after it. */
function overlappedByLater(events: readonly Event[]): Set<Event> {
  const newestFirst = events.toSorted((a, b) => byTime(b, a));
  const axis = new KeyAxis(rangesOf(newestFirst), []);
  const { from, to, order } = axis.writtenBars(newestFirst, 0);
  const barOf: number[] = [];
  order.forEach((event, bar) => (barOf[event] = bar));
  const isTaken = new Uint8Array(axis.last);
  const overlapped = new Set<Event>();
  newestFirst.forEach((event, turn) => {
    const own = isTaken.subarray(from[barOf[turn]!], to[barOf[turn]!]);
    if (own.includes(1)) overlapped.add(event);
    own.fill(1);
  });
  return overlapped;
}

function gapsOf(restarts: readonly LoggedRestart[], partitions: readonly LoggedPartition[]): UncoveredRange[] {
  const inOrder = restarts.toSorted(byTime);
  const lasts = new Map<string, { last: LoggedRestart; count: number }>();
  for (const last of inOrder) {
    const range = formatRange(last.range);
    lasts.set(range, { last, count: (lasts.get(range)?.count ?? 0) + 1 });
  }
  const final = inOrder.at(-1);
  const inLastLedger = Object.values(final?.ledger?.states ?? {}).flat();
  return Array.from(lasts.values(), ({ last, count }) => {
    const later = partitions.filter((partition) => byTime(last, partition) < 0);
    const near = rangesOf([...later, ...inLastLedger]).filter(
      (range) => intersectCoalesced([range], [last.range]).length > 0,
    );
    return { ...last, restarts: count, isCoveredAgain: isWithin([last.range], coalesce(near)) };
  });
}

/** What some partition covers when the log ends, each range with the text that shows it. One that has ended covers nothing. */
export function coveredIn({ partitions, ledger }: ChangeStream): SourcedRange[] {
  return [...Object.values(ledger?.states ?? {}).flat(), ...partitions].sort((a, b) => a.from - b.from);
}
