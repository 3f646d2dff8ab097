import { Readable } from 'node:stream'
import type { FileEntry } from '@zip.js/zip.js'
import { fail, ProblemError, problem } from '#messages'
import { LIMITS } from './options.ts'
import { checkSize, decodeBytes, firstBytes, megabytes, type Source } from './source.ts'
import type { OutputFile } from './writer.ts'

/** Real text packs to a twentieth at best; a zip bomb packs to a thousandth. */
const MAX_RATIO = 200

export const isZip = (head: Uint8Array) => head[0] === 0x50 && head[1] === 0x4b && head[2]! < 6 && head[3]! < 7

const broken = (error: unknown) =>
  error instanceof ProblemError ? error : new ProblemError(problem('zip.broken', { reason: (error as Error).message }))

/** What `write` puts into its stream, and then its failure if it has one. To stop reading makes it fail, unheard. */
async function* written(write: (sink: WritableStream<Uint8Array>) => Promise<unknown>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>()
  const reader = readable.getReader()
  const stop = () => reader.cancel().catch(() => undefined)
  const outcome = write(writable)
  outcome.catch(stop)
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value
    await outcome
  } finally {
    await stop()
  }
}

/** The library refuses an entry that unpacks to more than its stated size. */
async function* unpacked(entry: FileEntry): AsyncGenerator<Uint8Array> {
  try {
    yield* written(sink => entry.getData(sink, { checkSignature: true, useWebWorkers: false }))
  } catch (error) {
    throw broken(error)
  }
}

/** Windows writes names in the system's encoding and does not say which, so they are decoded together. */
async function namesOf(entries: readonly FileEntry[]): Promise<string[]> {
  if (entries.every(entry => entry.filenameUTF8)) return entries.map(entry => entry.filename)
  const unmarked = entries.filter(entry => !entry.filenameUTF8)
  const raw = unmarked.map(entry => Buffer.from([...entry.rawFilename.filter(byte => byte !== 0x0a), 0x0a]))
  const decoded = (await decodeBytes(Buffer.concat(raw))).split('\n')
  let next = 0
  return entries.map(entry => (entry.filenameUTF8 ? entry.filename : decoded[next++]!))
}

/** The files in a zip, in order of name. One that would unpack to too much is refused before any is read. */
export async function zipEntries(source: Source): Promise<Source[]> {
  checkSize(source.size, LIMITS.archiveBytes)
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js')
  const bytes = await firstBytes(source, source.size)
  const zip = new ZipReader(new Uint8ArrayReader(bytes), {
    // Some spreadsheet libraries write headers that disagree with the directory in harmless ways.
    strictness: 'tolerant',
  })
  const allowed = Math.min(LIMITS.fileBytes, Math.max(LIMITS.pieceBytes, source.size * MAX_RATIO))
  const entries: FileEntry[] = []
  let total = 0
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      if (entry.directory) continue
      if (entry.encrypted) fail('zip.encrypted')
      total += entry.uncompressedSize
      if (total > allowed) fail('zip.bomb', { limit: megabytes(allowed) })
      if (entries.push(entry) > LIMITS.archiveFiles) fail('zip.tooManyFiles', { limit: LIMITS.archiveFiles })
    }
  } catch (error) {
    throw broken(error)
  }
  const names = await namesOf(entries)
  return entries
    .map((entry, i) => ({ entry, path: names[i]!.replaceAll('\\', '/') }))
    .filter(({ path }) => !/(^|\/)(\.(?!rels$)[^./]|__MACOSX\/)/.test(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ entry, path }) => ({
      name: `${source.name}/${path}`,
      size: entry.uncompressedSize,
      incidental: true,
      archive: source.name,
      open: () => unpacked(entry),
    }))
}

/**
 * The XML parts of an XLSX or DOCX file, packed afresh. The libraries that parse these files unpack without a limit,
 * so they are given only what has been measured here.
 */
export async function checkedArchive(
  source: Source,
  limit: number,
  check?: (part: Uint8Array) => void,
): Promise<Buffer> {
  if (!isZip(await firstBytes(source, 4))) fail('office.notZip')
  const parts = (await zipEntries(source)).filter(part => /\.(xml|rels)$/i.test(part.name))
  if (parts.reduce((sum, part) => sum + part.size, 0) > limit) fail('zip.bomb', { limit: megabytes(limit) })
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } = await import('@zip.js/zip.js')
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level: 0, dataDescriptor: false })
  for (const part of parts) {
    const bytes = await firstBytes(part, part.size)
    check?.(bytes)
    const content = new Uint8ArrayReader(bytes)
    await zip.add(part.name.slice(source.name.length + 1), content).catch(error => Promise.reject(broken(error)))
  }
  return Buffer.from(await zip.close())
}

async function* bytesOf(pieces: AsyncIterable<string | Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) yield typeof piece === 'string' ? new TextEncoder().encode(piece) : piece
}

/** A zip of the files, made no faster than it is read. Streamed files are Zip64 unless that is turned off. */
export async function* zipped(
  files: AsyncIterable<OutputFile>,
  options: { zip64?: false } = {},
): AsyncGenerator<Uint8Array> {
  const { Uint8ArrayReader, ZipWriter } = await import('@zip.js/zip.js')
  yield* written(async sink => {
    const zip = new ZipWriter(sink, { useWebWorkers: false, ...options })
    for await (const { name, content } of files) {
      if (typeof content === 'string') await zip.add(name, new Uint8ArrayReader(new TextEncoder().encode(content)))
      else await zip.add(name, Readable.toWeb(Readable.from(bytesOf(content))) as ReadableStream)
    }
    await zip.close()
  })
}
