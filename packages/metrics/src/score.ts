import { type Example, groupBy, indexMarks, type LabelId, type Schema, type Sheet } from '#core'
import { type Fact, factsOf, wasPossibleAt } from './facts.ts'
import type { Layer, LayerTallies, Tally, Task } from './tally.ts'

/** What predictions are compared with. A core `Example` is one, and so is `{ marks }`. */
export type Gold = Pick<Example, 'marks' | 'disputed' | 'schemaRevision'>

/** A claim of the gold or of the prediction, and which count it adds to. */
export interface Judgement extends Fact {
  readonly outcome: keyof Tally
}

/**
 * Indexes the gold once and returns a function that judges predictions against it by exact match. Disputed marks, and
 * labels that the gold's annotator could not have used, are neither right nor wrong. Where several predicted marks
 * make one claim, its judgement holds the one with the highest score, so a threshold can be swept over the result.
 */
export function judgeAgainst(schema: Schema, gold: Gold, task?: Task): (predicted: Sheet) => Judgement[] {
  const goldIndex = indexMarks(gold.marks)
  const disputed = new Set(gold.disputed)
  const expected = new Map<string, Fact>()
  const masked = new Set<string>()
  for (const mark of gold.marks) {
    const counts = !disputed.has(mark.id) && wasPossibleAt(schema, gold.schemaRevision, mark, goldIndex)
    for (const fact of factsOf(schema, mark, goldIndex, task)) {
      if (counts) expected.set(fact.key, fact)
      else masked.add(fact.key)
    }
  }

  return predicted => {
    const index = indexMarks(predicted)
    const judged = new Map<string, Judgement>()
    for (const mark of predicted) {
      for (const fact of factsOf(schema, mark, index, task)) {
        const { layer, label, key } = fact
        const hit = expected.has(key)
        if (!hit && (masked.has(key) || !wasPossibleAt(schema, gold.schemaRevision, mark, index))) continue
        const rival = judged.get(key)
        if (rival && (rival.mark.score ?? 1) >= (mark.score ?? 1)) continue
        judged.set(key, { layer, label, key, mark, outcome: hit ? 'hits' : 'spurious' })
      }
    }
    const judgements = [...judged.values()]
    for (const fact of expected.values()) if (!judged.has(fact.key)) judgements.push({ ...fact, outcome: 'missed' })
    return judgements
  }
}

type Outcomes = Iterable<Pick<Judgement, 'layer' | 'label' | 'outcome'>>

export function tallyByLayer(judgements: Outcomes): LayerTallies {
  const tallies: Partial<Record<Layer, Record<keyof Tally, number>>> = {}
  for (const { layer, outcome } of judgements) {
    tallies[layer] ??= { hits: 0, spurious: 0, missed: 0 }
    tallies[layer][outcome]++
  }
  return tallies
}

/** Arguments count under their role. */
export const tallyByLabel = (judgements: Outcomes): Map<LabelId, LayerTallies> =>
  new Map(
    Array.from(
      groupBy(judgements, each => each.label),
      ([label, group]) => [label, tallyByLayer(group)],
    ),
  )

/** One document's tallies. To score several predictions for one document, keep `judgeAgainst`'s result instead. */
export const scoreSheet = (schema: Schema, gold: Gold, predicted: Sheet, task?: Task): LayerTallies =>
  tallyByLayer(judgeAgainst(schema, gold, task)(predicted))
