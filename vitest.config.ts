import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

// The server's trainer runs at the lowest priority, so tests that run beside this one would starve it.
const alone = 'server/test/trainer.test.ts'

export default defineConfig(({ mode }) => {
  // The processes that tests start come up three times as fast from a build as from source.
  if (mode === 'built') process.env.SPANLOOP_DIST ??= fileURLToPath(new URL('dist', import.meta.url))
  return {
    test: {
      projects: [
        { extends: true, test: { name: 'packages', include: ['{packages,apps}/*/test/**/*.test.ts'] } },
        // Each file starts servers of its own, so the files can share the loaded code.
        {
          extends: true,
          test: { name: 'server', include: ['server/test/**/*.test.ts'], exclude: [alone], isolate: false },
        },
        { extends: true, test: { name: 'alone', include: [alone], sequence: { groupOrder: 1 } } },
      ],
      setupFiles: ['scripts/seed-properties.ts'],
      // The default leaves a core free, which on two cores doubles the wait.
      maxWorkers: '100%',
      testTimeout: 120_000,
      hookTimeout: 120_000,
    },
  }
})
