/** The training settings, chosen on the dev splits of the benchmark corpora. */
import type { Learner, Recipe, Stage } from '#models'
import type { Thresholds } from '#suggest'
import type { TrainingJob } from './job.ts'

const quick = { epochs: 6, leastSteps: 150, mostSteps: 2500, batchTokens: 384, rate: 2.5e-3, dropout: 0.15 }

const recipes: Record<Stage, Recipe> = {
  quick,
  heads: { ...quick, epochs: 3 },
  whole: { epochs: 6, leastEpochs: 2, leastSteps: 200, mostSteps: 750, batchTokens: 384, rate: 1.2e-3, dropout: 0.1 },
}

/**
 * The job's settings come before the model's, and those before the stage's. They are meant for a run's last stage,
 * and epochs that they ask for are exact.
 */
export function recipeFor({ settings }: TrainingJob, stage: Stage, learner: Learner): Recipe {
  const usual = { ...recipes[stage], ...learner.recipes?.[stage] }
  if (!settings || stage === 'heads') return usual
  const { epochs, rate = usual.rate, batchTokens = usual.batchTokens, dropout = usual.dropout } = settings
  const length = epochs && { epochs, leastSteps: 1, mostSteps: Number.POSITIVE_INFINITY }
  return { ...usual, rate, batchTokens, dropout, ...length }
}

export const adapterRecipe = { rank: 16, dropout: 0.1 }

export const optimizerRecipe = { warmUp: 0.06, clip: 5, weightDecay: 0.5 }

/** A `quick` run that goes on from the current heads: about `passes` times over its text. */
export const warmRecipe = { leastSteps: 80, mostSteps: 400, passes: 3 }

/**
 * Its rate as a share of the usual one, by the share of the documents that are new. A short run sees only some of the
 * old ones, so at the full pace each small update would unlearn more of the rest than it gained.
 */
export const warmPace = (newShare: number) => Math.max(0.06, Math.min(0.6, 3 * newShare))

/** Each sentence has its own window: packing several into one cost time and gained nothing. */
export const windowTarget = 1

/** Except in a text this short, such as a headline and its lead, where an event's arguments often lie in both. */
export const wholeWindow = 160

/** How many consecutive windows a step sees together, from which relations across sentences are learned. */
export const passageWindows = 3

/** Used where there are too few held-out documents to set them. */
export const defaultThresholds: Thresholds = { span: 0.35, argument: 0.3, relation: 0.2 }
