import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  type AnnotationSet,
  acceptSuggestions,
  addition,
  applyChange,
  checkMarks,
  correctSuggestion,
  emptySet,
  type Gesture,
  invertGesture,
  type Mark,
  marksOf,
  rejectSuggestions,
  reviewSuggestions,
  type Schema,
  type Sheet,
  type Suggested,
} from '#core'

const schema: Schema = {
  revision: 1,
  labels: [
    { kind: 'entity', id: 'Place', name: 'Place', since: 1 },
    { kind: 'role', id: 'Where', name: 'Where', since: 1 },
    { kind: 'role', id: 'Who', name: 'Who', since: 1 },
    { kind: 'event', id: 'Quake', name: 'Quake', since: 1, roles: [{ role: 'Where', since: 1, max: 1 }] },
    {
      kind: 'event',
      id: 'Injury',
      name: 'Injury',
      since: 1,
      roles: ['Where', 'Who'].map(role => ({ role, since: 1 })),
    },
    { kind: 'relation', id: 'Causes', name: 'Causes', since: 1, joins: 'event' },
  ],
}
const context = { schema, textLength: 20 }
const at = (start: number, end = start + 2) => ({ start, end })

const report: Sheet = [
  { kind: 'entity', id: 'p', label: 'Place', span: at(3), score: 0.9 },
  { kind: 'event', id: 'q', label: 'Quake', span: at(7), score: 0.9 },
  { kind: 'event', id: 'i', label: 'Injury', span: at(12), score: 0.6 },
  { kind: 'argument', id: 'a', label: 'Where', event: 'q', filler: { ref: 'p' }, score: 0.8 },
  { kind: 'argument', id: 'b', label: 'Who', event: 'i', filler: { span: at(10) }, score: 0.8 },
  { kind: 'argument', id: 'c', label: 'Where', event: 'i', filler: { ref: 'p' }, score: 0.7 },
  { kind: 'relation', id: 'r', label: 'Causes', from: 'q', to: 'i', score: 0.7 },
]

const from = (marks: Sheet, source = 'c1'): Suggested[] => [{ origin: { kind: 'model', source }, marks }]
const look = (set: AnnotationSet, marks = report, threshold?: number) =>
  reviewSuggestions(context, set, from(marks), threshold)
const labels = (sheet: Sheet) => sheet.map(mark => mark.label).sort()
const find = (sheet: Sheet, label: string) => sheet.find(mark => mark.label === label)!

function apply(set: AnnotationSet, gesture: Gesture): AnnotationSet {
  const outcome = applyChange(context, set, { ...gesture, id: 'c', baseRevision: 0, schemaRevision: 1 })
  if (!outcome.ok) throw new Error(outcome.problem.code)
  return outcome.set
}

describe('answering suggestions', () => {
  const first = look(emptySet)

  test('an event is accepted whole, with its origin and without its score', () => {
    const set = apply(emptySet, acceptSuggestions(first, [find(first.open, 'Quake').id]))
    expect(labels(set.marks)).toEqual(['Place', 'Quake', 'Where'])
    for (const mark of set.marks)
      expect([mark.origin, mark.score]).toEqual([{ kind: 'model', source: 'c1' }, undefined])
    expect(Object.values(set.verdicts)).toEqual(['accepted', 'accepted', 'accepted'])
    expect(labels(look(set).open)).toEqual(['Causes', 'Injury', 'Where', 'Who'])
  })

  test('a rejection takes the links with it and outlasts a retrain', () => {
    const set = apply(emptySet, rejectSuggestions(first, [find(first.open, 'Injury').id]))
    const retrained = reviewSuggestions(context, set, from(report.toReversed(), 'c2'))
    expect(labels(retrained.open)).toEqual(['Place', 'Quake', 'Where'])
  })

  test('a role outlives the rejection of the entity that filled it', () => {
    const set = apply(emptySet, rejectSuggestions(first, [find(first.open, 'Place').id]))
    expect(find(look(set).open, 'Where')).toMatchObject({ filler: { span: at(3) } })
  })

  test('a corrected event keeps the arguments that fit, and its suggested relation', () => {
    const set = apply(emptySet, correctSuggestion(first, { ...find(first.open, 'Injury'), label: 'Quake' }))
    expect(labels(set.marks)).toEqual(['Place', 'Quake', 'Where'])
    expect(find(set.marks, 'Quake').origin).toEqual({ kind: 'model', source: 'c1', edited: true })
    expect(set.verdicts['Injury@12-14']).toBe('corrected')
    expect(find(look(set).open, 'Causes')).toMatchObject({ to: find(set.marks, 'Quake').id })
  })

  test("links move onto the annotator's own trigger, even one with other edges", () => {
    const set = apply(emptySet, { edits: [addition({ kind: 'event', id: 'own', label: 'Quake', span: at(5, 9) })] })
    const { open } = look(set)
    expect(labels(marksOf(open, 'event'))).toEqual(['Injury'])
    expect(find(open, 'Causes')).toMatchObject({ from: 'own' })
  })

  test('two events of one type on one trigger are answered apart', () => {
    const twins = ['x', 'y'].flatMap((id): Mark[] => [
      { kind: 'event', id, label: 'Injury', span: at(12) },
      { kind: 'argument', id: `${id}a`, label: 'Who', event: id, filler: { span: at(10) } },
    ])
    const review = look(emptySet, twins)
    const set = apply(emptySet, acceptSuggestions(review, [review.open[0]!.id]))
    expect(labels(look(set, twins).open)).toEqual(['Injury', 'Who'])
  })

  test('the threshold hides what is unsure, with what rests on it', () => {
    expect(labels(look(emptySet, report, 0.75).open)).toEqual(['Place', 'Quake', 'Where'])
  })

  test('a node that was only given to the model is not suggested back', () => {
    const review = reviewSuggestions(context, emptySet, [{ ...from(report)[0]!, given: ['q'] }])
    expect(labels(review.open)).toEqual(['Injury', 'Place', 'Where', 'Who'])
  })
})

const anySpan = fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 2 })).map(([start, size]) => at(start, start + size))
const anyNode = fc.constantFrom('0', '1', '2', '3', '4')
const anyMark = fc.oneof(
  fc.record({ kind: fc.constant('entity'), label: fc.constant('Place'), span: anySpan }),
  fc.record({ kind: fc.constant('event'), label: fc.constantFrom('Quake', 'Injury'), span: anySpan }),
  fc.record({
    kind: fc.constant('argument'),
    label: fc.constantFrom('Where', 'Who'),
    event: anyNode,
    filler: fc.oneof(fc.record({ span: anySpan }), fc.record({ ref: anyNode })),
  }),
  fc.record({ kind: fc.constant('relation'), label: fc.constant('Causes'), from: anyNode, to: anyNode }),
)
const anySheet = fc.array(anyMark, { maxLength: 40, size: 'max' }).map(drafts => {
  const sheet: Mark[] = []
  for (const draft of drafts) {
    sheet.push({ ...draft, id: String(sheet.length) } as Mark)
    if (checkMarks(context, sheet)) sheet.pop()
  }
  return sheet
})

test('whatever is open can be accepted in any order, and then undone', () => {
  fc.assert(
    fc.property(anySheet, anySheet, anySheet, fc.array(fc.nat(), { maxLength: 4 }), (own, a, b, picks) => {
      const sources = [...from(a), ...from(b, 'c2')]
      let set: AnnotationSet = { ...emptySet, marks: own }
      for (const pick of picks) {
        const review = reviewSuggestions(context, set, sources)
        const id = review.open[pick % review.open.length]?.id
        if (id) set = apply(set, (pick % 3 ? acceptSuggestions : rejectSuggestions)(review, [id]))
      }
      const review = reviewSuggestions(context, set, sources)
      const gesture = acceptSuggestions(review)
      const all = apply(set, gesture)
      expect(all.marks).toHaveLength(set.marks.length + review.open.length)
      expect(reviewSuggestions(context, all, sources).open).toEqual([])
      expect(apply(all, invertGesture(set, gesture))).toMatchObject({ marks: set.marks, verdicts: set.verdicts })
    }),
    { numRuns: 500 },
  )
})
