import { finished } from 'node:stream/promises'
import { type CsvError, type Options, parse } from 'csv-parse'
import { parse as parseAll } from 'csv-parse/sync'
import { groupBy } from '#core'
import { ProblemError, problem } from '#messages'
import { LIMITS } from '../options.ts'
import { extensionOf } from '../paths.ts'
import type { Reader } from '../reader.ts'
import { placed, type TextFile } from '../source.ts'
import { documentsOfRows, isBlank, namedHeader, type Row, SAMPLE_ROWS } from './rows.ts'

const SEPARATORS = [',', '\t', ';', '|']
/** For a file of one column, whose commas belong to its texts. */
const NO_SEPARATOR = '\0'
/** Excel's way of naming the separator, on a line of its own. */
const SEPARATOR_LINE = /^"?sep=(.)"?[\r\n]/i

const settings = (delimiter: string, head: string): Options => ({
  delimiter,
  record_delimiter: ['\r\n', '\n', '\r'],
  from: SEPARATOR_LINE.test(head) ? 2 : 1,
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: LIMITS.pieceBytes,
})

/** The separator that gives the widest header, or without a known header, the most rows of one width. */
function separatorOf({ head, name }: TextFile, chosen: string | undefined): string {
  const stated = SEPARATOR_LINE.exec(head)?.[1]
  if (stated) return stated
  const trials = SEPARATORS.map(separator => {
    const records: string[][] = parseAll(head, {
      ...settings(separator, head),
      skip_records_with_error: true,
      to: 4 * SAMPLE_ROWS,
    })
    const sample = records.map((cells, line) => ({ line, cells })).filter(row => !isBlank(row))
    const widths = [...groupBy(sample, row => row.cells.length)].filter(([width]) => width > 1)
    const evenness = Math.max(0, ...widths.map(([, rows]) => rows.length)) / Math.max(1, sample.length)
    const isOwn = (separator === '\t') === (extensionOf(name) === 'tsv')
    return { separator, width: namedHeader(sample, chosen)?.cells.length ?? 0, evenness, isOwn }
  })
  const best = trials.sort(
    (a, b) => b.width - a.width || b.evenness - a.evenness || Number(b.isOwn) - Number(a.isOwn),
  )[0]!
  return best.width > 1 || (best.width === 0 && best.evenness >= 0.6) ? best.separator : NO_SEPARATOR
}

async function* rowsOf(file: TextFile, separator: string): AsyncGenerator<Row> {
  // Rows are taken as they are parsed: a stream that fails drops the sound ones that it still holds.
  const parsed: string[][] = []
  const parser = parse({ ...settings(separator, file.head), on_record: cells => void parsed.push(cells) })
  const failure = finished(parser.resume()).catch((error: CsvError) => error)
  let line = SEPARATOR_LINE.test(file.head) ? 2 : 1
  function* taken() {
    for (const cells of parsed.splice(0)) {
      yield { line, cells }
      line += cells.reduce((breaks, cell) => breaks + (cell.match(/\r\n?|\n/g)?.length ?? 0), 1)
    }
  }
  for await (const chunk of file.chunks()) {
    if (await new Promise(written => parser.write(chunk, written))) break
    yield* taken()
  }
  parser.end()
  const error = await failure
  yield* taken()
  if (!error) return
  const found =
    error.code === 'CSV_QUOTE_NOT_CLOSED' ? problem('csv.openQuote') : problem('csv.broken', { reason: error.message })
  throw new ProblemError(placed(found, { line }))
}

export const csvRows = (file: TextFile, textColumn?: string) => rowsOf(file, separatorOf(file, textColumn))

export const readCsv: Reader = (file, { textColumn }, { sawColumns }) =>
  documentsOfRows(file.name, csvRows(file, textColumn), textColumn, sawColumns)
