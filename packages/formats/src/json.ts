import type { z } from 'zod'
import { fail, ProblemError } from '#messages'
import { findTextName } from './columns.ts'
import { checkPiece, linesOf, type TextFile } from './source.ts'

/** The unparsed text of one JSON value, and the line that it starts on. */
export interface JsonPiece {
  readonly line: number
  readonly text: string
}

export type JsonObject = Record<string, unknown>

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Cuts out the outermost objects, whatever their layout, without holding more than one in memory. */
async function* objectsOf(file: TextFile): AsyncGenerator<JsonPiece> {
  let line = 1
  let startLine = 1
  let depth = 0
  let inString = false
  let escaped = false
  let piece = ''
  for await (const chunk of file.chunks()) {
    let from = 0
    for (let i = 0; i < chunk.length; i++) {
      const char = chunk[i]!
      if (char === '\n') line++
      if (escaped) escaped = false
      else if (inString) {
        escaped = char === '\\'
        inString = char !== '"'
      } else if (depth === 0 && /[\s[\],]/.test(char)) continue
      else if (depth === 0 && char !== '{') {
        yield { line, text: chunk.slice(i, i + 40) }
        return
      } else if (char === '"') inString = true
      else if (char === '{' && depth++ === 0) [from, startLine] = [i, line]
      else if (char === '}' && --depth === 0) {
        yield { line: startLine, text: piece + chunk.slice(from, i + 1) }
        piece = ''
      }
    }
    if (depth > 0) piece += chunk.slice(from)
    checkPiece(piece.length, startLine)
  }
  if (piece) yield { line: startLine, text: piece }
}

/** The items of a file of JSON lines, of one JSON array, or of indented objects that follow each other. */
export async function* jsonPieces(file: TextFile): AsyncGenerator<JsonPiece> {
  if (/^\s*(\[|\{[ \t]*[\r\n])/.test(file.head)) return yield* objectsOf(file)
  for await (const line of linesOf(file)) if (line.text.trim()) yield line
}

export function parseObject(text: string): JsonObject {
  let value: unknown
  try {
    value = JSON.parse(text.trim())
  } catch (error) {
    fail('json.syntax', { reason: (error as Error).message })
  }
  return isObject(value) ? value : fail('json.notObject')
}

/** The value in the shape asked for, or a failure that names the first field that is not. */
export function shaped<Shape extends z.ZodType>(shape: Shape, value: unknown): z.output<Shape> {
  const result = shape.safeParse(value)
  if (result.success) return result.data
  const issue = result.error.issues[0]!
  if (issue.code === 'unrecognized_keys') return fail('json.unknownField', { field: issue.keys[0]! })
  const { path } = issue
  const found = path.reduce<unknown>((at, key) => (at as Record<PropertyKey, unknown> | undefined)?.[key], value)
  const field = path
    .map(key => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1)
  if (found === undefined) return fail('json.missingField', { field })
  return fail('json.badField', { field, value: JSON.stringify(found).slice(0, 80) })
}

/** The entries of a line that its format does not define, which become the document's metadata. */
export const otherKeys = (line: JsonObject, known: object): JsonObject =>
  Object.fromEntries(Object.entries(line).filter(([key]) => !Object.hasOwn(known, key)))

/** The object with its text under `text`, wherever the file keeps it. */
export function withTextKey(object: JsonObject, chosen: string | undefined): JsonObject {
  if ('text' in object && (chosen ?? 'text') === 'text') return object
  const keys = Object.keys(object)
  const key = findTextName(keys, chosen) ?? fail('text.noColumn', { columns: keys.join(', ').slice(0, 500) })
  const { [key]: text, text: displaced, ...rest } = object
  return { ...rest, text, ...(displaced !== undefined && { text_: displaced }) }
}

export async function firstObject(file: TextFile): Promise<JsonObject | undefined> {
  try {
    for await (const piece of jsonPieces(file)) return parseObject(piece.text)
  } catch (error) {
    // It is then read as documents, which reports the line.
    if (!(error instanceof ProblemError)) throw error
  }
  return undefined
}
