import { type Parse, spanKey } from '#core'
import type { Parser } from '#suggest'
import { type ParsedSentence, universalRelation } from './train.ts'

/** What must be right for a word to count, besides its place. */
const measures = {
  words: () => '',
  UPOS: (parse, i) => parse[i]!.tag,
  UAS: (parse, i) => headKey(parse, i),
  LAS: (parse, i) => `${headKey(parse, i)} ${universalRelation(parse[i]!.relation)}`,
} satisfies Record<string, (parse: Parse, word: number) => string>

function headKey(parse: Parse, word: number): string {
  const head = parse[parse[word]!.head]
  return head ? spanKey(head) : 'root'
}

/** F1 in percent, from raw text as in the CoNLL 2018 shared task: a word that is cut wrongly is wrong in every measure. */
export async function scoreParser(
  parser: Parser,
  sentences: readonly ParsedSentence[],
): Promise<Record<string, number>> {
  const predicted = await parser.parse(sentences.map(({ text }) => text))
  const gold = sentences.map(({ parse }) => parse)
  const scores = Object.entries(measures).map(([name, detail]) => {
    const [right, found] = [gold, predicted].map(parses =>
      parses.flatMap((parse, sentence) => parse.map((word, i) => `${sentence} ${spanKey(word)} ${detail(parse, i)}`)),
    ) as [string[], string[]]
    const hits = right.length + found.length - new Set([...right, ...found]).size
    return [name, (200 * hits) / (right.length + found.length)]
  })
  return Object.fromEntries(scores)
}
