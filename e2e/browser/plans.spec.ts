import { job } from '../../src/testing/samples.ts';
import { fixture } from '../support/command.ts';
import {
  button,
  expect,
  field,
  FIRST_VERDICT,
  menu,
  pasteInto,
  pin,
  planRows,
  planStatus,
  putInStorage,
  region,
  savedPlanFile,
  startWith,
  test,
  untilSaved,
  verdict,
} from '../support/page.ts';

async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

const inRow = (page, plan, name) => button(planRows(page).filter({ has: page.getByText(plan, { exact: true }) }), name);

test('a new tab continues the last plan, with its secrets and its history, and storage is asked to keep it', async ({
  page,
  pageUrl,
}) => {
  await page.evaluate(() => (navigator.storage.persist = async () => (globalThis.wasAsked = true)));
  await pasteInto(page, 'Job text', job("rowkey = 'a'", 'STRING', "'password' = 'hunter2'"));
  await expect(planStatus(page)).toHaveText('t· saved in this browser');
  expect(await page.evaluate(() => globalThis.wasAsked)).toBe(true);
  await page.close();
  const tab = await newTab(page, pageUrl);
  await expect(field(tab, 'Job text')).toContainText('hunter2');
  await expect(planStatus(tab)).toHaveText('t· saved in this browser');
  await button(tab, 'Undo').click();
  await expect(verdict(tab)).toHaveText(FIRST_VERDICT);
});

test('examples and links open other plans, Back and Forward walk them, and only what was worked on is kept', async ({
  page,
}) => {
  await startWith(page, '[a, b)\n[c, d)');
  await menu(page, 'Examples', 'LIKE');
  await menu(page, 'Examples', 'A slow snapshot');
  const link = `${page.url().split('#')[0]}#${fixture('v1/link.txt').trim().split('#')[1]}`;
  await page.goto(link);
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
  for (const headline of [/^8 chunks/, /^Reads the whole table/, 'Reads 2 ranges']) {
    await page.goBack();
    await expect(verdict(page)).toHaveText(headline);
  }
  await expect(button(page, 'Undo')).toBeEnabled();
  await page.goForward();
  await expect(verdict(page)).toHaveText(/^Reads the whole table/);
  await page.goto(link);
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
  await button(page, 'Plans').click();
  await expect(planRows(page)).toHaveText([
    /^t#2 on screen as received\s*Reads 1 range in 2 splits/,
    /^Range list \[a, b\)\s+Reads 2 ranges/,
  ]);
});

test('a damaged link leaves the plan and its history alone', async ({ page, pageUrl }) => {
  await startWith(page, '[a, b)');
  await page.goto(`${pageUrl}#v2.eJxabc`);
  await expect(page.getByRole('alert')).toContainText('damaged or cut off');
  await button(page, 'Undo').click();
  await expect(verdict(page)).toHaveText('Paste a job to begin');
});

test('plans are renamed, copied, opened and deleted, and stay so after a reload', async ({ page }) => {
  await startWith(page, '[a, b)');
  await button(page, 'Plans').click();
  await button(page, 'Rename').click();
  await page.keyboard.type('<b>Mine\n');
  await inRow(page, '<b>Mine', 'Copy').click();
  await inRow(page, '<b>Mine (copy)', 'Rename').click();
  await page.keyboard.type('Other\n');
  await inRow(page, 'Other', 'Open').click();
  await expect(planStatus(page)).toContainText('Other');
  await pasteInto(page, 'Job text', '[a, b)\n[x, y)');
  await page.reload();
  await button(page, 'Plans').click();
  await expect(planRows(page)).toHaveText([/^Other on screen Reads 2 ranges/, /^<b>Mine\s+Reads 1 range/]);
  for (const name of ['<b>Mine', 'Other']) {
    await inRow(page, name, 'Delete').click();
    await button(page, 'Delete for good').click();
    await expect(page.getByRole('dialog')).not.toContainText(name);
  }
  await expect(verdict(page)).toHaveText('Paste a job to begin');
  await page.reload();
  await button(page, 'Plans').click();
  await expect(page.getByRole('dialog')).toContainText('No plans yet');
});

test('a plan that another tab has open is continued as a copy, and cannot be deleted from under it', async ({
  page,
  pageUrl,
}) => {
  await startWith(page, '[a, b)');
  await untilSaved(page);
  const second = await newTab(page, pageUrl);
  await expect(region(second, 'Messages')).toContainText('open in another tab, so this is a copy');
  await pasteInto(second, 'Job text', '[a, b)\n[x, y)');
  await expect(verdict(second)).toHaveText('Reads 2 ranges');
  await untilSaved(second);
  await page.bringToFront();
  await pin(page, 'a');
  for (const tab of [second, page]) await tab.reload();
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await expect(region(page, 'Key inspector')).toContainText('Read, in split 0');
  await expect(verdict(second)).toHaveText('Reads 2 ranges');
  await button(page, 'Plans').click();
  await button(planRows(page).filter({ hasText: '(copy)' }), 'Delete').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByRole('alert')).toContainText('open in another tab');
  await expect(planRows(page)).toHaveCount(2);
});

/** Until the returned function is called, every write to the plans waits its turn. */
async function holdUpStorage(page, pageUrl) {
  const other = await newTab(page, `${new URL(pageUrl).origin}/icon.svg`);
  await other.evaluate(async () => {
    const opening = indexedDB.open('keyspan-plans');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('documents', 'readwrite').objectStore('documents');
    const keepBusy = () => store.get('none').addEventListener('success', keepBusy);
    keepBusy();
  });
  return () => other.close();
}

test('an edit that still waits to be saved outlasts a reload, with its history', async ({ page, pageUrl }) => {
  await startWith(page, '[a, b)');
  await untilSaved(page);
  const release = await holdUpStorage(page, pageUrl);
  await pin(page, 'a');
  await page.reload();
  await release();
  await expect(region(page, 'Key inspector')).toContainText('Read, in split 0');
  await untilSaved(page);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await button(page, 'Undo').click();
  await expect(region(page, 'Key inspector')).toContainText('Pin a key');
  await expect(verdict(page)).toHaveText('Reads 1 range');
});

test('a reload that drops the state of its entry still opens the same plan', async ({ page }) => {
  await startWith(page, '[a, b)');
  await untilSaved(page);
  await expect(page).toHaveURL(/#/);
  await page.addInitScript(() => history.replaceState(null, ''));
  await page.reload();
  await expect(button(page, 'Undo')).toBeEnabled();
  await button(page, 'Plans').click();
  await expect(planRows(page)).toHaveCount(1);
});

test('a plan that was left before its first save is continued in a new tab', async ({ page, pageUrl }) => {
  const release = await holdUpStorage(page, pageUrl);
  await pasteInto(page, 'Job text', 'key a');
  await page.goto('about:blank');
  await release();
  await expect(field(await newTab(page, pageUrl), 'Job text')).toHaveText('key a');
});

test('every version 1 draft is listed however old, and a damaged plan hides no other', async ({ page }) => {
  const old = { savedAt: 1, document: { keyspan: 1, scan: { source: 'key old' }, decode: null, chunks: null } };
  await putInStorage(page, 'keyspan', [
    ['drafts', '1-1-1', old],
    ['drafts', 'frozen', JSON.parse(fixture('v1/draft.json'))],
    ['drafts', 'broken', { savedAt: 2, document: { keyspan: 1, scan: { source: 'key rescued', pins: 7 } } }],
  ]);
  await putInStorage(page, 'keyspan-plans', [['documents', 'rubbish', 'no plan']]);
  await button(page, 'Plans').click();
  await expect(planRows(page)).toHaveText([
    /Reads 1 range in 2 splits/,
    /draft is damaged/,
    /Reads 1 key/,
    /saved plan is damaged/,
  ]);
  expect(await savedPlanFile(page, () => button(planRows(page).nth(1), 'Save its data').click())).toContain(
    'key rescued',
  );
  await button(planRows(page).nth(2), 'Open').click();
  await expect(verdict(page)).toHaveText('Reads 1 key');
  await pin(page, 'old');
  await expect(region(page, 'Key inspector')).toContainText('Read, in split 0');
  await untilSaved(page);
  await page.reload();
  await expect(region(page, 'Key inspector')).toContainText('Read, in split 0');
  await button(page, 'Plans').click();
  await expect(planRows(page)).toHaveCount(4);
});

test('a tab that held a version 1 draft goes on with it', async ({ page, pageUrl }) => {
  await page.goto(`${pageUrl}icon.svg`);
  const newer = { savedAt: Date.now(), document: { keyspan: 1, scan: { source: 'key other' } } };
  await putInStorage(page, 'keyspan', [
    ['drafts', 'frozen', JSON.parse(fixture('v1/draft.json'))],
    ['drafts', 'newer', newer],
  ]);
  await page.evaluate(() => sessionStorage.setItem('keyspan-tab', 'frozen'));
  await page.goto(pageUrl);
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
});

test('the frozen version 2 saved plan opens, with its history', async ({ page, pageUrl }) => {
  const { summary, record, steps } = JSON.parse(fixture('v2/saved-plan.json'));
  await putInStorage(page, 'keyspan-plans', [
    ['summaries', summary.id, summary],
    ['documents', summary.id, record],
    ...steps.map((step, at) => ['steps', [summary.id, at], step]),
  ]);
  const tab = await newTab(page, pageUrl);
  await expect(planStatus(tab)).toContainText('Frozen');
  await expect(verdict(tab)).toHaveText('Reads 1 range in 2 splits');
  await button(tab, 'Undo').click();
  await button(tab, 'Undo').click();
  await expect(field(tab, 'Job text')).toContainText("BETWEEN 'x' AND");
});
