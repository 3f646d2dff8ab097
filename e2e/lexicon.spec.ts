import { mockLanguageModel } from '../server/test/mock-language-model.ts'
import { editorOn } from './editor/driver.ts'
import { labels } from './editor/project.ts'
import { button, choose, field } from './pages/checks.ts'
import { expect, seedProject, test } from './support/index.ts'

test('a dictionary, a language model and one finished document suggest before any model does', async ({
  page,
  admin,
}) => {
  const texts = ['😀甲县昨夜发生地震，房屋倒塌，抢险队伍连夜赶到。', '据气象部门消息，乙县一带地震之后又有山体滑坡。']
  const documents = texts.map(text => ({ text }))
  const projectId = await seedProject(admin, { labels, documents })
  const ids = (await admin.api.documents.list({ projectId })).items.map(item => item.id)
  const content = JSON.stringify({ events: [{ id: 'e1', type: 'Damage', trigger: '滑坡', arguments: [] }] })
  const mock = await mockLanguageModel(() => ({ content }))
  try {
    await admin.api.settings.update({ privateLanguageModels: true })
    await admin.api.llm.set({ projectId, url: mock.url, model: 'tiny', enabled: true })

    await page.goto(`/projects/${projectId}/dictionaries`)
    await button(page, 'New pattern').click()
    await page.getByRole('menuitem', { name: 'Write my own' }).click()
    await field(page, 'Name').fill('Counties')
    await choose(page, 'Suggested as', 'Where')
    await field(page, 'Pattern').fill('[甲乙]县')
    await expect(page.getByRole('dialog')).toContainText('2 matches in 2 of 2 documents', { timeout: 30_000 })
    await button(page, 'Save').click()
    await expect(page.getByRole('row', { name: /Counties/ })).toBeVisible()

    await page.goto(`/projects/${projectId}/label?document=${ids[0]}`)
    const editor = editorOn(page)
    await editor.label('地震', 'Quake')
    await expect(editor.card.getByTitle('From the dictionary “Counties”')).toHaveText('甲县', { timeout: 30_000 })
    await button(editor.card, /^Accept roles/).click()
    await editor.finish()

    await editor.tag('Suggested Quake: 地震').click({ timeout: 30_000 })
    await expect(editor.card).toContainText('Labelled so 1 of 1 time in finished documents')
    await editor.tag('Suggested Damage: 滑坡').click({ timeout: 30_000 })
    await expect(editor.card).toContainText('From the language model tiny')
  } finally {
    mock.close()
  }
})
