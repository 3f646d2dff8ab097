/** Trains the heads over a fixed encoder. */
import { type Example, type Random, seededRandom, shuffled } from '#core'
import {
  featuresInput,
  type Learner,
  type Lesson,
  type LessonPassage,
  lessonOf,
  outputsOf,
  type Recipe,
  type Stage,
  Weights,
} from '#models'
import {
  batchesOf,
  type Feeds,
  layOut,
  stackedStarts,
  stackFeatures,
  type TextEncoder,
  tokensIn,
  type Window,
  windowFeeds,
} from '#suggest'
import { parametersOf, type Tensor } from '#tensor'
import type { Tokenizer } from '#text'
import { planBatches } from './curriculum.ts'
import { follow, type Values } from './follow.ts'
import { recipeFor, warmPace, warmRecipe } from './recipes.ts'
import type { Footing, Run } from './run.ts'

type Teacher = (example: Example) => Lesson

export function teacher({ job: { schema } }: Run, window: Footing['window'], tokenizer: Tokenizer): Teacher {
  const outputs = outputsOf(schema)
  return example => lessonOf(schema, outputs, example, layOut(tokenizer, example.text, window, example.parse))
}

export const windowsOf = (batch: readonly LessonPassage[]) => batch.flatMap(passage => passage.windows)

/** `starts` gives the first row of features of each window, and then of each extra. */
export function arrangement(windows: readonly Window[], extras: readonly Window[], starts: readonly number[]): Feeds {
  if (extras.length === 0) return windowFeeds(windows, starts)
  const { slots, mask } = windowFeeds(extras, starts.slice(windows.length))
  return { ...windowFeeds(windows, starts), 'extra.slots': slots, 'extra.mask': mask }
}

/** The heads in use, which a `quick` run goes on from. */
export interface WarmStart {
  readonly trainedOn: readonly string[]
  values(): Promise<Values>
}

/** Lessons by the id of their document. */
type Lessons = Map<string, Lesson>

/** Adds lessons at random until it has added `budget` tokens, and gives how many it added. */
function draw(lessons: Lessons, examples: readonly Example[], budget: number, teach: Teacher, random: Random): number {
  let tokens = 0
  for (const example of shuffled(examples, random)) {
    if (tokens > budget) break
    const lesson = teach(example)
    lessons.set(example.id, lesson)
    tokens += tokensIn(lesson.layout)
  }
  return tokens
}

/** Bounds the features in memory, to about 0.9 GB for an encoder 768 wide. */
const mostQuickTokens = 300_000

/** The work of a warm start follows the text that is new to the heads. Old text is mixed in, so that they keep it. */
function chooseLessons({ job }: Run, usual: Recipe, teach: Teacher, random: Random, warm?: WarmStart) {
  const lessons: Lessons = new Map()
  const seen = new Set(warm?.trainedOn)
  const fresh = job.train.filter(({ id }) => !seen.has(id))
  const { leastSteps, mostSteps, passes } = warmRecipe
  const tokens = draw(lessons, fresh, warm ? mostSteps * usual.batchTokens : mostQuickTokens, teach, random)
  if (!warm) return { lessons, recipe: usual }
  const steps = Math.min(mostSteps, leastSteps + Math.ceil((usual.epochs * tokens) / usual.batchTokens))
  const old = job.train.filter(({ id }) => seen.has(id))
  draw(lessons, old, (steps * usual.batchTokens) / passes - tokens, teach, random)
  const rate = usual.rate * warmPace(fresh.length / job.train.length)
  return { lessons, recipe: { ...usual, leastSteps: steps, mostSteps: steps, rate } }
}

async function encodeAll(run: Run, encoder: TextEncoder, lessons: readonly Lesson[]) {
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
  return features
}

/** Heads that lack one of today's weights, being older or made for other labels, are too far off for a short run. */
async function startingValues(loss: (weights: Weights) => Tensor, warm?: WarmStart): Promise<Values | undefined> {
  const values = await warm?.values()
  if (!values) return undefined
  const wanted = parametersOf(loss(new Weights({ seed: 0, values })))
  return wanted.every(({ source }) => values.get(source.name) === source.data) ? values : undefined
}

/** The features of a step's windows, and after them those of its extras, which the encoder reads as they come. */
async function stepFeeds(
  encoder: TextEncoder,
  features: ReadonlyMap<Window, Float32Array>,
  learner: Learner,
  batch: LessonPassage[],
) {
  const windows = windowsOf(batch)
  const { feeds, extras = [] } = learner.teach(batch)
  const all = [...windows, ...extras]
  const encoded = [...windows.map(each => features.get(each)!), ...(await encoder.encode(extras))]
  return { ...feeds, features: stackFeatures(all, encoded), ...arrangement(windows, extras, stackedStarts(all)) }
}

/** Gives the heads' values, and the ids of the documents that they learned from in this run. */
export async function fitHeads(
  run: Run,
  { base, window }: Footing,
  encoder: TextEncoder,
  learner: Learner,
  { warm, stage = 'quick' }: { warm?: WarmStart; stage?: Stage },
) {
  const random = seededRandom(run.job.seed)
  const loss = (weights: Weights) => learner.loss(weights, featuresInput(base.width))
  const start = await startingValues(loss, warm)
  const usual = recipeFor(run.job, stage, learner)
  const { lessons, recipe } = chooseLessons(run, usual, teacher(run, window, encoder.tokenizer), random, start && warm)
  const features = await encodeAll(run, encoder, [...lessons.values()])
  const batches = planBatches([...lessons.values()], recipe, random)
  const values = await follow(run, {
    recipe,
    batches,
    loss,
    start,
    feeds: batch => stepFeeds(encoder, features, learner, batch),
  })
  return { values, steps: batches.length, ids: [...lessons.keys()] }
}
