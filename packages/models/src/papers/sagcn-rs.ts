/** SA-GCN-RS: the relation of a pair of entities, from the encoder beside a pruned and denoised syntactic path. */
import { isOn, linkInputs, possibleInputs } from '#suggest'
import {
  add,
  concat,
  gelu,
  matMul,
  maximum,
  mul,
  relu,
  shift,
  sigmoid,
  split,
  type Tensor,
  transpose,
  unsqueeze,
} from '#tensor'
import { inputsOf } from '../inputs.ts'
import { countOutputs } from '../joint.ts'
import type { Weights } from '../weights.ts'
import { softThreshold, survivors } from './denoising.ts'
import { identity, normalised, syntaxMatrices } from './graph.ts'
import {
  meanOver,
  normalise,
  selfAttention,
  spanMeans,
  statesInput,
  tokenMask,
  tokensOf,
  usualWidth,
} from './layers.ts'
import { endsOf, linkLogits, onlyFor, pairLoss, pairPlacement, pairsOfKind } from './pairs.ts'
import type { Paper } from './paper.ts'

const prunedShare = 0.2
/** The main classifier's share of the loss. */
const interpolation = 0.7

/** Equation 1: dependencies between the tokens of two words, neighbours, and each token itself. */
export function tokenGraph(): Tensor {
  const { members, dependencies } = syntaxMatrices()
  const itself = identity('length')
  const near = add(itself, add(shift(itself, 1, 1), shift(itself, 1, -1)))
  return maximum(matMul(matMul(transpose(members), dependencies), members), near)
}

export const sagcnRs: Paper = setup => {
  const { width = usualWidth } = setup.settings
  const counts = countOutputs(setup.outputs)
  const hasSyntax = isOn(setup, 'gcn')
  const perceptron = (weights: Weights, name: string, x: Tensor, outputs: number) =>
    weights.linear(`${name}.out`, gelu(weights.linear(`${name}.in`, x, width)), outputs)

  /** Equation 2, with attention and pruning. A pruned token loses its edges and keeps the features that it had. */
  function convolve(weights: Weights, tokens: Tensor): Tensor {
    const graph = tokenGraph()
    let [states, alive] = [tokens, unsqueeze(tokenMask(), -1)]
    for (const name of ['gcn.1', 'gcn.2', 'gcn.3']) {
      const edges = mul(graph, mul(alive, transpose(alive)))
      let update = weights.linear(name, matMul(normalised(edges), states), width)
      if (isOn(setup, 'attention')) {
        update = relu(add(update, selfAttention(weights, `${name}.attention`, update, edges)))
        const importance = perceptron(weights, `${name}.importance`, update, 1)
        alive = survivors(importance, alive, prunedShare)
        update = mul(update, mul(sigmoid(importance), alive))
      } else update = relu(update)
      states = normalise(weights, `${name}.norm`, add(states, weights.dropout(name, update)))
    }
    return states
  }

  /** Equations 3 to 5. */
  function shrink(weights: Weights, name: string, x: Tensor): Tensor {
    const pooled = gelu(weights.linear(`${name}.pooled`, meanOver(x, tokenMask()), width))
    const threshold = sigmoid(perceptron(weights, `${name}.threshold`, pooled, 1))
    return add(x, softThreshold(perceptron(weights, name, x, width), threshold))
  }

  /** The semantic path, with the syntactic one beside it. */
  function paths(weights: Weights, features: Tensor): Tensor {
    const semantic = tokensOf(weights, features, width)
    if (!hasSyntax) return semantic
    const noisy = convolve(weights, semantic)
    const clean = isOn(setup, 'shrinkage') ? shrink(weights, 'rs.2', shrink(weights, 'rs.1', noisy)) : noisy
    return concat([semantic, clean], -1)
  }

  function classify(weights: Weights, name: string, entities: Tensor): Tensor {
    const type = weights.embed(`${name}.type.labels`, inputsOf(linkInputs).nodeOutput, counts.spans, width)
    const [from, to] = endsOf(add(weights.linear(`${name}.entity`, entities, width), type))
    const pair = weights.dropout(name, concat([from, to, mul(from, to)], -1))
    const first = gelu(add(weights.linear(`${name}.first`, pair, width), pairPlacement(weights, name, width)))
    const fused = gelu(weights.linear(`${name}.second`, first, width))
    return weights.linear(`${name}.labels`, fused, counts.relations + 1)
  }

  function entitiesIn(states: Tensor): Tensor {
    const { nodeFirst, nodeLast } = inputsOf(linkInputs)
    return spanMeans(states, nodeFirst, nodeLast)
  }

  return {
    graphs(weights, features) {
      const states = paths(weights, features)
      const scores = classify(weights, 'main', entitiesIn(statesInput(states)))
      const { possible } = inputsOf(possibleInputs(counts.relations))
      return { read: { states }, link: { links: linkLogits(onlyFor(scores, possible)) } }
    },
    /** Equation 6. */
    loss(weights, features) {
      const entities = entitiesIn(paths(weights, features))
      const lossOf = (name: string, x: Tensor) => pairLoss(classify(weights, name, x), pairsOfKind(setup, 'entity'))
      const main = lossOf('main', entities)
      if (!hasSyntax || !isOn(setup, 'interpolation')) return main
      return add(mul(main, interpolation), mul(lossOf('auxiliary', split(entities, -1, 2)[0]!), 1 - interpolation))
    },
  }
}
