import type { Span } from '../../core/base/finding.ts';
import { isJsonLine, unescapeJson } from '../../text/json-log.ts';
import { tableOfId, type RawChunk, type ReaderLine } from './model.ts';
import { splitterLineIn, type SplitterLine } from './splitter-lines.ts';
import { type Failure, failureAt, OUT_OF_MEMORY } from './stack-trace.ts';

/* The useful things in a Flink CDC log, wherever in a line they stand. */

export type LogFact =
  | { readonly kind: 'chunk'; readonly chunk: RawChunk; readonly subtask: number | null }
  | { readonly kind: 'reader'; readonly line: ReaderLine; readonly text: string }
  | SplitterLine
  | { readonly kind: 'failure'; readonly failure: Failure; readonly frame: Span | undefined }
  | { readonly kind: 'cut-off' };

/** A class takes its own `splitId` with it, so that this starts no second fact. */
const MARKER =
  /SnapshotSplit(?:Info)?\{(?:tableId=[^\n{]*?splitId=)?|splitId=(?='[^'\n]*', split[KS])|(?:Finished exporting|Exported) (?=\d+ records for split)|Exporting data from split|The (?:actual )?distribution f|Use (?:un)?evenly-|Split table /;
const FORM_PREFIXES = ['MySql', 'Finished'];
/** The sieve puts this after a line that it keeps in place of the one that began the reading. */
export const BEGUN_MARK = ' (begun)';
const READER_LINE =
  /^(?:(?:Finished exporting|Exported) (\d{1,19}) records for split '(.*?)'(?:, total duration '| after )(\d+):(\d\d):(\d\d(?:\.\d+)?)'?|Exporting data from split '(.*?)'(?= of |\s*$))/;
const SUBTASK = /\} to subtask (\d{1,6})\b/;
/** A JSON string's body, up to its closing quote. */
const JSON_BODY = /^(?:[^"\\]|\\.)*/;
const QUOTED_END = /^(?:null\b|\[.*?\](?=$|[\s,.…}"'`)]))/;

/** Every fact has one of these near its start, and to find them takes a third of the time. */
const HINT = /plit|enly/g;
/** How far from its hint a marker may reach: a few words, or those and a table's name. */
const NEAR = 64;
const PAST_A_NAME = 600;

/** The search for the marker itself is kept to the hint's line. */
function nextMarker(text: string, from: number): { index: number; marker: string } | undefined {
  for (HINT.lastIndex = from; HINT.test(text);) {
    const at = HINT.lastIndex;
    // The splitter's hints are “evenly” and “split key”.
    const isOfSplitter = text[at - 1] === 'y' || text.startsWith(' key', at);
    const start = Math.max(from, at - (isOfSplitter ? PAST_A_NAME : NEAR));
    const near = text.slice(start, at + PAST_A_NAME);
    const lineBreak = near.indexOf('\n', at - start);
    const match = MARKER.exec(lineBreak < 0 ? near : near.slice(0, lineBreak));
    if (match && (lineBreak >= 0 || start + match.index < at)) return { index: start + match.index, marker: match[0] };
    if (lineBreak >= 0) HINT.lastIndex = start + lineBreak;
  }
  return undefined;
}

export function forEachFact(text: string, visit: (fact: LogFact, span: Span) => void): void {
  let lineEnd = -1;
  let isJson: boolean | undefined;
  let failureFrom = text.indexOf(OUT_OF_MEMORY);
  const visitFailuresBefore = (offset: number): void => {
    for (; failureFrom >= 0 && failureFrom < offset; failureFrom = text.indexOf(OUT_OF_MEMORY, failureFrom + 1)) {
      const { failure, spans } = failureAt(text, failureFrom);
      if (failure.isOutOfMemory) visit({ kind: 'failure', failure, frame: spans[1] }, spans[0]);
    }
  };
  for (let match = nextMarker(text, 0); match;) {
    const { index, marker } = match;
    visitFailuresBefore(index);
    const next = nextMarker(text, index + marker.length);
    if (lineEnd < index) {
      lineEnd = text.indexOf('\n', index);
      if (lineEnd < 0) lineEnd = text.length;
      isJson = undefined;
    }
    // “SnapshotSplit” or “splitId”.
    const isChunk = marker.startsWith('Sn') || marker.startsWith('sp');
    const prefix = isChunk ? FORM_PREFIXES.find((each) => text.endsWith(each, index)) : undefined;
    const span = { from: index - (prefix?.length ?? 0), to: Math.min(lineEnd, next?.index ?? lineEnd) };
    const written = text.slice(span.from, span.to);
    const mayBeJson = written.includes('\\') || (!isChunk && written.includes('"'));
    if (mayBeJson) isJson ??= isJsonLine(text.slice(text.lastIndexOf('\n', index) + 1, index));
    let piece = written;
    if (mayBeJson && isJson) piece = unescapeJson(isChunk ? written : JSON_BODY.exec(written)![0]);
    const fact = isChunk ? chunkIn(piece, span) : phraseIn(piece);
    if (fact) visit(fact, span);
    match = next;
  }
  visitFailuresBefore(text.length);
}

/** A reader's phrases start with “Export” or “Finished”, and none of the splitter's with those letters. */
function phraseIn(piece: string): LogFact | undefined {
  return piece[0] === 'E' || piece[0] === 'F' ? readerIn(piece) : splitterLineIn(piece);
}

function readerIn(piece: string): LogFact | undefined {
  const match = READER_LINE.exec(piece);
  if (!match) return piece.startsWith('Finished') ? { kind: 'cut-off' } : undefined;
  const [text, records, id, hours, minutes, seconds, begunId] = match;
  if (begunId !== undefined)
    return { kind: 'reader', text, line: { id: begunId, stage: 'begun', isFirst: true, records: null, millis: 0 } };
  const stage = piece.startsWith('Finished') ? 'done' : 'going';
  if (stage === 'done' && !text.endsWith("'")) return { kind: 'cut-off' };
  const millis = Math.round((parseInt(hours!, 10) * 3600 + parseInt(minutes!, 10) * 60 + parseFloat(seconds!)) * 1000);
  const isFirst = piece.startsWith(BEGUN_MARK, text.length);
  return { kind: 'reader', text, line: { id: id!, stage, isFirst, records: BigInt(records!), millis } };
}

/** Boundaries have one field and no quotes, so they are found by the names around them and never split at commas. */
function chunkIn(piece: string, { from, to }: Span): LogFact {
  let at = 0;
  const upTo = (marker: string): string | undefined => {
    const found = piece.indexOf(marker, at);
    if (found < 0) return undefined;
    const text = piece.slice(at, found);
    at = found + marker.length;
    return text;
  };
  const form = piece.startsWith('splitId=') ? '' : upTo('{tableId=');
  const table = upTo("splitId='")?.slice(0, -', '.length);
  const id = upTo("', split");
  const keyType = piece.startsWith('KeyType=[', at) ? upTo('], split')?.slice('KeyType=['.length) : null;
  const start = piece.startsWith('Start=', at) ? boundary(upTo(', splitEnd=')?.slice('Start='.length)) : undefined;
  const end = boundary(upTo(', highWatermark=') ?? QUOTED_END.exec(piece.slice(at))?.[0]);
  if (form === undefined || id === undefined || keyType === undefined || start === undefined || end === undefined)
    return { kind: 'cut-off' };
  const subtask = SUBTASK.exec(piece.slice(at))?.[1];
  const chunk = { id, table: table || tableOfId(id), form, keyType, start, end, from, to };
  return { kind: 'chunk', chunk, subtask: subtask === undefined ? null : Number(subtask) };
}

/** `null` is unbounded, while `[null]` is a string. */
function boundary(text: string | undefined): string[] | null | undefined {
  if (text === 'null') return null;
  return text?.startsWith('[') && text.endsWith(']') ? [text.slice(1, -1)] : undefined;
}

/** A chunk's line without its watermark, and with no more of its prefix than `time`. Joined, so that it holds on to none of the log. */
export function keptLine(chunk: RawChunk, subtask: number | null, time: string): string {
  const { form, table, id, keyType, start, end } = chunk;
  const side = (fields: readonly string[] | null): string => (fields ? `[${fields[0]}]` : 'null');
  return [
    time && `${time} `,
    form ? `${form}{tableId=${table}, ` : '',
    `splitId='${id}', `,
    keyType === null ? '' : `splitKeyType=[${keyType}], `,
    `splitStart=${side(start)}, splitEnd=${side(end)}, highWatermark=...}`,
    subtask === null ? '' : ` to subtask ${subtask}`,
  ].join('');
}
