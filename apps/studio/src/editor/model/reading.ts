import {
  dependenciesOf,
  type EventMark,
  isNode,
  isOpenSuggestion,
  type Mark,
  type MarkId,
  marksOf,
  type NodeMark,
  type Review,
} from '#core'
import { eventOf, freeSlots, linkChoices, type Slot, slotsOf, type Work } from './choices.ts'

/** Where a mark comes in reading order. A link comes after the later of the nodes that it needs. */
export function positionOf({ index }: Pick<Review, 'index'>, mark: Mark): number {
  if (isNode(mark)) return mark.span.start
  if (mark.kind === 'class') return -1
  const owners = mark.kind === 'argument' ? [mark.event] : dependenciesOf(mark)
  return Math.max(...owners.map(id => (index.get(id) as NodeMark).span.start)) + (mark.kind === 'argument' ? 0.3 : 0.6)
}

export const inReadingOrder = <Item extends Mark>(review: Review, marks: readonly Item[]) =>
  marks
    .map(mark => ({ mark, at: positionOf(review, mark) }))
    .sort((a, b) => a.at - b.at)
    .map(each => each.mark)

/** The suggestions that each need an answer. A suggested event is answered whole, with its arguments. */
export const questionsOf = (review: Review) =>
  review.open.filter(mark => mark.kind !== 'argument' || !isOpenSuggestion(review, mark.event))

/** The one after or before `from` among `marks`, going round at the ends. `from` is a mark or a place in the text. */
export function neighbourOf(
  review: Review,
  marks: readonly Mark[],
  from: Mark | number | undefined,
  direction: 1 | -1,
): Mark | undefined {
  const ordered = inReadingOrder(review, marks)
  if (direction < 0) ordered.reverse()
  if (from === undefined) return ordered[0]
  const at = typeof from === 'number' ? -1 : ordered.findIndex(mark => mark.id === from.id)
  if (at >= 0) return ordered[(at + 1) % ordered.length]
  const place = typeof from === 'number' ? from : positionOf(review, from)
  return ordered.find(mark => (positionOf(review, mark) - place) * direction >= 0) ?? ordered[0]
}

/** The marks that light up with the focus. Undefined when it has no links to show, so that nothing need fade. */
export function litBy(review: Pick<Review, 'index'>, focus: MarkId | undefined): Set<MarkId> | undefined {
  const centre = eventOf(review, focus) ?? (focus === undefined ? undefined : review.index.get(focus))
  if (!centre) return undefined
  const lit = new Set([centre.id, ...dependenciesOf(centre)])
  for (const mark of review.index.values()) {
    const ends = dependenciesOf(mark)
    if (ends.includes(centre.id)) for (const id of [mark.id, ...ends]) lit.add(id)
  }
  return lit.size > 1 || centre.kind === 'event' ? lit : undefined
}

/** The nodes that `from` can be joined to. */
export function linkTargets(work: Work, from: NodeMark): NodeMark[] {
  const byLabel = new Map<string, boolean>()
  const own = from.kind === 'event' ? freeSlots(work.review, from) : []
  const slots = (event: EventMark) => (event === from ? own : slotsOf(work.review.schema, event.label))
  return [...work.review.index.values()].filter((mark): mark is NodeMark => {
    if (!isNode(mark) || mark.id === from.id) return false
    if (!byLabel.has(mark.label)) byLabel.set(mark.label, linkChoices(work, from, mark, slots).length > 0)
    return byLabel.get(mark.label)!
  })
}

/** The annotated events that lack a required role. */
export function missingRoles(review: Review): { event: EventMark; slots: Slot[] }[] {
  const filled = new Set(marksOf(review.marks, 'argument').map(mark => `${mark.event}/${mark.label}`))
  const required = new Map<string, Slot[]>()
  return marksOf(review.marks, 'event').flatMap(event => {
    const { id, label } = event
    if (!required.has(label))
      required.set(
        label,
        slotsOf(review.schema, label).filter(slot => slot.required),
      )
    const slots = required.get(label)!.filter(slot => !filled.has(`${id}/${slot.role}`))
    return slots.length > 0 ? { event, slots } : []
  })
}
