import { syntaxError, type Diagnostic, type Span } from '../../core/base/finding.ts';
import { lineAround, linesOutside } from '../../core/base/lines.ts';
import { count, number } from '../../core/base/words.ts';
import { FIT, fitOfMarker } from '../../text/detection.ts';
import { isJsonLine } from '../../text/json-log.ts';
import { lastTimeTextIn, latestDatedTimeIn, LogClock, timeTextAt } from '../../text/log-time.ts';
import { headOf } from '../../text/noise.ts';
import { otherToolIn } from '../../text/other-tools.ts';
import { type Passage, passageAt } from '../../text/passages/passage.ts';
import { forEachFact } from './log-facts.ts';
import { CLASS_MARKER, FIELDS_MARKER, PHRASE_MARKER, TRACE_MARKER } from './log-markers.ts';
import type {
  ChunkAssignment,
  ChunkReadEvent,
  ChunksFormat,
  ChunksInput,
  ChunkWork,
  LoggedFailure,
  RawChunk,
} from './model.ts';
import { withSplitterLine, type Splitter } from './splitter-lines.ts';
import { type Failure, lastFailureIn, timeOfRecordAt } from './stack-trace.ts';

const CDC_LOGGER = /^\W?\d{4}-\d\d-\d\d[^\n]{0,200}?\.cdc\.connectors\./m;
/** What the sieve leaves in place of the lines that it dropped. */
const DROPPED = /^# (\d+) other lines were not kept\.(?: The log ends at (.+)\.)?$/gm;

export function droppedLinesNote(lines: number, endTime: string): string {
  return `# ${lines} other lines were not kept.${endTime && ` The log ends at ${endTime}.`}`;
}

export const cdcLog: ChunksFormat = {
  name: 'cdc-log',
  label: 'Flink CDC log',
  syntaxOf: () => 'code',
  isSieved: true,
  fit(text) {
    // Every marker has one of these words, so any other text is searched only once.
    if (!/plit|chunk|factor|cdc/.test(text)) return CDC_LOGGER.test(headOf(text)) ? FIT.marked : FIT.none;
    const at = text.search(FIELDS_MARKER);
    if (at >= 0 && isJsonLine(text.slice(text.lastIndexOf('\n', at) + 1, at))) return FIT.certain;
    const ofChunk =
      at >= 0 ? fitOfMarker(text, FIELDS_MARKER, FIT.certain) : fitOfMarker(text, CLASS_MARKER, FIT.marked);
    if (ofChunk >= FIT.strong) return ofChunk;
    const phrase = text.search(PHRASE_MARKER);
    const isJson = phrase >= 0 && isJsonLine(lineAround(text, phrase).text);
    if (isJson || fitOfMarker(text, PHRASE_MARKER, FIT.strong) === FIT.strong) return FIT.strong;
    if (TRACE_MARKER.test(text)) return FIT.strong;
    return ofChunk < FIT.marked && CDC_LOGGER.test(headOf(text)) ? FIT.marked : ofChunk;
  },
  read,
};

function read(text: string): ChunksInput {
  const chunks: RawChunk[] = [];
  const work = new Map<string, ChunkWork>();
  const used: Span[] = [];
  const cutOff: Span[] = [];
  const splitters = new Map<string, Splitter>();
  const assignments: ChunkAssignment[] = [];
  const readings: ChunkReadEvent[] = [];
  const failures: LoggedFailure[] = [];
  const frames: Span[] = [];
  const clock = new LogClock();
  const addFailure = (failure: Failure, span: Span, frame: Span | undefined): void => {
    failures.push({ ...failure, ...span, time: clock.read(timeOfRecordAt(text, span.from)) });
    if (frame) frames.push(frame);
  };
  const timeOf = ({ from }: Span): number | null => clock.read(timeTextAt(text, from));
  forEachFact(text, (fact, span) => {
    const { from, to } = span;
    if (fact.kind !== 'reader') used.push(fact.kind === 'chunk' ? fact.chunk : span);
    if (fact.kind === 'cut-off') cutOff.push(span);
    else if (fact.kind === 'failure') addFailure(fact.failure, span, fact.frame);
    else if (fact.kind === 'splitter')
      splitters.set(fact.table, withSplitterLine(splitters.get(fact.table), fact.figures, span));
    else if (fact.kind === 'reader') {
      const { id, stage, isFirst, records, millis } = fact.line;
      const reading = { id, stage, isFirst, records, millis, time: timeOf(span), from, to };
      readings.push(reading);
      used.push(reading);
      if (stage === 'done') work.set(id, reading);
    } else {
      chunks.push(fact.chunk);
      if (fact.subtask !== null)
        assignments.push({ id: fact.chunk.id, subtask: fact.subtask, time: timeOf(span), from, to });
    }
  });
  const hasChunks = chunks.length + readings.length + splitters.size > 0;
  const trace = hasChunks || failures.length > 0 ? undefined : lastFailureIn(text);
  if (trace) {
    used.push(trace.spans[0]);
    addFailure(trace.failure, trace.spans[0], trace.spans[1]);
  }
  const usedInOrder = frames.length > 0 ? used.concat(frames).sort((a, b) => a.from - b.from) : used;
  const notes = [...text.matchAll(DROPPED)];
  const others = linesOutside(text, usedInOrder).filter(
    ({ from, to }) => !notes.some(({ index }) => index === from) && !/^(?:```|~~~)/.test(text.slice(from, to)),
  );
  const dropped = notes.reduce((sum, [, lines]) => sum + Number(lines), 0);
  const diagnostics = skipped(cutOff, others, dropped);
  if (!hasChunks && failures.length === 0) {
    const detail =
      'Keyspan looked for “MySqlSnapshotSplit{…}”, “SnapshotSplit{…}” and “FinishedSnapshotSplitInfo{…}”, and for the lines of the splitter and the readers. The JobManager logs the first as it assigns each split.';
    diagnostics.unshift(
      (otherToolIn(text) ?? syntaxError('The log has no complete chunk line', cutOff[0], detail)).diagnostic,
    );
  }
  const lastTimes = [lastTimeTextIn(text), latestDatedTimeIn(text, others), ...notes.map(([, , time = '']) => time)];
  const endTime = latestTimeIn([assignments, readings, lastTimes.map((each) => ({ time: clock.read(each) }))]);
  // An error's message may hold an address or a password.
  const unusedParts = (): Passage[] =>
    failures.flatMap(({ to }) =>
      passageAt(text, { from: to + 1, to: Math.max(to + 1, lineAround(text, to).to) }, 'literal'),
    );
  return { chunks, work, history: { splitters, assignments, readings, failures, endTime }, unusedParts, diagnostics };
}

function latestTimeIn(lists: readonly (readonly { time: number | null }[])[]): number | null {
  let latest: number | null = null;
  for (const lines of lists) {
    for (const { time } of lines) if (time !== null && time > (latest ?? -1)) latest = time;
  }
  return latest;
}

function skipped(cutOff: readonly Span[], others: readonly Span[], dropped: number): Diagnostic[] {
  const total = cutOff.length + others.length + dropped;
  if (total === 0) return [];
  const unrelated = others.length + dropped;
  const detail = [
    cutOff.length > 0 && `${number(cutOff.length)} cut off in the middle`,
    unrelated > 0 && `${number(unrelated)} about other things${dropped > 0 ? ', and not kept' : ''}`,
  ];
  const spans = [...cutOff, ...others];
  const title = `${count(total, 'line')} ${total === 1 ? 'was' : 'were'} not used`;
  return [
    {
      code: 'skipped-lines',
      title,
      detail: `${detail.filter(Boolean).join('; ')}.`,
      span: spans[0],
      skipped: spans.length > 0 ? spans : undefined,
    },
  ];
}
