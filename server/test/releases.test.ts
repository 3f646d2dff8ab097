import { createHash } from 'node:crypto'
import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { archiveAddress, exportAddress, releaseAddress, restoreArchive } from '#api'
import { exportLines, finish, importFiles, type Lab, labels, refused, startLab, texts, withPlace } from './support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

const download = async (address: string) => new Uint8Array(await (await lab.admin.fetch(address)).arrayBuffer())

async function unzip(bytes: Uint8Array) {
  const files: Record<string, string> = {}
  for (const entry of await new ZipReader(new Uint8ArrayReader(bytes)).getEntries())
    if (!entry.directory) files[entry.filename] = await entry.getData(new TextWriter())
  return files
}

test('a split export is seeded and stratified', async () => {
  const { projectId } = await lab.project({
    lines: texts(20).map((line, i) => ({ ...withPlace(line), meta: { year: i % 2 } })),
  })
  const split = async (seed: number) =>
    unzip(await download(exportAddress({ projectId, ratios: '8,0,2', stratify: 'meta:year', seed })))
  const files = await split(1)
  expect(Object.keys(files)).toEqual(['train.jsonl', 'test.jsonl', 'schema.json', 'README.md'])
  expect(
    files['test.jsonl']!.match(/year\W+(\d)/g)
      ?.map(found => found.at(-1))
      .sort(),
  ).toEqual(['0', '0', '1', '1'])
  expect(await split(1)).toEqual(files)
  expect(await split(2)).not.toEqual(files)
  expect(
    Object.keys(await unzip(await download(exportAddress({ projectId, folds: 3, format: 'doccano' })))),
  ).toHaveLength(5)
  expect((await lab.admin.fetch(exportAddress({ projectId, ratios: '0,0,0' }))).status).toBe(400)
})

test('a release stays as it was, also in an archive, until it is deleted', async () => {
  const { api, connection } = lab.admin
  await expect(api.releases.create({ projectId: (await lab.project()).projectId, name: 'v1' })).rejects.toMatchObject(
    refused('release.empty'),
  )
  const { projectId, ids } = await lab.project({
    lines: [...texts(1, 2), ...texts(4).flatMap(line => [withPlace(line, 'li'), withPlace(line, 'wang')])],
  })
  const release = await api.releases.create({ projectId, name: 'v1', description: 'For the paper' })
  expect(release.summary).toMatchObject({ documents: 4, leftOut: [{ code: 'export.unfinished' }] })
  await finish(lab.admin, projectId, ids[0]!)
  await expect(api.releases.create({ projectId, name: 'v1' })).rejects.toMatchObject(refused('release.nameTaken'))

  const copy = await restoreArchive(connection, new Blob([await download(archiveAddress(projectId))]))
  await api.releases.delete({ projectId, releaseId: release.id })
  expect(await api.releases.list({ projectId })).toEqual([])
  const bytes = await download(releaseAddress(copy.projectId, (await api.releases.list(copy))[0]!.id))
  expect({ sha256: createHash('sha256').update(bytes).digest('hex'), bytes: bytes.length }).toEqual({
    sha256: release.sha256,
    bytes: release.bytes,
  })
  expect((await unzip(bytes))['README.md']).toMatch(/For the paper.*## Agreement.*1\.00/s)
})

test('a label that an annotator never had stays unknown after an export and an import', async () => {
  const { projectId, ids } = await lab.project({ lines: texts(2) })
  await finish(lab.admin, projectId, ids[0]!)
  await lab.admin.api.schema.update({
    projectId,
    baseRevision: 1,
    labels: [...labels, { id: 'town', kind: 'entity', name: 'Town', since: 0 }],
  })
  await finish(lab.admin, projectId, ids[1]!)
  const files = {
    'corpus.jsonl': await download(exportAddress({ projectId })),
    'schema.json': await download(exportAddress({ projectId, format: 'schema' })),
  }

  const copy = { projectId: (await lab.project({ labels: [] })).projectId }
  await importFiles(lab.admin, copy.projectId, files)
  const unknownIn = async ({ id }: { id: string }) =>
    (await lab.admin.api.documents.list({ ...copy, unknownLabel: id })).total
  const { labels: imported } = await lab.admin.api.schema.get(copy)
  expect(
    await Promise.all(['Place', 'Where', 'Town'].map(name => unknownIn(imported.find(label => label.name === name)!))),
  ).toEqual([0, 0, 1])
  expect(await exportLines(lab.admin, copy)).toHaveLength(2)
})
