/** Sorts a prediction's errors as the CWEF-GCN paper does. */
import {
  compareRanges,
  currentId,
  fillerSpan,
  groupBy,
  indexMarks,
  indexText,
  isSymmetric,
  type LabelId,
  labelName,
  type MarkId,
  type NodeMark,
  type Schema,
  type Sheet,
} from '#core'
import { type Claim, DOCUMENT } from '../agreement/claims.ts'
import { compareClaims } from '../agreement/compare.ts'
import { type Excerpt, excerptAround, type Side, sideOf, spansOf } from '../agreement/sides.ts'
import { type Gold, type Judgement, judgeAgainst } from '../score.ts'
import type { Layer } from '../tally.ts'

export const ERROR_KINDS = ['spurious', 'missed', 'wrongType', 'wrongBoundary'] as const
export type ErrorKind = (typeof ERROR_KINDS)[number]

/** Gives the spans of each judgement of `predicted` against `gold`. */
export function claimReader(gold: Sheet, predicted: Sheet): (judgement: Judgement) => Claim {
  const [ofGold, ofPrediction] = [indexMarks(gold), indexMarks(predicted)]
  return ({ layer, label, mark, outcome }) => {
    const index = outcome === 'missed' ? ofGold : ofPrediction
    const node = (id: MarkId) => index.get(id) as NodeMark
    const claim = { label, mark, other: undefined, event: '', backward: false }
    if (mark.kind === 'argument') {
      const other = layer === 'attachedArgument' ? node(mark.event).span : undefined
      return { ...claim, span: fillerSpan(mark, index), other, event: node(mark.event).label }
    }
    if (mark.kind !== 'relation') return { ...claim, span: mark.kind === 'class' ? DOCUMENT : mark.span }
    const [from, to] = [node(mark.from).span, node(mark.to).span]
    const backward = compareRanges(from, to) > 0
    return backward ? { ...claim, span: to, other: from, backward } : { ...claim, span: from, other: to }
  }
}

/** A wrong type or boundary joins something missed with something spurious. */
export interface PairedError {
  readonly layer: Layer
  readonly kind: ErrorKind
  readonly gold?: Claim
  readonly predicted?: Claim
}

/** An argument's type includes its event's, and a relation's includes its direction if it has one. */
function withFullType(schema: Schema, claim: Claim): Claim {
  const label = claim.event ? `${currentId(schema, claim.event)}|${claim.label}` : claim.label
  return { ...claim, label, event: '', backward: claim.backward && !isSymmetric(schema, claim.label) }
}

/** Uses each judgement that is no hit exactly once. */
export function pairErrors(schema: Schema, gold: Sheet, predicted: Sheet, judgements: readonly Judgement[]) {
  const claimOf = claimReader(gold, predicted)
  const errors: PairedError[] = []
  const wrong = judgements.filter(({ outcome }) => outcome !== 'hits')
  for (const [layer, own] of groupBy(wrong, judgement => judgement.layer)) {
    const originals = new Map<Claim | undefined, Claim>()
    const claimsThatAre = (wanted: Judgement['outcome']) =>
      own
        .filter(({ outcome }) => outcome === wanted)
        .map(claimOf)
        .sort((a, b) => compareRanges(a.span, b.span))
        .map(claim => {
          const typed = withFullType(schema, claim)
          originals.set(typed, claim)
          return typed
        })
    compareClaims(claimsThatAre('missed'), claimsThatAre('spurious'), (match, missed, spurious) => {
      const alone = missed ? 'missed' : 'spurious'
      const kind = match === 'alone' ? alone : match === 'rival' ? 'wrongType' : 'wrongBoundary'
      errors.push({ layer, kind, gold: originals.get(missed), predicted: originals.get(spurious) })
    })
  }
  return errors
}

/** The gold's label and the predicted one. `null` stands for nothing. */
export type ConfusionCell = readonly [gold: LabelId | null, predicted: LabelId | null]

/** An error between two equal labels would lie among the hits, so it counts as missed and as spurious. */
export function cellsOf({ gold, predicted }: PairedError): ConfusionCell[] {
  const [expected, found] = [gold?.label ?? null, predicted?.label ?? null]
  if (expected !== found) return [[expected, found]]
  return [
    [expected, null],
    [null, found],
  ]
}

/** `event` names an argument's event type. */
type ErrorSide = Side & { readonly event?: string }

export interface ModelError {
  readonly kind: ErrorKind
  readonly gold: ErrorSide | null
  readonly predicted: ErrorSide | null
  readonly excerpt: Excerpt
}

export interface ErrorFilter {
  readonly layer: Layer
  readonly kind?: ErrorKind
  readonly cell?: ConfusionCell
}

/** One document's errors, in reading order. */
export function listErrors(
  schema: Schema,
  document: Gold & { readonly text: string },
  predicted: Sheet,
  { layer, kind, cell }: ErrorFilter,
): ModelError[] {
  const judgements = judgeAgainst(schema, document)(predicted).filter(judgement => judgement.layer === layer)
  const text = indexText(document.text)
  function described(claim: Claim | undefined): ErrorSide | null {
    const side = sideOf(schema, text, claim)
    return side && claim?.event ? { ...side, event: labelName(schema, claim.event) } : side
  }
  const isInCell = (error: PairedError) => !cell || cellsOf(error).some(([a, b]) => a === cell[0] && b === cell[1])
  return pairErrors(schema, document.marks, predicted, judgements)
    .filter(error => error.kind === (kind ?? error.kind) && isInCell(error))
    .map((error): ModelError => {
      const sides = [described(error.gold), described(error.predicted)] as const
      return { kind: error.kind, gold: sides[0], predicted: sides[1], excerpt: excerptAround(text, spansOf(sides)) }
    })
    .sort((a, b) => a.excerpt.start - b.excerpt.start)
}
