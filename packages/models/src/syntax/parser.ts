/**
 * Word segmentation, parts of speech and dependency trees, learned together: one BiLSTM over units finds the words,
 * and a second over those words feeds the tagger and a biaffine scorer of arcs.
 */
import { partsOfSpeech } from '#core'
import { type SyntaxFile, syntaxFeeds } from '#suggest'
import {
  add,
  addAll,
  concat,
  constant,
  div,
  equal,
  greater,
  type Indices,
  input,
  logSumExp,
  type Matrix,
  masked,
  matMul,
  mul,
  type Outputs,
  permute,
  quantizedTable,
  range,
  relu,
  reshape,
  softplus,
  sub,
  sum,
  type Tensor,
  toFloat,
  toOnnx,
  total,
  transpose,
  unsqueeze,
} from '#tensor'
import { inputsOf } from '../inputs.ts'
import { biLstm } from '../lstm.ts'
import type { Weights } from '../weights.ts'
import { roundedWeights } from './rounding.ts'

export interface ParserShape {
  /** A frozen vector for each of the tokenizer's pieces. */
  readonly vectors: Matrix
  /** How many features have a trained vector, and how many relations there are. */
  readonly features: number
  readonly relations: number
  /** How many treebanks it learns from. It follows the conventions of the first. */
  readonly treebanks: number
  /** Of each direction of the BiLSTMs, and of the layers after them. */
  readonly width: number
}

/** The longest sentence that can be trained on. */
export const longestLesson = { units: 112, words: 72 }

const featureWidth = 32

/** Signed distances from a word to its head fall in the classes between these. The root's is 0. */
const distanceEdges = [0.5, 1.5, 2.5, 3.5, 5.5, 8.5, 14.5].flatMap(edge => [-edge, edge])

const units = inputsOf(syntaxFeeds.unitInputs)
const words = inputsOf(syntaxFeeds.wordInputs)
const { heads } = inputsOf(syntaxFeeds.headInputs)

/** What is taught besides the heads. The relation of a root is -1. */
const answers = inputsOf({
  begins: ['int32', 'rows', 'units'],
  tags: ['int32', 'rows', 'words'],
  relations: ['int32', 'rows', 'words'],
  treebank: ['int32', 'rows', 1],
} as const)

const oneHot = (indices: Indices, count: number | string) => equal(unsqueeze(indices, -1), range(count))

/** Adds up the last axis but one. */
const summed = (x: Tensor) => reshape(sum(x, -2), x.shape.toSpliced(-2, 1))

function segment(weights: Weights, { vectors, features, width }: ParserShape, convention: Tensor) {
  const pretrained = summed(quantizedTable(vectors, 'vectors')(units.pieces))
  const learned = summed(weights.embed('unit.features', units.unitFeatures, features + 1, featureWidth))
  const described = [weights.dropout('unit', concat([pretrained, learned], 2)), units.traits]
  const x = concat([...described, mul(unsqueeze(units.unitMask, -1), convention)], 2)
  const read = biLstm(weights, 'unit.lstm', x, units.unitMask, width, longestLesson.units)
  const unitStates = concat([weights.dropout('unit.states', read), weights.dropout('unit.vectors', pretrained)], 2)
  return { unitStates, begins: weights.linear('begins', relu(weights.linear('begins.hidden', unitStates, 32)), 1) }
}

/** How much each word likes a head at each distance, as [rows, word, head]. */
function distanceScores(weights: Weights, dependents: Tensor): Tensor {
  const places = toFloat(range('words'))
  const distances = unsqueeze(sub(places, unsqueeze(places, 1)), 1)
  const beyond = greater(distances, constant('float32', [distanceEdges.length, 1], Float32Array.from(distanceEdges)))
  const liking = weights.linear('arc.distance', dependents, distanceEdges.length)
  return permute(matMul(permute(liking, [1, 0, 2]), beyond), [1, 0, 2])
}

function attach(weights: Weights, { features, width }: ParserShape, unitStates: Tensor) {
  const layer = (name: string, x: Tensor) => weights.dropout(name, relu(weights.linear(name, x, width)))
  const ends = [words.firstUnit, words.lastUnit].map(place => matMul(oneHot(place, 'units'), unitStates))
  const learned = weights.embed('word.features', words.wordFeature, features + 1, featureWidth)
  const pooled = weights.dropout('word', weights.linear('word', concat([...ends, learned], 2), 1.5 * width))
  const read = biLstm(weights, 'word.lstm', pooled, words.wordMask, width, longestLesson.words)
  const wordStates = concat([weights.dropout('word.states', read), pooled], 2)
  const [dependents, governors] = [layer('arc.dependent', wordStates), layer('arc.head', wordStates)]
  const biaffine = matMul(weights.linear('arc.biaffine', dependents, width), transpose(governors))
  const asRoot = mul(oneHot(range('words'), 'words'), weights.linear('arc.root', dependents, 1))
  return {
    wordStates,
    tags: weights.linear('tags', wordStates, partsOfSpeech.length),
    arcs: masked(addAll(biaffine, distanceScores(weights, dependents), asRoot), unsqueeze(words.wordMask, 1)),
  }
}

function label(weights: Weights, { relations, width }: ParserShape, wordStates: Tensor) {
  const ofHead = matMul(oneHot(heads, 'words'), weights.project('relation.head', wordStates, width))
  const pair = relu(add(weights.linear('relation.dependent', wordStates, width), ofHead))
  return { relations: weights.linear('relations', weights.dropout('relation', pair), relations) }
}

/** An answer of -1 teaches nothing. */
function crossEntropy(scores: Tensor, answer: Indices): Tensor {
  const chosen = mul(oneHot(answer, scores.shape[2]!), unsqueeze(words.wordMask, -1))
  return total(mul(chosen, sub(logSumExp(scores, 2), scores)))
}

/** Per word. Besides the graphs' own inputs it takes the right `begins`, `tags` and `relations`, and the `treebank`. */
export function parserLoss(weights: Weights, shape: ParserShape): Tensor {
  const { unitStates, begins } = segment(weights, shape, oneHot(answers.treebank, shape.treebanks))
  const { wordStates, tags, arcs } = attach(weights, shape, unitStates)
  const boundary = reshape(begins, units.unitMask.shape)
  const losses = addAll(
    total(mul(sub(softplus(boundary), mul(boundary, toFloat(answers.begins))), units.unitMask)),
    crossEntropy(tags, answers.tags),
    crossEntropy(arcs, heads),
    crossEntropy(label(weights, shape, wordStates).relations, answers.relations),
  )
  return div(losses, total(words.wordMask))
}

/** The graphs for inference, with their matrices stored in 8 bits. */
export function parserGraphs(weights: Weights, shape: ParserShape): SyntaxFile['graphs'] {
  const handedOn = (name: string, like: Tensor) => input(name, 'float32', like.shape)
  const first = constant('float32', [shape.treebanks], new Float32Array(shape.treebanks).fill(1, 0, 1))
  const segmented = segment(weights, shape, first)
  const attached = attach(weights, shape, handedOn('unitStates', segmented.unitStates))
  const labelled = label(weights, shape, handedOn('wordStates', attached.wordStates))
  const graphOf = (outputs: Outputs) => toOnnx(outputs, { replace: roundedWeights(outputs) })
  return { segment: graphOf(segmented), attach: graphOf(attached), label: graphOf(labelled) }
}
