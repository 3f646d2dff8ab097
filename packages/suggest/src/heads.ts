/** Runs a checkpoint's two heads. */
import { groupBy, isNode, liveLabels, type Mark, type NodeMark, type Schema, type Sheet, spanKey } from '#core'
import type { TextEncoder } from './encoder.ts'
import { batchesOf, runGraph } from './feeds.ts'
import { type Layout, layOut, locate, rangeOf, type Window } from './layout.ts'
import { linkFeeds, type Node, type Passage, windowReach } from './link-feeds.ts'
import { argumentsOf, type Decoding, liveLabel, type MarkedNode, relationsOf } from './link-marks.ts'
import type { Manifest, ReadPart, Thresholds } from './manifest.ts'
import { evenOdds, type Pointed, type PointerScores, pointedSpans } from './pointer.ts'
import type { Runtime } from './runtime.ts'
import { featureFeeds, longestOf, windowFeeds } from './window-feeds.ts'

/** Nothing less likely than this is ever suggested. */
export const lowestConfidence = 0.04

/** A text after the slow half of the work, from which its links can be found again and again. */
export interface Reading {
  readonly layout: Layout
  readonly windows: ReadonlyMap<Window, { readonly states: Float32Array; readonly spans: readonly Pointed[] }>
}

export interface LinkRequest {
  readonly reading: Reading
  /** Its entities and events are linked too. */
  readonly given?: Sheet
}

export interface LinkOptions {
  readonly schema: Schema
  readonly floors: Thresholds
  /** The kinds of span to add to those given. */
  readonly find: readonly Node['kind'][]
}

export interface Heads {
  read(encoder: TextEncoder, texts: readonly string[]): Promise<Reading[]>
  /** For each request, its given nodes, and whatever is found, with the model's own confidence as `score`. */
  link(requests: readonly LinkRequest[], options: LinkOptions): Promise<Sheet[]>
  release(): Promise<void>
}

const spanBatchTokens = 2048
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

function nodesOf({ reading, given = [] }: LinkRequest, decoding: Decoding, find: LinkOptions['find']): MarkedNode[] {
  const { layout } = reading
  const outputs = new Map(decoding.labels.map((_, output) => [liveLabel(decoding, output)?.id, output]))
  const nodes: MarkedNode[] = []
  const taken = new Set<string>()
  for (const mark of given.filter(isNode)) {
    const [where, output] = [locate(layout, mark.span), outputs.get(mark.label)]
    taken.add(`${mark.label}@${spanKey(mark.span)}`)
    if (where && output !== undefined) nodes.push({ ...where, kind: mark.kind, output, firm: true, mark })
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
function passagesOf(layout: Layout, nodes: readonly MarkedNode[]): Passage<MarkedNode>[] {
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

type HeadsManifest = Pick<Manifest, 'parts' | 'outputs' | 'window'>

export async function openHeads(runtime: Runtime, manifest: HeadsManifest, readPart: ReadPart): Promise<Heads> {
  const { parts, outputs } = manifest
  const [spanModel, linkModel] = await Promise.all([readPart(parts.spanHead), readPart(parts.linkHead)])
  const spanHead = await runtime.createSession(spanModel)
  const linkHead = await runtime.createSession(linkModel)

  async function read(encoder: TextEncoder, texts: readonly string[]): Promise<Reading[]> {
    const readings = texts.map(text => ({
      layout: layOut(encoder.tokenizer, text, manifest.window),
      windows: new Map(),
    }))
    const all = readings.flatMap(reading => reading.layout.windows.map(window => ({ reading, window })))
    all.sort((a, b) => a.window.ids.length - b.window.ids.length)
    for (const batch of batchesOf(all, ({ window }) => window.ids.length, spanBatchTokens)) {
      const windows = batch.map(({ window }) => window)
      const feeds = featureFeeds(windows, await encoder.encode(windows))
      const { states, ...scores } = await runGraph<'states' | keyof PointerScores>(runtime, spanHead, feeds)
      const [, length, width] = states.dims as [number, number, number]
      for (const [row, { reading, window }] of batch.entries()) {
        const tokens = window.ids.length
        reading.windows.set(window, {
          states: states.data.slice(row * length * width, (row * length + tokens) * width),
          spans: pointedSpans(scores, row, tokens, lowestConfidence, () => true),
        })
      }
    }
    return readings
  }

  async function link(requests: readonly LinkRequest[], { schema, floors, find }: LinkOptions): Promise<Sheet[]> {
    const spans = { schema, labels: outputs.spans, floor: floors.span }
    const roles = { schema, labels: outputs.roles, floor: floors.argument }
    const relations = { schema, labels: outputs.relations, floor: floors.relation }
    const owners = new Map<Passage<MarkedNode>, { reading: Reading; marks: Mark[] }>()
    const sheets = requests.map(request => {
      const nodes = nodesOf(request, spans, find)
      const marks: Mark[] = [...new Set([...(request.given ?? []).filter(isNode), ...nodes.map(node => node.mark)])]
      for (const passage of passagesOf(request.reading.layout, nodes))
        owners.set(passage, { reading: request.reading, marks })
      return marks
    })

    const passages = [...owners.keys()].sort((a, b) => longestOf(a.windows) - longestOf(b.windows))
    for (const batch of batchesOf(passages, tokensIn, linkBatchTokens)) {
      const { feeds, windows, events, pairs } = linkFeeds(batch, relatedKinds(schema))
      if (events.length + pairs.length === 0) continue
      const rows = batch.flatMap(passage =>
        passage.windows.map(window => owners.get(passage)!.reading.windows.get(window)!),
      )
      const length = feeds.cover.dims[1]!
      const width = rows[0]!.states.length / windows[0]!.ids.length
      const states = { data: new Float32Array(rows.length * length * width), dims: [rows.length, length, width] }
      for (const [i, row] of rows.entries()) states.data.set(row.states, i * length * width)

      const { links, ...scores } = await runGraph<'links' | keyof PointerScores>(runtime, linkHead, {
        ...feeds,
        ...windowFeeds(windows),
        states,
      })
      for (const [i, event] of events.entries())
        owners.get(event.passage)!.marks.push(...argumentsOf(roles, event, scores, i))
      const logitsOf = (pair: number) => links.data.subarray(pair * links.dims[1]!, (pair + 1) * links.dims[1]!)
      for (let i = 0; i < pairs.length; i += 2) {
        const [a, b] = pairs[i]!
        owners
          .get(a.passage)!
          .marks.push(...relationsOf(relations, a.node.mark, b.node.mark, logitsOf(i), logitsOf(i + 1)))
      }
    }
    return sheets
  }

  return {
    read,
    link,
    async release() {
      await spanHead.release()
      await linkHead.release()
    },
  }
}
