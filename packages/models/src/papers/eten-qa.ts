/** ETEN-BERT-QA: arguments as answers to questions. Its GlobalPointer for events is `joint`'s span head. */
import { isOn, longestOf, type Question, questioner, questionInputs } from '#suggest'
import { gather, relu, type Tensor } from '#tensor'
import { inputsOf } from '../inputs.ts'
import type { Weights } from '../weights.ts'
import { type EdgeGroup, edgeFeeds, edgeLoss, edgePointers } from './edges.ts'
import { roleGroups } from './groups.ts'
import { usualWidth } from './layers.ts'
import type { Paper } from './paper.ts'

/** The share of the questions without an answer that an epoch asks. */
const unanswerableShare = 0.4

export const etenQa: Paper = setup => {
  const { width = usualWidth } = setup.settings

  /** `features` are the encoder's for the questions, each of which holds its text. */
  function answers(weights: Weights, features: Tensor) {
    const middle = isOn(setup, 'relu')
      ? weights.dropout('middle', relu(weights.linear('middle', features, width)))
      : features
    const { start, end } = edgePointers(weights, 'answer', middle, 1)
    const slots = inputsOf(questionInputs)['extra.slots']
    return { start: gather(start, slots), end: gather(end, slots) }
  }

  return {
    graphs: (weights, features) => ({ link: answers(weights, features) }),
    loss: (weights, features) => edgeLoss('answers', answers(weights, features)),
    teach(passages, { tokenizer, random }) {
      const ask = questioner(setup, tokenizer)
      const asked = new Map<Question, EdgeGroup>()
      for (const { event, window, cells, known } of roleGroups(setup, passages)) {
        for (const question of ask(event, window)) {
          const own = cells.filter(cell => cell.output === question.role).map(cell => ({ ...cell, output: 0 }))
          if (known[question.role] && (own.length > 0 || random() < unanswerableShare))
            asked.set(question, { window, cells: own, known: [true], places: question.places })
        }
      }
      // A step without questions still needs a row of features, which nothing judges.
      const extras = asked.size > 0 ? [...asked.keys()] : [{ from: 0, ids: Int32Array.of(tokenizer.sep) }]
      return { extras, feeds: edgeFeeds('answers', [...asked.values()], longestOf(extras), 1) }
    },
  }
}
