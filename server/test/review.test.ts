import { afterAll, beforeAll, expect, test } from 'vitest'
import { editsBetween } from '#core'
import { settle } from '#metrics'
import { act, change, entity, exportLines, finish, type Lab, refused, startLab, texts, withPlace } from './support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

test('a reviewer turns a dispute into gold, and the originals stay', async () => {
  const [agreed, disputed] = texts(2)
  const { projectId, ids } = await lab.project({
    lines: [withPlace(agreed!, 'a'), withPlace(agreed!, 'b'), withPlace(disputed!, 'a'), withPlace(disputed!, 'b', 1)],
  })
  const [reviewer, annotator] = [
    await lab.invite(projectId, 'reviewer', 'reviewer'),
    await lab.invite(projectId, 'annotator', 'annotator'),
  ]
  const target = { projectId, documentId: ids[1]! }
  const originals = await exportLines(lab.admin, { projectId, content: 'finished' })
  expect(await reviewer.api.adjudication.list({ projectId })).toMatchObject({
    items: [{ id: ids[1], disputes: 1 }],
    counts: { disputed: 1, agreed: 1, gold: 0 },
  })

  await expect(annotator.api.documents.open({ ...target, gold: true })).rejects.toMatchObject(refused('access.denied'))
  const forged = await annotator.api.changes.send({
    projectId,
    changes: [{ ...target, gold: true, change: change({ status: 'finished' }) }],
  })
  expect(forged).toMatchObject({ results: [{ problem: { code: 'access.denied' } }], sets: [] })

  const { document, versions, adjudication } = await reviewer.api.adjudication.open(target)
  const { id, options } = adjudication.disputes[0]!
  const choice = options.findIndex(option => versions[option.annotators[0]!]!.annotator.name === 'b')
  const edits = editsBetween(
    await reviewer.api.schema.get({ projectId }),
    document.set.marks,
    settle(adjudication, { [id]: choice }).marks,
  )
  await act(reviewer, projectId, target.documentId, { edits, status: 'finished' }, true)

  expect((await reviewer.api.documents.open({ ...target, gold: true })).set.status).toBe('finished')
  expect((await reviewer.api.adjudication.list({ projectId })).counts).toEqual({ disputed: 0, agreed: 1, gold: 1 })
  expect(await exportLines(lab.admin, { projectId })).toMatchObject([{}, { gold: true, entities: [{ end: 1 }] }])
  expect((await exportLines(lab.admin, { projectId, content: 'finished' })).filter(line => !line.gold)).toEqual(
    originals,
  )
})

test("a majority vote leaves ties open, and never overwrites a reviewer's gold", async () => {
  const ends = [
    [2, 2, 1],
    [1, 2, 3],
    [2, 2, 2],
  ]
  const { projectId, ids } = await lab.project({
    lines: texts(3).flatMap((line, i) => ends[i]!.map((end, who) => withPlace(line, `p${who}`, end))),
  })
  await finish(lab.admin, projectId, ids[2]!, [entity('a', 0, 4)], true)
  expect(await lab.admin.api.adjudication.majority({ projectId })).toEqual({ settled: 1, open: 1 })
  expect(await lab.admin.api.adjudication.majority({ projectId })).toEqual({ settled: 0, open: 0 })
  expect(await exportLines(lab.admin, { projectId })).toMatchObject([
    { id: 'n1-1', gold: true, entities: [{ end: 2 }] },
    { id: 'n1-3', entities: [{ end: 4 }] },
  ])
  expect((await lab.admin.api.adjudication.list({ projectId })).items).toMatchObject([{ id: ids[1] }])
})

test('a flag reaches the reviewer, and a thread stays hidden from the other annotator until both have finished', async () => {
  const {
    projectId,
    ids: [documentId = ''],
  } = await lab.project({ lines: texts(1), settings: { annotatorsPerDocument: 2 } })
  const [li, wang] = [await lab.invite(projectId, 'annotator', 'li'), await lab.invite(projectId, 'annotator', 'wang')]
  const target = { projectId, documentId }
  await finish(li, projectId, documentId, [entity('a', 0, 2)])
  const { id: threadId } = await li.api.comments.add({
    ...target,
    text: '这算地点吗？',
    mark: { id: 'a' },
    flagged: true,
  })
  expect(await lab.admin.api.comments.flagged({ projectId })).toMatchObject({
    total: 1,
    items: [{ id: threadId, author: { name: 'li' }, documentName: 'n1-1' }],
  })
  expect((await lab.admin.api.documents.list({ projectId, state: 'flagged' })).total).toBe(1)
  await lab.admin.api.comments.add({ ...target, text: '算。', threadId })

  expect(await li.api.comments.list(target)).toHaveLength(2)
  expect(await wang.api.comments.list(target)).toEqual([])
  await expect(wang.api.comments.add({ ...target, text: '?', threadId })).rejects.toMatchObject(
    refused('request.notFound'),
  )
  await expect(
    li.api.comments.add({ ...target, text: 'Mark 甲县', mark: { id: 'x', owner: wang.user.id } }),
  ).rejects.toMatchObject(refused('access.denied'))
  await finish(wang, projectId, documentId)
  expect(await wang.api.comments.list(target)).toHaveLength(2)
  await expect(wang.api.comments.delete({ ...target, commentId: threadId })).rejects.toMatchObject(
    refused('access.denied'),
  )

  const lines = await exportLines(lab.admin, { projectId, content: 'finished' })
  expect(lines[0].comments).toEqual([
    { text: '这算地点吗？', author: 'li', mark: 'a' },
    { text: '算。', author: 'admin' },
  ])
  const copy = await lab.project({ lines })
  expect(await lab.admin.api.comments.list({ projectId: copy.projectId, documentId: copy.ids[0]! })).toMatchObject([
    { mark: { id: 'a' } },
    { text: '算。' },
  ])

  await lab.admin.api.comments.resolve({ ...target, commentId: threadId, resolved: true })
  expect((await lab.admin.api.comments.flagged({ projectId })).total).toBe(0)
  await li.api.comments.delete({ ...target, commentId: threadId })
  expect(await lab.admin.api.comments.list(target)).toEqual([])
})
