import { syntaxError } from '../core/base/finding.ts';
import { count, quote } from '../core/base/words.ts';
import type { Database } from './keys/databases.ts';
import { compareValues, parseSplitValue, withArticle, type SplitKey, type FieldType } from './keys/split-value.ts';
import type { RawChunk } from './formats/model.ts';

export interface KeyType {
  readonly column: string | null;
  readonly types: readonly FieldType[];
  /** MySQL, unless some input says otherwise. */
  readonly database: Database;
  readonly origin: 'logged' | 'inferred' | 'chosen' | 'given';
  /** As the log names it. */
  readonly sqlType?: string;
  /** Where an input gives it. */
  readonly collation?: string;
  /** Of a logged DECIMAL. */
  readonly scale: number | null;
}

const SQL_TYPES: readonly (readonly [RegExp, FieldType])[] = [
  [/^(?:TINY|SMALL|BIG)?INT(?:EGER)?\b/, 'integer'],
  [/^(?:DECIMAL|FLOAT|DOUBLE)/, 'decimal'],
  [/^(?:VAR)?CHAR|^STRING/, 'string'],
  [/^TIMESTAMP/, 'timestamp'],
  [/^TIME/, 'time'],
  [/^DATE/, 'date'],
  [/^(?:VAR)?BINARY|^BYTES/, 'binary'],
];

function isFromMySql(chunks: readonly RawChunk[]): boolean {
  return chunks.some(({ form }) => form === 'MySqlSnapshotSplit');
}

/** A chunk that is not among the `readable` may still name the type. */
export function keyTypeOf(
  chunks: readonly RawChunk[],
  readable: readonly RawChunk[],
  chosen: FieldType | undefined,
): KeyType {
  const declared = chunks.find(({ keyType }) => keyType !== null)?.keyType ?? '';
  // Markdown eats the backticks of a line that is quoted in an issue.
  const [, quoted, bare, sql = ''] = /^(?:`((?:[^`]|``)*)`|(\S+)) (.*)/.exec(declared) ?? [];
  const column = quoted?.replaceAll('``', '`') ?? bare ?? null;
  const logged =
    column === 'ROWID' && !isFromMySql(chunks) ? 'rowid' : SQL_TYPES.find(([pattern]) => pattern.test(sql))?.[1];
  const sample = chunks.find(({ start, end }) => start ?? end);
  const arity = (sample?.start ?? sample?.end)?.length ?? 1;
  const scale = /^DECIMAL\(\d+, *(\d+)/.exec(sql)?.[1];
  const originUnlessChosen = logged ? 'logged' : 'inferred';
  return {
    column,
    database:
      isFromMySql(chunks) || !chunks.some(({ form }) => form === 'SnapshotSplit')
        ? 'mysql'
        : logged === 'rowid'
          ? 'oracle'
          : 'other',
    types: Array.from(
      { length: arity },
      (_, field) => (field === 0 ? (chosen ?? logged) : undefined) ?? inferType(readable, field),
    ),
    origin: chosen ? 'chosen' : originUnlessChosen,
    sqlType: logged && logged !== 'rowid' ? sql.replace(/ NOT NULL$/, '') : undefined,
    scale: scale === undefined ? null : Number(scale),
  };
}

/** The narrowest type that reads every boundary, unless the chunks are in order only as strings. */
function inferType(chunks: readonly RawChunk[], field: number): FieldType {
  const texts = chunks.flatMap(({ start, end }) => [start?.[field], end?.[field]]).filter((text) => text !== undefined);
  const areAll = (pattern: RegExp): boolean => texts.length > 0 && texts.every((text) => pattern.test(text));
  // Bytes as Java's `Arrays.toString` prints them.
  if (areAll(/^\[-?\d{1,3}(?:, -?\d{1,3})*\]$/)) return 'binary';
  if (areAll(/^AA[A-Za-z0-9+/]{4}AA[A-Za-z0-9+/]{10}$/)) return 'rowid';
  // No number prints with a leading zero.
  const reads = (type: FieldType, text: string): boolean =>
    parseSplitValue(type, text) !== null && !((type === 'integer' || type === 'decimal') && /^-?0\d/.test(text));
  const type = (['integer', 'decimal', 'date', 'timestamp', 'time'] as const).find(
    (each) => texts.length > 0 && texts.every((text) => reads(each, text)),
  );
  const isOrderedAs = (each: FieldType): boolean =>
    chunks.every(
      ({ start, end }) =>
        !start?.[0] ||
        !end?.[0] ||
        compareValues(parseSplitValue(each, start[0])!, parseSplitValue(each, end[0])!) <= 0,
    );
  return !type || (field === 0 && !isOrderedAs(type) && isOrderedAs('string')) ? 'string' : type;
}

export function typedBoundary(
  fields: readonly string[] | null,
  { types, origin }: KeyType,
  chunk: RawChunk,
): SplitKey | null {
  if (fields && fields.length !== types.length) {
    throw syntaxError(
      `A boundary of ${quote(chunk.id)} has ${count(fields.length, 'field')}, but the others have ${types.length}`,
      chunk,
    );
  }
  return (
    fields?.map((text, field) => {
      const value = parseSplitValue(types[field]!, text);
      if (!value)
        throw syntaxError(
          `The boundary ${quote(text)} is not ${withArticle(types[field]!)}`,
          chunk,
          `That is the ${origin} type of the split key.`,
        );
      return value;
    }) ?? null
  );
}
