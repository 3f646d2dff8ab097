/** Frozen matrices stored as 8-bit integers. */
import { transpose } from './layout.ts'
import { abs, add, div, matMul, mul, peak, toFloat } from './math.ts'
import { fixedSize } from './shape.ts'
import { constant, type Indices, operator, type Tensor, withGradient } from './tensor.ts'

/** `int8` is fast on a CPU and in WebAssembly; a GPU has no such product and works in `float`. */
export type Arithmetic = 'int8' | 'float'

export interface Matrix {
  readonly rows: number
  readonly columns: number
  readonly data: Float32Array
}

/** Each column has its own scale. */
export interface QuantizedMatrix {
  readonly values: Tensor<'int8'>
  readonly scales: Tensor
}

/** Processors without VNNI add pairs of products in 16 bits, which weights of more than 7 bits would overflow. */
const greatestWeight = 63

export function transposed({ rows, columns, data }: Matrix): Matrix {
  const result = new Float32Array(data.length)
  const tile = 32
  for (let top = 0; top < rows; top += tile) {
    const bottom = Math.min(rows, top + tile)
    for (let column = 0; column < columns; column++) {
      for (let row = top; row < bottom; row++) result[column * rows + row] = data[row * columns + column]!
    }
  }
  return { rows: columns, columns: rows, data: result }
}

function scaleOf(data: Float32Array, from: number, to: number, greatest: number): number {
  let top = 0
  for (let i = from; i < to; i++) top = Math.max(top, Math.abs(data[i]!))
  return top / greatest || 1
}

/** Quantises the transpose of `matrix`: a layer stored as [outputs, inputs] becomes the right side of a product. */
export function quantizeTransposed({ rows, columns, data }: Matrix, name?: string): QuantizedMatrix {
  const values = new Int8Array(data.length)
  const scales = new Float32Array(rows)
  for (let row = 0; row < rows; row++) {
    const from = row * columns
    scales[row] = scaleOf(data, from, from + columns, greatestWeight)
    const factor = 1 / scales[row]!
    for (let column = 0; column < columns; column++)
      values[column * rows + row] = Math.floor(data[from + column]! * factor + 0.5)
  }
  return {
    values: constant('int8', [columns, rows], values, name && `${name}.values`),
    scales: constant('float32', [rows], scales, name && `${name}.scales`),
  }
}

/** `x` is quantised row by row, so that one token's outlier does not coarsen the others. */
function integerProduct(x: Tensor, { values, scales }: QuantizedMatrix): Tensor {
  const size = add(peak(abs(x), -1), 1e-20)
  const shape = x.shape.with(-1, fixedSize(values.shape, 1))
  return mul(operator('com.microsoft.DynamicQuantizeMatMul', [div(x, size), values, scales], 'float32', shape), size)
}

/** The gradient treats rounding as if it had not happened, and is an integer product too. */
export function quantizedMatMul(x: Tensor, matrix: QuantizedMatrix, arithmetic: Arithmetic): Tensor {
  const { values, scales } = matrix
  // ONNX Runtime folds these constant expressions once, when it loads the graph.
  if (arithmetic === 'float') return matMul(x, mul(toFloat(values), scales))
  const width = fixedSize(values.shape, 0)
  const backwards = { values: transpose(values), scales: constant('float32', [width], new Float32Array(width).fill(1)) }
  return withGradient(integerProduct(x, matrix), () => [[x, g => integerProduct(mul(g, scales), backwards)]])
}

const blockSize = 128

/** A frozen table of embeddings, which stays in 8 bits on every device. */
export function quantizedTable({ rows, columns, data }: Matrix, name: string): (indices: Indices) => Tensor {
  const blocks = Math.ceil(columns / blockSize)
  const values = new Uint8Array(data.length)
  const scales = new Float32Array(rows * blocks)
  for (let block = 0; block < scales.length; block++) {
    const rowStart = Math.floor(block / blocks) * columns
    const from = rowStart + (block % blocks) * blockSize
    const to = Math.min(from + blockSize, rowStart + columns)
    scales[block] = scaleOf(data, from, to, 127)
    const factor = 1 / scales[block]!
    for (let i = from; i < to; i++) values[i] = data[i]! * factor + 128.5
  }
  const table = constant('uint8', [rows, columns], values, `${name}.values`)
  const tableScales = constant('float32', [rows, blocks], scales, `${name}.scales`)
  return indices =>
    operator(
      'com.microsoft.GatherBlockQuantized',
      [table, indices, tableScales],
      'float32',
      [...indices.shape, columns],
      {
        bits: 8,
        block_size: blockSize,
        gather_axis: 0,
        quantize_axis: 1,
      },
    )
}
