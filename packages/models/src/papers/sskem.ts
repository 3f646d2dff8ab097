/** SSKEM: head entities by a GlobalPointer, then for each head its tails by relation. */
import {
  isOn,
  lexiconCategories,
  lexiconInputs,
  linkCategories,
  segmentFeeds,
  segmentInputs,
  segmentTokens,
} from '#suggest'
import { add, addAll, asRows, concat, gather, gelu, mul, sigmoid, sub, type Tensor, unsqueeze } from '#tensor'
import { inputsOf } from '../inputs.ts'
import { countOutputs } from '../joint.ts'
import { pointer, pointerLoss, pointerScores } from '../pointer.ts'
import { type LessonPassage, type PointerGroup, pointerFeeds, pointerTargetInputs } from '../targets.ts'
import type { Weights } from '../weights.ts'
import { selfAttention, spanMeans, statesInput, tokensOf, usualWidth } from './layers.ts'
import type { Paper } from './paper.ts'

/** Equation 3, with lambda as the sigmoid of `opening`. */
export function gate(opening: Tensor, encoded: Tensor, pointed: Tensor): Tensor {
  const lambda = sigmoid(opening)
  return add(mul(lambda, encoded), mul(sub(1, lambda), pointed))
}

export const sskem: Paper = setup => {
  const { width = usualWidth } = setup.settings
  const counts = countOutputs(setup.outputs)

  /** Equations 3 to 7. */
  function readHeads(weights: Weights, features: Tensor) {
    let tokens = tokensOf(weights, features, width)
    if (isOn(setup, 'lexicon'))
      tokens = add(tokens, weights.embed('lexicon', inputsOf(lexiconInputs).lexicon, lexiconCategories, width))
    const heads = pointer(weights, 'heads', weights.dropout('tokens', tokens), counts.spans)
    if (!isOn(setup, 'gate')) return { heads, states: tokens }
    const pointed = weights.linear('pointed', concat([heads.query, heads.key], -1), width)
    return { heads, states: gate(add(weights.tensor('gate', [1], 0), 1), tokens, pointed) }
  }

  /** Equations 8 to 12, over the segment that each head is in. */
  function readTails(weights: Weights, states: Tensor) {
    const inputs = inputsOf(segmentInputs)
    let segments = gather(asRows(states), inputs.segmentSlots)
    if (isOn(setup, 'segments'))
      segments = add(segments, selfAttention(weights, 'segments', segments, unsqueeze(inputs.segmentMask, 1)))
    const type = weights.embed('type.labels', inputs.headOutput, counts.spans, width)
    const head = add(weights.linear('head', spanMeans(segments, inputs.headFirst, inputs.headLast), width), type)
    const mixed = addAll(
      gather(weights.project('token', segments, width), inputs.headSegment),
      unsqueeze(head, 1),
      weights.embed('distance', inputs.headDistance, linkCategories.tokenDistance, width),
    )
    return pointer(weights, 'tails', weights.dropout('mixed', gelu(mixed)), counts.relations)
  }

  function tailFeeds(passages: readonly LessonPassage[]) {
    const { feeds, heads, reach } = segmentFeeds(passages, segmentTokens(setup))
    const groups = heads.map(({ node, segment }): PointerGroup => {
      const { lesson } = segment.passage as LessonPassage
      const cells = segment.entities.flatMap(tail =>
        (node.relations.get(tail) ?? []).map(({ output, sure }) => ({ ...tail, output, sure: sure && tail.sure })),
      )
      return { window: segment, cells, known: setup.outputs.relations.map(label => node.firm && lesson.knows(label)) }
    })
    return { ...feeds, ...pointerFeeds('heads', groups, reach, counts.relations) }
  }

  return {
    graphs(weights, features) {
      const { heads, states } = readHeads(weights, features)
      return {
        read: { states, ...pointerScores(heads) },
        link: { ...pointerScores(readTails(weights, statesInput(states))) },
      }
    },
    /** Equations 13 to 15. */
    loss(weights, features) {
      const { heads, states } = readHeads(weights, features)
      return add(
        pointerLoss(heads, pointerTargetInputs('windows', counts.spans)),
        pointerLoss(readTails(weights, states), pointerTargetInputs('heads', counts.relations, 'reach')),
      )
    },
    teach: passages => ({ feeds: tailFeeds(passages) }),
  }
}
