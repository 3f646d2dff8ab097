import type { ExploreScope, Frequent, LabelCounts } from '#api'
import { currentId } from '#core'
import type { Database } from '../database/tables.ts'
import { type Axes, BreakdownCounter, type Summing } from './breakdown.ts'
import { openFacts } from './facts.ts'
import type { Viewed } from './viewed.ts'

const listedNames = 50

type Counts = Map<string, number>
const addTo = (counts: Counts, key: string, count = 1) => counts.set(key, (counts.get(key) ?? 0) + count)

const labelSumming: Summing<{ documents: number; labels: Counts }, LabelCounts> = {
  empty: () => ({ documents: 0, labels: new Map() }),
  add(into, more) {
    into.documents += more.documents
    for (const [label, count] of more.labels) addTo(into.labels, label, count)
  },
  figures: ({ documents, labels }) => ({ documents, labels: Object.fromEntries(labels) }),
}

function frequentOf([label, counts]: [string, Counts]): Frequent {
  const names = Array.from(counts, ([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count)
  const total = names.reduce((sum, { count }) => sum + count, 0)
  return { label, total, distinct: names.length, top: names.slice(0, listedNames) }
}

export async function countCollection(db: Database, request: Viewed<ExploreScope & Axes & { event?: string }>) {
  const { schema, documents } = await openFacts(db, request)
  const event = request.event && currentId(schema, request.event)
  const counter = new BreakdownCounter(request, labelSumming)
  const names = new Map<string, Counts>()
  let predicted = 0
  for await (const { document, facts } of documents()) {
    const labels: Counts = new Map()
    for (const { mark, from, to = from } of facts) {
      if (mark.kind !== 'argument') addTo(labels, mark.label)
      if (mark.kind === 'relation' || (mark.kind === 'argument' && event && from.label !== event)) continue
      names.set(mark.label, addTo(names.get(mark.label) ?? new Map(), to.name!))
    }
    counter.add(document.meta, { documents: 1, labels })
    if (document.owner === null) predicted++
  }
  return {
    predicted,
    frequent: Array.from(names, frequentOf).sort((a, b) => b.total - a.total),
    counts: counter.result(),
  }
}
