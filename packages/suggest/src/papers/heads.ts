/** Runs a paper's model for the layers that it covers, and the default model's heads for the rest. */
import { indexMarks, isNode, type Mark, type MarkIndex, type NodeMark, type Sheet } from '#core'
import type { TextEncoder } from '../encoder.ts'
import { type Feeds, runGraph } from '../feeds.ts'
import type { Window } from '../layout.ts'
import type { Passage } from '../link-feeds.ts'
import type { MarkedNode } from '../link-marks.ts'
import type { Manifest, ReadPart } from '../manifest.ts'
import { type ModelLayer, models, type PaperName, relationLayer, spanLayer } from '../models.ts'
import { decodingsOf, nodesOf, passageBatches, passagesOf } from '../nodes.ts'
import {
  type Heads,
  type LinkOptions,
  type LinkRequest,
  type ParsedText,
  type Reading,
  stackStates,
  statesIn,
  windowBatches,
} from '../reading.ts'
import type { Runtime } from '../runtime.ts'
import { openParser } from '../syntax/index.ts'
import { featureFeeds, windowFeeds } from '../window-feeds.ts'
import { cwefReader } from './cwef-gcn.ts'
import { unpackDictionaries } from './dictionaries.ts'
import { etenReader } from './eten-qa.ts'
import { pairReader } from './pair-reader.ts'
import { withParses } from './parse-feeds.ts'
import type { PaperReader, PaperSetup } from './reader.ts'
import { sskemReader } from './sskem.ts'

export const paperReaders: Record<PaperName, (setup: PaperSetup) => PaperReader> = {
  'cwef-gcn': cwefReader,
  'eten-qa': etenReader,
  'sagcn-rs': () => pairReader('entity'),
  sskem: sskemReader,
  cerminer: () => pairReader('event'),
}

/** The default model's reading, with the paper's own beside it. ETEN goes back to the encoder for each question. */
interface PaperReading extends Reading {
  readonly own: Reading
  readonly encoder: TextEncoder
}

function layerOf(mark: Mark, index: MarkIndex): ModelLayer {
  if (isNode(mark)) return spanLayer[mark.kind]
  return mark.kind === 'relation' ? relationLayer[(index.get(mark.from) as NodeMark).kind] : 'argument'
}

export async function openPaperHeads(
  runtime: Runtime,
  manifest: Manifest & { model: PaperName },
  readPart: ReadPart,
  joint: Heads,
): Promise<Heads> {
  const { model, schema, outputs, parts, settings = {} } = manifest
  const { covers } = models[model]
  const dictionaries = parts.dictionaries ? unpackDictionaries(outputs, await readPart(parts.dictionaries)) : []
  const reader = paperReaders[model]({ schema, outputs, settings, dictionaries })
  const parser = parts.syntax && (await openParser(runtime, await readPart(parts.syntax)))
  const readGraph = parts.paperRead && (await runtime.createSession(await readPart(parts.paperRead)))
  const linkGraph = await runtime.createSession(await readPart(parts.paperLink!))

  async function read(encoder: TextEncoder, texts: readonly ParsedText[]): Promise<PaperReading[]> {
    const features = new Map<Window, Float32Array>()
    async function encode(windows: readonly Window[]) {
      const encoded = await encoder.encode(windows)
      for (const [i, window] of windows.entries()) features.set(window, encoded[i]!)
      return encoded
    }
    const readings = await joint.read({ ...encoder, encode }, parser ? await withParses(parser, texts) : texts)
    const own = readings.map(({ layout }) => ({ layout, windows: new Map() }))
    for (const batch of readGraph ? windowBatches(own) : []) {
      const windows = batch.map(({ window }) => window)
      const { states, ...scores } = await runGraph<'states' | 'pair' | 'start' | 'end'>(runtime, readGraph!, {
        ...featureFeeds(
          windows,
          windows.map(window => features.get(window)!),
        ),
        ...reader.tokenFeeds?.(batch.map(({ reading: { layout }, window }) => ({ layout, window }))),
      })
      for (const [row, { reading, window }] of batch.entries())
        reading.windows.set(window, {
          states: statesIn(states, row, window),
          spans: reader.spans?.(scores, row, window) ?? [],
        })
    }
    return readings.map((reading, i) => ({ ...reading, own: own[i]!, encoder }))
  }

  /** The given nodes, and those that the paper's model finds. */
  function withOwnSpans({ reading, given = [] }: LinkRequest, options: LinkOptions): LinkRequest {
    const find = options.find.filter(kind => covers.includes(spanLayer[kind]))
    if (find.length === 0) return { reading, given }
    const nodes = nodesOf({ reading: (reading as PaperReading).own, given }, decodingsOf(outputs, options).spans, find)
    const sheet = [...new Set([...given, ...nodes.map(node => node.mark)])]
    return { reading, given: reader.tidy?.(sheet, reading.layout, options.schema) ?? sheet }
  }

  async function link(requests: readonly LinkRequest[], options: LinkOptions): Promise<Sheet[]> {
    const { spans, roles, relations } = decodingsOf(outputs, options)
    const find = options.find.filter(kind => !covers.includes(spanLayer[kind]))
    const jointSheets = await joint.link(
      requests.map(request => withOwnSpans(request, options)),
      { ...options, find },
    )
    const owners = new Map<Passage<MarkedNode>, { reading: PaperReading; marks: Map<string, Mark> }>()
    const sheets = jointSheets.map((sheet, i) => {
      const reading = requests[i]!.reading as PaperReading
      const index = indexMarks(sheet)
      const marks = indexMarks(sheet.filter(mark => isNode(mark) || !covers.includes(layerOf(mark, index))))
      for (const passage of passagesOf(reading.layout, nodesOf({ reading, given: sheet }, spans, [])))
        owners.set(passage, { reading, marks })
      return marks
    })

    for (const passages of passageBatches(owners.keys())) {
      const states = readGraph && {
        ...windowFeeds(passages.flatMap(passage => passage.windows)),
        states: stackStates(passages, passage => owners.get(passage)!.reading.own),
      }
      const run = <Name extends string>(feeds: Feeds) => runGraph<Name>(runtime, linkGraph, { ...feeds, ...states })
      const { encoder } = owners.get(passages[0]!)!.reading
      for (const [passage, marks] of await reader.link({ passages, roles, relations, encoder, run }))
        for (const mark of marks) owners.get(passage)!.marks.set(mark.id, mark)
    }
    return sheets.map((marks, i) => {
      const sheet = [...marks.values()]
      return reader.finish?.(sheet, requests[i]!.reading.layout, options.schema) ?? sheet
    })
  }

  return {
    read,
    link,
    async release() {
      for (const each of [joint, parser, readGraph, linkGraph]) await each?.release()
    },
  }
}
