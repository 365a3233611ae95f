import { chunkLog } from '../../src/testing/cdc-log.ts';
import { ddl, job, random } from '../../src/testing/samples.ts';
import {
  button,
  dropFile,
  expect,
  field,
  menu,
  pasteInto,
  pasteOnPage,
  pin,
  region,
  savedPlanFile,
  startWith,
  test,
  verdict,
} from '../support/page.ts';

const undo = (page) => page.keyboard.press('ControlOrMeta+z');
const redo = (page) => page.keyboard.press('ControlOrMeta+Shift+z');

test('a fix, typing, a pin and samples are undone in order from any view, and redone, also after a reload', async ({
  page,
}) => {
  await startWith(page, job("rowkey LIKE 'user%'"));
  await button(page, 'Use this').click();
  await field(page, 'Job text').press('ControlOrMeta+End');
  await page.keyboard.type(' -- mine');
  await pin(page, 'user7');
  await pasteInto(page, 'Samples text', 'user5');
  await expect(verdict(page)).toHaveText('Reads 1 range in 2 splits');

  await button(page, 'Chunks').click();
  await undo(page);
  await expect(verdict(page)).toHaveText('Reads 1 range');
  await field(page, 'Row key').press('ControlOrMeta+z');
  await expect(page.getByRole('list', { name: 'Pinned keys' })).toBeHidden();
  await page.reload();
  await expect(field(page, 'Job text')).toContainText('-- mine');
  await button(page, 'Undo').click();
  await expect(field(page, 'Job text')).toHaveText(/'uses';$/);
  await undo(page);
  await expect(verdict(page)).toHaveText('Reads the whole table');
  await undo(page);
  await expect(button(page, 'Undo')).toBeDisabled();

  for (let step = 0; step < 4; step++) await redo(page);
  await page.keyboard.press('Control+y');
  await expect(button(page, 'Redo')).toBeDisabled();
  await expect(region(page, 'Key inspector').getByRole('status')).toHaveText('Read, in split 1');
  await expect(field(page, 'Job text')).toContainText('-- mine');
});

test('typing in a long text is undone before the store has been told of it', async ({ page }) => {
  await startWith(page, Array.from({ length: 20_000 }, (_, at) => `key k${at}`).join('\n'));
  await page.keyboard.type('\nkey last');
  await undo(page);
  await expect(field(page, 'Job text')).not.toContainText('last');
  await expect(verdict(page)).toHaveText('Reads 20,000 keys');
  await redo(page);
  await expect(verdict(page)).toHaveText('Reads 20,001 keys');
});

test('random edits of every sort are undone to the first document and redone to the last', async ({ page }) => {
  test.slow();
  const next = random(7);
  const word = () => `k${Math.floor(next() * 1e6)}`;
  const inView = (view, panel, edit) => async () => {
    await button(page, view).click();
    if (panel) await button(page, panel).click();
    await edit();
  };
  const drop = (name, text) => async () => {
    const file = `${word()}-${name}`;
    await dropFile(page, file, text());
    await expect(region(page, 'Messages')).toContainText(file);
  };
  const edits = [
    inView('Scan', null, () => pasteInto(page, 'Job text', `[a, ${word()})\n[b, c)`)),
    inView('Scan', null, () => field(page, 'Job text').pressSequentially(`# ${word()}\n`)),
    inView('Scan', null, () => pin(page, word())),
    inView('Scan', null, async () => {
      await pasteInto(page, 'Job text', job(`rowkey LIKE '${word()}%'`));
      await button(page, 'Use this').click();
      await menu(page, 'Compare', 'Keep this plan');
    }),
    inView('Decode', 'One value', () => field(page, 'Key or value').fill(word())),
    inView('Decode', 'Many rows', () => pasteInto(page, 'DDL text', `-- ${word()}\n${ddl()}`)),
    inView('Design', null, async () => {
      const name = word();
      await field(page, 'Key layout').fill(`{${name}}#{rest}`);
      await field(region(page, 'Build a key'), name).fill(word());
    }),
    async () => {
      await drop('job.log', () => chunkLog(`a.${word()}`, [5]))();
      await field(page, 'Key to look up').pressSequentially(`${word().slice(1)}\n`);
    },
    inView('Chunks', null, () => pasteOnPage(page, `{"after": {"id": ${word().slice(1)}}}`)),
    inView(
      'Scan',
      null,
      drop('samples.csv', () => `${word()},5\n,9`),
    ),

    drop('rows.txt', () => ` ${word()} column=cf:n, timestamp=1, value=7`),
  ];
  const inputs = async () => {
    await button(page, 'Scan').click();
    return (await savedPlanFile(page))
      .replace(/,?\s*"(panel|activeKey)": [^,\n]*/g, '')
      .replace(/"(decode|chunks|design)": \{\s*\},?|[\s,]/g, '');
  };

  await menu(page, 'File', 'Start empty');
  const first = await inputs();
  for (const edit of [...edits, ...edits].map((each) => [next(), each]).sort(([a], [b]) => a - b)) await edit[1]();
  const last = await inputs();
  const pressAll = async (name) => {
    let presses = 0;
    const inHeader = button(page.getByRole('banner'), name);
    for (; await inHeader.isEnabled(); presses++) await inHeader.click();
    return presses;
  };
  const steps = await pressAll('Undo');
  expect(steps).toBeGreaterThanOrEqual(2 * edits.length);
  expect(await inputs()).toBe(first);
  await page.reload();
  await expect(button(page, 'Redo')).toBeEnabled();
  expect([await pressAll('Redo'), await inputs()]).toEqual([steps, last]);
});

test("the key builder's values outlast a pin, and stay with their parts", async ({ page }) => {
  await menu(page, 'File', 'Start empty');
  await button(page, 'Design').click();
  const values = region(page, 'Build a key').getByRole('textbox');
  await field(page, 'Key layout').fill('{x}#{y}#{z}');
  for (const [at, value] of ['a', 'b', 'c'].entries()) await values.nth(at).fill(value);
  await button(page, 'Pin in Scan').click();
  await expect(page.getByRole('list', { name: 'Pinned keys' })).toContainText('x a, y b, z c');
  await menu(page, 'Examples', 'LIKE');
  await page.goBack();
  await expect(verdict(page)).toHaveText('Paste a job to begin');
  await button(page, 'Design').click();
  await field(page, 'Key layout').fill('{y}#{z}');
  await expect.poll(() => values.evaluateAll((inputs) => inputs.map(({ value }) => value))).toEqual(['b', 'c']);
});
