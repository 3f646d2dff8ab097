import { editorOn } from './editor/driver.ts'
import { labels, openEditor, report } from './editor/project.ts'
import { expect, test } from './support/index.ts'

test('offline edits survive a reload and a restart of the server, and are saved once', async ({
  page,
  admin,
  studio,
}) => {
  const editor = await openEditor(page, admin, [report, '乙市出现暴雨。', '丙镇道路中断。'])
  const fetchedAhead = page.waitForResponse(/queue/)
  await editor.label('甲县', 'Place')
  await (await fetchedAhead).finished()
  await editor.saved()
  await editor.keptForOffline()

  await studio.stopServer('SIGKILL')
  await editor.label('地震', 'Quake')
  await editor.label('甲县', 'Where')
  await expect(editor.saveState).toHaveText('Offline: 2 changes kept here')
  await page.reload()
  await expect(editor.tag('Where: 甲县')).toBeVisible()
  await editor.label('倒塌', 'Damage')
  await editor.finish()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/report-[23]/)
  await page.getByRole('button', { name: 'No event here' }).click()
  await expect(editor.saveState).toHaveText('Offline: 5 changes kept here')
  await expect(page).not.toHaveURL(new RegExp(editor.ids[0]!))
  const second = new URL(page.url()).searchParams.get('document')!

  await studio.startServer()
  await editor.saved()
  await editor.expectSaved('Place: 甲县', 'Quake: 地震', 'Where: 甲县', 'Damage: 倒塌')
  expect(await editor.work()).toMatchObject({ status: 'finished', revision: 5 })
  expect(await editor.work(second)).toMatchObject({ said: ['No event here: '], revision: 1 })
})

test("two tabs see each other's edits and overwrite none", async ({ page, admin, context }) => {
  const editor = await openEditor(page, admin, [report])
  const otherPage = await context.newPage()
  await otherPage.goto(editor.address)
  const other = editorOn(otherPage)
  await other.label('甲县', 'Place')
  await expect(editor.tag('Place: 甲县')).toBeVisible()
  await context.setOffline(true)
  await editor.label('地震', 'Quake')
  await other.label('倒塌', 'Damage')
  await other.link('Quake: 地震', 'Damage: 倒塌', 'Causal')
  await context.setOffline(false)
  await editor.expectSaved('Place: 甲县', 'Quake: 地震', 'Damage: 倒塌', 'Causal: 地震 → 倒塌')
  await expect(editor.tag('Causal: 地震 → 倒塌')).toBeVisible()
  expect((await editor.work()).revision).toBe(4)
})

test('a change that a new schema refuses is kept until it can be repaired', async ({ page, admin, context }) => {
  const editor = await openEditor(page, admin, [report])
  const { projectId } = editor
  const { revision } = await admin.api.schema.get({ projectId })
  await context.setOffline(true)
  await editor.label('𠮷田', 'Person')
  await editor.label('甲县', 'Place')
  const without = labels.map(label => (label.id === 'person' ? { ...label, removed: true } : label))
  const changed = await admin.api.schema.update({ projectId, baseRevision: revision, labels: without })
  await context.setOffline(false)
  await expect(editor.saveState).toContainText('2 changes not saved')

  await page.reload()
  await page.getByRole('button', { name: 'Repair' }).click()
  await expect(page.getByRole('dialog')).toContainText('Add Person: 𠮷田')
  await expect(page.getByRole('dialog')).toContainText('was removed from the schema')
  await admin.api.schema.update({ projectId, baseRevision: changed.revision, labels })
  await page.getByRole('button', { name: 'Try again' }).click()
  await editor.expectSaved('Person: 𠮷田', 'Place: 甲县')
  await expect(editor.tag('Person: 𠮷田')).toBeVisible()
})
