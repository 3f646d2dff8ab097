/** What a tokenizer hides from the heads: letter case, the edges of words, spaces, brackets and repetition. */
import { indexText, type TextRange } from '#core'
import { allocate } from './feeds.ts'
import { type Layout, rangeOf, type Window } from './layout.ts'
import { longestOf } from './window-feeds.ts'

/** A word has the first shape that fits. */
const shapes = [
  /^\p{sc=Han}/u,
  /^\p{Lu}.*\p{Ll}/u,
  /^\p{Lu}.*\p{Lu}/u,
  /^\p{Lu}/u,
  /^\p{Ll}/u,
  /^\d{4}$/,
  /^\p{N}/u,
  /^\p{L}/u,
  /^/,
]

/** How many values each trait takes. Stored heads read them in this order, so a change needs an input of its own. */
const traitSizes = {
  shape: shapes.length,
  inWord: 16,
  spacing: 4,
  repeatsOn: 4,
  repeatsBack: 4,
  bracketed: 2,
  place: 8,
}
type Traits = Record<keyof typeof traitSizes, number>

const traitNames = Object.keys(traitSizes) as (keyof Traits)[]
const traitWidth = Object.values(traitSizes).reduce((a, b) => a + b)

/** Each token's traits, one-hot and side by side. */
export const traitInputs = { traits: ['float32', 'windows', 'length', traitWidth] } as const

const segmenter = new Intl.Segmenter('und', { granularity: 'word' })

interface Word extends TextRange {
  readonly shape: number
  readonly bracketed: boolean
}

/** They cover `text`, which begins at `offset`. */
function wordsOf(text: string, offset: number): Word[] {
  const { fromUtf16 } = indexText(text)
  let depth = 0
  // A run of spaces is one segment, where each line break would be its own.
  return Array.from(segmenter.segment(text.replace(/\s/g, ' ')), ({ segment, index }) => {
    if (/^[\p{Pe}\p{Pf}]/u.test(segment)) depth = Math.max(0, depth - 1)
    const bracketed = depth > 0
    if (/^[\p{Ps}\p{Pi}]/u.test(segment)) depth++
    const [start, end] = [offset + fromUtf16(index), offset + fromUtf16(index + segment.length)]
    return { start, end, bracketed, shape: shapes.findIndex(shape => shape.test(segment)) }
  })
}

const bits = (low: boolean, high: boolean) => Number(low) + 2 * Number(high)

/** For each pair of neighbouring tokens, whether it also occurs earlier, and later. People often mark only one mention. */
function repeatsOf(ids: Int32Array): number[] {
  const pairs = Array.from(ids.subarray(1), (id, i) => ids[i]! * 2 ** 24 + id)
  return pairs.map((pair, i) => bits(pairs.indexOf(pair) < i, pairs.lastIndexOf(pair) > i))
}

function traitsOf({ starts, ends }: Layout, { from, ids }: Window, text: string): Traits[] {
  const words = wordsOf(text, starts[from]!)
  const repeats = repeatsOf(ids)
  let at = 0
  return Array.from(ids, (_, i) => {
    const [start, end] = [starts[from + i]!, ends[from + i]!]
    while (words[at]!.end <= start) at++
    const word = words[at]!
    return {
      shape: word.shape,
      inWord: bits(start <= word.start, end >= word.end) + 4 * Math.min(3, word.end - word.start - 1),
      spacing: bits(start === ends[from + i - 1], end === starts[from + i + 1]),
      repeatsOn: repeats[i] ?? 0,
      repeatsBack: repeats[i - 1] ?? 0,
      bracketed: Number(word.bracketed),
      place: Math.min(7, Math.ceil(Math.log2(i + 1))),
    }
  })
}

/** Where the ones are, in a window's [tokens, traitWidth]. */
function onesOf(traits: readonly Traits[]): Uint16Array {
  const ones = new Uint16Array(traits.length * traitNames.length)
  let [count, offset] = [0, 0]
  for (const token of traits) {
    for (const name of traitNames) {
      ones[count++] = offset + token[name]
      offset += traitSizes[name]
    }
  }
  return ones
}

const known = new WeakMap<Window, Uint16Array>()

/** All of a text's windows are done at once, since indexing the text costs its whole length. */
function learnWindows(layout: Layout): void {
  const { slice } = indexText(layout.text)
  for (const window of layout.windows) {
    const text = slice(rangeOf(layout, { first: window.from, last: window.from + window.ids.length - 1 }))
    known.set(window, onesOf(traitsOf(layout, window, text)))
  }
}

export function traitFeeds(rows: readonly { readonly layout: Layout; readonly window: Window }[]) {
  const length = longestOf(rows.map(({ window }) => window))
  const feeds = allocate(traitInputs, { windows: rows.length, length })
  for (const [row, { layout, window }] of rows.entries()) {
    if (!known.has(window)) learnWindows(layout)
    for (const one of known.get(window)!) feeds.traits.data[row * length * traitWidth + one] = 1
  }
  return feeds
}
