/** Element-wise arithmetic, reductions and matrix products. Operands broadcast as in NumPy. */
import { asRows, range, reshape, sizesOf, transpose, unsqueeze } from './layout.ts'
import { axisOf, broadcastShapes, product, type Shape, sameShape } from './shape.ts'
import { type AnyTensor, type Indices, integers, operator, scalar, type Tensor, withGradient } from './tensor.ts'

export type Operand = Tensor | number

const tensorOf = (x: Operand) => (typeof x === 'number' ? scalar(x) : x)

function reduction(type: string, x: Tensor, axes: readonly number[]): Tensor {
  const reduced = axes.map(axis => axisOf(x.shape, axis))
  const shape = x.shape.map((dim, axis) => (reduced.includes(axis) ? 1 : dim))
  return operator(type, [x, integers(reduced)], 'float32', shape)
}

/** The summed axes stay, with size 1. */
export function sum(x: Tensor, ...axes: number[]): Tensor {
  const spread = (gradient: Tensor) => operator('Expand', [gradient, sizesOf(x.shape)], 'float32', x.shape)
  return withGradient(reduction('ReduceSum', x, axes), () => [[x, spread]])
}

export const total = (x: Tensor) => reshape(sum(reshape(x, [product(x.shape)]), 0), [])

/** The greatest values along axes, which stay with size 1. No gradient passes: it is meant for scaling. */
export const peak = (x: Tensor, ...axes: number[]) => reduction('ReduceMax', x, axes)

/** Undoes broadcasting. */
function sumTo(gradient: Tensor, shape: Shape): Tensor {
  if (sameShape(gradient.shape, shape)) return gradient
  const extra = gradient.shape.length - shape.length
  const axes = [...gradient.shape.keys()].filter(axis => gradient.shape[axis] !== (shape[axis - extra] ?? 1))
  return reshape(axes.length ? sum(gradient, ...axes) : gradient, shape)
}

type BinaryRule = (gradient: Tensor, a: Tensor, b: Tensor, result: Tensor) => Tensor

function binary(type: string, left: BinaryRule, right: BinaryRule) {
  return (first: Operand, second: Operand): Tensor => {
    const [a, b] = [tensorOf(first), tensorOf(second)]
    return withGradient(operator(type, [a, b], 'float32', broadcastShapes(a.shape, b.shape)), result => [
      [a, gradient => sumTo(left(gradient, a, b, result), a.shape)],
      [b, gradient => sumTo(right(gradient, a, b, result), b.shape)],
    ])
  }
}

const unchanged = (gradient: Tensor) => gradient

export const add = binary('Add', unchanged, unchanged)
export const sub = binary('Sub', unchanged, (g): Tensor => neg(g))
export const mul = binary(
  'Mul',
  (g, _a, b): Tensor => mul(g, b),
  (g, a): Tensor => mul(g, a),
)
export const div = binary(
  'Div',
  (g, _a, b): Tensor => div(g, b),
  (g, _a, b, y): Tensor => neg(div(mul(g, y), b)),
)
export const maximum = binary(
  'Max',
  (g, a, b): Tensor => mul(g, greater(a, b)),
  (g, a, b): Tensor => mul(g, sub(1, greater(a, b))),
)

export const addAll = (...terms: Tensor[]) => terms.reduce((a, b) => add(a, b))

export function unary(type: string, rule: (gradient: Tensor, x: Tensor, result: Tensor) => Tensor) {
  return (x: Tensor): Tensor =>
    withGradient(operator(type, [x], 'float32', x.shape), result => [[x, gradient => rule(gradient, x, result)]])
}

export const neg = unary('Neg', (g): Tensor => neg(g))
export const abs = unary('Abs', (g, x) => mul(g, sub(greater(x, 0), greater(0, x))))
export const exp = unary('Exp', (g, _x, y) => mul(g, y))
export const log = unary('Log', (g, x) => div(g, x))
export const sqrt = unary('Sqrt', (g, _x, y) => div(g, mul(y, 2)))

export const toFloat = (x: AnyTensor) => operator('Cast', [x], 'float32', x.shape, { to: 1 })

const comparison = (type: string, a: AnyTensor, b: AnyTensor) =>
  toFloat(operator(type, [a, b], 'bool', broadcastShapes(a.shape, b.shape)))

/** 1 where it holds, and 0 elsewhere. */
export const greater = (a: Operand, b: Operand) => comparison('Greater', tensorOf(a), tensorOf(b))
export const equal = (a: Indices, b: Indices) => comparison('Equal', a, b)

/** Multiplies over the last two axes; those before them broadcast. */
export function matMul(a: Tensor, b: Tensor): Tensor {
  if (a.shape.at(-1) !== b.shape.at(-2)) throw new Error(`[${a.shape}] cannot multiply [${b.shape}]`)
  const shape = [...broadcastShapes(a.shape.slice(0, -2), b.shape.slice(0, -2)), a.shape.at(-2)!, b.shape.at(-1)!]
  const pullRight = (g: Tensor) =>
    b.shape.length === 2 ? matMul(transpose(asRows(a)), asRows(g)) : sumTo(matMul(transpose(a), g), b.shape)
  return withGradient(operator('MatMul', [a, b], 'float32', shape), () => [
    [a, gradient => sumTo(matMul(gradient, transpose(b)), a.shape)],
    [b, pullRight],
  ])
}

/**
 * Picks entries along the first axis. The gradient is a product with a one-hot matrix, because ONNX Runtime's
 * `ScatterND` races on repeated indices. That costs entries x indices, so do not train a large table through it.
 */
export function gather(table: Tensor, indices: Indices): Tensor {
  const [entries, ...rest] = table.shape
  const count = product(indices.shape)
  const pull = (gradient: Tensor) => {
    const chosen = equal(unsqueeze(range(entries!), 1), reshape(indices, [1, count]))
    return reshape(matMul(chosen, reshape(gradient, [count, product(rest)])), table.shape)
  }
  return withGradient(operator('Gather', [table, indices], 'float32', [...indices.shape, ...rest]), () => [
    [table, pull],
  ])
}
