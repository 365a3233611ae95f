import type { Diagnostic, FindingCode } from '../../core/base/finding.ts';
import { capitalise, count, duration, quote } from '../../core/base/words.ts';
import { INCREMENTAL, type JobTable, OPTION_NAMES } from '../formats/cdc-job.ts';
import { columnNamed } from '../formats/definition/definition.ts';
import { collationNamed } from '../keys/collations.ts';
import { DATABASES } from '../keys/databases.ts';
import { valuesBetween } from '../predict/cutting.ts';
import { formatFactor } from '../predict/explanation.ts';
import type { Prediction } from '../predict/prediction.ts';
import { isSameColumn } from '../predict/typed-figures.ts';
import { adviceOnColumn, betterColumn, type ChunkKey, FAR_MORE_ROWS } from './chunk-key.ts';

/* What may go wrong, by the definition, the job and the splitter's query. None of it is known to have happened. */

export interface Risk extends Diagnostic {
  /** What to change, as a sentence. It also ends `detail`. */
  readonly cure: string;
  /** Set when the figures show that it is so. */
  readonly isFact?: boolean;
}

function risk(
  code: FindingCode,
  title: string,
  why: string,
  cure: string,
  place: Pick<Diagnostic, 'input' | 'span'>,
): Risk {
  return { code, title, detail: `${why} ${cure}`.trim(), cure, ...place };
}

/** The gravest first. */
export function risksOf(prediction: Prediction, key: ChunkKey | undefined): Risk[] {
  const { job, definition, queries } = prediction;
  if (!job && !definition && queries.length === 0) return [];
  if (job?.withoutSnapshot) return [];
  if (job?.notChunked) return [notChunked(job)];
  if (!key) return withoutKey(prediction);
  if (definition && key.name !== 'ROWID' && !columnNamed(definition, key.name)) {
    const cure = adviceOnColumn({ better: betterColumn(definition, undefined, prediction.database)?.name });
    return [
      risk(
        'refused',
        `${quote(definition.name)} has no column ${quote(key.name)}`,
        'Flink CDC refuses such a chunk key.',
        cure,
        { input: definition.input, span: definition },
      ),
    ];
  }
  return [unindexedKey, repeatingKey, collationOfKey, unevenChunking].flatMap((check) => check(prediction, key) ?? []);
}

function notChunked({ notChunked: setting, declared }: JobTable): Risk {
  const why = `${setting === 'default' ? 'With “postgres-cdc”, incremental snapshots are off by default.' : 'Incremental snapshots are off.'} One subtask reads every row, and no checkpoint is taken until it has.`;
  const span = setting === 'default' ? declared : setting;
  return risk('not-chunked', 'The table is read in one piece', why, `Set ${quote(INCREMENTAL)} to true.`, {
    input: 'job',
    span,
  });
}

/** Only MySQL's DDL must declare the key itself. The others take it from the database. */
function withoutKey({ definition, job, database }: Prediction): Risk[] {
  if (!definition && !(job?.declared && database === 'mysql')) return [];
  const cure = adviceOnColumn({ better: definition && betterColumn(definition, undefined, database)?.name });
  const place = definition
    ? { input: definition.input, span: definition }
    : { input: 'job' as const, span: job!.declared };
  return [
    risk('refused', 'The table has no primary key', 'Flink CDC cannot cut it until a column is named.', cure, place),
  ];
}

function unindexedKey({ queries, chunkSize }: Prediction, key: ChunkKey): Risk | undefined {
  if (key.hasIndex !== false) return undefined;
  const far = queries.find(({ rowsExamined = 0 }) => rowsExamined > FAR_MORE_ROWS * chunkSize);
  const cure = `Add an index that starts with ${quote(key.name)}${key.better === undefined ? '' : `, or set ${quote(OPTION_NAMES.column)} to ${quote(key.better)}`}.`;
  if (!far) {
    const why = 'Without one, each chunk’s query reads the whole table, and each query of an uneven split sorts it.';
    return risk(
      'unindexed-key',
      `The definition has no index that starts with ${quote(key.name)}`,
      why,
      cure,
      key.place,
    );
  }
  const why = `That is what a query does without an index that starts with ${quote(key.name)}.`;
  return risk(
    'unindexed-key',
    `The splitter looked at ${count(far.rowsExamined!, 'row')} to find one boundary`,
    why,
    cure,
    { input: 'query', span: far },
  );
}

function repeatingKey({ figures }: Prediction, key: ChunkKey): Risk | undefined {
  const { name, isUnique, primaryKey, isSerial } = key;
  if (isUnique !== false) return undefined;
  const isFirst = primaryKey !== undefined && isSameColumn(primaryKey[0], name);
  const title = `${quote(name)} ${isFirst ? 'is only the first column of the primary key' : 'is not unique'}, so its values may repeat`;
  const why = 'Rows with one value always stay in one chunk, and a reader holds a whole chunk in memory.';
  const values = figures && valuesBetween(figures);
  // The row count is an estimate, which can be off by half.
  if (values !== undefined && figures!.rows > 2n * values) {
    const fact = `${quote(name)} repeats: about ${count(figures!.rows, 'row')} share at most ${count(values, 'value')}`;
    return { ...risk('repeating-key', fact, why, adviceOnColumn(key), key.place), isFact: true };
  }
  return risk(
    'repeating-key',
    title,
    why,
    isSerial
      ? 'The database numbers this column, so values repeat only if inserts set them explicitly.'
      : adviceOnColumn(key),
    key.place,
  );
}

function collationOfKey({ type, definition, collation, given, database }: Prediction, key: ChunkKey): Risk | undefined {
  const isText = definition && given.keyType && type?.field === 'string' && !/^(?:UUID|ENUM)/.test(type.name);
  if (!isText || collationNamed(collation)?.ignoresCase === false) return undefined;
  const why = `${capitalise(DATABASES[database].label)} orders it by ${collation ? quote(collation) : 'its default collation'}, and Flink CDC as Java does. Where the two differ, as for letters in both cases, a change during the snapshot can be lost or repeated.`;
  const cure = key.better === undefined ? 'A numeric chunk key or a binary collation is safe.' : adviceOnColumn(key);
  return risk('collation', `The database and Java may order ${quote(key.name)} differently`, why, cure, key.place);
}

const SLOW_QUERY_MS = 3000;

function unevenChunking(
  { method, type, given, queries, chunkSize, cutting }: Prediction,
  key: ChunkKey,
): Risk | undefined {
  if (method !== 'uneven' && !(queries.length > 0 && method === 'single')) return undefined;
  const isByType = given.keyType !== undefined && type?.hasFactor === false;
  const factor = cutting?.method === 'uneven' ? cutting.factor : null;
  const cause = isByType
    ? `A key of type ${type.name} cannot be split evenly.`
    : factor === null
      ? 'A split is uneven when the key is not an INT, BIGINT or DECIMAL, or when its values are very sparse or repeat a lot.'
      : `Its distribution factor of ${formatFactor(factor)} is outside the bounds.`;
  const times = queries.flatMap(({ millis }) => millis ?? []);
  const longest = times.reduce((a, b) => Math.max(a, b), 0);
  const took =
    times.length > 0 ? ` ${times.length > 1 ? 'The slowest here' : 'This one'} ran for ${duration(longest)}.` : '';
  const what = `${queries.length > 0 ? 'This is the splitter’s query. It' : 'The splitter'} runs once for each chunk, one after another, to find the next ${count(chunkSize, 'key')}.`;
  const fewer = `A larger ${quote(OPTION_NAMES.chunkSize)} takes fewer queries, and more memory for each chunk.`;
  const ofSlow = key.hasIndex
    ? 'With an index it should take well under a second, so look for a lock or a busy database.'
    : `With an index that starts with ${quote(key.name)} it takes well under a second, so check that there is one.`;
  const wantsOther = key.isUnique === false || (isByType && key.better !== undefined);
  const cure = longest > SLOW_QUERY_MS ? ofSlow : wantsOther ? adviceOnColumn(key) : fewer;
  const place = queries[0] ? { input: 'query' as const, span: queries[0] } : key.place;
  return risk(
    'uneven-chunking',
    'The split is uneven, with one query for each chunk',
    `${what} ${cause}${took}`,
    cure,
    place,
  );
}
