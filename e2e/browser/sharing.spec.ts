import { readFileSync } from 'node:fs';
import { ddl, job, random } from '../../src/testing/samples.ts';
import { fixture } from '../support/command.ts';
import {
  button,
  chooseScale,
  copyLink,
  dropFile,
  expect,
  field,
  FIRST_VERDICT,
  menu,
  openClean,
  pasteInto,
  picture,
  pin,
  pixels,
  region,
  savedPlanFile,
  startWith,
  test,
  verdict,
} from '../support/page.ts';

test('a copied link opens to the same view in a clean browser, without secrets', async ({ page, browser }) => {
  await startWith(
    page,
    `${ddl('STRING', "'password' = 'hunter2'")}SELECT * FROM t;\nSELECT * FROM t WHERE rowkey BETWEEN 'c' AND 't';`,
    'g,100\np,250\n,400',
  );
  await page.getByRole('combobox', { name: 'Scan' }).selectOption('t#2');
  await pin(page, 'h');
  await chooseScale(page, 'size');
  await expect(region(page, 'Key inspector').getByRole('status')).toHaveText('Read, in split 1');
  for (const key of ['ArrowDown', '+']) await picture(page).press(key);
  const other = await openClean(browser, await copyLink(page));
  await expect(verdict(other)).toHaveText('Reads 1 range in 3 splits');
  await expect(other.getByLabel('Scale')).toHaveValue('size');
  await expect.poll(async () => (await pixels(other)) === (await pixels(page))).toBe(true);
  await expect(field(other, 'Job text')).toContainText("'password' = '__withheld__'");
});

test('a reload keeps the plan, also when it is too large for a link', async ({ page }) => {
  await startWith(page, "'scan.row-prefix' = 'a', 'password' = 'hunter2'");
  await page.reload();
  await expect(field(page, 'Job text')).toContainText('hunter2');
  const next = random(1);
  await pasteInto(page, 'Job text', Array.from({ length: 30_000 }, () => `key ${next()}`).join('\n'));
  await expect(verdict(page)).toHaveText('Reads 30,000 keys');
  await expect.poll(() => new URL(page.url()).hash).toBe('');
  await page.keyboard.type('\nkey last');
  await page.reload();
  await expect(verdict(page)).toHaveText('Reads 30,001 keys');
  await button(page, 'Copy link').click();
  await expect(page.getByRole('heading', { name: 'Share this as a plan file' })).toBeVisible();
});

test('a damaged or newer link gets a message and leaves the work alone', async ({ page, pageUrl }) => {
  const link = await copyLink(page);
  await startWith(page, '[a, b)');
  await page.goto(link.slice(0, -40));
  await expect(page.getByRole('alert')).toContainText('damaged or cut off');
  await pasteInto(page, 'Job text', `${pageUrl}#v9.abcd`);
  await expect(page.getByRole('alert')).toContainText('newer Keyspan');
  await expect(field(page, 'Job text')).toHaveText('[a, b)');
});

test('a link from another origin opens when pasted, and Back returns', async ({ page }) => {
  await pasteInto(page, 'Job text', fixture('v1/link.txt'));
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
  await button(page, 'Back').click();
  await expect(verdict(page)).toHaveText(FIRST_VERDICT);
});

test('a saved plan file opens again', async ({ page }) => {
  const [download] = await Promise.all([page.waitForEvent('download'), menu(page, 'File', 'Save plan file')]);
  await startWith(page, '[a, b)');
  await dropFile(page, 'plan.keyspan.json', readFileSync(await download.path()));
  await expect(verdict(page)).toHaveText(FIRST_VERDICT);
});

test('a host can set the base of copied links', async ({ page }) => {
  await page
    .locator('meta[name=keyspan-link-base]')
    .evaluate((meta) => meta.setAttribute('content', 'https://tools.example/keyspan/'));
  expect(await copyLink(page)).toMatch(/^https:\/\/tools\.example\/keyspan\/#v3\./);
});

test('the dialog shows what the receiver gets, with each choice', async ({ page, browser }) => {
  await startWith(
    page,
    job("rowkey >= 'token=1'", 'STRING', "'url' = 'mysql://me:hunter2@h', 'owner' = 'Internal'"),
    'u',
  );
  await button(page, 'Copy link').click();
  const shown = region(page, 'What the receiver gets');
  await expect(shown).toContainText("'url' = '__withheld__', 'owner' = '__withheld__'");
  await expect(shown).toContainText("rowkey >= 'token=1'");
  await page.getByRole('radio', { name: /whole text/ }).check();
  await expect(shown).toContainText("'url' = '__withheld__', 'owner' = 'Internal'");
  await page.getByRole('radio', { name: /only the ranges/ }).check();
  await expect(shown).toContainText('none of your text');
  const other = await openClean(browser, await page.evaluate(() => navigator.clipboard.readText()));
  await expect(verdict(other)).toHaveText('Reads 1 range in 2 splits');
  await expect(field(other, 'Job text')).toHaveText('[token=1, *)');
  await page.keyboard.press('Escape');
  const file = await savedPlanFile(page);
  expect([file.includes('hunter2'), file.includes("'token=1'")]).toEqual([false, true]);
});

test('a text that cannot be read is withheld whole, and is one click away', async ({ page, browser }) => {
  await startWith(page, `${job("rowkey = 'a'", 'STRING', "'x' = 'hunter2'")} oops`);
  await button(page, 'Copy link').click();
  await expect(page.getByRole('dialog')).toContainText('cannot read the job');
  await expect(page.getByRole('dialog')).not.toContainText('hunter2');
  await button(page, 'Share the whole text').click();
  await expect(region(page, 'What the receiver gets')).toContainText('hunter2');
  const other = await openClean(browser, await field(page, 'Link').inputValue());
  await expect(field(other, 'Job text')).toContainText('oops');
});

test('the link in the dialog follows a file that is dropped on it', async ({ page, browser }) => {
  await startWith(page, '[a, b)');
  await button(page, 'Copy link').click();
  await expect(region(page, 'What the receiver gets')).toContainText('[a, b)');
  await dropFile(page, 'job.sql', job("rowkey = 'a'"));
  await expect(region(page, 'What the receiver gets')).toContainText('SELECT');
  await expect(verdict(await openClean(browser, await field(page, 'Link').inputValue()))).toHaveText('Reads 1 key');
});
