import { fail, problem } from '#messages'
import { LIMITS } from '../options.ts'
import { type BinaryReader, note } from '../reader.ts'
import type { Source } from '../source.ts'
import { checkedArchive } from '../zip.ts'
import { documentsOfRows, isBlank, namedHeader, SAMPLE_ROWS } from './rows.ts'

function cellText(value: unknown): string {
  if (value instanceof Date)
    return Number.isNaN(value.getTime())
      ? ''
      : value
          .toISOString()
          .replace(/(T00:00:00)?\.\d+Z$/, '')
          .replace('T', ' ')
  // Excel writes the control characters in a string as `_x000D_` and the like.
  return String(value ?? '').replace(/_x([0-9A-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
}

const MAX_CELLS = 20_000_000

/** The library makes every cell up to the furthest one with a value, so one stray cell could fill the memory. */
function checkExtent(part: Uint8Array) {
  let [rows, columns] = [0, 0]
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length).toString('latin1')
  for (const [, letters, row] of xml.matchAll(/\sr\s*=\s*["']([A-Z]+)(\d+)["'][^<>]*(?<!\/)>\s*<(?!\/)/g)) {
    rows = Math.max(rows, Number(row))
    columns = Math.max(
      columns,
      [...letters!].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0),
    )
  }
  if (rows * columns > MAX_CELLS) fail('xlsx.tooManyCells', { rows, columns, limit: MAX_CELLS })
}

/** The sheets that hold anything, without their blank rows. */
export async function xlsxSheets(source: Source) {
  const bytes = await checkedArchive(source, LIMITS.archiveBytes, checkExtent)
  const { default: readWorkbook } = await import('read-excel-file/node')
  const workbook = await readWorkbook(bytes, { trim: false }).catch((error: Error) =>
    fail('office.broken', { reason: error.message }),
  )
  return workbook
    .map(({ sheet, data }) => ({
      sheet,
      rows: data.map((row, i) => ({ line: i + 1, cells: row.map(cellText) })).filter(row => !isBlank(row)),
    }))
    .filter(({ rows }) => rows.length > 0)
}

/** Reads every sheet that has a column named for the text, or if none has, the first that holds anything. */
export const readXlsx: BinaryReader = async function* (source, { textColumn }, { sawColumns }) {
  const sheets = await xlsxSheets(source)
  const named = sheets.filter(({ rows }) => namedHeader(rows.slice(0, SAMPLE_ROWS), textColumn))
  const wanted = named.length > 0 ? named : sheets.slice(0, 1)
  const nameOf = (sheet: string) => (sheets.length > 1 ? `${source.name} (${sheet})` : source.name)
  for (const { sheet, rows } of wanted) yield* documentsOfRows(nameOf(sheet), rows, textColumn, sawColumns)
  for (const each of sheets)
    if (!wanted.includes(each)) yield note(problem('table.sheetPassedOver'), { file: nameOf(each.sheet) })
}
