// Starts Google's emulator, fills two tables, and serves the page against it.
import { serve } from './support/command.ts';
import { EMULATOR, startEmulator } from './support/emulator.ts';
import { fillDemoTables } from './support/demo-tables.ts';

if (!EMULATOR) {
  console.error(`The demo needs Google's Bigtable emulator, cbtemulator, which comes with the Cloud SDK:
  gcloud components install bigtable                       if you installed the SDK from its archive
  sudo apt-get install google-cloud-cli-bigtable-emulator  if you installed it with apt`);
  process.exit(1);
}

const emulator = await startEmulator('demo', 'local');
await fillDemoTables(emulator);
const server = await serve(['--project', 'demo', '--instance', 'local', '--emulator-endpoint', emulator.endpoint]);
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void Promise.all([server.stop(), emulator.stop()]));
console.error('Open this URL, press "Choose from the tables" and open "readings". Ctrl-C stops the demo.');
console.log(server.url);
