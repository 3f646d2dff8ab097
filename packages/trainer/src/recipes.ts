/** The training settings, chosen on the dev splits of the benchmark corpora. */
import type { Recipe } from '#models'
import type { Thresholds } from '#suggest'
import type { TrainingJob } from './job.ts'

export type { Recipe }

export const recipes: Record<'quick' | 'full', Recipe> = {
  quick: { epochs: 6, leastSteps: 150, mostSteps: 2500, batchTokens: 384, rate: 2.5e-3, dropout: 0.15 },
  full: { epochs: 6, leastSteps: 200, mostSteps: 8000, batchTokens: 384, rate: 2e-3, dropout: 0.1 },
}

/** The job's settings come before the model's, and those before the mode's. Epochs that a job asks for are exact. */
export function recipeFor({ settings }: TrainingJob, mode: TrainingJob['mode'], own?: Partial<Recipe>): Recipe {
  const usual = { ...recipes[mode], ...own }
  const { epochs, rate = usual.rate, batchTokens = usual.batchTokens, dropout = usual.dropout } = settings ?? {}
  return {
    ...usual,
    rate,
    batchTokens,
    dropout,
    ...(epochs && { epochs, leastSteps: 1, mostSteps: Number.POSITIVE_INFINITY }),
  }
}

/** `pace` is their rate as a multiple of the heads'. */
export const adapterRecipe = { rank: 16, pace: 1, dropout: 0.1 }

export const optimizerRecipe = { warmUp: 0.06, clip: 5, weightDecay: 0.1 }

/** A `quick` run that goes on from the current heads: at `pace` times the rate, about `passes` times over its text. */
export const warmRecipe = { leastSteps: 80, mostSteps: 400, passes: 3, pace: 0.6 }

/** Each sentence has its own window: packing several into one cost time and gained nothing. */
export const windowTarget = 1

/** How many consecutive windows a step sees together, from which relations across sentences are learned. */
export const passageWindows = 3

/** Used where there are too few held-out documents to set them. */
export const defaultThresholds: Thresholds = { span: 0.35, argument: 0.3, relation: 0.2 }
