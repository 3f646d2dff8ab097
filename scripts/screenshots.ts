// Remakes docs/images from the built product and its demo projects. It downloads the default encoders if they are not
// cached, and trains both demos: `npm run build && npx tsx scripts/screenshots.ts`.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, expect, type Page } from '@playwright/test'
import { launchOptions } from '../e2e/support/chromium.ts'
import { startCommand } from '../e2e/support/command.ts'
import { PASSWORD, type Person, personIn } from '../e2e/support/people.ts'
import { root } from './checkout.js'

const trainingTime = { timeout: 15 * 60_000, intervals: [1000] }

async function capture(page: Page, name: string) {
  await expect(page.getByRole('status', { name: /^(Loading|加载中)$/ })).toHaveCount(0)
  // Charts are drawn, and counts arrive, after the page itself.
  await page.waitForTimeout(1500)
  await page.screenshot({ path: join(root, 'docs/images', `${name}.png`), animations: 'disabled' })
  console.error(`docs/images/${name}.png`)
}

/** Creates a demo from the first screen, and waits for its thorough training run. */
async function trainedDemo(page: Page, { api }: Person, language: string): Promise<string> {
  await page.goto('/')
  await page.getByRole('region', { name: language }).getByRole('button').click()
  await page.waitForURL(/\/label/)
  const projectId = new URL(page.url()).pathname.split('/')[2]!
  const run = { projectId, runId: (await api.training.start({ projectId, mode: 'full' })).id }
  await expect.poll(async () => (await api.training.run(run)).endedAt, trainingTime).not.toBeNull()
  return projectId
}

async function openSuggested(page: Page, { api }: Person, projectId: string, query: string) {
  const { items } = await api.documents.list({ projectId, query, state: 'pending' })
  await page.goto(`/projects/${projectId}/label?document=${items[0]!.id}`)
  await expect(page.getByTestId('model-status')).toContainText(/WebAssembly|WebGPU/, { timeout: 120_000 })
  await page.getByRole('button', { name: /^(Accept all|全部接受)/ }).waitFor()
}

async function captureAll(page: Page, admin: Person) {
  const visit = async (path: string, name: string) => {
    await page.goto(path)
    await capture(page, name)
  }
  await visit('/', 'projects')

  const storms = await trainedDemo(page, admin, 'English')
  await openSuggested(page, admin, storms, 'Secor')
  await capture(page, 'editor')
  await page.goto(`/projects/${storms}`)
  await page.getByRole('tab', { name: 'Progress' }).click()
  await page.getByRole('heading', { name: 'By person' }).evaluate(heading => heading.scrollIntoView())
  await page.mouse.wheel(0, -130)
  await capture(page, 'overview')
  await visit(`/projects/${storms}/documents?query=%22power+lines%22`, 'documents')
  await visit(`/projects/${storms}/concordance?phrase=damage`, 'concordance')
  await visit(`/projects/${storms}/models`, 'model')
  await page.goto(`/projects/${storms}/schema`)
  await page.getByRole('button', { name: /^Damage/ }).click()
  await capture(page, 'labels')

  const farms = await trainedDemo(page, admin, 'Chinese')
  await page.getByRole('button', { name: /^Account menu/ }).click()
  await page.getByRole('menuitem', { name: '简体中文' }).click()
  await page.emulateMedia({ colorScheme: 'dark' })
  await openSuggested(page, admin, farms, '连夜转移')
  await page.getByRole('button', { name: /^全部接受/ }).click()
  await capture(page, 'editor-chinese')
}

const data = await mkdtemp(join(tmpdir(), 'spanloop-screenshots-'))
const server = startCommand(['serve', '--port', '0', '--data', data])
const browser = await chromium.launch(launchOptions(['--disable-lcd-text']))
try {
  const { origin, searchParams } = new URL(await server.prints(/http:\S+\/setup\?token=\S+(?=\s)/))
  const context = await browser.newContext({ baseURL: origin, locale: 'en-US', viewport: { width: 1280, height: 720 } })
  const admin = personIn(context, origin)
  await admin.api.session.setup({ token: searchParams.get('token')!, username: 'admin', password: PASSWORD })
  await captureAll(await context.newPage(), admin)
} finally {
  await browser.close()
  await server.stop()
  await rm(data, { recursive: true })
}
