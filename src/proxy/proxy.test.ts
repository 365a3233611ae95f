import { execFileSync } from 'node:child_process';
import { createVerify } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { ServerCredentials, status } from '@grpc/grpc-js';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  bytes,
  chunk,
  fail,
  keysOf,
  proxyClient,
  samplesOf,
  send,
  startFakeBigtable,
  wholeRow,
} from '../testing/fake-bigtable.ts';
import { scratchFolder } from '../testing/files.ts';
import { Connection } from './connection.ts';
import { keyFileCredentials } from './credentials.ts';
import { LazyClient } from './lazy-client.ts';
import { createProxy } from './proxy.ts';
import { startServer } from './server.ts';

beforeEach(() => {
  vi.stubEnv('METADATA_SERVER_DETECTION', 'none');
  vi.stubEnv('HOME', scratchFolder());
  for (const name of ['GOOGLE_APPLICATION_CREDENTIALS', 'CLOUDSDK_CONFIG', 'grpc_proxy', 'https_proxy', 'http_proxy'])
    vi.stubEnv(name, undefined);
  vi.stubEnv('GOOGLE_CLOUD_PROJECT', 'p');
});

async function setUp({
  deadlineMs = 20_000,
  credentials,
  clientOf = (fake) => new LazyClient('test', 'batch', fake.endpoint),
} = {}) {
  const fake = await startFakeBigtable({ credentials });
  const proxy = createProxy('p', 'i', clientOf(fake), deadlineMs);
  const server = await startServer(scratchFolder(), 0, proxy.routes);
  onTestFinished(async () => {
    proxy.close();
    fake.stop();
    await server.close();
  });
  return { fake, proxy, server, ...proxyClient(`${server.origin}/?token=${proxy.token}`) };
}

test('status makes no call; samples keep their bytes and 64 bits, and are routed', async () => {
  const { fake, ask, samples } = await setUp();
  expect(await ask('status')).toEqual({
    status: 200,
    project: 'p',
    instance: 'i',
    appProfile: 'batch',
    emulator: true,
  });
  expect(fake.calls).toEqual([]);
  fake.handlers.sampleRowKeys = (call) =>
    send(
      call,
      samplesOf([
        ['\0\xff', 0],
        ['', 2n ** 62n + 1n],
      ]),
    );
  expect((await samples()).samples).toEqual([
    { rowKey: 'AP8=', offsetBytes: '0' },
    { rowKey: '', offsetBytes: '4611686018427387905' },
  ]);
  const [call] = fake.calls;
  expect(call.request).toMatchObject({ tableName: 'projects/p/instances/i/tables/t', appProfileId: 'batch' });
  expect(call.metadata.getMap()['x-goog-request-params']).toBe(
    'table_name=projects%2Fp%2Finstances%2Fi%2Ftables%2Ft&app_profile_id=batch',
  );
  expect(Number(call.getDeadline())).toBeLessThan(Infinity);
});

test('tables are listed page by page, and without the permission a name can still be typed', async () => {
  const { fake, ask, samples } = await setUp();
  const pageOf = (name, nextPageToken) => ({
    tables: [{ name: `projects/p/instances/i/tables/${name}` }],
    nextPageToken,
  });
  fake.handlers.listTables = ({ request }, answer) =>
    answer(null, request.pageToken ? pageOf('a') : pageOf('b', 'more'));
  expect(await ask('tables')).toEqual({ status: 200, tables: ['a', 'b'] });
  expect(fake.calls[0].request.parent).toBe('projects/p/instances/i');
  fake.handlers.listTables = (_, answer) => answer({ code: 7, details: 'no' });
  expect(await ask('tables')).toMatchObject({
    status: 403,
    error: { message: expect.stringContaining("Type a table's name") },
  });
  expect((await samples()).status).toBe(200);
});

describe('rows', () => {
  test('keys alone come without cells, and no value is asked for', async () => {
    const { fake, ask } = await setUp();
    fake.handlers.readRows = (call) => send(call, [wholeRow('a')]);
    const { rows } = await ask('tables/t/rows', { ranges: ['(*, *)'], limit: 5, keysOnly: true });
    expect(rows).toEqual([{ key: 'YQ==', cells: [] }]);
    expect(fake.calls[0].request.filter.chain.filters).toMatchObject([
      { cellsPerRowLimitFilter: 1 },
      { stripValueTransformer: true },
    ]);
  });
  test('split values are joined, a reset row starts over, and only the newest version stays', async () => {
    const { fake, rows } = await setUp();
    fake.handlers.readRows = (call) =>
      send(call, [
        { chunks: [chunk('a', 'lost', 'x'), { resetRow: true }, chunk('a', 'q', '\0\x01', { valueSize: 3 })] },
        {
          chunks: [
            { value: bytes('\xff') },
            { timestampMicros: '1', value: bytes('old') },
            { qualifier: {}, commitRow: true },
          ],
        },
      ]);
    const cells = [
      { family: 'm', qualifier: 'cQ==', timestampMicros: '1772600767089000', value: 'AAH/' },
      { family: 'm', qualifier: '', timestampMicros: '0', value: '' },
    ];
    expect(await rows(['(*, b]', '(x, *)'])).toEqual({ status: 200, rows: [{ key: 'YQ==', cells }], truncated: false });
    expect(fake.calls[0].request).toMatchObject({ rowsLimit: '10', filter: { cellsPerColumnLimitFilter: 1 } });
    expect(fake.calls[0].request.rows.rowRanges).toEqual([
      { endKeyClosed: bytes('b'), endKey: 'endKeyClosed' },
      { startKeyOpen: bytes('x'), startKey: 'startKeyOpen' },
    ]);
  });

  test('no ranges, or only empty ones, read nothing', async () => {
    const { fake, rows } = await setUp();
    expect([(await rows([])).rows, (await rows(['[z, a)'])).rows, fake.calls]).toEqual([[], [], []]);
  });

  test('a read stops at its limit or at 16 MiB, and says so', async () => {
    const { fake, rows } = await setUp();
    fake.handlers.readRows = (call) =>
      send(
        call,
        ['a', 'b', 'c', 'd'].map((key) => wholeRow(key, 'v'.repeat(5 * 2 ** 20))),
      );
    const [limited, full] = [await rows(['(*, *)'], 2), await rows(['(*, *)'])];
    expect([keysOf(limited), limited.truncated, keysOf(full), full.truncated]).toEqual([
      ['a', 'b'],
      true,
      ['a', 'b', 'c'],
      true,
    ]);
  });

  test('a retry resumes after the last whole row, and never widens to the whole table', async () => {
    const { fake, rows } = await setUp();
    fake.handlers.readRows = (call, turn) => {
      call.write(wholeRow(turn === 1 ? 'a' : 'b'));
      if (turn === 1) call.write({ chunks: [chunk('b', 'q', 'half')] });
      fail(call, status.UNAVAILABLE);
    };
    expect(keysOf(await rows(['[a, b]']))).toEqual(['a', 'b']);
    expect(fake.calls).toHaveLength(2);
    expect(fake.calls[1].request).toMatchObject({
      rowsLimit: '9',
      rows: { rowRanges: [{ startKeyOpen: bytes('a'), endKeyClosed: bytes('b') }] },
    });
  });
});

describe('faults', () => {
  test.each([
    ['NOT_FOUND', 'no table', 404, /table t was not found.*Check its name/, 1],
    ['NOT_FOUND', 'App profile batch does not exist', 404, /app profile batch cannot be used.*--app-profile/, 1],
    ['PERMISSION_DENIED', '', 403, /roles\/bigtable\.reader/, 1],
    ['UNAUTHENTICATED', 'Bearer ya29.secret expired', 401, /application-default login.*\[token\] expired/, 1],
    ['INTERNAL', '', 500, /nothing of it is kept/, 1],
    ['INTERNAL', 'Received RST_STREAM with code 2', 500, /nothing of it is kept/, 3],
    ['UNAVAILABLE', '', 503, /broke off/, 3],
  ])(
    '%s (%s) midway gives no part of the samples, and the next call works',
    async (code, details, httpStatus, message, attempts) => {
      const { fake, samples } = await setUp();
      fake.handlers.sampleRowKeys = (call) => {
        call.write(samplesOf([['g', 1]])[0]);
        fail(call, status[code], details);
      };
      expect(await samples()).toEqual({ status: httpStatus, error: { code, message: expect.stringMatching(message) } });
      expect(fake.calls).toHaveLength(attempts);
      fake.handlers.sampleRowKeys = (call) => send(call, samplesOf([['g', 1]]));
      expect((await samples()).samples).toHaveLength(1);
    },
  );

  test('a server that hangs meets the deadline', async () => {
    const { fake, samples } = await setUp({ deadlineMs: 1000 });
    fake.handlers.sampleRowKeys = () => {};
    expect((await samples()).error).toEqual({
      code: 'DEADLINE_EXCEEDED',
      message: expect.stringContaining('deadline of 1 s'),
    });
  });

  test('a dead endpoint is named, and works again once it is back', async () => {
    const { fake, samples } = await setUp();
    fake.stop();
    expect((await samples()).error).toEqual({
      code: 'UNAVAILABLE',
      message: expect.stringContaining(`${fake.endpoint} could not be reached`),
    });
    onTestFinished((await startFakeBigtable({ port: fake.port })).stop);
    expect((await samples()).status).toBe(200);
  });

  test('calls are bounded in number, and cancelled when the browser leaves or the proxy closes', async () => {
    const { fake, proxy, server, samples } = await setUp();
    fake.handlers.sampleRowKeys = () => {};
    const leaving = get(`${server.origin}/api/tables/t/samples`, {
      headers: { Authorization: `Bearer ${proxy.token}` },
    }).on('error', () => {});
    await expect.poll(() => fake.calls.length, { timeout: 10_000 }).toBe(1);
    const waiting = Array.from({ length: 7 }, () => samples());
    await expect.poll(() => fake.calls.length, { timeout: 10_000 }).toBe(8);
    expect((await samples()).error.code).toBe('RESOURCE_EXHAUSTED');
    leaving.destroy();
    await once(fake.calls[0], 'cancelled');
    proxy.close();
    expect((await Promise.all(waiting)).map(({ error }) => error.code)).toEqual(Array(7).fill('CANCELLED'));
  });
});

describe('guards', () => {
  test('Host, Origin and the token are checked', async () => {
    const { fake, proxy, server } = await setUp();
    const statusWith = async (headers) =>
      (await once(get(`${server.origin}/api/tables/t/samples`, { headers }), 'response'))[0].resume().statusCode;
    const Authorization = `Bearer ${proxy.token}`;
    const refused = [
      {},
      { Authorization: 'Bearer wrong' },
      { Authorization, Host: 'elsewhere.example' },
      { Authorization, Origin: 'http://elsewhere.example' },
    ];
    expect(await Promise.all(refused.map(statusWith))).toEqual([401, 401, 403, 403]);
    expect(fake.calls).toEqual([]);
    expect(await statusWith({ Authorization, Origin: server.origin })).toBe(200);
  });

  test.each([
    ['t', { ranges: ['[a, b)'], limit: 1001 }, /limit of 1,000/],
    ['t', { ranges: ['[a, b)'], limit: 0 }, /from 1/],
    ['t', { ranges: ['a'], limit: 1 }, /Range 1/],
    ['t', { ranges: [`[${'k'.repeat(32_769)}, *)`], limit: 1 }, /32 KiB/],
    ['t', { ranges: ['k'.repeat(2 ** 20)], limit: 1 }, /1 MiB/],
    ['t', { ranges: [], limit: 1, endpoint: 'other:1' }, /nothing else/],
    ['a%2F..%2Fb', { ranges: [], limit: 1 }, /table id/],
  ])('a bad request is refused (%#)', async (table, body, message) => {
    const { ask } = await setUp();
    expect(await ask(`tables/${table}/rows`, body)).toEqual({
      status: 400,
      error: { code: 'INVALID_ARGUMENT', message: expect.stringMatching(message) },
    });
  });
});

describe('over TLS', () => {
  async function setUpTls(providerOf) {
    const folder = scratchFolder();
    const request =
      'req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem -subj /CN=localhost -addext subjectAltName=DNS:localhost';
    execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
    const [key, certificate] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name)));
    const keyFile = join(folder, 'account.json');
    const clientOf = (fake) => {
      const client = new LazyClient(
        'test',
        null,
        null,
        async (settings) => new Connection({ ...settings, endpoint: `localhost:${fake.port}` }, certificate),
      );
      client.useCredentials(providerOf(keyFile));
      return client;
    };
    return {
      key,
      certificate,
      keyFile,
      ...(await setUp({
        credentials: ServerCredentials.createSsl(null, [{ private_key: key, cert_chain: certificate }]),
        clientOf,
      })),
    };
  }

  test('a broken key file leaks nothing; once mended, a signed token arrives with no restart', async () => {
    const { key, certificate, keyFile, fake, samples, ask } = await setUpTls(keyFileCredentials);
    writeFileSync(keyFile, '{"private_key": hunter2');
    const { error } = await samples();
    expect([error.code, /hunter2/.test(error.message), /key file could not be read/.test(error.message)]).toEqual([
      'UNAUTHENTICATED',
      false,
      true,
    ]);
    writeFileSync(keyFile, JSON.stringify({ client_email: 'reader@p.example', private_key: key.toString() }));
    expect((await samples()).status).toBe(200);
    const [header, claims, signature] = fake.calls[0].metadata.getMap().authorization.replace('Bearer ', '').split('.');
    expect(JSON.parse(Buffer.from(claims, 'base64url').toString())).toMatchObject({
      iss: 'reader@p.example',
      aud: 'https://bigtable.googleapis.com/',
    });
    expect(createVerify('RSA-SHA256').update(`${header}.${claims}`).verify(certificate, signature, 'base64url')).toBe(
      true,
    );
    await ask('tables');
    expect(
      atob(fake.calls[1].metadata.getMap().authorization.split('.')[1].replaceAll('-', '+').replaceAll('_', '/')),
    ).toContain('https://bigtableadmin.googleapis.com/');
  });

  test('absent default credentials say how to get some', async () => {
    const { fake, samples } = await setUpTls(() => null);
    expect((await samples()).error).toEqual({
      code: 'UNAUTHENTICATED',
      message: expect.stringMatching(/application-default login.*were not found/),
    });
    expect(fake.calls).toEqual([]);
  });
});
