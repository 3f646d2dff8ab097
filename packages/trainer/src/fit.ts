/** The two ways of training: the heads over a fixed encoder, and the heads with adapters inside it. */
import { type Example, seededRandom, shuffled } from '#core'
import {
  countOutputs,
  featuresInput,
  jointLoss,
  type Lesson,
  type LessonPassage,
  lessonFeeds,
  lessonOf,
  mergeAdapters,
  outputsOf,
  type Pretrained,
  prepareEncoder,
  Weights,
} from '#models'
import {
  batchesOf,
  encoderFeeds,
  type Feeds,
  featureFeeds,
  layOut,
  type TextEncoder,
  tokensIn,
  type Window,
  windowFeeds,
} from '#suggest'
import type { Tensor } from '#tensor'
import type { Tokenizer } from '#text'
import { planBatches } from './curriculum.ts'
import { compute } from './device.ts'
import { follow, type Values } from './follow.ts'
import { adapterRecipe, type Recipe, recipeFor, warmSteps } from './recipes.ts'
import type { Footing, Run } from './run.ts'

export type { Values }

/** A model that learns from passages of windows, given the encoder's features. */
export interface Learner {
  /** Summed over the batch. `features` has one row for each token, and `windowInputs` arranges them. */
  loss(weights: Weights, features: Tensor): Tensor
  /** All that the loss takes, apart from the features and their arrangement. */
  feeds(passages: LessonPassage[]): Feeds
  /** Where it differs from the mode's own. */
  readonly recipe?: Partial<Recipe>
}

function jointLearner({ job: { schema } }: Run): Learner {
  const outputs = outputsOf(schema)
  return {
    loss: (weights, features) => jointLoss(weights, features, countOutputs(outputs)),
    feeds: passages => lessonFeeds(schema, outputs, passages),
  }
}

function teacher({ job: { schema } }: Run, window: Footing['window'], tokenizer: Tokenizer) {
  const outputs = outputsOf(schema)
  return (example: Example) => lessonOf(schema, outputs, example, layOut(tokenizer, example.text, window))
}

const windowsOf = (batch: readonly LessonPassage[]) => batch.flatMap(passage => passage.windows)

/** The heads in use, which a large project goes on from. */
export interface WarmStart {
  readonly trainedOn: readonly string[]
  values(): Promise<Values>
}

/** Bounds the features in memory, to about 0.9 GB for an encoder 768 wide. */
const mostQuickTokens = 300_000

/** Past its budget of tokens it takes the documents that the current heads have not seen, then others at random. */
export async function fitHeads(
  run: Run,
  { base, window }: Footing,
  encoder: TextEncoder,
  warm?: WarmStart,
  learner = jointLearner(run),
) {
  const usual = recipeFor(run.job, 'quick', learner.recipe)
  const random = seededRandom(run.job.seed)
  const seen = new Set(warm?.trainedOn)
  const budget = warm ? warmSteps * usual.batchTokens : mostQuickTokens
  const lessonFrom = teacher(run, window, encoder.tokenizer)
  const ids: string[] = []
  const lessons: Lesson[] = []
  let tokens = 0
  for (const example of shuffled(run.job.train, random).sort((a, b) => +seen.has(a.id) - +seen.has(b.id))) {
    if (tokens > budget) break
    ids.push(example.id)
    lessons.push(lessonFrom(example))
    tokens += tokensIn(lessons.at(-1)!.layout)
  }

  const features = new Map<Window, Float32Array>()
  const all = lessons.flatMap(lesson => lesson.layout.windows)
  for (const windows of batchesOf(all, each => each.ids.length, 2048)) {
    run.signal?.throwIfAborted()
    run.report({
      stage: 'encode',
      done: Math.floor((lessons.length * features.size) / all.length),
      total: lessons.length,
    })
    for (const [i, encoded] of (await encoder.encode(windows)).entries()) features.set(windows[i]!, encoded)
  }

  const goesOn = warm && usual.epochs * tokens > budget
  const recipe = goesOn ? { ...usual, mostSteps: warmSteps, rate: usual.rate / 2 } : usual
  const values = await follow(run, {
    recipe,
    batches: planBatches(lessons, recipe, random),
    loss: weights => learner.loss(weights, featuresInput(base.width)),
    feeds(batch) {
      const windows = windowsOf(batch)
      const encoded = windows.map(each => features.get(each)!)
      return { ...featureFeeds(windows, encoded), ...learner.feeds(batch) }
    },
    start: goesOn ? await warm.values() : undefined,
  })
  return { values, ids }
}

export async function fitWhole(
  run: Run,
  window: Footing['window'],
  pretrained: Pretrained,
  tokenizer: Tokenizer,
  learner = jointLearner(run),
) {
  const { device, job } = run
  const { seed } = job
  const recipe = recipeFor(job, 'full', learner.recipe)
  const shape = { rank: adapterRecipe.rank, layers: recipe.tunedLayers }
  const training = { rate: recipe.rate * adapterRecipe.pace, dropout: adapterRecipe.dropout }
  const adapters = { ...shape, weights: new Weights({ seed, training }) }
  const values = await follow(run, {
    recipe,
    batches: planBatches(job.train.map(teacher(run, window, tokenizer)), recipe, seededRandom(seed)),
    loss: weights => learner.loss(weights, prepareEncoder(pretrained)(device.arithmetic, { adapters })),
    feeds(batch) {
      const windows = windowsOf(batch)
      const { feeds, starts } = encoderFeeds(tokenizer, windows)
      return { ...feeds, ...windowFeeds(windows, starts), ...learner.feeds(batch) }
    },
  })
  const trained = { ...shape, weights: new Weights({ seed, values }) }
  return { values, tuned: await mergeAdapters(pretrained, trained, compute) }
}
