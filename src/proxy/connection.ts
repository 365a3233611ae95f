import {
  Client,
  connectivityState,
  credentials,
  Metadata,
  status,
  type ChannelCredentials,
  type ServiceDefinition,
  type ServiceError,
} from '@grpc/grpc-js';
import { fromJSON } from '@grpc/proto-loader';
import descriptor from 'virtual:bigtable-descriptor';
import { MIB } from '../core/base/limits.ts';
import { defaultCredentials, type CredentialsProvider } from './credentials.ts';
import { HOSTED_ADMIN_ENDPOINT, HOSTED_ENDPOINT } from './endpoints.ts';
import { Fault, type FaultCode } from './faults.ts';

export interface ClientSettings {
  readonly endpoint: string;
  /** Plaintext, with no credentials. */
  readonly isEmulator: boolean;
  readonly appProfile: string | null;
  /** Null means Application Default Credentials. */
  readonly credentials: CredentialsProvider | null;
}

export interface GrpcCall<Message> {
  readonly method: 'SampleRowKeys' | 'ReadRows' | 'ListTables';
  /** The table's whole name, or for a list of tables the instance's. */
  readonly resource: string;
  readonly fields: object;
  readonly deadline: number;
  readonly signal: AbortSignal;
  /** Returns false when it has had enough. */
  onMessage(message: Message): boolean;
}

export interface DataClient {
  stream<Message>(call: GrpcCall<Message>): Promise<void>;
  close(): void;
}

/** A row may hold 256 MiB, where gRPC's default allows a message 4. */
const LARGEST_MESSAGE = 256 * MIB;

const SERVICES = fromJSON(descriptor, { longs: String });
const METHODS = {
  ...(SERVICES['google.bigtable.v2.Bigtable'] as ServiceDefinition),
  ...(SERVICES['google.bigtable.admin.v2.BigtableTableAdmin'] as ServiceDefinition),
};

/** The gRPC channels to Bigtable. */
export class Connection implements DataClient {
  private readonly settings: ClientSettings;
  private readonly provider: CredentialsProvider | null;
  private readonly security: ChannelCredentials;
  private readonly channels = new Map<string, Client>();
  private isClosed = false;

  /** `rootCertificates` replaces the system's, for a server of one's own. */
  constructor(settings: ClientSettings, rootCertificates?: Buffer) {
    this.settings = settings;
    this.provider = settings.isEmulator ? null : (settings.credentials ?? defaultCredentials());
    this.security = this.provider ? secured(this.provider, rootCertificates) : credentials.createInsecure();
  }

  stream<Message>(call: GrpcCall<Message>): Promise<void> {
    const { method, resource, fields, deadline, signal } = call;
    if (this.isClosed || signal.aborted) return Promise.reject(new Fault('CANCELLED', ''));
    const { endpoint, appProfile } = this.settings;
    const isListing = method === 'ListTables';
    const channel = this.channelTo(isListing && endpoint === HOSTED_ENDPOINT ? HOSTED_ADMIN_ENDPOINT : endpoint);
    const appProfileId = appProfile ?? '';
    const metadata = new Metadata();
    const [name, profile] = [resource, appProfileId].map(encodeURIComponent);
    metadata.set(
      'x-goog-request-params',
      isListing ? `parent=${name}` : `table_name=${name}&app_profile_id=${profile}`,
    );
    const { path, requestSerialize, responseDeserialize } = METHODS[method]!;
    // On the wire, one answer is a stream of one.
    const stream = channel.makeServerStreamRequest<object, Message>(
      path,
      requestSerialize,
      responseDeserialize,
      isListing ? { parent: resource, ...fields } : { tableName: resource, appProfileId, ...fields },
      metadata,
      { deadline },
    );
    const cancel = (): void => stream.cancel();
    signal.addEventListener('abort', cancel);

    return new Promise<void>((resolve, reject) => {
      let isOver = false;
      stream.on('data', (message: Message) => {
        try {
          if (isOver || call.onMessage(message)) return;
          resolve();
        } catch (error) {
          reject(error);
        }
        isOver = true;
        cancel();
      });
      stream.on('error', (error: ServiceError) => {
        isOver = true;
        if (error.code === status.UNAUTHENTICATED) this.provider?.forget();
        reject(new Fault(status[error.code] as FaultCode, error.details));
      });
      stream.on('end', resolve);
    }).finally(() => signal.removeEventListener('abort', cancel));
  }

  close(): void {
    this.isClosed = true;
    for (const channel of this.channels.values()) channel.close();
  }

  private channelTo(endpoint: string): Client {
    const known = this.channels.get(endpoint);
    // A failed channel waits ever longer before it connects again, and fails every call meanwhile.
    if (known && known.getChannel().getConnectivityState(false) !== connectivityState.TRANSIENT_FAILURE) return known;
    known?.close();
    this.channels.set(endpoint, this.open(endpoint));
    return this.channels.get(endpoint)!;
  }

  private open(endpoint: string): Client {
    return new Client(endpoint, this.security, {
      'grpc.max_receive_message_length': LARGEST_MESSAGE,
      'grpc.use_local_subchannel_pool': 1,
      'grpc.enable_retries': 0,
      'grpc.service_config_disable_resolution': 1,
      'grpc.enable_http_proxy': this.settings.isEmulator ? 0 : 1,
    });
  }
}

/** Not `createFromGoogleCredential`, which silently sends no token with google-auth-library 10. */
function secured(provider: CredentialsProvider, rootCertificates: Buffer | undefined): ChannelCredentials {
  const authorise = credentials.createFromMetadataGenerator(({ service_url: service }, done) => {
    provider.headers(service.endsWith('Admin') ? 'admin' : 'data').then(
      (headers) => {
        const metadata = new Metadata();
        headers.forEach((value, name) => metadata.set(name, value));
        done(null, metadata);
      },
      (error: unknown) =>
        done(
          Object.assign(new Error(error instanceof Fault ? error.message : 'No access token could be fetched.'), {
            code: status.UNAUTHENTICATED,
          }),
        ),
    );
  });
  return credentials.combineChannelCredentials(credentials.createSsl(rootCertificates), authorise);
}
