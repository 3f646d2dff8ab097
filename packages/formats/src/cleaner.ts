import { createHash } from 'node:crypto'
import { indexText, sliceParse } from '#core'
import { NearDuplicates, type Signature, signatureOf, similarity } from '#learning'
import { splitSentences } from '#text'
import { foldName } from './columns.ts'
import type { DocumentRecord } from './record.ts'

/** Each step is off unless it is asked for. They run in this order. */
export interface CleanUp {
  /** Keep only the first of identical texts, or with `near` also of reposts that differ a little. */
  readonly duplicates?: 'exact' | 'near'
  /** Keep only texts with one of these. Letter case and character width make no difference. */
  readonly keywords?: readonly string[]
  readonly excludeKeywords?: readonly string[]
  /** Cut unlabelled texts into sentences. Labelled ones stay whole, since their relations may cross sentences. */
  readonly sentences?: boolean
  /** In code points, of what the steps above leave. */
  readonly minLength?: number
  readonly maxLength?: number
}

/** How many records each step left out; for `cut`, how many it cut, into how many `sentences`. */
export type CleanUpCounts = Record<
  | 'exactDuplicates'
  | 'nearDuplicates'
  | 'withoutKeyword'
  | 'withExcludedKeyword'
  | 'cut'
  | 'sentences'
  | 'tooShort'
  | 'tooLong',
  number
>

/** Stricter than what keeps texts in one split, since a text that is dropped by mistake is gone. */
const REPOST_SIMILARITY = 0.8

const digestOf = (text: string) => createHash('sha256').update(text, 'utf16le').digest().toString('hex', 0, 10)

/** Applies the clean-up to records as they are read, and counts what each step does. */
export class Cleaner {
  readonly counts: CleanUpCounts = {
    ...{ exactDuplicates: 0, nearDuplicates: 0, withoutKeyword: 0, withExcludedKeyword: 0 },
    ...{ cut: 0, sentences: 0, tooShort: 0, tooLong: 0 },
  }
  /** The texts that were kept, and each with the authors of its sets. */
  private readonly seen = new Set<string>()
  private similar: NearDuplicates<Signature> | undefined
  private readonly keywords: readonly string[]
  private readonly excluded: readonly string[]

  constructor(private readonly options: CleanUp) {
    const folded = (words: readonly string[] = []) => words.map(foldName).filter(Boolean)
    this.keywords = folded(options.keywords)
    this.excluded = folded(options.excludeKeywords)
  }

  /** Another annotator's set on a text that was kept is no duplicate. */
  private repeats({ text, status, annotator, gold }: DocumentRecord): keyof CleanUpCounts | undefined {
    if (!this.options.duplicates) return undefined
    const digest = digestOf(text)
    const own = status === 'unlabelled' ? digest : digest + JSON.stringify([status, annotator, gold])
    if (this.seen.has(own)) return 'exactDuplicates'
    if (this.options.duplicates === 'near' && !this.seen.has(digest)) {
      const signature = signatureOf(text)
      this.similar ??= new NearDuplicates()
      if (this.similar.find(signature).some(other => similarity(signature, other) >= REPOST_SIMILARITY))
        return 'nearDuplicates'
      this.similar.add(signature, signature)
    }
    this.seen.add(digest).add(own)
    return undefined
  }

  private offTopic({ text }: DocumentRecord): keyof CleanUpCounts | undefined {
    if (this.keywords.length + this.excluded.length === 0) return undefined
    const folded = foldName(text)
    if (this.keywords.length > 0 && !this.keywords.some(word => folded.includes(word))) return 'withoutKeyword'
    return this.excluded.some(word => folded.includes(word)) ? 'withExcludedKeyword' : undefined
  }

  private wrongLength({ text }: DocumentRecord): keyof CleanUpCounts | undefined {
    const { minLength, maxLength } = this.options
    if (minLength === undefined && maxLength === undefined) return undefined
    const { length } = indexText(text.trim())
    return length < (minLength ?? 0) ? 'tooShort' : length > (maxLength ?? length) ? 'tooLong' : undefined
  }

  private cut(record: DocumentRecord): DocumentRecord[] {
    if (!this.options.sentences || record.status !== 'unlabelled') return [record]
    const [text, source] = [indexText(record.text), digestOf(record.text)]
    const sentenceOf = record.id ?? source.slice(0, 12)
    const ranges = splitSentences(record.text)
    const parses = record.parse && sliceParse(record.parse, ranges)
    const sentences = ranges.map((range, i) => ({
      ...record,
      id: `${sentenceOf}#${i + 1}`,
      text: text.slice(range),
      meta: { ...record.meta, sentenceOf, sentence: i + 1 },
      comments: i === 0 ? record.comments : undefined,
      parse: parses?.[i],
      source,
    }))
    this.counts.cut++
    this.counts.sentences += sentences.length
    return sentences
  }

  /** What is left of a record: itself, its sentences or nothing. */
  clean(record: DocumentRecord): DocumentRecord[] {
    const passes = (reason: keyof CleanUpCounts | undefined) => {
      if (reason) this.counts[reason]++
      return !reason
    }
    return passes(this.repeats(record) ?? this.offTopic(record))
      ? this.cut(record).filter(each => passes(this.wrongLength(each)))
      : []
  }
}
