import { readFileSync } from 'node:fs';
import {
  button,
  copyLink,
  dropFile,
  expect,
  field,
  laneCells,
  menu,
  openClean,
  pasteInto,
  pasteOnPage,
  region,
  startWith,
  test,
  verdict,
} from '../support/page.ts';
import { SAMPLE_PASTES, SCAN_PASTES } from '../../src/testing/pastes.ts';
import { job } from '../../src/testing/samples.ts';

test("each family, pasted outside a field, is named and read, without the example's samples", async ({ page }) => {
  for (const [, text, read] of new Map(SCAN_PASTES.map((paste) => [paste[0], paste])).values()) {
    await pasteOnPage(page, text);
    await expect(await laneCells(page, 'read')).toHaveText(read);
  }
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  const format = page.getByRole('combobox', { name: 'Format' });
  await expect(format.locator('option:checked')).toHaveText('RowSet (detected)');
  await format.selectOption('cbt');
  await expect(verdict(page)).toHaveText('This cannot be read');
});

test('samples and cells go to their own panels', async ({ page }) => {
  await startWith(page, '[a, z)');
  await dropFile(page, 'tablets.csv', Buffer.from(`\ufeff${SAMPLE_PASTES[3]}`, 'utf16le'));
  await expect(verdict(page)).toHaveText('Reads 1 range in 3 splits');
  await pasteInto(page, 'Job text', 'ROW  COLUMN+CELL\n r column=m:n, timestamp=1, value=x');
  await expect(verdict(page)).toHaveText('1 cell in 1 row');
});

test('a fix shows its change, applies in one click, and is one undo step', async ({ page }) => {
  await startWith(page, job("rowkey LIKE 'user%'"));
  const findings = region(page, 'Findings');
  await expect(findings.locator('ins')).toHaveText("rowkey >= 'user' AND rowkey < 'uses'");
  await expect(findings).toContainText('Drops (*, user)');
  await button(page, 'About not-pushed').click();
  await expect(page.getByRole('dialog')).toContainText('stays with Flink');
  await page.keyboard.press('Escape');
  await button(page, 'Use this').click();
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await expect(findings).toContainText('Nothing here looks wrong');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(verdict(page)).toHaveText('Reads the whole table');
  await expect(field(page, 'Job text')).toContainText("LIKE 'user%'");
});

test('a lane exports as code, or is refused with the reason; the summary has verdict, findings and link', async ({
  page,
}) => {
  await startWith(page, '[a, k)\n(k, z)');
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  await menu(page, 'Export', 'A lane as code');
  const dialog = page.getByRole('dialog');
  await page.getByRole('combobox', { name: 'Export as' }).selectOption('HBase shell');
  await expect(dialog.locator('pre')).toContainText(`{STARTROW => "k\\x00", STOPROW => 'z'}`);
  await page.getByRole('combobox', { name: 'Export as' }).selectOption('cbt');
  await expect(dialog.getByRole('alert')).toContainText('needs a NUL byte');
  await page.keyboard.press('Escape');
  await menu(page, 'Export', 'Markdown summary');
  await expect(dialog.locator('pre')).toContainText(
    /### Reads 2 ranges[^]*one-key-gap[^]*\[Open in Keyspan\]\(<http.*#v3\./,
  );
});

test('the picture downloads as a self-contained SVG, and as a PNG', async ({ page }) => {
  await startWith(page, '[<b>&, m)');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  const downloaded = async (item) =>
    readFileSync(await (await Promise.all([page.waitForEvent('download'), menu(page, 'Export', item)]))[0].path());
  const svg = (await downloaded('Picture as SVG')).toString();
  const texts = await page.evaluate(
    (text) =>
      [...new DOMParser().parseFromString(text, 'image/svg+xml').querySelectorAll('text, parsererror')].map(
        (node) => node.textContent,
      ),
    svg,
  );
  expect(texts).toEqual(expect.arrayContaining(['<b>&', 'Read', 'Reads 1 range']));
  expect(svg).not.toMatch(/href|url\((?!#)|@import/);
  expect((await downloaded('Picture as PNG')).subarray(1, 4).toString()).toBe('PNG');
});

test('a plan is compared with a baseline in another format, and the link carries both', async ({ page, browser }) => {
  await startWith(page, "scan 't', {STARTROW => 'a', STOPROW => 'm'}");
  await menu(page, 'Compare', 'Keep this plan');
  await expect(region(page, 'Comparison').getByRole('status')).toHaveText('Reads the same keys');
  await pasteInto(page, 'Job text', "'scan.row-ranges' = '[c,p);[x,y)'");
  await expect(await laneCells(page, 'dropped')).toHaveText(['[a, c)']);
  await region(page, 'Comparison').getByRole('button', { name: 'm', exact: true }).click();
  await expect(region(page, 'Key inspector').getByRole('status')).toContainText('Read');
  const other = await openClean(browser, await copyLink(page));
  await expect(region(other, 'Comparison').getByRole('status')).toHaveText('Adds 2 ranges, drops 1');
});
