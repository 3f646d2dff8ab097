import { describe, expect, test } from 'vitest'
import {
  checkMarks,
  checkSchema,
  contentKey,
  currentId,
  currentSheet,
  indexMarks,
  isKnownAt,
  type Label,
  liveLabels,
  type Mark,
  mapIds,
  type Sheet,
} from '#core'
import { argument, context, entity, event, idsOf, relation, revised, schema, sheet } from './sample.ts'

describe('a schema', () => {
  test.each<[Record<string, Partial<Label>>, string | undefined]>([
    [{}, undefined],
    [{ Quake: { name: 'Place' } }, undefined],
    [{ Person: { name: 'Place', removed: true } }, undefined],
    [{ Person: { name: 'Place' } }, 'schema.duplicateName'],
    [{ Person: { name: ' ' } }, 'schema.emptyName'],
    [{ News: { id: 'Near' } }, 'schema.duplicateId'],
    [{ Person: { mergedInto: 'Quake' } }, 'schema.badReference'],
    [{ Person: { mergedInto: 'Place' }, Place: { mergedInto: 'Person' } }, 'schema.badReference'],
    [{ Quake: { roles: [{ role: 'Place', since: 1 }] } }, 'schema.badReference'],
    [{ Causes: { to: ['Gone'] } }, 'schema.badReference'],
  ])('changed by %j has the problem %s', (changes, code) => {
    expect(checkSchema(revised(changes))?.code).toBe(code)
  })

  test('redirects a merged label, for marks and for constraints', () => {
    const merged = revised({ Place: { mergedInto: 'Person' } })
    expect(currentId(merged, 'Place')).toBe('Person')
    expect(idsOf(liveLabels(merged, 'entity'))).toEqual(['Person'])
    const today = currentSheet(merged, sheet)
    expect(indexMarks(today).get('place')?.label).toBe('Person')
    expect(checkMarks({ ...context, schema: merged }, today)).toBeUndefined()
  })

  test('hides a removed label with all that rests on it', () => {
    const visible = currentSheet(revised({ Place: { removed: true } }), sheet)
    expect(idsOf(sheet).filter(id => !idsOf(visible).includes(id))).toEqual(['near', 'place', 'where'])
  })

  test('knows which labels and roles an earlier annotator could have used', () => {
    const later = revised({ Person: { since: 2 }, Injury: { roles: [{ role: 'Where', since: 2 }] } })
    expect([1, 2].map(revision => isKnownAt(later, revision, 'Person'))).toEqual([false, true])
    expect(['Quake', 'Injury'].map(type => isKnownAt(later, 1, 'Where', type))).toEqual([true, false])
    expect(isKnownAt(later, 2, 'Gone')).toBe(false)
  })
})

describe('a sheet', () => {
  const problemWith = (...marks: Mark[]) => checkMarks(context, [...sheet, ...marks])?.code

  test('may have two events on one trigger, each with the same argument and relation', () => {
    const twin = [event('e', 'Quake', 2), argument('a', 'Where', 'e', 'place'), relation('r', 'Causes', 'e', 'injury')]
    expect(problemWith(...twin)).toBeUndefined()
  })

  test('may have an event as an argument, and two labels on one span', () => {
    expect(problemWith(argument('a', 'Where', 'injury', 'quake'), entity('t', 'Person', 0))).toBeUndefined()
  })

  test.each<[string, Mark]>([
    ['label.unknown', entity('x', 'Gone', 5)],
    ['label.unknown', entity('x', 'Quake', 5)],
    ['span.outsideText', entity('x', 'Place', 10)],
    ['span.outsideText', argument('x', 'Where', 'quake', 10)],
    ['mark.duplicate', entity('x', 'Place', 0)],
    ['mark.duplicate', argument('x', 'Where', 'quake', 'place')],
    ['mark.duplicate', argument('x', 'Where', 'quake', 0)],
    ['mark.duplicate', relation('x', 'Near', 'place', 'person')],
    ['mark.duplicate', { kind: 'class', id: 'x', label: 'News' }],
    ['mark.missingTarget', argument('x', 'Where', 'place', 5)],
    ['mark.missingTarget', relation('x', 'Near', 'place', 'gone')],
    ['mark.missingTarget', relation('x', 'Near', 'place', 'where')],
    ['mark.selfLink', argument('x', 'Where', 'injury', 'injury')],
    ['relation.mixedEnds', relation('x', 'Near', 'place', 'quake')],
    ['relation.notAllowed', relation('x', 'Causes', 'injury', 'quake')],
    ['relation.notAllowed', relation('x', 'Causes', 'place', 'person')],
    ['role.notAllowed', argument('x', 'When', 'injury', 5)],
    ['role.wrongFiller', argument('x', 'Where', 'quake', 'person')],
    ['role.tooMany', argument('x', 'When', 'quake', 5)],
  ])('has the problem %s with %j', (code, mark) => {
    expect(problemWith(mark)).toBe(code)
  })

  test('says the same under other ids', () => {
    const keysOf = (marks: Sheet) => marks.map(mark => contentKey(schema, mark, indexMarks(marks)))
    expect(keysOf(sheet.map(mark => mapIds(mark, id => `other-${id}`)))).toEqual(keysOf(sheet))
    expect(new Set(keysOf(sheet)).size).toBe(sheet.length)
  })
})
