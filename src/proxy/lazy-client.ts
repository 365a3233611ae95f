import type { ClientSettings, DataClient } from './connection.ts';
import { defaultCredentials, type CredentialsProvider } from './credentials.ts';
import { HOSTED_ENDPOINT } from './endpoints.ts';

export type Connect = (settings: ClientSettings) => Promise<DataClient>;

/** Credentials come first, so that their absence is reported as such before anything is dialled. */
async function connect(settings: ClientSettings): Promise<DataClient> {
  const credentials = settings.isEmulator ? null : (settings.credentials ?? defaultCredentials());
  await credentials?.headers();
  const { Connection } = await import('./connection.ts');
  return new Connection({ ...settings, credentials });
}

/**
 * A data client that is built on first use and closed once. It never sees a key file's path: its owner loads one provider
 * and hands it in. The owner also cancels its own calls before closing.
 */
export class LazyClient {
  private readonly owner: string;
  private readonly appProfile: string | null;
  private readonly emulatorEndpoint: string | null;
  private readonly build: Connect;
  private credentials: CredentialsProvider | null = null;
  private client: Promise<DataClient> | undefined;
  private built: DataClient | undefined;
  private isClosed = false;

  constructor(owner: string, appProfile: string | null, emulatorEndpoint: string | null, build: Connect = connect) {
    this.owner = owner;
    this.appProfile = appProfile;
    this.emulatorEndpoint = emulatorEndpoint;
    this.build = build;
  }

  /** Concurrent first calls share one build, and a failed build can be tried again. */
  async get(): Promise<DataClient> {
    this.checkOpen();
    this.client ??= this.build(this.settings()).then(
      (client) => {
        if (this.isClosed) client.close();
        else this.built = client;
        return client;
      },
      (error: unknown) => {
        this.client = undefined;
        throw error;
      },
    );
    const client = await this.client;
    this.checkOpen();
    return client;
  }

  /** Can be inspected at any time, also after `close`. */
  settings(): ClientSettings {
    const isEmulator = this.emulatorEndpoint !== null;
    return {
      endpoint: this.emulatorEndpoint ?? HOSTED_ENDPOINT,
      isEmulator,
      appProfile: this.appProfile,
      credentials: isEmulator ? null : this.credentials,
    };
  }

  /** Null keeps Application Default Credentials. It has no effect on a client that is built already. */
  useCredentials(credentials: CredentialsProvider | null): void {
    this.checkOpen();
    this.credentials = credentials;
  }

  /** A build that is under way closes its client when it has one. */
  close(): void {
    this.isClosed = true;
    this.built?.close();
    this.built = this.client = undefined;
    this.credentials = null;
  }

  private checkOpen(): void {
    if (this.isClosed) throw new Error(`The Bigtable client of the ${this.owner} is closed.`);
  }
}
