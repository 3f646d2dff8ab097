/** Thresholds and scores, from a model's weakest suggestions for held-out documents. */
import { type Example, hashText, type Schema, type Sheet } from '#core'
import { minScoredDocuments } from '#learning'
import { f1, judgeAgainst, type Layer, type LayerTallies, meanOf, sumLayerTallies, tallyByLayer } from '#metrics'
import { keepAbove, type Thresholds } from '#suggest'
import { defaultThresholds } from './recipes.ts'

const candidates = [0.06, 0.09, 0.12, 0.16, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7]
export const lowestThreshold = candidates[0]!

/** The layers by which each threshold is chosen. Spans come first, as links rest on them. */
const judgedBy: readonly (readonly [keyof Thresholds, readonly Layer[]])[] = [
  ['span', ['entity', 'trigger']],
  ['argument', ['argument']],
  ['relation', ['relation', 'eventRelation']],
]

type Scorer = (thresholds: Thresholds) => LayerTallies

/** F1 is jagged on a few documents, so a candidate is judged with its neighbours, and with a lean to the default. */
function tune(scorers: readonly Scorer[]): Thresholds {
  let best = defaultThresholds
  for (const [stage, layers] of judgedBy) {
    const scores = candidates.map(value => {
      const tallies = sumLayerTallies(scorers.map(score => score({ ...best, [stage]: value })))
      return meanOf(layers.map(layer => (tallies[layer] ? f1(tallies[layer]) : null))) ?? 0
    })
    const merits = candidates.map(
      (value, i) =>
        meanOf(scores.slice(Math.max(0, i - 1), i + 2))! - 0.05 * Math.abs(value - defaultThresholds[stage]),
    )
    best = { ...best, [stage]: candidates[merits.indexOf(Math.max(...merits))]! }
  }
  return best
}

/**
 * The thresholds come from all of the documents, so none is scored with them: each half is scored with thresholds
 * set on the other half.
 */
export function assess(schema: Schema, documents: readonly Example[], suggested: readonly Sheet[]) {
  const scorers = documents.map((document, i): Scorer => {
    const judge = judgeAgainst(schema, document)
    return thresholds => tallyByLayer(judge(keepAbove(suggested[i]!, thresholds)))
  })
  if (documents.length < minScoredDocuments)
    return { thresholds: defaultThresholds, tallies: scorers.map(score => score(defaultThresholds)) }
  const halfOf = (i: number) => hashText(documents[i]!.id) % 2
  const fromOtherHalf = [0, 1].map(half => tune(scorers.filter((_, i) => halfOf(i) !== half)))
  return { thresholds: tune(scorers), tallies: scorers.map((score, i) => score(fromOtherHalf[halfOf(i)]!)) }
}

/**
 * From 0 to 1: how near a document's suggestions are to a coin's toss, on average. It is drawn towards the middle
 * where there are few, so that a document in which the model sees nothing is neither first nor last.
 */
export function uncertaintyOf(suggested: Sheet): number {
  const doubt = suggested.reduce((sum, { score = 1 }) => sum + 4 * score * (1 - score), 0)
  return (doubt + 0.5) / (suggested.length + 1)
}
