/** Classifying each ordered pair of nodes as one relation or none. */
import { findLabel } from '#core'
import { linkCategories, linkInputs, type Node, type PaperSetup } from '#suggest'
import {
  add,
  concat,
  constant,
  div,
  exp,
  fixedSize,
  gather,
  log,
  logSumExp,
  masked,
  maximum,
  mul,
  peak,
  reshape,
  slice,
  sub,
  sum,
  type Tensor,
  total,
} from '#tensor'
import { inputsOf } from '../inputs.ts'
import { relationTargets } from '../targets.ts'
import type { Weights } from '../weights.ts'

/** The rows of `nodes` for the two ends of each pair. */
export function endsOf(nodes: Tensor): [from: Tensor, to: Tensor] {
  const { pairFrom, pairTo } = inputsOf(linkInputs)
  return [gather(nodes, pairFrom), gather(nodes, pairTo)]
}

/** Which end comes first and how far apart they are, as [pairs, width]. A small encoder tells little of either. */
export function pairPlacement(weights: Weights, name: string, width: number): Tensor {
  const each = weights.embed(`${name}.placement`, inputsOf(linkInputs).pairSetting, linkCategories.pairSetting, width)
  return reshape(sum(each, 1), [each.shape[0]!, width])
}

/** 1 for the pairs of one kind of node, as [pairs, 1]. */
export function pairsOfKind({ schema, outputs }: PaperSetup, kind: Node['kind']): Tensor {
  const isOfKind = Float32Array.from(outputs.spans, label => Number(findLabel(schema, label)?.kind === kind))
  return endsOf(gather(constant('float32', [isOfKind.length, 1], isOfKind), inputsOf(linkInputs).nodeOutput))[0]
}

/** Of a score for each relation and, last, for none, leaves those of none and of the relations that `kept` has 1 for. */
export const onlyFor = (scores: Tensor, kept: Tensor) =>
  masked(scores, concat([kept, add(mul(peak(kept, -1), 0), 1)], -1))

/** From a score for each relation and, last, for none: the logit of each relation's share of their softmax. */
export function linkLogits(scores: Tensor): Tensor {
  const share = slice(sub(scores, logSumExp(scores, -1)), -1, 0, fixedSize(scores.shape, -1) - 1)
  return sub(share, log(maximum(sub(1, exp(share)), 1e-6)))
}

/**
 * Cross-entropy over the relations and none, each term weighed by `chosen`. A relation that the annotators dispute,
 * did not know or could not use takes no part, and a pair with several relations teaches each in equal shares.
 */
export function pairLoss(
  scores: Tensor,
  chosen: Tensor,
  targets = inputsOf(relationTargets(fixedSize(scores.shape, -1) - 1)),
): Tensor {
  const right = mul(targets.related, targets.judged)
  const none = sub(1, peak(targets.related, -1))
  const wanted = concat([div(right, maximum(sum(right, -1), 1)), none], -1)
  const open = onlyFor(scores, targets.judged)
  return total(mul(mul(wanted, sub(logSumExp(open, -1), open)), chosen))
}
