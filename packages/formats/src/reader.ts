import { indexText } from '#core'
import { type Place, type Problem, ProblemError, problem } from '#messages'
import { type JsonObject, jsonPieces, parseObject } from './json.ts'
import { LIMITS, type ReadOptions } from './options.ts'
import type { DocumentRecord, ReadItem } from './record.ts'
import { placed, type Source, type TextFile } from './source.ts'

export interface ReadContext {
  /** Opens another of the files being read, by name, for formats that keep a document in several. */
  sibling(name: string): Promise<TextFile> | undefined
  /** Whose folder the file is in, where the input has one for each annotator. */
  readonly annotator: string | undefined
  /** To be told a table's columns before its first item. */
  sawColumns(names: readonly string[]): void
}

export type Reader = (file: TextFile, options: ReadOptions, context: ReadContext) => AsyncIterable<ReadItem>

export type BinaryReader = (
  source: Source,
  options: ReadOptions,
  context: Pick<ReadContext, 'sawColumns'>,
) => AsyncIterable<ReadItem>

export const note = (found: Problem, place: Place): ReadItem => ({ kind: 'note', problem: placed(found, place) })

/** The item for a failure that a user's input caused. Anything else is a bug, and is thrown on. */
export function refusal(error: unknown, place: Place): ReadItem {
  if (!(error instanceof ProblemError)) throw error
  return { kind: 'problem', problem: placed(error.problem, place) }
}

/** The item for a record, which must have some text and not too much. */
export function recordItem(record: DocumentRecord, place: Place): ReadItem {
  const { text, marks } = record
  if (marks.length === 0 && !text.trim()) return note(problem('document.empty'), place)
  if (text.length > LIMITS.documentLength && indexText(text).length > LIMITS.documentLength)
    return { kind: 'problem', problem: placed(problem('document.tooLong', { limit: LIMITS.documentLength }), place) }
  return { kind: 'record', record: { ...record, ...place } }
}

/** Reads a file in which each JSON object holds a document. An object that is broken is reported and left out whole. */
export async function* readObjects(
  file: TextFile,
  read: (object: JsonObject, tell: (found: Problem) => void) => DocumentRecord | readonly DocumentRecord[],
): AsyncGenerator<ReadItem> {
  for await (const { line, text } of jsonPieces(file)) {
    const place = { file: file.name, line }
    const items: ReadItem[] = []
    try {
      const records = [read(parseObject(text), found => items.push(note(found, place)))].flat()
      for (const record of records) items.push(recordItem(record, place))
    } catch (error) {
      items.push(refusal(error, place))
    }
    for (const item of items) yield item
  }
}

/** The value without its undefined properties, so that it equals its own JSON. */
export function defined<Value extends object>(value: Value): Value {
  const kept: Partial<Value> = {}
  for (const key in value) if (value[key] != null) kept[key] = value[key]
  return kept as Value
}
