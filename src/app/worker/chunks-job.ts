import { analyseChunks } from '../../chunks/analyse.ts';
import { readKeyColumn } from '../../chunks/formats/key-column.ts';
import { chunksResult, type ChunksResult } from '../../chunks/result.ts';
import { readTableChunks, type ChunksRequest } from '../../chunks/table-chunks.ts';
import { keepLast } from '../../core/base/keep-last.ts';

const tableFor = keepLast(readTableChunks, ({ source, format, table, keyType }: ChunksRequest) => [
  source,
  format,
  table,
  keyType,
]);
const columnFor = keepLast(readKeyColumn, ({ text, name, keyType, collation, database }) => [
  text,
  name,
  keyType,
  collation,
  database,
]);

export function chunksJob(request: ChunksRequest, report: (phase: string) => void): ChunksResult {
  report('Reading the chunks');
  const analysis = analyseChunks(request, tableFor(request), columnFor);
  report('Laying out the picture');
  return chunksResult(request, analysis);
}
