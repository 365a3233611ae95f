import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { keyFileCredentials } from '../proxy/credentials.ts';
import { LazyClient } from '../proxy/lazy-client.ts';
import { createProxy, type Proxy } from '../proxy/proxy.ts';
import { startServer } from '../proxy/server.ts';
import { UsageError } from './usage-error.ts';

export interface ServeOptions {
  readonly port: number;
  readonly project?: string;
  readonly instance?: string;
  readonly appProfile?: string;
  readonly emulatorEndpoint?: string;
  readonly serviceAccountKeyFile?: string;
}

export async function serveCommand(options: ServeOptions, pageUrl: URL): Promise<void> {
  const proxy = proxyOf(options);
  const server = await startServer(fileURLToPath(pageUrl), options.port, proxy?.routes).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'EADDRINUSE'
        ? new Error(
            `Port ${options.port} is in use, perhaps by another keyspan. Choose one with --port, or --port 0 for a free one.`,
          )
        : error;
    },
  );
  const stop = (): void => {
    proxy?.close();
    void server.close().then(() => process.exit());
  };
  process.once('SIGINT', stop).once('SIGTERM', stop);
  process.stdout.write(`${server.origin}/${proxy ? `?token=${proxy.token}` : ''}\n`);
}

function proxyOf({
  project,
  instance,
  appProfile,
  emulatorEndpoint,
  serviceAccountKeyFile: keyFile,
}: ServeOptions): Proxy | undefined {
  if ([project, instance, appProfile, emulatorEndpoint, keyFile].every((flag) => flag === undefined)) return undefined;
  if (!project || !instance) throw new UsageError('The proxy needs both --project and --instance.');
  const misnamed = [project, instance, appProfile].find((id) => id !== undefined && !/^\w[\w.:-]*$/.test(id));
  if (misnamed !== undefined) throw new UsageError(`'${misnamed}' is not a project, instance or app profile id.`);
  const emulator = emulatorEndpoint ?? (process.env['BIGTABLE_EMULATOR_HOST'] || null);
  if (emulator !== null) {
    const origin = emulatorEndpoint === undefined ? 'BIGTABLE_EMULATOR_HOST' : '--emulator-endpoint';
    const port = Number(/^(?:[\w.-]+|\[[\da-f:]+\]):(\d+)$/i.exec(emulator)?.[1]);
    if (!(port > 0 && port <= 65_535)) throw new UsageError(`${origin} must be HOST:PORT, not '${emulator}'.`);
    if (keyFile !== undefined)
      throw new UsageError(`An emulator takes no credentials. Give ${origin} or --service-account-key-file, not both.`);
  }
  if (keyFile !== undefined && !existsSync(keyFile))
    throw new UsageError('There is no file at the path given to --service-account-key-file.');
  const client = new LazyClient('keyspan proxy', appProfile ?? null, emulator);
  client.useCredentials(keyFile === undefined ? null : keyFileCredentials(keyFile));
  return createProxy(project, instance, client);
}
