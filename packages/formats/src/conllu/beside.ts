/** A CoNLL-U file that holds the parses of another file's documents. */
import { posix } from 'node:path'
import type { Parse } from '#core'
import { fail, ProblemError, problem } from '#messages'
import { LIMITS, type ReadOptions } from '../options.ts'
import { extensionOf, withoutExtension } from '../paths.ts'
import { refusal } from '../reader.ts'
import type { DocumentRecord, ReadItem } from '../record.ts'
import { checkSize, openText, type Source } from '../source.ts'
import { Aligner } from './align.ts'
import { refuseAt, type Sentence, sentencesIn } from './sentences.ts'

/** The parses of each file of documents that has some: `news.conllu` or `news.txt.conllu` for `news.txt`. */
export function parsesBeside(sources: readonly Source[], holdsDocuments: (source: Source) => boolean) {
  const isParses = ({ name }: Source) => extensionOf(name) === 'conllu'
  const byStem = new Map(
    sources.filter(isParses).map(source => [posix.normalize(withoutExtension(source.name)), source]),
  )
  const pairs = new Map<Source, Source>()
  for (const source of sources) {
    const name = posix.normalize(source.name)
    const parses = byStem.get(name) ?? byStem.get(withoutExtension(name))
    if (parses && !isParses(source) && holdsDocuments(source)) pairs.set(source, parses)
  }
  return pairs
}

async function* sentencesAt(source: Source, encoding: string | undefined): AsyncGenerator<Sentence> {
  checkSize(source.size, LIMITS.fileBytes)
  yield* sentencesIn(await openText(source, encoding))
}

/** Hands out a file's sentences to documents, in order. */
class ParseQueue {
  private readonly ahead: Sentence[] = []
  private readonly served = new Set<string>()

  constructor(private readonly sentences: AsyncGenerator<Sentence>) {}

  private async peek(place: number): Promise<Sentence | undefined> {
    if (place === this.ahead.length) {
      const { done, value } = await this.sentences.next()
      if (!done) this.ahead.push(value)
    }
    return this.ahead[place]
  }

  /** Another annotator's line for a document may have been parsed again or not. */
  async take({ id, text }: DocumentRecord): Promise<Parse | undefined> {
    const repeated = id !== undefined && this.served.has(id)
    if (id !== undefined) this.served.add(id)
    const aligner = new Aligner(text)
    let used = 0
    while (aligner.rest()) {
      const sentence = await this.peek(used++)
      try {
        aligner.add(sentence ?? fail('conllu.short', { text: aligner.rest() }))
      } catch (error) {
        if (repeated && error instanceof ProblemError) return undefined
        throw error
      }
    }
    this.ahead.splice(0, used)
    return aligner.words
  }

  async checkEmpty(): Promise<void> {
    const spare = await this.peek(0)
    if (spare) refuseAt(spare.line, problem('conllu.long', { word: spare.tokens[0]!.form.slice(0, 80) }))
  }
}

/** After the first sentence that does not fit, which is reported, the documents go on without parses. */
export async function* withParses(
  items: AsyncIterable<ReadItem>,
  parses: Source,
  { encoding }: ReadOptions,
): AsyncGenerator<ReadItem> {
  const sentences = sentencesAt(parses, encoding)
  const queue = new ParseQueue(sentences)
  let fitting = true
  function giveUp(error: unknown): ReadItem {
    fitting = false
    return refusal(error, { file: parses.name })
  }
  try {
    for await (const item of items) {
      if (item.kind !== 'record' || !fitting) yield item
      else {
        const { record } = item
        yield* await queue.take(record).then(
          (parse): ReadItem[] => [parse ? { kind: 'record', record: { ...record, parse } } : item],
          error => [giveUp(error), item],
        )
      }
    }
    if (fitting)
      yield* await queue.checkEmpty().then(
        () => [],
        error => [giveUp(error)],
      )
  } finally {
    await sentences.return(undefined)
  }
}
