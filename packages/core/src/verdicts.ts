import type { Gesture, Verdict } from './change.ts'
import { addition } from './edits.ts'
import { dependenciesOf, type Mark, type MarkId } from './marks.ts'
import { isOpenSuggestion, type Review } from './review.ts'
import { checkCounts, checkMark } from './validate.ts'

const annotationOf = ({ score: _, ...mark }: Mark): Mark => mark

function verdictsOn(review: Review, ids: Iterable<MarkId>, verdict: Verdict): Record<string, Verdict> {
  const answered = [...ids].filter(id => isOpenSuggestion(review, id))
  return Object.fromEntries(answered.map(id => [review.verdictKeys.get(id)!, verdict]))
}

/** Accepts the open suggestions among `ids`, and those that they rest on. An event comes without its arguments. */
export function acceptExactly(review: Review, ids: Iterable<MarkId>): Required<Pick<Gesture, 'edits' | 'verdicts'>> {
  const wanted = new Set([...ids].flatMap(id => [id, ...dependenciesOf(review.index.get(id)!)]))
  return {
    edits: review.open.filter(mark => wanted.has(mark.id)).map(mark => addition(annotationOf(mark))),
    verdicts: verdictsOn(review, wanted, 'accepted'),
  }
}

const openArguments = (review: Review, events: ReadonlySet<MarkId>) =>
  review.open.filter(mark => mark.kind === 'argument' && events.has(mark.event))

/** Accepts suggestions, by default all of them. An event comes whole, with the arguments suggested for it. */
export function acceptSuggestions(review: Review, ids: readonly MarkId[] = review.open.map(mark => mark.id)): Gesture {
  return acceptExactly(review, [...ids, ...openArguments(review, new Set(ids)).map(mark => mark.id)])
}

/** Rejects suggestions, by default all of them. What rests on them is no longer offered. */
export const rejectSuggestions = (
  review: Review,
  ids: readonly MarkId[] = review.open.map(mark => mark.id),
): Gesture => ({
  verdicts: verdictsOn(review, ids, 'rejected'),
})

/**
 * Accepts `corrected` in place of the open suggestion that has its id. An event brings the suggested arguments that
 * its type allows.
 */
export function correctSuggestion(review: Review, corrected: Mark): Gesture {
  const mark = annotationOf({ ...corrected, origin: corrected.origin && { ...corrected.origin, edited: true } })
  const index = new Map(review.index).set(mark.id, mark)
  const fitting = openArguments(review, new Set([mark.id])).filter(
    argument => !checkMark(review, argument, index) && !checkCounts(review.schema, [argument], index),
  )
  const others = acceptExactly(review, [...dependenciesOf(mark), ...fitting.map(argument => argument.id)])
  return {
    edits: [addition(mark), ...others.edits.filter(edit => edit.id !== mark.id)],
    verdicts: { ...others.verdicts, ...verdictsOn(review, [mark.id], 'corrected') },
  }
}
