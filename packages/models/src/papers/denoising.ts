/** SA-GCN-RS's two ways of shedding noise: pruning a graph's nodes, and shrinking features. */
import { add, greater, mul, neg, range, relu, sub, sum, type Tensor, toFloat, transpose, unsqueeze } from '#tensor'

/**
 * Of the nodes that are `alive`, 1 for those that stay when the `share` with the lowest scores go, rounded down.
 * All are [rows, nodes, 1]. Of equal scores the earlier wins.
 */
export function survivors(scores: Tensor, alive: Tensor, share: number): Tensor {
  const place = toFloat(range(scores.shape[1]!))
  const others = transpose(scores)
  const [higher, lower] = [greater(others, scores), greater(scores, others)]
  const ahead = add(higher, mul(sub(1, add(higher, lower)), greater(unsqueeze(place, 1), place)))
  const rank = sum(mul(ahead, transpose(alive)), -1)
  return mul(alive, greater(sub(mul(sum(alive, 1), 1 - share), 1e-3), rank))
}

/** sign(x) max(|x| - threshold, 0). */
export const softThreshold = (x: Tensor, threshold: Tensor) =>
  sub(relu(sub(x, threshold)), relu(sub(neg(x), threshold)))
