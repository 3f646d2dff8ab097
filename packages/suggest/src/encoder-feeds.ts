import type { Tokenizer } from '#text'
import { allocate } from './feeds.ts'
import type { Window } from './layout.ts'

/** Several windows share a row, so that little is spent on padding. Tokens attend only within their `segments` value. */
export const encoderInputs = {
  ids: ['int32', 'rows', 'rowLength'],
  positions: ['int32', 'rows', 'rowLength'],
  segments: ['int32', 'rows', 'rowLength'],
} as const

/** Attention costs the square of a row's length, and this is where it starts to show. */
const roomyRow = 160

/** Longest first, each into the emptiest row. */
function fillRows(sizes: readonly number[], rowCount: number) {
  const used = new Array<number>(rowCount).fill(0)
  const places: { row: number; column: number }[] = []
  for (const i of [...sizes.keys()].sort((a, b) => sizes[b]! - sizes[a]!)) {
    const row = used.indexOf(Math.min(...used))
    places[i] = { row, column: used[row]! }
    used[row]! += sizes[i]!
  }
  return { places, rows: rowCount, rowLength: Math.max(...used) }
}

/** `starts` gives the row of the encoder's output at which each window's own tokens begin. */
export function encoderFeeds({ cls, sep, pad }: Tokenizer, windows: readonly Window[]) {
  const sizes = windows.map(({ ids }) => ids.length + 2)
  const fewest = Math.ceil(sizes.reduce((a, b) => a + b) / Math.max(roomyRow, ...sizes))
  const cost = ({ rows, rowLength }: { rows: number; rowLength: number }) => rows * rowLength * (1 + rowLength / 2000)
  const { places, rows, rowLength } = [fewest - 1, fewest, fewest + 1]
    .filter(count => count >= 1 && count <= sizes.length)
    .map(count => fillRows(sizes, count))
    .reduce((a, b) => (cost(b) < cost(a) ? b : a))

  const feeds = allocate(encoderInputs, { rows, rowLength })
  feeds.ids.data.fill(pad)
  const starts = places.map(({ row, column }, i) => {
    const at = row * rowLength + column
    feeds.ids.data.set([cls, ...windows[i]!.ids, sep], at)
    feeds.segments.data.fill(i + 1, at, at + sizes[i]!)
    for (let position = 0; position < sizes[i]!; position++) feeds.positions.data[at + position] = position
    return at + 1
  })
  return { feeds, starts }
}
