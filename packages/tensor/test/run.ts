import * as ort from 'onnxruntime-node'
import { seededRandom } from '#core'
import { toOnnx } from '#tensor'

export function randomValues(count, seed, low = -1, high = 1) {
  const random = seededRandom(seed)
  return Float32Array.from({ length: count }, () => low + random() * (high - low))
}

export const sizeOf = dims => dims.reduce((a, b) => a * b, 1)

export const floats = (data, dims) => new ort.Tensor('float32', data, dims)
export const ints = (data, dims = [data.length]) => new ort.Tensor('int32', Int32Array.from(data), dims)

export const open = outputs =>
  ort.InferenceSession.create(toOnnx(outputs), { intraOpNumThreads: 2, logSeverityLevel: 3 })

export const run = async (outputs, feeds = {}) => (await open(outputs)).run(feeds)
