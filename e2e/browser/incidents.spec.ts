import { gzipSync } from 'node:zlib';
import { HEAP_TRACE, MYSQL_STOCK } from '../../src/testing/definitions.ts';
import { jobLogs, NOISE, timed } from '../../src/testing/cdc-log.ts';
import { partitionLine, restartLine } from '../../src/testing/change-stream.ts';
import {
  button,
  copyLink,
  dropFile,
  dropFiles,
  expect,
  field,
  menu,
  openClean,
  pasteInto,
  pasteOnPage,
  pin,
  region,
  test,
  untilSaved,
  verdict,
} from '../support/page.ts';

const { jobManager, taskManager } = jobLogs('shop.orders', 4, [
  [0, 0, 0, 4],
  [1, 1, 0, 5, 2_600_000],
  [2, 0, 5, 4],
  [3, 1, 6],
]);
const STUCK = '4 chunks cover every key of shop.orders; chunk 3 does not finish in this log';

test('a prediction follows its chunk size, names a wrong field, and travels without its password', async ({
  page,
  browser,
}) => {
  await menu(page, 'File', 'Start empty');
  await pasteOnPage(
    page,
    `CREATE TABLE o (id BIGINT, PRIMARY KEY (id) NOT ENFORCED) WITH ('connector' = 'mysql-cdc', 'password' = 'hunter2',
      'database-name' = 'shop', 'table-name' = 'orders', 'scan.incremental.snapshot.chunk.size' = '250');`,
  );
  await expect(region(page, 'Next step')).toContainText('MIN(`id`) FROM `shop`.`orders`');
  await pasteOnPage(page, 'min_key\tmax_key\trow_estimate\n1\t1000\t1000\n');
  await expect(verdict(page)).toHaveText('4 even chunks are predicted for shop.orders');
  await field(page, 'Chunk size').fill('0');
  await expect(field(page, 'Chunk size')).toHaveAttribute('aria-invalid', 'true');
  await field(page, 'Chunk size').fill('100');
  await expect(verdict(page)).toHaveText('10 even chunks are predicted for shop.orders');
  await expect(page.getByRole('group', { name: 'Options for the DDL' })).toContainText("chunk.size' = '100'");
  const other = await openClean(browser, await copyLink(page));
  await expect(verdict(other)).toHaveText('10 even chunks are predicted for shop.orders');
  await other.getByText('Job options').click();
  await expect(field(other, 'Options text')).toContainText('mysql-cdc');
  await expect(field(other, 'Options text')).not.toContainText('hunter2');
});

test('a definition takes the example’s place, each answer asks for one thing, and the cure can be tried', async ({
  page,
}) => {
  await button(page, 'Chunks').click();
  await pasteInto(page, 'Paste anything', MYSQL_STOCK);
  await expect(verdict(page)).toContainText('stock is cut on “shop_id”');
  await expect(field(page, 'Log text')).toBeHidden();
  await button(page, 'Type the figures').click();
  for (const [name, text] of Object.entries({ Minimum: '1', Maximum: '9', 'Row count': '900' }))
    await field(page, name).fill(text);
  await expect(verdict(page)).toContainText('predicted for stock');
  await button(page, 'Try seq as the chunk key').click();
  await expect(region(page, 'Next step')).toContainText('MIN(`seq`)');
  await expect(field(page, 'Minimum')).toHaveValue('');
  await expect(page.getByRole('group', { name: 'Options for the DDL' })).toContainText("key-column' = 'seq'");
  await pasteOnPage(page, HEAP_TRACE);
  await expect(verdict(page)).toContainText('The heap ran out');
});

test('two logs, one gzipped, show a stuck chunk and a large one', async ({ page }) => {
  await dropFiles(page, { 'tm.log.gz': gzipSync(taskManager + timed(900, NOISE)), 'jm.log': jobManager });
  await expect(verdict(page)).toHaveText(STUCK);
  await expect(page.locator('.verdict')).toContainText('may be partial');
  await expect(region(page, 'Findings')).toContainText('shop.orders:1 holds 2,600,000 rows');
  const timeline = region(page, 'When each chunk ran');
  for (const key of ['ArrowDown', 'ArrowDown', 'n']) await timeline.getByRole('img').press(key);
  await expect(timeline).toContainText('never finished');
});

test('logs add up one after another, across a reload, and Undo takes the last away', async ({ page }) => {
  await dropFile(page, 'jm.log', jobManager);
  await expect(verdict(page)).toHaveText('4 chunks cover every key of shop.orders');
  await untilSaved(page);
  await page.reload();
  await expect(verdict(page)).toHaveText('4 chunks cover every key of shop.orders');
  await dropFile(page, 'tm.log', taskManager + timed(900, NOISE));
  await expect(verdict(page)).toHaveText(STUCK);
  await button(page, 'Undo').click();
  await expect(verdict(page)).toHaveText('4 chunks cover every key of shop.orders');
});

test("a change stream's gap and lag add up from two logs, and a pinned key shows its partition", async ({ page }) => {
  await dropFile(page, 'jm.log', restartLine('[g, m)', { assigned: '(*, g) [m, *)' }));
  await expect(verdict(page)).toHaveText('The change stream left 1 range uncovered');
  await dropFile(page, 'tm.log', partitionLine(1, '(*, g)', '03:39:55') + partitionLine(2, '[m, *)', '02:39:55'));
  await expect(verdict(page)).toHaveText('The change stream left 1 range uncovered, and partition 2 is 60 min behind');
  const status = region(page, 'Key inspector').getByRole('status');
  await pin(page, 'q');
  await expect(status).toHaveText('In partition 2');
  await button(page, 'Pin a key that shows it').first().click();
  await expect(status).toHaveText('In an uncovered range');
});
