/** Trains a tagger and parser on treebanks. */
import { groupBy, type Parse, partsOfSpeech, type Random, seededRandom, shuffled } from '#core'
import { longestLesson, type ParserShape, parserGraphs, parserLoss, Weights } from '#models'
import { evenBatches, type Feeds, featureOf, packSyntaxFile, syntaxFeeds, type Unit, unitsOf } from '#suggest'
import { createTokenizer, type Tokenizer } from '#text'
import { descend } from '../descent.ts'
import type { Device } from '../device.ts'
import type { PieceVectors } from './vectors.ts'

export interface ParsedSentence {
  readonly text: string
  readonly parse: Parse
}

export interface ParserRecipe {
  readonly width: number
  readonly epochs: number
  readonly rate: number
  readonly dropout: number
  /** With padding. */
  readonly batchUnits: number
  /** How many of the commonest features get a trained vector. */
  readonly features: number
}

export interface ParserCourse extends PieceVectors {
  /** The parser follows the conventions of the first. */
  readonly treebanks: readonly (readonly ParsedSentence[])[]
  readonly recipe: ParserRecipe
  readonly credit: string
  report?(step: number, steps: number, loss: number): void
}

interface Lesson {
  readonly treebank: number
  readonly units: readonly Unit[]
  readonly words: readonly (readonly Unit[])[]
  readonly parse: Parse
}

const SEED = 1
/** How often a feature is hidden, so that the model learns to manage unknown words. */
const FEATURE_DROPOUT = 0.25

/** Undefined for a sentence that is too long, or has words that units cannot make. */
function lessonOf(tokenizer: Tokenizer, { text, parse }: ParsedSentence, treebank: number): Lesson | undefined {
  const units = unitsOf(tokenizer, text)
  const starts = new Set(parse.map(word => word.start))
  const words = syntaxFeeds.wordsOf(units, unit => starts.has(unit.start))
  const fits = units.length <= longestLesson.units && words.length <= longestLesson.words
  const agrees = words.length === parse.length && words.every((word, i) => word[0]!.start === parse[i]!.start)
  return fits && agrees ? { treebank, units, words, parse } : undefined
}

function commonFeatures(lessons: readonly Lesson[], count: number): string[] {
  const uses = lessons.flatMap(({ units, words }) => [
    ...units.flatMap(unit => unit.features),
    ...words.filter(word => word.length > 1).map(featureOf),
  ])
  const byUse = [...groupBy(uses, feature => feature).values()].sort((a, b) => b.length - a.length)
  return byUse.slice(0, count).map(([feature]) => feature!)
}

/** Without the subtype, on which treebanks differ most. */
export const universalRelation = (relation: string) => relation.split(':')[0]!

function feedsOf(batch: readonly Lesson[], relations: readonly string[], rowOf: syntaxFeeds.FeatureRow): Feeds {
  const taught = (values: (lesson: Lesson) => number[]) => syntaxFeeds.paddedFeed(batch.map(values))
  const [units, words] = [batch.map(lesson => lesson.units), batch.map(lesson => lesson.words)]
  return {
    ...syntaxFeeds.unitFeeds(units, rowOf),
    ...syntaxFeeds.wordFeeds(words, rowOf),
    treebank: taught(({ treebank }) => [treebank]),
    begins: taught(lesson => lesson.words.flatMap(word => word.map((_, i) => Number(i === 0)))),
    tags: taught(({ parse }) => parse.map(word => partsOfSpeech.indexOf(word.tag))),
    heads: taught(({ parse }) => parse.map(({ head }, i) => (head < 0 ? i : head))),
    relations: taught(({ parse }) => parse.map(word => relations.indexOf(universalRelation(word.relation)))),
  }
}

function planBatches(lessons: readonly Lesson[], { epochs, batchUnits }: ParserRecipe, random: Random): Lesson[][] {
  const epoch = () => evenBatches(shuffled(lessons, random), lesson => lesson.units.length, batchUnits)
  return Array.from({ length: epochs }, () => shuffled(epoch(), random)).flat()
}

/** Gives the bytes that `openParser` takes. */
export async function trainParser(device: Device, course: ParserCourse): Promise<Uint8Array> {
  const { treebanks, vectors, recipe, credit, report } = course
  const tokenizer = createTokenizer(course.tokenizer)
  const lessons = treebanks.flatMap((sentences, i) => sentences.flatMap(each => lessonOf(tokenizer, each, i) ?? []))
  const features = commonFeatures(lessons, recipe.features)
  const used = lessons.flatMap(({ parse }) => parse.filter(word => word.head >= 0))
  const relations = [...new Set(used.map(word => universalRelation(word.relation)))].sort()
  const shape: ParserShape = {
    vectors,
    features: features.length,
    relations: relations.length,
    treebanks: treebanks.length,
    width: recipe.width,
  }

  const random = seededRandom(SEED)
  const batches = planBatches(lessons, recipe, random)
  const rowOf = syntaxFeeds.featureRows(features)
  const values = await descend(device, parserLoss(new Weights({ seed: SEED, training: recipe }), shape), {
    seed: SEED,
    steps: batches.length,
    warmUp: 0.03,
    clip: 2,
    weightDecay: 0.05,
    batch: step => feedsOf(batches[step]!, relations, feature => (random() < FEATURE_DROPOUT ? 0 : rowOf(feature))),
    afterStep: (step, loss) => report?.(step + 1, batches.length, loss),
  })
  return packSyntaxFile({
    credit,
    vocabulary: { tokenizer: course.tokenizer, features, relations },
    graphs: parserGraphs(new Weights({ seed: SEED, values }), shape),
  })
}
