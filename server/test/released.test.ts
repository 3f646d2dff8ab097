// `released/0.1.0` holds what that release wrote for one small project. Its files are never edited or made again.
import { createHash } from 'node:crypto'
import { cp, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { releaseAddress, restoreArchive } from '#api'
import { runWorker } from '#trainer'
import { runSpanloop } from '../../apps/cli/test/spanloop.ts'
import { labelledReports, withoutLabels } from '../../e2e/support/reports.ts'
import { startMockHub } from '../../packages/trainer/test/mock-hub.ts'
import { writeTinyEncoder } from '../../packages/trainer/test/tiny-encoder.ts'
import { databaseFile } from '../src/database/open.ts'
import { eventually, exportLines, jsonl, type Lab, password, scratchFolder, startLab } from './support.ts'

const sample = (name: string) => readFile(new URL(`released/0.1.0/${name}`, import.meta.url))

/** Scores differ in their last digits between processors. */
const parseLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map(line => JSON.parse(line, (key, value) => (key === 'score' ? undefined : value)))

let lab: Lab
let scratch: string
let restoredId: string
beforeAll(async () => {
  ;[lab, scratch] = await Promise.all([startLab(), scratchFolder()])
  restoredId = (await restoreArchive(lab.admin.connection, new Blob([await sample('project.spanloop')]))).projectId
})
afterAll(() => Promise.all([lab.close(), rm(scratch, { recursive: true })]))

async function expectWhole(projectId: string) {
  const { api, fetch } = lab.admin
  expect(await api.projects.get({ projectId })).toMatchObject({ name: '灾情 reports', guidelines: '# 规范' })
  const exported = jsonl(await exportLines(lab.admin, { projectId, content: 'everything' }))
  expect(parseLines(exported)).toEqual(parseLines(String(await sample('export.jsonl'))))

  const { items } = await api.documents.list({ projectId })
  const corrected = { projectId, documentId: items[1]!.id }
  expect((await api.documents.open(corrected)).set.marks).toMatchObject([{ origin: { kind: 'model' } }])
  expect((await api.history.list(corrected)).items).toHaveLength(2)
  expect(await api.comments.list(corrected)).toMatchObject([{ text: '错字', flagged: true }])
  expect((await api.documents.list({ projectId, query: '受伤' })).total).toBe(16)
  expect((await api.training.checkpoint({ projectId }))?.manifest.model).toBe('joint')

  const [release] = await api.releases.list({ projectId })
  const zip = Buffer.from(await (await fetch(releaseAddress(projectId, release!.id))).arrayBuffer())
  expect(createHash('sha256').update(zip).digest('hex')).toBe(release!.sha256)
}

test('its archive restores', () => expectWhole(restoredId))

test('its checkpoint predicts what it did', async () => {
  await cp(join(lab.dataDir, 'parts'), join(scratch, 'model/parts'), { recursive: true })
  await writeFile(join(scratch, 'model/manifest.json'), await sample('manifest.json'))
  await writeFile(join(scratch, 'in.jsonl'), jsonl(labelledReports(3, 2).map(withoutLabels)))
  const { status, stdout, stderr } = runSpanloop(scratch, 'predict model in.jsonl -o -')
  expect(status, stderr).toBe(0)
  expect(parseLines(stdout)).toMatchObject(parseLines(String(await sample('predictions.jsonl'))))
})

test('its database opens, and training goes on from its checkpoint', async ({ onTestFinished }) => {
  // The database names the same parts as the archive, which has put them in the folder.
  await lab.restart(async () => {
    for (const ending of ['', '-wal', '-shm']) await rm(databaseFile(lab.dataDir) + ending, { force: true })
    await writeFile(databaseFile(lab.dataDir), gunzipSync(await sample('spanloop.db.gz')))
  })
  const { api } = lab.admin
  await api.session.signIn({ username: 'admin', password })
  const projectId = (await api.projects.list())[0]!.id
  await expectWhole(projectId)

  const vocabulary = labelledReports(16).map(report => report.text)
  const hub = await startMockHub(await writeTinyEncoder(join(scratch, 'hub'), vocabulary, { width: 16, layers: 1 }))
  vi.stubEnv('HF_ENDPOINT', hub.url)
  const stop = new AbortController()
  const { token } = await api.workers.create({ name: 'new' })
  const { id: runId } = await api.training.start({ projectId, mode: 'quick' })
  const worker = runWorker({
    connection: { url: lab.url, token },
    device: 'cpu',
    modes: ['quick'],
    cacheDir: join(scratch, 'cache'),
    signal: stop.signal,
    log: () => undefined,
  })
  onTestFinished(async () => {
    stop.abort()
    await Promise.all([worker, hub.close()])
    vi.unstubAllEnvs()
  })
  await eventually(async () => expect((await api.training.run({ projectId, runId })).endedAt).not.toBeNull())
  expect(await api.training.run({ projectId, runId })).toMatchObject({ state: 'published', failure: null })
})
