import { isLive, type Label, type LabelId, type LabelKind, type RelationType } from '#core'
import type { Language } from '#messages'
import { addLabel, addRole, findNamed, updateLabel, updateSlot } from '../schema/operations.ts'

export type Words = Readonly<Record<Language, string>>

export const words = (en: string, zh: string): Words => ({ en, zh })

interface Described {
  readonly name: Words
  readonly group?: Words
  readonly description?: Words
}

type Slot = Words | { readonly role: Words; readonly required?: boolean; readonly accepts?: readonly Words[] }

/** A ready-made schema, named in every language. */
export interface Template {
  readonly title: Words
  readonly about: Words
  readonly entities?: readonly Described[]
  readonly events?: readonly (Described & { readonly roles: readonly Slot[] })[]
  readonly relations?: readonly (Described &
    Pick<RelationType, 'joins' | 'symmetric'> & { readonly from?: readonly Words[]; readonly to?: readonly Words[] })[]
  readonly classes?: readonly Described[]
}

/** Adds what `start` lacks of the template. A label that it has already, by kind and name, is left as it is. */
export function addTemplate(start: readonly Label[], template: Template, language: Language): readonly Label[] {
  let labels = start
  const idOf = (kind: LabelKind, name: Words) => findNamed(labels, kind, name[language])?.id
  const nodeIds = (names?: readonly Words[]) => names?.map(name => (idOf('entity', name) ?? idOf('event', name))!)

  /** Gives the new label's id, or nothing if it was there. */
  function add(kind: LabelKind, { name, group, description }: Described): LabelId | undefined {
    if (start.some(label => isLive(label) && label.id === idOf(kind, name))) return undefined
    labels = addLabel(labels, kind, name[language])
    const id = idOf(kind, name)!
    labels = updateLabel(labels, id, { group: group?.[language], description: description?.[language] })
    return id
  }

  for (const entity of template.entities ?? []) add('entity', entity)
  const events = (template.events ?? []).map(event => ({ id: add('event', event), slots: event.roles }))
  for (const { id, slots } of events) {
    if (!id) continue
    for (const slot of slots) {
      const { role, required, accepts } = 'role' in slot ? slot : { role: slot }
      labels = addRole(labels, id, role[language])
      labels = updateSlot(labels, id, idOf('role', role)!, { required, accepts: nodeIds(accepts) })
    }
  }
  for (const relation of template.relations ?? []) {
    const id = add('relation', relation)
    const { joins, symmetric, from, to } = relation
    if (id) labels = updateLabel(labels, id, { joins, symmetric, from: nodeIds(from), to: nodeIds(to) })
  }
  for (const documentClass of template.classes ?? []) add('class', documentClass)
  return labels
}
