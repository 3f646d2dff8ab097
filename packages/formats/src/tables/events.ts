import {
  compareRanges,
  countBelow,
  emptySchema,
  fillerSpan,
  groupBy,
  indexMarks,
  indexText,
  liveLabels,
  marksOf,
  type NodeMark,
} from '#core'
import { fail } from '#messages'
import { csvRow } from '#metrics'
import { splitSentences } from '#text'
import { otherKeys } from '../json.ts'
import { fitMarks } from '../losses.ts'
import { type DocumentRecord, nameOf } from '../record.ts'
import { batched, type Writer, type WriterOptions } from '../writer.ts'
import { type Cell, sheetRow, workbook } from './workbook.ts'

/** How much of a sentence is given on either side of its trigger, so that unpunctuated text is not repeated whole. */
const MAX_CONTEXT = 500
/** What a spreadsheet holds below its header, and in a cell. */
const MAX_XLSX_ROWS = 1_048_575
const MAX_CELL_LENGTH = 32_767

const asText = (value: unknown) =>
  value === undefined ? '' : typeof value === 'string' ? value : JSON.stringify(value)

/** A table with a row for each event and a column for each role. Several values in one cell are joined by " | ". */
function eventTable({ schema = emptySchema, metaKeys = [], losses }: WriterOptions) {
  const roles = liveLabels(schema, 'role').map(role => role.name)
  const own = ['document', 'annotator', 'event', 'type', 'trigger', 'start', 'end']
  const header = [...own, ...roles, 'attributes', 'relations', 'sentence', ...metaKeys, 'metadata']
  const withColumns = Object.fromEntries(metaKeys.map(key => [key, true]))
  let count = 0

  function rowsOf(record: DocumentRecord): Cell[][] {
    const marks = fitMarks(record, ['entities', 'relations', 'classes', 'provenance', 'comments', 'status'], losses)
    const events = marksOf(marks, 'event').sort((a, b) => compareRanges(a.span, b.span))
    const document = record.id ?? `#${count + 1}`
    count++
    if (events.length === 0) {
      losses.add('loss.withoutEvents')
      return []
    }
    const text = indexText(record.text)
    const index = indexMarks(marks)
    const numbers = new Map(events.map((event, i) => [event.id, i + 1]))
    const argumentsOf = groupBy(marksOf(marks, 'argument'), argument => argument.event)
    const linksOf = groupBy(marksOf(marks, 'relation'), relation => relation.from)
    const sentences = splitSentences(record.text)
    const starts = sentences.map(sentence => sentence.start)
    function sentenceOf({ span }: NodeMark) {
      const { start, end } = sentences[Math.max(0, countBelow(starts, span.start + 1) - 1)] ?? span
      return { start: Math.max(start, span.start - MAX_CONTEXT), end: Math.min(end, span.end + MAX_CONTEXT) }
    }
    const rest = otherKeys(record.meta, withColumns)
    return events.map(event => {
      const fillers = groupBy(argumentsOf.get(event.id) ?? [], argument => nameOf(argument.label))
      const filled = roles.map(role =>
        (fillers.get(role) ?? []).map(argument => text.slice(fillerSpan(argument, index))).join(' | '),
      )
      for (const [role, all] of fillers) if (!roles.includes(role)) losses.add('loss.unlistedRoles', all.length)
      return [
        ...[document, record.gold ? 'gold' : (record.annotator ?? ''), numbers.get(event.id)!, nameOf(event.label)],
        ...[text.slice(event.span), event.span.start, event.span.end, ...filled],
        Object.entries(event.attributes ?? {})
          .map(([name, value]) => (value === true ? name : `${name}: ${value}`))
          .join(' | '),
        (linksOf.get(event.id) ?? []).map(link => `${nameOf(link.label)} → ${numbers.get(link.to)}`).join(' | '),
        text.slice(sentenceOf(event)),
        ...metaKeys.map(key => asText(record.meta[key])),
        Object.keys(rest).length > 0 ? asText(rest) : '',
      ]
    })
  }
  return { header, rowsOf }
}

export const csvWriter: Writer = {
  extension: 'csv',
  mediaType: 'text/csv',
  hasColumns: true,
  async *write(records, options) {
    const { header, rowsOf } = eventTable(options)
    // Without a byte order mark, Excel reads Chinese as the system's old encoding.
    yield `\ufeff${csvRow(header)}\r\n`
    yield* batched(records, record =>
      rowsOf(record)
        .map(row => `${csvRow(row)}\r\n`)
        .join(''),
    )
  },
}

export const xlsxWriter: Writer = {
  extension: 'xlsx',
  mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  hasColumns: true,
  async *write(records, options) {
    const { header, rowsOf } = eventTable(options)
    const fitted = (cell: Cell) => {
      if (typeof cell === 'number' || cell.length <= MAX_CELL_LENGTH) return cell
      options.losses.add('loss.longCells')
      return cell.slice(0, MAX_CELL_LENGTH).replace(/[\ud800-\udbff]$/, '')
    }
    let written = 0
    function rowXml(row: readonly Cell[]) {
      if (written > MAX_XLSX_ROWS) fail('xlsx.tooManyRows', { limit: MAX_XLSX_ROWS })
      return sheetRow(++written, row.map(fitted))
    }
    async function* rows() {
      yield rowXml(header)
      yield* batched(records, record => rowsOf(record).map(rowXml).join(''))
    }
    yield* workbook(rows())
  },
}
