/** A parse, aligned to the encoder's tokens. */
import { countBelow, type Parse, partsOfSpeech } from '#core'
import { allocate } from '../feeds.ts'
import type { ParsedText } from '../reading.ts'
import type { Parser } from '../syntax/index.ts'
import { longestOf } from '../window-feeds.ts'
import type { View } from './reader.ts'

/** Parses the texts that came without a parse. */
export async function withParses<Text extends ParsedText>(parser: Parser, texts: readonly Text[]): Promise<Text[]> {
  const made = (await parser.parse(texts.filter(({ parse }) => !parse).map(({ text }) => text))).values()
  return texts.map(each => (each.parse ? each : { ...each, parse: made.next().value }))
}

export const parseInputs = {
  /** Each token's part of speech, as an index into `partsOfSpeech`. */
  tags: ['int32', 'windows', 'length'],
  /** The number of each token's word within its window. Padding has -1. */
  wordOf: ['int32', 'windows', 'length'],
  /** The word that each word depends on, or -1 if that is not in the window. */
  headOf: ['int32', 'windows', 'words'],
} as const

const endsOf = new WeakMap<Parse, number[]>()

/** A token belongs to the word in which it starts, so the words inside one token count as the first of them. */
function align({ layout, window }: View) {
  const { parse = [], starts, ends } = layout
  if (!endsOf.has(parse))
    endsOf.set(
      parse,
      parse.map(({ end }) => end),
    )
  const words: number[] = []
  const wordOf = Array.from(window.ids, (_, at) => {
    const word = Math.min(parse.length - 1, countBelow(endsOf.get(parse)!, starts[window.from + at]! + 1))
    if (word !== words.at(-1)) words.push(word)
    return words.length - 1
  })
  const headOf = words.map(word => {
    const head = parse[parse[word]?.head ?? -1]
    return (head && wordOf[countBelow(ends, head.start + 1) - window.from]) ?? -1
  })
  const tags = wordOf.map(word => partsOfSpeech.indexOf(parse[words[word]!]?.tag ?? 'X'))
  return { tags, wordOf, headOf }
}

export function parseFeeds(views: readonly View[]) {
  const aligned = views.map(align)
  const length = longestOf(views.map(view => view.window))
  const words = Math.max(...aligned.map(({ headOf }) => headOf.length))
  const feeds = allocate(parseInputs, { windows: views.length, length, words })
  feeds.wordOf.data.fill(-1)
  feeds.headOf.data.fill(-1)
  for (const [row, { tags, wordOf, headOf }] of aligned.entries()) {
    feeds.tags.data.set(tags, row * length)
    feeds.wordOf.data.set(wordOf, row * length)
    feeds.headOf.data.set(headOf, row * words)
  }
  return feeds
}
