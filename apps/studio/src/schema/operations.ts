import {
  currentId,
  type EventType,
  isLive,
  type Label,
  type LabelId,
  type LabelKind,
  type RelationType,
  type RoleSlot,
} from '#core'
import { newId } from '../api/new-id.ts'
import { labelColor, labelPalette } from '../ui/label-color.ts'

type Labels = readonly Label[]

/** A change to the schema. It may be applied again to a newer list, if a colleague saved first. */
export type Operation = (labels: Labels) => Labels

export type LabelChanges = Partial<Omit<EventType, 'kind'> & Omit<RelationType, 'kind'>>

const schemaOf = (labels: Labels) => ({ revision: 0, labels })

export const findNamed = (labels: Labels, kind: LabelKind, name: string) =>
  labels.find(label => label.kind === kind && label.name === name && isLive(label))

function leastUsedColor(labels: Labels): string {
  const schema = schemaOf(labels)
  const used = labels.filter(isLive).map(label => labelColor(schema, label.id))
  const uses = labelPalette.map(color => used.filter(each => each === color).length)
  return labelPalette[uses.indexOf(Math.min(...uses))]!
}

/** Does nothing if the name is taken. The server sets `since`. */
export function addLabel(labels: Labels, kind: LabelKind, name: string, id = newId()): Labels {
  if (findNamed(labels, kind, name)) return labels
  const base = { id, name, since: 0, color: leastUsedColor(labels) }
  if (kind === 'event') return [...labels, { ...base, kind, roles: [] }]
  return [...labels, kind === 'relation' ? { ...base, kind, joins: 'either' } : { ...base, kind }]
}

export const updateLabel = (labels: Labels, id: LabelId, changes: LabelChanges): Labels =>
  labels.map(label => (label.id === id ? { ...label, ...changes } : label))

const updateRoles = (labels: Labels, event: LabelId, update: (slots: readonly RoleSlot[]) => RoleSlot[]): Labels =>
  labels.map(label => (label.id === event && label.kind === 'event' ? { ...label, roles: update(label.roles) } : label))

/** Tests for the slots of a role, which after a merge of roles can be several. */
function isSlotOf(labels: Labels, role: LabelId) {
  const schema = schemaOf(labels)
  return (slot: RoleSlot) => currentId(schema, slot.role) === currentId(schema, role)
}

/** Gives an event type the role of that name, which is created unless another type has it. */
export function addRole(labels: Labels, event: LabelId, name: string, id = newId()): Labels {
  const withRole = addLabel(labels, 'role', name, id)
  const role = findNamed(withRole, 'role', name)!.id
  return updateRoles(withRole, event, slots =>
    slots.some(isSlotOf(withRole, role)) ? [...slots] : [...slots, { role, since: 0 }],
  )
}

export function updateSlot(labels: Labels, event: LabelId, role: LabelId, changes: Partial<RoleSlot>): Labels {
  const matches = isSlotOf(labels, role)
  return updateRoles(labels, event, slots => slots.map(slot => (matches(slot) ? { ...slot, ...changes } : slot)))
}

export function removeSlot(labels: Labels, event: LabelId, role: LabelId): Labels {
  const matches = isSlotOf(labels, role)
  return updateRoles(labels, event, slots => slots.filter(slot => !matches(slot)))
}

/** Absent means any. */
const unionOf = (a?: readonly string[], b?: readonly string[]) => a && b && [...new Set([...a, ...b])]

function unitedSlots(labels: Labels, kept: readonly RoleSlot[], added: readonly RoleSlot[]): RoleSlot[] {
  const widened = kept.map(slot => {
    const twin = added.find(isSlotOf(labels, slot.role))
    if (!twin) return slot
    return {
      ...slot,
      max: slot.max && twin.max && Math.max(slot.max, twin.max),
      accepts: unionOf(slot.accepts, twin.accepts),
    }
  })
  const extra = added.filter(slot => !kept.some(isSlotOf(labels, slot.role)))
  return [...widened, ...extra.map(slot => ({ ...slot, required: undefined }))]
}

function unitedAttributes(kept: Pick<EventType, 'attributes'>, added: Pick<EventType, 'attributes'>) {
  const byName = new Map(kept.attributes?.map(attribute => [attribute.name, attribute]))
  for (const { name, values } of added.attributes ?? []) {
    const twin = byName.get(name)
    byName.set(name, { name, values: unionOf(twin?.values, values) ?? twin?.values ?? values })
  }
  return byName.size > 0 ? [...byName.values()] : undefined
}

/** What `into` must allow as well, so that the annotations of `from` stay valid. */
function widening(labels: Labels, from: Label, into: Label): LabelChanges {
  if (from.kind === 'entity' && into.kind === 'entity') return { attributes: unitedAttributes(into, from) }
  if (from.kind === 'event' && into.kind === 'event')
    return { attributes: unitedAttributes(into, from), roles: unitedSlots(labels, into.roles, from.roles) }
  if (from.kind !== 'relation' || into.kind !== 'relation') return {}
  return {
    joins: from.joins === into.joins ? into.joins : 'either',
    from: unionOf(into.from, from.from),
    to: unionOf(into.to, from.to),
  }
}

/** Annotations keep their label ids and follow the redirect, so `restoreLabel` parts the two again. */
export function mergeLabel(labels: Labels, fromId: LabelId, intoId: LabelId): Labels {
  const [from, into] = [fromId, intoId].map(id => labels.find(label => label.id === id && isLive(label)))
  if (!from || !into) return labels
  return updateLabel(updateLabel(labels, intoId, widening(labels, from, into)), fromId, { mergedInto: intoId })
}

export const removeLabel = (labels: Labels, id: LabelId) => updateLabel(labels, id, { removed: true })

/** Undoes a removal or a merge. The label gives up its key if another has taken it meanwhile. */
export function restoreLabel(labels: Labels, id: LabelId): Labels {
  const { key } = labels.find(label => label.id === id) ?? {}
  const taken = labels.some(label => label.id !== id && isLive(label) && label.key === key)
  return updateLabel(labels, id, { removed: undefined, mergedInto: undefined, key: taken ? undefined : key })
}

/** Swaps two labels' places. Their colours are written down first, since a default colour goes by place. */
export function swapLabels(labels: Labels, a: LabelId, b: LabelId): Labels {
  const schema = schemaOf(labels)
  const pinned = (id: LabelId) => ({ ...labels.find(label => label.id === id)!, color: labelColor(schema, id) })
  return labels.map(label => (label.id === a ? pinned(b) : label.id === b ? pinned(a) : label))
}
