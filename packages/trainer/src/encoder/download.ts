import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { fail } from '#messages'
import { cachedFolder, defaultCacheDir, removeAbandoned, writeWhole } from './cache.ts'
import type { EncoderChoice } from './catalogue.ts'
import { CONFIG_FILE, folderArchitecture, folderTensors, TOKENIZER_FILE, tensorFor, WEIGHTS_FILE } from './folder.ts'
import { fetchFile, fetchRange, type Repository } from './hub.ts'
import { plainName, slotGroups } from './layout.ts'
import { byteLength, parseJson, readHeader, type StoredTensor, writeHeader } from './safetensors.ts'

export interface DownloadOptions {
  readonly cacheDir?: string
  /** The address of a Hugging Face mirror. The default is `HF_ENDPOINT`, or else Hugging Face itself. */
  readonly mirror?: string
  readonly signal?: AbortSignal
  /** Called only while weights are being downloaded, at most once for each hundredth of them. */
  onProgress?(doneBytes: number, totalBytes: number): void
}

/** Holds the commit of the first download, so that layers fetched later belong to the same weights. */
const REVISION_FILE = 'revision.txt'

function endpointOf(mirror: string | undefined): string {
  const address = (mirror || process.env.HF_ENDPOINT || 'https://huggingface.co').trim()
  const url = URL.canParse(address) ? new URL(address) : undefined
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) fail('encoder.badMirror')
  return (url.origin + url.pathname).replace(/\/+$/, '')
}

async function cacheJson(folder: string, repository: Repository, file: string) {
  if (existsSync(join(folder, file))) return
  const { bytes, commit } = await fetchFile(repository, file)
  // A hotel's or a campus's sign-in page must not end up in the cache.
  if (!parseJson(bytes)) fail('encoder.badReply', { host: new URL(repository.endpoint).host, file })
  if (commit && file === CONFIG_FILE) await writeWhole(join(folder, REVISION_FILE), commit)
  await writeWhole(join(folder, file), bytes)
}

/** Tensors in file order, with neighbours joined so that they take one request. */
function rangesOf(tensors: readonly StoredTensor[]) {
  const ranges: { start: number; end: number }[] = []
  for (const { start, end } of tensors) {
    const last = ranges.at(-1)
    if (last?.end === start) last.end = end
    else ranges.push({ start, end })
  }
  return ranges
}

async function hubTensors(repository: Repository): Promise<Map<string, StoredTensor>> {
  const listed = await readHeader((start, end) => buffer(fetchRange(repository, WEIGHTS_FILE, start, end)))
  if (!listed) fail('encoder.badReply', { host: new URL(repository.endpoint).host, file: WEIGHTS_FILE })
  return new Map(listed.map(tensor => [plainName(tensor.name), tensor]))
}

function progressCounter(total: number, onProgress: DownloadOptions['onProgress']) {
  let done = 0
  const hundredths = () => Math.floor((100 * done) / total)
  onProgress?.(0, total)
  return (bytes: number) => {
    const before = hundredths()
    done += bytes
    if (hundredths() > before) onProgress?.(done, total)
  }
}

/** Fetches whatever the cache lacks of this encoder and gives its folder. With nothing lacking, it makes no request. */
export async function downloadEncoder(choice: EncoderChoice, options: DownloadOptions): Promise<string> {
  const { name } = choice
  const folder = cachedFolder(options.cacheDir ?? defaultCacheDir(), name)
  const latest = { endpoint: endpointOf(options.mirror), name, revision: 'main', signal: options.signal }
  await cacheJson(folder, latest, CONFIG_FILE)
  const architecture = await folderArchitecture(folder, choice)
  const repository = { ...latest, revision: await readFile(join(folder, REVISION_FILE), 'utf8').catch(() => 'main') }
  await cacheJson(folder, repository, TOKENIZER_FILE)

  const cached = await folderTensors(folder, name)
  const lacking = slotGroups(architecture).filter(({ slots }) => !slots.every(slot => cached.has(slot.stored)))
  if (lacking.length === 0) return folder

  await removeAbandoned(folder)
  const available = await hubTensors(repository)
  const files = lacking.map(group => ({
    path: join(folder, `${group.name}.safetensors`),
    tensors: group.slots.map(slot => tensorFor(slot, available, name)).sort((a, b) => a.start - b.start),
  }))
  const total = files.flatMap(file => file.tensors).reduce((sum, tensor) => sum + byteLength(tensor), 0)
  const count = progressCounter(total, options.onProgress)
  async function* contentOf(tensors: readonly StoredTensor[]) {
    yield writeHeader(tensors)
    for (const { start, end } of rangesOf(tensors)) {
      for await (const chunk of fetchRange(repository, WEIGHTS_FILE, start, end)) {
        count(chunk.length)
        yield chunk
      }
    }
  }
  for (const { path, tensors } of files) await writeWhole(path, contentOf(tensors))
  return folder
}
