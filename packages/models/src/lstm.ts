import { longestWindow } from '#suggest'
import { add, constant, fixedSize, lstm, type Tensor } from '#tensor'
import type { Weights } from './weights.ts'

/**
 * From [rows, length, inputs] to [rows, length, 2 x `width`], with 0 where `mask`, [rows, length], is 0. Training
 * takes rows of at most `longest`, and is quicker the smaller that is.
 */
export function biLstm(
  weights: Weights,
  name: string,
  x: Tensor,
  mask: Tensor,
  width: number,
  longest = longestWindow,
): Tensor {
  const inputs = fixedSize(x.shape, -1)
  const gates = 4 * width
  // The forget gate, the third, starts open.
  const open = constant('float32', [gates], new Float32Array(gates).fill(1, 2 * width, 3 * width))
  const layer = {
    input: weights.tensor(`${name}.input`, [2, inputs, gates], inputs ** -0.5),
    recurrent: weights.tensor(`${name}.recurrent`, [2, width, gates], width ** -0.5),
    bias: add(weights.tensor(`${name}.bias`, [2, 1, gates], 0), open),
  }
  return lstm(x, mask, layer, longest)
}
