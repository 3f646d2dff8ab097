/** The link head's inputs: which spans to link, and where each lies from the others. */
import { countBelow } from '#core'
import { allocate } from './feeds.ts'
import type { Layout, TokenSpan, Window } from './layout.ts'
import { longestOf } from './window-feeds.ts'

/** An entity or an event. */
export interface Node extends TokenSpan {
  readonly kind: 'entity' | 'event'
  /** Its label's index among the span head's outputs. */
  readonly output: number
  /** Only firm nodes are context for the others, so that asking for weak suggestions does not change strong ones. */
  readonly firm: boolean
}

/** Consecutive windows of one text, from window number `from`, with their nodes in reading order. */
export interface Passage<Item extends Node = Node> {
  readonly layout: Layout
  readonly from: number
  readonly windows: readonly Window[]
  readonly nodes: readonly Item[]
  /** How many of the windows it answers for. The rest are there as the far ends of relations. */
  readonly own: number
}

/** Relations are looked for up to this many windows apart. */
export const windowReach = 2
/** How many firm nodes may lie between the ends of a relation, within one window and across windows. */
const nodeReach = { within: 24, across: 5 }

const clamp = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value))
export const distanceBucket = (tokens: number) =>
  15 + clamp(Math.sign(tokens) * Math.floor(2 * Math.log2(Math.abs(tokens) + 1)), 15)

/** How many values each categorical input takes. */
export const linkCategories = { tokenDistance: 31, tokenSetting: 48, pairSetting: 31 + 18 + 12 + 4 }

export const linkInputs = {
  /** One more than the output of the firm node that covers a token, or 0. */
  cover: ['int32', 'windows', 'length'],
  nodeFirst: ['int32', 'nodes'],
  nodeLast: ['int32', 'nodes'],
  nodeOutput: ['int32', 'nodes'],
  eventNode: ['int32', 'events'],
  eventWindow: ['int32', 'events'],
  tokenDistance: ['int32', 'events', 'length'],
  /** The token's side of the trigger, and the clause ends and other triggers between them. */
  tokenSetting: ['int32', 'events', 'length'],
  pairFrom: ['int32', 'pairs'],
  pairTo: ['int32', 'pairs'],
  /** How many tokens, nodes, clauses and sentences apart the ends are. */
  pairSetting: ['int32', 'pairs', 4],
  /** The slots between the ends: from the first, and up to the second. */
  pairGap: ['int32', 'pairs', 2],
} as const

/** A node and where it lies in the batch. `offset` turns a token's index in the text into its slot. */
export interface Placed<Item extends Node> {
  readonly node: Item
  readonly passage: Passage<Item>
  readonly index: number
  readonly row: number
  readonly offset: number
  /** Where the passage's firm nodes of its kind start. */
  readonly landmarks: readonly number[]
}

function place<Item extends Node>(passages: readonly Passage<Item>[], length: number): Placed<Item>[] {
  const placed: Placed<Item>[] = []
  let firstRow = 0
  for (const passage of passages) {
    const startsOf = (kind: Node['kind']) => [
      ...new Set(passage.nodes.filter(node => node.firm && node.kind === kind).map(node => node.first)),
    ]
    const landmarks = { entity: startsOf('entity'), event: startsOf('event') }
    for (const node of passage.nodes) {
      const row = firstRow + node.window - passage.from
      const offset = row * length - passage.layout.windows[node.window]!.from
      placed.push({ node, passage, index: placed.length, row, offset, landmarks: landmarks[node.kind] })
    }
    firstRow += passage.windows.length
  }
  return placed
}

/** How many landmarks start strictly between two tokens. */
const countBetween = (landmarks: readonly number[], a: number, b: number) =>
  Math.max(0, countBelow(landmarks, Math.max(a, b)) - countBelow(landmarks, Math.min(a, b) + 1))

const isOwn = ({ node, passage }: Placed<Node>) => node.window < passage.from + passage.own

/** Each pair is followed by its reverse. */
function pairUp<Item extends Node>(placed: readonly Placed<Item>[], kinds: ReadonlySet<Node['kind']>) {
  const pairs: (readonly [from: Placed<Item>, to: Placed<Item>])[] = []
  for (const a of placed.filter(each => isOwn(each) && kinds.has(each.node.kind))) {
    for (let next = a.index + 1; placed[next]?.passage === a.passage; next++) {
      const b = placed[next]!
      const reach = b.node.window === a.node.window ? nodeReach.within : nodeReach.across
      if (b.node.window - a.node.window > windowReach || countBetween(a.landmarks, a.node.first, b.node.first) > reach)
        break
      if (b.node.kind === a.node.kind) pairs.push([a, b], [b, a])
    }
  }
  return pairs
}

function tokenSetting({ node, passage, landmarks }: Placed<Node>, token: number): number {
  const { clause, sentence } = passage.layout
  const sameSentence = sentence[token] === sentence[node.first]
  const clauses = sameSentence ? Math.min(4, Math.abs(clause[token]! - clause[node.first]!)) : 5
  const triggers = Math.min(3, countBetween(landmarks, token, node.first))
  return (token < node.first ? 0 : 24) + clauses * 4 + triggers
}

function pairSetting({ node: from, passage, landmarks }: Placed<Node>, { node: to }: Placed<Node>): number[] {
  const { clause, sentence } = passage.layout
  const backwards = to.first < from.first ? 1 : 0
  return [
    distanceBucket(to.first - from.first),
    31 + 9 * backwards + Math.min(8, countBetween(landmarks, from.first, to.first)),
    49 + 6 * backwards + Math.min(5, Math.abs(clause[to.first]! - clause[from.first]!)),
    61 + Math.min(3, Math.abs(sentence[to.first]! - sentence[from.first]!)),
  ]
}

/** `related` holds the kinds of node that some relation can join. */
export function linkFeeds<Item extends Node>(passages: readonly Passage<Item>[], related: ReadonlySet<Node['kind']>) {
  const windows = passages.flatMap(passage => passage.windows)
  const length = longestOf(windows)
  const placed = place(passages, length)
  const events = placed.filter(each => each.node.kind === 'event' && isOwn(each))
  const pairs = pairUp(placed, related)
  const sizes = { windows: windows.length, length, nodes: placed.length, events: events.length, pairs: pairs.length }
  const feeds = allocate(linkInputs, sizes)

  for (const { node, index, offset } of placed) {
    feeds.nodeFirst.data[index] = offset + node.first
    feeds.nodeLast.data[index] = offset + node.last
    feeds.nodeOutput.data[index] = node.output
    if (node.firm) feeds.cover.data.fill(node.output + 1, offset + node.first, offset + node.last + 1)
  }
  for (const [i, event] of events.entries()) {
    feeds.eventNode.data[i] = event.index
    feeds.eventWindow.data[i] = event.row
    const { from, ids } = windows[event.row]!
    for (let at = 0; at < ids.length; at++) {
      const token = from + at
      const nearest = Math.max(event.node.first, Math.min(event.node.last, token))
      feeds.tokenDistance.data[i * length + at] = distanceBucket(token - nearest)
      feeds.tokenSetting.data[i * length + at] = tokenSetting(event, token)
    }
  }
  for (const [i, [from, to]] of pairs.entries()) {
    const [earlier, later] = from.index < to.index ? [from, to] : [to, from]
    feeds.pairFrom.data[i] = from.index
    feeds.pairTo.data[i] = to.index
    feeds.pairSetting.data.set(pairSetting(from, to), i * 4)
    feeds.pairGap.data.set([earlier.offset + earlier.node.last + 1, later.offset + later.node.first], i * 2)
  }
  return { feeds, windows, events, pairs }
}
