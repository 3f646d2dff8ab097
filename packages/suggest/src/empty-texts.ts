/** The span head judges each span on its own, so it cannot learn that a project's texts nearly all hold one. */
import { type Example, isNode } from '#core'
import type { Pointed } from './pointer.ts'

/** The share of examples without an entity or event. One is added, so that a few examples prove little. */
export const emptyShareOf = (examples: readonly Pick<Example, 'marks'>[]) =>
  (examples.filter(({ marks }) => !marks.some(isNode)).length + 1) / (examples.length + 1)

/** From this share up the head's own view stands. Below it, an empty text counts for less, down to a tenth. */
const commonShare = 0.1
const leastWeight = 0.1

/**
 * What to multiply the scores of a text's `spans` by. Where empty texts are rare, most of the chance that all of them
 * are wrong is shared out among them. A text with one sure span is left as it is.
 */
export function liftOf(spans: readonly Pointed[], emptyShare = 1): number {
  const weight = Math.min(1, Math.max(leastWeight, emptyShare / commonShare))
  const allWrong = spans.reduce((chance, { score }) => chance * (1 - score), 1)
  return 1 / (1 - (1 - weight) * allWrong)
}
