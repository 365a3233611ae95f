// Takes the pictures of the README and the tour from the built page.
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { CHROMIUM_FLAGS, findChromium } from '../.ci/chromium.mjs';
import { ROOT, serve } from './support/command.ts';
import { button, field, pasteInto, menu, picture, pin, region, startWith, watchPainting } from './support/page.ts';
import { hold, spot } from './support/picture.ts';

import * as telemetry from './support/telemetry.ts';

const SETTLE_MS = 1200;

const JOB = `CREATE TABLE orders (rowkey STRING, o ROW<total DOUBLE>) WITH (
  'connector' = 'bigtable', 'project' = 'shop', 'instance' = 'eu', 'table' = 'orders',
  'scan.row-prefix' = 'de#;fr#'
);
SELECT * FROM orders WHERE rowkey >= 'de#2026' AND rowkey <= 'fr#2026';
`;
const SAMPLES = 'de#2025,4000000000\nde#202607,5000000000\nfr#2024,6200000000\nit#,7500000000\n';

const example = (title) => (page) => menu(page, 'Examples', title);

/** Each sets the page up, and gives the part to show if that is not all of it. */
const SCENES = {
  scan: async () => undefined,
  async reads(page) {
    await startWith(page, JOB, SAMPLES);
    return region(page, 'Result');
  },
  async missing(page) {
    await startWith(page, JOB, SAMPLES);
    await pin(page, 'fr#20260314');
    return page.locator('.pair');
  },
  async drag(page) {
    await startWith(page, '[a, f)\n[m, t)', 'c\np');
    await page.waitForTimeout(SETTLE_MS);
    const { y } = await spot(page, 'a to f');
    await hold(page, { x: (await spot(page, 'f')).x - 3, y }, (await spot(page, 'm')).x);
    return region(page, 'Result');
  },
  async parts(page) {
    await startWith(page, telemetry.JOB, telemetry.SAMPLES);
    await button(page, 'Done').click();
    await field(page, 'Key layout').fill(telemetry.LAYOUT);
    await menu(page, 'Compare', 'Paste a baseline');
    await pasteInto(page, 'Baseline text', telemetry.MEANT);
    await field(page, 'Baseline text').blur();
  },
  async decode(page) {
    await menu(page, 'Examples', 'Rows with no schema');
    await page
      .getByRole('gridcell', { name: /"fw-2.1"/ })
      .first()
      .click();
    await region(page, 'Chosen cell').getByRole('row', { name: /21.5/ }).click();
  },
  chunks: example('A slow snapshot'),
  async design(page) {
    await menu(page, 'Examples', 'A key that starts with the time');
    await button(page, 'Try device first').click();
    return region(page, 'Result');
  },
  async share(page) {
    await startWith(page, JOB);
    await button(page, 'Copy link').click();
    return page.getByRole('dialog');
  },
};

const server = await serve();
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  for (const [name, setUp] of Object.entries(SCENES)) {
    const viewport = { width: 1440, height: 900 };
    const page = await browser.newPage({ viewport, permissions: ['clipboard-read', 'clipboard-write'] });
    await page.goto(server.url);
    await picture(page).waitFor();
    await watchPainting(page);
    const part = (await setUp(page)) ?? page;
    await page.waitForTimeout(SETTLE_MS);
    await page.locator('[aria-label=Messages]').evaluate((messages) => (messages.style.display = 'none'));
    await part.screenshot({ path: join(ROOT, 'docs/pictures', `${name}.png`) });
    await page.close();
  }
} finally {
  await browser.close();
  await server.stop();
}
