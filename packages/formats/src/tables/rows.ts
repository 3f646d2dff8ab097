import { fail, problem } from '#messages'
import { findName, findTextName } from '../columns.ts'
import { note, recordItem } from '../reader.ts'
import type { ReadItem } from '../record.ts'
import { placed } from '../source.ts'

export interface Row {
  readonly line: number
  readonly cells: readonly string[]
}

/** How many rows are looked at to find the header and the text. */
export const SAMPLE_ROWS = 50

const filledIn = ({ cells }: Row) => cells.filter(cell => cell.trim()).length

export const isBlank = (row: Row) => filledIn(row) === 0

/** The header among the first rows, if one names the text. A title may come before it, and is never wider. */
export function namedHeader(sample: readonly Row[], chosen: string | undefined): Row | undefined {
  const [first, ...later] = sample.slice(0, 10).filter(row => findTextName(row.cells, chosen) !== undefined)
  return first && (filledIn(first) > 1 ? first : (later.find(row => filledIn(row) > 1) ?? first))
}

/** As a spreadsheet calls it: A to Z, then AA. */
const columnLetters = (index: number): string =>
  (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))

function uniqueNames(cells: readonly string[]): string[] {
  const taken = new Set<string>()
  return cells.map((cell, i) => {
    let name = cell.trim() || columnLetters(i)
    while (taken.has(name)) name += ` ${columnLetters(i)}`
    taken.add(name)
    return name
  })
}

/** Prose has many letters and differs from row to row. */
function wordiestColumn(rows: readonly Row[], width: number): number {
  const amounts = Array.from(
    { length: width },
    (_, i) => [...new Set(rows.map(row => row.cells[i] ?? ''))].join('').replace(/\P{L}/gu, '').length,
  )
  return amounts.reduce((best, amount, i) => (amount > amounts[best]! ? i : best), 0)
}

/** A name is short beside the texts under it, and is not a sentence. */
function looksLikeName(cell: string, below: readonly string[]): boolean {
  const lengths = below.map(text => text.length).sort((a, b) => a - b)
  const usual = lengths[lengths.length >> 1] ?? 0
  return !/[。！？，.!?]\s*$|，/.test(cell) && cell.length <= 40 && cell.length <= usual / 2
}

interface Layout {
  readonly names: readonly string[]
  readonly text: number
  /** The documents are the rows after this line. */
  readonly after: number
  readonly header?: Row
  readonly isGuess: boolean
}

function layoutOf(sample: readonly Row[], chosen: string | undefined): Layout {
  const named = namedHeader(sample, chosen)
  if (named) {
    const text = named.cells.indexOf(findTextName(named.cells, chosen)!)
    return { names: uniqueNames(named.cells), text, after: named.line, header: named, isGuess: false }
  }
  const fullest = Math.max(...sample.map(filledIn))
  const at = sample.findIndex(row => filledIn(row) > fullest / 2)
  const [first, below] = [sample[at]!, sample.slice(at + 1)]
  const letters = uniqueNames(Array(Math.max(...sample.map(row => row.cells.length))).fill(''))
  const text =
    chosen === undefined
      ? wordiestColumn(below.length > 0 ? below : sample, letters.length)
      : letters.indexOf(chosen.toUpperCase())
  if (text < 0) fail('text.noColumn', { columns: uniqueNames(first.cells).join(', ').slice(0, 500) })
  const isGuess = true
  if (!looksLikeName(first.cells[text] ?? '', below.map(row => row.cells[text] ?? '').filter(Boolean)))
    return { names: letters, text, after: 0, isGuess }
  return { names: uniqueNames(first.cells), text, after: first.line, header: first, isGuess }
}

const tidied = (cell = '') => cell.trim().replace(/\r\n?/g, '\n')

/** One document for each row. A column named `id` gives its id, and the other columns its metadata. */
export async function* documentsOfRows(
  file: string,
  rows: AsyncIterable<Row> | Iterable<Row>,
  chosen: string | undefined,
  sawColumns: (names: readonly string[]) => void,
): AsyncGenerator<ReadItem> {
  const remaining = (async function* () {
    for await (const row of rows) if (!isBlank(row)) yield row
  })()
  const sample: Row[] = []
  for (let next = await remaining.next(); !next.done; next = await remaining.next())
    if (sample.push(next.value) === SAMPLE_ROWS) break
  if (sample.length === 0) return
  const { names, text: textAt, after, header, isGuess } = layoutOf(sample, chosen)
  sawColumns(names)
  if (isGuess)
    yield note(problem(header ? 'table.guessedColumn' : 'table.noHeader', { column: names[textAt]! }), { file })
  const above = sample.filter(row => row.line < after).length
  if (above > 0) yield note(problem('table.aboveHeader', { count: above }), { file, line: after })

  const idAt = names.indexOf(findName(names, 'id')!)
  let withoutText = 0
  for (const source of [sample, remaining]) {
    for await (const { line, cells } of source) {
      if (line <= after || header?.cells.every((name, i) => name === cells[i])) continue
      const text = tidied(cells[textAt])
      if (cells.slice(names.length).some(cell => cell.trim()))
        yield {
          kind: 'problem',
          problem: placed(problem('table.extraCells', { count: cells.length, columns: names.length }), { file, line }),
        }
      else if (!text) withoutText++
      else {
        const others = names.map((name, i) => [name, i === textAt || i === idAt ? '' : tidied(cells[i])])
        const id = idAt !== textAt && cells[idAt]?.trim()
        const meta = Object.fromEntries(others.filter(([, value]) => value))
        yield recordItem({ ...(id && { id }), text, meta, status: 'unlabelled', marks: [] }, { file, line })
      }
    }
  }
  if (withoutText > 0)
    yield note(problem('table.withoutText', { count: withoutText, column: names[textAt]! }), { file })
}
