import { editorOn } from './editor/driver.ts'
import { labels } from './editor/project.ts'
import { button, choose, expectAccessible } from './pages/checks.ts'
import { expect, seedProject, test } from './support/index.ts'

/** The second sentence keeps the reports from being near-duplicates. */
const casualties = (n: number, relations: object[]) => ({
  text: `甲县地震，三人受伤。${String.fromCodePoint(...Array.from({ length: 30 }, (_, i) => 0x4e00 + 30 * n + i))}。`,
  events: [
    { id: 'q', type: 'Quake', trigger: { start: 2, end: 4 } },
    { id: 'i', type: 'Injury', trigger: { start: 7, end: 9 } },
  ],
  relations,
})

/** For what may have to wait until a task process has started. */
const patiently = { timeout: 60_000 }

test('a rule is proposed, contradicted, traced to its exception, and shown to an annotator', async ({
  page,
  admin,
}) => {
  const documents = Array.from({ length: 40 }, (_, n) =>
    casualties(n + 1, [n === 0 ? { type: 'Causal', from: 'i', to: 'q' } : { type: 'Causal', from: 'q', to: 'i' }]),
  )
  const projectId = await seedProject(admin, { labels, documents: [{ text: '乙市地震，多人受伤。' }, ...documents] })
  const rule = 'Between Quake (A) and Injury (B): always Causal (A→B) when they are in the same sentence.'
  await page.goto(`/projects/${projectId}/rules`)
  await button(page, `Accept: ${rule}`).click(patiently)
  await button(page, `Show the 1 that break it: ${rule}`).click(patiently)
  await expect(page.getByRole('dialog')).toContainText('Here: Causal (B→A)', patiently)
  await page.keyboard.press('Escape')

  await button(page, 'Add a rule: Quake, Damage').click()
  await choose(page, 'Type of B', 'Injury')
  await choose(page, 'But never these', 'Causal (A→B)')
  await page.getByRole('heading', { name: 'Add a rule' }).click()
  await button(page, 'Save').click()
  await expect(page.getByRole('alert').filter({ hasText: '1 conflict' })).toContainText(rule)
  await expectAccessible(page)
  await button(page.getByRole('alert'), 'Between Quake (A) and Injury (B): never Causal (A→B).').click()
  await button(page, 'Delete the rule').click()
  await expect.poll(async () => (await admin.api.schema.get({ projectId })).rules).toHaveLength(1)

  await page.goto(`/projects/${projectId}/label`)
  const editor = editorOn(page)
  await expect(editor.text).toBeFocused(patiently)
  await editor.label('地震', 'Quake')
  await editor.label('受伤', 'Injury')
  const warning = page.getByRole('region', { name: '1 place breaks a rule' })
  await expect(warning).toContainText(rule)
  await editor.link('Quake: 地震', 'Injury: 受伤', 'Causal')
  await expect(warning).toHaveCount(0)
})
