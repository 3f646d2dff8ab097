import type { Edit } from './edits.ts'
import type { Mark } from './marks.ts'
import { indexText } from './offsets.ts'
import { rangesOf, type Span, spanOfRanges, type TextRange } from './span.ts'

/** Replaces a range of a document's text, which may be empty, with `insert`. */
export interface TextCorrection extends TextRange {
  readonly insert: string
}

export function correctText(text: string, { start, end, insert }: TextCorrection): string {
  const { toUtf16 } = indexText(text)
  return text.slice(0, toUtf16(start)) + insert + text.slice(toUtf16(end))
}

/**
 * Where a span lies after a correction. One that covered any of the replaced text covers all of its replacement, and
 * text inserted at an edge stays outside. If all of its text is deleted it becomes empty, which `checkSpan` refuses.
 */
export function correctSpan(span: Span, { start, end, insert }: TextCorrection): Span {
  const newEnd = start + indexText(insert).length
  const ranges = rangesOf(span).map(range => ({
    start: range.start >= end ? range.start + newEnd - end : Math.min(range.start, start),
    end: range.end <= start ? range.end : Math.max(range.end, end) + newEnd - end,
  }))
  const left = ranges.filter(range => range.start < range.end)
  return left.length > 0 ? spanOfRanges(left) : ranges[0]!
}

/** The span that a mark holds itself, rather than through another mark. */
export function ownSpan(mark: Mark): Span | undefined {
  if (mark.kind === 'argument') return 'span' in mark.filler ? mark.filler.span : undefined
  return 'span' in mark ? mark.span : undefined
}

/** A mark after each of the corrections in turn. */
export function correctMark(mark: Mark, corrections: readonly TextCorrection[]): Mark {
  const before = ownSpan(mark)
  if (!before || corrections.length === 0) return mark
  const span = corrections.reduce(correctSpan, before)
  return mark.kind === 'argument' ? { ...mark, filler: { span } } : ({ ...mark, span } as Mark)
}

/** An edit that was made before the corrections, as it applies after them. */
export const correctEdit = ({ id, before, after }: Edit, corrections: readonly TextCorrection[]): Edit => ({
  id,
  before: before && correctMark(before, corrections),
  after: after && correctMark(after, corrections),
})

/** A `contentKey` after a correction, so that a rejected suggestion stays rejected. */
export const correctKey = (key: string, correction: TextCorrection) =>
  key.replace(/(?<=[@+])(\d+)-(\d+)/g, (_, start: string, end: string) => {
    const moved = correctSpan({ start: Number(start), end: Number(end) }, correction)
    return `${moved.start}-${moved.end}`
  })
