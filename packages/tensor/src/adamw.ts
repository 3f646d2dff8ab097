/** One step of training as an ONNX graph: forward, gradients, clipping and AdamW. */
import { gradients, parametersOf } from './gradients.ts'
import { concat, reshape, slice } from './layout.ts'
import { add, div, maximum, mul, sqrt, sub, total } from './math.ts'
import { tensorsBehind, toOnnx } from './onnx.ts'
import type { Shape } from './shape.ts'
import { type AnyTensor, constant, input, type Tensor } from './tensor.ts'

export interface AdamW {
  readonly steps: number
  /** The share of the steps over which the rate rises. It then falls in a line, to zero after the last step. */
  readonly warmUp: number
  /** The greatest norm of all gradients together. */
  readonly clip: number
  readonly weightDecay: number
}

const [beta1, beta2, epsilon] = [0.9, 0.99, 1e-8]

/**
 * Each is one flat vector over all parameters. A step takes `NAME` and gives `next.NAME`, which may stay on a GPU.
 * The output `trained` repeats `next.weights`, because Node's binding aborts when asked to read a GPU buffer.
 */
export const stateNames = ['weights', 'mean', 'variance'] as const

export interface TrainingGraph {
  readonly model: Uint8Array
  readonly initialWeights: Float32Array
  /** The inputs to fill with random integers. */
  readonly noise: readonly { readonly name: string; readonly shape: Shape; readonly limit: number }[]
  /** The shapes of the loss's own inputs. */
  readonly inputs: ReadonlyMap<string, Shape>
  /** The value of the input `schedule` at a step, counting from 0. */
  schedule(step: number): Float32Array
  /** The flat weights by parameter name. */
  unpack(weights: Float32Array): Map<string, Float32Array>
}

export function trainingGraph(loss: Tensor, { steps, warmUp, clip, weightDecay }: AdamW): TrainingGraph {
  let size = 0
  const slots = parametersOf(loss).map(tensor => {
    size += tensor.source.data.length
    return { tensor, ...tensor.source, from: size - tensor.source.data.length, to: size }
  })
  const [initialWeights, rates] = [new Float32Array(size), new Float32Array(size)]
  for (const { data, rate, from, to } of slots) {
    initialWeights.set(data, from)
    rates.fill(rate, from, to)
  }

  const [weights, mean, variance] = stateNames.map(name => input(name, 'float32', [size])) as [Tensor, Tensor, Tensor]
  const schedule = input('schedule', 'float32', [2])
  const [stepSize, decay] = [slice(schedule, 0, 0, 1), slice(schedule, 0, 1, 2)]
  const pieces = gradients(
    loss,
    slots.map(slot => slot.tensor),
  ).map((gradient, i) => reshape(gradient, [slots[i]!.data.length]))
  const raw = concat(pieces, 0)
  const gradient = mul(raw, div(clip, maximum(sqrt(total(mul(raw, raw))), clip)))
  const nextMean = add(mul(mean, beta1), mul(gradient, 1 - beta1))
  const nextVariance = add(mul(variance, beta2), mul(mul(gradient, gradient), 1 - beta2))
  const move = add(mul(div(nextMean, add(sqrt(nextVariance), epsilon)), stepSize), mul(weights, decay))
  const nextWeights = sub(weights, mul(move, constant('float32', [size], rates)))

  const replace = new Map<AnyTensor, AnyTensor>()
  for (const { tensor, from, to } of slots) replace.set(tensor, reshape(slice(weights, 0, from, to), tensor.shape))
  const noise: TrainingGraph['noise'][number][] = []
  const inputs = new Map<string, Shape>()
  for (const tensor of tensorsBehind({ loss })) {
    const { source, shape } = tensor
    if (source.is === 'input') inputs.set(source.name, shape)
    if (source.is !== 'noise') continue
    const name = `noise.${noise.length}`
    noise.push({ name, shape, limit: source.limit })
    replace.set(tensor, input(name, 'int32', shape))
  }

  const next = { 'next.weights': nextWeights, 'next.mean': nextMean, 'next.variance': nextVariance }
  return {
    model: toOnnx({ loss, ...next, trained: nextWeights }, { replace }),
    initialWeights,
    noise,
    inputs,
    schedule(step) {
      const rising = Math.ceil(steps * warmUp)
      const factor = step < rising ? (step + 1) / rising : (steps - step) / (steps - rising)
      const biasCorrection = Math.sqrt(1 - beta2 ** (step + 1)) / (1 - beta1 ** (step + 1))
      return Float32Array.of(factor * biasCorrection, factor * weightDecay)
    },
    unpack: flat => new Map(slots.map(({ name, from, to }) => [name, flat.slice(from, to)])),
  }
}
