import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { seededRandom } from '#core'
import { readArchitecture } from '../src/encoder/config.ts'
import { slotGroups } from '../src/encoder/layout.ts'
import { writeHeader } from '../src/encoder/safetensors.ts'

export interface TinyEncoderOptions {
  readonly family?: 'bert' | 'roberta' | 'distilbert' | 'electra'
  readonly width?: number
  readonly layers?: number
  readonly heads?: number
  readonly maxTokens?: number
  readonly seed?: number
  /** How strongly the layers stir the words. The default is weak enough for heads over frozen weights to learn. */
  readonly gain?: number
}

const SPECIAL_TOKENS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]']

/** Every character and ASCII word of the texts is a token. */
function tinyTokenizer(texts: readonly string[]) {
  const all = texts.join('\n').toLowerCase()
  const characters = [...new Set(all.match(/\S/gu))].sort()
  const words = [...new Set(all.match(/[a-z\d]{2,}/g))].sort()
  const continuations = characters.filter(character => /[a-z\d]/.test(character)).map(character => `##${character}`)
  const pieces = [...SPECIAL_TOKENS, ...characters, ...words, ...continuations]
  return {
    normalizer: { type: 'BertNormalizer', lowercase: true, strip_accents: false },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    model: { type: 'WordPiece', vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])) },
  }
}

function tinyConfig(vocabulary: number, options: TinyEncoderOptions) {
  const { family = 'bert', width = 32, layers = 2, heads = 2, maxTokens = 128 } = options
  const shared = { model_type: family, vocab_size: vocabulary, pad_token_id: 0 }
  if (family === 'distilbert') {
    const sizes = { dim: width, n_layers: layers, n_heads: heads, hidden_dim: 2 * width }
    return { ...shared, ...sizes, max_position_embeddings: maxTokens }
  }
  return {
    ...shared,
    hidden_size: width,
    num_hidden_layers: layers,
    num_attention_heads: heads,
    intermediate_size: 2 * width,
    max_position_embeddings: maxTokens + (family === 'roberta' ? 1 : 0),
    ...(family === 'electra' && { embedding_size: width / 2 }),
  }
}

function spreadOf(name: string, shape: readonly number[], gain = 0.8): number {
  if (name === 'words') return 1
  return name.endsWith('.weight') ? gain / Math.sqrt(shape[1]!) : 0.1
}

/** Writes an encoder folder with seeded random weights and a vocabulary that covers `texts`. Gives `dir` back. */
export async function writeTinyEncoder(dir: string, texts: readonly string[], options: TinyEncoderOptions = {}) {
  const tokenizer = tinyTokenizer(texts)
  const config = tinyConfig(Object.keys(tokenizer.model.vocab).length, options)
  const random = seededRandom(options.seed ?? 1)
  const slots = slotGroups(readArchitecture(config, { name: dir })).flatMap(group => group.slots)
  const tensors = slots.map(({ name, stored, shape: sizes }) => {
    const shape = sizes.map(size => size ?? 2)
    const centre = name.endsWith('.scale') ? 1 : 0
    const spread = spreadOf(name, shape, options.gain)
    const length = shape.reduce((product, size) => product * size)
    const data = Float32Array.from({ length }, () => centre + spread * (2 * random() - 1))
    return { name: stored, dtype: 'F32', shape, start: 0, end: data.byteLength, data }
  })
  await mkdir(dir, { recursive: true })
  await writeFile(join(dir, 'config.json'), JSON.stringify(config))
  await writeFile(join(dir, 'tokenizer.json'), JSON.stringify(tokenizer))
  await writeFile(join(dir, 'model.safetensors'), [writeHeader(tensors), ...tensors.map(({ data }) => data)])
  return dir
}
