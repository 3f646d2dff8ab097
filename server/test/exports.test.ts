import { afterAll, beforeAll, expect, test } from 'vitest'
import { type ExportOptions, exportAddress } from '#api'
import { eventually, exportLines, finish, type Lab, labels, refused, startLab, texts, withPlace } from './support.ts'

let lab: Lab
let projectId: string
beforeAll(async () => {
  lab = await startLab()
  const [agreed, disputed, settled, single, unlabelled] = texts(5)
  const lines = [
    withPlace(agreed!, 'li'),
    withPlace(agreed!, 'wang'),
    withPlace(disputed!, 'li'),
    withPlace(disputed!, 'wang', 1),
    withPlace(settled!, 'li'),
    { ...settled, annotator: 'wang', entities: [] },
    { ...withPlace(settled!, undefined, 3), gold: true },
    withPlace(single!, 'li'),
    { ...withPlace(single!, 'wang', 1), status: 'open' },
    unlabelled!,
  ]
  projectId = (await lab.project({ lines, name: '灾情 "2026"/报告\n' })).projectId
})
afterAll(() => lab.close())

test('the final corpus has one answer for each document, and says what it leaves out', async () => {
  expect(await lab.admin.api.exports.summary({ projectId })).toEqual({
    documents: 3,
    lines: 3,
    marks: 3,
    leftOut: [
      { code: 'export.disputed', values: { count: 1 } },
      { code: 'export.unfinished', values: { count: 1 } },
    ],
  })
  expect(await exportLines(lab.admin, { projectId })).toMatchObject([
    { id: 'n1-1', entities: [{ end: 2 }] },
    { id: 'n1-3', gold: true, entities: [{ end: 3 }] },
    { id: 'n1-4', annotator: 'li' },
  ])
})

test('everything, imported into another project, exports the same again', async () => {
  const lines = await exportLines(lab.admin, { projectId, content: 'everything' })
  expect(lines).toHaveLength(10)
  expect(await exportLines(lab.admin, { projectId, content: 'finished' })).toHaveLength(8)
  const copy = await lab.project({ lines, labels: [] })
  expect(await exportLines(lab.admin, { projectId: copy.projectId, content: 'everything' })).toEqual(lines)
})

test('other formats and the schema download under a safe name', async () => {
  expect(await exportLines(lab.admin, { projectId, format: 'doccano' })).toHaveLength(3)
  const schema = await lab.admin.fetch(exportAddress({ projectId, format: 'schema' }))
  expect(schema.headers.get('content-disposition')).toContain(encodeURIComponent('灾情-2026-报告.schema.json'))
  expect(await schema.text()).toContain('Quake')
  await expect(lab.admin.api.exports.summary({ projectId, format: 'pdf' })).rejects.toMatchObject(
    refused('request.unknownFormat'),
  )
})

test('agreement counts finished work only, and an empty answer too', async () => {
  const report = await lab.admin.api.agreement.report({ projectId })
  expect(report).toMatchObject({
    documents: 3,
    annotators: [
      { name: 'li', documents: 3 },
      { name: 'wang', documents: 3 },
    ],
  })
  expect(report.layers[0]?.figures.f1?.value).toBeCloseTo((2 * 1) / (3 + 2))
  expect(await lab.admin.api.agreement.disagreements({ projectId, offset: 1 })).toMatchObject({
    total: 2,
    items: [{ kind: 'missed' }],
  })
  expect(await lab.admin.api.agreement.againstGold({ projectId })).toMatchObject([
    { annotator: 'li', documents: 1 },
    { annotator: 'wang', tallies: { entity: { missed: 1 } } },
  ])
})

test("an export can be narrowed to the gold, to one annotator, or by the list's filter", async () => {
  const names = async (options: Omit<ExportOptions, 'projectId'>) =>
    (await exportLines(lab.admin, { projectId, ...options })).map(line => line.id)
  const wang = (await lab.admin.api.members.annotators({ projectId })).find(annotator => annotator.name === 'wang')!
  expect(await names({ by: 'gold' })).toEqual(['n1-3'])
  expect(await names({ by: wang.id })).toEqual(['n1-1', 'n1-2', 'n1-3'])
  expect(await names({ query: texts(5)[3]!.text.slice(6, 12) })).toEqual(['n1-4'])
  expect((await lab.admin.api.exports.summary({ projectId, by: 'gold' })).leftOut).toEqual([
    { code: 'export.notChosen', values: { count: 4 } },
  ])
})

test('someone who joins later takes over the work under their name', async () => {
  const [first, second] = texts(2)
  const { projectId, ids } = await lab.project({
    lines: [withPlace(first!, 'zhao'), withPlace(second!, 'zhao')],
    settings: { annotatorsPerDocument: 2 },
  })
  const zhao = await lab.invite(projectId, 'annotator', 'zhao')
  await finish(zhao, projectId, ids[0]!)
  const { id: annotatorId } = (await lab.admin.api.members.annotators({ projectId })).find(
    annotator => annotator.imported,
  )!
  expect(await lab.admin.api.members.adopt({ projectId, userId: zhao.user.id, annotatorId })).toEqual({ documents: 1 })
  expect(await zhao.api.queue.next({ projectId })).toEqual([])
  expect((await exportLines(lab.admin, { projectId, content: 'finished' })).map(line => line.annotator)).toEqual([
    'zhao',
    'zhao (imported)',
    'zhao',
  ])
})

test('an argument that the schema no longer allows is left out and counted', async () => {
  const event = { type: 'Quake', trigger: { start: 2, end: 4 }, arguments: [{ role: 'Where', start: 0, end: 2 }] }
  const { projectId } = await lab.project({ lines: [{ ...texts(1)[0], events: [event] }] })
  const narrowed = labels.map(label => (label.kind === 'event' ? { ...label, roles: [] } : label))
  await lab.admin.api.schema.update({ projectId, baseRevision: 1, labels: narrowed })
  expect((await lab.admin.api.exports.summary({ projectId })).leftOut).toEqual([
    { code: 'export.unfit', values: { count: 1 } },
  ])
  expect(JSON.stringify(await exportLines(lab.admin, { projectId }))).not.toContain('Where')
})

test('a download states its length, and can be followed and cancelled while it is written', async () => {
  const { api, fetch } = lab.admin
  const { projectId } = await lab.project({ lines: texts(2000).map(line => withPlace(line)) })
  const table = await fetch(exportAddress({ projectId, format: 'csv' }))
  expect(Number(table.headers.get('content-length'))).toBe((await table.arrayBuffer()).byteLength)

  const download = fetch(exportAddress({ projectId, folds: 100 }))
  await eventually(async () => expect((await api.exports.progress({ projectId })).bytes).not.toBeNull())
  await api.exports.cancel({ projectId })
  expect(await (await download).json()).toMatchObject({ code: 'export.cancelled' })
  expect(await api.exports.progress({ projectId })).toEqual({ bytes: null })
})

test('the summary names half-done documents, and what only an archive holds', async () => {
  const { api } = lab.admin
  const [halfDone, excluded, suggested] = texts(3)
  const { projectId, ids } = await lab.project({
    lines: [withPlace(halfDone!, 'li'), excluded!, { ...withPlace(suggested!), status: 'suggested' }],
    settings: { annotatorsPerDocument: 2 },
  })
  await api.documents.exclude({ projectId, documentId: ids[1]!, excluded: true })
  expect((await api.exports.summary({ projectId })).leftOut).toContainEqual({
    code: 'export.halfDone',
    values: { count: 1 },
  })
  expect((await api.exports.summary({ projectId, content: 'everything' })).leftOut).toEqual([
    { code: 'export.suggestions', values: { count: 1 } },
    { code: 'export.unmarked', values: { count: 1 } },
  ])
})
