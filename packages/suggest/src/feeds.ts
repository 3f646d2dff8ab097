import type { InferenceSession, Tensor } from 'onnxruntime-common'
import type { Runtime } from './runtime.ts'

/** A graph's inputs by name: their type, then their dimensions. Models are built from it and feeds are made to it. */
export type Signature = Readonly<Record<string, readonly ['int32' | 'float32', ...(string | number)[]]>>

export interface Feed<Data = Int32Array | Float32Array> {
  readonly data: Data
  readonly dims: readonly number[]
}
export type Feeds = Readonly<Record<string, Feed>>

export type FeedsOf<Inputs extends Signature> = {
  readonly [Name in keyof Inputs]: Feed<Inputs[Name][0] extends 'int32' ? Int32Array : Float32Array>
}

type DimensionsOf<Inputs extends Signature> = Exclude<Inputs[keyof Inputs][number], 'int32' | 'float32' | number>

/** Zeroed feeds. A size of 0 becomes 1, since some back ends refuse empty tensors; callers ignore that entry. */
export function allocate<Inputs extends Signature>(inputs: Inputs, sizes: Record<DimensionsOf<Inputs>, number>) {
  const entries = Object.entries(inputs).map(([name, [type, ...shape]]) => {
    const dims = shape.map(dim => (typeof dim === 'number' ? dim : Math.max(1, sizes[dim as DimensionsOf<Inputs>])))
    const count = dims.reduce((a, b) => a * b, 1)
    return [name, { data: type === 'int32' ? new Int32Array(count) : new Float32Array(count), dims }]
  })
  return Object.fromEntries(entries) as FeedsOf<Inputs>
}

/** The feeds that a session has inputs for, as tensors. A graph drops the inputs that its outputs do not need. */
export function tensorsFor({ Tensor }: Runtime, session: InferenceSession, feeds: Feeds): Record<string, Tensor> {
  const wanted = Object.entries(feeds).filter(([name]) => session.inputNames.includes(name))
  return Object.fromEntries(wanted.map(([name, { data, dims }]) => [name, new Tensor(data, dims)]))
}

export const runGraph = async <Name extends string>(runtime: Runtime, session: InferenceSession, feeds: Feeds) =>
  (await session.run(tensorsFor(runtime, session, feeds))) as unknown as Record<Name, Feed<Float32Array>>

/** Consecutive runs of items, each weighing at most `limit` unless it is one item. */
export function batchesOf<Item>(items: Iterable<Item>, weigh: (item: Item) => number, limit: number): Item[][] {
  const batches: Item[][] = []
  let weight = Number.POSITIVE_INFINITY
  for (const item of items) {
    weight += weigh(item)
    if (weight > limit) {
      batches.push([])
      weight = weigh(item)
    }
    batches.at(-1)!.push(item)
  }
  return batches
}
