import fc from 'fast-check'
import { expect, test } from 'vitest'
import { brokenWord, correctParse, correctText, indexText } from '#core'

const text = 'Hail fell on the old roof'
const heads = [1, -1, 5, 5, 5, 1]
const parse = Array.from(text.matchAll(/\w+/g), ({ 0: form, index }, i) => ({
  start: index,
  end: index + form.length,
  tag: 'X',
  head: heads[i],
  relation: 'dep',
}))

test('a correction leaves a sound parse, whatever it replaces', () => {
  const offset = fc.nat(text.length)
  fc.assert(
    fc.property(offset, offset, fc.constantFrom('', '😀', 'a b'), (a, b, insert) => {
      const correction = { start: Math.min(a, b), end: Math.max(a, b), insert }
      expect(brokenWord(correctParse(parse, correction), indexText(correctText(text, correction)).length)).toBe(-1)
    }),
  )
})

test('the words that depended on a deleted word go to its head', () => {
  const left = correctParse(parse, { start: 20, end: 25, insert: '' })
  expect(left.map(word => word.head)).toEqual([1, -1, 1, 1, 1])
})
