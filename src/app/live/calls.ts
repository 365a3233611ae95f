import * as v from 'valibot';
import {
  errorSchema,
  rowsSchema,
  samplesSchema,
  statusSchema,
  type RowsRequest,
  type StatusReply,
} from '../../api/routes.ts';
import { formatTimestamp } from '../../core/base/calendar.ts';
import { count } from '../../core/base/words.ts';
import { joinKeys, keyOfText, type Key } from '../../core/keys/key.ts';
import { formatRange, quoteRange } from '../../core/ranges/notation.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import type { InputOrigin } from '../../core/view/fields.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { writeCbtOutput } from '../../tables/rows/cbt-output.ts';
import { mainSlot, showing, withFields, withNewText, withOrigin } from '../../document/inputs.ts';
import { writeSamples } from '../../tables/samples/sample-table.ts';
import { offeringUndo, SAMPLES } from '../state/actions.ts';
import { notify } from '../state/notices.ts';
import { change } from '../state/store.ts';
import { proxyToken } from './token.ts';

const PEEKED_ROWS = 20;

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
      'The proxy gave no whole answer. If it has stopped, start it again and open the URL that it prints.',
    );
  return reply;
}

const bytesOf = (base64: string): Key => atob(base64) as Key;

export function fetchStatus(): Promise<StatusReply> {
  return ask('status', statusSchema);
}

export async function fillSamples(
  { project, instance, emulator }: StatusReply,
  table: string,
  signal: AbortSignal,
): Promise<void> {
  const { samples } = await ask(`tables/${encodeURIComponent(table)}/samples`, samplesSchema, signal);
  if (samples.length === 0) return notify({ topic: 'work', text: `${table} gave no samples, so yours are unchanged.` });

  const time = new Date().toISOString().replace(/T(\d\d:\d\d).*/, ' $1 UTC');
  const text = writeSamples(
    samples.map(({ rowKey, offsetBytes }) => ({ key: bytesOf(rowKey), offsetBytes: BigInt(offsetBytes) })),
  );
  const label = `Fetched ${time} from ${project} / ${instance} / ${table}${emulator ? ' (emulator)' : ''}`;
  const origin: InputOrigin = { kind: 'live', label, table: { project, instance, table } };
  offeringUndo(`Fetched ${count(samples.filter(({ rowKey }) => rowKey !== '').length, 'sampled key')}.`, () =>
    change('fetching samples', (document) => withNewText(document, SAMPLES, text, origin)),
  );
}

/** As cbt prints one: `2026/03/04-05:06:07.089000`. */
function cbtTimestamp(micros: bigint): string {
  return formatTimestamp(micros * 1000n, 6)
    .replace(/^\W/, '')
    .replaceAll('-', '/')
    .replace('T', '-');
}

export async function peekAtRows(table: string, range: RowRange, signal: AbortSignal): Promise<void> {
  const { rows, truncated } = await ask(`tables/${encodeURIComponent(table)}/rows`, rowsSchema, signal, {
    ranges: [formatRange(range)],
    limit: PEEKED_ROWS,
  });
  if (rows.length === 0) {
    return notify({
      topic: 'work',
      text: truncated
        ? 'The first row alone is over the limit of 16 MiB.'
        : `${table} has no rows in ${quoteRange(range)}.`,
    });
  }
  const cells = writeCbtOutput(
    rows.map(({ key, cells: own }) => ({
      key: bytesOf(key),
      cells: own.map(({ family, qualifier, timestampMicros, value }) => ({
        column: joinKeys(keyOfText(`${family}:`), bytesOf(qualifier)),
        value: bytesOf(value),
        timestamp: cbtTimestamp(BigInt(timestampMicros)),
      })),
    })),
  );
  const rowsSlot = mainSlot('decode');
  const origin: InputOrigin = { kind: 'live', label: `Read from ${table}`, isPrivate: true };
  const withRows = (document: PlanDocument): PlanDocument => {
    // The job's DDL gives their types.
    const typed = withFields(document, 'decode', { ddl: null, columnTypes: [], trailing: null, nullLiteral: null });
    const borrowing = withOrigin(typed, { view: 'decode', field: 'ddl' }, undefined);
    return showing(withNewText(borrowing, rowsSlot, cells, origin), rowsSlot);
  };
  const text = `Read ${truncated ? 'the first' : 'all'} ${count(rows.length, 'row')} in ${quoteRange(range)}. They stay out of links unless you include them.`;
  offeringUndo(text, () => change('peeking at rows', withRows));
}
