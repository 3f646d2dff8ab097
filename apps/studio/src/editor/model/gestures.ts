import {
  acceptExactly,
  addition,
  addMark,
  discard,
  fillerSpan,
  type Gesture,
  type IndexedText,
  isNode,
  type LabelId,
  type Mark,
  type MarkId,
  type NodeMark,
  type Review,
  rangesOf,
  type Span,
  spanKey,
} from '#core'
import { occurrences } from './text-units.ts'

/** The text that a mark covers, if it covers any. */
export function spanOf(review: Pick<Review, 'index'>, mark: Mark): Span | undefined {
  if (isNode(mark)) return mark.span
  return mark.kind === 'argument' ? fillerSpan(mark, review.index) : undefined
}

/** The other places where a node's text occurs without its label. */
function unlabelledOccurrences(review: Review, text: IndexedText, node: NodeMark): Span[] {
  if (node.span.fragments) return []
  const labelled = review.marks.filter((mark): mark is NodeMark => isNode(mark) && mark.label === node.label)
  const covered = new Uint8Array(text.length)
  for (const { start, end } of [node, ...labelled].flatMap(mark => rangesOf(mark.span))) covered.fill(1, start, end)
  return occurrences(text, text.slice(node.span), true).filter(
    ({ start, end }) => !covered.subarray(start, end).includes(1),
  )
}

export function labelEverywhere(review: Review, text: IndexedText, node: NodeMark, newId: () => MarkId): Gesture {
  const suggested = new Map(
    review.open.flatMap(mark => (isNode(mark) && mark.label === node.label ? [[spanKey(mark.span), mark.id]] : [])),
  )
  const spans = unlabelledOccurrences(review, text, node)
  const accepted = acceptExactly(review, [node.id, ...spans.flatMap(span => suggested.get(spanKey(span)) ?? [])])
  const added = spans
    .filter(span => !suggested.has(spanKey(span)))
    .map(span => addition({ kind: node.kind, id: newId(), label: node.label, span }))
  return { edits: [...accepted.edits, ...added], verdicts: accepted.verdicts }
}

export function toggleClass(review: Review, label: LabelId, id: MarkId): Gesture {
  const present = review.marks.find(mark => mark.kind === 'class' && mark.label === label)
  return present ? discard(review, present.id) : addMark(review, { kind: 'class', id, label })
}
