import { add, constant, matMul, transpose } from '#tensor'
import type { Compute } from './compute.ts'
import { type Adapters, adapterOf, denseLayers, isTuned, type Pretrained, stacked } from './encoder.ts'

/** The encoder with its trained adapters added into its weights, so that they cost nothing in inference. */
export async function mergeAdapters(pretrained: Pretrained, adapters: Adapters, compute: Compute): Promise<Pretrained> {
  const weights = new Map(pretrained.weights)
  for (const [name, layers] of denseLayers(pretrained)) {
    if (!isTuned(pretrained, adapters, name)) continue
    const sources = layers.map(layer => `${layer}.weight`)
    const { rows, columns, data } = stacked(pretrained, sources)
    const { down, up } = adapterOf(adapters, name, columns, rows)
    const { merged } = await compute({
      merged: add(constant('float32', [rows, columns], data), transpose(matMul(down, up))),
    })
    const size = data.length / sources.length
    for (const [i, source] of sources.entries())
      weights.set(source, { shape: weights.get(source)!.shape, data: merged!.data.subarray(i * size, (i + 1) * size) })
  }
  return { ...pretrained, weights }
}
