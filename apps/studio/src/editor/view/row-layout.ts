import { type Mark, type MarkId, type RelationMark, rangesOf, type Span } from '#core'
import { type ArcInput, type ArcPiece, routeArcs, trackX } from './arcs.ts'
import { type Box, boxesOf, edgeX, type MeasuredLine, middleOf } from './geometry.ts'
import { assignLanes, placeLabels } from './packing.ts'
import type { RowContent } from './scene.ts'

export const textHeight = 28
export const tagHeight = 18
const barPitch = 4
const leader = 3
const tierPitch = tagHeight + 2
const arcPitch = 16

/** A span as one row shows it: a bar along its text and, in its first row, a tag. Roles lie under the text. */
export interface PlacedSpan {
  /** Several only for a role that serves several events. */
  readonly marks: readonly Mark[]
  readonly boxes: readonly Box[]
  readonly barY: number
  readonly tag?: Box & { readonly top: number; readonly text: string; readonly anchor: number }
}

export interface PlacedArc {
  readonly mark: RelationMark
  readonly path: string
  /** The tips of its legs, by the node that each touches. */
  readonly tips: readonly { readonly node: MarkId; readonly x: number; readonly y: number }[]
  readonly caption?: ArcPiece['caption'] & { readonly y: number }
}

/** Pixels from the row's top left corner. */
export interface RowLayout {
  readonly height: number
  readonly textTop: number
  readonly spans: readonly PlacedSpan[]
  readonly arcs: readonly PlacedArc[]
}

export interface RowInput extends Pick<ArcInput, 'row' | 'width' | 'captionOf'> {
  readonly line: MeasuredLine
  readonly content: RowContent
  tagOf(marks: readonly Mark[]): { text: string; width: number }
}

/** Lays out one side of the text. `depth` is how far from the text it reaches. */
function layOutSide({ line, width, tagOf }: RowInput, items: readonly { span: Span; marks: readonly Mark[] }[]) {
  const bars = items.map(({ span, marks }) => {
    const boxes = rangesOf(span).flatMap(range => boxesOf(line, range))
    const x = edgeX(line, span.start, 'start')
    const first = boxes[0] ?? { left: x, right: x }
    const extent = {
      left: Math.min(first.left, ...boxes.map(box => box.left)),
      right: Math.max(first.right, ...boxes.map(box => box.right)),
    }
    return { marks, boxes, extent, anchor: middleOf(first), tagged: span.start >= line.start }
  })
  const lanes = assignLanes(
    bars.map(bar => bar.extent),
    -1,
  )
  const barsDepth = (Math.max(0, ...lanes) + 1) * barPitch
  const wishes = bars.filter(bar => bar.tagged).map(bar => ({ bar, middle: bar.anchor, ...tagOf(bar.marks) }))
  const places = placeLabels(wishes, { left: -6, right: width + 6 })
  const tags = new Map(wishes.map(({ bar, text }, i) => [bar, { ...places[i]!, text, anchor: bar.anchor }]))
  const tiers = Math.max(-1, ...places.map(place => place.tier)) + 1
  const depthOf = (count: number) => barsDepth + leader + count * tierPitch
  return {
    tiers,
    depthOf,
    /** `toY` turns a distance from the text, and the height of what lies there, into its top. */
    place: (toY: (distance: number, height: number) => number): PlacedSpan[] =>
      bars.map((bar, i) => {
        const tag = tags.get(bar)
        const { marks, boxes } = bar
        return {
          marks,
          boxes,
          barY: toY(lanes[i]! * barPitch + 1, 0),
          tag: tag && { ...tag, top: toY(depthOf(tag.tier), tagHeight) },
        }
      }),
  }
}

type Point = readonly [number, number]

/** A path through points that are level or plumb with each other, with its corners rounded. */
function roundedPath(points: readonly Point[]): string {
  return points
    .map(([x, y], i) => {
      const [before, after] = [points[i - 1], points[i + 1]]
      if (!before || !after) return `${before ? 'L' : 'M'}${x},${y}`
      const near = ([toX, toY]: Point) => {
        const share = Math.min(0.5, 5 / (Math.hypot(toX - x, toY - y) || 1))
        return `${x + (toX - x) * share},${y + (toY - y) * share}`
      }
      return `L${near(before)}Q${x},${y} ${near(after)}`
    })
    .join('')
}

/** Numbers in, numbers out. The focus plays no part, so that nothing moves when it does. */
export function layOutRow(input: RowInput): RowLayout {
  const { line, content, row, width } = input
  const nodes = content.nodes.map(mark => ({ span: mark.span, marks: [mark] }))
  const above = layOutSide(input, nodes)
  const below = layOutSide(input, content.roles)
  const tagsFromText = above.place((distance, height) => -distance - height)
  const tags = new Map(tagsFromText.flatMap(({ marks, tag }) => (tag ? [[marks[0]!.id, tag] as const] : [])))
  const pieces = routeArcs({ ...input, routes: content.routes, tags })

  // Room for one tier of tags is always kept, so that the text stays put when the first one is added.
  const blank = !line.text.trim() && nodes.length === 0
  const tagsDepth = blank ? 0 : above.depthOf(Math.max(1, above.tiers))
  const arcLanes = Math.max(-1, ...pieces.map(piece => piece.lane)) + 1
  const textTop = tagsDepth + (arcLanes && arcLanes * arcPitch + 6)
  const rolesDepth = content.roles.length > 0 ? below.depthOf(below.tiers) + 4 : 0
  const height = blank && content.roles.length === 0 ? 14 : textTop + textHeight + rolesDepth + 2

  const arcs = pieces.map(({ mark, legs, exit, caption, lane }): PlacedArc => {
    const y = textTop - tagsDepth - 12 - lane * arcPitch + 0.5
    const tips = legs.map(({ node, x }) => ({ node, x, y: textTop + tags.get(node)!.top }))
    const [first, second] = tips as [(typeof tips)[0], (typeof tips)[0]?]
    const endX = second?.x ?? exit!.x
    const endY = second?.y ?? { up: 0, down: height, nowhere: y }[exit!.goes]
    const path = roundedPath([
      [first.x, first.y],
      [first.x, y],
      [endX, y],
      [endX, endY],
    ])
    return { mark, path, tips, caption: { ...caption, y } }
  })
  for (const { mark, fromRow, toRow, track } of content.routes)
    if (track && fromRow !== row && toRow !== row)
      arcs.push({ mark, path: `M${trackX(track, width)},0V${height}`, tips: [] })

  const spans = [
    ...above.place((distance, size) => textTop - distance - size),
    ...below.place(distance => textTop + textHeight + distance),
  ]
  return { height, textTop, spans, arcs }
}
