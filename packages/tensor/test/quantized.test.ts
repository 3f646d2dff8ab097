import * as ort from 'onnxruntime-node'
import { expect, test } from 'vitest'
import * as t from '#tensor'
import { floats, ints, randomValues, run } from './run.ts'

const relativeError = (found, expected) =>
  Math.hypot(...expected.map((value, i) => value - found[i])) / Math.hypot(...expected)

const layer = { rows: 48, columns: 200, data: randomValues(48 * 200, 1) }

test('an int8 product and its gradient are close to float, also for a small row beside a large one', async () => {
  const x = t.input('x', 'float32', ['n', 200])
  const both = (name, y) => ({ [name]: y, [`${name}Slope`]: t.gradients(t.total(t.mul(y, y)), [x])[0] })
  const outputs = {
    ...both('exact', t.matMul(x, t.constant('float32', [200, 48], t.transposed(layer).data))),
    ...both('rounded', t.quantizedMatMul(x, t.quantizeTransposed(layer), 'int8')),
  }
  const data = randomValues(400, 2).map((value, i) => value * (i < 200 ? 1e-3 : 100))
  const found = await run(outputs, { x: floats(data, [2, 200]) })
  expect(relativeError(found.rounded.data, found.exact.data.slice(0, 48))).toBeLessThan(0.02)
  expect(relativeError(found.roundedSlope.data, found.exactSlope.data.slice(0, 200))).toBeLessThan(0.03)
})

test('a quantised table gives back its rows', async () => {
  const rows = t.quantizedTable(layer, 'table')(t.input('ids', 'int32', ['n']))
  const found = await run({ rows }, { ids: ints([47, 0]) })
  expect(relativeError(found.rows.data, [...layer.data.slice(47 * 200), ...layer.data.slice(0, 200)])).toBeLessThan(
    0.01,
  )
})

test('one file of weights completes the graphs of both arithmetics', async () => {
  const matrix = t.quantizeTransposed(layer, 'layer')
  const outputs = arithmetic => ({ y: t.quantizedMatMul(t.input('x', 'float32', ['n', 200]), matrix, arithmetic) })
  const weights = t.weightsToOnnx(outputs('int8'))
  const feeds = { x: floats(randomValues(200, 3), [1, 200]) }
  for (const arithmetic of ['int8', 'float']) {
    const graph = t.toOnnx(outputs(arithmetic), { withoutWeights: true })
    expect(graph.length).toBeLessThan(1000)
    const joined = await ort.InferenceSession.create(Buffer.concat([graph, weights]))
    expect((await joined.run(feeds)).y.data).toEqual((await run(outputs(arithmetic), feeds)).y.data)
  }
  expect(t.weightsFromOnnx(weights).get('layer.scales')).toEqual(matrix.scales.source.data)
})
