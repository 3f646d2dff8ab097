/** Activations, normalisations and dropout. */
import type { Random } from '#core'
import { asRows, reshape } from './layout.ts'
import { abs, add, div, exp, gather, greater, log, mul, neg, peak, sqrt, sub, sum, unary } from './math.ts'
import { fixedSize } from './shape.ts'
import { constant, leaf, operator, type Tensor, withGradient } from './tensor.ts'

export const tanh = unary('Tanh', (g, _x, y) => mul(g, sub(1, mul(y, y))))
export const sigmoid = unary('Sigmoid', (g, _x, y) => mul(g, mul(y, sub(1, y))))
export const relu = unary('Relu', (g, x) => mul(g, greater(x, 0)))

export const gelu = unary('Gelu', (g, x) => {
  const u = mul(x, Math.SQRT1_2)
  const bell = exp(sub(Math.log(2 / Math.sqrt(Math.PI)), mul(u, u)))
  const erf = operator('Erf', [u], 'float32', u.shape)
  return mul(g, mul(add(add(erf, mul(u, bell)), 1), 0.5))
})

/** log(1 + exp(x)), without overflow. */
export const softplus = (x: Tensor) =>
  withGradient(add(relu(x), log(add(exp(neg(abs(x))), 1))), () => [[x, g => mul(g, sigmoid(x))]])

/** Over the last axis. */
export const softmax = unary('Softmax', (g, _x, y) => mul(y, sub(g, sum(mul(g, y), -1))))

/** The axis stays, with size 1. Written out because WebGPU's `ReduceLogSumExp` does not subtract the maximum. */
export function logSumExp(x: Tensor, axis: number): Tensor {
  const top = peak(x, axis)
  return add(log(sum(exp(sub(x, top)), axis)), top)
}

/** Sends scores where `keep` is 0 so far down that their exponentials vanish. */
export const masked = (scores: Tensor, keep: Tensor) => add(scores, mul(sub(keep, 1), 1e4))

/** Over the last axis. */
export function layerNorm(x: Tensor, scale: Tensor, bias: Tensor, epsilon: number): Tensor {
  const mean = (values: Tensor) => mul(sum(values, -1), 1 / fixedSize(x.shape, -1))
  const overRows = (values: Tensor) => reshape(sum(asRows(values), 0), scale.shape)
  const centred = sub(x, mean(x))
  const deviation = sqrt(add(mean(mul(centred, centred)), epsilon))
  const normal = div(centred, deviation)
  const pull = (gradient: Tensor) => {
    const g = mul(gradient, scale)
    return div(sub(sub(g, mean(g)), mul(normal, mean(mul(g, normal)))), deviation)
  }
  const result = operator('LayerNormalization', [x, scale, bias], 'float32', x.shape, { epsilon: { float: epsilon } })
  return withGradient(result, () => [
    [x, pull],
    [scale, gradient => overRows(mul(gradient, normal))],
    [bias, overRows],
  ])
}

const dropoutMasks = 251

/**
 * For training graphs. WebGPU has no random operators, and feeding noise for every value would cost more than the
 * arithmetic, so each row takes one of a fixed set of masks, chosen afresh at each step.
 */
export function dropout(x: Tensor, rate: number, random: Random): Tensor {
  if (rate === 0) return x
  const width = fixedSize(x.shape, -1)
  const masks = new Float32Array(dropoutMasks * width).map(() => (random() < rate ? 0 : 1 / (1 - rate)))
  const choice = leaf('int32', x.shape.slice(0, -1), { is: 'noise', limit: dropoutMasks })
  return mul(x, gather(constant('float32', [dropoutMasks, width], masks), choice))
}
