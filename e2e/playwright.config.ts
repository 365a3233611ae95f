import { defineConfig } from '@playwright/test';
import { CHROMIUM_FLAGS, findChromium } from '../.ci/chromium.mjs';

export default defineConfig({
  testDir: 'browser',
  outputDir: '../test-results',
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  // On a busy machine a test can lose a race with the page. The report still names it as flaky.
  retries: 1,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  },
});
