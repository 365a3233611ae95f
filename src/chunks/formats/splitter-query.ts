import { type Span, syntaxError } from '../../core/base/finding.ts';
import { MIB } from '../../core/base/limits.ts';
import { type Fit, FIT } from '../../text/detection.ts';
import type { Database } from '../keys/databases.ts';
import { CLASS_MARKER } from './log-markers.ts';

/* The query by which an uneven split finds each boundary, as a database shows it. */

export interface SplitterQuery extends Span {
  readonly database: Database;
  readonly table: string;
  readonly column: string;
  /** Undefined where the text is cut off before it, or has a placeholder. */
  readonly chunkSize: string | undefined;
  /** How long it ran, or has run so far. */
  readonly millis: number | undefined;
  readonly rowsExamined: number | undefined;
}

const NAME = String.raw`(?:\x60[^\x60\n]{1,200}\x60|"[^"\n]{1,200}"|\[[^\]\n]{1,200}\]|[\w$]{1,200})`;
const GAP = String.raw`\s{0,40}`;
/** Postgres casts a uuid to text for MAX. */
const HEAD = new RegExp(
  String.raw`SELECT\s{1,40}MAX${GAP}\(${GAP}\(?(?<outer>${NAME})(?:\)::text)?${GAP}\)${GAP}FROM${GAP}\(${GAP}SELECT\s{1,40}` +
    String.raw`(?:TOP${GAP}\(${GAP}(?<top>[\w?@]{1,20})${GAP}\)${GAP})?(?<column>${NAME})${GAP}FROM\s{1,40}(?<table>${NAME}(?:${GAP}\.${GAP}${NAME}){0,2})`,
  'gi',
);
const TAIL =
  /^\s*WHERE\s[^]*?\sORDER\s+BY\s+\S+(?:\s+ASC)?\s*(?:LIMIT\s+(?<limit>[\d?$]+)|FETCH\s+FIRST\s+(?<fetch>[\d?]+)|\)\s*WHERE\s+ROWNUM\s*<=\s*(?<rownum>[\d?:]+)|\))/i;
const REACH = 1000;

const unquoted = (name: string): string => name.replace(/^[`"[]|[`"\]]$/g, '');

function splitterQueriesIn(text: string): SplitterQuery[] {
  let lastEnd = 0;
  return [...text.matchAll(HEAD)].flatMap(({ 0: head, index, groups }) => {
    const { outer, column, table, top } = groups!;
    const after = text.slice(index + head.length, index + head.length + REACH).split(/SELECT\s/i, 1)[0]!;
    // A process list cuts a query off after 100 characters.
    const isOnKey =
      `${after.trimStart().replace(/\s+/g, ' ').toUpperCase()}`.startsWith(`WHERE ${column!.toUpperCase()} >=`) ||
      /^[^\n)>=<]{0,200}(?:\||$)/m.test(after.split('\n', 1)[0]!.trim() || ')');
    if (unquoted(outer!) !== unquoted(column!) || !(isOnKey || after.trim() === '')) return [];
    const tail = TAIL.exec(after);
    const { limit, fetch, rownum } = tail?.groups ?? {};
    const before = text.slice(Math.max(lastEnd, index - REACH), index);
    lastEnd = index + head.length + (tail?.[0].length ?? 0);
    const size = top ?? limit ?? fetch ?? rownum ?? '';
    return {
      database: top
        ? 'sqlserver'
        : fetch
          ? 'db2'
          : rownum || unquoted(column!) === 'ROWID'
            ? 'oracle'
            : column!.startsWith('"')
              ? 'postgres'
              : 'mysql',
      table: table!.match(new RegExp(NAME, 'g'))!.map(unquoted).join('.'),
      column: unquoted(column!),
      chunkSize: /^\d+$/.test(size) ? size : undefined,
      ...costIn(before),
      from: index,
      to: lastEnd,
    };
  });
}

/** From a slow log's header, Postgres's log, or a process list in rows or in `\G` form. */
function costIn(before: string): Pick<SplitterQuery, 'millis' | 'rowsExamined'> {
  const last = (pattern: RegExp): string | undefined => [...before.matchAll(pattern)].at(-1)?.[1];
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const seconds =
    last(/\bQuery_time: ([\d.]+)/g) ??
    /\b(?:Query|Execute)[ \t|,]+(\d+)[ \t|,]/.exec(line)?.[1] ??
    last(/^ {0,20}Time: (\d+)$/gm);
  const millis = seconds === undefined ? /\bduration: ([\d.]+) ms/.exec(line)?.[1] : 1000 * Number(seconds);
  const examined = last(/\bRows_examined: (\d+)/g);
  return {
    millis: millis === undefined ? undefined : Number(millis),
    rowsExamined: examined === undefined ? undefined : Number(examined),
  };
}

/** A script with such a query in it is a job. */
export function fitOfSplitterQuery(text: string): Fit {
  const head = text.slice(0, MIB);
  return /\bMAX\b/i.test(head) &&
    !/'connector/.test(head) &&
    !CLASS_MARKER.test(head) &&
    splitterQueriesIn(head).length > 0
    ? FIT.certain
    : FIT.none;
}

export function readSplitterQueries(text: string): SplitterQuery[] {
  const queries = splitterQueriesIn(text);
  if (queries.length > 0) return queries;
  throw syntaxError(
    'Expected the splitter’s query',
    { from: 0, to: 1 },
    'It starts with “SELECT MAX(k) FROM (SELECT k FROM”.',
  );
}
