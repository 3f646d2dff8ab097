import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { downloadPart, type Run } from '#api'
import { addition } from '#core'
import { problem } from '#messages'
import { minute } from '../src/durations.ts'
import { partOf, scriptedWorker } from './scripted-worker.ts'
import {
  act,
  entity,
  eventually,
  finish,
  importFiles,
  jsonl,
  type Lab,
  labels,
  refused,
  startLab,
  texts,
  withPlace,
} from './support.ts'

let lab: Lab
beforeEach(async () => {
  lab = await startLab()
})
afterEach(() => lab.close())

const labelled = (count: number, seed = 1) => texts(count, seed).map(line => withPlace(line, 'li'))
const news = (projectId: string) => lab.admin.api.training.news({ projectId })
const train = (projectId: string, mode: Run['mode'] = 'quick') => lab.admin.api.training.start({ projectId, mode })

test('finishing documents trains a model, whose doubts then lead the queue, with held-out documents mixed in', async () => {
  const { projectId } = await lab.project({ lines: texts(40), settings: { autoTrain: true } })
  const worker = await scriptedWorker(lab)
  const next = async () => (await lab.admin.api.queue.next({ projectId }))[0]!
  for (let i = 0; i < 3; i++) await finish(lab.admin, projectId, (await next()).document.id, [entity('a', 0, 2)])

  const { lease, job, complete } = await worker.take()
  expect(job).toMatchObject({ mode: 'quick', encoder: { layers: 4 }, train: { length: 3 }, heldOut: [] })
  const losses = Array.from({ length: 1000 }, (_, step) => ({ step, loss: 1 / (step + 1) }))
  await worker.api.work.renew({ ...lease, progress: { stage: 'train', done: 5, total: 9 }, losses })
  expect(await news(projectId)).toMatchObject({
    checkpointId: null,
    trainerOnline: true,
    run: { state: 'running', worker: 'gpu', progress: { done: 5 } },
  })
  const pool = job.pool!.map(document => document.id)
  const ranked = pool
    .toReversed()
    .map((id, i) => ({ id, reason: i === 0 ? ('rare' as const) : ('uncertain' as const) }))
  const rank = ({ api } = worker) => api.learning.rank({ ...lease, pool, ranked })
  await expect(rank()).rejects.toMatchObject(refused('run.leaseLost'))
  await complete()
  await expect(rank(await scriptedWorker(lab, 'other'))).rejects.toMatchObject(refused('run.leaseLost'))
  await rank()

  expect(await news(projectId)).toMatchObject({ checkpointId: lease.runId, run: { state: 'published', scores: null } })
  expect((await lab.admin.api.training.run({ projectId, runId: lease.runId })).losses.length).toBeLessThanOrEqual(400)
  const { hash } = (await lab.admin.api.training.checkpoint({ projectId }))!.manifest.parts.encoder
  expect(Buffer.from(await downloadPart(lab.admin.connection, projectId, hash)).toString()).toBe('pretrained')
  await expect(downloadPart(lab.admin.connection, (await lab.project()).projectId, hash)).rejects.toMatchObject({
    status: 404,
  })

  const items = await lab.admin.api.queue.next({ projectId, count: 3 })
  expect(items.map(item => item.reason)).toEqual(['rare', 'sample', 'uncertain'])
  expect(items.map(item => pool.indexOf(item.document.id))).toEqual([pool.length - 1, -1, pool.length - 2])
  expect(await worker.claim()).toBeNull()
})

test('the runs go round a pool that is too large for one, and keep the best of it', async () => {
  const { projectId } = await lab.project({ lines: [...labelled(8), ...texts(700, 2)] })
  const worker = await scriptedWorker(lab)
  async function nextPool() {
    await train(projectId)
    const { job, lease, complete } = await worker.take()
    const pool = job.pool!.map(document => document.id)
    await complete()
    await worker.api.learning.rank({ ...lease, pool, ranked: pool.map(id => ({ id, reason: 'uncertain' })) })
    return pool
  }
  const [first, second] = [await nextPool(), await nextPool()]
  expect(second.slice(0, 300)).toEqual(first.slice(0, 300))
  expect(new Set([...first, ...second]).size).toBe(500)
})

test('the learning report has the curve, and the answers given in documents that everyone has finished', async () => {
  const { projectId, ids } = await lab.project({ lines: [...texts(2, 2), ...labelled(90)] })
  const report = () => lab.admin.api.learning.report({ projectId })
  expect(await report()).toEqual({ curve: [], outlook: { is: 'tooEarly' }, labels: [] })
  const verdicts = { 'place@0-2': 'accepted', 'place@4-6': 'rejected', 'quake@2-4>where@0-2': 'corrected' } as const
  await act(lab.admin, projectId, ids[0]!, { verdicts, status: 'finished' })
  await act(lab.admin, projectId, ids[1]!, { verdicts })
  await train(projectId)
  const { job, complete } = await (await scriptedWorker(lab)).take()
  await complete({ hits: 4 })
  expect(await report()).toMatchObject({
    curve: [
      { documents: job.train.length, heldOutDocuments: job.heldOut.length, f1: 1, interval: { low: 1, high: 1 } },
    ],
    labels: [
      { label: 'place', accepted: 1, corrected: 0, rejected: 1 },
      { label: 'where', accepted: 0, corrected: 1, rejected: 0 },
    ],
  })
})

test('a job has gold where there is some, masks disputes, and holds nothing that someone still labels', async () => {
  const lines = texts(30).flatMap((line, i) => [
    withPlace(line, 'li'),
    ...(i % 3 === 0 ? [] : [withPlace(line, 'wang', 1)]),
    ...(i % 3 === 2 ? [{ ...withPlace(line, undefined, 3), gold: true }] : []),
  ])
  const { projectId, ids } = await lab.project({ lines, settings: { annotatorsPerDocument: 2 } })
  await act(lab.admin, projectId, ids[1]!, { edits: [addition(entity('a', 0, 2))] })
  await lab.admin.api.schema.update({
    projectId,
    baseRevision: 1,
    labels: [...labels, { id: 'new', kind: 'class', name: 'New', since: 0 }],
  })
  await train(projectId)
  const { job } = await (await scriptedWorker(lab)).take()
  const examples = new Map([...job.train, ...job.heldOut].map(example => [example.id, example]))

  expect(examples.size).toBe(19)
  expect([ids[0], ids[1]].filter(id => examples.has(id!))).toEqual([])
  expect(examples.get(ids[2]!)).toMatchObject({ marks: [{ span: { end: 3 } }], schemaRevision: 1 })
  expect(examples.get(ids[4]!)).toMatchObject({ marks: { length: 2 }, disputed: { length: 2 } })
})

test('held-out documents keep their place, and their near-duplicates join them', async () => {
  const { projectId } = await lab.project({ lines: labelled(40) })
  const worker = await scriptedWorker(lab)
  async function heldOutTexts() {
    await train(projectId)
    const { job, complete } = await worker.take()
    await complete()
    return job.heldOut.map(example => example.text).sort()
  }
  const before = await heldOutTexts()
  expect(before.length).toBeGreaterThan(2)
  await importFiles(lab.admin, projectId, {
    'copies.jsonl': jsonl(texts(40).map(({ text }) => withPlace({ text: `${text} 完` }))),
  })
  expect(await heldOutTexts()).toEqual([...before, ...before.map(text => `${text} 完`)].sort())
})

test('a document that a model has learned goes to a second person without suggestions', async () => {
  const { projectId } = await lab.project({ lines: labelled(12), settings: { unassistedShare: 0 } })
  await train(projectId)
  const { job } = await (await scriptedWorker(lab)).take()
  await lab.admin.api.queue.secondPass({ projectId, count: 12 })
  const items = await lab.admin.api.queue.next({ projectId, count: 12 })
  expect(
    items
      .filter(item => !item.document.assisted)
      .map(item => item.document.id)
      .sort(),
  ).toEqual(job.train.map(example => example.id).sort())
})

test('a clearly worse model is rejected, and only the latest checkpoints keep their parts', async () => {
  const { projectId } = await lab.project({ lines: labelled(90) })
  const worker = await scriptedWorker(lab)
  async function runWith(hits: number) {
    await train(projectId)
    await (await worker.take()).complete({ hits })
    return news(projectId)
  }
  const { checkpointId } = await runWith(3)
  expect(await runWith(1)).toMatchObject({
    checkpointId,
    run: { state: 'rejected', scores: { candidate: { entity: {} }, previous: { entity: {} } } },
  })
  for (let i = 0; i < 4; i++) expect((await runWith(3)).run?.state).toBe('published')
  expect(await readdir(join(lab.dataDir, 'parts'))).toHaveLength(1 + 3)
})

test('a full run goes beside the quick ones, and heads for the encoder that it replaced are dropped', async () => {
  const { projectId } = await lab.project({ lines: [...labelled(60), ...texts(2, 2)], settings: { autoTrain: true } })
  const worker = await scriptedWorker(lab)
  await (await worker.take()).complete()
  const full = await worker.take('full')
  await finish(lab.admin, projectId, (await lab.admin.api.queue.next({ projectId }))[0]!.document.id)
  const quick = await worker.take()
  await full.complete({ encoder: 'tuned' })
  await quick.complete()
  expect((await news(projectId)).checkpointId).toBe(full.lease.runId)
  const { job, files } = await worker.take()
  expect(Buffer.from(await files.read(job.current!.parts.encoder.hash)).toString()).toBe('tuned')
})

test.each(['full', 'quick'] as const)(
  'when the first two runs overlap and the %s one ends first, the tuned encoder stays and gets new heads',
  async first => {
    const { projectId } = await lab.project({ lines: labelled(8) })
    const worker = await scriptedWorker(lab)
    await train(projectId, 'full')
    await train(projectId)
    const [full, quick] = [await worker.take('full'), await worker.take()]
    if (first === 'quick') await quick.complete()
    await full.complete({ encoder: 'tuned' })
    if (first === 'full') await quick.complete()
    expect((await news(projectId)).checkpointId).toBe(full.lease.runId)
    expect((await worker.take()).job.current!.parts.encoder).toEqual(partOf('tuned'))
  },
)

test('a learned document that goes back to both of its annotators comes without suggestions', async () => {
  const { projectId } = await lab.project({
    lines: texts(8),
    settings: { annotatorsPerDocument: 2, unassistedShare: 0 },
  })
  for (const who of [lab.admin, await lab.invite(projectId, 'annotator', 'li')])
    for (const { document } of await who.api.queue.next({ projectId, count: 8 }))
      await finish(who, projectId, document.id, [entity('a', 0, 2)])
  await train(projectId)
  const documentId = (await (await scriptedWorker(lab)).take()).job.train[0]!.id
  await lab.admin.api.documents.bulk({ projectId, selection: [documentId], action: { kind: 'reopen' } })
  expect(await lab.admin.api.documents.open({ projectId, documentId })).toMatchObject({ assisted: false })
})

test("a silent worker's run goes to another, its late result is refused, and a second loss ends the run", async () => {
  const { projectId } = await lab.project({ lines: labelled(8) })
  const [first, second] = [await scriptedWorker(lab, 'first'), await scriptedWorker(lab, 'second')]
  await train(projectId)
  await (await first.take()).complete()
  const { checkpointId } = await news(projectId)

  await train(projectId)
  const lost = await first.take()
  await expect(second.api.work.renew(lost.lease)).rejects.toMatchObject(refused('run.leaseLost'))
  await expect(lost.files.write(partOf('one').hash, Buffer.from('another'))).rejects.toMatchObject(
    refused('run.partDamaged'),
  )
  lab.skip(3 * minute)
  expect((await second.take()).lease).toMatchObject({ runId: lost.lease.runId, lease: 2 })
  await expect(lost.complete()).rejects.toMatchObject(refused('run.leaseLost', 409))
  lab.skip(3 * minute)
  await eventually(async () =>
    expect(await news(projectId)).toMatchObject({
      checkpointId,
      run: { state: 'failed', failure: { code: 'run.workerLost' } },
    }),
  )

  const { id: runId } = await train(projectId)
  const cancelled = await first.take()
  await lab.admin.api.training.cancel({ projectId, runId })
  await expect(first.api.work.renew(cancelled.lease)).rejects.toMatchObject(refused('run.leaseLost'))
  await lab.admin.api.workers.revoke({ workerId: first.id })
  await expect(first.claim()).rejects.toMatchObject(refused('access.badToken', 401))
})

test('after a failure, setting a mirror trains again at once', async () => {
  const { projectId } = await lab.project({ lines: labelled(8), settings: { autoTrain: true } })
  const worker = await scriptedWorker(lab)
  const failure = problem('encoder.unreachable', { name: 'bert', host: 'hub', reason: 'offline' })
  await worker.api.work.fail({ ...(await worker.take()).lease, problem: failure })
  expect((await news(projectId)).run).toMatchObject({ state: 'failed', failure })
  await lab.admin.api.settings.update({ hubMirror: 'https://mirror.example' })
  expect((await worker.take()).lease).toMatchObject({ hubMirror: 'https://mirror.example' })
})
