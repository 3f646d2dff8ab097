import { readFileSync } from 'node:fs'
import { button, choose, enter, expectAccessible, field, link } from './pages/checks.ts'
import { addAnnotator, expect, labelledReports, seedProject, test, withoutLabels } from './support/index.ts'

test.use({ viewport: { width: 1280, height: 720 } })

test('documents are searched in Chinese, excluded in bulk, brought back and assigned', async ({
  page,
  admin,
  browser,
}) => {
  const documents = [...labelledReports(120).map(withoutLabels), { id: 'code', text: '编号 007 的报告' }]
  const quakes = documents.filter(({ text }) => text.includes('地震')).length
  const projectId = await seedProject(admin, { documents })
  const second = await addAnnotator(admin, projectId, 'second', await browser.newContext())
  const search = field(page, 'Search the texts')
  async function act(name: string, answer?: () => Promise<void>) {
    await button(page, 'Actions').click()
    await page.getByRole('menuitem', { name, exact: true }).click()
    await answer?.()
    await button(page.getByRole('dialog'), name).click()
  }

  await page.goto(`/projects/${projectId}/documents`)
  await search.fill('地震')
  await expect(page.getByText(`${quakes} documents`, { exact: true })).toBeVisible()
  await field(page, 'Select this page').check()
  await button(page, `Select all ${quakes}`).click()
  await expectAccessible(page)
  await act('Exclude')
  await expect(page.getByRole('heading', { name: 'No document matches' })).toBeVisible()
  await choose(page, 'Status', 'Excluded')
  await page
    .getByLabel(/^Select document/)
    .first()
    .check()
  await act('Bring back')
  await expect(page.getByText(`${quakes - 1} documents`, { exact: true })).toBeVisible()

  await page.goto(`/projects/${projectId}/documents?query=007`)
  await expect(search).toHaveValue('007')
  await field(page, 'Select document 121').check()
  await act('Assign to someone', () => choose(page, 'Person', 'second'))
  await expect(page.getByText('1 of 1 document changed.')).toBeVisible()
  expect(await second.api.queue.next({ projectId })).toMatchObject([{ reason: 'assigned', document: { name: 'code' } }])
  await second.context.close()
})

test("the concordance shows a colleague's work, relabels in bulk, and undoes that", async ({ page, admin }) => {
  const documents = labelledReports(12).map(report => ({ ...report, annotator: 'li' }))
  const quakes = documents.filter(({ text }) => text.includes('地震')).length
  const projectId = await seedProject(admin, { documents })
  await page.goto(`/projects/${projectId}/concordance`)
  await field(page, 'A word or phrase').fill('地震')
  await button(page, /^Open document/)
    .first()
    .click()
  await expect(page.getByRole('dialog').getByRole('tab', { name: 'li: Finished' })).toBeVisible()
  await expect(page.getByRole('dialog').getByLabel('Quake: 地震', { exact: true })).toBeVisible()
  await page.keyboard.press('Escape')

  await field(page, 'Select this page').check()
  await expectAccessible(page)
  await button(page, 'Relabel').click()
  await choose(page, 'New label', 'Fire')
  await button(page.getByRole('dialog'), 'Relabel').click()
  await expect(button(page, `Fire · ${quakes}`)).toBeVisible()
  await button(page, 'Undo').click()
  await expect(button(page, `Quake · ${quakes}`)).toBeVisible()
})

test('the labels page says what a change affects, offers a recheck, and keeps guidelines', async ({ page, admin }) => {
  const projectId = await seedProject(admin, { documents: labelledReports(6) })
  const exported = async () => (await admin.api.exports.summary({ projectId })).marks
  const all = await exported()
  await page.goto(`/projects/${projectId}/schema`)
  await button(page, 'Remove').click()
  await expect(page.getByText('This affects 6 annotations in 6 documents.')).toBeVisible()
  await button(page.getByRole('dialog'), 'Remove').click()
  await expect.poll(exported).toBeLessThan(all)
  await button(page, 'Restore Place').click()
  await expect.poll(exported).toBe(all)

  await button(page, /^Injury/).click()
  await button(page, 'Take out Victim').click()
  await expect(page.getByText('6 existing annotations break the limits below.')).toBeVisible()
  await enter(page, 'Add a role', 'Victim')
  await expect.poll(exported).toBe(all)

  await enter(page, 'Add an entity type', 'Date')
  await expect(page.getByText('6 documents were finished before this label existed')).toBeVisible()
  await button(page, 'Queue them for a recheck').click()
  await expect.poll(() => admin.api.queue.next({ projectId })).toMatchObject([{ reason: 'recheck' }])

  await page.getByRole('tab', { name: 'Guidelines' }).click()
  await page.getByRole('textbox', { name: 'Guidelines' }).fill('# 规范\n<script>alert(1)</script>')
  await expect(page.getByRole('heading', { name: '规范' })).toBeVisible()
  await expect.poll(async () => (await admin.api.projects.get({ projectId })).guidelines).toContain('# 规范')
})

test.describe('a demo', () => {
  const file = new URL('../apps/studio/src/demo/farm-weather.labelled.txt', import.meta.url)
  test.use({ studioOptions: { vocabulary: [readFileSync(file, 'utf8')] } })

  test('gives a newcomer suggestions after one click', async ({ page, admin }) => {
    await page.goto('/')
    await button(page.getByRole('region', { name: /Chinese/ }), 'Try it').click()
    await expect(button(page, /^Accept all/)).toBeVisible()
    await expect(page.getByTestId('model-status')).toContainText('in this browser', { timeout: 100_000 })
    await link(page, 'Overview').click()
    await expect(page.getByText(/^Invented Chinese reports/)).toBeVisible()
    await page.getByRole('tab', { name: 'Progress' }).click()
    await expect(page.getByRole('row', { name: /^model-labelled 39/ })).toBeVisible()
    await expectAccessible(page)
    expect(await admin.api.projects.list()).toHaveLength(1)
  })
})
