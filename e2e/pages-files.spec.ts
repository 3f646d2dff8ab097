import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text as readText } from 'node:stream/consumers'
import type { Page } from '@playwright/test'
import iconv from 'iconv-lite'
import { liveLabels } from '#core'
import { button, choose, enter, expectAccessible, field, link } from './pages/checks.ts'
import { expect, labelledReports, seedProject, test, toJsonl } from './support/index.ts'

test.use({ viewport: { width: 1280, height: 720 } })

async function drop(page: Page, name: string, content: Uint8Array) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([new Uint8Array(bytes)], fileName))
      return transfer
    },
    [name, [...content]] as const,
  )
  await page.getByText('Drop files or a folder here').dispatchEvent('drop', { dataTransfer })
}

test('a dropped GB18030 table is imported from the chosen column, cleaned as previewed', async ({ page, admin }) => {
  const projectId = await seedProject(admin)
  const rows = [
    '标题,正文',
    '甲县暴雨,甲县今天下午遭遇暴雨，多处道路积水严重。',
    '甲县暴雨,转发：甲县今天下午遭遇暴雨，道路积水。',
    '乙市暴雨致灾,乙市连日暴雨，部分农田被淹，损失正在统计。',
    '天气晴好,未来三天以晴好天气为主，适宜开展田间管理。',
  ]
  await page.goto(`/projects/${projectId}/import`)
  await drop(page, '微博.csv', iconv.encode(rows.join('\r\n'), 'gb18030'))
  await expect(page.getByRole('region', { name: 'The first documents' })).toContainText('多处道路积水严重')
  await choose(page, 'Column or key with the text', '标题')
  await choose(page, 'Repeated texts', 'Leave out exact copies')
  await enter(page, 'Keep only texts with', '暴雨')
  await expect(page.getByText('Left out: 1', { exact: true })).toHaveCount(2)
  await page.reload()
  await expect(button(page, 'Import 2 documents')).toBeVisible()
  await expectAccessible(page)
  await button(page, 'Import 2 documents').click()
  await expect(link(page, 'Define the labels')).toBeVisible()
  const { items } = await admin.api.documents.list({ projectId })
  expect(items.map(item => item.excerpt)).toEqual(['甲县暴雨', '乙市暴雨致灾'])
})

test("doccano's imitated events are mapped to real ones, and drawn before the import", async ({ page, admin }) => {
  const projectId = await seedProject(admin)
  const line = {
    text: '甲县发生地震',
    entities: [
      { id: 1, label: '地点', start_offset: 0, end_offset: 2 },
      { id: 2, label: 'trigger-地震', start_offset: 4, end_offset: 6 },
    ],
    relations: [{ id: 1, from_id: 2, to_id: 1, type: 'link' }],
  }
  await page.goto(`/projects/${projectId}/import`)
  await drop(page, 'admin.jsonl', Buffer.from(toJsonl([line])))
  await enter(page, 'Labels that mark events', 'trigger-*')
  await page.keyboard.press('Escape')
  await choose(page, "An argument's role is", 'Its own label')
  await expect(page.getByLabel('地震: 地震', { exact: true })).toBeVisible()
  await button(page, 'Import 1 document').click()
  await expect(link(page, 'Start annotating')).toBeVisible()
  const schema = await admin.api.schema.get({ projectId })
  expect([...liveLabels(schema, 'event'), ...liveLabels(schema, 'role')].map(label => label.name)).toEqual([
    '地震',
    '地点',
  ])
})

test('a filtered export says what its format loses, and is frozen as a release', async ({ page, admin }) => {
  const documents = labelledReports(20)
  const fires = documents.filter(({ text }) => text.includes('火灾')).length
  const projectId = await seedProject(admin, { documents })
  await page.goto(`/projects/${projectId}/documents?query=火灾`)
  await link(page, 'Export these').click()
  await expect(page.getByText('Nothing is left out.').or(page.getByRole('note'))).toBeVisible()
  await choose(page, 'Format', 'CoNLL (BIO)')
  await expect(page.getByRole('note')).toContainText(/relations/i)
  await choose(page, 'Format', 'Spanloop JSONL')
  await choose(page, 'Split', '3 folds')
  await choose(page, 'Balanced by', 'Label')
  await button(page, 'Freeze as a release').click()
  await enter(page, 'Name', '第一版')
  const [download] = await Promise.all([page.waitForEvent('download'), link(page, '第一版').click()])
  expect(download.suggestedFilename()).toMatch(/\.zip$/)
  expect(await admin.api.releases.list({ projectId })).toMatchObject([{ summary: { documents: fires } }])
  await expectAccessible(page)
})

test("a manager who still labels a document downloads a colleague's answer only by choice", async ({ page, admin }) => {
  const documents = labelledReports(2).map(report => ({ ...report, annotator: 'wang' }))
  const projectId = await seedProject(admin, { documents, settings: { annotatorsPerDocument: 2 } })
  await admin.api.queue.next({ projectId, count: 1 })
  const choice = page.getByRole('checkbox', { name: /still to label \(1\)/ })
  await page.goto(`/projects/${projectId}/export`)
  await expect(page.getByRole('note')).toContainText('still to label')
  await expectAccessible(page)
  await choice.check()
  await expect(page.getByRole('note')).toContainText('not all of their annotators have finished: 2')

  await page.goto(`/projects/${projectId}/settings`)
  await expect(button(page, 'Download')).toBeDisabled()
  await choice.check()
  const [archive] = await Promise.all([page.waitForEvent('download'), link(page, 'Download').click()])
  expect(await archive.failure()).toBeNull()
})

test('an archive is restored as a new project, and a webhook is tested', async ({ page, admin }) => {
  const projectId = await seedProject(admin, { documents: labelledReports(3) })
  await page.goto(`/projects/${projectId}/settings`)
  const [archive] = await Promise.all([page.waitForEvent('download'), link(page, 'Download').click()])
  await link(page, /^All projects/).click()
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Restore an archive').click()])
  await chooser.setFiles(await archive.path())
  await link(page, 'Settings').click()
  expect(page.url()).not.toContain(projectId)
  expect((await admin.api.projects.list()).map(project => project.progress.complete)).toEqual([3, 3])

  const messages: string[] = []
  const receiver = createServer(async (request, response) => {
    messages.push(await readText(request))
    response.end()
  })
  await once(receiver.listen(0, '127.0.0.1').unref(), 'listening')
  await page.getByRole('switch', { name: /^Allow addresses/ }).click()
  await button(page, 'Add a webhook').click()
  await enter(page, 'Address', `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hook`)
  await expect(field(page, 'Signing secret')).toHaveValue(/^whsec_/)
  await page.keyboard.press('Escape')
  await button(page, 'Send a test').click()
  await expect(page.getByText('The test message arrived.')).toBeVisible()
  expect(messages).toEqual([expect.stringContaining('ping')])
  receiver.close()
})
