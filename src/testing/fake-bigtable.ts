import { promisify } from 'node:util';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { bigtable } from './bigtable-protos.ts';

/** An in-process Bigtable. Set one of its `handlers`; `calls` holds what they were asked. */
export async function startFakeBigtable({ port = 0, credentials = ServerCredentials.createInsecure() } = {}) {
  const calls = [];
  const handlers = {
    sampleRowKeys: (call) => call.end(),
    readRows: (call) => call.end(),
    listTables: (_, answer) => answer(null, {}),
  };
  const server = new Server({ 'grpc.max_send_message_length': -1 });
  const serving = (name) => (call) => handlers[name](call, calls.push(call));
  server.addService(bigtable.v2.Bigtable.service, {
    sampleRowKeys: serving('sampleRowKeys'),
    readRows: serving('readRows'),
  });
  server.addService(bigtable.admin.v2.BigtableTableAdmin.service, {
    listTables: (call, answer) => handlers.listTables(call, answer, calls.push(call)),
  });
  const bound = await promisify(server.bindAsync.bind(server))(`127.0.0.1:${port}`, credentials);
  return { port: bound, endpoint: `127.0.0.1:${bound}`, calls, handlers, stop: () => server.forceShutdown() };
}

export const bytes = (text) => Buffer.from(text, 'latin1');

export function send(call, messages) {
  for (const message of messages) call.write(message);
  call.end();
}

export function fail(call, code, details = '') {
  call.emit('error', { code, details });
}

export const samplesOf = (pairs) =>
  pairs.map(([key, offsetBytes]) => ({ rowKey: bytes(key), offsetBytes: String(offsetBytes) }));

/** The first chunk of a cell in the family `m`. */
export function chunk(key, qualifier, value, more = {}) {
  return {
    rowKey: bytes(key),
    familyName: { value: 'm' },
    qualifier: { value: bytes(qualifier) },
    timestampMicros: '1772600767089000',
    value: bytes(value),
    ...more,
  };
}

export const wholeRow = (key, value = 'v') => ({ chunks: [chunk(key, 'q', value, { commitRow: true })] });

/** Calls the proxy at the URL that it printed. */
export function proxyClient(url) {
  const ask = async (path, body?) => {
    const headers = { Authorization: `Bearer ${new URL(url).searchParams.get('token')}` };
    const response = await fetch(
      new URL(`/api/${path}`, url),
      body === undefined ? { headers } : { headers, method: 'POST', body: JSON.stringify(body) },
    );
    return { status: response.status, ...(await response.json()) };
  };
  return {
    ask,
    samples: (table = 't') => ask(`tables/${table}/samples`),
    rows: (ranges, limit = 10, table = 't') => ask(`tables/${table}/rows`, { ranges, limit }),
  };
}

export const keysOf = ({ rows }) => rows.map(({ key }) => atob(key));
