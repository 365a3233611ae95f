import { ddl, job } from '../../src/testing/samples.ts';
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
  test,
  verdict,
  watchPainting,
} from '../support/page.ts';
import { click, drag, draw, expectText, fingers, hold, spot, swipe, under } from '../support/picture.ts';

const ROOM = 'Drag here to add a range';
const label = (page) => page.locator('.drag-label');

test('an end is dragged on each scale: the lanes follow, and the text changes in one step', async ({ page }) => {
  const source = '# two\n[a, f)\n[m, t)';
  await draw(page, source, 'Reads 2 ranges in 2 splits', 'a,100\nf,200\nm,300\nt,400\n,500');
  for (const scale of ['edges', 'bytes', 'size']) {
    await chooseScale(page, scale);
    const { y } = await spot(page, 'a to f');
    await hold(page, { x: (await spot(page, 'f')).x - 3, y }, (await spot(page, 'm')).x);
    await expect(label(page)).toHaveText('End before m · adds [f, m)');
    await expect.poll(() => paintedWords(page)).toContain('a to t');
    await expectText(page, source);
    await page.mouse.up();
    await expectText(page, '# two\n[a, m)\n[m, t)');
    await expect(verdict(page)).toHaveText('Reads 1 range in 3 splits');
    await button(page, 'Undo').click();
    await expectText(page, source);
    await expect(verdict(page)).toHaveText('Reads 2 ranges in 2 splits');
  }
});

test('a blank page is drawn on, and the range is flipped, unbounded, cut, pinned and removed', async ({ page }) => {
  await watchPainting(page);
  await menu(page, 'File', 'Start empty');
  await drag(page, await under(page, 'e', ROOM), (await spot(page, 'q')).x);
  await expectText(page, '[e, q)\n');
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await click(page, await under(page, 'e', 'e to q'));
  await expectText(page, '(e, q)\n');
  await expect(page.getByRole('combobox', { name: 'Start bound' })).toHaveValue('excluded');

  const middle = ((await spot(page, 'e')).x + (await spot(page, 'q')).x) / 2;
  await click(page, { x: middle, y: (await spot(page, 'Click here to cut at a key')).y });
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');
  await expect(field(page, 'Cut key')).toHaveValue('k');
  await click(page, await spot(page, 'k'));
  await expect(region(page, 'Key inspector').getByRole('status')).toHaveText('Read, in split 1');
  await drag(page, await spot(page, 'k'), (await spot(page, 'q')).x);
  await expect(region(page, 'Key inspector').getByRole('status')).toHaveText('Not read');
  await drag(page, await spot(page, 'q'), 1438);
  await expect(region(page, 'Key inspector')).toContainText('Pin a key to see');

  await drag(page, await under(page, 'k', 'Click here to cut at a key'), 1438);
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await drag(page, await under(page, 'q', 'e to q'), 1438);
  await expectText(page, '(e, *)\n');
  await expect(field(page, 'End key')).toHaveValue('');
  await button(page, 'Remove').click();
  await expect(verdict(page)).toHaveText('Paste a job to begin');
});

test('a comparison of WHERE is dragged and flipped, and options say what they cannot', async ({ page }) => {
  const script = (where, end) => job(where, 'STRING', `'scan.row-ranges' = '[a,${end})'`);
  await draw(page, script("rowkey >= 'c' AND rowkey < 'k'", 't'), 'Reads 1 range');
  await drag(page, await under(page, 'k', 'c to k'), (await spot(page, 't')).x);
  await expectText(page, script("rowkey >= 'c' AND rowkey < 't'", 't'));
  await click(page, await under(page, 'c', 'c to t'));
  await expectText(page, script("rowkey > 'c' AND rowkey < 't'", 't'));
  await expect(page.getByRole('combobox', { name: 'Start bound' })).toHaveValue('excluded');

  await click(page, await under(page, 't', 'a to t'));
  await expect(region(page, 'Not written')).toContainText('Not written.');
  await expectText(page, script("rowkey > 'c' AND rowkey < 't'", 't'));
  await button(page, 'Open a copy as a range list').click();
  await expect(field(page, 'Job text')).toContainText('[a, t]');
  await expect(verdict(page)).toHaveText('Reads 1 range');
});

test("code keeps its variable, and only the bound's literal tail changes", async ({ page }) => {
  const code = (end) =>
    `Scan f(String p) { // by month\n  return new Scan().withStartRow(Bytes.toBytes(p + "02"))\n    .withStopRow(Bytes.toBytes(p + "${end}"));\n}`;
  await draw(page, code('05'), /needs/i, 'meter#07');
  await region(page, 'Values').getByRole('textbox').fill('meter#');
  await drag(page, await under(page, '05', '02 to 05'), (await spot(page, '07')).x);
  await expectText(page, code('07'));
  await expect(field(page, 'End key')).toHaveValue('meter#07');
  await field(page, 'End key').fill('n#01');
  await field(page, 'End key').press('Enter');
  await expect(region(page, 'Not written')).toBeVisible();
  await expectText(page, code('07'));
});

test('an emptied range is shown first, and a cancelled drag or a stale picture changes nothing', async ({ page }) => {
  const source = '[a, c)\n[f, k)\n[p, t)';
  await draw(page, source, 'Reads 3 ranges');
  const [end, before, after] = [await under(page, 'k', 'f to k'), (await spot(page, 'c')).x, (await spot(page, 'p')).x];
  await hold(page, end, before);
  await expect(label(page)).toContainText('empty');
  await page.mouse.up();
  await expect(region(page, 'Not written')).toContainText('[f, c) would hold no key');
  await button(page, 'Dismiss').last().click();

  const cancels = [
    () => page.keyboard.press('Escape'),
    () => picture(page).evaluate((canvas) => canvas.releasePointerCapture(1)),
    async () => {
      await field(page, 'Job text').press('ControlOrMeta+End');
      await page.keyboard.type(' ');
    },
  ];
  for (const cancel of cancels) {
    await hold(page, end, after);
    await expect(label(page)).toBeVisible();
    await cancel();
    await page.mouse.move(after + 2, end.y);
    await expect(label(page)).toBeHidden();
    await page.mouse.up();
  }
  await expectText(page, `${source} `);

  await page.keyboard.type('\n[x');
  await expect(page.getByText('Out of date')).toBeVisible();
  await hold(page, await under(page, 'k', 'f to k'), after);
  await expect(label(page)).toBeHidden();
  await page.mouse.up();
  await expect(button(page, 'Add')).toBeDisabled();
  await expectText(page, `${source} \n[x`);
});

test('the first example is dragged without a warning about its samples', async ({ page }) => {
  await watchPainting(page);
  await chooseScale(page, 'bytes');
  await chooseScale(page, 'edges');
  await drag(page, await under(page, '202607', '202603 to 202607'), (await spot(page, '202610')).x);
  await expect(verdict(page)).toHaveText('Reads 1 range in 3 splits');
  await expect(page.getByRole('note')).toBeHidden();
  await page.reload();
  await expect(field(page, 'Job text')).toContainText('[meter#202603, meter#202610)');
  await pasteInto(page, 'Job text', '[a, z)');
  await expect(verdict(page)).toHaveText('Reads 1 range');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test('a finger drags an end, flips it and draws, and a cancelled touch changes nothing', async ({ page }) => {
    await draw(page, '[a, f)\n[m, t)', 'Reads 2 ranges');
    await page.evaluate(() => scrollTo(0, 0));
    const touch = await fingers(page);
    // A finger need not land on the end itself.
    const end = await under(page, 'f', 'a to f');
    await swipe(touch, { x: end.x + 12, y: end.y + 8 }, (await spot(page, 'm')).x, null);
    await expect(label(page)).toContainText('End before m');
    await touch('touchCancel');
    await expect(label(page)).toBeHidden();
    await expectText(page, '[a, f)\n[m, t)');

    await swipe(touch, end, (await spot(page, 'm')).x);
    await expectText(page, '[a, m)\n[m, t)');
    await expect(verdict(page)).toHaveText('Reads 1 range');
    const start = await under(page, 'm', 'm to t');
    await page.touchscreen.tap(start.x + 4, start.y);
    await expect(field(page, 'Start key')).toHaveValue('m');
    await expectText(page, '[a, m)\n[m, t)');
    await page.touchscreen.tap(start.x + 4, start.y);
    await expectText(page, '[a, m)\n(m, t)');
    await expect(verdict(page)).toHaveText('Reads 2 ranges');
    await swipe(touch, await under(page, 't', ROOM), 389);
    await expectText(page, '[a, m)\n(m, t)\n[t, *)');
  });
});

const FILTER_ROOM = 'Drag here to keep only some of these keys';

test('a second union and a WHERE are started with the mouse', async ({ page }) => {
  await draw(page, '[a, f)\n[m, t)', 'Reads 2 ranges');
  await drag(page, await under(page, 'f', FILTER_ROOM), (await spot(page, 't')).x);
  await expectText(page, '[a, f)\n[m, t)\nintersect\n[f, t)');
  await expect(verdict(page)).toHaveText('Reads 1 range');

  const script = `${ddl('STRING', "'scan.row-ranges' = '[a,f);[m,t)'")}SELECT * FROM t`;
  await pasteInto(page, 'Job text', script);
  await expect(verdict(page)).toHaveText('Reads 2 ranges');
  await drag(page, await under(page, 'f', FILTER_ROOM), (await spot(page, 't')).x);
  await expectText(page, `${script} WHERE \`rowkey\` >= 'f' AND \`rowkey\` < 't'`);
});

test('Undo leaves the focus in End key, and leaves a phone on the picture', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  const source = `${'# a note\n'.repeat(40)}[a, f)\n[m, t)`;
  await draw(page, source, 'Reads 2 ranges');
  await picture(page).scrollIntoViewIfNeeded();
  await click(page, await spot(page, 'a to f'));
  await field(page, 'End key').fill('h');
  await field(page, 'End key').press('Enter');
  // The picture shows a draft too, and this only what is written.
  await expect(region(page, 'Selection')).toContainText('[a, h)');
  await expect.poll(() => paintedWords(page)).toContain('a to h');
  const { y } = await picture(page).boundingBox();

  await page.keyboard.press('Control+z');
  await expect.poll(() => paintedWords(page)).toContain('a to f');
  await expect(field(page, 'End key')).toHaveValue('f');
  await expect(field(page, 'End key')).toBeFocused();
  expect((await picture(page).boundingBox()).y).toBe(y);
});
