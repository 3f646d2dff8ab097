import { defineConfig } from 'vitest/config'

// The server's trainer runs at the lowest priority, so tests that run beside this one would starve it.
const alone = 'server/test/trainer.test.ts'

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'together',
          include: ['{packages,apps}/*/test/**/*.test.ts', 'server/test/**/*.test.ts'],
          exclude: [alone],
        },
      },
      { extends: true, test: { name: 'alone', include: [alone], sequence: { groupOrder: 1 } } },
    ],
    setupFiles: ['scripts/seed-properties.ts'],
    // The default leaves a core free, which on two cores doubles the wait.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
