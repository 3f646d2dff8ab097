/** The inputs of the parser's graphs. A row is a sentence. */
import { allocate, type Signature } from '../feeds.ts'
import { featureOf, traitCount, type Unit } from './units.ts'

export const unitInputs = {
  /** Each unit's first and last piece. */
  pieces: ['int32', 'rows', 'units', 2],
  unitFeatures: ['int32', 'rows', 'units', 2],
  traits: ['float32', 'rows', 'units', traitCount],
  unitMask: ['float32', 'rows', 'units'],
} as const satisfies Signature

export const wordInputs = {
  firstUnit: ['int32', 'rows', 'words'],
  lastUnit: ['int32', 'rows', 'words'],
  wordFeature: ['int32', 'rows', 'words'],
  wordMask: ['float32', 'rows', 'words'],
} as const satisfies Signature

/** A root is its own head. */
export const headInputs = { heads: ['int32', 'rows', 'words'] } as const satisfies Signature

/** The row of a feature's trained vector. */
export type FeatureRow = (feature: string) => number

export function featureRows(features: readonly string[]): FeatureRow {
  const rows = new Map(features.map((feature, i) => [feature, i + 1]))
  return feature => rows.get(feature) ?? 0
}

export const sizeOfRows = (rows: readonly (readonly unknown[])[]) => Math.max(...rows.map(row => row.length))

/** One number for each item of each row, padded with zeros. */
export function paddedFeed(rows: readonly (readonly number[])[]) {
  const dims = [rows.length, sizeOfRows(rows)] as const
  const data = new Int32Array(dims[0] * dims[1])
  for (const [row, values] of rows.entries()) data.set(values, row * dims[1])
  return { data, dims }
}

export function unitFeeds(sentences: readonly (readonly Unit[])[], rowOf: FeatureRow) {
  const units = sizeOfRows(sentences)
  const feeds = allocate(unitInputs, { rows: sentences.length, units })
  for (const [row, sentence] of sentences.entries()) {
    for (const [i, { pieces, features, traits }] of sentence.entries()) {
      const at = row * units + i
      feeds.pieces.data.set([pieces[0]!, pieces.at(-1)!], 2 * at)
      feeds.unitFeatures.data.set(features.map(rowOf), 2 * at)
      feeds.traits.data.set(traits.map(Number), traitCount * at)
      feeds.unitMask.data[at] = 1
    }
  }
  return feeds
}

/** Each sentence is a list of words, and each word a list of units. */
export function wordFeeds(sentences: readonly (readonly (readonly Unit[])[])[], rowOf: FeatureRow) {
  const words = sizeOfRows(sentences)
  const feeds = allocate(wordInputs, { rows: sentences.length, words })
  for (const [row, sentence] of sentences.entries()) {
    let passed = 0
    for (const [i, word] of sentence.entries()) {
      const at = row * words + i
      feeds.firstUnit.data[at] = passed
      passed += word.length
      feeds.lastUnit.data[at] = passed - 1
      feeds.wordFeature.data[at] = rowOf(featureOf(word))
      feeds.wordMask.data[at] = 1
    }
  }
  return feeds
}

/** Cuts units into words, before each unit that `begins` one. */
export function wordsOf(units: readonly Unit[], begins: (unit: Unit, place: number) => boolean): Unit[][] {
  const words: Unit[][] = []
  for (const [place, unit] of units.entries()) {
    if (unit.detached || begins(unit, place)) words.push([])
    words.at(-1)!.push(unit)
  }
  return words
}
