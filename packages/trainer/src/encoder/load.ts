import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { fail } from '#messages'
import type { EncoderChoice } from './catalogue.ts'
import type { EncoderConfig } from './config.ts'
import { type DownloadOptions, downloadEncoder } from './download.ts'
import {
  folderArchitecture,
  folderTensors,
  readEncoderFile,
  readRange,
  TOKENIZER_FILE,
  tensorFor,
  WEIGHTS_FILE,
} from './folder.ts'
import { slotGroups } from './layout.ts'
import { numberTypes } from './safetensors.ts'

export interface Weight {
  readonly shape: number[]
  readonly data: Float32Array
}

export interface Encoder {
  readonly name: string
  readonly config: EncoderConfig
  readonly tokenizerJson: string
  /**
   * - `words` [vocabulary, E] and `positions` [maxTokens, E], which start at the first token and include its type
   * - `embedding.norm.{scale,bias}`, then `embedding.project.{weight,bias}` if E is not the width
   * - `layer.N.{query,key,value,attended,expand,contract}.{weight,bias}`, with weights as [outputs, inputs]
   * - `layer.N.{attentionNorm,outputNorm}.{scale,bias}`
   */
  readonly weights: Map<string, Weight>
}

const HUB_NAME = /^\w[\w.-]{0,95}(?:\/\w[\w.-]{0,95})?$/

async function folderOf(choice: EncoderChoice, options: DownloadOptions): Promise<string> {
  const { name } = choice
  if (statSync(name, { throwIfNoEntry: false })?.isDirectory()) return name
  return HUB_NAME.test(name) ? downloadEncoder(choice, options) : fail('encoder.noFolder', { name })
}

async function locate(choice: EncoderChoice, options: DownloadOptions) {
  const { name } = choice
  const folder = await folderOf(choice, options)
  const architecture = await folderArchitecture(folder, choice)
  const tokenizerJson = new TextDecoder().decode(await readEncoderFile(folder, TOKENIZER_FILE, name))
  const stored = await folderTensors(folder, name)
  if (stored.size === 0) fail('encoder.missingFile', { name, file: WEIGHTS_FILE })
  const slots = slotGroups(architecture).flatMap(group => group.slots)
  return {
    architecture,
    tokenizerJson,
    tensors: new Map(slots.map(slot => [slot.name, tensorFor(slot, stored, name)])),
  }
}

/** Every input is one segment, so the first token type is a constant that the positions can carry. */
function plainPositions({ shape, data }: Weight, firstPosition: number, tokenTypes: Weight | undefined): Weight {
  const [rows, width] = shape as [number, number]
  return {
    shape: [rows - firstPosition, width],
    data: data.subarray(firstPosition * width).map((value, i) => value + (tokenTypes?.data[i % width] ?? 0)),
  }
}

/** From a folder if `name` is one, and otherwise from Hugging Face through the cache. */
export async function loadEncoder(choice: EncoderChoice, options: DownloadOptions = {}): Promise<Encoder> {
  const { architecture, tokenizerJson, tensors } = await locate(choice, options)
  const weights = new Map<string, Weight>()
  for (const [name, { path, dtype, shape, start, end }] of tensors) {
    options.signal?.throwIfAborted()
    const { buffer } = await readRange(path, start, end)
    weights.set(name, { shape: [...shape], data: numberTypes.get(dtype)!.toFloat32(buffer) })
  }
  const { config, firstPosition } = architecture
  weights.set('positions', plainPositions(weights.get('positions')!, firstPosition, weights.get('tokenTypes')))
  weights.delete('tokenTypes')
  return { name: choice.name, config, tokenizerJson, weights }
}

const SAMPLED_BYTES = 4096

/**
 * Identifies what `loadEncoder` would give, from the config, the tokenizer and the opening of every weight. It is the
 * same on every machine, by name or from a folder. Downloads the encoder if need be.
 */
export async function encoderFingerprint(choice: EncoderChoice, options: DownloadOptions = {}): Promise<string> {
  const { architecture, tokenizerJson, tensors } = await locate(choice, options)
  const hash = createHash('sha256').update(JSON.stringify(architecture)).update(tokenizerJson)
  for (const { path, start, end } of tensors.values()) {
    hash.update(await readRange(path, start, Math.min(end, start + SAMPLED_BYTES)))
  }
  return hash.digest('hex')
}
