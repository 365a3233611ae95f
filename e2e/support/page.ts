import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { serve } from './command.ts';

export const FIRST_VERDICT = 'Reads 2 ranges in 4 splits';

/** Serves the built page, and fails any test in which the page throws or asks anything of another origin. */
export const test = base.extend<object, { pageUrl: string }>({
  pageUrl: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve();
      await use(server.url);
      await server.stop();
    },
    { scope: 'worker' },
  ],
  page: async ({ page, pageUrl }, use) => {
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on(
      'console',
      (message) => message.text().includes('Content Security Policy') && problems.push(message.text()),
    );
    page.on(
      'request',
      (request) => !/^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) && problems.push(request.url()),
    );
    await page.goto(pageUrl);
    await expect(verdict(page)).toHaveText(FIRST_VERDICT);
    await use(page);
    expect(problems).toEqual([]);
  },
});

export { expect };

export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const field = (page, name) => page.getByRole('textbox', { name, exact: true });
export const verdict = (page) => page.locator('.verdict h2');
export const picture = (page) => page.getByRole('img', { name: /^Picture/ });
export const pixels = (page) => picture(page).evaluate((canvas) => canvas.toDataURL());

export async function paste(page, text) {
  await page.evaluate((content) => navigator.clipboard.writeText(content), text);
  await page.keyboard.press('ControlOrMeta+v');
}

export async function pasteInto(page, name, text) {
  await field(page, name).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await paste(page, text);
}

export async function pasteOnPage(page, text) {
  await page.getByRole('heading', { name: 'Keyspan', exact: true }).click();
  await paste(page, text);
}

export async function menu(page, name, item) {
  await button(page, name).click();
  await page.getByRole('button', { name: item }).click();
}

export async function startWith(page, source, samples = '') {
  await menu(page, 'File', 'Start empty');
  await pasteInto(page, 'Job text', source);
  if (samples) await pasteInto(page, 'Samples text', samples);
}

/** The example with every lane, sizes and a pin. */
export async function openTenants(page) {
  await menu(page, 'Examples', 'Tenants');
  await expect(verdict(page)).toHaveText('Reads 3 ranges in 7 splits');
}

export async function pin(page, key) {
  await field(page, 'Row key').fill(key);
  await button(page, 'Pin').click();
}

/** The ranges of a lane, as its table lists them. */
export async function laneCells(page, lane) {
  if ((await button(page, 'Table').getAttribute('aria-pressed')) === 'false') await button(page, 'Table').click();
  await page.getByRole('combobox', { name: 'Lane', exact: true }).selectOption(lane);
  return page.locator('.lane-table [role=gridcell].mono:not(.muted)');
}

export async function copyLink(page) {
  await button(page, 'Copy link').click();
  await expect(page.getByRole('heading', { name: 'Link copied' })).toBeVisible();
  await button(page, 'Close').click();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** As a colleague would: in a browser with nothing stored. */
export async function openClean(browser, url) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export async function dropFiles(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (encoded) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of encoded)
        transfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]),
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

export const dropFile = (page, name, content) => dropFiles(page, { [name]: content });

export const planStatus = (page) => page.locator('.plan-status');
export const planRows = (page) => page.getByRole('list', { name: 'Saved plans' }).getByRole('listitem');
export const untilSaved = (page) => expect(planStatus(page)).toContainText('saved in this browser');

export async function savedPlanFile(page, save = () => menu(page, 'File', 'Save plan file')) {
  const [download] = await Promise.all([page.waitForEvent('download'), save()]);
  return readFileSync(await download.path(), 'utf8');
}

/** Writes records straight into one of the page's databases. */
export function putInStorage(page, database, records) {
  return page.evaluate(
    async ([name, entries]) => {
      const opening = indexedDB.open(name);
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const transaction = opening.result.transaction([...opening.result.objectStoreNames], 'readwrite');
      for (const [store, key, value] of entries) transaction.objectStore(store).put(value, key);
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
      opening.result.close();
    },
    [database, records],
  );
}

/** Keeps the texts of the last painted frame, for `paintedTexts`. */
export function watchPainting(page) {
  return page.evaluate(() => {
    const context = CanvasRenderingContext2D.prototype;
    const [fillText, setTransform] = ['fillText', 'setTransform'].map((name) => context[name]);
    context.setTransform = function (...args) {
      globalThis.painted = [];
      setTransform.apply(this, args);
    };
    context.fillText = function (text, x, y) {
      globalThis.painted.push({ text, x, y, width: this.measureText(text).width });
      fillText.call(this, text, x, y);
    };
  });
}

export const paintedTexts = (page) => page.evaluate(() => globalThis.painted ?? []);
export const paintedWords = async (page) => (await paintedTexts(page)).map(({ text }) => text);

export const chooseScale = (page, scale) => page.getByLabel('Scale', { exact: true }).selectOption(scale);
