import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createTokenizer } from '#text'

// Each line has the pieces of a public tokenizer that could match its texts, and what Python's transformers made of
// those texts with the whole vocabulary. XLM-R's ids are renumbered to match, and RoBERTa had add_prefix_space on.
const references = readFileSync(new URL('transformers-tokens.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map(line => JSON.parse(line))

const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...'地震𠮷😀５Züris1, .\n“…\u0301\u200b', "'s", 'Rescuers', '[SEP]', '</s>', '<mask>', '\ud800'),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  ),
  maxLength: 40,
})

describe.each(references)('$name', ({ tokenizer: file, expected }) => {
  const tokenizer = createTokenizer(JSON.stringify(file))

  test.each(Object.keys(expected))('gives the ids and offsets of transformers for %s', text => {
    const { ids, starts, ends } = tokenizer.encode(text)
    expect({ ids: [...ids], starts: [...starts], ends: [...ends] }).toEqual(expected[text])
  })

  test('covers every visible character, in order, with no white space and no special token', () => {
    fc.assert(
      fc.property(anyText, text => {
        const characters = [...text]
        const { ids, starts, ends } = tokenizer.encode(text)
        const uncovered = [...characters]
        ids.forEach((id, i) => {
          expect([tokenizer.cls, tokenizer.sep, tokenizer.pad]).not.toContain(id)
          expect(characters.slice(starts[i], ends[i]).join('')).toMatch(/^\S+$/u)
          expect(starts[i]).toBeGreaterThanOrEqual(starts[i - 1] ?? 0)
          expect(ends[i]).toBeGreaterThanOrEqual(ends[i - 1] ?? 0)
          uncovered.fill('', starts[i], ends[i])
        })
        expect(ends.at(-1) ?? 0).toBeLessThanOrEqual(characters.length)
        expect(uncovered.join('')).toMatch(/^[\s\p{Cc}\p{Cf}\p{M}\ufffd]*$/u)
      }),
      { numRuns: 200 },
    )
  })

  test('has a token edge on both sides of every Han character, even after an emoji', () => {
    const { starts, ends } = tokenizer.encode('😀𠮷5地a震')
    expect([...new Set(starts)]).toEqual([0, 1, 2, 3, 4, 5])
    expect([...new Set(ends)]).toEqual([1, 2, 3, 4, 5, 6])
  })

  test('keeps all of a very long word', () => {
    expect(tokenizer.encode('Re'.repeat(5000)).ends.at(-1)).toBe(10_000)
  })
})

describe('a WordPiece vocabulary that lacks a character', () => {
  const pieces = '[PAD] [UNK] [CLS] [SEP] cctv 5 ##5 " - . ， 地 cafe [ ] sep constructor'.split(' ')
  const vocab = Object.fromEntries(pieces.map((piece, id) => [piece, id]))
  const letters = Object.fromEntries([...'acefpstv'].map((letter, i) => [`##${letter}`, 100 + i]))
  const { encode } = createTokenizer(JSON.stringify({ model: { vocab: { ...vocab, ...letters } } }))

  test.each([
    ['CCTV５', 'cctv ##5'],
    ['“地”—…', '" 地 " - .'],
    ['Café，', 'cafe ，'],
    ['cctv😀cafe', 'cctv [UNK] cafe'],
    ['[SEP]', '[ sep ]'],
    ['constructor', 'constructor'],
  ])('reads %s as %s', (text, spelled) => {
    expect(Array.from(encode(text).ids, id => pieces[id]).join(' ')).toBe(spelled)
  })
})

test.each([
  ['<html>', /damaged/],
  ['null', /damaged/],
  ['{"model":{"vocab":{"a":0}}}', /cannot run/],
  ['{"model":{"vocab":{"<s>":0,"</s>":1,"<pad>":2,"<unk>":3},"merges":[]}}', /cannot run/],
])('refuses %s', (json, message) => {
  expect(() => createTokenizer(json)).toThrow(message)
})
