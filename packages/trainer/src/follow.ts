/** The training loop of a run, with its progress reports. */
import { type Recipe, Weights } from '#models'
import type { Feeds } from '#suggest'
import { mul, type Tensor } from '#tensor'
import { descend } from './descent.ts'
import { optimizerRecipe } from './recipes.ts'
import type { Run } from './run.ts'

export type Values = ReadonlyMap<string, Float32Array>

export interface Course<Batch> {
  readonly recipe: Recipe
  /** One for each step. */
  readonly batches: readonly Batch[]
  /** Summed over the batch. */
  loss(weights: Weights): Tensor
  feeds(batch: Batch): Feeds | Promise<Feeds>
  readonly start?: Values
}

const lossReports = 50
/** Puts the reported loss, and the clipping of its gradient, on the scale of one sentence. */
const sentenceTokens = 48

/** Gives the trained parameters by name. */
export function follow<Batch>(run: Run, { recipe, batches, loss, feeds, start }: Course<Batch>): Promise<Values> {
  const { seed } = run.job
  const weights = new Weights({ seed, values: start, training: recipe })
  const steps = batches.length
  let losses: number[] = []
  run.report({ stage: 'train', done: 0, total: steps })
  return descend(run.device, mul(loss(weights), sentenceTokens / recipe.batchTokens), {
    ...optimizerRecipe,
    steps,
    seed,
    signal: run.signal,
    batch: step => feeds(batches[step]!),
    afterStep(step, value) {
      losses.push(value)
      if (losses.length < steps / lossReports && step + 1 < steps) return
      run.report({
        stage: 'train',
        done: step + 1,
        total: steps,
        loss: losses.reduce((a, b) => a + b) / losses.length,
      })
      losses = []
    },
  })
}
