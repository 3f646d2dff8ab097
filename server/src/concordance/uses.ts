import {
  compareRanges,
  contains,
  countBelow,
  fillerSpan,
  type IndexedText,
  indexMarks,
  type Mark,
  type MarkIndex,
  type NodeMark,
  rangesOf,
  type Sheet,
  type Span,
  type TextRange,
} from '#core'

/** An annotation, or a use of the phrase that has none. */
export interface Use {
  readonly span: Span
  readonly mark?: Mark
  readonly owner?: string
  /** A relation's other end, or the trigger of an argument's event. */
  readonly linked?: Span
}

const spaced = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u

/** Like the search index, it finds nothing that starts in the middle of a word. */
export function phrasePattern(phrase: string): RegExp {
  const wordStart = spaced.test(phrase[0]!) ? `(?<!${spaced.source})` : ''
  return new RegExp(wordStart + phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+'), 'giu')
}

export const rangesMatching = (text: IndexedText, pattern: RegExp): TextRange[] =>
  Array.from(text.text.matchAll(pattern), ({ index, 0: found }) => ({
    start: text.fromUtf16(index),
    end: text.fromUtf16(index + found.length),
  }))

function placeOf(mark: Mark, index: MarkIndex): Pick<Use, 'span' | 'linked'> {
  const spanOf = (id: string) => (index.get(id) as NodeMark).span
  if (mark.kind === 'class') return { span: { start: 0, end: 0 } }
  if (mark.kind === 'relation') return { span: spanOf(mark.from), linked: spanOf(mark.to) }
  return mark.kind === 'argument' ? { span: fillerSpan(mark, index), linked: spanOf(mark.event) } : { span: mark.span }
}

const inReadingOrder = (uses: Use[]) => uses.sort((a, b) => compareRanges(a.span, b.span))

/** All the marks of a document's sets. */
export const markUses = (sets: readonly { owner: string; marks: Sheet }[]): Use[] =>
  inReadingOrder(
    sets.flatMap(({ owner, marks }) => {
      const index = indexMarks(marks)
      return marks.map(mark => ({ ...placeOf(mark, index), mark, owner }))
    }),
  )

/** The marks that lie around or within one of `ranges`, and the ranges with none. `ranges` are apart and in order. */
export function phraseUses(marks: readonly Use[], ranges: readonly TextRange[]): Use[] {
  const starts = ranges.map(range => range.start)
  const ends = ranges.map(range => range.end)
  const touched = (span: Span) =>
    rangesOf(span)
      .flatMap(({ start, end }) => ranges.slice(countBelow(ends, start + 1), countBelow(starts, end)))
      .filter(range => contains(span, range) || contains(range, span))
  const bare = new Set(ranges)
  const touching = marks.filter(({ span }) => {
    const found = touched(span)
    for (const range of found) bare.delete(range)
    return found.length > 0
  })
  return inReadingOrder([...touching, ...[...bare].map(span => ({ span }))])
}
