/** Layers that several of the papers' models share. */
import { windowInputs } from '#suggest'
import {
  add,
  asRows,
  div,
  fixedSize,
  gather,
  gelu,
  greater,
  type Indices,
  input,
  layerNorm,
  masked,
  matMul,
  maximum,
  mul,
  permute,
  range,
  reshape,
  softmax,
  split,
  sub,
  sum,
  type Tensor,
  toFloat,
  transpose,
  unsqueeze,
} from '#tensor'
import { inputsOf } from '../inputs.ts'
import type { Weights } from '../weights.ts'

/** The width of the layers above the encoder, unless the settings give one. */
export const usualWidth = 128

/** 1 for a token and 0 for padding, as [windows, length]. */
export const tokenMask = () => inputsOf(windowInputs).mask

/** The encoder's features at the model's own width, as [windows, length, width], with zeros for padding. */
export function tokensOf(weights: Weights, features: Tensor, width: number): Tensor {
  const { slots, mask } = inputsOf(windowInputs)
  const narrow = gelu(weights.linear('tokens', weights.dropout('features', features), width))
  return mul(gather(narrow, slots), unsqueeze(mask, -1))
}

/** Stands for the first graph's `states` in the second. */
export const statesInput = ({ shape }: Tensor) => input('states', 'float32', shape)

/** The mean of each row's tokens, as [rows, 1, width]. */
export const meanOver = (x: Tensor, mask: Tensor) =>
  div(matMul(unsqueeze(mask, 1), x), unsqueeze(maximum(sum(mask, -1), 1), -1))

/** The mean of the slots of `x` from each `first` to its `last`, both included. */
export function spanMeans(x: Tensor, first: Indices, last: Indices): Tensor {
  const slots = asRows(x)
  const slot = toFloat(range(slots.shape[0]!))
  const [from, to] = [unsqueeze(toFloat(first), -1), unsqueeze(toFloat(last), -1)]
  const inside = sub(1, add(greater(from, slot), greater(slot, to)))
  return div(matMul(inside, slots), add(sub(to, from), 1))
}

export function normalise(weights: Weights, name: string, x: Tensor): Tensor {
  const vector = (part: string) => weights.tensor(`${name}.${part}`, [fixedSize(x.shape, -1)], 0)
  return layerNorm(x, add(vector('scale'), 1), vector('bias'), 1e-5)
}

const attentionHeads = 4

/** Over [rows, length, width]. `visible` says which tokens each may attend to, as [rows, length or 1, length]. */
export function selfAttention(weights: Weights, name: string, x: Tensor, visible: Tensor): Tensor {
  const [rows, length] = x.shape
  const width = fixedSize(x.shape, -1)
  const byHead = (part: Tensor) =>
    permute(reshape(part, [rows!, length!, attentionHeads, width / attentionHeads]), [0, 2, 1, 3])
  const [query, key, value] = split(weights.linear(name, x, 3 * width), -1, 3).map(byHead) as [Tensor, Tensor, Tensor]
  const scores = mul(matMul(query, transpose(key)), (width / attentionHeads) ** -0.5)
  return reshape(permute(matMul(softmax(masked(scores, unsqueeze(visible, 1))), value), [0, 2, 1, 3]), x.shape)
}
