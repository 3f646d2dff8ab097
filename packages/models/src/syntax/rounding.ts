import {
  type AnyTensor,
  fixedSize,
  mul,
  type Outputs,
  quantizeTransposed,
  reshape,
  tensorsBehind,
  toFloat,
  transpose,
} from '#tensor'

const smallestRounded = 2048

/**
 * For each large parameter behind `outputs`, an expression that restores it from a quarter of the bytes. ONNX Runtime
 * works these out once, when it loads the graph.
 */
export function roundedWeights(outputs: Outputs): Map<AnyTensor, AnyTensor> {
  const restored = new Map<AnyTensor, AnyTensor>()
  for (const tensor of tensorsBehind(outputs)) {
    const { source, shape } = tensor
    if (source.is !== 'parameter' || source.data.length < smallestRounded) continue
    const columns = fixedSize(shape, -1)
    const { values, scales } = quantizeTransposed({ rows: source.data.length / columns, columns, data: source.data })
    restored.set(tensor, reshape(transpose(mul(toFloat(values), scales)), shape))
  }
  return restored
}
