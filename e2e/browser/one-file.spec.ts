import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CODE_PASTES } from '../../src/testing/code.ts';
import { scratchFolder } from '../../src/testing/files.ts';
import { job } from '../../src/testing/samples.ts';
import { ROOT, run } from '../support/command.ts';
import {
  button,
  dropFile,
  expect,
  field,
  FIRST_VERDICT,
  menu,
  region,
  savedPlanFile,
  startWith,
  test,
  untilSaved,
  verdict,
} from '../support/page.ts';

const MARKUP = '# </script><!-- <script>document.title = "ran"</script> <img src=x onerror=alert(1)> $& $1';
const savedPage = (page) => savedPlanFile(page, () => menu(page, 'File', 'Save as a page'));

/** From disk, in a browser that has nothing stored and no network. `problems` gathers errors and any request. */
async function openFromDisk(browser, html, beforeLoad = () => {}) {
  const file = join(scratchFolder(), 'plan.html');
  writeFileSync(file, html);
  const context = await browser.newContext({ offline: true });
  await context.addInitScript(beforeLoad);
  const page = await context.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on(
    'request',
    (request) => !/^(?:blob:|data:|file:.*plan\.html)/.test(request.url()) && problems.push(request.url()),
  );
  await page.goto(pathToFileURL(file).href);
  return { page, problems, file };
}

test('a saved page opens from disk with no network, keeps its edits, and saves itself again', async ({
  page: served,
  browser,
}) => {
  await startWith(served, `${MARKUP}\n# password=hunter2\n[a, m)`);
  await button(served, 'Copy link').click();
  await expect(served.getByRole('dialog')).toContainText('points at your own computer');
  await served.getByRole('radio', { name: /whole text/ }).check();
  const html = await savedPlanFile(served, () => button(served, 'Save as a page').click());
  expect(html).not.toContain('hunter2');

  const { page, problems } = await openFromDisk(browser, html);
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await expect(field(page, 'Job text')).toContainText(MARKUP);
  await field(page, 'Job text').press('ControlOrMeta+End');
  await page.keyboard.type('\n[x, z)');
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  await untilSaved(page);
  await page.reload();
  await expect(verdict(page)).toHaveText('Reads 2 ranges');

  const again = await savedPage(page);
  expect(again.match(/id="keyspan-plan"/g)).toHaveLength(1);
  const second = await openFromDisk(browser, again);
  await expect(verdict(second.page)).toHaveText('Reads 2 ranges');
  await dropFile(served, 'again.html', again);
  await expect(verdict(served)).toHaveText('Reads 2 ranges');
  expect([...problems, ...second.problems]).toEqual([]);
});

test('the one file holds every view, the grammars, the fonts and the licences', async ({ browser }) => {
  const html = readFileSync(join(ROOT, 'dist/keyspan.html'), 'utf8');
  expect(html).toMatch(/content="default-src 'none'.*## react-dom.*SIL OPEN FONT LICENSE/s);
  const { page, problems } = await openFromDisk(browser, html);
  await expect(verdict(page)).toHaveText(FIRST_VERDICT);
  for (const language of ['java', 'python', 'go', 'javascript']) {
    await menu(page, 'File', 'Start empty');
    await dropFile(page, 'source', CODE_PASTES.find(([format]) => format === language)[1]);
    await expect(verdict(page)).toContainText('Reads');
  }
  await menu(page, 'Examples', 'A key that starts with the time');
  await expect(verdict(page)).toContainText('1 of 8 splits');
  await expect(page).toHaveTitle('A key that starts with the time · Keyspan');
  await menu(page, 'Examples', 'A chunk that never');
  await expect(verdict(page)).toContainText('chunk');
  await button(page, 'Decode').click();
  await expect(page.getByRole('grid', { name: 'Cells' })).toContainText('2: 21.5');
  await expect(region(page, 'Layout of the keys')).toContainText('{id:int64}');
  expect(await page.evaluate(() => [...document.fonts].map(({ status }) => status))).toEqual(['loaded', 'loaded']);
  expect(problems).toEqual([]);
});

test("the command's page opens, and says so when its plan is cut off", async ({ browser }) => {
  const file = join(scratchFolder(), 'job.html');
  expect(run(['link', '-', '--page', file], { input: job("rowkey = 'a'") })).toMatchObject({ status: 0, stdout: '' });
  const html = readFileSync(file, 'utf8');
  const { page, file: opened } = await openFromDisk(browser, html);
  await expect(verdict(page)).toHaveText('Reads 1 key');
  await untilSaved(page);
  for (const end of [-80, html.lastIndexOf('application/json')]) {
    writeFileSync(opened, html.slice(0, end));
    await page.reload();
    await expect(field(page, 'Job text')).not.toContainText('rowkey');
    await page.reload();
    await expect(region(page, 'Messages')).toContainText("This page's plan is damaged");
  }
});

test("a page that is opened afresh offers earlier changes, and one that is written anew shows the file's plan", async ({
  browser,
}) => {
  const pageOf = (input) => run(['link', '-', '--page', '-'], { input }).stdout;
  const { page: first, file } = await openFromDisk(browser, pageOf('[a, m)'));
  await field(first, 'Job text').fill('[a, m)\n[x, z)');
  await expect(verdict(first)).toHaveText('Reads 2 ranges');
  await untilSaved(first);
  const page = await first.context().newPage();
  await first.close();
  await page.goto(pathToFileURL(file).href);
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await button(page, 'Open your version').click();
  await expect(verdict(page)).toHaveText('Reads 2 ranges');

  writeFileSync(file, pageOf('[a, b)\n[c, d)\n[e, f)'));
  await page.reload();
  await expect(verdict(page)).toHaveText('Reads 3 ranges');
  await expect(region(page, 'Messages')).toContainText('The file has changed');
});

test('where storage and the clipboard are denied, the page says so and works on', async ({ page: served, browser }) => {
  await startWith(served, '[a, m)');
  const { page, problems } = await openFromDisk(browser, await savedPage(served), () => {
    const deny = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, { get: deny });
    Object.defineProperty(navigator, 'clipboard', { get: deny });
    document.execCommand = () => false;
  });
  await expect(region(page, 'Messages')).toContainText('storage is full or blocked');
  await field(page, 'Job text').fill('[a, m)\n[x, z)');
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  await button(page, 'Copy link').click();
  await expect(page.getByRole('dialog')).toContainText('did not allow copying');
  await page.keyboard.press('Escape');
  await button(page, 'Plans').click();
  await expect(page.getByRole('dialog')).toContainText('plans last only until');
  expect(problems).toEqual([]);
});

test('a page from disk keeps a password for its own tab alone, and asks before that closes', async ({ browser }) => {
  const { page, file } = await openFromDisk(browser, readFileSync(join(ROOT, 'dist/keyspan.html'), 'utf8'));
  await menu(page, 'File', 'Start empty');
  await field(page, 'Job text').fill(job("rowkey = 'a'", 'STRING', "'x' = 'hunter2'"));
  await expect(region(page, 'Messages')).toContainText('only this tab holds your whole text');
  const other = await page.context().newPage();
  await other.goto(pathToFileURL(file).href);
  const stored = await other.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const records = Object.values(localStorage);
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        records.push(await done(database.transaction(store).objectStore(store).getAll()));
    }
    return JSON.stringify(records);
  });
  expect([stored.includes('SELECT'), stored.includes('hunter2')]).toEqual([true, false]);

  const asked = page.waitForEvent('dialog').then(async (dialog) => (await dialog.accept(), dialog.type()));
  await page.reload();
  expect(await asked).toBe('beforeunload');
  await expect(field(page, 'Job text')).toContainText('hunter2');
});
