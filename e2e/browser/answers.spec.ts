import { chunkLog, exported } from '../../src/testing/cdc-log.ts';
import { job } from '../../src/testing/samples.ts';
import {
  button,
  dropFile,
  dropFiles,
  expect,
  field,
  menu,
  pasteInto,
  pasteOnPage,
  region,
  startWith,
  test,
  verdict,
} from '../support/page.ts';

const kind = (page) => page.locator('.verdict .tag');
const findings = (page) => region(page, 'Findings');
const scanOutput = (key, value) =>
  `ROW  COLUMN+CELL\n ${key} column=measures:temperature, timestamp=2026-03-04T05:06:07.089Z, value=${value}\n`;
const ddlOf = (key, cell) =>
  `CREATE TABLE t (rowkey ${key}, measures ROW<temperature ${cell}>) WITH ('connector' = 'bigtable');`;

async function submit(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press('Enter');
}

test('the verdict says how sure it is, and only a checked text gets an all-clear', async ({ page }) => {
  await startWith(page, '[a, m)');
  await expect(kind(page)).toHaveText('Known');
  await expect(findings(page)).toContainText('Nothing here looks wrong. Checked:');
  await pasteInto(page, 'Job text', job("(rowkey = '' OR cf.n = 1) AND (rowkey > 'a' OR rowkey < '')"));
  await expect(kind(page)).toHaveText('Probably');
  await pasteInto(page, 'Job text', 'Map<String, String> names = new HashMap<>();');
  await expect(kind(page)).toHaveText('No answer');
  await expect(page.getByLabel('Format').locator('option:checked')).toHaveText('Not recognised');
  await pasteInto(page, 'Job text', ' ');
  await expect(findings(page)).toBeHidden();
  await expect(kind(page)).toHaveCount(0);
});

test("Compare shows the baseline's findings and caveats, and opens a long list", async ({ page }) => {
  await startWith(
    page,
    'abcdefg'
      .split('')
      .map((key) => `key ${key}`)
      .join('\n'),
  );
  await menu(page, 'Compare', 'Keep this plan');
  await pasteInto(
    page,
    'Baseline text',
    `scan 't', {STARTROW => 'u#', STOPROW => 'u#~', LIMIT => 5}\n${scanOutput('u#1', 'x')}`,
  );
  const comparison = region(page, 'Comparison');
  await expect(comparison).toContainText('The baseline is only an upper bound.');
  await expect(comparison.getByRole('list', { name: 'Findings of the baseline' })).toContainText('warning');
  await button(page, 'and 3 more').click();
  await expect(comparison).toContainText('[g, g]');
});

test("the table's note about a search goes with its selection", async ({ page }) => {
  await startWith(page, '[a, c)\n[x, z)');
  await button(page, 'Table').click();
  const table = page.locator('.lane-table');
  await submit(page, 'Find a key', 'd');
  await expect(table).toContainText('The first one after it is selected.');
  await submit(page, 'Find a key', 'b');
  await expect(table).toContainText('holds that key.');
  await table.getByRole('gridcell', { name: '[x, z)' }).click();
  await expect(table).not.toContainText('holds that key');
});

test('a script that is dropped as two files is one job', async ({ page }) => {
  const [tables, query] = job("rowkey = 'a'").split(/(?=SELECT)/);
  await dropFiles(page, { 'query.sql': query, 'tables.sql': tables });
  await expect(verdict(page)).toContainText('1 key');
});

test('a row key shows as its type or as failing, and nothing is cut off at 1,280 px', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await pasteOnPage(page, scanOutput('\\x00\\x00\\x00\\x07', 'Malm\\xC3\\xB6'));
  const cells = page.getByRole('grid', { name: 'Cells' }).getByRole('gridcell');
  await expect(cells.nth(1)).toContainText('Malmö');
  await pasteInto(page, 'DDL text', ddlOf('INT', 'STRING'));
  await expect(cells.first()).toHaveText('7');
  for (const cell of [cells.nth(0), cells.nth(1)])
    expect(await cell.evaluate((node) => node.scrollWidth <= node.clientWidth)).toBe(true);
  await page.getByText('How Flink reads them').click();
  await page.getByLabel('Type of the row key').fill('BIGINT');
  await expect(cells.first()).toContainText('fails');
  await menu(page, 'Copy as', 'CSV');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('row key: ');
  await button(page, 'Reset my choices').click();
  await expect(cells.first()).toHaveText('7');
});

test('a spelling is chosen for one list, and encoding shows what the bytes hold', async ({ page }) => {
  await pasteOnPage(page, scanOutput('r', 'x'));
  await pasteInto(page, 'Rows text', '6b00\ncafe');
  await page.getByLabel('Spelling of the lines').selectOption('hex');
  await expect(page.getByRole('grid', { name: 'Cells' })).toContainText('\\xca\\xfe');
  await pasteInto(page, 'Rows text', 'beef\nface');
  await expect(page.getByLabel('Spelling of the lines')).toHaveValue('');
  await button(page, 'One value').click();
  const card = region(page, 'Encode one value');
  await card.getByLabel('Type').fill('DECIMAL(5, 2)');
  await card.getByLabel('Value').fill('12.345');
  await expect(card).toContainText('These bytes hold 12.35.');
});

test('chunks that run backwards are sorted with the rest, and keys and events stay with their table', async ({
  page,
}) => {
  const log =
    chunkLog('shop.users', ['b', 'C', 'd'], 'STRING') +
    exported('shop.users:0', 5) +
    exported('shop.users:1', 9, '00:09:00.0');
  await dropFile(page, 'job.log', log + chunkLog('shop.orders', [100]));
  await expect(verdict(page)).toContainText('shop.users');
  await button(page, 'Table').click();
  await button(page, 'Seconds').click();
  await expect(page.getByRole('grid').getByRole('row').nth(1)).toContainText('[b, C)');
  await submit(page, 'Key to look up', " 'A' ");
  await expect(region(page, 'Lookup')).toContainText('In shop.users:0');
  await pasteOnPage(
    page,
    '{"op": "u", "before": {"id": 7}, "after": {"id": 700}, "source": {"db": "shop", "table": "orders"}}',
  );
  await button(page, 'Show shop.orders').click();
  await expect(region(page, 'Lookup')).toContainText('In shop.orders:0');
  await expect(findings(page)).not.toContainText('error');
});

test('a table that the log no longer has is forgotten, and so is the unit that was chosen for it', async ({ page }) => {
  const timed = (table) => chunkLog(table, ['2026-01-01T00:00'], 'TIMESTAMP(3)');
  await dropFile(page, 'job.log', timed('s.a') + timed('s.b').split('\n')[0]);
  await expect(verdict(page)).toContainText('s.a');
  await pasteOnPage(page, '{"after": {"id": 1772600767089}}');
  const unit = page.getByLabel('What is its unit?');
  await unit.selectOption('milliseconds');
  await page.getByRole('combobox', { name: 'Table', exact: true }).selectOption('s.b');
  await expect(unit).toHaveValue('');
  await field(page, 'Log text')
    .getByText(/tableId=s\.b/)
    .click({ clickCount: 3 });
  await page.keyboard.press('Delete');
  await expect(verdict(page)).toContainText('s.a');
});
