import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  checkMarks,
  checkSchema,
  currentSheet,
  type EventType,
  type Label,
  liveLabels,
  liveSlots,
  type Sheet,
} from '#core'
import {
  addLabel,
  addRole,
  findNamed,
  mergeLabel,
  removeLabel,
  removeSlot,
  restoreLabel,
  swapLabels,
  updateLabel,
  updateSlot,
} from '../src/schema/operations.ts'
import { templates } from '../src/templates/catalogue.ts'
import { addTemplate } from '../src/templates/template.ts'
import { labelColor } from '../src/ui/label-color.ts'

const schemaOf = (labels: readonly Label[]) => ({ revision: 1, labels })
const rolesOf = (labels: readonly Label[], name: string) =>
  liveSlots(schemaOf(labels), findNamed(labels, 'event', name) as EventType).map(slot => slot.role)

function disasters() {
  let labels = addLabel([], 'entity', 'Town', 'town')
  labels = addLabel(labels, 'entity', 'Road', 'road')
  labels = addLabel(labels, 'event', 'Flood', 'flood')
  labels = addLabel(labels, 'event', 'Storm', 'storm')
  labels = addRole(labels, 'flood', 'Where', 'where')
  labels = addRole(labels, 'flood', 'Depth', 'depth')
  labels = addRole(labels, 'storm', 'Where')
  labels = updateSlot(labels, 'flood', 'where', { accepts: ['road'], max: 2 })
  return updateSlot(labels, 'storm', 'where', { accepts: ['town'], max: 1 })
}

const span = (start: number) => ({ start, end: start + 1 })
const flood: Sheet = [
  { id: 'r', kind: 'entity', label: 'road', span: span(0) },
  { id: 'e', kind: 'event', label: 'flood', span: span(1) },
  { id: 'a', kind: 'argument', label: 'where', event: 'e', filler: { ref: 'r' } },
  { id: 'b', kind: 'argument', label: 'where', event: 'e', filler: { span: span(2) } },
  { id: 'c', kind: 'argument', label: 'depth', event: 'e', filler: { span: span(3) } },
]

describe('editing a schema', () => {
  test('event types share a role of the same name', () => {
    expect(rolesOf(disasters(), 'Storm')).toEqual(['where'])
    expect(rolesOf(addRole(disasters(), 'storm', 'Where'), 'Storm')).toEqual(['where'])
  })

  test("a merged event type's annotations stay valid, and come back when the merge is undone", () => {
    const merged = mergeLabel(disasters(), 'flood', 'storm')
    const sheet = currentSheet(schemaOf(merged), flood)
    expect(sheet[1]!.label).toBe('storm')
    expect(checkMarks({ schema: schemaOf(merged), textLength: 9 }, sheet)).toBeUndefined()
    expect(currentSheet(schemaOf(restoreLabel(merged, 'flood')), flood)).toEqual(flood)
  })

  test('merged roles show once, and are taken out together', () => {
    const merged = mergeLabel(disasters(), 'depth', 'where')
    expect(rolesOf(merged, 'Flood')).toEqual(['where'])
    expect(rolesOf(removeSlot(merged, 'flood', 'where'), 'Flood')).toEqual([])
    expect(rolesOf(removeLabel(disasters(), 'depth'), 'Flood')).toEqual(['where'])
  })

  test('a restored label gives up a key that another has taken', () => {
    const removed = removeLabel(updateLabel(disasters(), 'town', { key: 't' }), 'town')
    const keyAfter = (labels: readonly Label[]) => findNamed(restoreLabel(labels, 'town'), 'entity', 'Town')!.key
    expect(keyAfter(removed)).toBe('t')
    expect(keyAfter(updateLabel(removed, 'road', { key: 't' }))).toBeUndefined()
  })

  test('reordering changes no colour', () => {
    const plain = disasters().map(label => ({ ...label, color: undefined }))
    const place = fc.nat(plain.length - 1)
    fc.assert(
      fc.property(place, place, (a, b) => {
        const swapped = swapLabels(plain, plain[a]!.id, plain[b]!.id)
        expect(swapped[a]!.id).toBe(plain[b]!.id)
        for (const { id } of plain) expect(labelColor(schemaOf(swapped), id)).toBe(labelColor(schemaOf(plain), id))
      }),
    )
  })
})

describe.each(['en', 'zh'] as const)('templates in %s', language => {
  test.each(Object.entries(templates))('%s is a valid schema, and adding it twice adds nothing', (_, template) => {
    const labels = addTemplate([], template, language)
    expect(checkSchema(schemaOf(labels))).toBeUndefined()
    expect(addTemplate(labels, template, language)).toEqual(labels)
  })

  test('have the sizes that their papers give', () => {
    const agriculture = schemaOf(addTemplate([], templates.agriculture, language))
    expect([liveLabels(agriculture, 'event').length, liveLabels(agriculture, 'role').length]).toEqual([16, 13])
    const rainstorm = liveLabels(schemaOf(addTemplate([], templates.rainstorm, language)), 'event')
    expect([rainstorm.length, rainstorm.flatMap(type => type.roles).length]).toEqual([7, 28])
  })
})
