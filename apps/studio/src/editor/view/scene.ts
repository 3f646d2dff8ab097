import {
  type ArgumentMark,
  fillerSpan,
  isNode,
  type MarkIndex,
  type NodeMark,
  type RelationMark,
  rangesOf,
  type Span,
  spanKey,
} from '#core'
import type { Lines } from './lines.ts'

/** A track in one margin, counted from the text outwards. */
export interface Track {
  readonly side: 'left' | 'right'
  readonly lane: number
}

/** A relation between the tags of two rows. Across rows it runs down a `track`, or shows as two stubs without one. */
export interface Route {
  readonly mark: RelationMark
  readonly fromRow: number
  readonly toRow: number
  readonly track?: Track
}

/** One span in one role, however many events it serves. */
export interface RoleUse {
  readonly span: Span
  readonly marks: ArgumentMark[]
}

/** What touches one line. */
export interface RowContent {
  readonly nodes: NodeMark[]
  readonly roles: RoleUse[]
  readonly routes: Route[]
}

const trackLanes = 5
/** Beyond this many rows nobody can follow a line, and it would take the track from those that can be followed. */
const longestTrack = 10

function assignTracks(lines: Lines, relations: readonly RelationMark[], index: MarkIndex): Route[] {
  const taken = { left: new Uint8Array(lines.all.length), right: new Uint8Array(lines.all.length) }
  const startOf = (id: string) => (index.get(id) as NodeMark).span.start
  const across = (offset: number, row: number) => {
    const { start, end, rtl } = lines.all[row]!
    const fraction = (offset - start) / Math.max(end - start, 30)
    return rtl ? 1 - fraction : fraction
  }
  const length = (route: Route) => Math.abs(route.fromRow - route.toRow)
  return relations
    .map(mark => ({ mark, fromRow: lines.rowAt(startOf(mark.from)), toRow: lines.rowAt(startOf(mark.to)) }))
    .sort((a, b) => length(a) - length(b) || (a.mark.id < b.mark.id ? -1 : 1))
    .map(route => {
      const { mark, fromRow, toRow } = route
      if (fromRow === toRow || length(route) > longestTrack) return route
      const nearerLeft = across(startOf(mark.from), fromRow) + across(startOf(mark.to), toRow) < 1
      for (const side of nearerLeft ? (['left', 'right'] as const) : (['right', 'left'] as const)) {
        const rows = taken[side].subarray(Math.min(fromRow, toRow), Math.max(fromRow, toRow) + 1)
        const busy = rows.reduce((all, bits) => all | bits, 0)
        const lane = Math.log2(~busy & (busy + 1))
        if (lane >= trackLanes) continue
        for (let i = 0; i < rows.length; i++) rows[i]! |= 1 << lane
        return { ...route, track: { side, lane } }
      }
      return route
    })
}

/** Sorts marks into the rows that they touch. It needs no measurements, so it is cheap for a whole long document. */
export function sortIntoRows(
  lines: Lines,
  index: MarkIndex,
  isSuggestion: (id: string) => boolean,
): ReadonlyMap<number, RowContent> {
  const rows = new Map<number, RowContent>()
  const contentOf = (row: number) => {
    if (!rows.has(row)) rows.set(row, { nodes: [], roles: [], routes: [] })
    return rows.get(row)!
  }
  const eachRow = (span: Span, visit: (content: RowContent) => void) => {
    let row = 0
    for (const { start, end } of rangesOf(span)) {
      const last = lines.rowAt(end - 1)
      for (row = Math.max(row, lines.rowAt(start)); row <= last; row++) visit(contentOf(row))
    }
  }

  const uses = new Map<string, RoleUse>()
  const relations: RelationMark[] = []
  for (const mark of index.values()) {
    if (isNode(mark)) eachRow(mark.span, content => content.nodes.push(mark))
    else if (mark.kind === 'relation') relations.push(mark)
    else if (mark.kind === 'argument') {
      const span = fillerSpan(mark, index)
      const key = `${mark.label}@${spanKey(span)}/${isSuggestion(mark.id)}`
      const use = uses.get(key) ?? { span, marks: [] }
      if (use.marks.push(mark) > 1) continue
      uses.set(key, use)
      eachRow(span, content => content.roles.push(use))
    }
  }
  for (const route of assignTracks(lines, relations, index)) {
    const [first, last] = [Math.min(route.fromRow, route.toRow), Math.max(route.fromRow, route.toRow)]
    const step = route.track ? 1 : Math.max(1, last - first)
    for (let row = first; row <= last; row += step) contentOf(row).routes.push(route)
  }
  return rows
}
