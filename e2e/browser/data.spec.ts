import { formatBareKey } from '../../src/core/keys/escaped.ts';
import { DEVICES_LAYOUT, devicesTable, MISSING_JOB, missingKeys, samplesOf } from '../../src/testing/devices.ts';
import { serve } from '../support/command.ts';
import { fillDemoTables } from '../support/demo-tables.ts';
import { EMULATOR, startEmulator } from '../support/emulator.ts';
import {
  button,
  copyLink,
  dropFile,
  expect,
  field,
  openClean,
  paintedTexts,
  paintedWords,
  paste,
  pasteInto,
  pasteOnPage,
  picture,
  region,
  startWith,
  test,
  verdict,
  watchPainting,
} from '../support/page.ts';

const SAMPLES = samplesOf(devicesTable(6000), 61);
const MISSING = missingKeys().map(formatBareKey).join('\n');
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const layoutField = (page) => field(page, 'Key layout');

test('a list of missing keys is grouped against the job, which is then widened to read them', async ({
  page,
  browser,
}) => {
  await watchPainting(page);
  await startWith(page, MISSING_JOB, SAMPLES);
  await layoutField(page).fill(DEVICES_LAYOUT);
  await dropFile(page, 'missing.txt', MISSING);
  await expect(verdict(page)).toHaveText('280 of your 300 keys are not read');
  await expect(region(page, 'List of keys')).toContainText('300, from missing.txt');
  const groups = region(page, 'Groups of keys').getByRole('row');
  await expect(groups.nth(1)).toContainText(/280Not read: between two ranges, line 8tenant globex device 128 to 255/);
  await expect(groups.nth(2)).toContainText('20Read and returned');
  await expect
    .poll(() => paintedWords(page))
    .toEqual(expect.arrayContaining(['280 not read', expect.stringMatching(/^globex +7\d%/)]));

  await groups.nth(1).getByRole('button', { name: /^Copy/ }).click();
  await expect.poll(async () => (await clipboard(page)).trim().split('\n').length).toBe(280);
  const other = await openClean(browser, await copyLink(page));
  await expect(verdict(other)).toHaveText('280 of your 300 keys are not read');

  await button(page, 'Read them too').click();
  await expect(verdict(page)).toHaveText('All 300 of your keys are read and returned');
  await button(page, 'Undo').first().click();
  await page.reload();
  await expect(verdict(page)).toHaveText('280 of your 300 keys are not read');
});

test('several keys that are pasted as one become a list', async ({ page }) => {
  await startWith(page, "cbt read t prefix=a regex='a.*z'");
  await field(page, 'Row key').focus();
  await paste(page, 'a1z\na2\nb\n');
  await expect(verdict(page)).toHaveText('1 of your 3 keys is not read');
  await expect(region(page, 'Groups of keys')).toContainText('Read, then dropped by');
  await button(page, 'Remove the list of keys').click();
  await expect(verdict(page)).toHaveText('Reads 1 range');
});

test('samples alone give a map, whose blocks are selected and become a job', async ({ page }) => {
  await watchPainting(page);
  await pasteInto(page, 'Job text', ' ');
  await dropFile(page, 'samples.csv', SAMPLES);
  await expect(verdict(page)).toHaveText(/globex” holds about 7\d% of the table/);
  await expect.poll(() => paintedWords(page)).toContainEqual(expect.stringMatching(/^acme +1\d/));
  const { x, y } = (await paintedTexts(page)).findLast(({ text }) => /^acme +1\d/.test(text));
  await picture(page).click({ position: { x: x + 4, y } });
  await expect(region(page, 'Selection')).toContainText(/acme”? holds/);
  await region(page, 'Selection')
    .getByRole('button', { name: /^Read it/ })
    .click();
  await expect(verdict(page)).toHaveText(/^Reads 1 range/);

  await page.getByRole('button', { name: /^Add to the job: .*hooli/ }).click();
  await expect(verdict(page)).toHaveText(/^Reads 2 ranges/);
});

test("a live table's name leads to its map, its layout and its rows", async ({ page, browser }) => {
  test.skip(!EMULATOR, 'It needs the emulator');
  test.slow();
  const emulator = await startEmulator();
  const server = await serve(['--project', 'p', '--instance', 'i', '--emulator-endpoint', emulator.endpoint]);
  try {
    await fillDemoTables(emulator);
    await page.goto(server.url);
    await button(page, 'Choose from the tables').click();
    await button(page, 'readings').click();
    await expect(verdict(page)).toHaveText(/globex” holds/);
    await expect(page.locator('.layout-bar')).toContainText(/\\x00\{id:int64\}\{time:int64 millis reversed\}/);
    await region(page, 'Where the data is').getByRole('button', { name: 'Peek at rows' }).first().click();
    await expect(verdict(page)).toHaveText('40 cells in 20 rows');
    await expect(page.getByRole('grid', { name: 'Cells' })).toContainText(/globex1\d{4}-.*\{1: 1, 2: \d+/);
    await button(page, 'More rows').click();
    await expect(verdict(page)).toHaveText('240 cells in 120 rows');

    await button(page, 'Scan').click();
    await button(page, 'sites').click();
    await expect(verdict(page)).toHaveText('Prefix “eu#” holds 60% of the keys (36 keys)');
    await button(page, 'Copy link').click();
    await expect(page.getByRole('dialog')).toContainText('the list of keys');
    const other = await openClean(browser, await page.evaluate(() => navigator.clipboard.readText()));
    await expect(region(other, 'List of keys')).toContainText('were left out of this plan');
  } finally {
    await Promise.all([server.stop(), emulator.stop()]);
  }
});

test('a salted table’s map has one block for each tenant, which can be read in every bucket', async ({ page }) => {
  const table = devicesTable(6000).map((key, at) => String.fromCharCode(at % 8) + key);
  await watchPainting(page);
  await startWith(page, '', samplesOf(table.sort(), 600));
  await layoutField(page).fill(`{salt:uint8 = % 8}${DEVICES_LAYOUT}`);
  const tenantBlocks = async () => (await paintedWords(page)).filter((word) => word.startsWith('globex')).length;
  await expect(button(page, 'Merge buckets')).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(tenantBlocks).toBe(1);
  await button(page, 'Merge buckets').click();
  await expect.poll(tenantBlocks).toBe(8);
  await button(page, 'Merge buckets').click();
  await button(page, 'Zoom to acme').click();
  await button(page, 'Read it: acme').click();
  await expect(verdict(page)).toHaveText('Reads tenant acme, in all 8 salt buckets');
});

test('a table of parts without the salt is pasted anywhere, and shown without one', async ({ page }) => {
  await startWith(page, '# keyspan: layout {salt:uint8 = % 12}{shop}|{id:int32}\nshop = birch');
  await pasteOnPage(page, 'shop,id,note\nbirch,7,not in sink\ncedar,8,not in sink');
  await expect(verdict(page)).toHaveText('1 of your 2 keys is not read');
  await expect(region(page, 'List of keys').getByRole('row')).toHaveText([/^Key/, /^birch 7/, /^cedar 8/]);
  await button(page, 'Remove the list of keys').click();
  await button(page, 'Look up a list of keys').click();
  await expect(field(page, 'List of keys text')).toBeFocused();
});

test('a layout and a query by its parts are pasted anywhere', async ({ page }) => {
  await startWith(page, '', SAMPLES);
  await pasteOnPage(page, `${DEVICES_LAYOUT}\n`);
  await expect(verdict(page)).toContainText('Tenant “globex” holds');
  await pasteOnPage(page, 'tenant = acme and device >= 100');
  await expect(verdict(page)).toHaveText('Reads tenant acme, device from 100');
});

test('a block of the merged map is not left selected among bytes', async ({ page }) => {
  const table = devicesTable(6000).map((key, at) => String.fromCharCode(at % 8) + key);
  await watchPainting(page);
  await startWith(page, '', samplesOf(table.sort(), 600));
  await expect(button(page, 'Merge buckets')).toBeVisible();
  await expect.poll(async () => (await paintedWords(page)).includes('All 8 buckets')).toBe(true);
  const { x, y } = (await paintedTexts(page)).find(({ text }) => text.startsWith('globex'));
  await picture(page).click({ position: { x, y } });
  await expect(region(page, 'Selection')).toContainText(/globex.* holds about 7\d%/);
  await button(page, 'Show bytes').click();
  await expect(button(page, 'Merge buckets')).toHaveCount(0);
  await expect(region(page, 'Selection')).toHaveCount(0);
});
