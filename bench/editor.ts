import { setTimeout as sleep } from 'node:timers/promises'
import { type Browser, chromium, expect, type Page } from '@playwright/test'
import { bulletin, longDocument } from '../e2e/editor/documents.ts'
import { editorOn } from '../e2e/editor/driver.ts'
import { launchOptions } from '../e2e/support/chromium.ts'
import { importLines, type Person, seedProject, setUpAdmin } from '../e2e/support/people.ts'
import { startStudio } from '../e2e/support/studio.ts'
import { atMost, type Benchmark, type Figure } from './benchmark.ts'
import { installStopwatch, quantile, timeKey, timeOpening } from './editor/stopwatch.ts'

const viewport = { width: 1280, height: 720 }
const patience = { timeout: 180_000 }
/** A brisk annotator's pause between two keys. */
const pauseMs = 150

/** Labels, gives a role, relabels, undoes and deletes, by keyboard. Gives the time of each edit. */
async function timeEdits(page: Page, rounds: number): Promise<number[]> {
  const editor = editorOn(page)
  const times: number[] = []
  const edit = async (key: string) => {
    await sleep(pauseMs)
    times.push(await timeKey(page, key, 'edit'))
  }
  const selectNext = () => editor.press('ArrowRight', 'Shift+ArrowRight')
  for (let round = 0; round < rounds; round++) {
    await editor.press('Escape', 'Escape')
    await selectNext()
    await edit('1')
    await selectNext()
    await edit('Shift+Digit1')
    await edit('2')
    await edit('Control+z')
    await edit('Delete')
  }
  await editor.saved()
  return times
}

async function scriptKilobytes(browser: Browser, admin: Person, path: string, ready: string): Promise<number> {
  const context = await browser.newContext({
    viewport,
    locale: 'en-US',
    storageState: await admin.context.storageState(),
  })
  const page = await context.newPage()
  await page.goto(admin.connection.url + path)
  await page.locator(ready).first().waitFor()
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(entry => entry.name.endsWith('.js'))
      .reduce((sum, entry) => sum + entry.encodedBodySize, 0),
  )
  await context.close()
  return bytes / 1000
}

async function withSuggestions(page: Page, admin: Person): Promise<Figure[]> {
  const unlabelled = Array.from({ length: 45 }, (_, i) => ({ text: bulletin(100 + i).text }))
  const projectId = await seedProject(admin, { documents: [bulletin(1), bulletin(2), bulletin(3), ...unlabelled] })
  await admin.api.training.start({ projectId, mode: 'quick' })
  await expect.poll(async () => (await admin.api.training.news({ projectId })).checkpointId, patience).toBeTruthy()
  await page.goto(`/projects/${projectId}/label`)
  await page.locator('[data-row] [data-suggested]').first().waitFor(patience)
  // The server ranks the queue with the new checkpoint, which is not what is measured here.
  await sleep(5000)

  const edits = await timeEdits(page, 20)
  const turns: number[] = []
  for (let i = 0; i < 40; i++) {
    await sleep(1000)
    await page.keyboard.press('Shift+A')
    await sleep(pauseMs)
    turns.push(await timeKey(page, 'Control+Enter', 'next'))
  }
  return [
    atMost('edit painted, median', quantile(edits, 0.5), 'ms', 16),
    atMost('edit painted, p95', quantile(edits, 0.95), 'ms', 50),
    atMost('finish and next with suggestions, p95', quantile(turns, 0.95), 'ms', 100),
  ]
}

async function longDocuments(page: Page, admin: Person, projectId: string): Promise<Figure[]> {
  await importLines(admin, projectId, [1, 2, 3, 4, 5].map(longDocument))
  const { items } = await admin.api.documents.list({ projectId })
  const openings: number[] = []
  for (const { id } of items.slice(-5))
    openings.push(await timeOpening(page, `/projects/${projectId}/label?document=${id}`))
  await editorOn(page).text.evaluate(element => {
    element.scrollTop = element.scrollHeight / 2
  })
  await sleep(500)
  const edits = await timeEdits(page, 20)
  return [
    atMost('long document opened, median', quantile(openings, 0.5), 'ms', 1000),
    atMost('edit painted in the long document, p95', quantile(edits, 0.95), 'ms', 50),
  ]
}

/** The built studio in Chromium, on made-up reports and with a tiny encoder. */
export const benchmark: Benchmark = async ({ scratch, log }) => {
  const studio = await startStudio(scratch)
  const browser = await chromium.launch(launchOptions())
  try {
    const context = await browser.newContext({ viewport, locale: 'en-US', baseURL: studio.url })
    await installStopwatch(context)
    const admin = await setUpAdmin(studio, context)
    const page = await context.newPage()
    const projectId = await seedProject(admin, { documents: [bulletin(1), { text: bulletin(2).text }] })
    const first = await scriptKilobytes(browser, admin, '/', 'h1')
    const editor = await scriptKilobytes(browser, admin, `/projects/${projectId}/label`, '[data-row]')
    log('Editing reports with suggestions')
    const usual = await withSuggestions(page, admin)
    log('Editing a document of 100,000 characters')
    return [
      ...usual,
      ...(await longDocuments(page, admin, projectId)),
      atMost('compressed JavaScript, first page', first, 'kB', 300),
      atMost('compressed JavaScript, editor as the first page', editor, 'kB', 300),
    ]
  } finally {
    await browser.close()
    await studio.close()
  }
}
