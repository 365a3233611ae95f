import { METER_REPORTS } from '../../src/testing/code.ts';
import {
  button,
  copyLink,
  dropFile,
  expect,
  field,
  menu,
  openClean,
  pasteInto,
  region,
  startWith,
  test,
  untilSaved,
  verdict,
} from '../support/page.ts';
import { expectText } from '../support/picture.ts';

const row = (page, name) => region(page, 'Scans').getByRole('button', { name: new RegExp(`^${name} `) });

test('a whole file lists its scans, takes a value and a fix, and travels in a link', async ({ page, browser }) => {
  await dropFile(page, 'MeterReports.java', METER_REPORTS);
  await expect(region(page, 'Scans')).toContainText('3 scans in this file3 need a look');
  await expect(verdict(page)).toHaveText('Needs a value');
  await expect(page.locator('.tok-keyword', { hasText: 'class' })).toBeVisible();

  await field(page, 'meter').pressSequentially('m-4417');
  await expect(page.locator('.verdict')).toContainText('meter = m-4417');
  await expect(field(page, 'meter')).toBeFocused();
  await expect(row(page, 'spring')).toContainText('Reads 1 range');
  await expect(row(page, 'oneDay')).toContainText('The whole table is read');

  await row(page, 'oneSite').click();
  await button(page, 'Read the whole prefix').click();
  await expect(field(page, 'Job text')).toContainText('Bytes.toBytes("m-8")');
  await expect(region(page, 'Scans')).toContainText('1 needs a look');

  const other = await openClean(browser, await copyLink(page));
  await expect(row(other, 'oneSite')).toHaveAttribute('aria-current', 'true');
  await row(other, 'spring').click();
  await expect(field(other, 'meter')).toHaveValue('m-4417');
  await other.context().close();

  await untilSaved(page);
  await page.reload();
  for (let step = 0; step < 2; step++) await button(page, 'Undo').click();
  await expect(row(page, 'spring')).toHaveAttribute('aria-current', 'true');
  await expect(region(page, 'Scans')).toContainText('2 need a look');
});

test('the chosen scan stays chosen when it is renamed, and a comparison follows the choice', async ({ page }) => {
  await startWith(page, METER_REPORTS);
  await row(page, 'oneSite').click();
  await expect(row(page, 'oneSite')).toHaveAttribute('aria-current', 'true');
  await field(page, 'Job text').getByText('oneSite', { exact: true }).dblclick();
  await page.keyboard.type('bySite');
  await expect(row(page, 'bySite')).toHaveAttribute('aria-current', 'true');

  await menu(page, 'Compare', 'Keep this plan');
  await expect(region(page, 'Comparison')).toContainText('same keys');
  await row(page, 'oneDay').click();
  await expect(verdict(page)).toContainText('whole table');
  await expect(region(page, 'Comparison')).toContainText('same keys');

  await page.setViewportSize({ width: 390, height: 800 });
  await field(page, 'Baseline text').scrollIntoViewIfNeeded();
  expect((await page.locator('.baseline .cm-scroller').boundingBox()).height).toBeGreaterThan(100);

  await pasteInto(page, 'Job text', METER_REPORTS);
  await expect(row(page, 'spring')).toHaveAttribute('aria-current', 'true');
});

test('an empty value is a value, and one that does not fit says why', async ({ page }) => {
  await startWith(page, 'Query f(String tenant, int n) { return Query.create("t").prefix(tenant + n); }');
  await button(page, 'Use empty').click();
  await field(page, 'n').fill('x');
  await expect(region(page, 'Values').getByRole('alert')).toContainText('Give a number');
  await field(page, 'n').fill('4');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await button(page, 'Unset').click();
  await expect(verdict(page)).toHaveText('Needs a value');
});

test('a grammar is fetched only when a text needs it, and again after a failure', async ({ page, context }) => {
  await context.route(/\/python-[^/]*\.js$/, (route) => route.abort());
  await startWith(page, 'tbl.ReadRow(ctx, "a")');
  await expect(verdict(page)).toHaveText('Reads 1 key');
  await menu(page, 'File', 'Start empty');
  await field(page, 'Job text').fill('table.scan(row_prefix=b"a")');
  await expect(page.getByText('The reader of Python could not be loaded')).toBeVisible();
  await context.unrouteAll();
  await button(page, 'Try again').click();
  await expect(verdict(page)).toHaveText('Reads 1 range');
});

test('the scan on show stays while a method is typed above it, and after a reload', async ({ page }) => {
  await startWith(page, 'def users(table):\n    table.read_rows(b"u", b"v")\n');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await field(page, 'Job text').press('Control+Home');
  await page.keyboard.type('def one(table): table.read_row(b"k")\n');
  await expect(row(page, 'one')).toBeVisible();
  await expect(row(page, 'users')).toHaveAttribute('aria-current', 'true');
  await untilSaved(page);
  await page.reload();
  await expect(row(page, 'users')).toHaveAttribute('aria-current', 'true');
});

test('a fix asks before it changes a shared constant, and has no button where it cannot be shown right', async ({
  page,
}) => {
  const findings = region(page, 'Findings');
  await startWith(page, 'END = b"u#~"\ntable.direct_row(END)\ntable.read_rows(b"u#", END)');
  await expect(findings).toContainText('END, which other code uses too');
  await expect(button(page, 'Change END for all')).toBeVisible();
  await button(page, 'Write the whole key here as a literal').click();
  await expectText(page, 'END = b"u#~"\ntable.direct_row(END)\ntable.read_rows(b"u#", b"u$")');

  await pasteInto(page, 'Job text', 'def f(p):\n    table.read_rows(p, p + "~")');
  await field(page, 'p').fill('u');
  await expect(findings).toContainText('the range [u, u~) should be [u, v)');
  await expect(findings.locator('.fix button')).toHaveCount(0);
});

test('Enter keeps the indent of the line, so that typed Python reads', async ({ page }) => {
  await startWith(page, 'import happybase\ndef one(t):');
  await page.keyboard.press('Enter');
  await page.keyboard.type('key = b"a"');
  await page.keyboard.press('Enter');
  await page.keyboard.type('t.row(key)');
  await expectText(page, 'import happybase\ndef one(t):\n    key = b"a"\n    t.row(key)');
  await expect(verdict(page)).toContainText('Reads 1 ');
});

test('a scan that is built elsewhere says so once, and promises no picture', async ({ page }) => {
  await startWith(
    page,
    'import org.apache.hadoop.hbase.client.*;\nclass A { void f(Table t, Scan s) { t.getScanner(s); } }',
  );
  await expect(verdict(page)).toContainText('Not in this file');
  await expect(page.getByText('this text does not say which keys are read')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Findings' }).getByRole('listitem')).toHaveCount(1);
});

test('without WebAssembly the page says so, keeps the code, and reads other formats', async ({ page, context }) => {
  await context.route('**/*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      headers: { ...response.headers(), 'content-security-policy': "default-src 'self'" },
    });
  });
  await page.reload();
  const code = 'new Scan().withStartRow(Bytes.toBytes("a"));';
  await startWith(page, code);
  await expect(page.getByText('Reading code needs WebAssembly').first()).toBeVisible();
  await expectText(page, code);
  await pasteInto(page, 'Job text', '[a, m)');
  await expect(verdict(page)).toContainText('Reads 1 range');
});
