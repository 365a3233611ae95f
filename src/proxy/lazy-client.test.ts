import { expect, test, vi } from 'vitest';
import { LazyClient } from './lazy-client.ts';

const fakeClient = () => ({ close: vi.fn() });

test('nothing is built before first use, and concurrent first calls build once', async () => {
  const build = vi.fn(async () => fakeClient());
  const lazy = new LazyClient('sampler', 'batch', 'localhost:8086', build);
  expect(lazy.settings()).toEqual({
    endpoint: 'localhost:8086',
    isEmulator: true,
    appProfile: 'batch',
    credentials: null,
  });
  expect(build).not.toHaveBeenCalled();
  const [first, second] = await Promise.all([lazy.get(), lazy.get()]);
  expect([first === second, build.mock.calls.length]).toEqual([true, 1]);
});

test('a failed build can be tried again', async () => {
  const lazy = new LazyClient(
    'sampler',
    null,
    null,
    vi.fn().mockRejectedValueOnce(new Error('no')).mockResolvedValue('client'),
  );
  await expect(lazy.get()).rejects.toThrow('no');
  expect(await lazy.get()).toBe('client');
});

test('close works once, clears the credentials, and later use names the owner', async () => {
  const [client, provider] = [fakeClient(), {}];
  const build = vi.fn(async () => client);
  const lazy = new LazyClient('sampler', null, null, build);
  lazy.useCredentials(provider);
  await lazy.get();
  lazy.close();
  lazy.close();
  expect(build.mock.calls[0][0].credentials).toBe(provider);
  expect([client.close.mock.calls.length, lazy.settings().credentials]).toEqual([1, null]);
  await expect(lazy.get()).rejects.toThrow(/sampler is closed/);
  expect(() => lazy.useCredentials(provider)).toThrow(/sampler is closed/);
});

test('closing during a build closes what it builds', async () => {
  const client = fakeClient();
  const lazy = new LazyClient('sampler', null, null, async () => client);
  const pending = lazy.get();
  lazy.close();
  lazy.close();
  await expect(pending).rejects.toThrow(/sampler is closed/);
  expect(client.close).toHaveBeenCalledTimes(1);
});
