/** Small frozen vectors for the parser, from a pretrained encoder's table of pieces. */
import { seededRandom } from '#core'
import { add, constant, div, type Matrix, matMul, mul, sqrt, sub, sum, type Tensor, transpose } from '#tensor'
import { createTokenizer } from '#text'
import { compute } from '../device.ts'
import type { Encoder } from '../encoder/index.ts'

export interface PieceVectors {
  /** The text of a `tokenizer.json`, whose ids number the rows of `vectors`. */
  readonly tokenizer: string
  readonly vectors: Matrix
}

export interface VectorOptions {
  readonly width: number
  /** The vectors keep what tells the pieces of these texts apart. */
  readonly texts: readonly string[]
  /** Pieces that it spells alike, such as a traditional and a simplified character, share a vector. */
  fold(piece: string): string
}

/** A Han character never continues a word, and the rest are placeholders or scripts that no treebank here shows. */
const UNUSED = /^##\p{sc=Han}|^\[unused|[^\p{sc=Han}\p{sc=Latin}\p{sc=Common}]/u

const ROUNDS = 12

/** Gram and Schmidt's method, on the rows. */
function orthonormalize({ rows, columns, data }: Matrix): void {
  const row = (i: number) => data.subarray(i * columns, (i + 1) * columns)
  const dot = (a: Float32Array, b: Float32Array) => a.reduce((all, value, i) => all + value * b[i]!, 0)
  for (let i = 0; i < rows; i++) {
    const own = row(i)
    for (let earlier = 0; earlier < i; earlier++) {
      const other = row(earlier)
      const shared = dot(own, other)
      for (let at = 0; at < columns; at++) own[at]! -= shared * other[at]!
    }
    const length = Math.sqrt(dot(own, own))
    own.set(own.map(value => value / length))
  }
}

const evaluate = async (value: Tensor) => (await compute({ value })).value!.data

/** The principal axes of the centred rows of `sample`, as [width, columns], by subspace iteration. */
async function principalAxes(sample: Tensor, columns: number, width: number): Promise<Tensor> {
  const covariance = constant('float32', [columns, columns], await evaluate(matMul(transpose(sample), sample)))
  const random = seededRandom(1)
  const start = new Float32Array(width * columns).map(() => random() - 0.5)
  let axes: Tensor = constant('float32', [width, columns], start)
  for (let round = 0; round < ROUNDS; round++) {
    const data = await evaluate(matMul(axes, covariance))
    orthonormalize({ rows: width, columns, data })
    axes = constant('float32', [width, columns], data)
  }
  return axes
}

/** Scales each row to the given length. */
const scaled = (x: Tensor, length: number) => mul(div(x, sqrt(add(sum(mul(x, x), 1), 1e-12))), length)

/** The encoder's tokenizer must be a WordPiece one. */
export async function pieceVectors(encoder: Encoder, { width, texts, fold }: VectorOptions): Promise<PieceVectors> {
  const { normalizer, model } = JSON.parse(encoder.tokenizerJson)
  const original = new Map<string, number>(Object.entries(model.vocab))
  const newIds = new Map<number, number>()
  const vocab = [...original].flatMap(([piece, own]) => {
    if (UNUSED.test(piece)) return []
    const id = original.get(fold(piece)) ?? own
    if (!newIds.has(id)) newIds.set(id, newIds.size)
    return [[piece, newIds.get(id)]]
  })
  const tokenizer = JSON.stringify({ normalizer, model: { vocab: Object.fromEntries(vocab) } })

  const words = encoder.weights.get('words')!
  const columns = words.shape[1]!
  function rowsOf(ids: readonly number[]): Tensor {
    const data = new Float32Array(ids.length * columns)
    for (const [i, id] of ids.entries()) data.set(words.data.subarray(id * columns, (id + 1) * columns), i * columns)
    return scaled(constant('float32', [ids.length, columns], data), 1)
  }
  const seen = [...new Set(createTokenizer(encoder.tokenizerJson).encode(texts.join('\n')).ids)]
  const sample = rowsOf(seen)
  const mean = div(sum(sample, 0), seen.length)
  const axes = await principalAxes(sub(sample, mean), columns, width)
  const projected = matMul(sub(rowsOf([...newIds.keys()]), mean), transpose(axes))
  const data = await evaluate(scaled(projected, Math.sqrt(width) / 2))
  return { tokenizer, vectors: { rows: newIds.size, columns: width, data } }
}
