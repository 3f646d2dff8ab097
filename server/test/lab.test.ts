import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import {
  archiveAddress,
  checkpointAddress,
  type ExperimentDesign,
  type ModelSetup,
  restoreArchive,
  splitsAddress,
  uploadCheckpoint,
  uploadPredictions,
} from '#api'
import { scriptedWorker } from './scripted-worker.ts'
import { entity, jsonl, type Lab, refused, startLab, texts, withPlace } from './support.ts'

let lab: Lab
let worker: Awaited<ReturnType<typeof scriptedWorker>>
beforeAll(async () => {
  lab = await startLab()
  worker = await scriptedWorker(lab)
})
afterAll(() => lab.close())

const lines = texts(40).map((line, i) => ({ ...withPlace(line, 'li'), meta: { source: i % 2 ? '省台' : '晚报' } }))
const setup: ModelSetup = {
  model: { name: 'joint', settings: { epochs: 2 } },
  encoder: { name: 'lab/encoder' },
  mode: 'full',
}
const download = async (address: string) => (await lab.admin.fetch(address)).blob()

async function experimentWith(design: Partial<ExperimentDesign> = {}, setups = [setup]) {
  const { api } = lab.admin
  const { projectId } = await lab.project({ lines })
  const { id: releaseId } = await api.releases.create({ projectId, name: 'v1', ratios: '8,0,2' })
  const input = { projectId, releaseId, name: '实验', setups }
  const experiment = await api.lab.create({ ...input, design: { split: { kind: 'parts' }, seeds: 1, ...design } })
  const at = { projectId, experimentId: experiment.id }
  return { input, experiment, at, system: { ...at, systemId: experiment.systems[0]?.id ?? '' } }
}

test('an experiment is scored on test labels that no worker sees, outlives its release, and travels', async () => {
  const { api, connection } = lab.admin
  const filesBefore = await readdir(join(lab.dataDir, 'parts'))
  const { input, experiment, at, system } = await experimentWith({ seeds: 2 })
  const { projectId } = at
  expect(experiment.sizes).toEqual([{ train: 32, dev: 0, test: 8 }])
  await api.releases.delete(input)

  const first = await worker.takeTrial()
  expect(first.job).toMatchObject({ seed: 1, encoder: setup.encoder, settings: { epochs: 2 }, keepCheckpoint: true })
  expect(first.job.test.flatMap(Object.keys)).toEqual(Array(8).fill('text'))
  await api.projects.update({ projectId, settings: { encoder: { name: 'another/encoder' } } })
  await api.training.start({ projectId, mode: 'quick' })
  const quick = await worker.api.work.claim({ device: 'cpu', modes: ['lab', 'quick'] })
  expect(quick?.mode).toBe('quick')
  await api.training.cancel({ projectId, runId: quick!.runId })
  await first.complete(i => [entity('a', 0, i === 0 ? 1 : 2, i === 1 ? 'river' : 'place')])

  const stopped = await worker.takeTrial()
  await api.lab.cancel(at)
  await expect(stopped.complete(() => [])).rejects.toMatchObject(refused('run.leaseLost'))
  await api.lab.resume(at)
  await (await worker.takeTrial()).complete(() => [])
  expect(await api.training.runs({ projectId })).toMatchObject([{ number: 1 }])
  expect(await api.training.checkpoint({ projectId })).toBeNull()

  const copy = await restoreArchive(connection, await download(archiveAddress(projectId)))
  await api.lab.delete(at)
  await expect(api.lab.errors({ ...system, layer: 'entity' })).rejects.toMatchObject({ status: 404 })
  const there = { ...copy, experimentId: (await api.lab.list(copy))[0]!.id }
  const [restored] = (await api.lab.get(there)).systems
  expect(restored!.trials).toMatchObject([
    {
      seed: 1,
      scores: { classification: { entity: { hits: 6, missed: 2 } }, identification: { entity: { hits: 7 } } },
    },
    { seed: 2, scores: { classification: { entity: { hits: 0, missed: 8 } } } },
  ])
  expect(await api.lab.analysis({ ...there, seed: 1 })).toMatchObject({
    field: 'source',
    systems: [{ runs: 1, analysis: { errors: { entity: { wrongType: 1, wrongBoundary: 1, missed: 0 } } } }],
  })
  const inCopy = { ...there, systemId: restored!.id }
  const { items } = await api.lab.errors({ ...inCopy, layer: 'entity', cell: ['place', 'river'] })
  expect(items).toMatchObject([{ seed: 1, error: { kind: 'wrongType', predicted: { name: 'River' } } }])
  expect(await api.lab.document({ ...inCopy, ...items[0]! })).toMatchObject({
    text: first.job.test[1]!.text,
    gold: [{ label: 'place' }],
    predicted: [{ label: 'river' }],
    current: { documentId: expect.any(String) },
  })
  await api.projects.delete({ ...copy, name: '灾情 reports' })
  expect(await readdir(join(lab.dataDir, 'parts'))).toEqual(filesBefore)
})

test('imported predictions are one more row on every fold, and what is wrong with them is said', async () => {
  const { api, connection } = lab.admin
  const { input, at } = await experimentWith({ split: { kind: 'folds', folds: 4, trainOn: 'others' } }, [])
  const send = (content: string) =>
    uploadPredictions(connection, { ...at, name: 'BiLSTM', file: 'p.jsonl' }, new Blob([content]))
  const strange = { text: lines[0]!.text, entities: [{ label: 'Town', start: 0, end: 2 }] }
  expect((await send(jsonl([strange, ...lines.slice(2)]))).notes).toMatchObject([
    { code: 'evaluate.withoutPrediction', values: { count: 1 } },
    { code: 'lab.unknownLabels', values: { labels: 'Town' } },
  ])
  await expect(send(jsonl(texts(2, 9)))).rejects.toMatchObject(refused('evaluate.nothingShared'))
  await expect(send(`${jsonl(lines)}{"text":`)).rejects.toMatchObject({ problem: { file: 'p.jsonl', line: 41 } })
  expect((await api.lab.get(at)).systems).toMatchObject([{ name: 'BiLSTM', trials: { length: 4 } }])
  expect((await api.lab.analysis(at)).systems[0]!.analysis.overall.classification).toEqual({
    entity: { hits: 38, spurious: 1, missed: 2 },
  })
  expect(await (await download(splitsAddress(at.projectId, at.experimentId))).text()).toContain('fold_4/test.jsonl')

  const add = (changes: Partial<ModelSetup>) => api.lab.addModels({ ...at, setups: [{ ...setup, ...changes }] })
  await expect(add({ model: { name: 'cerminer' } })).rejects.toMatchObject(refused('lab.unfitModel'))
  await expect(add({ model: { name: 'joint', settings: { without: ['gcn'] } } })).rejects.toMatchObject(
    refused('lab.unknownSwitch'),
  )
  const design = { split: { kind: 'folds', folds: 10, trainOn: 'one' }, seeds: 10 } as const
  const setups = ['a', 'b', 'c'].map(name => ({ ...setup, encoder: { name } }))
  await expect(api.lab.create({ ...input, design, setups })).rejects.toMatchObject(refused('lab.tooManyRuns'))
  const { id: releaseId } = await api.releases.create({ projectId: at.projectId, name: 'v2', format: 'doccano' })
  await expect(api.lab.outline({ ...at, releaseId })).rejects.toMatchObject(refused('lab.releaseFormat'))
  expect(await api.lab.list(at)).toHaveLength(1)
})

test('a manager is not shown the errors in a document that they have still to label', async () => {
  const { api, connection } = lab.admin
  const split = { kind: 'source' as const, field: 'source', train: ['省台'], test: ['晚报'] }
  const { at } = await experimentWith({ split }, [])
  const { projectId } = at
  await uploadPredictions(connection, { ...at, name: 'Nothing', file: 'p.jsonl' }, new Blob([jsonl(texts(40))]))
  await api.projects.update({ projectId, settings: { annotatorsPerDocument: 2 } })
  const held = (await api.queue.next({ projectId, count: 20 })).map(({ document }) => document.text)
  const hidden = lines.filter(({ text, meta }) => held.includes(text) && meta.source === '晚报')
  const system = { ...at, systemId: (await api.lab.get(at)).systems[0]!.id }
  expect(await api.lab.errors({ ...system, layer: 'entity' })).toMatchObject({
    total: 20 - hidden.length,
    withheld: hidden.length,
  })
  await expect(api.lab.document({ ...system, document: hidden[0]!.id, fold: 0, seed: null })).rejects.toMatchObject(
    refused('document.blind'),
  )
  expect((await lab.admin.fetch(splitsAddress(projectId, at.experimentId))).status).toBe(403)
})

test("an experiment's model makes suggestions at once only if it has seen no held-out document", async () => {
  const { api, connection } = lab.admin
  const clean = await experimentWith({ split: { kind: 'heldOut' } })
  await (await worker.takeTrial()).complete(() => [])
  expect(await api.lab.use({ ...clean.system, autoTrain: false })).toEqual({ outcome: 'inUse' })
  await api.lab.delete(clean.at)
  const inUse = await api.training.checkpoint(clean.at)
  expect(inUse).toMatchObject({ chosen: true, origin: '实验' })
  expect((await lab.admin.fetch(checkpointAddress(clean.at.projectId, inUse!.id))).status).toBe(200)

  const { at, system } = await experimentWith()
  const trial = await worker.takeTrial()
  await trial.complete(() => [])
  const file = await download(checkpointAddress(at.projectId, trial.lease.runId))
  await expect(
    uploadCheckpoint(connection, { projectId: at.projectId, name: 'model.zip' }, file),
  ).rejects.toMatchObject(refused('checkpoint.sawHeldOut'))
  await expect(api.training.use({ ...at, runId: trial.lease.runId, autoTrain: false })).rejects.toMatchObject({
    status: 404,
  })
  expect(await api.lab.use({ ...system, autoTrain: false })).toEqual({ outcome: 'training' })
  const again = await worker.take('full')
  expect(again.job).toMatchObject({ encoder: setup.encoder, settings: { epochs: 2 } })
  await again.complete()
  expect((await api.training.checkpoint(at))?.id).toBe(again.lease.runId)
})
