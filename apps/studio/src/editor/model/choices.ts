import {
  type ArgumentMark,
  addMark,
  checkMark,
  currentId,
  type EventMark,
  fillerFor,
  findLabel,
  type Gesture,
  type IndexedText,
  isNode,
  type Label,
  type LabelId,
  liveLabels,
  liveSlots,
  type Mark,
  type MarkId,
  type NodeMark,
  type Review,
  type RoleSlot,
  relabel,
  type Schema,
  type Span,
} from '#core'
import { toggleClass } from './gestures.ts'

/** What the tools work on. */
export interface Work {
  readonly review: Review
  readonly text: IndexedText
  newId(): MarkId
}

/** What a label is being chosen for. */
export type Subject =
  | { readonly is: 'span'; readonly span: Span; readonly event?: MarkId }
  | { readonly is: 'mark'; readonly id: MarkId }
  | { readonly is: 'link'; readonly from: MarkId; readonly to: MarkId }
  | { readonly is: 'document' }

export interface Choice {
  readonly label: Label
  readonly key?: string
  /** For a role: the event that it would belong to. */
  readonly event?: EventMark
  /** For a relation that the schema allows only from the second mark to the first. */
  readonly reversed?: boolean
  /** The gesture, and the mark to focus after it. */
  make(): { gesture: Gesture; focus?: MarkId }
}

const digits = [...'1234567890']

/** Each label's own key, and the free digits for the first of those that have none. */
function keysOf(labels: readonly Label[]): [LabelId, string | undefined][] {
  const free = digits.filter(digit => !labels.some(label => label.key === digit))
  return labels.map(label => [label.id, label.key?.toUpperCase() ?? free.shift()])
}

export const nodeTypes = (schema: Schema) => [...liveLabels(schema, 'event'), ...liveLabels(schema, 'entity')]

const keyTables = new WeakMap<Schema, Map<LabelId, string | undefined>>()

/** A label's key is the same wherever the label is offered, so that hands can learn it. Roles have `Slot.key`. */
export function labelKey(schema: Schema, id: LabelId): string | undefined {
  if (!keyTables.has(schema)) {
    const families = [nodeTypes(schema), liveLabels(schema, 'relation'), liveLabels(schema, 'class')]
    keyTables.set(schema, new Map(families.flatMap(keysOf)))
  }
  return keyTables.get(schema)!.get(id)
}

export interface Slot extends RoleSlot {
  readonly label: Label
  readonly key?: string
}

/** The live roles of an event type. */
export function slotsOf(schema: Schema, event: LabelId): Slot[] {
  const type = findLabel(schema, event)
  return (type?.kind === 'event' ? liveSlots(schema, type) : []).map((slot, i) => {
    const label = findLabel(schema, slot.role)!
    return { ...slot, label, key: label.key?.toUpperCase() ?? (digits[i] && `⇧${digits[i]}`) }
  })
}

export const argumentsOf = (marks: readonly Mark[], event: MarkId) =>
  marks.filter((mark): mark is ArgumentMark => mark.kind === 'argument' && mark.event === event)

/** The roles of an event that can take one more filler. */
export function freeSlots({ schema, marks }: Review, event: EventMark): Slot[] {
  const filled = argumentsOf(marks, event.id)
  const count = (slot: Slot) => filled.filter(mark => currentId(schema, mark.label) === slot.role).length
  return slotsOf(schema, event.label).filter(slot => slot.max === undefined || count(slot) < slot.max)
}

/** The event that a mark is, or is an argument of. */
export function eventOf({ index }: Pick<Review, 'index'>, id: MarkId | undefined): EventMark | undefined {
  const mark = id === undefined ? undefined : index.get(id)
  if (mark?.kind === 'argument') return index.get(mark.event) as EventMark
  return mark?.kind === 'event' ? mark : undefined
}

const allows = (review: Review, mark: Mark) => !checkMark(review, mark, review.index)

function roleChoices(
  { review, newId }: Work,
  event: EventMark,
  slots: readonly Slot[],
  fillerOf: (role: LabelId) => ArgumentMark['filler'],
): Choice[] {
  return slots.flatMap(({ role, label, key }) => {
    const mark: Mark = { kind: 'argument', id: '', label: role, event: event.id, filler: fillerOf(role) }
    if (!allows(review, mark)) return []
    return { label, key, event, make: () => ({ gesture: addMark(review, { ...mark, id: newId() }), focus: event.id }) }
  })
}

function adding({ review, newId }: Work, label: Label, mark: Mark): Choice {
  return {
    label,
    key: labelKey(review.schema, label.id),
    make() {
      const gesture = addMark(review, { ...mark, id: newId() })
      return { gesture, focus: gesture.edits!.findLast(edit => edit.after?.kind === mark.kind)!.id }
    },
  }
}

function spanChoices(work: Work, span: Span, event: EventMark | undefined): Choice[] {
  const { review } = work
  const roles = event
    ? roleChoices(work, event, freeSlots(review, event), role => fillerFor(review, event.id, role, span))
    : []
  const types = nodeTypes(review.schema).map(label =>
    adding(work, label, { kind: label.kind, id: '', label: label.id, span }),
  )
  return [...roles, ...types]
}

/** The ways to join two nodes: a relation, or a role if one of them is an event. */
export function linkChoices(
  work: Work,
  from: NodeMark,
  to: NodeMark,
  slots = (event: EventMark) => freeSlots(work.review, event),
): Choice[] {
  const { review } = work
  const relations = liveLabels(review.schema, 'relation').flatMap((label): Choice | [] => {
    const forwards: Mark = { kind: 'relation', id: '', label: label.id, from: from.id, to: to.id }
    if (allows(review, forwards)) return adding(work, label, forwards)
    const backwards = { ...forwards, from: to.id, to: from.id }
    return allows(review, backwards) ? { ...adding(work, label, backwards), reversed: true } : []
  })
  const [event, filler] = from.kind === 'event' ? [from, to] : [to, from]
  if (event.kind !== 'event') return relations
  return [...relations, ...roleChoices(work, event, slots(event), () => ({ ref: filler.id }))]
}

function relabelChoices({ review }: Work, mark: Mark): Choice[] {
  const { schema } = review
  const choice = (label: Label, key = labelKey(schema, label.id)): Choice => ({
    label,
    key,
    make: () => ({ gesture: relabel(review, mark, label.id), focus: mark.id }),
  })
  const other = ({ label }: Choice) => label.id !== mark.label
  if (mark.kind === 'argument') {
    const event = eventOf(review, mark.id)!
    return freeSlots(review, event)
      .map(slot => ({ ...choice(slot.label, slot.key), event }))
      .filter(other)
  }
  return liveLabels(schema, mark.kind)
    .filter(label => isNode(mark) || allows(review, { ...mark, label: label.id }))
    .map(label => choice(label))
    .filter(other)
}

/** Only what the schema allows. */
export function choicesFor(work: Work, subject: Subject): Choice[] {
  const { review, newId } = work
  switch (subject.is) {
    case 'span':
      return spanChoices(work, subject.span, eventOf(review, subject.event))
    case 'mark':
      return relabelChoices(work, review.index.get(subject.id)!)
    case 'link':
      return linkChoices(work, review.index.get(subject.from) as NodeMark, review.index.get(subject.to) as NodeMark)
    case 'document':
      return liveLabels(review.schema, 'class').map(label => ({
        label,
        key: labelKey(review.schema, label.id),
        make: () => ({ gesture: toggleClass(review, label.id, newId()) }),
      }))
  }
}
