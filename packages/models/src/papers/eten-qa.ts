/** ETEN-BERT-QA: arguments as answers to questions. Its GlobalPointer for events is `joint`'s span head. */
import { isOn, longestOf, type Question, questioner, questionFeeds, questionInputs, questionSlots } from '#suggest'
import { add, concat, gather, gelu, matMul, mul, relu, reshape, shift, split, type Tensor } from '#tensor'
import { inputsOf } from '../inputs.ts'
import type { Weights } from '../weights.ts'
import { type EdgeGroup, edgeFeeds, edgeLoss, edgePointers } from './edges.ts'
import { roleGroups } from './groups.ts'
import { usualWidth } from './layers.ts'
import type { Paper } from './paper.ts'

/** The share of the questions without an answer that an epoch asks. */
const unanswerableShare = 0.4

const blank = (sep: number): Question => ({ from: 0, ids: Int32Array.of(sep), role: 0, names: [0, 0], places: [] })

export const etenQa: Paper = setup => {
  const { width = usualWidth } = setup.settings

  /** `features` are the encoder's for the questions, each of which holds its text. */
  function answers(weights: Weights, features: Tensor) {
    const { names, questionMask } = inputsOf(questionInputs)
    const read = weights.linear('tokens', weights.dropout('features', features), 2 * width)
    const [tokens, named] = split(gather(read, inputsOf(questionSlots)['extra.slots']), -1, 2) as [Tensor, Tensor]
    const question = reshape(matMul(names, named), ['questions', 1, 2 * width])
    const [scale, offset] = split(weights.linear('question', question, 2 * width), -1, 2) as [Tensor, Tensor]
    const asked = mul(add(mul(tokens, add(scale, 1)), offset), questionMask)
    if (!isOn(setup, 'relu')) return edgePointers(weights, 'answer', asked, 1)
    const own = gelu(asked)
    const middle = relu(weights.linear('middle', concat([shift(own, 1, 1), own, shift(own, 1, -1)], -1), width))
    return edgePointers(weights, 'answer', weights.dropout('middle', add(own, middle)), 1)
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
      const extras = asked.size > 0 ? [...asked.keys()] : [blank(tokenizer.sep)]
      const targets = edgeFeeds('answers', [...asked.values()], longestOf(extras), 1)
      return { extras, feeds: { ...questionFeeds(extras), ...targets } }
    },
  }
}
