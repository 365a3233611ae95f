import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { job } from '../../src/testing/samples.ts';
import {
  button,
  copyLink,
  dropFiles,
  expect,
  field,
  menu,
  openClean,
  pasteInto,
  pin,
  region,
  startWith,
  test,
  untilSaved,
  verdict,
} from '../support/page.ts';
import { drag, draw, expectText, spot, under } from '../support/picture.ts';

const SAMPLES = `${'bcdefghi'
  .split('')
  .map((key, at) => `${key},${(at + 1) * 100}`)
  .join('\n')}\n,900`;
const between = (from, to) => job(`rowkey >= '${from}' AND rowkey < '${to}'`);
const pieces = (page) => region(page, 'Cut into jobs').locator('td.mono');
const faults = (page) => page.getByRole('table', { name: 'Gaps and overlaps' }).getByRole('row');

test('a job is cut, a boundary dragged, one piece broken, and the gap shows', async ({ page, browser }) => {
  await draw(page, between('b', 'h'), 'Reads 1 range in 6 splits', SAMPLES);
  await menu(page, 'Jobs', 'Cut into jobs');
  await expect(field(page, 'How many')).toBeFocused();
  await page.keyboard.type('3');
  await expect(pieces(page)).toHaveText(['[b, d)', '[d, f)', '[f, h)']);
  await drag(page, await under(page, 'f', 'job 2'), (await spot(page, 'g')).x);
  await expect(pieces(page)).toHaveText(['[b, d)', '[d, g)', '[g, h)']);
  await drag(page, await under(page, 'g', 'job 2'), (await spot(page, 'i')).x);
  await expect(page.getByText('a job would then read nothing')).toBeVisible();
  await button(page, 'Stop cutting').click();
  await button(region(page, 'Messages'), 'Undo').click();
  await expect(pieces(page)).toHaveText(['[b, d)', '[d, g)', '[g, h)']);

  const saving = page.waitForEvent('download');
  await button(page, 'Save all').click();
  const files = unzipSync(readFileSync(await (await saving).path()));
  expect(Object.keys(files)).toEqual(['job-1.sql', 'job-2.sql', 'job-3.sql']);
  expect(strFromU8(files['job-2.sql'])).toBe(between('d', 'g'));

  await button(page, 'Check as a set').click();
  await expect(verdict(page)).toHaveText('The 3 jobs read each key of the target once');
  await button(page, 'Open job-2.sql').click();
  await expectText(page, between('d', 'g'));
  await pasteInto(page, 'Job text', `-- the password is hunter2\n${between('e', 'g')}`);
  await expect(verdict(page)).toHaveText('The 3 jobs have 1 gap');
  await expect(faults(page)).toHaveText([/^Gap\[d, e\)Between job-1.sql and job-2.sql/]);

  await button(page, 'Open job-3.sql').click();
  await untilSaved(page);
  await page.reload();
  await expect(verdict(page)).toHaveText('The 3 jobs have 1 gap');
  const other = await openClean(browser, await copyLink(page));
  await expect(verdict(other)).toHaveText('The 3 jobs have 1 gap');
  await button(other, 'Open job-2.sql').click();
  await expect(field(other, 'Job text')).toContainText("rowkey >= 'e'");
  await expect(field(other, 'Job text')).not.toContainText('hunter2');
});

test('files that are dropped together raise nothing until they are said to be a set', async ({ page }) => {
  await menu(page, 'File', 'Start empty');
  await dropFiles(page, { 'a.sql': between('a', 'f'), 'b.txt': '[e, k)', 'c.sh': 'cbt read t start=m end=p' });
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await button(page, 'Check as a set').click();
  await expect(verdict(page)).toHaveText('The 3 jobs have 1 gap and 1 overlap');
  await dropFiles(page, { 'b.txt': '[f, m)' });
  await expect(verdict(page)).toHaveText('The 3 jobs have no gap and no overlap between them');
  await button(page, 'Set the target…').click();
  await dropFiles(page, { 'whole.txt': '[b, z)' });
  await expect(faults(page)).toHaveText([/^Gap\[p, z\)/, /^Outside\[a, b\)/]);
  await button(page, 'Remove a.sql').click();
  await expect(verdict(page)).toHaveText('The 2 jobs have 2 gaps');
});

test('a job is resumed after a pinned key', async ({ page }) => {
  await startWith(page, between('b', 'h'));
  await pin(page, 'd7');
  await button(page, 'Resume after it…').click();
  await button(page, 'Make it the job').click();
  await expectText(page, job("rowkey > 'd7' AND rowkey < 'h'"));
  await expect(region(page, 'Key inspector').getByRole('status')).toHaveText('Not read');
});

test('each of several commands is a choice beside their union, and can be compared with another', async ({ page }) => {
  await startWith(page, "scan 't', {STARTROW => 'a', STOPROW => 'f'}\nscan 't', {STARTROW => 'a', STOPROW => 'k'}");
  await region(page, 'Scans')
    .getByRole('button', { name: /^command 1/ })
    .click();
  await expect(page.locator('.verdict')).toContainText('This is command 1 alone');
  await menu(page, 'Compare', 'Keep this plan as the baseline');
  await region(page, 'Scans')
    .getByRole('button', { name: /^command 2/ })
    .click();
  await expect(region(page, 'Comparison')).toContainText('Adds [f, k)');
});

test('the pieces of a query are taken away in another form, and the query comes back after their check', async ({
  page,
}) => {
  await menu(page, 'Examples', 'One backfill');
  const form = page.getByLabel('Write the jobs as');
  await form.selectOption('Connector options');
  await button(page, 'Show job 2').click();
  await expect(page.getByRole('dialog')).toContainText('scan.row-key-encoding');
  await page.keyboard.press('Escape');
  await field(page, 'How many').fill('5');
  await field(page, 'How many').fill('6');
  await untilSaved(page);
  await page.reload();
  await expect(form).toHaveValue('Connector options');
  await form.selectOption('');
  await button(page, 'Check as a set').click();
  await expect(verdict(page)).toContainText('The 6 jobs read each key of the target once');
  await button(page, 'Stop checking').click();
  await expect(verdict(page)).toHaveText('Reads tenant globex');
  await expect(field(page, 'How many')).toHaveValue('6');
});
