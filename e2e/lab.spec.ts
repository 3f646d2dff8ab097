import { readFile } from 'node:fs/promises'
import { button, choose, expectAccessible, field } from './pages/checks.ts'
import { expect, labelledReports, seedProject, test, toJsonl } from './support/index.ts'

test('a researcher goes from a labelled project to a table, an error and a model in use', async ({ page, admin }) => {
  const documents = labelledReports(60)
  const projectId = await seedProject(admin, { documents })
  await page.goto(`/projects/${projectId}/lab`)
  await button(page, 'New experiment').click()
  await button(page, "Freeze today's work").click()
  await page.getByRole('radio', { name: /held-out documents/ }).click()
  await field(page, 'Seeds').fill('1')
  await button(page, 'More settings').click()
  await field(page, 'Epochs').fill('2')
  await choose(page, 'Training', 'Frozen encoder')
  await button(page, 'Start 1 run').click()

  await button(page, 'Import predictions').click()
  const dialog = page.getByRole('dialog')
  const mistyped = documents.map(line => ({
    ...line,
    entities: line.entities.map(each => ({ ...each, label: 'Town' })),
  }))
  await field(dialog, "The system's name").fill('规则_系统')
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'rules.jsonl', mimeType: 'text/plain', buffer: Buffer.from(toJsonl(mistyped)) })
  await button(dialog, 'Import predictions').click()
  await expect(dialog.getByText(/count as wrong: Town/)).toBeVisible()
  await page.keyboard.press('Escape')

  const results = page.getByRole('table', { name: /^Entities/ })
  await expect(results.getByRole('row', { name: /^Joint/ })).toBeVisible({ timeout: 120_000 })
  await choose(page, 'Matching', 'Identification')
  await button(page, /^Download.*Entities · Identification/).click()
  const saved = page.waitForEvent('download')
  await page.getByRole('menuitem', { name: 'LaTeX' }).click()
  expect(await readFile(await (await saved).path(), 'utf8')).toContain('规则\\_系统 & 100.0 & 100.0 & 100.0')

  await page.getByRole('tab', { name: 'Errors' }).click()
  await choose(page, 'System', '规则_系统')
  await button(page, /^Gold Place, predicted Town/).click()
  await expect(page.getByRole('listitem').filter({ hasText: 'Wrong type' }).first()).toBeVisible()
  await expectAccessible(page)
  await button(page, 'Open the document').first().click()
  await expect(dialog.getByText('Town', { exact: true }).first()).toBeVisible()
  await page.keyboard.press('Escape')

  await page.getByRole('tab', { name: 'Runs' }).click()
  await button(page, 'More for Joint').click()
  await page.getByRole('menuitem', { name: 'Use for suggestions' }).click()
  await button(dialog, 'Use for suggestions').click()
  await expect(page.getByText('The model is in use.')).toBeVisible()
  expect(await admin.api.training.checkpoint({ projectId })).toMatchObject({ origin: 'Experiment 1', chosen: true })
})
