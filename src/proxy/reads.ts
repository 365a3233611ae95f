import { setTimeout as delay } from 'node:timers/promises';
import type { RowsReply, RowsRequest, SamplesReply, TablesReply } from '../api/routes.ts';
import { LIMITS } from '../core/base/limits.ts';
import { keyOfBytes } from '../core/keys/key.ts';
import { intersectCoalesced } from '../core/ranges/intersect.ts';
import { truncateStartOpen, WHOLE_TABLE, type RowRange } from '../core/ranges/range.ts';
import type { DataClient, GrpcCall } from './connection.ts';
import { Fault } from './faults.ts';
import { RowMerger, type CellChunk, type Row } from './row-merger.ts';

/** The deadline covers every attempt. */
export type ReadContext = Pick<GrpcCall<unknown>, 'resource' | 'deadline' | 'signal'>;

const RETRY_DELAYS_MS = [100, 400];
const RETRIED: ReadonlySet<string> = new Set(['UNAVAILABLE', 'ABORTED', 'DEADLINE_EXCEEDED']);

/** How a connection that a proxy or a load balancer has dropped shows. Google's own clients retry it too. */
const RESET_STREAM = /rst[_ ]stream/i;

async function withRetries<T>({ deadline, signal }: ReadContext, attempt: () => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      const pause = RETRY_DELAYS_MS[tries];
      const isTransient =
        error instanceof Fault &&
        (RETRIED.has(error.code) || (error.code === 'INTERNAL' && RESET_STREAM.test(error.message)));
      if (!isTransient || pause === undefined || signal.aborted || Date.now() + pause >= deadline) throw error;
      await delay(pause);
    }
  }
}

/** Each attempt starts a new list, so a part is never taken for the whole. */
export function sampleRowKeys(client: DataClient, context: ReadContext): Promise<SamplesReply> {
  return withRetries(context, async () => {
    const samples: SamplesReply['samples'] = [];
    await client.stream<{ rowKey?: Buffer; offsetBytes?: string }>({
      ...context,
      method: 'SampleRowKeys',
      fields: {},
      onMessage({ rowKey, offsetBytes = '0' }) {
        if (samples.length >= LIMITS.items && rowKey?.length)
          throw new Fault('RESOURCE_EXHAUSTED', 'The table has more samples than the limit of 1,000,000.');
        samples.push({ rowKey: rowKey?.toString('base64') ?? '', offsetBytes });
        return true;
      },
    });
    return { samples };
  });
}

/** An instance holds at most 1,000 tables. */
const MOST_PAGES = 20;

export function listTables(client: DataClient, context: ReadContext): Promise<TablesReply> {
  return withRetries(context, async () => {
    const names: string[] = [];
    let pageToken = '';
    for (let page = 0; page < MOST_PAGES && (page === 0 || pageToken !== ''); page++)
      await client.stream<{ tables?: { name?: string }[]; nextPageToken?: string }>({
        ...context,
        method: 'ListTables',
        fields: { view: 'NAME_ONLY', pageToken },
        onMessage({ tables = [], nextPageToken = '' }) {
          for (const { name = '' } of tables) names.push(name.slice(name.lastIndexOf('/') + 1));
          pageToken = nextPageToken;
          return true;
        },
      });
    return { tables: names.sort() };
  });
}

const NEWEST_CELLS = { cellsPerColumnLimitFilter: 1 };
/** A row only comes back with a cell, so each has one without its value. */
const ONE_BARE_CELL = { chain: { filters: [{ cellsPerRowLimitFilter: 1 }, { stripValueTransformer: true }] } };

/** An unbounded side stays unset. */
function onTheWire({ start, startOpen, end, endClosed }: RowRange): Record<string, Buffer> {
  return {
    ...(start !== '' && { [startOpen ? 'startKeyOpen' : 'startKeyClosed']: Buffer.from(start, 'latin1') }),
    ...(end !== '' && { [endClosed ? 'endKeyClosed' : 'endKeyOpen']: Buffer.from(end, 'latin1') }),
  };
}

/** A retry resumes after the last whole row, so none is repeated or dropped. `limit` is at least 1: 0 would mean no limit. */
export async function readRows(
  client: DataClient,
  context: ReadContext,
  coalesced: readonly RowRange[],
  { limit, keysOnly }: Pick<RowsRequest, 'limit' | 'keysOnly'>,
): Promise<RowsReply> {
  const rows: Row[] = [];
  let bytes = 0;
  let truncated = false;
  await withRetries(context, async () => {
    const last = rows.at(-1);
    const left = last
      ? intersectCoalesced(coalesced, [truncateStartOpen(WHOLE_TABLE, keyOfBytes(last.key))])
      : coalesced;
    // On the wire, no ranges would mean the whole table.
    if (left.length === 0) return;
    const merger = new RowMerger();
    const take = (chunk: CellChunk): boolean => {
      const row = merger.push(chunk);
      const total = bytes + ((row ?? merger.open)?.bytes ?? 0);
      if (row && total <= LIMITS.liveBytes) {
        rows.push(row);
        bytes = total;
      }
      truncated = rows.length >= limit || total >= LIMITS.liveBytes;
      return !truncated;
    };
    await client.stream<{ chunks?: CellChunk[] }>({
      ...context,
      method: 'ReadRows',
      fields: {
        rows: { rowRanges: left.map(onTheWire) },
        filter: keysOnly ? ONE_BARE_CELL : NEWEST_CELLS,
        rowsLimit: limit - rows.length,
      },
      onMessage: ({ chunks = [] }) => chunks.every(take),
    });
    if (merger.open && !truncated) throw new Fault('ABORTED', 'The stream ended in the middle of a row.');
  });
  return { rows: rows.map((row) => inBase64(keysOnly ? { ...row, cells: [] } : row)), truncated };
}

function inBase64({ key, cells }: Row): RowsReply['rows'][number] {
  return {
    key: key.toString('base64'),
    cells: cells.map(({ family, qualifier, timestampMicros, pieces }) => ({
      family,
      qualifier: qualifier.toString('base64'),
      timestampMicros,
      value: Buffer.concat(pieces).toString('base64'),
    })),
  };
}
