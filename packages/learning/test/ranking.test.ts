import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { acceptSuggestions, emptySet, rejectSuggestions, reviewSuggestions, seededRandom } from '#core'
import { AcceptanceCounter, outlookOf, rankDocuments, resemblanceTo, thinCurve } from '#learning'
import { context, entity, revised, sheet } from '../../core/test/sample.ts'

/** Texts on one topic share an alphabet, and texts on different topics share nothing. */
function prose(seed: number, topic = 0, length = 60) {
  const random = seededRandom(seed)
  return String.fromCodePoint(...Array.from({ length }, () => 0x4e00 + 20 * topic + Math.floor(random() * 12)))
}

const suggesting = (id: string, text: string, score: number, label = 'Place') => ({
  id,
  text,
  suggested: [{ ...entity('a', label, 0), score }],
})
const idsOf = (ranked: readonly { id: string }[]) => ranked.map(({ id }) => id)

describe('what to label next', () => {
  test('the start visits every topic before it returns to one', () => {
    const pool = Array.from({ length: 12 }, (_, i) => ({ id: `${i >> 2} ${i}`, text: prose(i, i >> 2, 150) }))
    const first = rankDocuments(pool, []).slice(0, 3)
    expect(first.map(({ id }) => id[0]).sort()).toEqual(['0', '1', '2'])
    expect(first.map(({ reason }) => reason)).toEqual(Array(3).fill('diverse'))
  })

  test('doubt comes before certainty, and the same doubt in less text comes first', () => {
    const pool = [
      suggesting('sure', prose(1, 1), 0.99),
      suggesting('long', prose(2, 2, 90), 0.5),
      suggesting('short', prose(3, 3, 30), 0.5),
    ]
    const labelled = [{ text: prose(9, 9), marks: Array(50).fill(entity('a', 'Place', 0)) }]
    expect(rankDocuments(pool, labelled)).toMatchObject([
      { id: 'short', reason: 'uncertain' },
      { id: 'long' },
      { id: 'sure' },
    ])
  })

  test('a label with few examples comes first, and is given as the reason', () => {
    const labelled = [{ text: prose(9, 9), marks: Array(50).fill(entity('a', 'Place', 0)) }]
    const pool = [suggesting('common', prose(1, 1), 0.5), suggesting('rare', prose(2, 2), 0.5, 'Person')]
    expect(rankDocuments(pool, labelled)[0]).toEqual({ id: 'rare', reason: 'rare' })
  })

  test('near-duplicates of labelled documents and of each other are left out', () => {
    const [old, fresh] = [prose(1, 1, 200), prose(2, 2, 200)]
    const pool = [`${old}完`, fresh, `据悉${fresh}`].map((text, i) => ({ id: String(i), text }))
    expect(idsOf(rankDocuments(pool, [{ text: old, marks: [] }]))).toEqual([expect.stringMatching(/[12]/)])
  })

  test('any texts are ranked once at most, and some text always is', () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: 'grapheme' }), { minLength: 1 }), texts => {
        const ids = idsOf(
          rankDocuments(
            texts.map((text, i) => ({ id: String(i), text })),
            [],
          ),
        )
        expect(ids.length).toBeGreaterThan(0)
        expect(new Set(ids).size).toBe(ids.length)
      }),
    )
  })

  test('a rare word in common says more than several usual ones', () => {
    const sample = ['the river rose', 'the barn burned', 'hail hit the barn'].flatMap(text =>
      Array(5).fill(`Police said ${text}`),
    )
    const resemblance = resemblanceTo('Police said the tornado passed', sample)
    expect(resemblance('A TORNADO formed')).toBeGreaterThan(resemblance('Police said the river rose'))
    expect(resemblance('12345')).toBe(0)
  })
})

describe('the learning curve', () => {
  const f1At = (documents: number) => 1 - 1.2 * documents ** -0.25
  const curveOf = (sizes: number[], noise = (_: number) => 0) =>
    sizes.map((documents, i) => ({ documents, heldOutDocuments: 10, f1: f1At(documents) + noise(i), interval: null }))

  test('keeps the latest run at each size, and forgets those on documents that were since removed', () => {
    expect(thinCurve(curveOf([40, 41, 42, 60, 300, 99, 100])).map(point => point.documents)).toEqual([42, 60, 100])
  })

  test('the estimate holds what a regular curve goes on to do, and widens with noise', () => {
    const sizes = [40, 60, 90, 130, 200]
    const [smooth, noisy] = [outlookOf(curveOf(sizes)), outlookOf(curveOf(sizes, i => (i % 2 ? 0.02 : -0.01)))]
    const truth = f1At(280) - f1At(200)
    expect(smooth.interval.low).toBeLessThan(smooth.gain)
    expect(smooth.gain).toBeLessThan(truth)
    expect(smooth.interval.high).toBeCloseTo(truth, 6)
    expect(noisy.interval.high - noisy.interval.low).toBeGreaterThan(smooth.interval.high - smooth.interval.low)
  })

  test('a flat curve promises nothing, and a short one says that it is too early', () => {
    const flat = curveOf([40, 60, 90, 130]).map(point => ({ ...point, f1: 0.6 }))
    expect(outlookOf(flat).gain).toBeCloseTo(0)
    for (const sizes of [[], [40, 80, 160], [30, 35, 40, 46]])
      expect(outlookOf(curveOf(sizes))).toEqual({ is: 'tooEarly' })
  })
})

test('answers are counted under the label that was suggested, and follow a merge', () => {
  const review = reviewSuggestions(context, emptySet, [{ marks: [...sheet, { ...sheet[2]!, id: 'twin' }] }])
  const counter = new AcceptanceCounter(revised({ Person: { mergedInto: 'Place' } }))
  counter.add(acceptSuggestions(review).verdicts)
  counter.add(rejectSuggestions(review).verdicts)
  const each = count => ({ accepted: count, corrected: 0, rejected: count })
  expect(Object.fromEntries(counter.counts)).toEqual({
    ...Object.fromEntries(['Injury', 'Where', 'When', 'Causes', 'Near', 'News'].map(label => [label, each(1)])),
    Place: each(2),
    Quake: each(2),
  })
})
