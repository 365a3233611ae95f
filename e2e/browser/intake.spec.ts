import { chunkLog } from '../../src/testing/cdc-log.ts';
import { ddl, job } from '../../src/testing/samples.ts';
import { fixture } from '../support/command.ts';
import {
  button,
  dropFile,
  dropFiles,
  expect,
  field,
  FIRST_VERDICT,
  openTenants,
  paste,
  pasteInto,
  pasteOnPage,
  pin,
  menu,
  planRows,
  region,
  startWith,
  test,
  verdict,
} from '../support/page.ts';

const ROWS = ' r1 column=cf:n, timestamp=1, value=\\x00\\x07';
const pins = (page) => page.getByRole('list', { name: 'Pinned keys' }).getByRole('listitem');

test('several dropped files land in their places, as one step', async ({ page }) => {
  await dropFiles(page, {
    'samples.csv': 'g,100\n,300',
    'job.sql': job("rowkey > 'c'"),
    'photo.png': Buffer.from('89504e470d0a1a0a', 'hex'),
    'first.log': chunkLog('a.b', [5]),
    'second.log': chunkLog('a.c', [5]),
    'other.txt': 'key z',
  });
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
  await expect(page.getByRole('alert')).toContainText('photo.png changed nothing. The file is an image');
  await expect(region(page, 'Sampled row keys')).toContainText('From samples.csv');
  await expect(page.getByRole('table', { name: 'Jobs' }).getByRole('rowheader')).toHaveText(['job.sql', 'other.txt']);
  await button(page, 'Chunks').click();
  await expect(page.getByRole('combobox', { name: 'Table', exact: true }).getByRole('option')).toHaveText([
    'a.b',
    'a.c',
  ]);

  await button(page, 'Undo').click();
  await expect(verdict(page)).toHaveText(FIRST_VERDICT);
});

test('what is not recognised changes nothing, and says why', async ({ page }) => {
  await startWith(page, '[a, b)');
  for (const [take, why] of [
    [() => dropFile(page, 'empty.sql', ''), 'It is empty'],
    [() => dropFile(page, 'wide.txt', Buffer.from('[c, d)', 'utf16le')), 'Save it again as UTF-8'],
    [() => dropFile(page, 'package.json', '{"name": "x"}'), 'does not recognise it'],
    [() => pasteOnPage(page, 'https://example.com/ticket/7'), 'not a Keyspan link'],
  ] as const) {
    await take();
    await expect(page.getByRole('alert')).toContainText(why);
    await expect(field(page, 'Job text')).toHaveText('[a, b)');
  }
});

test('a link opens from inside a sentence, and is text inside a comment', async ({ page }) => {
  const link = fixture('v1/link.txt').trim();
  await startWith(page, `${job("rowkey = 'a'")}\n-- see `);
  await paste(page, link);
  await expect(field(page, 'Job text')).toContainText(`-- see ${link}`);
  await expect(verdict(page)).toHaveText('Reads 1 key');
  await pasteOnPage(page, `Is this right (see ${link}).`);
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
});

test('rows and a DDL in Decode leave the job alone', async ({ page }) => {
  await pasteInto(page, 'Job text', job("rowkey = 'a'"));
  await button(page, 'Decode').click();
  await button(page, 'Many rows').click();
  await pasteInto(page, 'Rows text', ROWS);
  await expect(button(page, 'This text')).toHaveAttribute('aria-pressed', 'true');
  for (const takeDdl of [(text) => pasteInto(page, 'DDL text', text), (text) => pasteOnPage(page, text)]) {
    await button(page, "Scan's DDL").click();
    await expect(verdict(page)).toContainText('1 cannot be decoded');
    await takeDdl(ddl('STRING', '', 'n SMALLINT'));
    await expect(page.getByRole('gridcell', { name: '7', exact: true })).toBeVisible();
  }
  await button(page, 'Scan').click();
  await expect(verdict(page)).toHaveText('Reads 1 key');
});

test("a new log keeps the user's lookups and event, and drops the table that was chosen", async ({ page }) => {
  await dropFile(page, 'a.log', chunkLog('a.b', [5]) + chunkLog('a.c', [5]));
  await page.getByRole('combobox', { name: 'Table', exact: true }).selectOption('a.c');
  await field(page, 'Key to look up').pressSequentially('7\n');
  await pasteOnPage(page, '{"after": {"id": 3}}');
  await pasteOnPage(page, chunkLog('x.y', [2]));
  await expect(page.getByRole('combobox', { name: 'Table', exact: true }).getByRole('option')).toHaveCount(3);
  await button(page, 'Use it alone').click();
  await expect(region(page, 'Lookup').getByRole('status')).toHaveText('In x.y:1');
  await expect(pins(page)).toHaveText(['7×', '3×']);
});

test("the example's pin goes with its job, even when samples come first", async ({ page }) => {
  await pasteOnPage(page, 'g,100\n,300');
  await expect(region(page, 'Sampled row keys')).toContainText('1 key');
  await pin(page, 'mine');
  await pasteInto(page, 'Job text', '[a, z)');
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
  await expect(pins(page)).toHaveText(['mine×']);
});

test("when the job is changed piece by piece, the example's samples and pin say so, also after a reload", async ({
  page,
}) => {
  await openTenants(page);
  await pin(page, 'mine');
  await expect(page.getByRole('note')).toBeHidden();
  await field(page, 'Job text').pressSequentially('-- mine\n');
  await page.reload();
  await expect(page.getByRole('note')).toContainText(
    'The samples and the key tenant#0042#device#000123#20261225 came from an example',
  );
  await button(page, 'Clear them').click();
  await expect(verdict(page)).toHaveText('Reads 3 ranges');
  await expect(pins(page)).toHaveText(['mine×']);
});

test("only what is plainly a job replaces the user's own, and Undo is offered", async ({ page }) => {
  await startWith(page, job("rowkey = 'mine'"));
  for (const text of ['[1, 2]', 'SELECT 1;']) {
    await pasteOnPage(page, text);
    await expect(page.getByRole('alert').last()).toContainText('changed nothing');
    await expect(field(page, 'Job text')).toContainText('mine');
  }
  await pasteOnPage(page, job("rowkey > 'c'"));
  await expect(region(page, 'Messages')).toContainText('This replaced your own text in the job');
  await region(page, 'Messages').getByRole('button', { name: 'Undo' }).click();
  await expect(field(page, 'Job text')).toContainText('mine');
});

test("while Design is open, what is no list of keys leaves the user's keys alone", async ({ page }) => {
  await menu(page, 'File', 'Start empty');
  await button(page, 'Design').click();
  await pasteOnPage(page, 'mine#1\nmine#2\nmine#3');
  for (const [name, text] of [
    ['a.svg', '<svg xmlns="http://www.w3.org/2000/svg">\n<rect/>\n</svg>'],
    ['trace.txt', 'java.lang.IllegalStateException: no\n\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)'],
    ['samples.csv', 'key,offset\ng,100\n,300'],
    ['job.sql', job("rowkey = 'a'")],
  ]) {
    await dropFile(page, name, text);
    await expect(region(page, 'Messages')).toContainText(name);
    await button(page, 'Design').click();
    await expect(field(page, 'Keys text')).toContainText('mine#3');
  }
});

test('after “Paste a baseline”, the next paste is the baseline', async ({ page }) => {
  await startWith(page, '[a, m)');
  await menu(page, 'Compare', 'Paste a baseline');
  await pasteOnPage(page, job("rowkey > 'c'"));
  await expect(field(page, 'Baseline text')).toContainText('SELECT');
  await expect(field(page, 'Job text')).toHaveText('[a, m)');
});

test("“Clear them” takes the example's samples and leaves the user's own", async ({ page }) => {
  await openTenants(page);
  await region(page, 'Sampled row keys').getByRole('button').first().click();
  await field(page, 'Samples text').press('ControlOrMeta+Home');
  await page.keyboard.type('aaa,1\n');
  await field(page, 'Job text').pressSequentially('-- mine\n');
  await button(page, 'Clear them').first().click();
  await expect(field(page, 'Samples text')).toHaveText('aaa,1');
});

test('a double click on Copy makes one copy', async ({ page }) => {
  await startWith(page, '[a, m)');
  await button(page, 'Plans').click();
  await button(page, 'Copy').dblclick();
  await expect(planRows(page).filter({ hasText: '(copy)' })).toHaveCount(1);
  await page.reload();
  await button(page, 'Plans').click();
  await expect(planRows(page)).toHaveCount(2);
});

test('an example in another view is marked, and an example’s layout goes when own data comes', async ({ page }) => {
  await menu(page, 'Examples', 'A key that starts with the time');
  await expect(field(page, 'Key layout')).toHaveValue(/metric/);
  await pasteOnPage(page, '[user#1, user#5)');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await expect(field(page, 'Key layout')).not.toHaveValue(/metric/);
  await button(page, 'Decode').click();
  await button(page, 'clear the example').click();
  await expect(page.getByText('This view shows an example')).toBeHidden();
});
