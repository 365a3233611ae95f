import {
  button,
  chooseScale,
  expect,
  field,
  menu,
  paintedWords,
  pasteInto,
  picture,
  region,
  savedPlanFile,
  startWith,
  test,
  verdict,
  watchPainting,
} from '../support/page.ts';
import { click, drag, draw, expectText, fingers, spot, swipe } from '../support/picture.ts';

const THREE = '[a, c)\n[k, n)\n[w, z)';

/** The middle of the range from `k` to `n`, and its width. */
async function middleRange(page) {
  const [start, end] = [await spot(page, 'k'), await spot(page, 'n')];
  return { x: (start.x + end.x) / 2, width: end.x - start.x };
}

function expectMove(page, measure) {
  return expect.poll(async () => measure(await middleRange(page)));
}

test('on each scale, every gesture moves the picture its own way, and none edits', async ({ page }) => {
  await draw(page, THREE, 'Reads 3 ranges in 3 splits', 'd,100\nk,200\nn,300\nv,400\n,500');
  for (const scale of ['edges', 'bytes', 'size']) {
    await chooseScale(page, scale);
    const fitted = await middleRange(page);
    const { y } = await spot(page, 'Read');
    await button(page, 'Zoom in').click();
    await expectMove(page, ({ width }) => width / fitted.width).toBeCloseTo(2, 1);

    let before = await middleRange(page);
    await page.mouse.move(before.x, y);
    await page.mouse.wheel(0, -100);
    await expectMove(page, ({ width }) => width / before.width).toBeGreaterThan(1.1);
    await expectMove(page, ({ x }) => Math.abs(x - before.x)).toBeLessThan(2);
    await page.mouse.wheel(0, 100);
    await expectMove(page, ({ width }) => width / before.width).toBeCloseTo(1, 1);

    before = await middleRange(page);
    await drag(page, { x: before.x, y }, before.x + 90);
    await expectMove(page, ({ x }) => Math.abs(x - before.x - 90)).toBeLessThan(2);
    await picture(page).press('ArrowRight');
    await expectMove(page, ({ x }) => x - before.x).toBeLessThan(0);
    await picture(page).press('ArrowLeft');
    await expectMove(page, ({ x }) => Math.abs(x - before.x - 90)).toBeLessThan(2);
    await button(page, 'Fit').click();
    await expectMove(page, (now) => now).toEqual(fitted);
  }
  await expectText(page, THREE);
});

test('a pinch zooms in, and then one finger pans', async ({ page }) => {
  await draw(page, THREE, 'Reads 3 ranges');
  const [before, { y }, touch] = [await middleRange(page), await spot(page, 'Read'), await fingers(page)];
  const apart = (spread) => [-spread, spread].map((offset) => ({ x: before.x + offset, y }));
  await touch('touchStart', ...apart(40));
  await touch('touchMove', ...apart(80));
  await touch('touchEnd');
  await expectMove(page, ({ width }) => width / before.width).toBeCloseTo(2, 1);
  await swipe(touch, { x: before.x, y }, before.x - 100);
  await expectMove(page, ({ x }) => Math.abs(x - before.x + 100)).toBeLessThan(3);
});

test('the byte axis parts keys that differ only in byte 4096', async ({ page }) => {
  const stem = 'k'.repeat(4095);
  await draw(page, `[a, b)\n[${stem}A, ${stem}B)\n[y, z)`, 'Reads 3 ranges');
  await chooseScale(page, 'bytes');
  for (const key of ['ArrowDown', 'n', 'z']) await picture(page).press(key);
  await expect.poll(async () => (await spot(page, 'B')).x - (await spot(page, 'A')).x).toBeGreaterThan(400);
  await page.getByRole('navigation', { name: 'Byte prefix in view' }).getByRole('button', { name: '00–ff' }).click();
  await expect.poll(() => paintedWords(page)).toEqual(expect.arrayContaining(['start', 'a', 'y', 'end']));
});

test('the first example says what Keyspan is for, and shows its findings without scrolling', async ({ page }) => {
  await expect(page.getByText('Keyspan shows which row keys a job really reads.')).toBeInViewport();
  await expect(region(page, 'Findings')).toContainText('overlaps');
  await expect(region(page, 'Findings')).toBeInViewport({ ratio: 1 });
});

test('a new job opens fitted, whatever the zoom was', async ({ page }) => {
  await watchPainting(page);
  for (const key of '++++') await picture(page).press(key);
  await pasteInto(page, 'Job text', THREE);
  await expect(verdict(page)).toHaveText('Reads 3 ranges');
  await expect.poll(() => paintedWords(page)).toEqual(expect.arrayContaining(['start', 'a', 'z', 'end']));
});

test('a selection says why', async ({ page }) => {
  await draw(page, '[a, k]\n(k, p)\n[t, w)', 'Reads 2 ranges in 3 splits', 'c\nr');
  const selection = region(page, 'Selection');
  await click(page, { x: (await spot(page, 'c')).x + 30, y: (await spot(page, 'Read')).y + 6 });
  await expect(selection).toContainText('k is in the first range and the second starts right after it');
  await picture(page).press('g');
  await expect(selection).toContainText('The keys in [p, t) are left out');
  await picture(page).press('c');
  await expect(selection).toContainText('The sample r does not cut');
  await picture(page).press('c');
  await expect(selection).toContainText('split 0 ends before it and split 1 starts at it');
});

test('an exported picture has the legend, the scale note and the breadcrumb', async ({ page }) => {
  await chooseScale(page, 'bytes');
  const svg = await savedPlanFile(page, () => menu(page, 'Export', /SVG/));
  for (const text of ['key excluded', 'Widths show distance in bytes', 'Byte prefix in view: 00–ff › meter#'])
    expect(svg).toContain(text);
});

test("the editor's width is dragged, and kept", async ({ page }) => {
  const divider = page.getByRole('separator', { name: 'Editor width' });
  const width = async () => (await page.locator('.inputs').boundingBox()).width;
  const { x } = await divider.boundingBox();
  await drag(page, { x: x + 6, y: 400 }, 720);
  await expect.poll(width).toBeCloseTo(720, -1);
  await page.reload();
  await expect.poll(width).toBeCloseTo(720, -1);
  await divider.press('ArrowLeft');
  await expect.poll(width).toBeLessThan(700);
});

test('Find zooms to a range that is a hairline on the byte scale, and hairlines say how many they are', async ({
  page,
}) => {
  const lines = Array.from(
    { length: 2000 },
    (_, at) => `[${'adgk'[at % 4]}#${10_000 + 2 * at}, ${'adgk'[at % 4]}#${10_001 + 2 * at})`,
  );
  await watchPainting(page);
  await startWith(page, lines.join('\n'));
  await chooseScale(page, 'bytes');
  await expect.poll(() => paintedWords(page)).toContain('500 ranges');
  await button(page, 'Table').click();
  await field(page, 'Find a key').fill('g#10004');
  await button(page, 'Find').click();
  await expect.poll(() => paintedWords(page)).toContain('g#10004 to g#10005');
});

test('a notice covers no control, and the picture invites only under the pointer', async ({ page }) => {
  await watchPainting(page);
  await menu(page, 'Examples', 'Tenants');
  await expect(region(page, 'Messages')).toContainText('Opened the example');
  const [notice, results, inputs] = await Promise.all(
    ['.notices', '.results', '.inputs'].map((each) => page.locator(each).boundingBox()),
  );
  expect(notice.x).toBeGreaterThanOrEqual(inputs.x + inputs.width - 1);
  await expect
    .poll(async () => (await page.locator('.results').boundingBox()).height)
    .toBeLessThanOrEqual(notice.y - results.y + 1);
  await page.mouse.move(5, 5);
  await expect.poll(() => paintedWords(page)).toContain('Configured');
  await expect.poll(() => paintedWords(page)).not.toContain('Drag here to add a range');
  await picture(page).hover();
  await expect.poll(() => paintedWords(page)).toContain('Drag here to add a range');
});

test('all of six scans are in sight, and Export opens on what is read', async ({ page }) => {
  await menu(page, 'Export', 'A lane as code');
  await expect(page.getByLabel('Lane to export')).toHaveValue('read');
  await page.keyboard.press('Escape');
  await startWith(page, Array.from({ length: 6 }, (_, at) => `cbt read t${at} prefix=a`).join('\n'));
  await expect(region(page, 'Scans').getByRole('listitem').last()).toBeInViewport({ ratio: 1 });
  await expect(region(page, 'Scans').getByRole('listitem')).toHaveCount(6);
});
