import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { archiveAddress, downloadPart, restoreArchive } from '#api'
import { scriptedWorker } from './scripted-worker.ts'
import { entity, exportLines, finish, type Lab, refused, startLab, texts, withPlace } from './support.ts'

let home: Lab
let away: Lab
let projectId: string
let archive: Buffer
beforeAll(async () => {
  ;[home, away] = await Promise.all([startLab(), startLab()])
  const lines = [
    { ...withPlace({ text: '😀\u0000假县地震。' }), status: 'suggested' },
    ...texts(12).map(line => withPlace(line, 'wang')),
  ]
  const project = await home.project({ lines, guidelines: '# 规范' })
  projectId = project.projectId
  const target = { projectId, documentId: project.ids[0]! }
  const li = await home.invite(projectId, 'annotator', 'li')
  await finish(li, projectId, target.documentId, [entity('a', 2, 4)])
  await li.api.comments.add({ ...target, text: '错字', mark: { id: 'a' }, flagged: true })
  await home.admin.api.documents.correctText({ ...target, textRevision: 0, start: 2, end: 3, insert: '甲乙' })
  await home.admin.api.training.start({ projectId, mode: 'quick' })
  await (await (await scriptedWorker(home)).take()).complete()
  archive = Buffer.from(await (await home.admin.fetch(archiveAddress(projectId))).arrayBuffer())
})
afterAll(() => Promise.all([home.close(), away.close()]))

const restore = (lab: Lab, bytes: Uint8Array) => restoreArchive(lab.admin.connection, new Blob([bytes]))

/** All that can be seen of a project, without ids. */
async function contentOf({ admin }: Lab, projectId: string) {
  const { api, connection } = admin
  const { items } = await api.documents.list({ projectId })
  const target = { projectId, documentId: items[0]!.id }
  const { name, guidelines, settings, progress } = await api.projects.get({ projectId })
  const { manifest } = (await api.training.checkpoint({ projectId }))!
  return {
    project: { name, guidelines, settings, progress },
    schema: await api.schema.get({ projectId }),
    lines: await exportLines(admin, { projectId, content: 'everything' }),
    history: (await api.history.list(target)).items.map(({ by, at, change, correction }) => ({
      by: by.name,
      at,
      change,
      correction,
    })),
    flags: (await api.comments.flagged({ projectId })).total,
    found: (await api.documents.list({ projectId, query: '甲乙县' })).total,
    trainedOn: manifest.trainedOn.map(id => items.find(item => item.id === id)?.name),
    encoder: await downloadPart(connection, projectId, manifest.parts.encoder.hash),
  }
}

test('a damaged, cut, foreign or newer file is refused, and leaves nothing', async () => {
  const text = gunzipSync(archive).toString()
  const damaged = [
    archive.subarray(0, -30),
    Buffer.from('{"text":"not an archive"}\n'),
    gzipSync(text.replace('{"end":true}\n', '')),
    gzipSync(text.replace('"split":"train"', '"split":"other"')),
    gzipSync(text.replace(btoa('pretrained'), btoa('tampered'))),
    gzipSync(text.replace(/.*"table":"schemas".*\n/, line => line + line)),
  ]
  for (const bytes of damaged) await expect(restore(away, bytes)).rejects.toMatchObject(refused('archive.damaged'))
  await expect(restore(away, gzipSync('{"spanloopArchive":99}\n'))).rejects.toMatchObject(refused('archive.newer'))
  expect(await away.admin.api.projects.list()).toEqual([])
  expect(await readdir(join(away.dataDir, 'parts'))).toEqual([])
})

test('a project restores whole, on another server or beside itself, and admits no one', async () => {
  const original = await contentOf(home, projectId)
  expect(original).toMatchObject({ flags: 1, found: 1, history: { length: 2 } })
  expect(gunzipSync(archive).toString()).not.toMatch(/password|secret/)
  for (const lab of [away, home]) {
    const copy = await restore(lab, archive)
    expect(await contentOf(lab, copy.projectId)).toEqual(original)
    expect(await lab.admin.api.members.list(copy)).toMatchObject([{ username: 'admin' }])
  }
})
