import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  checkMarks,
  contentKey,
  dependenciesOf,
  indexMarks,
  isNode,
  type Mark,
  mapIds,
  marksOf,
  type Sheet,
} from '#core'
import { type Assistant, costOf, labelDocument } from '#learning'
import { argument, context, entity, event, relation, schema, sheet } from '../../core/test/sample.ts'

const offering =
  (marks: Sheet): Assistant =>
  async () => [{ origin: { kind: 'model' }, marks }]
const countsFor = async (gold: Sheet, suggested: Sheet) => {
  const { counts } = await labelDocument(context, gold, offering(suggested))
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0))
}

/** All that a sheet says, with each event's own links, so that two events on one trigger are told apart. */
function statementsOf(marks: Sheet) {
  const index = indexMarks(marks)
  const keyOf = (mark: Mark) => contentKey(schema, mark, index)
  const owns = (mark: Mark, link: Mark) =>
    link.kind === 'argument' ? link.event === mark.id : dependenciesOf(link).includes(mark.id)
  const linksOf = (mark: Mark) => marks.filter(link => owns(mark, link)).map(keyOf)
  return marks.map(mark => JSON.stringify([keyOf(mark), linksOf(mark).sort(), isNode(mark) && mark.attributes])).sort()
}

const span = fc.tuple(fc.nat(5), fc.nat(2)).map(([start, more]) => ({ start, end: start + 1 + more }))
const broken = { start: 0, end: 4, fragments: [0, 3].map(start => ({ start, end: start + 1 })) }
const anySpan = fc.oneof({ weight: 9, arbitrary: span }, fc.constant(broken))
const end = fc.nat(5).map(String)
const of = (kind: string, ...labels: string[]) => ({ kind: fc.constant(kind), label: fc.constantFrom(...labels) })
const attributes = fc.constantFrom(undefined, undefined, { negated: true })
const anyNode = fc.oneof(
  fc.record({ ...of('entity', 'Place', 'Person'), span: anySpan }),
  fc.record({ ...of('event', 'Quake', 'Injury'), span: anySpan, attributes }),
)
const filler = fc.oneof(fc.record({ span: anySpan }), fc.record({ ref: end }))
const anyLink = fc.oneof(
  { weight: 3, arbitrary: fc.record({ ...of('argument', 'Where', 'When'), event: end, filler }) },
  { weight: 2, arbitrary: fc.record({ ...of('relation', 'Causes', 'Near'), from: end, to: end }) },
  fc.record(of('class', 'News')),
)
const validSheet = fc
  .tuple(fc.array(anyNode, { minLength: 2, maxLength: 6 }), fc.array(anyLink, { maxLength: 30, size: 'max' }))
  .map(parts => {
    const kept: Mark[] = []
    for (const mark of parts.flat().map((each, i) => ({ ...each, id: String(i) }) as Mark))
      if (!checkMarks(context, [...kept, mark])) kept.push(mark)
    return kept
  })

test('whatever is suggested, and without suggestions, the annotator ends at exactly the gold', () =>
  fc.assert(
    fc.asyncProperty(validSheet, validSheet, fc.boolean(), async (gold, noise, alsoRight) => {
      const sources = [noise, ...(alsoRight ? [gold] : [])].map(marks => ({ marks }))
      for (const assistant of [undefined, async () => sources]) {
        const { set } = await labelDocument(context, gold, assistant)
        expect(statementsOf(set.marks)).toEqual(statementsOf(gold))
      }
    }),
    { numRuns: 150 },
  ))

test('by hand a span costs 2, a link 3 and a class 1', async () => {
  expect(costOf((await labelDocument(context, sheet)).counts)).toBe(4 * 2 + 4 * 3 + 1)
})

test('right suggestions cost their reading and one "accept all"', async () => {
  const renamed = sheet.map(mark => mapIds(mark, id => `other ${id}`))
  expect(await countsFor(sheet, renamed)).toEqual({ read: sheet.length, acceptAll: 1 })
  expect(costOf({ read: 4, acceptAll: 1 })).toBe(2)
})

test('a near miss is corrected, which accepts it', async () => {
  const [gold, longer] = [[entity('a', 'Place', 0)], { start: 0, end: 3 }]
  expect(await countsFor(gold, [entity('a', 'Person', 0)])).toEqual({ read: 1, relabel: 1 })
  expect(await countsFor(gold, [{ ...gold[0]!, span: longer }])).toEqual({ read: 1, boundary: 1 })
  expect(await countsFor(gold, [entity('a', 'Place', 5)])).toEqual({ read: 1, reject: 1, span: 1 })
})

test('a wrong event goes with its arguments, which have still been read', async () => {
  const suggested = [event('e', 'Quake', 2), argument('a', 'Where', 'e', 0), argument('b', 'When', 'e', 4)]
  expect(await countsFor([], suggested)).toEqual({ read: 3, reject: 1 })
})

test('a relation that points the wrong way is made again', async () => {
  const ends = [event('a', 'Quake', 0), event('b', 'Quake', 2)]
  const joined = (from: string, to: string) => [...ends, relation('r', 'Causes', from, to)]
  expect(await countsFor(joined('a', 'b'), joined('b', 'a'))).toEqual({ read: 3, link: 1 })
})

test('arguments that are suggested for a trigger made by hand are read and accepted', async () => {
  const { counts } = await labelDocument(context, [event('e', 'Quake', 2), argument('a', 'When', 'e', 4)], async set =>
    marksOf(set.marks, 'event').map(own => ({ given: [own.id], marks: [own, argument('a', 'When', own.id, 4)] })),
  )
  expect(counts).toEqual({ span: 1, read: 1, acceptAll: 1 })
})

test('gold that the editor would refuse is not counted', async () => {
  const overfull = [event('e', 'Quake', 2), argument('a', 'When', 'e', 4), argument('b', 'When', 'e', 6)]
  await expect(labelDocument(context, overfull)).rejects.toMatchObject({ problem: { code: 'role.tooMany' } })
})
