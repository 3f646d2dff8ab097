// The papers' special layers and losses, against values worked out from their equations.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { layOut, parseFeeds } from '#suggest'
import { constant, input, maximum } from '#tensor'
import { tokenizer } from '../../suggest/test/characters.ts'
import { floats, ints, run } from '../../tensor/test/run.ts'
import { softThreshold, survivors } from '../src/papers/denoising.ts'
import { edgeFeeds, edgeLoss } from '../src/papers/edges.ts'
import { identity, normalised, poolWords, syntaxMatrices } from '../src/papers/graph.ts'
import { meanOver, spanMeans } from '../src/papers/layers.ts'
import { linkLogits, pairLoss } from '../src/papers/pairs.ts'
import { tokenGraph } from '../src/papers/sagcn-rs.ts'
import { gate } from '../src/papers/sskem.ts'

const fixed = (shape, values) => constant('float32', shape, Float32Array.from(values))
const indices = values => constant('int32', [values.length], Int32Array.from(values))
const near = values => values.map(value => expect.closeTo(value, 4))

const asTensors = feeds =>
  Object.fromEntries(
    Object.entries(feeds).map(([name, { data, dims }]) => [
      name,
      (data instanceof Int32Array ? ints : floats)(data, dims),
    ]),
  )

const valuesOf = async (y, feeds = {}) => [...(await run({ y }, asTensors(feeds))).y.data]

/** 河北 发生 旱, in which the verb governs both other words. */
const parse = [
  { start: 0, end: 2, tag: 'PROPN', head: 1, relation: 'nsubj' },
  { start: 2, end: 4, tag: 'VERB', head: -1, relation: 'root' },
  { start: 4, end: 5, tag: 'NOUN', head: 1, relation: 'obj' },
]
const layout = layOut(tokenizer, '河北发生旱', { target: 1, max: 50 }, parse)
const { wordOf, headOf } = parseFeeds([{ layout, window: layout.windows[0] }])

test("CWEF-GCN's words are the means of their characters", async () => {
  const tokens = input('tokens', 'float32', ['windows', 'length', 1])
  const feeds = { wordOf, headOf, tokens: { data: Float32Array.of(1, 3, 4, 8, 5), dims: [1, 5, 1] } }
  const { members, dependencies } = syntaxMatrices()
  const words = poolWords(members, tokens)
  expect((await run({ words, dependencies }, asTensors(feeds))).words.data).toEqual(Float32Array.of(2, 6, 5))
})

test("CWEF-GCN's graph has D^-1/2 on both sides", async () => {
  const graph = normalised(maximum(syntaxMatrices().dependencies, identity('words')))
  const across = 1 / Math.sqrt(2 * 3)
  expect(await valuesOf(graph, { headOf })).toEqual(near([1 / 2, across, 0, across, 1 / 3, across, 0, across, 1 / 2]))
})

test("SA-GCN's graph joins dependent words' tokens, neighbours and each token to itself", async () => {
  expect((await valuesOf(tokenGraph(), { wordOf, headOf })).join('')).toBe(
    ['11110', '11110', '11111', '11111', '00111'].join(''),
  )
})

test('a word whose head lies in another window has none', () => {
  const cut = layOut(tokenizer, '河北发生旱', { target: 1, max: 2 }, parse)
  const { headOf: heads } = parseFeeds(cut.windows.map(window => ({ layout: cut, window })))
  expect(heads.data.every(head => head === -1)).toBe(true)
})

test('pruning drops the lowest fifth of the nodes that are left, rounded down', async () => {
  const nodes = fc.array(fc.record({ score: fc.integer({ min: 0, max: 5 }), alive: fc.boolean() }), {
    minLength: 1,
    maxLength: 24,
  })
  const property = fc.asyncProperty(nodes, async all => {
    const column = name =>
      fixed(
        [1, all.length, 1],
        all.map(node => Number(node[name])),
      )
    const ranked = all.filter(node => node.alive).sort((a, b) => b.score - a.score)
    const kept = ranked.slice(0, ranked.length - Math.floor(ranked.length / 5))
    expect(await valuesOf(survivors(column('score'), column('alive'), 0.2))).toEqual(
      all.map(node => Number(kept.includes(node))),
    )
  })
  await fc.assert(property, { numRuns: 30 })
})

test('soft thresholding zeroes what is small and shrinks the rest', async () => {
  const shrunk = softThreshold(fixed([5], [-2, -0.3, 0, 0.5, 0.8]), fixed([1], [0.5]))
  expect(await valuesOf(shrunk)).toEqual(near([-1.5, 0, 0, 0, 0.3]))
})

test("SSKEM's gate mixes its two inputs by lambda", async () => {
  expect(await valuesOf(gate(fixed([1], [Math.log(3)]), fixed([2], [4, 0]), fixed([2], [0, 8])))).toEqual(near([3, 2]))
})

test("a span's mean divides by end - start + 1, and a sentence's leaves out padding", async () => {
  const tokens = fixed([1, 4, 1], [1, 2, 6, 100])
  expect(await valuesOf(spanMeans(tokens, indices([0, 2]), indices([2, 2])))).toEqual(near([3, 6]))
  expect(await valuesOf(meanOver(tokens, fixed([1, 4], [1, 1, 1, 0])))).toEqual(near([3]))
})

test('the pointers pay binary cross-entropy, except on padding and at unsure edges', async () => {
  const logits = name => input(name, 'float32', ['groups', 'length', 1])
  const cells = [
    { first: 10, last: 11, output: 0, sure: true },
    { first: 12, last: 12, output: 0, sure: false },
  ]
  const feeds = {
    ...edgeFeeds('x', [{ window: { from: 10, ids: new Int32Array(3) }, cells, known: [true] }], 4, 1),
    start: { data: Float32Array.of(Math.log(4), 0, 9, 9), dims: [1, 4, 1] },
    end: { data: Float32Array.of(-Math.log(3), Math.log(9), 9, 9), dims: [1, 4, 1] },
  }
  const loss = edgeLoss('x', { start: logits('start'), end: logits('end') })
  expect(await valuesOf(loss, feeds)).toEqual(near([-Math.log(0.8 * 0.5 * 0.75 * 0.9)]))
})

test('a pair is one of its possible relations or none', async () => {
  const shares = [1, 3, 4].map(Math.log)
  const scores = fixed([4, 3], [...shares, ...shares, ...shares, ...shares])
  // The second relation; none, where the first is impossible; a disputed relation; a pair of another kind.
  const targets = { related: fixed([4, 2], [0, 1, 0, 0, 1, 0, 1, 0]), judged: fixed([4, 2], [1, 1, 0, 1, 0, 1, 1, 1]) }
  expect(await valuesOf(pairLoss(scores, fixed([4, 1], [1, 1, 1, 0]), targets))).toEqual(
    near([-Math.log((3 / 8) * (4 / 7))]),
  )
  expect(await valuesOf(linkLogits(fixed([1, 3], shares)))).toEqual(near([Math.log(1 / 7), Math.log(3 / 5)]))
})
