import { describe, expect, test } from 'vitest'
import * as t from '#tensor'
import { floats, ints, open, randomValues, run, sizeOf } from './run.ts'

const sizes = { b: 2, n: 3 }
const concrete = shape => shape.map(dim => sizeOf(t.factorsOf(dim).map(factor => sizes[factor] ?? factor)))
const picks = t.constant('int32', [2, 3], Int32Array.of(2, 0, 2, 1, 2, 2))
const frozen = t.quantizeTransposed({ rows: 5, columns: 4, data: randomValues(20, 9) })

/** The function, the shapes of its inputs, and the range of their values where it matters. */
const cases = {
  add: [t.add, ['b n 4', '4']],
  addAll: [t.addAll, ['b 1 4', 'n 1', 'b n 4']],
  sub: [t.sub, ['b 1 4', 'b n 1']],
  mul: [t.mul, ['b n 4', 'n 4']],
  div: [t.div, ['b n 4', 'b n 1'], 0.5, 2],
  maximum: [t.maximum, ['b n 4', '4']],
  neg: [t.neg, ['n 4']],
  abs: [t.abs, ['n 4']],
  exp: [t.exp, ['n 4']],
  log: [t.log, ['n 4'], 0.5, 2],
  sqrt: [t.sqrt, ['n 4'], 0.5, 2],
  tanh: [t.tanh, ['n 4']],
  sigmoid: [t.sigmoid, ['n 4']],
  relu: [t.relu, ['n 4']],
  gelu: [t.gelu, ['n 4'], -3, 3],
  softplus: [t.softplus, ['n 4'], -3, 3],
  softmax: [t.softmax, ['b n 4']],
  logSumExp: [x => t.logSumExp(x, 1), ['b n 4']],
  masked: [x => t.softmax(t.masked(x, t.constant('float32', [4], Float32Array.of(1, 0, 1, 1)))), ['n 4']],
  layerNorm: [(x, scale, bias) => t.layerNorm(x, scale, bias, 1e-5), ['b n 4', '4', '4']],
  sum: [x => t.sum(x, 0, -1), ['b n 4']],
  total: [t.total, ['b n 4']],
  matMul: [t.matMul, ['b n 4', 'b 4 n']],
  'matMul by one matrix': [t.matMul, ['b n 4', '4 5']],
  'matMul with broadcasting': [t.matMul, ['b 1 n 4', '5 4 2']],
  reshape: [x => t.reshape(x, [4, 'n', 'b']), ['b n 4']],
  asRows: [t.asRows, ['b n 4']],
  unsqueeze: [x => t.unsqueeze(x, -2), ['b n 4']],
  permute: [x => t.permute(x, [1, 2, 0]), ['b n 4']],
  transpose: [t.transpose, ['b n 4']],
  slice: [x => t.slice(x, -1, 1, 3), ['b n 4']],
  split: [x => t.mul(...t.split(x, -1, 2)), ['b n 4']],
  concat: [(x, y) => t.concat([x, y, x], -1), ['n 4', 'n 2']],
  shift: [x => t.add(t.shift(x, 1, 1), t.shift(x, 1, -2)), ['b n 4']],
  gather: [x => t.gather(x, picks), ['n b 4']],
  quantizedMatMul: [x => t.quantizedMatMul(x, frozen, 'float'), ['b n 4']],
}

describe('each gradient equals finite differences', () => {
  test.each(Object.entries(cases))('%s', async (_, [apply, shapes, low, high]) => {
    const inputs = shapes.map((shape, i) =>
      t.input(
        `x${i}`,
        'float32',
        shape.split(' ').map(dim => Number(dim) || dim),
      ),
    )
    const result = apply(...inputs)
    const loss = t.total(t.mul(result, t.input('weight', 'float32', result.shape)))
    const slopes = t.gradients(loss, inputs)
    const session = await open({ loss, ...Object.fromEntries(slopes.map((slope, i) => [`slope${i}`, slope])) })
    const fill = (shape, ...rest) => floats(randomValues(sizeOf(concrete(shape)), ...rest), concrete(shape))
    const feeds = Object.fromEntries(inputs.map((x, i) => [`x${i}`, fill(x.shape, i + 1, low, high)]))
    feeds.weight = fill(result.shape, 7)

    const found = await session.run(feeds)
    const step = 2e-3
    for (const i of inputs.keys()) {
      const values = feeds[`x${i}`].data
      for (const [at, value] of values.entries()) {
        const lossAt = async moved => {
          values[at] = moved
          return (await session.run(feeds)).loss.data[0]
        }
        const expected = ((await lossAt(value + step)) - (await lossAt(value - step))) / (2 * step)
        values[at] = value
        expect(Math.abs(found[`slope${i}`].data[at] - expected)).toBeLessThan(3e-3 * Math.max(1, Math.abs(expected)))
      }
    }
  })
})

test('gather adds up thousands of repeated indices on two threads', async () => {
  const table = t.input('table', 'float32', [3, 64])
  const [slope] = t.gradients(t.total(t.gather(table, t.input('indices', 'int32', ['n']))), [table])
  const indices = ints(Array.from({ length: 30_000 }, (_, i) => (i % 3 === 0 ? 0 : 2)))
  const found = await run({ slope }, { indices })
  expect([...found.slope.data]).toEqual([10_000, 0, 20_000].flatMap(count => Array(64).fill(count)))
})

test('no gradient passes stopGradient', async () => {
  const x = t.input('x', 'float32', [2])
  const [slope] = t.gradients(t.total(t.mul(x, t.stopGradient(x))), [x])
  expect([...(await run({ slope }, { x: floats(Float32Array.of(3, 4), [2]) })).slope.data]).toEqual([3, 4])
})

test('softplus and logSumExp stay finite at extreme and fully masked scores', async () => {
  const x = t.constant('float32', [2, 2], Float32Array.of(200, 200, -1e4, -1e4))
  const found = await run({ soft: t.softplus(x), joined: t.logSumExp(x, 1) })
  expect([...found.soft.data]).toEqual([200, 200, 0, 0])
  expect(found.joined.data[0]).toBeCloseTo(200 + Math.LN2, 3)
  expect(found.joined.data[1]).toBeCloseTo(-1e4 + Math.LN2, 2)
})

test('shapes that do not fit are refused when the expression is written', () => {
  const x = t.input('x', 'float32', ['b', 4])
  expect(() => t.add(x, t.input('y', 'float32', ['n', 4]))).toThrow('do not broadcast')
  expect(() => t.matMul(x, x)).toThrow('cannot multiply')
  expect(() => t.reshape(x, ['b', 3])).toThrow('cannot become')
})
