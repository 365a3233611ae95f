import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { credentials } from '@grpc/grpc-js';
import { findOnPath } from '../../.ci/chromium.mjs';
import { bigtable } from '../../src/testing/bigtable-protos.ts';
import { scratchFile, sealedEnvironment } from './command.ts';

const gcloud = findOnPath('gcloud');
const sdkFolders = [
  gcloud && dirname(dirname(realpathSync(gcloud))),
  '/usr/lib/google-cloud-sdk',
  '/usr/share/google-cloud-sdk',
].filter(Boolean);

/** Google's emulator and command line, where the Cloud SDK has them. */
export const EMULATOR = [
  findOnPath('cbtemulator'),
  ...sdkFolders.map((sdk) => join(sdk, 'platform/bigtable-emulator/cbtemulator')),
].find((path) => path && existsSync(path));
export const CBT = findOnPath('cbt');

/** Starts the emulator on a free loopback port. Writing rows is for tests and the demo; the product only reads. */
export async function startEmulator(project = 'p', instance = 'i') {
  const child = spawn(EMULATOR, ['-host', '127.0.0.1', '-port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [line] = await once(createInterface(child.stdout), 'line');
  const endpoint = /127\.0\.0\.1:\d+/.exec(line)[0];
  const connect = (Client) => new Client(endpoint, credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 });
  const [data, admin] = [connect(bigtable.v2.Bigtable), connect(bigtable.admin.v2.BigtableTableAdmin)];
  const parent = `projects/${project}/instances/${instance}`;
  return {
    endpoint,
    /** `rows` are `[key, { qualifier: value }, timestampMicros?]`, all in the family `m`. */
    async createTable(tableId, rows) {
      await promisify(admin.createTable).call(admin, { parent, tableId, table: { columnFamilies: { m: {} } } });
      for (const [key, cells, timestampMicros = '1772600767089000'] of rows) {
        const mutations = Object.entries(cells).map(([qualifier, value]) => ({
          setCell: {
            familyName: 'm',
            columnQualifier: Buffer.from(qualifier),
            timestampMicros,
            value: Buffer.from(value),
          },
        }));
        await promisify(data.mutateRow).call(data, {
          tableName: `${parent}/tables/${tableId}`,
          rowKey: Buffer.from(key),
          mutations,
        });
      }
    },
    /** The keys that a ReadRows request returns, each with a byte in a character. */
    async readKeys(tableId, request) {
      const replies = await data.readRows({ tableName: `${parent}/tables/${tableId}`, ...request }).toArray();
      const keys = replies.flatMap(({ chunks = [] }) => chunks.map(({ rowKey }) => rowKey?.toString('latin1')));
      return [...new Set(keys.filter(Boolean))];
    },
    /** Runs a shell script in which `cbt` reaches the emulator. Without `-creds`, cbt would ask gcloud for credentials. */
    runCbt(script) {
      const define = `cbt() { "${CBT}" -project ${project} -instance ${instance} -creds "${scratchFile('{}')}" "$@"; }\n`;
      return spawnSync('bash', ['-c', define + script], {
        env: sealedEnvironment({ BIGTABLE_EMULATOR_HOST: endpoint, TZ: 'UTC' }),
      });
    },
    async stop() {
      data.close();
      admin.close();
      if (child.kill()) await once(child, 'exit');
    },
  };
}
