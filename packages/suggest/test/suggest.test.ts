import fc from 'fast-check'
import { expect, test } from 'vitest'
import { seededRandom } from '#core'
import {
  encoderFeeds,
  keepAbove,
  layOut,
  locate,
  manifestVersion,
  parseManifest,
  pointedSpans,
  rangeOf,
  sigmoid,
} from '#suggest'
import { tokenizer } from './characters.ts'

const anyText = fc
  .array(fc.constantFrom('震', '𠮷', '😀', '。', '，', ' flood ', '\n'), { minLength: 1, maxLength: 80 })
  .map(pieces => `县${pieces.join('')}`)

test('a span on token edges within a window is found again exactly', () => {
  fc.assert(
    fc.property(anyText, fc.nat(), fc.nat(), fc.nat(), (text, a, b, c) => {
      const layout = layOut(tokenizer, text, { target: 1, max: 12 })
      const window = a % layout.windows.length
      const { from, ids } = layout.windows[window]
      const [first, last] = [from + (b % ids.length), from + (c % ids.length)].sort((x, y) => x - y)
      expect(locate(layout, rangeOf(layout, { first, last }))).toEqual({ window, first, last, exact: true })
    }),
  )
})

test('a span inside a word is not exact, and white space has no place', () => {
  const layout = layOut(tokenizer, '震 flood', { target: 1, max: 12 })
  expect(locate(layout, { start: 3, end: 5 })).toEqual({ window: 0, first: 1, last: 1, exact: false })
  expect(locate(layout, { start: 1, end: 2 })).toBeUndefined()
})

test('packing gives every window its own tokens, positions and segment within one row', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 254 }), { minLength: 1, maxLength: 12 }), lengths => {
      const windows = lengths.map((length, i) => ({ from: 0, ids: new Int32Array(length).fill(10 + i) }))
      const { feeds, starts } = encoderFeeds(tokenizer, windows)
      for (const [i, { ids }] of windows.entries()) {
        const own = name => [...feeds[name].data.subarray(starts[i] - 1, starts[i] + ids.length + 1)]
        expect(own('ids')).toEqual([tokenizer.cls, ...ids, tokenizer.sep])
        expect(own('positions')).toEqual([...own('ids').keys()])
        expect(feeds.segments.data.filter(segment => segment === own('segments')[0])).toHaveLength(ids.length + 2)
        const rowOf = at => Math.floor(at / feeds.ids.dims[1])
        expect(rowOf(starts[i] - 1)).toBe(rowOf(starts[i] + ids.length))
      }
    }),
  )
})

test('pruned decoding finds every span above even odds, and none in the padding', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 6 }), (seed, tokens) => {
      const random = seededRandom(seed)
      const fill = (...dims) => ({
        dims,
        data: new Float32Array(dims[0] * dims[1] * dims[2]).map(() => 4 * random() - 2.5),
      })
      const scores = { pair: fill(1, 6, 6), start: fill(1, 2, 6), end: fill(1, 2, 6) }
      const expected = []
      for (const output of [0, 1])
        for (let first = 0; first < tokens; first++)
          for (let last = first; last < tokens; last++) {
            const logit =
              scores.start.data[output * 6 + first] +
              scores.pair.data[first * 6 + last] +
              scores.end.data[output * 6 + last]
            if (logit > 0) expected.push({ output, first, last, score: sigmoid(logit) })
          }
      expect(pointedSpans(scores, 0, tokens, 0.5, () => true)).toEqual(expected.sort((a, b) => b.score - a.score))
    }),
  )
})

test('a link goes with a node that falls below its threshold, and given marks stay', () => {
  const node = (id, score) => ({ kind: 'event', id, label: 'quake', span: { start: 0, end: 1 }, score })
  const link = (id, to) => ({ kind: 'relation', id, label: 'causes', from: 'given', to, score: 0.3 })
  const sheet = [node('given'), node('weak', 0.4), node('strong', 0.6), link('r1', 'weak'), link('r2', 'strong')]
  const kept = keepAbove(sheet, { span: 0.5, argument: 0.5, relation: 0.2 })
  expect(kept.map(({ id }) => id)).toEqual(['given', 'strong', 'r2'])
})

test('a manifest from a newer release, or a broken one, is refused by name', () => {
  expect(() => parseManifest({ version: manifestVersion + 1 })).toThrow('newer Spanloop')
  expect(() => parseManifest({ version: 1 })).toThrow('cannot be read')
})
