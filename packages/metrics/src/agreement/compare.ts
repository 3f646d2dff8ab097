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

const PASSES: readonly (readonly [Match, Test])[] = [
  ['same', (a, b) => sameLabel(a, b) && samePlace(a, b)],
  ['near', (a, b) => sameLabel(a, b) && nearPlace(a, b)],
  ['rival', (a, b) => a.mark.kind !== 'class' && samePlace(a, b)],
  ['rival', (a, b) => a.mark.kind !== 'class' && nearPlace(a, b)],
]

export type Visit = (match: Match, first: Claim | undefined, second: Claim | undefined) => void

/** Pairs two annotators' claims one to one, the closest matches first, and visits every pair and every claim left. */
export function compareClaims(first: readonly Claim[], second: readonly Claim[], visit: Visit): void {
  let left = first
  let right: (Claim | undefined)[] = [...second]
  for (const [match, test] of PASSES) {
    if (left.length === 0 || right.length === 0) break
    const unmatched: Claim[] = []
    let from = 0
    for (const claim of left) {
      while (from < right.length && (right[from]?.span.end ?? 0) <= claim.span.start) from++
      let found = -1
      for (let i = from; found < 0 && i < right.length && (right[i]?.span.start ?? 0) < claim.span.end; i++)
        if (right[i] && test(claim, right[i]!)) found = i
      if (found < 0) unmatched.push(claim)
      else {
        visit(match, claim, right[found])
        right[found] = undefined
      }
    }
    left = unmatched
    right = right.filter(Boolean)
  }
  for (const claim of left) visit('alone', claim, undefined)
  for (const claim of right) visit('alone', undefined, claim)
}

export function differenceKind(layer: AgreementLayer, match: Exclude<Match, 'same'>): DifferenceKind {
  if (layer === 'relation' || layer === 'eventRelation') return 'link'
  if (match === 'rival') return layer === 'argument' ? 'role' : 'label'
  return match === 'near' ? 'boundary' : 'missed'
}
