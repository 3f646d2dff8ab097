import type { CorpusFigures, ExploreScope } from '#api'
import { groupBy, indexMarks, type Sheet, spanKey } from '#core'
import { nestedKeys } from '#metrics'
import type { Database } from '../database/tables.ts'
import { spansOf } from '../predictions/quotes.ts'
import { type Axes, BreakdownCounter, type Summing } from './breakdown.ts'
import { openCollection } from './collection.ts'
import type { Viewed } from './viewed.ts'

const kinds = ['entity', 'event', 'argument', 'relation'] as const
const summed = ['documents', 'characters', 'labelled', 'labelledCharacters', 'spans', 'nested'] as const

type Sum = Pick<CorpusFigures, (typeof summed)[number] | 'marks'> & { readonly lengths: number[] }

const corpusSumming: Summing<Sum, CorpusFigures> = {
  empty: () => ({
    documents: 0,
    characters: 0,
    labelled: 0,
    labelledCharacters: 0,
    spans: 0,
    nested: 0,
    marks: { entity: 0, event: 0, argument: 0, relation: 0 },
    lengths: [],
  }),
  add(into, more) {
    for (const name of summed) into[name] += more[name]
    for (const kind of kinds) into.marks[kind] += more.marks[kind]
    for (const length of more.lengths) into.lengths.push(length)
  },
  figures(sum) {
    const sorted = Uint32Array.from(sum.lengths).sort()
    const longest = sorted.at(-1) ?? 0
    const binOf = (length: number) => Math.floor(Math.log2(length || 1))
    const lengths = Array.from({ length: binOf(longest) + 1 }, () => 0)
    for (const length of sorted) lengths[binOf(length)]!++
    return { ...sum, lengths, longest, medianLength: sorted[(sorted.length - 1) >> 1] ?? 0 }
  },
}

function sumOf(length: number, marks?: Sheet): Sum {
  const sum = { ...corpusSumming.empty(), documents: 1, characters: length, lengths: [length] }
  if (!marks) return sum
  const index = indexMarks(marks)
  for (const [kind, alike] of groupBy(marks, mark => mark.kind)) {
    if (kind === 'class') continue
    sum.marks[kind] = alike.length
    if (kind === 'relation') continue
    const spans = alike.map(mark => spansOf(mark, index).at(-1)!)
    sum.spans += new Set(spans.map(spanKey)).size
    sum.nested += nestedKeys(spans).size
  }
  return { ...sum, labelled: 1, labelledCharacters: length }
}

export async function describeCorpus(db: Database, request: Viewed<ExploreScope & Axes>) {
  const collection = await openCollection(db, request)
  const counter = new BreakdownCounter(request, corpusSumming)
  for await (const { meta, length, marks } of collection.labelled()) counter.add(meta, sumOf(length, marks))
  for await (const { meta, length } of collection.unlabelled()) counter.add(meta, sumOf(length))
  return counter.result()
}
