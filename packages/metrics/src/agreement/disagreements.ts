import { indexText, type LabelId, type Schema } from '#core'
import { type Claim, documentClaims } from './claims.ts'
import { compareClaims, differenceKind } from './compare.ts'
import { Confusion } from './ledger.ts'
import { byAnnotator } from './report.ts'
import { type Excerpt, excerptAround, type Side, sideOf, spansOf } from './sides.ts'
import { AGREEMENT_LAYERS, type AgreementDocument, type AgreementLayer, type DifferenceKind } from './types.ts'

/** Each part narrows the list. */
export interface DisagreementFilter {
  readonly layer?: AgreementLayer
  /** A cell of the heat map, in either order. */
  readonly annotators?: readonly [string, string]
  /** A cell of the confusion matrix, in either order. */
  readonly cell?: readonly [LabelId, LabelId | null]
  /** Either annotator used this label. */
  readonly label?: LabelId
}

export interface Disagreement {
  readonly document: string
  readonly layer: AgreementLayer
  readonly kind: DifferenceKind
  readonly annotators: readonly [string, string]
  /** In the order of `annotators`; null for one who marked nothing there. */
  readonly sides: readonly [Side | null, Side | null]
  readonly excerpt: Excerpt
}

function isWanted({ cell, label }: DisagreementFilter, a: Claim | undefined, b: Claim | undefined): boolean {
  if (label !== undefined && a?.label !== label && b?.label !== label) return false
  const [first, second] = Confusion.cellOf(a, b)
  return !cell || (cell[0] === first && cell[1] === second) || (cell[0] === second && cell[1] === first)
}

/** The disagreements behind the report's figures, lazily, in the order of the documents. */
export function* listDisagreements(
  schema: Schema,
  documents: Iterable<AgreementDocument>,
  filter: DisagreementFilter = {},
): Generator<Disagreement> {
  // Whatever differs in trigger detection differs in event type too.
  const layers = filter.layer ? [filter.layer] : AGREEMENT_LAYERS.filter(layer => layer !== 'triggerDetection')
  for (const document of documents) {
    if (document.versions.length < 2) continue
    const versions = byAnnotator(document)
    const claims = documentClaims(schema, versions)
    const text = indexText(document.text)
    const found: Disagreement[] = []
    const pairs = versions.flatMap((_, j) => versions.slice(0, j).map((_, i) => [i, j] as const))
    for (const [i, j] of pairs) {
      const annotators = [versions[i]!.annotator, versions[j]!.annotator] as const
      if (filter.annotators && !annotators.every(name => filter.annotators!.includes(name))) continue
      for (const layer of layers) {
        compareClaims(claims[i]![layer], claims[j]![layer], (match, a, b) => {
          if (match === 'same' || !isWanted(filter, a, b)) return
          const sides = [sideOf(schema, text, a), sideOf(schema, text, b)] as const
          const kind = differenceKind(layer, match)
          found.push({
            document: document.id,
            layer,
            kind,
            annotators,
            sides,
            excerpt: excerptAround(text, spansOf(sides)),
          })
        })
      }
    }
    yield* found.sort((a, b) => a.excerpt.start - b.excerpt.start)
  }
}
