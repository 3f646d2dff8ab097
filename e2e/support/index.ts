import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { type Person, setUpAdmin } from './people.ts'
import { type Studio, type StudioOptions, startStudio } from './studio.ts'

export * from './people.ts'
export * from './reports.ts'
export type { Studio }
export { expect }

interface Fixtures {
  /** Set with `test.use`. */
  studioOptions: StudioOptions
  /** Started afresh for each test. Relative addresses in `page.goto` lead to it. */
  studio: Studio
  /** Asking for the admin creates the account and signs `page` in. */
  admin: Person
}

export const test = base.extend<Fixtures>({
  studioOptions: [{}, { option: true }],

  async studio({ studioOptions }, use, testInfo) {
    const folder = await mkdtemp(join(tmpdir(), 'spanloop-e2e-'))
    const studio = await startStudio(folder, studioOptions)
    await use(studio)
    await studio.close()
    if (testInfo.status !== testInfo.expectedStatus) console.error(studio.output())
    await rm(folder, { recursive: true, maxRetries: 5 })
  },

  baseURL: ({ studio }, use) => use(studio.url),

  async context({ context, browser }, use) {
    const uncaught: Error[] = []
    context.on('weberror', event => uncaught.push(event.error()))
    await use(context)
    // Other people's browsers would go on polling through every later test.
    await Promise.all(browser.contexts().flatMap(other => (other === context ? [] : other.close())))
    expect(uncaught, 'errors that the pages did not catch').toEqual([])
  },

  admin: async ({ studio, context }, use) => use(await setUpAdmin(studio, context)),
})
