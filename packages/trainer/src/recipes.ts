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
  full: { epochs: 6, leastSteps: 200, mostSteps: 8000, batchTokens: 384, rate: 2e-3, dropout: 0.1 },
}

export const adapterRecipe = { rank: 16, rate: 2e-3, dropout: 0.1 }

export const optimizerRecipe = { warmUp: 0.06, clip: 5, weightDecay: 0.1 }

/** A `quick` run that would take more steps than this starts from the current heads and stops here. */
export const warmSteps = 400

/** Each sentence has its own window: packing several into one cost time and gained nothing. */
export const windowTarget = 1

/** How many consecutive windows a step sees together, from which relations across sentences are learned. */
export const passageWindows = 3

/** Used where there are too few held-out documents to set them. */
export const defaultThresholds: Thresholds = { span: 0.35, argument: 0.3, relation: 0.2 }
