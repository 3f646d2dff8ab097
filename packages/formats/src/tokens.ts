import {
  countBelow,
  type IndexedText,
  indexText,
  isNode,
  type Mark,
  type Sheet,
  type Span,
  type TextRange,
} from '#core'
import { fail } from '#messages'
import { BEYOND_CORPORA, type Feature } from './losses.ts'

/** What none of the formats that are made of tokens has a place for. */
export const BEYOND_TOKENS: readonly Feature[] = [...BEYOND_CORPORA, 'spanSpaces']

/** The scripts that are written without spaces, with their punctuation. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\u3001-\\u303f\\uff00-\\uffef'
export const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u')
const WORD_CHARACTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`
const WORDS = new RegExp(`(?:${WORD_CHARACTER})+(?:['’.-](?:${WORD_CHARACTER})+)*|\\S`, 'gu')
const SPACED_WORDS = new RegExp(`[^\\s${UNSPACED}]+|\\S`, 'gu')
const [ENDS_WORD, STARTS_WORD] = [new RegExp(`${WORD_CHARACTER}$`, 'u'), new RegExp(`^${WORD_CHARACTER}`, 'u')]

/** The text that sentences of tokens stand for, a line for each, and where each token is in it. */
export function joinTokens(sentences: readonly (readonly string[])[]) {
  const ranges: TextRange[] = []
  let text = ''
  let at = 0
  for (const tokens of sentences) {
    const lengths = tokens.map(token => indexText(token).length)
    const isChinese = tokens.some(token => HAS_UNSPACED.test(token))
    // Chinese that is split into characters splits its numbers and Latin words too.
    const byCharacter = lengths.every(length => length === 1)
    tokens.forEach((token, i) => {
      const spaced = !isChinese || (!byCharacter && ENDS_WORD.test(tokens[i - 1] ?? '') && STARTS_WORD.test(token))
      const gap = !text ? '' : i === 0 ? '\n' : spaced ? ' ' : ''
      text += gap + token
      ranges.push({ start: at + gap.length, end: at + gap.length + lengths[i]! })
      at = ranges.at(-1)!.end
    })
  }
  return { text, ranges }
}

/** The span from one token to another, both included. */
export function tokenSpan(ranges: readonly TextRange[], first: number, last: number): Span {
  const [start, end] = [ranges[first]?.start, ranges[last]?.end]
  return start !== undefined && end !== undefined && first <= last
    ? { start, end }
    : fail('span.outsideTokens', { first, last, count: ranges.length })
}

const spanOfMark = (mark: Mark) =>
  isNode(mark) ? mark.span : mark.kind === 'argument' && 'span' in mark.filler ? mark.filler.span : undefined

/** A text as tokens: words, punctuation marks and Chinese characters, cut again wherever a span begins or ends. */
export class Tokenized {
  readonly ranges: TextRange[] = []
  private readonly starts: number[]
  private readonly ends: number[]

  /**
   * The marks must have been fitted to `BEYOND_TOKENS`. Each span of `wholes` is made one token, unless it holds white
   * space or another span's edge.
   */
  constructor(
    readonly text: IndexedText,
    marks: Sheet,
    wholes: readonly Span[] = [],
  ) {
    const spans = marks.flatMap(mark => spanOfMark(mark) ?? [])
    const edges = new Set(spans.flatMap(span => [span.start, span.end]))
    const inside = (span: Span) => Array.from({ length: span.end - span.start - 1 }, (_, i) => span.start + 1 + i)
    const joined = new Set(
      wholes
        .map(inside)
        .filter(offsets => !offsets.some(at => edges.has(at)))
        .flat(),
    )
    // A space before a full stop shows a text that is split into tokens already.
    for (const { 0: word, index } of text.text.matchAll(/ [.,](\s|$)/.test(text.text) ? SPACED_WORDS : WORDS)) {
      const end = text.fromUtf16(index + word.length)
      let start = text.fromUtf16(index)
      if (joined.has(start) && this.ranges.at(-1)?.end === start) start = this.ranges.pop()!.start
      for (let at = text.fromUtf16(index) + 1; at <= end; at++) {
        if (at < end && !edges.has(at)) continue
        this.ranges.push({ start, end: at })
        start = at
      }
    }
    this.starts = this.ranges.map(range => range.start)
    this.ends = this.ranges.map(range => range.end)
  }

  words = () => this.ranges.map(range => this.text.slice(range))

  /** The first and the last token of a span. */
  placeOf = (span: Span): [number, number] => [
    countBelow(this.starts, span.start),
    countBelow(this.ends, span.end + 1) - 1,
  ]
}
