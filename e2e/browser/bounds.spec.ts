import { button, expect, field, menu, openClean, picture, region, startWith, test, verdict } from '../support/page.ts';
import { expectText } from '../support/picture.ts';

async function add(page, item, fields) {
  await menu(page, 'Add', item);
  for (const [name, text] of Object.entries(fields)) await field(page, name).fill(text);
  await page.keyboard.press('Enter');
  await expect(picture(page)).toBeFocused();
}

test('Add offers a range, a prefix, a key, a cut and a second union', async ({ page }) => {
  await menu(page, 'File', 'Start empty');
  await add(page, 'A range', { 'Start key': 'a', 'End key': 'f' });
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await add(page, 'A prefix', { Prefix: 'user#' });
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  await add(page, 'A key', { Key: '0x6b00' });
  await expect(verdict(page)).toHaveText('Reads 3 ranges');
  await add(page, 'A cut', { 'Cut key': 'c' });
  await expect(verdict(page)).toHaveText('Reads 3 ranges in 4 splits');
  await add(page, 'An intersection', { 'Start key': 'b', 'End key': 'm' });
  await expect(verdict(page)).toHaveText('Reads 2 ranges in 3 splits');
  await expectText(page, '[a, f)\nprefix user#\nkey k\\x00\nintersect\n[b, m)\n');
});

test('the fields take any spelling, and say when the range would be empty', async ({ page }) => {
  const command = (start, stop) => `scan 't', {STARTROW => '${start}', STOPROW => '${stop}', LIMIT => 5} # daily`;
  await startWith(page, command('b', 'k'));
  await expect(verdict(page)).toContainText('1 range');
  await picture(page).press('ArrowDown');
  await field(page, 'End key').fill('0x7a7a');
  await field(page, 'End key').press('Enter');
  await expectText(page, command('b', 'zz'));
  await expect(field(page, 'End key')).toHaveValue('zz');
  await field(page, 'Start key').fill('zzz');
  await expect(region(page, 'Selection').getByRole('alert')).toContainText('[zzz, zz) is empty');
  await field(page, 'Start key').press('Escape');
  await expect(field(page, 'Start key')).toHaveValue('b');
  await field(page, 'Start key').fill('c');
  await button(page, 'Fit').focus();
  await expectText(page, command('c', 'zz'));
});

test('a link that is copied straight from a field holds the bound that was typed', async ({ page, browser }) => {
  await startWith(page, '[b, k)');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await picture(page).press('ArrowDown');
  await field(page, 'End key').fill('m');
  // In one task, so that the bound is certainly still being written.
  await button(page, 'Copy link').evaluate((copy) => {
    copy.focus();
    copy.click();
  });
  await expectText(await openClean(browser, await field(page, 'Link').inputValue()), '[b, m)');
});

test('keys move a bound from stop to stop, flip it and remove its range', async ({ page }) => {
  await startWith(page, '[a, c)\n[f, k)\n[p, t)');
  await expect(verdict(page)).toHaveText('Reads 3 ranges');
  for (const key of ['ArrowDown', 'Shift+ArrowRight', 'Shift+ArrowRight', ']']) await picture(page).press(key);
  await expectText(page, '[a, k]\n[f, k)\n[p, t)');
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  await picture(page).press('Control+Shift+ArrowLeft');
  await expectText(page, '(*, k]\n[f, k)\n[p, t)');
  await picture(page).press('Delete');
  await expectText(page, '[f, k)\n[p, t)');
});

test('a step back returns to the key that was left, and a cut steps over another', async ({ page }) => {
  await startWith(page, '[b, d)\n[m, p)', 'c\ng');
  await expect(verdict(page)).toHaveText('Reads 2 ranges in 3 splits');
  for (const key of ['ArrowDown', 'Shift+ArrowRight', 'Shift+ArrowRight']) await picture(page).press(key);
  await expect(verdict(page)).toHaveText('Reads 1 range in 3 splits');
  for (const key of ['Shift+ArrowLeft', 'Shift+ArrowLeft']) await picture(page).press(key);
  await expectText(page, '[b, d)\n[m, p)');
  await expect(field(page, 'End key')).toHaveValue('d');
  await picture(page).press('g');
  await picture(page).press('c');
  await picture(page).press('c');
  await expect(field(page, 'Cut key')).toHaveValue('c');
  for (const key of ['Shift+ArrowRight', 'Shift+ArrowRight']) await picture(page).press(key);
  await expectText(page, 'm\ng', 'Samples text');
});

test('a range that passes through its twin stays the one that is moved', async ({ page }) => {
  await startWith(page, '# A\n[b, f)\n# B\n[b, d)\n[m, p)');
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  for (const key of ['ArrowDown', 'n', 'Shift+ArrowRight', 'Shift+ArrowRight']) await picture(page).press(key);
  await expectText(page, '# A\n[b, f)\n# B\n[b, m)\n[m, p)');
});

test('a click that leaves a typed bound writes it, and still acts', async ({ page }) => {
  await field(page, 'End key').fill('meter#202606');
  await button(page, 'Pin a key that shows it').click({ delay: 300 });
  await expect(field(page, 'Job text')).toContainText('[meter#202601, meter#202606)');
  await expect(region(page, 'Key inspector').getByRole('status')).toContainText('Read');
});
