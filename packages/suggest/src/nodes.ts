/** A text's entities and events as a link head takes them, and the passages in which it does. */
import { groupBy, isNode, liveLabels, type NodeMark, type Schema, spanKey } from '#core'
import { batchesOf } from './feeds.ts'
import { type Layout, locate, rangeOf, type Window } from './layout.ts'
import { type Node, type Passage, windowReach } from './link-feeds.ts'
import { type Decoding, liveLabel, type MarkedNode } from './link-marks.ts'
import type { Manifest } from './manifest.ts'
import { evenOdds } from './pointer.ts'
import type { LinkOptions, LinkRequest } from './reading.ts'
import { longestOf } from './window-feeds.ts'

const linkBatchTokens = 768

export const tokensIn = ({ windows }: { windows: readonly Window[] }) =>
  windows.reduce((sum, { ids }) => sum + ids.length, 0)

export const inReadingOrder = (a: Node, b: Node) => a.first - b.first || b.last - a.last || a.output - b.output

/** The kinds of node that some relation of the schema can join. */
export const relatedKinds = (schema: Schema) =>
  new Set(
    liveLabels(schema, 'relation').flatMap(({ joins }) =>
      joins === 'either' ? (['entity', 'event'] as const) : joins,
    ),
  )

export function nodesOf(
  { reading, given = [] }: LinkRequest,
  decoding: Decoding,
  find: LinkOptions['find'],
): MarkedNode[] {
  const { layout } = reading
  const outputs = new Map(decoding.labels.map((_, output) => [liveLabel(decoding, output)?.id, output]))
  const nodes: MarkedNode[] = []
  const taken = new Set<string>()
  for (const mark of given.filter(isNode)) {
    const [where, output] = [locate(layout, mark.span), outputs.get(mark.label)]
    taken.add(`${mark.label}@${spanKey(mark.span)}`)
    if (where && output !== undefined)
      nodes.push({ ...where, kind: mark.kind, output, firm: (mark.score ?? 1) > evenOdds, mark })
  }
  for (const [index, window] of layout.windows.entries()) {
    for (const { output, score, ...tokens } of reading.windows.get(window)!.spans) {
      const label = liveLabel(decoding, output)
      const kind = find.find(each => each === label?.kind)
      if (!label || !kind || score <= decoding.floor) continue
      const where = { window: index, first: window.from + tokens.first, last: window.from + tokens.last }
      const span = rangeOf(layout, where)
      const mark: NodeMark = { kind, id: `${label.id}@${spanKey(span)}`, label: label.id, span, score }
      if (!taken.has(mark.id)) nodes.push({ ...where, kind, output, firm: score > evenOdds, mark })
      taken.add(mark.id)
    }
  }
  return nodes.sort(inReadingOrder)
}

/** Cuts a text into passages that overlap by as much as a relation can reach. */
export function passagesOf(layout: Layout, nodes: readonly MarkedNode[]): Passage<MarkedNode>[] {
  const byWindow = groupBy(nodes, node => node.window)
  const passages: Passage<MarkedNode>[] = []
  let from = 0
  for (const { length: own } of batchesOf(layout.windows, ({ ids }) => ids.length, linkBatchTokens)) {
    const windows = layout.windows.slice(from, from + own + windowReach)
    passages.push({ layout, from, own, windows, nodes: windows.flatMap((_, i) => byWindow.get(from + i) ?? []) })
    from += own
  }
  return passages.filter(passage => passage.nodes.length > 0)
}

/** Passages of like length go together. */
export const passageBatches = <Item extends Passage>(passages: Iterable<Item>) =>
  batchesOf(
    [...passages].sort((a, b) => longestOf(a.windows) - longestOf(b.windows)),
    tokensIn,
    linkBatchTokens,
  )

export const decodingsOf = (outputs: Manifest['outputs'], { schema, floors }: LinkOptions) => ({
  spans: { schema, labels: outputs.spans, floor: floors.span },
  roles: { schema, labels: outputs.roles, floor: floors.argument },
  relations: { schema, labels: outputs.relations, floor: floors.relation },
})
