import { quote } from '../../core/base/words.ts';
import type { ChunkAnalysis } from '../analyse.ts';
import { DATABASES } from '../keys/databases.ts';
import { type Offered, queriesOf } from '../predict/offers.ts';

/* The one thing that would sharpen the answer most. */

export interface NextStep {
  /** A sentence. */
  readonly text: string;
  readonly query?: Offered;
  /** The table to look at. */
  readonly table?: string;
  /** Whether typing the figures would do as well. */
  readonly takesFigures?: true;
}

export function nextStepOf(analysis: ChunkAnalysis): NextStep | undefined {
  const { prediction, chunks, runs, diagnoses, isPredicted, history, hasFailed, findings, key } = analysis;
  const { definition, database, figures, real, method, job, given } = prediction;
  const [diagnosis] = diagnoses;
  const isReadable = database === 'mysql' || database === 'postgres';
  if ((hasFailed && findings[0]?.code !== 'needs-value') || job?.notChunked || job?.withoutSnapshot) return undefined;
  if (diagnosis?.table && diagnosis.table !== analysis.table)
    return {
      text: `The chunk with the problem is in another table, ${quote(diagnosis.table)}.`,
      table: diagnosis.table,
    };
  if (diagnosis && !diagnosis.isLikely) return undefined;
  const queries = queriesOf(prediction);
  const isPattern = /[\\*|[]/.test(given.table?.text ?? '');
  const name = given.table ? `${isPattern ? 'a table that matches ' : ''}${quote(given.table.text)}` : 'the table';
  const how = { mysql: '“SHOW CREATE TABLE” prints', postgres: '“pg_dump --schema-only --table” prints' };
  const ofDefinition = !definition &&
    (isReadable || database === 'other') && {
      text: `Paste the definition of ${name}, as ${isReadable && (key ?? job) ? how[database] : '“SHOW CREATE TABLE” or “pg_dump” prints'} it. It shows whether the chunk key repeats or lacks an index.`,
    };
  const ofKeys = !real &&
    figures &&
    queries && {
      text: `Paste the result of this query, to see ${method === 'uneven' ? 'the boundaries' : 'whether the ids cluster'}.`,
      query: queries.keys,
    };
  const { label, rowsFrom } = DATABASES[database];
  const column = key ? quote(key.name) : 'the chunk key';
  const wanted = key?.name === 'ROWID' ? 'the' : `the minimum and the maximum of ${column}, and the`;
  const ofFigures: NextStep | false = prediction.count === null && {
    takesFigures: true,
    ...(queries
      ? { text: `Run this on ${label} and paste its result, to get the chunks.`, query: queries.figures }
      : {
          text: `To get the chunks, bring ${wanted} row count that ${label} has in ${rowsFrom === 'the catalog' ? rowsFrom : quote(rowsFrom)}.`,
        }),
  };
  const hasReaders = history.readings.length > 0;
  const hasLoggedChunks = (chunks.length > 0 && !isPredicted) || analysis.lost.length > 0;
  const ofReaders = {
    text: 'Add the TaskManagers’ logs, whose “Finished exporting” lines have each chunk’s rows and time.',
  };
  const ofJobManager = {
    text: 'Add the JobManager’s log, which has each chunk’s boundaries and the splitter’s figures.',
  };
  const [failure] = history.failures;
  if (failure?.stage === 'stream' && runs.length === 0) return undefined;
  if (failure && !hasLoggedChunks && !hasReaders) {
    if (failure.stage === 'splitter') return ofDefinition || ofFigures || undefined;
    if (!definition)
      return failure.stage === 'assigner'
        ? ofJobManager
        : {
            text: 'Add the whole log of the TaskManager that failed, and the JobManager’s. They show which chunk it was, and its rows. Without those, paste the table’s “CREATE TABLE”.',
          };
  }

  if (hasLoggedChunks && !hasReaders && analysis.format.isSieved) return ofReaders;
  if (hasReaders && chunks.length + analysis.lost.length === 0) return ofJobManager;
  if (diagnosis) return ofDefinition || ofKeys || undefined;
  if (hasLoggedChunks) return undefined;
  if (!key && !figures) return ofDefinition || ofFigures || undefined;
  return (prediction.queries.length > 0 && ofDefinition) || ofFigures || (method !== 'single' && ofKeys) || undefined;
}
