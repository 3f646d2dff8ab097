import fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { addition, type Mark, replacement, type Sheet } from '#core'
import { entity, type Lab, startLab, texts } from '../../../server/test/support.ts'
import { Desk, type Ticket } from '../src/editor/model/desk.ts'
import { type Line, labels, projectWith, type Tab } from './editor-support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

const adding = (id: string, start = 0, label?: string) => ({ edits: [addition(entity(id, start, start + 1, label))] })
const idsOf = (marks: Sheet) => marks.map(mark => mark.id).sort()
const shown = (tab: Tab, id: string) => tab.outbox.store.getState().documents.get(id)!.set

async function twoDocuments() {
  const project = await projectWith(lab, '甲县发生地震，三人受伤，道路中断，学校停课。', '乙市出现暴雨。')
  const [a, b] = project.ids as [string, string]
  const tab = await project.tab()
  for (const id of [a, b]) await tab.edit(id)
  return { ...project, a, b, first: tab }
}

test('changes made offline survive a reload and are then saved once', async () => {
  const { first, tab, a, saved } = await twoDocuments()
  first.line = 'down'
  first.outbox.push(a, adding('x'))
  first.outbox.push(a, { ...adding('y', 1), status: 'finished' })
  expect(await first.settle()).toMatchObject({ trouble: { code: 'server.unreachable' }, waiting: { length: 2 } })

  const reloaded = await tab()
  reloaded.line = 'down'
  expect((await reloaded.outbox.recall(a))?.set).toMatchObject({
    status: 'finished',
    marks: [{ id: 'x' }, { id: 'y' }],
  })
  reloaded.line = 'up'
  expect(await reloaded.settle()).toMatchObject({ waiting: [] })
  expect(await saved(a)).toMatchObject({ revision: 2, status: 'finished', marks: { length: 2 } })
})

test('a full disk is reported, and what it could not take is stored once it can', async () => {
  const { first, tab, a } = await twoDocuments()
  await first.settle()
  Object.assign(first, { line: 'down', diskFull: true })
  first.outbox.push(a, adding('x'))
  expect(await first.settle()).toMatchObject({ storageFailed: true, waiting: { length: 1 } })
  first.diskFull = false
  first.outbox.push(a, adding('y', 1))
  expect(await first.settle()).toMatchObject({ storageFailed: false })
  expect(idsOf((await (await tab()).outbox.recall(a))!.set.marks)).toEqual(['x', 'y'])
})

test('whatever the network and two tabs do, every change is saved exactly once', async () => {
  const anyLine = fc.constantFrom<Line>('up', 'down', 'deaf')
  const step = fc.record({
    who: fc.nat(1),
    line: anyLine,
    next: fc.constantFrom('go on', 'settle', 'listen', 'reload'),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 14, size: 'max' }), async steps => {
      const { first, tab, a, saved } = await twoDocuments()
      const tabs = [first, await tab()]
      await tabs[1]!.edit(a)
      for (const [i, { who, line, next }] of steps.entries()) {
        const own = tabs[who]!
        own.line = line
        own.outbox.push(a, adding(`m${i}`, i))
        if (next === 'listen') await own.outbox.sync(tabs[1 - who]!.announced.splice(0))
        if (next === 'settle' || next === 'reload') await own.settle()
        if (next === 'reload') {
          own.line = 'down'
          tabs[who] = await tab()
          await tabs[who].outbox.recall(a)
        }
        expect(idsOf(shown(tabs[who]!, a).marks)).toContain(`m${i}`)
      }
      for (const own of tabs) {
        own.line = 'up'
        expect((await own.settle()).waiting).toEqual([])
      }
      const set = await saved(a)
      expect([set.revision, set.marks.length]).toEqual([steps.length, steps.length])
      for (const own of tabs) {
        await own.outbox.sync([a])
        expect(idsOf(shown(own, a).marks)).toEqual(idsOf(set.marks))
      }
    }),
    { numRuns: 15 },
  )
})

describe('a refused change', () => {
  test('is kept, holds up only its own document, and can be given up', async () => {
    const { first, a, b, saved, projectId } = await twoDocuments()
    const removed = labels.map(label => (label.id === 'person' ? { ...label, removed: true } : label))
    await lab.admin.api.schema.update({ projectId, baseRevision: first.schema.revision, labels: removed })
    first.outbox.push(a, adding('gone', 0, 'person'))
    first.outbox.push(a, adding('later', 1))
    first.outbox.push(b, adding('other'))
    const { waiting } = await first.settle()
    expect(waiting.map(entry => entry.refused?.code)).toEqual(['label.removed', undefined])
    expect([idsOf((await saved(a)).marks), idsOf((await saved(b)).marks)]).toEqual([[], ['other']])

    await first.outbox.discard(waiting[0]!)
    expect((await first.settle()).waiting).toEqual([])
    expect(idsOf((await saved(a)).marks)).toEqual(['later'])
  })

  test("never overwrites another tab's, unless the annotator says so", async () => {
    const { first, tab, a, saved } = await twoDocuments()
    first.outbox.push(a, adding('x'))
    await first.settle()
    const second = await tab()
    await second.edit(a)
    const before = entity('x', 0, 1)
    const change = (own: Tab, after: Mark) => own.outbox.push(a, { edits: [replacement(before, after)] })
    change(first, entity('x', 0, 2))
    await first.settle()
    change(second, entity('x', 0, 1, 'person'))
    const [refused] = (await second.settle()).waiting
    expect(refused?.refused?.code).toBe('edit.conflict')
    expect(shown(second, a).marks).toEqual([entity('x', 0, 2)])

    await second.outbox.retry(refused!, true)
    await second.settle()
    expect((await saved(a)).marks).toEqual([entity('x', 0, 1, 'person')])
  })

  test('that spoils a whole request is singled out', async () => {
    const { first, a, b, saved } = await twoDocuments()
    first.line = 'down'
    first.outbox.push(a, { verdicts: { ['k'.repeat(5000)]: 'rejected' } })
    first.outbox.push(b, adding('fine'))
    await first.settle()
    first.line = 'up'
    expect((await first.settle()).waiting).toMatchObject([{ documentId: a, refused: {} }])
    expect(idsOf((await saved(b)).marks)).toEqual(['fine'])
  })
})

describe('the desk', () => {
  async function deskOf(tab: Tab, projectId: string, memory: { tickets: readonly Ticket[] }) {
    const desk = new Desk({
      outbox: tab.outbox,
      next: (count, except) => tab.api.queue.next({ projectId, count, except: [...except] }),
      kept: memory.tickets,
      keep: tickets => Object.assign(memory, { tickets }),
    })
    const current = () => desk.store.getState().current?.id
    async function finish() {
      const id = current()!
      tab.outbox.push(id, { status: 'finished' })
      await desk.advance()
      return id
    }
    await desk.advance()
    return { desk, current, finish }
  }
  const queueOf = (count: number) => projectWith(lab, ...texts(count).map(line => line.text))

  test('hands out each document once, and goes back', async () => {
    const { tab, projectId, ids } = await queueOf(9)
    const { desk, current, finish } = await deskOf(await tab(), projectId, { tickets: [] })
    const done = [await finish()]
    const second = current()
    await desk.back()
    expect(current()).toBe(done[0])
    await desk.advance()
    expect(current()).toBe(second)
    while (current()) done.push(await finish())
    expect([done.sort(), desk.store.getState().idle]).toEqual([ids.toSorted(), 'empty'])
  })

  test('reserves nothing for someone who only looks at a document', async () => {
    const { tab, projectId, ids } = await queueOf(5)
    const own = await tab()
    const desk = new Desk({
      outbox: own.outbox,
      next: count => own.api.queue.next({ projectId, count }),
      kept: [],
      keep: () => undefined,
    })
    await desk.open(ids[0]!)
    await desk.restock(0)
    expect(desk.store.getState().ahead).toEqual([])
    desk.begin()
    await desk.restock(0)
    expect(desk.store.getState().ahead).not.toEqual([])
  })

  test('goes on offline, after a reload too, and says when it has run out', async () => {
    const { tab, projectId } = await queueOf(9)
    const memory = { tickets: [] }
    const online = await tab()
    await (await deskOf(online, projectId, memory)).desk.restock(5)
    await online.settle()

    const offline = Object.assign(await tab(), { line: 'down' as const })
    const { desk, current, finish } = await deskOf(offline, projectId, memory)
    const done = new Set<string>()
    while (current()) done.add(await finish())
    expect([done.size, desk.store.getState().idle]).toMatchObject([6, { code: 'server.unreachable' }])
  })
})
