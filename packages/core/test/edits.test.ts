import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  type AnnotationSet,
  addition,
  applyChange,
  applyEdits,
  checkMarks,
  currentSheet,
  type Edit,
  editsBetween,
  emptySet,
  type Gesture,
  indexMarks,
  invertEdits,
  invertGesture,
  type Mark,
  removal,
  replacement,
  type Schema,
  type Sheet,
} from '#core'
import { argument, at, context, entity, event, idsOf, relation, revised, schema, sheet } from './sample.ts'

const stored = (id: string) => indexMarks(sheet).get(id)!

function edited(marks: Sheet, edits: readonly Edit[], today: Schema = schema): Sheet {
  const outcome = applyEdits({ ...context, schema: today }, marks, edits)
  if (!outcome.ok) throw new Error(outcome.problem.code)
  return outcome.sheet
}

describe('any run of edits', () => {
  // Few ids and offsets, so that marks often collide, replace each other and lose what they rest on.
  const one = fc.constantFrom
  const offset = fc.nat(4)
  const entityId = one('place', 'person', 't')
  const eventId = one('quake', 'injury', 'e')
  const nodeId = fc.oneof(entityId, eventId)
  const anyMark: fc.Arbitrary<Mark> = fc.oneof(
    fc.tuple(entityId, one('Place', 'Person'), offset).map(parts => entity(...parts)),
    fc.tuple(eventId, one('Quake', 'Injury'), offset).map(parts => event(...parts)),
    fc
      .tuple(one('where', 'when', 'a'), one('Where', 'When'), eventId, fc.oneof(nodeId, offset))
      .map(parts => argument(...parts)),
    fc.tuple(one('causes', 'near', 'r'), one('Causes', 'Near'), nodeId, nodeId).map(parts => relation(...parts)),
  )
  const anyStep = fc.record({ mark: anyMark, action: one('put', 'put', 'put', 'put', 'remove', 'removeAlone') })

  test('keeps the sheet valid, survives JSON, and can be undone', () => {
    fc.assert(
      fc.property(fc.array(anyStep, { maxLength: 30, size: 'max' }), steps => {
        let marks = sheet
        for (const { mark, action } of steps) {
          const alone = {
            id: mark.id,
            before: indexMarks(marks).get(mark.id) ?? null,
            after: action === 'put' ? mark : null,
          }
          const edits: Edit[] = JSON.parse(JSON.stringify(action === 'remove' ? removal(marks, [mark.id]) : [alone]))
          const outcome = applyEdits(context, marks, edits)
          if (action === 'remove') expect(outcome.ok).toBe(true)
          if (!outcome.ok) continue
          expect(checkMarks(context, outcome.sheet)).toBeUndefined()
          expect(indexMarks(edited(outcome.sheet, invertEdits(edits)))).toEqual(indexMarks(marks))
          marks = outcome.sheet
        }
        expect(indexMarks(edited(sheet, editsBetween(schema, sheet, marks)))).toEqual(indexMarks(marks))
      }),
      { numRuns: 1000 },
    )
  })
})

describe('an edit', () => {
  test('that removes a node takes its arguments and relations along', () => {
    expect(idsOf(removal(sheet, ['quake']))).toEqual(['causes', 'quake', 'when', 'where'])
  })

  test.each<[string, Edit[]]>([
    ['edit.conflict', [addition(entity('place', 'Place', 7))]],
    ['edit.conflict', [replacement(entity('place', 'Place', 6), entity('place', 'Place', 7))]],
    ['edit.conflict', [{ id: 'gone', before: entity('gone', 'Place', 6), after: null }]],
    ['edit.malformed', [replacement(stored('place'), entity('other', 'Place', 7))]],
    ['edit.malformed', [replacement(stored('place'), event('place', 'Quake', 0))]],
    ['mark.missingTarget', [{ id: 'place', before: stored('place'), after: null }]],
    ['role.wrongFiller', [replacement(stored('place'), entity('place', 'Person', 0))]],
    ['role.notAllowed', [replacement(stored('quake'), event('quake', 'Injury', 2))]],
    ['mark.duplicate', [addition(entity('x', 'Place', 7)), addition(entity('y', 'Place', 7))]],
  ])('is refused with %s (case %#)', (code, edits) => {
    expect(() => edited(sheet, edits)).toThrow(code)
  })

  test('cannot move an entity onto a span that already has its role', () => {
    const marks = edited(sheet, [addition(argument('also', 'Where', 'quake', 7))])
    expect(() => edited(marks, [replacement(stored('place'), entity('place', 'Place', 7))])).toThrow('mark.duplicate')
  })

  test('made before a merge still applies after it', () => {
    const merged = revised({ Person: { mergedInto: 'Place' } })
    const move = replacement(stored('person'), entity('person', 'Person', 7))
    expect(edited(currentSheet(merged, sheet), [move], merged)).toContainEqual(move.after)
  })

  test('works on a sheet that a later schema would not allow', () => {
    const stricter = revised({ Quake: { roles: [] } })
    const move = replacement(stored('quake'), { ...event('quake', 'Quake', 2), span: at(7) })
    expect(idsOf(edited(sheet, [move], stricter))).toEqual(idsOf(sheet))
  })

  test('keeps the marks of a removed label until what they rest on is deleted', () => {
    const today = revised({ Near: { removed: true } })
    const visible = currentSheet(today, sheet)
    expect(idsOf(edited(sheet, removal(visible, ['news']), today))).toContain('near')
    expect(idsOf(edited(sheet, removal(visible, ['person']), today))).not.toContain('near')
    expect(() => edited(sheet, [addition(relation('x', 'Near', 'quake', 'injury'))], today)).toThrow('label.removed')
  })
})

describe('a change', () => {
  function changed(set: AnnotationSet, gesture: Gesture, schemaRevision = 1, today = schema) {
    const change = { ...gesture, id: 'change', baseRevision: 0, schemaRevision }
    const outcome = applyChange({ ...context, schema: today }, set, change)
    if (!outcome.ok) throw new Error(outcome.problem.code)
    return outcome.set
  }

  test('is undone with its verdicts and status, as a new revision', () => {
    const before = changed(emptySet, { verdicts: { old: 'rejected' } })
    const gesture: Gesture = {
      edits: sheet.map(addition),
      verdicts: { old: 'accepted', new: 'rejected' },
      status: 'skipped',
    }
    const after = changed(before, gesture)
    expect(after).toMatchObject({ revision: 2, status: 'skipped', marks: sheet, verdicts: gesture.verdicts })
    expect(changed(after, invertGesture(before, gesture))).toEqual({ ...before, revision: 3 })
  })

  test('that finishes records the schema that the annotator saw, and never a later one than exists', () => {
    const seen = [1, 2, 9].map(revision => changed(emptySet, { status: 'finished' }, revision, revised({})))
    expect(seen.map(set => set.schemaRevision)).toEqual([1, 2, 2])
    expect(changed(seen[0]!, { edits: [addition(stored('news'))] }, 2, revised({})).schemaRevision).toBe(1)
  })

  test('with a refused edit does nothing else either', () => {
    expect(() => changed(emptySet, { edits: [addition(stored('where'))], status: 'finished' })).toThrow('missingTarget')
  })
})
