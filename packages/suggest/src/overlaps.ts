/** Which labels' spans may overlap, going by the documents that a model learned from. */
import {
  compareRanges,
  type Example,
  fillerSpan,
  groupBy,
  indexMarks,
  isNode,
  type LabelId,
  marksOf,
  type Span,
} from '#core'

export type LabelPair = [LabelId, LabelId]

const pairKey = (a: LabelId, b: LabelId) => JSON.stringify([a, b].sort())

function* overlapping(spans: readonly { label: LabelId; span: Span }[]): Generator<LabelPair> {
  const reach = new Map<LabelId, number>()
  for (const { label, span } of spans.toSorted((a, b) => compareRanges(a.span, b.span))) {
    for (const [other, end] of reach) if (end > span.start) yield [other, label]
    reach.set(label, Math.max(span.end, reach.get(label) ?? 0))
  }
}

/** The labels of entities and triggers that overlap somewhere, and the roles that do within one event. */
export function overlapsIn(examples: readonly Pick<Example, 'marks'>[]): LabelPair[] {
  const pairs = new Map<string, LabelPair>()
  for (const { marks } of examples) {
    const index = indexMarks(marks)
    const byEvent = groupBy(marksOf(marks, 'argument'), ({ event }) => event)
    const fillers = Array.from(byEvent.values(), own =>
      own.map(mark => ({ label: mark.label, span: fillerSpan(mark, index) })),
    )
    for (const spans of [marks.filter(isNode), ...fillers])
      for (const pair of overlapping(spans)) pairs.set(pairKey(...pair), pair)
  }
  return [...pairs.values()]
}

/** Whether two outputs of a head, which has these `labels`, may overlap. Without `pairs` all may. */
export function mayOverlap(labels: readonly LabelId[], pairs?: readonly LabelPair[]) {
  const seen = pairs && new Set(pairs.map(pair => pairKey(...pair)))
  return (a: number, b: number) => seen?.has(pairKey(labels[a]!, labels[b]!)) ?? true
}
