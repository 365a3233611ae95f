import * as v from 'valibot';
import {
  errorSchema,
  type RowsReply,
  type RowsRequest,
  rowsSchema,
  samplesSchema,
  type StatusReply,
  statusSchema,
  tablesSchema,
} from '../../api/routes.ts';
import { formatTimestamp } from '../../core/base/calendar.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { count } from '../../core/base/words.ts';
import { joinKeys, keyOfText, type Key } from '../../core/keys/key.ts';
import { intersect } from '../../core/ranges/intersect.ts';
import { formatRange, parseRange, quoteRange } from '../../core/ranges/notation.ts';
import { isWholeTable, type RowRange, truncateStartOpen, WHOLE_TABLE } from '../../core/ranges/range.ts';
import type { InputOrigin } from '../../core/view/fields.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { writeKeyLines } from '../../tables/keys/write-keys.ts';
import { writeCbtOutput } from '../../tables/rows/cbt-output.ts';
import {
  holdsOwnText,
  mainSlot,
  originOf,
  showing,
  type Slot,
  textIn,
  withFields,
  withNewText,
  withOrigin,
} from '../../document/inputs.ts';
import { writeSamples } from '../../tables/samples/sample-table.ts';
import { withoutExampleJob } from '../examples/examples.ts';
import { KEY_LIST, offeringUndo, SAMPLES } from '../state/actions.ts';
import { notify } from '../state/notices.ts';
import { change, currentDocument } from '../state/store.ts';
import { proxyToken } from './token.ts';

const [PEEKED_ROWS, MORE_ROWS] = [20, 100];
/** With fewer samples, a table is small enough for its keys to make a better map. */
const FEW_SAMPLES = 32;
const MOST_KEY_PAGES = 5;

export interface LiveTable {
  readonly status: StatusReply;
  readonly table: string;
  readonly signal: AbortSignal;
}

async function ask<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
  signal?: AbortSignal,
  body?: RowsRequest,
): Promise<v.InferOutput<Schema>> {
  const headers = { Authorization: `Bearer ${proxyToken()}`, ...(body && { 'Content-Type': 'application/json' }) };
  const reply: unknown = await fetch(`api/${path}`, {
    headers,
    signal,
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  })
    .then((response) => response.json())
    .catch(() => null);
  signal?.throwIfAborted();
  if (v.is(errorSchema, reply)) throw new Error(reply.error.message);
  if (!v.is(schema, reply))
    throw new Error(
      'The proxy’s answer was incomplete. If it has stopped, start it again and open the URL that it prints.',
    );
  return reply;
}

const bytesOf = (base64: string): Key => atob(base64) as Key;

export function fetchStatus(): Promise<StatusReply> {
  return ask('status', statusSchema);
}

export async function fetchTables(signal: AbortSignal): Promise<string[]> {
  return (await ask('tables', tablesSchema, signal)).tables;
}

function originOfTable({ status: { project, instance, emulator }, table }: LiveTable): InputOrigin {
  const time = new Date().toISOString().replace(/T(\d\d:\d\d).*/, ' $1 UTC');
  const label = `Fetched ${time} from ${project} / ${instance} / ${table}${emulator ? ' (emulator)' : ''}`;
  return { kind: 'live', label, table: { project, instance, table } };
}

async function fetchSamples({ table, signal }: LiveTable): Promise<{ text: string; keys: number }> {
  const { samples } = await ask(`tables/${encodeURIComponent(table)}/samples`, samplesSchema, signal);
  const text = writeSamples(
    samples.map(({ rowKey, offsetBytes }) => ({ key: bytesOf(rowKey), offsetBytes: BigInt(offsetBytes) })),
  );
  return { text: samples.length > 0 ? text : '', keys: samples.filter(({ rowKey }) => rowKey !== '').length };
}

export async function fillSamples(source: LiveTable): Promise<void> {
  const { text, keys } = await fetchSamples(source);
  if (text === '') return notify({ topic: 'work', text: `${source.table} gave no samples, so yours are unchanged.` });
  offeringUndo(`Fetched ${count(keys, 'sampled key')}.`, () =>
    change('fetching samples', (document) => withNewText(document, SAMPLES, text, originOfTable(source))),
  );
}

/** An example gives way to the table, and the user's own job and keys stay. */
export async function fillMap(source: LiveTable): Promise<void> {
  const samples = await fetchSamples(source);
  const wantsKeys = samples.keys < FEW_SAMPLES && !holdsOwnText(currentDocument(), KEY_LIST);
  const page = wantsKeys ? await fetchRows(source, [WHOLE_TABLE], 'keys', MOST_KEY_PAGES * LIMITS.liveRows) : undefined;
  const opened = (document: PlanDocument): PlanDocument => {
    const next = withFields(
      withNewText(withoutExampleJob(document), SAMPLES, samples.text, originOfTable(source)),
      'scan',
      {
        viewport: null,
        selection: null,
      },
    );
    if (page?.rows.length) return withNewText(next, KEY_LIST, textOfRows(page.rows, 'keys'), page.origin);
    // Keys that were fetched before are another table's.
    return holdsOwnText(next, KEY_LIST) ? next : withFields(withNewText(next, KEY_LIST, ''), 'scan', { keys: null });
  };
  const keys = page?.rows.length
    ? ` It has few samples, so ${describePage(page, 'key')} were read too. ${KEPT_PRIVATE}`
    : '';
  const said =
    samples.keys + (page?.rows.length ?? 0) === 0 ? `${source.table} has no rows.` : `Opened ${source.table}.${keys}`;
  offeringUndo(said, () => change('opening a table', opened));
}

/** As cbt prints one: `2026/03/04-05:06:07.089000`. */
function cbtTimestamp(micros: bigint): string {
  return formatTimestamp(micros * 1000n, 6)
    .replace(/^\W/, '')
    .replaceAll('-', '/')
    .replace('T', '-');
}

type Wanted = 'rows' | 'keys';

interface RowsPage {
  readonly rows: RowsReply['rows'];
  /** With the ranges that are left, if the read stopped early. */
  readonly origin: InputOrigin;
}

const KEPT_PRIVATE = 'They stay out of links unless you include them.';

async function fetchRows(
  source: LiveTable,
  ranges: readonly RowRange[],
  what: Wanted,
  most: number,
): Promise<RowsPage> {
  const rows: RowsReply['rows'] = [];
  let rest = ranges;
  do {
    const reply = await ask(`tables/${encodeURIComponent(source.table)}/rows`, rowsSchema, source.signal, {
      ranges: rest.map(formatRange),
      limit: Math.min(LIMITS.liveRows, most),
      ...(what === 'keys' && { keysOnly: true }),
    });
    const last = reply.rows.at(-1);
    if (reply.truncated && !last) throw new Error('The next row alone is over the limit of 16 MiB.');
    rows.push(...reply.rows);
    rest = reply.truncated ? intersect(rest, [truncateStartOpen(WHOLE_TABLE, bytesOf(last!.key))]) : [];
  } while (what === 'keys' && rest.length > 0 && rows.length < most);
  return {
    rows,
    origin: {
      ...originOfTable(source),
      isPrivate: true,
      isOfRanges: !isWholeTable(ranges),
      ...(rest.length > 0 && { rest: rest.map(formatRange) }),
    },
  };
}

function textOfRows(rows: RowsReply['rows'], what: Wanted): string {
  // With a header, no key can be taken for one, and nothing in a key for a separator.
  if (what === 'keys') return `rowkey\n${writeKeyLines(rows.map(({ key }) => bytesOf(key)))}`;
  return writeCbtOutput(
    rows.map(({ key, cells }) => ({
      key: bytesOf(key),
      cells: cells.map(({ family, qualifier, timestampMicros, value }) => ({
        column: joinKeys(keyOfText(`${family}:`), bytesOf(qualifier)),
        value: bytesOf(value),
        timestamp: cbtTimestamp(BigInt(timestampMicros)),
      })),
    })),
  );
}

function describePage({ rows, origin }: RowsPage, noun: string): string {
  return `${origin.rest ? 'the first' : 'all'} ${count(rows.length, noun)}`;
}

export async function peekAt(source: LiveTable, ranges: readonly RowRange[], what: Wanted): Promise<void> {
  const page = await fetchRows(source, ranges, what, what === 'keys' ? LIMITS.liveRows : PEEKED_ROWS);
  const where = ranges.length === 1 ? quoteRange(ranges[0]!) : count(ranges.length, 'range');
  if (page.rows.length === 0) return notify({ topic: 'work', text: `${source.table} has no rows in ${where}.` });
  const slot = what === 'keys' ? KEY_LIST : mainSlot('decode');
  const withPage = (document: PlanDocument): PlanDocument => {
    const isSameTable = originOf(document, slot)?.table?.table === source.table;
    const typed = what === 'keys' || isSameTable ? document : withTypesOfJob(document);
    return showing(withNewText(typed, slot, textOfRows(page.rows, what), page.origin), slot);
  };
  offeringUndo(`Read ${describePage(page, what.slice(0, -1))}. ${KEPT_PRIVATE}`, () =>
    change(`peeking at ${what}`, withPage),
  );
}

function withTypesOfJob(document: PlanDocument): PlanDocument {
  const typed = withFields(document, 'decode', { ddl: null, columnTypes: [], trailing: null, nullLiteral: null });
  return withOrigin(typed, { view: 'decode', field: 'ddl' }, undefined);
}

/** Goes on after the last row or key that an input holds. */
export async function readMore(source: LiveTable, slot: Slot): Promise<void> {
  const before = originOf(currentDocument(), slot)!;
  const { project, instance } = before.table!;
  if (project !== source.status.project || instance !== source.status.instance)
    throw new Error(`These came from ${project} / ${instance}, which this proxy does not read.`);
  const what = slot.view === 'scan' ? 'keys' : 'rows';
  const page = await fetchRows(
    source,
    before.rest!.map((text) => parseRange(text)),
    what,
    what === 'keys' ? MOST_KEY_PAGES * LIMITS.liveRows : MORE_ROWS,
  );
  if (originOf(currentDocument(), slot) !== before) return;
  const more = page.rows.length > 0 ? textOfRows(page.rows, what).replace(/^rowkey\n/, '') : '';
  change(`reading more ${what}`, (document) => {
    const text = textIn(document, slot).replace(/\n?$/, '\n') + more;
    return withOrigin(withFields(document, slot.view, { [slot.field]: text }), slot, {
      ...page.origin,
      isEdited: before.isEdited,
      isOfRanges: before.isOfRanges,
    });
  });
  notify({
    topic: 'work',
    text: `Read ${count(page.rows.length, `more ${what.slice(0, -1)}`)}${page.origin.rest ? '' : ', which is all'}.`,
  });
}
