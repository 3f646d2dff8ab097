import { indexText } from '#core'
import { type Place, type Problem, ProblemError, problem } from '#messages'
import { type JsonObject, jsonPieces, otherKeys, parseObject } from './json.ts'
import { LIMITS, type ReadOptions } from './options.ts'
import type { DocumentRecord, ReadItem } from './record.ts'
import type { SheetBuilder } from './sheet.ts'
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

interface CorpusLine {
  readonly id: string | undefined
  readonly meta: JsonObject | undefined
  /** The first of the line's lists of annotations. A line that has one is finished, even if it is empty. */
  readonly annotations: readonly unknown[] | undefined
}

/** The record for a line of a published corpus. Keys of the object that are not `known` become metadata. */
export const corpusRecord = (object: JsonObject, known: object, line: CorpusLine, sheet: SheetBuilder) =>
  defined<DocumentRecord>({
    id: line.id,
    text: sheet.text.text,
    meta: { ...otherKeys(object, known), ...line.meta },
    status: line.annotations ? 'finished' : 'unlabelled',
    marks: sheet.finish(),
  })

/** The value without its undefined properties, so that it equals its own JSON. */
export function defined<Value extends object>(value: Value): Value {
  const kept: Partial<Value> = {}
  for (const key in value) if (value[key] != null) kept[key] = value[key]
  return kept as Value
}
