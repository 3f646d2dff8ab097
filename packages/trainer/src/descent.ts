/** The training loop. */
import type { Tensor as Value } from 'onnxruntime-common'
import { seededRandom } from '#core'
import { fail } from '#messages'
import { type Feeds, tensorsFor } from '#suggest'
import { type AdamW, type Dim, factorsOf, stateNames, type Tensor, type TrainingGraph, trainingGraph } from '#tensor'
import type { Device } from './device.ts'

export interface Descent extends AdamW {
  readonly seed: number
  /** The feeds of the loss's inputs for a step. */
  batch(step: number): Feeds | Promise<Feeds>
  afterStep?(step: number, loss: number): void
  readonly signal?: AbortSignal
}

function noiseFeeds({ noise, inputs }: TrainingGraph, feeds: Feeds, random: () => number): Feeds {
  const sizes = new Map<Dim, number>()
  for (const [name, shape] of inputs)
    for (const [axis, dim] of shape.entries()) sizes.set(dim, feeds[name]!.dims[axis]!)
  const sizeOf = (dim: Dim) =>
    factorsOf(dim).reduce<number>((size, each) => size * (sizes.get(each) ?? Number(each)), 1)
  return Object.fromEntries(
    noise.map(({ name, shape, limit }) => {
      const dims = shape.map(sizeOf)
      return [name, { dims, data: new Int32Array(dims.reduce((a, b) => a * b, 1)).map(() => random() * limit) }]
    }),
  )
}

/** Minimises `loss` and gives the trained parameters by name. On WebGPU the state stays on the device between steps. */
export async function descend(device: Device, loss: Tensor, descent: Descent): Promise<Map<string, Float32Array>> {
  const graph = trainingGraph(loss, descent)
  const onDevice = Object.fromEntries(stateNames.map(name => [`next.${name}`, 'gpu-buffer' as const]))
  const session = await device.createSession(
    graph.model,
    device.name === 'webgpu' ? { preferredOutputLocation: onDevice } : {},
  )
  const random = seededRandom(descent.seed)
  const zeros = () => new device.Tensor(new Float32Array(graph.initialWeights.length))
  let state: Record<string, Value> = {
    weights: new device.Tensor(graph.initialWeights),
    mean: zeros(),
    variance: zeros(),
  }
  const dropState = () => Object.values(state).forEach(value => void value.dispose())
  let weights = graph.initialWeights
  try {
    for (let step = 0; step < descent.steps; step++) {
      descent.signal?.throwIfAborted()
      const batch = await descent.batch(step)
      const feeds = {
        ...batch,
        ...noiseFeeds(graph, batch, random),
        schedule: { data: graph.schedule(step), dims: [2] },
      }
      const wanted = ['loss', ...Object.keys(onDevice), ...(step + 1 === descent.steps ? ['trained'] : [])]
      const results = await session.run({ ...tensorsFor(device, session, feeds), ...state }, wanted)
      dropState()
      state = Object.fromEntries(stateNames.map(name => [name, results[`next.${name}`]!]))
      const value = (results.loss!.data as Float32Array)[0]!
      if (!Number.isFinite(value)) fail('training.diverged', { step: step + 1 })
      descent.afterStep?.(step, value)
      weights = (results.trained?.data as Float32Array | undefined) ?? weights
    }
    if (!weights.every(Number.isFinite)) fail('training.diverged', { step: descent.steps })
    return graph.unpack(weights)
  } finally {
    dropState()
    await session.release()
  }
}
