import { defineConfig } from '@playwright/test'
import { launchOptions } from './e2e/support/chromium.ts'

export default defineConfig({
  testDir: 'e2e',
  // Each test has a server and a browser of its own, and spends much of its time waiting for one or the other.
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only at the second try is listed as flaky, and is a race to be mended.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: launchOptions(),
    locale: 'en-US',
    viewport: { width: 1360, height: 860 },
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
  },
})
