import { isKeyspanPage, PAGE_FILE } from '../document/saved-page.ts';
import { run } from './run.tsx';

/* The entry of the page that a server hosts. */

// Not awaited: a script that is fetched meanwhile imports from this one, and would wait for it for ever.
void run({
  startWorker: () => new Worker(new URL('./worker/worker.ts', import.meta.url), { type: 'module' }),
  async blankPage() {
    const html = await fetch(PAGE_FILE).then(
      (reply) => reply.text(),
      () => '',
    );
    if (!isKeyspanPage(html)) throw new Error(`${PAGE_FILE} could not be fetched. Is Keyspan's server still running?`);
    return html;
  },
});
