/** CWEF-GCN: triggers and arguments from characters fused with words of a dependency graph. */
import { partsOfSpeech } from '#core'
import { isOn, linkInputs, longestOf, parseInputs } from '#suggest'
import { add, addAll, concat, gather, gelu, matMul, maximum, relu, type Tensor, transpose, unsqueeze } from '#tensor'
import { inputsOf } from '../inputs.ts'
import { countOutputs } from '../joint.ts'
import { biLstm } from '../lstm.ts'
import type { Weights } from '../weights.ts'
import { edgeFeeds, edgeLoss, edgePointers } from './edges.ts'
import { identity, normalised, poolWords, syntaxMatrices } from './graph.ts'
import { roleGroups, triggerGroups } from './groups.ts'
import { meanOver, spanMeans, statesInput, tokenMask, tokensOf, usualWidth } from './layers.ts'
import type { Paper } from './paper.ts'

export const cwefGcn: Paper = setup => {
  const { width = usualWidth, lstmLayers = 1 } = setup.settings
  const counts = countOutputs(setup.outputs)

  /** Equations 1 to 3, and back from words to characters. */
  function dependencyFeatures(weights: Weights, characters: Tensor): Tensor {
    const { members, dependencies } = syntaxMatrices()
    const graph = normalised(maximum(dependencies, identity('words')))
    let words = poolWords(members, characters)
    for (const layer of [1, 2]) words = relu(weights.linear(`gcn.${layer}`, matMul(graph, words), width))
    return matMul(transpose(members), words)
  }

  /** Equations 4 to 6, with a residual path past the BiLSTM. */
  function fuse(weights: Weights, features: Tensor): Tensor {
    const characters = tokensOf(weights, features, width)
    const fromWords = dependencyFeatures(weights, characters)
    let states = isOn(setup, 'fusion') ? concat([fromWords, characters], -1) : fromWords
    for (let layer = 1; layer <= lstmLayers; layer++)
      states = biLstm(weights, `lstm.${layer}`, weights.dropout(`lstm.${layer}`, states), tokenMask(), width / 2)
    return weights.dropout('states', add(states, isOn(setup, 'fusion') ? characters : fromWords))
  }

  /** A linear layer over a concatenation is the sum of one over each piece, which spares repeating the sentence's. */
  const hidden = (weights: Weights, name: string, pieces: Record<string, Tensor>) =>
    gelu(addAll(...Object.entries(pieces).map(([piece, x]) => weights.linear(`${name}.${piece}`, x, width))))

  /** Equations 7 to 11. */
  function triggers(weights: Weights, states: Tensor) {
    const token = weights.linear('event', states, width)
    const tag = weights.embed('tags', inputsOf(parseInputs).tags, partsOfSpeech.length, width / 4)
    const mixed = hidden(weights, 'trigger', { sentence: meanOver(token, tokenMask()), token, tag })
    return edgePointers(weights, 'triggers', add(token, mixed), counts.spans)
  }

  /** Equations 12 to 17, once for each event. */
  function roles(weights: Weights, states: Tensor) {
    const { nodeFirst, nodeLast, nodeOutput, eventNode, eventWindow } = inputsOf(linkInputs)
    const type = weights.embed('type.labels', nodeOutput, counts.spans, width)
    const trigger = gather(add(spanMeans(states, nodeFirst, nodeLast), type), eventNode)
    const token = add(gather(states, eventWindow), unsqueeze(trigger, 1))
    const mixed = hidden(weights, 'argument', { sentence: meanOver(token, gather(tokenMask(), eventWindow)), token })
    return edgePointers(weights, 'roles', add(token, mixed), counts.roles)
  }

  return {
    graphs(weights, features) {
      const states = fuse(weights, features)
      return { read: { states, ...triggers(weights, states) }, link: roles(weights, statesInput(states)) }
    },
    loss(weights, features) {
      const states = fuse(weights, features)
      return add(edgeLoss('triggers', triggers(weights, states)), edgeLoss('roles', roles(weights, states)))
    },
    teach(passages) {
      const length = longestOf(passages.flatMap(passage => passage.windows))
      const feeds = {
        ...edgeFeeds('triggers', triggerGroups(setup, passages), length, counts.spans),
        ...edgeFeeds('roles', roleGroups(setup, passages), length, counts.roles),
      }
      return { feeds }
    },
  }
}
