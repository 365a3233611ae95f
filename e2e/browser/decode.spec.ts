import {
  button,
  copyLink,
  expect,
  field,
  menu,
  openClean,
  pasteInto,
  pin,
  region,
  startWith,
  test,
  verdict,
} from '../support/page.ts';
import { ddl } from '../../src/testing/samples.ts';

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function openDecode(page, panel) {
  await button(page, 'Decode').click();
  await button(page, panel).click();
}

test('one value is read as every type, and a reading marks the bytes it ignores', async ({ page }) => {
  await openDecode(page, 'One value');
  await field(page, 'Key or value').fill('000000000000002a');
  const readings = page.getByRole('table', { name: 'Readings' });
  await expect(readings.getByRole('rowheader').nth(1)).toHaveText('STRING');
  await page.getByRole('button', { name: 'As hex (8 bytes)' }).click();
  await expect(readings.getByRole('row').nth(1)).toHaveText('BIGINT42');
  await readings.getByRole('row', { name: /^SMALLINT/ }).hover();
  await expect(page.locator('.byte.ignored')).toHaveCount(6);
  await region(page, 'Decode one value').getByRole('button', { name: 'Pin in Scan' }).click();
  await expect(region(page, 'Key inspector')).toContainText('8 bytes');
  await pin(page, 'x\\xff');
  await expect(region(page, 'Key inspector')).toContainText('2 bytes');
  await button(page, 'Open in Decode').click();
  await expect(readings.getByRole('row', { name: /^STRING/ })).toContainText('Byte 1 (0xff) is not valid UTF-8');
});

test('a typed value becomes bytes in any spelling', async ({ page }) => {
  await openDecode(page, 'One value');
  await page.getByRole('combobox', { name: 'Type' }).fill('SMALLINT');
  await field(page, 'Value').fill('-2');
  await button(page, 'Copy as base64').click();
  expect(await clipboard(page)).toBe('//4=');
  await field(page, 'Value').fill('40000');
  await expect(region(page, 'Encode one value')).toContainText('40000 is out of range for SMALLINT');
});

test("a pasted scan decodes with the Scan view's DDL, and the link carries it", async ({ page, browser }) => {
  await startWith(page, ddl('STRING', '', 'n SMALLINT, s STRING'));
  await openDecode(page, 'Many rows');
  await pasteInto(
    page,
    'Rows text',
    String.raw` r1 column=cf:n, timestamp=1, value=\x00\x07\x00
 r1 column=cf:s, timestamp=1, value==1+1
 r1 column=cf:x, timestamp=1, value=\xFF`,
  );
  const cells = page.getByRole('grid', { name: 'Cells' });
  await expect(cells.getByRole('row').nth(1)).toContainText('cf:n700 07 00');
  await page.getByRole('combobox', { name: 'Type of cf:x' }).fill('TINYINT');
  await page.getByRole('combobox', { name: 'Trailing bytes' }).selectOption('REJECT');
  await expect(verdict(page)).toHaveText('3 cells in 1 row; 1 cannot be decoded');
  await button(page, 'Copy as CSV').click();
  expect(await clipboard(page)).toMatch(/r1,cf:s,"'=1\+1",.*\nr1,cf:x,-1,/);
  const other = await openClean(browser, await copyLink(page));
  await expect(verdict(other)).toHaveText('3 cells in 1 row; 1 cannot be decoded');
});

test('100,000 cells scroll to their end with few rows drawn', async ({ page }) => {
  await menu(page, 'File', 'Start empty');
  await openDecode(page, 'Many rows');
  await pasteInto(
    page,
    'Rows text',
    Array.from({ length: 100_000 }, (_, at) => ` r${at} column=m:n, timestamp=1, value=v`).join('\n'),
  );
  const cells = page.getByRole('grid', { name: 'Cells' });
  await cells.press('End');
  await expect(cells.getByRole('gridcell', { name: 'r99999' })).toBeVisible();
  expect(await cells.getByRole('row').count()).toBeLessThan(60);
});
