import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkSpan, correctKey, correctSpan, correctText, indexText, overlaps } from '#core'

const letters = (minLength: number) => fc.string({ unit: fc.constantFrom('a', '震', '😀'), minLength })
const rangeIn = (length: number) =>
  fc.tuple(fc.nat(length), fc.nat(length)).map(([a, b]) => ({ start: Math.min(a, b), end: Math.max(a, b) }))

test('a span keeps its text unless the correction touches it, and then it holds the replacement', () => {
  const cases = letters(2).chain(text => {
    const range = rangeIn(indexText(text).length)
    return fc.tuple(
      fc.constant(text),
      range.filter(({ start, end }) => start < end),
      range,
      letters(1),
    )
  })
  fc.assert(
    fc.property(cases, ([text, span, range, insert]) => {
      const correction = { ...range, insert }
      const after = indexText(correctText(text, correction))
      const moved = correctSpan(span, correction)
      expect(checkSpan(moved, after.length)).toBeUndefined()
      if (overlaps(span, range)) expect(after.slice(moved)).toContain(insert)
      else expect(after.slice(moved)).toBe(indexText(text).slice(span))
    }),
  )
})

test('deleting text joins or drops fragments, and empties a span that lay within it', () => {
  const span = {
    start: 0,
    end: 6,
    fragments: [
      { start: 0, end: 2 },
      { start: 4, end: 6 },
    ],
  }
  expect(correctSpan(span, { start: 2, end: 4, insert: '' })).toEqual({ start: 0, end: 4 })
  expect(correctSpan(span, { start: 3, end: 6, insert: '' })).toEqual({ start: 0, end: 2 })
  expect(checkSpan(correctSpan(span, { start: 0, end: 6, insert: '' }), 9)?.code).toBe('span.empty')
})

test('the key of a verdict follows its spans', () => {
  expect(correctKey('quake@4-6>where@0-1+8-9', { start: 2, end: 2, insert: '😀' })).toBe('quake@5-7>where@0-1+9-10')
})
