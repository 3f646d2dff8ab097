import { sql } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { labelName } from '#core'
import { openDatabase } from '../src/database/open.ts'
import { CompactMap } from '../src/imports/compact-map.ts'
import {
  entity,
  eventually,
  exportLines,
  finish,
  importFiles,
  jsonl,
  type Lab,
  refused,
  runImport,
  startLab,
  texts,
  upload,
  withPlace,
} from './support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

const total = async (projectId: string) => (await lab.admin.api.documents.list({ projectId })).total
const add = (projectId: string, lines: object[], options?: Parameters<typeof importFiles>[3]) =>
  importFiles(lab.admin, projectId, { 'a.jsonl': jsonl(lines) }, options)

const report = {
  id: 'd1',
  text: '😀𠮷\u0000甲县地震\r\n\ud800',
  meta: { source: '=news' },
  annotator: 'li',
  entities: [{ id: 't1', label: 'Place', start: 3, end: 5, text: '甲县' }],
  events: [
    {
      id: 'e1',
      type: 'Quake',
      trigger: { start: 5, end: 7, text: '地震' },
      arguments: [{ role: 'Where', start: 3, end: 5, text: '甲县', ref: 't1' }],
    },
  ],
  relations: [],
}

test('labels are inferred, and a document comes back exactly as it went in', async () => {
  const { projectId } = await lab.project({ labels: [] })
  expect((await add(projectId, [report])).report).toMatchObject({
    documents: 1,
    sets: 1,
    marks: 3,
    annotators: ['li'],
    newLabels: ['Place', 'Quake', 'Where'],
    formats: ['jsonl'],
  })
  expect(await exportLines(lab.admin, { projectId })).toEqual([{ ...report, spanloop: 1 }])
  expect((await lab.admin.api.projects.get({ projectId })).progress).toMatchObject({ documents: 1, complete: 1 })
})

test('a broken line blocks everything until it is skipped, without a second upload', async () => {
  const { projectId } = await lab.project({ labels: [] })
  const [first, second] = texts(2)
  const target = await upload(lab.admin, projectId, {
    'b.jsonl': `${jsonl([withPlace(first!), withPlace(second!, 'li', 99)])}{"text":\n`,
  })
  expect(await runImport(lab.admin, target)).toMatchObject({
    state: 'blocked',
    report: { problemCount: 2, problems: [{ code: 'span.outsideText', file: 'b.jsonl', line: 2 }, { line: 3 }] },
  })
  expect(await total(projectId)).toBe(0)
  expect((await lab.admin.api.schema.get({ projectId })).labels).toEqual([])
  expect(await runImport(lab.admin, target, { skipBroken: true })).toMatchObject({
    state: 'done',
    report: { documents: 1 },
  })
  expect(await total(projectId)).toBe(1)
})

test('a preview adds nothing, and a folder comes in in natural order without its hidden files', async () => {
  const { projectId } = await lab.project()
  const target = await upload(lab.admin, projectId, {
    'f/10.txt': '第十篇。',
    'f/2.txt': '第二篇。',
    'f/.DS_Store': '\0\0\0\u0001Bud1',
    '../../up.txt': '上一层。',
  })
  expect(await runImport(lab.admin, target, { preview: true })).toMatchObject({
    state: 'previewed',
    report: { sample: [{ text: '上一层。' }, { text: '第二篇。' }, { text: '第十篇。' }] },
  })
  expect(await total(projectId)).toBe(0)
  await runImport(lab.admin, target)
  expect(await total(projectId)).toBe(3)
})

test('the same file twice adds nothing, and neither does its export', async () => {
  const lines = [
    ...texts(3).map(line => withPlace(line)),
    { text: '没有编号。' },
    { ...withPlace({ text: '乙市地震。' }), status: 'suggested' },
  ]
  const { projectId } = await lab.project({ lines })
  const before = await exportLines(lab.admin, { projectId, content: 'everything' })
  for (const again of [lines, before])
    expect((await add(projectId, again)).report).toMatchObject({ documents: 0, sets: 0, duplicates: 5 })
  expect(await exportLines(lab.admin, { projectId, content: 'everything' })).toEqual(before)
})

test("a second annotator's file joins the first's documents, and replaces no one's work", async () => {
  const { projectId, ids } = await lab.project({ lines: texts(3) })
  await finish(lab.admin, projectId, ids[0]!, [entity('mine', 0, 1)])
  await lab.admin.api.documents.open({ projectId, documentId: ids[1]! })
  expect(
    (
      await add(
        projectId,
        texts(3).map(line => withPlace(line)),
      )
    ).report,
  ).toMatchObject({ sets: 2, notes: [{ code: 'import.alreadyLabelled', values: { count: 1 } }] })
  await add(
    projectId,
    texts(3).map(line => withPlace(line)),
    { annotator: 'wang' },
  )
  const lines = await exportLines(lab.admin, { projectId, content: 'finished' })
  expect(lines.map(line => `${line.annotator} ${line.entities[0].end}`)).toEqual([
    'admin 1',
    'wang 2',
    'admin 2',
    'wang 2',
    'admin 2',
    'wang 2',
  ])
})

test('ids that clash are refused within a file, and kept apart between files', async () => {
  const { projectId } = await lab.project()
  const clash = await add(projectId, [
    { id: 1, text: '甲' },
    { id: 1, text: '乙' },
    withPlace({ text: '丙县' }),
    withPlace({ text: '丙县' }, undefined, 1),
  ])
  expect(clash.report?.problems).toMatchObject([
    { code: 'import.idReused', line: 2 },
    { code: 'import.twoAnswers', line: 4 },
  ])
  const files = { 'a.jsonl': jsonl([{ id: 1, text: '甲' }]), 'b.jsonl': jsonl([{ id: 1, text: '乙' }]) }
  await importFiles(lab.admin, projectId, files)
  await importFiles(lab.admin, projectId, files)
  expect((await lab.admin.api.documents.list({ projectId })).items.map(item => item.name)).toEqual(['1', '1~2'])
})

test('labels can come in as suggestions, which finish nothing', async () => {
  const { projectId } = await lab.project()
  const { id } = await add(projectId, [withPlace(texts(1)[0]!, 'li')], { labelsAs: 'suggestions' })
  const [item] = await lab.admin.api.queue.next({ projectId })
  expect(item?.document).toMatchObject({
    set: { marks: [] },
    suggestions: [{ source: id, marks: [{ label: 'place' }] }],
  })
  expect(await exportLines(lab.admin, { projectId })).toEqual([])
})

test('an import that is cut off while writing leaves nothing, and can be started again', async () => {
  const { projectId } = await lab.project({ lines: texts(2, 7), labels: [] })
  const target = await upload(lab.admin, projectId, {
    'big.jsonl': jsonl([...texts(2, 7), ...texts(3000)].map(line => withPlace(line))),
  })
  await lab.admin.api.imports.start(target)
  await expect(
    lab.admin.api.imports.start(await upload(lab.admin, projectId, { 'c.txt': '丙' })),
  ).rejects.toMatchObject(refused('import.busy'))
  await eventually(async () => expect((await lab.admin.api.imports.get(target)).progress?.stage).toBe('write'))
  expect((await lab.admin.api.projects.get({ projectId })).progress).toMatchObject({ documents: 2, complete: 0 })
  await lab.restart(async () => {
    // A killed server cannot record that its import stopped.
    const db = openDatabase(lab.dataDir, 'write')
    await sql`update imports set state = 'running', failure = null where id = ${target.importId}`.execute(db)
    await db.destroy()
  })
  expect(await lab.admin.api.imports.get(target)).toMatchObject({
    state: 'failed',
    failure: { code: 'import.interrupted' },
  })
  expect(await exportLines(lab.admin, { projectId, content: 'everything' })).toMatchObject([
    { text: expect.any(String) },
    { text: expect.any(String) },
  ])
  expect((await lab.admin.api.schema.get({ projectId })).labels).toEqual([])

  expect(await runImport(lab.admin, target)).toMatchObject({ state: 'done', report: { documents: 3000, sets: 3002 } })
  await expect(lab.admin.api.projects.delete({ projectId, name: 'other' })).rejects.toMatchObject(
    refused('project.wrongName'),
  )
  await lab.admin.api.projects.delete({ projectId, name: '灾情 reports' })
  await expect(total(projectId)).rejects.toMatchObject(refused('request.notFound'))
})

test('a preview draws the labels, and they can come in as gold', async () => {
  const { projectId } = await lab.project({ labels: [] })
  const target = await upload(lab.admin, projectId, { 'a.jsonl': jsonl([report]) })
  const preview = (await runImport(lab.admin, target, { preview: true })).report!
  expect(preview).toMatchObject({
    spanLabels: ['Place', 'Quake'],
    columns: ['source'],
    sample: [{ name: 'd1', text: report.text }],
  })
  expect(preview.sample[0]!.marks.map(mark => labelName(preview.schema, mark.label))).toEqual([
    'Place',
    'Quake',
    'Where',
  ])
  await runImport(lab.admin, target, { labelsAs: 'gold' })
  expect(await exportLines(lab.admin, { projectId })).toMatchObject([{ gold: true }])
})

test('the compact map that recognises documents behaves as a Map does', () => {
  const [compact, plain] = [new CompactMap(), new Map<string, number>()]
  for (let i = 1; i <= 30_000; i++) for (const map of [compact, plain]) map.set(`键${(i * 7) % 20_011}`, i)
  const keys = Array.from({ length: 21_000 }, (_, i) => `键${i}`)
  expect(keys.map(key => compact.get(key))).toEqual(keys.map(key => plain.get(key)))
})

test('the clean-up counts each of its steps, and drops nothing unasked', async () => {
  const { projectId } = await lab.project()
  const lines = ['甲县地震。短。', '甲县地震。短。', '今天天气很好。'].map((text, id) => ({ id, text }))
  expect((await add(projectId, lines, { preview: true })).report?.documents).toBe(3)
  expect(
    (await add(projectId, lines, { duplicates: 'exact', keywords: ['地震'], sentences: true, minLength: 3 })).report,
  ).toMatchObject({
    documents: 1,
    cleanUp: { exactDuplicates: 1, withoutKeyword: 1, cut: 1, sentences: 2, tooShort: 1 },
  })
})

test("a labelled folder's licence is not taken for a document", async () => {
  const { projectId } = await lab.project()
  const files = {
    'corpus/a.txt': '甲县地震。',
    'corpus/a.ann': 'T1\tPlace 0 2\t甲县\n',
    'corpus/LICENSE': 'Free for any use.',
  }
  expect((await importFiles(lab.admin, projectId, files)).report).toMatchObject({ documents: 1, marks: 1 })
})
