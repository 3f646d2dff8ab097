/** Operations that move values without changing them. */
import { axisOf, type Dim, factorsOf, fixedSize, product, type Shape, sameShape } from './shape.ts'
import { constant, type DataType, type Indices, integers, leaf, operator, type Tensor, withGradient } from './tensor.ts'

function sizeOf(dim: Dim): Tensor<'int64'> {
  return factorsOf(dim)
    .map(factor => (typeof factor === 'number' ? integers([factor]) : leaf('int64', [1], { is: 'size', name: factor })))
    .reduce((a, b) => operator('Mul', [a, b], 'int64', [1]))
}

/** A shape as a run-time value. */
export function sizesOf(shape: Shape): Tensor<'int64'> {
  if (shape.every(dim => typeof dim === 'number')) return integers(shape)
  return operator('Concat', shape.map(sizeOf), 'int64', [shape.length], { axis: 0 })
}

/** Adds the gradient rule where the values are floats; integers have none. */
function moved<Type extends DataType>(result: Tensor<Type>, x: Tensor<Type>, pull: (gradient: Tensor) => Tensor) {
  if (x.type !== 'float32') return result
  return withGradient(result as Tensor, () => [[x as Tensor, pull]]) as Tensor<Type>
}

export function reshape<Type extends DataType>(x: Tensor<Type>, shape: Shape): Tensor<Type> {
  if (sameShape(x.shape, shape)) return x
  if (product(x.shape) !== product(shape)) throw new Error(`[${x.shape}] cannot become [${shape}]`)
  // ONNX reads 0 as "as before" and one -1 as "the rest", which spares most graphs their shape arithmetic.
  const coded = shape.map((dim, axis) => (typeof dim === 'number' ? dim : dim === x.shape[axis] ? 0 : -1))
  const target = coded.indexOf(-1) === coded.lastIndexOf(-1) ? integers(coded) : sizesOf(shape)
  return moved(operator('Reshape', [x, target], x.type, shape), x, gradient => reshape(gradient, x.shape))
}

/** Inserts an axis of size 1, which becomes axis number `axis` of the result. */
export function unsqueeze<Type extends DataType>(x: Tensor<Type>, axis: number): Tensor<Type> {
  const shape = x.shape.toSpliced(axis < 0 ? axis + x.shape.length + 1 : axis, 0, 1)
  return moved(operator('Unsqueeze', [x, integers([axis])], x.type, shape), x, gradient => reshape(gradient, x.shape))
}

/** Joins every axis but the last into one. */
export const asRows = (x: Tensor) => reshape(x, [product(x.shape.slice(0, -1)), x.shape.at(-1)!])

export function permute<Type extends DataType>(x: Tensor<Type>, perm: readonly number[]): Tensor<Type> {
  const shape = perm.map(axis => x.shape[axis]!)
  const inverse = perm.map((_, axis) => perm.indexOf(axis))
  return moved(operator('Transpose', [x], x.type, shape, { perm }), x, gradient => permute(gradient, inverse))
}

/** Swaps the last two axes. */
export function transpose<Type extends DataType>(x: Tensor<Type>): Tensor<Type> {
  const axes = [...x.shape.keys()]
  return permute(x, [...axes.slice(0, -2), ...axes.slice(-2).reverse()])
}

const cut = (x: Tensor, axis: number, start: number, end: number, size: Dim) =>
  operator('Slice', [x, ...[start, end, axis].map(value => integers([value]))], 'float32', x.shape.with(axis, size))

/** Adds zeros at the ends of one axis. */
function padded(x: Tensor, axis: number, before: number, after: number, size: Dim): Tensor {
  const pads = [before, after].flatMap(count => x.shape.map((_, each) => (each === axis ? count : 0)))
  return operator('Pad', [x, integers(pads)], 'float32', x.shape.with(axis, size))
}

/** `end` is exclusive. The axis must have a fixed size. */
export function slice(x: Tensor, axis: number, start: number, end: number): Tensor {
  const at = axisOf(x.shape, axis)
  const size = fixedSize(x.shape, at)
  return moved(cut(x, at, start, end, end - start), x, gradient => padded(gradient, at, start, size - end, size))
}

/** Cuts an axis into `count` equal pieces. */
export function split(x: Tensor, axis: number, count: number): Tensor[] {
  const size = fixedSize(x.shape, axis) / count
  return Array.from({ length: count }, (_, piece) => slice(x, axis, piece * size, (piece + 1) * size))
}

/** The joined axis must have a fixed size in each piece. */
export function concat(pieces: readonly Tensor[], axis: number): Tensor {
  const ends = [0]
  for (const piece of pieces) ends.push(ends.at(-1)! + fixedSize(piece.shape, axis))
  const joined = operator('Concat', pieces, 'float32', pieces[0]!.shape.with(axis, ends.at(-1)!), { axis })
  return withGradient(joined, () => pieces.map((piece, i) => [piece, g => slice(g, axis, ends[i]!, ends[i + 1]!)]))
}

const toTheEnd = 2 ** 31 - 1

/** Moves values `by` places towards the end of an axis (the start, if negative). Zeros come in. */
export function shift(x: Tensor, axis: number, by: number): Tensor {
  const size = x.shape[axis]!
  const longer = padded(x, axis, Math.max(by, 0), Math.max(-by, 0), 'padded')
  const shifted = by > 0 ? cut(longer, axis, 0, -by, size) : cut(longer, axis, -by, toTheEnd, size)
  return moved(shifted, x, gradient => shift(gradient, axis, -by))
}

/** 0, 1, 2 and so on, `count` of them. */
export function range(count: Dim): Indices {
  if (typeof count === 'number') return constant('int32', [count], Int32Array.from(Array(count).keys()))
  const limit = operator('Cast', [operator('Squeeze', [sizeOf(count)], 'int64', [])], 'int32', [], { to: 6 })
  const [zero, one] = [0, 1].map(value => constant('int32', [], Int32Array.of(value)))
  return operator('Range', [zero!, limit, one!], 'int32', [count])
}
