import { aroundTags, insideNoise, type Passage } from '../text/passages/passage.ts';
import { quotedPassages, yamlPassages } from '../text/passages/settings.ts';
import { sqlPassages } from '../text/passages/sql.ts';
import { fingerprintOf, type InputReading } from '../text/view.ts';
import { analyseChunks } from './analyse.ts';
import { readChunks } from './formats/index.ts';
import { readKeyColumn, type KeyColumn } from './formats/key-column.ts';
import { CLASS_MARKER } from './formats/log-markers.ts';
import { unusedInQueryResult } from './formats/query-result.ts';
import { readSources } from './predict/sources.ts';
import { chunksRequestOf, type ChunksState } from './state.ts';

/* What the answer about chunks depends on, for a link to withhold the rest. */

/** The options that decide how a table is cut, by the ends of their names. */
const TAKEN_OPTION =
  /(?:^|\.)(?:connector|type|tables|(?:database|table)-name|size|(?:lower|upper)-bound|key-column|mode|enabled)$/;

export function chunksInputReading(chunks: ChunksState, field: string): InputReading | null {
  if (field === 'event') return eventReading(chunks);
  if (field === 'column') return columnReading(chunks);
  if (field === 'source') return logReading(chunks);
  const { job, results, diagnostics } = readSources({ source: '', [field]: chunks[field as 'job' | 'result'] });
  const tables = job?.tables.map(({ name, texts, withoutChunks }) => [name, texts, withoutChunks?.value]);
  const facts = [tables, results.map(({ texts, collation }) => [texts, collation])];
  const reading = fingerprintOf(diagnostics, facts, () => unusedInQueryResult(chunks.result));
  if (!reading || !job) return reading;
  const isOption = (name: string): boolean => TAKEN_OPTION.test(name);
  const passagesIn = (text: string): Passage[] =>
    job.syntax === 'sql' ? sqlPassages(text, { isOption, keyColumns: new Set() }) : yamlPassages(text, isOption);
  return { ...reading, passages: () => insideNoise(chunks.job, (text) => aroundTags(text, passagesIn)) };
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
  const { splitters = [], assignments = [], readings = [], endTime } = input.history ?? {};
  const figures = [...splitters].map(([table, each]) => [table, { ...each, from: 0, to: 0 }, [...each.starts]]);
  const times = [...assignments, ...readings].map(({ id, time }) => [id, time]);
  const reading = fingerprintOf(input.diagnostics, [facts, work, figures, times, endTime], input.unusedParts);
  // A line that is cut off in a chunk is counted as that.
  return (
    reading && {
      ...reading,
      skipped: reading.skipped.filter(({ from, to }) => !CLASS_MARKER.test(source.slice(from, to))),
    }
  );
}
