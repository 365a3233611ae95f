import {
  button,
  copyLink,
  dropFile,
  expect,
  field,
  menu,
  openClean,
  pasteInto,
  pasteOnPage,
  pin,
  region,
  startWith,
  test,
  verdict,
} from '../support/page.ts';
import { scanOf } from '../../src/testing/columns.ts';
import { ddl } from '../../src/testing/samples.ts';

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function openDecode(page, panel) {
  await button(page, 'Decode').click();
  await button(page, panel).click();
}

const best = (page) => page.locator('.best-reading h3');
const byte = (page, offset) => page.locator(`.byte-line [data-offset="${offset}"]`);

test('one value leads with its best reading, and folds away those that ignore most bytes', async ({ page }) => {
  await openDecode(page, 'One value');
  await field(page, 'Key or value').fill('000000000000002a');
  await expect(best(page)).toContainText('STRING');
  await page.getByRole('button', { name: 'As hex (8 bytes)' }).click();
  await expect(best(page)).toHaveText('BIGINT: 42');
  const few = page.getByRole('table', { name: 'Partial readings' });
  await expect(few).toBeHidden();
  await page.getByText(/readings that ignore most/).click();
  await few.getByRole('row', { name: /^SMALLINT/ }).hover();
  await expect(page.locator('.byte-line .ignored')).toHaveCount(6);
  await region(page, 'Decode one value').getByRole('button', { name: 'Pin in Scan' }).click();
  await expect(region(page, 'Key inspector')).toContainText('8 bytes');
  await pin(page, 'x\\xff');
  await button(page, 'Open in Decode').click();
  await expect(region(page, 'Decode one value')).toContainText('Byte 1 (0xff) is not valid UTF-8');
});

test('a composite key is taken apart, and bytes that are chosen are read alone', async ({ page }) => {
  await menu(page, 'File', 'Start empty');
  await openDecode(page, 'One value');
  await field(page, 'Key or value').fill('0x61636d6500000000000000002a7ffffe6348c2cd8e');
  await expect(best(page)).toHaveText(/^A key of several parts: text acme, id 42, time 2026-03-04T/);
  await byte(page, 9).hover();
  await page.mouse.down();
  await byte(page, 12).hover();
  await page.mouse.up();
  await expect(page.getByRole('table', { name: 'Readings', exact: true }).getByRole('row').first()).toHaveText('INT42');
  await button(page, 'Keep it as the key layout').click();
  await expect(field(page, 'Key layout')).toHaveValue(/int64 millis reversed/);
});

test('rows with no schema are guessed, sorted, filtered, looked into, named and taken away', async ({
  page,
  browser,
}) => {
  await menu(page, 'Examples', 'Rows with no schema');
  const table = page.getByRole('grid', { name: 'Cells' });
  const first = table.getByRole('row').nth(1).getByRole('gridcell');
  await expect(first).toHaveText([
    'acme',
    '1',
    /^2026-03-04T09:00/,
    '410',
    /berlin-1/,
    /^\{1: 1, 2: 21.5, 3: "fw-2.1"/,
    'OK',
  ]);
  await expect(page.getByRole('combobox', { name: 'Type of c:hits' })).toHaveAttribute('placeholder', 'BIGINT?');

  await first.nth(5).click();
  const detail = region(page, 'Chosen cell');
  await expect(detail).toContainText('All 24 values parse as protobuf');
  await detail.getByRole('row', { name: /21.5/ }).click();
  await expect(page.locator('.byte-line .chosen')).toHaveText('11 00 00 00 00 00 80 35 40'.split(' '));
  await byte(page, 22).click();
  await expect(detail.locator('tr.chosen')).toHaveText('17varint21 to 22');

  await dropFile(
    page,
    'reading.proto',
    'syntax = "proto3";\n// token: hunter2\nmessage Reading { int32 device = 1; double celsius = 2; string firmware = 3; }\n',
  );
  await expect(first.nth(5)).toContainText('{device: 1, celsius: 21.5');
  await button(table, 'c:hits').click();
  await page.getByRole('searchbox', { name: 'Filter the rows' }).fill('status = LOW and hits > 1000');
  await expect(region(page, 'Result')).toContainText('4 of 24 rows');
  await menu(page, 'Copy as', 'CSV');
  await expect
    .poll(async () => (await clipboard(page)).match(/Z,\d+/g))
    .toEqual(['Z,1039', 'Z,1669', 'Z,2424', 'Z,3054']);
  await menu(page, 'Copy as', 'Flink DDL');
  await expect.poll(() => clipboard(page)).toContain('`hits` BIGINT');

  const other = await openClean(browser, await copyLink(page));
  await expect(other.getByRole('grid', { name: 'Cells' }).getByRole('row').nth(1)).toContainText(/1039.*celsius/);
  await expect(field(other, 'DDL text')).not.toContainText('hunter2');
});

test('older versions are a click away', async ({ page }) => {
  await menu(page, 'Examples', 'An HBase scan');
  await page.getByRole('gridcell', { name: '×2 3' }).click();
  const versions = page.getByRole('table', { name: 'Versions' });
  await expect(versions.getByRole('row')).toHaveText([/05:06:07.089 3$/, /04:00:00.120older 2$/]);
  await versions.getByRole('button').last().click();
  await expect(page.locator('.byte-line')).toHaveText('00000002');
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
  await expect(cells.getByRole('row').nth(1)).toContainText('r17=1+1');
  await page.getByRole('combobox', { name: 'Type of cf:x' }).fill('TINYINT');
  await page.getByText('How Flink reads them').click();
  await page.getByRole('combobox', { name: 'Trailing bytes' }).selectOption('REJECT');
  await expect(verdict(page)).toHaveText('3 cells in 1 row; 1 cannot be decoded');
  await menu(page, 'Copy as', 'CSV');
  await expect.poll(() => clipboard(page)).toMatch(/\nr1,.*,"'=1\+1",-1,"?cf:n: /);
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

test('a .proto file is added to those before it, and types that were chosen or refused stay in sight', async ({
  page,
}) => {
  const order = Buffer.from('\x0a\x07\x0a\x03EUR\x10\x05');
  await pasteOnPage(page, scanOf([1, 2, 3].map((n) => ({ 'd:n': Buffer.from([0, 0, 0, n]), 'd:order': order }))));
  const type = page.getByRole('combobox', { name: 'Type of d:n' });
  await type.fill('nonsense');
  await expect(region(page, 'Result')).toContainText('cannot be the type of');
  await expect(type).toHaveAttribute('aria-invalid', 'true');
  await type.fill('int32le');
  await dropFile(page, 'shop.proto', 'syntax = "proto3";\nimport "money.proto";\nmessage Order { Money total = 1; }\n');
  await expect(region(page, 'Findings')).toContainText('does not declare');
  await dropFile(page, 'money.proto', 'syntax = "proto3";\nmessage Money { string currency = 1; int32 units = 2; }\n');
  await expect(region(page, 'Result')).toContainText('{total: {currency: "EUR", units: 5}}');
  await expect(type).toHaveValue('int32le');
});
