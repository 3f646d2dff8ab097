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
import { mul, type Tensor } from '#tensor'
import type { Tokenizer } from '#text'
import { planBatches } from './curriculum.ts'
import { descend } from './descent.ts'
import { compute } from './device.ts'
import { adapterRecipe, optimizerRecipe, type Recipe, recipes, warmSteps } from './recipes.ts'
import type { Footing, Run } from './run.ts'

export type Values = ReadonlyMap<string, Float32Array>

const lossReports = 50
/** Puts the reported loss, and the clipping of its gradient, on the scale of one sentence. */
const sentenceTokens = 48

function teacher({ job: { schema } }: Run, window: Footing['window'], tokenizer: Tokenizer) {
  const outputs = outputsOf(schema)
  return (example: Example) => lessonOf(schema, outputs, example, layOut(tokenizer, example.text, window))
}

const windowsOf = (batch: readonly LessonPassage[]) => batch.flatMap(passage => passage.windows)

interface Course {
  readonly recipe: Recipe
  readonly batches: readonly LessonPassage[][]
  readonly features: Tensor
  /** The feeds from which `features` comes, and its arrangement in windows. */
  feedsFor(windows: readonly Window[]): Feeds
  readonly start?: Values
}

function follow(run: Run, { recipe, batches, features, feedsFor, start }: Course): Promise<Values> {
  const { device, signal } = run
  const { schema, seed } = run.job
  const outputs = outputsOf(schema)
  const weights = new Weights({ seed, values: start, training: recipe })
  const loss = mul(jointLoss(weights, features, countOutputs(outputs)), sentenceTokens / recipe.batchTokens)
  const steps = batches.length
  let losses: number[] = []
  run.report({ stage: 'train', done: 0, total: steps })
  return descend(device, loss, {
    ...optimizerRecipe,
    steps,
    seed,
    signal,
    batch: step => ({ ...feedsFor(windowsOf(batches[step]!)), ...lessonFeeds(schema, outputs, batches[step]!) }),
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

/** The heads in use, which a large project goes on from. */
export interface WarmStart {
  readonly trainedOn: readonly string[]
  values(): Promise<Values>
}

/** Bounds the features in memory, to about 0.9 GB for an encoder 768 wide. */
const mostQuickTokens = 300_000

/** Past its budget of tokens it takes the documents that the current heads have not seen, then others at random. */
export async function fitHeads(run: Run, { base, window }: Footing, encoder: TextEncoder, warm?: WarmStart) {
  const random = seededRandom(run.job.seed)
  const seen = new Set(warm?.trainedOn)
  const budget = warm ? warmSteps * recipes.quick.batchTokens : mostQuickTokens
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

  const goesOn = warm && recipes.quick.epochs * tokens > budget
  const recipe = goesOn ? { ...recipes.quick, mostSteps: warmSteps, rate: recipes.quick.rate / 2 } : recipes.quick
  const values = await follow(run, {
    recipe,
    batches: planBatches(lessons, recipe, random),
    features: featuresInput(base.width),
    feedsFor: windows =>
      featureFeeds(
        windows,
        windows.map(each => features.get(each)!),
      ),
    start: goesOn ? await warm.values() : undefined,
  })
  return { values, ids }
}

export async function fitWhole(run: Run, window: Footing['window'], pretrained: Pretrained, tokenizer: Tokenizer) {
  const { device, job } = run
  const { seed } = job
  const { rank } = adapterRecipe
  const adapters = { weights: new Weights({ seed, training: adapterRecipe }), rank }
  const values = await follow(run, {
    recipe: recipes.full,
    batches: planBatches(job.train.map(teacher(run, window, tokenizer)), recipes.full, seededRandom(seed)),
    features: prepareEncoder(pretrained)(device.arithmetic, { adapters }),
    feedsFor(windows) {
      const { feeds, starts } = encoderFeeds(tokenizer, windows)
      return { ...feeds, ...windowFeeds(windows, starts) }
    },
  })
  const trained = { weights: new Weights({ seed, values }), rank }
  return { values, tuned: await mergeAdapters(pretrained, trained, compute) }
}
