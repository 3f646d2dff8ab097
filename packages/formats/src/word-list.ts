/** Dictionaries from the files that people keep their terms in. */
import { groupBy, type LabelId, liveLabels, type Schema } from '#core'
import { fail, ProblemError } from '#messages'
import { foldName } from './columns.ts'
import { extensionOf, stemOf } from './paths.ts'
import { isJson, recogniseBinary } from './recognise.ts'
import { checkSize, linesOf, openText, placed, type Source, type TextFile } from './source.ts'
import { csvRows } from './tables/csv.ts'
import { isBlank, type Row } from './tables/rows.ts'
import { xlsxSheets } from './tables/xlsx.ts'

const wordListBytes = 10 * 2 ** 20

export interface WordList {
  readonly name: string
  readonly label?: LabelId
  /** As they stand in the file, with their lines. */
  readonly phrases: readonly { readonly line: number; readonly text: string }[]
}

const phraseHeading =
  /^(words?|phrases?|terms?|triggers?|trigger words?|keywords?|entry|entries|names?|text|词|词语|词条|词汇|短语|术语|触发词|关键词|名称|地名)$/i
/** jieba and THUOCL put a frequency, and perhaps a part of speech, after a Chinese word. */
const jiebaLine = /^(\S*\p{Script=Han}\S*)(?: +\d+(?: +[a-z]+)?| +[a-z]{1,4})$/u

const isFooter = ({ cells }: Row) => cells.length > 1 && /^(total|合计|总计)$/i.test(cells[0]!.trim())

async function textRows(file: TextFile): Promise<Row[]> {
  const lines: { line: number; text: string }[] = []
  for await (const { line, text } of linesOf(file)) if (text.trim()) lines.push({ line, text: text.trim() })
  const separators = lines.length === 1 ? /[、，；,;]/ : /[、；]/
  const counted = (text: string) => (text.length < 200 ? jiebaLine.exec(text)?.[1] : undefined)
  return lines.flatMap(({ line, text }) =>
    text.includes('\t')
      ? { line, cells: text.split('\t') }
      : (counted(text) ?? text).split(separators).map(phrase => ({ line, cells: [phrase] })),
  )
}

async function tablesIn(source: Source, chosenEncoding?: string): Promise<{ sheet?: string; rows: readonly Row[] }[]> {
  const binary = await recogniseBinary(source, undefined)
  if (binary === 'xlsx') return xlsxSheets(source)
  const extension = extensionOf(source.name)
  if (binary || extension === 'scel' || extension === 'rtf') fail('dictionary.otherFormat')
  const file = await openText(source, chosenEncoding)
  if (isJson(file) || file.head.includes('\0')) fail('dictionary.otherFormat')
  if (extension !== 'csv' && extension !== 'tsv') return [{ rows: await textRows(file) }]
  const rows: Row[] = []
  for await (const row of csvRows(file)) if (!isBlank(row)) rows.push(row)
  return [{ rows }]
}

/** Of two labels with one name, an entity type comes before an event type, and that before a role. */
function labelFinder(schema: Schema) {
  const labels = (['role', 'event', 'entity'] as const).flatMap(kind => liveLabels(schema, kind))
  const byName = new Map(labels.map(label => [foldName(label.name), label]))
  return (name = '') => byName.get(foldName(name))
}

function listsOf(name: string, all: readonly Row[], labelNamed: ReturnType<typeof labelFinder>): WordList[] {
  const headingIn = (row: Row) => row.cells.findIndex(cell => phraseHeading.test(cell.trim()))
  // A title may stand above the headings of a table. In a single column, a later "name" is an entry.
  const headerAt = all.slice(0, 5).findIndex((row, i) => headingIn(row) >= 0 && (i === 0 || row.cells.length > 1))
  const rows = all.slice(headerAt + 1).filter(row => !isFooter(row))
  const sample = rows.slice(0, 200)
  const columns = Array.from({ length: Math.max(0, ...sample.map(row => row.cells.length)) }, (_, i) => i)
  const mostly = (column: number, test: (cell: string) => unknown) =>
    2 * sample.filter(row => test(row.cells[column] ?? '')).length >= sample.length
  const named = headerAt >= 0 ? headingIn(all[headerAt]!) : undefined
  const labelAt = columns.findLast(column => columns.length > 1 && column !== named && mostly(column, labelNamed))
  const phraseAt = named ?? columns.find(column => column !== labelAt && mostly(column, cell => /\p{L}/u.test(cell)))
  if (phraseAt === undefined && columns.length > 1) return []

  const labelOf = (row: Row) => labelNamed(labelAt === undefined ? name : row.cells[labelAt])
  const hasOtherHeader = headerAt < 0 && labelAt !== undefined && !labelOf(rows[0]!)
  return [...groupBy(rows.slice(hasOtherHeader ? 1 : 0), labelOf)].map(([label, own]) => ({
    name: label && labelAt !== undefined ? `${name}: ${label.name}` : name,
    label: label?.id,
    phrases: own.map(({ line, cells }) => ({ line, text: cells[phraseAt ?? 0] ?? '' })),
  }))
}

/**
 * Reads a text file with a phrase on each line, a CSV file or a workbook. A column of the schema's label names splits it
 * into a list for each label. So do sheets, and a file or a sheet that is named after a label is tied to it.
 */
export async function readWordList(source: Source, schema: Schema, encoding?: string): Promise<WordList[]> {
  try {
    checkSize(source.size, wordListBytes)
    const tables = await tablesIn(source, encoding)
    const stem = stemOf(source.name)
    return tables.flatMap(({ sheet = stem, rows }) =>
      listsOf(tables.length > 1 ? sheet : stem, rows, labelFinder(schema)),
    )
  } catch (error) {
    throw error instanceof ProblemError ? new ProblemError(placed(error.problem, { file: source.name })) : error
  }
}
