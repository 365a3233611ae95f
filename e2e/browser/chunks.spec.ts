import { rmSync } from 'node:fs';
import { chunkLog, exported, NOISE } from '../../src/testing/cdc-log.ts';
import { scratchFile } from '../support/command.ts';
import {
  button,
  copyLink,
  dropFile,
  expect,
  field,
  FIRST_VERDICT,
  menu,
  openClean,
  pasteInto,
  pasteOnPage,
  region,
  test,
  verdict,
} from '../support/page.ts';

const LOG =
  NOISE +
  chunkLog('shop.orders', [100, 200, 900]) +
  chunkLog('shop.sku', ['grape', 'peach'], 'VARCHAR(20)') +
  [5, 9, 7].map((rows, at) => exported(`shop.orders:${at}`, rows)).join('');

async function lookUp(page, key) {
  await field(page, 'Key to look up').fill(key);
  await button(page, 'Look up').click();
}

test('a dropped log opens here, with a table that sorts and a lookup that shows its working', async ({ page }) => {
  await dropFile(page, 'jobmanager.log', Buffer.from(`\ufeff${LOG}`, 'utf16le'));
  await expect(verdict(page)).toHaveText('4 chunks cover every key of shop.orders');
  await expect(field(page, 'Log text')).not.toContainText('INFO');
  await button(page, 'Table').click();
  await button(page, 'Rows').click();
  await expect(page.locator('.lane-table [role=gridcell].mono')).toHaveText([
    '[100, 200)',
    '[200, 900)',
    '(*, 100)',
    '[900, *)',
  ]);
  await lookUp(page, '250');
  const lookup = region(page, 'Lookup');
  await expect(lookup.getByRole('status')).toHaveText('In shop.orders:2');
  await expect(lookup.getByRole('table', { name: 'Path of the search' }).getByRole('rowheader')).toHaveText([
    'first',
    'last',
    'middle',
    'middle',
  ]);
  await expect(lookup).toContainText('WHERE `id` >= 200 AND `id` < 900;');
});

test('a log pasted into Scan opens here; another table shows a collation disagreement; the link carries both', async ({
  page,
  browser,
}) => {
  await pasteInto(page, 'Job text', LOG);
  await page.getByRole('combobox', { name: 'Table', exact: true }).selectOption('shop.sku');
  await lookUp(page, 'Hazel');
  await expect(page.getByRole('row', { name: /general_ci/ })).toContainText('shop.sku:1≠ differs');
  const other = await openClean(browser, await copyLink(page));
  await expect(region(other, 'Lookup').getByRole('status')).toHaveText('In shop.sku:0');
  await expect(region(other, 'Findings')).toContainText('may put Hazel in different chunks');
  await expect(other.getByRole('group', { name: 'SQL to check it' })).toContainText('COLLATION_NAME');
});

test('a change event gives the key, once its unit is known', async ({ page }) => {
  await dropFile(page, 'a.log', chunkLog('a.b', ['2026-03-04T05:06'], 'TIMESTAMP(3)'));
  await pasteOnPage(page, '{"after": {"id": 1772600767089}}');
  await page.getByRole('combobox', { name: /What is its unit/ }).selectOption('milliseconds');
  await expect(region(page, 'Lookup').getByRole('status')).toHaveText('In a.b:1');
});

test('a large log shows progress, can be cancelled, and is too much for a link', async ({ page }) => {
  const path = scratchFile(
    chunkLog(
      'big.t',
      Array.from({ length: 123_999 }, (_, at) => (at + 1) * 8096),
    ).repeat(3),
  );
  const open = async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), menu(page, 'File', 'Open a file')]);
    await chooser.setFiles(path);
  };
  await open();
  await button(page, 'Cancel').click({ force: true });
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(verdict(page)).toHaveText(FIRST_VERDICT);
  await open();
  await expect(verdict(page)).toHaveText('124,000 chunks cover every key of big.t', { timeout: 60_000 });
  await button(page, 'Copy link').click();
  await expect(page.getByRole('dialog')).toContainText('no link was made');
  rmSync(path);
});

test('an event of another table does not leave an earlier key’s chunk on show', async ({ page }) => {
  await dropFile(page, 'jobmanager.log', LOG);
  await lookUp(page, '250');
  await expect(region(page, 'Lookup')).toContainText('In shop.orders:2');
  await pasteOnPage(page, '{"after": {"id": 7}, "source": {"db": "shop", "table": "other"}}');
  await expect(region(page, 'Change event')).toContainText('shop.other');
  await expect(region(page, 'Lookup')).not.toContainText('In shop.orders:2');
});

test('a finding’s help shows no raw Markdown', async ({ page }) => {
  await menu(page, 'Examples', 'A chunk that never');
  await button(page, 'About stuck-chunk').click();
  await expect(page.getByRole('dialog')).toContainText('the log goes on for long without its end');
});
