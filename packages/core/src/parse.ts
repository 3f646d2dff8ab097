import { correctSpan, type TextCorrection } from './correction.ts'
import { countBelow } from './offsets.ts'
import type { TextRange } from './span.ts'

/** The parts of speech of Universal Dependencies. Stored models number them in this order. */
export const partsOfSpeech = [
  'ADJ',
  'ADP',
  'ADV',
  'AUX',
  'CCONJ',
  'DET',
  'INTJ',
  'NOUN',
  'NUM',
  'PART',
  'PRON',
  'PROPN',
  'PUNCT',
  'SCONJ',
  'SYM',
  'VERB',
  'X',
] as const
export type PartOfSpeech = (typeof partsOfSpeech)[number]

export interface ParsedWord extends TextRange {
  readonly tag: PartOfSpeech
  /** The place in the whole `Parse` of the word that this one depends on, or -1 for the root of a sentence. */
  readonly head: number
  /** To its head, such as `nsubj`. A user's own parser may have other names than those of Universal Dependencies. */
  readonly relation: string
}

/** The words of a whole document, in order and without overlaps. Each sentence is one tree. */
export type Parse = readonly ParsedWord[]

/** The place of a word whose heads lead outside the list or round in a circle, or -1 if all reach a root. */
export function strandedWord(words: readonly { readonly head: number }[]): number {
  const reachedFrom = new Int32Array(words.length).fill(-1)
  for (const first of words.keys()) {
    for (let at = first; at !== -1; at = words[at]!.head) {
      if (!words[at] || reachedFrom[at] === first) return first
      if (reachedFrom[at] !== -1) break
      reachedFrom[at] = first
    }
  }
  return -1
}

/** The place of the first word that is empty, out of order, outside the text or in no tree, or -1 if it is sound. */
export function brokenWord(parse: Parse, textLength: number): number {
  const misplaced = parse.findIndex(
    ({ start, end }, i) => start < (parse[i - 1]?.end ?? 0) || end <= start || end > textLength,
  )
  return misplaced >= 0 ? misplaced : strandedWord(parse)
}

/** Some of the words. One whose head is left out depends on that word's head, or else becomes a root. */
export function keepWords<Word extends Pick<ParsedWord, 'head' | 'relation'>>(
  words: readonly Word[],
  keep: (word: Word, place: number) => boolean,
): Word[] {
  const newPlaces = new Map([[-1, -1]])
  const kept = words.filter((word, place) => keep(word, place) && newPlaces.set(place, newPlaces.size - 1))
  return kept.map(word => {
    const passed: number[] = []
    let at = word.head
    for (; !newPlaces.has(at); at = words[at]!.head) passed.push(at)
    const head = newPlaces.get(at)!
    for (const place of passed) newPlaces.set(place, head)
    return { ...word, head, relation: head < 0 ? 'root' : word.relation }
  })
}

/** A parse after a correction. The first word that it touches takes the new text, and words left empty are dropped. */
export function correctParse(parse: Parse, correction: TextCorrection): Parse {
  let reached = 0
  const moved = parse.map(word => {
    const span = correctSpan(word, correction)
    const start = Math.max(span.start, reached)
    reached = Math.max(span.end, start)
    return { ...word, start, end: reached }
  })
  return keepWords(moved, ({ start, end }) => start < end)
}

/** The parse of each stretch of the text, with offsets from its start. A word whose head lies outside becomes a root. */
export function sliceParse(parse: Parse, ranges: readonly TextRange[]): Parse[] {
  const starts = parse.map(word => word.start)
  return ranges.map(({ start, end }) => {
    const first = countBelow(starts, start)
    const words = parse.slice(first, countBelow(starts, end)).filter(word => word.end <= end)
    return words.map(word => ({
      ...word,
      start: word.start - start,
      end: word.end - start,
      ...(words[word.head - first] ? { head: word.head - first } : { head: -1, relation: 'root' }),
    }))
  })
}

/** Adds a sentence, whose heads count from its own first word, to the words of a document. */
export function appendSentence(words: ParsedWord[], sentence: Parse): void {
  const first = words.length
  for (const word of sentence) words.push({ ...word, head: word.head < 0 ? -1 : first + word.head })
}
