import { afterAll, beforeAll, expect, test } from 'vitest'
import { addition, type Label, replacement } from '#core'
import { act, change, entity, exportLines, finish, type Lab, labels, refused, startLab, texts } from './support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

const setOf = async (projectId: string, documentId: string) =>
  (await lab.admin.api.documents.open({ projectId, documentId })).set

test('a change is applied once, however often and whenever it is sent', async () => {
  const { projectId, ids } = await lab.project({ lines: texts(1) })
  const sent = { documentId: ids[0]!, change: change({ edits: [addition(entity('a', 0, 2))] }) }
  const send = (...changes: (typeof sent)[]) => lab.admin.api.changes.send({ projectId, changes })
  const applied = { id: sent.change.id, outcome: 'applied', revision: 1 }
  expect(await send(sent, sent)).toEqual({ results: [applied, applied], sets: [] })
  await lab.restart()
  for (const answer of await Promise.all([send(sent), send(sent)])) expect(answer.results).toEqual([applied])
  expect(await setOf(projectId, ids[0]!)).toMatchObject({ revision: 1, marks: [{ id: 'a' }] })
})

test('a refused change holds up only its own document, and can be repaired', async () => {
  const { projectId, ids } = await lab.project({ lines: texts(2) })
  const adding = (documentId: string, id: string, end: number) => ({
    documentId,
    change: change({ edits: [addition(entity(id, 0, end))] }),
  })
  const changes = [
    adding(ids[0]!, 'a', 2),
    adding(ids[0]!, 'b', 999),
    adding(ids[1]!, 'c', 2),
    adding(ids[0]!, 'd', 3),
    adding('gone', 'e', 1),
  ]
  const { results, sets } = await lab.admin.api.changes.send({ projectId, changes })
  expect(results).toMatchObject([
    { outcome: 'applied' },
    { outcome: 'refused', problem: { code: 'span.outsideText' } },
    { outcome: 'applied' },
    { outcome: 'held' },
    { outcome: 'refused' },
  ])
  expect(sets).toMatchObject([{ documentId: ids[0], set: { marks: [{ id: 'a' }] } }])
  await lab.admin.api.changes.send({ projectId, changes: [changes[3]!] })
  expect((await setOf(projectId, ids[0]!)).marks).toHaveLength(2)
})

test('two tabs merge what does not clash, and never overwrite each other', async () => {
  const {
    projectId,
    ids: [documentId = ''],
  } = await lab.project({ lines: texts(1) })
  const mark = entity('a', 0, 2)
  await act(lab.admin, projectId, documentId, { edits: [addition(mark)] })
  const send = (edit: ReturnType<typeof addition>) =>
    lab.admin.api.changes.send({
      projectId,
      changes: [{ documentId, change: change({ edits: [edit] }, { baseRevision: 1 }) }],
    })
  expect((await send(replacement(mark, entity('a', 0, 3)))).sets).toEqual([])
  expect((await send(addition(entity('b', 4, 5)))).sets).toMatchObject([{ set: { revision: 3 } }])
  expect((await send(replacement(mark, entity('a', 0, 1)))).results).toMatchObject([
    { problem: { code: 'edit.conflict' } },
  ])
})

test("an outbox is not saved under someone else's session, nor into another project", async () => {
  const [one, other] = [await lab.project({ lines: texts(1) }), await lab.project()]
  const changes = [{ documentId: one.ids[0]!, change: change({ status: 'finished' }) }]
  await expect(
    lab.admin.api.changes.send({ projectId: one.projectId, userId: 'someone', changes }),
  ).rejects.toMatchObject(refused('change.otherUser'))
  expect((await lab.admin.api.changes.send({ projectId: other.projectId, changes })).results).toMatchObject([
    { outcome: 'refused' },
  ])
})

test('the server dates labels, keeps those left out, and refuses a stale revision', async () => {
  const { projectId, ids } = await lab.project({ lines: texts(1) })
  const save = (baseRevision: number, next: Label[]) =>
    lab.admin.api.schema.update({ projectId, baseRevision, labels: next })
  const byId = (schema: { labels: readonly Label[] }) =>
    Object.fromEntries(schema.labels.map(label => [label.id, label]))
  await finish(lab.admin, projectId, ids[0]!, [entity('a', 0, 2, 'river')])
  const town: Label = { id: 'town', kind: 'entity', name: 'Town', since: 0 }

  expect((await save(1, labels)).revision).toBe(1)
  expect(byId(await save(1, [...labels.filter(label => label.id !== 'river'), town]))).toMatchObject({
    place: { since: 1 },
    town: { since: 2 },
    river: { removed: true },
  })
  expect(await exportLines(lab.admin, { projectId })).toMatchObject([{ entities: [], schemaRevision: 1 }])
  await expect(save(1, labels)).rejects.toMatchObject(refused('schema.stale', 409))
  await expect(save(2, [{ ...town, kind: 'class' }])).rejects.toMatchObject(refused('schema.kindChanged'))
  await expect(save(2, [...labels, { ...town, name: 'Place ' }])).rejects.toMatchObject(refused('schema.duplicateName'))

  expect(byId(await save(2, [...labels, town])).river).toMatchObject({ since: 1 })
  expect(await exportLines(lab.admin, { projectId })).toMatchObject([{ entities: [{ label: 'River' }] }])
})

test('a label that was away while documents were finished is unknown in them when it returns', async () => {
  const { projectId, ids } = await lab.project({ lines: texts(1) })
  await lab.admin.api.schema.update({ projectId, baseRevision: 1, labels: labels.slice(1) })
  await finish(lab.admin, projectId, ids[0]!)
  expect((await lab.admin.api.schema.update({ projectId, baseRevision: 2, labels })).labels[0]).toMatchObject({
    id: 'place',
    since: 3,
  })
})

test('merging event types carries their roles along', async () => {
  const { projectId } = await lab.project()
  const shake: Label = { id: 'shake', kind: 'event', name: 'Shake', since: 0, roles: [] }
  const merged = [shake, ...labels.map(label => (label.id === 'quake' ? { ...label, mergedInto: 'shake' } : label))]
  expect((await lab.admin.api.schema.update({ projectId, baseRevision: 1, labels: merged })).labels[0]).toMatchObject({
    roles: [{ role: 'where', since: 2 }],
  })
})

test("the text's language picks the encoder, and only an admin may name a folder", async () => {
  const { projectId } = await lab.project({ language: 'en' })
  const manager = await lab.invite(projectId, 'manager', 'manager')
  const choose = (who: typeof manager, name: string) =>
    who.api.projects.update({ projectId, settings: { encoder: { name } } })
  expect((await manager.api.projects.get({ projectId })).settings.encoder.name).toContain('MiniLM')
  for (const name of ['/models/bert', '../bert', 'C:\\bert'])
    await expect(choose(manager, name)).rejects.toMatchObject(refused('project.encoderFolder'))
  await expect(choose(lab.admin, './bert')).rejects.toMatchObject(refused('project.badEncoder'))
  await choose(manager, 'hfl/rbt3')
  expect((await choose(lab.admin, '/models/bert')).settings).toMatchObject({
    encoder: { name: '/models/bert' },
    autoTrain: false,
  })
})
