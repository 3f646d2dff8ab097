import { ProblemError } from '#messages'
import { eventTypeOf, UIE_TRIGGERS } from './flat.ts'
import { isObject, type JsonObject, jsonPieces, parseObject } from './json.ts'
import type { ReadFormat } from './options.ts'
import { extensionOf } from './paths.ts'
import type { TextFile } from './source.ts'

const listIn = (object: JsonObject, key: string): unknown[] => (Array.isArray(object[key]) ? object[key] : [])

const doccanoItems = (line: JsonObject) =>
  ['label', 'labels', 'entities', 'annotations']
    .flatMap(key => listIn(line, key))
    .concat(isObject(line.label) ? listIn(line.label, 'entities') : [])

/** The format that one line shows. A line without annotations shows none. */
function formatOfLine(line: JsonObject): ReadFormat | undefined {
  if ('spanloop' in line || 'events' in line) return 'jsonl'
  const items = doccanoItems(line)
  if (items.some(item => Array.isArray(item) || (isObject(item) && ('start_offset' in item || 'user' in item))))
    return 'doccano'
  if ('Comments' in line || 'cats' in line || Array.isArray(line.label)) return 'doccano'
  return listIn(line, 'entities').length > 0 ? 'jsonl' : undefined
}

async function* parsedLines(file: TextFile, isWorthParsing: RegExp): AsyncGenerator<JsonObject> {
  for await (const { text } of jsonPieces(file)) {
    try {
      if (isWorthParsing.test(text)) yield parseObject(text)
    } catch (error) {
      // The reader reports it.
      if (!(error instanceof ProblemError)) throw error
    }
  }
}

async function hasUieTriggers(file: TextFile): Promise<boolean> {
  for await (const line of parsedLines(file, /触发词|\\u89e6\\u53d1\\u8bcd/i)) {
    const labels = doccanoItems(line).map(item => (Array.isArray(item) ? item[2] : isObject(item) && item.label))
    if (labels.some(label => typeof label === 'string' && eventTypeOf(label, UIE_TRIGGERS))) return true
  }
  return false
}

/** Reads as far as the first line that has annotations, since a long run of unlabelled ones may come before it. */
async function formatOfJson(file: TextFile): Promise<ReadFormat> {
  for await (const line of parsedLines(file, /"\s*:\s*[[{]|"spanloop"/)) {
    const format = formatOfLine(line)
    if (format) return format === 'doccano' && (await hasUieTriggers(file)) ? 'uie' : format
  }
  return 'jsonl'
}

export const isJson = (file: TextFile) =>
  ['json', 'jsonl', 'ndjson'].includes(extensionOf(file.name)) || /^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:/.test(file.head)

/** The format of a text file, by what it holds and then by its name. Undefined where neither shows one. */
export async function recognise(file: TextFile): Promise<ReadFormat | undefined> {
  const extension = extensionOf(file.name)
  if (isJson(file)) return formatOfJson(file)
  if (extension === 'xml' || /^\s*<(\?xml|Body>)/.test(file.head)) return 'cec'
  return ['txt', 'text', 'md'].includes(extension) ? 'text' : undefined
}
