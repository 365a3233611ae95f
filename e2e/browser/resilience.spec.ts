import { once } from 'node:events';
import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { ROOT, scratchFile, serve } from '../support/command.ts';
import {
  button,
  copyLink,
  dropFile,
  expect,
  field,
  FIRST_VERDICT,
  menu,
  pasteInto,
  pin,
  planRows,
  planStatus,
  region,
  savedPlanFile,
  startWith,
  test,
  untilSaved,
  verdict,
} from '../support/page.ts';

test('the built page works from a static host, under a sub-path and its own security policy', async ({ page }) => {
  const types = {
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.css': 'text/css',
    '.svg': 'image/svg+xml',
    '.woff2': 'font/woff2',
  };
  const asked = [];
  const host = createServer(({ url }, response) => {
    asked.push(url);
    const file = join(ROOT, 'dist/page', url.replace('/tools/keyspan/', '') || 'index.html');
    response.setHeader('Content-Type', types[extname(file)]).end(readFileSync(file));
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  const base = `http://127.0.0.1:${host.address().port}/tools/keyspan/`;
  await page.goto(base);
  await expect(verdict(page)).toHaveText(FIRST_VERDICT);
  await expect(page).toHaveTitle(/Keyspan/);
  await expect(page.locator('meta[http-equiv=Content-Security-Policy]')).toHaveAttribute(
    'content',
    /^default-src 'self'/,
  );
  expect(await copyLink(page)).toContain(`${base}#v3.`);
  expect([
    asked.includes('/tools/keyspan/icon.svg'),
    asked.filter((url) => !url.startsWith('/tools/keyspan/')),
  ]).toEqual([true, []]);
  host.closeAllConnections();
  host.close();
});

test('a crashed worker gets a message, loses no text, and can be started again', async ({ page }) => {
  await page.addInitScript(() => {
    globalThis.Worker = class extends Worker {
      postMessage(message, transfer) {
        if (globalThis.isCrashing) this.dispatchEvent(new ErrorEvent('error', { message: 'Out of memory.' }));
        else super.postMessage(message, transfer);
      }
    };
  });
  await page.reload();
  await startWith(page, '[a, b)');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await page.evaluate(() => (globalThis.isCrashing = true));
  await page.keyboard.type('\nkey z');
  await expect(page.getByRole('alert')).toContainText('worker stopped: Out of memory');
  expect(await savedPlanFile(page, () => button(page, 'Save plan file').click())).toContain('key z');
  await page.evaluate(() => (globalThis.isCrashing = false));
  await button(page, 'Try again').click();
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
});

for (const [state, breakStorage] of Object.entries({
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  },
  blocked: () => {
    const get = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    for (const name of ['indexedDB', 'sessionStorage']) Object.defineProperty(globalThis, name, { get });
  },
})) {
  test(`${state} storage gets a message, and the page goes on`, async ({ page }) => {
    await page.addInitScript(breakStorage);
    await page.reload();
    await startWith(page, '[a, b)');
    await expect(page.getByRole('alert')).toContainText('storage is full or blocked');
    await expect(planStatus(page)).toContainText('not saved');
    await expect(verdict(page)).toHaveText('Reads 1 range');
    expect(await savedPlanFile(page, () => button(page, 'Save plan file').click())).toContain('[a, b)');
    await menu(page, 'Examples', 'LIKE');
    await button(page, 'Plans').click();
    await expect(planRows(page)).toContainText('not saved');
    await button(page, 'Open').click();
    await expect(field(page, 'Job text')).toHaveText('[a, b)');
  });
}

test('work that storage had no room for is offered from the address after a reload', async ({ page }) => {
  await startWith(page, '[a, b)');
  await untilSaved(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await pasteInto(page, 'Job text', '[a, b)\n[x, y)');
  await page.waitForFunction(() => history.state.isAhead);
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await button(page, 'Open the newer text').click();
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
});

test('the page names each limit, and keeps the work', async ({ page, pageUrl }) => {
  await startWith(page, '[a, b)');
  await page.goto(`${pageUrl}#v1.${deflateSync(Buffer.alloc(64 * 2 ** 20, ' ')).toString('base64url')}`);
  await expect(page.getByRole('alert')).toContainText('limit of 8 MiB');
  for (const [bytes, limit] of [
    [2 ** 31 + 1, '2 GiB'],
    [2 ** 26 + 1, '64 MiB'],
  ] as const) {
    const path = scratchFile('x'.repeat(100));
    truncateSync(path, bytes);
    await (await Promise.all([page.waitForEvent('filechooser'), menu(page, 'File', 'Open a file')]))[0].setFiles(path);
    await expect(page.getByRole('alert')).toContainText(`limit of ${limit}`);
    rmSync(path);
  }
  await pin(page, 'k'.repeat(32_769));
  await expect(field(page, 'Row key')).toHaveValue(/^k{32769}$/);
  await expect(page.getByRole('alert').last()).toContainText('limit of 32 KiB');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await pasteInto(page, 'Job text', `SELECT ${'('.repeat(201)}`);
  await expect(region(page, 'Findings')).toContainText('limit of 200');
});

test('nesting just under the limit fits the stack of the worker', async ({ page }) => {
  const table = `CREATE TABLE t (k STRING, cf ROW<q STRING>) WITH ('connector' = 'bigtable', 'project' = 'p', 'instance' = 'i', 'table' = 't');`;
  const nest = (open, inner, close) => open.repeat(198) + inner + close.repeat(198);
  const queries = [
    `SELECT * FROM t WHERE ${nest('(', "k = 'a'", ')')}`,
    `SELECT * FROM t WHERE k = 'a' AND ${nest("(k = 'a' OR k > 'b' AND ", "k = 'a'", ')')}`,
    `SELECT * FROM t WHERE ${nest('NOT (', "k = 'a'", ')')}`,
    `SELECT * FROM t WHERE k = ${nest('CAST(', "'a'", ' AS STRING)')}`,
    `SELECT ${nest('1 + 2 * ABS(', '1', ')')} FROM t WHERE k = 'a'`,
    `SELECT ${nest('CASE WHEN TRUE THEN ', '1', ' END')} FROM t WHERE k = 'a'`,
    `SELECT ${nest('(SELECT ', '1', ')')} FROM t WHERE k = 'a'`,
    nest('SELECT * FROM (', "SELECT * FROM t WHERE k = 'a'", ')'),
  ];
  await startWith(page, '[a, b)');
  for (const query of queries) {
    await pasteInto(page, 'Job text', table + query);
    await expect(verdict(page), query.slice(0, 60)).toHaveText(/^Reads (at most )?1 key/);
    await pasteInto(page, 'Job text', '[a, b)\n[c, d)');
    await expect(verdict(page)).toHaveText('Reads 2 ranges');
  }
});

test('with 100,000 ranges, long work shows progress, only the newest text is answered, and search jumps to a key', async ({
  page,
}) => {
  const ranges = Array.from(
    { length: 100_000 },
    (_, at) => `[k${String(at).padStart(6, '0')}a, k${String(at).padStart(6, '0')}b)`,
  );
  await menu(page, 'File', 'Start empty');
  // The worker gets nothing until the progress is seen, however fast the machine is.
  await page.evaluate(() => {
    const send = Worker.prototype['postMessage'];
    const seen = new Promise((resolve) => (globalThis.release = resolve));
    Worker.prototype.postMessage = function (...args) {
      void seen.then(() => send.apply(this, args));
    };
  });
  await pasteInto(page, 'Job text', ranges.join('\n'));
  await expect(page.getByRole('progressbar')).toBeVisible();
  await page.evaluate(() => globalThis.release());
  await page.keyboard.type('\nkey x\nkey y');
  await expect(verdict(page)).toHaveText('Reads 100,002 ranges');
  await button(page, 'Table').click();
  await field(page, 'Find a key').pressSequentially('k073501aa\n');
  await expect(page.getByRole('row', { selected: true })).toContainText('[k073501a, k073501b)');
  expect(await page.getByRole('row').count()).toBeLessThan(60);
});

test('with the server stopped, every view and dialog still opens, and the work can be shared and saved', async ({
  page,
}) => {
  const server = await serve();
  await page.goto(server.url, { waitUntil: 'networkidle' });
  await startWith(page, '[a, b)');
  await server.stop();
  expect(await copyLink(page)).toContain('#v3.');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Zoom to the selection');
  await page.keyboard.press('Escape');
  await dropFile(page, 'samples.csv', 'aa,5\n,9');
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
  await button(page, 'Decode').click();
  await expect(field(page, 'Key or value')).toBeVisible();
  expect(await savedPlanFile(page)).toContain('aa,5');
});

test('a script that fails to load gets a message, a way to save, and another try', async ({ page }) => {
  await startWith(page, "'scan.row-prefix' = 'a', 'password' = 'hunter2'");
  const late = /assets\/(?!page-|index-|rolldown-).*\.js$/;
  await page.route(late, (route) => route.abort());
  await page.reload();
  await button(page, 'Decode').click();
  await expect(page.getByRole('alert')).toContainText('could not be loaded');
  await button(page, 'Save plan file').click();
  expect(await savedPlanFile(page, () => button(page, 'Save it whole, secrets included').click())).toContain('hunter2');
  await page.unroute(late);
  await button(page, 'Try again').click();
  await expect(field(page, 'Key or value')).toBeVisible();
  await button(page, 'Scan').click();
  await expect(field(page, 'Job text')).toContainText('hunter2');
});
