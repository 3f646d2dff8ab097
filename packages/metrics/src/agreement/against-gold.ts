import type { LabelId, Schema } from '#core'
import type { Version } from '../align.ts'
import { scoreSheet } from '../score.ts'
import { type LayerTallies, sumLayerTallies } from '../tally.ts'
import { commonRevision, documentClaims } from './claims.ts'
import { compareClaims, differenceKind } from './compare.ts'
import { AGREEMENT_LAYERS, type AgreementLayer, type AnnotatorVersion, type DifferenceKind } from './types.ts'

export interface TypicalError {
  readonly layer: AgreementLayer
  readonly kind: DifferenceKind
  /** Null where the gold has nothing. */
  readonly gold: LabelId | null
  /** Null where the annotator marked nothing. */
  readonly marked: LabelId | null
  readonly count: number
}

export interface AnnotatorScore {
  readonly annotator: string
  readonly documents: number
  readonly tallies: LayerTallies
  /** The most frequent first. */
  readonly errors: readonly TypicalError[]
}

const MAX_ERRORS = 10

/** Each annotator's finished work against the gold, leaving out labels that either of the two did not have yet. */
export function scoreAnnotators(
  schema: Schema,
  documents: Iterable<{ readonly gold: Version; readonly versions: readonly AnnotatorVersion[] }>,
): AnnotatorScore[] {
  const people = new Map<string, { tallies: LayerTallies[]; errors: Map<string, TypicalError> }>()
  for (const { gold, versions } of documents) {
    for (const version of versions) {
      if (!people.has(version.annotator)) people.set(version.annotator, { tallies: [], errors: new Map() })
      const { tallies, errors } = people.get(version.annotator)!
      const schemaRevision = commonRevision(schema, [gold, version])
      tallies.push(scoreSheet(schema, { marks: gold.marks, schemaRevision }, version.marks))
      const [right, own] = documentClaims(schema, [gold, version])
      for (const layer of AGREEMENT_LAYERS.filter(each => each !== 'triggerDetection')) {
        compareClaims(right![layer], own![layer], (match, expected, marked) => {
          if (match === 'same') return
          const error = {
            layer,
            kind: differenceKind(layer, match),
            gold: expected?.label ?? null,
            marked: marked?.label ?? null,
          }
          const key = JSON.stringify(error)
          errors.set(key, { ...error, count: (errors.get(key)?.count ?? 0) + 1 })
        })
      }
    }
  }
  return [...people.keys()].sort().map(annotator => {
    const { tallies, errors } = people.get(annotator)!
    const typical = [...errors.values()].sort((a, b) => b.count - a.count).slice(0, MAX_ERRORS)
    return { annotator, documents: tallies.length, tallies: sumLayerTallies(tallies), errors: typical }
  })
}
