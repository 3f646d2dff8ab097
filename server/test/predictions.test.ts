import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { archiveAddress, type PredictionEdit, predictionsAddress, restoreArchive } from '#api'
import { runWorker } from '#trainer'
import { writeTinyEncoder } from '../../packages/trainer/test/tiny-encoder.ts'
import {
  act,
  entity,
  eventually,
  finish,
  type Lab,
  refused,
  scratchFolder,
  startLab,
  texts,
  withPlace,
} from './support.ts'

const labelled = texts(24).map(line => withPlace(line, 'wang'))
const unlabelled = texts(300, 2)
const slip = { text: '甲县地震，这一篇标错了。' }

let scratch: string
let lab: Lab
let projectId: string
let ids: string[]
beforeAll(async () => {
  scratch = await scratchFolder()
  vi.stubEnv('SPANLOOP_CACHE', join(scratch, 'cache'))
  const lines = [slip, ...labelled, ...unlabelled]
  const encoder = await writeTinyEncoder(
    join(scratch, 'encoder'),
    lines.map(line => line.text),
  )
  lab = await startLab({ encoder })
  ;({ projectId, ids } = await lab.project({ lines }))
  const { api } = lab.admin
  await expect(api.predictions.start({ projectId })).rejects.toMatchObject(refused('predictions.noModel'))
  await finish(lab.admin, projectId, ids[0]!, [entity('slip', 0, 2, 'river')])

  const stop = new AbortController()
  const connection = { url: lab.url, token: (await api.workers.create({ name: 'worker' })).token }
  await api.training.start({ projectId, mode: 'quick' })
  const worker = runWorker({ connection, device: 'cpu', modes: ['quick'], signal: stop.signal, log() {} })
  await eventually(async () => expect((await api.training.news({ projectId })).run?.state).toBe('published'))
  stop.abort()
  await worker
})
afterAll(async () => {
  await lab.close()
  vi.unstubAllEnvs()
  await rm(scratch, { recursive: true })
})

const endOf = (area: 'predictions' | 'disputes') =>
  eventually(async () => {
    const job = await lab.admin.api[area].job({ projectId })
    expect(job?.state).not.toBe('running')
    return job
  })
const places = async (phrase?: string, id = projectId) =>
  (await lab.admin.api.predictions.list({ projectId: id, label: 'place', phrase })).total

test('a job can be cancelled, outlives a restart, and predicts each unlabelled document once', async () => {
  const { predictions } = lab.admin.api
  await predictions.start({ projectId })
  await expect(predictions.start({ projectId })).rejects.toMatchObject(refused('modelJob.running', 409))
  await predictions.cancel({ projectId })
  expect(await predictions.job({ projectId })).toMatchObject({ state: 'cancelled' })

  await predictions.start({ projectId, replace: true })
  await lab.restart()
  expect(await endOf('predictions')).toMatchObject({ state: 'done', done: 300, total: 300 })
  expect(await predictions.count({ projectId })).toEqual({ unlabelled: 300, predicted: 300 })
  expect(await places('甲县')).toBe(300)
  const page = (offset: number) => predictions.list({ projectId, weakestFirst: true, offset, limit: 20 })
  const scores = [...(await page(0)).items, ...(await page(20)).items].map(({ score }) => score)
  expect(scores).toEqual(scores.toSorted((a, b) => a - b))
})

test('posted texts are predicted, up to a limit', async () => {
  const { predict } = lab.admin.api.predictions
  expect(await predict({ projectId, texts: [unlabelled[0]!.text, ''] })).toMatchObject({
    model: 1,
    documents: [{ status: 'suggested', entities: [{ label: 'Place', text: '甲县' }] }, { entities: [] }],
  })
  await expect(predict({ projectId, texts: ['字'.repeat(100_001)] })).rejects.toMatchObject(
    refused('predictions.tooMuchText', 413),
  )
})

test("predictions are completed, deleted and restored in bulk, and exported as the model's", async () => {
  const { predictions, explore } = lab.admin.api
  const edit = (selection: PredictionEdit['selection']) => ({ projectId, selection })
  const completion = { ...edit({ label: 'place' }), action: { kind: 'fit', pattern: '.县地' } } as const
  expect(await predictions.preview(completion)).toMatchObject({
    changes: [{ before: '甲县', after: '甲县地', count: 300 }],
  })
  expect(await places('甲县地')).toBe(0)
  await predictions.edit(completion)
  expect(await places('甲县地')).toBe(300)

  const { editId } = await predictions.edit({ ...edit({ phrase: '县' }), action: { kind: 'delete' } })
  expect(await places()).toBe(0)
  await predictions.undo({ projectId, editId })
  const { items } = await predictions.list({ projectId, label: 'place', limit: 2 })
  expect(await predictions.edit({ ...edit(items.slice(1)), action: { kind: 'delete' } })).toMatchObject({ changed: 1 })
  await predictions.start({ projectId })
  expect(await endOf('predictions')).toMatchObject({ state: 'done', done: 0 })
  expect(await places('甲县地')).toBe(299)

  const lines = (await (await lab.admin.fetch(predictionsAddress(projectId, 'jsonl'))).text()).trim().split('\n')
  expect(lines).toHaveLength(300)
  expect(JSON.parse(lines[0]!)).toMatchObject({
    id: unlabelled[0]!.id,
    status: 'suggested',
    entities: [{ text: '甲县地', origin: { kind: 'model', source: 'model 1', edited: true } }],
  })
  expect(await explore.counts({ projectId })).toMatchObject({ predicted: 300, counts: { all: { documents: 325 } } })
})

test('a prediction ends when a person finishes its document or its text is corrected', async () => {
  const { predictions, documents } = lab.admin.api
  await finish(lab.admin, projectId, ids[30]!, [entity('a', 0, 2)])
  await documents.correctText({ projectId, documentId: ids[31]!, textRevision: 0, start: 0, end: 0, insert: '据报' })
  expect(await predictions.count({ projectId })).toEqual({ unlabelled: 299, predicted: 298 })
  await expect(predictions.get({ projectId, documentId: ids[31]! })).rejects.toMatchObject(refused('request.notFound'))
})

test('the check lists a slip until it is confirmed or mended, and all of this travels in the archive', async () => {
  const { disputes, explore } = lab.admin.api
  await disputes.start({ projectId })
  expect(await endOf('disputes')).toMatchObject({ state: 'done' })
  const { items } = await disputes.list({ projectId })
  expect(items).toMatchObject([
    {
      documentId: ids[0],
      markId: 'slip',
      annotator: { name: 'admin' },
      own: { label: 'river' },
      rival: { label: 'place' },
    },
  ])
  expect(items[0]!.rival!.score).toBeGreaterThan(0.5)
  await disputes.confirm({ projectId, documentId: ids[0]!, key: items[0]!.key, confirmed: true })
  expect((await disputes.list({ projectId })).total).toBe(0)

  await explore.putAlias({ projectId, name: '甲县', aliases: ['甲县地'] })
  const copy = await restoreArchive(
    lab.admin.connection,
    await (await lab.admin.fetch(archiveAddress(projectId))).blob(),
  )
  expect((await disputes.list({ ...copy, confirmed: true })).total).toBe(1)
  expect(await explore.aliases(copy)).toMatchObject([{ name: '甲县' }])
  expect(await places('甲县地', copy.projectId)).toBe(297)

  await act(lab.admin, projectId, ids[0]!, {
    edits: [{ id: 'slip', before: entity('slip', 0, 2, 'river'), after: entity('slip', 0, 2) }],
  })
  expect((await disputes.list({ projectId, confirmed: true })).total).toBe(0)
})
