import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { type AdoptionOptions, checkpointAddress, downloadPart, type Run, uploadCheckpoint } from '#api'
import { type OutputFile, zipped } from '#formats'
import type { Manifest } from '#suggest'
import { partOf, scriptedWorker } from './scripted-worker.ts'
import { type Lab, refused, startLab, texts, withPlace } from './support.ts'

let lab: Lab
let worker: Awaited<ReturnType<typeof scriptedWorker>>
beforeAll(async () => {
  lab = await startLab()
  worker = await scriptedWorker(lab)
})
afterAll(() => lab.close())

const labelled = (count: number) => texts(count).map(line => withPlace(line))
const inUse = async (projectId: string) => (await lab.admin.api.training.checkpoint({ projectId }))!

/** The checkpoint that it is compared with has three hits. */
async function train(projectId: string, hits = 3, mode: Run['mode'] = 'quick') {
  const { id } = await lab.admin.api.training.start({ projectId, mode })
  const { job, complete } = await worker.take(mode)
  await complete({ hits })
  return { id, job }
}

test('a rollback stands until a model scores better, and old checkpoints are let go', async () => {
  const { api } = lab.admin
  const { projectId } = await lab.project({ lines: labelled(90) })
  const thorough = await train(projectId, 3, 'full')
  const early = await train(projectId)
  for (let i = 0; i < 3; i++) await train(projectId)
  const use = (runId: string) => api.training.use({ projectId, runId, autoTrain: false })
  await expect(use(early.id)).rejects.toMatchObject(refused('checkpoint.gone'))

  await api.training.start({ projectId, mode: 'quick' })
  const overtaken = await worker.take()
  await use(thorough.id)
  await expect(overtaken.complete()).rejects.toMatchObject(refused('run.leaseLost'))
  const asGood = await train(projectId)
  expect(await inUse(projectId)).toMatchObject({ id: thorough.id, chosen: true })
  await use(asGood.id)
  expect((await inUse(projectId)).id).toBe(asGood.id)
  const better = await train(projectId, 4)
  expect(await inUse(projectId)).toMatchObject({ id: better.id, chosen: false })
})

test("a chosen paper's model is what every later run trains, and going back brings the old model back", async () => {
  const { api } = lab.admin
  const { projectId } = await lab.project({ lines: labelled(90) })
  const joint = await train(projectId)
  const model = { name: 'cwef-gcn' as const, settings: { epochs: 9, without: ['fusion'] } }
  await api.projects.update({ projectId, settings: { model } })
  const paper = await train(projectId, 1, 'full')
  expect(paper.job).toMatchObject({ model: 'cwef-gcn', settings: model.settings })
  expect((await inUse(projectId)).id).toBe(paper.id)
  const { job } = await train(projectId)
  expect([job.model, job.current?.model, job.settings]).toEqual(['cwef-gcn', 'cwef-gcn', { without: ['fusion'] }])

  await api.training.use({ projectId, runId: joint.id, autoTrain: false })
  expect((await api.projects.get({ projectId })).settings.model).toBeUndefined()
})

test('a checkpoint starts another project, by file or directly, with its labels matched by name', async () => {
  const { api, connection } = lab.admin
  const { projectId: fromProjectId } = await lab.project({ lines: labelled(5) })
  const file = await (await lab.admin.fetch(checkpointAddress(fromProjectId, (await train(fromProjectId)).id))).blob()
  const send = (projectId: string, options: AdoptionOptions = {}) =>
    uploadCheckpoint(connection, { projectId, name: '模型.zip', autoTrain: false, ...options }, file)

  const own = [{ id: 'mine', kind: 'entity', name: 'Place', since: 0 } as const]
  const { projectId } = await lab.project({ labels: own, lines: labelled(5) })
  expect(await send(projectId)).toEqual({ added: [], unmatched: ['River'] })
  const { id, manifest } = await inUse(projectId)
  expect(manifest.outputs.spans[0]).toBe('mine')
  expect(manifest.overlaps).toEqual([manifest.outputs.spans])
  await train(projectId, 4)
  expect(await inUse(projectId)).toMatchObject({ id, origin: '模型.zip' })

  const { projectId: empty } = await lab.project({ labels: [] })
  await expect(send(empty)).rejects.toMatchObject(refused('checkpoint.noSharedLabels'))
  const copy = { projectId: empty, fromProjectId, addLabels: true, autoTrain: false }
  const outsider = await lab.invite(empty, 'manager', 'zhou')
  await expect(outsider.api.training.copy(copy)).rejects.toMatchObject({ status: 404 })
  await lab.invite(fromProjectId, 'reviewer', outsider)
  await expect(outsider.api.training.copy(copy)).rejects.toMatchObject({ status: 403 })
  expect(await api.training.copy(copy)).toEqual({ added: ['Place', 'River', 'Quake', 'Where'], unmatched: [] })
  await api.projects.delete({ projectId: fromProjectId, name: '灾情 reports' })
  const { hash } = (await inUse(empty)).manifest.parts.spanHead
  expect(Buffer.from(await downloadPart(connection, empty, hash)).toString()).toMatch(/^heads/)
})

test('a checkpoint file that is damaged, oversized or reaches outside itself is refused, and leaves nothing', async () => {
  const { projectId } = await lab.project({ lines: labelled(5) })
  await train(projectId)
  const { id, manifest } = await inUse(projectId)
  const upload = (body: Blob) =>
    uploadCheckpoint(lab.admin.connection, { projectId, name: 'm.zip', autoTrain: false }, body)
  async function send(content: string, part = partOf(content), changes: Partial<Manifest> = {}) {
    const parts = Object.fromEntries(Object.keys(manifest.parts).map(name => [name, part]))
    async function* files(): AsyncGenerator<OutputFile> {
      yield {
        name: 'model/manifest.json',
        content: JSON.stringify({ ...manifest, parts, headsFor: part.hash, ...changes }),
      }
      yield { name: `model/parts/${part.hash}`, content }
    }
    const pieces: Uint8Array[] = []
    for await (const piece of zipped(files())) pieces.push(piece)
    return upload(new Blob(pieces))
  }
  const stored = await readdir(join(lab.dataDir, 'parts'))
  await expect(upload(new Blob(['not a zip']))).rejects.toMatchObject(refused('checkpoint.notCheckpointFile'))
  await expect(send('weights', partOf('weighty'))).rejects.toMatchObject(refused('checkpoint.damagedPart'))
  await expect(send('weights', { ...partOf('weights'), bytes: 2 ** 32 })).rejects.toMatchObject(
    refused('file.tooLarge'),
  )
  await expect(send('\n\x08location')).rejects.toMatchObject(refused('checkpoint.outsideFile'))
  await expect(send('weights', undefined, { version: 99 })).rejects.toMatchObject(refused('checkpoint.newer'))
  expect((await inUse(projectId)).id).toBe(id)
  expect(await readdir(join(lab.dataDir, 'parts'))).toEqual(stored)

  const { encoder } = (await lab.admin.api.projects.get({ projectId })).settings
  await send('weights', undefined, { base: { ...manifest.base, name: '/a/folder/elsewhere' } })
  expect((await inUse(projectId)).manifest.parts.encoder).toEqual(partOf('weights'))
  expect((await lab.admin.api.projects.get({ projectId })).settings.encoder).toEqual(encoder)
})
