import { findLabel, impliedRelations, isNode } from '#core'
import { splitSentences } from '#text'
import { allocate } from '../feeds.ts'
import { type Layout, locate, longestWindow } from '../layout.ts'
import { compileDictionaries, type DictionaryMatcher } from '../lexicon/index.ts'
import { type MarkedNode, relationsOf } from '../link-marks.ts'
import { evenOdds, pointedSpans } from '../pointer.ts'
import { lowestConfidence } from '../reading.ts'
import { longestOf } from '../window-feeds.ts'
import { isOn, type Linked, type PaperReader, type PaperSetup, type Scores } from './reader.ts'
import { type Segment, segmentFeeds } from './segments.ts'

/** A token's value is the sum of 1 if an entry of the lexicon starts at it, 2 if one ends there and 4 if one holds it. */
export const lexiconInputs = { lexicon: ['int32', 'windows', 'length'] } as const
export const lexiconCategories = 8

function lexiconPlaces(layout: Layout, match: DictionaryMatcher): Int32Array {
  const places = new Int32Array(layout.ids.length)
  for (const { first, last } of match(layout.text).flatMap(range => locate(layout, range) ?? [])) {
    for (let at = first; at <= last; at++) places[at]! |= (at === first ? 1 : 0) | (at === last ? 2 : 0) | 4
  }
  return places
}

/** No segment is longer than the longest window, which is as far as the pointer's positions go. */
export const segmentTokens = (setup: PaperSetup) => (isOn(setup, 'segments') ? longestWindow : 0)

/** For each relation, the logit that `tail` is a tail of head number `head`. */
function tailLogits({ pair, start, end }: Scores<'pair' | 'start' | 'end'>, head: number, [first, last]: number[]) {
  const [, outputs, reach] = start.dims as [number, number, number]
  const shared = pair.data[(head * reach + first!) * reach + last!]!
  return Float32Array.from({ length: outputs }, (_, output) => {
    const row = (head * outputs + output) * reach
    return shared + start.data[row + first!]! + end.data[row + last!]!
  })
}

export function sskemReader(setup: PaperSetup): PaperReader {
  const isEntity = (output: number) => findLabel(setup.schema, setup.outputs.spans[output]!)?.kind === 'entity'
  const match = compileDictionaries(isOn(setup, 'lexicon') ? setup.dictionaries : [])
  const placesOf = new WeakMap<Layout, Int32Array>()
  return {
    tokenFeeds(views) {
      const length = longestOf(views.map(view => view.window))
      const feeds = allocate(lexiconInputs, { windows: views.length, length })
      for (const [row, { layout, window }] of views.entries()) {
        if (!placesOf.has(layout)) placesOf.set(layout, lexiconPlaces(layout, match))
        feeds.lexicon.data.set(
          placesOf.get(layout)!.subarray(window.from, window.from + window.ids.length),
          row * length,
        )
      }
      return feeds
    },
    spans: (scores, row, window) => pointedSpans(scores, row, window.ids.length, lowestConfidence, isEntity),
    async link({ passages, relations, run }) {
      const { feeds, heads } = segmentFeeds(passages, segmentTokens(setup))
      if (heads.length === 0) return []
      const scores = await run<'pair' | 'start' | 'end'>(feeds)
      const edgesOf = ({ first, last }: MarkedNode, { from }: Segment<MarkedNode>) => [first - from, last - from]
      const linked: Linked[] = []
      for (const [i, { node, segment }] of heads.entries()) {
        for (let j = i + 1; heads[j]?.segment === segment; j++) {
          const other = heads[j]!.node
          const there = tailLogits(scores, i, edgesOf(other, segment))
          const back = tailLogits(scores, j, edgesOf(node, segment))
          linked.push([segment.passage, relationsOf(relations, node.mark, other.mark, there, back)])
        }
      }
      return linked
    },
    finish(sheet, { text }, schema) {
      if (!isOn(setup, 'rules')) return sheet
      const ruled = schema.rules?.length ? schema : { ...schema, rules: setup.schema.rules }
      // A doubtful relation neither blocks a rule nor outlives the one that the rule gives.
      const sure = (mark: (typeof sheet)[number]) => (mark.score ?? 1) > evenOdds
      const entities = new Set(sheet.filter(mark => mark.kind === 'entity' && sure(mark)).map(mark => mark.id))
      const marks = sheet.filter(mark =>
        isNode(mark) ? entities.has(mark.id) : mark.kind === 'relation' && sure(mark),
      )
      const implied = impliedRelations(ruled, { marks, sentences: splitSentences(text) })
      return [...new Map([...sheet, ...implied].map(mark => [mark.id, mark])).values()]
    },
  }
}
