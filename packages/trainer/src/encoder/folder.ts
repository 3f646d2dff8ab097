import { open, readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { fail } from '#messages'
import type { EncoderChoice } from './catalogue.ts'
import { type Architecture, readArchitecture } from './config.ts'
import { plainName, type Slot } from './layout.ts'
import { byteLength, numberTypes, parseJson, readHeader, type StoredTensor } from './safetensors.ts'

export const CONFIG_FILE = 'config.json'
export const TOKENIZER_FILE = 'tokenizer.json'
export const WEIGHTS_FILE = 'model.safetensors'

export interface TensorOnDisk extends StoredTensor {
  readonly path: string
}

/** The bytes have a buffer to themselves, so that it can be viewed as numbers. */
export async function readRange(path: string, start: number, end: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(end - start)
  const file = await open(path)
  try {
    let filled = 0
    while (filled < bytes.length) {
      const { bytesRead } = await file.read(bytes, filled, bytes.length - filled, start + filled)
      if (bytesRead === 0) break
      filled += bytesRead
    }
    return bytes.subarray(0, filled)
  } finally {
    await file.close()
  }
}

/** `name` is the encoder as the user gave it, here and below. */
export const readEncoderFile = (folder: string, file: string, name: string): Promise<Buffer> =>
  readFile(join(folder, file)).catch(error =>
    error.code === 'ENOENT' ? fail('encoder.missingFile', { name, file }) : Promise.reject(error),
  )

export const folderArchitecture = async (folder: string, choice: EncoderChoice): Promise<Architecture> =>
  readArchitecture(parseJson(await readEncoderFile(folder, CONFIG_FILE, choice.name)), choice)

/** By plain name, from all of the folder's safetensors files: a whole model, its shards, or our cache's groups. */
export async function folderTensors(folder: string, name: string): Promise<Map<string, TensorOnDisk>> {
  const tensors = new Map<string, TensorOnDisk>()
  // macOS leaves a hidden twin of each file on the drives that people carry to offline sites.
  const files = (await readdir(folder)).filter(file => file.endsWith('.safetensors') && !file.startsWith('.'))
  for (const file of files.sort()) {
    const path = join(folder, file)
    const { size } = await stat(path)
    const listed = await readHeader((start, end) => readRange(path, start, end))
    if (!listed?.every(({ end }) => end <= size)) fail('encoder.damaged', { name, file: path })
    for (const tensor of listed) tensors.set(plainName(tensor.name), { ...tensor, path })
  }
  return tensors
}

/** The tensor for a slot, checked against the config. */
export function tensorFor<Tensor extends StoredTensor>(slot: Slot, tensors: Map<string, Tensor>, name: string): Tensor {
  const mismatch = () => fail('encoder.wrongWeights', { name, weight: slot.stored })
  const tensor = tensors.get(slot.stored) ?? mismatch()
  const { bytes } = numberTypes.get(tensor.dtype) ?? fail('encoder.unsupported', { name, feature: tensor.dtype })
  const { shape } = tensor
  const fits =
    shape.length === slot.shape.length && shape.every((size, i) => size > 0 && size === (slot.shape[i] ?? size))
  return fits && byteLength(tensor) === shape.reduce((product, size) => product * size, bytes) ? tensor : mismatch()
}
