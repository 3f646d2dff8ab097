import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Example, Mark, Schema } from '#core'
import { foldsOf, rankDisputes } from '#learning'
import { compileDictionaries } from '#suggest'

const schema: Schema = {
  revision: 0,
  labels: [
    { id: 'place', kind: 'entity', name: 'Place', since: 0 },
    { id: 'person', kind: 'entity', name: 'Person', since: 0 },
    { id: 'where', kind: 'role', name: 'Where', since: 0 },
    { id: 'who', kind: 'role', name: 'Who', since: 0 },
    { id: 'flood', kind: 'event', name: 'Flood', since: 0, roles: ['where', 'who'].map(role => ({ role, since: 0 })) },
  ],
}

const text = '😀 Boston flooded again'
const entity = (label: string, end = 8, score?: number): Mark => ({
  kind: 'entity',
  id: `${label}${end}`,
  label,
  span: { start: 2, end },
  score,
})
const flood = (end = 16, score?: number): Mark => ({
  kind: 'event',
  id: 'e',
  label: 'flood',
  span: { start: 9, end },
  score,
})
const role = (label: string, score?: number): Mark => ({
  kind: 'argument',
  id: label,
  label,
  event: 'e',
  filler: { span: { start: 2, end: 8 } },
  score,
})

/** Twenty documents with the `usual` marks, then one with the `odd` ones. The model thinks the same of all. */
function rank(usual: Mark[], odd: Mark[], opinion: Mark[], more: Partial<Example> = {}) {
  const examples = [
    ...Array.from({ length: 20 }, (_, i) => ({ id: `usual${i}`, text, marks: usual })),
    { id: 'odd', text, marks: odd, ...more },
  ]
  const opinions = new Map(examples.map(({ id }) => [id, opinion]))
  return rankDisputes(schema, examples, opinions, phrases =>
    compileDictionaries([{ kind: 'phrases', name: '', phrases }]),
  )
}

test('a wrong label and a wrong boundary are listed with what was expected, and with the uses elsewhere', () => {
  expect(rank([entity('place')], [entity('person')], [entity('place', 8, 0.9)])).toMatchObject([
    {
      documentId: 'odd',
      own: { label: 'person', score: 0, uses: 0, occurrences: 20 },
      rival: { label: 'place', score: 0.9, uses: 20 },
    },
  ])
  expect(rank([entity('place')], [entity('place', 6)], [entity('place', 8, 0.9)])).toMatchObject([
    { documentId: 'odd', own: { cutsWord: true }, rival: { spans: [{ start: 2, end: 8 }] } },
  ])
})

test('other uses of the phrase are enough to dispute an annotation, but they also defend a convention', () => {
  expect(rank([entity('place')], [entity('person')], [])).toMatchObject([{ rival: { label: 'place', score: 0 } }])
  expect(rank([], [entity('person')], [])).toMatchObject([{ documentId: 'odd', rival: null }])
  expect(rank([entity('person')], [entity('person')], [entity('place', 8, 0.9)])).toEqual([])
})

test('what the annotator marked too is no rival, and what annotators dispute is left to adjudication', () => {
  const [both, opinion] = [
    [entity('place'), entity('person')],
    [entity('place', 8, 0.9), entity('person', 8, 0.3)],
  ]
  expect(rank([entity('place')], both, opinion)).toEqual([])
  expect(rank([entity('place')], [entity('person')], [entity('place', 8, 0.9)], { disputed: ['person8'] })).toEqual([])
})

test('a wrong role is listed, unless its trigger is', () => {
  const [usual, opinion] = [
    [flood(), role('where')],
    [flood(16, 0.9), role('where', 0.9)],
  ]
  expect(rank(usual, [flood(), role('who')], opinion)).toMatchObject([{ markId: 'who', rival: { label: 'where' } }])
  expect(rank(usual, [flood(14), role('who')], opinion).map(({ markId }) => markId)).toEqual(['e'])
})

test('every document is in one fold, together with its copies', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 2 })), fc.nat(), (texts, seed) => {
      const examples = texts.map((each, i) => ({ id: String(i), text: each, marks: [] }))
      const [first, second] = foldsOf(examples, 2, seed) as [Example[], Example[]]
      expect([...first, ...second].map(({ id }) => id).sort()).toEqual(examples.map(({ id }) => id).sort())
      expect(first.filter(one => second.some(other => other.text === one.text))).toEqual([])
    }),
  )
})
