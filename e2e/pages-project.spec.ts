import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { liveLabels } from '#core'
import { button, choose, enter, expectAccessible, field, link } from './pages/checks.ts'
import { expect, labelledReports, seedProject, test, toJsonl, withoutLabels } from './support/index.ts'

test.use({ viewport: { width: 1280, height: 720 } })

test('the first page loads at most 300 kB of compressed JavaScript', async ({ page, admin }) => {
  await seedProject(admin)
  const scripts: Promise<Buffer>[] = []
  page.on('response', response => response.url().endsWith('.js') && scripts.push(response.body()))
  await page.goto('/', { waitUntil: 'networkidle' })
  await expect(link(page, /Disaster reports/)).toBeVisible()
  const sizes = (await Promise.all(scripts)).map(script => gzipSync(script).length)
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(300_000)
})

test('a project starts from a template, and its labels are edited, merged and restored', async ({ page, admin }) => {
  await page.goto('/')
  await button(page, 'New project').click()
  await field(page, 'Project name').fill('Rain <b>2021</b>')
  await expect(page.getByRole('radio', { name: /Standard · \d+ MB download/ })).toBeChecked()
  await choose(page, 'Labels to start with', 'Rainstorm reports')
  await expectAccessible(page)
  await button(page, 'Create project').click()
  await expect(page.getByRole('heading', { name: 'Rain <b>2021</b>' })).toBeVisible()
  const projectId = (await admin.api.projects.list())[0]!.id
  const saved = async () => {
    await expect(page.getByText('All changes saved')).toBeVisible()
    return admin.api.schema.get({ projectId })
  }

  await link(page, 'Edit labels').click()
  await enter(page, 'Add an entity type', '地点')
  await enter(page, 'Add an event type', 'Flood')
  await enter(page, 'Add a role', 'Cause')
  await field(page, 'Cause: Required').check()
  await choose(page, 'Cause: At most', '2')
  await choose(page, 'Cause: Filled by any text, or by', '地点')
  await page.keyboard.press('Escape')
  await enter(page, 'Add an attribute', 'forecast')
  await choose(page, 'Key', 'D')
  await expectAccessible(page)
  const schema = await saved()
  expect(liveLabels(schema, 'event').at(-1)).toMatchObject({
    name: 'Flood',
    key: 'd',
    attributes: [{ name: 'forecast' }],
    roles: [{ required: true, max: 2, accepts: [liveLabels(schema, 'entity')[0]!.id] }],
  })

  await enter(page, 'Name', 'Landslide')
  await expect(page.getByRole('alert')).toContainText('Two labels of one kind are named "Landslide"')
  await button(page, 'Merge').click()
  await choose(page, 'Merge into', 'Waterlogging')
  await button(page.getByRole('dialog'), 'Merge').click()
  expect(liveLabels(await saved(), 'event')).toHaveLength(7)
  await button(page, 'Undo').click()
  await expect(button(page, /^Flood/)).toBeVisible()
  expect(liveLabels(await saved(), 'event')).toHaveLength(8)
})

test("a change of labels is saved on top of a colleague's", async ({ page, admin }) => {
  const projectId = await seedProject(admin)
  await page.route('**/training/news', route => route.abort())
  await page.goto(`/projects/${projectId}/schema`)
  await field(page, 'Add an entity type').fill('Mine')
  const { revision } = await admin.api.schema.get({ projectId })
  await admin.api.schema.update({
    projectId,
    baseRevision: revision,
    labels: [{ id: 'a', kind: 'entity', name: 'Theirs', since: 0 }],
  })
  await page.keyboard.press('Enter')
  await expect(button(page, /^Theirs/)).toBeVisible()
  expect((await admin.api.schema.get({ projectId })).labels.map(label => label.name)).toEqual(['Theirs', 'Mine'])
})

test('a folder with a broken line is previewed, imported without it, and exported', async ({ page, admin }, info) => {
  const projectId = await seedProject(admin)
  const reports = labelledReports(4)
  const folder = info.outputPath('语料')
  await mkdir(folder, { recursive: true })
  await writeFile(join(folder, '已标注.jsonl'), `${toJsonl(reports.slice(0, 2))}{"text": \n${toJsonl([reports[2]!])}`)
  await writeFile(join(folder, 'raw.txt'), reports[3]!.text)
  await writeFile(join(folder, '.hidden'), 'not a document')

  await page.goto(`/projects/${projectId}/import`)
  await page.locator('input[webkitdirectory]').setInputFiles(folder)
  await expect(page.getByRole('row', { name: /语料\/已标注\.jsonl 3 / })).toBeVisible()
  await expectAccessible(page)
  expect((await admin.api.documents.list({ projectId })).total).toBe(0)
  await button(page, 'Skip the reported lines and import the rest').click()
  await expect(page.getByRole('heading', { name: '4 documents were imported' })).toBeVisible()
  await link(page, 'See the documents').click()
  await expect(link(page, reports[3]!.text)).toBeVisible()

  await link(page, 'Export').click()
  const [download] = await Promise.all([page.waitForEvent('download'), link(page, 'Download').click()])
  const lines = (await readFile(await download.path(), 'utf8')).trim().split('\n')
  expect(lines.map(line => JSON.parse(line).text)).toEqual(reports.slice(0, 3).map(report => report.text))
})

test('the model page explains a failed download, and then shows a run with its loss and scores', async ({
  page,
  admin,
  studio,
}) => {
  const projectId = await seedProject(admin, { documents: labelledReports(120) })
  await page.goto(`/projects/${projectId}/models`)
  async function train() {
    await button(page, 'Train now').click()
    await page.getByRole('menuitem', { name: /^Quick/ }).click()
  }
  await button(page, 'Use another encoder, or one from a folder').click()
  await enter(page, 'Name or folder', test.info().outputPath('no-such-folder'))
  await train()
  await expect(page.getByRole('alert')).toContainText('no-such-folder', { timeout: 60_000 })

  await page.getByRole('radio', { name: /^Standard/ }).click()
  await expect(page.getByRole('radio', { name: /^Your own/ })).toHaveCount(0)
  await train()
  await expect(page.getByRole('heading', { name: /^In use/ })).toBeVisible({ timeout: 90_000 })
  await expect(page.getByRole('row', { name: /^Event triggers \d+/ })).toBeVisible()
  await expect(page.getByRole('figure', { name: /^Loss/ })).toBeVisible()
  await expectAccessible(page)

  await button(page, 'Connect a computer').click()
  await enter(page, 'A name for it', 'GPU box')
  studio.run((await field(page, 'Command').inputValue()).split(' ').slice(2))
  await page.keyboard.press('Escape')
  await expect(page.getByRole('row', { name: /GPU box.*Connected/ })).toBeVisible({ timeout: 60_000 })
})

for (const { locale, colorScheme } of [
  { locale: 'en-US', colorScheme: 'light' },
  { locale: 'zh-CN', colorScheme: 'dark' },
] as const) {
  test.describe(`in ${locale}, ${colorScheme}`, () => {
    test.use({ locale, colorScheme })
    test('every page fits the screen and has no serious accessibility finding', async ({ page, admin }) => {
      test.slow()
      const reports = labelledReports(60)
      const projectId = await seedProject(admin, {
        documents: [...reports.slice(0, 5), ...reports.slice(5).map(withoutLabels)],
      })
      await page.goto(`/projects/${projectId}`)
      await expect(page.locator('html')).toHaveAttribute('lang', locale === 'zh-CN' ? 'zh-CN' : 'en')
      await expect(page.getByRole('heading', { level: 1 })).toBeVisible()
      async function check() {
        await expect(page.getByRole('heading', { level: 1 })).toBeVisible()
        await expectAccessible(page)
        expect(await page.getByRole('main').evaluate(main => main.scrollWidth - main.clientWidth), page.url()).toBe(0)
      }
      await check()
      // Pages that share an entry of the sidebar are linked only from one another.
      const seen = new Set(['/', `/projects/${projectId}`, `/projects/${projectId}/label`])
      for (;;) {
        const paths = await page.locator('nav a').evaluateAll(links => links.map(each => each.getAttribute('href')!))
        const path = paths.findLast(each => !seen.has(each))
        if (!path) break
        seen.add(path)
        const title = await page.title()
        await page.locator(`nav a[href="${path}"]`).last().click()
        await expect(page).not.toHaveTitle(title)
        await check()
      }
      expect(seen).toContain(`/projects/${projectId}/rules`)
      await page.goto('/account')
      await check()
    })
  })
}
