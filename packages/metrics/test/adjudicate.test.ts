import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  type AnnotationSet,
  addition,
  applyChange,
  checkMarks,
  emptySet,
  type Gesture,
  marksOf,
  type Sheet,
} from '#core'
import { adjudicate, choicesIn, gestureFor, judgeAgainst, majorityChoices, scoreAnnotators, settle } from '#metrics'
import { anySheet, argument, classOf, entity, event, relation, schema } from './fixtures.ts'

const lineUp = (...sheets: Sheet[]) =>
  adjudicate(
    schema,
    sheets.map(marks => ({ marks })),
  )
const differences = (a: Sheet, b: Sheet) =>
  judgeAgainst(schema, { marks: a })(b).filter(each => each.outcome !== 'hits')

test('sorts each difference by kind, entities and events first', () => {
  const shared = [event('q', 'Quake', 20, 22), event('f', 'Fire', 24, 26)]
  const first = [
    entity('a', 'Place', 0, 2),
    entity('b', 'Place', 4, 7),
    entity('c', 'Place', 9, 11),
    argument('q', 'Where', 0, 2),
    relation('Causes', 'q', 'f'),
  ]
  const second = [
    entity('b', 'Place', 4, 6),
    entity('c', 'Time', 9, 11),
    argument('q', 'When', 0, 2),
    relation('Causes', 'f', 'q'),
  ]
  const adjudication = lineUp([...shared, ...first], [...shared, ...second])
  expect(adjudication.disputes.map(dispute => dispute.kind)).toEqual(['missed', 'boundary', 'label', 'role', 'link'])
  expect(differences(shared, settle(adjudication).marks)).toEqual([])
})

test('two events on one trigger stay two, each with its own arguments', () => {
  const twins = (a: string, b: string) => [event(a, 'Quake', 0, 2), event(b, 'Quake', 0, 2)]
  const roles = [argument('x', 'Where', 4, 6), argument('y', 'Where', 8, 10)]
  const { marks, open } = settle(lineUp([...twins('x', 'y'), ...roles], [...twins('y', 'x'), ...roles]))
  expect(open).toEqual([])
  expect(marksOf(marks, 'event')).toHaveLength(2)
  expect(new Set(marksOf(marks, 'argument').map(mark => mark.event)).size).toBe(2)
})

test("an event's arguments come with it when it is chosen", () => {
  const first = [event('e', 'Quake', 1, 3), argument('e', 'Where', 5, 7)]
  const adjudication = lineUp(first, [event('e', 'Quake', 0, 3), argument('e', 'When', 9, 11)])
  const [dispute, ...others] = adjudication.disputes
  expect(others).toEqual([])
  expect(differences(first, settle(adjudication, { [dispute!.id]: 0 }).marks)).toEqual([])
})

test('a majority decides, and a tie stays open', () => {
  const adjudication = lineUp(
    [entity('a', 'Place', 0, 2), entity('b', 'Place', 5, 7), classOf('A')],
    [entity('a', 'Place', 0, 2), entity('b', 'Time', 5, 7), classOf('B')],
    [entity('c', 'Place', 12, 14), classOf('B')],
  )
  const { marks, open } = settle(adjudication, majorityChoices(adjudication))
  expect(differences([entity('a', 'Place', 0, 2), classOf('B')], marks)).toEqual([])
  expect(open.map(dispute => [dispute.span, dispute.options.length])).toEqual([[{ start: 5, end: 7 }, 3]])
})

test('a question about the arguments of a refused event is no longer open', () => {
  const quake = event('e', 'Quake', 0, 2)
  const adjudication = lineUp([quake, argument('e', 'Where', 4, 6)], [quake], [])
  expect(settle(adjudication).open).toHaveLength(2)
  expect(settle(adjudication, { [adjudication.disputes[0]!.id]: 1 })).toEqual({ marks: [], open: [] })
})

test('siding with one of two annotators every time gives their version', () => {
  fc.assert(
    fc.property(anySheet, anySheet, fc.nat(1), (first, second, who) => {
      const adjudication = lineUp(first, second)
      const choices = adjudication.disputes.map(({ id, options }) => [
        id,
        options.findIndex(option => option.annotators.includes(who)),
      ])
      const { marks, open } = settle(adjudication, Object.fromEntries(choices))
      expect(open).toEqual([])
      expect(differences(who === 0 ? first : second, marks)).toEqual([])
    }),
    { numRuns: 500 },
  )
})

test('any choices give a valid sheet', () => {
  fc.assert(
    fc.property(fc.array(anySheet, { minLength: 2, maxLength: 4 }), fc.infiniteStream(fc.nat(2)), (sheets, picks) => {
      const adjudication = lineUp(...sheets)
      const choices = Object.fromEntries(adjudication.disputes.map(({ id }) => [id, picks.next().value as number]))
      expect(checkMarks({ schema, textLength: 20 }, settle(adjudication, choices).marks)).toBeUndefined()
    }),
    { numRuns: 500 },
  )
})

function applied(gold: AnnotationSet, gesture: Gesture): AnnotationSet {
  const outcome = applyChange({ schema, textLength: 20 }, gold, {
    id: 'c',
    baseRevision: 0,
    schemaRevision: 1,
    ...gesture,
  })
  return outcome.ok ? outcome.set : expect.unreachable(outcome.problem.code)
}

test('the gold follows each choice, also a changed one, and remembers it', () => {
  fc.assert(
    fc.property(
      fc.array(anySheet, { minLength: 2, maxLength: 3 }),
      fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 12 }),
      (sheets, steps) => {
        const adjudication = lineUp(...sheets)
        let gold = applied(emptySet, gestureFor(schema, adjudication, emptySet, {}))
        for (const [which, option] of steps) {
          const ready = adjudication.disputes.filter(({ requires }) =>
            requires.every(id => gold.marks.some(mark => mark.id === id)),
          )
          const dispute = ready[which % ready.length]
          if (!dispute) break
          const pick = { [dispute.id]: option % dispute.options.length }
          gold = applied(gold, gestureFor(schema, adjudication, gold, pick))
          const choices = choicesIn(schema, adjudication, gold)
          expect(choices).toMatchObject(pick)
          expect(differences(settle(adjudication, choices).marks, gold.marks)).toEqual([])
        }
      },
    ),
    { numRuns: 300 },
  )
})

test("a reviewer's own annotations outlast later choices", () => {
  const adjudication = lineUp([entity('a', 'Place', 0, 2)], [])
  const own = entity('m1', 'Time', 5, 7)
  const begun = applied(emptySet, { edits: [addition(own)] })
  const gold = applied(begun, gestureFor(schema, adjudication, begun, { m1: 0 }))
  expect(differences([own, entity('a', 'Place', 0, 2)], gold.marks)).toEqual([])
})

test('scores each annotator against the gold and ranks their errors', () => {
  const gold = { marks: [entity('a', 'Place', 0, 2), entity('b', 'Place', 4, 6), entity('c', 'Time', 8, 10)] }
  const marks = [entity('a', 'Time', 0, 2), entity('b', 'Time', 4, 6)]
  const [li, wang] = scoreAnnotators(schema, [
    {
      gold,
      versions: [
        { annotator: 'wang', ...gold },
        { annotator: 'li', marks },
      ],
    },
  ])
  expect(wang).toMatchObject({ errors: [], tallies: { entity: { hits: 3, spurious: 0, missed: 0 } } })
  expect(li!.errors).toEqual([
    { layer: 'entity', kind: 'label', gold: 'Place', marked: 'Time', count: 2 },
    { layer: 'entity', kind: 'missed', gold: 'Time', marked: null, count: 1 },
  ])
})
