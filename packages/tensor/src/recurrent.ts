/**
 * A bidirectional LSTM. Forwards it is ONNX's own operator. Its gradient recomputes the gates of all steps at once
 * from the outputs, so that only one short linear recurrence has to be unrolled: WebGPU has no `Loop` or `Scan`.
 */
import { concat, permute, reshape, shift, sizesOf, slice, split, transpose, unsqueeze } from './layout.ts'
import { add, matMul, mul, sub } from './math.ts'
import { sigmoid, tanh } from './neural.ts'
import { fixedSize, product, type Shape } from './shape.ts'
import { constant, integers, operator, type Tensor, withGradient } from './tensor.ts'

/** The first axis of each is the direction, forwards and then backwards. The gates are input, output, forget, cell. */
export interface LstmWeights {
  /** [2, inputs, 4 x width] */
  readonly input: Tensor
  /** [2, width, 4 x width] */
  readonly recurrent: Tensor
  /** [2, 1, 4 x width] */
  readonly bias: Tensor
}

/** Inside this file, sequences are [direction, step, row, values], and both directions run from step 0. */
const time = 1

function reversed(x: Tensor): Tensor {
  const bounds = [-1, -(2 ** 31), time, -1].map(value => integers([value]))
  return withGradient(operator('Slice', [x, ...bounds], 'float32', x.shape), () => [[x, reversed]])
}

const tokensOf = (x: Tensor) => reshape(x, [2, product(x.shape.slice(1, 3)), x.shape[3]!])

/** Multiplies each direction by its own matrix. */
const project = (x: Tensor, by: Tensor) => reshape(matMul(tokensOf(x), by), x.shape.with(3, by.shape[2]!))

/** Solves `cell[t] = kept[t] * cell[t - 1] + added[t]`, doubling in each round the steps that are taken in. */
function cellsOf(kept: Tensor, added: Tensor, longest: number): Tensor {
  let [factor, cells] = [kept, added]
  for (let reach = 1; reach < longest; reach *= 2) {
    cells = add(cells, mul(factor, shift(cells, time, reach)))
    factor = mul(factor, shift(factor, time, reach))
  }
  return cells
}

/** WebGPU joins this many at a time, and fails on a group of empty ones unless the whole result is empty. */
const mostJoined = 7

function joinSteps(steps: readonly Tensor[], shape: Shape): Tensor {
  if (steps.length === 1) return steps[0]!
  const size = Math.ceil(steps.length / mostJoined)
  const groups = Array.from({ length: Math.ceil(steps.length / size) }, (_, i) => steps.slice(i * size, (i + 1) * size))
  const joined = groups.map(group => joinSteps(group, shape))
  return operator('Concat', joined, 'float32', shape, { axis: 0 })
}

/**
 * The same values, in a shape that ONNX Runtime cannot foresee. Otherwise it compares the shapes of all pairs of the
 * unrolled values to find memory for reuse, which takes seconds when the session is created.
 */
function unforeseen(x: Tensor): Tensor {
  const firstAxis = operator('Min', [sizesOf([x.shape[0]!]), integers([0])], 'int64', [1])
  return operator('Squeeze', [unsqueeze(x, 0), firstAxis], 'float32', x.shape)
}

/** The gradient at the gates' sums, given that at the outputs. */
function throughTime(gradient: Tensor, sums: Tensor, recurrent: Tensor, longest: number): Tensor {
  const [input, output, forget, candidate] = split(sums, 3, 4).map((each, gate) =>
    gate < 3 ? sigmoid(each) : tanh(each),
  ) as [Tensor, Tensor, Tensor, Tensor]
  const added = mul(input, candidate)
  const cells = cellsOf(forget, added, longest)
  const shown = tanh(cells)
  const outputs = mul(output, shown)
  const slopes = [
    mul(added, sub(1, input)),
    mul(outputs, sub(1, output)),
    mul(sub(cells, added), sub(1, forget)),
    sub(input, mul(added, candidate)),
  ]
  const series = [gradient, sub(output, mul(outputs, shown)), shift(forget, time, -1), concat(slopes, 3)].map(each =>
    unforeseen(permute(reversed(each), [1, 0, 2, 3])),
  )

  // The last step comes first. Past the real length the slices are empty, and so is all that is computed from them.
  const stepShape = series[0]!.shape.with(0, 1)
  const [flat, unflat] = [integers([2, -1, fixedSize(sums.shape, 3)]), sizesOf(stepShape.with(0, -1))]
  const back = transpose(recurrent)
  // `MatMul` takes an empty axis of rows, but does not broadcast over an empty one.
  function stepBack(atSums: Tensor): Tensor {
    const rows = operator('Reshape', [atSums, flat], 'float32', atSums.shape.slice(1))
    return operator('Reshape', [matMul(rows, back), unflat], 'float32', stepShape)
  }
  const edges = Array.from({ length: longest + 1 }, (_, step) => integers([step]))
  const steps: Tensor[] = []
  let atCell: Tensor | undefined
  for (let step = 0; step < longest; step++) {
    const [fromAbove, toCell, carried, toGates] = series.map(each =>
      operator('Slice', [each, edges[step]!, edges[step + 1]!], 'float32', each.shape.with(0, 1)),
    ) as [Tensor, Tensor, Tensor, Tensor]
    const atOutput = atCell ? add(fromAbove, stepBack(steps.at(-1)!)) : fromAbove
    atCell = atCell ? add(mul(atOutput, toCell), mul(atCell, carried)) : mul(atOutput, toCell)
    steps.push(mul(concat([atCell, atOutput, atCell, atCell], 3), toGates))
  }
  return reversed(permute(joinSteps(steps, series[3]!.shape), [1, 0, 2, 3]))
}

function recur(x: Tensor, input: Tensor, recurrent: Tensor, longest: number): Tensor {
  const [, length, rows] = x.shape
  const width = fixedSize(recurrent.shape, 1)
  const directions = [0, 1].map(direction => {
    const own = (each: Tensor) => slice(each, 0, direction, direction + 1)
    const operands = [reshape(own(x), x.shape.slice(1)), transpose(own(input)), transpose(own(recurrent))]
    const states = operator('LSTM', operands, 'float32', [length!, 1, rows!, width], { hidden_size: width })
    return permute(states, [1, 0, 2, 3])
  })
  return withGradient(concat(directions, 0), states => {
    const before = shift(states, time, 1)
    const sums = add(project(x, input), project(before, recurrent))
    const known = new Map<Tensor, Tensor>()
    const atSums = (gradient: Tensor) => {
      if (!known.has(gradient)) known.set(gradient, throughTime(gradient, sums, recurrent, longest))
      return known.get(gradient)!
    }
    const pullMatrix = (from: Tensor) => (g: Tensor) => matMul(transpose(tokensOf(from)), tokensOf(atSums(g)))
    return [
      [x, g => project(atSums(g), transpose(input))],
      [input, pullMatrix(x)],
      [recurrent, pullMatrix(before)],
    ]
  })
}

/**
 * From [rows, length, inputs] to [rows, length, 2 x width]. Where `mask`, [rows, length], is 0, the output is 0 and
 * the state starts afresh. Inference takes any length; the gradient takes at most `longest`, and its graph grows with it.
 */
export function lstm(x: Tensor, mask: Tensor, { input, recurrent, bias }: LstmWeights, longest: number): Tensor {
  const gates = fixedSize(bias.shape, -1)
  const present = unsqueeze(mask, -1)
  // Two more inputs carry the bias, and shut every gate on padding.
  const shut = constant('float32', bias.shape, new Float32Array(2 * gates).fill(-1e4))
  const steps = unsqueeze(permute(concat([x, present, sub(1, present)], 2), [1, 0, 2]), 0)
  const states = recur(concat([steps, reversed(steps)], 0), concat([input, bias, shut], 1), recurrent, longest)
  const [forwards, backwards] = split(states, 0, 2) as [Tensor, Tensor]
  const joined = permute(concat([forwards, reversed(backwards)], 3), [0, 2, 1, 3])
  return mul(reshape(joined, x.shape.with(2, gates / 2)), present)
}
