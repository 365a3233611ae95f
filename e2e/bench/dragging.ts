import { button, dropFile, picture, watchPainting } from '../support/page.ts';
import { spot } from '../support/picture.ts';
import { median, ms, report } from './measure.ts';
import { bufferRanges, rangeList } from './workloads.ts';

const MOVES = 120;
const ROOM = 'Drag here to add a range';

async function openWith(browser, url: string, count: number) {
  const tab = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await tab.goto(url);
  await picture(tab).waitFor();
  await watchPainting(tab);
  await dropFile(tab, 'ranges.txt', rangeList(bufferRanges('prefixed', count)));
  await tab.getByRole('heading', { name: `Reads ${(count * 0.75).toLocaleString('en')} ranges` }).waitFor();
  await button(tab, 'Zoom in').click();
  return tab;
}

/** The page's own thread's milliseconds for each move of a held mouse, at one move a frame. */
async function frameTime(tab, row: string): Promise<number> {
  const session = await tab.context().newCDPSession(tab);
  await session.send('Performance.enable');
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const { y } = await spot(tab, row);
  await tab.mouse.move(800, y);
  await tab.mouse.down();
  const start = await busy();
  for (let move = 1; move <= MOVES; move++) await tab.mouse.move(800 + 3 * move, y);
  const seconds = (await busy()) - start;
  await tab.keyboard.press('Escape');
  await tab.mouse.move(800, y);
  await tab.mouse.up();
  await session.detach();
  return (1000 * seconds) / MOVES;
}

/** For each move, the frame in which the lanes show its effect. The frame of the move itself is the first. */
async function framesToFollow(tab): Promise<number[]> {
  await tab.evaluate(`{
    globalThis.waits = [];
    let frames = null;
    const count = () => { if (frames !== null) frames++; requestAnimationFrame(count); };
    count();
    addEventListener('pointermove', () => (frames = 0), true);
    // The label gets its effect in the render that paints the lanes.
    new MutationObserver(() => {
      const label = document.querySelector('.drag-label')?.textContent;
      if (frames === null || !label || label.endsWith('…')) return;
      waits.push(frames + 1);
      frames = null;
    }).observe(document.querySelector('.picture'), { subtree: true, childList: true, characterData: true });
  }`);
  await tab.locator('.picture canvas').hover();
  const { y } = await spot(tab, ROOM);
  await tab.mouse.move(700, y);
  await tab.mouse.down();
  for (let move = 1; move <= 40; move++) {
    await tab.mouse.move(700 + 16 * move, y);
    await tab.waitForTimeout(100);
  }
  return tab.evaluate(() => globalThis.waits);
}

export async function dragging(browser, url: string): Promise<void> {
  const crowded = await openWith(browser, url, 100_000);
  const runs: number[][] = [];
  for (let run = 0; run < 5; run++) runs.push([await frameTime(crowded, 'Read'), await frameTime(crowded, ROOM)]);
  const [pan, drag] = [0, 1].map((at) => median(runs.map((each) => each[at])));
  report(
    'a frame of a drag with 100,000 ranges: of one of a pan',
    drag / pan,
    '≤',
    2,
    `${ms(drag)} against ${ms(pan)}`,
  );
  await crowded.close();

  const few = await openWith(browser, url, 100);
  const waits = await framesToFollow(few);
  const inTime = `${waits.filter((frames) => frames <= 2).length} of ${waits.length} moves within two`;
  report('frames until the lanes follow a drag, with 100 ranges', median(waits), '≤', 2, inTime);
  await few.close();
}
