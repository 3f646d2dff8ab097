import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { editorOn } from './editor/driver.ts'
import { savedWork } from './editor/project.ts'
import { button, choose, enter, field, link } from './pages/checks.ts'
import {
  expect,
  importLines,
  labelledReports,
  PASSWORD,
  type Person,
  personIn,
  type Report,
  seedProject,
  test,
  toJsonl,
  withoutLabels,
} from './support/index.ts'

const TRAINING = { timeout: 120_000 }
const FIRST = '😀𠮷田报道，甲县发生地震，3人受伤。'

const visit = (page: Page, section: string) => link(page.getByRole('navigation', { name: 'Project' }), section).click()

async function createAccount(page: Page, address: string, username: string) {
  await page.goto(address)
  await field(page, 'Username').fill(username)
  await enter(page, 'Password', PASSWORD)
}

async function importFile(page: Page, name: string, content: string) {
  await visit(page, 'Import')
  await page
    .locator('input[type=file][multiple]')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) })
  await button(page, /^Import \d+ document/).click()
  await expect(page.getByRole('heading', { name: /imported$/ })).toBeVisible()
}

async function openDocument(page: Page, text: string) {
  await visit(page, 'Documents')
  await link(page, text).click()
}

async function exportedLines(page: Page, format: string) {
  await choose(page, 'Format', format)
  const [download] = await Promise.all([page.waitForEvent('download'), link(page, 'Download').click()])
  const lines = (await readFile(await download.path(), 'utf8')).trim().split('\n')
  return lines.map(line => JSON.parse(line))
}

async function trainNow(page: Page, mode: RegExp) {
  await button(page, 'Train now').click()
  await page.getByRole('menuitem', { name: mode }).click()
}

/** What a screen reader says of each of a made-up report's marks. */
function tagsOf({ entities, events }: Report): string[] {
  return [
    ...entities.map(({ label, text }) => `${label}: ${text}`),
    ...events.map(({ type, trigger }) => `${type}: ${trigger.text}`),
    ...events.flatMap(event => event.arguments.map(({ role, text }) => `${role}: ${text}`)),
    `Causal: ${events.map(({ trigger }) => trigger.text).join(' → ')}`,
  ]
}

const latestRun = async ({ api }: Person, projectId: string) => (await api.training.runs({ projectId }))[0]

test('a team imports, labels, trains, takes suggestions, compares its work and exports it', async ({
  page,
  context,
  browser,
  studio,
}) => {
  test.setTimeout(300_000)
  const editor = editorOn(page)
  const modelStatus = page.getByTestId('model-status')
  const reports = labelledReports(20, 2)

  await test.step('make the admin, a project and its labels', async () => {
    await createAccount(page, studio.setupLink, 'li')
    await button(page, 'New project').click()
    await field(page, 'Project name').fill('灾害报道')
    await page.getByRole('dialog').getByText('Chinese', { exact: true }).click()
    await button(page, 'Create project').click()
    await visit(page, 'Labels')
    await enter(page, 'Add an entity type', 'Place')
    await enter(page, 'Add an event type', 'Quake')
    await enter(page, 'Add a role', 'Where')
    await enter(page, 'Add an event type', 'Injury')
    await enter(page, 'Add a role', 'Victim')
    await enter(page, 'Add a relation type', 'Causal')
    await expect(page.getByText('All changes saved')).toBeVisible()
  })
  const admin = personIn(context, studio.url)
  const projectId = (await admin.api.projects.list())[0]!.id

  await test.step('import plain text and label it by hand', async () => {
    await importFile(page, '快讯.txt', FIRST)
    await link(page, 'Start annotating').click()
    await expect(modelStatus).toContainText('No model yet')
    await editor.label('甲县', 'Place')
    await editor.label('地震', 'Quake')
    await editor.label('甲县', 'Where')
    await editor.label('受伤', 'Injury')
    await editor.label('3人', 'Victim')
    await editor.link('Quake: 地震', 'Injury: 受伤', 'Causal')
    await editor.label('𠮷田', 'Place')
    await button(page, 'Undo').click()
    await editor.saved()
    await page.reload()
    await expect(editor.tag('Causal: 地震 → 受伤')).toBeVisible()
    await expect(editor.tag('Place: 𠮷田')).toHaveCount(0)
    await editor.finish()
    await expect(page.getByText('Nothing is left for you to label')).toBeVisible()
  })

  await test.step('a second annotator labels the first document unseen, and marks one event more', async () => {
    await visit(page, 'Team')
    await button(page, 'Invite someone').click()
    await button(page, 'Make the link').click()
    const invitation = await field(page, 'Invitation link').inputValue()
    await page.keyboard.press('Escape')
    await button(page, 'Queue them').click()
    await expect(page.getByText(/queued for a second person/)).toBeVisible()

    const second = await browser.newPage()
    await createAccount(second, invitation, 'wang')
    await visit(second, 'Annotate')
    const theirs = editorOn(second)
    await expect(theirs.text).toContainText('𠮷田报道')
    await expect(theirs.text.getByRole('button')).toHaveCount(0)
    await theirs.label('甲县', 'Place')
    await theirs.label('地震', 'Quake')
    await theirs.label('甲县', 'Where')
    await theirs.label('报道', 'Quake')
    await theirs.label('受伤', 'Injury')
    await theirs.label('3人', 'Victim')
    await theirs.link('Quake: 地震', 'Injury: 受伤', 'Causal')
    await theirs.finish()
    await expect(second.getByText('Nothing is left for you to label')).toBeVisible()
    await second.close()
  })

  await test.step('read their kappa and F1', async () => {
    await visit(page, 'Agreement')
    // 16 of the 18 characters agree, against 192/324 by chance; four of the five triggers have a match.
    const triggers = page.getByRole('row', { name: /^Trigger detection/ }).first()
    await expect(triggers.getByRole('cell')).toContainText(['0.727', '0.800'])
  })

  await test.step('the server trains by itself, and the open editor takes up the model', async () => {
    await importFile(page, 'raw.jsonl', toJsonl(reports.map(withoutLabels)))
    await openDocument(page, reports[0]!.text)
    await expect(modelStatus).toContainText('No model yet')
    await importLines(admin, projectId, labelledReports(28))
    await expect(modelStatus).toContainText('in this browser on WebAssembly', TRAINING)
    for (const tag of tagsOf(reports[0]!)) await expect(editor.tag(`Suggested ${tag}`)).toBeVisible()
  })

  await test.step('reject, correct and accept suggestions', async () => {
    const [place, disaster, ...others] = tagsOf(reports[0]!)
    const [type, trigger] = disaster!.split(': ')
    const otherType = type === 'Quake' ? 'Fire' : 'Quake'
    await editor.tag(`Suggested ${place}`).click()
    await editor.press('x')
    await editor.tag(`Suggested ${disaster}`).click()
    await editor.press('r')
    await editor.choose(otherType)
    await button(page, 'Accept all').click()
    await expect(editor.text.getByRole('button', { name: /^Suggested/ })).toHaveCount(0)
    await editor.saved()
    const documentId = new URL(page.url()).searchParams.get('document')!
    const { said, verdicts } = await savedWork(admin, projectId, documentId)
    expect(said).toEqual([`${otherType}: ${trigger}`, ...others].sort())
    expect(new Set(Object.values(verdicts))).toEqual(new Set(['rejected', 'corrected', 'accepted']))
  })

  await test.step('a worker trains the next model, which waits for the next document', async () => {
    const models = await context.newPage()
    await models.goto(`/projects/${projectId}/models`)
    await button(models, 'Connect a computer').click()
    await enter(models, 'A name for it', 'GPU box')
    const worker = studio.run((await field(models, 'Command').inputValue()).split(' ').slice(2))
    await models.keyboard.press('Escape')
    await expect(models.getByRole('row', { name: /GPU box.*Connected/ })).toBeVisible(TRAINING)
    await trainNow(models, /^Thorough/)
    await expect(models.getByRole('heading', { name: 'In use: run 2' })).toBeVisible(TRAINING)
    await expect(models.getByText(/on GPU box/)).toBeVisible()
    await expect(models.getByRole('figure', { name: /^Loss/ })).toBeVisible()
    await worker.stop()
    await models.close()

    await expect(modelStatus).toContainText('takes over at the next document')
    await expect(editor.tag(tagsOf(reports[0]!).at(-1)!)).toBeVisible()
    await editor.finish()
    await expect(modelStatus).toHaveText(/^Model [2-9], in this browser/)
  })

  await test.step('finishing starts another run, and the queue offers what the model is unsure of', async () => {
    await expect.poll(async () => (await latestRun(admin, projectId))?.number, TRAINING).toBe(3)
    await expect(async () => {
      await button(page, /^Skip/).click()
      await expect(page.getByText(/^(The model is unsure|May hold a rare label)$/)).toBeVisible({ timeout: 1000 })
    }).toPass({ timeout: 30_000 })
  })

  await test.step('export, with offsets that count the emoji as one character', async () => {
    await visit(page, 'Export')
    await page.getByRole('radio', { name: /^Every version/ }).click()
    const ofFirst = async (format: string) => (await exportedLines(page, format)).filter(line => line.text === FIRST)
    const versions = await ofFirst('Spanloop JSONL')
    expect(versions.map(line => line.annotator).sort()).toEqual(['li', 'wang'])
    const mine = versions.find(line => line.annotator === 'li')
    expect(mine).toMatchObject({
      entities: [{ label: 'Place', start: 6, end: 8 }],
      events: [
        { type: 'Quake', trigger: { start: 10, end: 12 }, arguments: [{ role: 'Where', start: 6, end: 8 }] },
        { type: 'Injury', trigger: { start: 15, end: 17 }, arguments: [{ role: 'Victim', start: 13, end: 15 }] },
      ],
      relations: [{ type: 'Causal', from: mine.events[0].id, to: mine.events[1].id }],
    })
    const [doccano] = await ofFirst('doccano JSONL')
    expect(doccano.entities).toContainEqual(expect.objectContaining({ label: 'Place', start_offset: 6, end_offset: 8 }))
  })
})

test('with no encoder at hand, labelling works and the pages say how to get one', async ({ page, admin, studio }) => {
  const { answer } = studio.hub
  studio.hub.answer = response => response.destroy()
  const documents = [{ text: FIRST }, ...labelledReports(12)]
  const projectId = await seedProject(admin, { documents, settings: { autoTrain: true } })
  await page.goto(`/projects/${projectId}/label`)
  await expect(page.getByTestId('model-status')).toContainText(/label as usual.*mirror.*folder/, TRAINING)
  const editor = editorOn(page)
  await editor.label('甲县', 'Place')
  await editor.saved()

  await visit(page, 'Model')
  await expect(page.getByRole('alert')).toContainText('could not be downloaded')
  studio.hub.answer = answer
  await enter(page, 'Download mirror', `${studio.hub.url}/mirror`)
  await expect(page.getByRole('heading', { name: /^In use/ })).toBeVisible(TRAINING)
  expect(studio.hub.requests.at(-1)?.name).toBe('mirror/google-bert/bert-base-chinese')
})

test('a killed run says why, and leaves the model in use', async ({ page, admin, studio }) => {
  const projectId = await seedProject(admin, { documents: [{ text: FIRST }, ...labelledReports(60)] })
  await page.goto(`/projects/${projectId}/models`)
  await trainNow(page, /^Quick/)
  const inUse = page.getByRole('heading', { name: 'In use: run 1' })
  await expect(inUse).toBeVisible(TRAINING)

  await trainNow(page, /^Thorough/)
  await expect
    .poll(async () => (await latestRun(admin, projectId))?.state, { ...TRAINING, intervals: [20] })
    .toBe('running')
  studio.killTrainers()
  await expect(page.getByRole('alert')).toContainText('SIGKILL')
  await expect(inUse).toBeVisible()
  await visit(page, 'Annotate')
  await expect(editorOn(page).tag('Suggested Quake: 地震')).toBeVisible(TRAINING)
})
