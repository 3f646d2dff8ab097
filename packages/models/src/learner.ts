import type { Feeds, Window } from '#suggest'
import type { Tensor } from '#tensor'
import type { LessonPassage } from './targets.ts'
import type { Weights } from './weights.ts'

export interface Recipe {
  readonly epochs: number
  /** A handful of documents is gone over more often than `epochs`, up to this many steps. */
  readonly leastSteps: number
  /** A large project is gone over less often, down to `leastEpochs` times, or once. */
  readonly mostSteps: number
  readonly leastEpochs?: number
  readonly batchTokens: number
  readonly rate: number
  readonly dropout: number
}

/** A `quick` run is one stage. A `full` run trains the `heads` alone, and then the `whole` model. */
export type Stage = 'quick' | 'heads' | 'whole'

/** A model as the trainer sees it. */
export interface Learner {
  /** Summed over the batch. `features` has one row for each token, and `windowInputs` arranges them. */
  loss(weights: Weights, features: Tensor): Tensor
  /**
   * All that the loss takes, apart from the features and their arrangement. The encoder also reads
   * `extras`, which are arranged by `windowInputs` with the prefix `extra.`.
   */
  teach(passages: LessonPassage[]): { feeds: Feeds; extras?: Window[] }
  /** Where they differ from the usual ones. */
  readonly recipes?: Partial<Record<Stage, Partial<Recipe>>>
  /** How many of the encoder's layers, from the top, get adapters. By default all do. */
  tunedLayers?(layers: number): number
}
