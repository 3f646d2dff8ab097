import { appendSentence, type Parse, type ParsedWord, partsOfSpeech } from '#core'
import { createTokenizer } from '#text'
import { type Feed, runGraph } from '../feeds.ts'
import type { Runtime } from '../runtime.ts'
import { featureRows, paddedFeed, unitFeeds, wordFeeds, wordsOf } from './feeds.ts'
import { unpackSyntaxFile } from './file.ts'
import { bestTree } from './tree.ts'
import { sentencesOf, type Unit } from './units.ts'

export interface Parser {
  /** Documents of any length. Every character but white space lies in one word. */
  parse(texts: readonly string[]): Promise<Parse[]>
  release(): Promise<void>
}

const batchUnits = 1024
/** How many sentences are held at once, to be sorted by length. */
const sortedTogether = 512

/** Sentences of like length together, so that each batch holds at most `limit` units with its padding. */
export function evenBatches<Item>(items: readonly Item[], lengthOf: (item: Item) => number, limit: number): Item[][] {
  const batches: Item[][] = []
  for (const item of items.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    const last = batches.at(-1)
    if (last && (last.length + 1) * lengthOf(item) <= limit) last.push(item)
    else batches.push([item])
  }
  return batches
}

/** The scores of one item of one row, in an output of [rows, items, scores]. */
function scoresAt({ data, dims }: Feed<Float32Array>, row: number, item: number): Float32Array {
  const from = (row * dims[1]! + item) * dims[2]!
  return data.subarray(from, from + dims[2]!)
}

const likeliest = <Name>(names: readonly Name[], scores: Float32Array) => names[scores.indexOf(Math.max(...scores))]!

/** `bytes` are those of a file made by `packSyntaxFile`. */
export async function openParser(runtime: Runtime, bytes: Uint8Array): Promise<Parser> {
  const { vocabulary, graphs } = unpackSyntaxFile(bytes)
  const tokenizer = createTokenizer(vocabulary.tokenizer)
  const rowOf = featureRows(vocabulary.features)
  const segment = await runtime.createSession(graphs.segment)
  const attach = await runtime.createSession(graphs.attach)
  const label = await runtime.createSession(graphs.label)

  async function parseBatch(batch: readonly Unit[][]): Promise<Parse[]> {
    const { unitStates, begins } = await runGraph<'unitStates' | 'begins'>(runtime, segment, unitFeeds(batch, rowOf))
    const sentences = batch.map((units, row) => wordsOf(units, (_, i) => scoresAt(begins, row, i)[0]! > 0))
    const { wordStates, tags, arcs } = await runGraph<'wordStates' | 'tags' | 'arcs'>(runtime, attach, {
      unitStates,
      ...wordFeeds(sentences, rowOf),
    })
    const heads = sentences.map((words, row) => {
      const scores = words.map((_, word) => scoresAt(arcs, row, word))
      return bestTree(words.length, (word, head) => scores[word]![head]!)
    })
    const { relations } = await runGraph<'relations'>(runtime, label, { wordStates, heads: paddedFeed(heads) })
    return sentences.map((words, row) =>
      words.map((units, i) => {
        const head = heads[row]![i]!
        return {
          start: units[0]!.start,
          end: units.at(-1)!.end,
          tag: likeliest(partsOfSpeech, scoresAt(tags, row, i)),
          head: head === i ? -1 : head,
          relation: head === i ? 'root' : likeliest(vocabulary.relations, scoresAt(relations, row, i)),
        }
      }),
    )
  }

  return {
    async parse(texts) {
      const parses = texts.map((): ParsedWord[] => [])
      const waiting = new Map<Unit[], ParsedWord[]>()
      async function flush() {
        const found = new Map<Unit[], Parse>()
        for (const batch of evenBatches([...waiting.keys()], units => units.length, batchUnits))
          for (const [row, parse] of (await parseBatch(batch)).entries()) found.set(batch[row]!, parse)
        for (const [units, words] of waiting) appendSentence(words, found.get(units)!)
        waiting.clear()
      }
      for (const [i, text] of texts.entries())
        for (const units of sentencesOf(tokenizer, text))
          if (waiting.set(units, parses[i]!).size >= sortedTogether) await flush()
      await flush()
      return parses
    },
    async release() {
      for (const session of [segment, attach, label]) await session.release()
    },
  }
}
