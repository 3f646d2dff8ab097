import { groupBy, type MarkId, type RelationMark } from '#core'
import { type Box, middleOf } from './geometry.ts'
import { assignLanes } from './packing.ts'
import type { Route, Track } from './scene.ts'

/** The part of a relation that one row draws above its tags. */
export interface ArcPiece {
  readonly mark: RelationMark
  /** One leg for each end that lies in this row. */
  readonly legs: readonly { readonly node: MarkId; readonly x: number }[]
  /** Where the level part ends, when the other end lies in another row. */
  readonly exit?: { readonly x: number; readonly goes: 'up' | 'down' | 'nowhere' }
  readonly caption: Box & { readonly text: string }
  readonly lane: number
}

export interface ArcInput {
  readonly row: number
  readonly width: number
  readonly routes: readonly Route[]
  /** The tags of this row. */
  readonly tags: ReadonlyMap<MarkId, Box>
  /** `far` is given for a stub, whose caption has to name the end that cannot be seen. */
  captionOf(mark: RelationMark, far?: MarkId): { text: string; width: number }
}

export const trackX = ({ side, lane }: Track, width: number) =>
  side === 'left' ? -12 - lane * 7 : width + 12 + lane * 7

interface Leg {
  readonly node: MarkId
  readonly heading: number
  x: number
}

/** Spreads each tag's legs along its top, those that reach furthest in the middle, so that they do not cross. */
function spreadLegs(legs: readonly Leg[], tags: ArcInput['tags']): void {
  for (const [node, own] of groupBy(legs, leg => leg.node)) {
    const tag = tags.get(node)!
    const middle = middleOf(tag)
    const step = Math.min(9, (tag.right - tag.left - 6) / own.length)
    own.sort((a, b) => Math.sign(a.heading - middle) - Math.sign(b.heading - middle) || b.heading - a.heading)
    for (const [i, leg] of own.entries()) leg.x = middle + (i - (own.length - 1) / 2) * step
  }
}

/** Lays out the relations that start or end in a row. No two level parts or captions in one lane touch. */
export function routeArcs({ row, width, routes, tags, captionOf }: ArcInput): ArcPiece[] {
  const middle = (node: MarkId) => middleOf(tags.get(node)!)
  const drafts = routes.flatMap(route => {
    const { mark, fromRow, toRow, track } = route
    const here = [...(fromRow === row ? [mark.from] : []), ...(toRow === row ? [mark.to] : [])]
    if (here.length === 0) return []
    const inwards = middle(here[0]!) < width / 2 ? 1 : -1
    const legs = here.map((node, i): Leg => {
      const other = here[1 - i]
      return { node, x: 0, heading: other ? middle(other) : track ? trackX(track, width) : middle(node) + inwards }
    })
    return { route, legs, inwards }
  })
  spreadLegs(
    drafts.flatMap(draft => draft.legs),
    tags,
  )

  const pieces = drafts.map(({ route: { mark, fromRow, toRow, track }, legs, inwards }) => {
    const [first, second] = legs as [Leg, Leg?]
    const stub = !second && !track
    const { text, width: size } = captionOf(mark, stub ? (fromRow === row ? mark.to : mark.from) : undefined)
    const end = second?.x ?? (track ? trackX(track, width) : first.x + inwards * 12)
    const beside = first.x + Math.sign(end - first.x) * (size / 2 + 12)
    const wished = second ? (first.x + end) / 2 : beside
    const left = Math.max(-8, Math.min(wished - size / 2, width + 8 - size))
    const goes = stub ? 'nowhere' : Math.max(fromRow, toRow) > row ? 'down' : 'up'
    return {
      mark,
      legs,
      exit: second ? undefined : ({ x: end, goes } as const),
      caption: { text, left, right: left + size },
      extent: { left: Math.min(first.x, end, left), right: Math.max(first.x, end, left + size) },
    }
  })
  const lanes = assignLanes(
    pieces.map(piece => piece.extent),
    3,
  )
  return pieces.map(({ extent: _, ...piece }, i) => ({ ...piece, lane: lanes[i]! }))
}
