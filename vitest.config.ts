import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'server/test/**/*.test.ts'],
    setupFiles: ['scripts/seed-properties.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
