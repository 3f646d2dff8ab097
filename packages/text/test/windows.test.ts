import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { indexText } from '#core'
import { createTokenizer, cutWindows, splitSentences, tokenPlaces, type WindowSizes } from '#text'

/** Knows nothing, so every character is a token. */
const { encode } = createTokenizer('{"model":{"vocab":{"[PAD]":0,"[UNK]":1,"[CLS]":2,"[SEP]":3}}}')

const anyText = fc.string({
  unit: fc.constantFrom(...'地震𠮷😀aB1 ，。.!”《》\n', 'Mr. ', '\r\n'),
  maxLength: 80,
  size: 'max',
})

describe('splitSentences', () => {
  test.each([
    '😀甲县地震。|𠮷田说：“快跑！”|真的吗？！|是的',
    '震级为7.8级.|伤亡不明?|是',
    '她看了《你好！世界》的首映。',
    '地震快讯\n|甲县发生地震，\n三人受伤。\n\n|救援继续',
    'Mr. Li met U.S. Army staff on Jan. 5 at 3.30 p.m. in St. Louis. |It rained.',
    'Floods hit the U.S. |The river rose 2.5 ft. overnight! |"Why?" she asked. |J. R. Smith left.',
    'See example.org for a wrapped\r\nline.\r\n\r\n|next paragraph',
    '1. Leave home. |It ended in 1994 . |Then he left .',
  ])('%j', marked => {
    const indexed = indexText(marked.replaceAll('|', ''))
    expect(splitSentences(indexed.text).map(indexed.slice)).toEqual(marked.split('|').map(part => part.trim()))
  })

  test('loses nothing but white space', () => {
    fc.assert(
      fc.property(anyText, text => {
        const sentences = splitSentences(text).map(indexText(text).slice)
        expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
        expect(sentences.filter(sentence => !sentence || sentence !== sentence.trim())).toEqual([])
      }),
    )
  })
})

test('tokens know their sentence and clause, and a comma in a number ends nothing', () => {
  const text = '😀甲，1,2人。 乙；丙'
  const { sentence, clause } = tokenPlaces(text, encode(text))
  expect(sentence.join('')).toBe('00000000111')
  expect(clause.join('')).toBe('00011111223')
})

describe('cutWindows', () => {
  function windowsOf(text: string, sizes: WindowSizes) {
    const tokens = encode(text)
    return cutWindows(tokens, tokenPlaces(text, tokens), sizes).map(({ from, to }) =>
      indexText(text).slice({ start: tokens.starts[from]!, end: tokens.ends[to - 1]! }),
    )
  }

  test.each([
    ['甲乙。|丙。|丁戊己。', 1, 20],
    ['甲乙。丙。|丁戊己。', 5, 20],
    ['甲乙丙丁，|戊己庚辛壬癸。', 1, 8],
    ['甲，乙丙丁戊|己庚辛壬癸。', 1, 8],
    ['abcde |fghijkl', 1, 8],
  ])('%s with a target of %i and at most %i', (marked, target, max) => {
    expect(windowsOf(marked.replaceAll('|', ''), { target, max })).toEqual(marked.split('|').map(part => part.trim()))
  })

  test('covers every token once, within the limit, and cuts only sentences that are too long', () => {
    const size = fc.integer({ min: 1, max: 30 })
    fc.assert(
      fc.property(anyText, size, size, (text, target, max) => {
        const tokens = encode(text)
        const places = tokenPlaces(text, tokens)
        let covered = 0
        for (const { from, to } of cutWindows(tokens, places, { target, max })) {
          expect(from).toBe(covered)
          expect(to).toBeGreaterThan(from)
          expect(to - from).toBeLessThanOrEqual(max)
          const cutSentence = places.sentence.filter(ordinal => ordinal === places.sentence[to - 1])
          if (places.sentence[to] === places.sentence[to - 1]) expect(cutSentence.length).toBeGreaterThan(max)
          covered = to
        }
        expect(covered).toBe(tokens.ids.length)
      }),
      { numRuns: 300 },
    )
  })
})
