import { type IndexedText, labelName, type Mark, type MarkIndex, type NodeMark, type Schema } from '#core'
import { spanOf } from './model/gestures.ts'
import { excerpt } from './model/text-units.ts'
import { rightToLeft } from './view/lines.ts'

export interface Described {
  readonly schema: Schema
  readonly index: MarkIndex
}

/** The words that a mark covers or, for a relation, those at its ends. */
export function wordsOf(marks: Described, text: IndexedText, mark: Mark, limit = 60): string {
  if (mark.kind === 'relation') {
    const ends = [mark.from, mark.to].map(id => wordsOf(marks, text, marks.index.get(id) as NodeMark, limit / 2))
    // Unless they are isolated, right-to-left ends swap places, and the arrow points the wrong way.
    return ends.map(end => (rightToLeft.test(end) ? `\u2068${end}\u2069` : end)).join(' → ')
  }
  const span = spanOf(marks, mark)
  return span ? excerpt((span.fragments ?? [span]).map(range => text.slice(range)).join(' … '), limit) : ''
}

export const describeMark = (marks: Described, text: IndexedText, mark: Mark) =>
  [labelName(marks.schema, mark.label), wordsOf(marks, text, mark)].filter(Boolean).join(': ')
