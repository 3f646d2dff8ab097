import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkMarks, contentKey, indexMarks, indexText, type Schema } from '#core'
import { DraftSheet } from '../src/llm/answer.ts'
import { answerText } from '../src/llm/prompt.ts'

const schema: Schema = {
  revision: 0,
  labels: [
    { id: 'place', kind: 'entity', name: 'Place', since: 0 },
    { id: 'where', kind: 'role', name: 'Where', since: 0 },
    { id: 'who', kind: 'role', name: 'Who', since: 0 },
    { id: 'quake', kind: 'event', name: 'Quake', since: 0, roles: [{ role: 'where', since: 0, max: 1 }] },
    { id: 'then', kind: 'relation', name: 'Then', since: 0, joins: 'event' },
  ],
}
const text = '😀甲县地震。随后甲县又地震，3人受伤。'

function read(content: string, start = 0) {
  const sheet = new DraftSheet(schema)
  sheet.add({ start, text }, content)
  const { marks, dropped } = sheet
  return { marks, dropped, keys: marks.map(mark => contentKey(schema, mark, indexMarks(marks))) }
}

const where = { role: 'Where', text: '甲县' }
const answer = {
  entities: [{ id: 't1', type: 'place', text: '甲县' }],
  events: [
    { id: 1, type: 'Quake', trigger: '地震', arguments: [where] },
    { id: 2, type: 'Quake', trigger: ' 地震', arguments: [where] },
  ],
  relations: [{ type: 'Then', from: 1, to: 2 }],
}

test('mentions take their places in order, and a role the place nearest to its trigger', () => {
  const wrapped = `<think>{…}</think>Here it is:\n\`\`\`json\n${JSON.stringify(answer)}\n\`\`\``
  const { marks, keys, dropped } = read(wrapped, 100)
  expect(keys).toEqual([
    'place@101-103',
    'quake@103-105',
    'quake@111-113',
    'quake@103-105>where@101-103',
    'quake@111-113>where@108-110',
    'then(quake@103-105,quake@111-113)',
  ])
  expect(marks[3]).toMatchObject({ filler: { ref: marks[0]!.id } })
  expect(dropped).toBe(0)
})

test('an example in the prompt reads back as the marks that it was written from', () => {
  const { marks, keys } = read(JSON.stringify(answer))
  expect(read(answerText(schema, indexText(text), marks)).keys).toEqual(keys)
})

test('what is not in the text or not in the schema is left out and counted', () => {
  const roles = [{ role: 'Who', text: '3人' }, where, { role: 'Where', text: '随后' }]
  const { keys, dropped } = read(
    JSON.stringify({
      entities: [{ type: 'Place', text: '乙村' }, { type: 'River', text: '甲县' }, 'stray'],
      events: [{ id: 'e1', type: 'Quake', trigger: '地震', arguments: roles }],
      relations: [{ type: 'Then', from: 'e1', to: 'e1' }],
    }),
  )
  expect({ keys, dropped }).toEqual({ keys: ['quake@3-5', 'quake@3-5>where@1-3'], dropped: 6 })
})

test.each(['I cannot help.', '{"events": [', '{"answer": "甲县"}'])('%s is no answer', content => {
  expect(() => read(content)).toThrow(/form that it was asked for/)
})

test('whatever its lists hold, the marks are valid', () => {
  const value = fc.oneof(
    fc.constantFrom('甲县', '地震', 'Place', 'Quake', 'Where', 'Then', 'e1', ''),
    fc.jsonValue({ maxDepth: 1 }),
  )
  const items = (more = {}) =>
    fc.array(
      fc.record({ id: value, type: value, role: value, text: value, trigger: value, from: value, to: value, ...more }),
    )
  fc.assert(
    fc.property(fc.record({ entities: items(), events: items({ arguments: items() }), relations: items() }), any => {
      expect(
        checkMarks({ schema, textLength: indexText(text).length }, read(JSON.stringify(any)).marks),
      ).toBeUndefined()
    }),
    { numRuns: 40 },
  )
})
