import type { Browser, Page } from '@playwright/test'
import { exportAddress } from '#api'
import { editorOn } from './editor/driver.ts'
import { button, expectAccessible, field, link } from './pages/checks.ts'
import { expect, labelledReports, PASSWORD, type Person, type Report, seedProject, test } from './support/index.ts'

/** Follows an invitation link in a browser of the person's own. */
async function join(
  browser: Browser,
  admin: Person,
  projectId: string,
  username: string,
  role: 'annotator' | 'reviewer',
) {
  const { path } = await admin.api.invitations.create({ projectId, role })
  const page = await (await browser.newContext()).newPage()
  await page.goto(new URL(path, admin.connection.url).href)
  await field(page, 'Username').fill(username)
  await field(page, 'Password').fill(PASSWORD)
  await button(page, 'Create account and join').click()
  await expect(link(page, 'Documents')).toBeVisible()
  return page
}

const rowOf = (page: Page, name: string) => page.getByRole('row').filter({ has: link(page, name) })

test('two annotators and a reviewer go from their invitations to an exported gold corpus', async ({
  browser,
  admin,
}) => {
  const projectId = await seedProject(admin, {
    labels: ['Place', 'Time'].map(name => ({ kind: 'entity' as const, id: name, name, since: 1 })),
    documents: [{ id: 'quake', text: '😀昨晚，𠮷县东部发生地震，乙市有震感。' }],
    settings: { annotatorsPerDocument: 2, overlapShare: 1 },
  })
  const work = {
    li: [
      ['昨晚', 'Time'],
      ['𠮷县', 'Place'],
      ['乙市', 'Place'],
    ],
    wang: [
      ['昨晚', 'Time'],
      ['𠮷县东部', 'Place'],
    ],
  } as const
  for (const [name, spans] of Object.entries(work)) {
    const page = await join(browser, admin, projectId, name, 'annotator')
    await expect(link(page, 'Agreement')).toHaveCount(0)
    await link(page, 'Annotate').click()
    const editor = editorOn(page)
    for (const [words, label] of spans) await editor.label(words, label)
    await editor.finish()
    await expect
      .poll(async () => (await admin.api.documents.list({ projectId })).items[0]!.finished)
      .toBe(name === 'li' ? 1 : 2)
    await page.context().close()
  }

  const page = await join(browser, admin, projectId, 'zhao', 'reviewer')
  await link(page, 'Agreement').click()
  // 15 of the 19 characters agree, against 189/361 by chance; one span of the five has an exact match.
  await expect(rowOf(page, 'Entities').getByRole('cell')).toContainText([
    'Entities',
    '0.558',
    '0.400',
    '0.800',
    '19',
    '5',
  ])
  await button(page, 'Place against Not marked: 1').click()
  await expect(page.getByRole('dialog').locator('mark')).toHaveText('乙市')
  await link(page, 'Adjudicate').click()

  await expect(page.getByRole('heading', { name: 'Dispute 1 of 2' })).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: /𠮷县东部.*wang/ }).click()
  await expect(page.getByText('1 dispute left · Saved')).toBeVisible()
  await page.reload()
  await expect(page.getByRole('heading', { name: 'Dispute 2 of 2' })).toBeVisible()
  await expect(button(page, 'Finish and next')).toBeDisabled()
  const key = await page
    .getByRole('button', { name: /Place 乙市.*li$/ })
    .locator('kbd')
    .first()
    .innerText()
  await page.keyboard.press(key)
  await expect(button(page, 'Finish and next')).toBeEnabled()
  await page.keyboard.press('Control+Enter')
  await expect(page.getByText('Adjudicated · 1')).toBeVisible()

  await link(page, 'Agreement').click()
  await expect(page.getByRole('row', { name: /^wang 1 80.0% missed Place/ })).toBeVisible()
  await expect(rowOf(page, 'Entities')).toContainText('0.558')
  const exported = await admin.context.request.get(admin.connection.url + exportAddress({ projectId }))
  const { entities } = JSON.parse(await exported.text()) as Report
  expect(entities.map(entity => entity.text).sort()).toEqual(['乙市', '昨晚', '𠮷县东部'])
})

test('three annotators get a heat map, a table for a paper and a majority vote', async ({ page, admin }) => {
  const by = (annotator: string, change: (report: Report, i: number) => object) =>
    labelledReports(24).map((report, i) => ({ ...report, annotator, ...change(report, i) }))
  const retyped = (type: string, { events: [first, second] }: Report) => ({ events: [{ ...first, type }, second] })
  const documents = [
    ...by('li', () => ({})),
    ...by('wang', (report, i) => (i === 0 ? retyped('Flood', report) : i % 4 === 1 ? { relations: [] } : {})),
    ...by('zhao', (report, i) => (i % 6 === 0 ? retyped('Storm', report) : {})),
  ]
  const projectId = await seedProject(admin, { documents })
  await page.goto(`/projects/${projectId}/agreement`)
  await expect(page.getByRole('columnheader', { name: "Fleiss' κ" }).first()).toBeVisible()
  await link(page, 'Event types').click()
  await expectAccessible(page)
  await button(page, /^li and zhao/).click()
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(4)
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  await button(page, 'For your paper').click()
  await expect(field(page, 'Methods paragraph')).toHaveValue(/among 3 annotators.*N = 24/)
  await page.getByText('LaTeX').click()
  await expect(field(page, 'Table')).toHaveValue(/^\\begin\{tabular\}/)
  const downloaded = page.waitForEvent('download')
  await link(page, 'Download').click()
  expect((await downloaded).suggestedFilename()).toBe('agreement-layers.tex')
  await page.keyboard.press('Escape')

  await link(page, 'Adjudication').click()
  await expect(page.getByText('To decide · 10')).toBeVisible()
  await button(page, 'Majority vote').click()
  await button(page, 'Take the vote').click()
  await expect(page.getByText('To decide · 1')).toBeVisible()
  await expectAccessible(page)
  await link(page, 'Start deciding').click()
  await expect(page.getByRole('button', { name: /Flood.*With it.*wang/ })).toBeVisible()

  await page.getByRole('button', { name: /Nothing here/ }).click()
  await button(page, 'Write another answer').click()
  const editor = editorOn(page)
  await editor.label('发生', 'Storm')
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: /^Back to adjudication/ }).click()
  await expect(page.getByRole('button', { name: 'Storm: 发生' })).toBeVisible()
  await button(page, 'Finish and next').click()
  await expect(page.getByText('Adjudicated · 24')).toBeVisible()
})
