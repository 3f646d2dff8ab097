import { type Span, spansOverlap } from '#core'
import { type Claim, sameSpan } from './claims.ts'
import type { AgreementLayer, DifferenceKind } from './types.ts'

/** `near` claims have one label and overlapping spans; `rival` ones overlap but say something else. */
export type Match = 'same' | 'near' | 'rival' | 'alone'

type Test = (a: Claim, b: Claim) => boolean

const placed =
  (fits: (a: Span, b: Span) => boolean): Test =>
  (a, b) =>
    fits(a.span, b.span) && (!a.other || (a.event === b.event && fits(a.other, b.other!)))
const samePlace = placed(sameSpan)
const nearPlace = placed(spansOverlap)
const sameLabel: Test = (a, b) => a.label === b.label && a.backward === b.backward

const PASSES: readonly { match: Match; test: Test }[] = [
  { match: 'same', test: (a, b) => sameLabel(a, b) && samePlace(a, b) },
  { match: 'near', test: (a, b) => sameLabel(a, b) && nearPlace(a, b) },
  { match: 'rival', test: (a, b) => a.mark.kind !== 'class' && samePlace(a, b) },
  { match: 'rival', test: (a, b) => a.mark.kind !== 'class' && nearPlace(a, b) },
]

export type Visit = (match: Match, first: Claim | undefined, second: Claim | undefined) => void

/** Pairs two annotators' claims one to one, the closest matches first, and visits every pair and every claim left. */
export function compareClaims(first: readonly Claim[], second: readonly Claim[], visit: Visit): void {
  const leftMatched = first.map(() => false)
  const rightMatched = second.map(() => false)
  let possible = Math.min(first.length, second.length)
  for (let pass = 0; pass < PASSES.length && possible > 0; pass++) {
    const { match, test } = PASSES[pass]!
    for (let i = 0, from = 0; i < first.length; i++) {
      if (leftMatched[i]) continue
      const claim = first[i]!
      while (from < second.length && (rightMatched[from] || second[from]!.span.end <= claim.span.start)) from++
      for (let j = from; j < second.length && second[j]!.span.start < claim.span.end; j++) {
        if (rightMatched[j] || !test(claim, second[j]!)) continue
        visit(match, claim, second[j])
        leftMatched[i] = true
        rightMatched[j] = true
        possible--
        break
      }
    }
  }
  for (let i = 0; i < first.length; i++) if (!leftMatched[i]) visit('alone', first[i], undefined)
  for (let j = 0; j < second.length; j++) if (!rightMatched[j]) visit('alone', undefined, second[j])
}

export function differenceKind(layer: AgreementLayer, match: Exclude<Match, 'same'>): DifferenceKind {
  if (layer === 'relation' || layer === 'eventRelation') return 'link'
  if (match === 'rival') return layer === 'argument' ? 'role' : 'label'
  return match === 'near' ? 'boundary' : 'missed'
}
