import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  checkSpan,
  compareRanges,
  countBelow,
  groupBy,
  hashText,
  indexText,
  overlaps,
  rangesOf,
  type Span,
  seededRandom,
  shuffled,
  spanKey,
  spanOfRanges,
  spansOverlap,
} from '#core'

const range = (start: number, end: number) => ({ start, end })
const anyRanges = fc.array(
  fc.tuple(fc.nat(20), fc.integer({ min: 1, max: 5 })).map(([start, length]) => range(start, start + length)),
  { minLength: 1, maxLength: 5 },
)
const offsetsIn = (ranges: readonly Span[]) =>
  new Set(ranges.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, i) => start + i)))

describe('offsets', () => {
  test('count code points, as Python does, whatever the text holds', () => {
    const anyText = fc.string({ unit: fc.constantFrom('a', '地', '😀', '𠮷', '\u0301', '\ud800', '\udc00') })
    fc.assert(
      fc.property(anyText, text => {
        const characters = [...text]
        const indexed = indexText(text)
        expect(indexed.length).toBe(characters.length)
        for (let offset = 0; offset <= characters.length; offset++) {
          const utf16 = characters.slice(0, offset).join('').length
          expect([indexed.toUtf16(offset), indexed.fromUtf16(utf16)]).toEqual([utf16, offset])
        }
      }),
    )
  })

  test('inside a surrogate pair give the start of its character', () => {
    expect([1, 3, 4].map(indexText('😀𠮷a').fromUtf16)).toEqual([0, 1, 2])
  })

  test('of a discontinuous span give its fragments, joined by a space', () => {
    expect(indexText('😀甲和乙县').slice(spanOfRanges([range(4, 5), range(1, 2)]))).toBe('甲 县')
  })

  test('are found by counting the smaller ones', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(9)), fc.nat(10), (values, limit) => {
        expect(countBelow(values.toSorted(), limit)).toBe(values.filter(value => value < limit).length)
      }),
    )
  })
})

describe('spans', () => {
  test('made of any ranges are valid, cover the same text and have one key', () => {
    fc.assert(
      fc.property(anyRanges, ranges => {
        const span = spanOfRanges(ranges)
        expect(checkSpan(span, 25)).toBeUndefined()
        expect(offsetsIn(rangesOf(span))).toEqual(offsetsIn(ranges))
        const characters = [...offsetsIn(ranges)].map(offset => range(offset, offset + 1))
        expect(spanKey(spanOfRanges(characters))).toBe(spanKey(span))
      }),
    )
  })

  test('overlap exactly when they share a character', () => {
    fc.assert(
      fc.property(anyRanges, anyRanges, (a, b) => {
        const shared = [...offsetsIn(a)].some(offset => offsetsIn(b).has(offset))
        expect(spansOverlap(spanOfRanges(a), spanOfRanges(b))).toBe(shared)
      }),
    )
    expect(overlaps(range(0, 2), range(2, 4))).toBe(false)
  })

  test('sort in reading order, the outer one first', () => {
    expect([range(2, 3), range(0, 1), range(0, 4)].sort(compareRanges).map(spanKey)).toEqual(['0-4', '0-1', '2-3'])
  })

  test.each<[Span, string]>([
    [range(2, 2), 'span.empty'],
    [range(3, 2), 'span.empty'],
    [range(-1, 2), 'span.empty'],
    [range(0.5, 2), 'span.empty'],
    [range(0, Number.NaN), 'span.empty'],
    [range(0, 11), 'span.outsideText'],
    [{ ...range(0, 5), fragments: [] }, 'span.badFragments'],
    [{ ...range(0, 5), fragments: [range(0, 5)] }, 'span.badFragments'],
    [{ ...range(0, 5), fragments: [range(0, 3), range(2, 5)] }, 'span.badFragments'],
    [{ ...range(0, 5), fragments: [range(0, 1), range(2, 4)] }, 'span.badFragments'],
  ])('such as %j are refused with %s', (span, code) => {
    expect(checkSpan(span, 10)?.code).toBe(code)
  })
})

describe('seeded draws', () => {
  test('repeat, and fill the unit interval evenly', () => {
    const draws = Array.from({ length: 10_000 }, seededRandom(7))
    expect(Array.from({ length: 10_000 }, seededRandom(7))).toEqual(draws)
    expect(seededRandom(8)()).not.toBe(draws[0])
    const tenths = groupBy(draws, draw => Math.floor(draw * 10))
    expect([...tenths.keys()].sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])
    for (const tenth of tenths.values()) expect(Math.abs(tenth.length - 1000)).toBeLessThan(120)
  })

  test('shuffle into every order about equally often', () => {
    const random = seededRandom(1)
    const orders = groupBy(
      Array.from({ length: 6000 }, () => shuffled([1, 2, 3], random)),
      order => order.join(''),
    )
    expect([...orders.keys()].sort()).toEqual(['123', '132', '213', '231', '312', '321'])
    for (const order of orders.values()) expect(Math.abs(order.length - 1000)).toBeLessThan(120)
  })

  test('spread consecutive ids evenly', () => {
    const low = Array.from({ length: 10_000 }, (_, i) => hashText(`document-${i}`)).filter(hash => hash < 2 ** 32 / 5)
    expect(Math.abs(low.length - 2000)).toBeLessThan(160)
  })
})
