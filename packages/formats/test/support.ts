import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter, type ZipWriterAddDataOptions } from '@zip.js/zip.js'
import { indexMarks, indexText, type Mark, type NodeMark, type Schema } from '#core'
import {
  type DocumentRecord,
  fileTypeOf,
  Losses,
  nameOf,
  type ReadOptions,
  readCorpus,
  type Source,
  sourceOf,
  type WriteFormat,
  type WriteOptions,
  writeCorpus,
} from '#formats'
import type { Problem } from '#messages'

type Files = Record<string, string | Uint8Array>

export async function readSources(sources: readonly Source[], options?: ReadOptions) {
  const read = {
    records: [] as DocumentRecord[],
    problems: [] as Problem[],
    notes: [] as Problem[],
    schemas: [] as Schema[],
    formats: [] as string[],
  }
  for await (const item of readCorpus(sources, options)) {
    if (item.kind === 'record') read.records.push(item.record)
    else if (item.kind === 'schema') read.schemas.push(item.schema)
    else if (item.kind === 'file') read.formats.push(item.format)
    else read[item.kind === 'note' ? 'notes' : 'problems'].push(item.problem)
  }
  return read
}

export const read = (files: Files, options?: ReadOptions) =>
  readSources(
    Object.entries(files).map(([name, content]) => sourceOf(name, content)),
    options,
  )

export const lines = (...objects: readonly unknown[]) => objects.map(object => `${JSON.stringify(object)}\n`).join('')

export const readLines = (objects: readonly unknown[], options?: ReadOptions) =>
  read({ 'in.jsonl': lines(...objects) }, options)

export async function write(format: WriteFormat, records: readonly DocumentRecord[], options: WriteOptions = {}) {
  const losses = new Losses()
  const pieces: Uint8Array[] = []
  for await (const piece of writeCorpus(format, records, { ...options, losses })) pieces.push(Buffer.from(piece))
  const bytes = Buffer.concat(pieces)
  const lost = Object.fromEntries(losses.list().map(({ code, values }) => [code.slice('loss.'.length), values.count]))
  return { bytes, text: bytes.toString(), lost, file: { [`out.${fileTypeOf(format).extension}`]: bytes } }
}

export async function zip(files: Files, options?: ZipWriterAddDataOptions): Promise<Uint8Array> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false })
  for (const [name, content] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))), options)
  return writer.close()
}

/** A record's marks in words and in order, such as `Quake:地震 Where Place:甲县`. With `exact`, all else about them too. */
export function said({ text, marks }: DocumentRecord, exact = false): string[] {
  const { slice } = indexText(text)
  const index = indexMarks(marks)
  const quoted = (span: NodeMark['span']) =>
    slice(span) + (exact ? JSON.stringify([span.start, span.end, span.fragments]) : '')
  const node = (id: string) => `${nameOf(index.get(id)!.label)}:${quoted((index.get(id) as NodeMark).span)}`
  function words(mark: Mark): string {
    if (mark.kind === 'class') return `#${nameOf(mark.label)}`
    if (mark.kind === 'relation') return `${node(mark.from)} ${nameOf(mark.label)} ${node(mark.to)}`
    if (mark.kind !== 'argument')
      return `${mark.kind === 'event' ? '!' : ''}${node(mark.id)}${mark.attributes ? ` ${JSON.stringify(mark.attributes)}` : ''}`
    return `${node(mark.event)} ${nameOf(mark.label)} ${'ref' in mark.filler ? node(mark.filler.ref) : quoted(mark.filler.span)}`
  }
  return marks.map(mark => words(mark) + (exact ? ` ${mark.kind} ${mark.score} ${mark.origin?.kind}` : '')).sort()
}

export const places = (problems: readonly Problem[]) =>
  problems.map(({ code, line }) => (line ? `${line} ${code}` : code))
