import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'server/test/**/*.test.ts'],
    setupFiles: ['scripts/seed-properties.ts'],
    // The default leaves a core free, which on two cores doubles the wait.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
