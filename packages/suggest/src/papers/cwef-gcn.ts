import { findLabel } from '#core'
import type { Window } from '../layout.ts'
import { compileDictionaries, fitSheet } from '../lexicon/index.ts'
import { linkFeeds } from '../link-feeds.ts'
import { argumentsOf } from '../link-marks.ts'
import { lowestConfidence } from '../reading.ts'
import { edgeSpans } from './edges.ts'
import { parseFeeds } from './parse-feeds.ts'
import { isOn, type PaperReader, type PaperSetup } from './reader.ts'

const placesIn = ({ ids }: Window) => [...ids.keys()]

export function cwefReader(setup: PaperSetup): PaperReader {
  const isTrigger = (output: number) => findLabel(setup.schema, setup.outputs.spans[output]!)?.kind === 'event'
  const match = compileDictionaries(isOn(setup, 'cleanUp') ? setup.dictionaries : [])
  return {
    tokenFeeds: parseFeeds,
    spans: (scores, row, window) => edgeSpans(scores, row, placesIn(window), lowestConfidence, isTrigger),
    tidy: (sheet, { text }, schema) => fitSheet(schema, sheet, match(text), { only: mark => mark.score !== undefined }),
    async link({ passages, roles, run }) {
      const { feeds, windows, events } = linkFeeds(passages, new Set())
      if (events.length === 0) return []
      const scores = await run<'start' | 'end'>(feeds)
      return events.map((event, i) => [
        event.passage,
        argumentsOf(roles, event, (floor, allowed) =>
          edgeSpans(scores, i, placesIn(windows[event.row]!), floor, allowed),
        ),
      ])
    },
  }
}
