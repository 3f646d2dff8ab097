/** Trains the heads, and then adapters inside the encoder with them. */
import { seededRandom } from '#core'
import { type Learner, mergeAdapters, type Pretrained, prepareEncoder, Weights } from '#models'
import { encoderFeeds, type TextEncoder } from '#suggest'
import { planBatches } from './curriculum.ts'
import { compute } from './device.ts'
import { arrangement, fitHeads, teacher, windowsOf } from './fit.ts'
import { follow } from './follow.ts'
import { adapterRecipe, recipeFor } from './recipes.ts'
import type { Footing, Run } from './run.ts'

/** Reports a stage's steps as part of one series, with others `before` and `after` them. */
const amidSteps = (run: Run, before: number, after: number): Run => ({
  ...run,
  report(progress) {
    const { stage, done, total } = progress
    run.report(stage === 'train' ? { ...progress, done: before + done, total: before + total + after } : progress)
  },
})

/**
 * A step of the heads alone costs a twentieth of one through the encoder, and new heads teach an encoder little. So
 * they first learn over `encoder`, which is `pretrained` as it stands in `footing`.
 */
export async function fitWhole(
  run: Run,
  footing: Footing,
  encoder: TextEncoder,
  pretrained: Pretrained,
  learner: Learner,
) {
  const { job, device } = run
  const { seed } = job
  const { tokenizer } = encoder
  const recipe = recipeFor(job, 'whole', learner)
  const batches = planBatches(job.train.map(teacher(run, footing.window, tokenizer)), recipe, seededRandom(seed))
  const heads = await fitHeads(amidSteps(run, 0, batches.length), footing, encoder, learner, { stage: 'heads' })

  const shape = { rank: adapterRecipe.rank, layers: learner.tunedLayers?.(pretrained.config.layers) }
  const training = { rate: recipe.rate, dropout: adapterRecipe.dropout }
  const adapters = { ...shape, weights: new Weights({ seed, training }) }
  const values = await follow(amidSteps(run, heads.steps, 0), {
    recipe,
    batches,
    start: heads.values,
    loss: weights => learner.loss(weights, prepareEncoder(pretrained)(device.arithmetic, { adapters })),
    feeds(batch) {
      const windows = windowsOf(batch)
      const { feeds: taught, extras = [] } = learner.teach(batch)
      const { feeds, starts } = encoderFeeds(tokenizer, [...windows, ...extras])
      return { ...taught, ...feeds, ...arrangement(windows, extras, starts) }
    },
  })
  const trained = { ...shape, weights: new Weights({ seed, values }) }
  return { values, tuned: await mergeAdapters(pretrained, trained, compute) }
}
