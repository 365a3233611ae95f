import type { Span } from '../../core/base/finding.ts';
import { lastTimeTextIn, timeTextAt } from '../../text/log-time.ts';

/* How a job has failed, as far as its stack trace tells. */

/** What Flink CDC was doing. `assigner` is the JobManager's record of the chunks. */
export type Stage = 'splitter' | 'reader' | 'assigner' | 'stream';

export interface Failure {
  /** The class of what was thrown, without its package. */
  readonly error: string;
  /** Whether the heap ran out. */
  readonly isOutOfMemory: boolean;
  /** The first of Flink CDC's frames that tells the stage, or else its first. Empty without one. */
  readonly frame: string;
  readonly stage: Stage | undefined;
  readonly lacksKey: boolean;
}

export const OUT_OF_MEMORY = 'java.lang.OutOfMemoryError';
const FRAME = /\bat ((?:org\.apache\.flink|com\.ververica)\.cdc\.[\w.$]+)/g;
const STAGES: readonly (readonly [Stage, RegExp])[] = [
  ['splitter', /ChunkSplitter|\.query(?:NextChunkMax|MinMax|Min|ApproximateRowCnt)\b|ChunkUtils/],
  ['reader', /SnapshotSplitRead|Scan(?:Fetcher|FetchTask)|RecordUtils\.(?:normalized|upsert)/],
  ['stream', /Binlog(?:SplitRead|Stream)|Stream(?:Fetcher|FetchTask)|StreamingChangeEventSource/],
  ['assigner', /SplitAssigner|SplitsStateSerializer|Enumerator/],
];
/** A trace has this many characters at most, as far as it is looked at. */
const TRACE_LENGTH = 12_000;

/** `at` is where the name of an error starts. Also gives where its frame stands. */
export function failureAt(text: string, at: number): { failure: Failure; spans: [error: Span, frame?: Span] } {
  const near = text.slice(at, at + TRACE_LENGTH);
  // The next record of a log ends it.
  const trace = near.slice(0, /\n\W?\d{4}-\d\d-\d\d|\n\{/.exec(near)?.index);
  const [name = ''] = /^[\w.$]+/.exec(trace) ?? [];
  const frames = [...trace.matchAll(FRAME)];
  const stageOf = (frame: string): Stage | undefined => STAGES.find(([, pattern]) => pattern.test(frame))?.[0];
  const found = frames.find(([, frame]) => stageOf(frame!)) ?? frames[0];
  const message = trace.slice(name.length, name.length + 400).split('\n', 1)[0]!;
  const failure = {
    error: name.slice(name.lastIndexOf('.') + 1),
    isOutOfMemory: name === OUT_OF_MEMORY && !/metaspace|direct buffer|native thread|class space/i.test(message),
    frame: found?.[1] ?? '',
    stage: found && stageOf(found[1]!),
    lacksKey: /chunk\.key-column' (?:must be set|for this table)/.test(message),
  };
  return {
    failure,
    spans: [
      { from: at, to: at + name.length },
      found && { from: at + found.index, to: at + found.index + found[0].length },
    ],
  };
}

/** For a text that is little but a trace: its last cause that Flink CDC's frames follow. */
export function lastFailureIn(text: string): ReturnType<typeof failureAt> | undefined {
  const lastFrame = [...text.matchAll(FRAME)].at(-1);
  if (!lastFrame) return undefined;
  const errors = [
    ...text
      .slice(0, lastFrame.index)
      .matchAll(/(?<![\w.$])(?<!\bat )(?:[a-z]\w*\.)+[A-Z][\w$]*(?:Exception|Error)(?![\w.$(])/g),
  ];
  return failureAt(text, errors.at(-1)?.index ?? lastFrame.index);
}

/** One line that reads as the trace does. */
export function keptFailure({ frame }: Failure, time: string): string {
  return [time, time && ' ', OUT_OF_MEMORY, frame && ` at ${frame}`].join('');
}

/** The lines of a trace have no time, so it is that of the last line above that has one. */
export function timeOfRecordAt(text: string, at: number): string {
  return timeTextAt(text, at) || lastTimeTextIn(text.slice(Math.max(0, at - TRACE_LENGTH), at));
}
