import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { randomBytes } from 'node:crypto';
import * as v from 'valibot';
import { rowsRequestSchema, TABLE_ID, type ErrorReply, type RowsReply, type StatusReply } from '../api/routes.ts';
import { caught } from '../core/base/finding.ts';
import { MIB } from '../core/base/limits.ts';
import { coalesce } from '../core/ranges/coalesce.ts';
import { parseRange } from '../core/ranges/notation.ts';
import type { RowRange } from '../core/ranges/range.ts';
import type { DataClient } from './connection.ts';
import { explainFault, Fault } from './faults.ts';
import { guard } from './guard.ts';
import type { LazyClient } from './lazy-client.ts';
import { listTables, type ReadContext, readRows, sampleRowKeys } from './reads.ts';

export type Routes = Hono<{ Bindings: HttpBindings }>;

export interface Proxy {
  readonly routes: Routes;
  readonly token: string;
  /** Cancels the calls under way, then closes the client. */
  close(): void;
}

const DEADLINE_MS = 25_000;
const MOST_CALLS = 8;

/** The read-only routes. Where they connect is settled here, and nothing in a request can change it. */
export function createProxy(project: string, instance: string, client: LazyClient, deadlineMs = DEADLINE_MS): Proxy {
  const token = randomBytes(24).toString('base64url');
  const calls = new Set<AbortController>();
  const { endpoint, appProfile, isEmulator } = client.settings();

  async function call<Reply>(
    { req }: Context,
    table: string | null,
    read: (client: DataClient, context: ReadContext) => Promise<Reply>,
  ): Promise<Reply> {
    if (calls.size >= MOST_CALLS)
      throw new Fault(
        'RESOURCE_EXHAUSTED',
        `The limit of ${MOST_CALLS} calls at once is reached. Wait for one to end.`,
      );
    const controller = new AbortController();
    calls.add(controller);
    req.raw.signal.addEventListener('abort', () => controller.abort());
    const context = {
      resource: `projects/${project}/instances/${instance}${table === null ? '' : `/tables/${table}`}`,
      deadline: Date.now() + deadlineMs,
      signal: controller.signal,
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    // Looking for credentials has no deadline of its own.
    const lateness = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => reject(new Fault('DEADLINE_EXCEEDED', 'Loading the credentials took too long.')),
        deadlineMs,
      ).unref();
    });
    try {
      const data = await Promise.race([client.get(), lateness]).finally(() => clearTimeout(timer));
      return await read(data, context);
    } catch (error) {
      throw error instanceof Fault
        ? explainFault(error, { table, place: `${project} / ${instance}`, endpoint, appProfile, deadlineMs })
        : error;
    } finally {
      calls.delete(controller);
    }
  }

  const routes: Routes = new Hono();
  routes.use(guard(token));
  routes.onError((error) => {
    const { code, message, httpStatus } =
      error instanceof Fault ? error : new Fault('INTERNAL', 'The proxy failed, or is shutting down.');
    return Response.json({ error: { code, message } } satisfies ErrorReply, { status: httpStatus });
  });
  routes.get('/status', (context) =>
    context.json({ project, instance, appProfile, emulator: isEmulator } satisfies StatusReply),
  );
  routes.get('/tables', async (context) => context.json(await call(context, null, listTables)));
  routes.get('/tables/:table/samples', async (context) =>
    context.json(await call(context, tableOf(context), sampleRowKeys)),
  );
  routes.post(
    '/tables/:table/rows',
    bodyLimit({ maxSize: MIB, onError: () => invalid('The request is over the limit of 1 MiB.') }),
    async (context) => {
      const table = tableOf(context);
      const body = v.safeParse(rowsRequestSchema, await context.req.json().catch(() => null));
      if (!body.success) return invalid(body.issues[0].message);
      const ranges = coalesce(body.output.ranges.map(rangeOf));
      if (ranges.length === 0) return context.json({ rows: [], truncated: false } satisfies RowsReply);
      return context.json(await call(context, table, (data, read) => readRows(data, read, ranges, body.output)));
    },
  );

  return {
    routes,
    token,
    close() {
      for (const controller of calls) controller.abort();
      client.close();
    },
  };
}

function invalid(message: string): never {
  throw new Fault('INVALID_ARGUMENT', message);
}

function tableOf({ req }: Context): string {
  const table = req.param('table') ?? '';
  return TABLE_ID.test(table)
    ? table
    : invalid('A table id has up to 50 letters, digits, underscores, hyphens and dots.');
}

function rangeOf(text: string, index: number): RowRange {
  const range = caught(() => parseRange(text));
  return range instanceof Error ? invalid(`Range ${index + 1}: ${range.message}`) : range;
}
