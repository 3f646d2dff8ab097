import { getDecoder } from 'iconv-lite'
import { fail, type Place, type Problem, ProblemError, problem } from '#messages'
import { LIMITS } from './options.ts'

/** A file to read. */
export interface Source {
  /** Its path as the user knows it, with `/` between folders. */
  readonly name: string
  /** In bytes. */
  readonly size: number
  /** It was found in a folder or a zip, so it is passed over if it is no corpus file. */
  readonly incidental?: boolean
  /** The zip that it is in. */
  readonly archive?: string
  /** May be called more than once, and starts from the beginning each time. */
  open(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>
}

export function sourceOf(name: string, content: string | Uint8Array): Source {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content
  return { name, size: bytes.length, open: () => [bytes] }
}

/** A source with its encoding settled. */
export interface TextFile extends Pick<Source, 'name' | 'size' | 'archive'> {
  readonly encoding: string
  /** The start of the text, to recognise the format by. */
  readonly head: string
  chunks(): AsyncIterable<string>
}

export const placed = (found: Problem, place: Place): Problem => ({ ...place, ...found })

export const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20)

export const checkSize = (bytes: number, limit: number) =>
  bytes > limit ? fail('file.tooLarge', { limit: megabytes(limit) }) : undefined

const HEAD_BYTES = 200_000

/** Offering the detector every encoding that it knows makes it misjudge short files. */
const LIKELY_ENCODINGS = [
  ...['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be'],
  ...['gb18030', 'big5hkscs', 'cp932', 'cp949', 'windows-1252', 'windows-1251'],
]

/** The first `count` bytes, or all of a shorter source. */
export async function firstBytes(source: Source, count: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let length = 0
  for await (const chunk of source.open()) {
    chunks.push(chunk)
    length += chunk.length
    if (length >= count) break
  }
  const bytes = Buffer.concat(chunks, Math.min(length, count))
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
}

/** A source is opened several times to tell its format, which for a small one costs more than reading it. */
export async function heldIfSmall(source: Source): Promise<Source> {
  if (source.size >= HEAD_BYTES) return source
  const bytes = await firstBytes(source, HEAD_BYTES)
  return bytes.length < HEAD_BYTES ? { ...source, open: () => [bytes] } : source
}

async function detectEncoding(head: Uint8Array): Promise<string> {
  const { detect } = await import('jschardet')
  const { encoding } = detect(head, { detectEncodings: LIKELY_ENCODINGS })
  // What follows an ASCII start is checked as it is decoded.
  return (encoding ?? 'ascii').toLowerCase().replace(/^(ascii|utf-8-sig)$/, 'utf-8')
}

export async function openText(source: Source, chosenEncoding?: string): Promise<TextFile> {
  const head = await firstBytes(source, HEAD_BYTES)
  const encoding = chosenEncoding ?? (await detectEncoding(head))
  const decoder = () => {
    try {
      return getDecoder(encoding, { fatal: true })
    } catch {
      return fail('encoding.unknown', { encoding })
    }
  }
  const decoded = (decode: () => string | undefined) => {
    try {
      return decode() ?? ''
    } catch (error) {
      throw error instanceof ProblemError ? error : new ProblemError(problem('encoding.wrong', { encoding }))
    }
  }
  return {
    name: source.name,
    size: source.size,
    archive: source.archive,
    encoding,
    head: decoded(() => decoder().write(head)),
    async *chunks() {
      const stream = decoder()
      for await (const bytes of source.open()) yield decoded(() => stream.write(bytes))
      yield decoded(() => stream.end())
    },
  }
}

export async function wholeText(file: TextFile): Promise<string> {
  checkSize(file.size, LIMITS.pieceBytes)
  let text = ''
  for await (const chunk of file.chunks()) text += chunk
  return text
}

export const decodeBytes = async (bytes: Uint8Array) => wholeText(await openText(sourceOf('', bytes)))

export interface Line {
  /** Counts from 1. */
  readonly line: number
  readonly text: string
}

export function checkPiece(length: number, line: number) {
  if (length > LIMITS.pieceBytes)
    throw new ProblemError(placed(problem('line.tooLong', { limit: megabytes(LIMITS.pieceBytes) }), { line }))
}

export async function* linesOf(file: TextFile): AsyncGenerator<Line> {
  let line = 1
  let unfinished = ''
  let carried = ''
  for await (const next of file.chunks()) {
    // A CR at the end of a chunk may be half of a CRLF.
    const joined = carried + next
    carried = joined.endsWith('\r') ? '\r' : ''
    const parts = joined.slice(0, joined.length - carried.length).split(/(\r\n|\n|\r)/)
    for (let i = 1; i < parts.length; i += 2) {
      yield { line: line++, text: unfinished + parts[i - 1] }
      unfinished = ''
    }
    unfinished += parts.at(-1)
    checkPiece(unfinished.length, line)
  }
  if (unfinished) yield { line, text: unfinished }
}
