// Takes the pictures of the README and the tour from the built page.
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { CHROMIUM_FLAGS, findChromium } from '../.ci/chromium.mjs';
import { ROOT, serve } from './support/command.ts';
import { button, menu, picture, region, startWith } from './support/page.ts';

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
  parts: example('A binary key'),
  map: example('The map of'),
  jobs: example('One backfill'),
  missing: example('Why are these rows'),
  async reads(page) {
    await startWith(page, JOB, SAMPLES);
    return region(page, 'Result');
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
    const part = (await setUp(page)) ?? page;
    await page.mouse.move(0, 0);
    await page.locator('[aria-label=Messages]').evaluate((messages) => (messages.style.display = 'none'));
    await page.waitForTimeout(SETTLE_MS);
    await part.screenshot({ path: join(ROOT, 'docs/pictures', `${name}.png`) });
    await page.close();
  }
} finally {
  await browser.close();
  await server.stop();
}
