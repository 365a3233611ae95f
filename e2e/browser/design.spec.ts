import { readFileSync } from 'node:fs';
import { keyLines, timeFirst } from '../../src/testing/design.ts';
import {
  button,
  copyLink,
  dropFile,
  expect,
  field,
  menu,
  openClean,
  paintedWords,
  pasteInto,
  pasteOnPage,
  region,
  test,
  untilSaved,
  verdict,
  watchPainting,
} from '../support/page.ts';

const HOT = 'Writes go to 1 of 8 splits at a time';
const COOL = 'Writes spread over all 8 splits';
const select = (scope, name) => scope.getByRole('combobox', { name, exact: true });
const side = (scope, name) => scope.getByRole('group', { name, exact: true });

async function startDesign(page) {
  await menu(page, 'File', 'Start empty');
  await button(page, 'Design').click();
  await expect(verdict(page)).toHaveText('Paste row keys, or generate them');
}

test('a hot key is made cool, kept, shared and undone', async ({ page, browser }) => {
  await startDesign(page);
  await pasteOnPage(page, timeFirst(400));
  await expect(verdict(page)).toHaveText(HOT);
  await expect(region(page, 'Findings')).toContainText('One split takes every write');
  await button(page, 'Try id first').click();
  await expect(side(region(page, 'Result'), 'Trying')).toContainText(COOL);

  const other = await openClean(browser, await copyLink(page));
  await expect(side(region(other, 'Result'), 'Trying')).toContainText('id · time · text');

  await button(page, 'Keep this').click();
  await expect(verdict(page)).toHaveText(COOL);
  await expect(field(page, 'Keys text')).toContainText(/^d-\d+#20260304050000#temp/);
  await untilSaved(page);
  await page.reload();
  await expect(verdict(page)).toHaveText(COOL);
  await button(page, 'Undo').click();
  await expect(verdict(page)).toHaveText(HOT);
  await expect(button(page, 'Keep this')).toBeVisible();
});

test('proposed points are exported for both tools, and paste back as the same splits', async ({ page }) => {
  await startDesign(page);
  await dropFile(page, 'keys.csv', `rowkey,size\n${keyLines(90, (at) => `${'cab'[at % 3]}pple${(at * 37) % 90},1`)}`);
  await field(page, 'Splits').fill('3');
  await expect(verdict(page)).toHaveText('Writes spread over all 3 splits');
  await button(page, 'Export split points').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(/SPLITS => \[\s+'b',\s+'c'\s+\]/);
  await select(dialog, 'For').selectOption('cbt');
  await expect(dialog).toContainText('cbt createtable my_table families=cf splits=b,c');
  await page.keyboard.press('Escape');

  await watchPainting(page);
  await pasteOnPage(page, 'cbt createtable t splits=b,c,x');
  await expect(select(page, 'Split points by')).toHaveValue('typed');
  await expect.poll(async () => (await paintedWords(page)).filter((word) => word === '30')).toHaveLength(3);
  await pasteInto(page, 'Split points text', 'x\ny\nz');
  await expect(region(page, 'Findings')).toContainText('100% of the keys are in 1 of 4 splits');
  await button(page, 'Use balanced points').click();
  await expect(verdict(page)).toHaveText('Writes spread over all 4 splits');
});

test('a query fans out over a salt, opens in Scan and exports as code', async ({ page }) => {
  await menu(page, 'Examples', 'A salted');
  await expect(field(page, 'Key layout')).toHaveValue(/crc32\(user\) % 8/);
  const query = page.getByRole('listitem', { name: 'Query 1' });
  await expect(query).toContainText('8 ranges · reads 60 keys to find the 60 you want');
  await field(page, 'Query 1 text').fill('colour = red');
  await expect(query).toContainText('No part is named');
  await field(page, 'Query 1 text').fill('time = 2026-01-01T02');
  await expect(query).toContainText('reads 3,600 keys to find the 3,600 you want');
  await button(query, 'Open in Scan').click();
  await expect(verdict(page)).toHaveText('Reads time 2026-01-01T02:00Z to 2026-01-01T02:59Z, in all 8 salt buckets');
  await menu(page, 'Export', 'A lane as code');
  await expect(page.getByRole('dialog')).toContainText('7#92233702696');
});

test('generated keys follow the parts, and the pasted ones wait', async ({ page }) => {
  await startDesign(page);
  await pasteInto(page, 'Keys text', timeFirst(50));
  await expect(verdict(page)).toHaveText(HOT);
  await button(page, 'Generate').click();
  await expect(region(page, 'Keys')).toContainText('20,000');
  await field(page, 'Key layout').fill('{id}#{time:yyyyMMddHHmmss}#{text}');
  await expect(verdict(page)).toHaveText(COOL);
  await button(page, 'Pasted keys').click();
  await expect(field(page, 'Keys text')).toContainText('20260304050000#');
});

test("an old link to Decode's key layout opens here", async ({ page }) => {
  const plan = JSON.parse(readFileSync(new URL('../fixtures/v1/plan.keyspan.json', import.meta.url), 'utf8'));
  await dropFile(
    page,
    'old.keyspan.json',
    JSON.stringify({ ...plan, tab: 'decode', decode: { ...plan.decode, panel: 'layout' } }),
  );
  await expect(region(page, 'Build a key')).toBeVisible();
  await expect(field(page, 'Key layout')).toHaveValue(/^\{tenant\}#/);
  await button(page, 'Decode').click();
  await expect(page.getByRole('grid', { name: 'Cells' })).toBeVisible();
});

test('on a phone nothing is wider than the screen', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await menu(page, 'Examples', 'A key that starts with the time');
  await button(page, 'Try a salt of 8').click();
  await expect(side(region(page, 'Result'), 'Trying')).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('on a first visit, the queries of the example are answered', async ({ page }) => {
  await button(page, 'Design').click();
  await expect(button(region(page, 'Queries'), 'Open in Scan')).toHaveCount(2);
  await button(page, 'Add a query').click();
  await expect(field(page, 'Query 3 text')).toBeFocused();
});

test('a semicolon CSV is taken for keys, a moved part is tried, and waiting keys follow a kept key', async ({
  page,
}) => {
  await startDesign(page);
  await dropFile(page, 'keys.csv', `Row Key;Size\n${timeFirst(200).replaceAll('\n', ';12\n')}`);
  await expect(verdict(page)).toHaveText(HOT);
  await menu(page, 'Try another key', 'Change the parts by hand');
  await field(page, "The other key's layout").click({ position: { x: 20, y: 14 } });
  await button(page, 'Move right').click();
  await page.keyboard.press('Escape');
  await expect(region(page, 'Result')).toContainText(COOL);
  await button(page, 'Generate').click();
  await button(page, 'Keep this').click();
  await expect(verdict(page)).toHaveText(COOL);
  await button(page, 'Pasted keys').click();
  await expect(field(page, 'Keys text')).toContainText(/^d-\d+#2026/);
});

test('a sorted counter is hot once it is said to be in the order written', async ({ page }) => {
  await startDesign(page);
  await pasteOnPage(
    page,
    keyLines(400, (at) => `k${1000 + at}`),
  );
  await button(page, 'They were written in this order').click();
  await expect(verdict(page)).toHaveText(HOT);
});
