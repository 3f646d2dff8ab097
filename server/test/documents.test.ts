import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import type { BulkAction, Inputs } from '#api'
import { addition, type Mark, removal, replacement } from '#core'
import {
  act,
  change,
  entity,
  exportLines,
  finish,
  importFiles,
  jsonl,
  type Lab,
  labels,
  type Person,
  refused,
  startLab,
  texts,
  withPlace,
} from './support.ts'

let lab: Lab
let li: Person
beforeAll(async () => {
  lab = await startLab()
  li = await lab.invite((await lab.project()).projectId, 'annotator', 'li')
})
afterAll(() => lab.close())

async function open(seed: Parameters<Lab['project']>[0]) {
  const { projectId, ids } = await lab.project(seed)
  await lab.invite(projectId, 'annotator', li)
  return {
    projectId,
    ids,
    numbers: async (filter: Omit<Inputs['documents']['list'], 'projectId'>, who = lab.admin) =>
      (await who.api.documents.list({ projectId, ...filter })).items.map(item => item.number),
    bulk: async (selection: Inputs['documents']['bulk']['selection'], action: BulkAction) =>
      (await lab.admin.api.documents.bulk({ projectId, selection, action })).changed,
    queue: async (who: Person) =>
      (await who.api.queue.next({ projectId, count: 20 })).map(
        ({ document, reason }) => `${document.number} ${reason}`,
      ),
  }
}

test('search finds Chinese at any character, and words by their beginning', async () => {
  const lines = ['甲县发生7级地震，𠮷田受伤。', '地面震动', 'Flooding in St. Louis: NEAR record', 'Louis near St'].map(
    text => ({ text }),
  )
  await lab.project({ lines: [{ text: '别的项目也有地震。' }] })
  const { numbers } = await open({ lines })
  const cases = {
    地震: [1],
    震: [1, 2],
    '７级': [1],
    生7级地: [1],
    𠮷: [1],
    '地 动': [2],
    震地: [],
    FLOOD: [3],
    '"st louis"': [3],
    'NEAR louis': [3, 4],
    '" OR * (': [],
    '%': [],
  }
  for (const [query, found] of Object.entries(cases)) expect(await numbers({ query }), query).toEqual(found)
})

test('search agrees with looking through the texts', async () => {
  const chinese = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'地震火𠮷'), minLength: 1, maxLength })
  const all = [
    ...new Set(fc.sample(fc.array(chinese(5), { minLength: 1, maxLength: 3 }), 40).map(runs => runs.join('，'))),
  ]
  const { numbers } = await open({ lines: all.map(text => ({ text })) })
  await fc.assert(
    fc.asyncProperty(chinese(3), async query => {
      const found = await numbers({ query })
      // A phrase is also found across punctuation, where its characters happen to line up.
      expect(found).toEqual(expect.arrayContaining(all.flatMap((text, i) => (text.includes(query) ? i + 1 : []))))
      for (const number of found) expect(all[number - 1]!.replaceAll('，', '')).toContain(query)
    }),
    { numRuns: 25 },
  )
})

test("filters and sorting work, and tell an annotator nothing of others' labels", async () => {
  const [a, b, c] = texts(3)
  const { projectId, ids, numbers } = await open({
    lines: [
      { ...withPlace(a!, 'wang'), meta: { year: 2008, source: '5%_' } },
      { ...b, meta: { year: 20080, source: '5abc' } },
      { text: `${c!.text}较长` },
    ],
  })
  await finish(li, projectId, ids[1]!, [{ ...entity('a', 0, 2, 'river'), origin: { kind: 'model', edited: true } }])
  expect(await numbers({ label: 'place' })).toEqual([1])
  expect(await numbers({ label: 'place' }, li)).toEqual([])
  expect(await numbers({ origin: 'model' }, li)).toEqual([2])
  expect(await numbers({ origin: 'edited' })).toEqual([2])
  expect(await numbers({ origin: 'manual' })).toEqual([1])
  expect(await numbers({ annotator: li.user.id, label: 'place' })).toEqual([])
  expect(await numbers({ state: 'pending' })).toEqual([3])
  expect(await numbers({ myStatus: 'none' }, li)).toEqual([1, 3])
  expect(await numbers({ metaKey: 'year', metaValue: '2008' })).toEqual([1])
  expect(await numbers({ metaKey: 'source', metaValue: '5%_' })).toEqual([1])
  expect(await numbers({ sort: 'length', descending: true, limit: 1 })).toEqual([3])
  expect(await numbers({ sort: 'updated', descending: true, limit: 1 })).toEqual([2])
  await lab.admin.api.schema.update({
    projectId,
    baseRevision: 1,
    labels: labels.map(label => (label.id === 'river' ? { ...label, mergedInto: 'place' } : label)),
  })
  expect(await numbers({ label: 'place' })).toEqual([1, 2])
})

test('an excluded document leaves the queue, the list and the corpus, until that is undone', async () => {
  const {
    projectId,
    ids: [documentId = ''],
    numbers,
    queue,
  } = await open({ lines: texts(1) })
  const exclude = (excluded: boolean) => li.api.documents.exclude({ projectId, documentId, excluded })
  await expect(exclude(true)).rejects.toMatchObject(refused('document.taken'))
  await queue(li)
  await exclude(true)
  expect([await queue(li), await numbers({}), await numbers({ state: 'excluded' })]).toEqual([[], [], [1]])
  await finish(li, projectId, documentId)
  expect((await lab.admin.api.exports.summary({ projectId })).leftOut).toEqual([
    { code: 'export.setAside', values: { count: 1 } },
  ])
  await exclude(false)
  expect(await exportLines(lab.admin, { projectId })).toHaveLength(1)
})

test('a mistaken import can be deleted, except where someone has worked', async () => {
  const { projectId, numbers, bulk } = await open({ lines: texts(2) })
  const { id: importId } = await importFiles(lab.admin, projectId, {
    'wrong.jsonl': jsonl(texts(3, 2).map(line => withPlace(line, 'wang'))),
  })
  await finish(lab.admin, projectId, (await lab.admin.api.documents.list({ projectId })).items[3]!.id)
  await expect(bulk({ imprtId: importId } as object, { kind: 'delete' })).rejects.toMatchObject(
    refused('request.invalid'),
  )
  expect(await bulk({ importId }, { kind: 'delete' })).toBe(2)
  expect(await numbers({ query: '地震' })).toEqual([1, 2, 4])
  expect((await lab.admin.api.projects.get({ projectId })).progress).toMatchObject({ documents: 3, complete: 1 })
})

test('a manager assigns by hand, takes it back, and reopens finished work', async () => {
  const { projectId, ids, bulk, queue } = await open({ lines: [texts(2)[0]!, withPlace(texts(2)[1]!, 'wang')] })
  const userId = li.user.id
  await expect(bulk(ids, { kind: 'assign', userId: 'stranger' })).rejects.toMatchObject(refused('project.notMember'))
  expect([await bulk(ids, { kind: 'assign', userId }), await bulk(ids, { kind: 'assign', userId })]).toEqual([2, 0])
  lab.skip(20 * 24 * 3_600_000)
  expect([await queue(lab.admin), await queue(li)]).toEqual([[], ['1 assigned', '2 assigned']])
  await bulk([ids[1]!], { kind: 'unassign', userId })
  await finish(li, projectId, ids[0]!, [entity('a', 0, 2)])
  expect([await queue(lab.admin), await queue(li)]).toEqual([[], []])

  expect(await bulk({}, { kind: 'reopen' })).toBe(1)
  expect([await queue(lab.admin), await queue(li)]).toEqual([[], ['1 assigned']])
  await bulk([ids[1]!], { kind: 'annotators', count: 2 })
  expect(await queue(lab.admin)).toEqual(['2 overlap'])
})

test('everyone gets practice documents first, and they have their own agreement', async () => {
  const { projectId, ids, bulk, queue } = await open({ lines: texts(3) })
  await bulk([ids[2]!], { kind: 'practice', practice: true })
  for (const who of [li, lab.admin]) {
    expect((await queue(who))[0]).toBe('3 practice')
    await finish(who, projectId, ids[2]!, [entity('a', 0, 2)])
  }
  expect((await lab.admin.api.agreement.report({ projectId })).documents).toBe(0)
  expect((await lab.admin.api.agreement.report({ projectId, practice: true })).documents).toBe(1)
  await expect(lab.admin.api.training.start({ projectId, mode: 'quick' })).rejects.toMatchObject(
    refused('run.noExamples'),
  )
})

test('after a label is added, finished documents can be sent back for a recheck', async () => {
  const { projectId, ids, numbers, bulk, queue } = await open({ lines: texts(2) })
  await finish(li, projectId, ids[0]!)
  await lab.admin.api.schema.update({
    projectId,
    baseRevision: 1,
    labels: [...labels, { id: 'town', kind: 'entity', name: 'Town', since: 0 }],
  })
  await finish(li, projectId, ids[1]!)
  expect([await numbers({ unknownLabel: 'town' }), await numbers({ unknownLabel: 'place' })]).toEqual([[1], []])
  await bulk({ unknownLabel: 'town' }, { kind: 'recheck' })
  await act(li, projectId, ids[0]!, { edits: [addition(entity('a', 0, 2, 'town'))] })
  expect(await queue(li)).toEqual(['1 recheck'])
  await finish(li, projectId, ids[0]!)
  expect([await queue(li), await numbers({ unknownLabel: 'town' })]).toEqual([[], []])
})

test('a sentence cut from a longer text comes with its neighbours', async () => {
  const { projectId } = await open({})
  await importFiles(lab.admin, projectId, { 'a.txt': '😀一。二！三？四。', 'b.txt': '五。' }, { sentences: true })
  const { items } = await lab.admin.api.documents.list({ projectId })
  expect(await li.api.documents.open({ projectId, documentId: items[2]!.id })).toMatchObject({
    text: '三？',
    neighbours: { before: ['😀一。', '二！'], after: ['四。'] },
  })
})

test("correcting the text moves everyone's spans, even those still on their way", async () => {
  const line = { id: 'd', text: '假县地震，乙河决口。' }
  const {
    projectId,
    ids: [documentId = ''],
    numbers,
  } = await open({
    lines: [
      withPlace(line, 'wang'),
      { ...line, status: 'suggested', entities: [{ label: 'River', start: 5, end: 7 }] },
    ],
    settings: { annotatorsPerDocument: 2, unassistedShare: 0 },
  })
  const quake: Mark = { id: 'e', kind: 'event', label: 'quake', span: { start: 2, end: 4 } }
  await act(li, projectId, documentId, { edits: [addition(quake)], verdicts: { 'river@5-7': 'rejected' } })
  const correct = (textRevision: number, start: number, end: number, insert: string) =>
    lab.admin.api.documents.correctText({ projectId, documentId, textRevision, start, end, insert })
  await expect(correct(0, 2, 4, '')).rejects.toMatchObject({
    problem: { code: 'text.breaksAnnotation', values: { label: 'Quake', annotator: 'li' } },
  })
  await correct(0, 0, 1, '😀甲')
  await expect(correct(0, 0, 1, '乙')).rejects.toMatchObject(refused('text.stale'))

  const late = change({
    edits: [addition(entity('r', 5, 7, 'river')), replacement(quake, { ...quake, attributes: { past: true } })],
    status: 'finished',
  })
  expect(
    await li.api.changes.send({ projectId, changes: [{ documentId, textRevision: 0, change: late }] }),
  ).toMatchObject({ results: [{ outcome: 'applied' }], sets: [{ textRevision: 1 }] })
  expect(await li.api.documents.open({ projectId, documentId })).toMatchObject({
    set: { verdicts: { 'river@6-8': 'rejected' } },
    suggestions: [{ marks: [{ span: { start: 6 } }] }],
  })
  const exported = await exportLines(lab.admin, { projectId, content: 'finished' })
  expect(exported).toMatchObject([
    { entities: [{ text: '乙河' }], events: [{ trigger: { text: '地震' } }] },
    { entities: [{ text: '😀甲县' }] },
  ])
  expect([await numbers({ query: '甲县' }), await numbers({ query: '假县' })]).toEqual([[1], []])

  const again = (lines: object[]) => importFiles(lab.admin, projectId, { 'a.jsonl': jsonl(lines) })
  expect((await again(exported)).report).toMatchObject({ documents: 0, sets: 0 })
  expect((await again([withPlace(line, 'zhao')])).report?.problems).toMatchObject([{ code: 'import.textCorrected' }])
})

test('history says who changed what, and any earlier state can be restored, across a correction', async () => {
  const {
    projectId,
    ids: [documentId = ''],
  } = await open({ lines: texts(1) })
  const target = { projectId, documentId }
  const [first, second] = [entity('a', 0, 2), entity('b', 2, 4)]
  await act(li, projectId, documentId, { edits: [addition(first)] })
  await act(li, projectId, documentId, { edits: [...removal([first], ['a']), addition(second)] })
  await finish(lab.admin, projectId, documentId)
  await lab.admin.api.documents.correctText({ ...target, textRevision: 0, start: 0, end: 0, insert: '讯：' })

  expect((await lab.admin.api.history.list(target)).total).toBe(5)
  expect((await li.api.history.list(target)).items).toMatchObject([
    { by: { name: 'admin' }, correction: { insert: '讯：' } },
    { revision: 2 },
    { by: { name: 'li' }, change: { edits: [{ after: { span: { start: 2 } } }] } },
  ])
  expect((await li.api.history.restore({ ...target, revision: 1 })).marks).toEqual([entity('a', 2, 4)])
  expect((await lab.admin.api.history.restore({ ...target, owner: li.user.id, revision: 3 })).marks).toEqual([
    entity('b', 4, 6),
  ])
  for (const owner of [lab.admin.user.id, 'gold'])
    await expect(li.api.history.restore({ ...target, owner, revision: 0 })).rejects.toMatchObject(
      refused('access.denied'),
    )
})
