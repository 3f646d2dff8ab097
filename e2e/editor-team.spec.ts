import { editorOn } from './editor/driver.ts'
import { labels, openEditor, report, savedWork } from './editor/project.ts'
import { addAnnotator, expect, importLines, seedProject, test } from './support/index.ts'

test("a manager corrects a typo, and an offline colleague's spans follow", async ({ page, admin, browser, studio }) => {
  const editor = await openEditor(page, admin, ['据报报道，甲县发生地震。'], {
    settings: { annotatorsPerDocument: 2, overlapShare: 1 },
  })
  const context = await browser.newContext({ baseURL: studio.url })
  const li = await addAnnotator(admin, editor.projectId, 'li', context)
  const other = editorOn(await context.newPage())
  await other.text.page().goto(editor.address)
  await other.label('甲县', 'Place')
  await other.saved()
  await context.setOffline(true)
  await other.label('地震', 'Quake')

  await editor.label('地震', 'Damage')
  await editor.label('据报报道', 'Correct the selected text…')
  await page.getByLabel('The text should read').fill('据报道')
  await page.getByRole('button', { name: 'Correct', exact: true }).click()
  await expect(editor.text).toContainText('据报道，甲县')
  await editor.expectSaved('Damage: 地震')

  await context.setOffline(false)
  await expect(other.text).toContainText('据报道，甲县')
  await expect(other.tag('Quake: 地震')).toBeVisible()
  await other.saved()
  expect((await savedWork(li, editor.projectId, editor.ids[0]!)).said).toEqual(['Place: 甲县', 'Quake: 地震'])
  await context.close()
})

test('a cut sentence shows its neighbours, and one key excludes it', async ({ page, admin }) => {
  const projectId = await seedProject(admin, { labels })
  await importLines(admin, projectId, [{ text: '甲县发生地震。欢迎关注本报。房屋倒塌。' }], { sentences: true })
  const documents = async () => (await admin.api.documents.list({ projectId })).items
  const documentId = (await documents())[1]!.id
  const excluded = async () => (await admin.api.documents.open({ projectId, documentId })).excluded
  await page.goto(`/projects/${projectId}/label?document=${documentId}`)
  await expect(page.getByLabel('What comes before')).toHaveText('甲县发生地震。')
  await expect(page.getByLabel('What follows')).toHaveText('房屋倒塌。')

  await page.keyboard.press('Shift+I')
  await expect(page.locator('[data-start]')).not.toHaveText('欢迎关注本报。')
  expect(await excluded()).toBe(true)
  await page.keyboard.press('Shift+B')
  await page.getByRole('button', { name: 'Include again' }).click()
  await expect.poll(excluded).toBe(false)
})

test('an annotation gets a question for a reviewer, and an earlier state is restored', async ({ page, admin }) => {
  const editor = await openEditor(page, admin, [report])
  const { projectId } = editor
  await editor.label('甲县', 'Place')
  await editor.label('地震', 'Quake')
  await editor.press('m')
  await expect(page.getByLabel('Comment on Quake: 地震')).toBeFocused()
  await page.keyboard.type('Is x <b>right</b>?')
  await page.getByLabel('Ask a reviewer').check()
  await page.getByRole('button', { name: 'Send' }).click()
  const thread = page.getByRole('article')
  await expect(thread).toContainText('Is x <b>right</b>?')
  await expect(thread.getByRole('button', { name: 'Quake: 地震' })).toBeVisible()
  expect(await admin.api.comments.list({ projectId, documentId: editor.ids[0]! })).toMatchObject([{ flagged: true }])
  await thread.getByRole('button', { name: 'Reply' }).click()
  await editor.press('Y', 'Enter')
  await expect(thread.getByText('Y', { exact: true })).toBeVisible()
  await thread.getByRole('button', { name: 'Resolve' }).click()
  await expect(thread).toContainText('Resolved')

  await page.getByRole('tab', { name: 'About' }).click()
  await expect(page.getByRole('tabpanel')).toContainText('Add Quake: 地震')
  await page.getByRole('button', { name: 'Restore this state' }).click()
  await expect(editor.tag('Quake: 地震')).toHaveCount(0)
  await expect(page.getByRole('tabpanel')).toContainText('Delete Quake: 地震')
  await editor.expectSaved('Place: 甲县')
  await page.getByRole('button', { name: 'Restore the state before it' }).click()
  await editor.expectSaved()
})

test("editing the gold leaves the reviewer's own version alone", async ({ page, admin }) => {
  const documents = ['li', 'wang'].map((annotator, end) => ({
    id: 'd',
    text: report,
    annotator,
    entities: [{ label: 'Place', start: 6, end: 7 + end }],
  }))
  const projectId = await seedProject(admin, { labels, documents })
  const documentId = (await admin.api.documents.list({ projectId })).items[0]!.id
  await page.goto(`/projects/${projectId}/label?document=${documentId}&set=gold`)
  await editorOn(page).label('地震', 'Quake')
  await page.getByRole('button', { name: 'Back to adjudication' }).click()
  await expect(page).toHaveURL(new RegExp(`/adjudication\\?document=${documentId}`))
  expect((await savedWork(admin, projectId, documentId, true)).said).toEqual(['Quake: 地震'])
  expect((await savedWork(admin, projectId, documentId)).said).toEqual([])
})
