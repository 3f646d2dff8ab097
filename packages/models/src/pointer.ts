/** A span pointer with rotary positions, and its ZLPR loss. */
import { longestWindow, type PointerScores } from '#suggest'
import {
  add,
  addAll,
  asRows,
  concat,
  constant,
  type Dim,
  exp,
  gather,
  greater,
  log,
  logSumExp,
  masked,
  matMul,
  mul,
  neg,
  peak,
  range,
  softplus,
  split,
  sub,
  sum,
  type Tensor,
  toFloat,
  total,
  transpose,
  unsqueeze,
} from '#tensor'
import type { InputsOf } from './inputs.ts'
import type { pointerTargets } from './targets.ts'
import type { Weights } from './weights.ts'

/** All [groups, length, ...]. A span's logit is its start's `query` times its end's `key`, plus `start` and `end`. */
export interface Pointer {
  readonly query: Tensor
  readonly key: Tensor
  readonly start: Tensor
  readonly end: Tensor
}

const rotaryPairs = 16
/** Nearly every span is a negative, so logits start low. */
const prior = -4

/** Turns each pair of channels by an angle that grows with the position. */
function rotary(length: Dim): (x: Tensor) => Tensor {
  const angles = new Float32Array(longestWindow * rotaryPairs).map(
    (_, i) => Math.floor(i / rotaryPairs) * 1e3 ** (-(i % rotaryPairs) / rotaryPairs),
  )
  const table = (wave: (angle: number) => number) =>
    gather(constant('float32', [longestWindow, rotaryPairs], angles.map(wave)), range(length))
  const [cos, sin] = [table(Math.cos), table(Math.sin)]
  return x => {
    const [a, b] = split(x, -1, 2) as [Tensor, Tensor]
    return concat([sub(mul(a, cos), mul(b, sin)), add(mul(a, sin), mul(b, cos))], -1)
  }
}

export function pointer(weights: Weights, name: string, states: Tensor, outputs: number): Pointer {
  const turn = rotary(states.shape[1]!)
  const side = (part: string) => turn(weights.linear(`${name}.${part}`, states, 2 * rotaryPairs))
  return {
    query: mul(side('query'), (2 * rotaryPairs) ** -0.5),
    key: side('key'),
    start: add(weights.linear(`${name}.labels.start`, states, outputs), prior),
    end: weights.project(`${name}.labels.end`, states, outputs),
  }
}

/**
 * A pointer that also sees a span's inside, where each token can count against it, and whose outputs share part of
 * their scores for starts and ends, so that rare labels learn from common ones.
 */
export function sharingPointer(weights: Weights, name: string, states: Tensor, outputs: number): Pointer {
  const { query, key, start, end } = pointer(weights, name, states, outputs)
  const [anyStart, anyEnd, foreign] = split(weights.linear(`${name}.shared`, states, 3), -1, 3) as [
    Tensor,
    Tensor,
    Tensor,
  ]
  const cost = softplus(sub(foreign, 2))
  const at = toFloat(range(states.shape[1]!))
  const costSoFar = matMul(sub(1, greater(unsqueeze(at, 0), unsqueeze(at, 1))), cost)
  // Two more channels make the product of query and key subtract the costs from the first token to the last.
  const ones = greater(cost, -1)
  return {
    query: concat([query, sub(costSoFar, cost), ones], -1),
    key: concat([key, ones, neg(costSoFar)], -1),
    start: add(start, anyStart),
    end: add(end, anyEnd),
  }
}

export const pointerScores = ({ query, key, start, end }: Pointer): PointerScores<Tensor> => ({
  pair: matMul(query, transpose(key)),
  start: transpose(start),
  end: transpose(end),
})

/**
 * ZLPR: for each group and output, log(1 + the sum of exp(logit) over wrong spans) + log(1 + the sum of exp(-logit)
 * over right ones). Since a logit is a sum of three terms, the sum over all `open` spans is a matrix product, and no
 * tensor of outputs x length x length is ever made. The few spans that bear a label are listed as cells instead.
 */
export function pointerLoss(heads: Pointer, targets: InputsOf<ReturnType<typeof pointerTargets>>): Tensor {
  const { query, key, start, end } = heads
  const pair = masked(matMul(query, transpose(key)), targets.open)
  const tops = [peak(pair, 1, 2), peak(start, 1), peak(end, 1)] as const
  const reached = matMul(exp(sub(pair, tops[0])), exp(sub(end, tops[2])))
  const open = addAll(log(add(sum(mul(exp(sub(start, tops[1])), reached), 1), 1e-30)), ...tops)

  const atFirst = (x: Tensor) => gather(asRows(x), targets.first)
  const atLast = (x: Tensor) => gather(asRows(x), targets.last)
  const cells = addAll(sum(mul(atFirst(query), atLast(key)), -1), atFirst(start), atLast(end))
  const wrong = logSumExp(concat([open, logSumExp(masked(cells, targets.wrong), 1)], 1), 1)
  const right = logSumExp(masked(neg(cells), targets.right), 1)
  return total(mul(add(softplus(wrong), softplus(right)), targets.known))
}
