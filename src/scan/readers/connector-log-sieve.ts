import { LIMITS, tooLarge } from '../../core/base/limits.ts';
import { detached, linesOf } from '../../core/base/lines.ts';
import { LogClock, timeTextAt } from '../../text/log-time.ts';
import { SCAN_MARKER, STREAM_MARKER } from '../model/change-stream.ts';

const MARKER = new RegExp(`${STREAM_MARKER.source}|${SCAN_MARKER.source}|Planned \\d+ split`);
const PARTITION = /ChangeStreamPartitionSplit\{splitId='[^']*', partition=[^,]*, [^,]*/g;

interface KeptLine {
  readonly text: string;
  readonly number: number;
  readonly time: number;
}

/** Takes the connector's log in pieces. It keeps every restart, the latest line of each partition, and any other range once. */
export class ConnectorLogSieve {
  private readonly kept = new Map<string, KeptLine>();
  private readonly clock = new LogClock();
  private keptLength = 0;
  private carry = '';
  private lines = 0;

  push(piece: string): void {
    const end = piece.lastIndexOf('\n') + 1;
    if (end > 0) for (const { text } of linesOf(this.carry + piece.slice(0, end))) this.sift(text);
    this.carry = end > 0 ? piece.slice(end) : (this.carry + piece).slice(-LIMITS.textBytes);
  }

  /** The kept lines, and the number that each had in the log. */
  end(): { text: string; sourceLines: number[] } {
    this.sift(this.carry);
    const inOrder = [...this.kept.values()].sort((a, b) => a.number - b.number);
    return { text: inOrder.map(({ text }) => `${text}\n`).join(''), sourceLines: inOrder.map(({ number }) => number) };
  }

  private sift(line: string): void {
    const number = ++this.lines;
    const at = line.search(MARKER);
    if (at < 0) return;
    const identity = line.startsWith('Restarting', at)
      ? String(number)
      : (line.match(PARTITION)?.join() ?? line.slice(at));
    const time = this.clock.read(timeTextAt(line, at)) ?? Infinity;
    const old = this.kept.get(identity);
    if (old && old.time > time) return;
    this.keptLength += line.length - (old?.text.length ?? -1);
    if (this.keptLength > LIMITS.textBytes)
      throw tooLarge("The log's useful lines are over the limit of 64 MiB", 'Cut it to a shorter time first.');
    this.kept.set(old ? identity : detached(identity), { text: detached(line.replace(/\r$/, '')), number, time });
  }
}
