import type { Span } from '../core/base/finding.ts';
import { blank } from '../text/noise.ts';
import { aroundTags, commentAt, insideNoise, type Passage, passageAt } from '../text/passages/passage.ts';
import { quotedPassages, yamlPassages } from '../text/passages/settings.ts';
import { sqlPassages } from '../text/passages/sql.ts';
import { fingerprintOf, type InputReading } from '../text/view.ts';
import { analyseChunks } from './analyse.ts';
import { readDefinitions } from './formats/definition/definition.ts';
import { readChunks } from './formats/index.ts';
import { readKeyColumn, type KeyColumn } from './formats/key-column.ts';
import { CLASS_MARKER } from './formats/log-markers.ts';
import { unusedInQueryResult } from './formats/query-result.ts';
import { readSources } from './predict/sources.ts';
import { chunksRequestOf, type ChunksState } from './state.ts';

/* What the answer about chunks depends on, for a link to withhold the rest. */

/** The options that decide how a table is cut, by the ends of their names. */
const TAKEN_OPTION =
  /(?:^|\.)(?:connector|type|tables|(?:database|schema|table)-name|size|(?:lower|upper)-bound|key-column|mode|enabled)$/;

export function chunksInputReading(chunks: ChunksState, field: string): InputReading | null {
  if (field === 'event') return eventReading(chunks);
  if (field === 'column') return columnReading(chunks);
  if (field === 'source') return logReading(chunks);
  const { diagnostics, ...sources } = readSources({
    source: '',
    [field]: chunks[field as 'job' | 'result' | 'definition' | 'query'],
  });
  const { job, queries } = sources;
  const withoutPlaces = (name: string, value: unknown): unknown =>
    name === 'from' || name === 'to' ? undefined : value instanceof Map ? [...value] : value;
  const reading = fingerprintOf(diagnostics, JSON.stringify(sources, withoutPlaces), () =>
    unusedInQueryResult(chunks.result),
  );
  if (reading && field === 'definition') return { ...reading, passages: () => definitionPassages(chunks.definition) };
  if (reading && field === 'query') return { ...reading, passages: () => queryPassages(chunks.query, queries) };
  if (!reading || !job) return reading;
  const isOption = (name: string): boolean => TAKEN_OPTION.test(name);
  const passagesIn = (text: string): Passage[] =>
    job.syntax === 'sql' ? sqlPassages(text, { isOption, keyColumns: new Set() }) : yamlPassages(text, isOption);
  return { ...reading, passages: () => insideNoise(chunks.job, (text) => aroundTags(text, passagesIn)) };
}

/** Every line of the other statements, and the strings and comments of those that are read. */
function definitionPassages(text: string): Passage[] {
  const { used, literals } = readDefinitions(text);
  const inside = literals.flatMap((word) =>
    word.kind === 'comment'
      ? commentAt(text, word).map((passage): Passage => ({ ...passage, kind: 'literal' }))
      : passageAt(text, { from: word.from + 1, to: word.to - 1 }, 'literal'),
  );
  return [...passagesAround(text, used), ...inside].sort((a, b) => a.from - b.from);
}

/** A process list has users, hosts and other queries beside it, and the query itself starts from a row's key. */
function queryPassages(text: string, queries: readonly Span[]): Passage[] {
  const keys = queries.flatMap(({ from, to }) => {
    const found = /(?<=>= ?\(?')[^\n]*(?=')/.exec(text.slice(from, to));
    return found
      ? passageAt(text, { from: from + found.index, to: from + found.index + found[0].length }, 'literal')
      : [];
  });
  return [...passagesAround(text, queries, /[^\n|\t]+/g), ...keys].sort((a, b) => a.from - b.from);
}

function passagesAround(text: string, used: readonly Span[], piece = /[^\n]+/g): Passage[] {
  return [...used, { from: text.length }].flatMap(({ from: end }, at) => {
    const start = used[at - 1]?.to ?? 0;
    // A semicolon that ends a statement stays.
    const gap = text.slice(start, end).replace(/^[^\n;]{0,20};/, blank);
    return [...gap.matchAll(piece)].flatMap(({ 0: own, index }) =>
      passageAt(text, { from: start + index + own.search(/\S|$/), to: start + index + own.length }, 'line'),
    );
  });
}

/** Which column holds the keys, and of what type, is known only from the other inputs. */
function columnReading(chunks: ChunksState): InputReading | null {
  const request = { ...chunksRequestOf(chunks), keys: [], table: chunks.columnOf ?? chunks.table ?? undefined };
  let column: KeyColumn | undefined;
  analyseChunks(request, undefined, (asked) => (column = readKeyColumn(asked)));
  column ??= readKeyColumn({ text: chunks.column, name: undefined, keyType: undefined, collation: undefined });
  const { sorted, diagnostics, unusedParts } = column;
  return fingerprintOf(diagnostics, [sorted?.keys, sorted?.type.name, sorted?.isCalledSample], unusedParts);
}

function eventReading(chunks: ChunksState): InputReading | null {
  const { event, keyType } = analyseChunks({ ...chunksRequestOf(chunks), keys: [] });
  const column = chunks.eventColumn ?? keyType.column;
  const isTaken = (name: string): boolean => name === column || /^(?:op|db|schema|table)$/.test(name);
  const passages = (): Passage[] => insideNoise(chunks.event, (text) => quotedPassages(text, isTaken));
  return event?.failure === null ? { ...fingerprintOf([], event)!, passages } : null;
}

function logReading({ source, format }: ChunksState): InputReading | null {
  const { input } = readChunks(source, format ?? undefined);
  const facts = input.chunks.map(({ id, table, keyType, start, end }) => [id, table, keyType, start, end]);
  const work = [...input.work].map(([id, { records, millis }]) => [id, records, millis]);
  const { splitters = [], assignments = [], readings = [], failures = [], endTime } = input.history ?? {};
  const figures = [...splitters].map(([table, each]) => [table, { ...each, from: 0, to: 0 }, [...each.starts]]);
  const times = [...assignments, ...readings].map(({ id, time }) => [id, time]);
  const reading = fingerprintOf(
    input.diagnostics,
    [facts, work, figures, times, endTime, failures.map((each) => ({ ...each, from: 0, to: 0 }))],
    input.unusedParts,
  );
  // A line that is cut off in a chunk is counted as that.
  return (
    reading && {
      ...reading,
      skipped: reading.skipped.filter(({ from, to }) => !CLASS_MARKER.test(source.slice(from, to))),
    }
  );
}
