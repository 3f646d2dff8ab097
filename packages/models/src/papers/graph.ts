/** A sentence's words and dependency tree as matrices, and convolution over them. */
import { parseInputs } from '#suggest'
import { type Dim, div, equal, matMul, maximum, range, sqrt, sum, type Tensor, transpose, unsqueeze } from '#tensor'
import { inputsOf } from '../inputs.ts'

export const identity = (size: Dim) => equal(unsqueeze(range(size), 1), range(size))

export function syntaxMatrices() {
  const { wordOf, headOf } = inputsOf(parseInputs)
  const governs = equal(unsqueeze(range('words'), 1), unsqueeze(headOf, 1))
  return {
    /** [windows, words, length]: 1 where a token belongs to a word. */
    members: equal(unsqueeze(range('words'), 1), unsqueeze(wordOf, 1)),
    /** [windows, words, words]: 1 where either word depends on the other. */
    dependencies: maximum(governs, transpose(governs)),
  }
}

/** D^-1/2 A D^-1/2, where D holds the sums of A's rows. A node without edges stays without. */
export function normalised(adjacency: Tensor): Tensor {
  const root = sqrt(maximum(sum(adjacency, -1), 1))
  return div(div(adjacency, root), transpose(root))
}

/** The mean of each word's tokens. */
export const poolWords = (members: Tensor, tokens: Tensor) => div(matMul(members, tokens), maximum(sum(members, -1), 1))
