/** The training settings, chosen on the dev splits of the benchmark corpora. */
import type { Thresholds } from '#suggest'

export interface Recipe {
  readonly epochs: number
  /** A handful of documents is gone over more often than `epochs`, up to this many steps. */
  readonly leastSteps: number
  /** A large project is gone over less often, down to once. */
  readonly mostSteps: number
  readonly batchTokens: number
  readonly rate: number
  readonly dropout: number
}

export const recipes: Record<'quick' | 'full', Recipe> = {
  quick: { epochs: 6, leastSteps: 150, mostSteps: 2500, batchTokens: 384, rate: 2.5e-3, dropout: 0.15 },
  full: { epochs: 4, leastSteps: 200, mostSteps: 8000, batchTokens: 384, rate: 2e-3, dropout: 0.1 },
}

export const adapterRecipe = { rank: 16, rate: 1e-3, dropout: 0.1 }

export const optimizerRecipe = { warmUp: 0.06, clip: 5, weightDecay: 0.1 }

/** A `quick` run that would take more steps than this starts from the current heads and stops here. */
export const warmSteps = 400

/** Sentences share a window up to this many tokens. */
export const windowRecipe = { target: 1, passage: 2 }

/** Used where there are too few held-out documents to set them. */
export const defaultThresholds: Thresholds = { span: 0.35, argument: 0.25, relation: 0.16 }
