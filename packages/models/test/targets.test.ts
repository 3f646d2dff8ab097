import { expect, test } from 'vitest'
import { lessonFeeds, lessonOf, outputsOf, passageOf } from '#models'
import { layOut } from '#suggest'
import { tokenizer } from '../../suggest/test/characters.ts'

const schema = {
  revision: 2,
  labels: [
    { kind: 'event', id: 'quake', name: 'Quake', since: 1, roles: [{ role: 'where', since: 1 }] },
    { kind: 'event', id: 'injury', name: 'Injury', since: 1, roles: [{ role: 'where', since: 2 }] },
    { kind: 'event', id: 'fire', name: 'Fire', since: 2, roles: [] },
    { kind: 'role', id: 'where', name: 'Where', since: 1 },
    { kind: 'relation', id: 'causes', name: 'Causes', since: 1, joins: 'event' },
    { kind: 'relation', id: 'with', name: 'With', since: 1, joins: 'event', symmetric: true },
  ],
}
const text = '𠮷县地震。有人受伤。'
const quake = { kind: 'event', id: 'e1', label: 'quake', span: { start: 2, end: 4 } }
const injury = { kind: 'event', id: 'e2', label: 'injury', span: { start: 7, end: 9 } }
const where = { kind: 'argument', id: 'a1', label: 'where', event: 'e1', filler: { span: { start: 0, end: 2 } } }
const link = label => ({ kind: 'relation', id: 'r1', label, from: 'e1', to: 'e2' })

function feedsOf(example) {
  const outputs = outputsOf(schema)
  const lesson = lessonOf(
    schema,
    outputs,
    { id: 'd', text, ...example },
    layOut(tokenizer, text, { target: 1, max: 50 }),
  )
  const feeds = lessonFeeds(schema, outputs, [passageOf(lesson, 0, 2)])
  return Object.fromEntries(Object.entries(feeds).map(([name, { data }]) => [name, [...data]]))
}

test('spans, arguments and a relation across sentences become targets, unshifted by an astral character', () => {
  expect(feedsOf({ marks: [quake, injury, where, link('causes')] })).toMatchObject({
    'windows.first': [2, 7],
    'windows.last': [3, 8],
    'windows.right': [1, 0, 0, 0, 1, 0],
    'windows.wrong': [0, 1, 1, 1, 0, 1],
    'events.last': [1, 0],
    'events.right': [1, 0],
    related: [1, 0, 0, 0],
    judged: [1, 1, 1, 1],
  })
})

test('a symmetric relation is taught in both directions', () => {
  expect(feedsOf({ marks: [quake, injury, link('with')] }).related).toEqual([0, 1, 0, 1])
})

test('a label or a role added after finishing is unknown, not absent', () => {
  expect(feedsOf({ marks: [quake, injury], schemaRevision: 1 })).toMatchObject({
    'windows.known': [1, 1, 0, 1, 1, 0],
    'events.known': [1, 0],
  })
})

test('a disputed link is neither right nor wrong', () => {
  expect(feedsOf({ marks: [quake, injury, where, link('causes')], disputed: ['a1', 'r1'] })).toMatchObject({
    'events.right': [0, 0],
    'events.wrong': [0, 0],
    judged: [0, 1, 1, 1],
  })
})

test('a disputed event leaves its span, its roles and its relations in doubt', () => {
  expect(feedsOf({ marks: [quake, injury], disputed: ['e1'] })).toMatchObject({
    'windows.right': [0, 0, 0, 0, 1, 0],
    'windows.wrong': [0, 1, 1, 1, 0, 1],
    'events.known': [0, 1],
    judged: [0, 0, 0, 0],
  })
})

test('a span that crosses windows is not taught as the part that fits', () => {
  const found = feedsOf({ marks: [{ ...quake, span: { start: 2, end: 7 } }] })
  expect(found['windows.right']).not.toContain(1)
  expect(found['windows.wrong'].slice(0, 3)).toEqual([0, 1, 1])
})
