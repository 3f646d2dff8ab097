import { afterAll, beforeAll, expect, test } from 'vitest'
import { addition, groupBy } from '#core'
import type { Strategy } from '#learning'
import { openDatabase } from '../src/database/open.ts'
import { day, hour } from '../src/durations.ts'
import { reassignedAtOnce } from '../src/queue/reassign.ts'
import {
  act,
  change,
  entity,
  eventually,
  exportLines,
  finish,
  importFiles,
  jsonl,
  type Lab,
  type Person,
  refused,
  startLab,
  texts,
  withPlace,
} from './support.ts'

let lab: Lab
let li: Person
let wang: Person
beforeAll(async () => {
  lab = await startLab()
  const { projectId } = await lab.project()
  li = await lab.invite(projectId, 'annotator', 'li')
  wang = await lab.invite(projectId, 'annotator', 'wang')
})
afterAll(() => lab.close())

async function team(seed: Parameters<Lab['project']>[0]) {
  const { projectId, ids } = await lab.project(seed)
  for (const person of [li, wang]) await lab.invite(projectId, 'annotator', person)
  const take = async (who: Person, count = 1, except: string[] = []) =>
    (await who.api.queue.next({ projectId, count, except })).map(item => item.document.id)
  return { projectId, ids, take }
}

test.each([
  { annotatorsPerDocument: 1, overlapShare: 1, counts: [1] },
  { annotatorsPerDocument: 2, overlapShare: 1, counts: [2] },
  { annotatorsPerDocument: 3, overlapShare: 0.5, counts: [1, 3] },
])('people working at once get each document as often as asked: %j', async ({ counts, ...settings }) => {
  const { projectId, ids, take } = await team({ lines: texts(14), settings })
  async function work(who: Person) {
    const done: string[] = []
    for (let [id] = await take(who, 3); id; [id] = await take(who, 3)) {
      await finish(who, projectId, id)
      done.push(id)
    }
    return done
  }
  const handed = groupBy((await Promise.all([li, wang, lab.admin].map(work))).flat(), id => id)
  const { items } = await lab.admin.api.documents.list({ projectId })
  expect(ids.map(id => handed.get(id)?.length)).toEqual(items.map(item => item.wanted))
  expect([...new Set(items.map(item => item.finished))].sort()).toEqual(counts)
  expect((await li.api.training.news({ projectId })).progress).toMatchObject({ documents: 14, complete: 14 })
})

test('asking again gives the same documents, and prefetching gives the next', async () => {
  const { projectId, take } = await team({ lines: texts(9), settings: { strategy: 'random' } })
  const first = await take(li, 3)
  expect(await take(li, 3)).toEqual(first)
  const more = await take(li, 3, first.slice(0, 1))
  expect(more.slice(0, 2)).toEqual(first.slice(1))
  expect(first).not.toContain(more[2])
  await act(li, projectId, first[2]!, { edits: [addition(entity('a', 0, 2))] })
  expect(await li.api.queue.next({ projectId, count: 2 })).toMatchObject([
    { reason: 'resumed', document: { id: first[2] } },
    { reason: 'sample' },
  ])
})

test('the queue follows the strategy, and a near-duplicate waits until nothing else is left', async () => {
  const lines = texts(10)
  const reasonsIn = async (strategy: Strategy, more: object[] = []) => {
    const { projectId } = await team({ lines: [...lines, ...more], settings: { strategy } })
    const items = await li.api.queue.next({ projectId, count: 20 })
    return { numbers: items.map(item => item.document.number), reasons: items.map(item => item.reason) }
  }
  expect(await reasonsIn('inOrder')).toEqual({
    numbers: lines.map((_, i) => i + 1),
    reasons: Array(10).fill('ordered'),
  })
  const random = await reasonsIn('random')
  expect(random.reasons).toEqual(Array(10).fill('sample'))
  expect(random.numbers).not.toEqual(random.numbers.toSorted((a, b) => a - b))

  const copies = lines.map(({ text }) => ({ text: `${text} 完` }))
  // On a busy machine the queue draws at random rather than wait for the ranking.
  const { numbers, reasons } = await eventually(async () => {
    const served = await reasonsIn('informative', copies)
    expect(served.reasons[0]).toBe('diverse')
    return served
  })
  const originals = numbers.filter((_, i) => reasons[i] === 'diverse').map(number => number % 10)
  expect(originals.length).toBeGreaterThan(4)
  expect(new Set(originals).size).toBe(originals.length)
  expect(numbers).toHaveLength(20)
})

test('"more like this" reserves documents on the same subject, but no copy and none that is taken', async () => {
  const hail = texts(12, 2).map(({ text }) => ({ text: `冰雹砸坏大棚蔬菜，${text.slice(5)}` }))
  const { projectId, ids } = await team({ lines: [...hail, { text: `${hail[0]!.text} 完` }, ...texts(20)] })
  const like = async (who: Person) => who.api.queue.similar({ projectId, documentId: ids[0]!, count: 3 })
  const items = [...(await like(li)), ...(await like(wang))]
  expect(items).toMatchObject(Array(6).fill({ reason: 'similar', document: { editable: true } }))
  const numbers = new Set(items.map(item => item.document.number))
  expect([...numbers].filter(number => number > 1 && number <= hail.length)).toHaveLength(6)
  expect(await li.api.queue.next({ projectId, count: 3 })).toEqual(items.slice(0, 3))
  const { projectId: other } = await team({})
  await expect(li.api.queue.similar({ projectId: other, documentId: ids[0]! })).rejects.toMatchObject({ status: 404 })
})

test('skipped and abandoned work returns to the queue, and late work is still saved', async () => {
  const { projectId, take } = await team({ lines: texts(3) })
  const [skipped = '', begun = '', untouched = ''] = await take(li, 3)
  expect(await take(wang, 3)).toEqual([])
  expect(await wang.api.documents.open({ projectId, documentId: begun })).toMatchObject({ editable: false })
  const { results } = await wang.api.changes.send({
    projectId,
    changes: [{ documentId: begun, change: change({ status: 'finished' }) }],
  })
  expect(results).toMatchObject([{ problem: { code: 'document.taken' } }])

  await act(li, projectId, skipped, { status: 'skipped' })
  await act(li, projectId, begun, { edits: [addition(entity('a', 0, 2))] })
  for (const [pause, id] of [
    [0, skipped],
    [5 * hour, untouched],
    [3 * day, begun],
  ] as const) {
    lab.skip(pause)
    expect(await take(wang, 3)).toEqual([id])
    await finish(wang, projectId, id)
  }
  expect(await take(li, 3)).toEqual([])
  await finish(li, projectId, untouched)
})

test('removing someone frees their documents and keeps their work', async () => {
  const { projectId, take } = await team({ lines: texts(2) })
  const [done = '', held] = await take(li, 2)
  await finish(li, projectId, done, [entity('a', 0, 2)])
  await lab.admin.api.members.remove({ projectId, userId: li.user.id })
  expect(await take(wang, 2)).toEqual([held])
  expect(await exportLines(lab.admin, { projectId })).toMatchObject([{ annotator: 'li' }])
  await expect(take(li)).rejects.toMatchObject(refused('request.notFound'))
})

test('a second pass sends finished documents to someone else, who sees nothing of the first', async () => {
  const { projectId, take } = await team({})
  await importFiles(lab.admin, projectId, { 'li.jsonl': jsonl(texts(5).map(line => withPlace(line, 'li'))) })
  expect(await take(wang)).toEqual([])
  expect(await lab.admin.api.queue.secondPass({ projectId, count: 3 })).toEqual({ documents: 3 })
  await lab.admin.api.projects.update({ projectId, settings: { overlapShare: 0.5 } })
  expect(await take(li)).toEqual([])
  const items = await wang.api.queue.next({ projectId, count: 5 })
  expect(items).toMatchObject(Array(3).fill({ reason: 'overlap', document: { set: { marks: [] }, suggestions: [] } }))
  expect((await wang.api.documents.list({ projectId })).items.flatMap(item => item.work)).toEqual([])
})

test('a reviewer who is labelling a document is blind to it until they finish', async () => {
  const {
    projectId,
    ids: [documentId = ''],
  } = await team({ lines: [withPlace(texts(1)[0]!, 'li'), withPlace(texts(1)[0]!, 'wang', 1)] })
  const { api } = lab.admin
  await api.documents.open({ projectId, documentId })
  expect(await api.documents.sets({ projectId, documentId })).toHaveLength(2)
  expect((await api.agreement.disagreements({ projectId })).total).toBe(1)
  await act(lab.admin, projectId, documentId, { edits: [addition(entity('a', 0, 2))] })
  await expect(api.documents.sets({ projectId, documentId })).rejects.toMatchObject(refused('document.blind'))
  expect((await api.agreement.disagreements({ projectId })).total).toBe(0)
  await finish(lab.admin, projectId, documentId)
  expect(await api.documents.sets({ projectId, documentId })).toHaveLength(3)
})

test('a share of the doubly labelled documents comes without suggestions, the same for both people', async () => {
  const lines = texts(20).map(line => ({ ...withPlace(line), status: 'suggested' }))
  const { projectId } = await team({ lines, settings: { annotatorsPerDocument: 2, unassistedShare: 0.5 } })
  const served = async (who: Person) =>
    (await who.api.queue.next({ projectId, count: 20 })).map(item => item.document).sort((a, b) => a.number - b.number)
  const documents = await served(li)
  expect(await served(wang)).toEqual(documents)
  expect(new Set(documents.map(document => `${document.assisted} ${document.suggestions.length}`))).toEqual(
    new Set(['true 1', 'false 0']),
  )

  for (const { id } of documents) for (const who of [li, wang]) await finish(who, projectId, id, [entity('a', 0, 2)])
  const [layer] = (await lab.admin.api.agreement.report({ projectId })).layers
  expect(layer?.withoutSuggestions?.documents).toBe(documents.filter(document => !document.assisted).length)
  expect(layer?.withSuggestions?.documents).toBe(documents.filter(document => document.assisted).length)
})

test('a new number of annotators reaches every batch of documents, even if the server stops halfway', async () => {
  const count = 2 * reassignedAtOnce + 1
  const { projectId } = await lab.project({ lines: texts(count) })
  const places = async () => (await lab.admin.api.usage.dashboard({ projectId })).remaining
  await lab.admin.api.projects.update({ projectId, settings: { annotatorsPerDocument: 2 } })
  expect(await places()).toBe(2 * count)
  await lab.restart(async () => {
    const db = openDatabase(lab.dataDir, 'write')
    await db
      .updateTable('documents')
      .set({ wanted: 1 })
      .where('projectId', '=', projectId)
      .where('number', '>', reassignedAtOnce)
      .execute()
    await db.updateTable('projects').set({ reassignedTo: reassignedAtOnce }).where('id', '=', projectId).execute()
    await db.destroy()
  })
  await eventually(async () => expect(await places()).toBe(2 * count))
})
