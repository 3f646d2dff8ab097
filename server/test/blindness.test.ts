import { afterAll, beforeAll, expect, test } from 'vitest'
import { archiveAddress, releaseAddress } from '#api'
import { change, entity, exportLines, finish, type Lab, type Person, refused, startLab, texts } from './support.ts'

let lab: Lab
let li: Person
beforeAll(async () => {
  lab = await startLab()
  li = await lab.invite((await lab.project()).projectId, 'annotator', 'li')
})
afterAll(() => lab.close())

/** Li has finished all three documents. The manager has finished one, holds one, and has not been handed the third. */
async function managerBehind() {
  const { projectId, ids } = await lab.project({ lines: texts(3), settings: { annotatorsPerDocument: 2 } })
  await lab.invite(projectId, 'annotator', li)
  for (const id of ids) await finish(li, projectId, id, [entity('a', 0, 2)])
  expect(await lab.admin.api.exports.blind({ projectId })).toEqual({ documents: 0 })
  const [done, held] = (await lab.admin.api.queue.next({ projectId, count: 2 })).map(item => item.document.id)
  await finish(lab.admin, projectId, done!, [entity('a', 0, 2)])
  return { projectId, unfinished: [held!, ids.find(id => id !== done && id !== held)!] }
}

test('an export counts and leaves out what its manager has still to label, unless they choose otherwise', async () => {
  const { projectId, unfinished } = await managerBehind()
  const leftOut = [{ code: 'export.blind', values: { count: 2 } }]
  for (const options of [{}, { content: 'everything' as const }, { label: 'place' }, { by: li.user.id }])
    expect(await lab.admin.api.exports.summary({ projectId, ...options })).toMatchObject({ documents: 1, leftOut })
  expect(await exportLines(lab.admin, { projectId })).toHaveLength(1)
  expect(await exportLines(lab.admin, { projectId, label: 'place', blind: 'include' })).toHaveLength(3)
  for (const id of unfinished) await finish(lab.admin, projectId, id, [entity('a', 0, 2)])
  expect(await lab.admin.api.exports.summary({ projectId })).toMatchObject({ documents: 3, leftOut: [] })
})

test('a release or an archive downloads only by that choice', async () => {
  const { projectId } = await managerBehind()
  expect((await lab.admin.api.releases.create({ projectId, name: 'safe' })).summary.documents).toBe(1)
  const { id } = await lab.admin.api.releases.create({ projectId, name: 'all', blind: 'include' })
  for (const address of [archiveAddress(projectId), releaseAddress(projectId, id)])
    expect(await (await lab.admin.fetch(address)).json()).toMatchObject({
      status: 403,
      data: { code: 'export.blindFile', values: { count: 2 } },
    })
  for (const address of [archiveAddress(projectId, 'include'), releaseAddress(projectId, id, 'include')])
    expect((await lab.admin.fetch(address)).status).toBe(200)
})

test('no other route shows those annotations, but a question still reaches the manager', async () => {
  const { projectId, unfinished } = await managerBehind()
  const { api } = lab.admin
  for (const documentId of unfinished) {
    await expect(api.documents.sets({ projectId, documentId })).rejects.toMatchObject(refused('document.blind'))
    await expect(
      api.documents.correctText({ projectId, documentId, textRevision: 0, start: 0, end: 2, insert: '' }),
    ).rejects.toMatchObject(refused('document.blind'))
    expect((await api.history.list({ projectId, documentId })).total).toBe(0)
    expect(
      await api.changes.send({ projectId, changes: [{ documentId, gold: true, change: change({}) }] }),
    ).toMatchObject({
      results: [{ outcome: 'refused', problem: { code: 'document.blind' } }],
      sets: [],
    })
  }
  expect((await api.concordance.search({ projectId, label: 'place' })).total).toBe(2)
  await li.api.comments.add({ projectId, documentId: unfinished[1]!, text: 'Is this relevant?', flagged: true })
  expect((await api.comments.flagged({ projectId })).total).toBe(1)
  expect(await api.comments.list({ projectId, documentId: unfinished[1]! })).toHaveLength(1)
})
