import type { Quote } from '#api'
import { fillerSpan, type IndexedText, type Mark, type MarkIndex, type NodeMark, type Span } from '#core'
import { excerptAround } from '#metrics'

/** An entity's or a trigger's span, an argument's trigger and filler, or a relation's two ends. */
export function spansOf(mark: Mark, index: MarkIndex): Span[] {
  const spanOf = (id: string) => (index.get(id) as NodeMark).span
  if (mark.kind === 'class') return []
  if (mark.kind === 'relation') return [spanOf(mark.from), spanOf(mark.to)]
  return mark.kind === 'argument' ? [spanOf(mark.event), fillerSpan(mark, index)] : [mark.span]
}

export const withTexts = (text: IndexedText, spans: readonly Span[]) =>
  spans.map(span => ({ ...span, text: text.slice(span) }))

export function quoteOf(
  document: { id: string; number: number },
  text: IndexedText,
  mark: Mark,
  index: MarkIndex,
): Quote {
  const spans = withTexts(text, spansOf(mark, index))
  const { id: markId, label } = mark
  const excerpt = excerptAround(text, spans)
  return { documentId: document.id, documentNumber: document.number, markId, label, spans, excerpt }
}
