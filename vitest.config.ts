import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

// The server trains and predicts at the lowest priority, so the other tests would starve these.
const lowPriority = ['server/test/trainer.test.ts', 'server/test/predictions.test.ts']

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
          test: { name: 'server', include: ['server/test/**/*.test.ts'], exclude: lowPriority, isolate: false },
        },
        { extends: true, test: { name: 'last', include: lowPriority, sequence: { groupOrder: 1 } } },
      ],
      setupFiles: ['scripts/seed-properties.ts'],
      // The default leaves a core free, which on two cores doubles the wait.
      maxWorkers: '100%',
      testTimeout: 120_000,
      hookTimeout: 120_000,
    },
  }
})
