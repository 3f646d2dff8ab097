import { fail, ProblemError } from '#messages'
import { looksLikeConll } from './conll.ts'
import { looksLikeConllu } from './conllu/sentences.ts'
import { eventTypeOf, UIE_TRIGGERS } from './flat.ts'
import { isObject, type JsonObject, jsonPieces, parseObject } from './json.ts'
import { isRegionList } from './label-studio.ts'
import type { ReadFormat } from './options.ts'
import { extensionOf } from './paths.ts'
import { firstBytes, type Source, type TextFile } from './source.ts'
import { isZip } from './zip.ts'

const BINARY_FORMATS = ['xlsx', 'docx', 'pdf'] as const
export type BinaryFormat = (typeof BINARY_FORMATS)[number]
export type TextFormat = Exclude<ReadFormat, BinaryFormat>

export const isBinary = (format: string | undefined): format is BinaryFormat =>
  BINARY_FORMATS.some(each => each === format)

const CONLL_EXTENSIONS = ['conll', 'bio', 'iob', 'iob2', 'bioes', 'bmes']
const JSON_EXTENSIONS = ['json', 'jsonl', 'ndjson']
const HTML_EXTENSIONS = ['html', 'htm', 'xhtml', 'shtml']

/** What is read in a folder or a zip. Any other file must be named by itself. */
export const EXTENSIONS = [
  'txt',
  'text',
  'md',
  'xml',
  'csv',
  'tsv',
  'zip',
  'conllu',
  ...BINARY_FORMATS,
  ...JSON_EXTENSIONS,
  ...HTML_EXTENSIONS,
  ...CONLL_EXTENSIONS,
]

/** Undefined for a file that may be text. */
export async function recogniseBinary(
  source: Source,
  wanted: ReadFormat | undefined,
): Promise<BinaryFormat | 'zip' | undefined> {
  const extension = extensionOf(source.name)
  const start = Buffer.from(await firstBytes(source, 8))
  if (start.toString('hex') === 'd0cf11e0a1b11ae1') fail('office.notZip')
  if (isBinary(extension)) return extension
  if (isBinary(wanted) && extension !== 'zip') return wanted
  return start.includes('%PDF-') ? 'pdf' : isZip(start) ? 'zip' : undefined
}

const listIn = (object: JsonObject, key: string): unknown[] => (Array.isArray(object[key]) ? object[key] : [])

const doccanoItems = (line: JsonObject) =>
  ['label', 'labels', 'entities', 'annotations']
    .flatMap(key => listIn(line, key))
    .concat(isObject(line.label) ? listIn(line.label, 'entities') : [])

/** The format that one line shows. A line without annotations shows none. */
function formatOfLine(line: JsonObject): TextFormat | undefined {
  if ('spanloop' in line) return 'jsonl'
  if ('event_list' in line) return 'duee'
  if ('spo_list' in line) return 'duie'
  if (Array.isArray(listIn(line, 'sentences')[0])) return 'dygie'
  if ('tokens' in line && ('wnd_id' in line || 'event_mentions' in line || 'entity_mentions' in line)) return 'textee'
  if ((isObject(line.data) && !('text' in line)) || Object.values(line).some(isRegionList)) return 'label-studio'
  if ('events' in line) return 'jsonl'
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
async function formatOfJson(file: TextFile): Promise<TextFormat> {
  for await (const line of parsedLines(file, /"\s*:\s*[[{]|"spanloop"/)) {
    const format = formatOfLine(line)
    if (format) return format === 'doccano' && (await hasUieTriggers(file)) ? 'uie' : format
  }
  return 'jsonl'
}

export const isJson = (file: TextFile) =>
  JSON_EXTENSIONS.includes(extensionOf(file.name)) || /^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:/.test(file.head)

/** The format of a text file, by what it holds and then by its name. */
export async function recognise(file: TextFile): Promise<TextFormat> {
  const extension = extensionOf(file.name)
  if (isJson(file)) return formatOfJson(file)
  if (HTML_EXTENSIONS.includes(extension) || /^\s*<(!doctype html|html)/i.test(file.head)) return 'html'
  if (extension === 'mht' || extension === 'mhtml') fail('html.singleFile')
  if (extension === 'xml' || /^\s*<(\?xml|Body>)/.test(file.head)) return 'cec'
  if (extension === 'csv' || extension === 'tsv') return looksLikeConll(file.head) ? 'conll' : 'csv'
  if (extension === 'conllu' || looksLikeConllu(file.head)) return 'conllu'
  return CONLL_EXTENSIONS.includes(extension) || looksLikeConll(file.head) ? 'conll' : 'text'
}
