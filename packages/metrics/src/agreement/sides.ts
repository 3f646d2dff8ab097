import { type IndexedText, type LabelId, labelName, type MarkId, type Schema, type Span } from '#core'
import type { Claim } from './claims.ts'

/** What one annotator, or a model, marked. */
export interface Side {
  readonly mark: MarkId
  readonly label: LabelId
  readonly name: string
  /** None for a class; an entity's or a trigger's own; or an argument's trigger and filler, or a relation's two ends. */
  readonly spans: readonly (Span & { readonly text: string })[]
}

/** The text around something, and the offset at which that begins. */
export interface Excerpt {
  readonly start: number
  readonly text: string
}

const CONTEXT_LENGTH = 30
const MAX_EXCERPT_LENGTH = 400

export function sideOf(schema: Schema, text: IndexedText, claim: Claim | undefined): Side | null {
  if (!claim) return null
  const { mark, span, other, backward } = claim
  const ends = !other ? [span] : backward || mark.kind === 'argument' ? [other, span] : [span, other]
  const spans = mark.kind === 'class' ? [] : ends.map(each => ({ ...each, text: text.slice(each) }))
  return { mark: mark.id, label: mark.label, name: labelName(schema, mark.label), spans }
}

export const spansOf = (sides: readonly (Side | null)[]) => sides.flatMap(side => side?.spans ?? [])

export function excerptAround(text: IndexedText, spans: readonly Span[]): Excerpt {
  const start = spans.length === 0 ? 0 : Math.max(0, Math.min(...spans.map(span => span.start)) - CONTEXT_LENGTH)
  const wanted = Math.max(start + CONTEXT_LENGTH, ...spans.map(span => span.end)) + CONTEXT_LENGTH
  return { start, text: text.slice({ start, end: Math.min(wanted, start + MAX_EXCERPT_LENGTH, text.length) }) }
}
