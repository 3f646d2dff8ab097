import { readFile } from 'node:fs/promises'
import { button, enter, expectAccessible } from './pages/checks.ts'
import { expect, seedProject, test } from './support/index.ts'

const report = (trigger: string, source: string, day: number) => ({
  text: `${day}日甲县${trigger}。`,
  meta: { source, date: `2021-07-0${day}` },
  events: [{ type: '暴雨', trigger: { start: 4, end: 6 }, arguments: [{ role: '地点', start: 2, end: 4 }] }],
})

test('counts open their evidence, synonyms are merged, and tables and charts download with their Chinese', async ({
  page,
  admin,
}) => {
  const documents = [
    report('暴雨', '日报', 1),
    report('暴雨', '日报', 2),
    report('大雨', '晚报', 3),
    report('暴雨', '晚报', 4),
  ]
  const projectId = await seedProject(admin, { documents })
  async function download(title: string, format: string) {
    await button(page, `Download: ${title}`).click()
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: format }).click(),
    ])
    // While this menu fades, the next one's items would have the same names as its own.
    await expect(page.getByRole('menu')).toHaveCount(0)
    return readFile(await file.path())
  }

  await page.goto(`/projects/${projectId}/counts`)
  await button(page, '大雨').click()
  await expect(page.getByRole('dialog').getByText('3日甲县大雨。')).toBeVisible()
  await enter(page, 'Count "大雨" as', '暴雨')
  await expect(button(page, '大雨')).toHaveCount(0)
  expect(String(await download('Frequent triggers by event type', 'CSV'))).toMatch(
    /^\ufeff.*\n"暴雨","暴雨 \(4\)",1,4\n$/,
  )
  expect(String(await download('Counts by source', 'LaTeX'))).toContain('日报 & 2 & 2 \\\\')
  const svg = String(await download('Events by source', 'SVG'))
  expect(svg).toContain('晚报')
  expect(svg).not.toContain('var(--')

  await page.goto(`/projects/${projectId}/graph`)
  expect(String((await download('Knowledge graph', 'PNG')).subarray(1, 4))).toBe('PNG')
  await expectAccessible(page)
  await button(page, '暴雨 → 地点 → 甲县').press('Enter')
  await expect(page.getByRole('dialog').getByText('4 mentions')).toBeVisible()
})
