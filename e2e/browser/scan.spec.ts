import {
  button,
  expect,
  field,
  laneCells,
  menu,
  pasteInto,
  picture,
  pin,
  pixels,
  region,
  startWith,
  test,
  verdict,
} from '../support/page.ts';
import { ddl, job } from '../../src/testing/samples.ts';

test('a pasted script gives a verdict and its lanes', async ({ page }) => {
  await startWith(page, job("rowkey >= 'b'", 'STRING', "'scan.row-prefix' = 'a;c;cc'"), 'cm,100\n,300');
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
  await expect(await laneCells(page, 'configured')).toHaveText(['[a, b)', '[c, d)', '[cc, cd)']);
  await expect(await laneCells(page, 'coalesced')).toHaveText(['[a, b)', '[c, d)']);
  await expect(await laneCells(page, 'filter')).toHaveText(['[b, *)']);
  await expect(await laneCells(page, 'read')).toHaveText(['[c, d)']);
  await expect(await laneCells(page, 'splits')).toHaveText(['[c, cm)', '[cm, d)']);
});

test('a pinned key is in or out of every lane, with the reason', async ({ page }) => {
  await startWith(page, job("rowkey < 'user#5'", 'STRING', "'scan.row-prefix' = 'user#'"), 'user#3');
  const inspector = region(page, 'Key inspector');
  await pin(page, 'user#7');
  await expect(inspector.getByRole('status')).toHaveText('Not read');
  await expect(inspector.getByRole('row', { name: /^WHERE/ })).toContainText(
    "Outremoved by rowkey < 'user#5': after the end user#5; byte 5 is 37",
  );
  await pin(page, 'user#4');
  await expect(inspector.getByRole('status')).toHaveText('Read, in split 1');
  await expect(inspector.getByRole('row', { name: /^Restore/ })).toContainText('(user#4, user#5) of split 1');
});

test('all 256 byte values keep their value and order in the browser', async ({ page }) => {
  const hex = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
  await startWith(
    page,
    job(
      `rowkey IN (${hex
        .map((byte) => `x'${byte}01'`)
        .toReversed()
        .join(', ')})`,
      'BYTES',
    ),
  );
  await expect(verdict(page)).toHaveText('Reads 256 keys');
  await button(page, 'Show bytes').click();
  await laneCells(page, 'read');
  await button(page, 'Copy as CSV').click();
  const csv = await page.evaluate(() => navigator.clipboard.readText());
  const firstBytes = [...csv.matchAll(/^split \d+,"\[(?:\\x(..)|(.))/gm)].map(
    ([, escaped, plain]) => escaped ?? plain.charCodeAt(0).toString(16),
  );
  expect(firstBytes).toEqual(hex);
});

test('text and bars light each other up', async ({ page }) => {
  await startWith(page, '[a, f)\n[m, t)');
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  const unlit = await pixels(page);
  await field(page, 'Job text').getByText('a, f').hover();
  await expect.poll(async () => (await pixels(page)) === unlit).toBe(false);
  for (const key of ['ArrowDown', 'n']) await picture(page).press(key);
  await expect.poll(async () => (await page.locator('.cm-lit').allTextContents()).join('')).toBe('[m, t)');
});

test('an error is shown in place, and the last good picture stays as stale', async ({ page }) => {
  await startWith(page, '[a, f)');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await pasteInto(page, 'Job text', '[a, f)\n[m, t');
  await expect(page.locator('.cm-error-message')).toContainText('Expected ] or )');
  await expect(region(page, 'Findings')).toContainText('At line 2, column 6');
  await expect(page.getByText('Out of date')).toBeVisible();
  await page.keyboard.type(']');
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  await expect(page.getByText('Stale')).toBeHidden();
});

test('the user picks among several scans', async ({ page }) => {
  await startWith(page, `${ddl()}SELECT * FROM t WHERE rowkey = 'a';\nSELECT * FROM t;`);
  await expect(verdict(page)).toHaveText('Reads 1 key');
  await page.getByRole('combobox', { name: 'Scan' }).selectOption('t#2');
  await expect(verdict(page)).toHaveText('Reads the whole table');
});

test('markup in a key stays text', async ({ page }) => {
  const key = '<img src=x onerror=alert(1)>';
  await startWith(page, `prefix ${key}\nprefix ${key}1`, key);
  await pin(page, key);
  await expect(region(page, 'Findings')).toContainText(key);
  await expect(region(page, 'Key inspector').getByRole('status')).toContainText('Read');
  await expect(page.locator('main img[src=x]')).toHaveCount(0);
});

test('every example opens with an answer, and fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, 'Examples').click();
  const titles = await page
    .locator('.menu-list button')
    .evaluateAll((items) => items.map((item) => item.firstChild.textContent));
  await page.keyboard.press('Escape');
  expect(titles.length).toBeGreaterThanOrEqual(6);
  for (const title of titles) {
    await menu(page, 'Examples', title);
    await expect(region(page, 'Messages')).toContainText(title);
    await expect(page.locator('.verdict .tag')).toHaveText(/Known|Probably/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), title).toBeLessThanOrEqual(390);
  }
});
