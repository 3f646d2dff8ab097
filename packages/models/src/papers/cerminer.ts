/** CERMiner: the relation of a pair of events, from a frozen encoder and a BiLSTM, held to the schema's rules. */
import { partsOfSpeech } from '#core'
import { isOn, linkInputs, parseInputs, possibleInputs, windowInputs } from '#suggest'
import {
  add,
  addAll,
  concat,
  constant,
  exp,
  gather,
  logSumExp,
  mul,
  relu,
  softmax,
  stopGradient,
  sub,
  type Tensor,
  tanh,
  total,
} from '#tensor'
import { inputsOf } from '../inputs.ts'
import { biLstm } from '../lstm.ts'
import type { Weights } from '../weights.ts'
import {
  conjunctionLoss,
  constraintFeeds,
  excludingLoss,
  inferringLoss,
  safeLog,
  symmetryLoss,
} from './cerminer-constraints.ts'
import { byTie, relationShares, selector, tiesOf, tieTargets } from './cerminer-ties.ts'
import { spanMeans, statesInput, tokenMask, usualWidth } from './layers.ts'
import { endsOf, onlyFor, pairLoss, pairPlacement, pairsOfKind } from './pairs.ts'
import type { Paper } from './paper.ts'

/** Of a relation in the annotation loss, against 1 for none. */
const relationWeight = 2

/**
 * One term of equation 20, weighted by its uncertainty. The weight is 10^tanh(`trust`), so it starts at 1 and stays
 * between 0.1 and 10, and it settles where the weighted loss is 1 for each of `count` pairs.
 */
export function balanced(loss: Tensor, trust: Tensor, count: Tensor): Tensor {
  const logWeight = mul(tanh(trust), Math.LN10)
  const reward = mul(logWeight, count)
  // The reward acts only through its gradient, so that the loss that a run shows stays the weighted one.
  return sub(mul(exp(logWeight), loss), sub(reward, stopGradient(reward)))
}

export const cerminer: Paper = setup => {
  const { schema, outputs } = setup
  const { width = usualWidth, lstmLayers = 1 } = setup.settings
  const ties = tiesOf(setup)

  /** Equations 2 and 3. */
  function read(weights: Weights, features: Tensor): Tensor {
    const contextual = gather(weights.dropout('features', features), inputsOf(windowInputs).slots)
    const oneHot = selector(partsOfSpeech, partsOfSpeech, (a, b) => a === b)
    let states = concat([contextual, gather(oneHot, inputsOf(parseInputs).tags)], -1)
    for (let layer = 1; layer <= lstmLayers; layer++)
      states = weights.dropout(`lstm.${layer}`, biLstm(weights, `lstm.${layer}`, states, tokenMask(), width / 2))
    return states
  }

  /** Equations 4 to 6, before the softmax. */
  function classify(weights: Weights, states: Tensor): Tensor {
    const { nodeFirst, nodeLast, nodeOutput } = inputsOf(linkInputs)
    const type = weights.embed('type.labels', nodeOutput, outputs.spans.length, width)
    const [p, h] = endsOf(add(spanMeans(states, nodeFirst, nodeLast), type))
    const pair = concat([p, h, sub(p, h), mul(p, h)], -1)
    const hidden = relu(add(weights.linear('hidden', pair, width), pairPlacement(weights, 'hidden', width)))
    return weights.linear('ties.labels', weights.dropout('hidden', hidden), ties.length)
  }

  /** Equations 13 to 19, by name. One that is switched off, or has no rule to go by, is missing. */
  function lossesOf(scores: Tensor, events: Tensor): Record<string, Tensor | undefined> {
    const targets = tieTargets(setup, ties)
    const open = onlyFor(scores, targets.judged)
    const logShares = sub(open, logSumExp(open, -1))
    const weightOf = (tie: string) => (tie !== 'none' && isOn(setup, 'labelWeights') ? relationWeight : 1)
    const labelWeights = constant('float32', [ties.length], Float32Array.from(ties, weightOf))
    return {
      annotation: pairLoss(scores, mul(events, labelWeights), targets),
      ...(isOn(setup, 'commonSense') && {
        symmetry: symmetryLoss(schema, ties, logShares, mul(concat([targets.judged, events], -1), events)),
        conjunction: conjunctionLoss(schema, ties, logShares),
      }),
      ...(isOn(setup, 'domain') && { inferring: inferringLoss(logShares), excluding: excludingLoss(logShares) }),
    }
  }

  return {
    graphs(weights, features) {
      const states = read(weights, features)
      const possible = byTie(setup, ties, inputsOf(possibleInputs(outputs.relations.length)).possible)
      const shares = relationShares(setup, ties, softmax(onlyFor(classify(weights, statesInput(states)), possible)))
      return { read: { states }, link: { links: sub(safeLog(shares), safeLog(sub(1, shares))) } }
    },
    /** Equation 20. */
    loss(weights, features) {
      const events = pairsOfKind(setup, 'event')
      const weighted = (name: string, loss: Tensor) =>
        isOn(setup, 'adaptiveWeights') ? balanced(loss, weights.tensor(`trust.${name}`, [], 0), total(events)) : loss
      const losses = Object.entries(lossesOf(classify(weights, read(weights, features)), events))
      return addAll(...losses.flatMap(([name, loss]) => (loss ? [weighted(name, loss)] : [])))
    },
    teach: (passages, { random }) => ({ feeds: constraintFeeds(schema, ties, passages, random) }),
  }
}
