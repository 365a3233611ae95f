import { readFile } from 'node:fs/promises';
import * as v from 'valibot';
import { Fault } from './faults.ts';

export interface CredentialsProvider {
  /** The headers that authorise one call. */
  headers(api?: 'data' | 'admin'): Promise<Headers>;
  /** Drops what is cached, so that renewed credentials are found without a restart. */
  forget(): void;
}

interface Signer {
  getRequestHeaders(url: string): Promise<Headers>;
}

const AUDIENCES = { data: 'https://bigtable.googleapis.com/', admin: 'https://bigtableadmin.googleapis.com/' };
/** The second is the narrowest that can list tables and change nothing. */
const READ_ONLY_SCOPES = ['bigtable.data.readonly', 'cloud-platform.read-only'].map(
  (scope) => `https://www.googleapis.com/auth/${scope}`,
);
const keyFileSchema = v.object({
  client_email: v.string(),
  private_key: v.string(),
  private_key_id: v.optional(v.string()),
});

/** Loads on first use. The libraries' own errors can quote a key, so only `failure` is ever passed on. */
function providerOf(load: () => Promise<Signer>, failure: string): CredentialsProvider {
  let signer: Promise<Signer> | undefined;
  return {
    async headers(api = 'data') {
      try {
        signer ??= load();
        return await (await signer).getRequestHeaders(AUDIENCES[api]);
      } catch {
        signer = undefined;
        throw new Fault('UNAUTHENTICATED', failure);
      }
    },
    forget() {
      signer = undefined;
    },
  };
}

export function defaultCredentials(): CredentialsProvider {
  return providerOf(async () => {
    const { GoogleAuth } = await import('google-auth-library');
    return new GoogleAuth({ scopes: READ_ONLY_SCOPES }).getClient();
  }, 'Application Default Credentials were not found, or could not be refreshed.');
}

/** Signs its own tokens, so it asks nothing of any token service. */
export function keyFileCredentials(path: string): CredentialsProvider {
  return providerOf(async () => {
    const { JWT } = await import('google-auth-library');
    const file = v.parse(keyFileSchema, JSON.parse(await readFile(path, 'utf8')));
    return new JWT({ email: file.client_email, key: file.private_key, keyId: file.private_key_id });
  }, 'The key file could not be read as a service account key.');
}
