import { AxeBuilder } from '@axe-core/playwright';
import {
  button,
  chooseScale,
  expect,
  field,
  menu,
  openTenants,
  pasteInto,
  picture,
  planRows,
  region,
  test,
  verdict,
} from '../support/page.ts';

async function expectNoViolations(page, state) {
  // The other mode opens a second page for each check, which only frames need.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => [
        id,
        nodes.slice(0, 3).map(({ html, failureSummary }) => `${html.slice(0, 120)} ${failureSummary.slice(0, 200)}`),
      ]),
      state,
    )
    .toEqual([]);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in any view, ${colorScheme}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(field(page, 'Job text')).toBeVisible();
    await field(page, 'End key').fill('a');
    await field(page, 'End key').press('Enter');
    await expect(region(page, 'Not written')).toBeVisible();
    await expectNoViolations(page, 'an edit that is refused');
    await openTenants(page);
    await menu(page, 'Compare', 'Keep this plan');
    await button(page, 'Include them').click();
    await chooseScale(page, 'bytes');
    await button(page, 'Table').click();
    await picture(page).press('ArrowDown');
    await page.getByText('Fetch samples from a live table').click();
    await button(page, 'Examples').click();
    await expectNoViolations(page, 'Scan');
    await page.keyboard.press('Escape');
    await menu(page, 'Export', 'A lane as code');
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectNoViolations(page, 'a dialog');
    await page.keyboard.press('Escape');
    await pasteInto(page, 'Job text', "'scan.row-prefix' = 'a' -- note\n 7");
    await expect(verdict(page)).toHaveText('This cannot be read');
    await expectNoViolations(page, 'an error');
    await button(page, 'Plans').click();
    await expect(planRows(page)).toHaveCount(1);
    await expectNoViolations(page, 'Plans');
    await page.keyboard.press('Escape');

    for (const example of ['A binary key', 'The map of', 'Why are these rows', 'One backfill', 'A table before']) {
      await menu(page, 'Examples', example);
      await expect(region(page, 'Messages')).toContainText(example);
      await expect(page.locator('.verdict .tag')).toBeVisible();
      await expectNoViolations(page, example);
    }
    await menu(page, 'Examples', 'A key that starts with the time');
    await button(page, 'Try a salt of 8').click();
    await expect(button(page, 'Keep this')).toBeEnabled();
    await expectNoViolations(page, 'Design');
    await button(page, 'Decode').click();
    await button(page, 'One value').click();
    await expectNoViolations(page, 'One value');
    await button(page, 'Many rows').click();
    await expect(page.getByRole('grid', { name: 'Cells' })).toBeVisible();
    await expectNoViolations(page, 'Many rows');
    await menu(page, 'Examples', 'A slow snapshot');
    await button(page, 'Table').click();
    await expect(page.getByRole('grid', { name: 'Chunks lane' })).toBeVisible();
    await expectNoViolations(page, 'Chunks');
    await menu(page, 'Examples', 'A chunk that never');
    await menu(page, 'Type in', 'Figures');
    await field(page, 'Chunk size').fill('0');
    await expect(field(page, 'Chunk size')).toHaveAttribute('aria-invalid', 'true');
    await expectNoViolations(page, 'a timeline, and a wrong figure');
  });
}

test('the keyboard reaches every part, with visible focus and no trap', async ({ page }) => {
  await openTenants(page);
  await expect(field(page, 'Job text')).toBeVisible();
  const reached = [];
  for (let press = 0; press < 80; press++) {
    await page.keyboard.press('Tab');
    const focus = await page.evaluate(() => {
      const element = document.activeElement;
      const { outlineStyle } = getComputedStyle(element.closest('.cm-editor') ?? element);
      return element === document.body
        ? null
        : { name: element.getAttribute('aria-label') ?? element.textContent, outlineStyle };
    });
    if (focus?.name !== 'Job text' && focus) expect(focus.outlineStyle, focus.name).toBe('solid');
    reached.push(focus?.name.slice(0, 8));
  }
  expect(reached).toEqual(
    expect.arrayContaining(['Examples', 'Job text', 'Samples', 'Editor w', 'Picture:', 'Row key', 'Open in ']),
  );
});

test('shortcuts are listed, and a table finds a key by keyboard', async ({ page }) => {
  await openTenants(page);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Zoom to the selection');
  await page.keyboard.press('Escape');
  await button(page, 'Table').press('Enter');
  await field(page, 'Find a key').pressSequentially('tenant#0060\n');
  await expect(page.getByRole('row', { selected: true })).toContainText('[tenant#0057, tenant#0063]');
  await expect(region(page, 'Result').getByRole('status').first()).toContainText('Reads 3 ranges in 7 splits');
});
