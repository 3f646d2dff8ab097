/** The BERT family's encoder, over frozen int8 weights, with optional low-rank adapters. */
import { encoderInputs } from '#suggest'
import {
  type Arithmetic,
  add,
  addAll,
  asRows,
  constant,
  div,
  equal,
  fixedSize,
  gelu,
  layerNorm,
  type Matrix,
  masked,
  matMul,
  mul,
  permute,
  quantizedMatMul,
  quantizedTable,
  quantizeTransposed,
  relu,
  reshape,
  softmax,
  split,
  type Tensor,
  tanh,
  transpose,
  unsqueeze,
} from '#tensor'
import { inputsOf } from './inputs.ts'
import type { Weights } from './weights.ts'

export interface Pretrained {
  readonly config: {
    readonly width: number
    readonly layers: number
    readonly heads: number
    readonly epsilon: number
    readonly activation: keyof typeof activations
  }
  /** Named as the trainer's `loadEncoder` names them, with layers as [outputs, inputs]. */
  readonly weights: ReadonlyMap<string, { readonly shape: readonly number[]; readonly data: Float32Array }>
  /** For some dense layers, what to divide each input channel by before it is rounded. Their weights make up for it. */
  readonly damping?: ReadonlyMap<string, Float32Array>
}

export interface Adapters {
  readonly weights: Weights
  readonly rank: number
  /** How many layers have them, from the top. By default all do. No gradient is computed below these. */
  readonly layers?: number
}

const activations = {
  gelu,
  relu,
  geluTanh: (x: Tensor) => {
    const inner = mul(x, add(mul(mul(x, x), 0.044715 * Math.sqrt(2 / Math.PI)), Math.sqrt(2 / Math.PI)))
    return mul(mul(x, 0.5), add(tanh(inner), 1))
  },
}

/** Each dense layer and the pretrained ones that it stacks. One product for all three attention inputs is faster. */
export function denseLayers({ config, weights }: Pretrained): Map<string, string[]> {
  const layers = new Map<string, string[]>()
  if (weights.has('embedding.project.weight')) layers.set('embedding.project', ['embedding.project'])
  for (let i = 0; i < config.layers; i++) {
    const named = (part: string) => `layer.${i}.${part}`
    layers.set(named('attention'), ['query', 'key', 'value'].map(named))
    for (const name of ['attended', 'expand', 'contract'].map(named)) layers.set(name, [name])
  }
  return layers
}

export function stacked({ weights }: Pretrained, names: readonly string[]): Matrix {
  const pieces = names.map(name => weights.get(name)!)
  const rows = pieces.reduce((sum, { shape }) => sum + shape[0]!, 0)
  const columns = pieces[0]!.shape[1] ?? 1
  if (pieces.length === 1) return { rows, columns, data: pieces[0]!.data }
  const data = new Float32Array(rows * columns)
  for (const [i, piece] of pieces.entries()) data.set(piece.data, i * piece.data.length)
  return { rows, columns, data }
}

/** Whether a named part of the encoder lies in a layer that has adapters. The embeddings count as layer 0. */
export const isTuned = ({ config }: Pretrained, { layers = config.layers }: Adapters, name: string) =>
  Number(/^layer\.(\d+)/.exec(name)?.[1] ?? 0) >= config.layers - layers

/** The two factors whose product is added to a layer, as [inputs, rank] and [rank, outputs]. */
export const adapterOf = ({ weights, rank }: Adapters, name: string, inputs: number, outputs: number) => ({
  down: weights.tensor(`${name}.down`, [inputs, rank], inputs ** -0.5),
  up: weights.tensor(`${name}.up`, [rank, outputs], 0),
})

function withColumnsScaled({ rows, columns, data }: Matrix, factors: Float32Array): Matrix {
  const scaled = new Float32Array(data.length)
  for (let at = 0; at < data.length; at += columns)
    for (let i = 0; i < columns; i++) scaled[at + i] = data[at + i]! * factors[i]!
  return { rows, columns, data: scaled }
}

/**
 * The top layer of a whole encoder serves the task that it was made for, and has lost some of what marks a span, so
 * the features are the mean of this many layers. An encoder with fewer is one cut short, whose top layer is its best.
 */
const blendedLayers = 5

/** The share is a weight, so that a blended encoder has another hash, and other cached features, than a plain one. */
function blend(states: readonly Tensor[]): Tensor {
  if (states.length < blendedLayers) return states.at(-1)!
  return mul(
    addAll(...states.slice(-blendedLayers)),
    constant('float32', [1], Float32Array.of(1 / blendedLayers), 'blend'),
  )
}

/** `watch` is shown the input of each dense layer. */
type WriteEncoder = (
  arithmetic: Arithmetic,
  options?: { adapters?: Adapters; watch?(name: string, x: Tensor): void },
) => Tensor

/** Quantises once, and returns a function that writes the encoder's output, [rows x rowLength, width]. */
export function prepareEncoder(pretrained: Pretrained): WriteEncoder {
  const { width, layers, heads, epsilon, activation } = pretrained.config
  const vector = (name: string, sources = [name]) => {
    const { data } = stacked(pretrained, sources)
    return constant('float32', [data.length], data, name)
  }
  const norm = (name: string, x: Tensor) => layerNorm(x, vector(`${name}.scale`), vector(`${name}.bias`), epsilon)
  const [words, places] = ['words', 'positions'].map(name => quantizedTable(stacked(pretrained, [name]), name))
  const frozen = new Map(
    Array.from(denseLayers(pretrained), ([name, sources]) => {
      const all = (suffix: string) => sources.map(source => `${source}.${suffix}`)
      const [plain, factors] = [stacked(pretrained, all('weight')), pretrained.damping?.get(name)]
      const matrix = quantizeTransposed(factors ? withColumnsScaled(plain, factors) : plain, name)
      const damping = factors && constant('float32', [factors.length], factors, `${name}.divisors`)
      return [name, { matrix, damping, bias: vector(`${name}.bias`, all('bias')) }]
    }),
  )

  return (arithmetic, { adapters, watch } = {}) => {
    const drop = (name: string, x: Tensor) =>
      adapters && isTuned(pretrained, adapters, name) ? adapters.weights.dropout(name, x) : x
    function dense(name: string, x: Tensor): Tensor {
      watch?.(name, x)
      const { matrix, damping, bias } = frozen.get(name)!
      const y = add(quantizedMatMul(damping ? div(x, damping) : x, matrix, arithmetic), bias)
      if (!adapters || !isTuned(pretrained, adapters, name)) return y
      const { down, up } = adapterOf(adapters, name, fixedSize(x.shape, -1), fixedSize(y.shape, -1))
      return add(y, matMul(matMul(x, down), up))
    }

    const { ids, positions, segments } = inputsOf(encoderInputs)
    const visible = unsqueeze(equal(unsqueeze(segments, 2), unsqueeze(segments, 1)), 1)
    const byHead = (x: Tensor) => permute(reshape(x, ['rows', 'rowLength', heads, width / heads]), [0, 2, 1, 3])
    function attend(name: string, x: Tensor): Tensor {
      const [query, key, value] = split(dense(`${name}.attention`, x), -1, 3).map(byHead) as [Tensor, Tensor, Tensor]
      const attention = softmax(masked(matMul(mul(query, (width / heads) ** -0.5), transpose(key)), visible))
      return dense(`${name}.attended`, reshape(permute(matMul(attention, value), [0, 2, 1, 3]), x.shape))
    }

    let x = drop('embedding', norm('embedding.norm', asRows(add(words!(ids), places!(positions)))))
    if (frozen.has('embedding.project')) x = dense('embedding.project', x)
    const states: Tensor[] = []
    for (let i = 0; i < layers; i++) {
      const name = `layer.${i}`
      x = norm(`${name}.attentionNorm`, add(x, drop(`${name}.attended`, attend(name, x))))
      const inner = activations[activation](dense(`${name}.expand`, x))
      x = norm(`${name}.outputNorm`, add(x, drop(`${name}.contract`, dense(`${name}.contract`, inner))))
      states.push(x)
    }
    return blend(states)
  }
}
