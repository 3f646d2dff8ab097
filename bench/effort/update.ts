// From finishing a document to the new model in the browser, in a project of 200 reports, during a full run.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium, expect, type Page } from '@playwright/test'
import { launchOptions } from '../../e2e/support/chromium.ts'
import { startCommand } from '../../e2e/support/command.ts'
import { importLines, type Person, seedProject, setUpAdmin } from '../../e2e/support/people.ts'
import { atMost, type BenchContext, type Figure, measured, timed } from '../benchmark.ts'

const FINISHED = 200
const UPDATES = 5
/** An annotator's time on a short report. A run rests as long as it worked, so one who is faster waits longer. */
const READING_MS = 15_000
/** An update that has not arrived by then counts as taking this long. */
const WAIT_MS = 30_000
const patience = { timeout: 600_000, intervals: [50] }

const modelNumber = async (page: Page) =>
  Number(/[Mm]odel (\d+)/.exec((await page.getByTestId('model-status').textContent()) ?? '')?.[1] ?? 0)

/** The unlabelled reports bring their labels as suggestions, so that "Accept all" gives the model something to learn. */
async function startProject(admin: Person, { corpus }: BenchContext) {
  const lines = ['train', 'dev'].flatMap(split =>
    readFileSync(corpus('bench', 'cec', `${split}.jsonl`), 'utf8')
      .trim()
      .split('\n')
      .map(line => JSON.parse(line)),
  )
  const projectId = await seedProject(admin, { documents: lines.slice(0, FINISHED) })
  await importLines(
    admin,
    projectId,
    lines.slice(FINISHED).map(line => ({ ...line, status: 'suggested' })),
  )
  await admin.api.projects.update({ projectId, settings: { autoTrain: true } })
  return projectId
}

async function timeUpdates(admin: Person, page: Page, context: BenchContext) {
  const projectId = await startProject(admin, context)
  const isFullTraining = async () =>
    (await admin.api.training.runs({ projectId })).some(run => run.mode === 'full' && run.progress?.stage === 'train')
  context.log('Training the first model, and waiting for the full run')
  await page.goto(`/projects/${projectId}/label`)
  await expect.poll(isFullTraining, { ...patience, intervals: [1000] }).toBe(true)
  await expect.poll(() => modelNumber(page), patience).toBeGreaterThan(0)
  // The first run was a cold one, and rests for as long as it took.
  const first = (await admin.api.training.runs({ projectId })).at(-1)!
  await sleep(Math.max(0, 2 * first.endedAt! - first.startedAt! - Date.now() - READING_MS))

  let downloads: Promise<number>[] = []
  admin.context.on('requestfinished', request => {
    if (request.url().includes('/parts/') && !request.serviceWorker())
      downloads.push(request.sizes().then(sizes => sizes.responseBodySize))
  })
  const updates: { seconds: number; bytes: number }[] = []
  while (updates.length < UPDATES) {
    await sleep(READING_MS)
    await page.keyboard.press('Control+Enter')
    const finish = page.getByRole('button', { name: 'Accept all and finish' })
    await finish.waitFor()
    const before = await modelNumber(page)
    downloads = []
    const { result: arrived, seconds } = await timed(async () => {
      await finish.click()
      const isNewer = async () => (await modelNumber(page)) > before
      return expect
        .poll(isNewer, { ...patience, timeout: WAIT_MS })
        .toBe(true)
        .then(
          () => true,
          () => false,
        )
    })
    if (!(await isFullTraining())) break
    // A candidate that is seen to be worse is never handed out, so there is nothing to time.
    if (!arrived && (await admin.api.training.runs({ projectId }))[0]!.state === 'rejected') continue
    updates.push({ seconds, bytes: (await Promise.all(downloads)).reduce((a, b) => a + b, 0) })
    context.log(`Update ${updates.length}: ${seconds.toFixed(1)} s, ${updates.at(-1)!.bytes} bytes`)
  }
  if (!updates.some(({ bytes }) => bytes > 0)) throw new Error('No update was seen while the full run was under way.')
  return updates
}

export async function updateFigures(context: BenchContext): Promise<Figure[]> {
  const server = startCommand(['serve', '--port', '0', '--data', join(context.scratch, 'data')])
  const browser = await chromium.launch(launchOptions())
  try {
    const setupLink = await server.prints(/http:\S+\/setup\?token=\S+(?=\s)/)
    const url = new URL(setupLink).origin
    const tab = await browser.newContext({ locale: 'en-US', baseURL: url })
    const updates = await timeUpdates(await setUpAdmin({ url, setupLink }, tab), await tab.newPage(), context)
    const seconds = updates.map(update => update.seconds).sort((a, b) => a - b)
    return [
      measured('update during a full run, median', seconds[seconds.length >> 1]!, 's'),
      atMost('update during a full run, slowest', seconds.at(-1)!, 's', 10),
      atMost('update downloaded', Math.max(...updates.map(({ bytes }) => bytes)) / 1e6, 'MB', 3),
    ]
  } finally {
    await browser.close()
    await server.stop()
  }
}
