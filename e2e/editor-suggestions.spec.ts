import { hostname } from 'node:os'
import type { Page } from '@playwright/test'
import { editorOn } from './editor/driver.ts'
import { savedWork } from './editor/project.ts'
import { launchOptions, SOFTWARE_WEBGPU } from './support/chromium.ts'
import { expect, importLines, labelledReports, type Person, seedProject, test, withoutLabels } from './support/index.ts'

/** A name of the test's own server that the browser does not take for localhost, and so grants nothing secure. */
const labHost = `${hostname()}.local`.toLowerCase()

test.use({
  launchOptions: launchOptions([
    ...SOFTWARE_WEBGPU,
    '--no-proxy-server',
    `--host-resolver-rules=MAP ${labHost} 127.0.0.1`,
  ]),
})

const named = (name: string) => new RegExp(`^${name}$`)
const suggestions = (page: Page) => editorOn(page).text.getByRole('button', { name: /^Suggested / })

test('imported suggestions are accepted, corrected and rejected, and none is settled unnoticed', async ({
  page,
  admin,
}) => {
  const projectId = await seedProject(admin)
  const report = labelledReports(9).find(each => each.text.includes('地震'))!
  const [quake, injury] = report.events
  const [place, victim] = [report.entities[0]!.text, injury!.arguments[0]!.text]
  const unsure = {
    ...report,
    events: [
      { ...quake, score: 0.9 },
      { ...injury, score: 0.6 },
    ],
  }
  await importLines(admin, projectId, [unsure], { labelsAs: 'suggestions' })
  await page.goto(`/projects/${projectId}/label`)
  const editor = editorOn(page)
  await expect(editor.tag('Suggested Quake: 地震')).toHaveText('Quake 90%')
  await page.waitForURL(/document=/)
  const documentId = new URL(page.url()).searchParams.get('document')!
  const work = () => savedWork(admin, projectId, documentId)

  await page.getByRole('slider').fill('0.7')
  await expect(suggestions(page)).toHaveCount(3)
  await page.getByRole('slider').fill('0.5')
  await expect(suggestions(page)).toHaveCount(6)

  await editor.tag('Suggested Quake: 地震').click()
  await editor.dragEdge('start', '发生地震')
  await editor.tag('Suggested Causal: 发生地震 → 受伤').hover()
  await editor.text.getByTitle('Reject').filter({ visible: true }).click()
  await editor.saved()
  await page.reload()
  await expect(suggestions(page)).toHaveCount(2)

  await editor.finish()
  await expect(page.getByRole('dialog')).toContainText('1 suggestion has no answer yet')
  await page.getByRole('button', { name: 'Show me' }).click()
  await editor.press('a', 'Control+Enter')
  await expect.poll(async () => (await work()).status).toBe('finished')
  const { said, marks, verdicts } = await work()
  expect(said).toEqual(['Injury: 受伤', `Place: ${place}`, 'Quake: 发生地震', `Victim: ${victim}`, `Where: ${place}`])
  expect(marks.map(mark => `${mark.origin?.kind} ${!!mark.origin?.edited}`).sort()).toEqual([
    ...Array(4).fill('import false'),
    'import true',
  ])
  expect(Object.values(verdicts).sort()).toEqual([...Array(4).fill('accepted'), 'corrected', 'rejected'])
})

async function train({ api }: Person, projectId: string) {
  const { id: runId } = await api.training.start({ projectId, mode: 'quick' })
  await expect
    .poll(async () => (await api.training.run({ projectId, runId })).state, { timeout: 90_000 })
    .toBe('published')
}

const fresh = labelledReports(4, 2).map(withoutLabels)

test('the model suggests in the browser, and a new one waits for the next document', async ({
  page,
  admin,
  context,
  studio,
}) => {
  const projectId = await seedProject(admin, { documents: [...labelledReports(9), ...fresh] })
  const parts: string[] = []
  context.on('request', request => request.url().includes('/parts/') && parts.push(request.url()))
  await page.goto(`/projects/${projectId}/label`)
  const editor = editorOn(page)
  const status = page.getByTestId('model-status')
  await expect(status).toContainText('No model yet')

  await train(admin, projectId)
  // The only adapter is a software one.
  await expect(status).toHaveText('Model 1, in this browser on WebAssembly')
  await editor.tag('Suggested Injury: 受伤').click()
  await editor.press('x')
  const shown = await suggestions(page).allTextContents()
  const firstParts = parts.length

  await importLines(admin, projectId, labelledReports(9, 3))
  await train(admin, projectId)
  await expect(status).toContainText('Model 2 (WebAssembly) takes over at the next document')
  expect(await suggestions(page).allTextContents()).toEqual(shown)
  expect(new Set(parts).size).toBe(parts.length)
  expect(parts.length - firstParts).toBeLessThan(firstParts)

  await editor.saved()
  await editor.keptForOffline()
  await studio.stopServer()
  await page.reload()
  await expect(status).toHaveText('Model 2, in this browser on WebAssembly')
  await expect(suggestions(page).first()).toBeVisible()
  await expect(editor.tag('Suggested Injury: 受伤')).toHaveCount(0)

  await editor.label('受伤', 'Injury')
  await expect(editor.card.getByRole('button', { name: named('Accept: Victim: \\d+人') })).toBeVisible()
  await editor.finish()
  await page.getByRole('button', { name: 'Accept all and finish' }).click()
  await expect(editor.tag('Suggested Injury: 受伤')).toBeVisible()
})

/** Makes the page, but not the model's worker, believe in a graphics card. */
function pretendHardware() {
  const info = { vendor: 'acme', architecture: 'one', description: '', isFallbackAdapter: false }
  Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => ({ info }) } })
}

test('WebGPU is used where it works, and plain HTTP falls back and loses nothing', async ({
  page,
  admin,
  context,
  studio,
}) => {
  const projectId = await seedProject(admin, { documents: [...labelledReports(9), ...fresh] })
  await train(admin, projectId)
  await page.addInitScript(pretendHardware)
  const editor = editorOn(page)
  const status = page.getByTestId('model-status')
  const names = () => suggestions(page).evaluateAll(tags => tags.map(tag => tag.ariaLabel).sort())
  await page.goto(`/projects/${projectId}/label`)
  await expect(status).toHaveText('Model 1, in this browser on WebGPU', { timeout: 60_000 })
  expect(await names()).toContain('Suggested Injury: 受伤')

  await page.waitForURL(/document=/)
  const plain = new URL(page.url())
  plain.hostname = labHost
  await context.addCookies((await context.cookies(studio.url)).map(cookie => ({ ...cookie, domain: labHost })))
  await page.goto(plain.href)
  expect(await page.evaluate(() => isSecureContext)).toBe(false)
  await expect(status).toHaveText('Model 1, in this browser on WebAssembly', { timeout: 60_000 })
  const count = (await names()).length

  await studio.stopServer()
  await page.getByRole('button', { name: 'Accept all' }).click()
  await expect(editor.saveState).toContainText('Offline: 1 change')
  await page.goto('about:blank')
  await studio.startServer()
  await page.goto(plain.href)
  await expect(editor.tag('Injury: 受伤')).toBeVisible()
  await editor.saved()
  const { marks, revision } = await savedWork(admin, projectId, plain.searchParams.get('document')!)
  expect([revision, marks.map(mark => mark.origin?.kind)]).toEqual([1, Array(count).fill('model')])
})
