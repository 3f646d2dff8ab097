import { afterAll, beforeAll, expect, test } from 'vitest'
import { archiveAddress, restoreArchive } from '#api'
import { scriptedWorker } from './scripted-worker.ts'
import { entity, exportLines, finish, importFiles, type Lab, startLab } from './support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

const conllu = (tag: string) => `1\t甲县\t_\t${tag}\t_\t_\t2\tnsubj\t_\t_\n2\t地震\t_\tVERB\t_\t_\t0\troot\t_\t_\n`
const parseWith = (tag: string, cut: number) => [
  { start: 0, end: cut, tag, head: 1, relation: 'nsubj' },
  { start: cut, end: cut + 2, tag: 'VERB', head: -1, relation: 'root' },
]

test("a user's parse is added, replaced, corrected, trained on, exported and archived", async () => {
  const { admin } = lab
  const { projectId, ids } = await lab.project({ lines: [{ text: '甲县地震' }] })
  const target = { projectId, documentId: ids[0]! }
  const add = async (tag: string) =>
    (await importFiles(admin, projectId, { 'a.txt': '甲县地震', 'a.conllu': conllu(tag) })).report
  expect(await add('NOUN')).toMatchObject({ documents: 0, parses: 1 })
  expect(await add('NOUN')).toMatchObject({ parses: 0 })
  expect(await add('PROPN')).toMatchObject({ parses: 1 })
  expect((await admin.api.documents.open(target)).parse).toEqual(parseWith('PROPN', 2))

  await finish(admin, projectId, target.documentId, [entity('a', 0, 2)])
  await admin.api.documents.correctText({ ...target, textRevision: 0, start: 0, end: 1, insert: '😀乙' })
  const parse = parseWith('PROPN', 3)
  expect(await add('NOUN')).toMatchObject({ parses: 0 })
  await admin.api.training.start({ projectId, mode: 'quick' })
  expect((await (await scriptedWorker(lab)).take()).job.train).toMatchObject([{ parse }])

  const restored = await restoreArchive(admin.connection, await (await admin.fetch(archiveAddress(projectId))).blob())
  for (const id of [projectId, restored.projectId])
    expect(await exportLines(admin, { projectId: id })).toMatchObject([{ parse }])
})
