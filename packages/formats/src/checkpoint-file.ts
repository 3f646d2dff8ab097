/** A checkpoint as one file: a zip of its folder, with `manifest.json` and each part in `parts/` under its hash. */
import { createHash } from 'node:crypto'
import { openAsBlob } from 'node:fs'
import type { FileEntry } from '@zip.js/zip.js'
import { fail, ProblemError, problem } from '#messages'
import { type Manifest, type Part, parseManifest, type ReadPart } from '#suggest'
import { megabytes } from './source.ts'
import type { OutputFile } from './writer.ts'
import { zipped } from './zip.ts'

/** All parts together, unpacked. */
export const MAX_CHECKPOINT_BYTES = 2000 * 2 ** 20
const MAX_MANIFEST_BYTES = 32 * 2 ** 20
const MAX_ENTRIES = 200

export const partsIn = (manifest: Manifest): Part[] => [
  ...new Map(Object.values(manifest.parts).map(part => [part.hash, part])).values(),
]

export function checkpointFile(manifest: Manifest, open: (part: Part) => AsyncIterable<Uint8Array>) {
  async function* files(): AsyncGenerator<OutputFile> {
    yield { name: 'manifest.json', content: `${JSON.stringify(manifest, null, 1)}\n` }
    for (const part of partsIn(manifest)) yield { name: `parts/${part.hash}`, content: open(part) }
  }
  return zipped(files(), { zip64: false })
}

/**
 * An ONNX tensor can name a file to read its values from, under the protobuf string "location". Ours never do. The
 * byte before the string is the last of its length, which is 0 if the length is padded.
 */
const namesOtherFiles = (bytes: Buffer) => ['\x08location', '\x00location'].some(key => bytes.includes(key))

/** Entries are only ever read into memory, so their names lead nowhere. `read` checks each part's size and hash. */
export async function openCheckpointFile(path: string): Promise<{ manifest: Manifest; read: ReadPart }> {
  const { BlobReader, Uint8ArrayWriter, ZipReader } = await import('@zip.js/zip.js')
  const entries = new Map<string, FileEntry>()
  const unpack = async (entry: FileEntry) => {
    const bytes = await entry.getData(new Uint8ArrayWriter(), { useWebWorkers: false })
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  async function readManifest() {
    let count = 0
    for await (const entry of new ZipReader(new BlobReader(await openAsBlob(path))).getEntriesGenerator()) {
      if (++count > MAX_ENTRIES) fail('checkpoint.notCheckpointFile')
      // Someone who zips the folder gets its name in front of every entry.
      if (!entry.directory) entries.set(entry.filename.split(/[/\\]/).at(-1)!, entry)
    }
    const entry = entries.get('manifest.json')
    if (!entry || entry.uncompressedSize > MAX_MANIFEST_BYTES) fail('checkpoint.notCheckpointFile')
    return parseManifest(JSON.parse((await unpack(entry)).toString()))
  }
  const manifest = await readManifest().catch(error => {
    throw error instanceof ProblemError ? error : new ProblemError(problem('checkpoint.notCheckpointFile'))
  })
  if (partsIn(manifest).reduce((sum, part) => sum + part.bytes, 0) > MAX_CHECKPOINT_BYTES)
    fail('file.tooLarge', { limit: megabytes(MAX_CHECKPOINT_BYTES) })

  async function read({ hash, bytes: size }: Part) {
    const entry = entries.get(hash)
    const bytes = entry?.uncompressedSize === size ? await unpack(entry).catch(() => undefined) : undefined
    if (!bytes || createHash('sha256').update(bytes).digest('hex') !== hash) fail('checkpoint.damagedPart', { hash })
    return namesOtherFiles(bytes) ? fail('checkpoint.outsideFile') : bytes
  }
  return { manifest, read }
}
