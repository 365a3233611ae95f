import { AxeBuilder } from '@axe-core/playwright';
import { orderedSchema } from '../../src/testing/layouts.ts';
import {
  button,
  copyLink,
  expect,
  field,
  laneCells,
  menu,
  openClean,
  paintedTexts,
  paintedWords,
  paste,
  pasteInto,
  picture,
  pin,
  region,
  startWith,
  test,
  untilSaved,
  verdict,
  watchPainting,
} from '../support/page.ts';
import { JOB, keyOf, LAYOUT, MEANT, SAMPLES } from '../support/telemetry.ts';

const TOLD = 'Reads tenant acme, device 100 to 198, in 7 of 8 salt buckets';
const line = (page) => field(page, 'Key layout');
const select = (page, name) => page.getByRole('combobox', { name, exact: true });
const clickPart = async (page, name) =>
  line(page).click({ position: { x: 14 + 7.2 * (await line(page).inputValue()).indexOf(`{${name}`), y: 14 } });

test('a backfill is set against what was meant, and its three differences show', async ({ page, browser }) => {
  await startWith(page, JOB, SAMPLES);
  await line(page).fill(LAYOUT);
  await menu(page, 'Compare', 'Paste a baseline');
  await watchPainting(page);
  await pasteInto(page, 'Baseline text', MEANT);
  await expect(verdict(page)).toHaveText(TOLD);
  await expect(region(page, 'Comparison')).toContainText('3 differences, nothing added');
  await expect(region(page, 'Differences').locator('tbody tr')).toHaveText([
    /^Dropped0 to 2 or 4 to 6 acme 199 The end key is excluded/,
    /^Dropped3 acme 190 to 199 This bucket differs from the others/,
    /^Dropped7 acme 100 to 199 This bucket has no range/,
  ]);
  await expect
    .poll(() => paintedWords(page))
    .toEqual(expect.arrayContaining(['acme', 'salt 7', '100 to 189', '− 199', '− 190 to 199', '− 100 to 199']));
  await expect(region(page, 'Findings')).toContainText('Bucket 7 of salt is not read');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await button(region(page, 'Differences'), 'Pin a key').last().click();
  await expect(region(page, 'Key inspector')).toContainText(/Not read.*salt 7, tenant acme, device 100/);
  const other = await openClean(browser, await copyLink(page));
  await expect(verdict(other)).toHaveText(TOLD);

  await button(page, 'Show bytes').click();
  await expect(verdict(page)).toHaveText('Reads 7 ranges in 14 splits');
  await expect(region(page, 'Comparison')).toContainText('Drops 8 ranges');
});

test('a guess changes no verdict until it is kept, and a new name follows into the queries', async ({ page }) => {
  await startWith(page, JOB, SAMPLES);
  await expect(line(page)).toHaveValue('{salt:uint8 = % 8}{text}#{id:int64}{time:int64 millis reversed}');
  await expect(region(page, 'Layout of the keys')).toContainText(/Guess.*fits all 78 keys/);
  await expect(verdict(page)).toHaveText('Reads 7 ranges in 14 splits');
  await expect(region(page, 'Result')).toContainText('By the guessed layout, it reads text acme, id 100 to 198');
  await button(page, 'Keep').click();
  await pasteInto(page, 'Job text', 'text = acme and id = 7');
  await clickPart(page, 'text');
  await field(page, 'Name').fill('');
  await field(page, 'Name').pressSequentially('tenant');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(field(page, 'Job text')).toHaveText('tenant = acme and id = 7');
  await untilSaved(page);
  await page.reload();
  await expect(verdict(page)).toHaveText('Reads tenant acme, id 7, in all 8 salt buckets');
  await button(page, 'Undo').click();
  await expect(field(page, 'Job text')).toHaveText('text = acme and id = 7');
  await expect(line(page)).toHaveValue(/\{text\}/);
});

test('the line completes, marks a fault at its place, and is changed part by part', async ({ page }) => {
  await startWith(page, 'prefix a#');
  await line(page).fill('');
  await line(page).pressSequentially('{tenant}#{at:int6');
  await page.keyboard.press('Enter');
  await expect(line(page)).toHaveValue('{tenant}#{at:int64}');
  await clickPart(page, 'at');
  await select(page, 'Holds').selectOption('millis');
  await page.getByRole('checkbox', { name: /maximum minus/ }).check();
  await expect(line(page)).toHaveValue('{tenant}#{at:int64 millis reversed}');

  await line(page).fill('{tenant}{region}#');
  await expect(page.getByRole('alert')).toContainText('does not say where tenant ends');
  await expect(page.locator('.layout-line .wrong')).toHaveText('{tenant}');
  await expect(verdict(page)).toHaveText('Reads 1 range');
});

test('a row key schema is pasted in, and one that no line can say is kept whole', async ({ page }) => {
  await startWith(page, 'tenant = acme and id > 5');
  await line(page).focus();
  await paste(
    page,
    orderedSchema([
      ['tenant', 'string'],
      ['id', 'ordered'],
    ]),
  );
  await expect(region(page, 'Layout of the keys')).toContainText(/tenant: text.*id: ordered-code.*Row key schema/);
  await expect(verdict(page)).toHaveText('Reads tenant acme, id from 6');
  await button(page, 'Remove').click();
  await expect(line(page)).toHaveValue('');
});

test('a key is pinned, a bound typed and an end dragged by parts', async ({ page }) => {
  const prefix = (device) => keyOf(0, 'acme', device).slice(4, -32);
  await startWith(page, `[${prefix(100)}, ${prefix(200)})\n[${prefix(900)}, ${prefix(901)})`);
  await line(page).fill('{tenant}#{device:int64}{time:int64 millis reversed}');
  await pin(page, 'tenant = acme, device = x');
  await expect(region(page, 'Key inspector').getByRole('alert')).toContainText('device: It cannot hold x');
  await pin(page, 'tenant = acme, device = 950, time = 2026-03-04');
  await expect(region(page, 'Key inspector')).toContainText(/Not read.*its device is 950/);

  await (await laneCells(page, 'configured')).first().click();
  await expect(field(page, 'End key')).toHaveValue('tenant = acme, device = 200');
  await field(page, 'End key').fill('tenant = acme, device = 2x');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Result')).toContainText('device 100 to 199');
  await watchPainting(page);
  await select(page, 'End bound').selectOption('included');
  await expect(region(page, 'Result').getByRole('status').first()).toContainText('device 100 to 199');
  await field(page, 'End key').fill('tenant = acme, device = 299');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Result').getByRole('status').first()).toContainText('device 100 to 299');

  await expect.poll(() => paintedWords(page)).toContain('300');
  const texts = await paintedTexts(page);
  const at = (text) => texts.findLast((each) => each.text === text);
  const box = await picture(page).boundingBox();
  const [from, to, y] = [box.x + at('300').x + 10, box.x + at('900').x + 10, box.y + at('Configured').y + 6];
  await page.mouse.move(from - 3, y);
  await page.mouse.down();
  await page.mouse.move((from + to) / 2, y, { steps: 4 });
  await page.mouse.up();
  await expect(field(page, 'End key')).toHaveValue(/^tenant = acme, device = [5-7][05]0$/);
});

test('a query exports like any job, and says which rows are read and then dropped', async ({ page }) => {
  await startWith(
    page,
    '# keyspan: layout {tenant}#{device:int16}{metric}\ntenant = a and device between 1 and 2 and metric = t',
  );
  await expect(region(page, 'Layout of the keys')).toContainText('From a comment');
  await pin(page, 'tenant = a, device = 1, metric = u');
  await expect(region(page, 'Key inspector')).toContainText('then dropped');
  await button(page, 'List the values of device').click();
  await expect(field(page, 'Job text')).toContainText('device in (1, 2)');
  await menu(page, 'Export', 'A lane as code');
  await select(page, 'Export as').selectOption('HBase shell');
  await expect(page.getByRole('dialog')).toContainText(String.raw`a#\x00\x02t`);
});

test("rows in Decode give Design its layout, and a built key is the query's", async ({ page }) => {
  await menu(page, 'File', 'Start empty');
  await button(page, 'Decode').click();
  await button(page, 'Many rows').click();
  const row = (at) =>
    ` shop${at % 3}#${String(at * 7).padStart(4, '0')}#202603${10 + at} column=m:n, timestamp=1, value=x\n`;
  await pasteInto(page, 'Rows text', `ROW  COLUMN+CELL\n${Array.from({ length: 12 }, (_, at) => row(at)).join('')}`);
  await button(page, 'Design').click();
  await expect(line(page)).toHaveValue('{id}#{id2:digits(4)}#{date:yyyyMMdd}');
  for (const [name, value] of Object.entries({ id: 'shop1', id2: '7', date: '2026-03-11' }))
    await field(page, name).fill(value);
  await expect(region(page, 'Build a key')).toContainText('shop1#0007#20260311');
});

test('a click on a part’s name selects it, and typing renames the part in the query too', async ({ page }) => {
  await startWith(page, 'text = acme');
  await line(page).fill('{text}#{id:int32}');
  await expect(verdict(page)).toHaveText('Reads text acme');
  await line(page).click({ position: { x: 35, y: 12 } });
  await page.keyboard.type('fleet');
  await expect(line(page)).toHaveValue('{fleet}#{id:int32}');
  await expect(verdict(page)).toHaveText('Reads fleet acme');
});
