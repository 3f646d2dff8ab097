import { expect, test } from 'vitest'
import * as t from '#tensor'
import { floats, open, randomValues, sizeOf } from './run.ts'

const [inputs, width, longest] = [3, 2, 9]
const shapes = { input: [2, inputs, 4 * width], recurrent: [2, width, 4 * width], bias: [2, 1, 4 * width] }
const x = t.input('x', 'float32', ['rows', 'length', inputs])
const layer = Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, t.input(name, 'float32', shape)]))
const y = t.lstm(x, t.input('mask', 'float32', ['rows', 'length']), layer, longest)

function feedsFor(lengths) {
  const size = [lengths.length, Math.max(...lengths)]
  const all = { ...shapes, x: [...size, inputs], weight: [...size, 2 * width] }
  const mask = lengths.flatMap(length => Array.from({ length: size[1] }, (_, at) => +(at < length)))
  const drawn = Object.entries(all).map(([name, dims], seed) => [name, floats(randomValues(sizeOf(dims), seed), dims)])
  return { ...Object.fromEntries(drawn), mask: floats(Float32Array.from(mask), size) }
}

/** The textbook's equations, for one direction over the given tokens. */
function byHand(feeds, direction, tokens) {
  const logistic = value => 1 / (1 + Math.exp(-value))
  const dot = (values, name, column) =>
    values.reduce(
      (sum, value, i) => sum + value * feeds[name].data[(direction * values.length + i) * 4 * width + column],
      0,
    )
  let [state, cell] = [Array(width).fill(0), Array(width).fill(0)]
  return tokens.map(token => {
    const gate = (index, unit) =>
      [token, state, [1]].reduce((sum, from, i) => sum + dot(from, Object.keys(shapes)[i], index * width + unit), 0)
    cell = cell.map((old, unit) => logistic(gate(2, unit)) * old + logistic(gate(0, unit)) * Math.tanh(gate(3, unit)))
    state = cell.map((value, unit) => logistic(gate(1, unit)) * Math.tanh(value))
    return state
  })
}

test('each row is read in both directions, whatever padding follows it', async () => {
  const lengths = [12, 4, 0]
  const { weight: _, ...feeds } = feedsFor(lengths)
  const found = (await (await open({ y })).run(feeds)).y.data
  const expected = lengths.flatMap((length, row) => {
    const tokenAt = at => [...feeds.x.data.subarray((row * 12 + at) * inputs).subarray(0, inputs)]
    const tokens = Array.from({ length }, (_, at) => tokenAt(at))
    const backwards = byHand(feeds, 1, tokens.toReversed()).reverse()
    const real = byHand(feeds, 0, tokens).flatMap((state, at) => [...state, ...backwards[at]])
    return [...real, ...Array((12 - length) * 2 * width).fill(0)]
  })
  expect([...found]).toEqual(expected.map(value => expect.closeTo(value, 4)))
})

test.each([[[1]], [[5, 2]], [[3, longest]]])('the gradient equals finite differences for lengths %j', async lengths => {
  const loss = t.total(t.mul(y, t.input('weight', 'float32', y.shape)))
  const targets = { x, ...layer }
  const slopes = t.gradients(loss, Object.values(targets))
  const feeds = feedsFor(lengths)
  const [forwards, backwards] = await Promise.all([open({ loss }), open({ ...slopes })])
  const found = await backwards.run(feeds)
  const step = 1e-2
  for (const [i, name] of Object.keys(targets).entries()) {
    const values = feeds[name].data
    for (const [at, value] of values.entries()) {
      const lossAt = async moved => {
        values[at] = moved
        return (await forwards.run(feeds)).loss.data[0]
      }
      const expected = ((await lossAt(value + step)) - (await lossAt(value - step))) / (2 * step)
      values[at] = value
      expect(found[i].data[at]).toBeCloseTo(expected, 3)
    }
  }
})
