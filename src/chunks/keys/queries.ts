import { formatDate, formatTime, formatTimestamp, NANOS_PER_DAY } from '../../core/base/calendar.ts';
import { formatDecimal } from '../../core/base/decimal.ts';
import { toHex } from '../../core/keys/encodings.ts';
import { keyOfText } from '../../core/keys/key.ts';
import { backticked, sqlString } from '../../core/sql/tokens.ts';
import type { Database } from './databases.ts';
import type { ChunkBounds, SplitInfo } from './lookup.ts';
import type { SplitKey, SplitValue } from './split-value.ts';

export interface KeyedTable {
  /** `database.table`, or empty when unknown. */
  readonly table: string;
  readonly column: string | null;
  /** All but MySQL get standard SQL. */
  readonly database: Database;
}

const isMySql = ({ database }: KeyedTable): boolean => database === 'mysql';

/** A backslash means one thing or another by `sql_mode`, so such strings go as hex. */
function stringLiteral(text: string): string {
  return /[\\\p{Cc}]/u.test(text) ? `_utf8mb4 X'${toHex(keyOfText(text))}'` : sqlString(text);
}

function literal(field: SplitValue): string {
  switch (field.kind) {
    case 'number':
      return formatDecimal(field.value);
    case 'string':
      return stringLiteral(field.text);
    case 'binary':
      return `X'${toHex(field.value)}'`;
    case 'clock':
      return sqlString(formatTime(field.value));
    case 'instant':
      return sqlString(
        field.type === 'date'
          ? formatDate(field.value / NANOS_PER_DAY)
          : formatTimestamp(field.value).replace('T', ' '),
      );
  }
}

function standardLiteral(field: SplitValue): string {
  if (field.kind === 'string') return sqlString(field.text);
  return field.kind === 'instant' || field.kind === 'clock'
    ? `${field.type.toUpperCase()} ${literal(field)}`
    : literal(field);
}

function identifier(place: KeyedTable, name: string): string {
  if (isMySql(place)) return backticked(name);
  return name === 'ROWID' ? name : `"${name.replaceAll('"', '""')}"`;
}

function tuple(items: readonly string[]): string {
  return items.length === 1 ? items[0]! : `(${items.join(', ')})`;
}

function comparison(place: KeyedTable, operator: string, key: SplitKey): string {
  const names = key.map((_, at) => identifier(place, key.length === 1 ? columnOf(place) : `split_key_${at + 1}`));
  return `${tuple(names)} ${operator} ${tuple(key.map(isMySql(place) ? literal : standardLiteral))}`;
}

function condition(place: KeyedTable, { splitStart, splitEnd }: ChunkBounds): string {
  return (
    [splitStart && comparison(place, '>=', splitStart), splitEnd && comparison(place, '<', splitEnd)]
      .filter(Boolean)
      .join(' AND ') || (isMySql(place) ? 'TRUE' : '1 = 1')
  );
}

function nameParts(place: KeyedTable): string[] {
  const { table } = place;
  if (!isMySql(place)) return (table || 'your_table').split('.').slice(-2);
  const dot = table.indexOf('.');
  return dot < 0 ? [table || 'your_table'] : [table.slice(0, dot), table.slice(dot + 1)];
}

function tableName(place: KeyedTable): string {
  return nameParts(place)
    .map((part) => identifier(place, part))
    .join('.');
}

function columnOf({ column }: KeyedTable): string {
  return column ?? 'split_key';
}

function reminder({ column }: KeyedTable): string {
  return column === null ? '-- The text names no key column: put its name in place of split_key.\n' : '';
}

export function selectOfChunk(place: KeyedTable, chunk: ChunkBounds): string {
  return `${reminder(place)}SELECT * FROM ${tableName(place)}\nWHERE ${condition(place, chunk)};`;
}

/** For a view of `information_schema`. */
function ofTable(place: KeyedTable): string {
  const parts = nameParts(place);
  const schema = parts.length > 1 ? stringLiteral(parts[0]!) : 'DATABASE()';
  return `TABLE_SCHEMA = ${schema} AND TABLE_NAME = ${stringLiteral(parts.at(-1)!)}`;
}

function keyExpression(place: KeyedTable, isBinary: boolean, around = (name: string): string => name): string {
  const key = around(identifier(place, columnOf(place)));
  if (!isBinary) return key;
  return isMySql(place) ? `CONCAT('0x', HEX(${key}))` : `'0x' || encode(${key}, 'hex')`;
}

/** Postgres has no MIN of a uuid or of bytes, so the ends are found by order. */
function postgresFiguresQuery(place: KeyedTable, isBinary: boolean): string {
  const [from, key] = [tableName(place), identifier(place, columnOf(place))];
  const end = (order: string): string =>
    `(SELECT ${keyExpression(place, isBinary)} FROM ${from} WHERE ${key} IS NOT NULL ORDER BY ${key} ${order} LIMIT 1)`;
  return `${reminder(place)}SELECT n.nspname || '.' || c.relname AS table_name, a.attname AS key_column,
  format_type(a.atttypid, a.atttypmod) AS key_type,
  CASE o.collname WHEN 'default' THEN (SELECT datcollate::text FROM pg_database WHERE datname = current_database())
    ELSE o.collname::text END AS key_collation,
  ${end('ASC')} AS min_key,
  ${end('DESC')} AS max_key,
  c.reltuples::bigint AS row_estimate
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace
  LEFT JOIN pg_collation o ON o.oid = a.attcollation
WHERE a.attrelid = ${sqlString(from)}::regclass AND a.attname = ${sqlString(columnOf(place))};`;
}

/** One row with the figures that the splitter asks for. Its row count is the same estimate. */
export function figuresQuery(place: KeyedTable, isBinary: boolean): string {
  if (!isMySql(place)) return postgresFiguresQuery(place, isBinary);
  const from = tableName(place);
  const end = (name: string): string =>
    `(SELECT ${keyExpression(place, isBinary, (key) => `${name}(${key})`)} FROM ${from})`;
  return `${reminder(place)}SELECT CONCAT(TABLE_SCHEMA, '.', TABLE_NAME) AS table_name, COLUMN_NAME AS key_column,
  COLUMN_TYPE AS key_type, COLLATION_NAME AS key_collation,
  ${end('MIN')} AS min_key,
  ${end('MAX')} AS max_key,
  (SELECT TABLE_ROWS FROM information_schema.TABLES WHERE ${ofTable(place)}) AS row_estimate
FROM information_schema.COLUMNS
WHERE ${ofTable(place)} AND COLUMN_NAME = ${stringLiteral(columnOf(place))};`;
}

const WANTED_SAMPLE = 20_000;

/** It reads the whole index of the column. */
export function sampleQuery(place: KeyedTable, isBinary: boolean, header: string, rows: bigint | undefined): string {
  const share = rows === undefined ? 0.01 : Number((WANTED_SAMPLE / Math.max(1, Number(rows))).toPrecision(2));
  const ownName = isBinary ? ` AS ${identifier(place, columnOf(place))}` : '';
  return `${reminder(place)}SELECT ${keyExpression(place, isBinary)}${share < 1 ? ` AS ${header}` : ownName}
FROM ${tableName(place)}${share < 1 ? ` WHERE ${isMySql(place) ? 'RAND' : 'random'}() < ${share}` : ''};`;
}

/** Asks MySQL for the column's collation, and which of some chunks reads the row. */
export function collationQueries(place: KeyedTable, key: SplitKey, chunks: readonly SplitInfo[]): string {
  const tests = chunks.map((chunk) => `${condition(place, chunk)} AS ${backticked(`in ${chunk.splitId}`)}`);
  return `${reminder(place)}SELECT COLLATION_NAME FROM information_schema.COLUMNS
WHERE ${ofTable(place)}
  AND COLUMN_NAME = ${stringLiteral(columnOf(place))};
SELECT ${tests.join(',\n  ') || '*'}
FROM ${tableName(place)} WHERE ${comparison(place, '=', key)};`;
}
