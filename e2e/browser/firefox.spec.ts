import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support/command.ts';
import { FIREFOX, launchFirefox } from '../support/firefox.ts';
import { expect, FIRST_VERDICT, test } from '../support/page.ts';

test('in Firefox, the hosted page and the one file answer, save, and open the other views', async ({ pageUrl }) => {
  test.skip(!FIREFOX, 'Firefox was not found');
  const firefox = await launchFirefox();
  try {
    for (const url of [pageUrl, pathToFileURL(join(ROOT, 'dist/keyspan.html')).href]) {
      const page = await firefox.newPage();
      const problems = [];
      page.on('pageerror', (error) => problems.push(error.message));
      const textOf = (selector) => page.evaluate((own) => document.querySelector(own)?.textContent ?? '', selector);
      const expectVerdict = (text) => expect.poll(() => textOf('.verdict h2')).toContain(text);
      const press = (label) => page.locator(`button::-p-text(${label})`).click();
      await page.goto(url);
      await expectVerdict(FIRST_VERDICT);

      await press('File');
      await press('Start empty');
      await expectVerdict('Paste a job');
      await page.locator('[aria-label="Job text"]').click();
      await page.keyboard.type('[a, m)\nprefix x');
      await expectVerdict('Reads 2 ranges');
      await expect.poll(() => textOf('.plan-status')).toContain('saved in this browser');
      await page.reload();
      await expectVerdict('Reads 2 ranges');

      await page.locator('[aria-label="Job text"]').click();
      await page.keyboard.down('Control');
      await page.keyboard.press('a');
      await page.keyboard.up('Control');
      await page.keyboard.type('import happybase\nhappybase.Connection().table("t").scan(row_prefix=b"eu#")');
      await expectVerdict('Reads 1 range');
      await press('Examples');
      await press('Rows with no schema');
      await expect.poll(() => textOf('[aria-label="Cells"]')).toContain('2: 21.5');
      await expect.poll(() => textOf('[aria-label="Layout of the keys"]')).toContain('{id:int64}');

      for (const [example, answer] of [
        ['A chunk that never', 'chunk'],
        ['A key that starts with the time', '1 of 8 splits'],
      ]) {
        await press('Examples');
        await press(example);
        await expectVerdict(answer);
      }
      expect(problems).toEqual([]);
    }
  } finally {
    await firefox.close();
  }
});
