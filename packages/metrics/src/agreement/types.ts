import type { LabelId } from '#core'
import type { Version } from '../align.ts'
import type { Interval } from '../bootstrap.ts'

export const AGREEMENT_LAYERS = [
  'entity',
  'triggerDetection',
  'eventType',
  'argument',
  'relation',
  'eventRelation',
  'class',
] as const
export type AgreementLayer = (typeof AGREEMENT_LAYERS)[number]

/** With more than two annotators, `cohen`, `f1` and `overlapF1` are the means of the pairs' figures. */
export const MEASURES = ['cohen', 'fleiss', 'alpha', 'unitizingAlpha', 'f1', 'overlapF1'] as const
export type Measure = (typeof MEASURES)[number]

/** One annotator's finished set. An empty one says that there is nothing to mark; leave out unfinished ones. */
export interface AnnotatorVersion extends Version {
  /** The name to show. It identifies the person, so two people cannot share one. */
  readonly annotator: string
}

export interface AgreementDocument {
  readonly id: string
  readonly text: string
  /** A document with fewer than two is passed over. */
  readonly versions: readonly AnnotatorVersion[]
  /** When its last annotator finished, in milliseconds since 1970. */
  readonly finishedAt?: number
  /** Whether its annotators were shown suggestions. Absent means that this is not known. */
  readonly assisted?: boolean
}

/** What one item is. */
export type Unit =
  'character' | 'sharedTrigger' | 'eventCharacter' | 'entityPair' | 'eventPair' | 'document' | 'span' | 'annotation'

/** How something that only one annotator marked is counted. */
export type Misses = 'disagreement' | 'triggerExcluded' | 'eventExcluded' | 'endExcluded'

export interface Figure {
  /** Null when the figure is undefined, and then `reason` says why. */
  readonly value: number | null
  readonly reason?: 'noItems' | 'oneCategory'
  readonly interval: Interval | null
  /** How many units it rests on. */
  readonly items: number
  readonly unit: Unit
  readonly misses: Misses
}

/** A measure that does not apply to a layer or a scope is absent. */
export type Figures = Readonly<Partial<Record<Measure, Figure>>>

/** `role` is a `label` difference between arguments, and `link` any difference between relations. */
export type DifferenceKind = 'missed' | 'boundary' | 'label' | 'role' | 'link'

/** How often, over all pairs of annotators, one chose `first` where the other chose `second`. */
export interface ConfusionCell {
  readonly first: LabelId
  /** Null where the other marked nothing. Each pair of labels has one cell, with `first` the lesser id. */
  readonly second: LabelId | null
  /** Exact matches. Only where the two labels are the same. */
  readonly agreed: number
  /** Where the two labels are the same, these differ in boundary or direction. */
  readonly disagreed: number
}

export interface Subset {
  readonly documents: number
  readonly figures: Figures
}

export interface LayerAgreement extends Subset {
  readonly layer: AgreementLayer
  /** The labels that someone used. Each is scored as present or absent. */
  readonly labels: readonly { readonly label: LabelId; readonly name: string; readonly figures: Figures }[]
  readonly pairs: readonly (Subset & { readonly annotators: readonly [string, string] })[]
  /** Consecutive runs of equally many documents, by `finishedAt`. Empty where there are too few to compare. */
  readonly periods: readonly (Subset & { readonly from: number; readonly to: number })[]
  readonly withSuggestions?: Subset
  readonly withoutSuggestions?: Subset
  readonly confusion: readonly ConfusionCell[]
}

/** Plain JSON. Counts are pooled over documents before any ratio is taken. */
export interface AgreementReport {
  readonly version: 1
  /** Those that at least two annotators finished. */
  readonly documents: number
  readonly annotators: readonly { readonly name: string; readonly documents: number }[]
  /** More documents than `batches` are dealt at random into that many, which are then resampled whole. */
  readonly bootstrap: {
    readonly rounds: number
    readonly level: number
    readonly seed: number
    readonly batches: number
  }
  /** The layers for which the schema has labels. */
  readonly layers: readonly LayerAgreement[]
}
