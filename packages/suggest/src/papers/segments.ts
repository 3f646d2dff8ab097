/** SSKEM's segments: neighbouring windows laid end to end, in which a head entity looks for its tails. */
import { allocate } from '../feeds.ts'
import type { Window } from '../layout.ts'
import { distanceBucket, type Node, type Passage, windowReach } from '../link-feeds.ts'
import { longestOf } from '../window-feeds.ts'

export const segmentInputs = {
  /** The slots of a segment's tokens among the padded windows. */
  segmentSlots: ['int32', 'segments', 'reach'],
  segmentMask: ['float32', 'segments', 'reach'],
  headSegment: ['int32', 'heads'],
  /** The slots of a head entity's edges among the padded segments. */
  headFirst: ['int32', 'heads'],
  headLast: ['int32', 'heads'],
  headOutput: ['int32', 'heads'],
  headDistance: ['int32', 'heads', 'reach'],
} as const

export interface Segment<Item extends Node> extends Window {
  readonly passage: Passage<Item>
  /** Its windows' rows in the batch. */
  readonly rows: readonly number[]
  readonly entities: readonly Item[]
}

/** A segment starts at each window, unless the one before holds all that it would. None exceeds `mostTokens`. */
function segmentsOf<Item extends Node>(passage: Passage<Item>, firstRow: number, mostTokens: number): Segment<Item>[] {
  const { layout, windows } = passage
  const segments: Segment<Item>[] = []
  const endOf = ({ from, ids }: Window) => from + ids.length
  let reached = -1
  for (let first = 0; first < passage.own; first++) {
    const { from } = windows[first]!
    const held = windows
      .slice(first, first + windowReach + 1)
      .filter((window, i) => i === 0 || endOf(window) - from <= mostTokens)
    if (first + held.length - 1 === reached) continue
    reached = first + held.length - 1
    const to = endOf(held.at(-1)!)
    const entities = passage.nodes.filter(node => node.kind === 'entity' && node.first >= from && node.last < to)
    const rows = held.map((_, i) => firstRow + first + i)
    if (entities.length > 0) segments.push({ from, ids: layout.ids.subarray(from, to), passage, rows, entities })
  }
  return segments
}

export function segmentFeeds<Item extends Node>(passages: readonly Passage<Item>[], mostTokens: number) {
  const windows: Window[] = []
  const segments = passages.flatMap(passage =>
    segmentsOf(passage, windows.push(...passage.windows) - passage.windows.length, mostTokens),
  )
  const heads = segments.flatMap((segment, index) => segment.entities.map(node => ({ node, segment, index })))
  const [length, reach] = [longestOf(windows), Math.max(1, longestOf(segments))]
  const feeds = allocate(segmentInputs, { segments: segments.length, heads: heads.length, reach })

  for (const [index, { rows, ids }] of segments.entries()) {
    const slots = rows.flatMap(row => Array.from(windows[row]!.ids, (_, at) => row * length + at))
    feeds.segmentSlots.data.set(slots, index * reach)
    feeds.segmentMask.data.fill(1, index * reach, index * reach + ids.length)
  }
  for (const [i, { node, segment, index }] of heads.entries()) {
    const [first, last] = [node.first - segment.from, node.last - segment.from]
    feeds.headSegment.data[i] = index
    feeds.headFirst.data[i] = index * reach + first
    feeds.headLast.data[i] = index * reach + last
    feeds.headOutput.data[i] = node.output
    for (let at = 0; at < segment.ids.length; at++)
      feeds.headDistance.data[i * reach + at] = distanceBucket(at - Math.max(first, Math.min(last, at)))
  }
  return { feeds, heads, reach }
}
