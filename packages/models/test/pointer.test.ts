import fc from 'fast-check'
import { expect, test } from 'vitest'
import { gradients, input } from '#tensor'
import { floats, ints, open, randomValues } from '../../tensor/test/run.ts'
import { pointerLoss } from '../src/pointer.ts'
import { pointerFeeds, pointerTargetInputs } from '../src/targets.ts'

const [outputs, depth] = [3, 4]
const widths = { query: depth, key: depth, start: outputs, end: outputs }

/** ZLPR as its paper states it, span by span. */
function plainLoss(groups, length, values) {
  const at = (name, group, token, i) => values[name][(group * length + token) * widths[name] + i]
  let loss = 0
  for (const [group, { window, cells, known }] of groups.entries()) {
    for (let output = 0; output < outputs; output++) {
      let [wrong, right] = [0, 0]
      for (let first = 0; first < window.ids.length; first++) {
        for (let last = first; last < window.ids.length; last++) {
          let logit = at('start', group, first, output) + at('end', group, last, output)
          for (let i = 0; i < depth; i++) logit += at('query', group, first, i) * at('key', group, last, i)
          const here = cells.filter(
            c => c.output === output && c.first - window.from === first && c.last - window.from === last,
          )
          if (here.length === 0) wrong += Math.exp(logit)
          else if (here.some(cell => cell.sure)) right += Math.exp(-logit)
        }
      }
      if (known[output]) loss += Math.log1p(wrong) + Math.log1p(right)
    }
  }
  return loss
}

const anyGroup = fc.integer({ min: 1, max: 7 }).chain(tokens => {
  const token = fc.integer({ min: 10, max: 9 + tokens })
  const cell = fc
    .tuple(token, token, fc.nat(outputs - 1), fc.boolean())
    .map(([a, b, output, sure]) => ({ first: Math.min(a, b), last: Math.max(a, b), output, sure }))
  return fc.record({
    window: fc.constant({ from: 10, ids: new Int32Array(tokens) }),
    cells: fc.array(cell, { maxLength: 4 }),
    known: fc.array(fc.boolean(), { minLength: outputs, maxLength: outputs }),
  })
})

test('the factorised loss equals ZLPR, with unsure spans and unknown labels left out, also at large logits', async () => {
  const heads = Object.fromEntries(
    Object.entries(widths).map(([name, width]) => [name, input(name, 'float32', ['windows', 'length', width])]),
  )
  const loss = pointerLoss(heads, pointerTargetInputs('windows', outputs))
  const session = await open({ loss, slope: gradients(loss, [heads.query])[0] })
  const holds = async (groups, seed, spread) => {
    const length = Math.max(...groups.map(({ window }) => window.ids.length))
    const [values, feeds] = [{}, {}]
    for (const [i, [name, width]] of Object.entries(widths).entries()) {
      const reach = width === depth ? Math.sqrt(spread) : spread
      values[name] = randomValues(groups.length * length * width, seed + i, -reach, reach)
      feeds[name] = floats(values[name], [groups.length, length, width])
    }
    for (const [name, { data, dims }] of Object.entries(pointerFeeds('windows', groups, length, outputs)))
      feeds[name] = (data instanceof Int32Array ? ints : floats)(data, dims)
    const found = await session.run(feeds)
    const expected = plainLoss(groups, length, values)
    expect(Math.abs(found.loss.data[0] - expected)).toBeLessThan(1e-4 * Math.max(1, expected))
    expect(found.slope.data.every(Number.isFinite)).toBe(true)
  }
  await fc.assert(
    fc.asyncProperty(fc.array(anyGroup, { minLength: 1, maxLength: 3 }), fc.nat(), fc.constantFrom(1, 12), holds),
  )
})
