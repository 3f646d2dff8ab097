/** Runs the default model's two heads. */
import { isNode, type Mark, type Sheet } from '#core'
import { liftOf } from './empty-texts.ts'
import type { TextEncoder } from './encoder.ts'
import { runGraph } from './feeds.ts'
import { layOut } from './layout.ts'
import { linkFeeds, type Passage } from './link-feeds.ts'
import { argumentsOf, type MarkedNode, pairRelations } from './link-marks.ts'
import type { Manifest, ReadPart } from './manifest.ts'
import { decodingsOf, nodesOf, passageBatches, passagesOf, relatedKinds } from './nodes.ts'
import { mayOverlap } from './overlaps.ts'
import { type PointerScores, pointedSpans } from './pointer.ts'
import {
  type Heads,
  type LinkOptions,
  type LinkRequest,
  lowestConfidence,
  type ParsedText,
  type Reading,
  stackStates,
  statesIn,
  windowBatches,
} from './reading.ts'
import type { Runtime } from './runtime.ts'
import { traitFeeds } from './traits.ts'
import { featureFeeds, windowFeeds } from './window-feeds.ts'

function lifted({ layout, windows }: Reading, emptyShare?: number): Reading {
  const lift = liftOf(
    [...windows.values()].flatMap(({ spans }) => spans),
    emptyShare,
  )
  const entries = Array.from(
    windows,
    ([window, { states, spans }]) =>
      [window, { states, spans: spans.map(span => ({ ...span, score: Math.min(1, span.score * lift) })) }] as const,
  )
  return { layout, windows: new Map(entries) }
}

export async function openJointHeads(runtime: Runtime, manifest: Manifest, readPart: ReadPart): Promise<Heads> {
  const { parts, outputs } = manifest
  const [spanModel, linkModel] = await Promise.all([readPart(parts.spanHead), readPart(parts.linkHead)])
  const spanHead = await runtime.createSession(spanModel)
  const linkHead = await runtime.createSession(linkModel)
  const [spansOverlap, rolesOverlap] = [outputs.spans, outputs.roles].map(labels =>
    mayOverlap(labels, manifest.overlaps),
  )

  async function read(encoder: TextEncoder, texts: readonly ParsedText[]): Promise<Reading[]> {
    const readings = texts.map(({ text, parse }) => ({
      layout: layOut(encoder.tokenizer, text, manifest.window, parse),
      windows: new Map(),
    }))
    for (const batch of windowBatches(readings)) {
      const windows = batch.map(({ window }) => window)
      const traits = traitFeeds(batch.map(({ reading: { layout }, window }) => ({ layout, window })))
      const feeds = { ...featureFeeds(windows, await encoder.encode(windows)), ...traits }
      const { states, ...scores } = await runGraph<'states' | keyof PointerScores>(runtime, spanHead, feeds)
      for (const [row, { reading, window }] of batch.entries()) {
        const tokens = window.ids.length
        reading.windows.set(window, {
          states: statesIn(states, row, window),
          spans: pointedSpans(scores, row, tokens, lowestConfidence, () => true, spansOverlap),
        })
      }
    }
    return readings.map(reading => lifted(reading, manifest.emptyShare))
  }

  async function link(requests: readonly LinkRequest[], options: LinkOptions): Promise<Sheet[]> {
    const { spans, roles, relations } = decodingsOf(outputs, options)
    const owners = new Map<Passage<MarkedNode>, { reading: Reading; marks: Mark[] }>()
    const sheets = requests.map(request => {
      const nodes = nodesOf(request, spans, options.find)
      const marks: Mark[] = [...new Set([...(request.given ?? []).filter(isNode), ...nodes.map(node => node.mark)])]
      for (const passage of passagesOf(request.reading.layout, nodes))
        owners.set(passage, { reading: request.reading, marks })
      return marks
    })

    for (const batch of passageBatches(owners.keys())) {
      const { feeds, windows, events, pairs } = linkFeeds(batch, relatedKinds(options.schema))
      if (events.length + pairs.length === 0) continue
      const states = stackStates(batch, passage => owners.get(passage)!.reading)
      const { links, ...scores } = await runGraph<'links' | keyof PointerScores>(runtime, linkHead, {
        ...feeds,
        ...windowFeeds(windows),
        states,
      })
      for (const [i, event] of events.entries()) {
        const found = argumentsOf(roles, event, (floor, allowed) =>
          pointedSpans(scores, i, windows[event.row]!.ids.length, floor, allowed, rolesOverlap),
        )
        owners.get(event.passage)!.marks.push(...found)
      }
      for (const [passage, found] of pairRelations(relations, pairs, links)) owners.get(passage)!.marks.push(...found)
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
