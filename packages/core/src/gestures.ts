/** What the editor's gestures do to a review. The count of an annotator's effort takes the same paths. */
import type { Gesture, Verdict } from './change.ts'
import { addition, type Edit, removal, replacement } from './edits.ts'
import {
  type ArgumentMark,
  type Attributes,
  contentKey,
  dependenciesOf,
  fillerSpan,
  indexMarks,
  isNode,
  type Mark,
  type MarkId,
  type NodeMark,
} from './marks.ts'
import { isOpenSuggestion, type Review } from './review.ts'
import { type AttributeType, findLabel, findSlot, type LabelId, type Schema, slotAccepts } from './schema.ts'
import { type Span, spanKey } from './span.ts'
import { checkCounts, checkMark } from './validate.ts'
import { acceptExactly, correctSuggestion, rejectSuggestions } from './verdicts.ts'

/** Adds a mark, accepting the suggestions that it rests on. If it was itself suggested, that is accepted instead. */
export function addMark(review: Review, mark: Mark): Gesture {
  const key = contentKey(review.schema, mark, review.index)
  const same = review.open.find(
    each =>
      each.label === mark.label &&
      contentKey(review.schema, each, review.index) === key &&
      (mark.kind !== 'argument' || (each as ArgumentMark).event === mark.event),
  )
  if (same) return acceptExactly(review, [same.id])
  const { edits, verdicts } = acceptExactly(review, dependenciesOf(mark))
  return { edits: [...edits, addition(mark)], verdicts }
}

/** Text that is already an entity which the role accepts fills it as that entity. */
export function fillerFor(review: Review, event: MarkId, role: LabelId, span: Span): ArgumentMark['filler'] {
  const slot = findSlot(review.schema, review.index.get(event)!.label, role)
  const key = spanKey(span)
  const entity = review.marks.find(
    mark =>
      mark.kind === 'entity' && spanKey(mark.span) === key && slot && slotAccepts(review.schema, slot, mark.label),
  )
  return entity ? { ref: entity.id } : { span }
}

/** Verdicts on annotations that were once suggestions, so that a second thought counts as the answer. */
const secondThoughts = (review: Review, marks: readonly Mark[], verdict: Verdict) =>
  Object.fromEntries(
    marks
      .filter(mark => mark.origin && !mark.origin.edited && review.index.has(mark.id))
      .map(mark => [contentKey(review.schema, mark, review.index), verdict]),
  )

/** Keeps each link of a changed node that can be kept. A role that cannot take the node keeps its text. */
function mendLinks(review: Review, node: NodeMark): Edit[] {
  const index = indexMarks(review.marks).set(node.id, node)
  const links = review.marks.filter(mark => dependenciesOf(mark).includes(node.id))
  for (const link of links) index.delete(link.id)
  return links.flatMap(link => {
    const bare = link.kind === 'argument' && { ...link, filler: { span: fillerSpan(link, index) } }
    const kept = [link, ...(bare ? [bare] : [])].find(each => !checkMark(review, each, index))
    if (kept && !checkCounts(review.schema, [kept], index.set(link.id, kept)))
      return kept === link ? [] : replacement(link, kept)
    index.delete(link.id)
    return { id: link.id, before: link, after: null }
  })
}

/** Replaces the annotation, or corrects the suggestion, that has the id of `changed`. */
export function revise(review: Review, changed: Mark): Gesture {
  if (isOpenSuggestion(review, changed.id)) return correctSuggestion(review, changed)
  const before = review.index.get(changed.id)!
  const after = { ...changed, origin: changed.origin && { ...changed.origin, edited: true } }
  const mended = isNode(after) && after.label !== before.label ? mendLinks(review, after) : []
  return { edits: [replacement(before, after), ...mended], verdicts: secondThoughts(review, [before], 'corrected') }
}

export function attributeTypes(schema: Schema, label: LabelId): readonly AttributeType[] {
  const type = findLabel(schema, label)
  return (type && 'attributes' in type && type.attributes) || []
}

export function relabel(review: Review, mark: Mark, label: LabelId): Gesture {
  if (mark.kind === 'argument' && 'ref' in mark.filler) {
    const slot = findSlot(review.schema, review.index.get(mark.event)!.label, label)
    const fits = slot && slotAccepts(review.schema, slot, review.index.get(mark.filler.ref)!.label)
    return revise(review, { ...mark, label, filler: fits ? mark.filler : { span: fillerSpan(mark, review.index) } })
  }
  if (!isNode(mark) || !mark.attributes) return revise(review, { ...mark, label })
  const known = new Set(attributeTypes(review.schema, label).map(each => each.name))
  const kept = Object.entries(mark.attributes).filter(([name]) => known.has(name))
  return revise(review, { ...mark, label, attributes: attributesOf(kept) })
}

export function respan(review: Review, mark: Mark, span: Span): Gesture {
  if (isNode(mark)) return revise(review, { ...mark, span })
  if (mark.kind !== 'argument') return {}
  return revise(review, { ...mark, filler: fillerFor(review, mark.event, mark.label, span) })
}

const attributesOf = (entries: [string, string | true][]): Attributes | undefined =>
  entries.length > 0 ? Object.fromEntries(entries) : undefined

/** `undefined` clears the attribute. */
export function setAttribute(review: Review, mark: NodeMark, name: string, value: string | true | undefined): Gesture {
  const others = Object.entries(mark.attributes ?? {}).filter(([each]) => each !== name)
  return revise(review, {
    ...mark,
    attributes: attributesOf(value === undefined ? others : [...others, [name, value]]),
  })
}

/** Rejects a suggestion, or deletes an annotation with what rests on it. */
export function discard(review: Review, id: MarkId): Gesture {
  if (isOpenSuggestion(review, id)) return rejectSuggestions(review, [id])
  const edits = removal(review.marks, [id])
  const removed = edits.map(edit => edit.before!)
  return { edits, verdicts: secondThoughts(review, removed, 'rejected') }
}
