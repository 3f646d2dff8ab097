import { labels } from './editor/project.ts'
import { button, expectAccessible } from './pages/checks.ts'
import { expect, seedProject, test } from './support/index.ts'

const texts = [
  '冰雹砸坏了大棚，蔬菜绝收。',
  '甲县发生地震，三人受伤。',
  '乙市一家工厂起火，无人被困。',
  '丙河决堤，两个村庄被淹。',
  '丁镇山体滑坡，道路中断。',
  '戊港渔船失联，正在搜救。',
  '果园遭冰雹袭击，大棚倒塌，损失不小。',
  '昨夜突降冰雹，多个乡镇的蔬菜受灾。',
]

test('a manager chooses the order, an annotator asks for more like one document, and answers are counted', async ({
  page,
  admin,
}) => {
  const hail = { text: texts[0], status: 'suggested', entities: [{ label: 'Place', start: 5, end: 7 }] }
  const projectId = await seedProject(admin, { labels, documents: [hail, ...texts.slice(1).map(text => ({ text }))] })
  await page.goto(`/projects/${projectId}/learning`)
  await expect(page.getByRole('heading', { name: 'No scores yet' })).toBeVisible()
  await page.getByRole('radio', { name: /In order/ }).click()
  await expect.poll(async () => (await admin.api.projects.get({ projectId })).settings.strategy).toBe('inOrder')

  await page.goto(`/projects/${projectId}/label`)
  await expect(page.getByText('Next in order', { exact: true })).toBeVisible()
  await button(page, /^More like this/).click()
  await expect(page.getByText(/similar documents? comes? next/)).toBeVisible()
  await button(page, /^Accept all/).click()
  await button(page, /^Finish and next/).click()
  await expect(page.locator('[data-row]').first()).toContainText(/果园|昨夜/)
  await expect(page.getByText('More like this', { exact: true })).toBeVisible()

  await expect.poll(async () => (await admin.api.training.news({ projectId })).progress.complete).toBe(1)
  await page.goto(`/projects/${projectId}/learning`)
  await expect(page.getByRole('row', { name: /Place/ })).toContainText('100.0%')
  await expectAccessible(page)
})
