/** Thresholds and scores, from a model's weakest suggestions for held-out documents. */
import { dependenciesOf, type Example, hashText, indexMarks, type Schema, type Sheet } from '#core'
import { minScoredDocuments } from '#learning'
import {
  f1,
  type Judgement,
  judgeAgainst,
  type Layer,
  type LayerTallies,
  meanOf,
  sumLayerTallies,
  tallyByLayer,
} from '#metrics'
import { keepAbove, stageOf, type Thresholds, weakestScore } from '#suggest'
import { defaultThresholds } from './recipes.ts'

const candidates = [weakestScore, 0.09, 0.12, 0.16, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7]

/** The layers by which each threshold is chosen. Spans come first, as links rest on them. */
const judgedBy: readonly (readonly [keyof Thresholds, readonly Layer[]])[] = [
  ['span', ['entity', 'trigger']],
  ['argument', ['argument']],
  ['relation', ['relation', 'eventRelation']],
]

type Scorer = (thresholds: Thresholds) => LayerTallies

/** Judges a document once, and then only counts, since the annotator waits for the search over thresholds. */
function sweeperOf(judgements: readonly Judgement[], suggested: Sheet): Scorer {
  const index = indexMarks(suggested)
  const claims = judgements.map(({ layer, label, outcome, mark }) => {
    const scoreOf = (id: string) => index.get(id)!.score ?? 1
    const found = outcome !== 'missed'
    return {
      kept: { layer, label, outcome },
      dropped: outcome === 'spurious' ? undefined : { layer, label, outcome: 'missed' as const },
      stage: stageOf(mark),
      score: found ? scoreOf(mark.id) : 0,
      weakestEnd: found ? Math.min(1, ...dependenciesOf(mark).map(scoreOf)) : 0,
    }
  })
  return thresholds =>
    tallyByLayer(
      claims
        .map(each =>
          each.score > thresholds[each.stage] && each.weakestEnd > thresholds.span ? each.kept : each.dropped,
        )
        .filter(each => each !== undefined),
    )
}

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
  const judges = documents.map(document => judgeAgainst(schema, document))
  const talliesAt = (thresholdsOf: (i: number) => Thresholds) =>
    judges.map((judge, i) => tallyByLayer(judge(keepAbove(suggested[i]!, thresholdsOf(i)))))
  if (documents.length < minScoredDocuments)
    return { thresholds: defaultThresholds, tallies: talliesAt(() => defaultThresholds) }
  const scorers = judges.map((judge, i) => sweeperOf(judge(suggested[i]!), suggested[i]!))
  const halfOf = (i: number) => hashText(documents[i]!.id) % 2
  const fromOtherHalf = [0, 1].map(half => tune(scorers.filter((_, i) => halfOf(i) !== half)))
  return { thresholds: tune(scorers), tallies: talliesAt(i => fromOtherHalf[halfOf(i)]!) }
}
