import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { build } from 'vite';
import { CHROMIUM_FLAGS, findChromium } from '../../.ci/chromium.mjs';
import { embeddedWasm } from '../../src/packaging/wasm-plugin.ts';
import { ROOT, serve } from '../support/command.ts';
import { dropFile, field, picture } from '../support/page.ts';
import { dragging } from './dragging.ts';
import { median, ms, report } from './measure.ts';
import { stalls } from './stalls.ts';
import { bufferRanges, LAYOUTS, rangeList, sampleLines, sortedKeys } from './workloads.ts';

export default async function page() {
  const server = await serve();
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    await firstLoad(await browser.newPage(), server.url);
    await frames(await browser.newPage());
    await dragging(browser, server.url);
    await stalls(browser, server.url);
    const [few, many] = [await keystrokes(browser, server.url, 100), await keystrokes(browser, server.url, 100_000)];
    report(
      'a keystroke with 100,000 ranges: of one with 100',
      median(many) / median(few),
      '≤',
      3,
      `${ms(median(many))} against ${ms(median(few))}; slowest ${ms(Math.max(...many))}`,
    );
  } finally {
    await browser.close();
    await server.stop();
  }
}

async function firstLoad(tab, url: string): Promise<void> {
  const scripts = new Set<string>();
  // Any other script is held back until the picture is there, which proves that the picture does not need it.
  const page = readFileSync(join(ROOT, 'dist/page/index.html'), 'utf8');
  await tab.route(/\.js$/, (route) => {
    const path = new URL(route.request().url()).pathname;
    if (page.includes(path)) scripts.add(path);
    return page.includes(path) || path.includes('/worker-') ? route.continue() : undefined;
  });
  await tab.goto(url, { waitUntil: 'commit' });
  await picture(tab).waitFor();
  const bytes = [...scripts].reduce(
    (sum, path) => sum + gzipSync(readFileSync(join(ROOT, 'dist/page', path))).length,
    0,
  );
  report(
    'script for the first picture, editor and worker aside: kB gzipped',
    bytes / 1000,
    '≤',
    180,
    `${scripts.size} files`,
  );
  await tab.close();
}

async function frames(tab): Promise<void> {
  const lib = { entry: join(ROOT, 'e2e/bench/frames.ts'), formats: ['iife' as const], name: 'bench' };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [embeddedWasm],
    build: { lib, write: false },
  });
  await tab.addScriptTag({ content: output[0].code });
  const timesOf = (shape, count, layout, hasJob) =>
    tab.evaluate(
      (texts) => globalThis.bench.timeFrames(...texts),
      [hasJob ? rangeList(bufferRanges(shape, count)) : '', sampleLines(sortedKeys(shape, count, 9)), layout],
    );
  const runs = [];
  for (const shape of ['prefixed', 'binary'])
    for (const layout of ['', LAYOUTS[shape]])
      for (const hasJob of Boolean(layout) === (shape === 'binary') ? [true, false] : [true])
        runs.push([
          shape + (layout && ' by parts') + (hasJob ? '' : ', map alone'),
          await timesOf(shape, 10_000, layout, hasJob),
          await timesOf(shape, 100_000, layout, hasJob),
        ]);
  const svg = await tab.evaluate(() => globalThis.bench.timeSvg(100_000));
  for (const [shape, few, many] of runs) {
    for (const scale of Object.keys(many)) {
      report(
        `a frame, ${scale}, ${shape}: 100,000 ranges over 10,000`,
        many[scale] / few[scale],
        '≤',
        2,
        `${ms(many[scale])} against ${ms(few[scale])}`,
      );
      report(
        `a frame, ${scale}, ${shape}: times as fast as SVG rects`,
        svg / many[scale],
        '≥',
        50,
        `against ${ms(svg)}`,
      );
    }
  }
  await tab.close();
}

/** From each key going down to the frame after it, typed in bursts with pauses long enough for planning to start. */
async function keystrokes(browser, url: string, count: number): Promise<number[]> {
  const tab = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await tab.goto(url);
  await picture(tab).waitFor();
  await dropFile(tab, 'ranges.txt', `prefix a\n${rangeList(bufferRanges('prefixed', count))}`);
  await tab
    .getByRole('heading', { name: `Reads ${(count * 0.75 + 1).toLocaleString('en')} ranges` })
    .waitFor({ timeout: 60_000 });
  await field(tab, 'Job text').press('End');
  await tab.evaluate(() => {
    globalThis.delays = [];
    addEventListener(
      'keydown',
      ({ timeStamp }) =>
        requestAnimationFrame(() => setTimeout(() => globalThis.delays.push(performance.now() - timeStamp))),
      true,
    );
  });
  for (let burst = 0; burst < 5; burst++) {
    await tab.keyboard.type('abcde', { delay: 110 });
    await tab.waitForTimeout(500);
  }
  const delays = await tab.evaluate(() => globalThis.delays);
  await tab.close();
  return delays;
}
